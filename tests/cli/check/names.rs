use serde_json::json;

use super::{faults, faults_with, one_a_line, places, spawner, text};
use crate::support::Scratch;

const SPAWNS: &str = "moongate_data/data/spawns/felucca/wilds.json";
const MOBILES: &str = "moongate_data/templates/mobiles/mobiles.json";
const ITEMS: &str = "moongate_data/templates/items/items.json";
const BADGER: &str = r#"[{ "type": "mobile", "id": "badger", "body": 5 }]"#;

#[test]
fn a_spawn_name_that_nothing_defines_gets_the_nearest() {
    let spawns = one_a_line(["Badger", "Bagder"].map(|name| spawner(name, json!({}))));
    let scratch = Scratch::with(&[(SPAWNS, &spawns), (MOBILES, BADGER)]);
    let found = faults_with(&scratch, &[]);
    assert_eq!(places(&found), ["wilds.json:2 spawn-name-unknown"]);
    assert_eq!(text(&found[0], "hint"), "did you mean `badger`?");

    scratch.write("shard.toml", "[aliases]\nBagder = \"badger\"");
    assert!(faults_with(&scratch, &[]).is_empty());
}

#[test]
fn data_without_its_scripts_is_said_to_be_so_once() {
    let at = |(name, x)| spawner(name, json!({ "location": [x, 10, 0] }));
    let spawns = one_a_line([("Badger", 10), ("Stoat", 11)].map(at));
    let scratch = Scratch::with(&[
        ("Data/Spawns/a.json", &spawns),
        ("Data/Decoration/Malas/a.cfg", "Anvil 0\n1 1 0"),
    ]);
    assert_eq!(
        places(&scratch.records(&["check", "."])),
        ["a.cfg:1 names-unchecked"]
    );
}

#[test]
fn a_decoration_type_must_be_a_class() {
    let class = "class Buoy : Item { [Constructable] public Buoy() : base(0x100) {} }";
    let blocks =
        "Buoy 0x100\n1 1 0\n\nBuoys 0x101\n2 1 0\n\nStatic 0x102\n3 1 0\n\nMetalDoor 0x675\n4 1 0";
    let found = faults(&[
        ("Scripts/Buoy.cs", class),
        ("Data/Decoration/Britannia/bay.cfg", blocks),
    ]);
    assert_eq!(places(&found), ["bay.cfg:4 unknown-type"]);
    assert_eq!(
        (text(&found[0], "severity"), text(&found[0], "hint")),
        ("error", "did you mean `Buoy`?")
    );
}

#[test]
fn without_classes_a_type_needs_only_a_graphic() {
    let blocks = "Anvil 0x100\n1 1 0\n\nForge\n2 1 0";
    let items = r#"[{ "type": "item", "id": "buoy", "itemId": 9 }]"#;
    let found = faults(&[
        (ITEMS, items),
        ("moongate_data/data/decoration/Malas/bay.cfg", blocks),
    ]);
    assert_eq!(places(&found), ["bay.cfg:4 unknown-type"]);
}

#[test]
fn every_kind_of_reference_is_followed() {
    let items = "[pot]\n{\nid=1\n}\n[LOOTLIST junk]\n{\npot\npott\n}\n[ITEMLIST wares]\n{\nITEMLIST=junk\n}";
    let npcs = "[imp]\n{\nid=2\nbackpack\nloot=junc\nequipitem=hat\nnamelist=2\n}\n[RANDOMNAME 1]\n{\nZib\n}";
    let found = faults(&[("dfndata/items/i.dfn", items), ("dfndata/npc/n.dfn", npcs)]);
    let lines = ["i.dfn:8", "i.dfn:12", "n.dfn:5", "n.dfn:6", "n.dfn:7"];
    assert_eq!(places(&found), lines.map(|at| format!("{at} unknown-name")));
    assert!(text(&found[1], "hint").contains("the loot table `junk`"));
    assert!(found.iter().all(|fault| fault["severity"] == "warning"));
}

#[test]
fn a_name_that_two_have_equally_shows_both() {
    let mobiles = one_a_line(
        ["mud_crab", "mudcrab"].map(|id| json!({ "type": "mobile", "id": id, "body": 5 })),
    );
    let found = faults(&[
        (MOBILES, &mobiles),
        (SPAWNS, &one_a_line([spawner("Mud Crab", json!({}))])),
    ]);
    assert_eq!(places(&found), ["wilds.json:1 ambiguous-name"]);
    assert_eq!([0, 1].map(|at| &found[0]["related"][at]["line"]), [1, 2]);
}

#[test]
fn a_region_must_be_on_the_facet_of_its_spawner() {
    let regions = r#"[{ "$type": "BaseRegion", "Map": "Felucca", "Name": "Reed Marsh", "Area": [{ "x1": 0, "y1": 0, "x2": 9, "y2": 9 }] }]"#;
    let in_region = |(kind, name, x)| {
        spawner(
            kind,
            json!({ "$type": "RegionSpawner", "region": name, "location": [x, 10, 0] }),
        )
    };
    let spawns = one_a_line([("Frog", "reed marsh", 10), ("Newt", "Red Marsh", 11)].map(in_region));
    let found = faults(&[
        ("Data/regions.json", regions),
        ("Data/Spawns/a.json", &spawns),
    ]);
    assert_eq!(places(&found), ["a.json:2 spawner-unknown-region"]);
    assert_eq!(text(&found[0], "hint"), "did you mean `Reed Marsh`?");
}

#[test]
fn lists_that_contain_each_other_are_one_fault() {
    let lists = "[ITEMLIST a]\n{\nITEMLIST=b\n}\n[ITEMLIST b]\n{\nblank\nITEMLIST=a\n}\n[ITEMLIST c]\n{\nITEMLIST=a\n}";
    let found = faults(&[("dfndata/items/i.dfn", lists)]);
    assert_eq!(places(&found), ["i.dfn:3 nesting-cycle"]);
    assert_eq!(found[0]["related"][0]["line"], 8);
}

#[test]
fn a_repeated_spawn_region_names_both_places() {
    let region = "[REGIONSPAWN 7]\n{\nNPC=imp\nMAXNPCS=1\nX1=1\nY1=1\nX2=2\nY2=2\n}";
    let found = faults(&[
        ("dfndata/spawn/a.dfn", region),
        ("dfndata/spawn/b.dfn", region),
    ]);
    assert_eq!(places(&found), ["b.dfn:1 duplicate-definition"]);
    assert!(text(&found[0]["related"][0], "file").ends_with("a.dfn"));
}

#[test]
fn scripts_modules_and_locations_that_are_named_must_exist() {
    let with_brain = |brain| json!({ "type": "mobile", "id": brain, "body": 5, "brain": brain });
    let lua = "require('common.tick')\nrequire('common.tock') -- require('x')\nlocation.find(' mill')\n\
               location.find('Mil')\nlocation.find('Gate ' .. n)\nmy_require('y')";
    let found = faults(&[
        (
            "moongate_data/data/locations/felucca.json",
            r#"{ "locations": [{ "name": "Mill", "location": [1, 1, 0] }] }"#,
        ),
        ("moongate_data/scripts/ai/wild/badger.lua", lua),
        ("moongate_data/scripts/common/tick.lua", ""),
        (
            MOBILES,
            &one_a_line(["badger", "None", "badgre"].map(with_brain)),
        ),
    ]);
    let expected = [
        "badger.lua:2 script-missing",
        "badger.lua:4 unknown-name",
        "mobiles.json:3 script-missing",
    ];
    assert_eq!(places(&found), expected);
}
