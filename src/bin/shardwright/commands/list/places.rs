//! The records of what has a place.

use std::io;

use serde_json::json;
use shardwright::content::{
    Content, Place, Placement, Population, Role, SpawnArea, SpawnRule, Trigger,
};

use crate::describe::{figure, properties, with_target};
use crate::output::{Format, Record, RecordWriter};

pub fn spawners(content: &Content, format: Format) -> io::Result<()> {
    const COLUMNS: &[&str] = &[
        "name", "facet", "x", "y", "z", "count", "file", "line", "spawns",
    ];
    let records = content.spawners.iter().map(|spawner| {
        let record = Record::new()
            .with("guid", spawner.guid.as_str())
            .with("name", spawner.rule.name.as_str())
            .with_place(content.facets(), spawner.place);
        with_rule(record, content, &spawner.rule).with_span(content, spawner.span)
    });
    RecordWriter::write_all(format, COLUMNS, records)
}

fn with_rule(record: Record, content: &Content, rule: &SpawnRule) -> Record {
    let record = record
        .with("type", rule.type_name())
        .with("count", rule.capacity())
        .with("fillable", rule.fillable());
    let trigger_range = match rule.trigger {
        Trigger::Proximity(range) => Some(range),
        _ => None,
    };
    let names: Vec<String> = rule
        .entries()
        .map(|entry| entry.target.to_string())
        .collect();
    with_area(record, &rule.area)
        .with("min_delay", rule.min_delay)
        .with("max_delay", rule.max_delay)
        .with("walking_range", rule.walking_range)
        .with("trigger_range", trigger_range)
        .with_flag("group", rule.group)
        .with_flag("stopped", rule.stopped)
        .with("spawns", names.join(", "))
        .with("entries", spawn_entries(content, rule))
        .with("raw", properties(&rule.properties))
}

fn with_area(record: Record, area: &SpawnArea) -> Record {
    match area {
        SpawnArea::Around(range) => record.with("home_range", *range),
        SpawnArea::Within {
            bounds, exclude, ..
        } => record
            .with("areas", json!(bounds))
            .with("exclude", (!exclude.is_empty()).then(|| json!(exclude))),
        SpawnArea::Region(name) => record.with("region", name.as_str()),
    }
}

/// The entries of all pools. Where there are several pools, each entry has the number of its own.
fn spawn_entries(content: &Content, rule: &SpawnRule) -> Vec<Record> {
    let mut records = Vec::new();
    for (number, pool) in (1..).zip(&rule.pools) {
        for entry in &pool.entries {
            let record = Record::new().with("name", entry.target.to_string());
            let record = with_target(record, content, &entry.target)
                .with("weight", content.weight_of(entry.weight, &entry.target))
                .with("cap", entry.cap)
                .with("pool", (rule.pools.len() > 1).then_some(number))
                .with("raw", properties(&entry.properties));
            records.push(record);
        }
    }
    records
}

pub fn decorations(content: &Content, format: Format) -> io::Result<()> {
    const COLUMNS: &[&str] = &[
        "kind", "type", "graphic", "hue", "name", "facet", "x", "y", "z", "file", "line",
    ];
    let placements = content.decorations.iter().chain(&content.doors);
    let records = placements.map(|placement| decoration(content, placement));
    RecordWriter::write_all(format, COLUMNS, records)
}

fn decoration(content: &Content, placement: &Placement) -> Record {
    let Placement {
        object,
        place,
        span,
        ..
    } = placement;
    let type_name = object.type_name.as_str();
    let record = Record::new()
        .with("type", (!type_name.is_empty()).then_some(type_name))
        .with("graphic", object.graphic.0)
        .with("hue", object.hue.map(|hue| hue.0))
        .with("name", object.name.as_deref())
        .with_place(content.facets(), *place);
    let record = match &object.role {
        Role::Item => record.with("kind", "item"),
        Role::Sign => record.with("kind", "sign"),
        Role::Door { .. } => {
            let (_, facing, _) = content.hang_door(object);
            record.with("kind", "door").with("facing", facing.name())
        }
        Role::Teleporter(link) => record.with("kind", "teleporter").with(
            "destination",
            place_record(content, link.destination(*place)),
        ),
        Role::Spawner(rule) => record
            .with("kind", "spawner")
            .with("spawner", with_rule(Record::new(), content, rule)),
    };
    record
        .with("raw", properties(&object.properties))
        .with_span(content, *span)
}

fn place_record(content: &Content, place: Place) -> Record {
    Record::new().with_place(content.facets(), place)
}

pub fn signs(content: &Content, format: Format) -> io::Result<()> {
    const COLUMNS: &[&str] = &[
        "text", "graphic", "hue", "facet", "x", "y", "z", "file", "line",
    ];
    let records = content.signs.iter().map(|sign| {
        Record::new()
            .with("text", sign.text.as_str())
            .with("graphic", sign.graphic.0)
            .with("hue", sign.hue.0)
            .with_place(content.facets(), sign.place)
            .with_span(content, sign.span)
    });
    RecordWriter::write_all(format, COLUMNS, records)
}

pub fn teleporters(content: &Content, format: Format) -> io::Result<()> {
    const COLUMNS: &[&str] = &["facet", "x", "y", "z", "destination", "file", "line"];
    let records = content.teleporters.iter().map(|pad| {
        place_record(content, pad.place)
            .with("destination", place_record(content, pad.destination))
            .with_span(content, pad.span)
    });
    RecordWriter::write_all(format, COLUMNS, records)
}

pub fn locations(content: &Content, format: Format) -> io::Result<()> {
    const COLUMNS: &[&str] = &[
        "name",
        "category_path",
        "facet",
        "x",
        "y",
        "z",
        "file",
        "line",
    ];
    let records = content.locations.iter().map(|location| {
        Record::new()
            .with("name", location.name.as_str())
            .with("category_path", location.category_path())
            .with_place(content.facets(), location.place)
            .with_span(content, location.span)
    });
    RecordWriter::write_all(format, COLUMNS, records)
}

pub fn regions(content: &Content, populations: &[Population], format: Format) -> io::Result<()> {
    const FOR_PEOPLE: &[&str] = &[
        "name",
        "facet",
        "tiles",
        "spawners",
        "population",
        "density",
        "file",
        "line",
        "areas",
    ];
    // Scripts may count the columns of TSV, so those that it began with come first.
    const COLUMNS: &[&str] = &[
        "name",
        "facet",
        "file",
        "line",
        "areas",
        "tiles",
        "spawners",
        "population",
        "density",
    ];
    let columns = if format == Format::Table {
        FOR_PEOPLE
    } else {
        COLUMNS
    };
    let records = populations.iter().map(|population| {
        let region = population.region;
        let density = population.density().map(|density| figure(density, format));
        Record::new()
            .with("name", region.name.as_deref())
            .with("facet", content.facets().name(region.facet))
            .with("areas", json!(region.areas))
            .with("tiles", population.tiles)
            .with("spawners", population.spawners)
            .with("population", figure(population.creatures, format))
            .with("density", density)
            .with("raw", properties(&region.properties))
            .with_span(content, region.span)
    });
    RecordWriter::write_all(format, columns, records)
}

pub fn facets(content: &Content, format: Format) -> io::Result<()> {
    const COLUMNS: &[&str] = &["id", "name", "width", "height"];
    let records = content.facets().iter().map(|facet| {
        Record::new()
            .with("id", facet.id.0)
            .with("name", facet.name.as_str())
            .with("width", facet.width)
            .with("height", facet.height)
    });
    RecordWriter::write_all(format, COLUMNS, records)
}
