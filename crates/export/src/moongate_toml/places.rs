//! `data/locations.toml` and `data/regions`.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use shardwright_content::{
    Bounds, FacetId, Location, Point, Rect, Region, Text, limits, loose_key, parse_integer,
};

use super::catalog::UniqueNames;
use super::{has_map, map, music};
use crate::{Fitting, Output};
use shardwright_formats::print::UOX3_NUMBER;
use shardwright_formats::print::moongate_toml::REGION_SWITCHES;
use shardwright_formats::print::moongate_toml::{Cell, Sheet};

const REGION_TYPES: [&str; 7] = [
    "base",
    "town",
    "dungeon",
    "nohousing",
    "guarded",
    "jail",
    "greenacres",
];
const SEASONS: [&str; 5] = ["spring", "summer", "fall", "winter", "desolation"];

/// UOX3's switches, each with those of Moongate that it sets, and whether it is on when the region does not say.
const UOX3_SWITCHES: [(&str, &[&str], bool); 6] = [
    ("guarded", &["guarded"], false),
    ("housing", &["housing"], false),
    ("mark", &["mark"], false),
    ("recall", &["recall_in", "recall_out"], false),
    ("gate", &["gate_in", "gate_out"], false),
    ("teleport", &["teleport_in", "teleport_out"], true),
];

pub(super) fn write_locations(mut locations: Vec<Location>, output: &mut Output) -> Vec<Location> {
    let mut sheet = Sheet::default();
    locations.retain_mut(
        |Location {
             name,
             categories,
             place,
             span,
         }| {
            if !has_map(place.facet, "locations", *span, &mut output.losses) {
                return false;
            }
            let fitting = &mut output.losses.of("locations", *span);
            if name.trim().is_empty() || place.point() == Point::default() {
                fitting.lose("a location without a name, or at 0, 0, 0, is left out");
                return false;
            }
            let parts = categories
                .iter()
                .filter(|part| !part.trim().is_empty())
                .map(|part| part.replace('/', "-").into());
            let parts = parts.collect();
            fitting.set(
                categories,
                parts,
                "a category's `/` becomes `-`, and an empty category is left out",
            );
            sheet
                .entry("location")
                .key("map", &Cell::text(map(place.facet)));
            sheet.optional(
                "category",
                (!categories.is_empty()).then(|| Cell::text(categories.join("/"))),
            );
            sheet
                .key("name", &Cell::Text(name.clone()))
                .key("location", &Cell::text(format!("({})", place.point())));
            true
        },
    );
    if !locations.is_empty() {
        output.file("data/locations.toml", sheet.into_text());
    }
    locations
}

fn property<'r>(region: &'r Region, name: &str) -> Option<&'r Text> {
    region
        .properties
        .iter()
        .find(|property| property.0 == name)
        .map(|property| &property.1)
}

pub(super) fn write_regions(regions: Vec<Region>, output: &mut Output) -> Vec<Region> {
    let mut by_map: BTreeMap<FacetId, Vec<Region>> = BTreeMap::new();
    for mut region in regions {
        if has_map(region.facet, "regions", region.span, &mut output.losses) {
            let fitting = &mut output.losses.of("regions", region.span);
            let areas = region.areas.iter().filter_map(fit_bounds).collect();
            fitting.set(
                &mut region.areas,
                areas,
                "an empty area is left out, and heights are cut to the game's",
            );
            if region.areas.is_empty() {
                fitting.lose("a region without an area is left out");
            } else {
                by_map.entry(region.facet).or_default().push(region);
            }
        }
    }
    for (&facet, regions) in &mut by_map {
        // In UOX3 the lowest number wins, and in Moongate the first of one priority.
        regions.sort_by_key(|region| {
            property(region, UOX3_NUMBER).and_then(|number| parse_integer(number))
        });
        fit_regions(regions, output);
        let mut sheet = Sheet::default();
        regions.iter().for_each(|region| print(region, &mut sheet));
        output.file(
            format!("data/regions/{}.toml", map(facet)),
            sheet.into_text(),
        );
    }
    by_map.into_values().flatten().collect()
}

fn fit_bounds(bounds: &Bounds) -> Option<Bounds> {
    let (lowest, highest) = Point::HEIGHTS.into_inner();
    let heights = bounds
        .heights
        .map(|(low, high)| (low.max(lowest), high.min(highest)));
    let rect = bounds
        .rect
        .intersection(Rect::between(0, 0, 0xFFFF, 0xFFFF))?;
    heights
        .is_none_or(|(low, high)| low <= high)
        .then_some(Bounds { rect, heights })
}

/// Fits the regions of one map, whose names must differ and whose parents must be among them.
fn fit_regions(regions: &mut [Region], output: &mut Output) {
    let mut positions: FxHashMap<Text, usize> = FxHashMap::default();
    for (position, region) in regions
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, region)| region.name.is_some())
    {
        positions.extend(
            region
                .name
                .iter()
                .chain(property(region, UOX3_NUMBER))
                .map(|key| (key.clone(), position)),
        );
    }
    let mut parents: Vec<Option<usize>> = regions
        .iter()
        .map(|it| positions.get(&parent(it)?).copied())
        .collect();
    let mut names = UniqueNames::default();
    for (position, region) in regions.iter_mut().enumerate() {
        if std::iter::successors(parents[position], |&parent| parents[parent])
            .nth(limits::NESTING)
            .is_some()
        {
            parents[position] = None;
        }
        let name = region.name.as_ref().map(|name| names.claim(name));
        output.losses.of("regions", region.span).set(
            &mut region.name,
            name,
            "a name that is taken gets a number",
        );
    }
    for position in 0..regions.len() {
        let parent = parents[position].and_then(|parent| regions[parent].name.clone());
        let region = &mut regions[position];
        let fitting = &mut output.losses.of("regions", region.span);
        let settings = settings(region, parent, fitting)
            .into_iter()
            .map(|(key, value)| (key.into(), value))
            .collect();
        fitting.set(
            &mut region.properties,
            settings,
            "the settings that Moongate has take its names",
        );
    }
}

