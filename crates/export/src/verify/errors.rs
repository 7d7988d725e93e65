//! The errors that `check` finds in an export, for its server, and that the sources did not have.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_check::check;
use shardwright_content::{Content, Diagnostic, Severity, Span};

use super::exact::Digests;
use super::locate_in_export;
use crate::losses::Tally;

/// What the report lists them under.
pub(crate) const ERRORS: &str = "errors";

pub(super) fn errors_of(content: &Content) -> Vec<Diagnostic> {
    let mut diagnostics = check(content, None);
    diagnostics.retain(|diagnostic| diagnostic.severity == Severity::Error);
    diagnostics
}

/// Content, with the records of it that are in the export.
pub(super) struct Side<'a> {
    pub content: &'a Content,
    pub records: &'a Digests,
}

/// One line for each code among the export's `errors`, with the places in the sources.
pub(super) fn new_errors(errors: &[Diagnostic], source: Side, export: Side) -> Tally {
    let mut lines = Tally::default();
    if errors.is_empty() {
        return lines;
    }
    let origins = source.records.origins(export.records);
    let written = Spans::of(origins.iter().map(|(written, _)| *written));
    let sources = Spans::of(origins.iter().map(|(_, origin)| *origin));
    let origins: FxHashMap<Span, Span> = origins.into_iter().collect();

    // An entry that was broken may show it under another code now, as when it has nothing left to
    // spawn.
    let mut broken = FxHashSet::default();
    let mut known = FxHashSet::default();
    for error in errors_of(source.content) {
        let record = sources.about(error.span);
        broken.extend(record.filter(|record| record.contains(error.span)));
        known.insert((record, error.code.name));
    }

    let mut sentences = FxHashMap::default();
    for error in errors {
        let origin = written.about(error.span).map(|record| origins[&record]);
        if origin.is_some_and(|origin| {
            broken.contains(&origin) || known.contains(&(Some(origin), error.code.name))
        }) {
            continue;
        }
        let sentence = sentences.entry(error.code.name).or_insert_with(|| {
            format!(
                "`check` finds `{}` in the export and not in the sources, first at {}: {}",
                error.code.name,
                locate_in_export(error.span, export.content),
                error.message
            )
        });
        lines.add(ERRORS, sentence.clone(), origin.unwrap_or(Span::BUILT_IN));
    }
    lines
}

/// The spans of records, in order.
struct Spans(Vec<Span>);

impl Spans {
    fn of(spans: impl Iterator<Item = Span>) -> Spans {
        let mut spans = Vec::from_iter(spans);
        spans.sort_by_key(|span| (span.file, span.end));
        Spans(spans)
    }

    /// The record that a diagnostic lies in. One about a header or a whole file is about the first
    /// record below it.
    fn about(&self, fault: Span) -> Option<Span> {
        let is_before = |span: &Span| (span.file, span.end) <= (fault.file, fault.start);
        let next = self.0.get(self.0.partition_point(is_before))?;
        (next.file == fault.file).then_some(*next)
    }
}
