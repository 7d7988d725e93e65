//! Files as people save them, and files that only look like content.

use crate::support::Scratch;

const PIER: &str = "s/Data/Decoration/Felucca/pier.cfg";

fn decoration(x: u32) -> String {
    format!("Static 0x0B41\n{x} 7 0\n")
}

/// The x of each decoration that these sources have.
fn placed(scratch: &Scratch, sources: &[&str]) -> Vec<u64> {
    let records = scratch.records(&[&["list", "decorations"], sources].concat());
    let mut placed: Vec<u64> = records
        .iter()
        .map(|record| record["x"].as_u64().unwrap())
        .collect();
    placed.sort_unstable();
    placed
}

#[test]
fn a_backup_is_passed_over_only_beside_its_original() {
    #[rustfmt::skip]
    let names = [
        "Felucca/pier - Copy.cfg", "Felucca/pier - Copy (2).cfg", "Felucca/Pier (1).cfg", "Felucca/Copy of pier.cfg",
        "Felucca/pier.bak.cfg", "Felucca/pier - Kopie - Kopie.cfg", "Felucca/pier — копия.cfg", "Felucca/pier copy 2.cfg",
        "Felucca/~$pier.cfg", "../../Data - Copy/Decoration/Felucca/pier.cfg",
    ];
    for name in names {
        let scratch = Scratch::with(&[(PIER, &decoration(1))]);
        scratch.write(&format!("s/Data/Decoration/{name}"), decoration(2));
        assert_eq!(placed(&scratch, &["s"]), [1], "{name}");
        std::fs::remove_file(scratch.path(PIER)).unwrap();
        assert_eq!(placed(&scratch, &["s"]), [2], "{name}");
    }
}

#[test]
fn copies_are_counted_fail_nothing_and_are_read_when_named() {
    let scratch = Scratch::with(&[(PIER, &decoration(2))]);
    scratch.ok(&["export", "s", "--to", "modernuo", "--out", "new"]);
    std::fs::rename(scratch.path("new"), scratch.path("s/new")).unwrap();
    scratch.write(
        "s/bin/Debug/Data/Decoration/Felucca/deleted.cfg",
        decoration(3),
    );
    scratch.write(PIER, decoration(1));

    let line = "Passed over 2 copies: s/bin (build output), s/new (an export). To have one read, name it as a source.";
    let shown = |text: String| text.replace('\\', "/");
    assert!(shown(scratch.ok(&["check", "s", "--strict"]).out).contains(line));
    assert!(shown(scratch.ok(&["list", "decorations", "s"]).err).contains(line));
    assert_eq!(placed(&scratch, &["s"]), [1]);
    assert_eq!(placed(&scratch, &["s/new"]), [2]);
    assert_eq!(placed(&scratch, &["s/bin/Debug/Data"]), [3]);
    for sources in [["s", "s/bin"], ["s/bin", "s"]] {
        assert_eq!(placed(&scratch, &sources), [1, 3]);
        let ran = scratch.ok(&[&["check"], &sources[..]].concat());
        assert!(ran.out.contains("Passed over 1 copy"), "{}", ran.out);
    }
}

#[test]
fn data_that_is_only_under_bin_is_read() {
    let scratch = Scratch::with(&[
        ("s/bin/Data/Decoration/Felucca/pier.cfg", &decoration(1)),
        ("s/Scripts/Buoy.cs", "class Buoy {}"),
    ]);
    assert_eq!(placed(&scratch, &["s"]), [1]);
}

