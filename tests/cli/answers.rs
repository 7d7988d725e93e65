//! What drops, who trades it and where creatures live: `show`, `list drops`, `list regions`,
//! `--unused` and `--region`.

use serde_json::{Value, json};

use crate::support::{Scratch, corpus};

const ITEMS: &str = "
[pearl]\n{\nid=0x0F7A\nvalue=30 10\n}
[pouch]\n{\nid=0x0E79\npackitem=pearl,2\n}
[reed]\n{\nid=0x0C99\nvalue=4 2\n}
[crest]\n{\nid=0x2044\nlayer=11\n}
[steed]\n{\nid=0x3E9F\nlayer=25\n}
[LOOTLIST shore]\n{\n1|pouch\n2|reed,3\n1|blank\n}
[SHOPLIST trinkets]\n{\nsellitem=pearl\nrshopitem=pearl\nsellitem=reed\nvalue=6\n}
[SHOPLIST fence]\n{\nrshopitem=pearl\nvalue=40\n}
";

const NPCS: &str = "
[bird]\n{\nid=0x0006\n}
[heron]\n{\nget=bird\nequipitem=crest\nequipitem=steed\ngold=0 9\nloot=shore,2\n}
[otter]\n{\nid=0x00CD\npackitem=pearl\n}
[kraken]\n{\nid=0x004D\n}
[jeweller]\n{\nid=0x0190\nshopkeeper\nshoplist=trinkets\n}
[fence]\n{\nid=0x0190\nshopkeeper\nshoplist=fence\n}
[NPCLIST marsh]\n{\n3|heron\n1|otter\n}
[NPCLIST deep]\n{\nkraken\n}
";

const SPAWNS: &str = "
[REGIONSPAWN 1]\n{\nname=Reeds\nx1=100\ny1=100\nx2=109\ny2=109\nnpclist=marsh\nmaxnpcs=8\n}
[REGIONSPAWN 2]\n{\nname=Stall\nx1=300\ny1=300\nx2=301\ny2=301\nnpc=jeweller\nmaxnpcs=1\n}
";

fn marsh() -> Scratch {
    Scratch::with(&[
        ("shard/dfndata/items/marsh.dfn", ITEMS),
        ("shard/dfndata/npc/marsh.dfn", NPCS),
        ("shard/dfndata/spawn/marsh.dfn", SPAWNS),
    ])
}

/// Some keys of each record, as a list of lists.
fn columns(records: &[Value], keys: &[&str]) -> Value {
    let row = |record: &Value| -> Value { keys.iter().map(|key| record[key].clone()).collect() };
    records.iter().map(row).collect()
}

fn section(shown: &Value, name: &str, keys: &[&str]) -> Value {
    columns(shown[name].as_array().unwrap(), keys)
}

#[test]
fn drops_count_loot_gold_and_what_is_in_containers_but_no_hair_or_mount() {
    let drops = marsh().records(&["list", "drops", "shard"]);
    assert_eq!(
        columns(&drops, &["mobile", "item", "graphic", "chance", "mean"]),
        json!([
            ["heron", "0x0EED", 0x0EED, 0.9, 4.5],
            ["heron", "reed", 0x0C99, 0.75, 3],
            ["heron", "pearl", 0x0F7A, 0.4375, 1],
            ["heron", "pouch", 0x0E79, 0.4375, 0.5],
            ["otter", "pearl", 0x0F7A, 1, 1],
        ])
    );
}

#[test]
fn a_creature_shows_its_gold_its_worth_and_its_spawners() {
    let scratch = marsh();
    let heron = &scratch.records(&["show", "heron", "shard"])[0];
    // The fence pays 20 for the pearl, and nobody buys the rest.
    assert_eq!([&heron["mean_gold"], &heron["worth"]], [4.5, 24.5]);
    assert_eq!(heron["population"], 6);
    let spawns = section(heron, "spawns", &["spawner", "facet", "mean"]);
    assert_eq!(spawns, json!([["Reeds", "Felucca", 6]]));

    let table = scratch.ok(&["show", "heron", "shard"]).out;
    assert!(table.contains("pearl   0x0F7A   43.75%  1\n"), "{table}");
    assert!(table.contains("\nMean gold: 4.5\n"), "{table}");
    let tsv = scratch
        .ok(&["show", "heron", "shard", "--format", "tsv"])
        .out;
    assert!(tsv.contains("\ntotals\tworth\t24.5\t"), "{tsv}");
    assert!(tsv.contains("\ndrops\treed\t{\"item\":\"reed\","), "{tsv}");
}

#[test]
fn an_item_shows_who_drops_sells_and_buys_it() {
    let pearl = &marsh().records(&["show", "pearl", "shard"])[0];
    assert_eq!(
        section(pearl, "dropped_by", &["mobile", "chance"]),
        json!([["otter", 1], ["heron", 0.4375]])
    );
    assert_eq!(
        section(pearl, "traded_by", &["mobile", "trade", "price"]),
        json!([
            ["jeweller", "sells", 30],
            ["fence", "buys", 20],
            ["jeweller", "buys", 10]
        ])
    );
}

