//! A line of numbers with white space between, and a text after them.

use shardwright_content::{Diagnostic, Point, Span, codes, parse_integer};

use crate::diagnostics::{Parsed, bad_value};

/// A line that is read from left to right.
pub(super) struct Words<'t> {
    line: &'t str,
    span: Span,
    /// The end of the line, which has not been read yet.
    rest: &'t str,
}

impl<'t> Words<'t> {
    pub fn new(line: &'t str, span: Span) -> Self {
        Words {
            line,
            span,
            rest: line,
        }
    }

    /// Takes the next word as a number. `name` is what a message calls it.
    pub fn number<T: TryFrom<i64>>(&mut self, name: &str) -> Parsed<T> {
        let (mut word, _) = split_first_word(self.rest);
        let mut number = parse_integer(word);
        // A note may follow a number without a space.
        if number.is_none()
            && let Some((before_note, _)) = word.split_once("//")
        {
            word = before_note;
            number = parse_integer(word);
        }
        self.rest = &self.rest.trim_start()[word.len()..];
        let expected = match number.map(T::try_from) {
            Some(Ok(number)) => return Ok(number),
            Some(Err(_)) => "a number within its range",
            None if word.is_empty() => {
                let message = format!("the line ends before its {name}");
                return Err(Diagnostic::new(codes::BAD_VALUE, self.span, message));
            }
            None => "a number",
        };
        Err(bad_value(
            name,
            word,
            expected,
            self.span.narrow(self.line, word),
        ))
    }

    pub fn point(&mut self) -> Parsed<Point> {
        Ok(Point::new(
            self.number("x")?,
            self.number("y")?,
            self.number("z")?,
        ))
    }

    /// All that has not been taken.
    pub fn rest(&self) -> &'t str {
        self.rest.trim()
    }
}

/// The first word of a text, and what follows it.
pub(super) fn split_first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}
