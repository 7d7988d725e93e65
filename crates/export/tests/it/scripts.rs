//! Templates as C#, and what reading that C# gives.

use std::collections::BTreeMap;

use shardwright_content::{
    Content, DropOdds, Field, Kind, Market, Reference, Slot, Template, Thing, Value,
};
use shardwright_export::{Selection, Subject};
use shardwright_formats::ReadOptions;
use shardwright_servers::{ItemSort, StockItem};

use crate::support::{Exported, count, dfn, read, read_corpus};

pub const SERVERS: [&str; 3] = ["servuo", "modernuo", "runuo"];

pub fn shard() -> Content {
    let items = dfn(&[
        "cutlass; id=0x1441; name=boarding blade; layer=1; damage=7 19; spd=40; value=30 12",
        "odd_axe; id=0x3000; layer=2; damage=4 6",
        "cap; id=0x1db9; layer=6; def=9",
        "lamp; id=0x0a25; name=dark lantern; value=8 3",
        "coin; id=0x0eed; name=gold coin; pileable=1",
        "bead; id=0x3001; name=bead; pileable=1",
        "long_hair; id=0x203c; layer=11",
        "spare; id=0x3002",
        "ITEMLIST blades; cutlass; odd_axe",
        "LOOTLIST booty; 3|blank; 1|bead,2 6; 4|coin,10",
        "SHOPLIST fence; sellitem=lamp; rshopitem=cutlass",
    ]);
    let npcs = dfn(&[
        "base_crew; str=60 80; dex=50; int=20 30; hpmax=90; damage=3 9; def=11; tactics=455 700",
        "he; get=base_crew; id=0x190; name=Jack; equipitem=long_hair; color=0x455",
        "she; get=base_crew; id=0x191; name=Jill",
        "crew; get=he she",
        "smuggler_boss; get=he she; title=the boss; fame=900; npcai=11; flag=evil; equipitem=cap; \
         color=0x21; equipitem=cutlass; gold=100 200; loot=booty,2",
        "gull; id=6; name=a gull; str=5; dex=30; int=5; totame=291; controlslots=1; npcai=6",
        "fence; get=she; shopkeeper; shoplist=fence",
        "teller; get=he; npcai=8",
        "NPCLIST shore; 3|gull; crew",
    ]);
    let area = "x1=10; y1=10; x2=20; y2=20; world=0; maxnpcs=4; mintime=1; maxtime=2";
    let spawns = dfn(&[
        &format!("REGIONSPAWN 1; {area}; npc=smuggler_boss"),
        &format!(
            "REGIONSPAWN 2; {}; npclist=shore",
            area.replace("=20", "=40")
        ),
    ]);
    read(&[
        ("dfndata/items/goods.dfn", &items),
        ("dfndata/npc/crew.dfn", &npcs),
        ("dfndata/spawn/shore.dfn", &spawns),
    ])
}

/// Reads an export's scripts beside a stand-in for the server's.
pub fn with_server(export: &Exported) -> Content {
    let mut server =
        "class BaseVendor : BaseCreature { BaseVendor(string title) : base(AIType.AI_Vendor) { } }
        class Banker : BaseVendor { Banker() : base(null) { } }
        class AnimalTrainer : BaseVendor { AnimalTrainer() : base(null) { } }"
            .to_owned();
    for item in StockItem::all() {
        let base = match item.sort {
            ItemSort::Container => "Container",
            _ => "Item",
        };
        let (class, graphic) = (item.class, item.graphic());
        server +=
            &format!("\nclass {class} : {base} {{ public {class}() : base({graphic}) {{ }} }}");
    }
    let scripts = export
        .files
        .iter()
        .filter(|(path, _)| path.ends_with(".cs"));
    let mut files: Vec<_> = scripts.map(|(path, text)| (&path[..], &text[..])).collect();
    files.push(("Server.cs", &server));
    read(&files)
}

pub fn template<'c>(content: &'c Content, kind: Kind, key: &str) -> &'c Template {
    let found = content.template(&Reference::literal(kind, key));
    found.unwrap_or_else(|| panic!("no {key}"))
}

/// How much of each graphic a death leaves on average, in thousandths.
pub fn drops(content: &Content, mobile: &str) -> BTreeMap<i64, i64> {
    let haul = DropOdds::new(content).of_death(template(content, Kind::Mobile, mobile));
    let mut means = BTreeMap::new();
    for drop in haul.unwrap().drops {
        let graphic = match drop.thing {
            Thing::Template(item) => content
                .resolve(item)
                .get(&Field::Graphic)
                .and_then(Value::as_integer),
            Thing::Graphic(graphic) => Some(graphic.into()),
            Thing::Opaque(_) => None,
        };
        *means.entry(graphic.unwrap()).or_default() += (drop.mean * 1000.0).round() as i64;
    }
    means.remove(&0x0E75);
    means
}

/// The written classes, without the placing command.
pub fn code(export: &Exported) -> String {
    let files = export.files.iter();
    let scripts = files.filter(|(path, _)| path.ends_with(".cs") && !path.contains("/Placing/"));
    scripts.map(|(_, text)| text.as_str()).collect()
}

