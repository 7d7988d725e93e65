//! Values as text that is safe on a terminal and in TSV.

use std::borrow::Cow;

use serde_json::Value;

use super::readable::{Radix, rolled_value};

/// Characters that would move the cursor, start an escape sequence or reorder the line.
pub(super) fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn escaping(text: &str, needs_escape: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&needs_escape) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        if needs_escape(character) {
            escaped.extend(character.escape_default())
        } else {
            escaped.push(character)
        }
    }
    escaped.into()
}

/// Someone else's text on one line, with control characters as escapes such as `\t` and `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    escaping(text, is_unsafe)
}

/// As [`printable`], but lines stay lines.
pub fn printable_lines(text: &str) -> Cow<'_, str> {
    escaping(text, |character| character != '\n' && is_unsafe(character))
}

/// A value as a TSV field. Lists and objects are JSON, except for rolled values.
pub(super) fn tsv_field(value: &Value) -> Cow<'_, str> {
    let text = match value {
        Value::String(text) => return tsv_text(text),
        Value::Object(object) => {
            rolled_value(object, Radix::Decimal).unwrap_or_else(|| value.to_string())
        }
        Value::Array(_) => value.to_string(),
        _ => return value.to_string().into(),
    };
    tsv_text(&text).into_owned().into()
}

fn tsv_text(text: &str) -> Cow<'_, str> {
    let escaped = escaping(text, |character| character == '\\' || is_unsafe(character));
    if looks_like_formula(&escaped) {
        format!("'{escaped}").into()
    } else {
        escaped
    }
}

/// Whether a spreadsheet might compute a cell instead of showing it.
fn looks_like_formula(cell: &str) -> bool {
    // An importer may trim spaces. Looking past apostrophes too lets a program take the added one
    // away without doubt.
    let start = cell.trim_start_matches(|first: char| first.is_whitespace() || first == '\'');
    // Quotes around a cell are dropped on import, and Japanese spreadsheets take the wide signs for
    // the narrow.
    start.starts_with(['=', '+', '-', '@', '"', '＝', '＋', '－', '＠'])
        && !is_negative_number(start)
}

fn is_negative_number(text: &str) -> bool {
    text.strip_prefix('-')
        .is_some_and(|number| number.splitn(2, '.').all(is_digits))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
