//! What a world's file remembers of its last runs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shardwright_content::{Facets, Text};

use crate::pipeline::DoubtMemory;
use crate::{ChangeSet, Entity, Header, KeptLock, ProvenanceFile, StepReport, World};

/// How many runs can be taken back.
pub const RUNS_KEPT: usize = 20;

/// One run, as `history` lists it.
#[derive(Debug, Clone, PartialEq)]
pub struct RunRecord {
    /// Its number. The next run after one that was taken back gets that one's number.
    pub number: u32,
    /// When it was saved, in UTC, as in `2027-01-31T18:05:00Z`.
    pub time: String,
    /// What it changed.
    pub summary: RunSummary,
}

/// What a run changed. As JSON this is part of the world's format.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RunSummary {
    /// The steps that changed something.
    pub steps: Vec<StepCounts>,
    /// What it removed.
    pub removals: Removals,
    /// Each change to the remembered settings, as a phrase.
    pub settings: Vec<String>,
}

/// How many objects one step added, changed and removed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it")]
pub struct StepCounts {
    pub step: Text,
    pub added: usize,
    pub changed: usize,
    pub removed: usize,
}

/// What a run removed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Removals {
    /// Objects that a step had placed. One with parts counts once.
    pub objects: usize,
    /// Creatures and items that a spawner had made.
    pub spawns: usize,
    /// The files that had placed those objects and spawners, with how many went from each.
    pub files: BTreeMap<Text, usize>,
}

impl RunSummary {
    /// Sums up a run that has just been made on a world.
    pub fn new(steps: &[StepReport], changes: &ChangeSet, world: &World) -> RunSummary {
        let counts = steps
            .iter()
            .filter(|step| step.differences() > 0)
            .map(|step| StepCounts {
                step: step.step.clone(),
                added: step.added,
                changed: step.changed,
                removed: step.removed,
            });
        RunSummary {
            steps: counts.collect(),
            removals: Removals::of(changes, world),
            settings: Vec::new(),
        }
    }
}

impl Removals {
    fn of(changes: &ChangeSet, world: &World) -> Removals {
        let mut removals = Removals::default();
        for entity in changes.removed().filter(|entity| entity.parent.is_none()) {
            let declared: Option<&Entity> = match entity.spawner {
                Some(spawner) => {
                    removals.spawns += 1;
                    changes.before(spawner).or(world.get(spawner))
                }
                None => {
                    removals.objects += 1;
                    Some(entity)
                }
            };
            if let Some((file, _)) = declared.and_then(|entity| world.header.provenance_of(entity))
            {
                *removals.files.entry(file.path.clone()).or_default() += 1;
            }
        }
        removals
    }

    /// Whether nothing was removed.
    pub fn is_empty(&self) -> bool {
        self.objects + self.spawns == 0
    }
}

/// A run with all that [`World::take_back`] needs.
#[derive(Debug, Clone)]
pub struct PastRun {
    /// Its number, time and summary.
    pub record: RunRecord,
    pub(crate) changes: ChangeSet,
    pub(crate) header_before: HeaderBefore,
}

/// What a run can change of a header, as it was before. As JSON this is part of the world's format.
///
/// The clock and the serials issued are not here: time does not run backwards, and no serial is
/// given out twice.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct HeaderBefore {
    seed: u64,
    facets: Facets,
    settings: Option<String>,
    /// The files that the run found in another place, by number.
    moved_files: BTreeMap<u32, ProvenanceFile>,
    doubts: DoubtMemory,
    pub kept_locks: Vec<KeptLock>,
}

impl HeaderBefore {
    pub fn new(before: &Header, after: &Header) -> HeaderBefore {
        let mut moved_files = BTreeMap::new();
        for (number, (old, new)) in (0..).zip(before.files.iter().zip(&after.files)) {
            if old != new {
                moved_files.insert(number, old.clone());
            }
        }
        HeaderBefore {
            seed: before.seed,
            facets: before.facets.clone(),
            settings: before.settings.clone(),
            moved_files,
            doubts: before.doubts.clone(),
            kept_locks: before.kept_locks.clone(),
        }
    }

    /// Puts all but the locks back, which have to be merged with what people did since.
    pub fn restore(&self, header: &mut Header) {
        header.seed = self.seed;
        header.settings = self.settings.clone();
        header.doubts = self.doubts.clone();
        // A facet that the run defined stays, as people may have gone there.
        for facet in self.facets.iter() {
            header.facets.define(facet.clone());
        }
        for (&number, old) in &self.moved_files {
            if let Some(file) = header.files.get_mut(number as usize) {
                *file = old.clone();
            }
        }
    }
}
