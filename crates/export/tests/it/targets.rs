//! Through each target and back: what the servers' loaders need.

use serde_json::{Value, json};
use shardwright_content::{Content, Facing, Role, SpawnArea};

use crate::support::{count, exported, read, round_trip};

fn types(content: &Content) -> Vec<&str> {
    content
        .decorations
        .iter()
        .map(|placed| placed.object.type_name.as_str())
        .collect()
}

fn spawned(content: &Content) -> Vec<String> {
    content
        .spawners
        .iter()
        .flat_map(|spawner| spawner.rule.entries())
        .map(|entry| entry.target.to_string())
        .collect()
}

const CFG: &str = "Data/Decoration/Felucca/inn.cfg";

#[test]
fn no_decoration_file_has_a_name_that_moongate_passes_over() {
    let files = [
        ("Data/Decoration/Felucca/_inn.cfg", "Static 1\n1 1 0"),
        ("Data/Decoration/Felucca/(_).cfg", "Static 2\n1 1 0"),
        (CFG, "Static 3\n1 1 0"),
    ];
    let (report, back) = exported("moongate", &files);
    assert_eq!(
        report.files,
        ["inn", "objects"].map(|name| format!("templates/decorations/felucca/{name}.toml"))
    );
    assert_eq!(back.decorations.len(), 3);

    let block = "[[decoration]]\ntype = 'Static'\nitem_id = 1\nlocations = [[1, 2, 3]]";
    let set_aside = read(&[("templates/decorations/felucca/_inn.toml", block)]);
    assert_eq!(
        (set_aside.decorations.len(), &set_aside.sets_off[..]),
        (0, &["inn".into()][..])
    );
}

#[test]
fn a_stock_class_of_the_other_server_is_replaced() {
    let cfg = "Lever 0x108C\n1 1 0\n\nDressformSide 0xEC7\n2 1 0\n\nSoulForge 0\n3 1 0\n\nSwarmOfFlies 0x91B\n4 1 0\n\n\
               PaperSlidingDoor 0x2A05\n5 1 0\n\nWrongBarredMetalDoor 0x685\n6 1 0";
    let (report, back) = exported("modernuo", &[(CFG, cfg)]);
    assert_eq!(
        types(&back),
        [
            "Static",
            "Dressform",
            "SwarmOfFlies",
            "Static",
            "BarredMetalDoor"
        ]
    );
    assert_eq!(
        (
            count(&report.losses, ""),
            count(&report.cautions, "--server")
        ),
        (5, 2)
    );
    let (_, again) = round_trip(&back, "servuo");
    assert_eq!(types(&again)[1..3], ["DressformFront", "Static"]);
}

#[test]
fn treasure_chests_take_each_servers_name() {
    let spawns = "<Spawns><Points><Map>Felucca</Map><CentreX>9</CentreX><CentreY>9</CentreY><CentreZ>0</CentreZ>
        <Objects2>treasurelevel2:MX=1:OBJ=Orc:MX=1</Objects2></Points></Spawns>";
    let (report, back) = exported("modernuo", &[("Spawns/a.xml", spawns)]);
    assert_eq!(spawned(&back), ["TreasureChestLevel2", "Orc"]);
    assert_eq!(count(&report.cautions, "--server"), 2);
    assert_eq!(
        spawned(&round_trip(&back, "servuo").1),
        ["TreasureLevel2", "Orc"]
    );
}

#[test]
fn a_spawner_header_that_servuo_misreads_becomes_a_point() {
    let cfg = "Spawner 0x1F13 (Spawn=Orc; Count=5; HomeRange=10; WalkingRange=20)\n1 1 0\n\n\
               Spawner 0x1F13 (Spawn=Rat; Count=1; HomeRange=4)\n2 1 0";
    let (report, back) = exported("servuo", &[(CFG, cfg)]);
    let rule = &back.spawners[0].rule;
    assert_eq!(
        (rule.capacity(), &rule.area, rule.walking_range),
        (5, &SpawnArea::Around(10), Some(20))
    );
    assert_eq!(
        (types(&back), count(&report.losses, "misread its header")),
        (vec!["Spawner"], 1)
    );
}

#[test]
fn a_stock_door_always_says_its_facing() {
    let (report, back) = exported(
        "modernuo",
        &[(CFG, "MetalDoor 0x677\n1 1 0\n\nIronGate 0\n5 1 0")],
    );
    let roles: Vec<_> = back
        .decorations
        .iter()
        .map(|placed| placed.object.role.clone())
        .collect();
    assert_eq!(
        roles,
        [Facing::EastCCW, Facing::WestCW].map(|facing| Role::Door {
            facing: Some(facing)
        })
    );
    assert_eq!(report.losses, []);
}