/// The name or number by which a region names its parent.
fn parent(region: &Region) -> Option<Text> {
    let in_json = || {
        let parent: serde_json::Value = serde_json::from_str(property(region, "Parent")?).ok()?;
        parent["Name"].as_str().map(Text::new)
    };
    ["parent", "parentregion", "nested in"]
        .iter()
        .find_map(|name| property(region, name))
        .cloned()
        .or_else(in_json)
}

/// A region's settings under Moongate's names, whichever server's they are written under.
fn settings(
    region: &Region,
    parent: Option<Text>,
    fitting: &mut Fitting,
) -> BTreeMap<&'static str, Text> {
    let mut settings = BTreeMap::new();
    let is_uox3 = property(region, UOX3_NUMBER).is_some();
    for (name, keys, usual) in UOX3_SWITCHES.into_iter().filter(|_| is_uox3) {
        let is_on = property(region, name).map_or(usual, |value| value == "1");
        settings.extend(keys.iter().map(|&key| (key, is_on.to_string().into())));
    }
    for (name, value) in &region.properties {
        let (key, word) = (loose_key(name), loose_key(value));
        let among = |words: &[&str], word: &str| words.contains(&word).then(|| Text::new(word));
        let setting = match key.as_str() {
            _ if is_uox3 && UOX3_SWITCHES.iter().any(|switch| switch.0 == name) => continue,
            "guardsdisabled" => continue,
            "parent" | "parentregion" | "nestedin" => {
                parent.clone().map(|parent| ("parent", parent))
            }
            "type" => among(&REGION_TYPES, word.trim_end_matches("region")).map(|it| ("type", it)),
            "dungeon" => Some(("type", if value == "1" { "dungeon" } else { "base" }.into())),
            "priority" => value
                .parse::<i32>()
                .ok()
                .map(|priority| ("priority", priority.to_string().into())),
            "golocation" | "go" => point(value).map(|point| ("go_location", point)),
            "entrance" => point(value).map(|point| ("entrance", point)),
            "music" if !is_uox3 => music::track(value).map(|track| ("music", track)),
            "season" | "appearance" => {
                among(&SEASONS, if word == "autumn" { "fall" } else { &word })
                    .map(|it| ("season", it))
            }
            "weather" => Some(("weather", value.clone())),
            "runename" => Some(("rune_name", value.clone())),
            "nologoutdelay" => among(&["true", "false"], &word).map(|it| ("instant_logout", it)),
            _ => REGION_SWITCHES
                .into_iter()
                .find(|switch| switch == name)
                .zip(among(&["true", "false"], &word)),
        };
        match setting {
            Some((key, value)) => _ = settings.insert(key, value),
            None => fitting.lose(format!("`{name}` is left out")),
        }
    }
    // In the C# servers the class decides these, and in Moongate the type decides nothing.
    if property(region, "$type")
        .or(property(region, "type"))
        .is_some_and(|class| class.ends_with("Region"))
    {
        let kind = settings.get("type").cloned().unwrap_or_default();
        let has_guards = matches!(&*kind, "town" | "guarded")
            && property(region, "GuardsDisabled").is_none_or(|it| it != "true");
        settings.extend(has_guards.then(|| ("guarded", "true".into())));
        settings.extend((!matches!(&*kind, "" | "base")).then(|| ("housing", "false".into())));
    }
    settings
}

/// The first three numbers of a text, however a server writes a point.
fn point(text: &str) -> Option<Text> {
    let words = text
        .split(|c: char| !c.is_ascii_digit() && c != '-')
        .filter(|word| !word.is_empty());
    match words
        .map(|word| word.parse().ok())
        .collect::<Option<Vec<i32>>>()?[..]
    {
        [x, y, z] => Some(format!("({})", Point::new(x, y, z)).into()),
        [x, y] => Some(format!("({})", Point::new(x, y, 0)).into()),
        _ => None,
    }
}

fn print(region: &Region, sheet: &mut Sheet) {
    let area = |&Bounds {
                    rect: Rect { x1, y1, x2, y2 },
                    heights,
                }: &Bounds| {
        let corners = Cell::text(format!("({x1}, {y1})..({}, {})", x2 + 1, y2 + 1));
        match heights {
            Some((low, high)) => Cell::inline([
                ("bounds", corners),
                ("z1", Cell::integer(low)),
                ("z2", Cell::integer(high + 1)),
            ]),
            None => corners,
        }
    };
    sheet
        .entry("region")
        .optional("name", region.name.clone().map(Cell::Text));
    for (key, value) in &region.properties {
        let is_typed = key == "priority" || REGION_SWITCHES.contains(&key.as_str());
        sheet.key(
            key,
            &if is_typed {
                Cell::typed(value)
            } else {
                Cell::Text(value.clone())
            },
        );
    }
    sheet.key(
        "areas",
        &Cell::Rows(region.areas.iter().map(area).collect()),
    );
}
