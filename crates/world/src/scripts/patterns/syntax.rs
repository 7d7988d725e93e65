//! The text of a Lua pattern, as a list of items.

const MOST_CAPTURES: usize = 32;

/// What is wrong with a pattern, in the words of Lua's own library.
#[derive(Debug, Clone, Copy, thiserror::Error)]
pub(super) enum PatternError {
    #[error("invalid pattern capture")]
    NothingToClose,
    #[error("invalid capture index %{0}")]
    CaptureIndex(u8),
    #[error("too many captures")]
    TooManyCaptures,
    #[error("malformed pattern (missing arguments to '%b')")]
    BalanceWithoutPair,
    #[error("missing '[' after '%f' in pattern")]
    FrontierWithoutSet,
    #[error("malformed pattern (ends with '%')")]
    TrailingEscape,
    #[error("malformed pattern (missing ']')")]
    UnclosedSet,
    #[error("pattern too complex")]
    TooComplex,
}

/// The bytes that one place in a text may have.
#[derive(Clone, Copy)]
pub(super) enum Class {
    Any,
    Byte(u8),
    /// `%a` and its like, or an escaped byte, by what follows the `%`.
    Escape(u8),
    /// An index into [`Pattern::sets`].
    Set(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeat {
    Once,
    /// `?`
    Optional,
    /// `*`
    Longest,
    /// `+`
    LongestNotEmpty,
    /// `-`
    Shortest,
}

/// Captures are numbered from 0 here.
#[derive(Clone, Copy)]
pub(super) enum Item {
    Bytes(Class, Repeat),
    Open(u8),
    Close(u8),
    /// `()`
    Position(u8),
    /// `%1`
    SameAs(u8),
    /// `%b()`
    Balanced {
        open: u8,
        close: u8,
    },
    /// `%f[…]`
    Frontier(Class),
    /// `$`
    End,
}

#[derive(Default)]
pub(super) struct Pattern {
    pub items: Vec<Item>,
    /// What is wrong with the pattern after its last item. Lua only says so when a match gets that
    /// far.
    pub error: Option<PatternError>,
    /// For each capture, whether the pattern closes it.
    pub is_closed: Vec<bool>,
    sets: Vec<ByteSet>,
}

/// A bit for each byte.
#[derive(Default)]
struct ByteSet([u64; 4]);

impl ByteSet {
    fn insert(&mut self, byte: u8) {
        self.0[usize::from(byte / 64)] |= 1 << (byte % 64);
    }

    #[inline]
    fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] & (1 << (byte % 64)) != 0
    }

    fn inverted(self) -> ByteSet {
        ByteSet(self.0.map(|word| !word))
    }
}

impl Pattern {
    /// Reads a pattern without its anchor.
    pub fn parse(mut source: &[u8]) -> Pattern {
        let mut pattern = Pattern::default();
        while !source.is_empty() {
            match pattern.parse_item(source) {
                Ok((item, rest)) => {
                    pattern.items.push(item);
                    source = rest;
                }
                Err(error) => {
                    pattern.error = Some(error);
                    break;
                }
            }
        }
        pattern
    }

    #[inline]
    pub fn accepts(&self, class: Class, byte: u8) -> bool {
        match class {
            Class::Any => true,
            Class::Byte(wanted) => byte == wanted,
            Class::Escape(letter) => escape_accepts(letter, byte),
            Class::Set(index) => self.sets[index as usize].contains(byte),
        }
    }

