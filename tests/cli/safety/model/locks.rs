//! Where each lock is, and where it may go.

use std::collections::BTreeMap;

use super::invariants::{Invariant, Verdict};
use super::project::{PLOT_WIDTH, Project};
use crate::safety::world::{Entity, Tile, World};

/// The doorway of each lock, by its id, whether or not a door hangs there now.
#[derive(Debug, Default)]
pub struct Locks(BTreeMap<String, Tile>);

/// Whether small moves lead from one tile to the other. All other tiles are over 64 apart.
fn are_near(one: Tile, other: Tile) -> bool {
    one.y == other.y && (one.x - other.x).abs() <= PLOT_WIDTH
}

impl Locks {
    pub fn has_one_near(&self, tile: Tile) -> bool {
        self.0.values().any(|doorway| are_near(*doorway, tile))
    }

    pub fn note(&mut self, lock: &str, doorway: Tile) {
        self.0.insert(lock.to_owned(), doorway);
    }

    pub fn forget(&mut self, lock: &str) {
        self.0.remove(lock);
    }

    /// Notes where the locks of this world are.
    pub fn observe(&mut self, world: &World) {
        for door in world.entities() {
            if let Some(lock) = door.lock() {
                self.note(lock, door.tile());
            }
        }
    }

    /// What holds after any run: a door in a locked doorway has that lock, and no other has.
    pub fn check_doorways(&self, world: &World) -> Verdict {
        for door in world.all("door") {
            let Some(lock) = door.lock() else {
                continue;
            };
            let is_its_own = self
                .0
                .get(lock)
                .is_some_and(|doorway| are_near(*doorway, door.tile()));
            let is_shared = world
                .entities()
                .any(|other| other.lock() == Some(lock) && other.serial() != door.serial());
            if !is_its_own || is_shared {
                return Invariant::NoOtherDoorGainsALock
                    .violated(format!("{door}\nbut the locks were {:?}", self.0));
            }
        }
        for (lock, doorway) in &self.0 {
            if let Some(door) = world.at("door", *doorway)
                && door.lock() != Some(lock)
            {
                return Invariant::DoorKeepsItsLock.violated(format!("{door}\nlacks {lock}"));
            }
        }
        Ok(())
    }
}

/// A door that moved a little within its file, with no other near, took its lock along.
pub fn check_moved_doors(project: &Project, before: &World, after: &World) -> Verdict {
    for old in before.entities().filter(|old| old.lock().is_some()) {
        let Some((file, object)) = project.wanted_from(old.tile()) else {
            continue;
        };
        let is_neighbour = |door: &&Entity| door.is("door") && are_near(door.tile(), old.tile());
        let is_alone = before.entities().filter(is_neighbour).count() == 1;
        if !is_alone || !project.placed(file, old) || !are_near(old.tile(), object.tile) {
            continue;
        }
        let followed = after
            .at("door", object.tile)
            .is_some_and(|new| new.serial() == old.serial() && new.lock() == old.lock());
        if !followed {
            return Invariant::DoorKeepsItsLock.violated(format!(
                "{old}\nshould be at {} with its serial and lock",
                object.tile
            ));
        }
    }
    Ok(())
}
