//! Worlds and exports from content with faults that real shards have.
//!
//! Each expectation is tested on an input written here, and on one from `cases/`, beside the
//! corpus.

use std::fs;

use serde_json::Value;
use shardwright::content::{Graphic, Hue, Rect};
use shardwright::terrain::{ClientBuilder, Static, TileFlags};

use crate::support::{Scratch, corpus};

fn case(name: &str) -> String {
    corpus(&format!("../cases/{name}"))
}

fn numbers(scratch: &Scratch, query: &[&str], key: &str) -> Vec<i64> {
    let entities = scratch.records(&[&["query"], query].concat());
    let mut numbers: Vec<i64> = entities
        .iter()
        .map(|entity| entity[key].as_i64().unwrap())
        .collect();
    numbers.sort_unstable();
    numbers
}

/// Generates twice, of which the second run must change nothing.
fn generate(scratch: &Scratch, arguments: &[&str]) {
    let command = [&["generate"], arguments].concat();
    scratch.ok(&command);
    let is_idle = |step: &Value| {
        ["added", "changed", "removed"]
            .iter()
            .all(|count| step[count] == 0)
    };
    assert!(scratch.records(&command).iter().all(is_idle));
}

/// Level ground with a doorway at 2505, 1905, and a loft at z 20 over 2510, 1910.
fn with_client(files: &[(&str, &str)]) -> Scratch {
    let (scratch, mut client) = (
        Scratch::with(files),
        ClientBuilder::new(Rect::between(2496, 1896, 2527, 1927)),
    );
    client
        .define_item(Graphic(0x1A), "frame", TileFlags::IMPASSABLE, 20)
        .define_item(Graphic(0x4A9), "boards", TileFlags::SURFACE, 0);
    for (graphic, x, y, z) in [
        (0x1A, 2504, 1905, 0),
        (0x1A, 2506, 1905, 0),
        (0x4A9, 2510, 1910, 20),
    ] {
        client.map(0).add_static(Static {
            graphic: Graphic(graphic),
            x,
            y,
            z,
            hue: Hue(0),
        });
    }
    client.write(&scratch.path("client")).unwrap();
    scratch
}

fn xml_spawner(id: u8, x: u32, count: u32, entries: &str) -> String {
    format!(
        "<Points><UniqueId>00000000-0000-4000-8000-0000000000{id:02}</UniqueId><Map>Felucca</Map><CentreX>{x}</CentreX>\
         <CentreY>9</CentreY><CentreZ>0</CentreZ><MaxCount>{count}</MaxCount><IsRunning>True</IsRunning>\
         <Objects2>{entries}</Objects2></Points>"
    )
}

fn listed_doors_beat_found_ones(
    scratch: &Scratch,
    source: &str,
    client: &str,
    area: &str,
    graphics: &[i64],
) {
    for doors_first in [false, true] {
        let world = if doors_first {
            "doors-first.db"
        } else {
            "in-order.db"
        };
        let arguments = [source, "--client", client, "--world", world];
        let query = [
            "--world", world, "--kind", "door", "--facet", "Felucca", "--area", area,
        ];
        if doors_first {
            scratch.ok(&[&["generate", "--only", "doors"], &arguments[..]].concat());
        }
        generate(scratch, &arguments);
        assert_eq!(numbers(scratch, &query, "graphic"), graphics);
    }
}

fn mobiles_stay_on_their_floor(
    scratch: &Scratch,
    source: &str,
    client: &str,
    area: &str,
    heights: &[i64],
) {
    for seed in ["1", "2", "3", "4", "5", "6"] {
        let world = format!("{}-{seed}.db", heights[0]);
        scratch.ok(&[
            "generate", source, "--client", client, "--world", &world, "--seed", seed, "--area",
            area,
        ]);
        assert_eq!(
            numbers(
                scratch,
                &["--world", &world, "--kind", "mobile", "--area", area],
                "z"
            ),
            heights
        );
    }
}

fn random_arguments_are_kept_or_named(
    scratch: &Scratch,
    source: &str,
    specs: &[&str],
    count: usize,
) {
    generate(scratch, &[source]);
    assert_eq!(
        numbers(scratch, &["--kind", "mobile"], "body"),
        vec![58; count]
    );
    scratch.ok(&["export", source, "--to", "servuo", "--out", "servuo"]);
    let written = fs::read_to_string(scratch.path("servuo/Spawns/felucca.xml")).unwrap();
    assert!(specs.iter().all(|spec| written.contains(spec)), "{written}");
    assert!(
        scratch
            .ok(&["export", source, "--to", "modernuo", "--out", "modernuo"])
            .out
            .contains("{RND")
    );
}

