//! New entries, and changes to a spawner of ModernUO's JSON.

use serde_json::{Value, json};
use shardwright_content::{
    Bounds, Object, Place, Records, Rect, Span, SpawnArea, Subject, Target, TextEdit,
};

use super::print;
use crate::dialects::time_span;
use crate::editing::adding::{Addition, NewEntry};
use crate::editing::keys::{Keyed, set_corners};
use crate::editing::spawners::{SpawnerChange, SpawnerEdit};
use crate::editing::{EditRefusal, Edited, Manner, nodes};
use crate::syntax::json::{self, JsonValue};

pub(super) fn add(addition: &Addition) -> Edited {
    let beside = &addition.beside;
    let facets = addition.content.facets();
    let manner = Manner::of(beside.written());
    let is_json = beside.has_extension("json");
    let text = match (addition.new, addition.neighbour.subject()) {
        (NewEntry::Decoration(object, place), Subject::Decorations)
            if beside.has_extension("cfg") =>
        {
            return add_decoration(object, *place, addition);
        }
        (
            NewEntry::Sign {
                place,
                graphic,
                text,
            },
            Subject::Signs,
        ) => print::sign_line(&Addition::sign(*place, *graphic, text), false),
        (NewEntry::Location(name, place), Subject::Locations) => {
            let location = addition.location(name, *place);
            match is_json {
                true => manner.json(&print::location_json(&location).0),
                false => print::location_xml(&location),
            }
        }
        (
            &NewEntry::Teleporter {
                from,
                to,
                leads_back,
            },
            Subject::Teleporters,
        ) => {
            let pad = &addition.new.pads()[0];
            if is_json {
                manner.json(&print::teleporter_json(pad, leads_back, facets).0)
            } else if beside.has_extension("csv") {
                print::teleporter_csv(pad, leads_back, facets)
            } else if beside.has_extension("cfg") {
                piped_teleporter(from, to, leads_back)
            } else {
                return Err(EditRefusal::Unusual);
            }
        }
        (NewEntry::Spawner(new), Subject::Spawners) => {
            let spawner = addition.spawner(new, |name| Target::Named(name.clone()));
            let type_key = match beside.written().contains("\"type\"") {
                true => "type",
                false => "$type",
            };
            manner.json(&print::spawner_json(&spawner, type_key, facets).0)
        }
        _ => return Err(EditRefusal::CannotHold("this kind of entry")),
    };
    addition.after_neighbour(&text)
}

fn piped_teleporter(from: Place, to: Place, leads_back: bool) -> String {
    let [map, to_map] = [from, to].map(|end| u32::from(end.facet.0) + 1);
    let [start, end] = [from, to].map(|Place { x, y, z, .. }| format!("{x}|{y}|{z}"));
    let back = if leads_back { "t" } else { "f" };
    format!("{start}|{end}|{map}|{to_map}|{back}")
}

/// A line in a block that has this object already, or else a block after the neighbour's.
fn add_decoration(object: &Object, place: Place, addition: &Addition) -> Edited {
    let line = print::decoration_line(place.point(), None);
    if let Some(edits) = addition.among_its_like(object, &line) {
        return Ok(edits);
    }
    let beside = &addition.beside;
    let later_lines = beside.text[beside.extent.range().end..].lines().skip(1);
    let last_line = later_lines
        .take_while(|line| !line.trim().is_empty())
        .last();
    let end = last_line
        .map_or(beside.extent, |line| beside.span_of(line))
        .range()
        .end;
    let header = print::decoration_header(object, addition.content.facets());
    Ok(vec![TextEdit::insert(end, format!("\n\n{header}\n{line}"))])
}

pub(super) fn change_spawner(change: &SpawnerChange) -> Edited {
    let entry = &change.entry;
    let mut edited = Err(EditRefusal::Unusual);
    json::parse(
        entry.file.id,
        entry.text,
        &mut Records::default(),
        |root, _| {
            nodes::find_each(root, std::slice::from_ref(entry), &mut |_, found| {
                edited = change_node(&keyed(found.node, change), change);
            });
        },
    );
    edited
}

type Entry<'a, 's> = Keyed<'a, 's, JsonValue<'a>>;

fn keyed<'a, 's>(node: json::Json<'a>, change: &SpawnerChange<'s>) -> Entry<'a, 's> {
    Keyed {
        node,
        source: change.source,
        pair: |key, value| format!("\"{key}\": {value}"),
        has_commas: true,
    }
}

fn change_node(spawner: &Entry, change: &SpawnerChange) -> Edited {
    let manner = Manner::of(change.entry.written());
    match change.edit {
        SpawnerEdit::Area(SpawnArea::Around(range)) => {
            Ok(spawner.set_instead_of("spawnBounds", "homeRange", range))
        }
        SpawnerEdit::Area(area) => Ok(set_bounds(change.rect(area)?, spawner, change)),
        SpawnerEdit::Count(count) => {
            let mut edits = spawner.set("count", count);
            let uncapped: Vec<Span> = change.uncapped().map(|entry| entry.span).collect();
            for entry in spawner.node.list("entries") {
                if uncapped.contains(&entry.span()) {
                    edits.extend(keyed(entry, change).set("maxCount", count));
                }
            }
            Ok(edits)
        }
        SpawnerEdit::Delays(delays) => {
            let [min, max] = delays.map(|seconds| Value::from(time_span::format(seconds)));
            Ok([spawner.set("minDelay", min), spawner.set("maxDelay", max)].concat())
        }
        SpawnerEdit::AddCreature(name) => {
            let entry = json!({ "name": name, "maxCount": change.count(), "probability": 100 });
            spawner.push("entries", &manner.on_one_line(&entry))
        }
        SpawnerEdit::RemoveCreature(name) => spawner.remove_element(change.creature(name)?.span),
    }
}

fn set_bounds(rect: Rect, spawner: &Entry, change: &SpawnerChange) -> Vec<TextEdit> {
    // The far corner is written one past the last tile.
    let corners = Rect {
        x2: rect.x2.saturating_add(1),
        y2: rect.y2.saturating_add(1),
        ..rect
    };
    let written = spawner.node.get("spawnBounds");
    if let Some(edits) = written.and_then(|area| set_corners(area, corners)) {
        return edits;
    }
    let old = change.spawner.rule.area.bounds(change.spawner.place);
    let heights = old.first().and_then(|old| old.heights);
    let bounds = print::bounds_json(Bounds { rect, heights });
    let bounds = Manner::of(change.entry.written()).on_one_line(&bounds);
    spawner.set_instead_of("homeRange", "spawnBounds", bounds)
}
