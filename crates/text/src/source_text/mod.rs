//! The text of a file, kept so that it can be shown and edited without reading the file again.

mod lines;
mod splice;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8};

use self::lines::Lines;
pub use self::lines::Position;
pub use self::splice::{SpliceError, TextEdit};

const UTF_8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// A file's text, with all that it takes to get its bytes back.
///
/// Offsets count the bytes of [`SourceText::as_str`], which is UTF-8 whatever the file's encoding.
#[derive(Debug)]
pub struct SourceText {
    text: String,
    original: Original,
    encoding: &'static Encoding,
    /// Most files never have a position asked of them.
    lines: OnceLock<Lines>,
}

/// A file's bytes. Nearly always they are its text, and are not kept twice.
#[derive(Debug, PartialEq)]
enum Original {
    Text,
    TextAfterMark,
    Other(Vec<u8>),
}

/// Turns bytes into text. A byte-order mark beats `encoding`, and what cannot be decoded becomes
/// U+FFFD.
///
/// Lines may end in any mix of LF, CR LF, CR alone and the CR CR LF of a file that was converted
/// twice. In the text, each ends in LF or CR LF.
pub fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, str> {
    let (text, ..) = encoding.decode(bytes);
    if has_plain_line_ends(&text) {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let (content, end) = split_line_end(line);
        plain += &content.replace('\r', "\n");
        if !end.is_empty() {
            plain.push('\n');
        }
    }
    plain.into()
}

/// Splits the LF that ends a line, with the CRs before it, from the rest.
fn split_line_end(line: &str) -> (&str, &str) {
    let content = line
        .strip_suffix('\n')
        .map_or(line, |rest| rest.trim_end_matches('\r'));
    line.split_at(content.len())
}

fn has_plain_line_ends(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr_iter(b'\r', bytes).all(|offset| bytes.get(offset + 1) == Some(&b'\n'))
}

impl SourceText {
    /// Decodes a file, as [`decode`] does.
    pub fn new(bytes: Vec<u8>, encoding: &'static Encoding) -> SourceText {
        let encoding = Encoding::for_bom(&bytes).map_or(encoding, |(marked, _)| marked);
        let text = decode(&bytes, encoding).into_owned();
        let original = if bytes == text.as_bytes() {
            Original::Text
        } else if bytes.strip_prefix(UTF_8_MARK) == Some(text.as_bytes()) {
            Original::TextAfterMark
        } else {
            Original::Other(bytes)
        };
        SourceText {
            text,
            original,
            encoding,
            lines: OnceLock::new(),
        }
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The bytes of the file.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match &self.original {
            Original::Text => self.text.as_bytes().into(),
            Original::TextAfterMark => [UTF_8_MARK, self.text.as_bytes()].concat().into(),
            Original::Other(bytes) => bytes.into(),
        }
    }

    /// Whether the file starts with a byte-order mark, which is no part of the text.
    pub fn has_byte_order_mark(&self) -> bool {
        match &self.original {
            Original::Text => false,
            Original::TextAfterMark => true,
            Original::Other(bytes) => Encoding::for_bom(bytes).is_some(),
        }
    }

    /// The encoding that it was read in.
    pub fn encoding(&self) -> &'static Encoding {
        self.encoding
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::new(&self.text))
    }

    /// The line that an offset is in, from 1.
    pub fn line_at(&self, offset: usize) -> u32 {
        self.lines().line_at(offset)
    }

    /// The line and column of an offset.
    pub fn position(&self, offset: usize) -> Position {
        self.lines().position(&self.text, offset)
    }

    /// The line that an offset is in, without its line end.
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        self.lines().line_around(&self.text, offset)
    }
}

impl From<&str> for SourceText {
    fn from(text: &str) -> SourceText {
        SourceText::new(text.into(), UTF_8)
    }
}

impl PartialEq for SourceText {
    fn eq(&self, other: &SourceText) -> bool {
        self.text == other.text && self.original == other.original
    }
}
