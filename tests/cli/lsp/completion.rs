//! Completion.

use serde_json::Value;

use super::editor::{CURSOR, Editor};
use super::fen;
use super::shard::*;

/// Types `typed` in place of `old`, and gives what is offered at its cursor.
fn offers(editor: &mut Editor, file: &str, old: &str, typed: &str) -> Vec<Value> {
    editor.replace(file, old, &typed.replace(CURSOR, ""));
    editor.settle();
    let list = editor.ask_at("completion", file, typed);
    list["items"].as_array().cloned().unwrap_or_default()
}

fn accept(editor: &mut Editor, file: &str, offers: &[Value], label: &str) {
    let offer = offers.iter().find(|offer| offer["label"] == label);
    let edit = &offer.unwrap_or_else(|| panic!("{file}: no {label} in {offers:?}"))["textEdit"];
    editor.edit(file, &edit["range"], edit["newText"].as_str().unwrap());
}

#[test]
fn keys_names_and_choices_are_offered_in_each_format_however_broken() {
    // A file, a piece of it, what is typed in its place, an offer, and what accepting that gives.
    #[rustfmt::skip]
    const CASES: &[[&str; 5]] = &[
        [SCRIPT, "new Millstone()", "new Mil¦", "Millstone", "new Millstone);"],
        [SCRIPT, "(\"fenfolk\")", "(\"f¦\")", "fenfolk", "(\"fenfolk\")"],
        [DECORATION, "Millstone 0x1883", "mills¦ 0x1883", "Millstone", "Millstone 0x1883"],
        [DECORATION, "🐉; Hue=5)", "🐉; Am¦)", "Amount", "🐉; Amount)"],
        [DECORATION, "=WestCW)", "=East¦", "EastCCW", "=EastCCW\r\n"],
        [TELEPORTERS, "5,Trammel", "5,¦", "Malas", "5,Malas,False"],
        [JSON_TELEPORTERS, "\"back\": false", "\"back\": ¦", "true", "\"back\": true}"],
        [REGIONS, "type=\"Toad\"", "type=\"¦\"", "Toad", "type=\"Toad\""],
        [REGIONS, "<spawning>", "<ent¦ <spawning>", "entrance", "<entrance <spawning>"],
        [JSON_REGIONS, "\"Name\"", "Prio¦ \"Name\"", "Priority", "\"Priority\" \"Name\""],
        [LOCATIONS, "z=\"0\"", "¦/", "z", "y=\"142\" z/"],
        [JSON_SPAWNS, "\"count\": 2,", "\"home¦\n", "homeRange", "\"homeRange\n"],
        [JSON_SPAWNS, "\"The Fen\"", "\"The F¦\"", "The Fen", "\"region\": \"The Fen\","],
        [JSON_SPAWNS, "\"cat\"}]}]", "\"rea¦}]}]", "reaper", "\"reaper}]}]"],
        [XML_SPAWNS, "<IsRunning>True</IsRunning>", "<Is¦", "IsGroup", "<IsGroup\n"],
        [XML_SPAWNS, ">True<", ">F¦<", "False", "<IsRunning>False<"],
        [XML_SPAWNS, "OBJ=Cat", "OBJ=sow¦", "sower", "OBJ=sower:MX=1"],
        [XML_SPAWNS, "toad/Warts/3", "toad/¦", "Warts", "toad/Warts:MX=1"],
        [PREMIUM, "Toad:cat", "Toad:¦", "tom", "Toad:tom|"],
        [PREMIUM, "overrideid 7", "overridemi¦", "overridemintime", "overridemintime\n"],
        [DFN_NPCS, "str=20 40", "mage¦", "magery", "\nmagery\n"],
        [DFN_NPCS, "loot=harvest,1", "loot=¦,1", "harvest", "loot=harvest,1"],
        [DFN_ITEMS, "1|blank", "1|old¦", "old_sickle", "1|old_sickle\n"],
        [DFN_SPAWNS, "npc=reaper", "npclist=¦", "farm", "npclist=farm"],
        [BANK, "<strength 12>", "<dex¦", "dexterity", "<dexterity\n"],
        [BANK, "NORMAL WADER", "NORMAL RE¦", "REEDS", "NORMAL REEDS>"],
        [BANK, "eq 100002", "eq 1000¦", "100002", "eq 100002 0"],
        [TOML, "body = 400", "noto¦", "notoriety", "notoriety\n"],
        [TOML, "movement = \"land\"", "movement = ¦", "water", "movement = \"water\""],
        [TOML, "fishing = 50", "herd¦", "herding", "herding\n"],
        [TOML, "base_id = \"folk\"", "base_id = \"fo¦", "folk", "base_id = \"folk\n"],
        [TOML, "[[shop]]", "[[npc¦]]", "npc_list", "[[npc_list]]"],
        [TOML_SPAWNS, "'cat']", "'t¦'", "tom", "'tom'\n"],
        [JSON_ITEMS, "\"Regular\"", "\"Bl¦\"", "Blessed", "\"Blessed\""],
        [JSON_ITEMS, "\"noDropWeight\": 3", "\"rol¦\"", "rolls", "\"rolls\""],
        [JSON_MOBILES, "\"base_mobile\": \"cat\"", "\"base_mobile\": c¦", "cat", "\"base_mobile\": \"cat\","],
        [JSON_MOBILES, "\"purr\"", "\"¦\"", "purr", "\"brain\": \"purr\""],
        [JSON_DOORS, "\"WestCW\"", "\"North¦\"", "NorthCW", "\"NorthCW\""],
        [BRAIN, "\"Eel Weir\"", "\"Ee¦\"", "Eel Weir", "find(\"Eel Weir\")"],
    ];
    let (_folder, mut editor) = fen();
    for [file, old, typed, label, result] in CASES {
        editor.open(file);
        editor.settle();
        let offers = offers(&mut editor, file, old, typed);
        accept(&mut editor, file, &offers, label);
        assert!(
            editor.texts[*file].contains(result),
            "{result:?} in {}",
            editor.texts[*file]
        );
        editor.close(file);
    }
}

