//! Every run can be taken back.

use std::process::Stdio;
use std::time::Instant;

use serde_json::{Value, json};
use shardwright::content::Rng;

use super::shard::{DENS, KEEP, YARD, assert_same, assert_says, den, doors, format_1, inhabited};
use super::world::{Entity, World};
use crate::support::Scratch;

/// Removes the locked door and the boars, changes one bench and adds a door.
fn wreck(scratch: &Scratch) {
    scratch.write(KEEP, doors(&["900 420 0", "2000 2000 0"]));
    scratch.replace(YARD, "22 30 0", "22 33 5");
    scratch.delete(DENS);
}

fn runs(scratch: &Scratch) -> Vec<Value> {
    scratch.records(&["history"])
}

#[test]
fn undo_restores_serials_locks_and_creatures() {
    let scratch = inhabited();
    let before = scratch.world();
    wreck(&scratch);
    scratch.ok(&["generate"]);
    assert!(scratch.world().all("mobile").is_empty());
    scratch.ok(&["undo"]);
    assert_same(&before, &scratch.world());
}

#[test]
fn each_undo_takes_back_one_more_run_until_none_is_left() {
    let scratch = Scratch::with(&[]);
    let mut worlds = vec![World::default()];
    for count in [2, 5, 1] {
        scratch.write(DENS, den(700 + count as i64, count));
        scratch.ok(&["generate", "shard"]);
        worlds.push(scratch.world());
        // This one changes nothing, so there is nothing of it to take back.
        scratch.ok(&["generate", "shard"]);
    }
    worlds.pop();
    while let Some(expected) = worlds.pop() {
        scratch.ok(&["undo"]);
        assert_same(&expected, &scratch.world());
    }
    assert_eq!(scratch.run(&["undo"]).code, 1);
}

#[test]
fn a_dry_undo_changes_nothing() {
    let scratch = inhabited();
    let before = scratch.world();
    wreck(&scratch);
    scratch.ok(&["generate"]);
    let wrecked = scratch.world();
    let history = runs(&scratch);
    assert!(!scratch.records(&["undo", "--dry-run"]).is_empty());
    assert_eq!(scratch.world(), wrecked);
    assert_eq!(runs(&scratch), history);
    scratch.ok(&["undo"]);
    assert_same(&before, &scratch.world());
}

#[test]
fn undo_needs_no_sources_and_finds_a_named_world_or_the_sample() {
    let scratch = Scratch::with(&[(YARD, "Static 9\n70 70 0\n")]);
    scratch.ok(&["generate", "shard", "--world", "other.db"]);
    scratch.ok(&["generate", "--sample"]);
    scratch.rename("shard", "elsewhere");
    for world in [&["--world", "other.db"][..], &["--sample"]] {
        scratch.ok(&[&["undo"], world].concat());
        assert_eq!(
            scratch.ok(&[&["query", "--count"], world].concat()).out,
            "0\n"
        );
    }
    assert_ne!(scratch.run(&["undo"]).code, 0);
    assert!(!scratch.path("world.db").exists());
}

#[test]
fn undo_takes_back_the_remembered_settings() {
    let scratch = inhabited();
    scratch.write(
        "shard/Data/Decoration/BountyBoards/posts.cfg",
        "Static 9\n70 70 0\n",
    );
    scratch.write("stray/Decoration/Felucca/junk.cfg", "Static 9\n80 80 0\n");
    let before = scratch.world();
    for mistake in [&["stray"][..], &["--set", "bounty"], &["--forget", "shard"]] {
        scratch.ok(&[&["generate"], mistake].concat());
        assert_ne!(scratch.world(), before);
        scratch.ok(&["undo"]);
        scratch.ok(&["generate"]);
        assert_same(&before, &scratch.world());
    }
}

#[test]
fn a_run_that_changes_only_a_setting_is_taken_back_by_itself() {
    let scratch = inhabited();
    let before = scratch.world();
    scratch.ok(&["generate", "--era", "ml"]);
    assert_eq!(runs(&scratch).len(), 2);
    scratch.ok(&["undo"]);
    assert_same(&before, &scratch.world());
}