#[test]
fn a_ware_has_the_price_of_its_line_or_else_of_its_item() {
    let scratch = marsh();
    let shops = scratch.records(&["list", "shops", "shard"]);
    assert_eq!(
        section(&shops[0], "entries", &["item", "trade", "price"]),
        json!([
            ["pearl", "sells", 30],
            ["pearl", "buys", 10],
            ["reed", "sells", 6]
        ])
    );
    let jeweller = &scratch.records(&["show", "jeweller", "shard"])[0];
    assert_eq!(jeweller["shop"][1]["value"]["price"], 6);
    let table = scratch.ok(&["show", "jeweller", "shard"]).out;
    assert!(table.contains("reed (price=6 shop=trinkets)"), "{table}");
}

#[test]
fn a_creature_is_unused_unless_a_spawner_leads_to_it() {
    let scratch = marsh();
    let unused = scratch.records(&["list", "mobiles", "--unused", "shard"]);
    assert_eq!(columns(&unused, &["key"]), json!([["kraken"], ["fence"]]));
    assert_eq!(scratch.run(&["list", "items", "--unused", "shard"]).code, 2);
}

#[test]
fn what_is_killed_at_the_console_leaves_what_is_listed() {
    const DEATHS: usize = 40;
    let scratch = marsh();
    let adds = "add heron Felucca 500 500 0\n".repeat(DEATHS);
    let kills: String = (1..=DEATHS)
        .map(|serial| format!("kill {serial}\n"))
        .collect();
    let ran = scratch.pipe(&["console", "shard", "--no-generate"], &(adds + &kills));
    assert_eq!(ran.code, 0, "{ran:?}");

    let graphics = |records: Vec<Value>| {
        let graphics = records
            .iter()
            .map(|record| record["graphic"].as_u64().unwrap());
        graphics.collect::<std::collections::BTreeSet<u64>>()
    };
    let mut left = scratch.records(&["query"]);
    left.retain(|entity| entity["held"] == true);
    let mut listed = scratch.records(&["list", "drops", "shard"]);
    listed.retain(|drop| drop["mobile"] == "heron");
    assert_eq!(graphics(left), graphics(listed));
}

/// A hooked region of two overlapping rectangles, a room in it, and a namesake on another facet.
fn hook() -> Scratch {
    let rect = |x1, y1, x2, y2| json!({ "x1": x1, "y1": y1, "x2": x2, "y2": y2 });
    let regions = json!([
        { "Map": "Felucca", "Name": "The Hook", "Area": [rect(0, 0, 100, 10), rect(0, 0, 10, 100)] },
        { "Map": "Felucca", "Name": "Hut", "Area": [rect(2, 2, 6, 7)] },
        { "Map": "Trammel", "Name": "The Hook", "Area": [rect(200, 200, 210, 210)] },
    ]);
    let spawner = |name: &str, map: &str, x: i32, y: i32, count: u32| {
        json!({
            "$type": "Spawner", "name": name, "map": map, "location": [x, y, 0], "count": count,
            "homeRange": 5, "entries": [{ "name": "Crab", "maxCount": count }],
        })
    };
    let mut wide = spawner("wide", "Felucca", 50, 50, 100);
    wide["spawnBounds"] = json!({ "x": 0, "y": 0, "z": -128, "w": 100, "h": 100, "d": 256 });
    wide.as_object_mut().unwrap().remove("homeRange");
    let spawners = json!([
        spawner("hut", "Felucca", 3, 3, 2),
        spawner("arm", "Felucca", 90, 5, 17),
        wide,
        spawner("twin", "Trammel", 205, 205, 1),
    ]);
    Scratch::with(&[
        ("shard/Data/regions.json", &regions.to_string()),
        ("shard/Data/Spawns/crabs.json", &spawners.to_string()),
    ])
}

#[test]
fn a_region_has_the_spawners_in_it_and_its_share_of_wider_ones() {
    let regions = hook().records(&["list", "regions", "shard"]);
    assert_eq!(
        columns(
            &regions,
            &["name", "tiles", "spawners", "population", "density"]
        ),
        json!([
            ["The Hook", 1900, 3, 38, 20],
            ["Hut", 20, 2, 2.2, 110],
            ["The Hook", 100, 1, 1, 10]
        ])
    );
}

#[test]
fn a_region_narrows_what_an_area_does_to_its_own_tiles() {
    let scratch = hook();
    let places = |more: &[&str]| {
        let found = scratch.records(&[&["query", "--kind", "spawner"], more].concat());
        columns(&found, &["x"])
    };
    let generate = ["generate", "shard", "--only", "spawners"];
    scratch.ok(&[&generate[..], &["--region", "hut"]].concat());
    assert_eq!(places(&[]), json!([[3]]));
    scratch.ok(&generate);
    assert_eq!(places(&["--region", "the_hook"]), json!([[3], [90], [205]]));
    let on_trammel = ["--region", "The Hook", "--facet", "Trammel"];
    assert_eq!(places(&on_trammel), json!([[205]]));
    let counted = scratch.ok(&["query", "--region", "The Hook", "--count"]);
    assert_eq!(counted.out, "3\n");

    let export = ["export", "shard", "--to", "modernuo", "--out", "out"];
    scratch.ok(&[&export[..], &["--region", "Hut"]].concat());
    let exported = scratch.records(&["list", "spawners", "out"]);
    assert_eq!(columns(&exported, &["name"]), json!([["hut"]]));

    let drawn = scratch.ok(&["map", "--png", "a.png", "--scale", "2", "--region", "Hut"]);
    assert!(drawn.out.contains("8x10 pixels"), "{drawn:?}");

    let misspelt = scratch.run(&["generate", "--region", "The Hok"]);
    assert_eq!(misspelt.code, 2);
    assert!(misspelt.err.contains("did you mean `The Hook`?"));
}

