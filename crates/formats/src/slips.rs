//! Telling a slip of the pen from a name of the shard's own.
//!
//! Where a format has a closed set of keys, every other key is reported, and [`nearest_key`] only
//! adds the suggestion. Where any name is allowed, only one that [`slip_of`] explains is reported,
//! since the report casts doubt on the file.

use shardwright_content::{Diagnostic, Span, codes, nearest};

/// The known name that `written` becomes by adding, dropping or replacing one character, or by
/// swapping two. Case does not count, and a name that is itself known is no slip.
pub(crate) fn slip_of<'k>(written: &str, known: &[&'k str]) -> Option<&'k str> {
    if known.iter().any(|name| name.eq_ignore_ascii_case(written)) {
        return None;
    }
    known
        .iter()
        .copied()
        .find(|name| is_one_slip(written, name))
}

/// Whether two names are the same but for case and at most one slip.
pub(crate) fn is_one_slip(written: &str, name: &str) -> bool {
    // These two rule out most pairs, and keep a huge name from costing anything.
    written.len().abs_diff(name.len()) <= char::MAX.len_utf8()
        && may_share_an_end(written, name)
        && strsim::osa_distance(&written.to_ascii_lowercase(), &name.to_ascii_lowercase()) <= 1
}

/// One slip cannot change both ends of a name, unless it has only two characters.
fn may_share_an_end(written: &str, name: &str) -> bool {
    let first = |text: &str| text.bytes().next().map(|byte| byte.to_ascii_lowercase());
    let last = |text: &str| text.bytes().last().map(|byte| byte.to_ascii_lowercase());
    first(written) == first(name) || last(written) == last(name) || name.chars().nth(2).is_none()
}

/// The key that an unknown one is most likely meant to be. Keys that differ in a digit count as
/// near, so `x3` suggests `x1`.
pub(crate) fn nearest_key<'k>(
    written: &str,
    known: impl IntoIterator<Item = &'k str>,
) -> Option<&'k str> {
    let known: Vec<&str> = known.into_iter().collect();
    nearest(written, known.iter().copied()).or_else(|| slip_of(written, &known))
}

/// The warning for a key, parameter, element or attribute that is a slip for `meant`.
pub(crate) fn misspelt(noun: &str, written: &str, meant: &str, span: Span) -> Diagnostic {
    let message = format!("unknown {noun} `{written}`");
    Diagnostic::new(codes::UNKNOWN_FIELD, span, message).with_suggestion(written, Some(meant))
}

/// The warning for a key that has one value and is written again, as when `x1` slips to `x2`.
pub(crate) fn written_twice(key: &str, span: Span) -> Diagnostic {
    let message = format!("`{key}` is written twice, and the last counts");
    Diagnostic::new(codes::STRAY_TEXT, span, message).with_hint("remove or rename one of the two")
}