#[test]
fn an_unknown_type_holds_back_no_other_decoration() {
    let class = "class Buoy : Item { [Constructable] public Buoy() : base(0x100) {} }";
    let blocks = "Buoy\n1 1 0\n\nBeacon 0x101\n2 1 0\n\nBuoy 0x102\n3 1 0";
    let scratch = Scratch::with(&[
        ("in/Scripts/Buoy.cs", class),
        ("in/Data/Decoration/Malas/bay.cfg", blocks),
    ]);
    generate(&scratch, &["in"]);
    assert_eq!(numbers(&scratch, &[], "graphic"), [0x100, 0x101, 0x102]);
}

#[test]
fn a_listed_door_takes_its_doorway() {
    let scratch = with_client(&[("Data/Decoration/Felucca/a.cfg", "Static 1\n1 1 0")]);
    listed_doors_beat_found_ones(&scratch, "Data", "client", "2505,1905,2505,1905", &[0x6A5]);
    scratch.write(
        "Data/Decoration/Felucca/a.cfg",
        "RattanDoor 0x695\n2505 1905 0",
    );
    listed_doors_beat_found_ones(&scratch, "Data", "client", "2505,1905,2505,1905", &[0x695]);
}

#[test]
fn mobiles_appear_on_the_floor_of_their_spawner() {
    for (z, range, heights) in [(0, 1, &[0, 0, 0][..]), (20, 0, &[20])] {
        let count = heights.len();
        let spawner = serde_json::json!([{
            "map": "Felucca", "location": [2510, 1910, z], "homeRange": range, "count": count,
            "entries": [{ "name": "Miller", "maxCount": count }],
        }]);
        let scratch = with_client(&[("Data/Spawns/mill.json", &spawner.to_string())]);
        mobiles_stay_on_their_floor(&scratch, "Data", "client", "2509,1909,2511,1911", heights);
    }
}

#[test]
fn random_arguments_spawn_and_are_exported() {
    let class =
        "class Glow : BaseCreature { [Constructable] public Glow(int size) { Body = 58; } }";
    let spawns = format!(
        "<Spawns>{}</Spawns>",
        xml_spawner(1, 9, 2, "Glow,{RND,4,8}:MX=2")
    );
    let scratch = Scratch::with(&[
        ("in/Scripts/Glow.cs", class),
        ("in/Spawns/felucca.xml", &spawns),
    ]);
    random_arguments_are_kept_or_named(&scratch, "in", &["Glow,{RND,4,8}:MX=2"], 2);
}

#[test]
fn spawners_that_share_an_id_are_all_placed() {
    let spawns = format!(
        "<Spawns>{}</Spawns>",
        [10, 20].map(|x| xml_spawner(7, x, 1, "Hen:MX=1")).concat()
    );
    let scratch = Scratch::with(&[("Spawns/felucca.xml", &spawns)]);
    generate(&scratch, &["Spawns"]);
    assert_eq!(numbers(&scratch, &["--kind", "spawner"], "x"), [10, 20]);
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn the_reported_cases_give_their_worlds() {
    let ocllo = corpus("client/ocllo");
    let scratch = Scratch::with(&[]);
    generate(&scratch, &[&case("decoration-unknown-type")]);
    assert_eq!(numbers(&scratch, &[], "x"), [3640, 3644, 3648, 3660]);

    let scratch = Scratch::with(&[]);
    generate(&scratch, &[&case("spawner-id-repeated")]);
    assert_eq!(
        numbers(&scratch, &["--kind", "spawner"], "x"),
        [3642, 3650, 3660]
    );

    let source = case("door-listed-and-found");
    listed_doors_beat_found_ones(
        &scratch,
        &source,
        &ocllo,
        "3691,2519,3692,2519",
        &[0x675, 0x677],
    );

    let (source, area) = (case("spawn-on-own-floor"), "3676,2475,3678,2477");
    mobiles_stay_on_their_floor(&scratch, &source, &ocllo, area, &[0; 6]);
    let shop =
        fs::read_to_string(format!("{source}/Data/Spawns/shared/felucca/Shop.json")).unwrap();
    let mut upstairs: Value = serde_json::from_str(&shop).unwrap();
    (
        upstairs[0]["location"][2],
        upstairs[0]["homeRange"],
        upstairs[0]["count"],
    ) = (20.into(), 0.into(), 1.into());
    scratch.write("Data/Spawns/Shop.json", upstairs.to_string());
    mobiles_stay_on_their_floor(&scratch, "Data", &ocllo, area, &[20]);

    let specs = [
        "MarshLight,{RND,2,6}:MX=3",
        "MarshLight,{RND,1,3},{RND,7,9}/Hue/88:MX=1",
    ];
    random_arguments_are_kept_or_named(
        &Scratch::with(&[]),
        &case("spawn-entry-random-arguments"),
        &specs,
        4,
    );

    let heron = &scratch.records(&[
        "show",
        "greyheron",
        &case("era-without-definition"),
        "--era",
        "aos",
    ])[0];
    assert_eq!(
        (&heron["body"], &heron["name"]),
        (&0xFE.into(), &"a grey heron".into())
    );
}
