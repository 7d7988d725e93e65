//! Mistakes in the sources cost no lock and no creature.

use std::fs;

use serde_json::Value;

use crate::support::Scratch;

const DOORS: &str = "Data/Decoration/Felucca/a.cfg";
const SPAWNS: &str = "Data/Spawns/shared/felucca/s.json";

fn orcs(count: &str) -> String {
    format!(
        r#"[{{"guid": "a", "location": [9, 9, 0], "count": {count}, "entries": [{{"name": "orc", "maxCount": 9}}]}}]"#
    )
}

/// A world with six orcs, and these doors, of which the one at 100, 100 is locked.
fn lived_in(doors: &str) -> Scratch {
    let scratch = Scratch::with(&[(DOORS, doors), (SPAWNS, &orcs("6"))]);
    assert_eq!(
        scratch
            .pipe(&["console", "Data"], "lock_door Felucca 100 100")
            .code,
        0
    );
    scratch
}

/// Generates, and gives the number of creatures, and each door's x with whether it is locked.
fn after_generate(scratch: &Scratch, arguments: &[&str]) -> (usize, Vec<(i64, bool)>) {
    scratch.run(&[&["generate"], arguments].concat());
    let door = |door: &Value| {
        (
            door["x"].as_i64().unwrap(),
            door["props"]["door_locked"] == true,
        )
    };
    let doors = scratch
        .records(&["query", "--kind", "door"])
        .iter()
        .map(door)
        .collect();
    (scratch.records(&["query", "--kind", "mobile"]).len(), doors)
}

#[test]
fn a_mistyped_value_or_coordinate_takes_nothing() {
    let scratch = lived_in("MetalDoor 0x675\n100 100 0\n");
    scratch.write(DOORS, "MetalDoor 0x675\n100 100 200\n");
    scratch.write(SPAWNS, orcs("\"6x\""));
    assert_eq!(after_generate(&scratch, &[]), (6, vec![(100, true)]));
    scratch.write(DOORS, "MetalDoor 0x675\n100 100 20\n");
    scratch.write(SPAWNS, orcs("4"));
    assert_eq!(after_generate(&scratch, &[]), (4, vec![(100, true)]));
}

#[test]
fn an_override_that_breaks_or_goes_missing_takes_nothing() {
    let (scratch, over) = (
        lived_in("MetalDoor 0x675\n100 100 0\n"),
        format!("over/{SPAWNS}"),
    );
    scratch.write(&over, orcs("9"));
    assert_eq!(after_generate(&scratch, &["over"]).0, 9);
    scratch.write(&over, "[{");
    assert_eq!(after_generate(&scratch, &[]).0, 9);
    fs::remove_dir_all(scratch.path("over")).unwrap();
    assert_eq!(after_generate(&scratch, &[]).0, 9);
    assert_eq!(after_generate(&scratch, &["--forget", "over"]).0, 6);
}

#[test]
fn a_rename_with_a_mistake_takes_nothing_but_a_stranger_holds_nothing_back() {
    let scratch = lived_in("MetalDoor 0x675\n100 100 0\n");
    fs::remove_file(scratch.path(SPAWNS)).unwrap();
    scratch.write("Data/Spawns/shared/felucca/t.json", orcs("6") + "{");
    fs::rename(
        scratch.path("Data/Decoration/Felucca"),
        scratch.path("Data/Decoration/Feluca"),
    )
    .unwrap();
    for _ in 0..2 {
        assert_eq!(after_generate(&scratch, &[]), (6, vec![(100, true)]));
    }
    let scratch = lived_in("MetalDoor 0x675\n100 100 0\n");
    scratch.write("Data/Spawns/shared/felucca/stranger.json", "{");
    assert_eq!(after_generate(&scratch, &[]).0, 6);
    fs::remove_file(scratch.path(SPAWNS)).unwrap();
    assert_eq!(after_generate(&scratch, &[]).0, 0);
}

