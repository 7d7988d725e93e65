//! A stretch of a script as tokens, with its brackets matched.

use std::borrow::Cow;
use std::ops::Range;

use shardwright_content::Text;

use crate::script::tokens::{Token, TokenKind, tokenize};
use crate::script::{Bytes, Script};

/// Some tokens, by their positions.
pub type Tokens = Range<usize>;

pub struct Code<'s> {
    text: Cow<'s, str>,
    tokens: Vec<Token>,
    /// For each token, the position after it or, if it opens a bracket, after the closing one.
    ends: Vec<usize>,
}

impl<'s> Code<'s> {
    pub fn new(script: &'s Script, bytes: &Bytes) -> Code<'s> {
        let text = script.code(bytes);
        let tokens = tokenize(text.as_bytes()).tokens;
        let mut ends: Vec<usize> = (1..=tokens.len()).collect();
        let mut open = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            match token.kind {
                TokenKind::Mark(b'(' | b'[' | b'{') => open.push(at),
                TokenKind::Mark(b')' | b']' | b'}') => {
                    if let Some(opener) = open.pop() {
                        ends[opener] = at + 1;
                    }
                }
                _ => {}
            }
        }
        Code { text, tokens, ends }
    }

    pub fn all(&self) -> Tokens {
        0..self.tokens.len()
    }

    /// A token as it is written, or nothing past the end.
    pub fn text(&self, at: usize) -> &str {
        let token = self.tokens.get(at);
        token.map_or("", |token| {
            self.text[token.start as usize..token.end as usize].trim_start_matches('@')
        })
    }

    pub fn is_word(&self, at: usize) -> bool {
        let token = self.tokens.get(at);
        token.is_some_and(|token| token.kind == TokenKind::Word)
    }

    /// What a string has between its quotes.
    pub fn string(&self, at: usize) -> Option<&str> {
        self.text(at).strip_prefix('"')?.strip_suffix('"')
    }

    /// Whether these very tokens start at a position.
    pub fn has(&self, at: usize, texts: &[&str]) -> bool {
        (at..).zip(texts).all(|(at, text)| self.text(at) == *text)
    }

    /// The position after a token or, if it opens a bracket, after the closing one.
    pub fn after(&self, at: usize) -> usize {
        self.ends.get(at).copied().unwrap_or(at + 1)
    }

    /// What the bracket at a position holds.
    pub fn inside(&self, at: usize) -> Tokens {
        at + 1..(self.after(at) - 1).max(at + 1)
    }

    /// The positions of the tokens that are in no bracket, and of the opening brackets.
    pub fn outermost(&self, tokens: Tokens) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(tokens.start), |&at| Some(self.after(at)))
            .take_while(move |&at| at < tokens.end)
    }

    /// The first of some texts that is in no bracket.
    pub fn find(&self, tokens: Tokens, texts: &[&str]) -> Option<usize> {
        self.outermost(tokens)
            .find(|&at| texts.contains(&self.text(at)))
    }

    /// The pieces between a separator that is in no bracket, without the empty ones.
    pub fn split(&self, tokens: Tokens, separator: &str) -> Vec<Tokens> {
        let mut pieces = Vec::new();
        let mut start = tokens.start;
        for at in self.outermost(tokens.clone()) {
            if self.text(at) == separator {
                pieces.push(start..at);
                start = at + 1;
            }
        }
        pieces.push(start..tokens.end);
        pieces.retain(|piece| !piece.is_empty());
        pieces
    }

    /// The last word of the dotted name that starts at a position, and the position after it.
    pub fn dotted_name(&self, mut at: usize) -> (&str, usize) {
        while self.text(at + 1) == "." && self.is_word(at + 2) {
            at += 2;
        }
        (self.text(at), at + 1)
    }

    /// A type as [`Parameter::type_name`](shardwright_content::classes::Parameter) has it.
    pub fn type_name(&self, tokens: Tokens) -> Text {
        let (name, after) = self.dotted_name(tokens.start);
        let suffix = match self.text(after) {
            _ if after >= tokens.end => return name.into(),
            "[" => "[]",
            "<" => "<>",
            _ => "?",
        };
        format!("{name}{suffix}").into()
    }
}
