//! The few lines that a command other than `check` spends on diagnostics.

use std::collections::BTreeMap;

use shardwright::Settings;
use shardwright::content::{Content, Damage, Diagnostic, Severity};

use super::{counted, passed_over};
use crate::output::printable;

/// Of one code, more than these are only counted.
const SHOWN_OF_A_CODE: usize = 5;
/// With more warnings than these, only those that cast doubt on a file are shown.
const FEW_WARNINGS: usize = 10;

/// Prints errors on standard error, one a line, and sums up the rest and the copies that were not
/// read.
pub fn print_brief<'a>(
    content: &Content,
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    settings: &Settings,
) {
    if let Some(line) = passed_over(content) {
        anstream::eprintln!("{line}");
    }
    let mut reported: Vec<&Diagnostic> = diagnostics.into_iter().collect();
    reported.retain(|diagnostic| diagnostic.severity > Severity::Note || diagnostic.casts_doubt());
    reported.retain(|diagnostic| !settings.allows(diagnostic));
    let warnings = reported
        .iter()
        .filter(|diagnostic| diagnostic.severity == Severity::Warning);
    let has_few_warnings = warnings.count() <= FEW_WARNINGS;

    let mut shown = CountsByCode::new();
    let mut hidden = BTreeMap::<Severity, CountsByCode>::new();
    for diagnostic in reported {
        let code = diagnostic.code;
        let severity = diagnostic.severity;
        let matters = severity == Severity::Error || diagnostic.casts_doubt() || has_few_warnings;
        let shown = shown.entry(code.name).or_default();
        if matters && (*shown < SHOWN_OF_A_CODE || code.damage == Damage::Whole) {
            *shown += 1;
            anstream::eprintln!("{}", printable(&on_one_line(content, diagnostic)));
        } else {
            *hidden
                .entry(severity)
                .or_default()
                .entry(code.name)
                .or_default() += 1;
        }
    }
    for (&severity, counts) in hidden.iter().rev() {
        anstream::eprintln!("{}", sum_up(severity, counts));
    }
}

type CountsByCode = BTreeMap<&'static str, usize>;

fn on_one_line(content: &Content, diagnostic: &Diagnostic) -> String {
    format!(
        "{}: {}[{}]: {}; {}",
        content.locate(diagnostic.span),
        diagnostic.severity.name(),
        diagnostic.code.name,
        diagnostic.message,
        diagnostic.hint()
    )
}

fn sum_up(severity: Severity, counts: &CountsByCode) -> String {
    const CODES_NAMED: usize = 3;
    let mut commonest: Vec<_> = counts.iter().collect();
    commonest.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let named = commonest.iter().take(CODES_NAMED);
    let mut named: Vec<String> = named
        .map(|(code, count)| format!("{count} {code}"))
        .collect();
    if commonest.len() > CODES_NAMED {
        named.push("…".to_owned());
    }
    let total = counted(counts.values().sum(), severity.name());
    format!(
        "{total} not shown ({}); `shardwright check` has the details",
        named.join(", ")
    )
}
