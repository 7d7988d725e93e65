//! Teleporters that lead into a closed room with no way out.

use std::collections::VecDeque;
use std::sync::Arc;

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
    let mut walk = Walk {
        ground,
        exits: near_exits(content, ground, &jumps),
        footings: FxHashMap::default(),
    };
    let mut rooms: FxHashMap<Place, Option<usize>> = FxHashMap::default();
    let mut diagnostics = Vec::new();
    for jump in jumps.all() {
        let closed_room = *rooms
            .entry(jump.to)
            .or_insert_with(|| walk.closed_room_around(jump.to));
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

struct Walk<'a> {
    ground: &'a Ground<'a>,
    exits: FxHashSet<Place>,
    /// Each tile is asked about from all its sides.
    footings: FxHashMap<Place, Option<Vec<i32>>>,
}

impl Walk<'_> {
    /// How many places one can walk to from `start`. None if one of them is at an exit, if there
    /// are many, if nobody can stand there, or if the client lacks some.
    ///
    /// The walker climbs and cuts corners more freely than a server lets one, so that a room which
    /// it finds closed is closed.
    fn closed_room_around(&mut self, start: Place) -> Option<usize> {
        self.heights_at(start)?
            .iter()
            .find(|z| z.abs_diff(start.z) < MOBILE_HEIGHT.unsigned_abs())?;
        let mut room = FxHashSet::default();
        let mut waiting = VecDeque::from([start]);
        while let Some(here) = waiting.pop_front() {
            if room.len() > LARGEST_ROOM || self.exits.contains(&tile_of(here)) {
                return None;
            }
            for tile in tiles_around(here, 1) {
                for &z in self.heights_at(tile)? {
                    let next = Place { z, ..tile };
                    if z - here.z < MOBILE_HEIGHT && room.insert(next) {
                        waiting.push_back(next);
                    }
                }
            }
        }
        Some(room.len())
    }

    fn heights_at(&mut self, place: Place) -> Option<&[i32]> {
        let known = self.footings.entry(tile_of(place));
        known
            .or_insert_with(|| self.ground.footings(place, Movement::Land))
            .as_deref()
    }
}

/// The tiles from which something that may be a way out can be used.
fn near_exits(content: &Content, ground: &Ground, jumps: &Jumps) -> FxHashSet<Place> {
    let scripted = content
        .decorations
        .chunk_by(|one, next| Arc::ptr_eq(&one.object, &next.object))
        .filter(|block| may_lead_out(ground, &block[0].object))
        .flatten()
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
