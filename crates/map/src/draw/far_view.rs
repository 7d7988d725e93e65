//! Every eighth tile of a facet, kept once read. Without it, each picture from afar would read most
//! of the files.

use std::sync::OnceLock;

use shardwright_content::Rect;
use shardwright_terrain::{FacetTerrain, Land, Static};

/// The tiles from one that is kept to the next.
pub(super) const STEP: u16 = 8;

/// Whether a tile stands for its neighbours when one in `step` is drawn. `step` is a power of two.
#[inline]
pub(super) fn is_sampled(x: i32, y: i32, step: u16) -> bool {
    // Both are multiples of `step` if neither has any of the bits below it.
    (x | y) & (i32::from(step) - 1) == 0
}

pub(super) struct FarView {
    /// By x, divided by [`STEP`].
    columns: Vec<OnceLock<Column>>,
}

/// The kept tiles that have one x.
pub(super) struct Column {
    first_y: i32,
    land: Vec<Land>,
    pub statics: Vec<Static>,
}

impl FarView {
    pub fn new(terrain: &FacetTerrain) -> FarView {
        let last = terrain.rect().x2 / i32::from(STEP);
        FarView {
            columns: (0..=last).map(|_| OnceLock::new()).collect(),
        }
    }

    /// `x` is a multiple of [`STEP`] within the terrain.
    pub fn column(&self, terrain: &FacetTerrain, x: i32) -> &Column {
        self.columns[x as usize / usize::from(STEP)].get_or_init(|| Column::read(terrain, x))
    }
}

impl Column {
    fn read(terrain: &FacetTerrain, x: i32) -> Column {
        let tiles = Rect {
            x1: x,
            x2: x,
            ..terrain.rect()
        };
        let mut land = Vec::new();
        terrain.visit_land(tiles, STEP, |_, _, tile| land.push(tile));
        let mut statics = Vec::new();
        // `collect` would step through the nested iterators for each static, which takes much
        // longer.
        terrain
            .statics_in(tiles)
            .filter(|item| is_sampled(item.x, item.y, STEP))
            .for_each(|item| statics.push(item));
        Column {
            first_y: (tiles.y1 as u32).next_multiple_of(STEP.into()) as i32,
            land,
            statics,
        }
    }

    /// The y and the land of each tile.
    pub fn land(&self) -> impl Iterator<Item = (i32, Land)> {
        let rows = (self.first_y..).step_by(STEP.into());
        rows.zip(self.land.iter().copied())
    }
}
