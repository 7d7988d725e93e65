//! The few lines that a command other than `check` spends on diagnostics.

use std::collections::BTreeMap;

use shardwright::Settings;
use shardwright::content::{Content, Damage, Diagnostic, DiagnosticFields, Severity};

use super::{counted, is_allowed, passed_over};
use crate::output::printable;

/// Of one code, more than these are only counted.
const SHOWN_OF_A_CODE: usize = 5;
/// With more warnings than these, only those that cast doubt on a file are shown.
const FEW_WARNINGS: usize = 10;

/// Prints errors on standard error, one a line, and sums up the rest and the copies that were not read.
pub fn print_brief<'a>(
    content: &Content,
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    settings: &Settings,
) {
    if let Some(line) = passed_over(content) {
        anstream::eprintln!("{line}");
    }
    let reported: Vec<&Diagnostic> = diagnostics
        .into_iter()
        .filter(|it| !is_allowed(it, settings))
        .collect();
    let has_few_warnings = reported
        .iter()
        .filter(|it| it.severity == Severity::Warning)
        .count()
        <= FEW_WARNINGS;
    let mut shown = BTreeMap::<&str, usize>::new();
    let mut hidden = BTreeMap::<Severity, BTreeMap<&str, usize>>::new();
    for diagnostic in reported {
        let DiagnosticFields {
            code,
            severity,
            message,
            span,
            ..
        } = &**diagnostic;
        let matters = *severity == Severity::Error || diagnostic.casts_doubt() || has_few_warnings;
        let shown = shown.entry(code.name).or_default();
        if matters && (*shown < SHOWN_OF_A_CODE || code.damage == Damage::Whole) {
            *shown += 1;
            let (place, hint) = (content.locate(*span), diagnostic.hint());
            let line = format!(
                "{place}: {}[{}]: {message}; {hint}",
                severity.name(),
                code.name
            );
            anstream::eprintln!("{}", printable(&line));
        } else {
            *hidden
                .entry(*severity)
                .or_default()
                .entry(code.name)
                .or_default() += 1;
        }
    }
    for (severity, codes) in hidden.iter().rev() {
        let mut commonest: Vec<_> = codes.iter().collect();
        commonest.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        let named: Vec<String> = commonest
            .iter()
            .take(3)
            .map(|(code, count)| format!("{count} {code}"))
            .collect();
        let others = if commonest.len() > named.len() {
            ", …"
        } else {
            ""
        };
        let total = counted(codes.values().sum(), severity.name());
        anstream::eprintln!(
            "{total} not shown ({}{others}); `shardwright check` has the details",
            named.join(", ")
        );
    }
}
