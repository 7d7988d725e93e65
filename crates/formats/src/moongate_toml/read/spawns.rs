//! `[[spawn]]`.

use shardwright_content::Subject;
use shardwright_content::{
    Diagnostic, FacetId, Facets, Floor, Kind, Place, Pool, Records, Rect, SpawnArea, SpawnEntry,
    SpawnRule, Spawner, codes,
};

use super::node::Node;
use super::templates::target;
use crate::diagnostics::{Parsed, Recover, facet_named};
use crate::file::FoundFile;
use crate::moongate_toml::{SPAWN_ID, spawn_guid};

#[rustfmt::skip]
const KEYS: [&str; 15] = [
    "id", "name", "map", "mobile_ids", "npc_list_ids", "item_ids", "max", "call", "min_minutes", "max_minutes", "areas",
    "exclude", "only_outside", "pref_z", "z",
];

pub(super) fn read(array: Node, file: &FoundFile, facets: &Facets, records: &mut Records) {
    let folder = file
        .folders_below("spawns")
        .and_then(<[_]>::first)
        .map_or(file.folder(), |folder| folder);
    for node in array.elements() {
        // The server goes by the folder alone. A file that is taken out of it may still say its map.
        let facet = match (facets.find(folder), node.get("map").and_then(Node::as_str)) {
            (Some(facet), _) => Ok(facet.id),
            (None, map) => facet_named(facets, map.unwrap_or(folder), node.span()),
        };
        let spawner = facet
            .and_then(|facet| spawner(node, facet, records))
            .or_leave_out(Subject::Spawners, node.span(), records);
        records.spawners.extend(spawner);
    }
}

fn spawner(node: Node, facet: FacetId, records: &mut Records) -> Parsed<Spawner> {
    let id = node.id()?;
    let mut entries = Vec::new();
    for (key, kind) in [
        ("mobile_ids", Kind::Mobile),
        ("npc_list_ids", Kind::MobileList),
        ("item_ids", Kind::Item),
    ] {
        for name in node.list(key) {
            let (target, weight) = (target(kind, name)?, (!kind.is_table()).then_some(1));
            entries.push(SpawnEntry {
                target,
                weight,
                cap: None,
                properties: Vec::new(),
                span: name.span(),
            });
        }
    }
    let areas: Vec<Rect> = node
        .list("areas")
        .map(|area| rect(area, records))
        .collect::<Parsed<_>>()?;
    let exclude = node
        .list("exclude")
        .map(|area| rect(area, records))
        .collect::<Parsed<_>>()?;
    let no_area = || {
        Diagnostic::new(
            codes::BAD_VALUE,
            node.span(),
            format!("the spawn `{id}` has no `areas`"),
        )
    };
    let first = *areas.first().ok_or_else(no_area)?;
    let seconds = |key| {
        node.optional(key, Node::integer::<u32>)
            .map(|minutes| minutes.unwrap_or(0).saturating_mul(60))
    };
    let (shortest, longest) = (seconds("min_minutes")?, seconds("max_minutes")?);
    if longest < shortest {
        let message = "`min_minutes` is above `max_minutes`; the two are swapped";
        records.report(Diagnostic::new(codes::REVERSED_RANGE, node.span(), message));
    }
    let (z, reach) = (
        node.optional("z", Node::integer)?,
        node.optional("pref_z", Node::integer::<i32>)?,
    );
    let mut properties = node.other_members(&KEYS, &[], records);
    properties.push((SPAWN_ID.into(), id.clone()));
    let rule = SpawnRule {
        name: node
            .optional("name", |name| name.text(records))?
            .unwrap_or_else(|| id.clone()),
        area: SpawnArea::Within {
            bounds: areas.into_iter().map(Into::into).collect(),
            exclude,
            spots: Vec::new(),
        },
        pools: vec![Pool {
            cap: node.optional("max", Node::integer)?.unwrap_or(1),
            entries,
        }],
        min_delay: shortest.min(longest),
        max_delay: shortest.max(longest),
        per_refill: node
            .optional("call", Node::integer)?
            .filter(|&call| call != 1),
        floor: z.map_or(
            Floor::NearGround(reach.unwrap_or(18).try_into().unwrap_or(0)),
            |_| Floor::Own,
        ),
        only_outside: node.optional("only_outside", Node::flag)?.unwrap_or(false),
        home_is_spawn_point: true,
        properties,
        ..SpawnRule::default()
    };
    let place = Place::new(
        facet,
        first.x1.midpoint(first.x2),
        first.y1.midpoint(first.y2),
        z.unwrap_or(0),
    );
    Ok(Spawner {
        guid: spawn_guid(&id),
        place,
        rule,
        span: node.span(),
    })
}

/// `{ x1, y1, x2, y2 }`, with its corners put in order.
pub(super) fn rect(node: Node, records: &mut Records) -> Parsed<Rect> {
    let corner = |key| node.require(key)?.integer();
    let (x1, y1, x2, y2) = (corner("x1")?, corner("y1")?, corner("x2")?, corner("y2")?);
    if x2 < x1 || y2 < y1 {
        let message = "the corners of this area are reversed, and are put in order";
        records.report(Diagnostic::new(codes::REVERSED_RANGE, node.span(), message));
    }
    Ok(Rect::between(x1, y1, x2, y2))
}
