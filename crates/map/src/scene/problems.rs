//! Where on the map a diagnostic belongs: at whatever its entry places.

use serde::Serialize;
use shardwright_content::{Content, Diagnostic, Place, PlacedRecord, Severity, Span};

use crate::layer::Symbol;

#[derive(Serialize)]
pub(crate) struct Problem {
    pub symbol: Symbol,
    pub code: &'static str,
    pub message: String,
    hint: String,
    source: String,
    /// One for each facet that its entry places something on. A diagnostic of a template has none.
    #[serde(skip)]
    pub places: Vec<Place>,
}

/// The extent of an entry or of a decoration's header, and its first place on one facet.
type Anchor = (Span, Place);

pub(super) fn place(diagnostics: &[Diagnostic], content: &Content) -> Vec<Problem> {
    if diagnostics.is_empty() {
        return Vec::new();
    }
    let anchors = anchors(content);
    diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.severity > Severity::Note)
        .map(|diagnostic| Problem::new(diagnostic, content, &anchors))
        .collect()
}

impl Problem {
    fn new(diagnostic: &Diagnostic, content: &Content, anchors: &[Anchor]) -> Problem {
        let related = diagnostic.related.iter().map(|related| related.span);
        let mut places = std::iter::once(diagnostic.span)
            .chain(related)
            .map(|span| places_at(span, anchors));
        Problem {
            symbol: match diagnostic.severity {
                Severity::Error => Symbol::Error,
                Severity::Warning | Severity::Note => Symbol::Warning,
            },
            code: diagnostic.code.name,
            message: diagnostic.message.clone(),
            hint: diagnostic.hint().to_owned(),
            source: content.locate(diagnostic.span),
            places: places.find(|places| !places.is_empty()).unwrap_or_default(),
        }
    }
}

/// The anchors, in order.
fn anchors(content: &Content) -> Vec<Anchor> {
    let mut anchors = Vec::new();
    for record in content.all_placed() {
        let Some(place) = record
            .place()
            .filter(|&place| content.facets().contains(place))
        else {
            continue;
        };
        anchors.push((record.span(), place));
        if let PlacedRecord::Decoration(placement) | PlacedRecord::Door(placement) = record {
            anchors.push((placement.object.span, place));
        }
    }
    anchors.retain(|(span, _)| !span.is_whole_file());
    anchors.sort_by_key(|&(span, place)| (span, place.facet));
    anchors.dedup_by_key(|&mut (span, place)| (span, place.facet));
    anchors
}

/// The places of the innermost entry or header that a span lies in.
fn places_at(span: Span, anchors: &[Anchor]) -> Vec<Place> {
    let before = &anchors[..anchors.partition_point(|&(extent, _)| extent <= span)];
    let Some(&(found, _)) = before.last().filter(|(extent, _)| extent.contains(span)) else {
        return Vec::new();
    };
    let of_found = &before[before.partition_point(|&(extent, _)| extent < found)..];
    of_found.iter().map(|&(_, place)| place).collect()
}
