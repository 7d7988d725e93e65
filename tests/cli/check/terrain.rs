use serde_json::{Value, json};
use shardwright::content::{Graphic, Hue, Rect};
use shardwright::terrain::{ClientBuilder, Land, Static, TileFlags};

use super::{faults_with, one_a_line, places, spawner, text};
use crate::support::Scratch;

const WALL: u16 = 0x10;
const PLANK: u16 = 0x11;

/// Checks files against a level field of 32 by 32 tiles, with a wall at 5, 5 and water from y 24
/// on.
fn faults(files: &[(&str, &str)]) -> Vec<Value> {
    let scratch = Scratch::with(files);
    let mut client = ClientBuilder::new(Rect::between(0, 0, 31, 31));
    client
        .define_item(Graphic(WALL), "brick wall", TileFlags::IMPASSABLE, 20)
        .define_item(Graphic(PLANK), "plank", TileFlags::SURFACE, 0);
    client.define_land(1, "water", TileFlags::WET | TileFlags::IMPASSABLE);
    client.map(0).add_static(Static {
        graphic: Graphic(WALL),
        x: 5,
        y: 5,
        z: 0,
        hue: Hue(0),
    });
    for (x, y) in (0..32).flat_map(|x| (24..32).map(move |y| (x, y))) {
        client.map(0).set_land(x, y, Land { id: 1, z: 0 });
    }
    client.write(&scratch.path("client")).unwrap();
    scratch.write("client/hues.mul", [0; 708]);
    let without = faults_with(&scratch, &[]);
    assert!(without.is_empty(), "{without:?}");
    faults_with(&scratch, &["--client", "client"])
}

#[test]
fn a_teleporter_must_be_within_reach_and_lead_to_a_floor() {
    let pads = "1,1,3,Felucca,9,9,2,Felucca,False\n\
                2,1,-6,Felucca,9,9,0,Felucca,False\n\
                3,1,0,Felucca,5,5,0,Felucca,False\n\
                4,1,0,Felucca,9,9,-20,Felucca,False\n\
                5,1,0,Felucca,900,900,-99,Felucca,False\n\
                6,1,0,Felucca,5,5,0,Trammel,False";
    let found = faults(&[("Data/teleporters.csv", pads)]);
    let expected = ["2 teleporter-unreachable", "3 no-footing", "4 no-footing"];
    assert_eq!(
        places(&found),
        expected.map(|at| format!("teleporters.csv:{at}"))
    );
    assert!(text(&found[0], "message").ends_with("stands at z 0"));
    assert!(text(&found[1], "message").contains("brick wall"));
    assert_eq!(
        text(&found[1], "hint"),
        "the nearest place to stand is 4, 5, 0"
    );
}

#[test]
fn decorations_carry_and_block_but_doors_open() {
    let blocks =
        "Static 0x11\n3 26 5\n\nStatic 0x10\n8 8 0\n\nMetalDoor 0x675 (Facing=WestCW)\n9 9 0";
    let spots = [[3, 26, 5], [4, 26, 5], [8, 8, 0], [9, 9, 0]]
        .map(|at| json!({ "name": "Spot", "location": at }));
    let locations = format!(r#"{{ "locations": {} }}"#, one_a_line(spots));
    let found = faults(&[
        ("Data/Decoration/Felucca/pier.cfg", blocks),
        ("Data/Locations/felucca.json", &locations),
    ]);
    assert_eq!(
        places(&found),
        [
            "pier.cfg:2 at-sea",
            "pier.cfg:8 no-wall",
            "felucca.json:2 no-footing",
            "felucca.json:3 no-footing"
        ]
    );
}

#[test]
fn a_spawner_needs_one_tile_that_suits_its_creatures() {
    let npcs = "[hen]\n{\nid=1\n}\n[eel]\n{\nid=2\n}";
    let creatures = "[CREATURE 1]\n{\nmovement=LAND\n}\n[CREATURE 2]\n{\nmovement=WATER\n}";
    let at =
        |(name, x, y, range)| spawner(name, json!({ "location": [x, y, 0], "homeRange": range }));
    let aloft = json!({ "spawnBounds": { "x": 1, "y": 1, "z": 40, "w": 2, "h": 2, "d": 10 } });
    let spawners = [
        ("hen", 4, 5, 1),
        ("hen", 5, 5, 0),
        ("eel", 10, 28, 2),
        ("hen", 9, 28, 2),
    ]
    .map(at);
    let found = faults(&[
        (
            "Data/Spawns/a.json",
            &one_a_line(spawners.into_iter().chain([spawner("hen", aloft)])),
        ),
        ("dfndata/npc/n.dfn", npcs),
        ("dfndata/creatures/creatures.dfn", creatures),
    ]);
    assert_eq!(
        places(&found),
        [2, 4, 5].map(|line| format!("a.json:{line} no-footing"))
    );
    assert_eq!(text(&found[2], "hint"), "let its heights include z 0");
}

#[test]
fn graphics_and_hues_must_be_the_clients() {
    let blocks = "Static 0x9000\n1 1 0\n2 1 0\n\nStatic 0x20 (Hue=3500)\n3 1 0\n\nStatic 0x20 (Hue=0x8400)\n4 1 0\n\n\
                  Static 0x20 (Hue=0x4FFF)\n6 1 0\n\nStatic 0x9000\n900 900 0";
    let found = faults(&[("Data/Decoration/Felucca/a.cfg", blocks)]);
    assert_eq!(
        places(&found),
        ["a.cfg:1 unknown-graphic", "a.cfg:5 unknown-hue"]
    );
}

#[test]
fn a_folder_without_client_files_is_wrong_usage() {
    let ran = Scratch::with(&[]).run(&["check", "--sample", "--client", "."]);
    assert_eq!(ran.code, 2);
    assert!(ran.err.contains("found no client files"), "{}", ran.err);
}
