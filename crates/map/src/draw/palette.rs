//! The colour of each kind of land and each static: the client's own or, without `radarcol.mul`, a guess by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use shardwright_content::{FacetId, Facets, Graphic, Hue};
use shardwright_terrain::{Rgb, Terrain, TileFlags};

use super::far_view::FarView;

const WATER: Rgb = [0x1E, 0x46, 0x78];
const WOODS: Rgb = [0x28, 0x50, 0x1E];
const OTHER_LAND: Rgb = [0x6E, 0x64, 0x46];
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
        let land = |id| {
            let tile = terrain.land_tile(id);
            let guess = || {
                if tile.flags.contains(SEA) {
                    WATER
                } else {
                    by_name(&tile.name).unwrap_or(OTHER_LAND)
                }
            };
            Look {
                colour: terrain.land_colour(id).unwrap_or_else(guess),
                flags: tile.flags,
                height: 0,
            }
        };
        let item = |graphic: usize| {
            let tile = terrain.item(Graphic(graphic as u16));
            let by_flag = || {
                STATICS_BY_FLAG
                    .into_iter()
                    .find(|(flags, _)| tile.flags.contains(*flags))
                    .map(|it| it.1)
            };
            let colour = terrain
                .item_colour(Graphic(graphic as u16), Hue::NONE)
                .or_else(by_flag)
                .or_else(|| by_name(&tile.name))?;
            Some(Look {
                colour,
                flags: tile.flags,
                height: tile.height,
            })
        };
        let statics = (0..terrain.graphic_count())
            .into_par_iter()
            .map(item)
            .collect();
        Palette {
            land: (0..0x4000).into_par_iter().map(land).collect(),
            statics,
            terrain,
            far_views,
        }
    }

    pub(super) fn land(&self, id: u16) -> Look {
        self.land[usize::from(id & 0x3FFF)]
    }

    /// None for a static that has no colour, and is not drawn.
    pub(super) fn item(&self, graphic: Graphic, hue: Hue) -> Option<Look> {
        let look = (*self.statics.get(usize::from(graphic.0))?)?;
        let hued = if hue == Hue(0) {
            None
        } else {
            self.terrain.item_colour(graphic, hue)
        };
        Some(Look {
            colour: hued.unwrap_or(look.colour),
            ..look
        })
    }
}

fn by_name(name: &str) -> Option<Rgb> {
    let name = Some(name).filter(|name| !name.is_empty())?.to_lowercase();
    BY_WORD
        .into_iter()
        .find(|(words, _)| words.iter().any(|word| name.contains(word)))
        .map(|(_, colour)| colour)
}
