//! `list`, `show` and `roll`.

use serde_json::{Value, json};

use crate::support::Scratch;

const ITEMS: &str = "\
[base_cup]\n{\nid=0x0100\nweight=150\nmovable=1\ngood=4\n}
[TinCup]\n{\nget=base_cup\nname=tin\tcup\ncolor=12\n}
[llama]\n{\nid=0x0010 0x0020\n}
[LOOTLIST cups]\n{\n3|TinCup,2 4\n1|blank\n}
[SHOPLIST tinker]\n{\nsellitem=TinCup\nrshopitem=llama\n}";
const MOBILES: &str = "\
[llama]\n{\nid=0x00dc\n}
[pedlar]\n{\nid=0x0190\nname=Wat\nstr=20 30\nbackpack\npackitem=TinCup,5\nequipitem=base_cup\ncolor=33\nshoplist=tinker\n}";

fn shard() -> Scratch {
    Scratch::with(&[
        ("dfndata/items/i.dfn", ITEMS),
        ("dfndata/npc/n.dfn", MOBILES),
        ("shard.toml", "sources = ['dfndata']"),
    ])
}

fn values<const N: usize>(record: &Value, keys: [&str; N]) -> Value {
    keys.map(|key| record[key].clone()).into_iter().collect()
}

#[test]
fn list_resolves_inheritance_and_leaves_out_what_is_unset() {
    let items = shard().records(&["list", "items"]);
    let keys = [
        "id", "key", "line", "graphic", "name", "hue", "weight", "movable", "base",
    ];
    assert_eq!(
        values(&items[1], keys),
        json!([
            "tin_cup", "TinCup", 8, 256, "tin\tcup", 12, 1.5, true, "base_cup"
        ])
    );
    assert_eq!(
        items[2]["graphic"],
        json!({ "min": 16, "max": 32, "choices": [16, 32] })
    );
    assert_eq!(items[2].get("hue"), None);
}

#[test]
fn list_gives_rolled_values_and_loot_entries() {
    let shard = shard();
    assert_eq!(
        shard.records(&["list", "mobiles"])[1]["str"],
        json!({ "min": 20, "max": 30 })
    );
    let entries = json!([{ "item": "tin_cup", "weight": 3, "amount": { "min": 2, "max": 4 } }, { "weight": 1, "amount": 1 }]);
    assert_eq!(shard.records(&["list", "loot"])[0]["entries"], entries);
}

#[test]
fn tables_and_tsv_keep_one_record_a_line() {
    let shard = shard();
    let tsv = shard.ok(&["list", "items", "--format", "tsv"]).out;
    assert!(
        tsv.lines().all(|row| row.split('\t').count() == 10),
        "{tsv}"
    );
    assert!(
        tsv.contains("tin_cup\tTinCup\t256\ttin\\tcup\t12\t1.5\ttrue\tbase_cup\t"),
        "{tsv}"
    );
    let table = shard.ok(&["list", "items"]).out;
    assert!(
        table.starts_with("ID ") && table.contains("0x0010|0x0020") && !table.contains('\t'),
        "{table}"
    );
}

#[test]
fn every_kind_of_the_sample_can_be_listed() {
    let scratch = Scratch::with(&[]);
    let kinds = [
        ("spawners", "entries"),
        ("decorations", "graphic"),
        ("signs", "text"),
        ("teleporters", "destination"),
    ];
    for (kind, key) in kinds
        .into_iter()
        .chain([("locations", "category_path"), ("regions", "areas")])
    {
        let records = scratch.records(&["list", kind, "--sample"]);
        assert!(
            records[0].get(key).is_some()
                && records[0]["facet"].is_string()
                && records[0]["line"].is_u64(),
            "{kind}"
        );
    }
}

#[test]
fn show_says_where_each_value_comes_from_and_what_uses_it() {
    let shard = shard();
    let cup = shard.records(&["show", "tin cup"]).remove(0);
    let origins = cup["fields"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| values(row, ["field", "from", "line"]));
    let origins: Vec<Value> = origins.collect();
    for origin in [
        json!(["graphic", "base_cup", 3]),
        json!(["hue", "tin_cup", 12]),
        json!(["raw.good", "base_cup", 6]),
    ] {
        assert!(origins.contains(&origin), "{origins:?}");
    }
    let users: Vec<&Value> = cup["used_by"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| &row["value"])
        .collect();
    assert_eq!(users, ["cups", "tinker", "pedlar"]);

    let pedlar = shard.ok(&["show", "pedlar"]).out;
    assert!(
        [
            "20..30",
            "5 × tin_cup",
            "base_cup (hue=33)",
            "sells",
            "buys"
        ]
        .iter()
        .all(|line| pedlar.contains(line)),
        "{pedlar}"
    );
    assert!(shard.ok(&["show", "cups"]).out.contains("75.00%"));
}

