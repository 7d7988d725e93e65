//! What repeats all over a shard that has gone its own way is said once, for the right server.

use super::{STOAT, findings, map_lines, xml_points};
use crate::support::Scratch;

#[test]
fn scripts_tell_the_server_better_than_spawners_do() {
    let scratch = Scratch::with(&[
        ("Scripts/Engines/Stoat.cs", STOAT),
        ("Spawns/burrows.xml", &xml_points([700])),
    ]);
    let ran = scratch.run(&["check", "."]);
    assert!(ran.out.contains("Server: RunUO (recognised"), "{}", ran.out);
}

#[test]
fn idle_spawners_of_one_creature_are_one_finding() {
    let idle = map_lines(700..740).replace("|3|3|1|1|", "|3|3|1|0|");
    let other = map_lines([800]).replace("Stoat", "Otter");
    let lines = idle + &other.replace("|3|3|1|1|", "|3|3|1|0|");
    let scratch = Scratch::with(&[("fen.map", &lines)]);
    assert_eq!(findings(&scratch, "spawner-never-spawns", &["."]).len(), 2);
}

#[test]
fn entries_past_one_edge_are_one_finding() {
    let scratch = Scratch::with(&[("fen.map", &map_lines(9000..9040))]);
    assert_eq!(findings(&scratch, "out-of-bounds", &["."]).len(), 1);
}

#[test]
fn a_stray_copy_of_a_script_is_one_finding() {
    let script = format!("{STOAT}\n{}", STOAT.replace("Stoat", "Otter"));
    let scratch = Scratch::with(&[("Fen.cs", &script), ("Scripts/Fen.cs", &script)]);
    assert_eq!(findings(&scratch, "duplicate-definition", &["."]).len(), 1);
}

#[test]
fn spawners_on_a_facet_without_regions_are_one_finding() {
    let spawner = |region: &str| {
        format!(
            r#"{{"$type": "RegionSpawner", "map": "Malas", "location": [700, 800, 0], "count": 1,
            "region": "{region}", "entries": [{{"name": "{region}", "maxCount": 1}}]}}"#
        )
    };
    let regions = r#"[{"$type": "BaseRegion", "Map": "Felucca", "Name": "Rye",
        "Area": [{"x1": 10, "y1": 10, "x2": 20, "y2": 20}]}]"#;
    let spawners = format!("[{}, {}]", spawner("Rye"), spawner("Oats"));
    let scratch = Scratch::with(&[
        ("Data/regions.json", regions),
        ("Data/Spawns/fields.json", &spawners),
    ]);
    let found = findings(&scratch, "spawner-unknown-region", &["."]);
    assert_eq!(found.len(), 1);
}

#[test]
fn sounds_that_a_bank_does_not_define_are_one_finding() {
    let table = "<1>\n<type NORMAL 5>\n<sfxdie stoat_dies>\n<sfxhit stoat_bites>\n\
                 <objvar int petAckSfx stoat_purrs>\n<eq eel_pie 0 0 1>\nEND\n";
    let scratch = Scratch::with(&[("templatestable.dat", table), ("defines", "reed 3225\n")]);
    assert_eq!(findings(&scratch, "undefined-symbol", &["."]).len(), 2);
}
