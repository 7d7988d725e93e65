//! What a world is generated from and lives by: its settings, content and terrain.

use std::path::Path;
use std::sync::Arc;

use shardwright_content::Content;
use shardwright_terrain::{Terrain, TerrainError};
use shardwright_workspace::Workspace;
use shardwright_world::{Client, Header};

use crate::remembered::RememberedSettings;
use crate::{Error, Settings};

pub(crate) struct Inputs {
    pub remembered: RememberedSettings,
    pub content: Arc<Content>,
    /// The client's files, or why they cannot be used.
    pub terrain: Result<Option<Terrain>, TerrainError>,
    freshness: Freshness,
}

/// How inputs stand to the settings in their world's header.
#[derive(PartialEq)]
enum Freshness {
    /// Nothing has been read.
    Unread,
    /// They were read when the world had these settings, and it has yet to be told of the new ones.
    Read(Option<String>),
    /// The world was given these settings.
    Stored(Option<String>),
}

impl Inputs {
    /// Inputs with these settings and no content.
    pub fn unread(named: &Settings) -> Inputs {
        let mut remembered = RememberedSettings::default();
        remembered.settings = named.clone();
        Inputs {
            remembered,
            content: Arc::default(),
            terrain: Ok(None),
            freshness: Freshness::Unread,
        }
    }

    pub fn read(
        named: &Settings,
        header: &Header,
        world_file: Option<&Path>,
        workspace: Option<&mut Workspace>,
    ) -> Result<Inputs, Error> {
        let mut remembered = RememberedSettings::load(named, header, world_file)?;
        let Settings {
            sources,
            sample,
            client,
            ..
        } = &remembered.settings;
        if sources.is_empty() && !sample && client.is_none() && header.settings.is_none() {
            return Err(Error::no_source());
        }
        let content = remembered.read_content(workspace)?;
        if let Some(empty) = remembered.empty_new_source(&content) {
            return Err(Error::nothing_in(empty, &content));
        }
        let terrain = match remembered.settings.open_client(&content) {
            // A wrong path is refused before the world remembers it. A damaged file only holds back
            // the steps that need it.
            Err(cause @ (TerrainError::Open { .. } | TerrainError::NoMap(_)))
                if named.client.is_some() =>
            {
                return Err(cause.into());
            }
            opened => opened,
        };
        Ok(Inputs {
            remembered,
            content,
            terrain,
            freshness: Freshness::Read(header.settings.clone()),
        })
    }

    /// Whether anything has been read.
    pub fn are_read(&self) -> bool {
        self.freshness != Freshness::Unread
    }

    /// Whether they were read with the settings that a world has now.
    pub fn fit(&self, header: &Header) -> bool {
        match &self.freshness {
            Freshness::Unread => false,
            Freshness::Read(settings) | Freshness::Stored(settings) => *settings == header.settings,
        }
    }

    /// Tells a world of these settings, and of where its sources are now, unless it has been told.
    pub fn introduce_to(&mut self, header: &mut Header) -> Result<(), Error> {
        if matches!(self.freshness, Freshness::Read(_)) {
            self.prepare(header);
            self.store_in(header)?;
        }
        Ok(())
    }

    /// Has a world's header agree with the content, before a run.
    pub fn prepare(&self, header: &mut Header) {
        if header.settings.is_none() {
            header.facets = self.content.facets().clone();
        }
        header.seed = self.remembered.settings.seed.unwrap_or_default();
        self.remembered.follow_moves(header);
    }

    /// Has a world remember these settings.
    pub fn store_in(&mut self, header: &mut Header) -> Result<(), Error> {
        self.remembered.store(header, &self.content)?;
        self.freshness = Freshness::Stored(header.settings.clone());
        Ok(())
    }

    /// Notes that what was told to the world has been rolled back.
    pub fn note_rollback(&mut self) {
        if let Freshness::Stored(settings) = &mut self.freshness {
            self.freshness = Freshness::Read(settings.take());
        }
    }

    pub fn client(&self) -> Client<'_> {
        match &self.terrain {
            Ok(Some(terrain)) => Client::Open(terrain),
            Ok(None) => Client::Absent,
            Err(_) => Client::Unavailable,
        }
    }

    /// Fails if the client's files have changed since they were opened, so that what was worked out
    /// from them cannot be trusted.
    pub fn check_client(&self) -> Result<(), Error> {
        let checked = self.client().terrain().map_or(Ok(()), Terrain::check);
        checked.map_err(Error::ClientChanged)
    }

    /// Opens the client's files again if they have changed, or could not be opened before.
    pub fn reopen_client(&mut self) {
        if self.terrain.is_err() || self.check_client().is_err() {
            self.terrain = self.remembered.settings.open_client(&self.content);
        }
    }

    /// What a user should know of the settings.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for source in &self.remembered.absent {
            let mut excluded = self.content.settings().excluded.files.iter();
            let (state, cure) = if excluded.any(|file| file.starts_with(source)) {
                ("wholly excluded", "`--unset exclude`")
            } else if source.exists() {
                ("empty", "put its files back")
            } else {
                ("missing", "name its new place")
            };
            let source = source.display();
            warnings.push(format!(
                "the source {source} is {state}, so what it placed stays; {cure}, or `--forget` it"
            ));
        }
        if self.are_read() {
            warnings.extend(self.remembered.settings.idle_names(&self.content));
        }
        if let Ok(Some(terrain)) = &self.terrain {
            warnings.extend(terrain.faults().iter().map(|fault| fault.message.clone()));
        }
        warnings
    }
}
