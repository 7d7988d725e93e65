//! What is read is what was asked for.

use std::fs;

use shardwright::content::Rect;
use shardwright::terrain::ClientBuilder;

use super::shard::{KEEP, YARD, assert_same, assert_says, copy_folder, doors, format_1, inhabited};
use super::world::World;
use crate::support::{Ran, Scratch};

const RUINS: &str = "shard/Data/Decoration/RuinedMaginciaFel";

fn assert_warns_and_holds(ran: &Ran) {
    assert_eq!(ran.code, 0, "{ran:?}");
    assert_says(&ran.err, "warning");
    assert_says(&ran.err, "shard");
}

/// Leaves an empty folder where the source was, as a share that is not mounted does.
fn unmount(scratch: &Scratch) {
    scratch.rename("shard", "elsewhere");
    fs::create_dir(scratch.path("shard")).unwrap();
}

#[test]
fn an_empty_source_holds_what_it_placed() {
    let scratch = inhabited();
    let before = scratch.world();
    unmount(&scratch);
    for command in [&["generate"][..], &["generate", "shard"]] {
        let ran = scratch.run(command);
        assert_same(&before, &scratch.world());
        assert_warns_and_holds(&ran);
        assert_says(&ran.out, "held back");
    }
    fs::remove_dir(scratch.path("shard")).unwrap();
    scratch.rename("elsewhere", "shard");
    scratch.ok(&["generate"]);
    assert_same(&before, &scratch.world());
}

#[test]
fn a_source_with_only_folders_and_notes_left_holds_what_it_placed() {
    let scratch = inhabited();
    let before = scratch.world();
    unmount(&scratch);
    fs::create_dir_all(scratch.path("shard/Data/Decoration/Felucca")).unwrap();
    scratch.write("shard/README.md", "Mount the share here.\n");
    assert_warns_and_holds(&scratch.run(&["generate"]));
    assert_same(&before, &scratch.world());
}

#[test]
fn a_missing_source_holds_what_it_placed() {
    let scratch = inhabited();
    let before = scratch.world();
    scratch.rename("shard", "elsewhere");
    assert_warns_and_holds(&scratch.run(&["generate"]));
    assert_same(&before, &scratch.world());
}

#[test]
fn a_console_that_starts_on_an_empty_source_removes_nothing() {
    let scratch = inhabited();
    let before = scratch.world();
    scratch.write("shard.toml", "sources = [\"shard\"]\n");
    unmount(&scratch);
    assert_warns_and_holds(&scratch.pipe(&["console"], "spawn_decorations\ncreate_spawners\n"));
    assert_same(&before, &scratch.world());
}

#[test]
fn a_source_that_is_taken_out_of_shard_toml_is_dropped() {
    let scratch = inhabited();
    let before = scratch.world();
    scratch.write("fete/Decoration/Felucca/tents.cfg", "Static 9\n70 70 0\n");
    scratch.write("shard.toml", "sources = [\"shard\", \"fete\"]\n");
    scratch.ok(&["generate"]);
    assert_eq!(scratch.world().all("item").len(), 3);

    scratch.write("shard.toml", "sources = [\"shard\"]\n");
    let ran = scratch.ok(&["generate"]);
    assert_same(&before, &scratch.world());
    assert_says(&ran.out, "dropped");
    assert_says(&ran.out, "fete");
}

#[test]
fn a_set_that_is_taken_out_of_shard_toml_is_dropped() {
    let scratch = inhabited();
    let before = scratch.world();
    scratch.write(&format!("{RUINS}/rubble.cfg"), "Static 9\n70 70 0\n");
    scratch.write("shard.toml", "sources = [\"shard\"]\nsets = [\"ruins\"]\n");
    scratch.ok(&["generate"]);
    assert_eq!(scratch.world().all("item").len(), 3);

    scratch.write("shard.toml", "sources = [\"shard\"]\nsets = []\n");
    let ran = scratch.ok(&["generate"]);
    assert_same(&before, &scratch.world());
    assert_says(&ran.out, "dropped");
}

