//! Renaming.

use serde_json::Value;

use super::editor::Editor;
use super::shard::*;
use super::{editor_in, fen};
use crate::support::Scratch;

/// Renames, or gives the reason for refusing.
pub fn rename(editor: &mut Editor, file: &str, piece: &str, name: &str) -> Result<(), String> {
    let mut params = editor.cursor(file, piece);
    params["newName"] = name.into();
    let edit = editor.ask("textDocument/rename", params);
    editor.apply(&edit.map_err(|error| error["message"].as_str().unwrap().to_owned())?);
    editor.settle();
    Ok(())
}

/// The codes of all errors and warnings.
pub fn codes(editor: &Editor) -> Vec<Value> {
    let all = editor
        .published
        .keys()
        .flat_map(|file| editor.diagnostics(file));
    all.filter(|found| found["severity"] != 3)
        .map(|found| found["code"].clone())
        .collect()
}

#[test]
fn a_name_changes_in_every_format_and_nothing_else_does() {
    /// The file and the piece at which a rename starts, and how many names it changes in each file.
    type Case = (&'static str, &'static str, &'static [(&'static str, usize)]);
    #[rustfmt::skip]
    const CASES: &[Case] = &[
        (XML_SPAWNS, "=C¦at", &[(JSON_SPAWNS, 1), (XML_SPAWNS, 1), (PREMIUM, 1), (TOML_SPAWNS, 1), (JSON_MOBILES, 2)]),
        (DFN_ITEMS, "[si¦ckle", &[(DFN_ITEMS, 3), (DFN_NPCS, 1), (DFN_SPAWNS, 1)]),
        (DFN_NPCS, "=har¦vest", &[(DFN_ITEMS, 1), (DFN_NPCS, 1)]),
        (TOML, "\"fo¦lk", &[(TOML, 3)]),
        (TOML, "cre¦el", &[(TOML, 1), (JSON_ITEMS, 2)]),
        (BANK, "WA¦DER", &[(BANK, 1), (DEFINES, 1)]),
        (JSON_SPAWNS, "The¦ Fen", &[(REGIONS, 1), (JSON_SPAWNS, 1)]),
    ];
    let (_folder, mut editor) = fen();
    let faults = codes(&editor);
    for (file, piece, expected) in CASES {
        let name = if *file == BANK { "ZANDER" } else { "Zünsler" };
        rename(&mut editor, file, piece, name).unwrap();
        let counts = FILES
            .iter()
            .map(|(file, _)| (*file, editor.text(file).matches(name).count()));
        assert_eq!(
            Vec::from_iter(counts.filter(|(_, count)| *count > 0)),
            *expected
        );
        assert_eq!(codes(&editor), faults, "{piece}");
        for (file, _) in *expected {
            editor.close(file);
        }
    }
}

#[test]
fn what_would_break_the_shard_or_need_an_edit_of_csharp_is_refused() {
    const CASES: &[[&str; 4]] = &[
        [XML_SPAWNS, "to¦ad", "Frog", "defined in C#"],
        [SCRIPT, "class To¦ad", "Frog", "defined in C#"],
        [NAMES, "fen¦folk", "moorfolk", "used in C#, at Scripts"],
        [BANK, "1000¦02", "basket", "known by its number"],
        [BANK, "CONT¦AINED", "HELD", "not defined"],
        [BANK, "WA¦DER", "Zünsler", "A to Z"],
        [TOML, "\"fo¦lk", "Reaper", "Another mobile"],
        [TOML, "\"fo¦lk", "creel", "Another item"],
        [TOML, "\"fo¦lk", "a\"b", "starts with a letter"],
        [JSON_SPAWNS, "The¦ Fen", "moor", "Another region"],
        [JSON_SPAWNS, "cou¦nt", "many", "no name here"],
    ];
    let (_folder, mut editor) = fen();
    for [file, piece, name, reason] in CASES {
        let refusal = rename(&mut editor, file, piece, name).unwrap_err();
        assert!(refusal.contains(reason), "{piece}: {refusal}");
    }
    let range = editor.ask_at("prepareRename", TOML, "\"fo¦lk");
    assert_eq!(editor.text_at(TOML, &range), "folk");
}

#[test]
fn the_data_files_follow_a_class_that_was_renamed() {
    let (_folder, mut editor) = fen();
    let faults = codes(&editor);
    editor.replace(SCRIPT, "class Toad", "class Frog");
    editor.replace(SCRIPT, "public Toad", "public Frog");
    let script = editor.text(SCRIPT);
    rename(&mut editor, PREMIUM, "To¦ad", "Frog").unwrap();
    for file in [PREMIUM, REGIONS, JSON_SPAWNS, XML_SPAWNS] {
        assert!(editor.text(file).contains("Frog"), "{file}");
    }
    assert_eq!(editor.text(SCRIPT), script);
    assert_eq!(codes(&editor), faults);
}

#[test]
fn broken_files_and_sets_that_are_off_follow_and_scripts_are_named() {
    const OFF: &str = "SpawnsOld/fen.xml";
    let (folder, _) = fen();
    folder.write(
        OFF,
        "<Spawns><Points><Objects2>cat:MX=1</Objects2></Points></Spawns>",
    );
    folder.write("js/pets.js", "spawn('cat');");
    let mut editor = editor_in(&folder);
    editor.replace(JSON_SPAWNS, "\"count\": 2,", "\"count\": ");
    rename(&mut editor, PREMIUM, ":c¦at", "lynx").unwrap();
    assert!(editor.text(OFF).contains(">lynx:") && editor.text(JSON_SPAWNS).contains("lynx"));
    assert!(
        editor.shown.last().unwrap().contains("pets.js"),
        "{:?}",
        editor.shown
    );
}

#[test]
fn a_file_in_a_code_page_is_edited_only_while_it_is_open() {
    let folder = Scratch::with(&[(DFN_ITEMS, "[sickle]\n{\nid=0x26bb\n}\n")]);
    folder.write(DFN_NPCS, b"[reaper]\n{\n// M\xE4her\nequipitem=sickle\n}\n");
    let mut editor = editor_in(&folder);
    let refusal = rename(&mut editor, DFN_ITEMS, "si¦ckle", "scythe").unwrap_err();
    assert!(refusal.contains("not saved as UTF-8"), "{refusal}");
    editor.open_as(DFN_NPCS, "[reaper]\n{\n// Mäher\nequipitem=sickle\n}\n");
    rename(&mut editor, DFN_ITEMS, "si¦ckle", "scythe").unwrap();
    assert_eq!(
        editor.text(DFN_NPCS),
        "[reaper]\n{\n// Mäher\nequipitem=scythe\n}\n"
    );
}
