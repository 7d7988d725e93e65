//! The keys of a JSON Schema, for the files that have one.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use schemars::Schema;
use serde_json::Value as Json;
use shardwright_content::{Kind, Text};

use super::{Key, Sort, Takes, key};

/// What each of a schema's `$defs` takes, once that is known.
type Links<'s> = BTreeMap<&'s str, &'static OnceLock<Takes>>;

/// What a schema's root takes. Parts of that live for good, so this is for the value of a static.
pub(crate) fn from_schema(schema: &Schema) -> Takes {
    let definitions = schema.get("$defs").and_then(Json::as_object);
    let definitions = definitions.into_iter().flatten();
    let links: Links = definitions
        .clone()
        .map(|(name, _)| (name.as_str(), &*Box::leak(Box::default())))
        .collect();
    for (name, definition) in definitions {
        links[name.as_str()].get_or_init(|| with_names(name, convert(definition, &links)));
    }
    match convert(schema.as_value(), &links) {
        Takes::Link(root) => root.get().cloned().unwrap_or(Takes::Anything),
        root => root,
    }
}

fn convert(schema: &Json, links: &Links) -> Takes {
    if let Some(path) = schema["$ref"].as_str()
        && let Some(link) = links.get(path.trim_start_matches("#/$defs/"))
    {
        return Takes::Link(link);
    }
    if let Some(properties) = schema["properties"].as_object() {
        let keys = properties.iter().map(|(name, property)| Key {
            about: property["description"].as_str().unwrap_or_default().into(),
            ..key(name, convert(property, links))
        });
        return Takes::Table(keys.collect());
    }
    if schema["items"].is_object() {
        return convert(&schema["items"], links);
    }
    if let Some(words) = schema["enum"].as_array() {
        return Takes::words(words.iter().filter_map(Json::as_str));
    }
    if let Some(word) = schema["const"].as_str() {
        return Takes::words([word]);
    }
    if schema["type"] == "boolean" {
        return Takes::Flag;
    }
    let lists = ["oneOf", "anyOf", "allOf"].map(|name| schema[name].as_array());
    let options = lists.into_iter().flatten().flatten();
    joined(options.map(|option| convert(option, links)))
}

/// Alternatives as one. Those of an enum are each a word, or a table of one key.
fn joined(options: impl Iterator<Item = Takes>) -> Takes {
    let mut words: Vec<Text> = Vec::new();
    let mut keys = Vec::new();
    for option in options {
        match option {
            Takes::Anything => {}
            Takes::Words(more) => words.extend(more),
            Takes::Table(more) => keys.extend(more),
            other => return other,
        }
    }
    match (words.is_empty(), keys.is_empty()) {
        (true, true) => Takes::Anything,
        (true, false) => Takes::Table(keys),
        (false, true) => Takes::Words(words),
        (false, false) => Takes::AnyOf(vec![Takes::Words(words), Takes::Table(keys)]),
    }
}

/// Marks the texts of the model's types that are names, which a schema does not say.
fn with_names(type_name: &str, takes: Takes) -> Takes {
    let by_kind = |with_name: fn(Takes, Kind) -> Takes| Takes::Variants {
        by: "kind",
        tables: Vec::from(Kind::ALL.map(|kind| key(kind.name(), with_name(takes.clone(), kind)))),
    };
    match (type_name, &takes) {
        ("Reference", _) => by_kind(|table, kind| table.with("name", Takes::name_of(kind))),
        ("Template" | "Table" | "ValueList", _) => by_kind(|table, kind| {
            let table = table.with("id", Takes::id_of(kind));
            table.with("key", Takes::id_of(kind))
        }),
        ("Object", _) => takes.with("type_name", Takes::Use(Sort::Type)),
        ("Region", _) => takes.with("name", Takes::Definition(Sort::Region)),
        ("SpawnArea", _) => takes.with("region", Takes::Use(Sort::Region)),
        ("Target", Takes::AnyOf(options)) => {
            let options = options.iter().cloned();
            let named = |option: Takes| option.with("named", Takes::Use(Sort::Spawnable));
            Takes::AnyOf(options.map(named).collect())
        }
        _ => takes,
    }
}
