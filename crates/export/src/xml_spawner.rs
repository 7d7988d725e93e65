//! Writing XmlSpawner files, one for each facet.

use std::fmt::{Display, Write};

use shardwright_content::{
    Facets, Floor, Place, Pool, Properties, Rect, SpawnArea, SpawnEntry, SpawnRule, Spawner,
    Target, Text, Trigger, loose_key,
};

use crate::runuo::spawn_rules::{self, Spelling};
use crate::runuo::{CLEANED, cleaned};
use crate::{Fitting, Output, file_name};
use shardwright_formats::print::runuo::{self as xml, escape};
use shardwright_formats::print::xml_spawner::{CARRIED, is_default};
use shardwright_formats::print::xml_spawner::{KEYS, understand};
use shardwright_formats::print::xml_spawner::{ON_THE_GROUND, STOCK_TRIGGER_SOUND};

fn is_writable(text: &str) -> bool {
    !text.is_empty() && cleaned(text, xml::can_hold) == text
}

fn property<'a>(properties: &'a Properties, name: &str) -> Option<&'a str> {
    properties
        .iter()
        .find(|(known, _)| known == name)
        .map(|(_, value)| value.as_str())
}

/// Takes a spawner that [`Flattener`](spawn_rules::Flattener) has fitted.
pub(crate) fn fit(Spawner { place, rule, .. }: &mut Spawner, fitting: &mut Fitting) {
    let name = cleaned(&rule.name, xml::can_hold);
    fitting.set(&mut rule.name, name, CLEANED);
    fitting.clear(
        &mut rule.max_attempts,
        "the number of tiles to try is left out",
    );
    if let Trigger::Proximity(range) = &mut rule.trigger {
        fitting.set(
            range,
            (*range).min(u16::MAX.into()),
            "a range past the world is cut to fit",
        );
    }
    fit_area(*place, rule, fitting);

    let ground = ON_THE_GROUND.to_string();
    let finds_ground = (rule.floor, place.z, property(&rule.properties, "CentreZ"))
        == (Floor::Lowest, 0, Some(&ground));
    if !finds_ground {
        spawn_rules::clear_floor(rule, fitting);
    }
    let is_triggered = rule.trigger != Trigger::Timer;
    spawn_rules::rename_properties(&mut rule.properties, Spelling::XmlSpawner);
    fitting.keep(&mut rule.properties, |name, value| {
        match CARRIED.iter().find(|(known, _)| *known == name) {
            Some(("ProximityTriggerSound", _)) if value == STOCK_TRIGGER_SOUND => is_triggered,
            Some((_, default)) => is_writable(value) && !is_default(value, default),
            None => name == "CentreZ" && finds_ground,
        }
    });
    rule.properties.sort_by_key(|(name, _)| name == "CentreZ");

    let has_waves = property(&rule.properties, "SequentialSpawning")
        .is_some_and(|group| !group.starts_with('-'));
    for pool in &mut rule.pools {
        pool.entries
            .retain_mut(|entry| fit_entry(entry, has_waves, &mut fitting.at(entry.span)));
        fit_weights(pool, fitting);
    }
}

fn fit_area(centre: Place, rule: &mut SpawnRule, fitting: &mut Fitting) {
    let reach = match &mut rule.area {
        SpawnArea::Around(range) => *rule.walking_range.get_or_insert(*range),
        SpawnArea::Region(name) => {
            let fitted = Some(cleaned(name, xml::can_hold)).filter(|name| !name.is_empty());
            fitting.set(
                &mut rule.area,
                fitted.map_or(SpawnArea::Around(0), SpawnArea::Region),
                CLEANED,
            );
            5
        }
        SpawnArea::Within { bounds, .. } => {
            fitting.clear(&mut bounds[0].heights, "an area's heights are left out");
            let rect = bounds[0].rect;
            let range = spawn_rules::reach(rect);
            if rect == Rect::around(centre.x, centre.y, range) {
                rule.area = SpawnArea::Around(range);
            }
            range
        }
    };
    let range = rule.walking_range.unwrap_or(reach).min(u16::MAX.into());
    fitting.set(
        &mut rule.walking_range,
        Some(range),
        spawn_rules::FIXED_REACH,
    );
}

/// `MX` is both an entry's cap and its weight.
fn fit_weights(pool: &mut Pool, fitting: &mut Fitting) {
    let mut before = pool.clone();
    for entry in &mut pool.entries {
        let both = if entry.weight == Some(0) {
            entry.weight
        } else {
            entry.cap
        };
        (entry.weight, entry.cap) = (both, both);
    }
    let mut after = pool.clone();
    [&mut before, &mut after]
        .into_iter()
        .for_each(spawn_rules::simplify);
    if before != after {
        fitting.lose("the entries' weights are left out: XmlSpawner picks by their caps");
    }
}

