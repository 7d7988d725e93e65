//! The console, driven through a pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::support::Scratch;

fn script(scratch: &Scratch, commands: &str) -> String {
    let ran = scratch.pipe(&["console", "--sample", "--no-generate"], commands);
    assert_eq!(ran.code, 0, "{commands}: {ran:?}");
    ran.out
}

fn query(scratch: &Scratch, kind: &str) -> Vec<Value> {
    scratch.records(&["query", "--sample", "--kind", kind])
}

#[test]
fn a_world_is_built_step_by_step_and_equals_a_generated_one() {
    let scratch = Scratch::with(&[]);
    for (command, step) in [
        ("spawn_decorations", "decorations"),
        ("worldgen spawn_doors", "doors"),
        ("spawn_signs", "signs"),
        ("worldgen spawn_teleporters", "teleporters"),
        ("create_spawners", "spawners"),
        ("INITIAL_SPAWN", "spawn"),
    ] {
        script(&scratch, "");
        assert_eq!(
            scratch
                .ok(&["query", "--sample", "--step", step, "--count"])
                .out,
            "0\n"
        );
        script(&scratch, command);
        assert_ne!(
            scratch
                .ok(&["query", "--sample", "--step", step, "--count"])
                .out,
            "0\n"
        );
    }
    scratch.ok(&["generate", "--sample", "--world", "whole.db"]);
    assert_eq!(
        scratch.records(&["query", "--sample"]),
        scratch.records(&["query", "--world", "whole.db"])
    );
}

#[test]
fn a_double_door_is_locked_and_unlocked_as_one() {
    let scratch = Scratch::with(&[]);
    script(&scratch, "spawn_doors Felucca");
    let door = query(&scratch, "door")
        .into_iter()
        .find(|door| door["props"]["door_link"].is_u64())
        .unwrap();
    let locks = || -> Vec<Value> {
        query(&scratch, "door")
            .iter()
            .filter_map(|entity| entity["props"].get("door_lock_id").cloned())
            .collect()
    };

    script(
        &scratch,
        &format!("lock_door Felucca {} {}", door["x"], door["y"]),
    );
    let id = query(&scratch, "key")[0]["props"]["key_lock_id"].clone();
    assert_eq!(
        (locks(), id.as_str().unwrap().len()),
        (vec![id.clone(); 2], 32)
    );
    script(
        &scratch,
        &format!(
            "worldgen lock_door {}\nspawn_doors",
            door["props"]["door_link"]
        ),
    );
    assert_eq!(query(&scratch, "key")[1]["props"]["key_lock_id"], id);

    script(
        &scratch,
        &format!("unlock_door {0}\nunlock_door {0}", door["serial"]),
    );
    assert!(
        locks().is_empty()
            && query(&scratch, "door")
                .iter()
                .all(|door| door["props"].get("door_locked").is_none())
    );
    script(&scratch, &format!("lock_door {}", door["serial"]));
    assert_ne!(locks()[0], id, "old keys fit no later lock");
}

#[test]
fn an_added_door_can_be_locked_and_survives_regenerating() {
    let scratch = Scratch::with(&[]);
    script(
        &scratch,
        "add metal_door Felucca 10 10 0 SouthCW\r\n\r\n# lock it\r\nlock_door felucca 10, 10\r\n",
    );
    scratch.ok(&["generate", "--sample"]);
    let door = &scratch.records(&[
        "query",
        "--sample",
        "--kind",
        "door",
        "--area",
        "10,10,10,10",
    ])[0];
    assert_eq!(
        (&door["graphic"], &door["props"]["door_facing"]),
        (&0x67D.into(), &"SouthCW".into())
    );
    assert_eq!(door["props"]["door_locked"], true);
    script(&scratch, &format!("remove {}", door["serial"]));
    assert_eq!(
        scratch
            .ok(&[
                "query",
                "--sample",
                "--kind",
                "door",
                "--area",
                "10,10,10,10",
                "--count"
            ])
            .out,
        "0\n"
    );
}

