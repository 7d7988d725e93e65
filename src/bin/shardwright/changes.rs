//! Changes to a world, as records and as sentences.

use std::io;

use serde_json::Value;
use shardwright::world::{Change, Entity, Header, Removals};

use crate::diagnostics::counted;
use crate::entities;
use crate::output::{Format, Record, RecordWriter};

const COLUMNS: &[&str] = &[
    "change", "step", "serial", "kind", "facet", "x", "y", "z", "graphic", "what", "from", "old",
    "new",
];

/// Lists changes, each with the step that it counts under.
pub fn print<'a>(
    changes: impl Iterator<Item = (Option<&'a str>, &'a Change)>,
    header: &Header,
    format: Format,
) -> io::Result<()> {
    let records = changes.map(|(step, change)| record(step, change, header, format));
    RecordWriter::write_all(format, COLUMNS, records)
}

fn record(step: Option<&str>, change: &Change, header: &Header, format: Format) -> Record {
    let record = Record::new()
        .with("change", change.kind.name())
        .with("step", step)
        .and(entities::record(&change.entity, header, Format::Table));
    let [old, new] = [change.old_entity(), change.new_entity()];
    match (format, old, new) {
        (Format::Json, ..) => record
            .with("old", old.map(|entity| as_json(entity, header)))
            .with("new", new.map(|entity| as_json(entity, header))),
        (_, Some(old), Some(new)) => record
            .with("old", what_differs(old, new, header))
            .with("new", what_differs(new, old, header)),
        _ => record,
    }
}

/// An entity as `query --format json` gives it.
fn as_json(entity: &Entity, header: &Header) -> Value {
    serde_json::to_value(header.record(entity)).unwrap_or_default()
}

/// The traits of one entity that another does not share, as in `x 1420, hue 33`.
fn what_differs(entity: &Entity, other: &Entity, header: &Header) -> String {
    let others = traits(other, header);
    let mut differences = Vec::new();
    for (key, value) in traits(entity, header) {
        if others.get(&key) != Some(&value) {
            differences.push(format!("{key} {}", crate::output::readable(&key, &value)));
        }
    }
    differences.join(", ")
}

/// What an entity is like, with its properties at the top level and without its line.
fn traits(entity: &Entity, header: &Header) -> serde_json::Map<String, Value> {
    let Value::Object(mut traits) = as_json(entity, header) else {
        return serde_json::Map::new();
    };
    traits.shift_remove("line");
    if let Some(Value::Object(props)) = traits.shift_remove("props") {
        traits.extend(props);
    }
    traits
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
