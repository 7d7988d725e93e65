//! What a world knows beside its entities.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use shardwright_content::{Facets, Text};

use crate::pipeline::DoubtMemory;
use crate::spawning::SharedAreas;
use crate::{Entity, KeptLock};

/// A world's clock, seed, facets, source files and settings.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Header {
    /// Milliseconds that the world has lived. Only ticks advance it.
    pub clock: u64,
    /// The seed of all its randomness.
    pub seed: u64,
    /// Its facets.
    pub facets: Facets,
    /// The files that have placed something.
    pub files: Vec<ProvenanceFile>,
    /// The settings that it was last generated with, as JSON. The world keeps them and does not
    /// read them.
    pub settings: Option<String>,
    /// The locks whose doors are gone, oldest first.
    pub kept_locks: Vec<KeptLock>,
    /// The diagnostics of the sources that earlier runs have already allowed for.
    pub(crate) doubts: DoubtMemory,
    /// The large spawn areas, which spawners refer to.
    pub(crate) shared_areas: SharedAreas,
    /// How many serials have been given out.
    pub(crate) issued: IssuedSerials,
}

/// How many serials have been given out. Mobiles and items are numbered separately.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct IssuedSerials {
    pub mobiles: u32,
    pub items: u32,
}

/// A file that has placed something.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProvenanceFile {
    /// Its source.
    pub source: Text,
    /// Its path within the source. A source that is one file gives its name.
    pub path: Text,
}

impl ProvenanceFile {
    /// Where the file is.
    pub fn location(&self) -> PathBuf {
        let source = Path::new(self.source.as_str());
        let is_whole_source = source
            .file_name()
            .is_some_and(|name| name == self.path.as_str());
        if is_whole_source {
            source.to_owned()
        } else {
            source.join(self.path.as_str())
        }
    }
}

impl Header {
    /// The file and line that placed an entity.
    pub fn provenance_of(&self, entity: &Entity) -> Option<(&ProvenanceFile, u32)> {
        let provenance = entity.provenance?;
        let file = self.files.get(provenance.file? as usize)?;
        Some((file, provenance.line))
    }
}
