//! Fields and their values.

use serde_json::{Map, Value as Json, json};
use shardwright::content::{
    Content, Definition, Field, Reference, Resolved, Roll, Value, Weighted,
};

use crate::output::Record;

/// Adds fields to a record, each keyed one within the object of its group, such as `skills`.
pub fn with_fields<'a>(
    mut record: Record,
    fields: impl Iterator<Item = (&'a Field, Json)>,
) -> Record {
    let mut groups: Vec<(&'static str, Map<String, Json>)> = Vec::new();
    for (field, value) in fields.filter(|(_, value)| !value.is_null()) {
        match field.name() {
            (name, None) => record = record.with(name, value),
            (group, Some(key)) => match groups.iter_mut().find(|(known, _)| *known == group) {
                Some((_, members)) => _ = members.insert(key.to_owned(), value),
                None => groups.push((group, Map::from_iter([(key.to_owned(), value)]))),
            },
        }
    }
    groups.into_iter().fold(record, |record, (group, members)| {
        record.with(group, members)
    })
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

/// A field's value; null if it is unset or left to the client. `siblings` has the fields that it can be the same as.
pub fn value(content: &Content, value: &Value, siblings: Option<&Resolved>) -> Json {
    let inner = |value: &Value| self::value(content, value, siblings);
    match value {
        Value::Number(number) => roll(number),
        Value::Decimal(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::Flag(flag) => (*flag).into(),
        Value::List(values) => values
            .iter()
            .map(inner)
            .filter(|value| !value.is_null())
            .collect(),
        Value::Choice(_) => choice(value.alternatives().iter().map(inner)),
        Value::Draw(list) => drawn(content, list),
        Value::Same(field) => siblings
            .and_then(|it| it.get(field))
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
    let numbers = list
        .values
        .iter()
        .filter(|listed| matches!(listed.value, Value::Number(_)));
    match Value::Choice(
        numbers
            .map(|listed| Weighted::even(listed.value.clone()))
            .collect(),
    )
    .bounds()
    {
        Some((min, max)) => json!({ "min": min, "max": max, "list": list.key }),
        None => json!({ "list": list.key }),
    }
}

fn choice(options: impl Iterator<Item = Json>) -> Json {
    let (mut choices, mut optional) = (Vec::new(), false);
    let mut seen = std::collections::HashSet::new();
    for option in options {
        if option.is_null() {
            optional = true;
        } else if seen.insert(option.clone()) {
            choices.push(option);
        }
    }
    if choices.is_empty() || (choices.len() == 1 && !optional) {
        return choices.pop().unwrap_or_default();
    }
    let ends = |end: &'static str| {
        let ends = choices
            .iter()
            .map(move |choice| choice.get(end).unwrap_or(choice));
        ends.filter_map(|end| Some((end.as_f64()?, end)))
    };
    let min = ends("min")
        .min_by(|one, other| one.0.total_cmp(&other.0))
        .map(|(_, min)| min.clone());
    let max = ends("max")
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .map(|(_, max)| max.clone());
    let record = Record::new()
        .with("min", min)
        .with("max", max)
        .with("choices", choices);
    record.with("optional", optional.then_some(true)).into()
}
