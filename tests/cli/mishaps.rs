//! Slips of the hand and odd folders cost nothing, and are not passed over.

use std::process::Stdio;

use crate::support::Scratch;

const SIGNS: (&str, &str) = ("Data/signs.cfg", "1 3032 1 1 0 The Inn\n");

#[test]
fn a_baseline_overwrites_only_a_baseline() {
    let scratch = Scratch::with(&[SIGNS]);
    scratch.ok(&["check", "Data", "--write-baseline", "known"]);
    scratch.ok(&["check", "Data", "--write-baseline", "known"]);
    assert_eq!(
        scratch
            .run(&["check", "Data", "--write-baseline", SIGNS.0])
            .code,
        2
    );
    assert_eq!(
        std::fs::read_to_string(scratch.path(SIGNS.0)).unwrap(),
        SIGNS.1
    );
}

#[test]
fn an_alias_for_a_mobile_hides_no_item() {
    let templates = r#"[{"type": "item", "id": "llama", "itemId": 7}, {"type": "mobile", "id": "pack_llama", "body": 9}]"#;
    let scratch = Scratch::with(&[
        ("d/templates/items/a.json", templates),
        ("shard.toml", "[aliases]\nllama = 'pack_llama'"),
    ]);
    assert_eq!(
        scratch.records(&["roll", "llama", "d", "--kind", "item"])[0]["graphic"],
        7
    );
    assert_eq!(
        scratch.records(&["roll", "llama", "d", "--kind", "mobile"])[0]["body"],
        9
    );
}

#[test]
fn a_closed_pipe_does_not_hide_a_failure() {
    let scratch = Scratch::with(&[SIGNS, ("Data/teleporters.json", "[{")]);
    for arguments in [
        &["generate", "Data"][..],
        &["export", "Data", "--to", "servuo", "--out", "out"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            scratch
                .command(arguments)
                .stdout(writer)
                .stderr(Stdio::null())
                .status()
                .unwrap()
                .code(),
            Some(1)
        );
    }
}

#[cfg(unix)]
#[test]
fn a_broken_link_matters_only_where_it_could_be_content() {
    let scratch = Scratch::with(&[SIGNS]);
    std::os::unix::fs::symlink("gone", scratch.path("Data/latest.log")).unwrap();
    scratch.ok(&["check", "Data"]);
    std::os::unix::fs::symlink("gone", scratch.path("Data/Decoration")).unwrap();
    assert_eq!(scratch.run(&["check", "Data"]).code, 1);
}

#[test]
fn impossible_facets_reversed_delays_and_misspelt_sets_are_reported() {
    let facets = r#"[{"id": 7, "name": "Void", "width": 0, "height": 0}, {"id": 8, "name": "felucca", "width": 8, "height": 8}]"#;
    let spawner = "*|Orc||||||10|10|0|1|10|5|3|2|1|1|0|0|0|0|0\n";
    let scratch = Scratch::with(&[
        ("Data/map-definitions.json", facets),
        ("Data/Monsters/a.map", spawner),
    ]);
    let ran = scratch.run(&["check", "Data", "--all", "--unset", "runes"]);
    for message in [
        "a size above 0",
        "a name that no other facet has",
        "the two are swapped",
    ] {
        assert!(ran.out.contains(message), "{message}: {ran:?}");
    }
    assert!(ran.err.contains("no set `runes`"));
}
