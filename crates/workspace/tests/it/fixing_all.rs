//! Making every sure fix of a shard.
//!
//! Each file in `tests/fixtures/fixes` is a small shard [before and after](files_without).

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use shardwright_content::{Content, PlacedRecord, codes};
use shardwright_formats::{Encoding, ReadOptions};
use shardwright_workspace::{EditError, FixOptions};

use crate::formats::{LAYOUTS, Layout};
use crate::shards::{Folder, files_without, saving};

fn assert_fixed(name: &str, fixture: &str, line_end: &str) {
    let [before, after] = ['+', '-'].map(|sign| {
        let files = files_without(sign, fixture).into_iter();
        let saved = files.map(|(path, text)| (path, text.replace('\n', line_end)));
        saved.collect::<Vec<_>>()
    });
    let folder = Folder::with(&before);
    let mut workspace = folder.workspace();
    let diagnostics = workspace.diagnostics(None).unwrap();
    let plan = workspace.plan_fixes(FixOptions::default()).unwrap();
    assert_eq!(workspace.diagnostics(None).unwrap(), diagnostics, "{name}");
    workspace.save_fixes(&plan).unwrap();

    let patched = Folder::with(&before);
    patched.apply(&plan.patch(folder.root()).bytes);
    for (path, text) in &after {
        let saved = String::from_utf8(folder.read(path)).unwrap();
        assert!(
            saved == *text,
            "{name}, {path}:\n{saved}\n{:#?}",
            workspace.diagnostics(None)
        );
        assert_eq!(patched.read(path), text.as_bytes(), "{name}, {path}");
    }
    for file in &plan.files {
        assert_eq!(file.before.splice(&file.edits).unwrap(), file.bytes);
    }
    assert_eq!(plan.withheld, [], "{name}");
    assert_eq!(folder.plan().applied, [], "{name}");
}

#[test]
fn each_fixture_gets_exactly_its_fixes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/fixes");
    let paths = fs::read_dir(folder).unwrap();
    let paths: Vec<_> = paths.map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        for line_end in ["\n", "\r\n"] {
            let fixture = fs::read_to_string(&path).unwrap();
            assert_fixed(&path.display().to_string(), &fixture, line_end);
        }
    }
}

const SIGNS: &str = "Data/signs.cfg";
const SIGN_TWICE: &str = "1 2979 10 20 0 The Mill\n1 2979 10 20 0 The Mill\n";

fn encoding(label: &str) -> &'static Encoding {
    Encoding::for_label(label.as_bytes()).unwrap()
}

/// A file after its fixes, where garbled files are known to be in an encoding.
fn recoded(path: &str, bytes: &[u8], label: &str) -> Vec<u8> {
    let folder = Folder::with(&[(path, bytes)]);
    let options = FixOptions {
        recode_from: Some(encoding(label)),
        ..FixOptions::default()
    };
    let plan = folder.workspace().plan_fixes(options).unwrap();
    let edit = plan.files.into_iter().next();
    edit.map_or(bytes.to_owned(), |edit| edit.bytes)
}

#[test]
fn a_file_with_garbled_texts_is_saved_as_utf_8() {
    let legacy = b"1 2979 10 20 0 Caf\xE9\r\n1 2979 10 20 0 Caf\xE9\r\n";
    let once = "1 2979 10 20 0 Café\r\n";
    assert_eq!(recoded(SIGNS, legacy, "windows-1252"), once.as_bytes());
    assert_eq!(Folder::with(&[(SIGNS, legacy)]).plan().applied, []);
}

#[test]
fn lines_that_are_utf_8_already_stay_so_unless_only_by_chance() {
    let mixed = b"1 2979 10 20 0 Kr\xE1l\n1 2979 11 20 0 Kr\xC3\xA1l\n1 2979 12 20 0 V\xCC\x8E\n";
    let meant = "1 2979 10 20 0 Král\n1 2979 11 20 0 Král\n1 2979 12 20 0 VĚŽ\n";
    assert_eq!(recoded(SIGNS, mixed, "windows-1250"), meant.as_bytes());
}

