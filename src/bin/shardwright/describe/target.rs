//! What an entry or a part makes.

use serde_json::Value as Json;
use shardwright::content::{Content, Definition, Graphic, Kind, Target};

use crate::output::Record;

/// Adds `item`, `mobile` or `table`, with the id of what is named; nothing for a blank.
pub fn with_target(record: Record, content: &Content, target: &Target) -> Record {
    match target {
        Target::Nothing | Target::Graphic(Graphic::OF_TYPE) => record,
        Target::Reference(reference) => match content.follow(reference) {
            Ok(found) => with_definition(record, found),
            Err(_) => with_missing(record, reference.kind, &reference.name),
        },
        Target::Named(name) => match content.spawnable(name) {
            Ok(template) => with_definition(record, Definition::Template(template)),
            Err(_) => with_missing(record, Kind::Mobile, name),
        },
        Target::Graphic(graphic) => record
            .with("item", target.to_string())
            .with("graphic", graphic.0),
        Target::Multi(multi) => record
            .with("item", target.to_string())
            .with("multi", *multi),
        Target::Tagged(tag) => record
            .with("item", target.to_string())
            .with("tag", tag.as_str()),
        Target::Opaque(name) => record.with("opaque", name.as_str()),
        Target::OneOf(options) => {
            let options = options.iter().map(|option| {
                let record = Record::new().with("weight", option.weight);
                with_target(record, content, &option.value)
            });
            record.with("one_of", options.collect::<Json>())
        }
    }
}

fn with_definition(record: Record, definition: Definition) -> Record {
    record.with(key_of(definition.kind()), definition.id().as_str())
}

fn with_missing(record: Record, kind: Kind, name: &str) -> Record {
    record.with(key_of(kind), name).with("missing", true)
}

fn key_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Item => "item",
        Kind::Mobile => "mobile",
        _ => "table",
    }
}
