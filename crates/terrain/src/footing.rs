//! Where a mobile can stand.

use shardwright_content::Graphic;
use shardwright_content::Point;
use smallvec::SmallVec;

use crate::{FacetTerrain, TileFlags};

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

impl Movement {
    fn swims_in(self, flags: TileFlags) -> bool {
        self != Movement::Land && flags.contains(TileFlags::WET)
    }

    fn is_blocked_by(self, flags: TileFlags) -> bool {
        flags.intersects(TileFlags::SURFACE | TileFlags::IMPASSABLE) && !self.swims_in(flags)
    }

    fn is_carried_by(self, flags: TileFlags) -> bool {
        let walkable = flags.contains(TileFlags::SURFACE) && !flags.contains(TileFlags::IMPASSABLE);
        self.swims_in(flags) || (self != Movement::Water && walkable)
    }
}

impl FacetTerrain {
    /// The heights at which a mobile can stand on a tile, ascending; none where the terrain is unknown.
    pub fn footings(
        &self,
        x: i32,
        y: i32,
        movement: Movement,
        placed: &[Placed],
    ) -> Option<SmallVec<[i32; 4]>> {
        let mut heights = SmallVec::<[i32; 4]>::new();
        let mut blocked = SmallVec::<[(i32, i32); 8]>::new();

        let land = self.land(x, y)?;
        if !is_void(land.id) {
            let (flags, (low, middle)) = (self.tiles.land_flags(land.id), self.slope(x, y));
            if movement.is_carried_by(flags | TileFlags::SURFACE) {
                heights.push(middle);
            }
            if flags.contains(TileFlags::IMPASSABLE) && !movement.swims_in(flags) {
                blocked.push((low, middle));
            }
        }

        let statics = self.statics(x, y).map(|it| Placed {
            graphic: it.graphic,
            z: it.z.into(),
            movable: false,
        });
        for item in statics.chain(placed.iter().copied()) {
            let (flags, top) = self.flags_and_top(item.graphic, item.z);
            if !item.movable && movement.is_carried_by(flags) && Point::HEIGHTS.contains(&top) {
                heights.push(top);
            }
            if movement.is_blocked_by(flags) {
                blocked.push((item.z, top));
            }
        }

        heights.sort_unstable();
        heights.dedup();
        heights.retain(|&mut z| {
            !blocked
                .iter()
                .any(|&(bottom, top)| is_in_the_way(bottom, top, z))
        });
        Some(heights)
    }

    /// The height of the land in the middle of a tile; none where the terrain is unknown.
    pub fn ground(&self, x: i32, y: i32) -> Option<i32> {
        self.land(x, y).map(|_| self.slope(x, y).1)
    }

    /// Whether a roof or a floor is over the head of a mobile that stands at `z`.
    pub fn is_roofed(&self, x: i32, y: i32, z: i32) -> bool {
        let covers = |graphic| {
            self.tiles
                .shape(graphic)
                .0
                .intersects(TileFlags::ROOF | TileFlags::SURFACE)
        };
        self.statics(x, y)
            .any(|it| i32::from(it.z) - MOBILE_HEIGHT >= z && covers(it.graphic))
    }

    /// Whether a static is in the way of one who walks at `z`. Unlike [`FacetTerrain::footings`], this reads no land.
    pub fn is_walled(&self, x: i32, y: i32, z: i32) -> bool {
        self.statics(x, y).any(|it| {
            let (flags, top) = self.flags_and_top(it.graphic, it.z.into());
            Movement::Land.is_blocked_by(flags) && is_in_the_way(it.z.into(), top, z)
        })
    }

    fn flags_and_top(&self, graphic: Graphic, z: i32) -> (TileFlags, i32) {
        let (flags, height) = self.tiles.shape(graphic);
        (
            flags,
            z.saturating_add(i32::from(if flags.contains(TileFlags::BRIDGE) {
                height / 2
            } else {
                height
            })),
        )
    }

    /// The lowest corner of a known tile, and the middle of its flatter diagonal.
    fn slope(&self, x: i32, y: i32) -> (i32, i32) {
        let corner = |(dx, dy)| {
            self.land(x + dx, y + dy)
                .map_or(0, |land| i32::from(land.z))
        };
        let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(corner);
        let sum = if (a - d).abs() > (b - c).abs() {
            b + c
        } else {
            a + d
        };
        (a.min(b).min(c).min(d), sum.div_euclid(2))
    }
}

fn is_in_the_way(bottom: i32, top: i32, z: i32) -> bool {
    top > z && z.saturating_add(MOBILE_HEIGHT) > bottom
}

/// Land that is not drawn, and neither carries nor blocks.
fn is_void(id: u16) -> bool {
    matches!(id, 2 | 0x1DB | 0x1AE..=0x1B5)
}
