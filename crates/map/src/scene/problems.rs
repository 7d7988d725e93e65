//! Where on the map a diagnostic belongs: at whatever its line places.

use serde::Serialize;
use shardwright_content::{Content, Diagnostic, Place, Role, Severity, Span};

use crate::layer::Symbol;

#[derive(Serialize)]
pub(crate) struct Problem {
    pub symbol: Symbol,
    pub code: &'static str,
    pub message: String,
    hint: String,
    source: String,
    /// One for each facet that its line places something on. A fault of a template has none.
    #[serde(skip)]
    pub places: Vec<Place>,
}

pub(super) fn place(diagnostics: &[Diagnostic], content: &Content) -> Vec<Problem> {
    let anchors = if diagnostics.is_empty() {
        Vec::new()
    } else {
        anchors(content)
    };
    let problem = |diagnostic: &Diagnostic| {
        // A duplicate is left out of the content, but the entry that it repeats is at the same place.
        let spans = std::iter::once(diagnostic.span)
            .chain(diagnostic.related.iter().map(|related| related.span));
        Problem {
            symbol: if diagnostic.severity == Severity::Error {
                Symbol::Error
            } else {
                Symbol::Warning
            },
            code: diagnostic.code.name,
            message: diagnostic.message.clone(),
            hint: diagnostic.hint().to_owned(),
            source: content.locate(diagnostic.span),
            places: spans
                .map(|span| places_at(span, &anchors, content))
                .find(|it| !it.is_empty())
                .unwrap_or_default(),
        }
    };
    diagnostics.iter().map(problem).collect()
}

/// Each span that leads to a place, with its first place on each facet, in order.
fn anchors(content: &Content) -> Vec<(Span, Place)> {
    let mut anchors = Vec::new();
    for placement in content.decorations.iter().chain(&content.doors) {
        anchors.extend([placement.span, placement.object.span].map(|span| (span, placement.place)));
        if let Role::Spawner(rule) = &placement.object.role {
            anchors.extend(rule.entries().map(|entry| (entry.span, placement.place)));
        }
    }
    for spawner in &content.spawners {
        let spans = spawner
            .rule
            .entries()
            .map(|entry| entry.span)
            .chain([spawner.span]);
        anchors.extend(spans.map(|span| (span, spawner.place)));
    }
    anchors.extend(content.signs.iter().map(|it| (it.span, it.place)));
    anchors.extend(content.teleporters.iter().map(|it| (it.span, it.place)));
    anchors.extend(content.locations.iter().map(|it| (it.span, it.place)));
    anchors.retain(|(span, _)| !span.is_whole_file());
    anchors.sort_by_key(|&(span, place)| (span, place.facet));
    anchors.dedup_by_key(|&mut (span, place)| (span, place.facet));
    anchors
}

/// The places of the last anchor on a span's line that does not start after it, else of the first on that line.
/// A file may have all its entries on one line.
fn places_at(span: Span, anchors: &[(Span, Place)], content: &Content) -> Vec<Place> {
    let after = anchors.partition_point(|(it, _)| (it.file, it.start) <= (span.file, span.start));
    let mut around = anchors[after.saturating_sub(1)..].iter().take(2);
    let Some(&(found, _)) = around
        .find(|(it, _)| it.file == span.file && content.line_of(*it) == content.line_of(span))
    else {
        return Vec::new();
    };
    let from_first = &anchors[anchors.partition_point(|(it, _)| *it < found)..];
    from_first
        .iter()
        .take_while(|(it, _)| *it == found)
        .map(|&(_, place)| place)
        .collect()
}
