//! A world's file under faults: killed writers, full disks, and files that are not what they should
//! be.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Instant;

use shardwright::content::Rng;

use crate::support::{Scratch, files_under};

const TOWN: &str = "shard/Decoration/Felucca/town.cfg";

fn town(graphic: u32, objects: u32) -> String {
    format!("Static {graphic}\n")
        + &(0..objects)
            .map(|n| format!("{} {} 0\n", n % 1000, n / 1000))
            .collect::<String>()
}

/// How many kills each test makes. `SHARDWRIGHT_KILLS` asks for a longer run.
pub fn kills() -> u32 {
    std::env::var("SHARDWRIGHT_KILLS").map_or(12, |count| count.parse().unwrap())
}

/// The number of entities and the sum of their graphics, after checking the file.
fn state(scratch: &Scratch) -> Option<(i64, i64)> {
    let ran = scratch.run(&["query", "--count"]);
    if ran.err.contains("no world here yet") {
        return None;
    }
    assert_eq!(ran.code, 0, "{ran:?}");
    let file = rusqlite::Connection::open(scratch.path("world.db")).unwrap();
    assert_eq!(
        file.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0))
            .unwrap(),
        "ok"
    );
    file.query_row("SELECT count(*), sum(graphic) FROM entities", [], |row| {
        Ok((row.get(0)?, row.get(1)?))
    })
    .ok()
}

#[test]
fn a_killed_generate_leaves_the_old_world_or_the_new() {
    const OBJECTS: u32 = 20_000;
    let scratch = Scratch::with(&[(TOWN, &town(1, OBJECTS))]);
    let (began, mut rng) = (Instant::now(), Rng::new(1));
    scratch.ok(&["generate", "shard"]);
    let whole_run = began.elapsed();
    for round in 2..2 + kills() {
        if round % 3 == 0 {
            ["", "-wal", "-shm", "-journal"]
                .iter()
                .for_each(|suffix| _ = fs::remove_file(scratch.path(&format!("world.db{suffix}"))));
        }
        let old = state(&scratch);
        scratch.write(TOWN, town(round, OBJECTS + round));
        let mut child = scratch
            .command(&["generate", "shard"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(
            whole_run
                .mul_f64(rng.between(20, if old.is_some() { 300 } else { 110 }) as f64 / 100.0),
        );
        child.kill().unwrap();
        child.wait().unwrap();
        let (now, objects) = (state(&scratch), i64::from(OBJECTS + round));
        assert!(
            now == old || now == Some((objects, objects * i64::from(round))),
            "{old:?} became {now:?}"
        );
    }
}

#[test]
fn a_killed_console_has_saved_all_that_it_reported() {
    let (scratch, mut rng) = (Scratch::with(&[(TOWN, &town(1, 1))]), Rng::new(2));
    scratch.ok(&["generate", "shard"]);
    for _ in 0..kills() {
        let before = state(&scratch).unwrap().0;
        let mut child = scratch
            .command(&["console"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all("add generic_npc Felucca 1 1\n".repeat(100).as_bytes())
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let read = lines.by_ref().take(rng.between(0, 30) as usize).count();
        std::thread::sleep(std::time::Duration::from_micros(rng.between(0, 3000) as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        let (reported, added) = (
            (read + lines.count()) as i64,
            state(&scratch).unwrap().0 - before,
        );
        assert!(
            added == reported || added == reported + 1,
            "{reported} reported, {added} added"
        );
    }
}

#[test]
fn writers_take_turns_and_share_no_serial() {
    let scratch = Scratch::with(&[(TOWN, &town(1, 100))]);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| scratch.ok(&["generate", "shard"]));
            scope.spawn(|| {
                let ran = scratch.pipe(
                    &["console", "shard"],
                    &"add generic_npc Felucca 1 1\n".repeat(10),
                );
                assert_eq!(ran.code, 0, "{ran:?}");
            });
        }
    });
    assert_eq!(state(&scratch).unwrap().0, 140);
}

#[test]
fn a_reader_does_not_wait_for_a_writer() {
    let scratch = Scratch::with(&[(TOWN, &town(1, 3))]);
    scratch.ok(&["generate", "shard"]);
    let writer = rusqlite::Connection::open(scratch.path("world.db")).unwrap();
    writer
        .execute_batch("BEGIN EXCLUSIVE; DELETE FROM entities")
        .unwrap();
    assert_eq!(scratch.ok(&["query", "--count"]).out, "3\n");
    assert!(
        scratch
            .pipe(&["console"], "look Felucca 1 0")
            .out
            .contains("town.cfg:3")
    );
}

#[test]
fn files_that_are_no_world_of_ours_are_refused_untouched() {
    let scratch = Scratch::with(&[
        (TOWN, &town(1, 3000)),
        ("notes.db", "these are somebody's notes, not a database"),
    ]);
    let sql = |file: &str, sql: &str| {
        rusqlite::Connection::open(scratch.path(file))
            .unwrap()
            .execute_batch(sql)
            .unwrap()
    };
    sql(
        "other.db",
        "PRAGMA journal_mode = WAL; CREATE TABLE accounts (name)",
    );
    scratch.ok(&["generate", "shard", "--world", "newer.db"]);
    let whole = fs::read(scratch.path("newer.db")).unwrap();
    scratch.write("cut.db", &whole[..whole.len() / 2]);
    sql("newer.db", "PRAGMA user_version = 3");
    for (file, message) in [
        ("notes.db", "not a shardwright world"),
        ("other.db", "not a shardwright world"),
        ("newer.db", "format 3"),
        ("cut.db", "cut short"),
    ] {
        let before = fs::read(scratch.path(file)).unwrap();
        for command in [&["generate", "shard"][..], &["query"], &["console"]] {
            let ran = scratch.run(&[command, &["--world", file]].concat());
            assert!(
                ran.code == 2 && ran.err.contains(file) && ran.err.contains(message),
                "{command:?}: {ran:?}"
            );
        }
        assert_eq!(fs::read(scratch.path(file)).unwrap(), before, "{file}");
    }
    assert!(
        scratch.run(&["query"]).err.contains("no world here yet")
            && !scratch.path("world.db").exists()
    );
}

#[cfg(unix)]
#[test]
fn a_full_disk_changes_nothing() {
    let scratch = Scratch::with(&[(TOWN, &town(1, 10))]);
    scratch.ok(&["generate", "shard"]);
    scratch.write(TOWN, town(2, 30_000));
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 400; exec \"$0\" generate",
        env!("CARGO_BIN_EXE_shardwright"),
    ]);
    let output = limited.current_dir(scratch.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("nothing was changed")
            && output.stdout.is_empty()
    );
    assert_eq!(state(&scratch), Some((10, 10)));
}

