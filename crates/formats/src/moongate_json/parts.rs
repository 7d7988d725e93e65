//! A template's equipment, contents and loot, and the parameters that scripts read.

use shardwright_content::{
    Field, Kind, Part, Records, Reference, Slot, Target, Value, Weighted, same_key,
};

use super::keys::{self, Shape};
use crate::diagnostics::Parsed;
use crate::syntax::json::Json;

/// A list of parts. Each replaces the same list of the base, and no other, so its parts carry its key as their label.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum List {
    Container,
    LootTables,
    FixedEquipment,
    RandomEquipment,
    VariantEquipment,
}

impl List {
    pub fn key(self) -> &'static str {
        [
            "container",
            "lootTables",
            "fixedEquipment",
            "randomEquipment",
            "equipment",
        ][self as usize]
    }

    pub fn named(key: &str, kind: Kind) -> Option<List> {
        let lists: &[List] = match kind {
            Kind::Item => &[List::Container, List::LootTables],
            _ => &[
                List::LootTables,
                List::FixedEquipment,
                List::RandomEquipment,
                List::VariantEquipment,
            ],
        };
        lists.iter().copied().find(|list| same_key(list.key(), key))
    }

    pub fn slot(self, kind: Kind) -> Slot {
        match (self, kind) {
            (List::Container | List::LootTables, Kind::Item) => Slot::Inside,
            (List::Container | List::LootTables, _) => Slot::Loot,
            _ => Slot::Worn,
        }
    }

    pub fn read(self, json: Json, kind: Kind, records: &mut Records) -> Parsed<Part> {
        let mut part = Part {
            label: Some(self.key().into()),
            ..Part::new(self.slot(kind), Target::Nothing)
        };
        match self {
            List::Container => part.target = reference(Kind::Item, json)?,
            List::LootTables => part.target = reference(Kind::Loot, json)?,
            _ => equipment(json, &mut part, records)?,
        }
        Ok(part)
    }
}

pub(super) fn reference(kind: Kind, json: Json) -> Parsed<Target> {
    Ok(Target::Reference(Reference::new(kind, json.str()?)))
}

/// A probability; none for certainty.
pub(super) fn chance(json: Json) -> Parsed<Option<f64>> {
    let chance = json
        .decimal()
        .ok()
        .filter(|chance| (0.0..=1.0).contains(chance));
    chance
        .map(|chance| (chance < 1.0).then_some(chance))
        .ok_or_else(|| json.expected("a number from 0 to 1"))
}

fn equipment(json: Json, part: &mut Part, records: &mut Records) -> Parsed<()> {
    let known = [
        "itemTemplateId",
        "items",
        "layer",
        "name",
        "spawnChance",
        "chance",
        "hue",
        "params",
    ];
    json.report_unknown_keys(&known, records);
    let item = |json: Json| reference(Kind::Item, json.require("itemTemplateId")?);
    let option = |json: Json| {
        json.report_unknown_keys(&["itemTemplateId", "weight"], records);
        Ok(Weighted {
            weight: json.get("weight").map_or(Ok(1), Json::integer)?,
            value: item(json)?,
        })
    };
    let options: Vec<_> = json.list("items").map(option).collect::<Parsed<_>>()?;
    part.target = if options.is_empty() {
        item(json)?
    } else {
        Target::OneOf(options)
    };
    part.chance = json
        .get("spawnChance")
        .or(json.get("chance"))
        .map_or(Ok(None), chance)?;
    for (key, field, shape) in equipment_keys() {
        if let Some(value) = json.get(key) {
            part.fields.push((field, shape.read(value, records)?));
        }
    }
    for member in json
        .get("params")
        .map(Json::table)
        .transpose()?
        .into_iter()
        .flat_map(Json::members)
    {
        part.fields.push(parameter(member)?);
    }
    Ok(())
}

/// The keys of a piece of equipment that become its fields. `name` names the choice, not the item.
pub(super) fn equipment_keys() -> [keys::Key; 3] {
    let name = ("name", Field::Raw("equipment".into()), Shape::Text);
    [
        ("layer", Field::Layer, keys::LAYER),
        ("hue", Field::Hue, Shape::Hue),
        name,
    ]
}

/// One of `params`: a `type` and a `value`, or a bare value.
pub(super) fn parameter(json: Json) -> Parsed<(Field, Value)> {
    json.refuse_slips(&["type", "value"])?;
    let value = match (json.get("type"), json.get("value")) {
        (_, None) => keys::raw(json),
        (None, Some(value)) => keys::raw(value),
        (Some(kind), Some(value)) => match kind.str()?.to_ascii_lowercase().as_str() {
            "string" => Value::Text(value.as_written()),
            "serial" | "hue" => keys::roll(value)?.into(),
            _ => return Err(kind.expected("string, serial or hue")),
        },
    };
    Ok((Field::Param(json.key.into()), value))
}
