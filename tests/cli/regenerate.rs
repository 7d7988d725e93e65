//! Regenerating is safe: what `generate` changes, and what it leaves alone.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::support::Scratch;

const TOWN: &str = "shard/Data/Decoration/Felucca/town.cfg";
const DECORATION: &str = "\
Static 0x0B00
100 100 0
101 100 0
102 100 0

MetalDoor 0x0675 (Facing=WestCW)
110 100 0

MetalDoor 0x0677 (Facing=EastCCW)
111 100 0
";
const SPAWNS: &str = "shard/Data/Spawns/shared/felucca/Wood.json";

fn spawner(count: u32, x: u32) -> String {
    format!(
        r#"[{{"guid": "00000000-0000-0000-0000-000000000001", "map": "Felucca", "location": [{x}, 200, 0],
            "count": {count}, "homeRange": 3, "entries": [{{"name": "Wolf", "maxCount": 9}}]}}]"#
    )
}

fn generated() -> Scratch {
    let scratch = Scratch::with(&[
        (TOWN, DECORATION),
        (SPAWNS, &spawner(3, 200)),
        (
            "shard/Data/Decoration/BountyBoards/boards.cfg",
            "Static 0x1E5E\n300 300 0\n",
        ),
        ("shard/Data/signs.cfg", "1 3032 120 100 0 The Inn\n"),
        (
            "shard/Data/teleporters.csv",
            "130,100,0,Felucca,140,100,0,Trammel,True\n",
        ),
    ]);
    scratch.ok(&["generate", "shard"]);
    scratch
}

/// The entities by serial, without the lines that they came from.
fn world(scratch: &Scratch) -> BTreeMap<u64, Value> {
    let strip = |mut entity: Value| {
        entity
            .as_object_mut()
            .unwrap()
            .retain(|key, _| !["source", "file", "line"].contains(&key.as_str()));
        (entity["serial"].as_u64().unwrap(), entity)
    };
    scratch.records(&["query"]).into_iter().map(strip).collect()
}

/// Added, changed and removed, over all steps.
fn differences(scratch: &Scratch, arguments: &[&str]) -> [u64; 3] {
    let steps = scratch.records(&[&["generate"], arguments].concat());
    ["added", "changed", "removed"]
        .map(|key| steps.iter().map(|step| step[key].as_u64().unwrap()).sum())
}

fn at(scratch: &Scratch, x: i64) -> Value {
    let found = scratch.records(&[
        "query",
        "--facet",
        "felucca",
        "--area",
        &format!("{x},100,{x},100"),
        "--step",
        "decorations",
    ]);
    assert_eq!(found.len(), 1, "at {x}: {found:?}");
    found[0].clone()
}

#[test]
fn the_first_run_populates_and_the_second_changes_nothing() {
    let scratch = generated();
    let before = scratch.ok(&["query", "--format", "json"]).out;
    assert_eq!(before.lines().count(), 5 + 1 + 2 + 1 + 3);
    let bytes = fs::read(scratch.path("world.db")).unwrap();
    assert_eq!(differences(&scratch, &["shard"]), [0, 0, 0]);
    assert_eq!(differences(&scratch, &[]), [0, 0, 0]);
    assert_eq!(fs::read(scratch.path("world.db")).unwrap(), bytes);
}

#[test]
fn an_edited_line_changes_one_object_even_when_lines_shift() {
    let scratch = generated();
    let (before, serial) = (world(&scratch), at(&scratch, 101)["serial"].clone());
    scratch.write(
        TOWN,
        format!(
            "# a note\n\n{}",
            DECORATION.replace("101 100 0", "150 100 5")
        ),
    );
    assert_eq!(differences(&scratch, &["shard"]), [0, 1, 0]);
    assert_eq!(
        (&at(&scratch, 150)["serial"], &at(&scratch, 150)["line"]),
        (&serial, &5.into())
    );
    assert_eq!(at(&scratch, 100)["line"], 4);
    assert_eq!(
        world(&scratch)
            .iter()
            .filter(|(serial, entity)| before[serial] != **entity)
            .count(),
        1
    );
}

#[test]
fn a_new_graphic_keeps_the_serials() {
    let scratch = generated();
    let serial = at(&scratch, 102)["serial"].clone();
    scratch.write(TOWN, DECORATION.replace("0x0B00", "0x0B01"));
    assert_eq!(differences(&scratch, &["shard"]), [0, 3, 0]);
    assert_eq!(
        (&at(&scratch, 102)["serial"], &at(&scratch, 102)["graphic"]),
        (&serial, &0x0B01.into())
    );
}

#[test]
fn a_deleted_line_removes_one_object_and_a_deleted_file_its_own() {
    let scratch = generated();
    let serial = at(&scratch, 102)["serial"].clone();
    scratch.write(
        TOWN,
        DECORATION.replace("101 100 0\n102 100 0", "103 100 0"),
    );
    assert_eq!(differences(&scratch, &["shard"]), [0, 1, 1]);
    assert_eq!(
        at(&scratch, 103)["serial"],
        serial,
        "the nearer of the two is the one that moved"
    );
    fs::remove_file(scratch.path(TOWN)).unwrap();
    assert_eq!(differences(&scratch, &["shard"]), [0, 0, 4]);
}

