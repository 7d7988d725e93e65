//! Examples, backups, dumps, optional towns and second worlds are sets that are off.

use super::{BENCH, STOAT, count, findings, in_world, map_lines, xml_points};
use crate::support::Scratch;

fn sets_off(scratch: &Scratch, sources: &[&str]) -> Vec<String> {
    let sets = scratch.records(&[&["list", "sets"], sources].concat());
    let off = sets.iter().filter(|set| set["on"] == false);
    off.map(|set| set["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn spawners_among_the_scripts_are_examples() {
    let scratch = Scratch::with(&[
        ("Scripts/Stoat.cs", STOAT),
        ("Scripts/Packs/Tool/try.xml", &xml_points([1, 2])),
        ("Spawns/heath.xml", &xml_points([3])),
    ]);
    for sources in [&["."][..], &["Spawns", "Scripts"]] {
        assert_eq!(sets_off(&scratch, sources), ["examples"]);
        assert_eq!(count(&scratch, "spawners", sources), 1);
    }
    assert_eq!(
        findings(&scratch, "set-off", &["."]),
        ["note Scripts/Packs/Tool/try.xml"]
    );
    assert!(
        scratch
            .run(&["check", "."])
            .out
            .contains("Sets that are off: examples.")
    );
    assert_eq!(count(&scratch, "spawners", &[".", "--set", "examples"]), 3);
    assert_eq!(count(&scratch, "spawners", &["Spawns", "Scripts/Packs"]), 3);
}

#[test]
fn a_shards_only_files_of_a_sort_are_read_wherever_they_lie() {
    let scratch = Scratch::with(&[
        ("Scripts/Stoat.cs", STOAT),
        ("Scripts/World/heath.xml", &xml_points([1])),
        ("Data/Furniture/Felucca/park.cfg", BENCH),
    ]);
    assert_eq!(sets_off(&scratch, &["."]), [""; 0]);
}

#[test]
fn a_town_beside_the_decorations_is_optional() {
    let scratch = Scratch::with(&[
        ("Data/Decoration/Felucca/park.cfg", BENCH),
        ("Data/Rebuilt/Trammel/inn.cfg", BENCH),
    ]);
    assert_eq!(sets_off(&scratch, &["."]), ["Rebuilt"]);
    assert_eq!(count(&scratch, "decorations", &["."]), 1);
    assert_eq!(
        count(&scratch, "decorations", &[".", "--set", "rebuilt"]),
        2
    );
    assert_eq!(
        count(
            &scratch,
            "decorations",
            &["Data/Decoration", "Data/Rebuilt"]
        ),
        2
    );
}

#[test]
fn a_dump_and_a_backup_do_not_triple_the_world() {
    let scratch = Scratch::with(&[
        ("Data/Monsters/Felucca/Heath.map", &map_lines(1..=3)),
        ("Data/Monsters/spawns.map", &map_lines(1..=4)),
        ("Data/Monsters/byhand.map", &map_lines([4])),
        ("Data/Monsters/MayBackup/spawns.map", &map_lines(1..=4)),
    ]);
    assert_eq!(sets_off(&scratch, &["."]), ["backups", "dumps"]);
    assert_eq!(count(&scratch, "spawners", &["."]), 4);
    assert_eq!(
        findings(&scratch, "world-repeated", &["."]),
        [
            "warning Data/Monsters/MayBackup/spawns.map",
            "warning Data/Monsters/spawns.map"
        ]
    );
    let confirmed = [".", "--unset", "dumps,backups"];
    assert_eq!(findings(&scratch, "world-repeated", &confirmed), [""; 0]);
}

#[test]
fn a_variant_is_off_and_a_file_that_shares_a_few_spawners_is_not() {
    let scratch = Scratch::with(&[
        ("Data/Spawns/beasts.map", &map_lines(1..=20)),
        ("Data/Spawns/beasts-winter.map", &map_lines(3..=24)),
        ("Data/Spawns/coast.map", &map_lines((18..=20).chain(30..40))),
    ]);
    assert_eq!(sets_off(&scratch, &["."]), ["beasts-winter"]);
    let out = scratch
        .run(&["check", ".", "--only", "spawner-duplicate"])
        .out;
    assert!(out.contains("1 warning"), "{out}");
}

#[test]
fn of_one_world_in_two_formats_the_newer_is_read() {
    let scratch = Scratch::with(&[
        ("Data/Monsters/Felucca/Heath.map", &map_lines(1..=3)),
        ("Data/Monsters/Felucca/Closed.map", &map_lines([9])),
        ("Spawns/felucca.xml", &xml_points(1..=5)),
    ]);
    for sources in [&["."][..], &["Data", "Spawns"]] {
        assert_eq!(count(&scratch, "spawners", sources), 5);
        assert_eq!(findings(&scratch, "world-repeated", sources).len(), 1);
    }
    assert_eq!(
        count(&scratch, "spawners", &[".", "--exclude", "Spawns"]),
        4
    );
    let both = [".", "--set", "PremiumSpawner"];
    assert_eq!(count(&scratch, "spawners", &both), 9);
    assert_ne!(findings(&scratch, "spawner-duplicate", &both), [""; 0]);
}

#[test]
fn a_later_source_still_overrides_an_earlier_one() {
    let scratch = Scratch::with(&[
        ("stock/heath.map", &map_lines(1..=12)),
        ("own/spawns.map", &map_lines(1..=13)),
    ]);
    assert_eq!(count(&scratch, "spawners", &["stock", "own"]), 13);
}

#[test]
fn a_world_is_told_when_a_set_of_its_own_goes_off() {
    let scratch = Scratch::with(&[
        ("Scripts/Stoat.cs", STOAT),
        ("Scripts/Packs/try.xml", &xml_points([1])),
    ]);
    scratch.ok(&["generate", "."]);
    scratch.write("Spawns/heath.xml", xml_points([2, 3]));
    let out = scratch.ok(&["generate"]).out;
    assert!(out.contains("left out the set `examples`"), "{out}");
    assert_eq!(in_world(&scratch, "spawner"), 2);
    scratch.ok(&["undo"]);
    scratch.ok(&["generate", "--set", "examples"]);
    assert_eq!(in_world(&scratch, "spawner"), 3);
}
