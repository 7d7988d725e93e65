//! Which of a world's objects each planned object is.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::value::RawValue;
use shardwright_content::{FacetId, Place};
use smallvec::SmallVec;

use super::files::Standing;
use crate::{Entity, EntityKind, Origin};

/// What matching knows of an object, planned or stored.
#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate {
    pub origin: Origin,
    pub place: Place,
    kind: EntityKind,
    graphic: u16,
    /// A hash of what a spawner spawns. Guids derived for two on one point change when the first is deleted.
    pools: Option<u64>,
}

impl Candidate {
    pub fn of(entity: &Entity) -> Option<Candidate> {
        let (place, graphic) = crate::door::when_closed(entity);
        let pools = (entity.kind == EntityKind::Spawner)
            .then(|| entity.props.get::<Box<RawValue>>("pools"))
            .flatten();
        let pools = pools.map(|pools| crate::hash::Hash::default().text(pools.get()).0);
        Some(Candidate {
            origin: entity.origin?,
            place,
            kind: entity.kind,
            graphic,
            pools,
        })
    }
}

/// For each planned object, the index of the stored one that it is.
///
/// Identity decides first, across files and sources. What is left over in one file is then paired the way a diff
/// pairs changed lines. An unreadable line also leaves an object over, so nothing is inferred next to one.
pub(super) fn pair(
    stored: &[Candidate],
    planned: &[Candidate],
    standings: &[Standing],
) -> Vec<Option<usize>> {
    /// An object that changes both its graphic and its place is the same one only on its own line, or this near.
    const NEAR: u32 = 8;
    let mut pairs = Pairs {
        stored,
        planned,
        of_planned: vec![None; planned.len()],
        taken: vec![false; stored.len()],
    };
    pairs.unchanged_ends();
    pairs.by(|it| Some((it.origin.identity, it.origin.digest)));
    pairs.by(|it| Some((it.origin.file?, it.place, it.pools?)));
    pairs.by(|it| Some(it.origin.identity));
    pairs.by(|it| Some((it.origin.file?, it.place)));
    if pairs.is_open() {
        let (before, after) = pairs.anchors();
        let gap = |anchors: &Anchors, it: &Candidate, line| {
            Some((it.origin.file?, it.place.facet, anchors.above(it, line)))
        };
        let (mut seen, mut unread_gaps) = (FxHashSet::default(), FxHashSet::default());
        for it in planned
            .iter()
            .filter(|it| seen.insert((it.origin.file, it.place.facet)))
        {
            let unread_lines = it
                .origin
                .file
                .into_iter()
                .flat_map(|file| &standings[file as usize].unread_lines);
            unread_gaps.extend(unread_lines.filter_map(|&line| gap(&after, it, line)));
        }
        for same_graphic in [true, false] {
            let key = |anchors: &Anchors, it: &Candidate| {
                let gap =
                    gap(anchors, it, it.origin.line).filter(|gap| !unread_gaps.contains(gap))?;
                Some((gap, it.kind, same_graphic.then_some(it.graphic)))
            };
            let is_likely = |old: &Candidate, new: &Candidate| {
                same_graphic
                    || old.origin.line == new.origin.line
                    || old.place.is_within(NEAR, new.place)
            };
            pairs.by_each(|it| key(&before, it), |it| key(&after, it), is_likely);
        }
        pairs.by(|it| {
            Some((
                it.origin.file?,
                it.origin.line,
                it.kind,
                it.graphic,
                it.place.facet,
            ))
        });
        pairs.by(|it| Some((it.origin.file?, it.origin.line, it.kind, it.place.point())));
    }
    pairs.of_planned
}

type Indexes = SmallVec<[u32; 2]>;

struct Pairs<'a> {
    stored: &'a [Candidate],
    planned: &'a [Candidate],
    of_planned: Vec<Option<usize>>,
    taken: Vec<bool>,
}

/// The paired objects of each file and facet in order of line, each as the index of the stored one.
struct Anchors(Vec<(Option<u32>, FacetId, u32, usize)>);

impl Anchors {
    fn new(paired: impl Iterator<Item = (Candidate, usize)>) -> Anchors {
        let mut anchors: Vec<_> = paired
            .map(|(it, index)| (it.origin.file, it.place.facet, it.origin.line, index))
            .collect();
        anchors.sort_unstable();
        Anchors(anchors)
    }

