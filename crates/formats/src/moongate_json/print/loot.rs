//! Loot tables in the layout's own shape.

use serde_json::{Value, json};
use shardwright_content::{Entry, Kind, Roll, Table, TableMode, Target, snake_case};

use super::values::referred;
use crate::moongate_json::loot::DESCRIPTIVE;
use crate::print::JsonEntry;

/// An entry of a loot file; none unless the layout holds the table exactly, and Moongate accepts
/// its numbers.
pub fn loot_table(table: &Table) -> Option<JsonEntry> {
    if table.kind != Kind::Loot || table.id != snake_case(&table.key) || table.key.trim().is_empty()
    {
        return None;
    }
    let mut object = json!({ "type": "loot", "id": table.key });
    for (name, value) in &table.properties {
        if !DESCRIPTIVE.contains(&name.as_str()) || object.get(name.as_str()).is_some() {
            return None;
        }
        object[name.as_str()] = value.as_str().into();
    }
    let mut entries = &table.entries[..];
    match table.mode {
        TableMode::Each => object["mode"] = "additive".into(),
        TableMode::Pick(0) => return None,
        TableMode::Pick(rolls) => {
            object["rolls"] = rolls.into();
            if let Some((last, others)) = entries.split_last()
                && let Some(weight) = no_drop_weight(last)
            {
                object["noDropWeight"] = weight.into();
                entries = others;
            }
        }
    }
    if entries.is_empty() {
        return None;
    }
    let is_additive = table.mode == TableMode::Each;
    let entries = entries.iter().map(|entry| entry_json(entry, is_additive));
    object["entries"] = entries.collect::<Option<_>>()?;
    Some(JsonEntry(object))
}

/// The weight of an entry that is no more than a chance of nothing.
fn no_drop_weight(entry: &Entry) -> Option<u32> {
    let blank = Entry {
        weight: entry.weight,
        ..Entry::new(Target::Nothing, entry.span)
    };
    entry.weight.filter(|&weight| weight > 0 && *entry == blank)
}

fn entry_json(entry: &Entry, is_additive: bool) -> Option<Value> {
    if entry.trade.is_some() || !entry.properties.is_empty() {
        return None;
    }
    let mut object = match &entry.target {
        Target::Graphic(graphic) => json!({ "itemId": graphic.to_string() }),
        Target::Tagged(tag) if !tag.is_empty() => json!({ "itemTag": tag }),
        other => json!({ "itemTemplateId": referred(other, Kind::Item)? }),
    };
    // An additive table has chances, and a weighted one has weights.
    match entry.weight {
        Some(1) => {}
        Some(weight @ 2..) if !is_additive => object["weight"] = weight.into(),
        _ => return None,
    }
    match entry.chance {
        None if is_additive => object["chance"] = 1.into(),
        None => {}
        Some(chance) if is_additive && (0.0..1.0).contains(&chance) => {
            object["chance"] = chance.into()
        }
        Some(_) => return None,
    }
    match entry.amount {
        None => {}
        Some(Roll::Fixed(amount @ 1..)) => object["amount"] = amount.into(),
        Some(Roll::Range(min @ 1.., max)) => {
            object["amountMin"] = min.into();
            object["amountMax"] = max.into();
        }
        Some(_) => return None,
    }
    Some(object)
}
