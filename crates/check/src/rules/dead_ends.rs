//! Teleporters that lead into a closed room with no way out.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Content, Diagnostic, Object, Place, Role, codes, loose_key};
use shardwright_terrain::{MOBILE_HEIGHT, Movement};

use super::ground::{Ground, tiles_around};
use super::jumps::Jumps;

/// A place with more room than this is taken for part of the open world.
const LARGEST_ROOM: usize = 1024;
/// A lever, a ladder or a spoken word works from this far.
const ARMS_LENGTH: u32 = 2;
/// What scripts move players with, in the names of classes and of tiles.
#[rustfmt::skip]
const WAYS_OUT: [&str; 10] = [
    "tele", "gate", "portal", "exit", "ladder", "rope", "lever", "switch", "stair", "hole",
];

pub(super) fn check(content: &Content, ground: &Ground) -> Vec<Diagnostic> {
    let jumps = Jumps::of(content);
    let mut exits: Option<FxHashSet<Place>> = None;
    let mut rooms: FxHashMap<Place, Option<usize>> = FxHashMap::default();
    let mut diagnostics = Vec::new();
    for jump in jumps.all() {
        let closed_room = *rooms.entry(jump.to).or_insert_with(|| {
            let room = room_around(ground, jump.to)?;
            let exits = exits.get_or_insert_with(|| near_exits(content, ground, &jumps));
            let has_exit = room.iter().any(|&place| exits.contains(&tile_of(place)));
            (!has_exit).then_some(room.len())
        });
        if let Some(size) = closed_room {
            let plural = if size == 1 { "" } else { "s" };
            let message = format!(
                "the teleporter leads to {}, a closed space of {size} tile{plural} with no way out",
                content.facets().describe(jump.to)
            );
            diagnostics.push(Diagnostic::new(
                codes::TELEPORTER_DEAD_END,
                jump.span,
                message,
            ));
        }
    }
    diagnostics
}

fn tile_of(place: Place) -> Place {
    Place { z: 0, ..place }
}

/// Every place that one can walk to from `start`; none if there are many, or if nobody can stand
/// there, or if the client lacks some.
///
/// It lets a walker climb and cut corners more freely than a server does, so that a room which it
/// finds closed is closed.
fn room_around(ground: &Ground, start: Place) -> Option<Vec<Place>> {
    let heights = ground.footings(start, Movement::Land)?;
    heights
        .iter()
        .find(|z| z.abs_diff(start.z) < MOBILE_HEIGHT.unsigned_abs())?;
    let mut room = Vec::new();
    let mut seen = FxHashSet::default();
    let mut waiting = vec![start];
    while let Some(here) = waiting.pop() {
        for tile in tiles_around(here, 1) {
            for z in ground.footings(tile, Movement::Land)? {
                let next = Place { z, ..tile };
                if z - here.z < MOBILE_HEIGHT && seen.insert(next) {
                    room.push(next);
                    waiting.push(next);
                }
            }
        }
        if room.len() > LARGEST_ROOM {
            return None;
        }
    }
    Some(room)
}

/// The tiles from which something that may be a way out can be used.
fn near_exits(content: &Content, ground: &Ground, jumps: &Jumps) -> FxHashSet<Place> {
    let scripted = content
        .decorations
        .iter()
        .filter(|placement| may_lead_out(ground, &placement.object))
        .map(|placement| placement.place);
    let exits = jumps.all().iter().map(|jump| jump.from).chain(scripted);
    exits
        .flat_map(|exit| tiles_around(tile_of(exit), ARMS_LENGTH))
        .collect()
}

fn may_lead_out(ground: &Ground, object: &Object) -> bool {
    let names =
        [&object.type_name, &ground.terrain.item(object.graphic).name].map(|name| loose_key(name));
    let is_named = |name: &str| WAYS_OUT.iter().any(|word| name.contains(word));
    object.role == Role::Item && names.iter().any(|name| is_named(name))
}
