//! Output folders lose no byte that the user wrote.

#[cfg(unix)]
mod links;
#[cfg(unix)]
mod model;

use std::fs;
use std::process::Stdio;

use crate::support::{Ran, Scratch};
use crate::uoxconv::convert;

const SIGNS: &str = "1 2979 10 20 0 Cooper\n2 2979 30 40 0 Chandler\n";
const MILL: &str = "Data/Decoration/Felucca/Mill.cfg";
const QUAY: &str = "Data/Decoration/Trammel/quay.cfg";
const SPAWNS: &str =
    "<Spawns><Points><Map>Felucca</Map><CentreX>9</CentreX><CentreY>9</CentreY><CentreZ>0</CentreZ>
<IsRunning>True</IsRunning><Objects2>Otter:MX=1</Objects2></Points></Spawns>";

fn shard() -> Scratch {
    Scratch::with(&[
        ("shard/Data/signs.cfg", SIGNS),
        (&format!("shard/{MILL}"), "Static 1\n10 20 0\n50 60 0\n"),
        (&format!("shard/{QUAY}"), "Static 2\n11 21 0\n"),
        ("shard/Spawns/river.xml", SPAWNS),
    ])
}

fn export(scratch: &Scratch, target: &str, more: &[&str]) -> Ran {
    scratch.run(&[&["export", "shard", "--to", target, "--out", "out"], more].concat())
}

