//! What the client's files say of the floors of a place, if there are any.

use shardwright_content::{Offset, Place};
use shardwright_terrain::{Movement, Terrain};

/// Floors of one tile are at least this far apart, since someone stands between them.
pub(super) const STOREY: i32 = shardwright_terrain::MOBILE_HEIGHT;

/// A spawner may stand on a table or in a wall, so the tiles this near it count too.
const NEAR: u32 = 2;

#[derive(Clone, Copy, Default)]
pub(crate) struct Ground<'a>(pub Option<&'a Terrain>);

/// A tile that can be stood on.
pub(super) struct Column {
    /// The height of its land.
    pub land: i32,
    /// The heights at which one can stand, ascending. There is at least one.
    pub floors: Vec<i32>,
}

impl Column {
    /// The floor that is meant by a height, if there is one within half a storey.
    pub fn floor_at(&self, z: i32) -> Option<i32> {
        let floors = self.floors.iter().copied();
        let nearest = floors.min_by_key(|floor| floor.abs_diff(z))?;
        (nearest.abs_diff(z) <= STOREY.unsigned_abs() / 2).then_some(nearest)
    }
}

impl Ground<'_> {
    /// None where the terrain is unknown, or nobody can stand.
    pub(super) fn column(self, place: Place) -> Option<Column> {
        let facet = self.0?.facet(place.facet)?;
        let floors = facet.footings(place.x, place.y, Movement::Land, &[])?;
        let land = facet.ground(place.x, place.y)?;
        (!floors.is_empty()).then(|| Column {
            land,
            floors: floors.to_vec(),
        })
    }

    /// The tiles around a place that can be stood on, the nearest first.
    pub(super) fn columns_near(self, place: Place) -> Vec<Column> {
        let tiles = (0..=NEAR).flat_map(|distance| ring(place, distance));
        tiles.filter_map(|tile| self.column(tile)).collect()
    }
}

/// The places that are exactly this many tiles from one.
pub(super) fn ring(centre: Place, distance: u32) -> impl Iterator<Item = Place> {
    let reach = distance as i32;
    (-reach..=reach).flat_map(move |y| {
        let step = if y.abs() == reach { 1 } else { 2 * reach };
        let row = (-reach..=reach).step_by(step as usize);
        row.map(move |x| centre.moved(Offset::new(x, y, 0)))
    })
}
