//! What a step is given to work with.

use std::collections::BTreeMap;

use shardwright_content::{Content, Rng};
use shardwright_terrain::Terrain;

use super::decide::Held;
use super::doorways::Doorways;
use super::doubt::{Doubts, Gives};
use super::files::FileNumbers;
use super::{ChangeKind, Run, Scope, StepReport};
use crate::{Serial, World};

/// What the steps of one run share.
pub(super) struct RunState {
    /// Whether the world was empty when the run began.
    pub is_first_run: bool,
    pub files: FileNumbers,
    pub doubts: Doubts,
    pub doorways: Doorways,
}

/// A step's view of a run.
pub struct StepContext<'a, 'w> {
    /// The world. What a step adds to it directly is its own business; what it
    /// [places](StepContext::place) is reconciled on every run.
    pub world: &'w mut World,
    /// The step's report so far.
    pub report: StepReport,
    pub(crate) run: Run<'a>,
    pub(super) state: &'w mut RunState,
    /// Each object that it has added, changed or removed.
    counted: Vec<(ChangeKind, Serial)>,
    /// How many times each thing was held back.
    held: BTreeMap<Held, usize>,
}

/// What a step did, before the run's doors are settled.
pub(super) struct StepOutcome {
    pub report: StepReport,
    pub counted: Vec<(ChangeKind, Serial)>,
}

impl<'a, 'w> StepContext<'a, 'w> {
    pub(super) fn new(
        step: &str,
        world: &'w mut World,
        run: Run<'a>,
        state: &'w mut RunState,
    ) -> Self {
        StepContext {
            world,
            report: StepReport {
                step: step.into(),
                ..StepReport::default()
            },
            run,
            state,
            counted: Vec::new(),
            held: BTreeMap::new(),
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

    /// Randomness for one task of this step. The same world seed and task give the same numbers on
    /// every run.
    pub fn rng(&self, task: u64) -> Rng {
        crate::hash::stream(self.world.header.seed, &self.report.step, task, 0)
    }

    /// Counts a change to one object.
    pub(crate) fn count(&mut self, kind: ChangeKind, serial: Serial) {
        *self.report.count_of(kind) += 1;
        self.counted.push((kind, serial));
    }

    /// Whether the templates are what their authors meant. A broken file or a missing source may
    /// have held any of them, or an override of one.
    pub(crate) fn trusts_templates(&self) -> bool {
        self.state.doubts.about(Gives::TEMPLATES).is_none()
    }

    /// Counts objects that would have followed their templates, if those could be trusted. The
    /// step counts them as kept itself.
    pub(crate) fn hold_for_templates(&mut self, count: usize) {
        if let Some(reason) = self
            .state
            .doubts
            .about(Gives::TEMPLATES)
            .filter(|_| count > 0)
        {
            self.report.held += count;
            *self
                .held
                .entry(Held {
                    reason,
                    change: ChangeKind::Change,
                })
                .or_default() += count;
        }
    }

    /// Counts objects that stay as they are, or stay away, although the sources say otherwise.
    pub(super) fn hold(&mut self, held: Held, count: usize) {
        if held.change != ChangeKind::Add {
            self.report.kept += count;
        }
        self.report.held += count;
        *self.held.entry(held).or_default() += count;
    }

    pub(crate) fn leave_out(&mut self, reason: &'static str, count: usize) {
        if count > 0 {
            *self.report.left_out.entry(reason).or_default() += count;
        }
    }

    pub(super) fn finish(mut self) -> StepOutcome {
        for entry in &self.content().left_out {
            if entry.subject.name() == self.report.step {
                self.leave_out(entry.reason, 1);
            }
        }
        for (Held { reason, change }, count) in self.held {
            let noun = match change {
                ChangeKind::Add => "addition",
                ChangeKind::Change => "change",
                ChangeKind::Remove => "removal",
            };
            if let Some(cure) = self.state.doubts.blame(reason) {
                let note = format!("{count} {noun}(s) are held back until {cure}");
                self.report.notes.push(note);
            }
        }
        StepOutcome {
            report: self.report,
            counted: self.counted,
        }
    }
}
