//! Numbers and points as the servers write them: in a line with white space between, or in a text.

use shardwright_content::{
    Cure, Diagnostic, Point, Records, Remedy, Severity, Span, codes, parse_integer,
};

use crate::diagnostics::{Parsed, bad_value};
use crate::dialects::dotnet;
use crate::dialects::object::parse_point;
use crate::syntax::json::Json;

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

    /// A point, in which a z that is no number is 0, as it is for the servers. That is reported.
    /// Their 0 for an x or a y would put the object at the edge of the world.
    pub fn point_at_any_z(&mut self, records: &mut Records) -> Parsed<Point> {
        let x = self.number("x")?;
        let y = self.number("y")?;
        let (word, _) = split_first_word(self.rest);
        let z = self.number("z").unwrap_or_else(|unread| {
            records.report(if is_zero_with_a_slip(word) {
                read_as("z", word, "0", unread.span)
            } else {
                unread.as_warning()
            });
            0
        });
        Ok(Point::new(x, y, z))
    }

    /// A point, if there is no doubt about which is meant.
    pub fn meant_point(&mut self) -> Option<Point> {
        let mut remarks = Records::default();
        let point = self.point_at_any_z(&mut remarks).ok()?;
        let is_in_doubt = remarks.diagnostics.iter().any(Diagnostic::casts_doubt);
        (!is_in_doubt).then_some(point)
    }

    /// The fix that writes the `numbers` which have been taken as the servers want them: with one
    /// space between them and before the rest. Those that the servers read keep their spelling.
    pub fn plainly(&self, numbers: &[i32]) -> Remedy {
        let taken = &self.line[..self.line.len() - self.rest.trim_start().len()];
        let mut words = Vec::new();
        for (word, &number) in taken.split_whitespace().zip(numbers) {
            words.push(match dotnet::integer(word) {
                Some(read) if read == number => word.to_owned(),
                _ => number.to_string(),
            });
        }
        if !self.rest().is_empty() {
            words.push(String::new());
        }
        let title = "Write plain numbers, with one space after each";
        Cure::replace(title, self.span.narrow(self.line, taken), words.join(" ")).surely()
    }

    /// All that has not been taken.
    pub fn rest(&self) -> &'t str {
        self.rest.trim()
    }
}

/// Whether a word is 0 with a stray letter, as in `0s`.
fn is_zero_with_a_slip(word: &str) -> bool {
    let rest = word.strip_prefix('0');
    rest.is_some_and(|rest| !rest.contains(|digit: char| digit.is_ascii_digit()))
}

/// The note for a number that has a slip in it, and that the servers read as it was meant.
pub(super) fn read_as(name: &str, written: &str, read: &str, span: Span) -> Diagnostic {
    let message = format!("{name} is `{written}`, which the servers read as {read}");
    Diagnostic::new(codes::REPAIRED, span, message)
        .with_severity(Severity::Note)
        .with_hint(format!("write {read}"))
        .with_remedy(Cure::write(span, read).surely())
}

/// The first word of a text, and what follows it.
pub(super) fn split_first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

/// A point in JSON. ModernUO also takes one in a text, as `"(x, y, z)"`.
pub(super) fn read_point(value: Json) -> Parsed<Point> {
    match value.as_str().map(str::trim).and_then(parse_point) {
        Some(point) => Ok(point),
        None => value.point(),
    }
}
