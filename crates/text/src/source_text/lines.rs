//! From byte offsets to lines and columns.

use std::ops::Range;
use std::sync::OnceLock;

/// A file can be one line of many megabytes, so characters are counted from a mark every this many
/// bytes and not from the start of the line.
const STRIDE: usize = 1024;

/// A place in a text, as an editor shows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// From 1.
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
}

#[derive(Debug)]
pub(super) struct Lines {
    starts: Vec<u32>,
    /// How many characters start before each multiple of [`STRIDE`]. Only long lines need it.
    marks: OnceLock<Vec<u32>>,
}

impl Lines {
    pub fn new(text: &str) -> Lines {
        let after_line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end as u32 + 1);
        Lines {
            starts: std::iter::once(0).chain(after_line_ends).collect(),
            marks: OnceLock::new(),
        }
    }

    pub fn line_at(&self, offset: usize) -> u32 {
        self.starts
            .partition_point(|&start| start as usize <= offset) as u32
    }

    pub fn line_around(&self, text: &str, offset: usize) -> Range<usize> {
        let line = self.line_at(offset) as usize;
        let start = self.starts[line - 1] as usize;
        let next = self
            .starts
            .get(line)
            .map_or(text.len(), |&next| next as usize);
        start..start + text[start..next].trim_end_matches(['\r', '\n']).len()
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let bytes = text.as_bytes();
        let offset = offset.min(bytes.len());
        let line = self.line_at(offset);
        let start = self.starts[line as usize - 1] as usize;
        let before = if offset - start <= STRIDE {
            characters_in(&bytes[start..offset])
        } else {
            self.characters_before(bytes, offset) - self.characters_before(bytes, start)
        };
        Position {
            line,
            column: before + 1,
        }
    }

    fn characters_before(&self, bytes: &[u8], offset: usize) -> u32 {
        let marks = self.marks.get_or_init(|| {
            let mut marks = vec![0];
            let mut count = 0;
            for stretch in bytes.chunks(STRIDE) {
                count += characters_in(stretch);
                marks.push(count);
            }
            marks
        });
        let mark = offset / STRIDE;
        marks[mark] + characters_in(&bytes[mark * STRIDE..offset])
    }
}

/// How many characters start in some UTF-8, which may begin and end in the middle of one.
fn characters_in(bytes: &[u8]) -> u32 {
    let is_continuation = |byte: u8| byte & 0xC0 == 0x80;
    bytes.iter().filter(|&&byte| !is_continuation(byte)).count() as u32
}
