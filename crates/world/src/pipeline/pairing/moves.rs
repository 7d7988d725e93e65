//! Pairing objects that have moved.
//!
//! A moved object has nothing left to be known by but its position in its file, so these rounds
//! work as a diff does: what went and what came between the same unchanged lines is one object.

use rustc_hash::FxHashSet;
use shardwright_content::pairing::NUDGED;
use shardwright_content::{FacetId, Spawner, Text};

use super::Pairing;
use super::{Candidate, Clues, certainty};
use crate::keys;
use crate::pipeline::doubt::HoldsByFile;

/// How far a door or a spawner can have moved, if nothing else shows that it is the same one.
pub(crate) const SAME_NEIGHBOURHOOD: u32 = 64;

/// The stretch of a file between two objects that were paired before these rounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Gap {
    file: u32,
    /// One line can place an object on each of two facets, so each facet has its own gaps.
    facet: FacetId,
    /// The stored object above the gap; none at the top of the file.
    below: Option<usize>,
}

/// A paired object, as a landmark in its file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Anchor {
    file: Option<u32>,
    facet: FacetId,
    line: u32,
    /// The index of the stored object, by which the anchor is known in the old and the new file.
    stored: usize,
}

/// The anchors of the files as they were, or as they are, in order.
pub(super) struct Anchors(Vec<Anchor>);

impl Anchors {
    fn new<'a>(paired: impl Iterator<Item = (&'a Candidate<'a>, usize)>) -> Anchors {
        let mut anchors: Vec<Anchor> = paired
            .map(|(object, stored)| Anchor {
                file: object.provenance.file,
                facet: object.place.facet,
                line: object.provenance.line,
                stored,
            })
            .collect();
        anchors.sort_unstable();
        Anchors(anchors)
    }

    /// The gap that an object is in.
    pub fn gap_of(&self, object: &Candidate) -> Option<Gap> {
        let Candidate {
            provenance, place, ..
        } = object;
        Some(self.gap_at(provenance.file?, place.facet, provenance.line))
    }

    fn gap_at(&self, file: u32, facet: FacetId, line: u32) -> Gap {
        let end = self.0.partition_point(|anchor| {
            (anchor.file, anchor.facet, anchor.line) < (Some(file), facet, line)
        });
        let above = self.0[..end].last();
        let above = above.filter(|anchor| anchor.file == Some(file) && anchor.facet == facet);
        Gap {
            file,
            facet,
            below: above.map(|anchor| anchor.stored),
        }
    }
}

/// Pairs what has moved, and gives the stored doors whose lock must not go along.
pub(super) fn pair_moved(pairing: &mut Pairing, clues: &Clues) -> FxHashSet<usize> {
    if pairing.is_done() {
        return FxHashSet::default();
    }
    let pairs = (0..pairing.planned.len()).filter_map(|new| Some((pairing.partner_of(new)?, new)));
    let before = Anchors::new(pairs.clone().map(|(old, _)| (&pairing.stored[old], old)));
    let after = Anchors::new(pairs.map(|(old, new)| (&pairing.planned[new], old)));
    let lone_doors = certainty::LoneDoors::new(pairing, &before, &after);

    // What an earlier run inferred and held back still stands.
    pairing.pair_by_each(
        |old| clues.held_changes.get(&old.entity.serial).copied(),
        |new| Some(new.provenance.identity),
        |_, _| true,
    );
    // A spawner that spawns what it did is sure enough, wherever in the file it now stands.
    pairing.pair_by_if(
        |spawner| Some((spawner.provenance.file?, spawner.spawns()?)),
        |old, new| is_in_neighbourhood(old, new) && may_be_same(old, new),
    );
    // A nudge in a sorted file is likelier than a far move to where a deleted line was.
    pair_within_gaps(pairing, clues.files, &before, &after, is_in_neighbourhood);
    pair_nudged(pairing, clues.files);
    pair_within_gaps(pairing, clues.files, &before, &after, |_, _| true);
    pair_across_gaps(pairing, clues.files);
    lone_doors.doubtful_moves(pairing)
}

