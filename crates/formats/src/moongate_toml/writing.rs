//! New entries, and changes to a `[[spawn]]`.

use serde_json::Value;
use shardwright_content::{
    Kind, PlacedRecord, Records, Reference, Span, Subject, Target, Text, snake_case,
};

use super::SPAWN_ID;
use super::print::{self, DecorationBlock};
use crate::editing::adding::{Addition, NewEntry, NewSpawner, kind_named};
use crate::editing::keys::{Keyed, set_corners};
use crate::editing::spawners::{SpawnerChange, SpawnerEdit, whole_minutes};
use crate::editing::{EditRefusal, Edited, EntryText, Listing, lists, nodes};
use crate::syntax::toml::{self, TomlValue};

const SPAWNED: [Kind; 3] = [Kind::Mobile, Kind::MobileList, Kind::Item];

pub(super) fn add(addition: &Addition) -> Edited {
    let facets = addition.content.facets();
    let place = addition.new.place();
    let point = place.point();
    let entries = match (addition.new, addition.neighbour) {
        (NewEntry::Decoration(object, _), PlacedRecord::Decoration(_)) => {
            if let Some(edits) = addition.among_its_like(object, &format!("[{point}]")) {
                return Ok(edits);
            }
            DecorationBlock::of_object(object, facets).at([point])
        }
        (NewEntry::Sign { graphic, text, .. }, PlacedRecord::Sign(_)) => {
            DecorationBlock::of_sign(&Addition::sign(place, *graphic, text)).at([point])
        }
        (NewEntry::Teleporter { .. }, PlacedRecord::Teleporter(_)) => {
            let pads = addition.new.pads();
            // The file's folder gives every pad its facet.
            if pads.iter().any(|pad| pad.place.facet != place.facet) {
                return Err(EditRefusal::CannotHold("a way back from another facet"));
            }
            let blocks = pads
                .iter()
                .map(|pad| DecorationBlock::of_teleporter(pad, facets).at([pad.place.point()]));
            print::file(blocks)
        }
        (NewEntry::Location(name, _), PlacedRecord::Location(_)) => {
            print::location(&addition.location(name, place))
        }
        (NewEntry::Spawner(new), PlacedRecord::Spawner(_)) => spawn(new, addition)?,
        _ => return Err(EditRefusal::CannotHold("this kind of entry")),
    };
    let table = table_of(&addition.beside).ok_or(EditRefusal::Unusual)?;
    Ok(lists::insert_after(
        table,
        entries.trim_end(),
        Listing::Block,
        addition.source,
    ))
}

fn spawn(new: &NewSpawner, addition: &Addition) -> Result<String, EditRefusal> {
    whole_minutes(new.delays)?;
    let mut spawner = addition.spawner(new, |name| {
        let kind = kind_named(addition.content, name, &SPAWNED);
        Target::Reference(Reference::new(kind, name.clone()))
    });
    let id = addition.id_like(&snake_case(&new.name));
    spawner.rule.properties.push((SPAWN_ID.into(), id.into()));
    Ok(print::spawn(&spawner))
}

/// The table with a header that an entry is, or is one of the `locations` of.
fn table_of(entry: &EntryText) -> Option<Span> {
    let mut table = None;
    with_node(entry, |found| {
        let has_locations = !matches!(entry.subject, Some(Subject::Spawners | Subject::Locations));
        table = found
            .owner
            .filter(|_| has_locations)
            .or(Some(found.node))
            .map(|node| node.span());
    });
    table.filter(|table| entry.text[table.range()].starts_with("[["))
}

fn with_node(entry: &EntryText, mut visit: impl for<'a> FnMut(&nodes::Found<'a, TomlValue<'a>>)) {
    toml::parse(
        entry.file.id,
        entry.text,
        &mut Records::default(),
        |root, _| {
            for list in root.members() {
                nodes::find_each(list, std::slice::from_ref(entry), &mut |_, found| {
                    visit(found)
                });
            }
        },
    );
}

pub(super) fn change_spawner(change: &SpawnerChange) -> Edited {
    let mut edited = Err(EditRefusal::Unusual);
    with_node(&change.entry, |found| {
        let spawn = Keyed {
            node: found.node,
            source: change.source,
            pair: |key, value| format!("{key} = {value}"),
            has_commas: !change.entry.written().starts_with("[["),
        };
        edited = change_table(&spawn, change);
    });
    edited
}

fn change_table<'a>(spawn: &Keyed<'a, '_, TomlValue<'a>>, change: &SpawnerChange) -> Edited {
    match change.edit {
        SpawnerEdit::Area(area) => {
            let rect = change.rect(area)?;
            let areas = spawn.node.get("areas");
            areas
                .and_then(|areas| set_corners(areas, rect))
                .ok_or(EditRefusal::Unusual)
        }
        SpawnerEdit::Count(count) => Ok(spawn.set("max", count)),
        SpawnerEdit::Delays(delays) => {
            let [min, max] = whole_minutes(*delays)?;
            Ok([spawn.set("min_minutes", min), spawn.set("max_minutes", max)].concat())
        }
        SpawnerEdit::AddCreature(name) => {
            let key = match kind_named(change.content, name, &SPAWNED) {
                Kind::MobileList => "npc_list_ids",
                Kind::Item => "item_ids",
                _ => "mobile_ids",
            };
            spawn.push(key, &quoted(name))
        }
        SpawnerEdit::RemoveCreature(name) => spawn.remove_element(change.creature(name)?.span),
    }
}

/// TOML takes a text as JSON writes it.
fn quoted(text: &Text) -> String {
    Value::from(text.as_str()).to_string()
}
