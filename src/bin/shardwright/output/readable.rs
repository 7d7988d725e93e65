//! The values of records as people read them.

use serde_json::{Map, Value};

use super::{Record, printable};

/// The keys of which one says what an entry or a part makes.
const NAME_KEYS: [&str; 5] = ["item", "mobile", "table", "opaque", "one_of"];
/// The other keys of an entry or a part that its name and amount already show.
const IMPLIED_KEYS: [&str; 4] = ["graphic", "multi", "tag", "amount"];

/// How whole numbers are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Radix {
    Decimal,
    Hexadecimal,
}

impl Radix {
    /// Shard authors know graphics by their hexadecimal numbers.
    fn of_key(key: &str) -> Radix {
        match key {
            "graphic" | "body" | "hair_style" | "beard_style" | "flippable" => Radix::Hexadecimal,
            _ => Radix::Decimal,
        }
    }
}

/// The value of a key as people read it: graphics in hexadecimal, and rolled values as `5..10` or
/// `12|59`.
pub fn readable(key: &str, value: &Value) -> String {
    printable(&in_words(value, Radix::of_key(key))).into_owned()
}

/// A ware as `20 × bandage`, without its details.
pub fn ware_name(ware: &Record) -> String {
    let name = match NAME_KEYS.iter().find_map(|key| ware.get(key)) {
        Some(name) => in_words(name, Radix::Decimal),
        None => "nothing".to_owned(),
    };
    printable(&with_amount(ware.get("amount"), name)).into_owned()
}

fn in_words(value: &Value, radix: Radix) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => match number.as_u64() {
            Some(number) if radix == Radix::Hexadecimal => format!("0x{number:04X}"),
            _ => number.to_string(),
        },
        Value::Array(values) => joined(values, ", ", radix),
        Value::Object(object) => rolled_value(object, radix)
            .or_else(|| entry_or_part(object))
            .unwrap_or_else(|| pairs(object.iter())),
        Value::Bool(_) | Value::Null => value.to_string(),
    }
}

fn joined(values: &[Value], separator: &str, radix: Radix) -> String {
    let texts: Vec<String> = values.iter().map(|value| in_words(value, radix)).collect();
    texts.join(separator)
}

/// Members as `key=value key=value`.
fn pairs<'a>(members: impl Iterator<Item = (&'a String, &'a Value)>) -> String {
    let mut pairs = Vec::new();
    for (key, value) in members {
        let text = in_words(value, Radix::of_key(key));
        if value.is_object() && text.contains('=') {
            pairs.push(format!("{key}=({text})"));
        } else {
            pairs.push(format!("{key}={text}"));
        }
    }
    pairs.join(" ")
}

/// An entry or a part as `2 × bone (weight=6)`; none if the object is something else.
fn entry_or_part(object: &Map<String, Value>) -> Option<String> {
    let name = match NAME_KEYS.iter().find_map(|key| object.get(*key)) {
        Some(Value::Array(options)) => {
            format!("one of [{}]", joined(options, ", ", Radix::Decimal))
        }
        Some(name) => in_words(name, Radix::Decimal),
        // A blank entry has a weight and no name.
        None if object.contains_key("weight") => "nothing".to_owned(),
        None => return None,
    };
    let mut text = with_amount(object.get("amount"), name);
    let details = pairs(object.iter().filter(|(key, value)| {
        let repeats_price = *key == "raw" && object.contains_key("price") && is_only_price(value);
        !NAME_KEYS.contains(&key.as_str())
            && !IMPLIED_KEYS.contains(&key.as_str())
            && !repeats_price
    }));
    if !details.is_empty() {
        text += &format!(" ({details})");
    }
    Some(text)
}

fn is_only_price(raw: &Value) -> bool {
    raw.as_object().is_some_and(|raw| raw.keys().eq(["price"]))
}

fn with_amount(amount: Option<&Value>, name: String) -> String {
    match amount {
        Some(amount) if *amount != 1 => format!("{} × {name}", in_words(amount, Radix::Decimal)),
        _ => name,
    }
}

/// A value that is left to chance, as `@list`, `12|59` or `2..12 (2d6)`; none if the object is
/// something else.
pub(super) fn rolled_value(object: &Map<String, Value>, radix: Radix) -> Option<String> {
    // A draw has its list and maybe bounds. Beside other keys, `list` is some source's own.
    if let Some(list) = object.get("list")
        && (object.len() == 1 || object.contains_key("min"))
    {
        return Some(format!("@{}", in_words(list, radix)));
    }
    if let Some(Value::Array(choices)) = object.get("choices") {
        let mut text = joined(choices, "|", radix);
        if object.contains_key("optional") {
            text += "|unset";
        }
        return Some(text);
    }
    let min = in_words(object.get("min")?, radix);
    let max = in_words(object.get("max")?, radix);
    Some(match object.get("dice") {
        Some(dice) => format!("{min}..{max} ({})", in_words(dice, radix)),
        None => format!("{min}..{max}"),
    })
}