#[test]
fn the_consoles_steps_and_start_up_can_be_taken_back() {
    let scratch = inhabited();
    let before = scratch.world();
    wreck(&scratch);
    scratch.console("spawn_decorations");
    let after_step = scratch.world();
    assert_ne!(after_step, before);
    assert_eq!(scratch.pipe(&["console", "shard"], "").code, 0);
    assert_ne!(scratch.world(), after_step);
    for expected in [after_step, before] {
        scratch.ok(&["undo"]);
        assert_same(&expected, &scratch.world());
    }
}

#[test]
fn undo_keeps_locking_and_unlocking_that_came_since() {
    let scratch = inhabited();
    scratch.write(KEEP, doors(&["312 420 0", "900 420 5", "2000 2000 0"]));
    scratch.ok(&["generate"]);
    scratch.console("unlock_door Felucca 312 420");
    let changed = scratch.lock(900, 420);
    let added = scratch.lock(2000, 2000);
    scratch.ok(&["undo"]);
    assert_eq!(scratch.door(310, 420).lock(), None);
    assert_eq!(scratch.door(900, 420).0["z"], 0);
    assert_eq!(scratch.door(900, 420).lock(), changed.lock());
    assert_eq!(scratch.world().all("door").len(), 2);
    assert_eq!(scratch.world().all("key").len(), 3);

    scratch.ok(&["generate"]);
    assert_eq!(scratch.door(2000, 2000).lock(), added.lock());
}

#[test]
fn undo_keeps_players_added_things_and_the_dead() {
    let scratch = inhabited();
    scratch.write(DENS, den(720, 2));
    scratch.ok(&["generate"]);
    scratch.console("kill 1\nplayer Wren Felucca 5 5\nadd generic_npc Felucca 6 6");
    let before_undo = scratch.world();
    scratch.ok(&["undo"]);
    let world = scratch.world();
    let spawner = world.all("spawner")[0];
    assert_eq!(spawner.tile().x, 700);
    assert_eq!(world.creatures_of(spawner), [2, 3, 4]);
    for entity in before_undo.entities() {
        if entity.text("step").is_empty() {
            assert_eq!(world.get(entity.serial()), Some(entity));
        }
    }
}

#[test]
fn undo_leaves_what_a_player_picked_up() {
    let scratch = inhabited();
    scratch.write(
        "shard/templates/items/fruit.json",
        r#"[{"type": "item", "id": "quince", "itemId": "0x09D0", "isMovable": true}]"#,
    );
    scratch.write(
        "shard/Data/Spawns/orchard.json",
        r#"[{"map": "Felucca", "location": [40, 40, 0], "count": 2, "entries": [{"name": "quince", "maxCount": 2}]}]"#,
    );
    scratch.ok(&["generate"]);
    let quinces = || -> Vec<u64> {
        let world = scratch.world();
        let fruit = world
            .entities()
            .filter(|item| item.text("template") == "quince");
        fruit.map(Entity::serial).collect()
    };
    let [picked, _] = quinces()[..] else {
        panic!("two quinces");
    };
    scratch.console(&format!("player Wren Felucca 40 40\ngive Wren {picked}"));
    scratch.ok(&["undo"]);
    assert_eq!(quinces(), [picked]);
}

#[test]
fn history_lists_the_last_20_runs_newest_first() {
    let scratch = Scratch::with(&[]);
    let mut text = "Static 9\n".to_owned();
    for run in 1..=22 {
        // Run n adds n objects.
        for column in 0..run {
            text += &format!("{column} {run} 0\n");
        }
        scratch.write(YARD, &text);
        scratch.ok(&["generate", "shard"]);
    }
    scratch.ok(&["generate"]);
    scratch.ok(&["generate", "--dry-run", "--forget", "shard"]);
    let history = runs(&scratch);
    let added: Vec<u64> = history
        .iter()
        .map(|run| run["added"].as_u64().unwrap())
        .collect();
    assert_eq!(added, Vec::from_iter((3..=22).rev()));
    assert!(history.is_sorted_by(|newer, older| newer["run"].as_u64() > older["run"].as_u64()));
    assert!(history.iter().all(|run| !run["time"].is_null()));
}

