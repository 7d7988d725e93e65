//! How a server holds spawners.

/// A server's spawners.
#[derive(Debug)]
pub struct Spawners {
    /// The folder of their files.
    pub folder: &'static str,
    /// How they are written.
    pub syntax: SpawnerSyntax,
    /// The settings that they do not have.
    pub lacking: &'static [SpawnSetting],
    /// Whether creatures without a walking range stay as near the spawner as its area's nearest
    /// edge is, rather than anywhere in the area.
    pub walks_to_nearest_edge: bool,
    /// Whether placing a spawner deletes another of its kind on that tile.
    pub one_on_a_tile: bool,
}

/// How spawners are written.
#[derive(Debug)]
pub enum SpawnerSyntax {
    /// ModernUO's JSON: one list of class names, in one rectangle or region.
    Json {
        /// The key that says which kind of spawner it is.
        type_key: &'static str,
    },
    /// XmlSpawner's points: one list of class names, in one rectangle or region.
    XmlSpawner,
    /// Moongate's spawn regions: a list of either NPCs or items, in several rectangles.
    Toml,
    /// UOX3's spawn regions: a list of NPCs and one of items, in one rectangle with holes.
    Dfn,
}

/// A setting that some servers' spawners lack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SpawnSetting {
    /// How many are made at each refill.
    PerRefill,
    /// Spawning only where there is no roof.
    OnlyOutside,
    /// Spawning as near the spawner as there is room.
    NearCentre,
    /// Waiting until all are dead.
    Group,
    /// Being switched off.
    Stopped,
    /// The team of its creatures.
    Team,
    /// How many tiles are tried.
    MaxAttempts,
    /// How far its creatures walk.
    WalkingRange,
    /// Spawning when a player comes near.
    Proximity,
    /// Rectangles in which nothing spawns.
    Exclusions,
    /// Spots to fall back on.
    Spots,
    /// The heights of its area.
    Heights,
    /// What only XmlSpawner runs: its triggers, its waves and the scripts in its entries.
    XmlScripts,
}
