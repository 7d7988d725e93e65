//! The forms that shardwright reads and the shard's own loader does not.

use shardwright_content::{Diagnostic, Format, Ground, Records, Span, codes};
use shardwright_servers::{Loaders, PremiumForms};

use super::fields::parse_decimal;
use super::lines::is_spawner;
use crate::reader::Context;

/// Judges the lines of a file, and the `records` that were made of them.
pub(super) fn judge<'t>(
    lines: impl Iterator<Item = (Span, &'t str)>,
    context: &Context,
    records: &mut Records,
) {
    // Files by themselves could be for either loader.
    let judge = context.judges.of(Format::Premium);
    let Some(judge) = judge.filter(|judge| judge.ground != Ground::Assumed) else {
        return;
    };
    let Some(forms) = Loaders::of(judge.engine).premium else {
        return;
    };
    let mut verdicts: Vec<Diagnostic> = lines
        .filter_map(|(span, line)| judge_line(line, span, forms))
        .collect();
    if !forms.has_commands_as_entries {
        let spawners = records.spawners.iter();
        let entries = spawners.flat_map(|spawner| spawner.rule.entries());
        for entry in entries.filter(|entry| !entry.properties.is_empty()) {
            let message = "the server takes all these words for one name, and spawns nothing";
            let diagnostic = Diagnostic::new(codes::SERVER_REFUSES, entry.span, message);
            verdicts.push(diagnostic.with_hint("convert the file with `export`"));
        }
    }
    // A line for two facets is two spawners.
    verdicts.sort_by_key(|verdict| verdict.span);
    verdicts.dedup();
    for verdict in verdicts {
        records.judge(verdict);
    }
}

fn judge_line(line: &str, span: Span, forms: &PremiumForms) -> Option<Diagnostic> {
    if is_spawner(line) {
        let message = "the server skips a line that starts with `r`";
        let is_skipped = !forms.has_reagent_lines && !line.starts_with('*');
        return is_skipped.then(|| Diagnostic::new(codes::SERVER_REFUSES, span, message));
    }
    let (name, value) = line.split_once(' ')?;
    let is_delay = ["overridemintime", "overridemaxtime"]
        .iter()
        .any(|delay| delay.eq_ignore_ascii_case(name));
    let is_misread = is_delay && !forms.has_units_in_overrides && parse_decimal(value).is_none();
    let message = "the server takes a time with a unit for 0 here, and waits no time at all";
    is_misread.then(|| Diagnostic::new(codes::SERVER_MISREADS, span, message))
}