fn text(scratch: &Scratch, path: &str) -> String {
    fs::read_to_string(scratch.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn out(scratch: &Scratch, path: &str) -> String {
    text(scratch, &format!("out/{path}"))
}

#[test]
fn equal_bytes_do_not_make_a_users_file_ours() {
    let scratch = shard();
    scratch.write("out/Data/signs.cfg", SIGNS);
    assert_eq!(export(&scratch, "servuo", &[]).code, 0);

    scratch.write("shard/Data/signs.cfg", "1 2979 10 20 0 Tanner\n");
    assert_eq!(export(&scratch, "servuo", &[]).code, 2);
    fs::remove_file(scratch.path("shard/Data/signs.cfg")).unwrap();
    assert_eq!(export(&scratch, "servuo", &["--force"]).code, 0);
    assert_eq!(out(&scratch, "Data/signs.cfg"), SIGNS);
}

#[test]
fn force_keeps_each_file_that_was_in_the_way() {
    let scratch = shard();
    for (mine, kept) in [("first", "signs.cfg.kept"), ("second", "signs.cfg.kept-2")] {
        scratch.write("out/Data/signs.cfg", mine);
        let ran = export(&scratch, "servuo", &["--force"]);
        assert!(ran.out.contains(kept), "{ran:?}");
        assert_eq!(out(&scratch, &format!("Data/{kept}")), mine);
        assert_eq!(out(&scratch, "Data/signs.cfg"), SIGNS);
    }
}

#[test]
fn a_part_or_another_target_takes_nothing_from_the_rest() {
    let runs: [(&str, &[&str]); 5] = [
        ("servuo", &["--only", "signs"]),
        ("servuo", &["--facet", "Trammel", "--force"]),
        ("servuo", &["--area", "0,0,12,22"]),
        ("modernuo", &["--facet", "Felucca"]),
        ("moongate", &[]),
    ];
    let scratch = shard();
    export(&scratch, "servuo", &[]);
    let paths = ["Data/signs.cfg", MILL, QUAY, "Spawns/felucca.xml"];
    let whole = paths.map(|path| out(&scratch, path));
    for (target, more) in runs {
        let ran = export(&scratch, target, more);
        assert!(ran.code == 0 && !ran.out.contains("Removed"), "{ran:?}");
        assert_eq!(paths.map(|path| out(&scratch, path)), whole, "{more:?}");
    }
    let ran = export(&scratch, "servuo", &["--area", "0,0,12,22"]);
    assert!(
        ran.out.contains(MILL) && !ran.out.contains("nothing is lost"),
        "{ran:?}"
    );
}

#[test]
fn a_part_updates_the_files_that_it_has_whole_and_removes_its_own() {
    let scratch = shard();
    export(&scratch, "servuo", &["--only", "decorations"]);
    export(&scratch, "servuo", &["--only", "signs"]);
    scratch.write(&format!("shard/{MILL}"), "Static 7\n10 20 0\n");
    export(&scratch, "servuo", &["--facet", "Felucca"]);
    assert!(
        out(&scratch, MILL).contains("Static 0x0007"),
        "{}",
        out(&scratch, MILL)
    );

    fs::remove_file(scratch.path(&format!("shard/{QUAY}"))).unwrap();
    let ran = export(&scratch, "servuo", &["--only", "decorations"]);
    assert!(
        ran.out
            .contains(&format!("Removed 1 file of the export before:\n  {QUAY}")),
        "{ran:?}"
    );
    assert_eq!(out(&scratch, "Data/signs.cfg"), SIGNS);
}

#[test]
fn a_new_fault_holds_what_it_may_hide_and_nothing_else() {
    let scratch = shard();
    export(&scratch, "servuo", &[]);
    let paths = [MILL, "Spawns/felucca.xml"];
    let sound = paths.map(|path| out(&scratch, path));
    scratch.write("shard/Spawns/river.xml", "<Spawns><Points>");
    scratch.write(&format!("shard/{MILL}"), "Static 1\n10 20 0\n50 6o 0\n");
    scratch.write("shard/Data/signs.cfg", "1 2979 10 20 0 Tanner\n");
    // The second run must not take the faults for old ones.
    for _ in 0..2 {
        let ran = export(&scratch, "servuo", &["--force"]);
        assert!(ran.code == 1 && ran.out.contains("Held 2 files"), "{ran:?}");
        assert_eq!(paths.map(|path| out(&scratch, path)), sound);
        assert_eq!(out(&scratch, "Data/signs.cfg"), "1 2979 10 20 0 Tanner\n");
    }
}

#[test]
fn a_fault_that_was_always_there_holds_nothing() {
    let scratch = shard();
    scratch.write(
        "shard/Data/signs.cfg",
        format!("{SIGNS}1 2979 ten 20 0 Mason\n"),
    );
    export(&scratch, "servuo", &[]);
    scratch.write(
        "shard/Data/signs.cfg",
        "1 2979 ten 20 0 Mason\n1 2979 5 5 0 Inn\n",
    );
    export(&scratch, "servuo", &[]);
    assert_eq!(out(&scratch, "Data/signs.cfg"), "1 2979 5 5 0 Inn\n");
}

#[test]
fn an_emptied_source_removes_nothing() {
    let scratch = shard();
    scratch.write("more/Data/Decoration/Malas/well.cfg", "Static 3\n1 2 0\n");
    export(&scratch, "servuo", &["more"]);
    fs::remove_dir_all(scratch.path("more/Data")).unwrap();
    export(&scratch, "servuo", &["more"]);
    assert!(scratch.path("out/Data/Decoration/Malas/well.cfg").exists());
}

#[test]
fn a_manifest_of_the_first_release_is_understood() {
    let scratch = shard();
    export(&scratch, "servuo", &[]);
    export(&scratch, "moongate", &[]);
    let first_format: String = out(&scratch, ".shardwright-export")
        .lines()
        .filter(|line| !line.starts_with("run ") && !line.starts_with("from "))
        .map(|line| format!("{line}\r\n"))
        .collect();
    scratch.write("out/.shardwright-export", first_format);
    scratch.write("shard/Data/signs.cfg", "1 2979 10 20 0 Tanner\n");
    fs::remove_file(scratch.path(&format!("shard/{QUAY}"))).unwrap();
    let ran = export(&scratch, "servuo", &[]);
    assert!(
        ran.out
            .contains(&format!("Removed 1 file of the export before:\n  {QUAY}")),
        "{ran:?}"
    );
    assert_eq!(out(&scratch, "Data/signs.cfg"), "1 2979 10 20 0 Tanner\n");
}

#[test]
fn an_earlier_export_that_is_the_source_stays_as_it_is() {
    let scratch = shard();
    export(&scratch, "servuo", &[]);
    let paths = ["Data/signs.cfg", MILL, "Spawns/felucca.xml"];
    let before = paths.map(|path| out(&scratch, path));
    for (source, target, code) in [
        ("out", "servuo", 2),
        ("out/Data", "modernuo", 2),
        ("out/Data/signs.cfg", "servuo", 2),
        ("out/Spawns", "modernuo", 0),
        ("out/Data", "moongate-json", 0),
    ] {
        let ran = scratch.run(&["export", source, "--to", target, "--out", "out", "--force"]);
        assert_eq!(ran.code, code, "{source} {ran:?}");
        assert_eq!(paths.map(|path| out(&scratch, path)), before, "{source}");
    }
}

#[test]
fn the_report_names_what_was_never_read() {
    let slips: [(&str, &[u8], &str); 5] = [
        (
            "Data/signs.cfg",
            b"1 2979 1 2 0 M\xfchle\n",
            "texts: garbled",
        ),
        ("Data/signs.cfg", b"1 2979 one 2 0 Inn\n", "signs: left out"),
        ("Spawns/lake.xml", b"<Spawns><Points>", "files: not read"),
        ("Spawns/lake.json", b"{\"lake\": 1}", "files: not read"),
        (
            "Data/Decoration/RuinedMaginciaTram/rubble.cfg",
            b"Static 5\n1 2 0\n",
            "`ruins` is off",
        ),
    ];
    assert!(
        export(&shard(), "moongate-json", &[])
            .out
            .contains("nothing is lost")
    );
    for (path, bytes, named) in slips {
        let scratch = shard();
        scratch.write(&format!("shard/{path}"), bytes);
        let ran = export(&scratch, "moongate-json", &[]);
        assert!(
            ran.out.contains(named) && !ran.out.contains("nothing is lost"),
            "{ran:?}"
        );
        let records = export(&scratch, "moongate-json", &["--format", "json"]).records();
        assert!(records.iter().any(|record| record["kind"] == "unread"));
    }
}

#[test]
fn the_converter_keeps_what_it_did_not_write_and_says_so() {
    let blocks = |graphic| format!("[oar]\n{{\nid={graphic}\n}}\n[LOOTLIST boat]\n{{\noar\n}}\n");
    let scratch = Scratch::with(&[
        ("dfn/tools.dfn", &blocks(1)),
        ("items/tools.toml", "# my own tools"),
    ]);
    let ran = convert(&scratch, "dfn", &[]);
    assert!(
        ran.code == 0 && ran.err.contains("tools.toml.kept"),
        "{ran:?}"
    );
    assert_eq!(text(&scratch, "items/tools.toml.kept"), "# my own tools");

    let written = text(&scratch, "loots/boat.toml");
    let edited = format!("{written}# tuned\n");
    scratch.write("loots/boat.toml", &edited);
    scratch.write("dfn/tools.dfn", blocks(2));
    let ran = convert(&scratch, "dfn", &[]);
    assert!(ran.code == 0 && !ran.err.contains("tools.toml"), "{ran:?}");
    assert_eq!(text(&scratch, "loots/boat.toml.kept"), edited);
    assert_eq!(text(&scratch, "loots/boat.toml"), written);
}

#[test]
fn the_converter_never_writes_over_its_source() {
    let block = "[oar]\n{\nid=1\n}\n";
    let scratch = Scratch::with(&[("items/tools.toml", block)]);
    assert_eq!(convert(&scratch, "items/tools.toml", &[]).code, 2);
    assert_eq!(text(&scratch, "items/tools.toml"), block);
}

#[test]
fn the_files_of_a_killed_export_are_whole_and_known_to_the_next() {
    const FILES: usize = 200;
    let scratch = shard();
    let path = |number: usize| format!("Data/Decoration/Felucca/{number:03}.cfg");
    let write_sources = |height: usize| {
        for number in 0..FILES {
            let text = format!("Static 9\n{number} 5 {height}\n");
            scratch.write(&format!("shard/{}", path(number)), text);
        }
    };
    let has_height =
        |number, height| out(&scratch, &path(number)).contains(&format!(" 5 {height}"));
    write_sources(1);
    export(&scratch, "servuo", &[]);

    write_sources(2);
    let mut command = scratch.command(&["export", "shard", "--to", "servuo", "--out", "out"]);
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    while !has_height(0, 2) && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!((0..FILES).all(|number| has_height(number, 1) || has_height(number, 2)));

    write_sources(3);
    assert_eq!(export(&scratch, "servuo", &[]).code, 0);
    assert!((0..FILES).all(|number| has_height(number, 3)));
}