#[test]
fn a_class_reads_back_as_its_template() {
    let source = shard();
    for server in SERVERS {
        let back = with_server(&Exported::whole(&source, server));
        let boss = back.resolve(template(&back, Kind::Mobile, "ImportedSmugglerBoss"));
        let numbers = [
            (Field::Body, (0x190, 0x191)),
            (Field::Strength, (60, 80)),
            (Field::Hits, (90, 90)),
            (Field::MinDamage, (3, 3)),
            (Field::MaxDamage, (9, 9)),
            (Field::Armor, (11, 11)),
            (Field::Fame, (900, 900)),
            (Field::Skill("tactics".into()), (455, 700)),
            (Field::HairStyle, (0x203C, 0x203C)),
            (Field::HairHue, (0x455, 0x455)),
        ];
        for (field, bounds) in numbers {
            assert_eq!(
                boss.get(&field).and_then(Value::bounds),
                Some(bounds),
                "{field}"
            );
        }
        let words = [Field::Title, Field::Ai, Field::FightMode, Field::Notoriety];
        assert_eq!(
            words.map(|field| boss.get(&field).cloned()),
            ["the boss", "Mage", "Closest", "murderer"].map(|word| Some(Value::text(word)))
        );
        let expected = [
            (0x0EED, 160_000),
            (0x1441, 1000),
            (0x1DB9, 1000),
            (0x3001, 1000),
        ];
        assert_eq!(drops(&source, "smuggler_boss"), expected.into());
        assert_eq!(drops(&back, "ImportedSmugglerBoss"), expected.into());

        let gull = back.resolve(template(&back, Kind::Mobile, "ImportedGull"));
        assert_eq!(gull.get(&Field::TameSkill), Some(&Value::number(291)));
    }
}

#[test]
fn each_variant_keeps_its_fields_together() {
    let back = with_server(&Exported::whole(&shard(), "servuo"));
    let mut shares = BTreeMap::new();
    for (share, boss) in back.variants(template(&back, Kind::Mobile, "ImportedSmugglerBoss"), 64) {
        let body = boss.get(&Field::Body).and_then(Value::as_integer);
        let name = boss.get(&Field::Name).and_then(Value::as_text).cloned();
        *shares.entry((body.unwrap(), name.unwrap())).or_default() += share;
    }
    let half = |body: i64, name: &str| ((body, name.into()), 0.5);
    assert_eq!(shares, [half(0x190, "Jack"), half(0x191, "Jill")].into());
}

#[test]
fn a_vendor_has_its_shop() {
    for server in SERVERS {
        let back = with_server(&Exported::whole(&shard(), server));
        let market = Market::new(&back);
        for (item, trade, price) in [
            ("ImportedLamp", Slot::Sells, 8),
            ("ImportedCutlass", Slot::Buys, 12),
        ] {
            let offers = market.offers(Thing::Template(template(&back, Kind::Item, item)));
            let offers: Vec<_> = offers
                .into_iter()
                .map(|offer| (offer.vendor.key.as_str(), offer.trade, offer.price))
                .collect();
            assert_eq!(offers, [("ImportedFence", trade, Some(price.into()))]);
        }
    }
}

#[test]
fn a_class_derives_from_the_servers_own_of_its_sort() {
    let export = Exported::whole(&shard(), "servuo");
    let code = code(&export);
    for expected in [
        "class ImportedCutlass : Cutlass",
        "MaxDamage = 19;",
        "class ImportedCap : LeatherCap",
        "BaseArmorRating = 9;",
        "class ImportedLamp : Lantern",
        "class ImportedBead : Item",
        "class ImportedTeller : Banker",
        "new Gold { Amount = 10 }",
    ] {
        assert!(code.contains(expected), "{expected}");
    }
    assert!(!code.contains("ImportedCoin") && !code.contains("ImportedSpare"));
    let lost = |what| count(&export.report.losses, what);
    assert_eq!(
        ["an item that nothing", "`max_damage`", "`skills"].map(lost),
        [2, 0, 0]
    );
}

#[test]
fn each_server_saves_its_classes_in_its_own_way() {
    let [servuo, modernuo, runuo] = SERVERS.map(|server| code(&Exported::whole(&shard(), server)));
    let classes = servuo.matches("[Constructable]").count();
    assert_eq!(classes, 10);
    // RunUO's compiler knows no C# 6.
    assert!(servuo.contains("=>") && !runuo.contains("=>") && !runuo.contains("{ get; }"));
    for needed in [
        "(Serial serial) : base(serial)",
        "base.Serialize(",
        "base.Deserialize(",
    ] {
        assert_eq!(servuo.matches(needed).count(), classes);
    }
    for needed in [
        "[Constructible]",
        "[SerializationGenerator(0, false)]",
        "partial class",
    ] {
        assert_eq!(modernuo.matches(needed).count(), classes);
    }
}

