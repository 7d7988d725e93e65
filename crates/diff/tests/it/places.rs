//! What stands on the map.

use shardwright_diff::compare;

use crate::support::{NONE, changes, changes_of, read};

const TOWN: &str = "Data/Decoration/Felucca/town.cfg";

/// An XmlSpawner point with a square of 4 tiles each way, around `middle`.
fn point(guid: u8, x: i32, middle: i32, objects: &str) -> String {
    format!(
        "<Points><Name>Spawner</Name><UniqueId>00000000-0000-4000-8000-0000000000{guid:02}</UniqueId><Map>Felucca</Map>\
         <X>{}</X><Y>96</Y><Width>8</Width><Height>8</Height><CentreX>{x}</CentreX><CentreY>100</CentreY>\
         <CentreZ>0</CentreZ><MaxCount>4</MaxCount><IsRunning>True</IsRunning><Objects2>{objects}</Objects2></Points>",
        middle - 4
    )
}

fn spawners(old: &[String], new: &[String]) -> Vec<String> {
    let [old, new] = [old, new].map(|points| format!("<Spawns>{}</Spawns>", points.concat()));
    changes_of("Spawns/a.xml", &old, &new)
}

#[test]
fn order_files_spelling_and_format_are_no_change() {
    let old = [
        (
            TOWN,
            "Static 0x0E77 (Hue=0x21)\n10 10 0\n20 20 0\n\nMetalDoor 0x0675 (Facing=WestCW)\n5 5 0\n",
        ),
        ("Data/teleporters.csv", "1,1,0,Felucca,9,9,0,Trammel,True\n"),
    ];
    let json = r#"[{"src": {"map": "Trammel", "loc": [9, 9, 0]}, "dst": {"map": "Felucca", "loc": [1, 1, 0]}, "back": true}]"#;
    let new = [
        (
            "Data/Decoration/Felucca/a.cfg",
            "# Barrels\r\nstatic 3703 (Hue=33)\r\n20 20 0\r\n",
        ),
        (
            "Data/Decoration/Felucca/b.cfg",
            "MetalDoor 0x675\n5 5 0\n\nStatic 0xE77 (Hue=33)\n10 10 0 // inn\n",
        ),
        ("Data/teleporters.json", json),
    ];
    assert_eq!(read(&new).teleporters.len(), 2);
    assert_eq!(changes(&old, &new), NONE);
}

#[test]
fn a_nudged_object_is_one_change_and_a_far_one_is_another_object() {
    assert_eq!(
        changes_of(
            TOWN,
            "Static 0x0E77\n31 31 0\n500 500 0\n700 700 0\n",
            "Static 0x0E77\n900 900 0\n500 500 0\n\nStatic 0x0E77\n33 32 5\n"
        ),
        [
            "decoration Static 0x0E77: place Felucca 31, 31, 0 → Felucca 33, 32, 5",
            "remove decoration Static 0x0E77",
            "add decoration Static 0x0E77",
        ]
    );
}

#[test]
fn a_slip_that_is_mended_on_its_line_is_a_move_however_far() {
    assert_eq!(
        changes_of(
            TOWN,
            "Static 0x0E77\n4120 31 0\n",
            "Static 0x0E77\n1420 31 0\n"
        ),
        ["decoration Static 0x0E77: place Felucca 4120, 31, 0 → Felucca 1420, 31, 0"]
    );
}

#[test]
fn an_edited_header_changes_each_of_its_objects() {
    assert_eq!(
        changes_of(
            TOWN,
            "Static 0x0E77 (Light=Circle150)\n1 1 0\n",
            "Static 0x0E7F (Hue=5)\n1 1 0\n"
        ),
        [
            "decoration Static 0x0E7F: graphic 0x0E77 → 0x0E7F",
            "decoration Static 0x0E7F: hue + 5",
            "decoration Static 0x0E7F: raw.light − Circle150",
        ]
    );
}

#[test]
fn a_spawners_area_goes_along_or_stays_without_being_a_change() {
    let old = [point(1, 100, 100, "Orc:MX=4")];
    let moved = |to| {
        [format!(
            "spawner orc: place Felucca 100, 100, 0 → Felucca {to}, 100, 0"
        )]
    };
    assert_eq!(
        spawners(&old, &[point(1, 900, 900, "Orc:MX=4")]),
        moved(900)
    );
    assert_eq!(
        spawners(&old, &[point(1, 102, 100, "Orc:MX=4")]),
        moved(102)
    );
    assert_eq!(
        spawners(&old, &[point(1, 100, 102, "Orc:MX=4")]),
        ["spawner orc: area range 4 → 98,96 to 106,104"]
    );
}

#[test]
fn a_spawner_is_known_by_what_it_is_before_its_guid() {
    let old = [
        point(1, 100, 100, "Orc:MX=4"),
        point(2, 500, 500, "Rat:MX=2:OBJ=Bat:MX=2"),
    ];
    let new = [
        point(2, 500, 500, "Bat:MX=2:OBJ=rat:MX=1"),
        point(3, 100, 100, "Orc:MX=4"),
    ];
    let found = spawners(&old, &new);
    assert!(found[0].starts_with("spawner orc: guid 0000"), "{found:?}");
    assert_eq!(
        found[1..],
        ["spawner bat|rat: spawns rat: at most 2, weight 2 → at most 1, weight 1"]
    );
}

#[test]
fn a_change_is_in_the_smallest_region_around_it() {
    let regions = |side: u32| {
        format!(
            "[[region]]\nname = 'Isle'\nareas = ['(0, 0)..(500, 500)']\n\
             [[region]]\nname = 'Crypt'\nareas = ['(0, 0)..({side}, {side})']"
        )
    };
    let shard = |side, signs| {
        read(&[
            ("data/regions/felucca.toml", &regions(side)),
            ("Data/signs.cfg", signs),
        ])
    };
    let old = shard(50, "1 3032 9 9 0 Tomb\n1 3032 99 99 0 Inn\n");
    let new = shard(60, "1 3032 9 9 0 Grave\n1 3032 400 400 0 Inn\n");
    let diff = compare(&old, &new);
    let regions: Vec<_> = diff
        .differences
        .iter()
        .map(|one| one.region.as_deref())
        .collect();
    assert_eq!(regions, [Some("Crypt"), Some("Isle"), None]);
    assert!(diff.differences[1].is_move());
    assert_eq!(diff.differences[2].fields.len(), 1);
    assert_eq!(diff.differences[2].fields[0].field, "area");
}