#[test]
fn a_name_that_is_unknown_or_ambiguous_is_never_guessed() {
    let shard = shard();
    for command in ["show", "roll"] {
        let ran = shard.run(&[command, "llama"]);
        assert!(
            ran.code == 2 && ran.err.contains("item `llama`") && ran.err.contains("mobile `llama`"),
            "{}",
            ran.err
        );
        assert_eq!(
            shard.records(&[command, "llama", "--kind", "mobile"])[0]["body"],
            0xDC
        );
        let ran = shard.run(&[command, "peddlar"]);
        assert!(
            ran.code == 2 && ran.err.contains("did you mean `pedlar`?"),
            "{}",
            ran.err
        );
    }
    assert_eq!(shard.run(&["roll", "tinker"]).code, 2);
}

#[test]
fn a_mobile_is_rolled_with_its_equipment_pack_and_shop() {
    let pedlar = shard().records(&["roll", "pedlar"]).remove(0);
    assert!((20..=30).contains(&pedlar["str"].as_i64().unwrap()));
    assert_eq!(
        values(
            &pedlar["equipment"][0]["contents"][0],
            ["template", "amount"]
        ),
        json!(["tin_cup", 5])
    );
    assert_eq!(
        values(&pedlar["equipment"][1], ["template", "hue"]),
        json!(["base_cup", 33])
    );
    assert_eq!(
        [&pedlar["sells"][0]["item"], &pedlar["buys"][0]["item"]],
        ["tin_cup", "llama"]
    );
}

#[test]
fn followers_are_rolled_at_their_offsets() {
    let bank = "<1>\n<type NORMAL 25>\n<@@@ END @@@>\n<2>\n<type ITEM 1>\n<eq 100001 0 0 1 AT 2 -3 0>\n<@@@ END @@@>";
    let scratch = Scratch::with(&[("bank/templatestable.dat", bank)]);
    let den = scratch.records(&["roll", "2", "bank"]).remove(0);
    assert_eq!(
        values(&den["followers"][0], ["body", "dx", "dy", "dz"]),
        json!([25, 2, -3, 0])
    );
    assert!(
        scratch
            .ok(&["roll", "2", "bank"])
            .out
            .contains("beside at 2, -3, 0")
    );
}

#[test]
fn a_seed_gives_the_same_rolls_whatever_the_count() {
    let shard = shard();
    let rolls = |count, seed| shard.records(&["roll", "cups", "--count", count, "--seed", seed]);
    assert_eq!(rolls("600", "1")[..300], rolls("300", "1"));
    assert_ne!(rolls("300", "1"), rolls("300", "2"));
    let unseeded = shard.ok(&["roll", "cups", "--count", "50", "--format", "json"]);
    assert_eq!(
        unseeded.records(),
        rolls("50", unseeded.err.split_whitespace().last().unwrap())
    );
}

#[test]
fn many_rolls_of_a_table_are_tallied() {
    let out = shard()
        .ok(&["roll", "cups", "--count", "4000", "--seed", "1"])
        .out;
    let rows: Vec<Vec<&str>> = out
        .lines()
        .skip(1)
        .map(|row| row.split_whitespace().collect())
        .collect();
    let [cups, blanks] = [0, 1].map(|row| rows[row][1].parse::<u32>().unwrap());
    assert_eq!(
        (rows[0][0], rows[1][0], cups + blanks),
        ("tin_cup", "nothing", 4000)
    );
    assert!((2900..3100).contains(&cups), "{out}");
}

#[test]
fn a_roll_past_the_limit_fails_and_names_it() {
    let lists = "[pot]\n{\nid=1\n}\n[ITEMLIST a]\n{\npot\n}\n[ITEMLIST b]\n{\nITEMLIST=a,1000\n}\n[ITEMLIST c]\n{\nITEMLIST=b,1000\n}";
    let ran = Scratch::with(&[("dfndata/items/i.dfn", lists)]).run(&["roll", "c", "."]);
    assert!(
        ran.code == 1 && ran.err.contains("limit of 100000"),
        "{}",
        ran.err
    );
}

#[test]
fn nothing_stands_in_for_a_class_that_the_whole_server_lacks() {
    let spawner = r#"[{"$type": "Spawner", "map": "Felucca", "location": [9, 9, 0], "count": 4,
        "entries": [{"name": "Newt", "maxCount": 3}, {"name": "Kelpie", "maxCount": 1}]}]"#;
    let newt = "public class Newt : BaseCreature { [Constructible] public Newt() { Body = 52; } }";
    let the_rest = "class BaseCreature { } class BaseVendor { } class BaseWeapon { }
        class BaseRegion { } class Spawner { } class Static { }";
    for (rest, stand_ins) in [("", 1), (the_rest, 0)] {
        let scratch = Scratch::with(&[
            ("s/Data/Spawns/fen.json", spawner),
            ("s/Scripts/Newt.cs", newt),
            ("s/Scripts/Rest.cs", rest),
        ]);
        scratch.ok(&["generate", "s"]);
        let mobiles = scratch.records(&["query", "--kind", "mobile"]);
        let count = |template| {
            mobiles
                .iter()
                .filter(|mobile| mobile["template"] == template)
                .count()
        };
        assert_eq!((count("newt"), count("generic_npc")), (3, stand_ins));
    }
}
