//! Records as the entries of Moongate's TOML files.
#![allow(missing_docs)]

mod definitions;
mod loot_table;
mod sheet;
mod values;

use shardwright_content::{
    Content, Facets, Field, Kind, Object, Part, Records, Severity, Span, Target, Text, Value,
};

pub use self::definitions::{loot_table, npc_list, shop, template};
pub use self::loot_table::{Gives, LootEntry, LootTable};
pub use self::sheet::{Cell, Sheet};
pub use self::values::graphics;
use super::keys::{self, Shape};

pub const MAPS: [&str; 6] = keys::MAPS;
pub const MOST: i64 = keys::MOST;
pub const BODIES: [(&str, u16); 3] = keys::BODIES;
pub const EQUIPMENT: &str = keys::EQUIPMENT;
pub const LOOT: &str = keys::LOOT;
pub const VENDOR: &str = keys::VENDOR;
pub const SOUNDS: [&str; 5] = keys::SOUNDS;
pub const REGION_SWITCHES: [&str; 10] = keys::REGION_SWITCHES;
pub const SPAWN_ID: &str = super::SPAWN_ID;
pub static NOT_INHERITED: &[Field] = &keys::NOT_INHERITED;
pub fn spawn_guid(id: &str) -> Text {
    super::spawn_guid(id)
}
pub fn loot(table: Target, owner: Kind) -> Part {
    keys::loot(table, owner)
}
pub fn link(records: &mut Records) {
    super::inherited::apply(records)
}

/// The key under which a template has a field.
#[derive(Clone, Copy)]
pub struct Key {
    /// Keys are printed in this order.
    pub position: usize,
    shape: Shape,
}

impl Key {
    /// The key for a field of an item or a mobile, if there is one.
    pub fn of(kind: Kind, field: &Field) -> Option<Key> {
        let (keys, groups) = keys::of(kind);
        if let Some(position) = keys.iter().position(|(_, known, _)| known == field) {
            let (_, _, shape) = keys[position];
            return Some(Key { position, shape });
        }
        let name = field.name().1.filter(|name| !name.trim().is_empty())?;
        let index = groups.iter().position(|group| {
            (group.field)(name.into()) == *field
                && (group.keys.is_empty() || group.keys.contains(&name))
        })?;
        Some(Key {
            position: keys.len() + index,
            shape: groups[index].shape,
        })
    }

    /// The nearest value that the key holds, and whether that means the same.
    pub fn nearest(self, value: &Value, content: &Content) -> Option<(Value, bool)> {
        values::fit(value, self.shape, content)
    }
}

/// The object that a block is read as, unless the block has an error.
pub fn object_of<'k>(
    type_name: &str,
    graphic: u16,
    props: impl Iterator<Item = (&'k str, Text, Span)>,
    span: Span,
) -> Option<Object> {
    let mut records = Records::default();
    let object = super::read::object_of(
        type_name,
        graphic,
        props,
        span,
        &Facets::default(),
        &mut records,
    )
    .ok()?;
    let mut diagnostics = records.diagnostics.iter();
    diagnostics
        .all(|diagnostic| diagnostic.severity != Severity::Error)
        .then_some(object)
}
