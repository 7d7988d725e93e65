//! The entries of Moongate's TOML files. Each ends in a line break, and [`file()`] joins them.

mod decorations;
mod lists;
mod nearest;
mod places;
mod sheet;
mod templates;

use shardwright_content::{FacetId, Field, Kind, Part, Records, Target, Text};

pub use self::decorations::DecorationBlock;
pub use self::lists::{Gives, LootEntry, LootTable, name_list, npc_list, shop};
pub use self::nearest::{Nearest, TemplateKey};
pub use self::places::{location, region, spawn};
pub use self::sheet::{Cell, Sheet};
pub use self::templates::template;
use super::keys;

/// The greatest integer that the loader holds.
pub const MOST: i64 = keys::MOST;
/// The label of the parts that a template's `equipment` gives.
pub const EQUIPMENT: &str = keys::EQUIPMENT;
/// The label of the parts that a template's `loot` gives.
pub const LOOT: &str = keys::LOOT;
/// The property under which a shop lists each of its vendors.
pub const VENDOR: &str = keys::VENDOR;
/// The property that keeps a spawn's id.
pub const SPAWN_ID: &str = super::SPAWN_ID;
/// A creature's sounds, in the order of the client's numbers.
pub const SOUNDS: [&str; 5] = Field::SOUNDS;
/// The keys of a region that are true or false.
pub const REGION_SWITCHES: [&str; 10] = keys::REGION_SWITCHES;

/// The file with these entries.
pub fn file(entries: impl IntoIterator<Item = String>) -> String {
    let entries: Vec<String> = entries.into_iter().collect();
    entries.join("\n")
}

/// The name of a facet in files, and of its folders; none if Moongate has no such map.
pub fn map_name(facet: FacetId) -> Option<&'static str> {
    keys::MAPS.get(usize::from(facet.0)).copied()
}

/// The guid that the spawn with an id is read with.
pub fn spawn_guid(id: &str) -> Text {
    super::spawn_guid(id)
}

/// The part that an element of a template's `loot` is read as.
pub fn loot_part(table: Target, owner: Kind) -> Part {
    keys::loot(table, owner)
}

/// Whether a template takes a field from its base.
pub fn is_inherited(field: &Field) -> bool {
    !keys::NOT_INHERITED.contains(field)
}

/// Whether a body is that of a woman of one of the races.
pub fn is_female_body(body: i64) -> bool {
    keys::BODIES
        .iter()
        .any(|(_, male)| i64::from(*male) + 1 == body)
}

/// Makes templates and shops, as they were printed, into what reading their files gives.
pub fn link(records: &mut Records) {
    super::inherited::apply(records);
}
