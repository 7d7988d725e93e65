//! A shard whose files are not all in one encoding.

use super::{STOAT, findings, xml_points};
use crate::support::{Scratch, files_under};

fn in_windows_1252(text: &str) -> Vec<u8> {
    text.chars().map(|character| character as u8).collect()
}

fn shard() -> Scratch {
    let vole = STOAT
        .replace("Stoat", "Vole")
        .replace("a stoat", "eine Wühlmaus");
    let scratch = Scratch::with(&[
        ("shard/Scripts/Vole.cs", &vole),
        ("shard/Spawns/heath.xml", &xml_points([5])),
    ]);
    for (path, text) in [
        (
            "Scripts/Stoat.cs",
            &*STOAT.replace("a stoat", "ein großes Wiesel"),
        ),
        (
            "Data/signs.cfg",
            "1 2979 700 800 0 Zum Bären\n1 2979 702 800 0 Zum Fuchs",
        ),
        (
            "Data/Decoration/Malas/park.cfg",
            "Static 0x0B2C (Name=Bänkchen)\n700 800 0",
        ),
    ] {
        scratch.write(&format!("shard/{path}"), in_windows_1252(text));
    }
    scratch
}

#[test]
fn a_garbled_text_is_reported_with_its_cause_and_cure() {
    let scratch = shard();
    let found = findings(&scratch, "bad-encoding", &["shard"]);
    // The server places a decoration whose name is garbled.
    assert_eq!(
        found,
        [
            "warning shard/Data/Decoration/Malas/park.cfg",
            "error shard/Scripts/Stoat.cs"
        ]
    );
    let out = scratch
        .run(&["check", "shard", "--only", "bad-encoding"])
        .out;
    assert!(
        out.contains("Stoat.cs")
            && out.contains("is not saved as UTF-8")
            && out.contains("--encoding"),
        "{out}"
    );
}

#[test]
fn a_garbled_text_reaches_no_world_and_no_export() {
    let scratch = shard();
    scratch.ok(&["generate", "shard"]);
    let world = scratch.ok(&["query", "--format", "json"]).out;
    assert!(
        world.contains("Zum Fuchs") && world.contains(r#""kind":"mobile""#),
        "{world}"
    );
    assert!(!world.contains('\u{FFFD}'), "{world}");
    for target in ["moongate", "moongate-json", "servuo", "modernuo"] {
        scratch.ok(&["export", "shard", "--to", target, "--out", target]);
        for path in files_under(&scratch.path(target)) {
            let text = std::fs::read_to_string(&path).unwrap();
            assert!(!text.contains('\u{FFFD}'), "{}", path.display());
        }
    }
}

#[test]
fn a_code_page_is_only_for_the_files_that_are_not_utf_8() {
    let mobiles = shard().records(&["list", "mobiles", "shard", "--encoding", "windows-1252"]);
    let names: Vec<_> = mobiles.iter().map(|mobile| &mobile["name"]).collect();
    assert_eq!(names, ["ein großes Wiesel", "eine Wühlmaus"]);
}
