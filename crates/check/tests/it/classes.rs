//! The rules about classes, where a fixture cannot show them: counts, and any text as input.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shardwright_content::{Content, Diagnostic, Severity, codes};
use shardwright_formats::{ReadOptions, Source};

const HERON: &str = "public class Heron : BaseCreature { [Constructable] public Heron() { } }";

fn read(files: &[(&str, &str)]) -> Content {
    let files = files.iter().map(|&(path, text)| (path, text.to_owned()));
    let source = Source::embedded("shard", files);
    shardwright_formats::read(&[source], &ReadOptions::default()).unwrap()
}

/// What is said of the names in twenty spawners, each of which has them all.
fn about_names(script: &str, names: &[String]) -> Vec<Diagnostic> {
    let names = names.join(":");
    let spawners: String = (100..120)
        .map(|x| format!("*|{names}||||||{x}|100|0|1|5|10|6|6|1|4|0|0|0|0|0\n"))
        .collect();
    let content = read(&[
        ("Scripts/Fen.cs", script),
        ("Data/Monsters/Felucca/Fen.map", &spawners),
    ]);
    let mut found = shardwright_check::check(&content, None);
    found.retain(|own| [codes::SPAWN_NAME_UNKNOWN, codes::NAMES_UNCHECKED].contains(&own.code));
    found
}

fn otters(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("Otter{number}")).collect()
}

#[test]
fn a_few_names_that_some_scripts_lack_are_each_one_cause() {
    let found = about_names(HERON, &otters(3));
    assert_eq!(found.len(), 60);
    assert!(found.iter().all(|own| own.severity == Severity::Warning));
    let mut causes: Vec<_> = found.iter().filter_map(Diagnostic::cause).collect();
    causes.sort_unstable();
    causes.dedup();
    assert_eq!(causes, ["otter0", "otter1", "otter2"]);
}

#[test]
fn many_names_that_some_scripts_lack_are_one_note() {
    let found = about_names(HERON, &otters(40));
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].severity, Severity::Note);
    assert!(found[0].hint().ends_with("(40 in all)"));
}

#[test]
fn however_many_names_the_whole_scripts_lack_each_is_an_error() {
    let stock = "class BaseCreature : Mobile { } class BaseVendor { } class BaseWeapon { } \
                 class BaseRegion { } class Spawner { } class Static { }";
    let found = about_names(stock, &otters(40));
    assert_eq!(found.len(), 800);
    assert!(found.iter().all(|own| own.severity == Severity::Error));
}

#[rustfmt::skip]
const OF_ENTRIES: &[&str] = &[
    "Heron", "/", ",", "{", "}", "RND", "RNDSTRLIST", "ADD", "EQUIP", "ATTACH", "SAY", "&lt;", "&gt;",
    "@", "§", "#", ";", "*", ".", "[", "Hue", "0x", "7", " ", "é", "ARMOR", "SET",
];

#[rustfmt::skip]
const OF_SCRIPTS: &[&str] = &[
    "{ }", "( )", "(", ")", "{", "}", "[", "]", ";", ",", "<", ">", "=", ".", "if", "else", "try",
    "catch", "for", "new", "case", "is", "or", "var", "typeof", "CreateInstance", "Activator", "Enum",
    "Parse", "m_Type ==", "&&", "||", "\"Lit\"", "\"", "Heron", "public", "int", "set", "enum",
    "[Constructable]", "[SerializableField(0)]", "[CommandProperty(", "AccessLevel.",
];

fn text_of(pieces: &'static [&str], separator: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 0..24)
        .prop_map(move |chosen| chosen.join(separator))
}

proptest! {
    #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(16), ..Config::default() })]

    #[test]
    fn whatever_follows_a_sound_class_is_no_error(settings in text_of(OF_ENTRIES, "")) {
        let spawner = format!(
            "<Spawns><Points><Map>Felucca</Map><CentreX>9</CentreX><CentreY>9</CentreY>\
             <CentreZ>0</CentreZ><IsRunning>True</IsRunning>\
             <Objects2>Heron/Hue/1/{settings}:MX=1</Objects2></Points></Spawns>"
        );
        let content = read(&[("Scripts/Fen.cs", HERON), ("Spawns/fen.xml", &spawner)]);
        for found in shardwright_check::check(&content, None) {
            prop_assert!(found.severity < Severity::Error, "{found:?}");
        }
    }

    #[test]
    fn a_garbled_script_costs_no_other_its_classes(
        body in text_of(OF_SCRIPTS, " "),
        members in text_of(OF_SCRIPTS, " "),
    ) {
        let garbled = format!("class DecorationList {{ Item Construct() {{ {body} }} {members} }}");
        let content = read(&[
            ("Scripts/Fen.cs", HERON),
            ("Scripts/Garbled.cs", &garbled),
            ("Data/Decoration/Felucca/fen.cfg", "Static 0x0B90 (Lit)\n9 9 0"),
        ]);
        shardwright_check::check(&content, None);
        prop_assert!(content.classes().named("heron")[0].is_marked());
    }
}