    /// The nearest paired object before a line of a candidate's file, on its facet.
    fn above(&self, it: &Candidate, line: u32) -> Option<usize> {
        let (file, facet) = (it.origin.file, it.place.facet);
        let end = self
            .0
            .partition_point(|anchor| (anchor.0, anchor.1, anchor.2) < (file, facet, line));
        self.0[..end]
            .last()
            .filter(|anchor| (anchor.0, anchor.1) == (file, facet))
            .map(|anchor| anchor.3)
    }
}

impl Pairs<'_> {
    fn is_open(&self) -> bool {
        self.taken.contains(&false) && self.of_planned.contains(&None)
    }

    /// Pairs what is the same at the start of both lists and at their end, which after a small edit is nearly all.
    fn unchanged_ends(&mut self) {
        let key = |it: &Candidate| (it.origin.identity, it.origin.digest);
        let is_same =
            |&(old, new): &(usize, usize)| key(&self.stored[old]) == key(&self.planned[new]);
        let (stored, planned) = (self.stored.len(), self.planned.len());
        let start = (0..stored).zip(0..planned).take_while(is_same).count();
        let end = (start..stored)
            .rev()
            .zip((start..planned).rev())
            .take_while(is_same);
        for (old, new) in (0..start).zip(0..).chain(end) {
            (self.taken[old], self.of_planned[new]) = (true, Some(old));
        }
    }

    fn anchors(&self) -> (Anchors, Anchors) {
        let paired = self
            .planned
            .iter()
            .zip(&self.of_planned)
            .filter_map(|(planned, stored)| Some((*planned, (*stored)?)));
        (
            Anchors::new(paired.clone().map(|(_, index)| (self.stored[index], index))),
            Anchors::new(paired),
        )
    }

    fn by<K: Hash + Eq>(&mut self, key: impl Fn(&Candidate) -> Option<K>) {
        self.by_each(&key, &key, |_, _| true);
    }

    /// Pairs the objects that are still alone and have the same key.
    fn by_each<K: Hash + Eq>(
        &mut self,
        of_stored: impl Fn(&Candidate) -> Option<K>,
        of_planned: impl Fn(&Candidate) -> Option<K>,
        accept: impl Fn(&Candidate, &Candidate) -> bool,
    ) {
        if !self.is_open() {
            return;
        }
        let mut numbers: FxHashMap<K, usize> = FxHashMap::default();
        let mut groups: Vec<(Indexes, Indexes)> = Vec::new();
        for (index, it) in self
            .stored
            .iter()
            .enumerate()
            .filter(|&(index, _)| !self.taken[index])
        {
            let Some(key) = of_stored(it) else { continue };
            let number = *numbers.entry(key).or_insert(groups.len());
            groups.resize_with(groups.len().max(number + 1), Default::default);
            groups[number].0.push(index as u32);
        }
        for (index, it) in self
            .planned
            .iter()
            .enumerate()
            .filter(|&(index, _)| self.of_planned[index].is_none())
        {
            if let Some(&number) = of_planned(it).and_then(|key| numbers.get(&key)) {
                groups[number].1.push(index as u32);
            }
        }
        for (mut stored, mut planned) in groups {
            stored.sort_by_key(|&index| self.stored[index as usize].origin.line);
            for (old, new) in self.likeliest(&mut stored, &mut planned) {
                if accept(&self.stored[old as usize], &self.planned[new as usize]) {
                    self.taken[old as usize] = true;
                    self.of_planned[new as usize] = Some(old as usize);
                }
            }
        }
    }

    /// Pairs in order. Where a few lines became more or fewer, order does not say which is which, but distance does.
    fn likeliest(&self, stored: &mut Indexes, planned: &mut Indexes) -> SmallVec<[(u32, u32); 2]> {
        const FEW: usize = 16;
        let mut pairs = SmallVec::new();
        while stored.len() != planned.len() && stored.len().max(planned.len()) <= FEW {
            let distance = |&(old, new): &(usize, usize)| {
                let (old, new) = (
                    self.stored[stored[old] as usize],
                    self.planned[planned[new] as usize],
                );
                old.place.distance(new.place).unwrap_or(u32::MAX)
            };
            let all =
                (0..stored.len()).flat_map(|old| (0..planned.len()).map(move |new| (old, new)));
            let Some((old, new)) = all.min_by_key(distance) else {
                break;
            };
            pairs.push((stored.remove(old), planned.remove(new)));
        }
        pairs.extend(stored.iter().copied().zip(planned.iter().copied()));
        pairs
    }
}
