//! Extension files, which say anything that the model can hold.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};
use shardwright_content::{Content, Definition, Field, Kind, Rng, Span};

use crate::support::{lines_and_codes, read, seeded};

/// An extension with a record of every list, and a statement of every kind.
fn everything() -> Value {
    let place = json!({"facet": 0, "x": 5, "y": 6, "z": 7});
    let area = json!({"x1": 1, "y1": 2, "x2": 8, "y2": 9});
    let named = |kind: &str, name: &str| json!({"kind": kind, "name": name});
    json!({
        "shardwright": 1,
        "templates": [
            {"kind": "item", "id": "cap", "key": "cap", "aliases": ["hat"], "statements": [
                {"set": ["graphic", {"number": 5}]},
                {"append": ["tags", {"text": "wool"}]},
            ]},
            {"kind": "overlay", "id": "tall", "key": "tall", "statements": [
                {"in_era": ["lbr", [{"set": ["hits", {"same": "str"}]}]]},
            ]},
            {"kind": "mobile", "id": "miller", "key": "miller", "statements": [
                {"inherit": named("mobile", "generic_npc")},
                {"overlay": named("overlay", "tall")},
                {"choose": [{"weight": 2, "value": [{"set": ["sex", {"text": "female"}]}]}]},
                {"set": ["name", {"draw": named("names", "folk")}]},
                {"add": {"slot": "worn", "target": {"tagged": "wool"}, "label": "cap", "chance": 0.5}},
                {"tint_last_worn": "match_hair"},
                {"add": {"slot": {"in": "cap"}, "target": {"reference": named("loot", "flour")}, "amount": 2}},
                {"clear": "sells"},
                {"clear_labelled": "apron"},
                {"not_understood": "hums"},
            ]},
            {"kind": "item", "id": "tent", "key": "tent", "statements": [{"become": {"multi": 3}}]},
        ],
        "tables": [{"kind": "loot", "id": "flour", "key": "flour", "mode": {"pick": 2}, "entries": [
            {"target": {"one_of": [{"weight": 1, "value": {"named": "cap"}}]}, "weight": 3},
        ]}],
        "value_lists": [{"kind": "names", "id": "folk", "key": "folk", "values": [
            {"value": {"text": "Ida"}, "sex": "female"},
        ]}],
        "decorations": [{"object": {"graphic": 1, "hue": 2}, "places": [[0, 1, 2, 3]]}],
        "doors": [{"object": {"role": {"door": {"facing": "WestCW"}}}, "places": [[0, 4, 5, 6]]}],
        "door_kinds": [{"name": "Flap", "closed": [1, 2, 3, 4, 5, 6, 7, 8]}],
        "door_searches": [{"facet": 0, "areas": [area], "frames": {"west": [9]}}],
        "signs": [{"place": place, "graphic": 1, "text": "Mill"}],
        "teleporters": [{"place": place, "destination": {"facet": 1, "x": 1, "y": 1, "z": 0}}],
        "spawners": [{"guid": "a", "place": place, "rule": {
            "area": {"within": {"bounds": [area], "exclude": [area]}},
            "pools": [{"cap": 2, "entries": [{"target": {"named": "miller"}}]}],
        }}],
        "locations": [{"name": "Mill", "place": place}],
        "regions": [{"name": "Farm", "facet": 0, "areas": [area]}],
    })
}

fn read_extension(extension: &Value) -> Content {
    read(&[("a.json", &extension.to_string())])
}

/// The JSON pointer of a value and of everything within it.
fn pointers(value: &Value, pointer: String, all: &mut Vec<String>) {
    for (key, member) in value.as_object().into_iter().flatten() {
        pointers(member, format!("{pointer}/{key}"), all);
    }
    for (index, element) in value.as_array().into_iter().flatten().enumerate() {
        pointers(element, format!("{pointer}/{index}"), all);
    }
    all.push(pointer);
}

fn pointers_of(value: &Value) -> Vec<String> {
    let mut all = Vec::new();
    pointers(value, String::new(), &mut all);
    all
}

