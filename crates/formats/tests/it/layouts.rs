//! What a file is taken for, wherever its shard lies and whichever part of it is the source.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::select;
use shardwright_content::{Content, Era, FileId};
use shardwright_formats::{ReadOptions, Source};

use crate::support::{read, seeded};

type Shard = &'static [(&'static str, &'static str)];

const ROUTE: &str =
    r#"[{"src": {"map": "Malas", "loc": [1, 1, 0]}, "dst": {"map": "Malas", "loc": [2, 2, 0]}}]"#;
const POINTS: &str = "<Spawns><Points><Map>Malas</Map>\
    <CentreX>5</CentreX><CentreY>5</CentreY><CentreZ>0</CentreZ></Points></Spawns>";
const MAP_LINE: &str = "*|Hare||||||9|9|0|1|5|10|4|4|1|2|0|0|0|0|0";

#[rustfmt::skip]
const MODERNUO: Shard = &[
    ("Configuration/server.json", r#"{"port": 2593}"#),
    ("Data/Decoration/Britannia/mill.cfg", "Static 1\n1 1 0"),
    ("Data/Decoration/BountyBoards/posts.cfg", "Static 1\n2 2 0"),
    ("Data/Decoration/Malas/damaged.cfg", "3 3 0"),
    ("Data/Locations/malas.json", r#"{"locations": [{"name": "Inn", "location": [4, 4, 0]}]}"#),
    ("Data/Spawns/shared/tokuno/fen.json", r#"[{"location": [5, 5, 0]}]"#),
    ("Data/Spawns/shared/lost.json", r#"[{"location": [5, 6, 0]}]"#),
    ("Data/Spawns/uoml/malas/old.json", r#"[{"location": [6, 6, 0]}]"#),
    ("Data/Spawns/post-uoml/malas/new.json", r#"[{"location": [7, 7, 0]}]"#),
    ("Data/bodyTable.cfg", "1 Monster"),
    ("Data/regions.json", r#"[{"Map": "Malas", "Area": [[1, 1, 0, 5, 5, 5]]}]"#),
    ("Data/signs.cfg", "4 2979 8 8 0 The Mill"),
    ("Data/teleporters.json", ROUTE),
];
#[rustfmt::skip]
const SERVUO: Shard = &[
    ("Config/Server.cfg", "Port=2593"),
    ("Data/Decoration/Old/Malas/well.cfg", "Static 1\n1 1 0"),
    ("Data/Decoration/Stygian Abyss/Ter Mur/gate.cfg", "Static 1\n2 2 0"),
    ("Data/Locations/malas.xml", r#"<places><child name="Inn" x="4" y="4"/></places>"#),
    ("Data/Mondain's Legacy/Malas/tree.cfg", "Static 1\n3 3 0"),
    ("Data/teleporters.csv", "1,1,0,Malas,2,2,0,Malas,True"),
    ("Spawns/heath.xml", POINTS),
];
#[rustfmt::skip]
const MOONGATE_JSON: Shard = &[
    ("moongate_data/data/decoration/Malas/pier.json", r#"{"itemId": 7, "locations": [[1, 2, 3]]}"#),
    ("moongate_data/data/teleporters/teleporters.json", ROUTE),
    ("moongate_data/data/weather/rain.json", r#"{"chance": 3}"#),
    ("moongate_data/scripts/ai/data/crab.lua", "return {}"),
    ("moongate_data/templates/items/home/decorations/vase.json", r#"{"id": "vase"}"#),
    ("moongate_data/templates/mobiles/crab.json", r#"{"id": "crab"}"#),
];
#[rustfmt::skip]
const MOONGATE_TOML: Shard = &[
    ("data/regions/malas.toml", "[[region]]\nareas = [{ x1 = 1, y1 = 1, x2 = 9, y2 = 9 }]"),
    ("templates/decorations/malas/pier.toml", "[[decoration]]\ntype = 'Static'\nlocations = [[1, 2, 3]]"),
    ("templates/items/claw.toml", "[[item]]\nid = 'claw'\nitem_id = 7"),
];
#[rustfmt::skip]
const UOX3: Shard = &[
    ("data/dfndata/items/gear/armor/hide/light/spawn/cap.dfn", "[cap]\n{\nID=0x30\n}\n"),
    ("data/dfndata/npc/locations/shore/crab.dfn", "[crab]\n{\nID=0x30\n}\n"),
];
#[rustfmt::skip]
const PREMIUM: Shard = &[("felucca/heath.map", MAP_LINE), ("uoml/felucca/heath.map", MAP_LINE)];

const SHARDS: &[Shard] = &[
    MODERNUO,
    SERVUO,
    MOONGATE_JSON,
    MOONGATE_TOML,
    UOX3,
    PREMIUM,
];

/// Names that mean something within a shard.
#[rustfmt::skip]
const MEANINGFUL_NAMES: &[&str] = &[
    "decoration", "decorations", "spawns", "spawn", "data", "templates", "items", "locations",
    "scripts", "uoml", "post-uoml", "felucca", "Britannia", "BountyBoards", "signs", "doors",
    "SpawnsOld", "dfndata", "npc", "shard",
];

/// A line for all that was read from the files that are wanted, with each file's name.
fn summary(content: &Content, is_wanted: impl Fn(&Path) -> bool) -> BTreeSet<String> {
    let mut facts: Vec<(FileId, String)> = Vec::new();
    for record in content.all_placed() {
        let fact = format!("{:?} {:?}", record.subject(), record.place());
        facts.push((record.span().file, fact));
    }
    for template in &content.templates {
        facts.push((
            template.span.file,
            format!("{:?} {}", template.kind, template.key),
        ));
    }
    for asset in &content.assets {
        facts.push((asset.file, asset.path.to_string()));
    }
    for diagnostic in &content.diagnostics {
        facts.push((diagnostic.span.file, diagnostic.code.name.into()));
    }
    let mut lines = BTreeSet::new();
    for (file, fact) in facts {
        let path = &content.settings().file(file).unwrap().path;
        if is_wanted(path) {
            lines.insert(format!("{}: {fact}", path.file_name().unwrap().display()));
        }
    }
    lines
}

/// The summary of some files as one source at a path, and the sets that are off.
fn read_at(path: &str, files: &[(&str, &str)]) -> (BTreeSet<String>, String) {
    let source = Source::embedded(path, files.iter().copied());
    let content = shardwright_formats::read(&[source], &ReadOptions::default()).unwrap();
    (summary(&content, |_| true), content.sets_off.join(" "))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_names_of_a_whole_shards_folder_and_of_those_above_it_change_nothing(
        names in prop::collection::vec(select(MEANINGFUL_NAMES), 1..5),
    ) {
        let path = names.join("/");
        for shard in SHARDS {
            prop_assert_eq!(read_at(&path, shard), read_at("plain", shard));
        }
    }

    #[test]
    fn the_names_above_a_data_folder_change_nothing(
        names in prop::collection::vec(select(MEANINGFUL_NAMES), 1..5),
    ) {
        for (shard, root) in [(MODERNUO, "Data/"), (SERVUO, "Data/"), (MOONGATE_JSON, "moongate_data/")] {
            let within: Vec<_> = shard
                .iter()
                .filter_map(|(path, text)| Some((path.strip_prefix(root)?, *text)))
                .collect();
            let path = format!("{}/{root}", names.join("/"));
            prop_assert_eq!(read_at(&path, &within), read_at(root, &within));
        }
    }
}

#[test]
fn each_folder_and_file_of_a_shard_reads_as_it_does_within_the_whole() {
    // A set or an era that is off for the whole is on for a source within it, unless it is named.
    let options = ReadOptions {
        sets_on: ["bounty".into(), "old".into()].into(),
        era: Some(Era::Sa),
        ..ReadOptions::default()
    };
    let read_path = |path: &Path| shardwright_formats::read(&[Source::Path(path.into())], &options);
    // PremiumSpawner's worlds are left out, since each source chooses its own.
    for shard in [MODERNUO, SERVUO, MOONGATE_JSON, MOONGATE_TOML, UOX3] {
        let folder = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap().join("shard");
        let mut parts = BTreeSet::new();
        for (relative, text) in shard {
            let path = root.join(relative);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, text).unwrap();
            parts.extend(Path::new(relative).ancestors().map(|part| root.join(part)));
        }
        let whole = read_path(&root).unwrap();
        assert!(summary(&whole, |_| true).len() >= 2);
        for part in parts {
            let alone = summary(&read_path(&part).unwrap(), |_| true);
            let within_whole = summary(&whole, |path| path.starts_with(&part));
            assert_eq!(alone, within_whole, "{}", part.display());
        }
    }
}

#[test]
fn a_shard_in_a_folder_of_the_source_is_read_whatever_that_is_called() {
    let data: Vec<_> = MODERNUO
        .iter()
        .filter(|(path, _)| path.starts_with("Data/"))
        .collect();
    let read_below = |folder: &str| {
        let files = data
            .iter()
            .map(|(path, text)| (format!("{folder}/shard/{path}"), text));
        let source = Source::embedded("home", files);
        let content = shardwright_formats::read(&[source], &ReadOptions::default()).unwrap();
        summary(&content, |_| true)
    };
    for folder in ["decoration", "spawns", "locations", "uoml", "templates"] {
        assert_eq!(read_below(folder), read_below("plain"), "{folder}");
    }
}

#[test]
fn what_a_file_holds_beats_the_name_of_its_folder() {
    let content = read(&[
        ("Data/Decoration/Malas/routes.json", ROUTE),
        ("Data/Decoration/signs.cfg", "4 2979 8 8 0 The Mill"),
        (
            "Data/Locations/camp.json",
            r#"{"map": "Malas", "location": [5, 5, 0], "entries": []}"#,
        ),
        (
            "Data/Spawns/malas.json",
            r#"{"locations": [{"name": "Inn", "location": [4, 4, 0]}]}"#,
        ),
    ]);
    let counts = [
        content.teleporters.len(),
        content.signs.len(),
        content.spawners.len(),
        content.locations.len(),
    ];
    assert_eq!(counts, [1; 4], "{:?}", content.diagnostics);
}

#[test]
fn one_misspelt_key_does_not_make_a_file_another_kind() {
    let text = r#"[{"location": [1, 1, 0], "entries": []}, {"locations": [2, 2, 0]}]"#;
    let content = read(&[("Data/Spawns/malas/camp.json", text)]);
    assert_eq!((content.spawners.len(), content.left_out.len()), (1, 1));
}
