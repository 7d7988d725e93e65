//! What an entry or a part makes.

use serde_json::Value as Json;
use shardwright::content::{Content, Definition, Graphic, Kind, Target};

use crate::output::Record;

/// Adds `item`, `mobile` or `table`, with the id of what is named; nothing for a blank.
pub fn target(record: Record, content: &Content, target: &Target) -> Record {
    let named = |record: Record, found: Option<Definition>, kind: Kind| match found {
        Some(definition) => record.with(key_of(definition.kind()), definition.id().as_str()),
        None => record
            .with(key_of(kind), target.to_string())
            .with("missing", true),
    };
    match target {
        Target::Nothing | Target::Graphic(Graphic(0)) => record,
        Target::Reference(reference) => {
            named(record, content.follow(reference).ok(), reference.kind)
        }
        Target::Named(name) => named(
            record,
            content.spawnable(name).ok().map(Definition::Template),
            Kind::Mobile,
        ),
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
            let options = options.iter().map(|it| {
                self::target(Record::new().with("weight", it.weight), content, &it.value)
            });
            record.with("one_of", options.collect::<Json>())
        }
    }
}

fn key_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Item => "item",
        Kind::Mobile => "mobile",
        _ => "table",
    }
}
