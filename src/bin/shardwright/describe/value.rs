//! Fields and their values.

use std::cmp::Ordering;
use std::collections::HashSet;

use serde_json::{Map, Value as Json, json};
use shardwright::content::{Content, Definition, Field, Reference, Resolved, Roll, Value};

use crate::output::Record;

/// Adds fields to a record, each keyed one within the object of its group, such as `skills`.
pub fn with_fields<'a>(
    mut record: Record,
    fields: impl IntoIterator<Item = (&'a Field, Json)>,
) -> Record {
    let mut grouped = Vec::new();
    for (field, value) in fields {
        match field.name() {
            _ if value.is_null() => {}
            (name, None) => record = record.with(name, value),
            (group, Some(key)) => grouped.push((group, (key.to_owned(), value))),
        }
    }
    for (group, members) in group_by_key(grouped) {
        record = record.with(group, Map::from_iter(members));
    }
    record
}

/// The values of each key, with the keys in the order in which they first come. There are only ever
/// a few keys.
pub fn group_by_key<T>(pairs: Vec<(&'static str, T)>) -> Vec<(&'static str, Vec<T>)> {
    let mut groups: Vec<(&'static str, Vec<T>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

/// A plain number if it cannot vary, else an object with its `min` and `max`.
pub fn roll(roll: &Roll) -> Json {
    let (min, max) = roll.bounds();
    match roll {
        _ if min == max => min.into(),
        Roll::Fixed(_) | Roll::Range(..) => json!({ "min": min, "max": max }),
        Roll::Dice(_) | Roll::Math(..) => {
            json!({ "min": min, "max": max, "dice": roll.expression() })
        }
        Roll::Choice(_) => choice(roll.alternatives().into_iter().map(self::roll)),
    }
}

/// A field's value; null if it is unset or left to the client. `siblings` has the fields that it
/// can be the same as.
pub fn value(content: &Content, value: &Value, siblings: Option<&Resolved>) -> Json {
    match value {
        Value::Number(number) => roll(number),
        Value::Decimal(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::Flag(flag) => (*flag).into(),
        Value::List(values) => values
            .iter()
            .map(|inner| self::value(content, inner, siblings))
            .filter(|value| !value.is_null())
            .collect(),
        Value::Choice(_) => choice(
            value
                .alternatives()
                .iter()
                .map(|inner| self::value(content, inner, siblings)),
        ),
        Value::Draw(list) => drawn(content, list),
        Value::Same(field) => siblings
            .and_then(|siblings| siblings.get(field))
            .map_or(Json::Null, |same| self::value(content, same, None)),
        Value::MatchHair => "match_hair".into(),
        Value::Client | Value::Unset => Json::Null,
    }
}

/// A draw names its list. One from a list of numbers has bounds too.
fn drawn(content: &Content, reference: &Reference) -> Json {
    let Ok(Definition::Values(list)) = content.follow(reference) else {
        return json!({ "list": reference.name });
    };
    match list.bounds() {
        Some((min, max)) => json!({ "min": min, "max": max, "list": list.key }),
        None => json!({ "list": list.key }),
    }
}

/// The distinct options as `choices`, with the bounds of those that are numbers. A null option
/// makes it `optional`. With only one outcome, it is just that.
fn choice(options: impl Iterator<Item = Json>) -> Json {
    let mut choices = Vec::new();
    let mut is_optional = false;
    let mut seen = HashSet::new();
    for option in options {
        if option.is_null() {
            is_optional = true;
        } else if seen.insert(option.clone()) {
            choices.push(option);
        }
    }
    if choices.is_empty() || (choices.len() == 1 && !is_optional) {
        return choices.pop().unwrap_or_default();
    }
    let min = bounds_of(&choices, "min").min_by(compare_numbers).cloned();
    let max = bounds_of(&choices, "max").max_by(compare_numbers).cloned();
    Record::new()
        .with("min", min)
        .with("max", max)
        .with("choices", choices)
        .with_flag("optional", is_optional)
        .into()
}

/// The `min` or the `max` of each choice that has one. A plain number is both.
fn bounds_of<'a>(choices: &'a [Json], end: &str) -> impl Iterator<Item = &'a Json> {
    choices
        .iter()
        .map(move |choice| choice.get(end).unwrap_or(choice))
        .filter(|bound| bound.is_number())
}

fn compare_numbers(one: &&Json, other: &&Json) -> Ordering {
    let [one, other] = [one, other].map(|number| number.as_f64().unwrap_or_default());
    one.total_cmp(&other)
}
