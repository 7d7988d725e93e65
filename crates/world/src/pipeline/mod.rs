//! The pipeline: steps that bring a world into line with its content.

mod context;
mod files;
mod matching;
mod reconcile;
mod report;

use std::path::PathBuf;

pub use context::StepContext;
pub use reconcile::Planned;
pub use report::{Change, ChangeKind, SpawnNames, StepReport};
use shardwright_content::{Content, FacetId, Place, Rect, nearest};
use shardwright_terrain::Terrain;

use crate::World;

/// One stage of generating a world.
pub trait Step {
    /// Its name, by which `--only` picks it and entities remember it.
    fn name(&self) -> &str;

    /// The steps that must run before it. Otherwise steps run in the order in which they were added.
    fn after(&self) -> &[&str] {
        &[]
    }

    /// Does the work, usually by planning objects and handing them to [`StepContext::place`].
    fn run(&self, context: &mut StepContext);
}

/// A pipeline that cannot be built or run as asked.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PipelineError(String);

/// Collects steps for a [`Pipeline`].
#[derive(Default)]
pub struct PipelineBuilder {
    steps: Vec<Box<dyn Step>>,
}

impl PipelineBuilder {
    /// Adds a step.
    pub fn step(mut self, step: impl Step + 'static) -> PipelineBuilder {
        self.steps.push(Box::new(step));
        self
    }

    /// Puts the steps in order. Each needs a name of its own, and those that it comes after.
    pub fn build(self) -> Result<Pipeline, PipelineError> {
        let (mut waiting, mut steps) = (self.steps, Vec::<Box<dyn Step>>::new());
        while let Some(first) = waiting.first() {
            let is_in = |name: &&str| steps.iter().any(|step| step.name() == *name);
            let Some(ready) = waiting
                .iter()
                .position(|step| step.after().iter().all(is_in))
            else {
                let (name, after) = (
                    first.name(),
                    first
                        .after()
                        .iter()
                        .find(|name| !is_in(name))
                        .unwrap_or(&""),
                );
                return Err(PipelineError(format!(
                    "step `{name}` comes after `{after}`, which is missing or waits for it"
                )));
            };
            if is_in(&waiting[ready].name()) {
                return Err(PipelineError(format!(
                    "two steps are named `{}`",
                    waiting[ready].name()
                )));
            }
            steps.push(waiting.remove(ready));
        }
        Ok(Pipeline { steps })
    }
}

/// Steps in order. The default is the standard six.
pub struct Pipeline {
    steps: Vec<Box<dyn Step>>,
}

impl Default for Pipeline {
    fn default() -> Pipeline {
        Pipeline {
            steps: Pipeline::standard().steps,
        }
    }
}

/// The part of a world that a run may change. The default is all of it.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    /// Only these steps; all if empty.
    pub steps: Vec<String>,
    /// Only this facet.
    pub facet: Option<FacetId>,
    /// Only this rectangle.
    pub area: Option<Rect>,
    /// Only objects from files at or under these paths may be removed; unset is the content's sources.
    pub removals_under: Option<Vec<PathBuf>>,
}

impl Scope {
    /// Whether a place is on the facet and in the area.
    pub fn contains(&self, place: Place) -> bool {
        self.facet.is_none_or(|facet| facet == place.facet)
            && self.area.is_none_or(|area| area.contains(place.x, place.y))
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
        if let Client::Open(terrain) = self {
            Some(terrain)
        } else {
            None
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
    /// Whether a source that belongs to the world could not be found, so that the content lacks something.
    pub lacks_source: bool,
    /// Whether the reports list each change, and not only count them.
    pub list_changes: bool,
}

impl Pipeline {
    /// A builder without steps.
    pub fn builder() -> PipelineBuilder {
        PipelineBuilder::default()
    }

    /// A builder with `decorations`, `doors`, `signs`, `teleporters`, `spawners` and `spawn`.
    pub fn standard() -> PipelineBuilder {
        use crate::steps::{Decorations, Doors, Signs, Spawn, Spawners, Teleporters};
        Pipeline::builder()
            .step(Decorations)
            .step(Doors)
            .step(Signs)
            .step(Teleporters)
            .step(Spawners)
            .step(Spawn)
    }

    /// The names of its steps, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.steps.iter().map(|step| step.name())
    }

    /// Makes sure that it has steps of these names.
    pub fn require(&self, names: &[String]) -> Result<(), PipelineError> {
        let Some(unknown) = names
            .iter()
            .find(|name| !self.names().any(|known| known == *name))
        else {
            return Ok(());
        };
        Err(PipelineError(match nearest(unknown, self.names()) {
            Some(near) => format!("there is no step `{unknown}`; did you mean `{near}`?"),
            None => {
                format!(
                    "there is no step `{unknown}`; the steps are {}",
                    self.names().collect::<Vec<_>>().join(", ")
                )
            }
        }))
    }

    /// Runs the steps that are in scope on a world in memory. `starting` is told the name of each.
    pub fn run(
        &self,
        world: &mut World,
        run: Run,
        starting: &mut dyn FnMut(&str),
    ) -> Vec<StepReport> {
        // A facet stays defined while its file cannot be read, and while anything may still be on it.
        if !run.is_incomplete() || world.is_empty() {
            run.content
                .facets()
                .iter()
                .for_each(|facet| world.header.facets.define(facet.clone()));
        }
        let mut files = files::Files::new(world, run);
        let wanted = |name: &str| {
            run.scope.steps.is_empty() || run.scope.steps.iter().any(|wanted| wanted == name)
        };
        let run_step = |step: &dyn Step| {
            starting(step.name());
            let mut context = StepContext::new(step.name(), world, run, &mut files);
            step.run(&mut context);
            context.finish()
        };
        self.steps
            .iter()
            .map(|step| &**step)
            .filter(|step| wanted(step.name()))
            .map(run_step)
            .collect()
    }
}

impl Run<'_> {
    /// Whether a whole source or file is missing from the content, so that the lack of something proves nothing.
    pub(crate) fn is_incomplete(&self) -> bool {
        self.lacks_source || self.content.has_unreadable_file()
    }
}
