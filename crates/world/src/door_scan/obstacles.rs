//! What the content puts into doorways: declared doors, and decoration that nobody can pass.

use rustc_hash::FxHashMap;
use shardwright_content::{
    Content, FacetId, Graphic, Object, Placement, Point, Role, Slot, Template,
};
use shardwright_terrain::{FacetTerrain, MOBILE_HEIGHT, Movement, Placed, Terrain, TileFlags};

use super::doorways::Doorway;
use crate::{Entity, placement};

/// What stands on one tile of a doorway, on any floor.
#[derive(Default)]
struct Tile {
    blockers: Vec<Placed>,
    door_heights: Vec<i32>,
}

/// The tiles of the doorways by x and y, each with what stands on it.
pub(super) struct Obstacles {
    tiles: FxHashMap<(i32, i32), Tile>,
}

impl Obstacles {
    /// It goes by the content and not by a world, so that the doors do not depend on which steps
    /// have been run.
    pub fn in_doorways(
        doorways: &[Doorway],
        content: &Content,
        terrain: &Terrain,
        facet: FacetId,
        seed: u64,
    ) -> Obstacles {
        let tiles = doorways
            .iter()
            .flatten()
            .map(|leaf| ((leaf.point.x, leaf.point.y), Tile::default()))
            .collect();
        let mut obstacles = Obstacles { tiles };
        for door in &content.doors {
            if door.place.facet == facet {
                obstacles.add_door(door.place.point());
            }
        }

        // Only what stands in a doorway, or has pieces that may, is worth rolling.
        let mut add_ons = AddOns::default();
        let mut candidates: Vec<Placement> = Vec::new();
        for decoration in &content.decorations {
            let Placement { object, place, .. } = decoration;
            if place.facet != facet {
                continue;
            }
            if matches!(object.role, Role::Door { .. }) {
                obstacles.add_door(place.point());
            } else if obstacles.tiles.contains_key(&(place.x, place.y))
                || add_ons.may_have_pieces(object, content)
            {
                candidates.push(decoration.clone());
            }
        }
        for planned in placement::plan(&candidates, content, seed) {
            obstacles.add_if_impassable(&planned.blueprint.entity, terrain);
            for piece in planned.blueprint.pieces() {
                obstacles.add_if_impassable(piece, terrain);
            }
        }
        obstacles
    }

    fn add_if_impassable(&mut self, entity: &Entity, terrain: &Terrain) {
        let graphic = Graphic(entity.graphic);
        if let Some(tile) = self.tiles.get_mut(&(entity.place.x, entity.place.y))
            && !entity.kind.is_alive()
            && terrain.item(graphic).flags.contains(TileFlags::IMPASSABLE)
        {
            tile.blockers.push(Placed {
                graphic,
                z: entity.place.z,
                movable: false,
            });
        }
    }

    pub fn add_door(&mut self, at: Point) {
        if let Some(tile) = self.tiles.get_mut(&(at.x, at.y)) {
            tile.door_heights.push(at.z);
        }
    }

    /// Whether a mobile could stand at this point of a doorway, and no door hangs there yet.
    pub fn leave_room(&self, ground: &FacetTerrain, at: Point) -> bool {
        let tile = &self.tiles[&(at.x, at.y)];
        let has_door = tile
            .door_heights
            .iter()
            .any(|z| z.abs_diff(at.z) < MOBILE_HEIGHT.unsigned_abs());
        if has_door {
            return false;
        }
        ground
            .footings(at.x, at.y, Movement::Land, &tile.blockers)
            .is_some_and(|heights| heights.contains(&at.z))
    }
}

/// Remembers which decorations can reach beyond their own tile.
#[derive(Default)]
struct AddOns<'a> {
    /// The object that was asked about last, and the answer. Placements come in runs of one object.
    last: Option<(&'a Object, bool)>,
    by_template: FxHashMap<*const Template, bool>,
}

impl<'a> AddOns<'a> {
    fn may_have_pieces(&mut self, object: &'a Object, content: &Content) -> bool {
        if let Some((last, answer)) = self.last
            && std::ptr::eq(last, object)
        {
            return answer;
        }
        let answer = content.decoration_template(object).is_some_and(|template| {
            *self
                .by_template
                .entry(template)
                .or_insert_with(|| template_may_have_pieces(template, content))
        });
        self.last = Some((object, answer));
        answer
    }
}

fn template_may_have_pieces(template: &Template, content: &Content) -> bool {
    let resolved = content.resolve(template);
    // A template that stands for something else could turn out to be anything.
    resolved.becomes.is_some()
        || resolved
            .parts
            .iter()
            .any(|resolved| matches!(resolved.part.slot, Slot::Component(_) | Slot::Beside(_)))
}
