//! Doors, signs and furniture that are buried, in the air or at sea.

use rayon::prelude::*;
use shardwright_content::{
    Code, Content, Diagnostic, Facing, Graphic, Offset, Place, Placement, Rect, Role, Severity,
    Span, Teleporter, codes, loose_key,
};
use shardwright_terrain::{ItemTile, MOBILE_HEIGHT, TileFlags};

use super::ground::{Ground, Piece, shape, tiles_around};
use super::{placements, walls};

/// Builders sink a thing a little, or lift it a little, for its looks.
const DEEPEST_SUNK: i32 = 4;
const HIGHEST_LIFTED: i32 = 9;

pub(super) fn check(content: &Content, ground: &Ground) -> Vec<Diagnostic> {
    let placed = placements(content)
        .filter(|placement| knows_around(ground, placement.place))
        .filter_map(|placement| Thing::placed(content, ground, placement));
    let signs = content
        .signs
        .iter()
        .filter(|sign| knows_around(ground, sign.place))
        .map(|sign| Thing::new(ground, Sort::Sign, sign.graphic, sign.place, sign.span));
    let things: Vec<Thing> = placed.chain(signs).collect();
    let doors = walls::Doors::among(&things);

    let faults = things.par_iter().filter_map(|thing| {
        let fault = buried(ground, thing)
            .or_else(|| at_sea(ground, thing))
            .or_else(|| in_the_air(ground, thing))
            .or_else(|| walls::fault(ground, &doors, thing))?;
        Some(thing.report(content, fault))
    });
    faults.collect()
}

/// Whether the client has all the tiles that the rules look at.
fn knows_around(ground: &Ground, place: Place) -> bool {
    let area = Rect::around(place.x, place.y, walls::FARTHEST_LOOK);
    ground.knows(place.facet, area)
}

/// What a thing is, as far as it matters to where it can be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Door,
    Sign,
    /// It carries or holds other things.
    Furniture,
    /// Anything else with some bulk: a chair, but also a rock or a stepping stone.
    Bulky,
    /// It has no bulk. The server may use it as a marker that no player sees.
    Flat,
}

/// Something that players see at a place.
pub(super) struct Thing {
    pub sort: Sort,
    pub place: Place,
    pub tile: ItemTile,
    /// How it hangs, if it is a swinging door of a known kind.
    pub facing: Option<Facing>,
    graphic: Graphic,
    span: Span,
}

/// What is wrong with where a thing is.
pub(super) struct Fault {
    pub code: Code,
    /// The end of a sentence that starts with the thing.
    pub predicate: String,
    pub hint: Option<String>,
}

impl Thing {
    fn new(ground: &Ground, sort: Sort, graphic: Graphic, place: Place, span: Span) -> Thing {
        Thing {
            sort,
            place,
            tile: ground.terrain.item(graphic),
            facing: None,
            graphic,
            span,
        }
    }

    /// None for what is not seen, or may be anywhere.
    fn placed(content: &Content, ground: &Ground, placement: &Placement) -> Option<Thing> {
        let Placement { object, place, .. } = placement;
        let mut facing = None;
        let graphic = match object.role {
            Role::Teleporter(_) | Role::Spawner(_) => return None,
            Role::Door { .. } => {
                let (graphic, _, kind) = content.hang_door(object);
                let swinging = kind.filter(|kind| !kind.slides);
                facing = swinging.and_then(|kind| kind.facing_of(graphic));
                graphic
            }
            _ if object.graphic != Graphic::OF_TYPE => object.graphic,
            _ => {
                let mut parts = shape(content, object).into_iter();
                parts.find(|(offset, _)| *offset == Offset::default())?.1
            }
        };
        let sort = match object.role {
            Role::Door { .. } => Sort::Door,
            Role::Sign => Sort::Sign,
            _ if graphic == Teleporter::GRAPHIC => return None,
            _ => sort_of(&ground.terrain.item(graphic))?,
        };
        Some(Thing {
            facing,
            ..Thing::new(ground, sort, graphic, *place, placement.span)
        })
    }

    /// Whether a piece on the tile at `place` is this very thing.
    pub fn is(&self, piece: &Piece, place: Place) -> bool {
        !piece.is_static
            && place == self.place
            && piece.graphic == self.graphic
            && piece.bottom == self.place.z
    }

    fn report(&self, content: &Content, fault: Fault) -> Diagnostic {
        let noun = match self.sort {
            Sort::Door => "door",
            Sort::Sign => "sign",
            _ => &self.tile.name,
        };
        let at = content.facets().describe(self.place);
        let message = format!("the {noun} at {at} {}", fault.predicate);
        let mut diagnostic = Diagnostic::new(fault.code, self.span, message);
        let may_be_meant = match self.sort {
            Sort::Flat => true,
            Sort::Bulky => fault.code == codes::AT_SEA,
            _ => false,
        };
        if may_be_meant {
            diagnostic = diagnostic.with_severity(Severity::Note);
        }
        match fault.hint {
            Some(hint) => diagnostic.with_hint(hint),
            None => diagnostic,
        }
    }
}

