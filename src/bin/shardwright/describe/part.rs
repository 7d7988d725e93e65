//! What comes with an object, before it is rolled.

use shardwright::content::{Content, Field, Part, Slot, Value, Ware};

use super::value::{roll, value, with_fields};
use super::{properties, with_target};
use crate::output::Record;

/// A part's target, amount, chance, offset and fields. `tint` replaces its hue.
pub fn part(content: &Content, part: &Part, tint: Option<&Value>) -> Record {
    let record = with_target(Record::new(), content, &part.target)
        .with("amount", part.amount.as_ref().map(roll))
        .with("chance", part.chance)
        .with_flag("required", part.required);
    let mut fields = Vec::new();
    for (field, own) in &part.fields {
        let is_replaced = match field {
            Field::Hue => tint.is_some(),
            Field::Amount => part.amount.is_some(),
            _ => false,
        };
        if !is_replaced {
            fields.push((field, value(content, own, None)));
        }
    }
    if let Some(hue) = tint {
        fields.push((&Field::Hue, value(content, hue, None)));
    }
    with_fields(with_offset(record, &part.slot), fields)
}

/// Adds `dx`, `dy` and `dz`, for a slot that has them.
pub fn with_offset(record: Record, slot: &Slot) -> Record {
    match slot {
        Slot::Beside(by) | Slot::Component(by) => {
            record.with("dx", by.x).with("dy", by.y).with("dz", by.z)
        }
        _ => record,
    }
}

/// Something that is sold or bought.
pub fn ware(content: &Content, ware: Ware) -> Record {
    let price = content.price_of(ware).as_ref().map(roll);
    match ware {
        Ware::Single(stock) => part(content, stock, None).with("price", price),
        Ware::Listed { table, entry, .. } => with_target(Record::new(), content, &entry.target)
            .with("amount", entry.amount.as_ref().map(roll))
            .with("price", price)
            .with("shop", table.id.as_str())
            .with("raw", properties(&entry.properties)),
    }
}