#[test]
fn only_names_of_the_right_kind_are_offered_and_none_in_a_comment() {
    let (_folder, mut editor) = fen();
    let tables = offers(&mut editor, JSON_MOBILES, "[\"catch\"]", "[\"¦\"]");
    let labels: Vec<&Value> = tables.iter().map(|offer| &offer["label"]).collect();
    assert_eq!(labels, ["harvest", "catch"]);
    let resolved = editor
        .ask("completionItem/resolve", tables[1].clone())
        .unwrap();
    assert!(
        resolved["documentation"]["value"]
            .as_str()
            .unwrap()
            .contains("creel")
    );
    assert!(offers(&mut editor, DFN_NPCS, "// a sickle", "// s¦").is_empty());
    assert!(offers(&mut editor, PREMIUM, "## cat", "## c¦").is_empty());
}

/// A few readers list their keys where they use them, so those are held to the grammar's here.
#[test]
fn the_readers_know_each_key_that_is_offered() {
    // A file, a piece before which a key is typed, and how.
    const PLACES: &[[&str; 3]] = &[
        [JSON_TELEPORTERS, "\"back\"", "\"¦\": 1, "],
        [JSON_SPAWNS, "\"count\"", "\"¦\": 1, "],
        [JSON_ITEMS, "\"lootType\"", "\"¦\": \"a\", "],
        [JSON_MOBILES, "\"strength\"", "\"¦\": \"a\", "],
        [TOML, "vendors =", "buy = [{ ¦ = 1 }]\n"],
        [
            TOML,
            "[[shop]]",
            "[[loot]]\nid = \"a\"\n[[loot.entries]]\n¦ = 1\n",
        ],
        [TOML, "[[shop]]", "[[location]]\n¦ = 1\n"],
    ];
    let (_folder, mut editor) = fen();
    for [file, piece, typed] in PLACES {
        let keys = offers(&mut editor, file, piece, &format!("{typed}{piece}"));
        assert!(keys.len() >= 3, "{file}: {keys:?}");
        for key in keys {
            editor.close(file);
            editor.replace(
                file,
                piece,
                &(typed.replace(CURSOR, key["label"].as_str().unwrap()) + piece),
            );
            editor.settle();
            assert!(
                !editor.has(file, "unknown-field"),
                "{:?}",
                editor.diagnostics(file)
            );
        }
        editor.close(file);
    }
}
