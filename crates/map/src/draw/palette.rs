//! The colour of each kind of land and each static: the client's own or, without `radarcol.mul`, a
//! guess by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use shardwright_content::{FacetId, Facets, Graphic, Hue};
use shardwright_terrain::{Rgb, Terrain, TileFlags};

use super::far_view::FarView;

/// How many kinds of land the client has. Higher ids wrap around.
const LAND_KINDS: u16 = 0x4000;

const WATER: Rgb = [0x1E, 0x46, 0x78];
const WOODS: Rgb = [0x28, 0x50, 0x1E];
const OTHER_LAND: Rgb = [0x6E, 0x64, 0x46];
/// Water that is merely wet, such as a puddle, can be walked through.
const SEA: TileFlags = TileFlags::WET.union(TileFlags::IMPASSABLE);

const STATICS_BY_FLAG: [(TileFlags, Rgb); 4] = [
    (SEA, WATER),
    (TileFlags::ROOF, [0x96, 0x46, 0x3C]),
    (TileFlags::WALL, [0x3C, 0x3C, 0x3C]),
    (TileFlags::FOLIAGE, WOODS),
];

const BY_WORD: [(&[&str], Rgb); 9] = [
    (&["water"], WATER),
    (&["lava"], [0xC8, 0x46, 0x1E]),
    (&["snow"], [0xE6, 0xEB, 0xF0]),
    (&["forest", "jungle", "tree", "leaves", "needles"], WOODS),
    (&["grass"], [0x4B, 0x78, 0x32]),
    (
        &["stone", "rock", "cave", "brick", "marble", "tile"],
        [0x78, 0x78, 0x73],
    ),
    (&["sand"], [0xC8, 0xB4, 0x82]),
    (&["dirt", "furrows"], [0x78, 0x59, 0x3C]),
    (&["wood", "plank"], [0x96, 0x6E, 0x41]),
];

/// How a tile is drawn.
#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    pub colour: Rgb,
    pub flags: TileFlags,
    pub height: u8,
}

impl Look {
    pub fn is_water(self) -> bool {
        self.flags.contains(SEA)
    }
}

/// A terrain, with the looks of its tiles worked out once.
pub(crate) struct Palette {
    pub terrain: Arc<Terrain>,
    far_views: BTreeMap<FacetId, FarView>,
    land: Vec<Look>,
    statics: Vec<Option<Look>>,
}

impl Palette {
    pub(super) fn far_view(&self, facet: FacetId) -> Option<&FarView> {
        self.far_views.get(&facet)
    }

    pub fn new(terrain: Arc<Terrain>, facets: &Facets) -> Palette {
        let far_views = facets
            .iter()
            .filter_map(|facet| Some((facet.id, FarView::new(terrain.facet(facet.id)?))))
            .collect();
        let land = (0..LAND_KINDS)
            .into_par_iter()
            .map(|id| look_of_land(id, &terrain))
            .collect();
        let statics = (0..terrain.graphic_count())
            .into_par_iter()
            .map(|index| look_of_item(Graphic(index as u16), &terrain))
            .collect();
        Palette {
            terrain,
            far_views,
            land,
            statics,
        }
    }

    pub(super) fn land(&self, id: u16) -> Look {
        self.land[usize::from(id % LAND_KINDS)]
    }

    /// None for a static that has no colour, and is not drawn.
    pub(super) fn item(&self, graphic: Graphic, hue: Hue) -> Option<Look> {
        let mut look = self
            .statics
            .get(usize::from(graphic.0))
            .copied()
            .flatten()?;
        if hue != Hue::NONE
            && let Some(colour) = self.terrain.item_colour(graphic, hue)
        {
            look.colour = colour;
        }
        Some(look)
    }
}

fn look_of_land(id: u16, terrain: &Terrain) -> Look {
    let tile = terrain.land_tile(id);
    let colour = match terrain.land_colour(id) {
        Some(colour) => colour,
        None if tile.flags.contains(SEA) => WATER,
        None => guess_by_name(&tile.name).unwrap_or(OTHER_LAND),
    };
    Look {
        colour,
        flags: tile.flags,
        height: 0,
    }
}

fn look_of_item(graphic: Graphic, terrain: &Terrain) -> Option<Look> {
    let tile = terrain.item(graphic);
    let colour = terrain
        .item_colour(graphic, Hue::NONE)
        .or_else(|| guess_by_flags(tile.flags))
        .or_else(|| guess_by_name(&tile.name))?;
    Some(Look {
        colour,
        flags: tile.flags,
        height: tile.height,
    })
}

fn guess_by_flags(flags: TileFlags) -> Option<Rgb> {
    STATICS_BY_FLAG
        .into_iter()
        .find(|(wanted, _)| flags.contains(*wanted))
        .map(|(_, colour)| colour)
}

fn guess_by_name(name: &str) -> Option<Rgb> {
    // Most graphics have no name.
    if name.is_empty() {
        return None;
    }
    let name = name.to_lowercase();
    BY_WORD
        .into_iter()
        .find(|(words, _)| words.iter().any(|word| name.contains(word)))
        .map(|(_, colour)| colour)
}
