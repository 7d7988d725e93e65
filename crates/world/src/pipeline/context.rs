//! What a step is given to work with.

use shardwright_content::{Content, Rng};
use shardwright_terrain::Terrain;

use super::files::Files;
use super::{Change, ChangeKind, Run, Scope, StepReport};
use crate::{Serial, World};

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
    pub(super) fn new(
        step: &str,
        world: &'w mut World,
        run: Run<'a>,
        files: &'w mut Files,
    ) -> Self {
        StepContext {
            world,
            report: StepReport {
                step: step.into(),
                ..StepReport::default()
            },
            run,
            files,
        }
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
            self.report
                .changes
                .extend(self.world.get(serial).map(|entity| Change {
                    kind,
                    entity: entity.clone(),
                }));
        }
    }

    /// Whether the templates are what their authors meant. A broken file or a missing source may
    /// have held any of them, or an override of one.
    #[allow(dead_code)]
    pub(crate) fn trusts_templates(&self) -> bool {
        !self.run.is_incomplete()
    }

    /// Counts objects that would have followed their templates, if those could be trusted.
    #[allow(dead_code)]
    pub(crate) fn hold_for_templates(&mut self, count: usize) {
        self.report.held += count;
    }

    pub(crate) fn leave_out(&mut self, reason: &'static str, count: usize) {
        if count > 0 {
            *self.report.left_out.entry(reason).or_default() += count;
        }
    }

    pub(super) fn finish(mut self) -> StepReport {
        let step = self.report.step.clone();
        for entry in self
            .content()
            .left_out
            .iter()
            .filter(|entry| entry.step == step)
        {
            self.leave_out(entry.reason, 1);
        }
        self.report
    }
}
