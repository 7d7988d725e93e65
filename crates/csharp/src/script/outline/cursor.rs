//! Moving through tokens a bracket at a time, and recovering where brackets do not match.

use std::ops::Range;

use crate::script::tokens::TokenKind::{Mark, Word};
use crate::script::tokens::{Token, TokenKind};
use crate::script::{Bytes, SyntaxError};

pub struct Cursor<'a> {
    text: &'a str,
    tokens: &'a [Token],
    /// The position of the next token.
    pub at: usize,
    pub errors: Vec<SyntaxError>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, tokens: &'a [Token], errors: Vec<SyntaxError>) -> Self {
        Cursor {
            text,
            tokens,
            at: 0,
            errors,
        }
    }

    pub fn kind(&self, at: usize) -> Option<TokenKind> {
        self.tokens.get(at).map(|token| token.kind)
    }

    pub fn is(&self, at: usize, mark: u8) -> bool {
        self.kind(at) == Some(Mark(mark))
    }

    /// The word at a position. It is empty where there is any other token, or none.
    pub fn word(&self, at: usize) -> &'a str {
        match self.tokens.get(at) {
            Some(token) if token.kind == Word => {
                self.text[token.start as usize..token.end as usize].trim_start_matches('@')
            }
            _ => "",
        }
    }

    pub fn next_kind(&self) -> Option<TokenKind> {
        self.kind(self.at)
    }

    pub fn next_is(&self, mark: u8) -> bool {
        self.is(self.at, mark)
    }

    pub fn next_word(&self) -> &'a str {
        self.word(self.at)
    }

    /// The bytes of some tokens, of which there is at least one.
    pub fn bytes(&self, tokens: Range<usize>) -> Bytes {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end
    }

    pub fn report(&mut self, at: usize, message: impl Into<String>) {
        let at = at.min(self.tokens.len() - 1);
        let error = SyntaxError::new(self.bytes(at..at + 1), message);
        self.errors.push(error);
    }

    /// Whether the next token can only begin a declaration. A bracket that is never closed ends
    /// there, so that one broken member does not swallow the rest of its file.
    pub fn is_at_declaration(&self) -> bool {
        let previous = self.at.wrapping_sub(1);
        match self.next_word() {
            "public" => true,
            // After `:` or `,` it is a constraint, as in `where T : class`.
            "class" => !self.is(previous, b':') && !self.is(previous, b','),
            _ => false,
        }
    }

    pub fn skip_all(&mut self) {
        self.at = self.tokens.len();
    }

    /// Moves past one token or, if it opens a bracket, past the one that closes it. False if none
    /// does.
    pub fn skip_group(&mut self) -> bool {
        let mut open: Vec<usize> = Vec::new();
        loop {
            match (self.next_kind(), open.last()) {
                (Some(Mark(b'(' | b'[' | b'{')), _) => open.push(self.at),
                (Some(Mark(mark)), Some(&opener)) if mark == self.closer_of(opener) => {
                    open.pop();
                }
                // Braces are trusted most: one closes whatever was left open inside its block.
                (Some(Mark(b'}')), Some(&opener)) => {
                    self.report(opener, "this bracket is never closed");
                    let brace = open.iter().rposition(|&at| self.is(at, b'{'));
                    open.truncate(brace.unwrap_or(0));
                }
                (kind, Some(&opener)) if kind.is_none() || self.is_at_declaration() => {
                    self.report(opener, "this bracket is never closed");
                    return false;
                }
                _ => {}
            }
            self.at += 1;
            if open.is_empty() {
                return true;
            }
        }
    }

    fn closer_of(&self, opener: usize) -> u8 {
        match self.kind(opener) {
            Some(Mark(b'(')) => b')',
            Some(Mark(b'[')) => b']',
            _ => b'}',
        }
    }

    /// Moves to the next of some tokens that is outside brackets. False, with an error, if the
    /// declaration ends first.
    pub fn skip_to(&mut self, stops: &[TokenKind]) -> bool {
        let start = self.at;
        while let Some(kind) = self.next_kind() {
            if stops.contains(&kind) {
                return true;
            }
            if kind == Mark(b'}') || (self.at > start && self.is_at_declaration()) {
                break;
            }
            if !self.skip_group() {
                return false;
            }
        }
        self.report(self.at.saturating_sub(1), "this declaration has no end");
        false
    }
}
