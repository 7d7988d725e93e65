//! What cannot be understood changes nothing.

use std::fs;

use super::shard::{DENS, KEEP, YARD, assert_same, assert_says, den, doors, inhabited};
use super::world::World;
use crate::support::Scratch;

const MOOR: &str = "shard/dfndata/spawn/moor.dfn";
const REGION_SPAWN: &str =
    "[REGIONSPAWN 12]\n{\nNPC=hare\nMAXNPCS=4\nX1=1210\nY1=640\nX2=1216\nY2=646\nWORLD=0\n}\n";
const GATES: &str = "shard/data/doors/gates.json";
const GATE_LIST: &str =
    r#"{"map": "Felucca", "doors": [{"location": [55, 66, 0], "type": "MetalDoor"}]}"#;

/// Two runs with the slip change nothing and say so, and the mended file finds all in place.
#[track_caller]
fn assert_slip_is_held(scratch: &Scratch, file: &str, right: &str, wrong: &str) {
    let before = scratch.world();
    let mended = fs::read(scratch.path(file)).unwrap();
    scratch.replace(file, right, wrong);
    for _ in 0..2 {
        let ran = scratch.run(&["generate"]);
        assert!(ran.code < 2, "{ran:?}");
        assert_same(&before, &scratch.world());
        assert_says(&ran.out, "held back");
    }
    scratch.write(file, mended);
    scratch.ok(&["generate"]);
    assert_same(&before, &scratch.world());
}

fn inhabited_with(files: &[(&str, &str)]) -> Scratch {
    let scratch = inhabited();
    for (path, text) in files {
        scratch.write(path, text);
    }
    scratch.ok(&["generate"]);
    scratch
}

#[test]
fn a_broken_line_does_not_give_its_lock_to_a_new_door() {
    let scratch = inhabited();
    let locked = scratch.door(310, 420);
    scratch.write(KEEP, doors(&["2500 1900 0", "31O 420 0", "900 420 0"]));
    assert_says(&scratch.ok(&["generate"]).out, "held back");
    assert_eq!(scratch.door(2500, 1900).lock(), None);
    assert_eq!(scratch.door(310, 420).lock(), locked.lock());

    scratch.replace(KEEP, "31O", "310");
    scratch.ok(&["generate"]);
    assert_eq!(scratch.door(2500, 1900).lock(), None);
    assert_eq!(
        scratch.door(310, 420).without(&["line"]),
        locked.without(&["line"])
    );
}

#[test]
fn a_broken_line_holds_the_other_edits_of_its_file_until_it_is_mended() {
    let scratch = inhabited();
    let before = scratch.world();
    scratch.write(YARD, "Static 0x0B2C (Hue=44)\n20 30 0\n2Z 30 0\n");
    scratch.ok(&["generate"]);
    assert_same(&before, &scratch.world());

    scratch.replace(YARD, "2Z", "22");
    scratch.ok(&["generate"]);
    let world = scratch.world();
    let hues: Vec<_> = world
        .all("item")
        .iter()
        .map(|item| &item.0["hue"])
        .collect();
    assert_eq!(hues, [44, 44]);
}

#[test]
fn a_broken_file_does_not_hold_a_plain_deletion_elsewhere() {
    let scratch = inhabited();
    scratch.replace(KEEP, "900", "9OO");
    scratch.replace(YARD, "22 30 0\n", "");
    scratch.ok(&["generate"]);
    let world = scratch.world();
    assert_eq!(world.all("item").len(), 1);
    assert_eq!(world.all("door").len(), 2);
}

#[test]
fn a_mistyped_key_of_a_spawner_kills_nothing() {
    assert_slip_is_held(&inhabited(), DENS, "\"count\"", "\"conut\"");
    assert_slip_is_held(&inhabited(), DENS, "\"entries\"", "\"entires\"");
}

#[test]
fn a_mistyped_key_of_a_door_list_removes_no_door() {
    let scratch = inhabited_with(&[(GATES, GATE_LIST)]);
    scratch.lock(55, 66);
    assert_slip_is_held(&scratch, GATES, "\"doors\"", "\"dors\"");
}

#[test]
fn a_mistyped_header_of_a_spawn_region_kills_nothing() {
    let scratch = inhabited_with(&[(MOOR, REGION_SPAWN)]);
    assert_slip_is_held(&scratch, MOOR, "REGIONSPAWN", "REGOINSPAWN");

    scratch.replace(MOOR, "REGIONSPAWN", "REGOINSPAWN");
    let ran = scratch.run(&["generate"]);
    assert!(!ran.err.contains("nothing needs to change"), "{ran:?}");
}

#[test]
fn a_mistyped_tag_or_value_leaves_a_spawn_region_as_it_was() {
    let scratch = inhabited_with(&[(MOOR, REGION_SPAWN)]);
    assert_slip_is_held(&scratch, MOOR, "X1=1210", "X1=l210");
    assert_slip_is_held(&scratch, MOOR, "MAXNPCS", "MAXNPSC");
}

