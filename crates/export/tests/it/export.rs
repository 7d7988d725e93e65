//! Through each target and back: what the servers' loaders need, and generated content with awkward names.

use proptest::prelude::*;
use serde_json::{Value, json};
use shardwright_content::{Content, Facing, Role, Span, SpawnArea};
use shardwright_export::{ExportOptions, ExportReport, Loss, Selection, Server};
use shardwright_formats::{ReadOptions, Source};

use crate::support::{diagnostics, read, seeded};

fn round_trip(content: &Content, target: &'static Server) -> (ExportReport, Content) {
    let out = tempfile::tempdir().unwrap();
    let options = ExportOptions {
        target,
        out: out.path().into(),
        selection: Selection::default(),
        force: false,
    };
    let report = shardwright_export::export(content, &options)
        .unwrap_or_else(|error| panic!("{}: {error}", target.name));
    (
        report,
        shardwright_formats::read(&[Source::Path(out.path().into())], &ReadOptions::default())
            .unwrap(),
    )
}

fn exported(target: &str, files: &[(&str, &str)]) -> (ExportReport, Content) {
    round_trip(&read(files), Server::named(target).unwrap())
}

fn count(listed: &[Loss], what: &str) -> usize {
    listed
        .iter()
        .filter(|it| it.what.contains(what))
        .map(|it| it.places.len())
        .sum()
}

fn types(content: &Content) -> Vec<&str> {
    content
        .decorations
        .iter()
        .map(|it| it.object.type_name.as_str())
        .collect()
}

fn spawned(content: &Content) -> Vec<String> {
    content
        .spawners
        .iter()
        .flat_map(|it| it.rule.entries())
        .map(|it| it.target.to_string())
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
            count(&report.cautions, "shardwright check")
        ),
        (5, 2)
    );
    let (_, again) = round_trip(&back, Server::named("servuo").unwrap());
    assert_eq!(types(&again)[1..3], ["DressformFront", "Static"]);
}

