//! Where a mobile can stand.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shardwright_content::{FacetId, Graphic, Hue, Rect};
use shardwright_terrain::{ClientBuilder, FacetTerrain, Land, Movement, Placed, Static, TileFlags};

const GRASS: u16 = 3;
const SEA: u16 = 0xA8;
const CLIFF: u16 = 0x22C;
const VOID: u16 = 2;

const FLOOR: u16 = 1;
const WALL: u16 = 2;
const TABLE: u16 = 3;
const STAIR: u16 = 4;
const WATER: u16 = 5;
const ROOF: u16 = 6;
const CRATE: u16 = 7;

/// A facet whose tile 1, 1 has this land, these heights at its four corners, and these statics.
fn tile(id: u16, corners: [i8; 4], statics: &[(u16, i8)]) -> FacetTerrain {
    let mut client = ClientBuilder::new(Rect::between(0, 0, 7, 7));
    client
        .define_land(SEA, "water", TileFlags::WET | TileFlags::IMPASSABLE)
        .define_land(CLIFF, "rock", TileFlags::IMPASSABLE)
        .define_item(Graphic(FLOOR), "floor", TileFlags::SURFACE, 0)
        .define_item(Graphic(WALL), "wall", TileFlags::IMPASSABLE, 20)
        .define_item(
            Graphic(TABLE),
            "table",
            TileFlags::SURFACE | TileFlags::IMPASSABLE,
            6,
        )
        .define_item(
            Graphic(STAIR),
            "stair",
            TileFlags::SURFACE | TileFlags::BRIDGE,
            5,
        )
        .define_item(
            Graphic(WATER),
            "water",
            TileFlags::WET | TileFlags::IMPASSABLE,
            0,
        )
        .define_item(Graphic(ROOF), "roof", TileFlags::ROOF, 3)
        .define_item(Graphic(CRATE), "crate", TileFlags::SURFACE, 3);
    for ((x, y), z) in [(1, 1), (2, 1), (1, 2), (2, 2)].into_iter().zip(corners) {
        client.map(0).set_land(x, y, Land { id, z });
    }
    for &(graphic, z) in statics {
        client.map(0).add_static(Static {
            graphic: Graphic(graphic),
            x: 1,
            y: 1,
            z,
            hue: Hue(0),
        });
    }
    client
        .build()
        .unwrap()
        .facet(FacetId::FELUCCA)
        .unwrap()
        .clone()
}

fn heights(facet: &FacetTerrain, movement: Movement, placed: &[Placed]) -> Vec<i32> {
    facet.footings(1, 1, movement, placed).unwrap().to_vec()
}

fn on_grass(statics: &[(u16, i8)]) -> Vec<i32> {
    heights(&tile(GRASS, [0; 4], statics), Movement::Land, &[])
}

#[test]
fn each_storey_with_head_room_is_a_footing() {
    assert_eq!(
        on_grass(&[(FLOOR, 40), (FLOOR, 20), (FLOOR, 0)]),
        [0, 20, 40]
    );
    assert_eq!(on_grass(&[(FLOOR, 16)]), [0, 16]);
    assert_eq!(on_grass(&[(FLOOR, 15)]), [15]);
    assert_eq!(on_grass(&[(WALL, 0), (FLOOR, 20)]), [20]);
}

#[test]
fn tables_block_roofs_do_nothing_and_stairs_carry_half_way_up() {
    assert_eq!(on_grass(&[(TABLE, 0)]), [0; 0]);
    assert_eq!(on_grass(&[(ROOF, 5)]), [0]);
    assert_eq!(on_grass(&[(STAIR, 0)]), [2]);
}

#[test]
fn a_slope_is_as_high_as_its_flatter_diagonal_rounded_down() {
    assert_eq!(tile(GRASS, [0, 4, 5, 20], &[]).ground(1, 1), Some(4));
    assert_eq!(tile(GRASS, [-2, 0, 30, -1], &[]).ground(1, 1), Some(-2));
}

#[test]
fn cliffs_block_and_void_land_does_nothing() {
    assert_eq!(
        heights(&tile(CLIFF, [10; 4], &[(FLOOR, 0)]), Movement::Land, &[]),
        [0; 0]
    );
    assert_eq!(
        heights(&tile(VOID, [10; 4], &[(FLOOR, 0)]), Movement::Land, &[]),
        [0]
    );
}

#[test]
fn water_carries_only_swimmers() {
    for facet in [
        tile(SEA, [-5; 4], &[(FLOOR, 12)]),
        tile(CLIFF, [-15; 4], &[(WATER, -5), (FLOOR, 12)]),
    ] {
        assert_eq!(heights(&facet, Movement::Land, &[]), [12]);
        assert_eq!(heights(&facet, Movement::Water, &[]), [-5]);
        assert_eq!(heights(&facet, Movement::Both, &[]), [-5, 12]);
    }
}

#[test]
fn placed_items_block_but_only_fixed_ones_carry() {
    let facet = tile(GRASS, [0; 4], &[]);
    assert_eq!(
        heights(
            &facet,
            Movement::Land,
            &[Placed {
                graphic: Graphic(CRATE),
                z: 0,
                movable: false
            }]
        ),
        [3]
    );
    assert_eq!(
        heights(
            &facet,
            Movement::Land,
            &[Placed {
                graphic: Graphic(CRATE),
                z: 0,
                movable: true
            }]
        ),
        [0; 0]
    );
}

#[test]
fn roofs_and_upper_floors_cover() {
    let facet = tile(GRASS, [0; 4], &[(FLOOR, 20), (ROOF, 40)]);
    assert_eq!(
        [0, 20, 43].map(|z| facet.is_roofed(1, 1, z)),
        [true, true, false]
    );
    assert!(!facet.is_roofed(2, 1, 0));
}

#[test]
fn nothing_is_known_outside_the_files() {
    let facet = tile(GRASS, [0; 4], &[]);
    for (x, y) in [(-1, 0), (8, 0), (0, 8), (i32::MAX, i32::MIN)] {
        assert_eq!(
            (
                facet.footings(x, y, Movement::Both, &[]),
                facet.ground(x, y)
            ),
            (None, None)
        );
        assert!(!facet.is_roofed(x, y, 0));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn fixed_items_count_as_statics_in_any_order(
        items in prop::collection::vec((FLOOR..=CRATE, any::<i8>()), 0..8),
        corners in any::<[i8; 4]>(),
    ) {
        let fixed = |&(graphic, z): &(u16, i8)| Placed { graphic: Graphic(graphic), z: z.into(), movable: false };
        let placed: Vec<_> = items.iter().rev().map(fixed).collect();
        let built = tile(GRASS, corners, &items);
        let bare = tile(GRASS, corners, &[]);
        for movement in [Movement::Land, Movement::Water, Movement::Both] {
            let found = heights(&built, movement, &[]);
            prop_assert!(found.is_sorted_by(|low, high| low < high));
            prop_assert_eq!(found, heights(&bare, movement, &placed));
        }
    }
}
