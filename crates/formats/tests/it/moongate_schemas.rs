//! The published JSON schemas, against the reader.

use std::path::Path;

use serde_json::{Value, json};
use shardwright_content::Content;

use crate::support::{lines_and_codes, read};

/// With `UPDATE_DOCS` set, it writes them.
#[test]
fn the_published_schemas_are_current() {
    for (name, schema) in shardwright_formats::json_schemas() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("../../docs/schemas/{name}.schema.json"));
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&path, format!("{:#}\n", schema.as_value())).unwrap();
        }
        let published: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        assert!(
            published == *schema.as_value(),
            "{name} is out of date; run the test with UPDATE_DOCS=1"
        );
    }
}

/// A key of an example, at any depth.
struct Key {
    /// The JSON pointer of its object.
    object: String,
    name: String,
    is_required: bool,
}

/// A value with every key that a schema allows. `keys` gets each of them.
fn example(schema: &Value, pointer: &str, keys: &mut Vec<Key>) -> Value {
    if let Some(inner) = schema["allOf"].get(0).or(schema["anyOf"].get(0)) {
        return example(inner, pointer, keys);
    }
    if let Some(properties) = schema["properties"].as_object() {
        let mut object = json!({});
        for (name, inner) in properties {
            keys.push(Key {
                object: pointer.to_owned(),
                name: name.clone(),
                is_required: schema["required"]
                    .as_array()
                    .unwrap()
                    .contains(&json!(name)),
            });
            object[name] = example(inner, &format!("{pointer}/{name}"), keys);
        }
        return object;
    }
    let count = schema["minItems"].as_u64().unwrap_or(1) as usize;
    match schema["type"]
        .as_str()
        .or(schema["type"][0].as_str())
        .unwrap()
    {
        "array" => json!(vec![
            example(&schema["items"], &format!("{pointer}/0"), keys);
            count
        ]),
        "object" => json!({ "Light": "Circle150" }),
        "integer" => json!(7),
        "boolean" => json!(true),
        // A facet's name will do for any text.
        _ => schema["enum"].get(1).cloned().unwrap_or(json!("Tokuno")),
    }
}

/// What was read, without the spans.
fn placed(content: &Content) -> Value {
    json!([
        content.decorations,
        content.signs,
        content.doors,
        content.door_searches
    ])
}

#[test]
fn each_key_of_a_schema_is_read_and_is_needed_exactly_if_it_is_required() {
    let paths = [
        ("decorations", "data/decoration/Malas/a.json"),
        ("signs", "data/signs/a.json"),
        ("doors", "data/doors/a.json"),
    ];
    let schemas = shardwright_formats::json_schemas();
    for (name, path) in paths {
        let (_, schema) = schemas.iter().find(|(known, _)| *known == name).unwrap();
        let mut keys = Vec::new();
        let whole = example(&schema.as_value()["$defs"]["Entry"], "", &mut keys);
        let of_whole = read(&[(path, &whole.to_string())]);
        assert_eq!(lines_and_codes(&of_whole), [], "{whole}");
        for key in keys {
            let mut without = whole.clone();
            let object = without.pointer_mut(&key.object).unwrap();
            object.as_object_mut().unwrap().remove(&key.name);
            let content = read(&[(path, &without.to_string())]);
            let expected = if key.is_required {
                vec![(1, "bad-line")]
            } else {
                vec![]
            };
            assert_eq!(lines_and_codes(&content), expected, "{without}");
            // The door's own `type` is the same as the specification's, which it falls back on.
            if (key.object.as_str(), key.name.as_str()) != ("/doors/0", "type") {
                assert_ne!(placed(&content), placed(&of_whole), "{without}");
            }
        }
    }
}
