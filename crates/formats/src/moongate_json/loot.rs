//! Loot tables.

use shardwright_content::{
    Diagnostic, Entry, Kind, Records, Roll, Table, TableMode, Target, codes, snake_case,
};

use super::{keys, parts, templates};
use crate::diagnostics::{Parsed, Recover};
use crate::syntax::json::Json;

/// The keys that only describe a table, and stay among its properties.
pub(super) const DESCRIPTIVE: [&str; 3] = ["name", "category", "description"];
const KEYS: [&str; 6] = ["type", "id", "mode", "rolls", "noDropWeight", "entries"];
const ENTRY_KEYS: [&str; 8] = [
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
    let key = templates::id(json)?;
    let mode = match json
        .get("mode")
        .map(|mode| (mode.as_written().to_ascii_lowercase(), mode))
    {
        Some((name, _)) if name == "additive" => TableMode::Each,
        Some((name, mode)) if name != "weighted" => {
            return Err(mode.expected("weighted or additive"));
        }
        _ => TableMode::Pick(json.get("rolls").map_or(Ok(1), Json::integer)?),
    };
    let mut entries: Vec<Entry> = json
        .list("entries")
        .filter_map(|it| entry(it, records).or_bad_line(records))
        .collect();
    if let Some(blank) = json.get("noDropWeight").filter(|_| mode != TableMode::Each) {
        let weight = Some(blank.integer()?).filter(|&weight| weight > 0);
        entries.extend(weight.map(|_| Entry {
            weight,
            ..Entry::new(Target::Nothing, blank.span())
        }));
    }
    json.report_unknown_keys(&[&KEYS[..], &DESCRIPTIVE].concat(), records);
    let properties = json.other_members(&KEYS);
    Ok(Table {
        kind: Kind::Loot,
        id: snake_case(key),
        key: key.into(),
        mode,
        entries,
        properties,
        span: json.span(),
    })
}

fn entry(json: Json, records: &mut Records) -> Parsed<Entry> {
    json.report_unknown_keys(&ENTRY_KEYS, records);
    let named = |key| json.get(key).filter(|value| value.as_str() != Some(""));
    let target = match (named("itemTemplateId"), named("itemId"), named("itemTag")) {
        (Some(id), None, None) => parts::reference(Kind::Item, id)?,
        (None, Some(graphic), None) => Target::Graphic(graphic.integer()?),
        (None, None, Some(tag)) => Target::Tagged(tag.str()?.into()),
        _ => {
            let message =
                "a loot entry needs exactly one of `itemTemplateId`, `itemId` and `itemTag`";
            return Err(Diagnostic::new(codes::BAD_VALUE, json.span(), message));
        }
    };
    let bound = |key| json.get(key).map(Json::integer::<i64>).transpose();
    let amount = match (bound("amountMin")?, bound("amountMax")?) {
        (None, None) => json.get("amount").map(keys::roll).transpose()?,
        (Some(min), Some(max)) if min > max => {
            let message =
                format!("`amountMin` is {min} and `amountMax` is {max}; the two are swapped");
            records.report(Diagnostic::new(codes::REVERSED_RANGE, json.span(), message));
            Some(Roll::range(max, min))
        }
        (min, max) => Some(Roll::range(min.unwrap_or(1), max.unwrap_or(0))),
    };
    Ok(Entry {
        weight: Some(json.get("weight").map_or(Ok(1), Json::integer)?),
        amount,
        chance: json.get("chance").map_or(Ok(None), parts::chance)?,
        properties: json.other_members(&ENTRY_KEYS),
        ..Entry::new(target, json.span())
    })
}
