//! A spawn area, arranged so that no question about it goes through all its rectangles.

use shardwright_content::{Bounds, Place, Point, Rect, Rng, SpawnArea, Weights};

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

/// Numbered rectangles in a balanced tree. The root of a slice of nodes is the one in its middle.
#[derive(Debug)]
struct RectTree(Vec<Node>);

#[derive(Debug, Clone, Copy)]
struct Node {
    rect: Rect,
    number: usize,
    /// What holds this rectangle and all those under it.
    hull: Rect,
    /// The lowest number at or under this node.
    lowest: usize,
}

impl RectTree {
    fn new(rects: impl Iterator<Item = Rect>) -> RectTree {
        let mut nodes: Vec<Node> = rects
            .enumerate()
            .filter(|(_, rect)| rect.tiles() > 0)
            .map(|(number, rect)| Node {
                rect,
                number,
                hull: rect,
                lowest: number,
            })
            .collect();
        arrange(&mut nodes);
        RectTree(nodes)
    }

    fn hull(&self) -> Option<Rect> {
        self.0.get(self.0.len() / 2).map(|root| root.hull)
    }

    /// The lowest number of a rectangle that shares a tile with `area`.
    fn first_meeting(&self, area: Rect) -> Option<usize> {
        let mut first = usize::MAX;
        search(&self.0, area, &mut first);
        (first < usize::MAX).then_some(first)
    }
}

fn edges(rect: Rect) -> [i32; 4] {
    [rect.x1, rect.y1, rect.x2, rect.y2]
}

/// Makes a tree of the nodes.
fn arrange(nodes: &mut [Node]) {
    if nodes.len() < 2 {
        return;
    }
    // Splitting by an edge, and not by the centre, also parts long thin rectangles from short ones.
    let edge = (0..4).max_by_key(|&edge| spread(nodes, edge)).unwrap_or(0);
    let (before, root, after) =
        nodes.select_nth_unstable_by_key(nodes.len() / 2, |node| edges(node.rect)[edge]);
    for side in [before, after] {
        arrange(side);
        if let Some(child) = side.get(side.len() / 2) {
            root.hull = root.hull.union(child.hull);
            root.lowest = root.lowest.min(child.lowest);
        }
    }
}

/// How far apart one edge of the rectangles lies at most.
fn spread(nodes: &[Node], edge: usize) -> u32 {
    let positions = nodes.iter().map(|node| edges(node.rect)[edge]);
    let least = positions.clone().min().unwrap_or(0);
    positions.max().unwrap_or(0).abs_diff(least)
}

/// Lowers `first` to the lowest number in a tree whose rectangle shares a tile with `area`.
fn search(nodes: &[Node], area: Rect, first: &mut usize) {
    let middle = nodes.len() / 2;
    let Some(root) = nodes.get(middle) else {
        return;
    };
    if root.lowest >= *first || root.hull.intersection(area).is_none() {
        return;
    }
    if root.rect.intersection(area).is_some() {
        *first = root.number.min(*first);
    }
    // Where many overlap, a find among the lower numbers spares the search of the other side.
    let mut sides = [&nodes[..middle], &nodes[middle + 1..]];
    sides.sort_by_key(|side| side.get(side.len() / 2).map(|child| child.lowest));
    for side in sides {
        search(side, area, first);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn any_rect(rng: &mut Rng) -> Rect {
        let [x, y, width, height] = [60, 60, 12, 12].map(|most| rng.between(-1, most) as i32);
        Rect {
            x1: x,
            y1: y,
            x2: x + width,
            y2: y + height,
        }
    }

    #[test]
    fn the_tree_finds_what_a_scan_finds() {
        let mut rng = Rng::new(1);
        for count in 0..150 {
            let rects: Vec<Rect> = (0..count).map(|_| any_rect(&mut rng)).collect();
            let tree = RectTree::new(rects.iter().copied());
            for _ in 0..40 {
                let area = any_rect(&mut rng);
                let meets = |rect: &Rect| rect.intersection(area).is_some();
                assert_eq!(tree.first_meeting(area), rects.iter().position(meets));
            }
        }
    }
}
