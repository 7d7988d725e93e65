//! Loot tables.

use shardwright_content::{
    Cure, Diagnostic, Entry, Kind, Records, Roll, Table, TableMode, Target, codes, snake_case,
};

use super::values;
use crate::diagnostics::{Parsed, Recover};
use crate::syntax::json::Json;

/// The keys that only describe a table, and stay among its properties.
pub(super) const DESCRIPTIVE: [&str; 3] = ["name", "category", "description"];
pub(super) const KEYS: [&str; 6] = ["type", "id", "mode", "rolls", "noDropWeight", "entries"];
pub(super) const ENTRY_KEYS: [&str; 8] = [
    "itemTemplateId",
    "itemId",
    "itemTag",
    "amount",
    "amountMin",
    "amountMax",
    "weight",
    "chance",
];

pub(super) fn read(json: Json, records: &mut Records) -> Parsed<Table> {
    let key = values::id_of(json)?;
    let mode = mode(json)?;
    let mut entries: Vec<Entry> = json
        .list("entries")
        .filter_map(|element| entry(element, records).or_bad_line(records))
        .collect();
    if mode != TableMode::Each
        && let Some(blank) = json.get("noDropWeight")
        && let weight @ 1.. = blank.integer::<u32>()?
    {
        entries.push(Entry {
            weight: Some(weight),
            ..Entry::new(Target::Nothing, blank.span())
        });
    }
    json.report_unknown_keys(&[&KEYS[..], &DESCRIPTIVE].concat(), records);
    Ok(Table {
        kind: Kind::Loot,
        id: snake_case(key),
        key: key.into(),
        mode,
        entries,
        properties: json.other_members(&KEYS),
        span: json.span(),
    })
}

fn mode(table: Json) -> Parsed<TableMode> {
    if let Some(mode) = table.get("mode") {
        match mode.as_written().to_ascii_lowercase().as_str() {
            "additive" => return Ok(TableMode::Each),
            "weighted" => {}
            _ => return Err(mode.expected("weighted or additive")),
        }
    }
    let rolls = table.optional("rolls", Json::integer)?;
    Ok(TableMode::Pick(rolls.unwrap_or(1)))
}

fn entry(json: Json, records: &mut Records) -> Parsed<Entry> {
    json.report_unknown_keys(&ENTRY_KEYS, records);
    let target = target(json)?;
    Ok(Entry {
        amount: amount(json, records)?,
        weight: Some(values::weight(json)?),
        chance: json.optional("chance", values::chance)?.flatten(),
        properties: json.other_members(&ENTRY_KEYS),
        ..Entry::new(target, json.span())
    })
}

fn target(entry: Json) -> Parsed<Target> {
    let given = |key| entry.get(key).filter(|value| value.as_str() != Some(""));
    match (given("itemTemplateId"), given("itemId"), given("itemTag")) {
        (Some(id), None, None) => values::reference(Kind::Item, id),
        (None, Some(graphic), None) => Ok(Target::Graphic(graphic.integer()?)),
        (None, None, Some(tag)) => Ok(Target::Tagged(tag.str()?.into())),
        _ => {
            let message =
                "a loot entry needs exactly one of `itemTemplateId`, `itemId` and `itemTag`";
            Err(Diagnostic::new(codes::BAD_VALUE, entry.span(), message))
        }
    }
}

fn amount(entry: Json, records: &mut Records) -> Parsed<Option<Roll>> {
    let min: Option<i64> = entry.optional("amountMin", Json::integer)?;
    let max: Option<i64> = entry.optional("amountMax", Json::integer)?;
    match (min, max) {
        (None, None) => entry.optional("amount", values::roll),
        (Some(min), Some(max)) if min > max => {
            let message =
                format!("`amountMin` is {min} and `amountMax` is {max}; the two are swapped");
            let swap = Cure::swap_keys(entry.span(), ["amountMin", "amountMax"]);
            let diagnostic = Diagnostic::new(codes::REVERSED_RANGE, entry.span(), message);
            records.report(diagnostic.with_remedy(swap.surely()));
            Ok(Some(Roll::range(max, min)))
        }
        // Without a maximum, the amount is the minimum.
        _ => Ok(Some(Roll::range(min.unwrap_or(1), max.unwrap_or(0)))),
    }
}
