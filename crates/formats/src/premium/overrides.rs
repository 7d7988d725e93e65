//! The lines that replace a field of every spawner in the rest of their file.

use shardwright_content::{Diagnostic, Records, Span, codes, nearest};

use super::fields::parse_decimal;
use crate::diagnostics::Parsed;

const MAP: &str = "overridemap";
const BATCH: &str = "overrideid";
const MIN_DELAY: &str = "overridemintime";
const MAX_DELAY: &str = "overridemaxtime";

/// The value that ends an override.
const OFF: f64 = -1.0;

/// The overrides that are in force.
#[derive(Default)]
pub(super) struct Overrides {
    pub map: Option<f64>,
    pub batch: Option<f64>,
    pub min_delay: Option<f64>,
    pub max_delay: Option<f64>,
}

impl Overrides {
    /// Reads a line that is neither a spawner nor a comment.
    pub fn read_line(&mut self, line: &str, span: Span, records: &mut Records) -> Parsed<()> {
        let mut words = line.split_whitespace();
        let name = words.next().unwrap_or_default();
        let Some(setting) = self.named(name) else {
            return Err(no_override(name, line, span));
        };
        let value = words.next().unwrap_or_default();
        let (Some(number), None) = (parse_decimal(value), words.next()) else {
            let message = format!("`{name}` takes one number");
            return Err(Diagnostic::new(codes::BAD_LINE, span, message));
        };
        *setting = (number != OFF).then_some(number);
        if line.split_once(' ') != Some((name, value)) {
            let message =
                format!("read as `{name} {value}`; the server wants exactly one space in the line");
            records.report(Diagnostic::new(codes::REPAIRED, span, message));
        }
        Ok(())
    }

    fn named(&mut self, name: &str) -> Option<&mut Option<f64>> {
        match name.to_ascii_lowercase().as_str() {
            MAP => Some(&mut self.map),
            BATCH => Some(&mut self.batch),
            MIN_DELAY => Some(&mut self.min_delay),
            MAX_DELAY => Some(&mut self.max_delay),
            _ => None,
        }
    }
}

/// Says what a line that starts with no known word was probably meant to be.
fn no_override(first_word: &str, line: &str, span: Span) -> Diagnostic {
    if let Some(meant) = nearest(first_word, [MAP, BATCH, MIN_DELAY, MAX_DELAY]) {
        let message = format!("there is no override `{first_word}`");
        Diagnostic::new(codes::UNKNOWN_FIELD, span.narrow(line, first_word), message)
            .with_suggestion(Some(meant))
    } else if line.contains('|') {
        Diagnostic::new(codes::BAD_LINE, span, "a spawner's line starts with `*|`")
    } else {
        let message = "this line is no spawner, override or comment";
        Diagnostic::new(codes::STRAY_TEXT, span, message)
    }
}