#[test]
fn an_export_into_a_servers_tree_hides_nothing() {
    let scratch = Scratch::with(&[
        ("old/Data/Decoration/Felucca/dock.cfg", &decoration(2)),
        ("s/extra/Decoration/Felucca/mole.cfg", &decoration(3)),
        ("s/server/Data/Decoration/Felucca/pier.cfg", &decoration(1)),
    ]);
    scratch.ok(&["export", "old", "--to", "modernuo", "--out", "s/server"]);
    assert_eq!(placed(&scratch, &["s"]), [1, 2, 3]);

    // All of the server's data is now the export's.
    std::fs::remove_file(scratch.path("s/server/Data/Decoration/Felucca/pier.cfg")).unwrap();
    scratch.write("s/server/Server.dll", "");
    assert_eq!(placed(&scratch, &["s"]), [2, 3]);

    std::fs::remove_file(scratch.path("s/server/Server.dll")).unwrap();
    std::fs::remove_dir_all(scratch.path("s/extra")).unwrap();
    scratch.write("s/Projects/Buoy.cs", "class Buoy {}");
    assert_eq!(placed(&scratch, &["s"]), [2]);
}

#[cfg(target_os = "linux")]
#[test]
fn odd_names_and_links_are_read_once_or_reported() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let scratch = Scratch::with(&[
        (PIER, &decoration(1)),
        ("elsewhere/dock.cfg", &decoration(4)),
    ]);
    let folder = scratch.path("s/Data/Decoration/Felucca");
    std::fs::write(
        folder.join(OsStr::from_bytes(b"caf\xe9.cfg")),
        decoration(2),
    )
    .unwrap();
    std::fs::write(
        folder.join(OsStr::from_bytes(b"caf\xe8.cfg")),
        decoration(3),
    )
    .unwrap();
    let link = |target: &str, name: &str| {
        std::os::unix::fs::symlink(scratch.path(target), folder.join(name)).unwrap();
    };
    link(PIER, "alias.cfg");
    link("elsewhere/dock.cfg", "one.cfg");
    link("elsewhere/dock.cfg", "two.cfg");
    let ran = scratch.ok(&["check", "s", "--strict"]);
    assert!(
        ran.out
            .contains("Passed over 2 copies: s/Data/Decoration/Felucca/alias.cfg"),
        "{}",
        ran.out
    );
    assert_eq!(placed(&scratch, &["s"]), [1, 2, 3, 4]);

    // On another facet the same file places other objects.
    link("elsewhere", "../Trammel");
    assert_eq!(placed(&scratch, &["s"]), [1, 2, 3, 4, 4]);

    link("nowhere", "broken.cfg");
    assert!(scratch.run(&["check", "s"]).out.contains("error[bad-file]"));
}

#[test]
fn lines_end_in_any_mix_and_excerpts_show_the_right_one() {
    let scratch = Scratch::with(&[(
        PIER,
        "# pier\rStatic 0x0B41\r\r\n1 7 0\r2 7 0\r\n3 7 0\rnine 7 0\n",
    )]);
    let listed = scratch.run(&["list", "decorations", "s", "--format", "json"]);
    assert_eq!(listed.records().len(), 3);
    let report = scratch.run(&["check", "s"]).out;
    assert!(
        report.contains("pier.cfg:6:1") && report.contains("6 | nine 7 0"),
        "{report}"
    );
}

