//! Finding the placements that share an object, so that work is done once for each object.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use shardwright_content::{Object, Placement};

/// An object as the key of a map. Two are the same if they have one header and equal fields.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ObjectKey<'a>(pub &'a Object);

// An object has no number with a fraction, so it always equals itself.
impl Eq for ObjectKey<'_> {}

impl Hash for ObjectKey<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The span alone would do, but a format without headers may give all its objects the same.
        let Object {
            span,
            graphic,
            hue,
            name,
            properties,
            ..
        } = self.0;
        (span, graphic, hue, name, properties).hash(state);
    }
}

/// The positions of each object's placements, in the order in which the objects first come.
pub(crate) fn positions_by_object(placements: &[Placement]) -> Vec<Vec<usize>> {
    grouped(0..placements.len(), |&position| {
        ObjectKey(&placements[position].object)
    })
}

/// Records with the same key together, in the order in which each key first comes.
pub(crate) fn grouped<T, K: Hash + Eq>(
    records: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    let mut positions = FxHashMap::default();
    for record in records {
        let position = *positions.entry(key(&record)).or_insert(groups.len());
        match groups.get_mut(position) {
            Some(group) => group.push(record),
            None => groups.push(vec![record]),
        }
    }
    groups
}
