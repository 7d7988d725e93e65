//! A cursor over one element's tokens, which replaces a symbol where a value is expected.
//!
//! Whatever returns `None` for a value has reported why, and the element is then dropped.

use shardwright_content::{Code, Diagnostic, Records, Text, codes};

use super::blocks::{self, Element};
use super::defines::Defines;
use crate::file::check_decoded;

pub(super) struct Arguments<'a> {
    pub element: &'a Element<'a>,
    pub defines: &'a Defines<'a>,
    pub records: &'a mut Records,
    /// The line's text that is still to come.
    rest: &'a str,
    /// What is still to come of the symbol that was replaced last.
    replacement: &'a [&'a str],
    /// The line's token that was taken last.
    last: &'a str,
    /// The length of the text after the line's last `}`.
    after_last_brace: usize,
    has_glued_brace: bool,
}

impl<'a> Arguments<'a> {
    pub fn of(
        element: &'a Element<'a>,
        defines: &'a Defines<'a>,
        records: &'a mut Records,
    ) -> Self {
        let (rest, last) = (element.arguments, element.key);
        let after_last_brace = rest.rsplit('}').next().map_or(0, str::len);
        Arguments {
            element,
            defines,
            records,
            rest,
            replacement: &[],
            last,
            after_last_brace,
            has_glued_brace: false,
        }
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.replacement
            .first()
            .copied()
            .or_else(|| blocks::tokens(self.rest).next())
    }

    pub fn next(&mut self) -> Option<&'a str> {
        if let Some(token) = self.replacement.split_off_first() {
            return Some(token);
        }
        let (token, rest) = (self.peek()?, self.rest.trim_ascii_start());
        let is_glued =
            rest.len() == self.rest.len() && self.last.as_ptr() != self.element.key.as_ptr();
        let is_at_brace = [token, self.last].iter().any(|it| matches!(*it, "{" | "}"));
        (self.last, self.rest) = (token, &rest[token.len()..]);
        if is_glued && is_at_brace && !std::mem::replace(&mut self.has_glued_brace, true) {
            self.warn(
                codes::REPAIRED,
                "a brace touches its neighbour, and is read as if a space stood between",
            );
        }
        Some(token)
    }

    /// Whether a `}` is still to come.
    pub fn can_close(&self) -> bool {
        self.rest.len() > self.after_last_brace || !self.replacement.is_empty()
    }

    /// Takes the next token if it is this word.
    pub fn keyword(&mut self, word: &str) -> bool {
        self.peek()
            .is_some_and(|token| token.eq_ignore_ascii_case(word))
            && self.next().is_some()
    }

    /// Takes the next token, which must be there.
    pub fn word(&mut self, expected: &str) -> Option<&'a str> {
        let word = self.next().or_else(|| self.expected(expected, None))?;
        self.check_decoded(word);
        Some(word)
    }

    /// Takes the next token, which must be one of these words.
    pub fn one_of(&mut self, words: &[&'static str]) -> Option<&'static str> {
        let token = self.next();
        let known = words
            .iter()
            .find(|word| token.is_some_and(|token| token.eq_ignore_ascii_case(word)));
        known
            .copied()
            .or_else(|| self.expected(&format!("one of {}", words.join(", ")), token))
    }

    /// Replaces the next token if it is a symbol. A symbol's own tokens are not replaced again.
    pub fn replace_symbol(&mut self) -> Option<()> {
        let symbol = self
            .peek()
            .filter(|token| self.replacement.is_empty() && is_symbol(token));
        let Some(tokens) = symbol.and_then(|symbol| self.defines.get(symbol)) else {
            return Some(());
        };
        self.next();
        self.replacement = tokens;
        if self.defines.spend(tokens.len()) {
            return Some(());
        }
        self.fail(
            codes::LIMIT_EXCEEDED,
            "the symbols are past the limit of a million tokens and one a byte of the table",
        )
    }

    /// Takes the next token if it is a symbol that was not replaced.
    pub fn undefined_symbol(&mut self) -> Option<&'a str> {
        let symbol = self.peek().filter(|token| is_symbol(token))?;
        self.next();
        Some(symbol)
    }

    pub fn report_undefined(&mut self, symbol: &str) {
        self.defines
            .report_undefined(symbol, self.element, self.records);
    }

    /// Takes the rest of the line, without its quotes.
    pub fn text(&mut self) -> Text {
        let text = std::mem::take(&mut self.rest).trim();
        self.check_decoded(text);
        let Some(quoted) = text.strip_prefix('"') else {
            return text.into();
        };
        // A word that touches a quote is no symbol to the engine.
        if let Some(word) = text
            .split_whitespace()
            .find(|word| self.defines.get(word).is_some())
        {
            let message =
                format!("the engine replaces `{word}` in this text with the symbol's value");
            self.records
                .report(self.element.fault(codes::DEFINE_IN_TEXT, word, message));
        }
        quoted.strip_suffix('"').unwrap_or(quoted).into()
    }

    /// Ends the element. Nothing reads what is left of it.
    pub fn finish(&mut self) {
        if let Some(token) = self.next() {
            self.warn(
                codes::STRAY_TEXT,
                format!("`{token}` is more than `{}` takes", self.element.key),
            );
        }
    }

    /// Ends an element whose other arguments mean nothing.
    pub fn skip_rest(&mut self) {
        (self.rest, self.replacement) = ("", &[]);
    }

    /// Warns at the token that was taken last.
    pub fn warn(&mut self, code: Code, message: impl Into<String>) {
        self.records.report(self.fault(code, message).as_warning());
    }

    pub fn fail<T>(&mut self, code: Code, message: impl Into<String>) -> Option<T> {
        self.records.report(self.fault(code, message));
        None
    }

    pub fn expected<T>(&mut self, expected: &str, found: Option<&str>) -> Option<T> {
        let found = found.map_or("ends".to_owned(), |token| format!("has `{token}`"));
        self.fail(
            codes::BAD_LINE,
            format!("`{}` {found} where it needs {expected}", self.element.key),
        )
    }

    fn fault(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        self.element.fault(code, self.last, message)
    }

    fn check_decoded(&mut self, text: &str) {
        if !text.is_ascii() {
            check_decoded(text, self.element.span, self.records);
        }
    }
}

fn is_symbol(token: &str) -> bool {
    // A symbol may start with a digit, as `2HANDED` does, where dice and numbers have no other letter than `d`.
    let is_name = token
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'\'' | b'.'));
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_';
    is_name
        && token
            .bytes()
            .enumerate()
            .any(|(at, byte)| is_letter(byte) && (at == 0 || byte | 0x20 != b'd'))
}
