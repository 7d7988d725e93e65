//! The templates of `moongate_data/`, and the JSON of decorations, signs and doors.

use shardwright_content::{
    Content, Facing, Field, Graphic, Hue, Instance, Kind, Reference, Rng, Role, Roll, Slot, Value,
};

use crate::support::{corpus_text, lines_and_codes, read};

const ITEMS: &str = "moongate_data/templates/items/a.json";
const MOBILES: &str = "moongate_data/templates/mobiles/a.json";

fn field(content: &Content, kind: Kind, id: &str, name: &str) -> Option<Value> {
    let template = content.template(&Reference::new(kind, id)).unwrap();
    content
        .resolve(template)
        .get(&Field::named(name).unwrap())
        .cloned()
}

fn mobile<'a>(content: &'a Content, id: &str, seed: u64) -> Instance<'a> {
    let template = content.template(&Reference::new(Kind::Mobile, id)).unwrap();
    content
        .instantiate(template, &mut Rng::new(seed))
        .instances
        .remove(0)
}

fn worn(instance: &Instance) -> Vec<u16> {
    instance
        .parts
        .iter()
        .filter(|(slot, _)| *slot == Slot::Worn)
        .filter_map(|(_, part)| part.look())
        .collect()
}

#[test]
fn what_is_absent_or_empty_inherits_and_a_zero_stands() {
    let content = read(&[(
        ITEMS,
        r#"[{"id": "jar", "name": "Jar", "itemId": "0x10", "hue": "hue(5:9)", "weight": 2, "scriptId": "jar", "tags": ["a"],
             "params": {"one": {"type": "string", "value": "1"}}, "lootType": "Blessed", "rarity": "Rare"},
            {"type": "item", "id": "jug", "base_item": "jar", "name": "", "tags": [], "hue": 0, "scriptId": "none",
             "params": {"two": {"type": "serial", "value": "0x20"}}}]"#,
    )]);
    assert_eq!(lines_and_codes(&content), []);
    let expected = [
        ("name", Some(Value::text("Jar"))),
        ("tags", Some(Value::List(vec![Value::text("a")]))),
        ("hue", Some(Value::number(0))),
        ("script", None),
        ("weight", Some(Value::Decimal(2.0))),
        ("movable", Some(Value::Flag(false))),
        ("loot_type", Some(Value::text("blessed"))),
        ("params.one", Some(Value::text("1"))),
        ("params.two", Some(Value::number(32))),
        ("raw.rarity", Some(Value::text("Rare"))),
    ];
    for (name, value) in expected {
        assert_eq!(field(&content, Kind::Item, "jug", name), value, "{name}");
    }
    assert_eq!(
        field(&content, Kind::Item, "jar", "hue"),
        Some(Roll::range(5, 9).into())
    );
}

#[test]
fn an_unknown_key_is_kept_and_a_bad_value_costs_its_field() {
    let jar = r#"{"id": "jar", "wieght": 3, "hue": 99999, "layer": "helmm", "itemId": 7}"#;
    let content = read(&[(ITEMS, jar)]);
    let value = |name| field(&content, Kind::Item, "jar", name);
    assert_eq!(value("raw.wieght"), Some(Value::number(3)));
    assert_eq!(value("graphic"), Some(Value::number(7)));
    assert_eq!(value("hue"), None);
    assert_eq!(value("layer"), None);
}

