//! Locks that wait in their doorway while it has no door.

use serde::{Deserialize, Serialize};
use shardwright_content::{Place, Text};

use crate::{Entity, Serial, World, door};

/// A lock whose door is gone. Its keys fit the next door that a source hangs in the doorway.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct KeptLock {
    /// Where the door hung.
    pub doorway: Place,
    /// The lock's id.
    pub id: Text,
}

impl KeptLock {
    /// The lock of a door, if it has one.
    pub(crate) fn of(door: &Entity) -> Option<KeptLock> {
        let id = door.door_lock()?;
        let doorway = door::doorway(door);
        Some(KeptLock { doorway, id })
    }
}

impl World {
    /// Takes the lock off a door that is about to leave its doorway, and keeps it there.
    pub(crate) fn leave_lock_behind(&mut self, serial: Serial) -> Option<KeptLock> {
        let lock = KeptLock::of(self.get(serial)?)?;
        door::set_lock(self, serial, None);
        self.header.kept_locks.push(lock.clone());
        Some(lock)
    }

    /// Discards what is kept of a lock that someone has unlocked, so that a missing leaf of its
    /// door does not come back locked.
    pub(crate) fn discard_kept_lock(&mut self, id: &Text) {
        self.header.kept_locks.retain(|kept| kept.id != *id);
    }
}