    /// The first item of `source`, and what follows it.
    fn parse_item<'a>(&mut self, source: &'a [u8]) -> Result<(Item, &'a [u8]), PatternError> {
        Ok(match source {
            [b'(', b')', rest @ ..] => (Item::Position(self.add_capture(true)?), rest),
            [b'(', rest @ ..] => (Item::Open(self.add_capture(false)?), rest),
            [b')', rest @ ..] => {
                let innermost = self.is_closed.iter().rposition(|closed| !closed);
                let capture = innermost.ok_or(PatternError::NothingToClose)?;
                self.is_closed[capture] = true;
                (Item::Close(capture as u8), rest)
            }
            [b'$'] => (Item::End, &[]),
            &[b'%', b'b', open, close, ref rest @ ..] => (Item::Balanced { open, close }, rest),
            [b'%', b'b', ..] => return Err(PatternError::BalanceWithoutPair),
            [b'%', b'f', b'[', rest @ ..] => {
                let (class, rest) = self.parse_set(rest)?;
                (Item::Frontier(class), rest)
            }
            [b'%', b'f', ..] => return Err(PatternError::FrontierWithoutSet),
            [b'%', digit @ b'0'..=b'9', rest @ ..] => {
                let number = digit - b'0';
                if number == 0 || self.is_closed.get(usize::from(number - 1)) != Some(&true) {
                    return Err(PatternError::CaptureIndex(number));
                }
                (Item::SameAs(number - 1), rest)
            }
            _ => {
                let (class, rest) = self.parse_class(source)?;
                let (repeat, rest) = match rest {
                    [b'?', rest @ ..] => (Repeat::Optional, rest),
                    [b'*', rest @ ..] => (Repeat::Longest, rest),
                    [b'+', rest @ ..] => (Repeat::LongestNotEmpty, rest),
                    [b'-', rest @ ..] => (Repeat::Shortest, rest),
                    _ => (Repeat::Once, rest),
                };
                (Item::Bytes(class, repeat), rest)
            }
        })
    }

    fn add_capture(&mut self, is_closed: bool) -> Result<u8, PatternError> {
        if self.is_closed.len() == MOST_CAPTURES {
            return Err(PatternError::TooManyCaptures);
        }
        self.is_closed.push(is_closed);
        Ok(self.is_closed.len() as u8 - 1)
    }

    fn parse_class<'a>(&mut self, source: &'a [u8]) -> Result<(Class, &'a [u8]), PatternError> {
        match source {
            [b'%'] | [] => Err(PatternError::TrailingEscape),
            [b'%', letter, rest @ ..] => Ok((Class::Escape(*letter), rest)),
            [b'[', rest @ ..] => self.parse_set(rest),
            [b'.', rest @ ..] => Ok((Class::Any, rest)),
            [byte, rest @ ..] => Ok((Class::Byte(*byte), rest)),
        }
    }

    /// Reads what follows a `[`.
    fn parse_set<'a>(&mut self, source: &'a [u8]) -> Result<(Class, &'a [u8]), PatternError> {
        let is_negated = source.starts_with(b"^");
        let source = &source[usize::from(is_negated)..];
        let end = end_of_set(source).ok_or(PatternError::UnclosedSet)?;
        let mut set = ByteSet::default();
        let mut position = 0;
        while position < end {
            position += match source[position..end] {
                [b'%', ..] => {
                    // After a range that ends in `%`, as in `[!-%%]`, this is the closing bracket.
                    let letter = source[position + 1];
                    for byte in (0..=u8::MAX).filter(|&byte| escape_accepts(letter, byte)) {
                        set.insert(byte);
                    }
                    2
                }
                [low, b'-', high, ..] => {
                    for byte in low..=high {
                        set.insert(byte);
                    }
                    3
                }
                _ => {
                    set.insert(source[position]);
                    1
                }
            };
        }
        self.sets
            .push(if is_negated { set.inverted() } else { set });
        Ok((Class::Set(self.sets.len() as u32 - 1), &source[end + 1..]))
    }
}

/// Where the `]` is. One that comes first, or after a `%`, is a member of the set.
fn end_of_set(source: &[u8]) -> Option<usize> {
    let mut position = 0;
    loop {
        position += if *source.get(position)? == b'%' { 2 } else { 1 };
        if *source.get(position)? == b']' {
            return Some(position);
        }
    }
}

/// The classes are those of C's own locale, so that a script means the same on every machine.
fn escape_accepts(letter: u8, byte: u8) -> bool {
    let is_member = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == letter,
    };
    is_member != letter.is_ascii_uppercase()
}
