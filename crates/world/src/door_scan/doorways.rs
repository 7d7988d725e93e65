//! Gaps of one or two tiles between two frames. Most are windows or plain wall; the obstacles
//! decide.

use rayon::prelude::*;
use shardwright_content::{Facing, Point, Rect};
use shardwright_terrain::FacetTerrain;
use smallvec::SmallVec;

use super::search::{Search, Sides};

/// Columns scanned by one task. The files are in column order, so each task reads one stretch of
/// them.
const STRIP: i32 = 128;
/// How far the second frame of a doorway can be from the first.
const REACH: i32 = 3;

#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub point: Point,
    pub facing: Facing,
}

pub(super) type Doorway = SmallVec<[Leaf; 2]>;

/// A piece of wall that can stand beside a door.
struct Frame {
    /// Its x and y.
    tile: (i32, i32),
    z: i32,
    sides: Sides,
}

/// One of the two directions in which a wall can run.
struct Wall {
    /// From one tile of the wall to the next, in x and y.
    step: (i32, i32),
    /// The side on which the second frame stands.
    far_side: Sides,
    /// How the leaves hang in a gap of one tile, and in a gap of two.
    hangings: [&'static [Facing]; 2],
}

const WEST_TO_EAST: Wall = Wall {
    step: (1, 0),
    far_side: Sides::EAST,
    hangings: [&[Facing::WestCW], &[Facing::WestCW, Facing::EastCCW]],
};

const NORTH_TO_SOUTH: Wall = Wall {
    step: (0, 1),
    far_side: Sides::SOUTH,
    hangings: [&[Facing::SouthCW], &[Facing::NorthCCW, Facing::SouthCW]],
};

impl Wall {
    /// The tile that lies some steps along the wall from a frame.
    fn tile_after(&self, frame: &Frame, steps: i32) -> (i32, i32) {
        let (x, y) = frame.tile;
        let (step_x, step_y) = self.step;
        (x + step_x * steps, y + step_y * steps)
    }
}
/// The doorways that the map's own walls leave free, by x, then y, then the file order of their
/// first frame.
pub(super) fn find(ground: &FacetTerrain, search: &Search) -> Vec<Doorway> {
    let known = ground.rect();
    let strips: Vec<_> = (known.x1..=known.x2)
        .step_by(STRIP as usize)
        .map(|x1| Rect {
            x1,
            x2: x1 + STRIP - 1,
            ..known
        })
        .collect();
    strips
        .into_par_iter()
        .flat_map_iter(|strip| in_strip(ground, search, strip))
        .collect()
}

fn in_strip(ground: &FacetTerrain, search: &Search, strip: Rect) -> Vec<Doorway> {
    let areas: Vec<_> = search
        .areas
        .iter()
        .filter_map(|area| area.intersection(strip))
        .collect();
    let Some(bounds) = areas.iter().copied().reduce(Rect::union) else {
        return Vec::new();
    };

    // A doorway belongs to the strip of its first frame. The second can lie beyond the edge.
    let reach = Rect {
        x2: bounds.x2 + REACH,
        y2: bounds.y2 + REACH,
        ..bounds
    };
    let frames = frames_in(ground, search, reach);

    let mut doorways = Vec::new();
    for frame in &frames {
        let (x, y) = frame.tile;
        if areas.iter().any(|area| area.contains(x, y))
            && let Some(leaves) = doorway_from(frame, &frames)
            // Asking the statics first spares reading the land, the largest file, under every wall.
            && !leaves.iter().any(|Leaf { point, .. }| ground.is_walled(point.x, point.y, point.z))
        {
            doorways.push(leaves);
        }
    }
    doorways
}

/// The frames in a rectangle, by x, then y, then file order.
fn frames_in(ground: &FacetTerrain, search: &Search, area: Rect) -> Vec<Frame> {
    let mut frames = Vec::new();
    // With a `for` loop the nested iterators cannot be flattened into plain loops, and this goes
    // through millions of statics.
    ground.statics_in(area).for_each(|item| {
        let sides = search.sides_of(item.graphic);
        if !sides.is_empty() {
            frames.push(Frame {
                tile: (item.x, item.y),
                z: item.z.into(),
                sides,
            });
        }
    });
    frames.sort_by_key(|frame| frame.tile);
    frames
}

/// The doorway east of a west frame, or south of a north frame. As on the servers, a corner that is
/// both is only tried as a west frame, and a single door is tried before a double one.
fn doorway_from(first: &Frame, frames: &[Frame]) -> Option<Doorway> {
    let wall = if first.sides.contains(Sides::WEST) {
        &WEST_TO_EAST
    } else if first.sides.contains(Sides::NORTH) {
        &NORTH_TO_SOUTH
    } else {
        return None;
    };
    for facings in wall.hangings {
        let far_tile = wall.tile_after(first, facings.len() as i32 + 1);
        // Frames at other heights belong to other storeys.
        let second = frames_on(far_tile, frames)
            .find(|frame| frame.sides.contains(wall.far_side) && frame.z.abs_diff(first.z) <= 1);
        let Some(second) = second else {
            continue;
        };
        let mut leaves = Doorway::new();
        for (steps, &facing) in (1..).zip(facings) {
            let (x, y) = wall.tile_after(first, steps);
            let point = Point::new(x, y, first.z.min(second.z));
            leaves.push(Leaf { point, facing });
        }
        return Some(leaves);
    }
    None
}

/// Those of the sorted `frames` that stand on a tile.
fn frames_on(tile: (i32, i32), frames: &[Frame]) -> impl Iterator<Item = &Frame> {
    let start = frames.partition_point(|frame| frame.tile < tile);
    frames[start..]
        .iter()
        .take_while(move |frame| frame.tile == tile)
}