#[cfg(unix)]
#[test]
fn a_link_that_points_to_a_new_release_leaves_nothing_of_the_old() {
    let scratch = Scratch::with(&[
        (
            "spring/Decoration/Felucca/a.cfg",
            &doors(&["310 420 0", "600 50 0"]),
        ),
        (
            "summer/Decoration/Felucca/a.cfg",
            &doors(&["310 420 0", "900 50 0"]),
        ),
        ("shard.toml", "sources = [\"live\"]\n"),
    ]);
    std::os::unix::fs::symlink("spring", scratch.path("live")).unwrap();
    scratch.ok(&["generate"]);
    let locked = scratch.lock(310, 420);
    scratch.delete("live");
    std::os::unix::fs::symlink("summer", scratch.path("live")).unwrap();
    scratch.ok(&["generate"]);
    let world = scratch.world();
    let columns: Vec<i64> = world.all("door").iter().map(|door| door.tile().x).collect();
    assert_eq!(columns, [310, 900]);
    assert_eq!(scratch.door(310, 420).lock(), locked.lock());
}

#[test]
fn a_moved_source_is_known_by_its_content() {
    let scratch = inhabited();
    let before = scratch.world().without(&["source", "file"]);
    scratch.rename(KEEP, "shard/Data/Decoration/Felucca/citadel.cfg");
    scratch.rename(YARD, "shard/Data/Decoration/Felucca/court.cfg");
    scratch.rename(
        "shard/Data/Spawns/dens.json",
        "shard/Data/Spawns/sties.json",
    );
    scratch.rename("shard", "realm");
    scratch.ok(&["generate", "realm"]);
    assert_same(&before, &scratch.world().without(&["source", "file"]));
    assert_eq!(scratch.ok(&["generate"]).err, "");
}

#[test]
fn a_stranger_with_the_same_file_names_is_no_moved_source() {
    let scratch = inhabited();
    let before = scratch.world();
    scratch.rename("shard", "elsewhere");
    scratch.write(&KEEP.replace("shard", "stranger"), "Static 9\n70 70 0\n");
    scratch.write(&YARD.replace("shard", "stranger"), "Static 9\n80 80 0\n");
    scratch.write("stranger/Data/Spawns/dens.json", "[]");
    scratch.ok(&["generate", "stranger"]);
    let after = scratch.world();
    for entity in before.entities() {
        assert_eq!(after.get(entity.serial()), Some(entity));
    }
}

#[test]
fn a_set_whose_folder_was_named_is_on_whether_the_root_came_before_or_after() {
    for order in [[RUINS, "shard"], ["shard", RUINS]] {
        let scratch = Scratch::with(&[
            (&format!("{RUINS}/arch.cfg"), &doors(&["310 420 0"])),
            (YARD, "Static 9\n70 70 0\n"),
        ]);
        for source in order {
            scratch.ok(&["generate", source]);
        }
        let locked = scratch.lock(310, 420);
        scratch.ok(&["generate"]);
        scratch.ok(&["generate", "shard"]);
        assert_eq!(scratch.door(310, 420), locked, "{order:?}");
        assert_eq!(scratch.world().all("item").len(), 1);
    }
}

/// Runs a command that must succeed in a folder of the scratch folder.
#[track_caller]
fn ok_in(scratch: &Scratch, folder: &str, arguments: &[&str]) -> Ran {
    let mut command = scratch.command(arguments);
    let output = command.current_dir(scratch.path(folder)).output().unwrap();
    let ran = Ran {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    };
    assert_eq!(ran.code, 0, "{arguments:?}: {ran:?}");
    ran
}

/// Writes the files of a small, flat client.
fn write_client(scratch: &Scratch, folder: &str) {
    let mut client = ClientBuilder::new(Rect::between(0, 0, 63, 63));
    client.map(0);
    fs::create_dir_all(scratch.path(folder)).unwrap();
    client.write(&scratch.path(folder)).unwrap();
}

