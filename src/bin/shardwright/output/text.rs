//! Values as text that is safe on a terminal and in TSV.

use std::borrow::Cow;

use serde_json::{Map, Value};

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
        Value::Object(object) => rolled(object, false).unwrap_or_else(|| value.to_string()),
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
    // An importer may trim spaces. Looking past apostrophes too lets a program take the added one away without doubt.
    let start = cell.trim_start_matches(|first: char| first.is_whitespace() || first == '\'');
    // Quotes around a cell are dropped on import, and Japanese spreadsheets take the wide signs for the narrow.
    start.starts_with(['=', '+', '-', '@', '"', '＝', '＋', '－', '＠'])
        && !is_negative_number(start)
}

fn is_negative_number(text: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    text.strip_prefix('-')
        .is_some_and(|number| number.splitn(2, '.').all(is_digits))
}

/// The value of a key as people read it: graphics in hexadecimal, and rolled values as `5..10` or `12|59`.
pub fn readable(key: &str, value: &Value) -> String {
    printable(&words(value, is_graphic(key))).into_owned()
}

fn is_graphic(key: &str) -> bool {
    matches!(
        key,
        "graphic" | "body" | "hair_style" | "beard_style" | "flippable"
    )
}

fn words(value: &Value, hexadecimal: bool) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => match number.as_u64() {
            Some(number) if hexadecimal => format!("0x{number:04X}"),
            _ => number.to_string(),
        },
        Value::Array(values) => joined(values, ", ", hexadecimal),
        Value::Object(object) => rolled(object, hexadecimal)
            .or_else(|| made(object))
            .unwrap_or_else(|| pairs(object, &[])),
        Value::Bool(_) | Value::Null => value.to_string(),
    }
}

/// An object as `key=value`, without some keys.
fn pairs(object: &Map<String, Value>, left_out: &[&str]) -> String {
    let pair = |(key, value): (&String, &Value)| match words(value, is_graphic(key)) {
        inner if value.is_object() && inner.contains('=') => format!("{key}=({inner})"),
        inner => format!("{key}={inner}"),
    };
    object
        .iter()
        .filter(|(key, _)| !left_out.contains(&key.as_str()))
        .map(pair)
        .collect::<Vec<_>>()
        .join(" ")
}

/// An entry or a part as `2 × bone (weight=6)`.
fn made(object: &Map<String, Value>) -> Option<String> {
    const NAMING: [&str; 8] = [
        "item", "mobile", "table", "opaque", "one_of", "graphic", "multi", "tag",
    ];
    let name = match NAMING[..5].iter().find_map(|key| object.get(*key)) {
        Some(Value::Array(options)) => format!("one of [{}]", joined(options, ", ", false)),
        Some(name) => words(name, false),
        None => object.get("weight").map(|_| "nothing".to_owned())?,
    };
    let amount = object
        .get("amount")
        .filter(|amount| **amount != 1)
        .map(|amount| words(amount, false) + " × ");
    let details = pairs(object, &[&NAMING[..], &["amount"]].concat());
    Some(
        amount.unwrap_or_default()
            + &if details.is_empty() {
                name
            } else {
                format!("{name} ({details})")
            },
    )
}

fn joined(values: &[Value], separator: &str, hexadecimal: bool) -> String {
    values
        .iter()
        .map(|value| words(value, hexadecimal))
        .collect::<Vec<_>>()
        .join(separator)
}

fn rolled(object: &Map<String, Value>, hexadecimal: bool) -> Option<String> {
    let part = |key| object.get(key).map(|value| words(value, hexadecimal));
    if let Some(list) = part("list").filter(|_| object.len() == 1 || object.contains_key("min")) {
        return Some(format!("@{list}"));
    }
    if let Some(Value::Array(choices)) = object.get("choices") {
        let unset = if object.contains_key("optional") {
            "|unset"
        } else {
            ""
        };
        return Some(joined(choices, "|", hexadecimal) + unset);
    }
    let range = format!("{}..{}", part("min")?, part("max")?);
    Some(part("dice").map_or(range.clone(), |dice| format!("{range} ({dice})")))
}
