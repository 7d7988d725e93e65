//! A small shard for the examples, and short ways to ask about its world.

use std::fs;
use std::path::Path;

use super::world::{Entity, Tile, World};
use crate::support::{Ran, Scratch, files_under};

pub const KEEP: &str = "shard/Data/Decoration/Felucca/keep.cfg";
pub const YARD: &str = "shard/Data/Decoration/Felucca/yard.cfg";
pub const DENS: &str = "shard/Data/Spawns/dens.json";

/// A decoration block of doors at these points.
pub fn doors(points: &[&str]) -> String {
    format!("MetalDoor 0x0675 (Facing=WestCW)\n{}\n", points.join("\n"))
}

/// A file with one spawner of boars, which has a guid.
pub fn den(x: i64, count: usize) -> String {
    format!(
        r#"[{{"guid": "00000000-0000-4000-8000-000000000007", "map": "Felucca",
  "location": [{x}, 800, 0], "count": {count}, "entries": [{{"name": "boar", "maxCount": 9}}]}}]"#
    )
}

/// A generated world with a locked door at 310,420, an unlocked one, two benches and four boars.
pub fn inhabited() -> Scratch {
    let scratch = Scratch::with(&[
        (KEEP, &doors(&["310 420 0", "900 420 0"])),
        (YARD, "Static 0x0B2C\n20 30 0\n22 30 0\n"),
        (DENS, &den(700, 4)),
    ]);
    scratch.ok(&["generate", "shard"]);
    scratch.lock(310, 420);
    scratch
}

/// A copy of the world that the first release wrote, with its sources.
pub fn format_1() -> Scratch {
    let scratch = Scratch::with(&[]);
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");
    copy_folder(fixture.as_ref(), &scratch.path(""));
    scratch
}

pub fn copy_folder(from: &Path, to: &Path) {
    for file in files_under(from) {
        let copy = to.join(file.strip_prefix(from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, fs::read(&file).unwrap()).unwrap();
    }
}

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "no `{words}` in:\n{text}");
}

#[track_caller]
pub fn assert_same(expected: &World, actual: &World) {
    let differences = expected
        .without(&["line"])
        .differences(&actual.without(&["line"]));
    assert!(differences.is_empty(), "{differences}");
}

impl Scratch {
    pub fn world(&self) -> World {
        World::of(self.records(&["query"]))
    }

    /// The door on a tile, which must be there.
    #[track_caller]
    pub fn door(&self, x: i64, y: i64) -> Entity {
        let world = self.world();
        world.at("door", Tile { x, y }).expect("a door").clone()
    }

    /// Runs console commands, which must succeed, without a run at start-up.
    #[track_caller]
    pub fn console(&self, commands: &str) -> Ran {
        let ran = self.pipe(&["console", "--no-generate"], commands);
        assert_eq!(ran.code, 0, "{commands}\n{}\n{}", ran.out, ran.err);
        ran
    }

    /// Locks a door on Felucca, and returns it.
    #[track_caller]
    pub fn lock(&self, x: i64, y: i64) -> Entity {
        self.console(&format!("lock_door Felucca {x} {y}"));
        let door = self.door(x, y);
        assert!(door.lock().is_some());
        door
    }

    /// Replaces text that a file must have.
    #[track_caller]
    pub fn replace(&self, file: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(file)).unwrap();
        assert_says(&text, old);
        self.write(file, text.replace(old, new));
    }

    pub fn rename(&self, from: &str, to: &str) {
        fs::create_dir_all(self.path(to).parent().unwrap()).unwrap();
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    pub fn delete(&self, file: &str) {
        fs::remove_file(self.path(file)).unwrap();
    }

    /// Runs SQL on `world.db`.
    pub fn sql(&self, statements: &str) {
        let file = rusqlite::Connection::open(self.path("world.db")).unwrap();
        file.execute_batch(statements).unwrap();
    }
}
