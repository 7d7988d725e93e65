//! Finding coordinates, serials, locations, spawners by what they make, and anything else by name.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};
use shardwright_content::{FacetId, Location, Place, loose_key};
use shardwright_world::{Entity, EntityKind, Serial};

use super::{Answer, Link, facet_named};
use crate::Scene;
use crate::layer::Symbol;
use crate::scene::{NamedLocation, Problem, SpawnerFacts};

/// More matches than these are only counted.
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

/// How well a name matches, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    Part,
}

/// Compares names with what was typed.
struct NameMatcher<'a> {
    /// The loose keys that a name must hold one of.
    keys: Vec<String>,
    /// A world has far fewer names than things, so each is compared only once.
    known: FxHashMap<&'a str, Option<Fit>>,
}

impl<'a> NameMatcher<'a> {
    fn new(text: &str) -> NameMatcher<'a> {
        let name: String = text
            .split_whitespace()
            .map(loose_key)
            .filter(|word| !FILLER.contains(&word.as_str()))
            .map(String::from)
            .collect();
        let mut keys: Vec<String> = PLURALS
            .into_iter()
            .filter_map(|(plural, singular)| Some(name.strip_suffix(plural)?.to_owned() + singular))
            // A shorter one would be part of nearly every name.
            .filter(|key| key.len() > 2)
            .collect();
        keys.push(name);
        // The filler may belong to the name, as in `The Spawn Pit`.
        keys.push(loose_key(text).into());
        keys.retain(|key| !key.is_empty());
        NameMatcher {
            keys,
            known: FxHashMap::default(),
        }
    }

    fn fit(&mut self, name: &'a str) -> Option<Fit> {
        *self
            .known
            .entry(name)
            .or_insert_with(|| best_fit(&self.keys, name))
    }
}

fn best_fit(keys: &[String], name: &str) -> Option<Fit> {
    let name = loose_key(name);
    if keys.iter().any(|key| name == *key) {
        Some(Fit::Whole)
    } else if keys.iter().any(|key| name.contains(key)) {
        Some(Fit::Part)
    } else {
        None
    }
}

/// A match that is not yet described, as most are never shown.
struct Match<'a> {
    fit: Fit,
    place: Place,
    found: Found<'a>,
}

enum Found<'a> {
    Location(&'a Location),
    Spawner {
        serial: Serial,
        facts: &'a SpawnerFacts,
        /// The name that matched: its own, or that of something that it makes.
        name: &'a str,
    },
    Entity(&'a Entity),
    Problem(&'a Problem),
}

pub(crate) fn search(scene: &Scene, question: Question) -> Answer<Value> {
    let facet = facet_named(scene, &question.facet)?.id;
    let text = question.text.trim();
    if let Some(link) = by_serial(scene, text).or_else(|| by_coordinates(scene, text, facet)) {
        return Ok(json!({ "total": 1, "first": [link] }));
    }
    let mut matches = by_name(scene, text);
    let total = matches.len();
    matches.sort_by_key(|one| (one.fit, one.place.facet != facet));
    let first: Vec<Link> = matches
        .iter()
        .take(LISTED)
        .map(|one| describe(scene, one))
        .collect();
    Ok(json!({ "total": total, "first": first }))
}

fn by_serial(scene: &Scene, text: &str) -> Option<Link> {
    let entity = scene.world.get(text.parse().ok()?)?;
    Some(Link::to(scene, entity))
}

/// Reads `X Y [Z]`, with a facet before or after, and with any punctuation.
fn by_coordinates(scene: &Scene, text: &str, in_view: FacetId) -> Option<Link> {
    let mut numbers: Vec<i32> = Vec::new();
    let mut facet_name = String::new();
    for word in text.split(|character: char| !character.is_alphanumeric() && character != '-') {
        match word.parse() {
            Ok(number) => numbers.push(number),
            Err(_) => facet_name.push_str(word),
        }
    }
    let facet = if facet_name.is_empty() {
        in_view
    } else {
        scene.facets().find(&facet_name)?.id
    };
    let place = match numbers[..] {
        [x, y] => {
            let ground = scene
                .terrain_of(facet)
                .and_then(|terrain| terrain.ground(x, y));
            Place::new(facet, x, y, ground.unwrap_or(0))
        }
        [x, y, z] => Place::new(facet, x, y, z),
        _ => return None,
    };
    if !scene.facets().contains(place) {
        return None;
    }
    let label = scene.facets().describe(place);
    Some(Link::new(scene, Symbol::Location, label, place))
}

fn by_name<'a>(scene: &'a Scene, text: &str) -> Vec<Match<'a>> {
    let mut matcher = NameMatcher::new(text);
    let mut matches = Vec::new();
    for NamedLocation { location, .. } in &scene.locations {
        matches.extend(match_location(location, &mut matcher));
    }
    for (&serial, facts) in &scene.spawners {
        matches.extend(match_spawner(serial, facts, &mut matcher));
    }
    for entity in scene.world.entities() {
        if !entity.held && entity.kind != EntityKind::Spawner {
            matches.extend(match_entity(entity, &mut matcher));
        }
    }
    // The word `problem` finds them all.
    let fit_of_any = matcher.fit("problem").filter(|&fit| fit == Fit::Whole);
    for problem in &scene.problems {
        if let Some(fit) = matcher.fit(problem.code).or(fit_of_any) {
            for &place in &problem.places {
                matches.push(Match {
                    fit,
                    place,
                    found: Found::Problem(problem),
                });
            }
        }
    }
    matches
}