#[test]
fn hidden_objects_and_uox3s_settings_are_left_out() {
    let object = |x: i32, properties: Value| json!({ "object": { "graphic": 1, "stacks": true, "properties": properties }, "places": [[0, x, 1, 0]] });
    let objects = [
        object(1, json!([["visible", "3"]])),
        object(2, json!([["movable", "1"], ["tag.a", "b"]])),
    ];
    let shard = format!(
        "{{\"shardwright\": 1, \"decorations\": {}}}",
        json!(objects)
    );
    for target in ["moongate", "modernuo", "servuo"] {
        let (report, back) = exported(target, &[("shard.json", &shard)]);
        assert_eq!(
            ["hidden", "`movable`", "`tag.a`"].map(|what| count(&report.losses, what)),
            [1; 3],
            "{target}"
        );
        assert!(
            matches!(&back.decorations[..], [only] if only.place.x == 2 && only.object.properties.is_empty())
        );
    }
}

fn regions(properties: &[Value]) -> String {
    let areas = json!([{ "x1": 1, "y1": 1, "x2": 5, "y2": 5 }]);
    let regions: Vec<_> = properties
        .iter()
        .map(|properties| json!({ "facet": 0, "areas": areas, "properties": properties }))
        .collect();
    format!("{{\"shardwright\": 1, \"regions\": {}}}", json!(regions))
}

#[test]
fn music_is_one_of_moongates_names() {
    let music = ["17", "34", "Mountn_a", "500", "Polka"].map(|music| json!([["music", music]]));
    let (report, back) = exported("moongate", &[("shard.json", &regions(&music))]);
    let kept: Vec<_> = back
        .regions
        .iter()
        .flat_map(|region| &region.properties)
        .map(|(_, music)| music.as_str())
        .collect();
    assert_eq!(
        (kept, count(&report.losses, "`music` is left out")),
        (vec!["ocllo", "tavern01", "Mountn_a"], 2)
    );
}

#[test]
fn a_region_keeps_its_priority_and_no_type_that_is_no_class() {
    for (target, from, to) in [
        ("modernuo", "priority", "Priority"),
        ("servuo", "Priority", "priority"),
    ] {
        let (_, back) = exported(
            target,
            &[(
                "shard.json",
                &regions(&[json!([[from, "70"], ["type", "town"]])]),
            )],
        );
        assert_eq!(back.regions[0].properties, [(to.into(), "70".into())]);
    }
}

#[test]
fn creatures_of_a_long_area_may_walk_its_length() {
    let spawn = "[[spawn]]\nid = 'a'\nmobile_ids = ['Orc']\nareas = [{ x1 = 100, y1 = 100, x2 = 180, y2 = 104 }]";
    let files = [("templates/spawns/felucca/a.toml", spawn)];
    assert_eq!(
        exported("modernuo", &files).1.spawners[0]
            .rule
            .walking_range,
        Some(40)
    );
    assert_eq!(
        count(
            &exported("moongate-json", &files).0.cautions,
            "only shardwright reads"
        ),
        1
    );
}

#[test]
fn loot_that_moongate_would_refuse_is_set_apart() {
    let files_of = |mode: &str, entry: Value| {
        let table =
            json!({ "type": "loot", "id": "a", "mode": mode, "entries": [entry] }).to_string();
        exported(
            "moongate-json",
            &[("moongate_data/templates/loot/a.json", &table)],
        )
        .0
        .files
    };
    assert_eq!(
        files_of("additive", json!({ "itemTag": "gem" })),
        ["moongate_data/templates/loot/a.json"]
    );
    assert_eq!(
        files_of("weighted", json!({ "itemTag": "gem", "weight": 0 })),
        ["moongate_data/extensions/tables/a.json"]
    );

    let table = |at: u32| {
        format!(
            "[[loot]]\nid = 't{at}'\nentries = [{{ loot_template_id = 't{}' }}]\n",
            at + 1
        )
    };
    let chain = (0..9).map(table).collect::<String>() + "[[loot]]\nid = 't9'\nentries = []";
    assert_eq!(
        count(
            &exported("moongate", &[("templates/loots/a.toml", &chain)])
                .0
                .cautions,
            "8 deep"
        ),
        1
    );
}