#[test]
fn a_file_is_not_recoded_for_its_comments_or_from_an_encoding_that_it_is_not_in() {
    let path = "Data/Decoration/Felucca/hall.cfg";
    let commented = b"# caf\xE9\nStatic 0x0B2C\n10 20 0\n";
    let twice = [&commented[..], b"10 20 0\n"].concat();
    assert_eq!(recoded(path, &twice, "windows-1252"), commented);
    let latin = b"1 2979 10 20 0 Caf\xE9\n";
    assert_eq!(recoded(SIGNS, latin, "shift_jis"), latin);
}

#[test]
fn recoded_xml_declares_its_new_encoding() {
    let places = |label: &str| {
        format!(
            "<?xml version=\"1.0\" encoding=\"{label}\"?>\n<places><parent name=\"Felucca\">\
             <child name=\"Gué\" x=\"1\" y=\"2\" z=\"0\" /></parent></places>\n"
        )
    };
    let path = "Data/Locations/felucca.xml";
    let text = places("iso-8859-1");
    let (legacy, ..) = encoding("windows-1252").encode(&text);
    assert_eq!(
        recoded(path, &legacy, "windows-1252"),
        places("utf-8").as_bytes()
    );
    assert_eq!(recoded(path, &legacy, "windows-1251"), *legacy);
}

#[test]
fn two_objects_whose_names_are_garbled_are_not_taken_for_copies() {
    let hall = b"Static 0x0B2C (Name=\xE9)\n10 20 0\n\nStatic 0x0B2C (Name=\xE8)\n10 20 0\n";
    let folder = Folder::with(&[("Data/Decoration/Felucca/hall.cfg", hall)]);
    assert_eq!(folder.plan().applied, []);
}

#[test]
fn lines_that_were_converted_twice_get_plain_ends() {
    let folder = Folder::with(&[(SIGNS, SIGN_TWICE.replace('\n', "\r\r\n"))]);
    assert_eq!(folder.plan().files[0].bytes, b"1 2979 10 20 0 The Mill\r\n");
}

#[test]
fn a_copy_stays_if_its_original_may_not_be_loaded() {
    let block = "Static 0x0B2C\n10 20 0\n";
    let folder = Folder::with(&[
        ("Data/Decoration/Felucca/hall.cfg", block),
        ("Data/Mondain's Legacy/Felucca/hall.cfg", block),
    ]);
    let diagnostics = folder.workspace().diagnostics(None).unwrap();
    assert!(
        diagnostics
            .iter()
            .any(|each| each.code == codes::DECORATION_DUPLICATE)
    );
    assert_eq!(folder.plan().applied, []);
}

#[test]
fn a_spawner_that_gets_its_own_guid_stays_the_one_that_a_world_knows() {
    let spawner = |x: i32| {
        format!(
            r#"{{"$type": "Spawner", "guid": "00000000-0000-4000-8000-000000000001", "map": "Felucca",
            "location": [{x}, 9, 0], "count": 1, "entries": [{{"name": "Newt"}}]}}"#
        )
    };
    let all = format!("[{}]", [10, 110, 210].map(spawner).join(",\n"));
    let folder = Folder::with(&[("Data/Spawns/fen.json", all)]);
    let mut workspace = folder.workspace();
    let guids = |content: &Content| {
        let spawners = content.spawners.iter();
        spawners.map(|each| each.guid.clone()).collect::<Vec<_>>()
    };
    let before = guids(&workspace.content().unwrap());
    let plan = workspace.plan_fixes(FixOptions::default()).unwrap();
    workspace.save_fixes(&plan).unwrap();
    assert_eq!(plan.applied.len(), 2);
    assert_eq!(guids(&workspace.content().unwrap()), before);
    let diagnostics = workspace.diagnostics(None).unwrap();
    assert!(
        diagnostics
            .iter()
            .all(|each| each.code != codes::SPAWNER_DUPLICATE_GUID)
    );
}

