//! What a world knows beside its entities.

use std::path::{Path, PathBuf};

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use shardwright_content::{Facets, Place, Text};

use crate::pipeline::KnownFaults;
use crate::props::PropsWriter;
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
    /// The settings that it was last generated with, as JSON. The world keeps them and does not read them.
    pub settings: Option<String>,
    /// The locks whose doors are gone, oldest first.
    pub kept_locks: Vec<KeptLock>,
    /// The faults in the sources that earlier runs have already allowed for.
    pub(crate) known_faults: KnownFaults,
    /// The large spawn areas, which spawners refer to.
    pub(crate) shared_areas: SharedAreas,
    /// How many serials have been given to mobiles, and how many to items.
    pub(crate) issued: [u32; 2],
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

/// A place with its facet by name, as properties hold it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct NamedPlace {
    facet: Text,
    x: i32,
    y: i32,
    z: i32,
}

impl NamedPlace {
    pub fn new(place: Place, facets: &Facets) -> NamedPlace {
        NamedPlace {
            facet: facets.name(place.facet).into(),
            x: place.x,
            y: place.y,
            z: place.z,
        }
    }

    pub fn place(&self, facets: &Facets) -> Option<Place> {
        Some(Place::new(
            facets.find(&self.facet)?.id,
            self.x,
            self.y,
            self.z,
        ))
    }
}

impl Header {
    /// The file and line that placed an entity.
    pub fn provenance_of(&self, entity: &Entity) -> Option<(&ProvenanceFile, u32)> {
        let provenance = entity.provenance?;
        Some((self.files.get(provenance.file? as usize)?, provenance.line))
    }

    /// Where a teleporter leads.
    pub fn destination_of(&self, teleporter: &Entity) -> Option<Place> {
        teleporter
            .props
            .get::<NamedPlace>("destination")?
            .place(&self.facets)
    }

    /// An entity as `query` shows it.
    pub fn record<'a>(&'a self, entity: &'a Entity) -> Record<'a> {
        Record {
            header: self,
            entity,
        }
    }
}

/// An entity with its facet and file by name, and its properties and state as one object. It serialises as JSON.
#[derive(Debug, Clone, Copy)]
pub struct Record<'a> {
    header: &'a Header,
    entity: &'a Entity,
}

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn optional<M: SerializeMap>(
            map: &mut M,
            key: &str,
            value: Option<impl Serialize>,
        ) -> Result<(), M::Error> {
            value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
        }
        let Record { header, entity } = *self;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("serial", &entity.serial)?;
        map.serialize_entry("kind", entity.kind.name())?;
        optional(&mut map, "step", entity.step.as_ref())?;
        map.serialize_entry("facet", header.facets.name(entity.place.facet))?;
        map.serialize_entry("x", &entity.place.x)?;
        map.serialize_entry("y", &entity.place.y)?;
        map.serialize_entry("z", &entity.place.z)?;
        map.serialize_entry(
            if entity.kind.is_alive() {
                "body"
            } else {
                "graphic"
            },
            &entity.graphic,
        )?;
        map.serialize_entry("hue", &entity.hue)?;
        optional(&mut map, "name", entity.name.as_ref())?;
        optional(&mut map, "template", entity.template.as_ref())?;
        optional(&mut map, "parent", entity.parent)?;
        optional(&mut map, "held", entity.held.then_some(true))?;
        optional(&mut map, "spawner", entity.spawner)?;
        if let Some((file, line)) = header.provenance_of(entity) {
            map.serialize_entry("source", &file.source)?;
            map.serialize_entry("file", &file.path)?;
            map.serialize_entry("line", &line)?;
        }
        let props = PropsWriter::default()
            .add_all(&header.whole_props(entity))
            .add_all(&entity.state)
            .finish();
        let props: &RawValue = serde_json::from_str(props.as_json().unwrap_or("{}"))
            .map_err(serde::ser::Error::custom)?;
        map.serialize_entry("props", props)?;
        map.end()
    }
}
