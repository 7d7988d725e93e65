//! Definitions, references and symbols.

use serde_json::{Value, json};

use super::editor::Editor;
use super::fen;
use super::shard::*;

/// Each location as its file and the first line of its text.
fn places(editor: &Editor, locations: &Value) -> Vec<String> {
    let place = |location: &Value| {
        let file = editor.file_of(&location["uri"]);
        let text = editor.text_at(&file, &location["range"]);
        format!("{file} {}", text.lines().next().unwrap_or_default())
    };
    let mut places: Vec<String> = locations
        .as_array()
        .into_iter()
        .flatten()
        .map(place)
        .collect();
    places.sort();
    places
}

#[test]
fn a_name_in_any_format_leads_to_its_definition_in_any_other() {
    #[rustfmt::skip]
    const CASES: &[[&str; 4]] = &[
        [SCRIPT, "fen¦folk", NAMES, "fenfolk"],
        [SCRIPT, "new Mill¦stone", SCRIPT, "Millstone"],
        [DECORATION, "Mill¦stone", SCRIPT, "Millstone"],
        [REGIONS, "To¦ad", SCRIPT, "Toad"],
        [JSON_SPAWNS, "\"c¦at", JSON_MOBILES, "cat"],
        [JSON_SPAWNS, "The F¦en", REGIONS, "<region name=\"The Fen\">"],
        [XML_SPAWNS, "to¦ad", SCRIPT, "Toad"],
        [PREMIUM, ":ca¦t", JSON_MOBILES, "cat"],
        [DFN_NPCS, "=har¦vest", DFN_ITEMS, "harvest"],
        [DFN_SPAWNS, "=re¦aper", DFN_NPCS, "reaper"],
        [BANK, "1000¦02", BANK, "2"],
        [BANK, "WAD¦ER", DEFINES, "WADER"],
        [TOML, "cr¦eel", JSON_ITEMS, "creel"],
        [TOML_SPAWNS, "so¦wer", TOML, "sower"],
        [JSON_MOBILES, "pu¦rr", BRAIN, ""],
        [BRAIN, "Eel¦ Weir", LOCATIONS, "<child name=\"Eel Weir\""],
    ];
    let (_folder, mut editor) = fen();
    for [file, piece, target, text] in CASES {
        let found = editor.ask_at("definition", file, piece);
        let found = places(&editor, &found);
        assert!(
            found.len() == 1 && found[0].starts_with(&format!("{target} {text}")),
            "{piece}: {found:?}"
        );
    }
}

fn references(editor: &mut Editor, file: &str, piece: &str, with_definition: bool) -> Vec<String> {
    let mut params = editor.cursor(file, piece);
    params["context"] = json!({ "includeDeclaration": with_definition });
    let found = editor.ask("textDocument/references", params).unwrap();
    places(editor, &found)
}

#[test]
fn references_are_found_in_all_formats_and_not_in_comments_or_texts() {
    let (_folder, mut editor) = fen();
    let expected = |places: &[(&str, &str)]| {
        Vec::from_iter(places.iter().map(|(file, text)| format!("{file} {text}")))
    };
    assert_eq!(
        references(&mut editor, JSON_MOBILES, "\"id\": \"c¦at", false),
        expected(&[
            (PREMIUM, "cat"),
            (JSON_SPAWNS, "cat"),
            (XML_SPAWNS, "Cat"),
            (JSON_MOBILES, "cat"),
            (TOML_SPAWNS, "cat")
        ])
    );
    assert_eq!(
        references(&mut editor, SCRIPT, "class To¦ad", true),
        expected(&[
            (PREMIUM, "Toad"),
            (REGIONS, "Toad"),
            (JSON_SPAWNS, "Toad"),
            (SCRIPT, "Toad"),
            (SCRIPT, "Toad"),
            (XML_SPAWNS, "toad")
        ])
    );
    // The last is in a block of another era.
    assert_eq!(
        references(&mut editor, DFN_ITEMS, "[sic¦kle", false),
        expected(&[
            (DFN_ITEMS, "sickle"),
            (DFN_ITEMS, "sickle"),
            (DFN_NPCS, "sickle"),
            (DFN_SPAWNS, "sickle")
        ])
    );
    assert_eq!(
        references(&mut editor, DEFINES, "WA¦DER", true),
        expected(&[(DEFINES, "WADER"), (BANK, "WADER")])
    );
}

fn names(symbols: &Value) -> Vec<&str> {
    let symbols = symbols.as_array().unwrap().iter();
    symbols
        .map(|symbol| symbol["name"].as_str().unwrap())
        .collect()
}

#[test]
fn each_format_has_an_outline() {
    const CASES: &[(&str, &[&str])] = &[
        (SCRIPT, &["Toad", "Millstone"]),
        (
            DECORATION,
            &["Millstone 0x1883 Mühle 🐉", "MetalDoor 0x0675"],
        ),
        (SIGNS, &["Zum Aal"]),
        (REGIONS, &["The Fen"]),
        (LOCATIONS, &["Eel Weir"]),
        (JSON_SPAWNS, &["Pond"]),
        (XML_SPAWNS, &["cat"]),
        (PREMIUM, &["Toad, cat"]),
        (DFN_ITEMS, &["sickle", "old_sickle", "harvest"]),
        (BANK, &["1 heron", "2 hamper"]),
        (TOML, &["folk", "sower", "seeds"]),
        (JSON_MOBILES, &["cat", "tom"]),
    ];
    let (_folder, mut editor) = fen();
    for (file, expected) in CASES {
        editor.open(file);
        let symbols = editor
            .ask("textDocument/documentSymbol", editor.document(file))
            .unwrap();
        assert_eq!(names(&symbols), *expected);
    }
}

#[test]
fn the_whole_shard_is_searched_for_a_name_best_first() {
    let (_folder, mut editor) = fen();
    let found = editor
        .ask("workspace/symbol", json!({ "query": "SICK" }))
        .unwrap();
    assert_eq!(names(&found), ["sickle", "old_sickle"]);
    assert_eq!(editor.file_of(&found[0]["location"]["uri"]), DFN_ITEMS);
    let found = editor
        .ask("workspace/symbol", json!({ "query": "eel w" }))
        .unwrap();
    assert_eq!(names(&found), ["Eel Weir"]);
}
