//! Which old object each new one is. A round groups what is left over by a key, and pairs within
//! each group.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Place;

/// Up to this many objects on a side, each is compared with each.
const SMALL_GROUP: usize = 16;

/// How far, in tiles, an object can be from its old place and still count as nudged.
pub const NUDGED: u32 = 16;

/// An object that can be paired.
pub trait Pairable {
    /// Where it is.
    fn place(&self) -> Place;
    /// A number that rises down its file, such as its line.
    fn order(&self) -> u32;
}

/// The pairs so far, and what is left over. Objects are named by their index.
pub struct Pairing<'a, T> {
    /// The objects as they were.
    pub stored: &'a [T],
    /// The objects as they are to be.
    pub planned: &'a [T],
    /// The stored objects that are still alone.
    pub lone_stored: Vec<usize>,
    /// The planned objects that are still alone.
    pub lone_planned: Vec<usize>,
    /// For each planned object, the stored one that it is.
    partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

/// The lone objects that have one key.
#[derive(Default)]
struct Group {
    stored: SmallVec<[usize; 1]>,
    planned: SmallVec<[usize; 1]>,
}

impl<'a, T: Pairable> Pairing<'a, T> {
    /// Nothing is paired yet.
    pub fn new(stored: &'a [T], planned: &'a [T]) -> Self {
        Pairing {
            stored,
            planned,
            lone_stored: (0..stored.len()).collect(),
            lone_planned: (0..planned.len()).collect(),
            partners: vec![None; planned.len()],
            is_taken: vec![false; stored.len()],
        }
    }

    /// Has the next rounds leave some of the lone objects alone.
    pub fn rule_out(&mut self, stored: impl Fn(&'a T) -> bool, planned: impl Fn(&'a T) -> bool) {
        if !self.is_done() {
            self.lone_stored.retain(|&old| !stored(&self.stored[old]));
            self.lone_planned
                .retain(|&new| !planned(&self.planned[new]));
        }
    }

    /// Whether there is nothing left to pair on one side or the other.
    pub fn is_done(&self) -> bool {
        self.lone_stored.is_empty() || self.lone_planned.is_empty()
    }

    /// The stored object that a planned one is paired with.
    pub fn partner_of(&self, planned: usize) -> Option<usize> {
        self.partners[planned]
    }

    /// For each planned object, the stored one that it is.
    pub fn into_partners(self) -> Vec<Option<usize>> {
        self.partners
    }

    /// Pairs what is the same at the start of both lists and at their end, without hashing it.
    pub fn pair_unchanged_ends(&mut self, are_same: impl Fn(&T, &T) -> bool) {
        let is_unchanged =
            |&(&old, &new): &(&usize, &usize)| are_same(&self.stored[old], &self.planned[new]);
        let from_start = self.lone_stored.iter().zip(&self.lone_planned);
        let head = from_start.clone().take_while(is_unchanged).count();
        let stored_rest = self.lone_stored[head..].iter().rev();
        let from_end = stored_rest.zip(self.lone_planned[head..].iter().rev());
        for (&old, &new) in from_start
            .take(head)
            .chain(from_end.take_while(is_unchanged))
        {
            self.partners[new] = Some(old);
            self.is_taken[old] = true;
        }
        self.drop_paired();
    }

    /// Pairs lone objects that have the same key.
    pub fn pair_by<K: Hash + Eq>(&mut self, key: impl Fn(&'a T) -> Option<K>) {
        self.pair_by_each(&key, &key, |_, _| true);
    }

    /// As [`Pairing::pair_by`], but only a stored and a planned object that `fits` accepts.
    pub fn pair_by_if<K: Hash + Eq>(
        &mut self,
        key: impl Fn(&'a T) -> Option<K>,
        fits: impl Fn(&'a T, &'a T) -> bool,
    ) {
        self.pair_by_each(&key, &key, fits);
    }

    /// As [`Pairing::pair_by_if`], for a key that is worked out differently on each side.
    pub fn pair_by_each<K: Hash + Eq>(
        &mut self,
        key_of_stored: impl Fn(&'a T) -> Option<K>,
        key_of_planned: impl Fn(&'a T) -> Option<K>,
        fits: impl Fn(&'a T, &'a T) -> bool,
    ) {
        if self.is_done() {
            return;
        }
        let mut groups: FxHashMap<K, Group> = FxHashMap::default();
        for &old in &self.lone_stored {
            if let Some(key) = key_of_stored(&self.stored[old]) {
                groups.entry(key).or_default().stored.push(old);
            }
        }
        for &new in &self.lone_planned {
            let key = key_of_planned(&self.planned[new]);
            if let Some(group) = key.and_then(|key| groups.get_mut(&key)) {
                group.planned.push(new);
            }
        }
        #[expect(clippy::iter_over_hash_type, reason = "groups share no object")]
        for group in groups.values_mut() {
            self.pair_within(group, &fits);
        }
        self.drop_paired();
    }

    fn pair_within(&mut self, group: &mut Group, fits: &impl Fn(&'a T, &'a T) -> bool) {
        group.stored.sort_by_key(|&old| self.stored[old].order());
        let is_small = group.stored.len().max(group.planned.len()) <= SMALL_GROUP;
        let in_order = group
            .stored
            .iter()
            .copied()
            .zip(group.planned.iter().copied());

        // Lines get sorted, added and deleted, so distance says more than order does, except where
        // a whole row of objects was moved along.
        let mut offers: SmallVec<[(usize, usize); 2]> = SmallVec::new();
        if !is_small || self.is_moved_as_one(group) {
            offers.extend(in_order);
        } else {
            for &old in &group.stored {
                offers.extend(group.planned.iter().map(|&new| (old, new)));
            }
            offers.sort_by_key(|&(old, new)| {
                let from = self.stored[old].place();
                let to = self.planned[new].place();
                (from.distance(to).unwrap_or(u32::MAX), from.z.abs_diff(to.z))
            });
        }
        for (old, new) in offers {
            let are_free = !self.is_taken[old] && self.partners[new].is_none();
            if are_free && fits(&self.stored[old], &self.planned[new]) {
                self.partners[new] = Some(old);
                self.is_taken[old] = true;
            }
        }
    }

    /// Whether, taken in order, each object of a group has moved by the same amount.
    fn is_moved_as_one(&self, group: &Group) -> bool {
        let in_order = group.stored.iter().zip(&group.planned);
        let mut shifts = in_order.map(|(&old, &new)| self.shift(old, new));
        let first = shifts.next();
        group.stored.len() == group.planned.len() && shifts.all(|shift| Some(shift) == first)
    }

    /// How far a stored object would have moved along each axis, if it were a planned one.
    pub fn shift(&self, old: usize, new: usize) -> [i64; 3] {
        let from = self.stored[old].place();
        let to = self.planned[new].place();
        let axes = [(from.x, to.x), (from.y, to.y), (from.z, to.z)];
        axes.map(|(from, to)| i64::from(to) - i64::from(from))
    }

    fn drop_paired(&mut self) {
        self.lone_stored.retain(|&old| !self.is_taken[old]);
        self.lone_planned
            .retain(|&new| self.partners[new].is_none());
    }
}