#[test]
fn treasure_chests_take_each_servers_name() {
    let spawns = "<Spawns><Points><Map>Felucca</Map><CentreX>9</CentreX><CentreY>9</CentreY><CentreZ>0</CentreZ>
        <Objects2>treasurelevel2:MX=1:OBJ=Orc:MX=1</Objects2></Points></Spawns>";
    let (report, back) = exported("modernuo", &[("Spawns/a.xml", spawns)]);
    assert_eq!(spawned(&back), ["TreasureChestLevel2", "Orc"]);
    assert_eq!(count(&report.cautions, "shardwright check"), 2);
    assert_eq!(
        spawned(&round_trip(&back, Server::named("servuo").unwrap()).1),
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
        (types(&back), count(&report.losses, "XmlSpawner point")),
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
        .map(|it| it.object.role.clone())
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
    let object = |x: i32, properties: Value| json!({ "object": { "graphic": 1, "role": "item", "properties": properties }, "places": [[0, x, 1, 0]] });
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
        .map(|it| json!({ "facet": 0, "areas": areas, "properties": it }))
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
        .flat_map(|it| &it.properties)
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
fn ter_mur_names_its_command() {
    let (report, _) = exported(
        "servuo",
        &[("Data/Decoration/TerMur/a.cfg", "Static 1\n1 1 0")],
    );
    assert_eq!(count(&report.cautions, "[DecorateSA"), 1);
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

fn text() -> impl Strategy<Value = String> + Clone {
    let awkward = "([a-zA-Z0-9 \"'<>&;=,:/#(){}\\\\.éЖ漢\t\n\r\u{1}-]|:MX=|:OBJ=|null|true){0,8}";
    prop_oneof![2 => awkward, 1 => "[A-Z][a-z]{1,6}"]
}

fn properties(names: &'static [&'static str]) -> impl Strategy<Value = Vec<(String, String)>> {
    let name = prop_oneof![1 => text(), 3 => prop::sample::select(names).prop_map(String::from)];
    prop::collection::vec((name, prop_oneof![text(), "[0-9]"]), 0..3)
}

fn bounds() -> impl Strategy<Value = Value> {
    let heights = prop::option::of((
        prop::sample::select(&[-128, 0][..]),
        prop::sample::select(&[20, 126, 127][..]),
    ));
    (0..6, 1..9, heights).prop_map(
        |(x, y, heights)| json!({ "x1": x, "y1": 1, "x2": 5, "y2": y, "heights": heights }),
    )
}

fn rule() -> impl Strategy<Value = Value> {
    let numbers = || prop::option::of(0..4);
    let keys = &["spec", "parameters", "properties", "SB", "CA"];
    let entry = (text(), numbers(), numbers(), properties(keys)).prop_map(|(name, weight, cap, properties)| {
        json!({ "target": { "named": name }, "weight": weight, "cap": cap, "properties": properties })
    });
    let pool = (0..5, prop::collection::vec(entry, 0..3))
        .prop_map(|(cap, entries)| json!({ "cap": cap, "entries": entries }));
    let area = prop_oneof![
        (0..5).prop_map(|range| json!({ "around": range })),
        text().prop_map(|name| json!({ "region": name })),
        prop::collection::vec(bounds(), 0..3)
            .prop_map(|bounds| json!({ "within": { "bounds": bounds } })),
    ];
    let trigger = prop_oneof![
        Just(json!("timer")),
        (0..3).prop_map(|range| json!({ "proximity": range }))
    ];
    let kept = properties(&[
        "spawnMessage",
        "ProximityTriggerMessage",
        "instant",
        "Amount",
        "spawnPositionMode",
    ]);
    (text(), area, prop::collection::vec(pool, 1..3), trigger, numbers(), 0..90_000, any::<bool>(), kept).prop_map(
        |(name, area, pools, trigger, walking_range, min_delay, group, properties)| {
            json!({
                "name": name, "area": area, "pools": pools, "trigger": trigger, "walking_range": walking_range,
                "min_delay": min_delay, "max_delay": 90_000, "group": group, "properties": properties,
            })
        },
    )
}

fn object() -> impl Strategy<Value = Value> {
    let link = |activation| json!({ "teleporter": { "point": { "x": 1, "y": 2, "z": 3 }, "activation": activation } });
    let role = prop_oneof![
        prop::sample::select(vec![
            json!("item"),
            json!("sign"),
            json!({ "door": {} }),
            link(json!("use"))
        ]),
        text().prop_map(move |text| link(json!({ "speech": { "substring": text, "range": 2 } }))),
        rule().prop_map(|rule| json!({ "spawner": rule })),
    ];
    let types = ["", "Static", "MetalDoor", "Spawner", "KeywordTeleporter"];
    let type_name = prop_oneof![
        text(),
        prop::sample::select(types.to_vec()).prop_map(String::from)
    ];
    let graphic = prop::sample::select(&[0, 0x675][..]);
    (type_name, graphic, prop::option::of(text()), role, properties(&["Light", "Facing", "PointDest", "Range", "hue"])).prop_map(
        |(type_name, graphic, name, role, properties)| {
            json!({ "type_name": type_name, "graphic": graphic, "name": name, "role": role, "properties": properties })
        },
    )
}

fn template() -> impl Strategy<Value = Value> {
    let fields = [
        "name",
        "hue",
        "script",
        "layer",
        "tags",
        "hits",
        "skills.magery",
        "params.a b",
        "raw.rarity",
    ];
    let value = prop_oneof![
        text().prop_map(|text| json!({ "text": text })),
        text().prop_map(|text| json!({ "list": [{ "text": text }] })),
        prop::sample::select(vec![
            json!({ "number": 3 }),
            json!({ "number": "range(1:5)" }),
            json!("unset")
        ]),
    ];
    let field =
        (prop::sample::select(fields.to_vec()), value).prop_map(|set| json!({ "set": set }));
    let statement = prop_oneof![5 => field, 1 => Just(json!({ "overlay": { "kind": "overlay", "name": "x" } }))];
    (prop::sample::select(&["item", "mobile"][..]), text(), text(), prop::collection::vec(statement, 0..6))
        .prop_map(|(kind, id, key, statements)| json!({ "kind": kind, "id": id, "key": key, "statements": statements }))
}

/// An extension file with one record of each kind, each on a line of its own.
fn shard() -> impl Strategy<Value = String> {
    let region = (
        prop::option::of(text()),
        bounds(),
        properties(&["$type", "Priority", "Parent", "type"]),
    );
    let location = (text(), prop::collection::vec(text(), 0..3));
    (0..6, object(), text(), rule(), location, region, template()).prop_map(
        |(facet, object, sign, rule, (name, categories), (region, area, properties), template)| {
            let place = json!({ "facet": facet, "x": 3, "y": 3, "z": 0 });
            let lists = json!({
                "decorations": { "object": object, "rest": sign, "places": [[facet, 3, 3, 0]] },
                "signs": { "place": place, "graphic": 1, "text": sign },
                "spawners": { "guid": "", "place": place, "rule": rule },
                "locations": { "name": name, "categories": categories, "place": place },
                "regions": { "name": region, "facet": facet, "areas": [area], "properties": properties },
                "templates": template,
            });
            let lines = lists.as_object().unwrap().iter().map(|(key, record)| format!(",\n\"{key}\": [{record}]"));
            format!("{{\"shardwright\": 1{}}}", lines.collect::<String>())
        },
    )
}

/// Each record's texts, which no target may change without saying so.
fn texts(content: &Content) -> [Option<(Span, Value)>; 5] {
    let names = |rule: &shardwright_content::SpawnRule| {
        rule.entries()
            .map(|it| it.target.to_string())
            .collect::<Vec<_>>()
    };
    [
        content.decorations.first().map(|it| {
            (
                it.span,
                json!([it.object.name, it.object.properties, it.rest]),
            )
        }),
        content.signs.first().map(|it| (it.span, json!(it))),
        content
            .spawners
            .first()
            .map(|it| (it.span, json!([it.guid, it.rule.name, names(&it.rule)]))),
        content.locations.first().map(|it| (it.span, json!(it))),
        content.regions.first().map(|it| (it.span, json!(it.name))),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..seeded() })]

    #[test]
    fn reading_an_export_gives_all_but_what_the_loss_report_names(shard in shard()) {
        let content = read(&[("shard.json", &shard)]);
        prop_assert_eq!(diagnostics(&content), []);
        for &target in Server::ALL {
 let name = target.name;
            let (report, read_back) = round_trip(&content, target);
            prop_assert!(name != "moongate-json" || report.losses.is_empty());
            for (before, after) in texts(&content).into_iter().flatten().zip(texts(&read_back)) {
                let is_named = report.losses.iter().any(|loss| loss.places.contains(&before.0));
                prop_assert!(is_named || after.map(|it| it.1) == Some(before.1), "{} {:?}", name, before.0);
            }
            // What was fitted once has nothing more to lose. Moongate's reader makes spawners of more than its writer does.
            let (again, _) = round_trip(&read_back, target);
            prop_assert!(again.losses.is_empty() || name == "moongate", "{} {:?}", name, again.losses);
        }
        // This target respells every key, so the export's own comparison by meaning is the judge.
        let moongate = Server::named("moongate").unwrap();
        let (report, read_back) = round_trip(&content, moongate);
        prop_assert_eq!(diagnostics(&read_back), []);
        prop_assert_eq!(round_trip(&read_back, moongate).0.verified, report.verified);
    }
}
