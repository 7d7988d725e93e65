//! Where one can stand, counting what the sources have placed.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Graphic, Place};
use shardwright_terrain::{Movement, Placed, Terrain};
use smallvec::SmallVec;

use crate::spatial::{Sector, sector_of};
use crate::{Entity, Serial, StandardStep, World, keys};

/// A sector with more items than this is gone through once, and not for each tile that is asked
/// about.
const CROWDED: usize = 256;

/// The different things on each tile of a sector, by x and y.
type Survey = FxHashMap<(i32, i32), Vec<Placed>>;

/// The terrain, and what stands on it. It remembers crowded sectors, so it is good only for as long
/// as nothing but spawns comes, goes or moves.
pub(crate) struct Ground<'a> {
    pub terrain: Option<&'a Terrain>,
    surveys: Mutex<FxHashMap<Sector, Arc<Survey>>>,
}

impl<'a> Ground<'a> {
    pub fn new(terrain: Option<&'a Terrain>) -> Ground<'a> {
        Ground {
            terrain,
            surveys: Mutex::default(),
        }
    }

    /// As [`footings`], for work that asks about many tiles.
    pub fn footings(
        &self,
        world: &World,
        tile: Place,
        movement: Movement,
    ) -> Option<SmallVec<[i32; 4]>> {
        let facet = self.terrain?.facet(tile.facet)?;
        let in_sector = world.layers().items.in_sector(tile);
        if in_sector.len() <= CROWDED || !facet.rect().contains(tile.x, tile.y) {
            return footings(world, self.terrain, tile, movement);
        }
        let survey = self
            .surveys
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(sector_of(tile))
            .or_insert_with(|| Arc::new(survey(world, in_sector)))
            .clone();
        let placed = survey.get(&(tile.x, tile.y)).map_or(&[][..], Vec::as_slice);
        facet.footings(tile.x, tile.y, movement, placed)
    }
}

fn survey(world: &World, items: impl Iterator<Item = Serial>) -> Survey {
    let mut survey = Survey::default();
    let mut seen = FxHashSet::default();
    for item in without_spawns(world, items) {
        let placed = as_placed(item);
        if seen.insert((item.place, placed.graphic, placed.movable)) {
            let tile = (item.place.x, item.place.y);
            survey.entry(tile).or_default().push(placed);
        }
    }
    survey
}

/// The entities of some items, apart from those that a spawner made.
fn without_spawns(
    world: &World,
    items: impl Iterator<Item = Serial>,
) -> impl Iterator<Item = &Entity> {
    items
        .filter_map(|serial| world.get(serial))
        .filter(|item| !item.is_from(StandardStep::Spawn))
}

fn as_placed(item: &Entity) -> Placed {
    Placed {
        graphic: Graphic(item.graphic),
        z: item.place.z,
        movable: item.props.flag(keys::MOVABLE),
    }
}

/// The standing heights of a tile, counting what the sources have placed on it; none where the
/// terrain is unknown.
pub(crate) fn footings(
    world: &World,
    terrain: Option<&Terrain>,
    tile: Place,
    movement: Movement,
) -> Option<SmallVec<[i32; 4]>> {
    let facet = terrain?
        .facet(tile.facet)
        .filter(|facet| facet.rect().contains(tile.x, tile.y))?;
    let placed: SmallVec<[Placed; 4]> = without_spawns(world, world.layers().items.at(tile))
        .map(as_placed)
        .collect();
    facet.footings(tile.x, tile.y, movement, &placed)
}

impl World {
    /// The heights at which a walker can stand on a tile, lowest first; none where the terrain is
    /// unknown.
    pub fn standing_heights(&self, terrain: Option<&Terrain>, tile: Place) -> Option<Vec<i32>> {
        footings(self, terrain, tile, Movement::Land).map(SmallVec::into_vec)
    }
}
