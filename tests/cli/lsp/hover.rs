//! Hovers, and links to the map.

use shardwright::content::{Graphic, Hue, Rect};
use shardwright::terrain::{ClientBuilder, Static, TileFlags};

use super::editor::Editor;
use super::shard::*;
use super::{PROGRAM, fen};
use crate::support::Scratch;

/// With single spaces.
fn hover(editor: &mut Editor, file: &str, piece: &str) -> String {
    let hover = editor.ask_at("hover", file, piece);
    let text = hover["contents"]["value"].as_str().unwrap_or_default();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_name_shows_its_resolved_template_and_its_drops() {
    #[rustfmt::skip]
    const CASES: &[(&str, &str, &[&str])] = &[
        (SCRIPT, "class To¦ad", &["mobile Toad", "str 10..20", "millstone 100% mean 1"]),
        (DECORATION, "¦Millstone", &["item Millstone", "Scripts", "graphic 0x1883"]),
        (REGIONS, "\"Toad¦\"", &["mobile Toad"]),
        (JSON_SPAWNS, "\"c¦at\"", &["name a cat", "creel 25% mean 0.25"]),
        (JSON_SPAWNS, "The ¦Fen", &["region The Fen on Felucca", "from 90, 95 to 189, 214"]),
        (XML_SPAWNS, "to¦ad/", &["body 0x0050", "name @fenfolk"]),
        (PREMIUM, "Toad:c¦at", &["mobile cat"]),
        (DFN_NPCS, "loot=har¦vest", &["loot table harvest", "sickle 75% mean 1.5"]),
        (DFN_ITEMS, "[old¦_sickle]", &["inherits from sickle", "graphic 0x26BB"]),
        (BANK, "eq 100¦002", &["item 2", "graphic 0x0E75"]),
        (BANK, "WA¦DER", &["WADER 6"]),
        (TOML_SPAWNS, "\"so¦wer\"", &["inherits from folk", "skills.fishing 500"]),
        (TOML, "move¦ment", &["Where it can move. One of land, water, both."]),
        (JSON_MOBILES, "\"t¦om\"", &["inherits from cat", "body 0x00C9", "str 9"]),
    ];
    let (_folder, mut editor) = fen();
    for (file, piece, expected) in CASES {
        let shown = hover(&mut editor, file, piece);
        assert!(
            expected.iter().all(|part| shown.contains(part)),
            "{file}, {piece}: {shown}"
        );
    }
    assert_eq!(hover(&mut editor, SCRIPT, "A To¦ad in"), "");
}

#[test]
fn a_coordinate_in_any_format_shows_its_place_and_links_to_the_map() {
    // A file, a coordinate in it, its place, and the tile of the file's first link.
    #[rustfmt::skip]
    const CASES: &[[&str; 4]] = &[
        [DECORATION, "101 1¦02", "Felucca 101, 102, 3 In The Fen", "101,102"],
        [SIGNS, "11¦1", "Felucca 111, 112, 0", "111,112"],
        [TELEPORTERS, "13¦2", "Trammel 131, 132, 5", "121,122"],
        [JSON_TELEPORTERS, "12¦4", "Felucca 123, 124, 0", "123,124"],
        [REGIONS, "y=\"9¦5", "Felucca 90, 95", "90,95"],
        [JSON_REGIONS, "32¦0", "Trammel 319, 329 In Moor", "300,310"],
        [LOCATIONS, "14¦1", "Felucca 141, 142, 0", "141,142"],
        [JSON_SPAWNS, "15¦2", "Felucca 151, 152, 0", "151,152"],
        [XML_SPAWNS, "16¦6", "Felucca 161, 166, 0", "161,166"],
        [PREMIUM, "17¦1", "Felucca 171, 172, 0", "171,172"],
        [DFN_SPAWNS, "18¦7", "Felucca 187, 188", "181,182"],
        [TOML_SPAWNS, "19¦2", "Felucca 191, 192", "191,192"],
        [JSON_DOORS, "20¦1", "Felucca 201, 202, 0", "201,202"],
    ];
    let (_folder, mut editor) = fen();
    for [file, piece, place, tile] in CASES {
        let shown = hover(&mut editor, file, piece);
        assert!(
            shown.contains(place) && shown.contains("(http://127.0.0.1:7468/#facet="),
            "{file}: {shown}"
        );
        let links = editor
            .ask("textDocument/documentLink", editor.document(file))
            .unwrap();
        assert!(
            links[0]["target"]
                .as_str()
                .unwrap()
                .ends_with(&format!("&tile={tile}")),
            "{file}: {links}"
        );
        assert!(tile.starts_with(&editor.text_at(file, &links[0]["range"])));
    }
    assert_eq!(hover(&mut editor, JSON_SPAWNS, "\"count\": ¦2"), "");
}

#[test]
fn with_client_files_a_coordinate_shows_its_floors() {
    let folder = Scratch::with(&[
        (SIGNS, "1 2979 5 6 21 Loft\n"),
        ("shard.toml", "sources = ['Data']\nclient = 'uo'"),
    ]);
    let mut client = ClientBuilder::new(Rect::between(0, 0, 15, 15));
    client.define_item(Graphic(2), "boards", TileFlags::SURFACE, 0);
    client.map(0).add_static(Static {
        graphic: Graphic(2),
        x: 5,
        y: 6,
        z: 20,
        hue: Hue::NONE,
    });
    std::fs::create_dir(folder.path("uo")).unwrap();
    client.write(&folder.path("uo")).unwrap();
    let mut editor =
        Editor::start(PROGRAM, &folder.path(""), &["--map-port", "9000"]).initialized();
    let shown = hover(&mut editor, SIGNS, " ¦6 ");
    assert!(
        shown.contains("Floors at z 0, 20") && shown.contains("20 boards"),
        "{shown}"
    );
    assert!(
        shown.ends_with("(http://127.0.0.1:9000/#facet=Felucca&x=5&y=6&zoom=3&tile=5,6)"),
        "{shown}"
    );
}

#[test]
fn a_shards_text_stays_text() {
    let (_folder, mut editor) = fen();
    editor.replace(JSON_MOBILES, "a cat", "\\n```\\n[pet me](command:quit)");
    let hover = editor.ask_at("hover", JSON_SPAWNS, "\"c¦at\"");
    let text = hover["contents"]["value"].as_str().unwrap();
    assert!(text.contains("pet me") && text.starts_with("```") && text.ends_with("```"));
    assert_eq!(text.matches('`').count(), 6, "{text}");
}
