//! Spawner JSON, as ModernUO and Moongate have it.

use shardwright_content::{
    Diagnostic, FacetId, Facets, Pool, Properties, Records, Span, SpawnArea, SpawnEntry, SpawnRule,
    Spawner, Subject, Target, Text, Trigger, codes, loose_key,
};

use super::areas;
use super::words::read_point;
use crate::diagnostics::{Parsed, Recover};
use crate::dialects::time_span;
use crate::file::FoundFile;
use crate::slips::{misspelt, slip_of};
use crate::syntax::json::Json;

/// Every key of a spawner, as the servers spell it. Those that have no field are kept as written.
#[rustfmt::skip]
pub(super) const KEYS: [&str; 21] = [
    "$type", "guid", "name", "location", "map", "count", "minDelay", "maxDelay", "team",
    "homeRange", "spawnBounds", "region", "walkingRange", "entries", "spawnLocationIsHome",
    "maxSpawnAttempts", "triggerRange", "spawnPositionMode", "spawnMessage", "instant", "group",
];
/// The same for one of its entries.
pub(super) const ENTRY_KEYS: [&str; 5] = [
    "name",
    "probability",
    "maxCount",
    "properties",
    "parameters",
];

pub(super) const TYPES: [&str; 3] = ["Spawner", "ProximitySpawner", "RegionSpawner"];

const DEFAULT_HOME_RANGE: u32 = 4;

pub(super) fn read(file: &FoundFile, root: Json, facets: &Facets, records: &mut Records) {
    if root.elements().len() > 0 && !root.elements().any(looks_like_spawner) {
        let message =
            "this file lies among the spawners, but nothing in it has a `location` or `entries`";
        return records.report(Diagnostic::new(
            codes::UNREAD_FILE,
            Span::file(file.id),
            message,
        ));
    }
    let folder_facet = facet_of_folder(file, facets);
    for entry in root.elements() {
        let spawner = read_spawner(entry, folder_facet, facets, records).or_leave_out(
            Subject::Spawners,
            entry.span(),
            records,
        );
        records.spawners.extend(spawner);
    }
}

fn looks_like_spawner(entry: Json) -> bool {
    ["location", "entries", "guid"]
        .iter()
        .any(|key| entry.get(key).is_some())
}

/// The facet of the spawners that name none. A shard may sort a facet's files into folders.
fn facet_of_folder(file: &FoundFile, facets: &Facets) -> Option<FacetId> {
    let mut nearest_folders = file.folders.iter().rev().take(3);
    nearest_folders.find_map(|folder| Some(facets.find(folder)?.id))
}

