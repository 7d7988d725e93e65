//! The TOML that Moongate loads.

mod dice;
mod inherited;
mod keys;
mod loot_table;
mod read;
mod sheet;
pub mod uoxconv;
mod write;

use shardwright_content::{Spawner, Text};

pub(crate) use self::write::TARGET;
use crate::reading::Format;

pub(crate) const FORMAT: Format = Format {
    looks_for: "Moongate: *.toml under templates/ and data/",
    claims: read::claims,
    facets: None,
    read: read::read,
};

/// The property that keeps a spawn's id.
const SPAWN_ID: &str = "spawn_id";

/// The guid of the spawn with an id.
fn spawn_guid(id: &str) -> Text {
    Spawner::guid_of(&format!("moongate:{id}"))
}
