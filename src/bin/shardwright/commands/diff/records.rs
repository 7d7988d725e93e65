//! Differences as records: one for each that was added or removed, and one for each changed field.

use std::io;

use serde_json::Value as Json;
use shardwright::content::{Content, Span, Value};
use shardwright::diff::{Difference, FieldChange, Reading, RecordKind};

use super::sides::Sides;
use crate::describe;
use crate::output::{Format, Record, RecordWriter};

const COLUMNS: &[&str] = &[
    "change", "kind", "id", "name", "facet", "x", "y", "z", "region", "field", "old", "new", "via",
    "file", "line",
];

pub fn print(differences: &[Difference], sides: &Sides, format: Format) -> io::Result<()> {
    let mut writer = RecordWriter::new(format, COLUMNS)?;
    for difference in differences {
        if difference.fields.is_empty() {
            let (content, span) = written_at(difference, None, sides);
            writer.write(&identity(difference, sides).with_span(content, span))?;
        }
        for change in &difference.fields {
            let (content, span) = written_at(difference, Some(change), sides);
            let (old, new) = values(change, sides, format);
            let record = identity(difference, sides)
                .with("field", change.field.as_str())
                .with("old", old)
                .with("new", new)
                .with("via", change.via.as_deref())
                .with_flag("derived", change.is_derived)
                .with_span(content, span);
            writer.write(&record)?;
        }
    }
    writer.finish()
}

/// The line of a field or else of its record, in the new files if those have the record.
pub fn written_at<'s>(
    difference: &Difference,
    change: Option<&FieldChange>,
    sides: &'s Sides,
) -> (&'s Content, Span) {
    let of_field = change.and_then(|change| change.new.as_ref());
    match (&difference.old, &difference.new) {
        (_, Some(site)) => (
            &sides.new,
            of_field.map_or(site.span, |reading| reading.span),
        ),
        (site, None) => (
            &sides.old,
            site.as_ref().map_or(Span::BUILT_IN, |site| site.span),
        ),
    }
}

fn identity(difference: &Difference, sides: &Sides) -> Record {
    let mut record = Record::new()
        .with("change", difference.change().name())
        .with("kind", difference.kind.name())
        .with("id", difference.id.as_deref())
        .with("name", difference.name.as_str());
    if let Some(place) = difference.place() {
        let facets = written_at(difference, None, sides).0.facets();
        record = match difference.kind {
            RecordKind::Region => record.with("facet", facets.name(place.facet)),
            _ => record.with_place(facets, place),
        };
    }
    record.with("region", difference.region.as_deref())
}

/// A template's value is as `list` gives it, unless that would hide the change, as of odds alone.
fn values(change: &FieldChange, sides: &Sides, format: Format) -> (Json, Json) {
    let in_words =
        |reading: &Option<Reading>| Json::from(reading.as_ref().map(|reading| &*reading.words));
    let as_value = |reading: &Option<Reading>, content| {
        let value = match reading.as_ref().and_then(|reading| reading.value.as_ref()) {
            Some(Value::Decimal(number)) => describe::figure(*number, format),
            Some(value) => describe::value(content, value, None),
            None => Json::Null,
        };
        if value.is_null() {
            in_words(reading)
        } else {
            value
        }
    };
    let old = as_value(&change.old, &sides.old);
    let new = as_value(&change.new, &sides.new);
    if old == new {
        (in_words(&change.old), in_words(&change.new))
    } else {
        (old, new)
    }
}
