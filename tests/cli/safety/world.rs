//! A world as `query` shows it.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile {
    pub x: i64,
    pub y: i64,
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// One record of `query --format json`.
#[derive(Debug, Clone, PartialEq)]
pub struct Entity(pub Value);

impl Entity {
    pub fn serial(&self) -> u64 {
        self.0["serial"].as_u64().unwrap()
    }

    pub fn tile(&self) -> Tile {
        Tile {
            x: self.0["x"].as_i64().unwrap(),
            y: self.0["y"].as_i64().unwrap(),
        }
    }

    /// The text under a key, which is empty if the key is absent.
    pub fn text(&self, key: &str) -> &str {
        self.0[key].as_str().unwrap_or_default()
    }

    pub fn is(&self, kind: &str) -> bool {
        self.text("kind") == kind
    }

    /// Whether a file placed it, and not a spawner or a person.
    pub fn is_declared(&self) -> bool {
        !self.text("file").is_empty()
    }

    pub fn lock(&self) -> Option<&str> {
        self.0["props"]["door_lock_id"].as_str()
    }

    /// The entity without these keys, whether its own or among its `props`.
    pub fn without(&self, keys: &[&str]) -> Entity {
        let mut record = self.0.clone();
        for key in keys {
            record.as_object_mut().unwrap().remove(*key);
            if let Some(props) = record.get_mut("props").and_then(Value::as_object_mut) {
                props.remove(*key);
            }
        }
        Entity(record)
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The entities by serial.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct World(BTreeMap<u64, Entity>);

impl World {
    pub fn of(records: Vec<Value>) -> World {
        let entities = records.into_iter().map(Entity);
        World(entities.map(|entity| (entity.serial(), entity)).collect())
    }

    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        self.0.values()
    }

    pub fn get(&self, serial: u64) -> Option<&Entity> {
        self.0.get(&serial)
    }

    pub fn all(&self, kind: &str) -> Vec<&Entity> {
        self.entities().filter(|entity| entity.is(kind)).collect()
    }

    pub fn at(&self, kind: &str, tile: Tile) -> Option<&Entity> {
        self.entities()
            .find(|entity| entity.is(kind) && entity.tile() == tile)
    }

    /// The serials of a spawner's creatures, oldest first.
    pub fn creatures_of(&self, spawner: &Entity) -> Vec<u64> {
        self.entities()
            .filter(|entity| entity.0["spawner"] == spawner.serial())
            .map(Entity::serial)
            .collect()
    }

    /// The world with these keys taken from every entity.
    pub fn without(&self, keys: &[&str]) -> World {
        World::of(
            self.entities()
                .map(|entity| entity.without(keys).0)
                .collect(),
        )
    }

    /// The entities that differ, as the lines of a patch from this world to the other.
    pub fn differences(&self, other: &World) -> String {
        let mut lines = String::new();
        for (sign, side, opposite) in [('-', self, other), ('+', other, self)] {
            for entity in side.entities() {
                if opposite.get(entity.serial()) != Some(entity) {
                    lines += &format!("{sign} {entity}\n");
                }
            }
        }
        lines
    }
}
