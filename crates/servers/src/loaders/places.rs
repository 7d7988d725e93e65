//! What the servers make of things whose place is wrong.

/// How one server treats doors, spawners and regions.
#[derive(Debug)]
pub struct Places {
    /// Whether a door removes one that already hangs on its tile and floor.
    pub replaces_doors: bool,
    /// Whether a spawner that finds no room puts its creature on its own tile, rather than nowhere.
    pub spawns_without_room: bool,
    /// Whether each spawner has a timer of its own, rather than its turn in a round of them all.
    pub times_each_spawner: bool,
    /// Whether it finds regions by their names, and starts all the same when a name is repeated or
    /// unknown, or a region has no area.
    pub loads_unsound_regions: bool,
}

pub(super) static RUNUO_FAMILY: Places = Places {
    replaces_doors: true,
    spawns_without_room: true,
    times_each_spawner: true,
    loads_unsound_regions: true,
};

pub(super) static UOX3: Places = Places {
    replaces_doors: false,
    spawns_without_room: false,
    times_each_spawner: false,
    loads_unsound_regions: false,
};

pub(super) static MOONGATE: Places = Places {
    replaces_doors: false,
    spawns_without_room: false,
    times_each_spawner: false,
    // It refuses to start, which its reader reports.
    loads_unsound_regions: false,
};