fn pair_within_gaps(
    pairing: &mut Pairing,
    files: &HoldsByFile,
    before: &Anchors,
    after: &Anchors,
    is_near_enough: fn(&Candidate, &Candidate) -> bool,
) {
    // An unreadable line leaves its object over too, so nothing is inferred in a gap that has one.
    let mut seen = FxHashSet::default();
    let mut unreadable = FxHashSet::default();
    for &new in &pairing.lone_planned {
        let Candidate {
            provenance, place, ..
        } = pairing.planned[new];
        if let Some(file) = provenance
            .file
            .filter(|&file| seen.insert((file, place.facet)))
        {
            let lines = files.doubted_lines(file).iter();
            unreadable.extend(lines.map(|&line| after.gap_at(file, place.facet, line)));
        }
    }
    let old_gap = |old: &Candidate| before.gap_of(old).filter(|gap| !unreadable.contains(gap));

    pairing.pair_by_each(
        |old| Some((old_gap(old)?, old.kind(), old.graphic)),
        |new| Some((after.gap_of(new)?, new.kind(), new.graphic)),
        |old, new| is_near_enough(old, new) && may_be_same(old, new),
    );
    // Both its graphic and its place have changed, so it takes a little more to believe it.
    pairing.pair_by_each(
        |old| Some((old_gap(old)?, old.kind())),
        |new| Some((after.gap_of(new)?, new.kind())),
        |old, new| {
            let is_likely =
                old.provenance.line == new.provenance.line || is_nearby(old, new, NUDGED);
            is_likely && is_near_enough(old, new) && may_be_same(old, new)
        },
    );
}

/// An object's file, unless that has unreadable lines.
fn clean_file_of(object: &Candidate, files: &HoldsByFile) -> Option<u32> {
    let file = object.provenance.file?;
    files.doubted_lines(file).is_empty().then_some(file)
}

/// Pairs what was nudged in a file that was also sorted.
fn pair_nudged(pairing: &mut Pairing, files: &HoldsByFile) {
    // Looking within a neighbourhood keeps groups small.
    for range in [Some(NUDGED as i32 * 4), None] {
        pairing.pair_by_if(
            |object| {
                let square = range.map(|side| (object.place.x / side, object.place.y / side));
                Some((
                    clean_file_of(object, files)?,
                    object.kind(),
                    object.graphic,
                    square,
                ))
            },
            |old, new| is_nearby(old, new, NUDGED) && may_be_same(old, new),
        );
    }
}

/// Pairs what was moved while the lines around it changed too.
fn pair_across_gaps(pairing: &mut Pairing, files: &HoldsByFile) {
    let clean_file = |object: &Candidate| clean_file_of(object, files);
    // On its old line, under other neighbours or on another facet.
    pairing.pair_by_if(
        |object| {
            Some((
                clean_file(object)?,
                object.provenance.line,
                object.kind(),
                object.graphic,
            ))
        },
        |old, new| {
            let is_likely =
                old.place.facet == new.place.facet || old.place.point() == new.place.point();
            is_likely && may_be_same(old, new)
        },
    );
    // A spawner that spawns what it did, however far it went while its file was sorted.
    pairing.pair_by_if(
        |spawner| Some((clean_file(spawner)?, spawner.spawns()?)),
        may_be_same,
    );
    // The same with other caps, unless the old one may have been pasted into a broken file.
    pairing.pair_by_if(
        |spawner| Some((clean_file(spawner)?, spawner.spawns_kinds()?)),
        |old, new| {
            let is_in_doubt = files.of(old.provenance.file).holds_losses.is_some();
            !is_in_doubt && !have_two_guids(old, new)
        },
    );
    // A door or a spawner that was nudged while its file was renamed, or its line pasted elsewhere.
    let living_key = |object: &Candidate| {
        let is_living = object.is_door() || object.is_spawner();
        is_living.then(|| {
            (
                object.kind(),
                object.graphic,
                object.spawns(),
                object.place.facet,
            )
        })
    };
    pairing.pair_by_if(living_key, |old, new| {
        let is_renamed = old.provenance.file.is_some_and(|file| files.is_gone(file));
        // A door has too little to be known by, unless its whole file has gone.
        let is_likely = is_renamed || old.is_spawner();
        let are_clean = [old, new].iter().all(|object| clean_file(object).is_some());
        is_likely && are_clean && is_nearby(old, new, NUDGED) && may_be_same(old, new)
    });
}

fn is_in_neighbourhood(old: &Candidate, new: &Candidate) -> bool {
    is_nearby(old, new, SAME_NEIGHBOURHOOD)
}

fn is_nearby(old: &Candidate, new: &Candidate, range: u32) -> bool {
    old.place.is_within(range, new.place)
}

/// Whether a stored object can have become a planned one by moving. Pairing two spawners wrongly
/// would leave the creatures of a deleted one alive, so they need more in common than a position.
fn may_be_same(old: &Candidate, new: &Candidate) -> bool {
    if !old.is_spawner() {
        return true;
    }
    !have_two_guids(old, new) && (old.spawns() == new.spawns() || is_in_neighbourhood(old, new))
}

fn have_two_guids(old: &Candidate, new: &Candidate) -> bool {
    has_own_guid(old) && has_own_guid(new)
}

/// Whether a spawner's guid was written in its source, and not derived from its place.
fn has_own_guid(spawner: &Candidate) -> bool {
    let guid: Option<Text> = spawner.entity.props.get(keys::GUID);
    guid.is_some_and(|guid| Spawner::is_own_guid(&guid, spawner.place))
}
