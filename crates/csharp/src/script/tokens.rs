//! Splits C# into just enough tokens to find where its members start and end.

use memchr::{memchr, memmem};
use shardwright_content::limits;

use super::directives::Directives;
use super::{Bytes, SyntaxError};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A keyword, a name or a number.
    Word,
    /// A string or a character.
    Literal,
    /// `=>`.
    Arrow,
    /// Any other byte, such as a bracket.
    Mark(u8),
}

#[derive(Debug, Clone, Copy)]
pub struct Token {
    pub kind: TokenKind,
    pub start: u32,
    pub end: u32,
}

/// What [`tokenize`] finds.
#[derive(Default)]
pub struct Tokens {
    pub tokens: Vec<Token>,
    /// The comments, the directives and the code that `#if` turns off.
    pub ignored: Vec<Bytes>,
    pub errors: Vec<SyntaxError>,
}

impl Tokens {
    fn ignore(&mut self, bytes: Bytes) {
        // Scripts are kept for as long as their workspace, so a run of comments is stored as one.
        let last_token_end = self.tokens.last().map_or(0, |token| token.end);
        match self.ignored.last_mut() {
            Some(gap) if gap.start >= last_token_end => gap.end = bytes.end,
            _ => self.ignored.push(bytes),
        }
    }

    fn report(&mut self, start: usize, length: usize, message: &str) {
        let at = start as u32..(start + length) as u32;
        self.errors.push(SyntaxError::new(at, message));
    }
}

pub fn tokenize(text: &[u8]) -> Tokens {
    let mut found = Tokens {
        tokens: Vec::with_capacity(text.len() / 8),
        ..Tokens::default()
    };
    let mut directives = Directives::default();
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        // What has no kind is ignored.
        let (kind, end) = match (byte, text.get(at + 1)) {
            (..=b' ', _) => {
                at += 1;
                continue;
            }
            (b'/', Some(b'/')) => (None, line_end(text, at)),
            (b'/', Some(b'*')) => match memmem::find(&text[at + 2..], b"*/") {
                Some(length) => (None, at + length + 4),
                None => {
                    found.report(at, 2, "this comment has no end");
                    (None, text.len())
                }
            },
            (b'#', _) => (None, directives.skip(text, at)),
            (b'=', Some(b'>')) => (Some(TokenKind::Arrow), at + 2),
            (b'"' | b'\'' | b'$', _) | (b'@', Some(b'"' | b'$')) => {
                let end = literal_end(text, at, 0).unwrap_or_else(|| {
                    found.report(at, 1, "this string has no end");
                    line_end(text, at)
                });
                (Some(TokenKind::Literal), end)
            }
            _ if is_word_byte(byte) => match filler_length(&text[at..]) {
                Some(length) => (None, at + length),
                None => (Some(TokenKind::Word), word_end(text, at + 1)),
            },
            _ => (Some(TokenKind::Mark(byte)), at + 1),
        };
        match kind {
            Some(kind) => found.tokens.push(Token {
                kind,
                start: at as u32,
                end: end as u32,
            }),
            None => found.ignore(at as u32..end as u32),
        }
        at = end;
    }
    found
}

pub fn line_end(text: &[u8], from: usize) -> usize {
    memchr(b'\n', &text[from..]).map_or(text.len(), |length| from + length)
}

/// How many bytes at the start of `text` pass a test.
fn leading(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| belongs(byte)).count()
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'@' | 0x80..)
}

fn word_end(text: &[u8], from: usize) -> usize {
    let ends = |at: usize| {
        !is_word_byte(text[at]) || (text[at] >= 0x80 && filler_length(&text[at..]).is_some())
    };
    (from..text.len())
        .find(|&at| ends(at))
        .unwrap_or(text.len())
}

/// Editors leave no-break spaces, byte-order marks and undecodable bytes between tokens.
fn filler_length(text: &[u8]) -> Option<usize> {
    ["\u{A0}", "\u{FEFF}", "\u{FFFD}"]
        .iter()
        .find(|filler| text.starts_with(filler.as_bytes()))
        .map(|filler| filler.len())
}

/// The end of the string or character that starts at `start`, with its `$` and `@`. `depth` counts
/// the interpolated strings around it.
fn literal_end(text: &[u8], start: usize, depth: usize) -> Option<usize> {
    let prefix = &text[start..start + leading(&text[start..], |byte| matches!(byte, b'$' | b'@'))];
    let is_verbatim = prefix.contains(&b'@');
    let has_holes = prefix.contains(&b'$');
    let mut at = start + prefix.len();
    let quote = *text
        .get(at)
        .filter(|quote| matches!(quote, b'"' | b'\'') && depth < limits::NESTING)?;
    let quotes = leading(&text[at..], |byte| byte == b'"');
    if quotes >= 3 && !is_verbatim {
        // A raw string ends at as many quotes as it starts with.
        let length = memmem::find(&text[at + quotes..], &text[at..at + quotes])?;
        return Some(at + quotes + length + quotes);
    }
    at += 1;
    loop {
        let byte = *text.get(at)?;
        let next = text.get(at + 1).copied();
        at = match byte {
            b'\\' if !is_verbatim => at + 2,
            b'"' if is_verbatim && next == Some(b'"') => at + 2,
            b'{' if has_holes && next == Some(b'{') => at + 2,
            b'{' if has_holes => hole_end(text, at + 1, depth)?,
            b'\n' if !is_verbatim => return None,
            _ if byte == quote => return Some(at + 1),
            _ => at + 1,
        };
    }
}

/// The end of the code between an interpolated string's braces.
fn hole_end(text: &[u8], mut at: usize, depth: usize) -> Option<usize> {
    let mut open = 1;
    while open > 0 {
        match *text.get(at)? {
            b'{' => open += 1,
            b'}' => open -= 1,
            // No expression has one, so the string was left open. Stopping here spares the file.
            b';' => return None,
            // A quote that opens nothing is part of a format, as in `{date:h'h}`.
            b'\'' => at = literal_end(text, at, depth + 1).map_or(at, |end| end - 1),
            b'"' | b'$' | b'@'
                if matches!(text[at..], [b'"', ..] | [_, b'"' | b'$' | b'@', ..]) =>
            {
                at = literal_end(text, at, depth + 1)? - 1;
            }
            _ => {}
        }
        at += 1;
    }
    Some(at)
}
