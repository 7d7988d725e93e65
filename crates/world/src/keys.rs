//! The keys of the properties that the world itself writes or reads.
//!
//! Worlds store them and `query` shows them, so none of them can be respelt.

// In `props`, from a template. Each is the name of a field.

/// The size of a stack.
pub const AMOUNT: &str = "amount";
/// The Lua script that drives a creature.
pub const BRAIN: &str = "brain";
/// The name of a creature's corpse.
pub const CORPSE_NAME: &str = "corpse_name";
/// The gold that a creature leaves.
pub const GOLD: &str = "gold";
/// The client text that names an object.
pub const LABEL_NUMBER: &str = "label_number";
/// Where an item is worn.
pub const LAYER: &str = "layer";
/// Whether players can pick an item up.
pub const MOVABLE: &str = "movable";
/// Whether a creature walks, swims or does both.
pub const MOVEMENT: &str = "movement";
/// The Lua script that runs when an item is used.
pub const SCRIPT: &str = "script";
/// What is shown after a creature's name, or in place of one.
pub const TITLE: &str = "title";

// In `props`, of any object.

/// The type that a decoration's line names, or the kind of a door.
pub const TYPE: &str = "type";
/// The text that follows the coordinates on a decoration's line.
pub const REST: &str = "rest";
/// Marks an item that its parent wears.
pub const WORN: &str = "worn";
/// What a creature drops, to be rolled at its death.
pub const LOOT: &str = "loot";
/// The serial that a corpse's creature had.
pub const CORPSE_OF: &str = "corpse_of";

// In `props`, of a door.

/// How a door hangs.
pub const DOOR_FACING: &str = "door_facing";
/// The name of a door's kind.
pub const DOOR_KIND: &str = "door_kind";
/// Marks a door that stays on its tile when it opens.
pub const DOOR_SLIDES: &str = "door_slides";
/// Marks a door that was found from its frame.
pub const DOOR_GENERATED: &str = "door_generated";

// In `props`, of a teleporter.

/// Where a teleporter leads.
pub const DESTINATION: &str = "destination";
/// What sets a teleporter off, if that is not stepping on it.
pub const ACTIVATION: &str = "activation";
/// Marks a teleporter that fires at every height of its tile.
pub const ANY_HEIGHT: &str = "any_height";
/// On a teleporter: it is a tile of a region, and fires for someone a little above or below it.
pub const REGION_TILE: &str = "region_tile";
/// Whether a teleporter takes creatures as well as players.
pub const CREATURES: &str = "creatures";

// In `props`, of a spawner.

/// A spawner's id.
pub const GUID: &str = "guid";
/// A spawner's name.
pub const NAME: &str = "name";
/// The name of a spawner's type.
pub const SPAWNER_TYPE: &str = "spawner_type";
/// The most that a spawner has alive.
pub const COUNT: &str = "count";
/// What a spawner spawns.
pub const POOLS: &str = "pools";
/// Where a spawner spawns.
pub const AREA: &str = "area";
/// The hash of an area that the world keeps once for many spawners. [`AREA`] then only names the
/// region.
pub const SHARED_AREA: &str = "shared_area";
/// The name of the region in which a spawner spawns.
pub const REGION: &str = "region";
/// How far from a spawner its creatures appear.
pub const HOME_RANGE: &str = "home_range";
/// How far from home a spawner's creatures walk.
pub const WALKING_RANGE: &str = "walking_range";
/// The team of a spawner's creatures.
pub const TEAM: &str = "team";

// In `state`.

/// The serial of the other leaf of a double door.
pub const DOOR_LINK: &str = "door_link";
/// Marks a locked door.
pub const DOOR_LOCKED: &str = "door_locked";
/// The id of a locked door's lock.
pub const DOOR_LOCK_ID: &str = "door_lock_id";
/// Marks an open door.
pub const DOOR_OPEN: &str = "door_open";
/// The clock at which an open door next tries to close.
pub const DOOR_CLOSES_AT: &str = "door_closes_at";
/// The id of the lock that a key fits.
pub const KEY_LOCK_ID: &str = "key_lock_id";
/// The clock at which a spawner's delay ends.
pub const NEXT_SPAWN: &str = "next_spawn";
/// How many a spawner has ever made. The randomness of each refill starts from it.
pub const SPAWNED: &str = "spawned";
/// The name in the spawner's entry that made a creature.
pub const SPAWN_NAME: &str = "spawn_name";
/// The indexes of the pool and the entry that made a creature.
pub const SPAWN_ENTRY: &str = "spawn_entry";
/// Marks a `generic_npc` that was spawned because its name has no template.
pub const SPAWN_STAND_IN: &str = "spawn_stand_in";
/// The place that a creature walks around, if that is not its spawner.
pub const HOME: &str = "home";
/// Marks a creature whose `on_spawn` has been called.
pub const BRAIN_BEGUN: &str = "brain_begun";
/// The clock at which a corpse is gone.
pub const DECAYS_AT: &str = "decays_at";
/// A player's skills, in tenths of a point.
pub const SKILLS: &str = "skills";

/// Whether a source's own parameter could be mistaken for something that the world has written.
pub(crate) fn is_reserved(key: &str) -> bool {
    const PREFIXES: [&str; 6] = ["door_", "key_", "spawn", NEXT_SPAWN, DECAYS_AT, WORN];
    PREFIXES.iter().any(|prefix| key.starts_with(prefix))
}

#[cfg(test)]
mod tests {
    use shardwright_content::{Field, Slot};

    use super::*;

    #[test]
    fn keys_from_templates_are_spelt_as_the_content_spells_them() {
        for key in [
            AMOUNT,
            BRAIN,
            CORPSE_NAME,
            GOLD,
            LABEL_NUMBER,
            LAYER,
            MOVABLE,
            MOVEMENT,
            SCRIPT,
            TITLE,
        ] {
            assert!(Field::named(key).is_some(), "{key}");
        }
        assert_eq!(LOOT, Slot::Loot.name());
    }
}
