//! Splits C# into just enough tokens to find where its members start and end.

use std::ops::Range;

use memchr::{memchr, memmem};
use shardwright_content::limits;

use super::Fault;
use super::directives::Directives;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A keyword, a name or a number.
    Word,
    /// A string or a character.
    Literal,
    /// `=>`.
    Arrow,
    Mark(u8),
}

#[derive(Debug, Clone, Copy)]
pub struct Token {
    pub kind: TokenKind,
    pub start: u32,
    pub end: u32,
}

/// The tokens of `text`. Comments, directives and code that `#if` turns off are overwritten with spaces, so that any
/// stretch of the text can be parsed alone and offsets stay true.
pub fn tokenize(text: &mut [u8], faults: &mut Vec<Fault>) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(text.len() / 8);
    let mut directives = Directives::default();
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        let (kind, end) = match (byte, text.get(at + 1)) {
            (..=b' ', _) => {
                at += 1;
                continue;
            }
            (b'/', Some(b'/')) => (None, line_end(text, at)),
            (b'/', Some(b'*')) => match memmem::find(&text[at + 2..], b"*/") {
                Some(length) => (None, at + length + 4),
                None => {
                    faults.push(Fault::new(at..at + 2, "this comment has no end"));
                    (None, text.len())
                }
            },
            (b'#', _) => (None, directives.skip(text, at)),
            (b'=', Some(b'>')) => (Some(TokenKind::Arrow), at + 2),
            (b'"' | b'\'' | b'$', _) | (b'@', Some(b'"' | b'$')) => {
                let end = literal_end(text, at, 0).unwrap_or_else(|| {
                    faults.push(Fault::new(at..at + 1, "this string has no end"));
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
            Some(kind) => tokens.push(Token {
                kind,
                start: at as u32,
                end: end as u32,
            }),
            None => blank(text, at..end),
        }
        at = end;
    }
    tokens
}

pub fn line_end(text: &[u8], from: usize) -> usize {
    memchr(b'\n', &text[from..]).map_or(text.len(), |length| from + length)
}

fn blank(text: &mut [u8], range: Range<usize>) {
    text[range]
        .iter_mut()
        .for_each(|byte| *byte = if *byte == b'\n' { b'\n' } else { b' ' });
}

fn run(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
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
        .map(|it| it.len())
}

/// The end of the string or character that starts at `start`, with its `$` and `@`.
fn literal_end(text: &[u8], start: usize, depth: usize) -> Option<usize> {
    let prefix = &text[start..start + run(&text[start..], |byte| matches!(byte, b'$' | b'@'))];
    let (is_verbatim, has_holes) = (prefix.contains(&b'@'), prefix.contains(&b'$'));
    let mut at = start + prefix.len();
    let quote = *text
        .get(at)
        .filter(|quote| matches!(quote, b'"' | b'\'') && depth < limits::NESTING)?;
    let quotes = run(&text[at..], |byte| byte == b'"');
    if quotes >= 3 && !is_verbatim {
        return Some(at + 2 * quotes + memmem::find(&text[at + quotes..], &text[at..at + quotes])?);
    }
    at += 1;
    loop {
        let (byte, next) = (*text.get(at)?, text.get(at + 1).copied());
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
