//! Origin's template bank, through the commands.

use serde_json::{Value, json};

use crate::support::{Scratch, corpus};

const TABLE: &str = "<3>\n# Eel Monger\n<type SHOPKEEPER 400>\n<sex MALE>\n<name 1>\n<eq 5907 reeds 1>\n\
    <eq 2508 0 0 1 SELLABLE>\n<eq 3520 0 0 1 BUYABLE>\n<@@@ END @@@>\n\
    <9>\n# Eel Market\n<type ITEM 1>\n<eq 100003 0 0 -1 AT 2 -1 0>\n<@@@ END @@@>\n";

fn bank() -> Scratch {
    let names = "<1>\n<MALE Bram>\n<FEMALE Maud>\n<@@@ END @@@>";
    Scratch::with(&[
        ("bank/templatestable.dat", TABLE),
        ("bank/defines", "REEDS 70 70"),
        ("bank/namestable.dat", names),
    ])
}

#[test]
fn a_shopkeeper_rolls_the_same_by_number_and_by_name() {
    let scratch = bank();
    let made = scratch.records(&["roll", "3", "."]);
    assert_eq!(
        made,
        scratch.records(&["roll", "EelMonger", "bank/templatestable.dat"])
    );
    let monger = &made[0];
    assert_eq!(
        [&monger["name"], &monger["equipment"][0]["hue"]],
        [&json!("Bram"), &json!(70)]
    );
    assert_eq!(
        [
            &monger["sells"][0]["graphic"],
            &monger["buys"][0]["graphic"]
        ],
        [2508, 3520]
    );
}

#[test]
fn a_camp_has_its_members_at_their_offsets() {
    let ran = bank().ok(&["roll", "eel market", "."]);
    assert!(
        ran.out.contains("beside at 2, -1, 0: eel_monger \"Bram\""),
        "{}",
        ran.out
    );
}

#[test]
fn another_formats_spawner_finds_a_template() {
    let scratch = bank();
    scratch.write(
        "town.map",
        "*|EelMonger:9:EelMangler||||||900|900|0|1|5|10|9|4|1|1|0|0|0|0|0",
    );
    let diagnostics = scratch.records(&["check", "."]);
    assert_eq!(diagnostics.len(), 1, "{diagnostics:?}");
    assert!(
        diagnostics[0]["message"]
            .as_str()
            .unwrap()
            .contains("EelMangler")
    );
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn check_finds_as_many_defects_as_each_edition_is_known_to_have() {
    for (edition, known) in [("origin/original", 278), ("origin/corrected", 249)] {
        let findings = Scratch::with(&[]).records(&["check", &corpus(edition)]);
        let counts = findings
            .iter()
            .map(|finding| finding["count"].as_u64().unwrap());
        assert_eq!(counts.sum::<u64>(), known, "{edition}");
    }
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn ocllo_is_peopled_within_each_regions_limits() {
    let scratch = Scratch::with(&[]);
    let bank = corpus("origin/original");
    scratch.ok(&["generate", &bank, "--client", &corpus("client/ocllo")]);
    let world = scratch.records(&["query"]);
    let mut total = 0;
    for rule in scratch.records(&["list", "spawners", &bank]) {
        let spawner = world
            .iter()
            .find(|entity| entity["kind"] == "spawner" && entity["props"]["guid"] == rule["guid"])
            .unwrap();
        let spawns: Vec<&Value> = world
            .iter()
            .filter(|entity| entity["spawner"] == spawner["serial"])
            .collect();
        assert_eq!(spawns.len(), rule["count"], "{rule}");
        for (spawn, axis) in spawns.iter().flat_map(|spawn| [(spawn, "x"), (spawn, "y")]) {
            let [low, high] = [1, 2].map(|end| rule["areas"][0][format!("{axis}{end}")].as_i64());
            assert!((low..=high).contains(&spawn[axis].as_i64()), "{rule}");
        }
        total += spawns.len();
    }
    assert_eq!(total, 1048);
}
