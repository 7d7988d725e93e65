//! Bringing a shard's world into line with its sources.

use std::collections::BTreeSet;
use std::path::PathBuf;

use shardwright_content::{FileInSet, Rect};
use shardwright_world::{
    Pipeline, Removals, Run, RunOutcome, RunSummary, Runtime, Scope, StepReport, World,
};

use super::Shard;
use crate::Error;
use crate::inputs::Inputs;
use crate::remembered::as_world_names_it;
use crate::settings::has_name;

/// What one run of the pipeline is to do. The default is everything.
#[derive(Debug, Clone, Default)]
pub struct Generate {
    /// Only these steps; all if empty.
    pub only: Vec<String>,
    /// Only the facet of this name.
    pub facet: Option<String>,
    /// Only this rectangle.
    pub area: Option<Rect>,
    /// Only the regions of this name.
    pub region: Option<String>,
    /// Whether to list each change in the report and make none.
    pub dry_run: bool,
}

/// What a run of the pipeline did. Diagnostics in the content are among [`Shard::content`]'s
/// diagnostics.
#[derive(Debug, Clone)]
pub struct Report {
    /// The steps that were in scope, in order.
    pub steps: Vec<StepReport>,
    /// What it removed, and what it changed of the remembered settings.
    pub summary: RunSummary,
    /// Whether every file of the content and of the client could be read. If not, the rest was
    /// still done.
    pub is_complete: bool,
    /// After a dry run, the world as it would be.
    pub world_after: Option<World>,
}

impl Report {
    /// How many objects were added, changed or removed.
    pub fn differences(&self) -> usize {
        self.steps.iter().map(StepReport::differences).sum()
    }
}

impl Shard {
    /// Reads the sources anew, and brings the world into line with them in one transaction, which
    /// [`Shard::undo`] can take back.
    pub fn generate(&mut self, request: &Generate) -> Result<Report, Error> {
        self.generate_with_progress(request, &mut |_| {})
    }

    /// As [`Shard::generate`]. `starting` is told of `reading`, of each step by name, and of
    /// `saving`.
    pub fn generate_with_progress(
        &mut self,
        request: &Generate,
        starting: &mut dyn FnMut(&str),
    ) -> Result<Report, Error> {
        let known_steps = self.pipeline.require(&request.only);
        known_steps.map_err(|cause| Error::Settings(cause.to_string()))?;
        self.save()?;
        starting("reading");
        self.inputs = Inputs::unread(&self.named);
        self.runtime = Runtime::default();
        self.refresh()?;
        let scope = self.scope_of(request)?;

        if request.dry_run {
            let mut world = self.world.clone();
            let outcome = run(
                &self.pipeline,
                &self.inputs,
                &mut world,
                scope,
                true,
                starting,
            )?;
            let report = self.report(outcome.steps.clone(), &outcome, &world);
            return Ok(Report {
                world_after: Some(world),
                ..report
            });
        }
        self.begin()?;
        let outcome = self.run_and_remember(scope, starting);
        let mut outcome = outcome.inspect_err(|_| self.abandon())?;
        let steps = std::mem::take(&mut outcome.steps);
        let report = self.report(steps, &outcome, &self.world);

        starting("saving");
        // A run that only found its objects on other lines is not what `undo` should take back.
        if outcome.changes.is_noticeable() || !report.summary.settings.is_empty() {
            self.commit(|store, world| store.commit_run(world, &outcome.changes, &report.summary))?;
        } else {
            self.save()?;
        }
        Ok(report)
    }

    fn scope_of(&self, request: &Generate) -> Result<Scope, Error> {
        let facets = self.content().facets();
        let facet = request.facet.as_ref().map(|name| facets.require(name));
        let facet = facet.transpose().map_err(Error::Settings)?;
        let facet = facet.map(|facet| facet.id);
        let region = request.region.as_ref();
        let region = region.map(|name| self.content().zone(name, facet));
        Ok(Scope {
            steps: request.only.clone(),
            facet,
            area: request.area,
            region: region.transpose().map_err(Error::Settings)?,
            removals_under: None,
        })
    }

    fn run_and_remember(
        &mut self,
        scope: Scope,
        starting: &mut dyn FnMut(&str),
    ) -> Result<RunOutcome, Error> {
        let is_whole = scope.is_whole() && self.inputs.terrain.is_ok();
        let outcome = run(
            &self.pipeline,
            &self.inputs,
            &mut self.world,
            scope,
            false,
            starting,
        )?;
        self.inputs.remembered.note_run(&self.world, is_whole);
        self.inputs.store_in(&mut self.world.header)?;
        Ok(outcome)
    }

    fn report(&self, steps: Vec<StepReport>, outcome: &RunOutcome, world: &World) -> Report {
        let mut summary = RunSummary::new(&steps, &outcome.changes, world);
        summary.settings = self.inputs.remembered.changes();
        summary
            .settings
            .extend(self.sets_gone_off(&summary.removals));
        Report {
            summary,
            steps,
            is_complete: !self.content().has_unreadable_file() && self.inputs.terrain.is_ok(),
            world_after: None,
        }
    }

    /// A phrase for each set that a run has emptied although nobody turned it off. The sources
    /// decide which sets are off by default, so that can change with them, and with the era.
    fn sets_gone_off(&self, removals: &Removals) -> Vec<String> {
        let content = self.content();
        let mut sets = BTreeSet::new();
        for FileInSet { file, set } in &content.files_off {
            let file = content.file(*file);
            if file.is_some_and(|file| removals.files.contains_key(&file.relative))
                && !has_name(&self.inputs.remembered.settings.unset, set)
            {
                sets.insert(set);
            }
        }
        let phrases = sets.into_iter().map(|set| {
            format!("left out the set `{set}`, which is off unless `--set {set}` names it")
        });
        phrases.collect()
    }
}

fn run(
    pipeline: &Pipeline,
    inputs: &Inputs,
    world: &mut World,
    scope: Scope,
    list_changes: bool,
    starting: &mut dyn FnMut(&str),
) -> Result<RunOutcome, Error> {
    let remembered = &inputs.remembered;
    let in_world = |paths: &[PathBuf]| -> Vec<PathBuf> {
        paths.iter().map(|path| as_world_names_it(path)).collect()
    };
    let run = Run {
        content: &inputs.content,
        client: inputs.client(),
        scope: &Scope {
            removals_under: Some(in_world(&remembered.removals_under()?)),
            ..scope
        },
        absent_sources: &in_world(&remembered.absent),
        new_sources: &in_world(&remembered.new_sources()),
        options_changed: remembered.options_changed,
        list_changes,
    };
    inputs.prepare(&mut world.header);
    let outcome = pipeline.run(world, run, starting);
    inputs.check_client()?;
    Ok(outcome)
}
