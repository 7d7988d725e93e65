//! Gaps of one or two tiles between two frames. Most are windows or plain wall; the obstacles decide.

use rayon::prelude::*;
use shardwright_content::{Facing, Point, Rect};
use shardwright_terrain::FacetTerrain;
use smallvec::SmallVec;

use super::search::{EAST, NORTH, SOUTH, Search, WEST};

/// Columns scanned by one task. The files are in column order, so each task reads one stretch of them.
const STRIP: i32 = 128;
/// How far the second frame of a doorway can be from the first.
const REACH: i32 = 3;

#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub point: Point,
    pub facing: Facing,
}

pub(super) type Doorway = SmallVec<[Leaf; 2]>;

struct Frame {
    tile: (i32, i32),
    z: i32,
    sides: u8,
}

/// The doorways that the map's own walls leave free, by x, then y, then the file order of their first frame.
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

    let mut frames = Vec::new();
    ground
        .statics_in(Rect {
            x2: bounds.x2 + REACH,
            y2: bounds.y2 + REACH,
            ..bounds
        })
        .for_each(|it| {
            let sides = search.sides_of(it.graphic.0);
            if sides != 0 {
                frames.push(Frame {
                    tile: (it.x, it.y),
                    z: it.z.into(),
                    sides,
                });
            }
        });
    frames.sort_by_key(|frame| frame.tile);

    let searched = frames.iter().filter(|frame| {
        areas
            .iter()
            .any(|area| area.contains(frame.tile.0, frame.tile.1))
    });
    // Asking the statics first spares reading the land, the largest file, under every wall.
    let is_free = |leaf: &Leaf| !ground.is_walled(leaf.point.x, leaf.point.y, leaf.point.z);
    searched
        .filter_map(|frame| doorway_from(frame, &frames))
        .filter(|leaves| leaves.iter().all(is_free))
        .collect()
}

/// The doorway east of a west frame, or south of a north frame. A west frame is never tried as a north frame.
fn doorway_from(first: &Frame, frames: &[Frame]) -> Option<Doorway> {
    use Facing::*;
    let ((dx, dy), far_side, hangings): (_, _, [&[Facing]; 2]) = if first.sides & WEST != 0 {
        ((1, 0), EAST, [&[WestCW], &[WestCW, EastCCW]])
    } else if first.sides & NORTH != 0 {
        ((0, 1), SOUTH, [&[SouthCW], &[NorthCCW, SouthCW]])
    } else {
        return None;
    };
    let along = |steps: usize| {
        (
            first.tile.0 + dx * steps as i32,
            first.tile.1 + dy * steps as i32,
        )
    };

    hangings.into_iter().find_map(|facings| {
        let tile = along(facings.len() + 1);
        let mut on_tile = frames[frames.partition_point(|it| it.tile < tile)..]
            .iter()
            .take_while(|it| it.tile == tile);
        let second = on_tile.find(|it| it.sides & far_side != 0 && it.z.abs_diff(first.z) <= 1)?;
        let leaf = |(index, &facing)| {
            let (x, y) = along(index + 1);
            Leaf {
                point: Point::new(x, y, first.z.min(second.z)),
                facing,
            }
        };
        Some(facings.iter().enumerate().map(leaf).collect())
    })
}