#[test]
fn spawners_name_the_classes_with_the_odds_of_their_lists() {
    let spawners = Selection {
        only: vec![Subject::Spawners],
        ..Selection::default()
    };
    for selection in [Selection::default(), spawners] {
        let export = Exported::part(&shard(), "modernuo", &selection);
        let entries = export
            .back
            .spawners
            .iter()
            .flat_map(|spawner| spawner.rule.entries());
        let entries: Vec<_> = entries
            .map(|entry| format!("{} {}", entry.target, entry.weight.unwrap()))
            .collect();
        let expected = [
            "ImportedSmugglerBoss 1",
            "ImportedGull 750",
            "ImportedHe 125",
            "ImportedShe 125",
        ];
        assert_eq!(entries, expected);
        let lacking = count(&export.report.cautions, "--server");
        assert_eq!(lacking, if code(&export).is_empty() { 4 } else { 0 });
    }
}

#[test]
fn awkward_names_stay_apart_and_text_stays_a_string() {
    let name = "\"); Kill(); /* \\ \u{e9}\u{2028}\u{1F409}";
    let ids = ["a_b", "ab", "class", "9 lives", "helpers", "\u{9f8d}"];
    let mobiles =
        ids.map(|id| serde_json::json!({ "type": "mobile", "id": id, "body": 1, "name": name }));
    let file = serde_json::json!(mobiles).to_string();
    let source = read(&[("moongate_data/templates/mobiles/odd.json", &file)]);
    for server in SERVERS {
        let export = Exported::whole(&source, server);
        assert!(code(&export).is_ascii());
        let back = with_server(&export);
        let mut classes = Vec::new();
        for mobile in back.templates_of(Kind::Mobile) {
            assert_eq!(
                back.resolve(mobile).get(&Field::Name),
                Some(&Value::text(name))
            );
            classes.push(mobile.key.trim_start_matches("Imported"));
        }
        assert_eq!(
            classes,
            ["AB", "Ab_2", "Class", "9Lives", "Helpers", "Unnamed"]
        );
    }
}

#[test]
fn loot_that_leads_back_to_itself_is_cut_and_reported() {
    let items = dfn(&[
        "bead; id=0x3001",
        "LOOTLIST again; 1|bead; 1|LOOTLIST=again",
    ]);
    let npcs = dfn(&["rat; id=0xee; loot=again"]);
    let source = read(&[
        ("dfndata/items/a.dfn", &items),
        ("dfndata/npc/a.dfn", &npcs),
    ]);
    let export = Exported::whole(&source, "servuo");
    assert_eq!(count(&export.report.losses, "leads back to itself"), 1);
    assert_eq!(
        drops(&with_server(&export), "ImportedRat"),
        [(0x3001, 500)].into()
    );
}

#[test]
fn a_bag_within_a_bag_still_has_its_gold() {
    let to = |id: &str| serde_json::json!({ "reference": { "kind": "item", "name": id } });
    let gold_or_bag = [serde_json::json!({ "graphic": 0x0EED }), to("bag")]
        .map(|value| serde_json::json!({ "weight": 1, "value": value }));
    let templates = serde_json::json!([
        { "kind": "item", "id": "bag", "key": "bag", "statements": [
            { "set": ["graphic", { "number": 0x0E76 }] },
            { "add": { "slot": "inside", "target": { "one_of": gold_or_bag } } },
        ] },
        { "kind": "mobile", "id": "ogre", "key": "ogre", "statements": [
            { "set": ["body", { "number": 1 }] },
            { "set": ["str", { "number": "dice(3d2)" }] },
            { "add": { "slot": "pack", "target": to("bag") } },
        ] },
    ]);
    let file = serde_json::json!({ "shardwright": 1, "templates": templates }).to_string();
    let export = Exported::whole(&read(&[("shard.json", &file)]), "modernuo");
    assert_eq!(count(&export.report.losses, "another like itself"), 1);
    assert_eq!(
        drops(&with_server(&export), "ImportedOgre"),
        [(0x0E76, 1000), (0x0EED, 1000)].into()
    );
    // ModernUO's own dice of two sides show 0 or 1.
    assert!(code(&export).contains("SetStr(Imported_Helpers.BestDice(3, 2, 3));"));
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn every_creature_of_uox3_leaves_as_much_gold_as_its_class() {
    let source = read_corpus("uox3/dfndata", &ReadOptions::default());
    let back = with_server(&Exported::whole(&source, "servuo"));
    let mut before = DropOdds::new(&source);
    let mut after = DropOdds::new(&back);
    let mut compared = 0;
    for mobile in source.templates_of(Kind::Mobile) {
        let class = format!("Imported{}", shardwright_content::pascal_case(&mobile.id));
        if let Some(class) = back.template(&Reference::literal(Kind::Mobile, class)) {
            let wanted = before.of_death(mobile).unwrap().mean_gold();
            let found = after.of_death(class).unwrap().mean_gold();
            assert!(
                (wanted - found).abs() <= wanted / 100.0,
                "{}: {wanted}, {found}",
                mobile.id
            );
            compared += 1;
        }
    }
    assert!(compared > 500, "{compared}");
}
