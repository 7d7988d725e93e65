//! Which of a world's objects each planned object is.
//!
//! Pairing runs in rounds, from the surest evidence to the weakest, and each round sees only what
//! the earlier ones left over. The rounds here know an object again by something that it still has,
//! in whatever file it now stands. Those in [`moves`] infer that an object was moved.

mod certainty;
mod moves;

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use shardwright_content::pairing::{self, Pairable};
use shardwright_content::{Place, Pool};

pub(crate) use self::moves::SAME_NEIGHBOURHOOD;
use super::doubt::HoldsByFile;
use crate::hash::Hash;
use crate::{Entity, EntityKind, Provenance, Serial, door, keys};

/// An object to be paired, stored or planned.
#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub entity: &'a Entity,
    pub provenance: Provenance,
    /// Its place; for a door, when closed.
    pub place: Place,
    /// Its graphic; for a door, when closed.
    graphic: u16,
}

type Pairing<'a> = pairing::Pairing<'a, Candidate<'a>>;

impl Pairable for Candidate<'_> {
    fn place(&self) -> Place {
        self.place
    }

    fn order(&self) -> u32 {
        self.provenance.line
    }
}

impl<'a> Candidate<'a> {
    pub fn new(entity: &'a Entity, provenance: Provenance) -> Candidate<'a> {
        let (place, graphic) = door::when_closed(entity);
        Candidate {
            entity,
            provenance,
            place,
            graphic,
        }
    }

    fn kind(&self) -> EntityKind {
        self.entity.kind
    }

    fn is_door(&self) -> bool {
        self.kind() == EntityKind::Door
    }

    fn is_spawner(&self) -> bool {
        self.kind() == EntityKind::Spawner
    }

    /// For a spawner, a hash of what it spawns.
    fn spawns(&self) -> Option<u64> {
        if !self.is_spawner() {
            return None;
        }
        let pools: Box<RawValue> = self.entity.props.get(keys::POOLS)?;
        Some(Hash::default().text(pools.get()).0)
    }

    /// As [`Candidate::spawns`], whatever the caps and weights.
    fn spawns_kinds(&self) -> Option<u64> {
        if !self.is_spawner() {
            return None;
        }
        let pools: Vec<Pool> = self.entity.props.get(keys::POOLS)?;
        let mut hash = Hash::default();
        for entry in pools.iter().flat_map(|pool| &pool.entries) {
            hash = hash.text(&entry.target.to_string());
        }
        Some(hash.0)
    }
}

/// The stored object that a planned one is.
#[derive(Debug, Clone, Copy)]
pub(super) struct Partner {
    /// Its index among the stored objects.
    pub index: usize,
    /// Whether no other pairing was possible. Only then may a lock follow a door that has moved.
    pub is_certain: bool,
}

/// What pairing knows beside the objects of its own step.
pub(super) struct Clues<'a> {
    pub files: &'a HoldsByFile,
    /// The identity that each object with a held change is to get.
    pub held_changes: &'a BTreeMap<Serial, u64>,
    /// Whether the content declares a door in a doorway, for whichever step.
    pub is_declared_doorway: &'a dyn Fn(Place) -> bool,
    /// Whether another step's declared door hung in a doorway when the run began.
    pub had_door_of_other_step: &'a dyn Fn(Place) -> bool,
}

/// For each planned object, the stored one that it is.
pub(super) fn pair(
    stored: &[Candidate],
    planned: &[Candidate],
    clues: &Clues,
) -> Vec<Option<Partner>> {
    let mut pairing = Pairing::new(stored, planned);
    pair_recognised(&mut pairing);
    // A door that has passed from one step to the other has not moved, and is seen to at the end of
    // the run.
    pairing.rule_out(
        |old| old.is_door() && (clues.is_declared_doorway)(old.place),
        |new| new.is_door() && (clues.had_door_of_other_step)(new.place),
    );
    let doubtful = moves::pair_moved(&mut pairing, clues);

    let partners = pairing.into_partners().into_iter();
    partners
        .map(|index| {
            let index = index?;
            let is_certain = !doubtful.contains(&index);
            Some(Partner { index, is_certain })
        })
        .collect()
}

fn pair_recognised(pairing: &mut Pairing) {
    // Unchanged. After a small edit this is nearly everything, and mostly still in order.
    let all_of_it = |object: &Candidate| (object.provenance.identity, object.provenance.digest);
    pairing.pair_unchanged_ends(|old, new| all_of_it(old) == all_of_it(new));
    pairing.pair_by(|object| Some(all_of_it(object)));

    // A spawner's guid can pass to another: to a copy of it that loads earlier, or, where it is
    // made of the spawner's rank on its tile, to the next one there. So what it spawns counts for
    // more.
    pairing.pair_by(|spawner| {
        Some((
            spawner.provenance.identity,
            spawner.place,
            spawner.spawns()?,
        ))
    });
    pairing.pair_by(|spawner| Some((spawner.place, spawner.spawns()?)));
    pairing.pair_by(|spawner| Some((spawner.provenance.identity, spawner.spawns()?)));

    // The same place and graphic, or the same guid, with other traits.
    pairing.pair_by(|object| Some(object.provenance.identity));

    // A door in the same doorway, and a spawner on the same point, in whatever file.
    pairing.pair_by(|object| {
        (object.is_door() || object.is_spawner()).then_some((object.place, object.kind()))
    });
    pairing.pair_by_if(
        |door| {
            let Place { facet, x, y, .. } = door.place;
            door.is_door().then_some((facet, x, y))
        },
        |old, new| door::is_same_doorway(old.place, new.place),
    );
    pairing.pair_by_if(
        |spawner| {
            let Place { facet, x, y, .. } = spawner.place;
            Some((facet, x, y, spawner.spawns()?))
        },
        // It is on the same floor.
        |old, new| door::is_same_doorway(old.place, new.place),
    );

    // Anything else on the same point of the same file: its header was edited.
    pairing.pair_by(|object| Some((object.provenance.file?, object.place)));
}
