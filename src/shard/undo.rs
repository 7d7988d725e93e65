//! Taking runs back.

use shardwright_world::{Change, Header, KeptLock, RunRecord, Runtime, Store, World};

use super::Shard;
use crate::Error;
use crate::inputs::Inputs;

/// What taking a run back did, or would do.
#[derive(Debug, Clone)]
pub struct Undone {
    /// The run.
    pub run: RunRecord,
    /// The change to each object and creature, in order of serial.
    pub changes: Vec<Change>,
    /// The locks that people made since the run, on doors that it had added. They wait in their
    /// doorways.
    pub locks_kept: Vec<KeptLock>,
    /// The world's header as the run had left it.
    pub header_before: Header,
    /// The world's header afterwards, which has the names of the changes' facets and files.
    pub header: Header,
}

impl Shard {
    /// The runs that can be taken back, newest first. A world in memory keeps none.
    pub fn history(&mut self) -> Result<Vec<RunRecord>, Error> {
        match self.existing_store()? {
            Some(store) => Ok(store.history()?),
            None => Ok(Vec::new()),
        }
    }

    /// Takes back the last run that changed anything, with the settings that it had the world
    /// remember. What people have done since stays. The sources are neither read nor written.
    pub fn undo(&mut self) -> Result<Undone, Error> {
        self.save()?;
        self.existing_store()?;
        let store = self.store.as_mut().ok_or(Error::NothingToUndo)?;
        store.begin()?;
        // The content and the timers belong to the world as it was.
        self.inputs = Inputs::unread(&self.named);
        self.runtime = Runtime::default();
        let loaded = store
            .refresh(&mut self.world)
            .and_then(|_| store.last_run());
        let run = loaded
            .map_err(Error::from)
            .and_then(|run| run.ok_or(Error::NothingToUndo));
        let run = run.inspect_err(|_| store.abandon(&self.world))?;
        let undone = take_back(&mut self.world, &run);
        store.commit_undo(&mut self.world, &run)?;
        Ok(undone)
    }

    /// What [`Shard::undo`] would do. Nothing is changed.
    pub fn preview_undo(&mut self) -> Result<Undone, Error> {
        self.save()?;
        self.existing_store()?;
        let store = self.store.as_mut().ok_or(Error::NothingToUndo)?;
        // Another process may write between the two reads, so they are repeated until it has not.
        let run = loop {
            let run = store.last_run()?;
            if !store.refresh(&mut self.world)? {
                break run.ok_or(Error::NothingToUndo)?;
            }
            self.runtime = Runtime::default();
        };
        Ok(take_back(&mut self.world.clone(), &run))
    }

    /// The world's file, which must exist; none for a world in memory.
    fn existing_store(&mut self) -> Result<Option<&Store>, Error> {
        self.open_store()?;
        if let Some(file) = &self.file
            && self.store.is_none()
        {
            self.store = Some(Store::open(file)?);
        }
        Ok(self.store.as_ref())
    }
}

fn take_back(world: &mut World, run: &shardwright_world::PastRun) -> Undone {
    let header_before = world.header.clone();
    let taken_back = world.take_back(run);
    Undone {
        run: run.record.clone(),
        changes: taken_back.changes,
        locks_kept: taken_back.locks_kept,
        header_before,
        header: world.header.clone(),
    }
}
