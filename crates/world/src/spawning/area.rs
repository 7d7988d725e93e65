//! A spawn area, arranged so that no question about it goes through all its rectangles.

use shardwright_content::{Bounds, Place, Point, Rect, RectTree, Rng, SpawnArea, Weights};

/// A spawn area, cut to its facet.
#[derive(Debug)]
pub(crate) struct Area {
    bounds: Vec<Bounds>,
    sizes: Weights,
    included: RectTree,
    excluded: RectTree,
    /// Spots known to be good, for when no tile that is tried will do.
    pub spots: Vec<Point>,
}

impl Area {
    /// The area of a spawner at `place`, on a facet with the tiles `facet`.
    pub fn new(area: &SpawnArea, place: Place, facet: Rect) -> Area {
        let mut bounds = area.bounds(place);
        bounds.retain_mut(|bounds| {
            let on_facet = bounds.rect.intersection(facet);
            bounds.rect = on_facet.unwrap_or_default();
            on_facet.is_some()
        });
        let (exclude, spots) = match area {
            SpawnArea::Within { exclude, spots, .. } => (exclude.as_slice(), spots.clone()),
            _ => (&[][..], Vec::new()),
        };
        Area {
            sizes: bounds.iter().map(|bounds| bounds.rect.tiles()).collect(),
            included: RectTree::new(bounds.iter().map(|bounds| bounds.rect)),
            excluded: RectTree::new(exclude.iter().copied()),
            bounds,
            spots,
        }
    }

    /// One of its rectangles, in proportion to its size.
    pub fn pick(&self, rng: &mut Rng) -> Option<Bounds> {
        self.sizes.pick(rng).map(|index| self.bounds[index])
    }

    /// The smallest rectangle that holds it all.
    pub fn hull(&self) -> Option<Rect> {
        self.included.hull()
    }

    /// The first of its rectangles that is at most `range` tiles from a tile.
    pub fn first_near(&self, tile: Place, range: u32) -> Option<Bounds> {
        let around = Rect::around(tile.x, tile.y, range);
        let index = self.included.first_meeting(around)?;
        Some(self.bounds[index])
    }

    /// Whether nothing may appear on a tile.
    pub fn excludes(&self, tile: Place) -> bool {
        let tile = Rect::around(tile.x, tile.y, 0);
        self.excluded.first_meeting(tile).is_some()
    }
}