#[test]
fn each_list_of_equipment_replaces_only_its_own() {
    let items =
        r#"[{"id": "shirt", "itemId": 1}, {"id": "hat", "itemId": 2}, {"id": "cap", "itemId": 3}]"#;
    let mobiles = r#"[
        {"id": "man", "body": 400, "skills": {"MagicResist": 500}, "sounds": {"Die": 9},
         "fixedEquipment": [{"itemTemplateId": "shirt", "layer": "Shirt"}],
         "randomEquipment": [{"layer": "Helm", "items": [{"itemTemplateId": "hat"}]}]},
        {"id": "boy", "base_mobile": "man", "randomEquipment": [{"layer": "Helm", "items": [{"itemTemplateId": "cap"}]}]}]"#;
    let content = read(&[(ITEMS, items), (MOBILES, mobiles)]);
    let boy = mobile(&content, "boy", 1);
    assert_eq!(
        (worn(&mobile(&content, "man", 1)), worn(&boy)),
        (vec![1, 2], vec![1, 3])
    );
    let numbers = ["skills.resisting_spells", "sounds.death", "hits"]
        .map(|name| boy.integer(&Field::named(name).unwrap()));
    assert_eq!(numbers, [Some(500), Some(9), Some(100)]);
}

#[test]
fn a_variants_fields_go_together() {
    let mobiles = r#"{"id": "guard", "name": "Guard", "ai": {"brain": "guard", "rangeFight": 1}, "variants": [
        {"name": "male", "appearance": {"body": 400}, "equipment": [{"layer": "Shirt", "itemTemplateId": "shirt"}]},
        {"name": "female", "weight": 2, "appearance": {"body": 401}}]}"#;
    let content = read(&[
        (ITEMS, r#"{"id": "shirt", "itemId": 1}"#),
        (MOBILES, mobiles),
    ]);
    assert_eq!(lines_and_codes(&content), []);
    let rolled = (0..30).map(|seed| mobile(&content, "guard", seed));
    let kinds: std::collections::BTreeSet<_> = rolled
        .map(|made| (made.look().unwrap(), worn(&made)))
        .collect();
    assert_eq!(Vec::from_iter(kinds), [(400, vec![1]), (401, vec![])]);
    assert_eq!(
        field(&content, Kind::Mobile, "guard", "name"),
        Some(Value::text("Guard"))
    );
}

#[test]
fn loot_is_weighted_or_additive() {
    let loot = r#"[{"id": "one", "rolls": 3, "noDropWeight": 0, "entries": [{"itemId": "0x5", "weight": 2}]},
        {"id": "all", "mode": "Additive", "entries": [{"itemTag": "gem", "amountMin": 4, "amountMax": 4},
            {"itemId": 6, "chance": 0}, {"itemId": 7, "itemTag": "gem"}]}]"#;
    let content = read(&[
        (ITEMS, r#"{"id": "ruby", "itemId": 9, "tags": ["gem"]}"#),
        ("templates/loot/a.json", loot),
    ]);
    let drops = |index: usize| {
        let made = content.roll_table(&content.tables[index], &mut Rng::new(1));
        made.instances
            .iter()
            .map(|made| (made.look().unwrap(), made.integer(&Field::Amount)))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (drops(0), drops(1)),
        (vec![(5, None); 3], vec![(9, Some(4))])
    );
    assert_eq!(lines_and_codes(&content), [(3, "bad-line")]);
}

#[test]
fn decorations_signs_and_doors_load_from_json() {
    let decorations = r#"[{"type": "Teleporter", "itemId": "0x1BC3", "params": {"PointDest": [5, 6, 7]}, "locations": [
        [1, 2, 3],
        [1, "x", 3]]}]"#;
    let signs = r#"{"map": ["Britannia", "Felucca"], "location": [1, 2, 3], "itemId": 2979, "hue": "0x10", "text": "Inn"}"#;
    let doors = r#"{"map": "Malas", "type": "MetalDoor", "areas": [{"x1": 9, "y1": 9, "x2": 1, "y2": 1}],
        "frames": {"west": ["0x10"]}, "doors": [{"location": [4, 5, 6], "facing": "SouthCW"}]}"#;
    let files = [
        ("data/decoration/Tokuno/a.json", decorations),
        ("a.json", signs),
        ("b.json", doors),
    ];
    let content = read(&files);
    assert_eq!(lines_and_codes(&content), [(3, "bad-line")]);
    let Role::Teleporter(link) = &content.decorations[0].object.role else {
        panic!("no teleporter")
    };
    assert_eq!(
        content
            .facets()
            .describe(link.destination(content.decorations[0].place)),
        "Tokuno 5, 6, 7"
    );
    assert_eq!(
        content
            .signs
            .iter()
            .map(|sign| (sign.place.facet.0, sign.hue.0))
            .collect::<Vec<_>>(),
        [(0, 16), (1, 16)]
    );
    let (graphic, facing, _) = content.hang_door(&content.doors[0].object);
    assert_eq!((graphic, facing), (Graphic(0x67D), Facing::SouthCW));
    assert_eq!(
        (
            content.door_searches[0].areas[0].tiles(),
            &content.door_searches[0].frames.west[..]
        ),
        (81, &[Graphic(16)][..])
    );
}

