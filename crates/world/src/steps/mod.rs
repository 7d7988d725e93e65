//! The standard steps.

mod decorations;
mod doors;
mod fixtures;
mod spawn;

pub(crate) use decorations::Decorations;
pub(crate) use doors::Doors;
pub(crate) use fixtures::{Signs, Spawners, Teleporters};
pub(crate) use spawn::Spawn;
