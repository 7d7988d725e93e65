//! What a step is given to work with.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Content, Damage, FileId, Rng, Text};
use shardwright_terrain::Terrain;

use super::{Change, ChangeKind, Run, Scope, StepReport};
use crate::{OriginFile, Serial, World};

/// A step's view of a run.
pub struct StepContext<'a, 'w> {
    /// The world. What a step adds to it directly is its own business; what it [places](StepContext::place) is
    /// reconciled on every run.
    pub world: &'w mut World,
    /// The step's report so far.
    pub report: StepReport,
    pub(crate) run: Run<'a>,
    pub(super) files: &'w mut Files,
}

impl<'a, 'w> StepContext<'a, 'w> {
    pub(super) fn new(step: &str, world: &'w mut World, run: Run<'a>, files: &'w mut Files) -> Self {
        StepContext { world, report: StepReport { step: step.into(), ..StepReport::default() }, run, files }
    }

    /// The content.
    pub fn content(&self) -> &'a Content {
        self.run.content
    }

    /// The client files, if there are any.
    pub fn terrain(&self) -> Option<&'a Terrain> {
        self.run.client.terrain()
    }

    /// What the run may change.
    pub fn scope(&self) -> &'a Scope {
        self.run.scope
    }

    /// Randomness for one task of this step. The same world seed and task give the same numbers on every run.
    pub fn rng(&self, task: u64) -> Rng {
        crate::hash::stream(self.world.header.seed, &self.report.step, task, 0)
    }

    /// Counts a change that is made, or for a removal about to be made, to one object.
    pub(crate) fn count(&mut self, kind: ChangeKind, serial: Serial) {
        match kind {
            ChangeKind::Add => self.report.added += 1,
            ChangeKind::Change => self.report.changed += 1,
            ChangeKind::Remove => self.report.removed += 1,
        }
        if self.run.list_changes {
            self.report.changes.extend(self.world.get(serial).map(|entity| Change { kind, entity: entity.clone() }));
        }
    }

    pub(crate) fn leave_out(&mut self, reason: &'static str, count: usize) {
        if count > 0 {
            *self.report.left_out.entry(reason).or_default() += count;
        }
    }

    pub(super) fn finish(mut self) -> StepReport {
        let step = self.report.step.clone();
        for entry in self.content().left_out.iter().filter(|entry| entry.step == step) {
            self.leave_out(entry.reason, 1);
        }
        self.report
    }
}

/// What a run knows of the files that the world's objects came from.
pub(super) struct Files {
    by_location: FxHashMap<PathBuf, u32>,
    /// The world's number for each of the content's files that has placed something in this run.
    numbers: Vec<Option<u32>>,
    damaged: FxHashSet<PathBuf>,
    removals_under: Vec<PathBuf>,
}

/// Whether an object that its file no longer declares may be removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Sound,
    Damaged,
    OutsideRun,
}

impl Files {
    pub fn new(world: &World, run: Run) -> Files {
        let content = run.content;
        let damaged = content.diagnostics.iter().filter(|diagnostic| diagnostic.code.damage != Damage::None);
        let sources = || content.settings().sources.iter().map(|source| source.path.clone()).collect();
        Files {
            by_location: world.header.files.iter().map(OriginFile::location).zip(0..).collect(),
            numbers: vec![None; content.files().len()],
            damaged: damaged.filter_map(|diagnostic| Some(content.file(diagnostic.span.file)?.path.clone())).collect(),
            removals_under: run.scope.removals_under.clone().unwrap_or_else(sources),
        }
    }

    /// The world's number for one of the content's files.
    pub fn number(&mut self, id: FileId, content: &Content, world: &mut World) -> Option<u32> {
        let (file, number) = (content.file(id)?, &mut self.numbers[id.0 as usize]);
        Some(*number.get_or_insert_with(|| {
            let source = Text::new(content.settings().sources[file.source].path.to_string_lossy());
            let (known, stored) = (&mut world.header.files, OriginFile { source, path: file.relative.clone() });
            let number = *self.by_location.entry(stored.location()).or_insert(known.len() as u32);
            match known.get_mut(number as usize) {
                Some(earlier) => *earlier = stored,
                None => known.push(stored),
            }
            number
        }))
    }

    /// The standing of each of the world's files.
    pub fn standings(&self, world: &World) -> Vec<Standing> {
        let standing = |location: &Path| {
            if !self.removals_under.iter().any(|root| location.starts_with(root)) {
                Standing::OutsideRun
            } else if location.ancestors().any(|path| self.damaged.contains(path)) {
                Standing::Damaged
            } else {
                Standing::Sound
            }
        };
        world.header.files.iter().map(|file| standing(&file.location())).collect()
    }
}