#[test]
fn a_moved_door_keeps_its_lock_and_people_keep_what_they_did() {
    let scratch = generated();
    let script =
        "lock_door Felucca 110 100\nadd MetalDoor Felucca 160 100\nplayer Ada Felucca 5 5\n";
    assert_eq!(scratch.pipe(&["console"], script).code, 0);
    let (before, door) = (world(&scratch), at(&scratch, 110));
    scratch.write(TOWN, DECORATION.replace("110 100 0", "112 100 0"));
    assert_eq!(differences(&scratch, &["shard"]), [0, 1, 0]);
    assert_eq!(
        (&at(&scratch, 112)["serial"], &at(&scratch, 112)["props"]),
        (&door["serial"], &door["props"])
    );
    assert_eq!(door["props"]["door_locked"], true);
    assert!(world(&scratch).keys().eq(before.keys()));
}

#[test]
fn an_open_door_is_not_a_change() {
    let scratch = generated();
    assert!(
        scratch
            .pipe(
                &["console"],
                "player Ada Felucca 5 5\nuse Ada Felucca 110 100\n"
            )
            .out
            .contains("opens")
    );
    assert_eq!(differences(&scratch, &["shard"]), [0, 0, 0]);
}

#[test]
fn a_bad_line_holds_the_removals_of_its_file_back() {
    let scratch = generated();
    scratch.write(
        TOWN,
        DECORATION.replace("101 100 0\n102 100 0", "101 1oo 0") + "\nStatic 0x0B02\n170 100 0\n",
    );
    let ran = scratch.ok(&["generate", "shard"]);
    assert!(
        ran.err.contains("town.cfg:3") && ran.out.contains("2 removal(s) are held back"),
        "{ran:?}"
    );
    assert_eq!(
        [101, 102, 170].map(|x| at(&scratch, x)["kind"].clone()),
        ["item"; 3]
    );
}

#[test]
fn a_broken_file_changes_nothing_that_it_placed() {
    let scratch = generated();
    let before = world(&scratch);
    for broken in [&spawner(1, 250)[..60], "\u{0}\u{1}garbage"] {
        scratch.write(SPAWNS, broken);
        let ran = scratch.run(&["generate", "shard"]);
        assert!(ran.code == 1 && ran.err.contains("Wood.json"), "{ran:?}");
        assert_eq!(world(&scratch), before);
    }
}

#[test]
fn a_forgotten_option_takes_nothing_away() {
    let scratch = generated();
    scratch.write(
        "more/Decoration/Trammel/extra.cfg",
        "Static 0x0B00\n1 1 0\n",
    );
    assert_eq!(
        differences(&scratch, &["shard", "more", "--set", "bounty"]),
        [2, 0, 0]
    );
    assert_eq!(differences(&scratch, &["shard"]), [0, 0, 0]);
    assert_eq!(differences(&scratch, &["--unset", "bounty"]), [0, 0, 1]);
    assert_eq!(differences(&scratch, &["--forget", "more"]), [0, 0, 1]);
    assert_eq!(differences(&scratch, &[]), [0, 0, 0]);
    assert_eq!(scratch.run(&["generate", "--forget", "more"]).code, 2);
}

#[test]
fn moving_renaming_and_subfolders_duplicate_nothing() {
    let scratch = generated();
    let before = world(&scratch);
    assert_eq!(
        differences(&scratch, &["shard/Data/Decoration/Felucca"]),
        [0, 0, 0]
    );
    fs::rename(
        scratch.path(TOWN),
        scratch.path("shard/Data/Decoration/Felucca/city.cfg"),
    )
    .unwrap();
    assert_eq!(differences(&scratch, &["shard"]), [0, 0, 0]);
    fs::rename(scratch.path("shard"), scratch.path("moved")).unwrap();
    assert!(scratch.ok(&["generate"]).err.contains("is missing"));
    assert_eq!(world(&scratch), before);

    scratch.write(
        "moved/Data/Decoration/Felucca/city.cfg",
        DECORATION.replace("101 100 0\n", ""),
    );
    assert_eq!(differences(&scratch, &["moved"]), [0, 0, 1]);
    assert!(!scratch.ok(&["generate"]).err.contains("is missing"));
}

#[test]
fn a_folder_takes_over_from_its_subfolder() {
    let scratch = Scratch::with(&[
        (TOWN, DECORATION),
        ("shard/Data/signs.cfg", "1 3032 120 100 0 The Inn\n"),
    ]);
    assert_eq!(differences(&scratch, &[TOWN]), [5, 0, 0]);
    scratch.write(TOWN, DECORATION.replace("101 100 0\n", ""));
    assert_eq!(differences(&scratch, &["shard"]), [1, 0, 1]);
}

