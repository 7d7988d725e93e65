//! The spatial index agrees with looking at everything.

use proptest::prelude::*;
use shardwright::content::{FacetId, Place};
use shardwright::world::{Serial, SpatialIndex};

use crate::support::seeded;

fn place() -> impl Strategy<Value = Place> {
    (0..2u8, -20..70, -20..70).prop_map(|(facet, x, y)| Place::new(FacetId(facet), x, y, 0))
}

fn sorted(serials: impl Iterator<Item = Serial>) -> Vec<Serial> {
    let mut serials: Vec<Serial> = serials.collect();
    serials.sort();
    serials
}

/// The serials in range, found by looking at the place of each.
fn in_range(places: &[Option<Place>], centre: Place, range: u32) -> Vec<Serial> {
    (0..)
        .zip(places)
        .filter(|(_, place)| place.is_some_and(|place| centre.is_within(range, place)))
        .map(|(number, _)| Serial(number))
        .collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn finds_what_is_in_range_after_any_moves(
        moves in prop::collection::vec((0..30usize, prop::option::weighted(0.8, place())), 0..120),
        centre in place(),
        range in prop_oneof![0..40u32, Just(u32::MAX)],
    ) {
        let mut index = SpatialIndex::default();
        let mut places = [None; 30];
        for (who, to) in moves {
            match (std::mem::replace(&mut places[who], to), to) {
                (Some(from), Some(to)) => index.relocate(Serial(who as u32), from, to),
                (Some(from), None) => index.remove(Serial(who as u32), from),
                (None, Some(to)) => index.insert(Serial(who as u32), to),
                (None, None) => {}
            }
        }
        prop_assert_eq!(sorted(index.near(centre, range)), in_range(&places, centre, range));
        prop_assert_eq!(sorted(index.at(centre)), in_range(&places, centre, 0));
    }
}
