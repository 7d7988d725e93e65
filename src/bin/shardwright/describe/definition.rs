//! Templates, tables and lists.

use serde_json::Value as Json;
use shardwright::content::{
    Content, Definition, Entry, Field, ListedValue, Properties, Slot, Table, TableMode, Template,
    ValueList,
};

use super::target;
use super::value::{roll, value, with_fields};
use crate::output::Record;

/// A definition's record, with inherited values resolved.
pub fn definition(content: &Content, definition: Definition) -> Record {
    let record = Record::new()
        .with("id", definition.id().as_str())
        .with("key", definition.key().as_str())
        .with("kind", serde_json::to_value(definition.kind()).ok())
        .with_span(content, definition.span());
    match definition {
        Definition::Template(it) => template(record, content, it),
        Definition::Table(it) => table(record, content, it),
        Definition::Values(it) => values(record, content, it),
    }
}

/// What the model has no place for, as an object. A name that repeats has a list of values.
pub fn properties(properties: &Properties) -> Option<Json> {
    let mut object = serde_json::Map::new();
    for (name, value) in properties {
        match object.entry(name.as_str()).or_insert(Json::Null) {
            first @ Json::Null => *first = value.as_str().into(),
            Json::Array(earlier) => earlier.push(value.as_str().into()),
            first => *first = vec![first.take(), value.as_str().into()].into(),
        }
    }
    (!object.is_empty()).then(|| object.into())
}

fn template(record: Record, content: &Content, template: &Template) -> Record {
    let resolved = content.resolve(template);
    let fields = resolved
        .fields
        .iter()
        .map(|it| (it.field, value(content, &it.value, Some(&resolved))));
    // A mobile whose source gives only its most hit points starts with that many.
    let most_hits = resolved
        .get(&Field::MaxHits)
        .filter(|_| resolved.get(&Field::Hits).is_none());
    let record = record
        .with(
            "base",
            content.base_of(template).map(|base| base.id.as_str()),
        )
        .with(
            "becomes",
            resolved
                .becomes
                .map(|(it, _)| target(Record::new(), content, it)),
        )
        .with(
            "hits",
            most_hits.map(|hits| value(content, hits, Some(&resolved))),
        );
    with_fields(record, fields)
}

fn table(record: Record, content: &Content, table: &Table) -> Record {
    let record = match table.mode {
        TableMode::Pick(picks) => record.with("mode", "pick").with("picks", picks),
        TableMode::Each => record.with("mode", "each"),
    };
    record
        .with("size", table.entries.len())
        .with(
            "entries",
            table
                .entries
                .iter()
                .map(|it| entry(content, it))
                .collect::<Json>(),
        )
        .with("raw", properties(&table.properties))
}

/// One line of a table.
pub fn entry(content: &Content, entry: &Entry) -> Record {
    target(Record::new(), content, &entry.target)
        .with("weight", content.weight_of(entry.weight, &entry.target))
        .with("amount", entry.amount.as_ref().map_or(1.into(), roll))
        .with("chance", entry.chance)
        .with("trade", entry.trade.as_ref().map(Slot::name))
        .with("raw", properties(&entry.properties))
}

fn values(record: Record, content: &Content, list: &ValueList) -> Record {
    let values = list.values.iter().map(|it| listed_value(content, it));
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
