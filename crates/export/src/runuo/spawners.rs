//! Writing ModernUO's spawner JSON.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde_json::{Map, Value, json};
use shardwright_content::{
    Content, Facets, Rect, SpawnArea, SpawnEntry, SpawnRule, Spawner, Target, Trigger, loose_key,
};

use super::Server;
use super::regions::{bounds_json, property_json};
use super::spawn_rules::{self, Spelling};
use crate::{Fitting, Losses, Output, by_source_file, file_name};
use shardwright_formats::print::runuo::pretty;
use shardwright_formats::print::runuo::time_span;

/// Takes a spawner that [`Flattener`](spawn_rules::Flattener) has fitted.
pub(crate) fn fit(Spawner { rule, .. }: &mut Spawner, fitting: &mut Fitting) {
    let is_positive = |number: &u32| i32::try_from(*number).is_ok_and(|number| number > 0);
    if rule.min_delay > rule.max_delay {
        (rule.min_delay, rule.max_delay) = (rule.max_delay, rule.min_delay);
        fitting.lose("delays that are the wrong way round are swapped");
    }
    if rule.name.is_empty() {
        fitting.set(
            &mut rule.name,
            SpawnRule::default().name,
            "an empty name becomes `Spawner`",
        );
    }
    fitting.clear(&mut rule.group, "waiting until all are dead is left out");
    fitting.clear(&mut rule.stopped, "a spawner that is switched off runs");
    spawn_rules::clear_floor(rule, fitting);
    if let Trigger::Proximity(range) = &mut rule.trigger {
        fitting.set(
            range,
            (*range).clamp(1, u16::MAX.into()),
            "a trigger range is brought within what is read",
        );
        if let SpawnArea::Region(_) = rule.area {
            fitting.clear(
                &mut rule.trigger,
                "a spawner in a region runs by its timer, not when a player nears",
            );
        }
    }
    if rule.walking_range == Some(0) && rule.area == SpawnArea::Around(0) {
        rule.walking_range = None;
    }
    let (walking_range, attempts) = (
        rule.walking_range.filter(is_positive),
        rule.max_attempts.filter(is_positive),
    );
    fitting.set(
        &mut rule.walking_range,
        walking_range,
        "a walking range of 0 becomes the home range",
    );
    fitting.set(
        &mut rule.max_attempts,
        attempts,
        "the number of tiles to try is left out",
    );

    let is_triggered = rule.trigger != Trigger::Timer;
    if is_triggered {
        spawn_rules::rename_properties(&mut rule.properties, Spelling::ModernUo);
    }
    fitting.keep(&mut rule.properties, |name, value| match name {
        "spawnPositionMode" => !value.is_empty(),
        "spawnMessage" => is_triggered && !value.is_empty(),
        "instant" => is_triggered && matches!(value, "true" | "false"),
        _ => false,
    });
    for pool in &mut rule.pools {
        pool.entries
            .retain_mut(|entry| fit_entry(entry, &mut fitting.at(entry.span)));
    }
}

/// Without a walking range, ModernUO keeps creatures within the distance from the spawner to its nearest edge.
pub(super) fn fit_walking_range(Spawner { place, rule, .. }: &mut Spawner, fitting: &mut Fitting) {
    if let (SpawnArea::Within { bounds, .. }, None) = (&rule.area, rule.walking_range) {
        let reach = spawn_rules::reach(bounds[0].rect);
        if reach > 0 && bounds[0].rect != Rect::around(place.x, place.y, reach) {
            fitting.set(
                &mut rule.walking_range,
                Some(reach),
                spawn_rules::FIXED_REACH,
            );
        }
    }
}

