//! The source text at a span.

use std::ops::Range;

use shardwright_content::{Content, Span};

/// A line with more bytes than these is clipped to as many around its span.
const WIDEST: usize = 120;
/// What a clipped line keeps before its span.
const LEAD_IN: usize = 40;

/// The line on which a span starts, or the part of a long one that has the span.
pub struct Excerpt<'a> {
    /// The line, or that part of it.
    pub text: &'a str,
    /// The span's bytes in `text`.
    pub marked: Range<usize>,
    /// Whether the line starts before `text`.
    pub starts_earlier: bool,
    /// Whether it goes on after `text`.
    pub goes_on: bool,
}

impl Excerpt<'_> {
    /// The text at a span; none for a whole file, or for a blank line.
    pub fn at(content: &Content, span: Span) -> Option<Excerpt<'_>> {
        let source = content.text_around(span)?;
        let around = source.line_around(span.start as usize);
        let line = source.as_str()[around.clone()].trim_end();
        if line.is_empty() {
            return None;
        }
        let within_line = |offset: u32| line.floor_char_boundary(offset as usize - around.start);
        // An empty span is where a parser stopped, and marks all that it did not get to.
        let end = if span.start == span.end {
            line.len()
        } else {
            within_line(span.end)
        };
        let start = end - line[within_line(span.start)..end].trim_start().len();

        let first = if line.len() > WIDEST {
            line.floor_char_boundary(start.saturating_sub(LEAD_IN))
        } else {
            0
        };
        let last = line.floor_char_boundary(first + WIDEST);
        Some(Excerpt {
            text: &line[first..last],
            marked: start - first..end.min(last) - first,
            starts_earlier: first > 0,
            goes_on: last < line.len(),
        })
    }
}
