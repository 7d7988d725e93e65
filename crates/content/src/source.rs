//! Where something was read from.

use std::path::PathBuf;

use crate::Text;

/// An index into [`Content::files`](crate::Content::files). Files are numbered in load order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

/// A file or folder that the user named.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceRoot {
    /// The absolute path; for an embedded source, its name.
    pub path: PathBuf,
    /// Whether the files are compiled into the program.
    pub embedded: bool,
}

/// A file of a source.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceFile {
    /// The index of its source. A later source overrides an earlier one.
    pub source: usize,
    /// Its path within the source, with `/` between folders. A source that is one file gives its name.
    pub relative: Text,
    /// Where it is.
    pub path: PathBuf,
    /// The path to show: the source as the user spelt it, then `relative`.
    pub shown: Text,
}

/// A file or folder within a source that holds only copies, and is not read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PassedOver {
    /// Where it is.
    pub path: PathBuf,
    /// The path to show, as for a [`SourceFile`].
    pub shown: Text,
    /// What kind of copy it is.
    pub reason: CopyKind,
}

/// Why something is [`PassedOver`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum CopyKind {
    /// A build copied it from elsewhere in the source.
    BuildOutput,
    /// It is named as a copy of a file or folder beside it.
    Backup,
    /// shardwright exported it.
    Export,
    /// It is a file that is read under another path.
    Link,
}

impl CopyKind {
    /// What to call it in a message.
    pub fn name(self) -> &'static str {
        match self {
            CopyKind::BuildOutput => "build output",
            CopyKind::Backup => "a backup",
            CopyKind::Export => "an export",
            CopyKind::Link => "a link to a file that is read",
        }
    }
}

/// A stretch of one line of a file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// From 1. Line 0 stands for the whole file.
    pub line: u32,
    /// In characters, from 1. Column 0 stands for the whole line.
    pub column: u32,
    /// In characters. Length 0 runs to the end of the line.
    pub length: u16,
}

impl Span {
    /// The span of what no file declares.
    pub const BUILT_IN: Span = Span::file(FileId(u32::MAX));

    /// A whole file.
    pub const fn file(file: FileId) -> Span {
        Span::line(file, 0)
    }

    /// A whole line.
    pub const fn line(file: FileId, line: u32) -> Span {
        Span {
            file,
            line,
            column: 0,
            length: 0,
        }
    }

    /// Narrows a line to `token`, which must be a slice of that line's `text`; any other gives the whole line.
    pub fn narrow(self, text: &str, token: &str) -> Span {
        let start = (token.as_ptr() as usize).wrapping_sub(text.as_ptr() as usize);
        let Some(before) = text.get(..start) else {
            return self;
        };
        let length = u16::try_from(count(token)).unwrap_or(0);
        Span {
            column: count(before) as u32 + 1,
            length,
            ..self
        }
    }
}

/// The characters of a text; of a long one its bytes, as counting along a file of one line would take quadratic time.
fn count(text: &str) -> usize {
    if text.len() <= 512 {
        text.chars().count()
    } else {
        text.len()
    }
}

/// Turns byte offsets into spans, for parsers that give offsets.
#[derive(Debug)]
pub struct LineIndex<'t> {
    file: FileId,
    text: &'t str,
    starts: Vec<usize>,
}

impl<'t> LineIndex<'t> {
    /// Indexes the text of a file.
    pub fn new(file: FileId, text: &'t str) -> Self {
        let starts = std::iter::once(0)
            .chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1));
        LineIndex {
            file,
            text,
            starts: starts.collect(),
        }
    }

    /// Where a range of bytes starts. One that spans lines runs to the end of its first.
    pub fn span(&self, range: std::ops::Range<usize>) -> Span {
        let line = self.starts.partition_point(|&start| start <= range.start);
        let before = self
            .text
            .get(self.starts[line - 1]..range.start)
            .unwrap_or_default();
        let is_one_line = self.starts.get(line).is_none_or(|&next| range.end < next);
        let length = self
            .text
            .get(range)
            .filter(|_| is_one_line)
            .map_or(0, count);
        Span {
            file: self.file,
            line: line as u32,
            column: count(before) as u32 + 1,
            length: length.try_into().unwrap_or(0),
        }
    }
}
