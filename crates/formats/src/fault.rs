//! What readers do with a value or an entry that they cannot read.

use shardwright_content::Subject;
use shardwright_content::{Diagnostic, FacetId, Facets, Records, Span, codes, nearest};

/// A value, or why there is none.
pub(crate) type Parsed<T> = Result<T, Diagnostic>;

pub(crate) trait Recover<T> {
    /// For a field: a fault is reported, and the field stays unset.
    fn or_report(self, records: &mut Records) -> Option<T>;

    /// For what an entry cannot do without: a fault is reported, and the entry is left out of its step.
    fn or_leave_out(self, step: Subject, records: &mut Records) -> Option<T>;

    /// As [`Recover::or_leave_out`], for an entry that no step places.
    fn or_skip(self, records: &mut Records) -> Option<T>;
}

impl<T> Recover<T> for Parsed<T> {
    fn or_report(self, records: &mut Records) -> Option<T> {
        self.map_err(|fault| records.report(fault)).ok()
    }

    fn or_leave_out(self, step: Subject, records: &mut Records) -> Option<T> {
        self.inspect_err(|fault| records.leave_out(step, "unreadable", fault.span))
            .or_skip(records)
    }

    fn or_skip(self, records: &mut Records) -> Option<T> {
        let of_whole_entry = |mut fault: Diagnostic| {
            if fault.code == codes::BAD_VALUE {
                fault.code = codes::BAD_LINE;
            }
            fault
        };
        self.map_err(of_whole_entry).or_report(records)
    }
}

/// The fault of a field whose value is `found` and should be `expected`.
pub(crate) fn bad_value(name: &str, found: &str, expected: &str, span: Span) -> Diagnostic {
    let shown = found
        .char_indices()
        .nth(60)
        .map_or(found.to_owned(), |(end, _)| format!("{}…", &found[..end]));
    Diagnostic::new(
        codes::BAD_VALUE,
        span,
        format!("{name} is `{shown}`, but must be {expected}"),
    )
}

/// The facet that a file names.
pub(crate) fn facet_named(facets: &Facets, name: &str, span: Span) -> Parsed<FacetId> {
    facets
        .require(name)
        .map(|facet| facet.id)
        .map_err(|message| {
            let near = nearest(name, facets.iter().map(|facet| facet.name.as_str()));
            Diagnostic::new(codes::UNKNOWN_FACET, span, message).with_suggestion(near)
        })
}