fn read_spawner(
    entry: Json,
    folder_facet: Option<FacetId>,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<Spawner> {
    let facet = match folder_facet {
        Some(facet) if entry.get("map").is_none() => facet,
        _ => entry.require("map")?.facet(facets)?,
    };
    let point = read_point(entry.require("location")?)?;
    let mut draft = Draft::default();
    for member in entry.members() {
        draft.take(member, records).or_report(records);
    }
    Ok(Spawner {
        guid: std::mem::take(&mut draft.guid),
        place: point.on(facet),
        rule: draft.into_rule(),
        span: entry.span(),
    })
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

impl<'a> Draft<'a> {
    fn take(&mut self, value: Json<'a>, records: &mut Records) -> Parsed<()> {
        let rule = &mut self.rule;
        match loose_key(value.key).as_str() {
            _ if value.has_key("location") || value.has_key("map") => {}
            "type" => self.take_type(value)?,
            "guid" if is_empty_guid(value.str()?) => {}
            "guid" => self.guid = value.str()?.trim().into(),
            "name" if value.str()?.is_empty() => {}
            "name" => rule.name = value.text(records)?,
            "count" => self.count = Some(value.integer()?),
            "mindelay" => rule.min_delay = read_seconds(value)?,
            "maxdelay" => rule.max_delay = read_seconds(value)?,
            "team" => rule.team = value.integer()?,
            "homerange" => self.home_range = unset_below(0, value)?,
            "spawnbounds" => {
                self.bounds = Some(SpawnArea::within(areas::read_json(value, records)?));
            }
            "region" => self.region = Some(value.str()?).filter(|name| !name.is_empty()),
            "walkingrange" => rule.walking_range = unset_below(1, value)?,
            "spawnlocationishome" => rule.home_is_spawn_point = value.flag()?,
            "maxspawnattempts" => rule.max_attempts = unset_below(1, value)?,
            "triggerrange" => self.trigger_range = unset_below(0, value)?,
            "group" => rule.group = value.flag()?,
            "entries" => self.entries = read_entries(value, records),
            _ => keep(value, &KEYS, &mut rule.properties, records),
        }
        Ok(())
    }

    fn take_type(&mut self, value: Json) -> Parsed<()> {
        match loose_key(value.str()?).as_str() {
            "spawner" | "regionspawner" => {}
            "proximityspawner" => self.is_proximity = true,
            _ => {
                self.rule
                    .properties
                    .push(("$type".into(), value.as_written()));
                // Any other name may be a class of the shard's own, which only its scripts show.
                if let Some(meant) = slip_of(value.str()?, &TYPES) {
                    return Err(misspelt("`$type`", value.str()?, meant, value.span()));
                }
            }
        }
        Ok(())
    }

    fn into_rule(self) -> SpawnRule {
        let mut rule = self.rule;
        let home_range = self.home_range.unwrap_or(DEFAULT_HOME_RANGE);
        rule.area = match (self.region, self.bounds) {
            (Some(name), _) => SpawnArea::Region(name.into()),
            (None, Some(bounds)) => bounds,
            (None, None) => SpawnArea::Around(home_range),
        };
        if self.is_proximity {
            rule.trigger = Trigger::Proximity(self.trigger_range.unwrap_or(home_range).max(1));
        }
        rule.pools = vec![Pool {
            cap: self.count.unwrap_or(1),
            entries: self.entries,
        }];
        rule
    }
}

/// .NET writes a guid that is not set as zeros.
fn is_empty_guid(guid: &str) -> bool {
    guid.bytes().all(|byte| matches!(byte, b'0' | b'-'))
}

fn read_seconds(value: Json) -> Parsed<u32> {
    let seconds = value.as_str().and_then(time_span::parse);
    seconds.ok_or_else(|| value.expected(time_span::EXPECTED))
}

/// The servers write -1, and for some fields 0, for a number that is not set.
fn unset_below(least: i32, value: Json) -> Parsed<Option<u32>> {
    let number: i32 = value.integer()?;
    Ok((number >= least).then_some(number.unsigned_abs()))
}

/// Keeps a key that has no field: in the servers' spelling if it is `known`, else with a warning.
fn keep(value: Json, known: &[&str], properties: &mut Properties, records: &mut Records) {
    match known.iter().find(|key| value.has_key(key)) {
        Some(_) if value.as_str() == Some("") => {}
        Some(&spelling) => properties.push((spelling.into(), value.as_written())),
        None => {
            properties.push((value.key.into(), value.as_written()));
            records.report(value.unknown_key(known.iter().copied()));
        }
    }
}

fn read_entries(list: Json, records: &mut Records) -> Vec<SpawnEntry> {
    let mut entries = Vec::with_capacity(list.elements().len());
    for written in list.elements() {
        entries.extend(read_entry(written, records).or_bad_line(records));
    }
    entries
}

fn read_entry(written: Json, records: &mut Records) -> Parsed<SpawnEntry> {
    let mut entry = SpawnEntry {
        target: Target::Named(written.require("name")?.text(records)?),
        weight: Some(100),
        cap: Some(1),
        properties: Vec::new(),
        span: written.span(),
    };
    for value in written.members() {
        match loose_key(value.key).as_str() {
            "name" => {}
            "probability" => {
                entry.weight = zero_if_negative(value).or_report(records).or(entry.weight)
            }
            "maxcount" => entry.cap = zero_if_negative(value).or_report(records).or(entry.cap),
            _ => keep(value, &ENTRY_KEYS, &mut entry.properties, records),
        }
    }
    Ok(entry)
}

fn zero_if_negative(value: Json) -> Parsed<u32> {
    Ok(unset_below(0, value)?.unwrap_or(0))
}
