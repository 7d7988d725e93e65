use std::sync::Arc;

use shardwright_content::Facing::*;
use shardwright_content::{
    Action, ContentSettings, DoorFrames, DoorSearch, Graphic, Hue, Kind, Object, Offset, Part,
    Placement, Records, Role, Slot, Span, Target, Template,
};
use shardwright_terrain::{ClientBuilder, Static, TileFlags};

use super::*;

const ALONG_X: Graphic = Graphic(0x1C);
const ALONG_Y: Graphic = Graphic(0x1B);
const CORNER: Graphic = Graphic(0x1A);
const FLOOR: Graphic = Graphic(0x4A9);
const OVEN: Graphic = Graphic(0x930);
const RUG: Graphic = Graphic(0xAA9);

/// A strip of the scan ends at x 383, and the default search area at x 774.
const TOWN: Rect = Rect {
    x1: 256,
    y1: 800,
    x2: 799,
    y2: 815,
};
const SINGLE: [(Graphic, i32, i32, i8); 2] = [(ALONG_X, 300, 800, 0), (ALONG_X, 302, 800, 0)];
const DOUBLE: [(Graphic, i32, i32, i8); 2] = [(ALONG_X, 383, 800, 0), (ALONG_X, 386, 800, 0)];

/// A town with these statics: graphic, x, y and z.
fn terrain_with(statics: &[(Graphic, i32, i32, i8)]) -> Terrain {
    let mut client = ClientBuilder::new(TOWN);
    for wall in [ALONG_X, ALONG_Y, CORNER, OVEN] {
        client.define_item(wall, "", TileFlags::IMPASSABLE, 20);
    }
    client
        .define_item(FLOOR, "", TileFlags::SURFACE, 0)
        .define_item(RUG, "", TileFlags::SURFACE, 1);
    for &(graphic, x, y, z) in statics {
        client.map(0).add_static(Static {
            graphic,
            x,
            y,
            z,
            hue: Hue::NONE,
        });
    }
    client.build().unwrap()
}

fn scan(
    statics: &[(Graphic, i32, i32, i8)],
    records: Records,
    area: Option<Rect>,
) -> Vec<FoundDoor> {
    let content = Content::new(records, ContentSettings::default());
    find_doors(&content, &terrain_with(statics), FacetId::FELUCCA, area, 0)
}

fn doors(statics: &[(Graphic, i32, i32, i8)]) -> Vec<(i32, i32, i32, Facing)> {
    let found = scan(statics, Records::default(), None);
    found
        .into_iter()
        .map(|door| (door.place.x, door.place.y, door.place.z, door.facing))
        .collect()
}

fn placed(object: Object, x: i32, z: i32) -> Vec<Placement> {
    let place = Place::new(FacetId::FELUCCA, x, 800, z);
    vec![Placement {
        object: Arc::new(object),
        place,
        rest: None,
        span: Span::BUILT_IN,
    }]
}

#[test]
fn gaps_of_one_and_two_tiles_get_doors() {
    assert_eq!(doors(&SINGLE), [(301, 800, 0, WestCW)]);
    assert_eq!(
        doors(&DOUBLE),
        [(384, 800, 0, WestCW), (385, 800, 0, EastCCW)]
    );
    assert_eq!(
        doors(&[(ALONG_Y, 300, 800, 0), (CORNER, 300, 802, 0)]),
        [(300, 801, 0, SouthCW)]
    );
    let pair = doors(&[(ALONG_Y, 300, 800, 0), (ALONG_Y, 300, 803, 0)]);
    assert_eq!(pair, [(300, 801, 0, NorthCCW), (300, 802, 0, SouthCW)]);
    assert_eq!(doors(&[(ALONG_X, 300, 800, 0), (ALONG_X, 304, 800, 0)]), []);
    assert_eq!(doors(&[(CORNER, 300, 800, 0), (ALONG_Y, 300, 802, 0)]), []);
}

#[test]
fn a_door_needs_a_floor_and_frames_of_one_height() {
    assert_eq!(
        doors(&[(ALONG_X, 300, 800, 1), (ALONG_X, 302, 800, 0)]),
        [(301, 800, 0, WestCW)]
    );
    assert_eq!(doors(&[(ALONG_X, 300, 800, 2), (ALONG_X, 302, 800, 0)]), []);
    let upstairs = [(ALONG_X, 300, 800, 20), (ALONG_X, 302, 800, 20)];
    assert_eq!(doors(&upstairs), []);
    let storeys = [&SINGLE[..], &upstairs, &SINGLE, &[(FLOOR, 301, 800, 20)]].concat();
    assert_eq!(
        doors(&storeys),
        [(301, 800, 0, WestCW), (301, 800, 20, WestCW)]
    );
}

