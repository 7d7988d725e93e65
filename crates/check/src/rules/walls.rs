//! Doors that are in no doorway, and signs that hang from nothing.

use rustc_hash::FxHashSet;
use shardwright_content::{Offset, Place, codes};
use shardwright_terrain::{MOBILE_HEIGHT, TileFlags};

use super::ground::{Ground, Piece, tiles_around};
use super::support::{Fault, Sort, Thing};

/// The most leaves between a door and its wall. A castle's gate has several.
const WIDEST_GATE: u32 = 8;
/// A sign's bracket takes up the tile between it and the wall.
const SIGN_REACH: u32 = 2;
/// No rule looks at tiles farther from a thing than this.
pub(super) const FARTHEST_LOOK: u32 = SIGN_REACH;
/// A sill or a kerb of this height is in no door's way.
const SILL: i32 = 5;

const SIDES: [Offset; 4] = [
    Offset::new(-1, 0, 0),
    Offset::new(1, 0, 0),
    Offset::new(0, -1, 0),
    Offset::new(0, 1, 0),
];

/// The tiles that have a door, at any height.
pub(super) struct Doors(FxHashSet<Place>);

impl Doors {
    pub fn among(things: &[Thing]) -> Doors {
        let doors = things.iter().filter(|thing| thing.sort == Sort::Door);
        Doors(doors.map(|door| Place { z: 0, ..door.place }).collect())
    }

    fn has_one_at(&self, place: Place) -> bool {
        self.0.contains(&Place { z: 0, ..place })
    }
}

pub(super) fn fault(ground: &Ground, doors: &Doors, thing: &Thing) -> Option<Fault> {
    match thing.sort {
        Sort::Door => {
            door_in_wall(ground, doors, thing.place).or_else(|| free_door(ground, doors, thing))
        }
        Sort::Sign => free_sign(ground, thing),
        _ => None,
    }
}

fn door_in_wall(ground: &Ground, doors: &Doors, place: Place) -> Option<Fault> {
    let wall = ground
        .pieces(place)
        .find(|piece| piece.has(TileFlags::WALL) && closes(piece, place.z))?;
    Some(Fault {
        code: codes::DOOR_IN_WALL,
        predicate: format!(
            "is inside a wall ({}), so nobody can pass it",
            wall.tile.name
        ),
        hint: doorway_hint(ground, doors, place),
    })
}

fn free_door(ground: &Ground, doors: &Doors, door: &Thing) -> Option<Fault> {
    let place = door.place;
    let has_wall_towards = |side: Offset| {
        let row = std::iter::successors(Some(place.moved(side)), |tile| Some(tile.moved(side)));
        for tile in row.take(WIDEST_GATE as usize) {
            if is_doorpost(ground, tile) {
                return true;
            }
            if !doors.has_one_at(tile) {
                break;
            }
        }
        false
    };
    let [west, east, north, south] = SIDES.map(has_wall_towards);
    if !(west || east || north || south) {
        return Some(Fault {
            code: codes::NO_WALL,
            predicate: "has no wall beside it".into(),
            hint: doorway_hint(ground, doors, place),
        });
    }

    let (is_turned, facings) = if door.facing?.runs_west_to_east() {
        (north && south && !west && !east, "North or South")
    } else {
        (west && east && !north && !south, "West or East")
    };
    is_turned.then(|| Fault {
        code: codes::NO_WALL,
        predicate: "hangs across its doorway, with no wall at its hinge".into(),
        hint: Some(format!(
            "give it a facing that starts with {facings}, and that facing's graphic"
        )),
    })
}

fn free_sign(ground: &Ground, sign: &Thing) -> Option<Fault> {
    // A gravestone or a notice board stands by itself.
    if sign.tile.flags.contains(TileFlags::IMPASSABLE)
        || sign.tile.height > 1 && stands(ground, sign)
    {
        return None;
    }
    let z = sign.place.z;
    let is_held = tiles_around(sign.place, SIGN_REACH).any(|tile| {
        let has_holder = ground.pieces(tile).any(|piece| {
            can_hold_a_sign(&piece)
                && piece.reaches(z - MOBILE_HEIGHT, z + 2 * MOBILE_HEIGHT)
                && !sign.is(&piece, tile)
        });
        has_holder || is_rock_face(ground, tile)
    });
    (!is_held).then(|| Fault {
        code: codes::NO_WALL,
        predicate: "has no wall or post to hang from".into(),
        hint: None,
    })
}

fn stands(ground: &Ground, thing: &Thing) -> bool {
    let land = ground.land_heights(thing.place);
    land.is_some_and(|(_, highest)| thing.place.z <= highest + SILL)
}

/// The client has no flag for a bracket or a post, and gives them no height.
fn can_hold_a_sign(piece: &Piece) -> bool {
    let is_solid = piece.has(TileFlags::WALL | TileFlags::ROOF | TileFlags::IMPASSABLE);
    let is_post = ["post", "hanger"]
        .iter()
        .any(|word| piece.tile.name.contains(word));
    (is_solid && !piece.has(TileFlags::WET)) || is_post
}

/// Whether a piece is in the way of one who walks at `z`.
fn closes(piece: &Piece, z: i32) -> bool {
    piece.has(TileFlags::IMPASSABLE) && piece.reaches(z + SILL + 1, z + MOBILE_HEIGHT - SILL)
}

/// Whether a door could hang beside a tile. A fence, an arch and a cave's wall will do.
fn is_doorpost(ground: &Ground, tile: Place) -> bool {
    let is_post = |piece: Piece| {
        piece.has(TileFlags::IMPASSABLE | TileFlags::WALL)
            && !piece.has(TileFlags::WET)
            && piece.reaches(tile.z, tile.z + MOBILE_HEIGHT)
    };
    ground.pieces(tile).any(is_post) || is_rock_face(ground, tile)
}

/// Whether a tile's land is a mountain, or is not drawn, as around a dungeon.
fn is_rock_face(ground: &Ground, tile: Place) -> bool {
    let is_mountain = ground.land(tile).is_some_and(|land| {
        land.flags.contains(TileFlags::IMPASSABLE) && !land.flags.contains(TileFlags::WET)
    });
    is_mountain || ground.land_heights(tile).is_none()
}

/// Names a doorway next to a door that has missed it.
fn doorway_hint(ground: &Ground, doors: &Doors, place: Place) -> Option<String> {
    let is_closed = |tile: Place| ground.pieces(tile).any(|piece| closes(&piece, tile.z));
    let is_edge = |tile: Place| is_closed(tile) || (tile != place && doors.has_one_at(tile));
    let doorway = tiles_around(place, 1).find(|&tile| {
        let [west, east, north, south] = SIDES.map(|side| is_edge(tile.moved(side)));
        let is_gap = (west && east && !north && !south) || (north && south && !west && !east);
        is_gap && !is_edge(tile)
    })?;
    Some(format!("there is a doorway at {}", doorway.point()))
}
