//! The era comes from the server's own settings.

use super::{BENCH, STOAT, count, findings, xml_points};
use crate::support::Scratch;

const EEL: &str = "[eel_lbr]\n{\nID=0x30\nSTR=11\n}\n[eel_se]\n{\nID=0x30\nSTR=44\n}\n\
    [eel]\n{\nGETLBR=eel_lbr\nGETSE=eel_se\n}\n";

fn era_script(value: &str) -> String {
    format!(
        "class CurrentExpansion {{ static readonly Expansion Expansion = {value};\n\
         public static void Configure() {{ Core.Expansion = Expansion; }} }}"
    )
}

/// What the summary of `check` says of the era.
fn era(scratch: &Scratch, arguments: &[&str]) -> String {
    let out = scratch.run(&[&["check"], arguments].concat()).out;
    let (_, rest) = out.split_once("Era: ").expect("the summary names the era");
    rest[..=rest.find(')').unwrap()].replace('\\', "/")
}

fn field(scratch: &Scratch, key: &str, name: &str, arguments: &[&str]) -> String {
    let mobiles = scratch.records(&[&["list", "mobiles"], arguments].concat());
    let mobile = mobiles.iter().find(|mobile| mobile["key"] == key).unwrap();
    mobile[name].to_string().replace('"', "")
}

#[test]
fn each_server_has_its_own_place_for_the_era() {
    let script = era_script("Expansion.UOR");
    let with_default = era_script("Config.GetEnum(\"Expansion.CurrentExpansion\", Expansion.HS)");
    for (path, text, wanted) in [
        (
            "Config/Expansion.cfg",
            "# CurrentExpansion=SE\n currentexpansion = uotd\n",
            "td",
        ),
        ("Scripts/Misc/CurrentExpansion.cs", &script, "uor"),
        ("Scripts/Own/Start.cs", &with_default, "hs"),
        (
            "Distribution/Configuration/expansion.json",
            r#"{"Id": 0, "Name": "None"}"#,
            "uo",
        ),
        (
            "Configuration/modernuo.json",
            r#"{"expansion": "ML"}"#,
            "ml",
        ),
        (
            "Configuration/modernuo.json",
            r#"{"settings": {"currentExpansion": "LBR"}}"#,
            "lbr",
        ),
        (
            "uox.ini",
            "[expansion settings]\n{\nCORESHARDERA=se // was lbr\n}\n",
            "se",
        ),
    ] {
        let scratch = Scratch::with(&[(path, text), ("Scripts/Stoat.cs", STOAT)]);
        assert_eq!(era(&scratch, &["."]), format!("{wanted} (from {path})"));
        assert_eq!(
            era(&scratch, &[".", "--era", "aos"]),
            "aos (as you named it)"
        );
    }
}

#[test]
fn a_setting_counts_only_if_the_scripts_read_it() {
    let scratch = Scratch::with(&[("Config/Expansion.cfg", "CurrentExpansion=T2A")]);
    let script = "Scripts/Misc/CurrentExpansion.cs";
    scratch.write(
        script,
        era_script("Config.GetEnum(\"Expansion.CurrentExpansion\", Expansion.EJ)"),
    );
    assert_eq!(era(&scratch, &["."]), "t2a (from Config/Expansion.cfg)");
    scratch.write(script, era_script("Expansion.SE"));
    assert_eq!(era(&scratch, &["."]), format!("se (from {script})"));
}

#[test]
fn tests_and_commands_that_set_an_era_do_not_count() {
    let command = "class Switch { void OnCommand() { Core.Expansion = Expansion.UOR; } }";
    let scratch = Scratch::with(&[
        ("Projects/Content/Switch.cs", command),
        (
            "Projects/Content.Tests/Fixture.cs",
            &era_script("Expansion.T2A"),
        ),
    ]);
    assert!(era(&scratch, &["."]).contains("the default"));
}

#[test]
fn a_part_of_a_tree_has_the_era_of_the_whole() {
    let scratch = Scratch::with(&[
        ("shard/Config/Expansion.cfg", "CurrentExpansion=UOR"),
        ("shard/Scripts/Animals/Stoat.cs", STOAT),
        ("shard/Data/Decoration/Malas/park.cfg", BENCH),
        ("shard/Tools/Stoat.cs", STOAT),
        ("shard/nested/Scripts/Stoat.cs", STOAT),
    ]);
    for sources in [
        &["shard/Data", "shard/Scripts"][..],
        &["shard/Scripts/Animals/Stoat.cs"],
        &["shard/Data/Decoration/Malas"],
    ] {
        assert_eq!(
            era(&scratch, sources),
            "uor (from shard/Config/Expansion.cfg)"
        );
    }
    for unrelated in ["shard/Tools", "shard/nested", "shard/nested/Scripts"] {
        assert!(
            era(&scratch, &[unrelated]).contains("the default"),
            "{unrelated}"
        );
    }
}