fn match_location<'a>(location: &'a Location, matcher: &mut NameMatcher<'a>) -> Option<Match<'a>> {
    let names = location.categories.iter().chain([&location.name]);
    let fit = names
        .filter_map(|name| matcher.fit(name))
        .min()
        .or_else(|| {
            // `Britain bank` is a category and a name together.
            let whole_path = format!("{}{}", location.category_path(), location.name);
            best_fit(&matcher.keys, &whole_path)
        })?;
    Some(Match {
        fit,
        place: location.place,
        found: Found::Location(location),
    })
}

fn match_spawner<'a>(
    serial: Serial,
    facts: &'a SpawnerFacts,
    matcher: &mut NameMatcher<'a>,
) -> Option<Match<'a>> {
    let made = facts.makes.iter().flat_map(|names| names.iter());
    let (fit, name) = made
        .chain([&facts.rule.name])
        .filter_map(|name| Some((matcher.fit(name)?, name.as_str())))
        .min_by_key(|(fit, _)| *fit)?;
    Some(Match {
        fit,
        place: facts.place,
        found: Found::Spawner {
            serial,
            facts,
            name,
        },
    })
}

fn match_entity<'a>(entity: &'a Entity, matcher: &mut NameMatcher<'a>) -> Option<Match<'a>> {
    // What a spawner made is found through the spawner, unless it has a name of its own.
    let template = entity
        .template
        .as_ref()
        .filter(|_| entity.spawner.is_none());
    let names = entity.name.iter().chain(template);
    let fit = names.filter_map(|name| matcher.fit(name)).min()?;
    Some(Match {
        fit,
        place: entity.place,
        found: Found::Entity(entity),
    })
}

fn describe(scene: &Scene, Match { place, found, .. }: &Match) -> Link {
    match *found {
        Found::Location(location) => Link {
            detail: location.category_path(),
            ..Link::new(scene, Symbol::Location, location.name.clone(), *place)
        },
        Found::Spawner {
            serial,
            facts,
            name,
        } => {
            let alive = scene.world.members(serial).count();
            Link {
                detail: format!("{alive} of {} alive", facts.rule.capacity()),
                ..Link::new(scene, Symbol::Spawner, name, *place)
            }
        }
        Found::Entity(entity) => Link {
            detail: entity.kind.name().to_owned(),
            ..Link::to(scene, entity)
        },
        Found::Problem(problem) => Link {
            detail: problem.message.clone(),
            ..Link::new(scene, problem.symbol, problem.code, *place)
        },
    }
}