#[test]
fn a_fix_that_would_change_another_entry_is_withheld_and_the_others_are_made() {
    let region = |number: u32, lines: &str| {
        format!("[REGIONSPAWN {number}]\n{{\n{lines}NPC=newt\nMAXNPCS=1\nY1=1\nY2=9\n}}\n\n")
    };
    let regions = |second: &str| {
        [
            region(1, "X1=20\nX2=10\n"),
            region(2, second),
            region(3, "GET=1\nX2=90\n"),
        ]
        .concat()
    };
    let folder = Folder::with(&[("dfndata/spawn/fen.dfn", regions("X1=220\nX2=210\n"))]);
    let plan = folder.plan();
    assert_eq!(plan.withheld.len(), 1);
    assert_eq!(plan.files[0].bytes, regions("X1=210\nX2=220\n").as_bytes());
}

#[test]
fn nothing_is_saved_or_kept_if_a_file_has_changed_meanwhile() {
    let hall = (
        "Data/Decoration/Felucca/hall.cfg",
        "Static 0x0B2C\n10 20 0\n10 20 0\n",
    );
    let folder = Folder::with(&[hall, (SIGNS, SIGN_TWICE)]);
    let mut workspace = folder.workspace();
    let plan = workspace.plan_fixes(FixOptions::default()).unwrap();
    assert_eq!(plan.files.len(), 2);
    fs::write(folder.path(SIGNS), "1 2979 1 1 0 New\n").unwrap();
    let refusal = workspace.save_fixes(&plan);
    assert!(matches!(refusal, Err(EditError::NotSaved(_))));
    assert_eq!(folder.read(hall.0), hall.1.as_bytes());
    assert_eq!(folder.read(SIGNS), b"1 2979 1 1 0 New\n");
    assert!(!folder.path(".shardwright-originals").exists());
}

#[test]
fn unsaved_text_is_fixed_for_its_editor_and_never_saved() {
    let folder = Folder::with(&[(SIGNS, "")]);
    let mut workspace = folder.workspace();
    workspace.set_buffer(&folder.path(SIGNS), SIGN_TWICE);
    let plan = workspace.plan_fixes(FixOptions::default()).unwrap();
    assert_eq!(plan.files[0].before.as_str(), SIGN_TWICE);
    assert_eq!(plan.files[0].edits.len(), 1);
    assert!(matches!(
        workspace.save_fixes(&plan),
        Err(EditError::Unsaved(_))
    ));
    assert_eq!(workspace.diagnostics(None).unwrap().len(), 1);
}

/// What the records that count put in the world.
fn world(content: &Content) -> BTreeSet<String> {
    content.placed().map(PlacedRecord::meaning).collect()
}

/// A file whose entries are those with these numbers. Those with one number are the same.
fn file_of(layout: &Layout, numbers: &[usize], has_last_line_end: bool) -> String {
    let entries = numbers.iter().map(|&number| {
        let x = 100 + 40 * number;
        (layout.entry.replace("<x>", &x.to_string()))
            .replace("<east>", &(x + 4).to_string())
            .replace("<y>", "200")
            .replace("<z>", "5")
            .replace("<n>", &number.to_string())
    });
    let entries = entries.collect::<Vec<_>>().join(layout.between);
    let text = [layout.head, &entries, layout.tail].concat();
    match has_last_line_end {
        true => text,
        false => text.trim_end().to_owned(),
    }
}

