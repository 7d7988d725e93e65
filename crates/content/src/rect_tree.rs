//! Finding rectangles without going through them all.

use crate::Rect;

/// Numbered rectangles in a balanced tree. The root of a slice of nodes is the one in its middle.
#[derive(Debug)]
pub struct RectTree(Vec<Node>);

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
    /// Numbers the rectangles from 0, in order.
    pub fn new(rects: impl Iterator<Item = Rect>) -> RectTree {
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

    /// The smallest rectangle that holds them all.
    pub fn hull(&self) -> Option<Rect> {
        self.0.get(self.0.len() / 2).map(|root| root.hull)
    }

    /// The lowest number of a rectangle that shares a tile with `area`.
    pub fn first_meeting(&self, area: Rect) -> Option<usize> {
        let mut first = usize::MAX;
        search(&self.0, area, &mut first);
        (first < usize::MAX).then_some(first)
    }

    /// Calls `visit` with the number of each rectangle that shares a tile with `area`.
    pub fn for_each_meeting(&self, area: Rect, visit: &mut impl FnMut(usize)) {
        visit_meeting(&self.0, area, visit);
    }
}

fn visit_meeting(nodes: &[Node], area: Rect, visit: &mut impl FnMut(usize)) {
    let middle = nodes.len() / 2;
    if let Some(root) = nodes.get(middle)
        && root.hull.intersection(area).is_some()
    {
        if root.rect.intersection(area).is_some() {
            visit(root.number);
        }
        visit_meeting(&nodes[..middle], area, visit);
        visit_meeting(&nodes[middle + 1..], area, visit);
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
    use crate::Rng;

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
                let mut found = Vec::new();
                tree.for_each_meeting(area, &mut |number| found.push(number));
                found.sort_unstable();
                let all = (0..rects.len()).filter(|&number| meets(&rects[number]));
                assert_eq!(found, all.collect::<Vec<_>>());
            }
        }
    }
}
