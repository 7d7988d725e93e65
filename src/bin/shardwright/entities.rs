//! Entities as rows of a table.

use serde_json::{Map, Value};
use shardwright::world::{Entity, Header, RecordValue};

use crate::output::{Format, Record};

/// The columns of a list of entities. A table is for reading, so it has fewer.
pub fn columns(format: Format) -> &'static [&'static str] {
    match format {
        Format::Table => &[
            "serial", "kind", "facet", "x", "y", "z", "graphic", "hue", "what", "parent", "from",
        ],
        Format::Json | Format::Tsv => &[
            "serial", "kind", "step", "facet", "x", "y", "z", "graphic", "body", "hue", "name",
            "template", "parent", "spawner", "file", "line", "props",
        ],
    }
}

/// An entity with the keys of [`columns`].
pub fn record(entity: &Entity, header: &Header, format: Format) -> Record {
    match format {
        Format::Table => summary(entity, header),
        Format::Json | Format::Tsv => whole(entity, header),
    }
}

/// All of the world's own record of an entity, with its properties as one text.
fn whole(entity: &Entity, header: &Header) -> Record {
    let mut record = Record::new();
    for (key, value) in header.record(entity).fields() {
        record = match value {
            RecordValue::Number(number) => record.with(key, number),
            RecordValue::Text(text) => record.with(key, text),
            RecordValue::Flag(flag) => record.with(key, flag),
            RecordValue::Props(props) => {
                // Parsing leaves one value for a key that both a line and its template give.
                let props: Map<String, Value> = props.parse().unwrap_or_default();
                record.with(key, Value::Object(props).to_string())
            }
        };
    }
    record
}

/// An entity for people: what it is and where it comes from, in words.
fn summary(entity: &Entity, header: &Header) -> Record {
    let from = match header.provenance_of(entity) {
        Some((file, line)) => Some(format!("{}:{line}", file.path)),
        None => entity.spawner.map(|spawner| format!("spawner {spawner}")),
    };
    Record::new()
        .with("serial", entity.serial.0)
        .with("kind", entity.kind.name())
        .with_place(&header.facets, entity.place)
        .with("graphic", entity.graphic)
        .with("hue", entity.hue)
        .with("parent", entity.parent.map(|parent| parent.0))
        .with(
            "what",
            format!("{}{}", entity.label(), remarks(entity, header)),
        )
        .with("from", from)
}

/// What a builder wants to see at a glance, each after a comma.
pub fn remarks(entity: &Entity, header: &Header) -> String {
    let mut remarks = String::new();
    if entity.door_lock().is_some() {
        remarks += ", locked";
    }
    if entity.is_open_door() {
        remarks += ", open";
    }
    let amount = entity.amount();
    if amount > 1 {
        remarks += &format!(", amount {amount}");
    }
    if let Some(destination) = header.destination_of(entity) {
        remarks += &format!(", to {}", header.facets.describe(destination));
    }
    if let Some(name) = entity.stands_in_for() {
        remarks += &format!(", for {name}");
    }
    remarks
}
