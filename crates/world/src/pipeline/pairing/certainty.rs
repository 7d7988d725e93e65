//! Whether a moved door is certainly the same door.
//!
//! A wrong guess about a chair costs a serial. A wrong guess about a door locks a stranger out, so
//! a lock only follows its door where no other pairing was possible.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{FacetId, Place};

use super::Pairing;
use super::moves::{Anchors, Gap, SAME_NEIGHBOURHOOD};

/// A door that was still alone when the rounds for moved objects began.
struct LoneDoor {
    side: Side,
    place: Place,
    gap: Option<Gap>,
}

/// Its index among the stored objects, or among the planned ones.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Went(usize),
    Came(usize),
}

/// The doors that went and came, by the square of the map that they are in.
pub(super) struct LoneDoors {
    by_square: FxHashMap<(FacetId, i32, i32), Vec<LoneDoor>>,
    /// Each door that came, with its gap.
    came: Vec<(usize, Option<Gap>)>,
}

impl LoneDoors {
    pub fn new(pairing: &Pairing, before: &Anchors, after: &Anchors) -> LoneDoors {
        let mut doors = LoneDoors {
            by_square: FxHashMap::default(),
            came: Vec::new(),
        };
        for &old in &pairing.lone_stored {
            let door = &pairing.stored[old];
            if door.is_door() {
                doors.add(Side::Went(old), door.place, before.gap_of(door));
            }
        }
        for &new in &pairing.lone_planned {
            let door = &pairing.planned[new];
            if door.is_door() {
                let gap = after.gap_of(door);
                doors.add(Side::Came(new), door.place, gap);
                doors.came.push((new, gap));
            }
        }
        doors
    }

    fn add(&mut self, side: Side, place: Place, gap: Option<Gap>) {
        let square = self.by_square.entry(square_of(place)).or_default();
        square.push(LoneDoor { side, place, gap });
    }

    /// The locked stored doors that have been paired, but not beyond doubt.
    pub fn doubtful_moves(&self, pairing: &Pairing) -> FxHashSet<usize> {
        let moves: FxHashMap<usize, usize> = self
            .came
            .iter()
            .filter_map(|&(new, _)| Some((pairing.partner_of(new)?, new)))
            .collect();
        let mut doubtful = FxHashSet::default();
        for &(new, gap) in &self.came {
            if let Some(old) = pairing.partner_of(new)
                && pairing.stored[old].entity.door_lock().is_some()
                && !self.is_certain(&Move { old, new, gap }, pairing, &moves)
            {
                doubtful.insert(old);
            }
        }
        doubtful
    }

    /// `moves` has the planned door for each stored one that was paired as moved.
    fn is_certain(&self, moved: &Move, pairing: &Pairing, moves: &FxHashMap<usize, usize>) -> bool {
        let from = pairing.stored[moved.old].place;
        let to = pairing.planned[moved.new].place;
        let Some(distance) = from
            .distance(to)
            .filter(|&tiles| tiles <= SAME_NEIGHBOURHOOD)
        else {
            return false;
        };
        // Another door this near to the far end is about as good a guess as ours.
        let as_good = (4 * distance + 4).min(SAME_NEIGHBOURHOOD);

        let is_rival = |other: &LoneDoor| {
            // A door that came could be where ours went to, and one that went where ours came from.
            let (far_end, its_move) = match other.side {
                Side::Came(new) => (from, pairing.partner_of(new).map(|old| (old, new))),
                Side::Went(old) => (to, moves.get(&old).map(|&new| (old, new))),
            };
            match its_move {
                // The leaves of a double door move together, and neither casts doubt on the other.
                Some((old, new)) => {
                    pairing.shift(old, new) != pairing.shift(moved.old, moved.new)
                        && other.place.is_within(as_good, far_end)
                }
                None if other.gap == moved.gap => {
                    other.place.is_within(SAME_NEIGHBOURHOOD, far_end)
                }
                None => other.place.is_within(as_good, far_end),
            }
        };
        !self.around(from).chain(self.around(to)).any(is_rival)
    }

    /// The doors in the square of a place and in the eight around it.
    fn around(&self, place: Place) -> impl Iterator<Item = &LoneDoor> {
        let (facet, x, y) = square_of(place);
        let squares =
            (x - 1..=x + 1).flat_map(move |x| (y - 1..=y + 1).map(move |y| (facet, x, y)));
        squares
            .filter_map(|square| self.by_square.get(&square))
            .flatten()
    }
}

/// A stored door, the planned one that it was paired with, and the gap that this is in.
struct Move {
    old: usize,
    new: usize,
    gap: Option<Gap>,
}

fn square_of(place: Place) -> (FacetId, i32, i32) {
    let side = SAME_NEIGHBOURHOOD as i32;
    (
        place.facet,
        place.x.div_euclid(side),
        place.y.div_euclid(side),
    )
}
