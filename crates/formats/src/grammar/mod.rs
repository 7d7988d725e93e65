//! What each word of a file is, for an editor: a key, a name, or one of some choices.
//!
//! The readers need a sound file, and keep only what counts. An editor has half a line, and must
//! also find a name in a block that is overridden or of another era. So each kind of file has a
//! [`Grammar`], which goes over any text without failing. Its keys come from the reader's tables.

pub(crate) mod brackets;
mod schema;
pub(crate) mod tags;
mod takes;

use std::ops::Range;

pub(crate) use self::schema::from_schema;
pub use self::takes::{Key, Numbering, Sort, Takes};
pub(crate) use self::takes::{key, keys, recursive};

/// How the words of one kind of file are told apart.
#[derive(Debug, Clone, Copy)]
pub struct Grammar(pub(crate) fn(&mut Scan));

/// A word of a file.
#[derive(Debug, Clone)]
pub struct Token {
    /// Its bytes, without any quotes.
    pub range: Range<usize>,
    /// What it is.
    pub role: Role,
    /// Whether it has no quotes, in a place where a text needs them.
    pub lacks_quotes: bool,
}

/// What a word is.
#[derive(Debug, Clone)]
pub enum Role {
    /// A key, which should be one of these.
    Key(&'static [Key]),
    /// The value of a key, or of a field of a line.
    Value(&'static Takes),
    /// A property of the C# class whose name is at this range.
    Property(Range<usize>),
}

impl Grammar {
    /// The grammar of C#, which needs no look at a file.
    pub const CSHARP: Grammar = crate::csharp::grammar::GRAMMAR;

    /// Calls `visit` with each word that touches a stretch of a text, in order.
    pub fn visit(self, text: &str, window: Range<usize>, mut visit: impl FnMut(Token)) {
        self.0(&mut Scan {
            text,
            window,
            visit: &mut visit,
        });
    }

    /// The word that has an offset in it, or else ends there.
    pub fn token_at(self, text: &str, offset: usize) -> Option<Token> {
        let mut found = None;
        self.visit(text, offset..offset, |token| found = Some(token));
        found.filter(|token| !token.range.is_empty())
    }

    /// The word that a letter typed at an offset would be part of. It may be empty as yet.
    pub fn token_being_typed(self, text: &str, offset: usize) -> Option<Token> {
        let (before, after) = text.split_at_checked(offset)?;
        let mut found = None;
        self.visit(&[before, "x", after].concat(), offset..offset, |token| {
            if token.range.contains(&offset) {
                found = Some(token);
            }
        });
        found.map(|token| Token {
            range: token.range.start..token.range.end - 1,
            ..token
        })
    }
}

/// One pass over a text. Words are given to it as slices of that text.
pub(crate) struct Scan<'t, 'v> {
    pub text: &'t str,
    window: Range<usize>,
    visit: &'v mut dyn FnMut(Token),
}

impl<'t> Scan<'t, '_> {
    pub fn range_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// Whether anything of a part is asked for.
    pub fn wants(&self, part: &str) -> bool {
        let range = self.range_of(part);
        range.start <= self.window.end && self.window.start <= range.end
    }

    /// Whether nothing from this part on is asked for.
    pub fn is_done_at(&self, part: &str) -> bool {
        self.range_of(part).start > self.window.end
    }

    /// The lines up to the last that is asked for, for a format in which earlier ones matter.
    pub fn lines_so_far(&self) -> std::str::Lines<'t> {
        let last = self.text.ceil_char_boundary(self.window.end);
        let end = self.text[last..].find('\n');
        self.text[..end.map_or(self.text.len(), |end| last + end + 1)].lines()
    }

    /// The lines that are asked for.
    pub fn lines(&self) -> std::str::Lines<'t> {
        let first = self.text.floor_char_boundary(self.window.start);
        let start = self.text[..first].rfind('\n').map_or(0, |end| end + 1);
        let rest = Scan {
            text: &self.text[start..],
            window: 0..self.window.end.saturating_sub(start),
            visit: &mut |_| {},
        };
        rest.lines_so_far()
    }

    pub fn add(&mut self, part: &str, role: Role, lacks_quotes: bool) {
        if self.wants(part) {
            let range = self.range_of(part);
            (self.visit)(Token {
                range,
                role,
                lacks_quotes,
            });
        }
    }

    /// Adds a key, and gives what that takes.
    pub fn key(&mut self, part: &str, among: &'static [Key]) -> &'static Takes {
        self.add(part.trim(), Role::Key(among), false);
        Takes::under(part.trim(), among)
    }

    /// Adds a value, without the white space around it.
    pub fn value(&mut self, part: &'t str, takes: &'static Takes) {
        match takes {
            _ if !self.wants(part) => {}
            Takes::Anything => {}
            Takes::Own(Inner(scan)) => scan(self, part.trim()),
            _ => self.add(part.trim(), Role::Value(takes), false),
        }
    }
}

/// Goes over a value that has a grammar of its own.
#[derive(Debug, Clone, Copy)]
pub struct Inner(pub(crate) for<'t> fn(&mut Scan<'t, '_>, &'t str));

/// A text up to the first of some characters.
pub(crate) fn before<'t>(text: &'t str, ends: &[char]) -> &'t str {
    &text[..text.find(ends).unwrap_or(text.len())]
}

/// A text's first word.
pub(crate) fn first_word(text: &str) -> &str {
    before(text.trim_start(), &[' ', '\t'])
}
