//! What a reader does with a value or an entry that it cannot read.
//!
//! There is one convention. A function that can fail returns [`Parsed`] and does not report its own
//! failure. The caller knows what the failure costs, and says so with a method of [`Recover`].

use shardwright_content::{Diagnostic, FacetId, Facets, Records, Span, Subject, codes, nearest};

/// A value, or the diagnostic that says why there is none.
pub(crate) type Parsed<T> = Result<T, Diagnostic>;

/// The ways to report a failure and go on.
pub(crate) trait Recover<T> {
    /// Reports the diagnostic as it is. This is for a field, which then stays unset.
    fn or_report(self, records: &mut Records) -> Option<T>;

    /// Reports a failure that costs a whole entry. The code for that is `bad-line`, where
    /// `bad-value` would promise that only a field is lost. A more exact code, such as
    /// `unknown-facet`, stays.
    fn or_bad_line(self, records: &mut Records) -> Option<T>;

    /// As [`Recover::or_bad_line`], and counts the `entry` among those that are not placed.
    fn or_leave_out(self, subject: Subject, entry: Span, records: &mut Records) -> Option<T>;
}

impl<T> Recover<T> for Parsed<T> {
    fn or_report(self, records: &mut Records) -> Option<T> {
        self.map_err(|diagnostic| records.report(diagnostic)).ok()
    }

    fn or_bad_line(self, records: &mut Records) -> Option<T> {
        self.map_err(as_bad_line).or_report(records)
    }

    fn or_leave_out(self, subject: Subject, entry: Span, records: &mut Records) -> Option<T> {
        if self.is_err() {
            leave_out_unreadable(subject, entry, records);
        }
        self.or_bad_line(records)
    }
}

fn as_bad_line(mut diagnostic: Diagnostic) -> Diagnostic {
    if diagnostic.code == codes::BAD_VALUE {
        diagnostic.code = codes::BAD_LINE;
    }
    diagnostic
}

/// Counts an entry among those that are not placed, because it or its header cannot be read.
pub(crate) fn leave_out_unreadable(subject: Subject, entry: Span, records: &mut Records) {
    records.leave_out(subject, "unreadable", entry);
}

/// The diagnostic for a field whose value is `found` and should be `expected`.
pub(crate) fn bad_value(name: &str, found: &str, expected: &str, span: Span) -> Diagnostic {
    const MOST_CHARACTERS_SHOWN: usize = 60;
    let shown = match found.char_indices().nth(MOST_CHARACTERS_SHOWN) {
        Some((end, _)) => format!("{}…", &found[..end]),
        None => found.to_owned(),
    };
    let message = format!("{name} is `{shown}`, but must be {expected}");
    Diagnostic::new(codes::BAD_VALUE, span, message)
}

/// The facet that a file names.
pub(crate) fn facet_named(facets: &Facets, name: &str, span: Span) -> Parsed<FacetId> {
    match facets.require(name) {
        Ok(facet) => Ok(facet.id),
        Err(message) => {
            let near = nearest(name, facets.iter().map(|facet| facet.name.as_str()));
            Err(Diagnostic::new(codes::UNKNOWN_FACET, span, message).with_suggestion(name, near))
        }
    }
}

/// As [`facet_named`], for a format in which a facet's id is as good as its name.
pub(crate) fn facet_named_or_numbered(facets: &Facets, name: &str, span: Span) -> Parsed<FacetId> {
    match name.parse().map(FacetId) {
        Ok(id) if facets.get(id).is_some() && facets.find(name).is_none() => Ok(id),
        _ => facet_named(facets, name, span),
    }
}
