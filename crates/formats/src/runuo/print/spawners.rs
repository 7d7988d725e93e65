//! ModernUO's spawner JSON.

use serde_json::{Map, Value, json};
use shardwright_content::{Facets, SpawnArea, SpawnEntry, Spawner, Trigger};

use super::property_json;
use super::regions::bounds_json;
use crate::dialects::time_span;
use crate::print::JsonEntry;

/// An entry of a spawner file. The spawner has one pool of class names and at most one rectangle.
///
/// `type_key` is the key for the kind of spawner: `$type` for ModernUO, and `type` for Moongate.
pub fn spawner_json(spawner: &Spawner, type_key: &str, facets: &Facets) -> JsonEntry {
    let Spawner {
        guid, place, rule, ..
    } = spawner;
    let mut object = Map::with_capacity(16);
    object.insert(type_key.into(), rule.type_name().into());
    object.insert("guid".into(), guid.as_str().into());
    object.insert("name".into(), rule.name.as_str().into());
    object.insert("location".into(), json!([place.x, place.y, place.z]));
    object.insert("map".into(), facets.name(place.facet).into());
    // The server's defaults for the count, the delays and the area are of no use, so all are
    // written.
    object.insert("count".into(), rule.capacity().into());
    object.insert("minDelay".into(), time_span::format(rule.min_delay).into());
    object.insert("maxDelay".into(), time_span::format(rule.max_delay).into());
    if rule.team != 0 {
        object.insert("team".into(), rule.team.into());
    }
    match &rule.area {
        SpawnArea::Around(range) => {
            object.insert("homeRange".into(), (*range).into());
        }
        SpawnArea::Within { bounds, .. } => {
            if let Some(first) = bounds.first() {
                object.insert("spawnBounds".into(), bounds_json(*first));
            }
        }
        SpawnArea::Region(name) => {
            object.insert("region".into(), name.as_str().into());
        }
    }
    if let Some(range) = rule.walking_range {
        object.insert("walkingRange".into(), range.into());
    }
    object.insert("entries".into(), rule.entries().map(entry_json).collect());
    if rule.home_is_spawn_point {
        object.insert("spawnLocationIsHome".into(), true.into());
    }
    if let Some(attempts) = rule.max_attempts {
        object.insert("maxSpawnAttempts".into(), attempts.into());
    }
    if let Trigger::Proximity(range) = rule.trigger {
        object.insert("triggerRange".into(), range.into());
    }
    for (name, value) in &rule.properties {
        object.insert(name.to_string(), property_json(value));
    }
    JsonEntry(Value::Object(object))
}

fn entry_json(entry: &SpawnEntry) -> Value {
    let mut object = json!({
        "name": entry.target.to_string(),
        "maxCount": entry.cap,
        "probability": entry.weight,
    });
    for (name, value) in &entry.properties {
        object[name.as_str()] = value.as_str().into();
    }
    object
}