fn fit_entry(entry: &mut SpawnEntry, has_waves: bool, fitting: &mut Fitting) -> bool {
    let (mut said, mut keys): (Properties, Properties) = (std::mem::take(&mut entry.properties)
        .into_iter())
    .partition(|(name, _)| matches!(name.as_str(), "spec" | "parameters" | "properties"));
    let name = entry.target.to_string();
    let read = |spec: &str| {
        let is_spec =
            is_writable(spec) && !format!("{spec}:").contains(":MX=") && !spec.contains(":OBJ=");
        Some(understand(spec))
            .filter(|(target, _)| is_spec && *target == entry.target)
            .map(|(_, read)| read)
    };
    let spec = property(&said, "spec").map_or_else(|| compose(&name, &said), str::to_owned);
    let is_named = matches!(entry.target, Target::Named(_));
    let Some(read) = read(&spec).or_else(|| is_named.then(|| read(&name)).flatten()) else {
        fitting.lose("an entry that XmlSpawner cannot spell is left out");
        return false;
    };
    said.retain(|(name, _)| name != "spec");
    if !said
        .iter()
        .eq(read.iter().filter(|(name, _)| name != "spec"))
    {
        fitting.lose("an entry's parameters and properties keep only what a spec can say");
    }
    fitting.keep(&mut keys, |name, value| {
        let is_number = value.parse::<f64>().is_ok();
        let default = KEYS
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, default)| default);
        is_number
            && default.map_or(name == "CA" && has_waves, |default| {
                !is_default(value, default)
            })
    });
    entry.properties = [read, keys].concat();
    true
}

/// The spec of a class with ModernUO's `parameters` and `properties`, whose words may be in quotes.
fn compose(name: &str, said: &Properties) -> String {
    let words = |key: &str, separator: &'static str| {
        let pieces = property(said, key)
            .unwrap_or_default()
            .split('"')
            .enumerate();
        let words = pieces.flat_map(|(at, piece)| {
            if at % 2 == 1 {
                vec![piece]
            } else {
                piece.split_whitespace().collect()
            }
        });
        words.flat_map(move |word| [separator, word])
    };
    [name]
        .into_iter()
        .chain(words("parameters", ","))
        .chain(words("properties", "/"))
        .collect()
}

pub(crate) fn write(spawners: &[Spawner], folder: &str, facets: &Facets, output: &mut Output) {
    for facet in facets
        .iter()
        .filter(|facet| spawners.iter().any(|it| it.place.facet == facet.id))
    {
        let mut text = format!("{}<Spawns>\n", xml::DECLARATION);
        for spawner in spawners.iter().filter(|it| it.place.facet == facet.id) {
            write_points(spawner, &facet.name, &mut text);
        }
        output.file(
            format!("{folder}/{}.xml", file_name(&loose_key(&facet.name))),
            text + "</Spawns>\n",
        );
    }
}

fn write_points(
    Spawner {
        guid, place, rule, ..
    }: &Spawner,
    facet: &str,
    text: &mut String,
) {
    let rect = match &rule.area {
        SpawnArea::Around(range) => Rect::around(place.x, place.y, *range),
        SpawnArea::Within { bounds, .. } => bounds[0].rect,
        SpawnArea::Region(_) => Rect::around(place.x, place.y, 0),
    };
    let is_in_seconds = rule.min_delay % 60 != 0 || rule.max_delay % 60 != 0;
    let unit = if is_in_seconds { 1 } else { 60 };
    let flag = |flag: bool| if flag { "True" } else { "False" };

    *text += "  <Points>\n";
    let mut field =
        |name: &str, value: &dyn Display| _ = writeln!(text, "    <{name}>{value}</{name}>");
    field("Name", &escape(&rule.name));
    field("UniqueId", guid);
    field("Map", &escape(facet));
    field("X", &rect.x1);
    field("Y", &rect.y1);
    field("Width", &(rect.x2 - rect.x1));
    field("Height", &(rect.y2 - rect.y1));
    field("CentreX", &place.x);
    field("CentreY", &place.y);
    field(
        "CentreZ",
        &if rule.floor == Floor::Lowest {
            ON_THE_GROUND
        } else {
            place.z
        },
    );
    field("Range", &rule.walking_range.unwrap_or_default());
    field("MaxCount", &rule.capacity());
    field("MinDelay", &(rule.min_delay / unit));
    field("MaxDelay", &(rule.max_delay / unit));
    field("DelayInSec", &flag(is_in_seconds));
    field(
        "ProximityRange",
        &if let Trigger::Proximity(range) = rule.trigger {
            i64::from(range)
        } else {
            -1
        },
    );
    field("Team", &rule.team);
    field("IsGroup", &flag(rule.group));
    field("IsRunning", &flag(!rule.stopped));
    field("IsHomeRangeRelative", &flag(rule.home_is_spawn_point));
    if let SpawnArea::Region(name) = &rule.area {
        field("RegionName", &escape(name));
    }
    for (name, value) in rule.properties.iter().filter(|(name, _)| name != "CentreZ") {
        field(name, &escape(value));
    }
    field(
        "Objects2",
        &escape(
            &rule
                .entries()
                .map(entry_text)
                .collect::<Vec<_>>()
                .join(":OBJ="),
        ),
    );
    *text += "  </Points>\n";
}

fn entry_text(entry: &SpawnEntry) -> String {
    let mut text =
        property(&entry.properties, "spec").map_or_else(|| entry.target.to_string(), str::to_owned);
    _ = write!(text, ":MX={}", entry.cap.unwrap_or_default());
    let is_key =
        |(name, _): &&(Text, Text)| name == "CA" || KEYS.iter().any(|(key, _)| key == name);
    entry
        .properties
        .iter()
        .filter(is_key)
        .for_each(|(name, value)| _ = write!(text, ":{name}={value}"));
    text
}