#[test]
fn history_counts_what_a_run_changed() {
    let scratch = inhabited();
    scratch.replace(YARD, "22 30 0", "22 33 5");
    scratch.delete(KEEP);
    scratch.ok(&["generate"]);
    let newest = &runs(&scratch)[0];
    let counts = json!([newest["added"], newest["changed"], newest["removed"]]);
    assert_eq!(counts, json!([0, 1, 2]));
    assert_says(&scratch.ok(&["history"]).out, "REMOVED");
}

#[test]
fn a_dry_run_shows_old_and_new() {
    let scratch = inhabited();
    let before = scratch.world();
    wreck(&scratch);
    let records = scratch.records(&["generate", "--dry-run"]);
    assert_eq!(scratch.world(), before);
    scratch.ok(&["generate"]);
    let after = scratch.world();
    for kind in ["add", "change", "remove"] {
        assert!(
            records.iter().any(|record| record["change"] == kind),
            "{kind}"
        );
    }
    for record in records.iter().filter(|record| record["change"].is_string()) {
        let serial = record["serial"].as_u64().unwrap();
        assert_eq!(record.get("old"), before.get(serial).map(|old| &old.0));
        assert_eq!(record.get("new"), after.get(serial).map(|new| &new.0));
    }
}

#[test]
fn a_run_that_removes_says_how_much_from_where_and_how_to_take_it_back() {
    let scratch = inhabited();
    scratch.write(KEEP, doors(&["310 420 0", "900 420 0", "2000 2000 0"]));
    assert!(!scratch.ok(&["generate"]).out.contains("undo"));
    scratch.delete(YARD);
    let out = scratch.ok(&["generate"]).out;
    assert_says(&out, "undo");
    let sentence = out.lines().find(|line| line.contains("undo")).unwrap();
    assert_says(sentence, "2");
    assert_says(sentence, "yard.cfg");
}

/// A copy of the first release's world, and a sign that its next run will add.
fn format_1_with_a_new_sign() -> Scratch {
    let scratch = format_1();
    scratch.replace(
        "moongate_data/data/signs/signs.cfg",
        "The Gate",
        "The Gate\n1 3032 70 70 0 The Mill",
    );
    scratch
}

const ADD_THE_SIGN: [&str; 3] = ["generate", "--only", "signs"];

fn format_of(scratch: &Scratch) -> i64 {
    let file = rusqlite::Connection::open(scratch.path("world.db")).unwrap();
    let check = file.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0));
    assert_eq!(check.unwrap(), "ok");
    file.query_row("PRAGMA user_version", [], |row| row.get(0))
        .unwrap()
}

#[test]
fn the_first_run_on_a_world_of_format_1_can_be_taken_back() {
    let scratch = format_1_with_a_new_sign();
    let before = scratch.world().without(&["source"]);
    assert!(runs(&scratch).is_empty());
    assert_eq!(scratch.run(&["undo"]).code, 1);
    scratch.ok(&ADD_THE_SIGN);
    assert_eq!(format_of(&scratch), 2);
    scratch.ok(&["undo"]);
    assert_same(&before, &scratch.world().without(&["source"]));
}

#[test]
fn a_killed_migration_leaves_a_whole_world() {
    let unharmed = format_1_with_a_new_sign();
    let old = unharmed.world().without(&["source"]);
    let began = Instant::now();
    unharmed.ok(&ADD_THE_SIGN);
    let whole_run = began.elapsed();
    assert_eq!(format_of(&unharmed), 2);
    let new = unharmed.world().without(&["source"]);

    let mut rng = Rng::new(3);
    for _ in 0..crate::world_file::kills() * 2 {
        let scratch = format_1_with_a_new_sign();
        let mut command = scratch.command(&ADD_THE_SIGN);
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(whole_run.mul_f64(rng.between(10, 120) as f64 / 100.0));
        child.kill().unwrap();
        child.wait().unwrap();

        let world = scratch.world().without(&["source"]);
        assert!(world == old || world == new, "{}", old.differences(&world));
        assert!([1, 2].contains(&format_of(&scratch)));
        scratch.ok(&ADD_THE_SIGN);
        assert_same(&new, &scratch.world().without(&["source"]));
    }
}
