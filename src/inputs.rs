//! What a world is generated from and lives by: its settings, content and terrain.

use std::path::Path;

use shardwright_content::Content;
use shardwright_terrain::{Terrain, TerrainError};
use shardwright_world::{Client, Header};

use crate::memory::Memory;
use crate::settings::holds_nothing;
use crate::{Error, Settings};

pub(crate) struct Inputs {
    pub memory: Memory,
    pub content: Content,
    /// The client's files, or why they cannot be used.
    pub terrain: Result<Option<Terrain>, TerrainError>,
    /// The world's settings when these were read, or last written to it. If they differ now, these are stale.
    pub seen_settings: Option<String>,
    /// Whether the world has yet to be told of these settings.
    pub is_new: bool,
}

impl Inputs {
    pub fn read(
        named: &Settings,
        header: &Header,
        world_file: Option<&Path>,
    ) -> Result<Inputs, Error> {
        let memory = Memory::recall(named, header, world_file)?;
        let settings = &memory.settings;
        let sources = settings.all_sources();
        if sources.is_empty() && settings.client.is_none() && header.settings.is_none() {
            return Err(Error::no_source());
        }
        let content = shardwright_formats::read(&sources, &settings.read_options()?)?;
        // A known source may have lost its last file, and client files alone give doors.
        if let Some(empty) = memory
            .new
            .iter()
            .find(|source| settings.client.is_none() && holds_nothing(&content, source))
        {
            return Err(Error::NoContent(empty.clone()));
        }
        let terrain = match settings.open_terrain(content.facets()) {
            Ok(terrain) => Ok(terrain),
            // A wrong path is refused before the world remembers it. A damaged file only holds back the steps that need it.
            Err(Error::Client(cause @ (TerrainError::Open { .. } | TerrainError::NoMap(_))))
                if named.client.is_some() =>
            {
                return Err(cause.into());
            }
            Err(Error::Client(cause)) => Err(cause),
            Err(other) => return Err(other),
        };
        Ok(Inputs {
            memory,
            content,
            terrain,
            seen_settings: header.settings.clone(),
            is_new: true,
        })
    }

    /// Has a world remember these settings.
    pub fn impress(&mut self, header: &mut Header) {
        if header.settings.is_none() {
            header.facets = self.content.facets().clone();
        }
        self.memory.impress(header, &self.content);
        (self.seen_settings, self.is_new) = (header.settings.clone(), false);
    }

    pub fn client(&self) -> Client<'_> {
        match &self.terrain {
            Ok(Some(terrain)) => Client::Open(terrain),
            Ok(None) => Client::Absent,
            Err(_) => Client::Unavailable,
        }
    }

    /// What a user should know of the settings and the client files.
    pub fn warnings(&self) -> Vec<String> {
        let missing = self.memory.missing.iter().map(|source| {
            let source = source.display();
            format!("the source {source} is missing, so what it placed stays; name its new place, or `--forget` it")
        });
        missing
            .chain(self.memory.settings.unknown_sets(&self.content))
            .collect()
    }
}
