//! What a creature is given after it is constructed, and what it leaves when it dies.
//!
//! It dies on no facet, in no region, and at the hand of nobody in particular. A drop that depends
//! on any of these is unknown, or does not fall.

use shardwright_content::Slot;

use super::{Evaluator, MAIN};
use crate::value::{ObjectId, Value};

/// The work that one stage may take. A death can set off anything, and most of that is no drop.
const MOST_STEPS_OF_A_STAGE: usize = 100_000;

/// The stages of a creature's life, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    /// Its constructors are running.
    Made,
    /// `GenerateLoot` is running for the first time. Packs give their entries for spawning.
    Spawned,
    /// `GenerateLoot` is running again, at death. Packs give their other entries.
    Looted,
    /// `OnBeforeDeath` is running.
    Dying,
    /// `OnDeath` is running. The corpse has been filled, so what is packed now is lost.
    Dead,
}

/// The method of `engine.cs` that runs each stage.
const STAGES: [(Moment, &str); 4] = [
    (Moment::Spawned, "LootAtSpawn"),
    (Moment::Looted, "LootAtDeath"),
    (Moment::Dying, "BeginToDie"),
    (Moment::Dead, "LeaveCorpse"),
];

impl Evaluator<'_> {
    /// Adds the main object's loot to its parts, and leaves its properties as they are.
    pub(super) fn live_and_die(&mut self) {
        let creature = self.lookup.program.engine_class("BaseCreature");
        if self.is_exhausted() || !self.lookup.derives(self.main_class, creature) {
            return;
        }
        let properties = self.objects[MAIN].properties.clone();
        let steps_left = self.steps_left;
        for (moment, method) in STAGES {
            self.moment = moment;
            self.steps_left = MOST_STEPS_OF_A_STAGE;
            self.run_engine_method(MAIN, method);
        }
        self.steps_left = steps_left;
        self.moment = Moment::Made;
        self.objects[MAIN].properties = properties;
    }

    /// Where a part goes that is added now; none if it never reaches a player.
    pub(super) fn slot_at_this_moment(&self, owner: ObjectId, slot: Slot) -> Option<Slot> {
        match (self.moment, slot) {
            (_, slot) if owner != MAIN => Some(slot),
            (Moment::Made, slot) => Some(slot),
            (Moment::Dead, _) => None,
            (_, Slot::Pack | Slot::Loot) => Some(Slot::Loot),
            _ => None,
        }
    }

    /// A script can ask for a pack's entries for spawning at any time.
    pub(super) fn add_pack(
        &mut self,
        owner: ObjectId,
        pack: &Value,
        amount: &Value,
        is_spawning: bool,
    ) -> Value {
        let moment = self.moment;
        if is_spawning && moment != Moment::Dead {
            self.moment = Moment::Spawned;
        }
        self.add(owner, Slot::Loot, pack, amount.clone());
        self.moment = moment;
        Value::Unset
    }

    pub(super) fn drop_on_corpse(&mut self, item: &Value) -> Value {
        self.add_to_slot(MAIN, Slot::Loot, item, Value::Null)
    }

    pub(super) fn is_backpack(&self, object: ObjectId) -> bool {
        self.objects[object].type_name == "EnginePack"
    }

    pub(super) fn is_corpse(&self, object: ObjectId) -> bool {
        self.objects[object].type_name == "EngineCorpse"
    }
}
