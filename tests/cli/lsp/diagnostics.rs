//! Diagnostics and quick fixes, as files are typed in and as they change on disk.

use std::fs;

use serde_json::{Value, json};

use super::editor::Editor;
use super::shard::*;
use super::{PROGRAM, editor_in, fen};
use crate::support::Scratch;

const BAD_SIGN: &str = "1 2979 1O 20 0 The Mill\n";

/// The diagnostic of a file whose message has a word.
fn about(editor: &Editor, file: &str, word: &str) -> Option<Value> {
    let mut all = editor.diagnostics(file).iter();
    all.find(|diagnostic| diagnostic["message"].as_str().unwrap().contains(word))
        .cloned()
}

#[test]
fn a_slip_in_any_format_is_reported_unsaved_and_its_quick_fix_mends_it() {
    // A file, a piece of it, the piece with a slip, and the word that has slipped.
    #[rustfmt::skip]
    const CASES: &[[&str; 4]] = &[
        [SCRIPT, "\"fenfolk\"", "\"fenfokl\"", "fenfokl"],
        [DECORATION, "🐉; Hue", "🐉; Huue", "Huue"],
        [TELEPORTERS, "Trammel", "Tramel", "Tramel"],
        [REGIONS, "\"Felucca\"", "\"Felucac\"", "Felucac"],
        [JSON_SPAWNS, "\"count\"", "\"cuont\"", "cuont"],
        [XML_SPAWNS, "toad/", "taod/", "taod"],
        [PREMIUM, "overrideid", "overideid", "overideid"],
        [DFN_NPCS, "=harvest", "=harvset", "harvset"],
        [BANK, "strength", "strenght", "strenght"],
        [TOML, "base_id = \"folk\"", "base_id = \"flok\"", "flok"],
        [JSON_MOBILES, "\"base_mobile\": \"cat\"", "\"base_mobile\": \"cta\"", "cta"],
    ];
    let (_folder, mut editor) = fen();
    for [file, old, new, slip] in CASES {
        let saved = editor.text(file);
        editor.replace(file, old, new);
        editor.settle();
        let diagnostic = about(&editor, file, slip);
        let diagnostic =
            diagnostic.unwrap_or_else(|| panic!("{file}: {:?}", editor.diagnostics(file)));
        assert_eq!(editor.published[*file]["version"], editor.version);
        assert!(
            editor.text_at(file, &diagnostic["range"]).contains(slip),
            "{diagnostic}"
        );

        let mut params = editor.document(file);
        params["range"] = diagnostic["range"].clone();
        params["context"] = json!({ "diagnostics": [diagnostic] });
        let actions = editor.ask("textDocument/codeAction", params).unwrap();
        assert_eq!(actions[0]["kind"], "quickfix", "{file}");
        editor.apply(&actions[0]["edit"]);
        assert_eq!(editor.texts[*file].to_lowercase(), saved.to_lowercase());
        editor.settle();
        assert_eq!(about(&editor, file, slip), None);
    }
}

#[test]
fn an_edit_shows_in_other_files_until_it_is_thrown_away() {
    let (_folder, mut editor) = fen();
    editor.replace(DFN_ITEMS, "[sickle]", "[scythe]");
    editor.settle();
    let diagnostic = about(&editor, DFN_NPCS, "sickle").unwrap();
    assert_eq!(editor.text_at(DFN_NPCS, &diagnostic["range"]), "sickle");
    editor.close(DFN_ITEMS);
    editor.settle();
    assert_eq!(about(&editor, DFN_NPCS, "sickle"), None);
}

#[test]
fn files_that_come_change_and_go_are_noticed_untold() {
    let folder = Scratch::with(&[]);
    let mut editor = editor_in(&folder);
    folder.write(SIGNS, BAD_SIGN);
    editor.wait_until(|editor| editor.has(SIGNS, "bad-line"));
    folder.write(SIGNS, "1 2979 99999 20 0 The Mill\n");
    editor.wait_until(|editor| editor.has(SIGNS, "out-of-bounds"));
    fs::remove_dir_all(folder.path("Data")).unwrap();
    editor.wait_until(|editor| editor.diagnostics(SIGNS).is_empty());
}

