//! The keys of the properties that the world itself writes or reads.

/// Marks a door that was found from its frame.
pub(crate) const DOOR_GENERATED: &str = "door_generated";
/// A spawner's id.
pub(crate) const GUID: &str = "guid";
/// What a spawner spawns.
pub(crate) const POOLS: &str = "pools";
/// The clock at which a spawner's delay ends.
pub(crate) const NEXT_SPAWN: &str = "next_spawn";
