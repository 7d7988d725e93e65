//! Lua's values as the console shows them.

use mlua::{Result, Table, Value};

/// Tables that are nested this deep are not opened.
const DEEPEST: usize = 2;
/// This many fields of a table are shown.
const MOST_FIELDS: usize = 200;
/// This many bytes of a text in a table are shown.
const LONGEST_FIELD: usize = 1024;

/// A value as text, with the fields of tables in order.
pub(super) fn show(value: &Value) -> Result<String> {
    show_at(value, 0)
}

fn show_at(value: &Value, depth: usize) -> Result<String> {
    match value {
        Value::Table(_) if depth == DEEPEST => Ok("{…}".to_owned()),
        Value::Table(table) => show_table(table, depth),
        // A table can hold one huge text many times over at no cost to the script.
        Value::String(text) if depth > 0 => Ok(shortened(&text.as_bytes())),
        other => other.to_string(),
    }
}

fn show_table(table: &Table, depth: usize) -> Result<String> {
    let mut fields = Vec::new();
    for pair in table.pairs::<Value, Value>().take(MOST_FIELDS) {
        let (key, value) = pair?;
        let key = show_at(&key, DEEPEST)?;
        fields.push(format!("{key} = {}", show_at(&value, depth + 1)?));
    }
    fields.sort();
    Ok(format!("{{{}}}", fields.join(", ")))
}

fn shortened(bytes: &[u8]) -> String {
    if bytes.len() > LONGEST_FIELD {
        format!("{}…", String::from_utf8_lossy(&bytes[..LONGEST_FIELD]))
    } else {
        String::from_utf8_lossy(bytes).into_owned()
    }
}