#[test]
fn a_copied_project_follows_its_own_sources() {
    let scratch = Scratch::with(&[("one/shard/Decoration/Felucca/a.cfg", DECORATION)]);
    scratch.ok(&["generate", "one/shard", "--world", "one/w.db"]);
    scratch.write(
        "two/shard/Decoration/Felucca/a.cfg",
        DECORATION.replace("101 100 0\n", ""),
    );
    fs::copy(scratch.path("one/w.db"), scratch.path("two/w.db")).unwrap();
    assert_eq!(differences(&scratch, &["--world", "two/w.db"]), [0, 0, 1]);
}

#[test]
fn a_narrowed_run_changes_only_its_part() {
    let scratch = generated();
    scratch.write(TOWN, "");
    scratch.write("shard/Data/signs.cfg", "");
    assert_eq!(differences(&scratch, &["shard/Data/Spawns"]), [0, 0, 0]);
    assert_eq!(differences(&scratch, &["--facet", "Trammel"]), [0, 0, 0]);
    assert_eq!(differences(&scratch, &["--only", "signs"]), [0, 0, 1]);
    assert_eq!(
        differences(&scratch, &["--area", "101,0,102,500"]),
        [0, 0, 2]
    );
}

#[test]
fn a_dry_run_lists_each_change_and_makes_none() {
    let scratch = generated();
    let before = fs::read(scratch.path("world.db")).unwrap();
    scratch.write(
        TOWN,
        DECORATION.replace("101 100 0\n", "") + "\nStatic 0x0B02\n170 100 0\n",
    );
    let records = scratch.records(&["generate", "--dry-run"]);
    let changes: Vec<_> = records
        .iter()
        .filter_map(|record| Some((record["change"].as_str()?, record["x"].as_i64()?)))
        .collect();
    assert_eq!(changes, [("add", 170), ("remove", 101)]);
    assert_eq!(fs::read(scratch.path("world.db")).unwrap(), before);
    scratch.ok(&["generate", "shard", "--dry-run", "--world", "new.db"]);
    assert!(!scratch.path("new.db").exists());
}

#[test]
fn a_spawner_keeps_its_creatures_as_far_as_its_caps_allow() {
    let scratch = generated();
    let mobiles = || scratch.records(&["query", "--kind", "mobile"]);
    let before = mobiles();
    scratch.write(SPAWNS, spawner(3, 260));
    assert_eq!(differences(&scratch, &[]), [0, 1, 0]);
    assert_eq!(mobiles(), before);
    scratch.write(SPAWNS, spawner(2, 260));
    scratch.ok(&["generate"]);
    assert_eq!(mobiles(), before[..2]);
    scratch.write(SPAWNS, "[]");
    scratch.ok(&["generate"]);
    assert!(mobiles().is_empty());
}

#[test]
fn a_stand_in_becomes_the_real_creature_once_it_has_a_template() {
    let scratch = generated();
    let before = scratch.records(&["query", "--kind", "mobile"]);
    assert_eq!(
        (&before[0]["template"], &before[0]["props"]["spawn_name"]),
        (&"generic_npc".into(), &"Wolf".into())
    );
    scratch.write(
        "own/templates/mobiles/wolf.json",
        r#"{"type": "mobile", "id": "wolf", "body": 25}"#,
    );
    assert_eq!(differences(&scratch, &["own"]), [0, 3, 0]);
    let after = scratch.records(&["query", "--kind", "mobile"]);
    assert_eq!(
        (&after[0]["serial"], &after[0]["x"], &after[0]["body"]),
        (&before[0]["serial"], &before[0]["x"], &25.into())
    );
    assert_eq!(differences(&scratch, &["shard"]), [0, 0, 0]);
}

#[test]
fn flags_beat_the_settings_file() {
    let scratch = generated();
    scratch.write(
        "shard.toml",
        "sources = ['shard']\nworld = 'mine.db'\nsets = ['bounty']\n",
    );
    assert_eq!(differences(&scratch, &[])[0], 13);
    assert_eq!(scratch.ok(&["query", "--count"]).out, "13\n");
    assert_eq!(
        scratch.ok(&["query", "--count", "--world", "world.db"]).out,
        "12\n"
    );
    scratch.ok(&["generate", "--sample"]);
    assert_eq!(
        scratch.ok(&["query", "--count"]).out,
        "13\n",
        "the sample has a world of its own"
    );
    scratch.write("shard.toml", "\nsorces = []\n");
    assert!(scratch.run(&["generate"]).err.contains("shard.toml:2"));
}

#[test]
fn wrong_requests_create_no_world() {
    let scratch = Scratch::with(&[(TOWN, DECORATION), ("empty/notes.txt", "")]);
    for (arguments, message) in [
        (&["empty"][..], "looked for"),
        (&["nowhere"], "cannot open"),
        (&[], "name a source"),
        (&["shard", "--only", "sings"], "did you mean `signs`"),
        (&["shard", "--facet", "Mars"], "no facet `Mars`"),
        (&["shard", "--client", "empty"], "no client files"),
    ] {
        let ran = scratch.run(&[&["generate"], arguments].concat());
        assert!(
            ran.code == 2 && ran.err.contains(message),
            "{arguments:?}: {ran:?}"
        );
        assert!(!scratch.path("world.db").exists());
    }
}
