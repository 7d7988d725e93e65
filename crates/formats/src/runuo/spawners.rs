//! Spawner JSON, as ModernUO and Moongate have it.

use shardwright_content::Subject;
use shardwright_content::{
    Diagnostic, FacetId, Facets, Pool, Records, Span, SpawnArea, SpawnEntry, SpawnRule, Spawner,
    Target, Text, Trigger, codes, loose_key,
};

use super::areas;
use crate::diagnostics::{Parsed, Recover};
use crate::dialects::time_span;
use crate::file::FoundFile;
use crate::syntax::json::Json;

#[rustfmt::skip]
const KEYS: [&str; 21] = [
    "$type", "guid", "name", "location", "map", "count", "minDelay", "maxDelay", "team", "homeRange", "spawnBounds",
    "region", "walkingRange", "entries", "spawnLocationIsHome", "maxSpawnAttempts", "triggerRange", "spawnPositionMode",
    "spawnMessage", "instant", "group",
];
const ENTRY_KEYS: [&str; 5] = [
    "name",
    "probability",
    "maxCount",
    "properties",
    "parameters",
];

pub(super) fn read(file: &FoundFile, root: Json, facets: &Facets, records: &mut Records) {
    let is_spawner = |entry: Json| {
        ["location", "entries", "guid"]
            .iter()
            .any(|key| entry.get(key).is_some())
    };
    if root.elements().len() > 0 && !root.elements().any(is_spawner) {
        let message =
            "this file lies among the spawners, but nothing in it has a `location` or `entries`";
        return records.report(Diagnostic::new(
            codes::UNREAD_FILE,
            Span::file(file.id),
            message,
        ));
    }
    let of_folder = file
        .folders
        .iter()
        .rev()
        .take(3)
        .find_map(|folder| facets.find(folder))
        .map(|facet| facet.id);
    for entry in root.elements() {
        let spawner = read_spawner(entry, of_folder, facets, records).or_leave_out(
            Subject::Spawners,
            entry.span(),
            records,
        );
        records.spawners.extend(spawner);
    }
}

/// A spawner's fields, before those that depend on each other are put together.
#[derive(Default)]
struct Draft<'a> {
    guid: Text,
    rule: SpawnRule,
    is_proximity: bool,
    count: Option<u32>,
    home_range: Option<u32>,
    trigger_range: Option<u32>,
    bounds: Option<SpawnArea>,
    region: Option<&'a str>,
    entries: Vec<SpawnEntry>,
}

fn read_spawner(
    json: Json,
    of_folder: Option<FacetId>,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<Spawner> {
    let facet = match (json.get("map"), of_folder) {
        (None, Some(facet)) => facet,
        (map, _) => map.map_or_else(|| json.require("map"), Ok)?.facet(facets)?,
    };
    let (place, span) = (json.require("location")?.point()?.on(facet), json.span());
    let mut draft = Draft::default();
    for member in json.members()? {
        draft.take(member, records).or_report(records);
    }
    let Draft {
        guid,
        mut rule,
        entries,
        ..
    } = draft;
    let home_range = draft.home_range.unwrap_or(4);
    let region = draft
        .region
        .filter(|name| !name.is_empty())
        .map(|name| SpawnArea::Region(name.into()));
    rule.area = region
        .or(draft.bounds)
        .unwrap_or(SpawnArea::Around(home_range));
    if draft.is_proximity {
        rule.trigger = Trigger::Proximity(draft.trigger_range.unwrap_or(home_range).max(1));
    }
    rule.pools = vec![Pool {
        cap: draft.count.unwrap_or(1),
        entries,
    }];
    Ok(Spawner {
        guid,
        place,
        rule,
        span,
    })
}

impl<'a> Draft<'a> {
    fn take(&mut self, value: Json<'a>, records: &mut Records) -> Parsed<()> {
        let rule = &mut self.rule;
        let seconds = || {
            value
                .as_str()
                .and_then(time_span::parse)
                .ok_or_else(|| value.expected(time_span::EXPECTED))
        };
        // The servers write -1, and for some fields 0, for what is not set.
        let at_least = |least| {
            value
                .integer::<i32>()
                .map(|number| (number >= least).then_some(number.unsigned_abs()))
        };
        match loose_key(value.name).as_str() {
            // These were read already, unless a separator has slipped into them.
            "location" | "map" if value.name.chars().all(char::is_alphabetic) => {}
            "type" => match loose_key(value.str()?).as_str() {
                "spawner" | "regionspawner" => {}
                "proximityspawner" => self.is_proximity = true,
                _ => {
                    rule.properties.push(("$type".into(), value.as_written()));
                    let fault = value.expected(
                        "Spawner, ProximitySpawner or RegionSpawner; it runs as a Spawner",
                    );
                    return Err(fault.as_warning());
                }
            },
            "guid" if value.str()?.bytes().all(|byte| matches!(byte, b'0' | b'-')) => {}
            "guid" => self.guid = value.str()?.trim().into(),
            "name" if value.str()?.is_empty() => {}
            "name" => rule.name = value.text(records)?,
            "count" => self.count = Some(value.integer()?),
            "mindelay" => rule.min_delay = seconds()?,
            "maxdelay" => rule.max_delay = seconds()?,
            "team" => rule.team = value.integer()?,
            "homerange" => self.home_range = at_least(0)?,
            "spawnbounds" => {
                self.bounds = Some(SpawnArea::within(areas::read_json(value, records)?))
            }
            "region" => self.region = Some(value.str()?),
            "walkingrange" => rule.walking_range = at_least(1)?,
            "spawnlocationishome" => rule.home_is_spawn_point = value.flag()?,
            "maxspawnattempts" => rule.max_attempts = at_least(1)?,
            "triggerrange" => self.trigger_range = at_least(0)?,
            "group" => rule.group = value.flag()?,
            "entries" => {
                self.entries = value
                    .elements()
                    .filter_map(|it| read_entry(it, records).or_bad_line(records))
                    .collect();
            }
            _ => return keep(value, &KEYS, &mut rule.properties),
        }
        Ok(())
    }
}

/// Keeps a key that has no field: under the format's own spelling if it is `known`, else with a warning.
fn keep(value: Json, known: &[&str], properties: &mut Vec<(Text, Text)>) -> Parsed<()> {
    let spelling = known
        .iter()
        .find(|key| key.eq_ignore_ascii_case(value.name));
    if spelling.is_none() || value.as_str() != Some("") {
        properties.push((
            spelling.copied().unwrap_or(value.name).into(),
            value.as_written(),
        ));
    }
    spelling
        .map(drop)
        .ok_or_else(|| value.unknown_key(known.iter().copied()))
}

fn read_entry(json: Json, records: &mut Records) -> Parsed<SpawnEntry> {
    let target = Target::Named(json.require("name")?.text(records)?);
    let mut entry = SpawnEntry {
        target,
        weight: Some(100),
        cap: Some(1),
        properties: Vec::new(),
        span: json.span(),
    };
    for value in json.members()? {
        let never_negative = || {
            value
                .integer::<i32>()
                .map(|number| Some(number.max(0).unsigned_abs()))
        };
        let taken = match loose_key(value.name).as_str() {
            "name" => Ok(()),
            "probability" => never_negative().map(|weight| entry.weight = weight),
            "maxcount" => never_negative().map(|cap| entry.cap = cap),
            _ => keep(value, &ENTRY_KEYS, &mut entry.properties),
        };
        taken.or_report(records);
    }
    Ok(entry)
}
