//! The spatial index agrees with looking at everything.

use proptest::prelude::*;
use shardwright::content::{FacetId, Place};
use shardwright::world::{Serial, SpatialIndex};

use crate::support::seeded;

fn place() -> impl Strategy<Value = Place> {
    (0..2u8, -20..70, -20..70).prop_map(|(facet, x, y)| Place::new(FacetId(facet), x, y, 0))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn finds_what_is_in_range_after_any_moves(
        moves in prop::collection::vec((0..30usize, prop::option::weighted(0.8, place())), 0..120),
        centre in place(),
        range in prop_oneof![0..40u32, Just(u32::MAX)],
    ) {
        let (mut index, mut places) = (SpatialIndex::default(), [None; 30]);
        for (who, to) in moves {
            match (std::mem::replace(&mut places[who], to), to) {
                (Some(from), Some(to)) => index.relocate(Serial(who as u32), from, to),
                (Some(from), None) => index.remove(Serial(who as u32), from),
                (None, Some(to)) => index.insert(Serial(who as u32), to),
                (None, None) => {}
            }
        }
        let within = |range| (0..30).filter(|&who| places[who as usize].is_some_and(|it| centre.is_within(range, it))).map(Serial).collect::<Vec<_>>();
        let sorted = |mut serials: Vec<Serial>| {
            serials.sort();
            serials
        };
        prop_assert_eq!(sorted(index.near(centre, range).collect()), within(range));
        prop_assert_eq!(sorted(index.at(centre).collect()), within(0));
    }
}