#[test]
fn the_settings_are_followed_and_broken_ones_leave_the_last_in_force() {
    const OTHER: &str = "old/Data/signs.cfg";
    let folder = Scratch::with(&[
        (SIGNS, BAD_SIGN),
        (OTHER, BAD_SIGN),
        ("shard.toml", "sources = ['old']\n"),
    ]);
    let mut editor = editor_in(&folder);
    assert!(editor.has(OTHER, "bad-line") && !editor.has(SIGNS, "bad-line"));

    editor.replace("shard.toml", "'old'", "'Data'");
    editor.save("shard.toml");
    editor.settle();
    assert!(!editor.has(OTHER, "bad-line") && editor.has(SIGNS, "bad-line"));

    folder.write("shard.toml", "sources = ['Data']\nsorces = 1\n");
    editor.wait_until(|editor| !editor.diagnostics("shard.toml").is_empty());
    assert_eq!(
        about(&editor, "shard.toml", "sorces").unwrap()["range"]["start"]["line"],
        1
    );
    assert!(editor.has(SIGNS, "bad-line"));

    folder.write("shard.toml", "sources = ['gone']\n");
    editor.wait_until(|editor| about(editor, "shard.toml", "cannot open").is_some());
    folder.write("gone/Data/signs.cfg", BAD_SIGN);
    editor.wait_until(|editor| editor.has("gone/Data/signs.cfg", "bad-line"));

    folder.write("shard.toml", "sources = ['gone']\nallow = ['bad-line']\n");
    editor.wait_until(|editor| !editor.has("gone/Data/signs.cfg", "bad-line"));
}

#[test]
fn columns_are_right_however_a_file_is_saved() {
    const TEXT: &str = "Static 0x0B2C (Name=Mühle; Huue=5)\r\n1 2 3\r\n";
    let wide = "\u{FEFF}".encode_utf16().chain(TEXT.encode_utf16());
    let saved: [Vec<u8>; 4] = [
        TEXT.into(),
        format!("\u{FEFF}{TEXT}").into(),
        wide.flat_map(u16::to_le_bytes).collect(),
        TEXT.chars().map(|latin| latin as u8).collect(),
    ];
    for bytes in saved {
        let folder = Scratch::with(&[("shard.toml", "encoding = 'windows-1252'")]);
        folder.write(DECORATION, bytes);
        let mut editor = editor_in(&folder);
        let column = |editor: &Editor| {
            about(editor, DECORATION, "Huue").unwrap()["range"]["start"]["character"].clone()
        };
        assert_eq!(column(&editor), 27);
        editor.open_as(DECORATION, TEXT);
        editor.replace(DECORATION, "ü", "🐉");
        editor.settle();
        assert_eq!(column(&editor), 28);
        // Few editors count the mark.
        editor.open_as(DECORATION, &format!("\u{FEFF}{TEXT}"));
        editor.settle();
        assert_eq!(column(&editor), 28);
    }
}

#[test]
fn what_an_editor_hides_of_a_file_is_still_reported() {
    let folder = Scratch::with(&[(DFN_ITEMS, "\u{FEFF}[sickle]\n{\nid=0x26bb\n}\n")]);
    folder.write(SIGNS, b"1 2979 10 20 0 M\xFChle\n");
    let mut editor = editor_in(&folder);
    editor.open(SIGNS);
    editor.replace(DFN_ITEMS, "26bb", "26bc");
    editor.settle();
    assert!(about(&editor, DFN_ITEMS, "byte-order mark").is_some());
    assert!(about(&editor, SIGNS, "not saved as UTF-8").is_some());
}

#[test]
fn a_file_has_at_most_a_thousand_diagnostics_and_notes_only_while_open() {
    let twice = "1 2979 10 20 0 The Mill\n".repeat(2);
    let folder = Scratch::with(&[(SIGNS, &twice)]);
    let mut editor = editor_in(&folder);
    assert!(!editor.has(SIGNS, "sign-duplicate"));
    editor.open(SIGNS);
    editor.settle();
    assert!(editor.has(SIGNS, "sign-duplicate"));
    editor.open_as(SIGNS, &(twice + &BAD_SIGN.repeat(1500)));
    editor.settle();
    assert_eq!(editor.diagnostics(SIGNS).len(), 1000);
    assert!(!editor.has(SIGNS, "sign-duplicate"));
}

#[cfg(unix)]
#[test]
fn files_keep_the_names_that_the_editor_has_for_them() {
    const ODD: &str = "Data/Decoration/Felucca/Mühle [alt-neu] #1 100%.cfg";
    let folder = Scratch::with(&[(&format!("real/{ODD}"), "Static 0x0B2C\n1 2\n")]);
    std::os::unix::fs::symlink(folder.path("real"), folder.path("link")).unwrap();
    let mut editor = Editor::start(PROGRAM, &folder.path("link"), &[]).initialized();
    assert!(editor.has(ODD, "bad-value"));
    // This editor escapes the `-`, which the server has not.
    editor.open(ODD);
    editor.settle();
    assert!(editor.has(ODD, "bad-value"));
    editor.replace(ODD, "1 2", "1 2 3");
    editor.settle();
    assert_eq!(Vec::from_iter(editor.published.keys()), [ODD]);
    assert!(!editor.has(ODD, "bad-value"));
}
