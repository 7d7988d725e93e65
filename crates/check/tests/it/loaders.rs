//! What the C# servers' loaders make of files that shardwright reads. The fixtures named `loaders-`
//! have the faults of single entries.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shardwright_content::{Content, Engine, Graphic, Role, Severity, codes};
use shardwright_formats::{ReadOptions, Source};

const CFG: &str = "Data/Decoration/Felucca/dock.cfg";
const SIGNS: &str = "Data/signs.cfg";

fn read<T: AsRef<[u8]>>(engine: Option<Engine>, files: &[(&str, T)]) -> Content {
    let files = files.iter().map(|(path, text)| (*path, text.as_ref()));
    let options = ReadOptions {
        engine,
        ..ReadOptions::default()
    };
    shardwright_formats::read(&[Source::embedded("shard", files)], &options).unwrap()
}

/// The code of each error.
fn errors<T: AsRef<[u8]>>(engine: Option<Engine>, files: &[(&str, T)]) -> Vec<&'static str> {
    let found = shardwright_check::check(&read(engine, files), None).into_iter();
    found
        .filter(|diagnostic| diagnostic.severity == Severity::Error)
        .map(|diagnostic| diagnostic.code.name)
        .collect()
}

fn delay_of(written: &str) -> u32 {
    let text = format!("Spawner 0x1F13 (Spawn=Crab; MinDelay=0; MaxDelay={written})\n5 5 0");
    let content = read(None, &[(CFG, text)]);
    assert_eq!(content.diagnostics, []);
    match &content.decorations[0].object.role {
        Role::Spawner(rule) => rule.max_delay,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_slip_that_the_server_reads_past_is_placed_without_doubt() {
    let content = read(None, &[(CFG, "Static 0x A2B\n40 50 0s\n")]);
    let placement = &content.decorations[0];
    assert_eq!(placement.object.graphic, Graphic(0xA2B));
    assert_eq!(placement.place.z, 0);
    assert!(!content.diagnostics.iter().any(|found| found.casts_doubt()));
}

#[test]
fn a_height_that_the_server_reads_as_0_is_0_and_casts_doubt() {
    let content = read(None, &[(CFG, "Static 1\n40 50 2O\n")]);
    assert_eq!(content.decorations[0].place.z, 0);
    assert!(content.diagnostics[0].casts_doubt());
}

#[test]
fn a_bare_number_is_days_and_so_are_too_many_hours() {
    const DAY: u32 = 24 * 60 * 60;
    assert_eq!(delay_of("0"), 0);
    assert_eq!(delay_of("2"), 2 * DAY);
    assert_eq!(delay_of("24:00:00"), 24 * DAY);
    assert_eq!(delay_of("1:0:0:7"), DAY + 7);
}

#[test]
fn what_only_the_server_refuses_is_no_diagnostic_of_the_content() {
    let files = [(SIGNS, "# dock\n\n1 2979 40 50 0 The Anchor\n")];
    assert_eq!(errors(None, &files), ["server-refuses"; 2]);
    let content = read(None, &files);
    assert_eq!(content.diagnostics, []);
    assert_eq!(content.signs.len(), 1);
}

#[test]
fn no_hint_for_a_sign_advises_a_comment() {
    let content = read(None, &[(SIGNS, "1 2979 40\n1 2979 4O 50 0 The Anchor\n")]);
    let checked = shardwright_check::check(&content, None);
    assert_eq!(checked.len(), 2);
    for diagnostic in checked.iter().chain(&content.diagnostics) {
        assert!(!diagnostic.hint().contains("comment"), "{diagnostic:?}");
    }
}

#[test]
fn the_named_server_decides() {
    let files = [(CFG, "Anvil\n40 50 0\n")];
    assert_eq!(errors(Some(Engine::ServUo), &files), ["server-refuses"]);
    assert_eq!(errors(Some(Engine::RunUo), &files), ["server-refuses"]);
    assert_eq!(errors(Some(Engine::ModernUo), &files), [""; 0]);
}

#[test]
fn data_alone_goes_to_a_server_that_loads_it() {
    let files = [
        ("Data/teleporters.csv", "1,1,0,Malas,9,9,0,Malas,False"),
        ("Data/teleporters.json", "[]"),
    ];
    assert_eq!(errors(None, &files), [""; 0]);
    assert_eq!(errors(Some(Engine::ServUo), &files), ["not-loaded"]);
    assert_eq!(errors(Some(Engine::RunUo), &files), ["not-loaded"; 2]);
}

#[test]
fn a_folder_that_a_script_names_is_loaded() {
    let decoration = ("Data/Decoration/TerMur/dock.cfg", "Static 1\n40 50 0\n");
    let script = r#"class Dock { void Run() { Decorate.Generate("Data/Decoration/TerMur"); } }"#;
    let engine = Some(Engine::ServUo);
    assert_eq!(errors(engine, &[decoration]), ["not-loaded"]);
    let with_script = [decoration, ("Scripts/Dock.cs", script)];
    assert_eq!(errors(engine, &with_script), [""; 0]);
}

#[test]
fn an_older_modernuo_needs_no_type() {
    let text =
        r#"[{"location": [4, 5, 0], "map": "Malas", "count": 1, "entries": [{"name": "Crab"}]}]"#;
    let spawners = ("Data/Spawns/dock.json", text);
    assert_eq!(errors(None, &[spawners]), ["server-refuses"]);
    let script = ("Projects/Json.cs", "public class DynamicJson { }");
    assert!(!errors(None, &[spawners, script]).contains(&"server-refuses"));
}

#[test]
fn marked_encodings_load_and_doubled_line_ends_do_not() {
    let line = "\u{FEFF}1 2979 40 50 0 The Anchor\r\n";
    let wide: Vec<u8> = line.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(errors(None, &[(SIGNS, line)]), [""; 0]);
    assert_eq!(errors(None, &[(SIGNS, wide)]), [""; 0]);
    let doubled = line.replace('\r', "\r\r");
    assert_eq!(errors(None, &[(SIGNS, doubled)]), ["server-refuses"]);
}

#[test]
fn xml_must_be_in_the_encoding_that_it_declares() {
    let declaring = |encoding: &str| {
        let mut bytes = format!("<?xml version='1.0' encoding='{encoding}'?>").into_bytes();
        bytes.extend(b"<ServerRegions><!-- caf\xE9 --></ServerRegions>");
        errors(None, &[("Data/Regions.xml", bytes)])
    };
    assert_eq!(declaring("utf-8"), ["server-refuses"]);
    assert_eq!(declaring("iso-8859-1"), [""; 0]);
}

proptest! {
    #![proptest_config(Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_time_span_is_the_sum_of_its_parts(days in 0..99u32, hours in 0..24u32, minutes in 0..60u32, mark in "[.:]") {
        let seconds = ((days * 24 + hours) * 60 + minutes) * 60 + 9;
        prop_assert_eq!(delay_of(&format!("{days}{mark}{hours}:{minutes:02}:09")), seconds);
    }

    #[test]
    fn a_sign_with_too_few_spaces_is_always_an_error(line in "[1-5 \t#xé]{1,14}") {
        let errors = errors(Some(Engine::ServUo), &[(SIGNS, format!("1 2 3 4 5 Dock\n{line}\n"))]);
        prop_assert!(line.matches(' ').count() >= 5 || !errors.is_empty());
    }

    #[test]
    fn checking_keeps_all_that_the_reader_reported(
        text in "(Static|Spawner|Teleporter|Hue|PointDest|MinDelay|0x|[0-9]|[ \t\n(),;=:é])*",
        engine in prop::sample::select(&Engine::ALL[..]),
    ) {
        let content = read(Some(engine), &[(CFG, format!("Static 1\n1 1 0\n\n{text}"))]);
        let checked = shardwright_check::check(&content, None);
        for reported in &content.diagnostics {
            let mut same_place = checked.iter().filter(|found| found.span == reported.span);
            prop_assert!(same_place.any(|found| found.code == reported.code));
        }
        let mut refusals = checked.iter().filter(|found| found.code == codes::SERVER_REFUSES);
        prop_assert!(refusals.all(|found| content.text_around(found.span).is_some()));
    }
}
