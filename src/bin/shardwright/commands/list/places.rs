//! The records of what has a place.

use std::io;

use serde_json::Value as Json;
use shardwright::content::{
    Content, Facet, Location, Placement, Region, Role, Sign, SpawnArea, SpawnRule, Spawner,
    Teleporter, Text, Trigger,
};

use crate::describe::{properties, target};
use crate::output::{Format, Record, RecordWriter};

pub fn spawners(content: &Content, format: Format) -> io::Result<()> {
    let record = |spawner: &Spawner| {
        let record = Record::new()
            .with("guid", spawner.guid.as_str())
            .with("name", spawner.rule.name.as_str());
        with_rule(
            record.with_place(content.facets(), spawner.place),
            content,
            &spawner.rule,
        )
        .with_span(content, spawner.span)
    };
    let columns = &[
        "name", "facet", "x", "y", "z", "count", "file", "line", "spawns",
    ];
    RecordWriter::write_all(format, columns, content.spawners.iter().map(record))
}

fn with_rule(record: Record, content: &Content, rule: &SpawnRule) -> Record {
    let entries = rule.pools.iter().enumerate().flat_map(|(index, pool)| {
        pool.entries.iter().map(move |entry| {
            target(
                Record::new().with("name", entry.target.to_string()),
                content,
                &entry.target,
            )
            .with("weight", content.weight_of(entry.weight, &entry.target))
            .with("cap", entry.cap)
            .with("pool", (rule.pools.len() > 1).then_some(index + 1))
            .with("raw", properties(&entry.properties))
        })
    });
    let record = record
        .with("type", rule.type_name())
        .with("count", rule.capacity())
        .with("fillable", rule.fillable());
    let record = match &rule.area {
        SpawnArea::Around(range) => record.with("home_range", *range),
        SpawnArea::Within {
            bounds, exclude, ..
        } => record
            .with("areas", serde_json::to_value(bounds).ok())
            .with(
                "exclude",
                serde_json::to_value(exclude)
                    .ok()
                    .filter(|_| !exclude.is_empty()),
            ),
        SpawnArea::Region(name) => record.with("region", name.as_str()),
    };
    record
        .with("min_delay", rule.min_delay)
        .with("max_delay", rule.max_delay)
        .with("walking_range", rule.walking_range)
        .with(
            "trigger_range",
            if let Trigger::Proximity(range) = rule.trigger {
                Some(range)
            } else {
                None
            },
        )
        .with("group", rule.group.then_some(true))
        .with("stopped", rule.stopped.then_some(true))
        .with(
            "spawns",
            rule.entries()
                .map(|entry| entry.target.to_string())
                .collect::<Vec<_>>()
                .join(", "),
        )
        .with("entries", entries.collect::<Json>())
        .with("raw", properties(&rule.properties))
}

pub fn decorations(content: &Content, format: Format) -> io::Result<()> {
    let record = |placement: &Placement| {
        let object = &placement.object;
        let record = Record::new()
            .with(
                "type",
                Some(object.type_name.as_str()).filter(|name| !name.is_empty()),
            )
            .with("graphic", object.graphic.0)
            .with("hue", object.hue.map(|hue| hue.0))
            .with("name", object.name.as_deref())
            .with_place(content.facets(), placement.place);
        let record = match &object.role {
            Role::Item => record.with("kind", "item"),
            Role::Sign => record.with("kind", "sign"),
            Role::Door { .. } => record
                .with("kind", "door")
                .with("facing", content.hang_door(object).1.name()),
            Role::Teleporter(link) => {
                let destination =
                    Record::new().with_place(content.facets(), link.destination(placement.place));
                record
                    .with("kind", "teleporter")
                    .with("destination", destination)
            }
            Role::Spawner(rule) => record
                .with("kind", "spawner")
                .with("spawner", with_rule(Record::new(), content, rule)),
        };
        record
            .with("raw", properties(&object.properties))
            .with_span(content, placement.span)
    };
    let columns = &[
        "kind", "type", "graphic", "hue", "name", "facet", "x", "y", "z", "file", "line",
    ];
    RecordWriter::write_all(
        format,
        columns,
        content.decorations.iter().chain(&content.doors).map(record),
    )
}

pub fn signs(content: &Content, format: Format) -> io::Result<()> {
    let record = |sign: &Sign| {
        let record = Record::new()
            .with("text", sign.text.as_str())
            .with("graphic", sign.graphic.0)
            .with("hue", sign.hue.0);
        record
            .with_place(content.facets(), sign.place)
            .with_span(content, sign.span)
    };
    let columns = &[
        "text", "graphic", "hue", "facet", "x", "y", "z", "file", "line",
    ];
    RecordWriter::write_all(format, columns, content.signs.iter().map(record))
}

pub fn teleporters(content: &Content, format: Format) -> io::Result<()> {
    let record = |pad: &Teleporter| {
        let at = |place| Record::new().with_place(content.facets(), place);
        at(pad.place)
            .with("destination", at(pad.destination))
            .with_span(content, pad.span)
    };
    let columns = &["facet", "x", "y", "z", "destination", "file", "line"];
    RecordWriter::write_all(format, columns, content.teleporters.iter().map(record))
}

pub fn locations(content: &Content, format: Format) -> io::Result<()> {
    let record = |location: &Location| {
        let record = Record::new()
            .with("name", location.name.as_str())
            .with("category_path", location.category_path());
        record
            .with_place(content.facets(), location.place)
            .with_span(content, location.span)
    };
    let columns = &[
        "name",
        "category_path",
        "facet",
        "x",
        "y",
        "z",
        "file",
        "line",
    ];
    RecordWriter::write_all(format, columns, content.locations.iter().map(record))
}

pub fn regions(content: &Content, format: Format) -> io::Result<()> {
    let record = |region: &Region| {
        Record::new()
            .with("name", region.name.as_ref().map(Text::as_str))
            .with("facet", content.facets().name(region.facet))
            .with("areas", serde_json::to_value(&region.areas).ok())
            .with("raw", properties(&region.properties))
            .with_span(content, region.span)
    };
    RecordWriter::write_all(
        format,
        &["name", "facet", "file", "line", "areas"],
        content.regions.iter().map(record),
    )
}

pub fn facets(content: &Content, format: Format) -> io::Result<()> {
    let record = |facet: &Facet| {
        let record = Record::new()
            .with("id", facet.id.0)
            .with("name", facet.name.as_str());
        record
            .with("width", facet.width)
            .with("height", facet.height)
    };
    RecordWriter::write_all(
        format,
        &["id", "name", "width", "height"],
        content.facets().iter().map(record),
    )
}