#[test]
fn a_file_is_recognised_however_late_it_shows_its_format() {
    let places = vec!["[0, 1, 7, 0]"; 900].join(",\n");
    let extension = format!(
        r#"{{"decorations": [{{"object": {{"type_name": "Static", "graphic": 5}}, "places": [{places}]}}], "shardwright": 1}}"#
    );
    let points = "<Points><Map>Felucca</Map><CentreX>1</CentreX><CentreY>1</CentreY><CentreZ>0</CentreZ></Points>";
    let comments = "# a long licence\n".repeat(9000);
    #[rustfmt::skip]
    let files = [
        ("a.json", "decorations", extension),
        ("a.json", "signs", format!(r#"/* {comments} */ {{"map": "Malas", "location": [1, 1, 0], "itemId": 5, "text": "Pier"}}"#)),
        ("a.xml", "spawners", format!("<?xml version='1.0'?><!-- <old> {comments} --><Spawns>{points}</Spawns>")),
        ("a.map", "spawners", format!("{}*|Crab||||||9|9|0|1|5|10|4|4|1|2|0|0|0|0|0\n", "a note\n".repeat(9000))),
        ("felucca/a.cfg", "decorations", format!("{comments}{}", decoration(1))),
        ("a.toml", "items", format!("{comments}[[item]]\nid = 'buoy'\n")),
        ("my-teleporters.csv", "teleporters", format!("{comments}1,1,0,Malas,2,2,0,Malas,False\n")),
    ];
    for (name, kind, text) in files {
        let scratch = Scratch::with(&[(&format!("s/{name}"), &text)]);
        assert_eq!(scratch.records(&["list", kind, "s"]).len(), 1, "{name}");
    }
}

#[test]
fn teleporters_are_read_as_a_spreadsheet_saves_them() {
    #[rustfmt::skip]
    let saved = [
        ("1;2;0;Malas;5;6;0;Malas;TRUE\r\n", "semicolons"),
        ("1\t2\t0\tMalas\t5\t6\t0\tMalas\tTrue\n", "tabs"),
        ("\"1\",\"2\",\"0\",\"Malas\",\"5\",\"6\",\"0\",\"Malas\",\"True\"\n", "quotes"),
        ("\"1,2,0,Malas,5,6,0,Malas,True\"\n", "quotes"),
        ("1,2,0,Malas,5,6,0,Malas,True,\"the ferry,\nby night\"\n", "more than nine columns"),
        ("X,Y,Z,Map,To X,To Y,To Z,Map,Back\n1,2,0,Malas,5,6,0,Malas,True\n", "a heading row"),
        ("sep=;\r\n;;;;;;;;\r\n\r\n1;2;0;Malas;5;6;0;Malas;TRUE\r\n", "a `sep=` line, rows without a teleporter, semicolons"),
    ];
    for (text, form) in saved {
        let scratch = Scratch::with(&[("s/teleporters.csv", text)]);
        let pads = scratch.records(&["list", "teleporters", "s"]);
        let starts: Vec<_> = pads.iter().map(|pad| pad["x"].as_u64().unwrap()).collect();
        assert_eq!(starts, [1, 5], "{text}");
        let report = scratch.run(&["check", "s", "--all"]).out;
        let message = format!("commas between, and this has {form}; ServUO");
        assert!(report.contains(&message), "{report}");
    }
}

#[test]
fn an_open_quote_does_not_hide_teleporters_in_silence() {
    let text = "\n\n1,2,0,Malas,5,6,0,Malas,True,\"ferry\n3,4,0,Malas,7,8,0,Malas,True\n";
    let scratch = Scratch::with(&[("s/teleporters.csv", text)]);
    let faults = scratch.run(&["check", "s", "--format", "json"]).records();
    assert!(
        faults
            .iter()
            .any(|fault| fault["code"] == "bad-line" && fault["line"] == 3),
        "{faults:?}"
    );
}

#[test]
fn a_spreadsheets_error_is_no_comment() {
    let scratch = Scratch::with(&[("s/teleporters.csv", "#REF!,2,0,Malas,5,6,0,Malas,True\n")]);
    assert!(scratch.run(&["check", "s"]).out.contains("x is `#REF!`"));
}

#[test]
fn a_shard_and_its_export_may_lie_in_a_folder_called_decoration() {
    let route = r#"[{"src": {"map": "Malas", "loc": [1, 1, 0]}, "dst": {"map": "Malas", "loc": [2, 2, 0]}}]"#;
    let scratch = Scratch::with(&[("old/decoration/shard/Data/teleporters.json", route)]);
    let source = "old/decoration/shard";
    scratch.ok(&["export", source, "--to", "modernuo", "--out", "decoration"]);
    for source in [source, "decoration"] {
        scratch.ok(&["check", "--strict", source]);
        assert_eq!(scratch.records(&["list", "teleporters", source]).len(), 1);
    }
}
