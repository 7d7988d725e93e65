//! Which two leaves make a double door.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Facing, Offset, Place, Text};

use super::{doorway, set_lock};
use crate::{Entity, EntityKind, Serial, World, keys};

/// Only leaves of one family make a double door.
#[derive(PartialEq, Eq, Hash)]
struct Family {
    kind: Option<Text>,
    is_generated: bool,
}

struct Leaf {
    serial: Serial,
    doorway: Place,
    family: Family,
    facing: Option<Facing>,
    link: Option<Serial>,
    lock: Option<Text>,
    /// Whether it has just come into the world, unlocked, and so takes the lock of a neighbour.
    takes_any_lock: bool,
}

impl Leaf {
    fn of(door: &Entity, is_new: bool) -> Leaf {
        let lock = door.door_lock();
        Leaf {
            serial: door.serial,
            doorway: doorway(door),
            family: Family {
                kind: door.props.get(keys::DOOR_KIND),
                is_generated: door.props.flag(keys::DOOR_GENERATED),
            },
            facing: door.props.get(keys::DOOR_FACING),
            link: door.door_link(),
            takes_any_lock: is_new && lock.is_none(),
            lock,
        }
    }

    /// Where its other leaf can be. A generated pair shows in its facings; a declared door takes
    /// any neighbour.
    fn partner_offsets(&self) -> &'static [(i32, i32)] {
        match (self.family.is_generated, self.facing) {
            (true, Some(Facing::EastCCW)) => &[(-1, 0)],
            (true, Some(Facing::NorthCCW)) => &[(0, 1)],
            (true, _) => &[],
            (false, _) => &[
                (-1, -1),
                (-1, 0),
                (-1, 1),
                (0, -1),
                (0, 1),
                (1, -1),
                (1, 0),
                (1, 1),
            ],
        }
    }

    fn is_still_linked_to(&self, other: &Leaf) -> bool {
        let is_beside =
            self.doorway.z == other.doorway.z && self.doorway.distance(other.doorway) == Some(1);
        is_beside && other.link == Some(self.serial) && other.family == self.family
    }

    /// Leaves under different locks stay apart, so that a lock never spreads along a row of doors.
    fn may_join(&self, other: &Leaf) -> bool {
        self.lock == other.lock || self.takes_any_lock || other.takes_any_lock
    }
}

/// Links the leaves of every double door, which then share their lock. Links that still hold are
/// kept. Of the other doors, only a `new` one can gain a lock.
pub(crate) fn link_leaves(world: &mut World, new: &[Serial]) {
    let new: FxHashSet<Serial> = new.iter().copied().collect();
    let leaves: Vec<Leaf> = world
        .of_kind(EntityKind::Door)
        .map(|door| Leaf::of(door, new.contains(&door.serial)))
        .collect();
    for (leaf, partner) in leaves.iter().zip(find_partners(&leaves)) {
        let partner = partner.map(|index| &leaves[index]);
        let link = partner.map(|partner| partner.serial);
        if leaf.link != link {
            world.update(leaf.serial, |door| door.state.set(keys::DOOR_LINK, link));
        }
        if let Some(lock) = partner.and_then(|partner| partner.lock.as_ref())
            && leaf.lock.is_none()
        {
            set_lock(world, leaf.serial, Some(lock));
        }
    }
}

/// For each leaf, the index of its other leaf. The leaves are in order of serial.
fn find_partners(leaves: &[Leaf]) -> Vec<Option<usize>> {
    let mut partners: Vec<Option<usize>> = leaves
        .iter()
        .map(|leaf| linked_partner(leaf, leaves))
        .collect();

    // The oldest leaf of each tile comes last, where it is cheapest to take off.
    let mut by_tile: FxHashMap<(Place, &Family), Vec<usize>> = FxHashMap::default();
    for (index, leaf) in leaves.iter().enumerate().rev() {
        let on_tile = by_tile.entry((leaf.doorway, &leaf.family)).or_default();
        on_tile.push(index);
    }
    for (index, leaf) in leaves.iter().enumerate() {
        if partners[index].is_some() {
            continue;
        }
        let free_neighbours = leaf.partner_offsets().iter().filter_map(|&(x, y)| {
            let tile = leaf.doorway.moved(Offset::new(x, y, 0));
            let on_tile = by_tile.get_mut(&(tile, &leaf.family))?;
            // Leaves that have found a partner meanwhile are dropped, so none is looked at twice.
            while on_tile.pop_if(|other| partners[*other].is_some()).is_some() {}
            on_tile.last().copied()
        });
        let oldest = free_neighbours
            .filter(|&other| leaf.may_join(&leaves[other]))
            .min();
        if let Some(other) = oldest {
            partners[index] = Some(other);
            partners[other] = Some(index);
        }
    }
    partners
}

/// The index of the leaf that a leaf is linked to already, if that link still holds.
fn linked_partner(leaf: &Leaf, leaves: &[Leaf]) -> Option<usize> {
    let index = leaves
        .binary_search_by_key(&leaf.link?, |other| other.serial)
        .ok()?;
    leaf.is_still_linked_to(&leaves[index]).then_some(index)
}