proptest! {
    #![proptest_config(crate::seeded(96))]

    #[test]
    fn copies_go_and_the_world_stays_however_a_file_is_saved(
        layout in select(LAYOUTS),
        numbers in prop::collection::vec(1..4_usize, 1..7),
        saving in saving(),
        has_last_line_end: bool,
    ) {
        let bytes = saving.bytes(&file_of(&layout, &numbers, has_last_line_end));
        let folder = Folder::with(&[(layout.path, &bytes), ("templatestable.dat", &Vec::new())]);
        let options = ReadOptions {
            encoding: encoding(saving.encoding),
            ..ReadOptions::default()
        };
        let mut workspace = folder.workspace_with(options.clone());
        let before = workspace.content().unwrap();
        let plan = workspace.plan_fixes(FixOptions::default()).unwrap();
        prop_assert_eq!(&plan.withheld, &[]);
        if !plan.files.is_empty() {
            folder.apply(&plan.patch(folder.root()).bytes);
            prop_assert_eq!(&folder.read(layout.path), &plan.files[0].bytes);
        }

        let mut workspace = folder.workspace_with(options);
        let after = workspace.content().unwrap();
        prop_assert_eq!(world(&after), world(&before));
        prop_assert_eq!(after.set_aside().placed().count(), 0);
        prop_assert_eq!(workspace.plan_fixes(FixOptions::default()).unwrap().applied, []);
    }

    /// Lines for one facet and for two, one way and both ways, on a few tiles.
    #[test]
    fn no_facet_and_no_direction_loses_anything(
        signs in prop::collection::vec((0..3, 0..2, select(&["Inn", "Mill"][..])), 0..8),
        pads in prop::collection::vec((0..3, 0..3, 0..3, select(&["t", "f"][..])), 0..8),
    ) {
        let signs = signs.iter().map(|(facets, x, text)| format!("{facets} 2979 {x} 5 0 {text}\n"));
        let pads = pads.iter().map(|(from, to, facets, back)| {
            format!("{from}|5|0|{to}|5|0|{facets}|{facets}|{back}\n")
        });
        let folder = Folder::with(&[
            (SIGNS, signs.collect::<String>()),
            ("Data/Teleporters/Fords.cfg", pads.collect::<String>()),
        ]);
        let mut workspace = folder.workspace();
        let before = workspace.content().unwrap();
        let plan = workspace.plan_fixes(FixOptions::default()).unwrap();
        workspace.save(&plan.files).unwrap();
        prop_assert_eq!(plan.withheld, []);
        prop_assert_eq!(world(&workspace.content().unwrap()), world(&before));
        prop_assert_eq!(folder.plan().applied, []);
    }

    /// One character of a fixture is lost, doubled or replaced.
    #[test]
    fn a_slip_anywhere_leaves_every_fix_possible_and_a_second_run_idle(
        fixture in select(FIXTURES),
        file: Index,
        place: Index,
        slip in select(&["", " ", "\n", "\"", "<", "}", "é", "0", "\u{FEFF}"][..]),
    ) {
        let mut files = files_without('+', fixture);
        let (_, text) = file.get_mut(&mut files);
        let offset = place.index(text.len());
        text.replace_range(offset..=offset, slip);
        let folder = Folder::with(&files);
        let mut workspace = folder.workspace();
        for diagnostic in workspace.diagnostics(None).unwrap() {
            for fix in workspace.fixes(&diagnostic).unwrap() {
                let content = workspace.content().unwrap();
                let text = content.file(fix.files[0].file).unwrap().text.clone().unwrap();
                prop_assert!(fix.files[0].applied_to(&text).is_ok());
            }
        }
        let plan = workspace.plan_fixes(FixOptions::default()).unwrap();
        workspace.save(&plan.files).unwrap();
        prop_assert_eq!(folder.plan().applied, []);
    }
}

const FIXTURES: &[&str] = &[
    include_str!("../fixtures/fixes/copies.txt"),
    include_str!("../fixtures/fixes/modernuo-syntax.txt"),
    include_str!("../fixtures/fixes/moongate.txt"),
    include_str!("../fixtures/fixes/origin.txt"),
    include_str!("../fixtures/fixes/premium.txt"),
    include_str!("../fixtures/fixes/servuo-syntax.txt"),
    include_str!("../fixtures/fixes/uox3.txt"),
];