#[test]
fn a_closed_pipe_ends_a_query_quietly() {
    let scratch = Scratch::with(&[(TOWN, &town(1, 20_000))]);
    scratch.ok(&["generate", "shard"]);
    let mut child = scratch
        .command(&["query"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}

/// `format-1/world.db` was written by the first release, and is never written again.
#[test]
fn a_world_of_format_1_opens_whole_and_lives_on() {
    let (scratch, fixture) = (
        Scratch::with(&[]),
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1"),
    );
    for entry in files_under(fixture.as_ref()) {
        scratch.write(
            entry.strip_prefix(fixture).unwrap().to_str().unwrap(),
            fs::read(&entry).unwrap(),
        );
    }
    let expected = fs::read_to_string(scratch.path("entities.jsonl")).unwrap();
    let expected: Vec<serde_json::Value> = expected
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(scratch.records(&["query"]), expected);

    let ran = scratch.ok(&[
        "generate",
        "--only",
        "decorations,signs,teleporters,spawners",
    ]);
    assert!(
        ran.out.contains("is up to date") && ran.err.is_empty(),
        "{ran:?}"
    );
    let out = scratch
        .pipe(
            &["console"],
            "wait 2m\nuse Ada Felucca 10 10\nplayer Ada Felucca 30 30\nkill 1\n",
        )
        .out;
    for event in [
        "closes",
        "spawns mobile",
        "opens",
        "teleported to Trammel 40, 40, 0",
        "(bone)",
    ] {
        assert!(out.contains(event), "{event}: {out}");
    }
}
