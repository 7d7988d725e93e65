//! Fitted templates, tables and lists as text.

use shardwright_content::{
    Action, Entry, Field, Kind, Part, Properties, Slot, Table, Target, Template, Text, Value,
};

use super::loot_table::{Gives, LootEntry, LootTable};
use super::sheet::{Cell, Sheet};
use super::values::cell;
use crate::moongate_toml::keys::{self, EQUIPMENT, HUE, LOOT};

fn ids(target: &Target) -> Vec<Cell> {
    let mut ids = Vec::new();
    target.for_each_leaf(&mut |leaf| ids.push(Cell::text(leaf.to_string())));
    ids
}

fn comment(properties: &Properties) -> Option<Text> {
    properties.first().map(|(_, comment)| comment.clone())
}

pub fn template(template: &Template, sheet: &mut Sheet) {
    let name = if template.kind == Kind::Item {
        "item"
    } else {
        "mobile"
    };
    let (keys, groups) = keys::of(template.kind);
    let actions = || {
        template
            .statements
            .iter()
            .map(|statement| &statement.action)
    };
    let fields = || {
        actions().filter_map(|it| {
            if let Action::Set(field, value) = it {
                Some((field, value))
            } else {
                None
            }
        })
    };
    let parts = |label: &str| {
        let is_replaced =
            actions().any(|it| matches!(it, Action::ClearLabelled(cleared) if cleared == label));
        let parts = actions().filter_map(|it| {
            if let Action::Add(part) = it {
                Some(&**part)
            } else {
                None
            }
        });
        is_replaced.then(|| {
            parts
                .filter(|part| part.label.as_deref() == Some(label))
                .collect::<Vec<&Part>>()
        })
    };

    sheet
        .entry(name)
        .key("id", &Cell::Text(template.id.clone()));
    if let Some(Action::Inherit(base)) = actions().next() {
        sheet.key("base_id", &Cell::Text(base.name.clone()));
    }
    for (field, value) in fields() {
        match (value, keys.iter().find(|key| key.1 == *field)) {
            (Value::Draw(list), _) => _ = sheet.key("name_list", &Cell::Text(list.name.clone())),
            (_, Some((key, _, shape))) => _ = sheet.optional(key, cell(value, *shape)),
            _ => {}
        }
    }
    sheet.optional(
        LOOT,
        parts(LOOT).map(|parts| Cell::Array(parts.iter().flat_map(|it| ids(&it.target)).collect())),
    );
    let equipment = parts(EQUIPMENT);
    sheet.optional(
        EQUIPMENT,
        equipment
            .as_ref()
            .filter(|parts| parts.is_empty())
            .map(|_| Cell::Array(Vec::new())),
    );
    for group in groups {
        let group_of = |field: &Field| {
            field
                .name()
                .1
                .filter(|&key| (group.field)(key.into()) == *field)
                .map(Text::new)
        };
        for (index, (key, value)) in fields()
            .filter_map(|(field, value)| Some((group_of(field)?, value)))
            .enumerate()
        {
            if index == 0 {
                sheet.table(&format!("{name}.{}", group.name));
            }
            sheet.optional(&key, cell(value, group.shape));
        }
    }
    for part in equipment.into_iter().flatten() {
        sheet
            .first_entry("mobile.equipment")
            .key("items", &Cell::Array(ids(&part.target)));
        sheet.optional(
            "hue",
            part.fields.first().and_then(|(_, hue)| cell(hue, HUE)),
        );
    }
}

pub fn loot_table(table: &Table) -> LootTable {
    let entry = |entry: &Entry| LootEntry {
        weight: entry.weight.unwrap_or(1),
        gives: match &entry.target {
            Target::Reference(item) if item.kind == Kind::Item => Gives::Item(item.name.clone()),
            Target::Reference(table) => Gives::Table(table.name.clone()),
            _ => Gives::Nothing,
        },
        comment: comment(&entry.properties),
        amount: entry
            .amount
            .as_ref()
            .map_or((1, 1), |amount| amount.bounds()),
    };
    let entries = table.entries.iter().map(entry).collect();
    LootTable {
        id: table.id.clone(),
        comment: comment(&table.properties),
        entries,
        span: table.span,
    }
}

pub fn npc_list(list: &Table, sheet: &mut Sheet) {
    let entry = |entry: &Entry| {
        let is_list = matches!(&entry.target, Target::Reference(inner) if inner.kind.is_table());
        let name = (
            if is_list { "npc_list_id" } else { "mobile_id" },
            Some(Cell::text(entry.target.to_string())),
        );
        let pairs = [
            name,
            ("weight", entry.weight.map(Cell::integer)),
            ("comment", comment(&entry.properties).map(Cell::Text)),
        ];
        Cell::Inline(
            pairs
                .into_iter()
                .filter_map(|(key, cell)| Some((key.into(), cell?)))
                .collect(),
        )
    };
    sheet
        .entry("npc_list")
        .key("id", &Cell::Text(list.id.clone()));
    sheet.optional("comment", comment(&list.properties).map(Cell::Text));
    sheet.key(
        "entries",
        &Cell::Rows(list.entries.iter().map(entry).collect()),
    );
}

pub fn shop(shop: &Table, sheet: &mut Sheet) {
    let vendors = shop
        .properties
        .iter()
        .map(|(_, vendor)| Cell::Text(vendor.clone()))
        .collect();
    sheet
        .entry("shop")
        .key("id", &Cell::Text(shop.id.clone()))
        .key("vendors", &Cell::Array(vendors));
    for line in &shop.entries {
        sheet.entry(if line.trade == Some(Slot::Buys) {
            "shop.sell"
        } else {
            "shop.buy"
        });
        sheet.key("item", &Cell::text(line.target.to_string()));
        line.properties
            .iter()
            .for_each(|(key, value)| _ = sheet.key(key, &Cell::typed(value)));
    }
}