#[test]
fn a_broken_regions_file_leaves_its_spawners_as_they_were() {
    let regions = "shard/Data/regions.json";
    let scratch = Scratch::with(&[
        (
            regions,
            r#"[{"Map": "Felucca", "Name": "Heath", "Area": [{"x1": 100, "y1": 200, "x2": 130, "y2": 215}]}]"#,
        ),
        (
            DENS,
            &den(700, 4).replace("\"count\"", "\"region\": \"Heath\", \"count\""),
        ),
    ]);
    scratch.ok(&["generate", "shard"]);
    assert_slip_is_held(&scratch, regions, "}]}]", "}");

    // What is spawned meanwhile appears in the region, too.
    scratch.console("kill 1\nkill 2");
    scratch.replace(regions, "}]}]", "}");
    assert_eq!(scratch.run(&["generate"]).code, 1);
    let world = scratch.world();
    assert!(world.all("mobile").len() >= 2);
    for boar in world.all("mobile") {
        let tile = boar.tile();
        assert!(
            (100..130).contains(&tile.x) && (200..215).contains(&tile.y),
            "{boar}"
        );
    }
}

#[test]
fn a_broken_door_specification_neither_retypes_nor_adds_doors() {
    let file = "shard/data/doors/village.json";
    let specification = r#"{"map": "Felucca", "type": "MetalDoor",
        "exclusions": [{"x1": 454, "y1": 950, "x2": 470, "y2": 990}]}"#;
    for (right, wrong) in [
        ("}]}", "}"),
        ("\"exclusions\"", "\"exclsuions\""),
        ("\"type\"", "\"tpye\""),
        ("454", "\"45A\""),
    ] {
        let scratch = Scratch::with(&[(file, specification)]);
        let generate = ["generate", "--sample", "shard", "--only", "doors"];
        let query = ["query", "--sample", "--kind", "door"];
        scratch.ok(&generate);
        let before = World::of(scratch.records(&query));
        assert!(
            before
                .entities()
                .any(|door| door.0["props"]["door_kind"] == "MetalDoor")
        );

        scratch.replace(file, right, wrong);
        let ran = scratch.run(&generate);
        assert!(ran.code < 2, "{ran:?}");
        assert_same(&before, &World::of(scratch.records(&query)));
    }
}

#[test]
fn a_file_that_is_renamed_and_broken_at_once_holds_what_it_placed() {
    for new_name in [
        "shard/DATA/Decoration/Felucca/keep.CFG",
        "shard/DATA/Decoration/Felucca/citadel.cfg",
    ] {
        let scratch = inhabited();
        let locked = scratch.door(310, 420);
        scratch.replace(KEEP, "310", "31O");
        scratch.rename("shard/Data", "shard/DATA");
        scratch.rename("shard/DATA/Decoration/Felucca/keep.cfg", new_name);
        assert_says(&scratch.ok(&["generate"]).out, "held back");
        assert_eq!(scratch.door(310, 420).lock(), locked.lock());

        scratch.replace(new_name, "31O", "310");
        scratch.ok(&["generate"]);
        assert_eq!(scratch.door(310, 420).serial(), locked.serial());
        assert_eq!(scratch.door(310, 420).lock(), locked.lock());
    }
}

#[test]
fn what_is_pasted_into_a_file_that_breaks_is_held_for_as_long_as_it_is_broken() {
    let woods = "shard/Data/Spawns/woods.json";
    let scratch = inhabited_with(&[(woods, "[]")]);
    let before = scratch.world();
    scratch.write(DENS, "[]");
    scratch.write(woods, den(700, 4).replace("}]}]", "}]"));
    scratch.write(KEEP, doors(&["900 420 0"]));
    for _ in 0..2 {
        let ran = scratch.run(&["generate"]);
        assert_eq!(ran.code, 1, "{ran:?}");
        assert_says(&ran.out, "held back");
        assert_same(&before, &scratch.world());
    }

    scratch.write(woods, den(700, 4));
    scratch.ok(&["generate"]);
    let after = scratch.world();
    assert_eq!(after.all("mobile"), before.all("mobile"));
    assert_eq!(after.all("door").len(), 1);
}

#[test]
fn a_file_that_is_no_longer_recognised_holds_what_it_placed() {
    let file = "shard/marsh.map";
    let line = "*|newt||||||150|160|0|1|5|10|6|3|1|2|0|0|0|0|0\n";
    let scratch = inhabited_with(&[(file, line)]);
    assert_eq!(scratch.world().all("spawner").len(), 2);
    assert_slip_is_held(&scratch, file, "*|newt||||||", "More newts go to ");
}

#[test]
fn an_extension_whose_keys_are_sorted_keeps_its_doors() {
    let entries: Vec<String> = (0..120)
        .map(|row| {
            format!(
                r#"{{"location": [40, {}, 0], "type": "MetalDoor"}}"#,
                row * 3
            )
        })
        .collect();
    let list = format!(r#"{{"map": "Felucca", "doors": [{}]}}"#, entries.join(","));
    let scratch = Scratch::with(&[(GATES, &list)]);
    scratch.ok(&["export", "shard", "--to", "moongate-json", "--out", "out"]);
    scratch.ok(&["generate", "out"]);
    scratch.lock(40, 30);
    let before = scratch.world();

    let file = crate::support::files_under(&scratch.path("out"))
        .into_iter()
        .find(|path| path.ends_with("extensions/doors.json"))
        .unwrap();
    let mut document: serde_json::Value =
        serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    document.sort_all_objects();
    let sorted = format!("{document:#}");
    assert!(sorted.find("\"shardwright\"").unwrap() > 4096);
    fs::write(file, sorted).unwrap();
    scratch.ok(&["generate"]);
    assert_same(&before, &scratch.world());
}