fn fit_entry(entry: &mut SpawnEntry, fitting: &mut Fitting) -> bool {
    if !matches!(entry.target, Target::Named(_)) {
        fitting.lose("an entry that only its own server can run is left out");
        return false;
    }
    for (_, spec) in entry.properties.extract_if(.., |(name, _)| name == "spec") {
        fitting.lose(if spec.contains('{') {
            "an entry's `{RND…}` and other `{…}` arguments are left out"
        } else {
            "an entry's spec keeps only its class, arguments and plain properties"
        });
    }
    fitting.keep(&mut entry.properties, |name, value| {
        matches!(name, "parameters" | "properties") && !value.is_empty()
    });
    true
}

/// ModernUO's import deletes a spawner of the same kind on the tile that it places one on.
pub(super) fn caution_of_shared_tiles(spawners: &[Spawner], cautions: &mut Losses) {
    let mut taken = FxHashSet::default();
    for Spawner {
        place, rule, span, ..
    } in spawners
    {
        if !taken.insert((place.facet, place.x, place.y, rule.type_name())) {
            cautions.add(
                "spawners",
                "move one of two on a tile, or the server's import deletes the earlier",
                *span,
            );
        }
    }
}

pub(crate) fn write(
    spawners: Vec<&Spawner>,
    root: &str,
    server: Server,
    content: &Content,
    output: &mut Output,
) {
    let facets = content.facets();
    let folder = |name: &str| format!("{root}/shared/{}", file_name(&loose_key(name)));
    let folders: BTreeMap<_, _> = facets
        .iter()
        .map(|facet| (facet.id, folder(&facet.name)))
        .collect();
    let files = by_source_file(content, spawners, |it| {
        (folders[&it.place.facet].as_str(), it.span)
    });
    output
        .files
        .par_extend(files.into_par_iter().map(|(path, spawners)| {
            (
                path + ".json",
                pretty(
                    &spawners
                        .into_iter()
                        .map(|spawner| spawner_json(spawner, server, facets))
                        .collect(),
                ),
            )
        }));
}

fn spawner_json(
    Spawner {
        guid, place, rule, ..
    }: &Spawner,
    server: Server,
    facets: &Facets,
) -> Value {
    let mut object = Map::with_capacity(16);
    let mut add =
        |key: &str, value: Option<Value>| object.extend(value.map(|value| (key.to_owned(), value)));
    // The server's defaults for the count, the delays and the area are none of the sensible ones, so all are written.
    add(
        if server == Server::Moongate {
            "type"
        } else {
            "$type"
        },
        Some(rule.type_name().into()),
    );
    add("guid", Some(guid.as_str().into()));
    add("name", Some(rule.name.as_str().into()));
    add("location", Some(json!([place.x, place.y, place.z])));
    add("map", Some(facets.name(place.facet).into()));
    add("count", Some(rule.capacity().into()));
    add("minDelay", Some(time_span(rule.min_delay).into()));
    add("maxDelay", Some(time_span(rule.max_delay).into()));
    add("team", (rule.team != 0).then(|| rule.team.into()));
    match &rule.area {
        SpawnArea::Around(range) => add("homeRange", Some((*range).into())),
        SpawnArea::Within { bounds, .. } => {
            add("spawnBounds", bounds.first().copied().map(bounds_json))
        }
        SpawnArea::Region(name) => add("region", Some(name.as_str().into())),
    }
    add("walkingRange", rule.walking_range.map(Value::from));
    add("entries", Some(rule.entries().map(entry_json).collect()));
    add(
        "spawnLocationIsHome",
        rule.home_is_spawn_point.then_some(true.into()),
    );
    add("maxSpawnAttempts", rule.max_attempts.map(Value::from));
    if let Trigger::Proximity(range) = rule.trigger {
        add("triggerRange", Some(range.into()));
    }
    rule.properties
        .iter()
        .for_each(|(name, value)| add(name, Some(property_json(value))));
    Value::Object(object)
}

fn entry_json(entry: &SpawnEntry) -> Value {
    let mut object = json!({ "name": entry.target.to_string(), "maxCount": entry.cap, "probability": entry.weight });
    entry
        .properties
        .iter()
        .for_each(|(name, value)| object[name.as_str()] = value.as_str().into());
    object
}
