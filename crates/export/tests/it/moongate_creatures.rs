//! What creatures do, drop and trade in the `moongate` target.

use std::collections::BTreeMap;

use proptest::prelude::*;
use shardwright_content::{Content, DropOdds, Field, Kind, Value};

use crate::support::{Exported, dfn, read, resolve, seeded};

/// The mean amount of each graphic that a mobile leaves.
fn drops(content: &Content, id: &str) -> BTreeMap<i64, f64> {
    let mobile = content.template_with_id(Kind::Mobile, &id.into()).unwrap();
    let mut means = BTreeMap::new();
    for drop in DropOdds::new(content).of_death(mobile).unwrap().drops {
        let graphic = drop.graphic.as_ref().and_then(Value::as_integer).unwrap();
        *means.entry(graphic).or_default() += drop.mean;
    }
    means
}

fn assert_same_drops(source: &Content, export: &Content, id: &str) {
    let before = drops(source, id);
    let after = drops(export, id);
    assert!(before.keys().eq(after.keys()), "{before:?} {after:?}");
    for (graphic, mean) in &before {
        let is_near = (after[graphic] / mean - 1.0).abs() < 0.002;
        assert!(is_near, "{before:?} {after:?}");
    }
}

fn brain(content: &Content, id: &str) -> String {
    let resolved = resolve(content, Kind::Mobile, id);
    let brain = resolved.get(&Field::Brain).and_then(Value::as_text);
    brain.map(ToString::to_string).unwrap_or_default()
}

fn item_class(name: &str, graphic: u16) -> String {
    format!(
        "public class {name} : Item {{ [Constructable] public {name}() : base({graphic}) {{ }} }}\n"
    )
}

fn creature_class(name: &str, temper: &str, body: &str) -> String {
    format!(
        "public class {name} : BaseCreature {{ [Constructable] public {name}() \
         : base({temper}, 10, 1, 0.2, 0.4) {{ {body} }} }}\n"
    )
}

#[test]
fn every_creature_gets_the_script_for_its_behaviour() {
    let npcs = dfn(&[
        "ogre; id=1; npcai=2",
        "deer; id=2; npcai=12",
        "bear; id=3; npcai=6",
        "teller; id=0x190; npcai=8",
        "statue; id=4",
    ]);
    let scripts = [
        creature_class("Imp", "AIType.AI_Mage, FightMode.Closest", "Body = 74;"),
        creature_class(
            "Hind",
            "AIType.AI_Animal, FightMode.Aggressor",
            "Body = 237;",
        ),
        creature_class(
            "Monk",
            "AIType.AI_Vendor, FightMode.None",
            "Body = 400; Title = \"the healer\";",
        ),
    ];
    let content = read(&[("npc/a.dfn", &npcs), ("Scripts/A.cs", &scripts.concat())]);
    let back = Exported::whole(&content, "moongate").back;
    let ids = [
        "ogre", "deer", "bear", "teller", "statue", "imp", "hind", "monk",
    ];
    assert_eq!(
        ids.map(|id| brain(&back, id)),
        [
            "monster",
            "scared_animal",
            "animal",
            "banker",
            "",
            "monster",
            "animal",
            "healer"
        ]
    );
}

#[test]
fn choices_of_gear_and_loot_stay_in_one_mobile_and_bodies_do_not() {
    let body = "Body = Utility.RandomList(12, 59);
        switch (Utility.Random(3)) {
            case 0: AddItem(new Pike()); break;
            case 1: AddItem(new Flail()); break;
            case 2: AddItem(new Sling()); break;
        }
        switch (Utility.Random(4)) {
            case 0: PackItem(new Pearl()); break;
            case 1: PackItem(new Shell()); break;
        }
        if (Utility.RandomDouble() < 0.0002) PackItem(new Egg());";
    let mut script = creature_class("Drake", "AIType.AI_Melee, FightMode.Closest", body);
    for (name, graphic) in ["Pike", "Flail", "Sling", "Pearl", "Shell", "Egg"]
        .iter()
        .zip(100..)
    {
        script += &item_class(name, graphic);
    }
    let content = read(&[("Scripts/Drake.cs", &script)]);
    let back = Exported::whole(&content, "moongate").back;
    let bodies = back.templates_of(Kind::Mobile).map(|drake| {
        let body = back.resolve(drake).get(&Field::Body).cloned();
        body.and_then(|body| body.as_integer())
    });
    assert_eq!(bodies.collect::<Vec<_>>(), [Some(12), Some(59)]);
    assert_same_drops(&content, &back, "drake");
}

