//! Changes to a world, as records and as sentences.

use std::io;

use serde_json::{Map, Value};
use shardwright::world::{Change, ChangeKind, Entity, Header, Removals};

use crate::diagnostics::counted;
use crate::entities;
use crate::output::{Format, Record, RecordWriter, readable};

const COLUMNS: &[&str] = &[
    "change", "step", "serial", "kind", "facet", "x", "y", "z", "graphic", "what", "from", "old",
    "new",
];

/// A world's header before and after some changes. A source may have moved between the two.
#[derive(Clone, Copy)]
pub struct Headers<'a> {
    pub old: &'a Header,
    pub new: &'a Header,
}

/// Lists changes, each with the step that it counts under.
pub fn print<'a>(
    changes: impl Iterator<Item = (Option<&'a str>, &'a Change)>,
    headers: Headers,
    format: Format,
) -> io::Result<()> {
    let records = changes.map(|(step, change)| record(step, change, headers, format));
    RecordWriter::write_all(format, COLUMNS, records)
}

fn record(step: Option<&str>, change: &Change, headers: Headers, format: Format) -> Record {
    let record = Record::new()
        .with("change", change.kind.name())
        .with("step", step)
        .and(entities::record(&change.entity, headers.new, Format::Table));
    if format != Format::Json && change.kind != ChangeKind::Change {
        return record;
    }
    let old = change
        .old_entity()
        .map(|entity| as_json(entity, headers.old));
    let new = change
        .new_entity()
        .map(|entity| as_json(entity, headers.new));
    if format == Format::Json {
        return record.with("old", old).with("new", new);
    }
    let [old, new] = [old, new].map(traits);
    record
        .with("old", what_differs(&old, &new))
        .with("new", what_differs(&new, &old))
}

/// An entity as `query --format json` gives it.
fn as_json(entity: &Entity, header: &Header) -> Value {
    serde_json::to_value(header.record(entity)).unwrap_or_default()
}

/// What an entity is like, with its properties at the top level and without its line.
fn traits(entity: Option<Value>) -> Map<String, Value> {
    let Some(Value::Object(mut traits)) = entity else {
        return Map::new();
    };
    traits.shift_remove("line");
    if let Some(Value::Object(props)) = traits.shift_remove("props") {
        traits.extend(props);
    }
    traits
}

/// The traits of one entity that another does not share, as in `x 1420, hue 33`.
fn what_differs(traits: &Map<String, Value>, others: &Map<String, Value>) -> String {
    let different = traits
        .iter()
        .filter(|&(key, value)| others.get(key) != Some(value));
    let phrases = different.map(|(key, value)| format!("{key} {}", readable(key, value)));
    phrases.collect::<Vec<_>>().join(", ")
}

/// How much a run removed and from which files, as in `3 objects, from a.cfg (2) and b.cfg (1)`.
pub fn describe_removals(removals: &Removals) -> String {
    const FILES_NAMED: usize = 5;
    let mut amounts = Vec::new();
    if removals.objects > 0 {
        amounts.push(counted(removals.objects, "object"));
    }
    if removals.spawns > 0 {
        amounts.push(counted(removals.spawns, "spawned creature"));
    }
    let amounts = amounts.join(" and ");

    let mut files: Vec<_> = removals.files.iter().collect();
    files.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let named = files.iter().take(FILES_NAMED);
    let mut names: Vec<String> = named
        .map(|(file, count)| format!("{file} ({count})"))
        .collect();
    if files.len() > FILES_NAMED {
        names.push(counted(files.len() - FILES_NAMED, "other file"));
    }
    if names.is_empty() {
        amounts
    } else {
        format!("{amounts}, from {}", names.join(", "))
    }
}
