//! A shard: its world, its file, and what the world is generated from.

mod generate;
mod undo;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use shardwright_content::Content;
use shardwright_terrain::{Terrain, TerrainError};
use shardwright_workspace::Workspace;
use shardwright_world::{Event, Pipeline, Refusal, Runtime, Simulation, Store, StoreError, World};

pub use self::generate::{Generate, Report};
pub use self::undo::Undone;
use crate::inputs::Inputs;
use crate::{Error, Settings};

/// A world with its file, content and terrain. Several processes can have one world open, and write
/// to it in turn.
pub struct Shard {
    /// The settings that the caller gave, until the world remembers them.
    named: Settings,
    /// None for a world that is only in memory.
    file: Option<PathBuf>,
    store: Option<Store>,
    /// Whether it has the right to write. [`Shard::simulate`] keeps that from one call to the next.
    is_writing: bool,
    pipeline: Pipeline,
    world: World,
    inputs: Inputs,
    /// What the sources are read through. Without one, each reading starts afresh.
    workspace: Option<Workspace>,
    runtime: Runtime,
}

impl Shard {
    /// Starts as a server does: reads the sources, brings the stored world into line with them, and
    /// saves it.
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
        Shard {
            inputs: Inputs::unread(&named),
            named,
            workspace: None,
            file: None,
            store: None,
            is_writing: false,
            pipeline: Pipeline::default(),
            world: World::default(),
            runtime: Runtime::default(),
        }
    }

    /// Replaces the standard pipeline, usually with one that has more steps.
    pub fn with_pipeline(self, pipeline: Pipeline) -> Shard {
        Shard { pipeline, ..self }
    }

    /// Has it read its sources through a workspace, and so take them as that knows them.
    pub fn with_workspace(self, workspace: Workspace) -> Shard {
        Shard {
            workspace: Some(workspace),
            ..self
        }
    }

    /// Takes away the workspace that it was given.
    pub fn take_workspace(&mut self) -> Option<Workspace> {
        self.workspace.take()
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
        &self.inputs.content
    }

    /// The client's files, if the shard has any, or why they cannot be used.
    pub fn terrain(&self) -> Result<Option<&Terrain>, &TerrainError> {
        self.inputs.terrain.as_ref().map(Option::as_ref)
    }

    /// The settings in force: those given, joined with those that the world remembers.
    pub fn settings(&self) -> &Settings {
        &self.inputs.remembered.settings
    }

    /// What is amiss with the settings, such as a remembered source that is gone.
    pub fn warnings(&self) -> Vec<String> {
        self.inputs.warnings()
    }

    /// Notices what other processes have done to the world, and says whether they have done
    /// anything. It never waits.
    pub fn refresh(&mut self) -> Result<bool, Error> {
        self.open_store()?;
        let header = match &self.store {
            Some(store) => store.header()?,
            None => self.world.header.clone(),
        };
        let are_stale = !self.inputs.fit(&header);
        let (inputs, was_reloaded) = rayon::join(
            || {
                are_stale.then(|| {
                    Inputs::read(
                        &self.named,
                        &header,
                        self.file.as_deref(),
                        self.workspace.as_mut(),
                    )
                })
            },
            || {
                self.store
                    .as_mut()
                    .map_or(Ok(false), |store| store.refresh(&mut self.world))
            },
        );
        if are_stale || !matches!(was_reloaded, Ok(false)) {
            self.runtime = Runtime::default();
        }
        let was_reloaded = was_reloaded?;
        match inputs {
            Some(inputs) => self.inputs = inputs?,
            None => self.inputs.reopen_client(),
        }
        Ok(was_reloaded)
    }

    /// Runs `act` on the living world as one transaction, and gives its result with what happened.
    /// When this returns, all of it is on disk, or none.
    pub fn transact<T>(
        &mut self,
        act: impl FnOnce(&mut Simulation) -> Result<T, Refusal>,
    ) -> Result<(T, Vec<Event>), Error> {
        self.save()?;
        let mut simulation = self.simulate()?;
        let outcome = act(&mut simulation);
        let events = simulation.take_events();
        let result = self.inputs.check_client().and(outcome.map_err(Error::from));
        let result = result.inspect_err(|_| self.abandon())?;
        self.save()?;
        Ok((result, events))
    }

    /// The living world, for a host that saves at its own pace. Until [`Shard::save`], other
    /// writers wait, readers see the world as it was, and a crash loses what was done.
    pub fn simulate(&mut self) -> Result<Simulation<'_>, Error> {
        if !self.is_writing {
            self.begin()?;
            let introduced = self.inputs.introduce_to(&mut self.world.header);
            introduced.inspect_err(|_| self.abandon())?;
        }
        let Inputs { content, .. } = &self.inputs;
        Ok(Simulation::new(
            &mut self.world,
            content,
            self.inputs.client(),
            &mut self.runtime,
        ))
    }

    /// Puts on disk what was done since [`Shard::simulate`], and lets other writers in.
    pub fn save(&mut self) -> Result<(), Error> {
        self.commit(Store::commit)
    }

    /// Saves, and closes the world's file. It is opened again when needed.
    pub fn close(&mut self) -> Result<(), Error> {
        self.save()?;
        self.store = None;
        Ok(())
    }

    /// The world, the content and the terrain, without the file. What was not saved stays unsaved.
    pub fn into_parts(self) -> (World, Arc<Content>, Option<Terrain>) {
        (
            self.world,
            self.inputs.content,
            self.inputs.terrain.ok().flatten(),
        )
    }

    /// Opens the world's file if there is one, and again if another has taken its name.
    fn open_store(&mut self) -> Result<(), Error> {
        if !self.is_writing && self.store.take_if(|store| store.is_replaced()).is_some() {
            self.world = World::default();
        }
        if let Some(file) = &self.file
            && self.store.is_none()
            && file.exists()
        {
            self.store = Some(Store::open(file)?);
        }
        Ok(())
    }

    /// Takes the right to write, with the world and the inputs up to date.
    fn begin(&mut self) -> Result<(), Error> {
        // Reading comes first, so that a wrong request creates no file and holds nobody up.
        if !self.inputs.are_read() || self.store.as_ref().is_some_and(Store::is_replaced) {
            self.refresh()?;
        }
        if let Some(file) = &self.file {
            let store = match &mut self.store {
                Some(store) => store,
                none => none.insert(Store::create(file)?),
            };
            store.begin()?;
        }
        self.is_writing = true;
        self.refresh().inspect_err(|_| self.abandon())?;
        Ok(())
    }

    /// Ends the transaction, if there is one, by saving the world with `write`.
    fn commit(
        &mut self,
        write: impl FnOnce(&mut Store, &mut World) -> Result<(), StoreError>,
    ) -> Result<(), Error> {
        let was_writing = std::mem::take(&mut self.is_writing);
        if let Some(store) = self.store.as_mut().filter(|_| was_writing) {
            write(store, &mut self.world).inspect_err(|_| self.inputs.note_rollback())?;
            // The world remembers them now, and another process may change them on purpose.
            self.named = Settings {
                allow: std::mem::take(&mut self.named.allow),
                world: self.file.clone(),
                ..Settings::default()
            };
        }
        Ok(())
    }

    /// Ends the transaction without saving.
    fn abandon(&mut self) {
        self.is_writing = false;
        self.inputs.note_rollback();
        if let Some(store) = &mut self.store {
            store.abandon(&self.world);
        }
    }
}