/// A project in `first`, whose world is not beside its source and client, reappears as `second`.
fn assert_reads_its_own_files(has_settings_file: bool, is_moved: bool) {
    let scratch = Scratch::with(&[(&format!("first/{YARD}"), "Static 9\n7 7 0\n8 8 0\n9 9 0\n")]);
    write_client(&scratch, "first/client");
    fs::create_dir(scratch.path("first/Saves")).unwrap();
    let world = ["--world", "Saves/world.db"];
    if has_settings_file {
        let settings = "sources = [\"shard\"]\nclient = \"client\"\nworld = \"Saves/world.db\"\n";
        scratch.write("first/shard.toml", settings);
        ok_in(&scratch, "first", &["generate"]);
    } else {
        let command = ["generate", "shard", "--client", "client"];
        ok_in(&scratch, "first", &[&command[..], &world].concat());
    }
    if is_moved {
        scratch.rename("first", "second");
    } else {
        copy_folder(&scratch.path("first"), &scratch.path("second"));
        // Whoever reads the original now gets a stray object, and no client.
        scratch.replace(&format!("first/{YARD}"), "9 9 0", "50 50 0");
        fs::remove_dir_all(scratch.path("first/client")).unwrap();
        fs::create_dir(scratch.path("first/client")).unwrap();
    }
    scratch.replace(&format!("second/{YARD}"), "8 8 0\n", "");

    let ran = ok_in(&scratch, "second", &[&["generate"][..], &world].concat());
    assert_eq!(ran.err, "");
    assert!(!ran.out.contains("--client"), "{ran:?}");
    let world = World::of(scratch.records(&["query", "--world", "second/Saves/world.db"]));
    let columns: Vec<i64> = world.entities().map(|item| item.tile().x).collect();
    assert_eq!(columns, [7, 9]);
    for item in world.entities() {
        assert!(!item.text("source").contains("first"), "{item}");
    }
}

#[test]
fn a_copied_project_with_shard_toml_reads_its_own_files() {
    assert_reads_its_own_files(true, false);
}

#[test]
fn a_copied_project_without_shard_toml_reads_its_own_files() {
    assert_reads_its_own_files(false, false);
}

#[test]
fn a_moved_project_with_shard_toml_reads_its_own_files() {
    assert_reads_its_own_files(true, true);
}

#[test]
fn a_moved_project_without_shard_toml_reads_its_own_files() {
    assert_reads_its_own_files(false, true);
}

#[test]
fn a_world_that_was_made_on_windows_reads_the_files_beside_it() {
    for home in [
        r"D:\Shards\Gate",
        r"\\?\D:\Shards\Gate",
        r"\\attic\shards\Gate",
    ] {
        let scratch = format_1();
        let before = scratch.world();
        scratch.sql(&format!(
            r"UPDATE files SET source = '{home}\moongate_data';
              UPDATE world SET settings = json_set(settings,
                  '$.home', '{home}', '$.sources[0].path', '{home}\moongate_data');"
        ));
        scratch.delete("moongate_data/data/signs/signs.cfg");
        let ran = scratch.ok(&[
            "generate",
            "--only",
            "decorations,signs,teleporters,spawners",
        ]);
        assert_eq!(ran.err, "", "{home}");
        let without_sign = before.entities().filter(|entity| !entity.is("sign"));
        let expected = World::of(without_sign.map(|entity| entity.0.clone()).collect());
        assert_same(
            &expected.without(&["source"]),
            &scratch.world().without(&["source"]),
        );
    }
}

#[test]
fn a_windows_path_in_double_quotes_gets_a_hint() {
    // The last is valid TOML, with a line break and a tab in it.
    for path in [r"C:\Games\Britannia", r"E:\Ultima", r"F:\north\towns"] {
        let scratch = Scratch::with(&[
            (YARD, "Static 9\n70 70 0\n"),
            (
                "shard.toml",
                &format!("sources = [\"shard\"]\nclient = \"{path}\"\n"),
            ),
        ]);
        for command in ["check", "generate"] {
            let ran = scratch.run(&[command]);
            assert_eq!(ran.code, 2, "{ran:?}");
            assert_says(&ran.err, "shard.toml");
            assert_says(&ran.err, "single quotes");
        }
    }
}

#[test]
fn stored_settings_that_do_not_parse_stop_every_run() {
    for damage in [
        "json_set(settings, '$.era', 'bronze age')",
        "substr(settings, 1, 9)",
    ] {
        let scratch = inhabited();
        let before = scratch.world();
        scratch.sql(&format!("UPDATE world SET settings = {damage}"));
        scratch.delete(KEEP);
        for command in [
            &["generate"][..],
            &["generate", "shard"],
            &["generate", "shard", "--dry-run"],
            &["console", "shard"],
        ] {
            let ran = scratch.run(command);
            assert_eq!(ran.code, 2, "{command:?}: {ran:?}");
            assert_says(&ran.err, "settings");
        }
        assert_same(&before, &scratch.world());
    }
}
