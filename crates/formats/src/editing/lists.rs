//! Taking an entry out from among its neighbours, and putting one in.

use std::ops::Range;

use shardwright_content::{SourceText, Span, TextEdit};

use super::Listing;

/// Removes an entry with its separator and, if nothing else is on them, with its lines.
pub(crate) fn remove(entry: Span, listing: Listing, source: &SourceText) -> Vec<TextEdit> {
    let text = source.as_str();
    let mut range = entry.range();
    let mut edits = Vec::new();
    if let Listing::Commas { previous_end } = listing {
        match comma_after(range.end, text) {
            Some(comma) if text[range.end..comma].trim().is_empty() => {
                range.end = start_of_next(comma + 1, text);
            }
            // A comment stands between the two, and stays.
            Some(comma) => edits.push(TextEdit::delete(comma..comma + 1)),
            // It was the last, and some servers take no comma after the one that is last now.
            None => match previous_end.and_then(|end| comma_after(end, text)) {
                Some(comma) if start_of_next(comma + 1, text) == range.start => range.start = comma,
                comma => edits.extend(comma.map(|comma| TextEdit::delete(comma..comma + 1))),
            },
        }
    }
    let mut lines = with_own_lines(range, source);
    if let Listing::Block = listing {
        lines = with_gap(lines, source);
    }
    edits.push(TextEdit::delete(lines));
    edits
}

/// Where the next element starts, if only spaces lie between an offset and it; otherwise that offset.
fn start_of_next(offset: usize, text: &str) -> usize {
    let rest = text[offset..].trim_start_matches(' ');
    if rest.starts_with(['\r', '\n', '#', '/']) {
        offset
    } else {
        text.len() - rest.len()
    }
}

/// The lines of a block with the blank line above them, which would otherwise be left next to the
/// one below, or at the end of the file.
fn with_gap(lines: Range<usize>, source: &SourceText) -> Range<usize> {
    let text = source.as_str();
    let is_blank = |line: Range<usize>| text[line].trim().is_empty();
    if !text[..lines.start].ends_with('\n') {
        return lines;
    }
    let above = source.line_around(lines.start - 1);
    let is_last = lines.end == text.len();
    if is_blank(above.clone()) && (is_last || is_blank(source.line_around(lines.end))) {
        above.start..lines.end
    } else {
        lines
    }
}

/// Adds an entry after another, laid out as that one is.
pub(crate) fn insert_after(
    entry: Span,
    new: &str,
    listing: Listing,
    source: &SourceText,
) -> Vec<TextEdit> {
    let Range { start, end } = entry.range();
    let before = &source.as_str()[source.line_around(start).start..start];
    let gap = if before.trim().is_empty() {
        format!("\n{before}")
    } else {
        " ".to_owned()
    };
    // A comment at the end of a line stays with its own entry.
    let line_end = source.line_around(end).end.max(end);
    match listing {
        Listing::Line => vec![TextEdit::insert(line_end, format!("{gap}{new}"))],
        Listing::Block => vec![TextEdit::insert(line_end, format!("\n{gap}{new}"))],
        Listing::Element => vec![TextEdit::insert(end, format!("{gap}{new}"))],
        Listing::Commas { .. } => vec![TextEdit::insert(end, format!(",{gap}{new}"))],
        Listing::Alone => vec![
            TextEdit::insert(start, "["),
            TextEdit::insert(end, format!(",{gap}{new}]")),
        ],
    }
}

/// The comma that follows an offset, past any white space and comments.
fn comma_after(offset: usize, text: &str) -> Option<usize> {
    let mut rest = text[offset..].trim_start();
    while !rest.starts_with(',') {
        let comment_end = match rest.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] => "\n",
            [b'/', b'*', ..] => "*/",
            _ => return None,
        };
        rest = rest.split_once(comment_end)?.1.trim_start();
    }
    Some(text.len() - rest.len())
}

/// A range with the rest of its lines and their end, if that rest is blank.
fn with_own_lines(range: Range<usize>, source: &SourceText) -> Range<usize> {
    let text = source.as_str();
    let line_start = source.line_around(range.start).start;
    let rest =
        text[range.end..].trim_start_matches(|next: char| next != '\n' && next.is_whitespace());
    let next_line = text.len() - rest.strip_prefix('\n').unwrap_or(rest).len();
    let is_alone = text[line_start..range.start].trim_end().is_empty()
        && (rest.is_empty() || rest.starts_with('\n'));
    if is_alone {
        line_start..next_line
    } else {
        range
    }
}
