//! Whatever holds content and is not read is named.

use super::{BENCH, count, findings};
use crate::support::Scratch;

const SPHERE: &str = "// wildlife\n[CHARDEF c_stoat]\nNAME=stoat\n[EOF]\n";
const POL: &str = "# wildlife\nNpcTemplate stoat\n{\n  Name a stoat\n}\n";
const FERRIES: &str = r#"<Ferries><Stop map="Malas" x="410" y="420" /></Ferries>"#;

#[test]
fn a_file_with_places_is_named_wherever_it_lies() {
    let scratch = Scratch::with(&[
        ("Data/Decoration/Felucca/park.cfg", BENCH),
        ("Data/GuildSpawnPoints.xml", FERRIES),
        ("Data/Travel/ferries.xml", FERRIES),
        ("Config/BossSpawns.xml", r#"<Bosses x="5" y="6" />"#),
        ("Saves/Boats/ferries.xml", FERRIES),
        ("Data/Prices/bread.cfg", "Bread 12 0x103B"),
        ("Scripts/Monsters/tuning.xml", "<Tuning speed='2' />"),
    ]);
    assert_eq!(
        findings(&scratch, "unread-file", &["."]),
        ["warning Data/GuildSpawnPoints.xml"]
    );
    assert_eq!(
        findings(&scratch, "unread-places", &["."]),
        ["note Config/BossSpawns.xml", "note Data/Travel/ferries.xml"]
    );
}

#[test]
fn a_table_without_places_beside_content_is_only_a_note() {
    let scratch = Scratch::with(&[
        ("Data/signs.cfg", "1 2979 700 800 0 The Burrow"),
        ("Data/titles.cfg", "Baron Baroness"),
    ]);
    assert_eq!(
        findings(&scratch, "unread-file", &["."]),
        ["note Data/titles.cfg"]
    );
}

#[test]
fn the_tree_of_a_server_that_is_not_read_is_called_by_its_name() {
    let scratch = Scratch::with(&[
        ("one/scripts/spawns/wild.scp", SPHERE),
        (
            "one/scripts/teleports.scp",
            "[TELEPORTERS]\n1,1,0=2,2,0=well\n",
        ),
        ("two/config/npcdesc.cfg", POL),
    ]);
    for (source, server) in [("one", "Sphere"), ("two", "POL")] {
        for command in ["check", "generate"] {
            let ran = scratch.run(&[command, source]);
            assert_eq!(ran.code, 2);
            assert!(
                ran.err.contains(&format!("{source} looks like {server}")),
                "{}",
                ran.err
            );
        }
    }
}

#[test]
fn another_servers_files_within_a_shard_are_one_finding() {
    let scratch = Scratch::with(&[
        ("Data/Decoration/Felucca/park.cfg", BENCH),
        ("Import/wild.scp", SPHERE),
        ("Import/tame.scp", SPHERE),
    ]);
    let out = scratch.run(&["check", "."]).out;
    assert_eq!(out.matches("looks like Sphere").count(), 1, "{out}");
}

#[test]
fn a_bank_has_the_only_regions_of_its_source() {
    let table = "<3>\n# Stoat\n<type NORMAL 279>\n<frequency 10>\n<region { HEATH 0 }>\n\
        <regionlimit { HEATH 2 }>\n<@@@ END @@@>\n";
    let regions = "version 1\n 1 700 800 30 30 -127 127 0 HEATH 0 0 0 0 0\n";
    let scratch = Scratch::with(&[
        ("tables/templatestable.dat", table),
        ("live/regions.txt", regions),
    ]);
    assert_eq!(count(&scratch, "spawners", &["."]), 1);
    scratch.write("trial/regions.txt", regions);
    assert_eq!(count(&scratch, "spawners", &["."]), 0);
    assert!(scratch.run(&["check", "."]).out.contains("put it beside"));
}