#[test]
fn a_piped_console_stops_at_the_first_failure_and_keeps_what_came_before() {
    let scratch = Scratch::with(&[]);
    script(&scratch, "add brick Felucca 10 10");
    for (command, message) in [
        ("spawn_sings", "did you mean `spawn_signs`"),
        ("lock_door Felucca 10 10", "(Brick) at z 0 is there"),
        ("lock_door 1073741825", "(Brick) is no door"),
        ("kill 999", "nothing has the serial 999"),
        ("player Ada Vilage Square", "did you mean `Village Square`"),
        ("player Ada Felucca 99999 1", "outside the facet"),
        ("add brik Inn", "did you mean `brick`"),
        ("say Nobody hello", "no player `Nobody`"),
        ("wait 99999999999999999999d", "limit"),
        ("wait soon", "no time"),
        ("give", "usage: give NAME SERIAL"),
        ("lua error('no')", "lua:1: no"),
    ] {
        let ran = scratch.pipe(
            &["console", "--world", "sample.db"],
            &format!("wait 1s\n{command}\nadd brick Inn\n"),
        );
        assert!(
            ran.code == 1 && ran.err.contains("line 2") && ran.err.contains(message),
            "{command}: {ran:?}"
        );
    }
    assert_eq!(query(&scratch, "item").len(), 1);
    assert!(script(&scratch, "wait 0").contains("0:00:12"));
}

#[test]
fn an_open_console_and_a_generate_keep_each_others_work() {
    let town = "shard/Decoration/Felucca/town.cfg";
    let scratch = Scratch::with(&[(town, "MetalDoor 0x675\n10 10 0\n")]);
    scratch.ok(&["generate", "shard"]);
    let mut console = scratch
        .command(&["console"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) = (
        console.stdin.take().unwrap(),
        BufReader::new(console.stdout.take().unwrap()).lines(),
    );
    let mut ask = |command: &str, answer: &str| {
        writeln!(input, "{command}").unwrap();
        assert!(
            output.by_ref().any(|line| line.unwrap().contains(answer)),
            "{command}"
        );
    };
    ask("lock_door Felucca 10 10", "lies in the doorway");
    scratch.write(town, "MetalDoor 0x675\n10 10 0\n20 20 0\n");
    scratch.ok(&["generate", "shard"]);
    ask("lock_door Felucca 20 20", "lies in the doorway");
    ask("spawn_decorations", "decorations");
    drop(input);
    assert!(console.wait().unwrap().success());
    let locked = scratch
        .records(&["query", "--kind", "door"])
        .iter()
        .filter(|entity| entity["props"]["door_locked"] == true)
        .count();
    assert_eq!(
        (locked, scratch.ok(&["query", "--count"]).out.as_str()),
        (2, "4\n")
    );
}

#[test]
fn the_brick_rolls_its_hue_and_value_within_range() {
    let scratch = Scratch::with(&[]);
    script(&scratch, &"add brick Inn\n".repeat(60));
    let values = |read: fn(&Value) -> &Value| -> Vec<u64> {
        query(&scratch, "item")
            .iter()
            .map(|entity| read(entity).as_u64().unwrap())
            .collect()
    };
    let (hues, prices) = (
        values(|entity| &entity["hue"]),
        values(|entity| &entity["props"]["buy_price"]),
    );
    assert!(
        hues.iter().all(|hue| (2000..=2200).contains(hue))
            && hues.iter().any(|hue| *hue != hues[0])
    );
    assert_eq!(
        (prices.iter().min(), prices.iter().max()),
        (Some(&2), Some(&5))
    );
}

#[test]
fn what_people_type_stays_text() {
    let scratch = Scratch::with(&[]);
    let out = script(
        &scratch,
        "player \"O'Hara\u{1b}[2J; DROP\" Inn\nsay \"O'Hara\u{1b}[2J; DROP\" it's \u{7}me",
    );
    assert!(
        out.contains(r"O'Hara\u{1b}[2J; DROP says: it's \u{7}me"),
        "{out}"
    );
    let rows = scratch.ok(&["query", "--sample", "--format", "tsv"]).out;
    assert!(
        !rows.contains('\u{1b}') && rows.lines().all(|row| row.split('\t').count() == 17),
        "{rows}"
    );
}
