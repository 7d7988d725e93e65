//! Finding coordinates, serials, locations, spawners by what they make, and anything else by name.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};
use shardwright_content::{FacetId, Place, loose_key};
use shardwright_world::{Entity, Serial};

use super::{Answer, Link};
use crate::Scene;
use crate::layer::Symbol;
use crate::scene::SpawnerFacts;

const LISTED: usize = 60;
/// The words around the name in "where do the dragons spawn?".
const FILLER: [&str; 14] = [
    "where", "do", "does", "is", "are", "can", "i", "find", "a", "an", "the", "spawn", "spawns",
    "live",
];
/// Endings of plurals, each with that of the singular.
const PLURALS: [(&str, &str); 6] = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("men", "man"),
    ("i", "us"),
];

#[derive(Deserialize)]
pub(crate) struct Question {
    text: String,
    /// The facet in view, whose answers come first.
    facet: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    Part,
}

/// The keys that a name must hold one of.
struct Wanted(Vec<String>);

impl Wanted {
    fn new(text: &str) -> Wanted {
        let words = text.split_whitespace().map(loose_key);
        let name: String = words
            .filter(|word| !FILLER.contains(&word.as_str()))
            .map(String::from)
            .collect();
        let singular =
            |(plural, singular)| Some(format!("{}{singular}", name.strip_suffix(plural)?));
        let mut keys: Vec<String> = PLURALS
            .into_iter()
            .filter_map(singular)
            .filter(|key| key.len() > 2)
            .collect();
        keys.extend(
            [name, loose_key(text).into()]
                .into_iter()
                .filter(|key| !key.is_empty()),
        );
        Wanted(keys)
    }

    fn fit(&self, name: &str) -> Option<Fit> {
        let name = loose_key(name);
        let fit = |key: &String| {
            if name == *key {
                Some(Fit::Whole)
            } else {
                name.contains(key).then_some(Fit::Part)
            }
        };
        self.0.iter().filter_map(fit).min()
    }
}

/// A match that is not yet described, as most are never shown.
enum Found<'a> {
    Location(usize),
    Spawner(Serial, &'a SpawnerFacts, &'a str),
    Entity(&'a Entity),
    Problem(usize),
}

pub(crate) fn search(scene: &Scene, question: Question) -> Answer<Value> {
    let facet = scene.facets().require(&question.facet)?.id;
    let text = question.text.trim();
    let serial = text
        .parse()
        .ok()
        .and_then(|serial| scene.world.get(serial))
        .map(|entity| Link::to(scene, entity));
    let exact = serial.or_else(|| coordinates(scene, text, facet));
    let mut found = if exact.is_some() {
        Vec::new()
    } else {
        by_name(scene, &Wanted::new(text))
    };
    let total = found.len() + usize::from(exact.is_some());
    found.sort_by_key(|&(fit, place, _)| (fit, place.facet != facet));
    let links = found
        .into_iter()
        .take(LISTED)
        .map(|(_, place, found)| describe(scene, place, found));
    Ok(json!({ "total": total, "first": exact.into_iter().chain(links).collect::<Vec<_>>() }))
}

/// Reads `X Y [Z]`, with a facet before or after, and with any punctuation.
fn coordinates(scene: &Scene, text: &str, in_view: FacetId) -> Option<Link> {
    let words = text.split(|character: char| !character.is_alphanumeric() && character != '-');
    let (numbers, name): (Vec<_>, Vec<_>) = words.partition(|word| word.parse::<i32>().is_ok());
    let name = name.concat();
    let facet = if name.is_empty() {
        in_view
    } else {
        scene.facets().find(&name)?.id
    };
    let place = match numbers
        .iter()
        .flat_map(|number| number.parse())
        .collect::<Vec<i32>>()[..]
    {
        [x, y] => Place::new(
            facet,
            x,
            y,
            scene
                .terrain_of(facet)
                .and_then(|it| it.ground(x, y))
                .unwrap_or(0),
        ),
        [x, y, z] => Place::new(facet, x, y, z),
        _ => return None,
    };
    scene.facets().contains(place).then(|| {
        Link::new(
            scene,
            Symbol::Location,
            scene.facets().describe(place),
            place,
        )
    })
}

fn by_name<'a>(scene: &'a Scene, wanted: &Wanted) -> Vec<(Fit, Place, Found<'a>)> {
    // A world has far fewer names than things.
    let mut fits = FxHashMap::<&str, Option<Fit>>::default();
    let mut fit = |name: &'a str| *fits.entry(name).or_insert_with(|| wanted.fit(name));
    let mut found = Vec::new();
    for (index, (location, _)) in scene.locations.iter().enumerate() {
        let names = location.categories.iter().chain([&location.name]);
        let best = names.filter_map(|name| fit(name)).min();
        let best =
            best.or_else(|| wanted.fit(&format!("{}{}", location.category_path(), location.name)));
        found.extend(best.map(|fit| (fit, location.place, Found::Location(index))));
    }
    for (&serial, facts) in &scene.spawners {
        let names = facts
            .makes
            .iter()
            .flat_map(|names| names.iter())
            .chain([&facts.rule.name]);
        let best = names
            .filter_map(|name| Some((fit(name)?, name.as_str())))
            .min_by_key(|it| it.0);
        found.extend(
            best.map(|(fit, name)| (fit, facts.place, Found::Spawner(serial, facts, name))),
        );
    }
    for entity in scene
        .world
        .entities()
        .filter(|it| !it.held && !scene.spawners.contains_key(&it.serial))
    {
        // What a spawner made is found through the spawner, unless it has a name of its own.
        let template = entity
            .template
            .as_ref()
            .filter(|_| entity.spawner.is_none());
        let best = entity
            .name
            .iter()
            .chain(template)
            .filter_map(|name| fit(name))
            .min();
        found.extend(best.map(|fit| (fit, entity.place, Found::Entity(entity))));
    }
    for (index, problem) in scene.problems.iter().enumerate() {
        let best = fit(problem.code).or(fit("problem").filter(|&fit| fit == Fit::Whole));
        found.extend(
            problem
                .places
                .iter()
                .filter_map(|&place| Some((best?, place, Found::Problem(index)))),
        );
    }
    found
}

fn describe(scene: &Scene, place: Place, found: Found) -> Link {
    let (link, detail) = match found {
        Found::Location(index) => {
            let (location, _) = &scene.locations[index];
            (
                Link::new(scene, Symbol::Location, location.name.clone(), place),
                location.category_path(),
            )
        }
        Found::Spawner(serial, facts, name) => {
            let (alive, capacity) = (scene.world.members(serial).count(), facts.rule.capacity());
            (
                Link::new(scene, Symbol::Spawner, name, place),
                format!("{alive} of {capacity} alive"),
            )
        }
        Found::Entity(entity) => (Link::to(scene, entity), entity.kind.name().to_owned()),
        Found::Problem(index) => {
            let problem = &scene.problems[index];
            (
                Link::new(scene, problem.symbol, problem.code, place),
                problem.message.clone(),
            )
        }
    };
    Link { detail, ..link }
}