/// Finds, resolves and rolls every definition, and checks that each is what its kind says.
fn use_everything(content: &Content) {
    let mut rng = Rng::new(1);
    for definition in content.definitions() {
        if let Ok(found) = content.find(definition.key(), &[definition.kind()]) {
            assert_eq!(found.kind(), definition.kind());
        }
        match definition {
            Definition::Template(template) => {
                assert!(Kind::TEMPLATES.contains(&template.kind));
                content.fingerprint(template);
                for resolved in content.resolve(template).fields {
                    assert!(resolved.field.value_type().admits(&resolved.value));
                }
                content.instantiate(template, &mut rng);
            }
            Definition::Table(table) => {
                assert!(table.kind.is_table());
                content.roll_table(table, &mut rng);
            }
            Definition::Values(list) => assert!(Kind::VALUE_LISTS.contains(&list.kind)),
        }
    }
}

#[test]
fn every_list_is_read() {
    let content = read_extension(&everything());
    assert_eq!(lines_and_codes(&content), []);
    assert_eq!(content.definitions().count(), 6);
    assert_eq!(content.placed().count(), 7);
    assert_eq!(
        (content.door_kinds.len(), content.door_searches.len()),
        (1, 1)
    );
}

#[test]
fn an_unknown_key_is_reported_at_any_depth() {
    for pointer in pointers_of(&everything()) {
        let mut extension = everything();
        if let Some(object) = extension.pointer_mut(&pointer).unwrap().as_object_mut() {
            object.insert("colour".into(), json!(1));
            let found = lines_and_codes(&read_extension(&extension));
            assert!(found.contains(&(1, "unknown-field")), "{pointer}");
        }
    }
}

#[test]
fn a_definition_of_any_kind_in_any_list_is_safe_to_use() {
    for list in ["templates", "tables", "value_lists"] {
        for kind in Kind::ALL {
            let mut extension = everything();
            extension[list][0]["kind"] = json!(kind);
            use_everything(&read_extension(&extension));
        }
    }
}

#[test]
fn a_bad_value_costs_only_its_statement() {
    let jar = r#"{"type": "item", "id": "jar", "hue": 5, "shardwright": {"version": 1, "statements": [
        {"set": ["hue", {"number": 70000}]}, {"set": ["hits", {"number": 9}]}]}}"#;
    let content = read(&[("a.json", jar)]);
    assert_eq!(lines_and_codes(&content), [(2, "bad-value")]);
    let jar = content.resolve(&content.templates[0]);
    let number = |field| jar.get(&field).unwrap().as_integer();
    assert_eq!(
        [number(Field::Hue), number(Field::Hits)],
        [Some(5), Some(9)]
    );
}

#[test]
fn each_place_of_a_block_is_an_entry() {
    let text =
        r#"{"shardwright": 1, "doors": [{"object": {}, "places": [[0, 1, 2, 3], [1, 1, 2, 3]]}]}"#;
    let content = read(&[("a.json", text)]);
    let spans: Vec<Span> = content.doors.iter().map(|door| door.span).collect();
    let written: Vec<&str> = spans.iter().map(|span| &text[span.range()]).collect();
    assert_eq!(written, ["[0, 1, 2, 3]", "[1, 1, 2, 3]"]);
}

fn odd_value() -> impl Strategy<Value = Value> {
    let numbers = [
        0,
        -1,
        255,
        65_536,
        i32::MIN.into(),
        i32::MAX.into(),
        i64::MAX,
    ];
    let texts = [
        "",
        "loot",
        "hues",
        "mobile",
        "miller",
        "flour",
        "sex",
        "dice(9d9*9d9)",
    ];
    prop_oneof![
        select(numbers.to_vec()).prop_map(Value::from),
        select(texts.to_vec()).prop_map(Value::from),
        select(vec![
            json!([]),
            json!({}),
            json!(null),
            json!(true),
            json!(-0.5)
        ]),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn whatever_an_extension_says_is_safe_to_use(
        changes in prop::collection::vec((any::<Index>(), odd_value()), 1..6),
    ) {
        let mut extension = everything();
        for (index, value) in changes {
            let pointers = pointers_of(&extension);
            *extension.pointer_mut(index.get::<String>(&pointers)).unwrap() = value;
        }
        use_everything(&read_extension(&extension));
    }
}
