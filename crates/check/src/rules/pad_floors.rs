//! Whether a teleporter that nobody can step on has one right height.

use rustc_hash::FxHashMap;
use shardwright_content::{Cure, FacetId, Offset, Place, Remedy, Span};
use shardwright_terrain::Movement;

use super::ground::Ground;
use super::jumps::{Jump, Jumps, WAY_BACK};

/// A pad that is this far from a floor may be meant for a storey that is missing.
const STOREY: u32 = 20;

pub(super) struct PadFloors<'a> {
    ground: &'a Ground<'a>,
    jumps: &'a Jumps,
    by_entry: FxHashMap<Span, Vec<&'a Jump>>,
    by_arrival: FxHashMap<(FacetId, i32, i32), Vec<&'a Jump>>,
}

fn tile_of(place: Place) -> (FacetId, i32, i32) {
    (place.facet, place.x, place.y)
}

impl<'a> PadFloors<'a> {
    pub fn new(ground: &'a Ground<'a>, jumps: &'a Jumps) -> PadFloors<'a> {
        let mut floors = PadFloors {
            ground,
            jumps,
            by_entry: FxHashMap::default(),
            by_arrival: FxHashMap::default(),
        };
        for jump in jumps.all() {
            floors.by_entry.entry(jump.span).or_default().push(jump);
            let arrivals = floors.by_arrival.entry(tile_of(jump.to));
            arrivals.or_default().push(jump);
        }
        floors
    }

    /// The ways to put a pad on one of the `floors` of its tile.
    pub fn remedies(&self, pad: &Jump, floors: &[i32]) -> Vec<Remedy> {
        let mut remedies = Vec::new();
        for &floor in floors {
            let entry = pad.span;
            let by = floor - pad.from.z;
            let cure = if pad.is_return {
                Cure::RaiseDestination { entry, by }
            } else {
                let by = Offset::new(0, 0, by);
                Cure::Move { entry, by }
            };
            let is_just_off = by.unsigned_abs() < STOREY;
            remedies.push(cure.sure_if(is_just_off && self.suits_its_entry(pad, floor)));
        }
        remedies
    }

    /// The numbers that place a pad place one on each facet that their line is for.
    fn suits_its_entry(&self, pad: &Jump, floor: i32) -> bool {
        let of_entry = self.by_entry[&pad.span].iter();
        let mut alike = of_entry.filter(|other| other.is_return == pad.is_return);
        alike.all(|alike| self.suits(alike, floor))
    }

    fn suits(&self, pad: &Jump, floor: i32) -> bool {
        let floors = self.ground.footings(pad.from, Movement::Land);
        // A pad under another has been put out of use, and would now be in its way.
        let has_tile_to_itself = self.jumps.near(pad.from, 0).count() == 1;
        let arrivals = self.by_arrival.get(&tile_of(pad.from));
        let catches_others = arrivals
            .into_iter()
            .flatten()
            .any(|arrival| !arrival.from.is_within(WAY_BACK, pad.to));
        floors.is_some_and(|floors| floors[..] == [floor]) && has_tile_to_itself && !catches_others
    }
}
