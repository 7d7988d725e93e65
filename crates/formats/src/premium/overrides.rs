//! The lines that replace a field of every spawner in the rest of their file.

use shardwright_content::{Cure, Diagnostic, Records, Span, Text, codes, nearest};

use super::fields::{Delay, parse_decimal};
use crate::diagnostics::Parsed;

pub(super) const MAP: &str = "overridemap";
pub(super) const BATCH: &str = "overrideid";
pub(super) const MIN_DELAY: &str = "overridemintime";
pub(super) const MAX_DELAY: &str = "overridemaxtime";

/// The value that ends an override.
const OFF: f64 = -1.0;

/// The overrides that are in force.
#[derive(Default)]
pub(super) struct Overrides {
    pub map: Option<f64>,
    pub batch: Option<Text>,
    pub min_delay: Option<Delay>,
    pub max_delay: Option<Delay>,
}

impl Overrides {
    /// Reads a line that is neither a spawner nor a comment.
    pub fn read_line(&mut self, line: &str, span: Span, records: &mut Records) -> Parsed<()> {
        let mut words = line.split_whitespace();
        let name = words.next().unwrap_or_default();
        let value = words.next().unwrap_or_default();
        let takes = |what| {
            let message = format!("`{name}` takes {what}");
            Diagnostic::new(codes::BAD_LINE, span, message)
        };
        let number = parse_decimal(value);
        let is_on = number != Some(OFF);
        let delay = || Delay::parse(value).ok_or_else(|| takes("a time, such as `5` or `30s`"));
        match name.to_ascii_lowercase().as_str() {
            MAP => self.map = is_on.then_some(number.ok_or_else(|| takes("one number"))?),
            BATCH if value.is_empty() => return Err(takes("a number or a word")),
            BATCH => self.batch = is_on.then(|| batch_name(value)),
            MIN_DELAY => self.min_delay = is_on.then_some(delay()?),
            MAX_DELAY => self.max_delay = is_on.then_some(delay()?),
            _ => return Err(no_override(name, line, span)),
        }
        if line.split_once(' ') != Some((name, value)) {
            let message =
                format!("read as `{name} {value}`; the server wants exactly one space in the line");
            // Further words may be a note, or a part of the value.
            let plain =
                Cure::write(span, format!("{name} {value}")).sure_if(words.next().is_none());
            records.report(Diagnostic::new(codes::REPAIRED, span, message).with_remedy(plain));
        }
        Ok(())
    }
}

/// A batch that is a number is known by its value, so `07` is `7`.
fn batch_name(value: &str) -> Text {
    parse_decimal(value).map_or_else(|| value.into(), |number| number.to_string().into())
}

/// Says what a line that starts with no known word was probably meant to be.
fn no_override(first_word: &str, line: &str, span: Span) -> Diagnostic {
    if let Some(meant) = nearest(first_word, [MAP, BATCH, MIN_DELAY, MAX_DELAY]) {
        let message = format!("there is no override `{first_word}`");
        Diagnostic::new(codes::UNKNOWN_FIELD, span.narrow(line, first_word), message)
            .with_suggestion(first_word, Some(meant))
    } else if line.contains('|') {
        Diagnostic::new(codes::BAD_LINE, span, "a spawner's line starts with `*|`")
    } else {
        let message = "this line is no spawner, override or comment";
        Diagnostic::new(codes::STRAY_TEXT, span, message)
    }
}