fn sort_of(tile: &ItemTile) -> Option<Sort> {
    let has = |flags| tile.flags.intersects(flags);
    let is_unseen = matches!(&*loose_key(&tile.name), "" | "nodraw" | "lightsource");
    let is_effect = has(TileFlags::ANIMATION) && !has(TileFlags::IMPASSABLE);
    if is_unseen || is_effect || has(TileFlags::FOLIAGE | TileFlags::WET) {
        None
    } else if has(TileFlags::CONTAINER) || (has(TileFlags::SURFACE) && has(TileFlags::IMPASSABLE)) {
        Some(Sort::Furniture)
    } else if has(TileFlags::IMPASSABLE | TileFlags::SURFACE) || tile.height > 0 {
        Some(Sort::Bulky)
    } else {
        Some(Sort::Flat)
    }
}

fn buried(ground: &Ground, thing: &Thing) -> Option<Fault> {
    let (lowest, _) = ground.land_heights(thing.place)?;
    let depth = lowest - thing.place.z;
    let shows = thing.sort != Sort::Door && i32::from(thing.tile.height) > depth;
    // A cellar or a cave lies under the land too.
    if depth <= DEEPEST_SUNK || shows || has_beside(ground, thing, is_built) {
        return None;
    }
    Some(Fault {
        code: codes::BURIED,
        predicate: format!("is {depth} under the ground"),
        hint: Some(format!("the ground there is at z {lowest}")),
    })
}

fn in_the_air(ground: &Ground, thing: &Thing) -> Option<Fault> {
    let place = thing.place;
    let (_, land) = ground.land_heights(place)?;
    // A sign hangs, so it is for the walls to say whether it hangs from anything.
    if thing.sort == Sort::Sign || place.z - land <= HIGHEST_LIFTED {
        return None;
    }
    let below = ground
        .pieces(place)
        .filter(|piece| piece.bottom <= place.z && !thing.is(piece, place));
    let support = below.map(|piece| piece.top).fold(land, i32::max);
    let gap = place.z - support;
    if gap <= HIGHEST_LIFTED || is_held_up(ground, thing) {
        return None;
    }
    Some(Fault {
        code: codes::IN_THE_AIR,
        predicate: format!("is {gap} above anything that could carry it"),
        hint: Some(format!("it would rest at z {support}")),
    })
}

/// Whether a thing with nothing under it has some other reason to be so high.
fn is_held_up(ground: &Ground, thing: &Thing) -> bool {
    let place = thing.place;
    if matches!(thing.sort, Sort::Door | Sort::Furniture) {
        // Such things do not hang, but a floor often ends a tile short of its wall.
        return has_beside(ground, thing, Piece::is_floor);
    }
    let overhead = place.z + i32::from(thing.tile.height) + MOBILE_HEIGHT / 2;
    let is_ceiling = |piece: Piece| {
        let covers = piece.is_floor() || piece.has(TileFlags::ROOF);
        covers && piece.reaches(place.z, overhead) && !thing.is(&piece, place)
    };
    ground.pieces(place).any(is_ceiling) || has_beside(ground, thing, is_built)
}

fn at_sea(ground: &Ground, thing: &Thing) -> Option<Fault> {
    // Lily pads and foam belong there.
    if thing.sort == Sort::Flat {
        return None;
    }
    let is_open_water = tiles_around(thing.place, 1).all(|tile| {
        let land = ground.land(tile);
        let mut is_wet = land.is_some_and(|land| land.flags.contains(TileFlags::WET));
        for piece in ground.pieces(tile) {
            if piece.has(TileFlags::WET) {
                is_wet = true;
            } else if is_built(&piece) && !thing.is(&piece, tile) {
                return false;
            }
        }
        is_wet
    });
    is_open_water.then(|| Fault {
        code: codes::AT_SEA,
        predicate: "is in open water".into(),
        hint: None,
    })
}

/// Whether a wanted piece is under a thing or beside it, at about its height.
fn has_beside(ground: &Ground, thing: &Thing, is_wanted: fn(&Piece) -> bool) -> bool {
    let z = thing.place.z;
    tiles_around(thing.place, 1).any(|tile| {
        ground.pieces(tile).any(|piece| {
            is_wanted(&piece)
                && piece.reaches(z - HIGHEST_LIFTED, z + DEEPEST_SUNK)
                && !thing.is(&piece, tile)
        })
    })
}

/// Whether it is a floor, a wall or a piece of the map. Furniture does not count,
/// or two tables would carry each other.
fn is_built(piece: &Piece) -> bool {
    let is_structure = piece.is_floor() || piece.has(TileFlags::WALL | TileFlags::ROOF);
    !piece.has(TileFlags::WET) && (piece.is_static || is_structure)
}
