//! Loot tables in the layout's own shape.

use serde_json::{Value, json};
use shardwright_content::{Entry, Kind, Roll, Table, TableMode, Target, snake_case};

use super::templates::referred;
use crate::moongate_json::loot::DESCRIPTIVE;

/// The table, if the layout holds it exactly and Moongate does not refuse its numbers.
pub fn json(table: &Table) -> Option<Value> {
    if table.kind != Kind::Loot || table.id != snake_case(&table.key) || table.key.trim().is_empty()
    {
        return None;
    }
    let mut object = json!({ "type": "loot", "id": table.key });
    for (name, value) in &table.properties {
        let is_new = DESCRIPTIVE.contains(&name.as_str()) && object.get(name.as_str()).is_none();
        object[name.as_str()] = is_new.then(|| value.as_str().into())?;
    }
    let mut entries = &table.entries[..];
    match table.mode {
        TableMode::Each => object["mode"] = "additive".into(),
        TableMode::Pick(0) => return None,
        TableMode::Pick(rolls) => {
            object["rolls"] = rolls.into();
            if let [
                before @ ..,
                last @ Entry {
                    weight: Some(weight @ 1..),
                    ..
                },
            ] = entries
                && *last
                    == (Entry {
                        weight: last.weight,
                        ..Entry::new(Target::Nothing, last.span)
                    })
            {
                (object["noDropWeight"], entries) = ((*weight).into(), before);
            }
        }
    }
    object["entries"] = entries
        .iter()
        .map(|it| entry(it, table.mode == TableMode::Each))
        .collect::<Option<_>>()?;
    (!entries.is_empty()).then_some(object)
}

fn entry(entry: &Entry, is_additive: bool) -> Option<Value> {
    let mut object = match &entry.target {
        _ if entry.trade.is_some() || !entry.properties.is_empty() => return None,
        Target::Graphic(graphic) => json!({ "itemId": graphic.to_string() }),
        Target::Tagged(tag) if !tag.is_empty() => json!({ "itemTag": tag }),
        other => json!({ "itemTemplateId": referred(other, Kind::Item)? }),
    };
    if entry.weight != Some(1) {
        object["weight"] = entry
            .weight
            .filter(|&weight| weight > 0 && !is_additive)?
            .into();
    }
    match entry.chance {
        Some(chance) => {
            object["chance"] =
                (is_additive && (0.0..1.0).contains(&chance)).then(|| chance.into())?
        }
        None if is_additive => object["chance"] = 1.into(),
        None => {}
    }
    match entry.amount {
        None => {}
        Some(Roll::Fixed(amount @ 1..)) => object["amount"] = amount.into(),
        Some(Roll::Range(min @ 1.., max)) => {
            (object["amountMin"], object["amountMax"]) = (min.into(), max.into())
        }
        Some(_) => return None,
    }
    Some(object)
}
