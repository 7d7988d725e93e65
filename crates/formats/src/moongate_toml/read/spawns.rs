//! `[[spawn]]`.

use shardwright_content::{
    Cure, Diagnostic, FacetId, Facets, Floor, Kind, Place, Pool, Records, Rect, SpawnArea,
    SpawnEntry, SpawnRule, Spawner, codes,
};

use super::id_of;
use super::values::{optional, optional_text, properties, rect, target};
use super::verdicts::report_fatal;
use crate::diagnostics::{Parsed, Recover, facet_named};
use crate::file::FoundFile;
use crate::moongate_toml::{SPAWN_ID, spawn_guid};
use crate::syntax::toml::Toml;

#[rustfmt::skip]
pub(super) const KEYS: [&str; 15] = [
    "id", "name", "map", "mobile_ids", "npc_list_ids", "item_ids", "max", "call", "min_minutes",
    "max_minutes", "areas", "exclude", "only_outside", "pref_z", "z",
];

/// The keys that list what is spawned.
pub(super) const LISTS: [(&str, Kind); 3] = [
    ("mobile_ids", Kind::Mobile),
    ("npc_list_ids", Kind::MobileList),
    ("item_ids", Kind::Item),
];

/// How far above the ground a spawn without `z` or `pref_z` looks for a floor.
const DEFAULT_REACH: i32 = 18;

/// A spawn needs a map, an id and an area. Any other key that is bad costs only itself.
pub(super) fn spawner(
    node: Toml,
    file: &FoundFile,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<Spawner> {
    let facet = facet(node, file, facets)?;
    let id = id_of(node)?;
    let mut properties = properties(node, &KEYS, &[], records);
    properties.push((SPAWN_ID.into(), id.clone()));

    let areas = rects(node, "areas", records);
    let Some(&first) = areas.first() else {
        let message = format!("the spawn `{id}` has no `areas`");
        return Err(Diagnostic::new(codes::BAD_VALUE, node.span(), message));
    };
    let z = optional(node, "z", Toml::integer, records);
    let reach = optional(node, "pref_z", Toml::integer, records).unwrap_or(DEFAULT_REACH);
    let (min_delay, max_delay) = delays(node, records);
    let rule = SpawnRule {
        name: optional_text(node, "name", records).unwrap_or_else(|| id.clone()),
        area: SpawnArea::Within {
            bounds: areas.into_iter().map(Into::into).collect(),
            exclude: rects(node, "exclude", records),
            spots: Vec::new(),
        },
        pools: vec![Pool {
            cap: optional(node, "max", Toml::integer, records).unwrap_or(1),
            entries: entries(node, records),
        }],
        min_delay,
        max_delay,
        per_refill: optional(node, "call", Toml::integer, records).filter(|&call| call != 1),
        floor: match z {
            Some(_) => Floor::Own,
            None => Floor::NearGround(reach.try_into().unwrap_or(0)),
        },
        only_outside: optional(node, "only_outside", Toml::flag, records).unwrap_or(false),
        home_is_spawn_point: true,
        properties,
        ..SpawnRule::default()
    };
    // A spawn has no point of its own, so its spawner stands in the middle of its first area.
    let x = first.x1.midpoint(first.x2);
    let y = first.y1.midpoint(first.y2);
    Ok(Spawner {
        guid: spawn_guid(&id),
        place: Place::new(facet, x, y, z.unwrap_or(0)),
        rule,
        span: node.span(),
    })
}

/// The server goes by the folder alone. A file that is taken out of it may still say its `map`.
fn facet(node: Toml, file: &FoundFile, facets: &Facets) -> Parsed<FacetId> {
    let folder = match file.folders_below("spawns") {
        Some([folder, ..]) => folder,
        _ => file.folder(),
    };
    if let Some(facet) = facets.find(folder) {
        return Ok(facet.id);
    }
    match node.get("map") {
        Some(map) => facet_named(facets, map.str()?, map.span()),
        None => facet_named(facets, folder, node.span()),
    }
}

fn entries(node: Toml, records: &mut Records) -> Vec<SpawnEntry> {
    let mut entries = Vec::new();
    for (key, kind) in LISTS {
        for name in node.list(key) {
            if let Some(target) = target(kind, name).or_report(records) {
                entries.push(SpawnEntry {
                    target,
                    // A list has no weight of its own, so that its entries keep theirs.
                    weight: if kind.is_table() { None } else { Some(1) },
                    cap: None,
                    properties: Vec::new(),
                    span: name.span(),
                });
            }
        }
    }
    entries
}

fn rects(node: Toml, key: &str, records: &mut Records) -> Vec<Rect> {
    node.list(key)
        .filter_map(|area| rect(area, records).or_report(records))
        .collect()
}

/// The least and the greatest delay, in seconds.
fn delays(node: Toml, records: &mut Records) -> (u32, u32) {
    let min: Option<u32> = optional(node, "min_minutes", Toml::integer, records);
    let max: Option<u32> = optional(node, "max_minutes", Toml::integer, records);
    // A maximum that cannot be read is reported already, and says nothing of the order.
    let is_max_bad = max.is_none() && node.get("max_minutes").is_some();
    let min = min.unwrap_or(0).saturating_mul(60);
    let max = max.unwrap_or(0).saturating_mul(60);
    if is_max_bad {
        return (min, min);
    }
    if max < min {
        let message = "`min_minutes` is above `max_minutes`; the two are swapped";
        let swap = Cure::swap_keys(node.span(), ["min_minutes", "max_minutes"]);
        let diagnostic = Diagnostic::new(codes::REVERSED_RANGE, node.span(), message);
        report_fatal(diagnostic.with_remedy(swap.surely()), records);
        return (max, min);
    }
    (min, max)
}