#[test]
fn two_servers_among_the_sources_each_keep_their_own_era() {
    let scratch = Scratch::with(&[
        ("uox/uox.ini", "CORESHARDERA=se"),
        ("uox/dfndata/npc/eel.dfn", EEL),
        ("serv/Config/Expansion.cfg", "CurrentExpansion=T2A"),
        ("serv/Scripts/Stoat.cs", STOAT),
    ]);
    assert_eq!(field(&scratch, "eel", "str", &["uox/dfndata"]), "44");
    assert_eq!(field(&scratch, "eel", "str", &["uox", "serv"]), "44");
    assert_eq!(field(&scratch, "Stoat", "hits", &["serv", "uox"]), "100");
    assert_eq!(
        field(&scratch, "eel", "str", &["uox", "--era", "lbr"]),
        "11"
    );
}

#[test]
fn an_era_that_the_server_does_not_have_is_reported() {
    let scratch = Scratch::with(&[("uox.ini", "CORESHARDERA=ej"), ("dfndata/npc/eel.dfn", EEL)]);
    assert_eq!(findings(&scratch, "bad-value", &["."]), ["warning uox.ini"]);
    assert_eq!(field(&scratch, "eel", "str", &["."]), "11");
}

#[test]
fn a_changed_era_is_told_reaches_the_creatures_and_can_be_taken_back() {
    let scratch = Scratch::with(&[
        ("Scripts/Stoat.cs", STOAT),
        ("Spawns/heath.xml", &xml_points([5])),
    ]);
    let stoat = || {
        let mobile = scratch.records(&["query", "--kind", "mobile"]).remove(0);
        (mobile["serial"].clone(), mobile["props"]["hits"].clone())
    };
    scratch.ok(&["generate", "."]);
    let (serial, hits) = stoat();
    assert_eq!(hits, 60);

    scratch.write("Config/Expansion.cfg", "CurrentExpansion=T2A");
    let out = scratch.ok(&["generate"]).out;
    assert!(out.contains("took the era t2a from "), "{out}");
    assert_eq!(stoat(), (serial.clone(), 100.into()));
    assert!(!scratch.ok(&["generate"]).out.contains(" era "));

    scratch.write("Config/Expansion.cfg", "CurrentExpansion=SA");
    let out = scratch.ok(&["generate"]).out;
    assert!(out.contains("changed the era from t2a to sa"), "{out}");
    assert_eq!(stoat().1, 60);
    scratch.ok(&["undo"]);
    assert_eq!(stoat(), (serial, 100.into()));

    scratch.ok(&["generate", "--era", "ej"]);
    assert_eq!(stoat().1, 60);
}

#[test]
fn an_expansions_decorations_come_with_its_era() {
    let scratch = Scratch::with(&[
        ("Data/Decoration/Felucca/park.cfg", BENCH),
        ("Data/Mondain's Legacy/Malas/grove.cfg", BENCH),
        ("Config/Expansion.cfg", "CurrentExpansion=ML"),
    ]);
    scratch.write("Data/Decoration/Wrong/maze.cfg", "Static 0x0B2C\n5 5 0");
    assert_eq!(count(&scratch, "decorations", &[".", "--era", "sa"]), 4);
    scratch.ok(&["generate", "."]);
    scratch.write("Config/Expansion.cfg", "CurrentExpansion=SE");
    assert_eq!(count(&scratch, "decorations", &["."]), 1);
    assert_eq!(count(&scratch, "decorations", &[".", "--set", "ml"]), 2);
    let out = scratch.ok(&["generate"]).out;
    assert!(out.contains("left out the set `ml`"), "{out}");
}

#[test]
fn runuo_1_has_a_switch_for_each_expansion() {
    let switch = |name: &str, is_on: bool| {
        format!(
            "public class {name} {{ private const bool Enabled = {is_on}; \
             public static void Configure() {{ Core.{name} = Enabled; }} }}"
        )
    };
    for (has_aos, has_se, wanted) in [
        (false, false, "lbr (from Scripts/AOS.cs)"),
        (true, false, "aos (from Scripts/AOS.cs)"),
        (true, true, "se (from Scripts/Misc/SE.cs)"),
    ] {
        let scratch = Scratch::with(&[
            ("Scripts/AOS.cs", &switch("AOS", has_aos)),
            ("Scripts/Misc/SE.cs", &switch("SE", has_se)),
            ("Scripts/Stoat.cs", STOAT),
        ]);
        assert_eq!(era(&scratch, &["."]), wanted);
        scratch.write("Scripts/Own/Start.cs", era_script("Expansion.UOR"));
        assert_eq!(era(&scratch, &["."]), "uor (from Scripts/Own/Start.cs)");
    }
}