#[test]
fn an_export_of_one_region_takes_nothing_from_a_whole_one() {
    let scratch = hook();
    let export = ["export", "shard", "--to", "modernuo", "--out", "out"];
    scratch.ok(&export);
    scratch.run(&[&export[..], &["--region", "Hut"]].concat());
    assert_eq!(scratch.records(&["list", "spawners", "out"]).len(), 4);
}

/// A creature with loot packs, and the spawner that keeps it.
fn write_newt(scratch: &Scratch, hits: u32, loot: &str) {
    let script = r#"
        namespace Server {
            public class LootPack {
                public static readonly LootPack Tin = new LootPack(new[] {
                    new LootPackEntry(true, Gold, 100.00, "3d6+10") });
                public static readonly LootPack Urn = new LootPack(new[] {
                    new LootPackEntry(true, Gold, 100.00, "5d20+900") });
            }
        }
        namespace Server.Mobiles {
            public class Newt : BaseCreature {
                [Constructable]
                public Newt() : base(AIType.AI_Melee, FightMode.Closest, 10, 1, 0.2, 0.4) {
                    Name = "a newt"; Body = 81; SetHits(HITS);
                }
                public override void GenerateLoot() { AddLoot(LOOT); }
            }
        }"#;
    let script = script.replace("HITS", &hits.to_string());
    scratch.write("pond/Scripts/Newt.cs", script.replace("LOOT", loot));
    scratch.write(
        "pond/Spawns/pond.xml",
        "<Spawns><Points><Name>pond</Name><Map>Felucca</Map><CentreX>70</CentreX>\
         <CentreY>80</CentreY><CentreZ>0</CentreZ><IsRunning>True</IsRunning>\
         <MaxCount>1</MaxCount><Objects2>Newt:MX=1</Objects2></Points></Spawns>",
    );
}

/// The amount of each object, all of which must be gold.
fn piles(objects: &[Value], amount: impl Fn(&Value) -> &Value) -> Vec<i64> {
    assert!(objects.iter().all(|pile| pile["graphic"] == 0x0EED));
    let amounts = objects.iter().map(|pile| amount(pile).as_i64().unwrap());
    amounts.collect()
}

#[test]
fn a_scripted_creature_rolls_and_dies_with_the_gold_of_its_current_packs() {
    let scratch = Scratch::with(&[]);
    write_newt(&scratch, 300, "LootPack.Tin, 2");
    let newt = &scratch.records(&["roll", "Newt", "pond", "--seed", "1"])[0];
    let rolled = piles(newt["loot"].as_array().unwrap(), |pile| &pile["amount"]);
    assert!(matches!(rolled[..], [13..=28, 13..=28]), "{rolled:?}");
    let shown = &scratch.records(&["show", "Newt", "pond"])[0];
    assert_eq!(shown["mean_gold"], 41);

    scratch.ok(&["generate", "pond"]);
    write_newt(&scratch, 30, "LootPack.Urn, 3");
    let changes = scratch.records(&["generate", "--dry-run"]);
    let change = changes.iter().find(|change| change["kind"] == "mobile");
    let [old, new] = ["old", "new"].map(|side| &change.unwrap()[side]["props"]);
    assert_eq!([&old["hits"], &new["hits"]], [300, 30]);
    assert_ne!(old["loot"], new["loot"]);

    let ran = scratch.pipe(&["console", "pond"], "kill 1\n");
    assert_eq!(ran.code, 0, "{ran:?}");
    let mut left = scratch.records(&["query"]);
    left.retain(|entity| entity["held"] == true);
    let dropped = piles(&left, |pile| &pile["props"]["amount"]);
    assert_eq!(dropped.len(), 3);
    assert!(dropped.iter().all(|amount| (905..=1000).contains(amount)));
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn stock_uox3_pays_for_a_cheap_dye_by_the_line_of_a_dear_one() {
    let arguments = ["show", "hairdye", &corpus("uox3"), "--kind", "item"];
    let dye = &Scratch::with(&[]).records(&arguments)[0];
    let offers = section(dye, "traded_by", &["mobile", "trade", "price"]);
    let offers = offers.as_array().unwrap();
    assert!(offers.contains(&json!(["f_hairstylist", "sells", 50])));
    assert!(offers.contains(&json!(["f_hairstylist", "buys", 15_000])));
}