#[test]
fn an_obstacle_or_a_declared_door_refuses_both_leaves() {
    let left = |records| scan(&DOUBLE, records, None).len();
    let decorated = |decorations| Records {
        decorations,
        ..Records::default()
    };
    let item = |graphic| Object {
        graphic,
        ..Object::default()
    };
    let door = || Object {
        role: Role::Door { facing: None },
        ..item(Graphic(0x675))
    };
    assert_eq!(left(decorated(placed(item(OVEN), 385, 0))), 0);
    assert_eq!(left(decorated(placed(item(RUG), 385, 0))), 2);
    assert_eq!(left(decorated(placed(door(), 385, 15))), 0);
    assert_eq!(left(decorated(placed(door(), 385, 16))), 2);
    assert_eq!(
        left(Records {
            doors: placed(door(), 384, 0),
            ..Records::default()
        }),
        0
    );

    let mut oven = Template::new(Kind::Item, "oven", Span::BUILT_IN);
    let component = Part::new(
        Slot::Component(Offset::new(-3, 0, 0)),
        Target::Graphic(OVEN),
    );
    oven.push(Action::Add(component.into()), Span::BUILT_IN);
    let add_on = decorated(placed(
        Object {
            type_name: "oven".into(),
            ..item(Graphic::OF_TYPE)
        },
        388,
        0,
    ));
    assert_eq!(
        left(Records {
            templates: vec![oven],
            ..add_on
        }),
        0
    );
}

#[test]
fn an_add_on_blocks_only_the_doorway_where_its_piece_is_really_placed() {
    // The piece is there for half of all seeds.
    let mut piece = Part::new(
        Slot::Component(Offset::new(-3, 0, 0)),
        Target::Graphic(OVEN),
    );
    piece.chance = Some(0.5);
    let mut oven = Template::new(Kind::Item, "oven", Span::BUILT_IN);
    oven.push(Action::Add(piece.into()), Span::BUILT_IN);
    let add_on = Object {
        type_name: "oven".into(),
        ..Object::default()
    };
    let records = Records {
        templates: vec![oven],
        decorations: placed(add_on, 304, 0),
        ..Records::default()
    };
    let content = Content::new(records, ContentSettings::default());
    let terrain = terrain_with(&SINGLE);

    let mut blocked = 0;
    for seed in 0..20 {
        let plan = crate::placement::plan(&content.decorations, &content, seed);
        let has_piece = plan[0].blueprint.pieces().next().is_some();
        let doors = find_doors(&content, &terrain, FacetId::FELUCCA, None, seed);
        assert_eq!(doors.is_empty(), has_piece, "seed {seed}");
        blocked += usize::from(has_piece);
    }
    assert!((1..20).contains(&blocked));
}

#[test]
fn a_shard_changes_areas_exclusions_frames_and_kind() {
    let statics = [&SINGLE[..], &[(OVEN, 780, 800, 0), (ALONG_X, 782, 800, 0)]].concat();
    let found = |search: &DoorSearch| {
        let found = scan(
            &statics,
            Records {
                door_searches: vec![search.clone()],
                ..Records::default()
            },
            None,
        );
        found
            .into_iter()
            .map(|door| (door.place.x, door.graphic.0))
            .collect::<Vec<_>>()
    };
    let mut search = DoorSearch {
        frames: DoorFrames {
            west: vec![OVEN],
            ..Default::default()
        },
        ..Default::default()
    };
    assert_eq!(found(&search), [(301, 0x6A5)]);
    search.areas = vec![Rect::around(780, 800, 0); 2];
    assert_eq!(found(&search), [(301, 0x6A5), (781, 0x6A5)]);
    assert_eq!(
        found(&DoorSearch {
            exclusions: vec![Rect::around(781, 800, 0)],
            ..search.clone()
        }),
        [(301, 0x6A5)]
    );
    assert_eq!(
        found(&DoorSearch {
            replace: true,
            kind: Some("metal_door".into()),
            ..search
        }),
        [(781, 0x675)]
    );
}

#[test]
fn an_area_only_filters() {
    let found = scan(
        &[SINGLE, DOUBLE].concat(),
        Records::default(),
        Some(Rect::around(385, 800, 0)),
    );
    let at = |x| Place::new(FacetId::FELUCCA, x, 800, 0);
    let kind = "DarkWoodDoor".into();
    assert_eq!(
        found,
        [FoundDoor {
            place: at(385),
            graphic: Graphic(0x6A7),
            facing: EastCCW,
            kind,
            partner: Some(at(384))
        }]
    );
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn ocllo_gets_the_doors_that_runuo_hangs() {
    let corpus = std::path::PathBuf::from(std::env::var_os("SHARDWRIGHT_CORPUS").unwrap());
    let content = Content::default();
    let terrain = Terrain::open(&corpus.join("client/ocllo"), content.facets()).unwrap();
    let doors = find_doors(&content, &terrain, FacetId::FELUCCA, None, 0);
    let mut found: Vec<_> = doors.iter().map(as_row).collect();
    found.sort();
    let expected =
        std::fs::read_to_string(corpus.join("../expected/runuo-ocllo-doors.tsv")).unwrap();
    assert_eq!(found, expected.lines().skip(1).collect::<Vec<_>>());
}

/// A door as a row of the expected table.
fn as_row(door: &FoundDoor) -> String {
    let Place { x, y, z, .. } = door.place;
    let link = match door.partner {
        Some(partner) => format!("{}\t{}", partner.x, partner.y),
        None => "\t".to_owned(),
    };
    let facing = door.facing.name();
    format!(
        "{x}\t{y}\t{z}\t{}\t{}\t{facing}\t{link}",
        door.kind, door.graphic.0
    )
}
