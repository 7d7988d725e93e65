//! Which of a world's objects each planned object is.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use shardwright_content::{FacetId, Place};
use smallvec::SmallVec;

use crate::{Entity, EntityKind, Origin};

/// What matching knows of an object, planned or stored.
#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate {
    pub origin: Origin,
    pub place: Place,
    kind: EntityKind,
    graphic: u16,
}

impl Candidate {
    pub fn of(entity: &Entity) -> Option<Candidate> {
        let (place, graphic) = crate::door::when_closed(entity);
        Some(Candidate { origin: entity.origin?, place, kind: entity.kind, graphic })
    }
}

/// For each planned object, the index of the stored one that it is.
///
/// Identity decides first, across files and sources. What is left over in one file is then paired the way a diff
/// pairs changed lines. In a damaged file an unreadable line also leaves an object over, so less is inferred there.
pub(super) fn pair(
    stored: &[Candidate],
    planned: &[Candidate],
    is_damaged: impl Fn(u32) -> bool,
) -> Vec<Option<usize>> {
    let mut pairs = Pairs { stored, planned, of_planned: vec![None; planned.len()], taken: vec![false; stored.len()] };
    pairs.by(|it| Some((it.origin.identity, it.origin.digest)));
    pairs.by(|it| Some(it.origin.identity));
    pairs.by(|it| Some((it.origin.file?, it.place)));
    if pairs.is_open() {
        let (before, after) = pairs.anchors();
        let sound_file = |it: &Candidate| it.origin.file.filter(|&file| !is_damaged(file));
        for same_graphic in [true, false] {
            let gap = |anchors: &Anchors, it: &Candidate| {
                Some((sound_file(it)?, it.place.facet, anchors.above(it), it.kind, same_graphic.then_some(it.graphic)))
            };
            pairs.by_each(|it| gap(&before, it), |it| gap(&after, it));
        }
        pairs.by(|it| Some((it.origin.file?, it.origin.line, it.kind, it.graphic, it.place.facet)));
        pairs.by(|it| Some((it.origin.file?, it.origin.line, it.kind, it.place.point())));
    }
    pairs.of_planned
}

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
        let mut anchors: Vec<_> =
            paired.map(|(it, index)| (it.origin.file, it.place.facet, it.origin.line, index)).collect();
        anchors.sort_unstable();
        Anchors(anchors)
    }

    /// The nearest paired object on an earlier line.
    fn above(&self, it: &Candidate) -> Option<usize> {
        let (file, facet) = (it.origin.file, it.place.facet);
        let end = self.0.partition_point(|anchor| (anchor.0, anchor.1, anchor.2) < (file, facet, it.origin.line));
        self.0[..end].last().filter(|anchor| (anchor.0, anchor.1) == (file, facet)).map(|anchor| anchor.3)
    }
}

impl Pairs<'_> {
    fn is_open(&self) -> bool {
        self.taken.contains(&false) && self.of_planned.contains(&None)
    }

    fn anchors(&self) -> (Anchors, Anchors) {
        let paired =
            self.planned.iter().zip(&self.of_planned).filter_map(|(planned, stored)| Some((*planned, (*stored)?)));
        (Anchors::new(paired.clone().map(|(_, index)| (self.stored[index], index))), Anchors::new(paired))
    }

    fn by<K: Hash + Eq>(&mut self, key: impl Fn(&Candidate) -> Option<K>) {
        self.by_each(&key, &key);
    }

    /// Pairs the objects that are still alone and have the same key.
    fn by_each<K: Hash + Eq>(
        &mut self,
        of_stored: impl Fn(&Candidate) -> Option<K>,
        of_planned: impl Fn(&Candidate) -> Option<K>,
    ) {
        if !self.is_open() {
            return;
        }
        type Indexes = SmallVec<[u32; 2]>;
        let mut numbers: FxHashMap<K, usize> = FxHashMap::default();
        let mut groups: Vec<(Indexes, Indexes)> = Vec::new();
        for (index, it) in self.stored.iter().enumerate().filter(|&(index, _)| !self.taken[index]) {
            let Some(key) = of_stored(it) else { continue };
            let number = *numbers.entry(key).or_insert(groups.len());
            groups.resize_with(groups.len().max(number + 1), Default::default);
            groups[number].0.push(index as u32);
        }
        for (index, it) in self.planned.iter().enumerate().filter(|&(index, _)| self.of_planned[index].is_none()) {
            if let Some(&number) = of_planned(it).and_then(|key| numbers.get(&key)) {
                groups[number].1.push(index as u32);
            }
        }
        for (mut stored, mut planned) in groups {
            stored.sort_by_key(|&index| self.stored[index as usize].origin.line);
            self.pair_nearest(&mut stored, &mut planned);
            stored.into_iter().zip(planned).for_each(|(stored, planned)| self.join(stored, planned));
        }
    }

    /// Where a few lines became more or fewer, their order does not say which is which, but their distance does.
    fn pair_nearest(&mut self, stored: &mut SmallVec<[u32; 2]>, planned: &mut SmallVec<[u32; 2]>) {
        const FEW: usize = 16;
        while stored.len() != planned.len() && stored.len().max(planned.len()) <= FEW {
            let distance = |&(old, new): &(usize, usize)| {
                let (old, new) = (self.stored[stored[old] as usize], self.planned[planned[new] as usize]);
                old.place.distance(new.place).unwrap_or(u32::MAX)
            };
            let all = (0..stored.len()).flat_map(|old| (0..planned.len()).map(move |new| (old, new)));
            let Some((old, new)) = all.min_by_key(distance) else { return };
            self.join(stored.remove(old), planned.remove(new));
        }
    }

    fn join(&mut self, stored: u32, planned: u32) {
        self.taken[stored as usize] = true;
        self.of_planned[planned as usize] = Some(stored as usize);
    }
}
