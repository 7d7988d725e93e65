//! A template's equipment, contents and loot.

use shardwright_content::{Kind, Part, Records, Slot, Target, Weighted, same_key};

use super::{keys, values};
use crate::diagnostics::{Parsed, Recover};
use crate::syntax::json::Json;

pub(super) const EQUIPMENT_KEYS: [&str; 8] = [
    "itemTemplateId",
    "items",
    "layer",
    "name",
    "spawnChance",
    "chance",
    "hue",
    "params",
];

/// A list of parts. Each replaces the same list of the base and no other, so its parts carry its
/// key as their label.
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
        match self {
            List::Container => "container",
            List::LootTables => "lootTables",
            List::FixedEquipment => "fixedEquipment",
            List::RandomEquipment => "randomEquipment",
            List::VariantEquipment => "equipment",
        }
    }

    /// The list that a template of this kind has under a key.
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

    /// Reads one of its elements.
    pub fn read(self, json: Json, kind: Kind, records: &mut Records) -> Parsed<Part> {
        let slot = self.slot(kind);
        let mut part = match self {
            List::Container => Part::new(slot, values::reference(Kind::Item, json)?),
            List::LootTables => Part::new(slot, values::reference(Kind::Loot, json)?),
            _ => equipment(json, records)?,
        };
        part.label = Some(self.key().into());
        Ok(part)
    }
}

fn equipment(json: Json, records: &mut Records) -> Parsed<Part> {
    json.report_unknown_keys(&EQUIPMENT_KEYS, records);
    let mut options = Vec::new();
    for option in json.list("items") {
        option.report_unknown_keys(&["itemTemplateId", "weight"], records);
        options.push(Weighted {
            weight: values::weight(option)?,
            value: item(option)?,
        });
    }
    let target = if options.is_empty() {
        item(json)?
    } else {
        Target::OneOf(options)
    };
    let mut part = Part::new(Slot::Worn, target);
    if let Some(chance) = json.get("spawnChance").or(json.get("chance")) {
        part.chance = values::chance(chance)?;
    }
    for key in &keys::EQUIPMENT {
        if let Some(member) = json.get(key.name)
            && let Some(value) = values::field_value(member, key, records).or_report(records)
        {
            part.fields.push((key.field.clone(), value));
        }
    }
    if let Some(params) = json.get("params") {
        for member in values::members(params, records) {
            part.fields
                .extend(values::parameter(member).or_report(records));
        }
    }
    Ok(part)
}

fn item(json: Json) -> Parsed<Target> {
    values::reference(Kind::Item, json.require("itemTemplateId")?)
}
