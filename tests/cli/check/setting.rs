//! Things and spawners against the land, the water and the walls around them.

use serde_json::{Value, json};
use shardwright::content::{Graphic, Hue, Rect};
use shardwright::terrain::{ClientBuilder, Land, Static, TileFlags};

use super::{faults_with, one_a_line, places, spawner, text};
use crate::support::Scratch;

const TOWN: &str = "Data/Decoration/Felucca/town.cfg";
const WALL: u16 = 0x10;
const PLANK: u16 = 0x11;

/// Checks files against a level field of 64 by 64 tiles, with water from y 48 on. A wall runs along
/// y 10 from x 8 to 16, with a doorway at x 12. A cellar's floor lies at 30, 30, -30.
fn faults(files: &[(&str, &str)]) -> Vec<Value> {
    let scratch = Scratch::with(files);
    let mut client = ClientBuilder::new(Rect::between(0, 0, 63, 63));
    let solid = TileFlags::IMPASSABLE;
    for (graphic, name, flags, height) in [
        (WALL, "brick wall", solid | TileFlags::WALL, 20),
        (PLANK, "plank", TileFlags::SURFACE, 0),
        (0x12, "table", solid | TileFlags::SURFACE, 6),
        (0x13, "cup", TileFlags::empty(), 0),
        (0x14, "sparkle", TileFlags::ANIMATION, 0),
        (0x15, "signpost", TileFlags::empty(), 0),
        (0x16, "boulder", solid, 10),
        (0x17, "ladder", TileFlags::empty(), 0),
    ] {
        client.define_item(Graphic(graphic), name, flags, height);
    }
    client.define_land(1, "water", TileFlags::WET | solid);
    let wall = (8..=16).filter(|&x| x != 12).map(|x| (WALL, x, 10, 0));
    for (graphic, x, y, z) in wall.chain([(PLANK, 30, 30, -30)]) {
        client.map(0).add_static(Static {
            graphic: Graphic(graphic),
            x,
            y,
            z,
            hue: Hue::NONE,
        });
    }
    for (x, y) in (0..64).flat_map(|x| (48..64).map(move |y| (x, y))) {
        client.map(0).set_land(x, y, Land { id: 1, z: 0 });
    }
    client.write(&scratch.path("client")).unwrap();
    faults_with(&scratch, &["--client", "client"])
}

/// The code and severity of what is reported for some blocks of decoration.
fn verdicts(blocks: &str) -> Vec<String> {
    let verdict = |fault: &Value| format!("{} {}", text(fault, "severity"), text(fault, "code"));
    faults(&[(TOWN, blocks)]).iter().map(verdict).collect()
}

#[test]
fn a_door_hangs_in_a_doorway() {
    let found = faults(&[(
        TOWN,
        "MetalDoor 0x675\n12 10 0\n11 10 0\n40 20 0\n41 20 0\n12 10 -30",
    )]);
    let expected = ["3 door-in-wall", "4 no-wall", "5 no-wall", "6 buried"];
    assert_eq!(places(&found), expected.map(|at| format!("town.cfg:{at}")));

    for missed in ["13 10 0", "12 11 0"] {
        let found = faults(&[(TOWN, &format!("MetalDoor 0x675\n{missed}"))]);
        assert_eq!(text(&found[0], "hint"), "there is a doorway at 12, 10, 0");
    }
}

#[test]
fn a_door_hangs_along_its_wall() {
    let found = faults(&[(TOWN, "MetalDoor 0x67D (Facing=SouthCW)\n12 10 0")]);
    assert_eq!(places(&found), ["town.cfg:2 no-wall"]);
    assert!(text(&found[0], "hint").contains("West or East"));
}

#[test]
fn walls_and_floors_can_be_decorations() {
    let gate = "Static 0x10\n20 20 0\n24 20 0\n\nMetalDoor 0x675\n21 20 0\n22 20 0\n23 20 0";
    let loft = "Static 0x11\n20 20 40\n21 20 40\n\nStatic 0x12\n20 20 40";
    let raft = "Static 0x11\n20 55 0\n21 55 0\n\nStatic 0x12\n20 55 0";
    for blocks in [gate, loft, raft] {
        assert_eq!(verdicts(blocks), [""; 0], "{blocks}");
    }
}

#[test]
fn furniture_stands_on_something_dry() {
    for (blocks, expected) in [
        ("Static 0x12\n20 20 -20", &["warning buried"][..]),
        ("Static 0x12\n20 20 -3", &[]),
        ("Static 0x12\n30 30 -30", &[]),
        (
            "Static 0x12\n20 20 30\n21 20 30",
            &["warning in-the-air"; 2],
        ),
        ("Static 0x12\n20 55 0", &["warning at-sea"]),
        ("Static 0x12\n20 48 0", &[]),
        ("Static 0x16\n20 55 0", &["note at-sea"]),
        ("Static 0x13\n20 20 12", &["note in-the-air"]),
        ("Static 0x13\n9 11 12", &[]),
        ("Static 0x12\n9 11 12", &["warning in-the-air"]),
        ("Static 0x12\n20 20 0\n\nStatic 0x13\n20 20 12", &[]),
        ("Static 0x14\n20 20 40", &[]),
        ("Static 0x12\n200 200 -60", &[]),
    ] {
        assert_eq!(verdicts(blocks), expected, "{blocks}");
    }
}

#[test]
fn a_sign_hangs_from_a_wall_or_a_post() {
    let signs = "1 2979 9 11 0 By the wall\n1 2979 40 20 0 In the field\n\
                 1 2979 44 30 0 On the post\n1 2979 20 56 0 Afloat\n1 2979 9 11 -40 Sunk";
    let found = faults(&[("Data/signs.cfg", signs), (TOWN, "Static 0x15\n44 30 0")]);
    let expected = ["2 no-wall", "4 at-sea", "5 buried"];
    assert_eq!(places(&found), expected.map(|at| format!("signs.cfg:{at}")));
}

#[test]
fn a_spawner_is_on_a_floor_of_its_area() {
    let at = |(x, y, z, range)| {
        let name = format!("Hen{x}");
        spawner(&name, json!({ "location": [x, y, z], "homeRange": range }))
    };
    let spawners = [
        (20, 20, -40, 0),
        (40, 20, 60, 3),
        (32, 32, -30, 2),
        (50, 20, 10, 0),
    ];
    let found = faults(&[("Data/Spawns/a.json", &one_a_line(spawners.map(at)))]);
    assert_eq!(places(&found), ["a.json:1 buried", "a.json:2 in-the-air"]);
    assert_eq!(text(&found[0], "hint"), "change its z to 0");
}

#[test]
fn a_teleporter_does_not_lead_into_a_closed_room() {
    let ring = "Static 0x10\n39 39 0\n40 39 0\n41 39 0\n39 40 0\n41 40 0\n39 41 0\n41 41 0\n";
    let way_in = "\nTeleporter 0x1BC3 (PointDest=(40, 40, 0))\n5 5 0\n\n";
    for (last_wall, inside, expected) in [
        ("40 41 0\n", "", &["warning teleporter-dead-end"][..]),
        ("", "MetalDoor 0x675\n40 41 0", &[]),
        ("40 41 0\n", "Static 0x17\n40 40 0", &[]),
        (
            "40 41 0\n",
            "Teleporter 0x1BC3 (PointDest=(6, 5, 0))\n40 40 0",
            &[],
        ),
    ] {
        let blocks = format!("{ring}{last_wall}{way_in}{inside}");
        assert_eq!(verdicts(&blocks), expected, "{inside}");
    }
}
