//! Templates, tables and lists.

use serde_json::Value as Json;
use shardwright::content::{
    Content, Definition, Entry, Field, ListedValue, Properties, Slot, Table, TableMode, Template,
    ValueList,
};

use super::value::{roll, value, with_fields};
use super::with_target;
use crate::output::Record;

/// A definition's record, with inherited values resolved.
pub fn definition(content: &Content, definition: Definition) -> Record {
    let record = Record::new()
        .with("id", definition.id().as_str())
        .with("key", definition.key().as_str())
        .with("kind", definition.kind().name())
        .with_span(content, definition.span());
    match definition {
        Definition::Template(template) => with_template(record, content, template),
        Definition::Table(table) => with_table(record, content, table),
        Definition::Values(list) => with_values(record, content, list),
    }
}

/// What the model has no place for, as an object. A name that repeats has a list of values.
pub fn properties(properties: &Properties) -> Option<Json> {
    let mut object = serde_json::Map::new();
    for (name, value) in properties {
        let value = Json::from(value.as_str());
        match object.get_mut(name.as_str()) {
            None => {
                object.insert(name.to_string(), value);
            }
            Some(Json::Array(earlier)) => earlier.push(value),
            Some(first) => *first = Json::Array(vec![first.take(), value]),
        }
    }
    (!object.is_empty()).then(|| object.into())
}

fn with_template(record: Record, content: &Content, template: &Template) -> Record {
    let resolved = content.resolve(template);
    let siblings = Some(&resolved);
    let base = content.base_of(template);
    let mut record = record.with("base", base.map(|base| base.id.as_str()));
    if let Some((target, _)) = resolved.becomes {
        record = record.with("becomes", with_target(Record::new(), content, target));
    }
    // A mobile whose source gives only its most hit points starts with that many.
    if resolved.get(&Field::Hits).is_none()
        && let Some(most_hits) = resolved.get(&Field::MaxHits)
    {
        record = record.with("hits", value(content, most_hits, siblings));
    }
    let fields = resolved.fields.iter();
    with_fields(
        record,
        fields.map(|set| (set.field, value(content, &set.value, siblings))),
    )
}

fn with_table(record: Record, content: &Content, table: &Table) -> Record {
    let record = match table.mode {
        TableMode::Pick(picks) => record.with("mode", "pick").with("picks", picks),
        TableMode::Each => record.with("mode", "each"),
    };
    let entries = table.entries.iter().map(|line| entry(content, line));
    record
        .with("size", table.entries.len())
        .with("entries", entries.collect::<Json>())
        .with("raw", properties(&table.properties))
}

/// One line of a table.
pub fn entry(content: &Content, entry: &Entry) -> Record {
    let trade = entry.trade.as_ref();
    let price = trade.and_then(|trade| content.price_on_line(entry, trade));
    with_target(Record::new(), content, &entry.target)
        .with("weight", content.weight_of(entry.weight, &entry.target))
        .with("amount", entry.amount.as_ref().map_or(1.into(), roll))
        .with("chance", entry.chance)
        .with("trade", trade.map(Slot::name))
        .with("price", price.as_ref().map(roll))
        .with("raw", properties(&entry.properties))
}

fn with_values(record: Record, content: &Content, list: &ValueList) -> Record {
    let values = list
        .values
        .iter()
        .map(|listed| listed_value(content, listed));
    record
        .with("size", list.values.len())
        .with("values", values.collect::<Json>())
}

/// One name or hue of a list.
pub fn listed_value(content: &Content, listed: &ListedValue) -> Json {
    match (value(content, &listed.value, None), &listed.sex) {
        (value, Some(sex)) => Record::new()
            .with("value", value)
            .with("sex", sex.as_str())
            .into(),
        (value, None) => value,
    }
}
