//! The pipeline: steps that bring a world into line with its content.
//!
//! A step plans every object that its content calls for. [`StepContext::place`] then pairs the plan
//! with the world (`pairing`), decides what to do about each difference (`decide`, which asks
//! `doubt` what to hold back), and applies that (`reconcile`). When all steps are done, `doorways`
//! gives each lock to the door that it belongs to.

mod context;
mod decide;
mod doorways;
mod doubt;
mod files;
mod pairing;
mod planned;
mod reconcile;
mod report;
mod run;

use shardwright_content::nearest;

pub use self::context::StepContext;
pub(crate) use self::doubt::DoubtMemory;
pub(crate) use self::pairing::SAME_NEIGHBOURHOOD;
pub use self::planned::Planned;
pub use self::report::{SpawnNames, StepReport};
pub use self::run::{Client, Run, RunOutcome, Scope};
use crate::{ChangeKind, World};

/// One stage of generating a world.
pub trait Step {
    /// Its name, by which `--only` picks it and entities remember it.
    fn name(&self) -> &str;

    /// The steps that must run before it. Otherwise steps run in the order in which they were
    /// added.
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
        let mut waiting = self.steps;
        let mut pipeline = Pipeline { steps: Vec::new() };
        while let Some(first) = waiting.first() {
            let ready = waiting
                .iter()
                .position(|step| step.after().iter().all(|name| pipeline.has(name)));
            let Some(ready) = ready else {
                let awaited = first.after().iter().find(|name| !pipeline.has(name));
                return Err(PipelineError(format!(
                    "step `{}` comes after `{}`, which is missing or waits for it",
                    first.name(),
                    awaited.unwrap_or(&"")
                )));
            };
            let step = waiting.remove(ready);
            if pipeline.has(step.name()) {
                return Err(PipelineError(format!(
                    "two steps are named `{}`",
                    step.name()
                )));
            }
            pipeline.steps.push(step);
        }
        Ok(pipeline)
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

    fn has(&self, name: &str) -> bool {
        self.names().any(|known| known == name)
    }

    /// Makes sure that it has steps of these names.
    pub fn require(&self, names: &[String]) -> Result<(), PipelineError> {
        let Some(unknown) = names.iter().find(|name| !self.has(name)) else {
            return Ok(());
        };
        let hint = match nearest(unknown, self.names()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!(
                "the steps are {}",
                self.names().collect::<Vec<_>>().join(", ")
            ),
        };
        Err(PipelineError(format!(
            "there is no step `{unknown}`; {hint}"
        )))
    }

    /// Runs the steps that are in scope on a world in memory. `starting` is told the name of each.
    pub fn run(&self, world: &mut World, run: Run, starting: &mut dyn FnMut(&str)) -> RunOutcome {
        let steps = self.steps.iter().map(|step| &**step);
        run.execute(
            steps.filter(|step| run.scope.has_step(step.name())),
            world,
            starting,
        )
    }
}