#[test]
fn loot_has_an_items_own_amount_and_the_contents_of_a_bag() {
    let items = dfn(&[
        "arrows; id=0xf3f; amount=20",
        "bag; id=0xe76; packitem=arrows",
        "gem; id=0xf10",
        "crown; id=0x2b6f",
        "LOOTLIST purse; 3|bag; gem,0 3; blank",
        "ITEMLIST rare; crown; 9|blank",
    ]);
    let npcs =
        dfn(&["thief; id=1; backpack; loot=purse,2; packitem=arrows; equipitem=listobjectrare"]);
    let content = read(&[("items/a.dfn", &items), ("npc/a.dfn", &npcs)]);
    let export = Exported::whole(&content, "moongate");
    let mut before = drops(&content, "thief");
    before.remove(&0xE75);
    let after = drops(&export.back, "thief");
    assert!(before.keys().eq(after.keys()), "{before:?} {after:?}");
    assert!(
        before
            .iter()
            .all(|(graphic, mean)| (after[graphic] - mean).abs() < 1e-6)
    );
    // Moongate fills a container only where a spawn region makes it.
    let thief = export
        .back
        .template_with_id(Kind::Mobile, &"thief".into())
        .unwrap();
    let haul = DropOdds::new(&export.back).of_death(thief).unwrap();
    assert!(
        haul.drops
            .iter()
            .all(|drop| drop.thing.to_string() != "bag")
    );
}

#[test]
fn a_loot_entry_without_an_amount_gives_one_whatever_the_item_says() {
    let toml = "[[item]]\nid = 'coins'\nitem_id = 7\namount = 50\n\
        [[loot]]\nid = 'purse'\nentries = [{ item_id = 'coins' }]\n\
        [[mobile]]\nid = 'rat'\nbody = 1\nloot = ['purse']";
    let content = read(&[("templates/a.toml", toml)]);
    assert_eq!(drops(&content, "rat")[&7], 1.0);
    assert_same_drops(&content, &Exported::whole(&content, "moongate").back, "rat");
}

#[test]
fn a_ware_without_a_price_gets_the_customary_one() {
    let templates = "<1>\n# Hatter\n<type SHOPKEEPER 400>\n\
        <eq { 5130 1 5132 1 } 0 0 1 SELLABLE>\n<eq 5130 0 0 1 BUYABLE>\n<@@@ END @@@>\n";
    let content = read(&[("bank/templatestable.dat", templates)]);
    let back = Exported::whole(&content, "moongate").back;
    let shop = back.tables.iter().find(|table| table.kind == Kind::Shop);
    let prices = shop.unwrap().entries.iter().map(|line| {
        let price = back.price_on_line(line, line.trade.as_ref().unwrap());
        price.unwrap().fixed().unwrap()
    });
    assert_eq!(prices.collect::<Vec<_>>(), [31, 18, 15]);
}

/// A table in Moongate's JSON, which can pick or give every entry. It names only the bags that hold
/// later tables.
fn table(position: usize) -> impl Strategy<Value = serde_json::Value> {
    let entry = (0..5usize, 1..4u32, 1..4u32, 0..3u32).prop_map(move |(target, weight, least, more)| {
        let mut entry = serde_json::json!({"weight": weight, "amountMin": least, "amountMax": least + more});
        match position + 1 + target {
            later @ ..4 => {
                entry = serde_json::json!({"weight": weight, "itemTemplateId": format!("bag{later}")});
            }
            _ => entry["itemTemplateId"] = format!("i{}", target % 3).into(),
        }
        entry
    });
    (any::<bool>(), prop::collection::vec(entry, 1..4)).prop_map(move |(is_each, entries)| {
        let mode = if is_each { "additive" } else { "weighted" };
        serde_json::json!({"type": "loot", "id": format!("t{position}"), "mode": mode, "entries": entries})
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn tables_within_tables_drop_as_much_of_everything(tables in [table(0), table(1), table(2), table(3)]) {
        let items = serde_json::json!([
            {"type": "item", "id": "i0", "itemId": "0x0EED"},
            {"type": "item", "id": "i1", "itemId": "0x0F10"},
            {"type": "item", "id": "i2", "itemId": "0x0F11"},
            {"type": "item", "id": "bag1", "itemId": "0x0E76", "lootTables": ["t1"]},
            {"type": "item", "id": "bag2", "itemId": "0x0E79", "lootTables": ["t2", "t3"]},
            {"type": "item", "id": "bag3", "itemId": "0x0E7A", "lootTables": ["t3"]},
        ]);
        let mobile = r#"[{"type": "mobile", "id": "orc", "body": "0x11", "lootTables": ["t0"]}]"#;
        let content = read(&[
            ("templates/items/a.json", &items.to_string()),
            ("templates/loot/a.json", &serde_json::json!(tables).to_string()),
            ("templates/mobiles/a.json", mobile),
        ]);
        prop_assert_eq!(&content.diagnostics, &[]);
        assert_same_drops(&content, &Exported::whole(&content, "moongate").back, "orc");
    }
}
