//! Everything on one tile.

use serde::Deserialize;
use serde_json::{Value, json};
use shardwright_content::{FacetId, Place};
use shardwright_terrain::Movement;
use shardwright_world::{Entity, Serial};

use super::{Answer, Link, facet_named, label};
use crate::Scene;
use crate::layer::Hidden;
use crate::scene::{Mark, NamedLocation, SpawnerFacts, Subject};

/// Of any list, more than these are only counted.
const LISTED: usize = 100;

#[derive(Deserialize)]
pub(crate) struct Click {
    facet: String,
    /// In tiles, with a fraction: the middle of tile 3 is 3.5.
    x: f64,
    y: f64,
    /// How far a mark may be from the click and still be meant. Far out, a tile is smaller than a
    /// pixel.
    #[serde(default)]
    reach: f64,
    #[serde(default)]
    hide: Hidden,
}

impl Click {
    /// How far it is from the middle of a mark's tile.
    fn distance_to(&self, mark: &Mark) -> f64 {
        let across = (f64::from(mark.x) + 0.5 - self.x).abs();
        let down = (f64::from(mark.y) + 0.5 - self.y).abs();
        across.max(down)
    }

    /// The x and y of the nearest visible mark within reach, else of the tile that was hit.
    fn tile(&self, marks: &[Mark]) -> (i32, i32) {
        // Of marks that are equally near, the one that is drawn on top is meant.
        let nearest = marks
            .iter()
            .rev()
            .filter(|mark| self.hide.shows(mark.symbol.layer()))
            .filter(|mark| self.distance_to(mark) < self.reach)
            .min_by(|one, other| self.distance_to(one).total_cmp(&self.distance_to(other)));
        match nearest {
            Some(mark) => (mark.x, mark.y),
            None => (self.x.floor() as i32, self.y.floor() as i32),
        }
    }
}

pub(crate) fn inspect(scene: &Scene, click: Click) -> Answer<Value> {
    let facet = facet_named(scene, &click.facet)?;
    let marks = &scene.marks_on(facet.id).marks;
    let (x, y) = click.tile(marks);
    let on_tile = marks.iter().rev().filter(|mark| mark.x == x && mark.y == y);
    Ok(json!({
        "facet": facet.name,
        "x": x,
        "y": y,
        "ground": ground(scene, facet.id, x, y),
        "things": listed(on_tile, |mark| subject(scene, mark.subject)),
    }))
}

/// How many there are in all, and a description of the first few.
fn listed<T>(mut all: impl Iterator<Item = T>, describe: impl Fn(T) -> Value) -> Value {
    let first: Vec<Value> = all.by_ref().take(LISTED).map(describe).collect();
    json!({ "total": first.len() + all.count(), "first": first })
}

fn subject(scene: &Scene, subject: Subject) -> Value {
    match subject {
        Subject::Entity(serial) => {
            json!({ "entity": scene.world.get(serial).map(|found| entity(scene, found)) })
        }
        Subject::Problem(index) => json!({ "problem": scene.problems[index as usize] }),
        Subject::Location(index) => {
            let NamedLocation { location, source } = &scene.locations[index as usize];
            json!({
                "location": {
                    "name": location.name,
                    "path": location.category_path(),
                    "z": location.place.z,
                    "source": source,
                },
            })
        }
    }
}

fn ground(scene: &Scene, facet: FacetId, x: i32, y: i32) -> Option<Value> {
    let terrain = scene.terrain()?;
    let ground = terrain.facet(facet)?;
    let statics = listed(ground.statics(x, y), |item| {
        let name = terrain.item(item.graphic).name;
        json!({ "name": name, "graphic": item.graphic, "z": item.z })
    });
    Some(json!({
        "land": terrain.land_tile(ground.land(x, y)?.id).name,
        "z": ground.ground(x, y),
        "footings": ground.footings(x, y, Movement::Land, &[])?[..],
        "statics": statics,
    }))
}

fn entity(scene: &Scene, entity: &Entity) -> Value {
    let world = &scene.world;
    let provenance = world.header.provenance_of(entity);
    let destination = world.header.destination_of(entity).map(|place: Place| {
        let label = scene.facets().describe(place);
        Link::new(scene, scene.symbol_of(entity), label, place)
    });
    let spawned_by = entity.spawner.and_then(|spawner| world.get(spawner));
    let carried = world.carried_by(entity.serial);
    let facts = scene.spawners.get(&entity.serial);
    json!({
        "symbol": scene.symbol_of(entity),
        "label": label(scene, entity),
        "record": world.header.record(entity),
        "source": provenance.map(|(file, line)| format!("{}:{line}", file.path)),
        "path": provenance.map(|(file, _)| file.location().display().to_string()),
        "destination": destination,
        "spawnedBy": spawned_by.map(|spawner| Link::to(scene, spawner)),
        "carries": listed(carried.into_iter(), |item| json!(label(scene, item))),
        "spawner": facts.map(|facts| spawner(scene, entity.serial, facts)),
    })
}

fn spawner(scene: &Scene, serial: Serial, facts: &SpawnerFacts) -> Value {
    let entries = listed(facts.rule.entries(), |entry| {
        let name = entry.target.to_string();
        json!({ "name": name, "weight": entry.weight, "cap": entry.cap })
    });
    json!({
        "capacity": facts.rule.capacity(),
        "delay": [facts.rule.min_delay, facts.rule.max_delay],
        "ranges": facts.ranges[..facts.ranges.len().min(LISTED)],
        "entries": entries,
        "alive": listed(scene.world.members(serial), |member| json!(Link::to(scene, member))),
    })
}
