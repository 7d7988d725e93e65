//! Spawn areas that are too large for each spawner to keep its own copy.

use std::collections::BTreeMap;
use std::sync::Arc;

/// Areas as JSON, each under the hash of that text. None is ever dropped, as a run that is taken
/// back can bring back a spawner that uses it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct SharedAreas {
    by_hash: BTreeMap<u64, Arc<str>>,
}

#[allow(dead_code)]
impl SharedAreas {
    /// Takes in an area as the world's file holds it.
    pub fn insert_stored(&mut self, hash: u64, json: &str) {
        self.by_hash.insert(hash, json.into());
    }

    /// Whether it has the area with this hash.
    pub fn contains(&self, hash: u64) -> bool {
        self.by_hash.contains_key(&hash)
    }

    /// Each area as the world's file holds it.
    pub fn stored(&self) -> impl Iterator<Item = (u64, &str)> {
        self.by_hash.iter().map(|(hash, json)| (*hash, &**json))
    }
}
