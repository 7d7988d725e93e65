//! A stretch of a file's text.

use std::cmp::{Ordering, Reverse};
use std::ops::Range;

use crate::FileId;

/// A range of bytes in the [text](crate::SourceText) of a file.
///
/// Lines and columns are worked out on demand, by [`Content::position`](crate::Content::position).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The offset of its first byte.
    pub start: u32,
    /// The offset after its last byte.
    pub end: u32,
}

impl Span {
    /// The span of what no file declares.
    pub const BUILT_IN: Span = Span::file(FileId(u32::MAX));

    /// A whole file, as opposed to any place in it.
    pub const fn file(file: FileId) -> Span {
        Span {
            file,
            start: 0,
            end: u32::MAX,
        }
    }

    /// A range of a file's text. Files are far smaller than 4 GiB.
    pub const fn new(file: FileId, range: Range<usize>) -> Span {
        Span {
            file,
            start: range.start as u32,
            end: range.end as u32,
        }
    }

    /// Whether it stands for its file as a whole.
    pub fn is_whole_file(self) -> bool {
        self == Span::file(self.file)
    }

    /// Its bytes.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether another span lies within this one.
    pub fn contains(self, other: Span) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Span) -> Span {
        Span {
            end: last.end,
            ..self
        }
    }

    /// The empty span at its start.
    pub fn before(self) -> Span {
        Span {
            end: self.start,
            ..self
        }
    }

    /// The empty span at its end.
    pub fn after(self) -> Span {
        Span {
            start: self.end,
            ..self
        }
    }

    /// The span of `part`, which is a slice of `text`, which starts where this span does. For any
    /// other `part` this span stays as it is.
    pub fn narrow(self, text: &str, part: &str) -> Span {
        // An empty slice has no element to look for, but its address still says where it is.
        let offset = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        if offset > text.len() || part.len() > text.len() - offset {
            return self;
        }
        let start = self.start as usize + offset;
        Span::new(self.file, start..start + part.len())
    }
}

impl Default for Span {
    fn default() -> Span {
        Span::file(FileId::default())
    }
}

/// Spans are in load order, and each comes before those that it contains.
impl Ord for Span {
    fn cmp(&self, other: &Span) -> Ordering {
        let key = |span: &Span| (span.file, span.start, Reverse(span.end));
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Span {
    fn partial_cmp(&self, other: &Span) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
