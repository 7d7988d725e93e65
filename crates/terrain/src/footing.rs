//! Where a mobile can stand.
//!
//! The land and every item on a tile each take up a column from a bottom to a top. A mobile can
//! stand on the top of one that carries it, unless one that blocks it reaches into the
//! [`MOBILE_HEIGHT`] above that. These are the servers' rules for placing a creature.

use shardwright_content::{Graphic, Point};
use smallvec::SmallVec;

use crate::{FacetTerrain, Static, TileFlags};

/// The room that a mobile needs above its feet.
pub const MOBILE_HEIGHT: i32 = 16;

/// What a mobile moves on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Movement {
    /// It walks.
    #[default]
    Land,
    /// It only swims.
    Water,
    /// It walks and swims.
    Both,
}

/// An item of the world on the tile that is asked about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placed {
    /// Its graphic.
    pub graphic: Graphic,
    /// The height of its foot.
    pub z: i32,
    /// Whether it can be picked up. It then blocks, but carries nobody.
    pub movable: bool,
}

impl From<Static> for Placed {
    fn from(item: Static) -> Placed {
        Placed {
            graphic: item.graphic,
            z: item.z.into(),
            movable: false,
        }
    }
}

/// The heights that something takes up on a tile.
#[derive(Clone, Copy)]
struct Column {
    bottom: i32,
    /// Where one would stand on it.
    top: i32,
}

impl Column {
    /// Whether it is in the way of a mobile whose feet are at `z`.
    fn obstructs(self, z: i32) -> bool {
        self.top > z && self.bottom < z.saturating_add(MOBILE_HEIGHT)
    }
}

impl Movement {
    fn swims_in(self, flags: TileFlags) -> bool {
        self != Movement::Land && flags.contains(TileFlags::WET)
    }

    /// A floor blocks too: nobody stands with a ceiling or a table top through their chest.
    fn is_blocked_by(self, flags: TileFlags) -> bool {
        flags.intersects(TileFlags::SURFACE | TileFlags::IMPASSABLE) && !self.swims_in(flags)
    }

    fn is_carried_by(self, flags: TileFlags) -> bool {
        let walkable = flags.contains(TileFlags::SURFACE) && !flags.contains(TileFlags::IMPASSABLE);
        self.swims_in(flags) || (self != Movement::Water && walkable)
    }
}

impl FacetTerrain {
    /// The heights at which a mobile can stand on a tile, ascending; none where the terrain is
    /// unknown.
    pub fn footings(
        &self,
        x: i32,
        y: i32,
        movement: Movement,
        placed: &[Placed],
    ) -> Option<SmallVec<[i32; 4]>> {
        let mut heights = SmallVec::<[i32; 4]>::new();
        let mut obstacles = SmallVec::<[Column; 8]>::new();

        let land = self.land(x, y)?;
        if !is_void(land.id) {
            let flags = self.tiles.land_flags(land.id);
            let column = self.land_column(x, y);
            // All land is a surface, though the tile data does not say so.
            if movement.is_carried_by(flags | TileFlags::SURFACE) {
                heights.push(column.top);
            }
            // Passable land blocks nothing, so a floor that is sunk into a slope can be stood on.
            if flags.contains(TileFlags::IMPASSABLE) && !movement.swims_in(flags) {
                obstacles.push(column);
            }
        }

        let statics = self.statics(x, y).map(Placed::from);
        for item in statics.chain(placed.iter().copied()) {
            let flags = self.tiles.item_flags(item.graphic);
            let column = self.item_column(item, flags);
            if !item.movable
                && movement.is_carried_by(flags)
                && Point::HEIGHTS.contains(&column.top)
            {
                heights.push(column.top);
            }
            if movement.is_blocked_by(flags) {
                obstacles.push(column);
            }
        }

        heights.sort_unstable();
        heights.dedup();
        heights.retain(|&mut z| !obstacles.iter().any(|column| column.obstructs(z)));
        Some(heights)
    }

    /// The height of the land in the middle of a tile; none where the terrain is unknown.
    pub fn ground(&self, x: i32, y: i32) -> Option<i32> {
        self.land(x, y)?;
        Some(self.land_column(x, y).top)
    }

    /// The heights of the lowest and the highest corner of a tile's land; none where no land is
    /// drawn, or the terrain is unknown.
    pub fn land_heights(&self, x: i32, y: i32) -> Option<(i32, i32)> {
        self.land(x, y).filter(|land| !is_void(land.id))?;
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(east, south)| self.corner_height(x + east, y + south));
        corners.into_iter().min().zip(corners.into_iter().max())
    }

    /// Whether a roof or a floor is over the head of a mobile that stands at `z`.
    pub fn is_roofed(&self, x: i32, y: i32, z: i32) -> bool {
        let covering = TileFlags::ROOF | TileFlags::SURFACE;
        self.statics(x, y).any(|item| {
            let is_overhead = i32::from(item.z) - MOBILE_HEIGHT >= z;
            is_overhead && self.tiles.item_flags(item.graphic).intersects(covering)
        })
    }

    /// Whether a static is in the way of one who walks at `z`. Unlike [`FacetTerrain::footings`],
    /// this reads no land.
    pub fn is_walled(&self, x: i32, y: i32, z: i32) -> bool {
        self.statics(x, y).any(|item| {
            let flags = self.tiles.item_flags(item.graphic);
            Movement::Land.is_blocked_by(flags) && self.item_column(item.into(), flags).obstructs(z)
        })
    }

    fn item_column(&self, item: Placed, flags: TileFlags) -> Column {
        let mut height = self.tiles.item_height(item.graphic);
        // One stands half way up a stair or a ramp.
        if flags.contains(TileFlags::BRIDGE) {
            height /= 2;
        }
        Column {
            bottom: item.z,
            top: item.z.saturating_add(height.into()),
        }
    }

    /// The land of a known tile, from its lowest corner to its middle.
    fn land_column(&self, x: i32, y: i32) -> Column {
        // The files give only the north-west corner of each tile. The others are its neighbours'.
        let north_west = self.corner_height(x, y);
        let north_east = self.corner_height(x + 1, y);
        let south_west = self.corner_height(x, y + 1);
        let south_east = self.corner_height(x + 1, y + 1);
        // Four corners need not lie in one plane, so the middle is taken on the flatter diagonal.
        let diagonal = if north_west.abs_diff(south_east) > north_east.abs_diff(south_west) {
            north_east + south_west
        } else {
            north_west + south_east
        };
        Column {
            bottom: north_west.min(north_east).min(south_west).min(south_east),
            // The servers round down, also below zero.
            top: diagonal.div_euclid(2),
        }
    }

    /// Beyond the edge of the map, the land is at 0.
    fn corner_height(&self, x: i32, y: i32) -> i32 {
        self.land(x, y).map_or(0, |land| land.z.into())
    }
}

/// Land that is not drawn, and neither carries nor blocks.
fn is_void(id: u16) -> bool {
    matches!(id, 2 | 0x1DB | 0x1AE..=0x1B5)
}
