//! What comes with an object, before it is rolled.

use shardwright::content::{Content, Field, Part, Slot, Target, Value};

use super::value::{roll, value, with_fields};
use super::{properties, target};
use crate::output::Record;

/// A part's target, amount, chance, offset and fields. `tint` replaces its hue.
pub fn part(content: &Content, part: &Part, tint: Option<&Value>) -> Record {
    let record = target(Record::new(), content, &part.target)
        .with("amount", part.amount.as_ref().map(roll))
        .with("chance", part.chance)
        .with("required", part.required.then_some(true));
    let own = part.fields.iter().filter(|(field, _)| match field {
        Field::Hue => tint.is_none(),
        Field::Amount => part.amount.is_none(),
        _ => true,
    });
    let fields = own
        .map(|(field, it)| (field, it))
        .chain(tint.map(|hue| (&Field::Hue, hue)));
    with_fields(
        with_offset(record, &part.slot),
        fields.map(|(field, it)| (field, value(content, it, None))),
    )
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

/// The wares of a part that is sold or bought, each with its way of trade. A shop list gives all its lines.
pub fn wares<'a>(content: &'a Content, stock: &'a Part) -> Vec<(&'a Slot, Record)> {
    let table = if let Target::Reference(reference) = &stock.target {
        content.table(reference)
    } else {
        None
    };
    let Some(table) = table else {
        return vec![(&stock.slot, part(content, stock, None))];
    };
    let lines = table.entries.iter().map(|entry| {
        let record = target(Record::new(), content, &entry.target)
            .with("amount", entry.amount.as_ref().map(roll))
            .with("shop", table.id.as_str())
            .with("raw", properties(&entry.properties));
        (entry.trade.as_ref().unwrap_or(&stock.slot), record)
    });
    lines.collect()
}
