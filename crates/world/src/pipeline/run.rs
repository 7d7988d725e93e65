//! One run of some steps, from what it works on to what it did.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use shardwright_content::{Content, FacetId, Place, Rect, Zone};
use shardwright_terrain::Terrain;

use super::context::{RunState, StepOutcome};
use super::doorways::{Doorways, Settled};
use super::doubt::{Doubts, Gives};
use super::files::FileNumbers;
use super::{ChangeKind, Step, StepContext, StepReport};
use crate::{ChangeSet, EntityKind, Serial, StandardStep, World};

/// The part of a world that a run may change. The default is all of it.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    /// Only these steps; all if empty.
    pub steps: Vec<String>,
    /// Only this facet.
    pub facet: Option<FacetId>,
    /// Only this rectangle.
    pub area: Option<Rect>,
    /// Only this region.
    pub region: Option<Zone>,
    /// Only objects from files at or under these paths may be removed; unset is the content's
    /// sources.
    pub removals_under: Option<Vec<PathBuf>>,
}

impl Scope {
    /// Whether a place is on the facet, in the area and in the region.
    pub fn contains(&self, place: Place) -> bool {
        self.facet.is_none_or(|facet| facet == place.facet)
            && self.area.is_none_or(|area| area.contains(place.x, place.y))
            && self.region.as_ref().is_none_or(|zone| zone.contains(place))
    }

    /// Whether it has every step and every place.
    pub fn is_whole(&self) -> bool {
        self.steps.is_empty()
            && self.facet.is_none()
            && self.area.is_none()
            && self.region.is_none()
    }

    pub(super) fn has_step(&self, name: &str) -> bool {
        self.steps.is_empty() || self.steps.iter().any(|step| step == name)
    }
}

/// The client files of a run.
#[derive(Debug, Clone, Copy, Default)]
pub enum Client<'a> {
    /// The shard has none.
    #[default]
    Absent,
    /// They are open.
    Open(&'a Terrain),
    /// The shard has some, which could not be opened. Steps that would use them wait.
    Unavailable,
}

impl<'a> Client<'a> {
    /// The terrain, if it is open.
    pub fn terrain(self) -> Option<&'a Terrain> {
        match self {
            Client::Open(terrain) => Some(terrain),
            Client::Absent | Client::Unavailable => None,
        }
    }
}

/// What one run of a pipeline works from.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// The content.
    pub content: &'a Content,
    /// The client files.
    pub client: Client<'a>,
    /// What may change.
    pub scope: &'a Scope,
    /// The world's sources that are missing or empty, so that the content lacks something.
    pub absent_sources: &'a [PathBuf],
    /// The sources that the world has not read before.
    pub new_sources: &'a [PathBuf],
    /// Whether the era or the sets differ from those of the last run.
    pub options_changed: bool,
    /// Whether the reports list each change, and not only count them.
    pub list_changes: bool,
}

/// What one run of a pipeline did.
#[derive(Debug, Clone)]
pub struct RunOutcome {
    /// The steps that were in scope, in order.
    pub steps: Vec<StepReport>,
    /// Each entity that it touched, as it was before and after.
    pub changes: ChangeSet,
}

impl Run<'_> {
    /// Whether the run may remove what a file placed.
    pub(super) fn may_remove_from(&self, file: &Path) -> bool {
        match &self.scope.removals_under {
            Some(roots) => roots.iter().any(|root| file.starts_with(root)),
            None => {
                let mut sources = self.content.settings().sources.iter();
                sources.any(|source| file.starts_with(&source.path))
            }
        }
    }

    pub(super) fn execute<'s>(
        self,
        steps: impl Iterator<Item = &'s dyn Step>,
        world: &mut World,
        starting: &mut dyn FnMut(&str),
    ) -> RunOutcome {
        let had_doors = world.of_kind(EntityKind::Door).next().is_some();
        let kept_locks = world.header.kept_locks.clone();
        let mut state = self.prepare(world);
        world.start_recording();

        let mut outcomes = Vec::new();
        for step in steps {
            starting(step.name());
            let mut context = StepContext::new(step.name(), world, self, &mut state);
            step.run(&mut context);
            outcomes.push(context.finish());
        }
        let settled = state
            .doorways
            .settle(world, self.content, had_doors, &kept_locks);
        count_settled_doors(&mut outcomes, settled);
        state
            .doubts
            .remember(&mut world.header, self, state.is_first_run);

        let changes = world.finish_recording();
        let mut steps = Vec::new();
        for StepOutcome {
            mut report,
            counted,
        } in outcomes
        {
            if self.list_changes {
                let serials = counted.into_iter().map(|(_, serial)| serial);
                report.changes = serials
                    .filter_map(|serial| changes.change_of(serial, world))
                    .collect();
            }
            steps.push(report);
        }
        RunOutcome { steps, changes }
    }

    fn prepare(self, world: &mut World) -> RunState {
        let doubts = Doubts::new(world, self);
        // A facet stays as it was while the file that defines it may be unreadable.
        if doubts.about(Gives::FACETS).is_none() {
            for facet in self.content.facets().iter() {
                world.header.facets.define(facet.clone());
            }
        }
        let mut files = FileNumbers::new(&world.header, self.content);
        for id in doubts.side_files() {
            files.number(id, self.content, &mut world.header);
        }
        RunState {
            is_first_run: world.is_empty(),
            files,
            doubts,
            doorways: Doorways::new(world),
        }
    }
}

/// Corrects the steps' counts: a door that one step removed and another added is one changed door.
fn count_settled_doors(outcomes: &mut [StepOutcome], settled: Settled) {
    let kept_serials: FxHashSet<Serial> = settled.same_doors.values().copied().collect();
    for StepOutcome { report, counted } in outcomes.iter_mut().filter(|_| !kept_serials.is_empty())
    {
        counted.retain_mut(|(kind, serial)| {
            if let Some(&old) = settled.same_doors.get(serial) {
                report.added -= 1;
                report.changed += 1;
                *kind = ChangeKind::Change;
                *serial = old;
            } else if *kind == ChangeKind::Remove && kept_serials.contains(serial) {
                report.removed -= 1;
                return false;
            }
            true
        });
    }

    // The rest is told under `doors` or, in a run without that step, under the first.
    let position = outcomes
        .iter()
        .position(|outcome| outcome.report.step == StandardStep::Doors.name());
    let Some(StepOutcome { report, counted }) = outcomes.get_mut(position.unwrap_or(0)) else {
        return;
    };
    for serial in settled.displaced {
        if !kept_serials.contains(&serial) {
            report.removed += 1;
            counted.push((ChangeKind::Remove, serial));
        }
    }
    report.notes.extend(settled.notes);
    // A step that has something to show for itself was not skipped altogether.
    if report.differences() > 0 {
        report.notes.extend(report.skipped.take());
    }
}
