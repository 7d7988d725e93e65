//! A decoration that lies far from all the others of its file.

use rustc_hash::FxHashMap;
use shardwright_content::{Diagnostic, Placement, codes};

use super::Survey;

/// A file with fewer entries does not show that it is about one place.
const FEWEST_ENTRIES: usize = 100;
/// A file with more lone entries than these is a collection from all over the world.
const MOST_STRAYS: usize = 2;
/// The side of a square of the map. An entry is alone if it is in its own and the eight around.
const SQUARE: i32 = 256;
/// A file that covers more squares than these is not about one place.
const MOST_SQUARES: usize = 16;

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let content = survey.content;
    let files = content
        .decorations
        .chunk_by(|one, other| one.span.file == other.span.file);
    let report = |stray: &Placement| {
        let message = format!(
            "{} is more than {SQUARE} tiles from all else that this file places",
            stray.place.point()
        );
        Diagnostic::new(codes::FAR_FROM_THE_REST, stray.span, message)
    };
    files.flat_map(strays).map(report).collect()
}

fn strays(file: &[Placement]) -> Vec<&Placement> {
    let square_of =
        |placement: &Placement| (placement.place.x / SQUARE, placement.place.y / SQUARE);
    // One entry may place on several facets.
    let facet = file[0].place.facet;
    let mut entries = 0;
    // For each square, its only entry; none if it has several.
    let mut squares: FxHashMap<(i32, i32), Option<&Placement>> = FxHashMap::default();
    for placement in file
        .iter()
        .filter(|placement| placement.place.facet == facet)
    {
        entries += 1;
        squares
            .entry(square_of(placement))
            .and_modify(|only| *only = None)
            .or_insert(Some(placement));
        if squares.len() > MOST_SQUARES {
            return Vec::new();
        }
    }
    let is_alone = |placement: &&Placement| {
        let (x, y) = square_of(placement);
        let around = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y)));
        around.filter(|square| squares.contains_key(square)).count() == 1
    };
    let strays: Vec<&Placement> = squares
        .values()
        .flatten()
        .copied()
        .filter(is_alone)
        .collect();
    if entries < FEWEST_ENTRIES || strays.len() > MOST_STRAYS {
        return Vec::new();
    }
    strays
}
