//! Chances and means.

use serde_json::Value as Json;
use shardwright::content::{Content, DropChance, Thing};

use super::value;
use crate::output::{Format, Record};

/// The digits of a figure in JSON and TSV. Those past them can differ between machines.
const DIGITS: usize = 10;
/// The digits of a figure in a table.
const DIGITS_FOR_PEOPLE: usize = 4;

/// A computed number. For people it is shorter, but keeps all that stands before its point.
pub fn figure(number: f64, format: Format) -> Json {
    if format != Format::Table {
        let number = rounded(number, DIGITS);
        let is_whole = number.fract() == 0.0 && number.abs() < 1e15;
        return if is_whole {
            (number as i64).into()
        } else {
            number.into()
        };
    }
    match number {
        1000.0.. => format!("{number:.0}").into(),
        _ => rounded(number, DIGITS_FOR_PEOPLE).to_string().into(),
    }
}

fn rounded(number: f64, digits: usize) -> f64 {
    let decimals = digits - 1;
    format!("{number:.decimals$e}").parse().unwrap_or(number)
}

/// Adds `item` and `graphic`, or `opaque`.
pub fn with_thing(record: Record, content: &Content, drop: &DropChance) -> Record {
    let key = match drop.thing {
        Thing::Opaque(_) => "opaque",
        Thing::Template(_) | Thing::Graphic(_) => "item",
    };
    let graphic = drop.graphic.as_ref();
    record.with(key, drop.thing.to_string()).with(
        "graphic",
        graphic.map(|graphic| value(content, graphic, None)),
    )
}

/// Adds `chance`, which is a percentage for people, and `mean`.
pub fn with_odds(record: Record, drop: &DropChance, format: Format) -> Record {
    let chance = match format {
        Format::Table => format!("{}%", rounded(100.0 * drop.chance, DIGITS_FOR_PEOPLE)).into(),
        Format::Json | Format::Tsv => figure(drop.chance, format),
    };
    record
        .with("chance", chance)
        .with("mean", figure(drop.mean, format))
}
