//! Spawn areas that are too large for each spawner to keep its own copy.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};
use shardwright_content::{Place, Rect, SpawnArea};

use super::Area;
use crate::hash::Hash;
use crate::{Entity, EntityKind, Header, Props, keys};

/// Areas as JSON, each under the hash of that text. None is ever dropped, as a run that is taken
/// back can bring back a spawner that uses it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct SharedAreas {
    by_hash: BTreeMap<u64, Arc<SharedArea>>,
}

/// One area, and the forms of it that have been asked for.
#[derive(Debug, Default)]
struct SharedArea {
    json: Box<str>,
    parsed: OnceLock<Option<SpawnArea>>,
    /// By the tiles of the facet that it is cut to.
    indexed: Mutex<FxHashMap<Rect, Arc<Area>>>,
}

impl PartialEq for SharedArea {
    fn eq(&self, other: &SharedArea) -> bool {
        std::ptr::eq(self, other) || self.json == other.json
    }
}

impl SharedArea {
    fn parsed(&self) -> Option<&SpawnArea> {
        self.parsed
            .get_or_init(|| serde_json::from_str(&self.json).ok())
            .as_ref()
    }
}

impl SharedAreas {
    /// Takes in an area as the world's file holds it.
    pub fn insert_stored(&mut self, hash: u64, json: &str) {
        let area = SharedArea {
            json: json.into(),
            ..SharedArea::default()
        };
        self.by_hash.insert(hash, Arc::new(area));
    }

    /// Whether it has the area with this hash.
    pub fn contains(&self, hash: u64) -> bool {
        self.by_hash.contains_key(&hash)
    }

    /// Each area as the world's file holds it.
    pub fn stored(&self) -> impl Iterator<Item = (u64, &str)> {
        self.by_hash.iter().map(|(hash, area)| (*hash, &*area.json))
    }

    /// Adds an area unless it is there, and gives its hash.
    pub fn share(&mut self, area: &SpawnArea) -> u64 {
        let json = serde_json::to_string(area).unwrap_or_default();
        let Hash(hash) = Hash::default().text(&json);
        if !self.contains(hash) {
            self.insert_stored(hash, &json);
        }
        hash
    }

    fn used_by(&self, spawner: &Entity) -> Option<&SharedArea> {
        if self.by_hash.is_empty() || spawner.kind != EntityKind::Spawner {
            return None;
        }
        let hash = spawner.props.get(keys::SHARED_AREA)?;
        self.by_hash.get(&hash).map(Arc::as_ref)
    }

    /// A spawner's shared area, cut to a facet with these tiles.
    pub fn indexed(&self, spawner: &Entity, facet: Rect) -> Option<Arc<Area>> {
        let shared = self.used_by(spawner)?;
        let parsed = shared.parsed()?;
        let mut indexed = shared
            .indexed
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let area = indexed
            .entry(facet)
            .or_insert_with(|| Arc::new(Area::new(parsed, Place::default(), facet)));
        Some(area.clone())
    }
}

impl Header {
    /// The area of a spawner in a region so large that the world keeps it once. All the spawners
    /// there are given the same one, and their own `area` only names the region.
    pub fn shared_area_of(&self, spawner: &Entity) -> Option<&SpawnArea> {
        self.shared_areas.used_by(spawner)?.parsed()
    }

    /// An entity's props as `query` shows them: a spawner's `area` is whole, even where it is
    /// shared.
    pub fn whole_props(&self, entity: &Entity) -> Props {
        let Some(area) = self.shared_area_of(entity) else {
            return entity.props.clone();
        };
        let mut props: Map<String, Value> = entity.props.parse().unwrap_or_default();
        props.shift_remove(keys::SHARED_AREA);
        props.insert(
            keys::AREA.to_owned(),
            serde_json::to_value(area).unwrap_or_default(),
        );
        Props::of(&props)
    }
}