#[test]
fn a_door_moves_with_its_lock_once_a_bad_line_of_its_file_is_mended() {
    let scratch = lived_in("MetalDoor 0x675\n100 100 0\n200 200 0\n");
    scratch.write(
        DOORS,
        "# note\nMetalDoor 0x675\n105 100 0\n200 200 0\noops\n",
    );
    assert_eq!(after_generate(&scratch, &[]).1, [(100, true), (200, false)]);
    scratch.replace(DOORS, "oops\n", "");
    assert_eq!(after_generate(&scratch, &[]).1, [(105, true), (200, false)]);
}

#[test]
fn a_lock_never_spreads_to_another_door() {
    let scratch = lived_in("MetalDoor 0x675\n100 100 0\n101 100 0\n102 100 0\n103 100 0\n");
    scratch.write(DOORS, "MetalDoor 0x675\n101 100 0\n102 100 0\n103 100 0\n");
    assert_eq!(
        after_generate(&scratch, &[]).1,
        [(101, true), (102, false), (103, false)]
    );

    let scratch = lived_in("MetalDoor 0x675\n5 5 0\n100 100 0\n");
    scratch.write(
        DOORS,
        "MetalDoor 0x675\n5 5 0\n\nDarkWoodDoor 0x6A5\n4000 3000 0\n",
    );
    assert_eq!(after_generate(&scratch, &[]).1, [(5, false), (4000, false)]);
}

#[test]
fn a_declared_door_takes_the_place_and_lock_of_a_generated_one_in_either_order() {
    for steps in [["decorations", "doors"], ["doors", "decorations"]] {
        let scratch = Scratch::with(&[(DOORS, "MetalDoor 0x675\n444 968 0\n")]);
        assert_eq!(
            scratch
                .pipe(&["console", "--sample"], "lock_door Felucca 444 968")
                .code,
            0
        );
        for step in steps {
            scratch.ok(&["generate", "Data", "--world", "sample.db", "--only", step]);
            assert_eq!(
                scratch
                    .ok(&[
                        "query",
                        "--sample",
                        "--kind",
                        "door",
                        "--area",
                        "444,968,444,968",
                        "--count"
                    ])
                    .out,
                "1\n"
            );
        }
        let door = &scratch.records(&[
            "query",
            "--sample",
            "--kind",
            "door",
            "--area",
            "444,968,444,968",
        ])[0];
        assert_eq!(
            (&door["graphic"], &door["props"]["door_locked"]),
            (&0x675.into(), &true.into())
        );
    }
}

#[test]
fn of_two_spawners_on_one_point_the_deleted_one_goes() {
    let spawner = |name| format!(r#"{{"location": [9, 9, 0], "entries": [{{"name": "{name}"}}]}}"#);
    let scratch = Scratch::with(&[(
        SPAWNS,
        &format!("[{},\n{}]", spawner("orc"), spawner("rat")),
    )]);
    scratch.ok(&["generate", "Data"]);
    let rat = scratch.records(&["query", "--kind", "mobile"]).split_off(1);
    scratch.write(SPAWNS, format!("[{}]", spawner("rat")));
    scratch.ok(&["generate"]);
    assert_eq!(scratch.records(&["query", "--kind", "mobile"]), rat);
}

#[test]
fn a_list_that_is_mostly_blank_fills_in_the_first_run() {
    let scratch = Scratch::with(&[
        (
            "dfndata/items/a.dfn",
            "[gem]\n{\nid=0x0f10\n}\n[ITEMLIST rare]\n{\n1|gem\n19|blank\n}\n",
        ),
        (
            "dfndata/spawn/a.dfn",
            "[REGIONSPAWN 1]\n{\nITEMLIST=rare\nMAXITEMS=30\nX1=1\nY1=1\nX2=9\nY2=9\n}\n",
        ),
    ]);
    assert!(
        scratch
            .ok(&["generate", "dfndata"])
            .out
            .contains("has 31 entities")
    );
}
