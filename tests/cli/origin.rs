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

const TRAITS: &str = "
<1>\n# Bog Fiend\n<type NORMAL 9>\n<alignment CHAOTIC>\n<notoriety -125>\n<immunities ICE>
<immunities piercing>\n<immunities slashing>\n<immunities bashing>\n<immunities magic>
<resource production 12 0 LEATHER>\n<resource food 5 1 MEAT>
<eq 3937 MAGIC 25 10 50 0 0 1 SELFCONTAINED>\n<eq scroll MAGIC 10 1 9 0 0 1 SELFCONTAINED>\n<@@@ END @@@>
<2>\n# Otter\n<alignment NEUTRAL>\n<type NORMAL 205>\n<immunities slashing>\n<@@@ END @@@>
<3>\n# Reeve\n<type NORMAL 400>\n<alignment NEUTRAL>\n<karma 7>\n<notoriety !1d10>\n<@@@ END @@@>
<4>\n# Poacher\n<type NORMAL 401>\n<alignment NEUTRAL>\n<notoriety 1d4-9>\n<@@@ END @@@>
";

#[test]
fn alignment_notoriety_and_immunities_roll_and_export_as_their_counterparts() {
    let scratch = bank();
    scratch.write("bank/templatestable.dat", TRAITS);
    let fiend = &scratch.records(&["roll", "1", "bank"])[0];
    assert_eq!(fiend["yields"], json!({ "hides": 12 }));
    assert_eq!(fiend["raw"]["alignment"], "chaotic");

    scratch.ok(&["export", "bank", "--to", "moongate", "--out", "out"]);
    for source in ["bank", "out"] {
        let mobiles = scratch.records(&["list", "mobiles", source]);
        let field = |id: &str, key: &str| {
            let mobile = mobiles.iter().find(|mobile| mobile["id"] == id);
            mobile.unwrap()[key].clone()
        };
        assert_eq!(
            ["bog_fiend", "otter", "reeve", "poacher"].map(|id| field(id, "notoriety")),
            ["murderer", "attackable", "innocent", "attackable"]
        );
        let karma = ["bog_fiend", "reeve"].map(|id| field(id, "karma"));
        assert_eq!(karma, [-10_000, 7]);
        let poacher = field("poacher", "karma");
        assert_eq!([&poacher["min"], &poacher["max"]], [-640, -400]);
        assert_eq!(
            ["bog_fiend", "otter"].map(|id| field(id, "resistances")),
            [json!({ "cold": 100, "physical": 100 }), Value::Null]
        );
    }
}

#[test]
fn magic_items_drop_by_their_chance_and_a_class_of_them_is_named() {
    let scratch = bank();
    scratch.write("bank/templatestable.dat", TRAITS);
    assert_eq!(
        scratch.records(&["show", "1", "bank"])[0]["drops"],
        json!([
            { "item": "0x0F61", "graphic": 3937, "chance": 0.25, "mean": 0.25 },
            { "opaque": "scroll", "chance": 0.1, "mean": 0.1 },
        ])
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
