//! Everything on one tile.

use serde::Deserialize;
use serde_json::{Value, json};
use shardwright_content::{FacetId, Place, Rect};
use shardwright_terrain::Movement;
use shardwright_world::{Entity, Serial};

use super::{Answer, Link, label};
use crate::Scene;
use crate::layer::{Hidden, Symbol};
use crate::scene::{Mark, SpawnerFacts, Subject};

/// Of any list, more than these are only counted.
const LISTED: usize = 100;

#[derive(Deserialize)]
pub(crate) struct Click {
    facet: String,
    /// In tiles, with a fraction: the middle of tile 3 is 3.5.
    x: f64,
    y: f64,
    /// How far a mark may be from the click and still be meant. Far out, a tile is smaller than a pixel.
    #[serde(default)]
    reach: f64,
    #[serde(default)]
    hide: Hidden,
}

pub(crate) fn inspect(scene: &Scene, click: Click) -> Answer<Value> {
    let facet = scene.facets().require(&click.facet)?;
    let marks = &scene.marks_on(facet.id).marks;
    let distance = |mark: &Mark| {
        (f64::from(mark.x) + 0.5 - click.x)
            .abs()
            .max((f64::from(mark.y) + 0.5 - click.y).abs())
    };
    // Of marks that are equally near, the one that is drawn on top is meant.
    let near = marks
        .iter()
        .rev()
        .filter(|mark| click.hide.shows(mark.symbol.layer()) && distance(mark) < click.reach);
    let meant = near.min_by(|one, other| distance(one).total_cmp(&distance(other)));
    let (x, y) = meant.map_or((click.x.floor() as i32, click.y.floor() as i32), |mark| {
        (mark.x, mark.y)
    });

    let describe = |mark: &Mark| match mark.subject {
        Subject::Entity(serial) => {
            json!({ "entity": scene.world.get(serial).map(|it| entity(scene, it)) })
        }
        Subject::Problem(index) => json!({ "problem": scene.problems[index as usize] }),
        Subject::Location(index) => {
            let (it, source) = &scene.locations[index as usize];
            json!({ "location": { "name": it.name, "path": it.category_path(), "z": it.place.z, "source": source } })
        }
    };
    let things = listed(
        marks.iter().rev().filter(|mark| (mark.x, mark.y) == (x, y)),
        describe,
    );
    Ok(
        json!({ "facet": facet.name, "x": x, "y": y, "ground": ground(scene, facet.id, x, y), "things": things }),
    )
}

fn listed<T>(mut all: impl Iterator<Item = T>, describe: impl Fn(T) -> Value) -> Value {
    let first: Vec<Value> = all.by_ref().take(LISTED).map(describe).collect();
    json!({ "total": first.len() + all.count(), "first": first })
}

fn ground(scene: &Scene, facet: FacetId, x: i32, y: i32) -> Option<Value> {
    let (terrain, ground) = (scene.terrain()?, scene.terrain_of(facet)?);
    let statics = listed(
        ground.statics(x, y),
        |it| json!({ "name": terrain.item(it.graphic).name, "graphic": it.graphic, "z": it.z }),
    );
    Some(json!({
        "land": terrain.land_tile(ground.land(x, y)?.id).name,
        "z": ground.ground(x, y),
        "footings": ground.footings(x, y, Movement::Land, &[])?[..],
        "statics": statics,
    }))
}

fn entity(scene: &Scene, entity: &Entity) -> Value {
    let (world, header) = (&scene.world, &scene.world.header);
    let link = |serial: Option<Serial>| Some(Link::to(scene, world.get(serial?)?));
    let destination = header.destination_of(entity).map(|place: Place| {
        let symbol = if place.facet == entity.place.facet {
            Symbol::Teleporter
        } else {
            Symbol::Gate
        };
        Link::new(scene, symbol, scene.facets().describe(place), place)
    });
    json!({
        "symbol": scene.symbol_of(entity),
        "label": label(scene, entity),
        "record": header.record(entity),
        "source": header.provenance_of(entity).map(|(file, line)| format!("{}:{line}", file.path)),
        "path": header.provenance_of(entity).map(|(file, _)| file.location().display().to_string()),
        "destination": destination,
        "spawnedBy": link(entity.spawner),
        "carries": listed(world.carried_by(entity.serial).into_iter(), |it| label(scene, it).as_str().into()),
        "spawner": scene.spawners.get(&entity.serial).map(|facts| spawner(scene, entity.serial, facts)),
    })
}

fn spawner(scene: &Scene, serial: Serial, facts: &SpawnerFacts) -> Value {
    let entries = listed(
        facts.rule.entries(),
        |it| json!({ "name": it.target.to_string(), "weight": it.weight, "cap": it.cap }),
    );
    let ranges: &[Rect] = &facts.ranges[..facts.ranges.len().min(LISTED)];
    json!({
        "capacity": facts.rule.capacity(),
        "delay": [facts.rule.min_delay, facts.rule.max_delay],
        "ranges": ranges,
        "entries": entries,
        "alive": listed(scene.world.members(serial), |it| json!(Link::to(scene, it))),
    })
}
