//! Between byte offsets and the protocol's lines and columns. A column counts UTF-16 units, which
//! every editor can do.

use std::ops::Range;
use std::sync::Arc;

use lsp_types::Position;
use shardwright_content::{SourceText, Span};

/// A file's text, as the readers have it, with what it takes to point into it.
pub(crate) struct Positions {
    pub source: Arc<SourceText>,
    /// The offsets of the characters that are two units long.
    wide: Vec<usize>,
    /// 1 if the editor's text starts with a byte-order mark, which the readers' text lacks.
    mark: u32,
}

impl Positions {
    pub fn new(source: Arc<SourceText>, editor_has_mark: bool) -> Positions {
        const FIRST_OF_FOUR_BYTES: u8 = 0xF0;
        let text = source.as_str();
        let mut wide = Vec::new();
        if !text.is_ascii() {
            let bytes = text.bytes().enumerate();
            wide.extend(
                bytes
                    .filter(|(_, byte)| *byte >= FIRST_OF_FOUR_BYTES)
                    .map(|(offset, _)| offset),
            );
        }
        Positions {
            source,
            wide,
            mark: editor_has_mark.into(),
        }
    }

    pub fn text(&self) -> &str {
        self.source.as_str()
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.source.line_around(offset.min(self.text().len()));
        // Between a CR and its LF is no place for an editor.
        let offset = self.text().floor_char_boundary(offset.min(line.end));
        let in_characters = self.source.position(offset);
        let wide_before = |end: usize| self.wide.partition_point(|&wide| wide < end) as u32;
        let mark = if in_characters.line == 1 {
            self.mark
        } else {
            0
        };
        Position {
            line: in_characters.line - 1,
            character: in_characters.column - 1 + wide_before(offset) - wide_before(line.start)
                + mark,
        }
    }

    pub fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// A whole file is pointed at by its first line.
    pub fn range_of(&self, span: Span) -> lsp_types::Range {
        if span.is_whole_file() {
            self.range(self.source.line_around(0))
        } else {
            self.range(span.range())
        }
    }

    pub fn offset(&self, mut position: Position) -> usize {
        if position.line == 0 {
            position.character = position.character.saturating_sub(self.mark);
        }
        offset_in(self.text(), position)
    }
}

/// The offset of a position. One past the end of its line or of the text is that end, and one in
/// the middle of a character is its start.
///
/// Lines end as they do for the readers: in LF with any CRs before it, or in a CR alone.
pub(crate) fn offset_in(text: &str, position: Position) -> usize {
    let bytes = text.as_bytes();
    let mut start = 0;
    let mut lines_left = position.line;
    let mut ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
    // The CRs before this offset are known to have no LF after them.
    let mut lone_until = 0;
    while lines_left > 0 {
        let Some(end) = ends.next() else {
            return text.len();
        };
        if end < start {
            continue;
        }
        start = end + 1;
        lines_left -= 1;
        if bytes[end] == b'\r' && end >= lone_until {
            let after = end
                + bytes[end..]
                    .iter()
                    .take_while(|&&byte| byte == b'\r')
                    .count();
            match bytes.get(after) {
                Some(b'\n') => start = after + 1,
                _ => lone_until = after,
            }
        }
    }
    let mut units = 0;
    let past = text[start..].find(|character: char| {
        units += character.len_utf16();
        units > position.character as usize || matches!(character, '\n' | '\r')
    });
    past.map_or(text.len(), |length| start + length)
}
