//! Rolls as records: nested in JSON, a row for each object in TSV, and without parts in a table.

use serde_json::Value as Json;
use shardwright::content::{Content, Definition, Instance, Rolled, Slot};

use super::Roller;
use crate::describe;
use crate::failure::Failure;
use crate::output::{Format, Record, RecordWriter};

const COLUMNS: &[&str] = &[
    "roll", "slot", "template", "graphic", "body", "name", "hue", "amount", "str", "dex", "int",
    "hits",
];

pub fn write(roller: &Roller, format: Format) -> Result<(), Failure> {
    let mut writer = RecordWriter::new(format, COLUMNS)?;
    roller.roll_all(
        |number, made| records_of_roll(roller, format, number, made),
        |records| {
            for record in &records {
                writer.write(record)?;
            }
            Ok(())
        },
    )?;
    Ok(writer.finish()?)
}

fn records_of_roll(roller: &Roller, format: Format, number: u64, made: &[Rolled]) -> Vec<Record> {
    let content = roller.content;
    if format == Format::Json
        && let Definition::Table(table) = roller.definition
    {
        let drops = made
            .iter()
            .map(|drop| with_whole(Record::new(), content, drop));
        let record = numbered(number)
            .with("table", table.id.as_str())
            .with("drops", drops.collect::<Json>());
        return vec![record];
    }
    if made.is_empty() {
        return vec![numbered(number)];
    }
    let mut records = Vec::new();
    for rolled in made {
        match format {
            Format::Json => records.push(with_whole(numbered(number), content, rolled)),
            Format::Table => records.push(with_own_fields(numbered(number), content, rolled)),
            Format::Tsv => add_rows(&mut records, content, number, "", rolled),
        }
    }
    records
}

fn numbered(number: u64) -> Record {
    Record::new().with("roll", number)
}

/// Adds an object's kind, template and fields.
fn with_own_fields(record: Record, content: &Content, rolled: &Rolled) -> Record {
    let Instance {
        kind,
        template,
        fields,
        ..
    } = &rolled.instance;
    let record = record
        .with("kind", kind.noun())
        .with("template", template.map(|template| template.id.as_str()));
    let fields = fields
        .iter()
        .map(|(field, value)| (field, describe::value(content, value, None)));
    describe::with_fields(record, fields)
}

/// Adds all of an object, with its parts in a list for each slot.
fn with_whole(record: Record, content: &Content, rolled: &Rolled) -> Record {
    let mut parts = Vec::new();
    for (slot, part) in &rolled.parts {
        let record = describe::with_offset(Record::new(), slot);
        parts.push((list_key(slot), with_whole(record, content, part)));
    }
    for ware in rolled
        .unmade_parts()
        .flat_map(|part| content.wares_of(part))
    {
        parts.push((list_key(ware.trade()), describe::ware(content, ware)));
    }
    let mut record = with_own_fields(record, content, rolled);
    for (key, list) in describe::group_by_key(parts) {
        record = record.with(key, list);
    }
    record
}

/// Adds a row for an object and for each that comes with it. `path` is the slots that lead to it.
fn add_rows(rows: &mut Vec<Record>, content: &Content, number: u64, path: &str, rolled: &Rolled) {
    let record = numbered(number).with("slot", path);
    rows.push(with_own_fields(record, content, rolled));
    for (slot, part) in &rolled.parts {
        let path = format!("{path}/{}", slot.name());
        add_rows(rows, content, number, path.trim_start_matches('/'), part);
    }
}

fn list_key(slot: &Slot) -> &'static str {
    match slot {
        Slot::Worn => "equipment",
        Slot::Pack | Slot::Inside | Slot::In(_) => "contents",
        Slot::Beside(_) => "followers",
        Slot::Component(_) => "components",
        Slot::Loot | Slot::Sells | Slot::Buys => slot.name(),
    }
}
