//! Entities as rows of a table.

use serde_json::{Map, Value};
use shardwright::world::{Entity, Header};

use crate::output::{Format, Record};

/// The columns of a list of entities. A table is for reading, so it has fewer.
pub fn columns(format: Format) -> &'static [&'static str] {
    match format {
        Format::Table => &[
            "serial", "kind", "facet", "x", "y", "z", "graphic", "hue", "what", "parent", "from",
        ],
        Format::Json | Format::Tsv => &[
            "serial", "kind", "step", "facet", "x", "y", "z", "graphic", "body", "hue", "name",
            "template", "parent", "spawner", "file", "line", "props",
        ],
    }
}

/// An entity with the keys of [`columns`].
pub fn record(entity: &Entity, header: &Header, format: Format) -> Record {
    let origin = header.provenance_of(entity);
    let record = Record::new()
        .with("serial", entity.serial.0)
        .with("kind", entity.kind.name())
        .with_place(&header.facets, entity.place)
        .with(
            if entity.kind.is_alive() && format != Format::Table {
                "body"
            } else {
                "graphic"
            },
            entity.graphic,
        )
        .with("hue", entity.hue)
        .with("parent", entity.parent.map(|parent| parent.0));
    if format == Format::Table {
        let from = origin.map(|(file, line)| format!("{}:{line}", file.path));
        let from = from.or_else(|| entity.spawner.map(|spawner| format!("spawner {spawner}")));
        return record
            .with(
                "what",
                format!("{}{}", entity.label(), remarks(entity, header)),
            )
            .with("from", from);
    }
    let props: Map<String, Value> = [&header.whole_props(entity), &entity.state]
        .iter()
        .filter_map(|it| it.parse::<Map<_, _>>())
        .flatten()
        .collect();
    record
        .with("step", entity.step.as_deref())
        .with("name", entity.name.as_deref())
        .with("template", entity.template.as_deref())
        .with("spawner", entity.spawner.map(|spawner| spawner.0))
        .with("file", origin.map(|(file, _)| file.path.as_str()))
        .with("line", origin.map(|(_, line)| line))
        .with("props", Value::Object(props).to_string())
}

/// What a builder wants to see at a glance, each after a comma.
pub fn remarks(entity: &Entity, header: &Header) -> String {
    let flags = [
        (entity.door_lock().is_some(), "locked"),
        (entity.is_open_door(), "open"),
    ];
    let mut remarks: Vec<String> = flags
        .iter()
        .filter(|(is_so, _)| *is_so)
        .map(|it| it.1.to_owned())
        .collect();
    remarks.extend(
        entity
            .props
            .get::<i64>("amount")
            .filter(|amount| *amount > 1)
            .map(|amount| format!("amount {amount}")),
    );
    remarks.extend(
        header
            .destination_of(entity)
            .map(|to| format!("to {}", header.facets.describe(to))),
    );
    if entity.state.flag("spawn_stand_in") {
        remarks.extend(
            entity
                .state
                .get::<String>("spawn_name")
                .map(|name| format!("for {name}")),
        );
    }
    remarks.iter().flat_map(|remark| [", ", remark]).collect()
}
