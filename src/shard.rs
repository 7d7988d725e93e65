//! A shard: its world, its file, and what the world is generated from.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use shardwright_content::{Content, Rect};
use shardwright_terrain::{Terrain, TerrainError};
use shardwright_world::{
    Event, Pipeline, Refusal, Run, Runtime, Scope, Simulation, StepReport, Store, World,
};

use crate::inputs::Inputs;
use crate::{Error, Settings};

/// What one run of the pipeline is to do. The default is everything.
#[derive(Debug, Clone, Default)]
pub struct Generate {
    /// Only these steps; all if empty.
    pub only: Vec<String>,
    /// Only the facet of this name.
    pub facet: Option<String>,
    /// Only this rectangle.
    pub area: Option<Rect>,
    /// Whether to list each change in the report and make none.
    pub dry_run: bool,
}

/// What a run of the pipeline did. Faults in the content are among [`Shard::content`]'s diagnostics.
#[derive(Debug, Clone)]
pub struct Report {
    /// The steps that were in scope, in order.
    pub steps: Vec<StepReport>,
    /// Whether every file of the content and of the client could be read. If not, the rest was still done.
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

/// A world with its file, content and terrain. Several processes can have one world open, and write to it in turn.
pub struct Shard {
    named: Settings,
    /// None for a world that is only in memory.
    file: Option<PathBuf>,
    store: Option<Store>,
    is_writing: bool,
    pipeline: Pipeline,
    world: World,
    inputs: Option<Inputs>,
    runtime: Runtime,
}

impl Shard {
    /// Starts as a server does: reads the sources, brings the stored world into line with them, and saves it.
    pub fn start(settings: Settings) -> Result<(Shard, Report), Error> {
        let mut shard = Shard::new(settings);
        let report = shard.generate(&Generate::default())?;
        Ok((shard, report))
    }

    /// Opens a world as it is, with the sources that it remembers, and writes nothing.
    pub fn open(settings: Settings) -> Result<Shard, Error> {
        let mut shard = Shard::new(settings);
        shard.refresh()?;
        Ok(shard)
    }

    /// A shard that has read nothing yet.
    pub fn new(settings: Settings) -> Shard {
        Shard {
            file: Some(settings.world_file().to_owned()),
            ..Shard::in_memory(settings)
        }
    }

    /// As [`Shard::new`], for a world that has no file.
    pub fn in_memory(named: Settings) -> Shard {
        let (pipeline, world, runtime) = Default::default();
        Shard {
            named,
            file: None,
            store: None,
            is_writing: false,
            pipeline,
            world,
            inputs: None,
            runtime,
        }
    }

    /// Replaces the standard pipeline, usually with one that has more steps.
    pub fn with_pipeline(self, pipeline: Pipeline) -> Shard {
        Shard { pipeline, ..self }
    }

    /// The world, as of the last call that read or changed it.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world's file, if it has one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The content, as last read.
    pub fn content(&self) -> &Content {
        static NOTHING_READ: LazyLock<Content> = LazyLock::new(Content::default);
        self.inputs
            .as_ref()
            .map_or(&NOTHING_READ, |inputs| &inputs.content)
    }

    /// The client's files, if the shard has any, or why they cannot be used.
    pub fn terrain(&self) -> Result<Option<&Terrain>, &TerrainError> {
        self.inputs.as_ref().map_or(Ok(None), |inputs| {
            inputs.terrain.as_ref().map(Option::as_ref)
        })
    }

    /// The settings in force: those given, joined with those that the world remembers.
    pub fn settings(&self) -> &Settings {
        self.inputs
            .as_ref()
            .map_or(&self.named, |inputs| &inputs.memory.settings)
    }

    /// What is amiss with the settings, such as a remembered source that is gone.
    pub fn warnings(&self) -> Vec<String> {
        self.inputs
            .as_ref()
            .map(Inputs::warnings)
            .unwrap_or_default()
    }

    /// Notices what other processes have done to the world, and says whether they have done anything. It never waits.
    pub fn refresh(&mut self) -> Result<bool, Error> {
        if !self.is_writing && self.store.take_if(|store| store.is_replaced()).is_some() {
            self.world = World::default();
        }
        if let Some(file) = self
            .file
            .as_ref()
            .filter(|file| self.store.is_none() && file.exists())
        {
            self.store = Some(Store::open(file)?);
        }
        let header = match &self.store {
            Some(store) => store.header()?,
            None => self.world.header.clone(),
        };
        let is_stale = self
            .inputs
            .as_ref()
            .is_none_or(|inputs| inputs.seen_settings != header.settings);
        let read = || {
            is_stale
                .then(|| Inputs::read(&self.named, &header, self.file.as_deref()))
                .transpose()
        };
        let load = || {
            self.store
                .as_mut()
                .map_or(Ok(false), |store| store.refresh(&mut self.world))
        };
        let (inputs, was_reloaded) = rayon::join(read, load);
        if is_stale || !matches!(was_reloaded, Ok(false)) {
            self.runtime = Runtime::default();
        }
        let was_reloaded = was_reloaded?;
        self.inputs = inputs?.or(self.inputs.take());
        Ok(was_reloaded)
    }

    /// Reads the sources anew, and brings the world into line with them in one transaction.
    pub fn generate(&mut self, request: &Generate) -> Result<Report, Error> {
        self.generate_with_progress(request, &mut |_| {})
    }

