//! The standard steps.

mod decorations;
mod doors;
mod fill_spawners;
mod place_spawners;
mod signs;
mod teleporters;

pub(crate) use decorations::Decorations;
pub(crate) use doors::Doors;
pub(crate) use fill_spawners::Spawn;
pub(crate) use place_spawners::Spawners;
pub(crate) use signs::Signs;
pub(crate) use teleporters::Teleporters;

/// One of the steps of [`Pipeline::standard`](crate::Pipeline::standard).
///
/// Entities and reports hold a step's name, because a custom [`Step`](crate::Step) has nothing
/// else.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum StandardStep {
    /// Places the decorations.
    Decorations,
    /// Hangs the doors that door frames and door definitions call for.
    Doors,
    /// Places the signs.
    Signs,
    /// Places the teleporters.
    Teleporters,
    /// Places the spawners.
    Spawners,
    /// Fills the spawners. What a spawner makes later belongs to this step too.
    Spawn,
}

impl StandardStep {
    /// Its name on the command line, in reports and in the world's file.
    pub const fn name(self) -> &'static str {
        match self {
            StandardStep::Decorations => "decorations",
            StandardStep::Doors => "doors",
            StandardStep::Signs => "signs",
            StandardStep::Teleporters => "teleporters",
            StandardStep::Spawners => "spawners",
            StandardStep::Spawn => "spawn",
        }
    }
}
