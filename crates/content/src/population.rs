//! How many creatures live in each region.

use std::collections::BTreeMap;

use crate::odds::SpawnOdds;
use crate::{
    Content, FacetId, Place, Rect, RectTree, Region, SpawnArea, Text, TooManySteps, loose_key,
};

/// The creatures of one region, when all spawners are full. Those of regions within it count too.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Population<'a> {
    /// The region.
    pub region: &'a Region,
    /// Its tiles, each counted once.
    pub tiles: u64,
    /// The running spawners that put creatures there.
    pub spawners: usize,
    /// The mean number of those creatures.
    pub creatures: f64,
}

impl Population<'_> {
    /// The creatures on a thousand tiles; none for a region without tiles.
    pub fn density(&self) -> Option<f64> {
        (self.tiles > 0).then(|| 1000.0 * self.creatures / self.tiles as f64)
    }
}

/// One spawner, or all that spawn in one region.
struct Habitat {
    /// Its rectangles, on the map.
    area: Vec<Rect>,
    tiles: u64,
    /// The tile that stands for all of it; none if it is a region's.
    home: Option<Rect>,
    spawners: usize,
    creatures: f64,
}

impl Content {
    /// The population of each region, in the order of the regions.
    ///
    /// A spawner counts whole where it stands, because the walls that keep its creatures in are not
    /// known. One that names a region, or whose rectangles have more tiles than the region that is
    /// counted, is shared out by area.
    pub fn populations(&self) -> Result<Vec<Population<'_>>, TooManySteps> {
        let mut populations = Vec::new();
        let mut rects: BTreeMap<FacetId, Vec<(usize, Rect)>> = BTreeMap::new();
        for (position, region) in self.regions.iter().enumerate() {
            let own = self.on_map(region.facet, region.areas.iter().map(|bounds| bounds.rect));
            populations.push(Population {
                region,
                tiles: covered_tiles(&own),
                spawners: 0,
                creatures: 0.0,
            });
            let of_facet = rects.entry(region.facet).or_default();
            of_facet.extend(own.into_iter().map(|rect| (position, rect)));
        }
        for (facet, habitats) in self.habitats()? {
            let rects = rects.remove(&facet).unwrap_or_default();
            let tree = RectTree::new(rects.iter().map(|&(_, rect)| rect));
            for habitat in habitats {
                habitat.share_out(&rects, &tree, &mut populations);
            }
        }
        Ok(populations)
    }

    fn habitats(&self) -> Result<BTreeMap<FacetId, Vec<Habitat>>, TooManySteps> {
        let mut odds = SpawnOdds::of_creatures(self);
        let mut habitats: BTreeMap<FacetId, Vec<Habitat>> = BTreeMap::new();
        // Many spawners can name one region of many rectangles, which is gone through once.
        let mut of_regions: BTreeMap<(FacetId, Text), usize> = BTreeMap::new();
        for spawner in self.all_spawners() {
            let creatures = odds.when_full(spawner.rule)?;
            if creatures <= 0.0 {
                continue;
            }
            let facet = spawner.place.facet;
            let of_facet = habitats.entry(facet).or_default();
            let position = match &spawner.rule.area {
                SpawnArea::Region(name) if self.region(facet, name).is_some() => *of_regions
                    .entry((facet, loose_key(name)))
                    .or_insert(of_facet.len()),
                _ => of_facet.len(),
            };
            if position == of_facet.len() {
                of_facet.push(self.empty_habitat(spawner.place, &spawner.rule.area));
            }
            of_facet[position].spawners += 1;
            of_facet[position].creatures += creatures;
        }
        Ok(habitats)
    }

    fn empty_habitat(&self, place: Place, area: &SpawnArea) -> Habitat {
        let home = Rect::around(place.x, place.y, 0);
        let rects = match area {
            SpawnArea::Around(_) => vec![home],
            _ => {
                let bounds = self.spawn_bounds(place, area).into_iter();
                self.on_map(place.facet, bounds.map(|bounds| bounds.rect))
            }
        };
        let stands_within = rects.iter().any(|rect| rect.contains(place.x, place.y));
        Habitat {
            tiles: covered_tiles(&rects),
            area: rects,
            home: (stands_within && !matches!(area, SpawnArea::Region(_))).then_some(home),
            spawners: 0,
            creatures: 0.0,
        }
    }

    fn on_map(&self, facet: FacetId, rects: impl Iterator<Item = Rect>) -> Vec<Rect> {
        let map = self.facets().get(facet).map(|facet| facet.rect());
        rects.filter_map(|rect| rect.intersection(map?)).collect()
    }
}

impl Habitat {
    /// `rects` are those of the facet's regions, each after its region's position.
    fn share_out(&self, rects: &[(usize, Rect)], tree: &RectTree, populations: &mut [Population]) {
        let mut overlaps: BTreeMap<usize, Vec<Rect>> = BTreeMap::new();
        for &own in &self.area {
            tree.for_each_meeting(own, &mut |number| {
                let (region, rect) = rects[number];
                let of_region = overlaps.entry(region).or_default();
                of_region.extend(rect.intersection(own));
            });
        }
        for (region, overlap) in overlaps {
            let population = &mut populations[region];
            let share = match self.home {
                Some(home) if self.tiles <= population.tiles => {
                    f64::from(overlap.iter().any(|rect| rect.intersection(home).is_some()))
                }
                _ => covered_tiles(&overlap) as f64 / self.tiles as f64,
            };
            if share > 0.0 {
                population.spawners += self.spawners;
                population.creatures += self.creatures * share;
            }
        }
    }
}

/// The tiles that any of some rectangles on the map has. A line sweeps over them from the west.
fn covered_tiles(rects: &[Rect]) -> u64 {
    if let [only] = rects {
        return only.tiles();
    }
    let mut rows: Vec<i32> = rects
        .iter()
        .flat_map(|rect| [rect.y1, rect.y2 + 1])
        .collect();
    rows.sort_unstable();
    rows.dedup();
    let band_at = |y: i32| rows.partition_point(|&row| row < y);
    let mut edges = Vec::new();
    for rect in rects {
        edges.extend([(rect.x1, 1, rect), (rect.x2 + 1, -1, rect)]);
    }
    edges.sort_by_key(|&(x, _, _)| x);

    // How many rectangles the line crosses in each band between two rows.
    let mut depths = vec![0i32; rows.len()];
    let mut covered_rows = 0u64;
    let mut tiles = 0;
    let mut last_x = 0;
    for (x, change, rect) in edges {
        tiles += covered_rows * u64::from(x.abs_diff(last_x));
        last_x = x;
        for band in band_at(rect.y1)..band_at(rect.y2 + 1) {
            let height = u64::from(rows[band + 1].abs_diff(rows[band]));
            if depths[band] == 0 {
                covered_rows += height;
            }
            depths[band] += change;
            if depths[band] == 0 {
                covered_rows -= height;
            }
        }
    }
    tiles
}