    /// As [`Shard::generate`]. `starting` is told of `reading`, of each step by name, and of `saving`.
    pub fn generate_with_progress(
        &mut self,
        request: &Generate,
        starting: &mut dyn FnMut(&str),
    ) -> Result<Report, Error> {
        self.pipeline
            .require(&request.only)
            .map_err(|cause| Error::Settings(cause.to_string()))?;
        self.save()?;
        starting("reading");
        self.inputs = None;
        self.runtime = Runtime::default();
        // Reading comes before the right to write, so that a wrong request creates no file and holds nobody up.
        self.refresh()?;
        let facet = request
            .facet
            .as_ref()
            .map(|name| self.content().facets().require(name))
            .transpose();
        let facet = facet.map_err(Error::Settings)?.map(|facet| facet.id);
        let mut scratch = request.dry_run.then(|| self.world.clone());
        if !request.dry_run {
            self.begin()?;
        }

        let (world, Some(inputs)) = (
            scratch.as_mut().unwrap_or(&mut self.world),
            &mut self.inputs,
        ) else {
            unreachable!("a refresh that succeeds leaves inputs")
        };
        if request.dry_run {
            inputs.memory.impress(&mut world.header, &inputs.content);
        }
        let may_have_moved: Vec<PathBuf> = inputs
            .memory
            .missing
            .iter()
            .filter(|it| has_placed(world, it))
            .cloned()
            .collect();
        let removals_under = Some(inputs.memory.removals_under.clone());
        let scope = Scope {
            steps: request.only.clone(),
            facet,
            area: request.area,
            removals_under,
        };
        let (content, client, lacks_source) = (
            &inputs.content,
            inputs.client(),
            !inputs.memory.missing.is_empty(),
        );
        let steps = self.pipeline.run(
            world,
            Run {
                content,
                client,
                scope: &scope,
                lacks_source,
                list_changes: request.dry_run,
            },
            starting,
        );
        let is_complete = !content.has_unreadable_file() && inputs.terrain.is_ok();
        if !request.dry_run {
            may_have_moved
                .iter()
                .filter(|it| !has_placed(world, it))
                .for_each(|it| inputs.memory.drop_missing(it));
            inputs.impress(&mut world.header);
            starting("saving");
            self.save()?;
        }
        Ok(Report {
            steps,
            is_complete,
            world_after: scratch,
        })
    }

    /// Runs `act` on the living world as one transaction, and gives its result with what happened. When this returns,
    /// all of it is on disk, or none.
    pub fn transact<T>(
        &mut self,
        act: impl FnOnce(&mut Simulation) -> Result<T, Refusal>,
    ) -> Result<(T, Vec<Event>), Error> {
        self.save()?;
        let mut simulation = self.simulate()?;
        let (outcome, events) = (act(&mut simulation), simulation.take_events());
        match outcome {
            Ok(result) => self.save().map(|()| (result, events)),
            Err(refusal) => {
                self.abandon();
                Err(refusal.into())
            }
        }
    }

    /// The living world, for a host that saves at its own pace. Until [`Shard::save`], other writers wait, readers see
    /// the world as it was, and a crash loses what was done.
    pub fn simulate(&mut self) -> Result<Simulation<'_>, Error> {
        if !self.is_writing {
            self.begin()?;
        }
        let Some(inputs) = &self.inputs else {
            unreachable!("a refresh that succeeds leaves inputs")
        };
        Ok(Simulation::new(
            &mut self.world,
            &inputs.content,
            inputs.client(),
            &mut self.runtime,
        ))
    }

    /// Puts on disk what was done since [`Shard::simulate`], and lets other writers in.
    pub fn save(&mut self) -> Result<(), Error> {
        if std::mem::take(&mut self.is_writing) {
            self.store
                .as_mut()
                .map_or(Ok(()), |store| store.commit(&mut self.world))?;
            // The world remembers them now, and another process may change them on purpose.
            if self.file.is_some() {
                self.named = Settings {
                    allow: self.named.allow.clone(),
                    world: self.file.clone(),
                    ..Settings::default()
                };
            }
        }
        Ok(())
    }

    /// Saves, and closes the world's file. It is opened again when needed.
    pub fn close(&mut self) -> Result<(), Error> {
        self.save()?;
        self.store = None;
        Ok(())
    }

    /// The world, the content and the terrain, without the file. What was not saved stays unsaved.
    pub fn into_parts(self) -> (World, Content, Option<Terrain>) {
        let (content, terrain) = self
            .inputs
            .map(|it| (it.content, it.terrain.ok().flatten()))
            .unwrap_or_default();
        (self.world, content, terrain)
    }

    fn begin(&mut self) -> Result<(), Error> {
        if self.inputs.is_none() || self.store.as_ref().is_some_and(Store::is_replaced) {
            self.refresh()?;
        }
        if let Some(file) = self.file.as_ref().filter(|_| self.store.is_none()) {
            self.store = Some(Store::create(file)?);
        }
        self.store.as_mut().map_or(Ok(()), Store::begin)?;
        self.is_writing = true;
        self.refresh().inspect_err(|_| self.abandon())?;
        if let Some(inputs) = self.inputs.as_mut().filter(|inputs| inputs.is_new) {
            inputs.impress(&mut self.world.header);
        }
        Ok(())
    }

    fn abandon(&mut self) {
        self.is_writing = false;
        self.inputs
            .iter_mut()
            .for_each(|inputs| inputs.is_new = true);
        if let Some(store) = &mut self.store {
            store.abandon(&self.world);
        }
    }
}

/// Whether any object comes from a source.
fn has_placed(world: &World, source: &Path) -> bool {
    let mut origins = world
        .entities()
        .filter_map(|entity| world.header.origin_of(entity));
    origins.any(|(file, _)| Path::new(file.source.as_str()) == source)
}