#[test]
fn scripts_and_the_servers_own_files_are_carried() {
    let content = read(&[
        ("moongate_data/Scripts/ai/Cat.lua", "cat = {}"),
        ("moongate_data/data/weather.json", "not read"),
        ("moongate_data/save/world.bin", ""),
        (
            "moongate_data/templates/startup/kit.json",
            r#"{"type": "item", "id": "kit"}"#,
        ),
    ]);
    let paths: Vec<_> = content
        .assets
        .iter()
        .map(|asset| asset.path.as_str())
        .collect();
    assert_eq!(
        paths,
        [
            "scripts/ai/Cat.lua",
            "data/weather.json",
            "templates/startup/kit.json"
        ]
    );
    assert_eq!(
        (lines_and_codes(&content), content.templates.len()),
        (vec![], 0)
    );
}

#[test]
fn the_keys_of_placed_things_ignore_case() {
    let decoration =
        r#"{"ItemId": 5, "HUE": 6, "Name": "post", "Map": "Malas", "Locations": [[1, 2, 3]]}"#;
    let sign = r#"{"Map": "Malas", "Location": [1, 2, 3], "ItemID": 7, "Hue": 8, "Text": "Inn"}"#;
    let doors = r#"{"Map": "Malas", "Replace": true, "Areas": [{"X1": 1, "Y1": 1, "X2": 2, "Y2": 2}],
        "Frames": {"West": [9]}, "Doors": [{"Location": [4, 5, 6], "Type": "MetalDoor", "Hue": 10}]}"#;
    let content = read(&[("a.json", decoration), ("b.json", sign), ("c.json", doors)]);
    assert_eq!(lines_and_codes(&content), []);
    let post = &content.decorations[0].object;
    assert_eq!((post.graphic, post.hue), (Graphic(5), Some(Hue(6))));
    assert_eq!(post.name.as_deref(), Some("post"));
    assert_eq!(
        (content.signs[0].graphic, content.signs[0].hue),
        (Graphic(7), Hue(8))
    );
    let door = &content.doors[0].object;
    assert_eq!(
        (door.type_name.as_str(), door.hue),
        ("MetalDoor", Some(Hue(10)))
    );
    let search = &content.door_searches[0];
    assert!(search.replace);
    assert_eq!((search.areas.len(), search.frames.west.len()), (1, 1));
}

#[test]
#[ignore = "needs SHARDWRIGHT_CORPUS"]
fn every_example_of_moongates_world_generation_page_loads_as_a_lone_file() {
    let page = corpus_text("../spec/world-generation.txt");
    let examples = page
        .split("\n{\n")
        .skip(1)
        .map(|rest| format!("{{\n{}\n}}", rest.split("\n}").next().unwrap()));
    let counts = examples.map(|example| {
        let content = read(&[("example.json", &example)]);
        assert_eq!(lines_and_codes(&content), []);
        [
            content.teleporters.len(),
            content.spawners.len(),
            content.locations.len(),
            content.templates.len(),
        ]
    });
    assert_eq!(
        counts.collect::<Vec<_>>(),
        [
            [2, 0, 0, 0],
            [0, 1, 0, 0],
            [0, 0, 3, 0],
            [0, 0, 0, 1],
            [0, 0, 0, 1]
        ]
    );
}
