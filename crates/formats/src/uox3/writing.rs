//! New entries, and changes to a spawn region.

use shardwright_content::{
    Content, Kind, Object, Place, PlacedRecord, Placement, Records, Reference, Role, Span,
    SpawnArea, Target, Teleporter, Text, TextEdit,
};

use super::dfn::{self, Block};
use super::world_templates::DOOR;
use super::{NUMBER, print};
use crate::editing::adding::{Addition, NewEntry, NewSpawner, kind_named};
use crate::editing::spawners::{SpawnerChange, SpawnerEdit, whole_minutes};
use crate::editing::{EditRefusal, Edited, Listing, lists};

const SPAWNED: [Kind; 4] = [Kind::Mobile, Kind::MobileList, Kind::Item, Kind::ItemList];

pub(super) fn add(addition: &Addition) -> Edited {
    let place = addition.new.place();
    let text = match (addition.new, addition.neighbour) {
        (NewEntry::Decoration(object, _), PlacedRecord::Decoration(_)) => {
            object_line(object, addition)
        }
        (NewEntry::Sign { graphic, text, .. }, PlacedRecord::Decoration(_)) => {
            let sign = Object {
                graphic: *graphic,
                name: Some(text.clone()),
                ..Object::default()
            };
            object_line(&sign, addition)
        }
        (NewEntry::Teleporter { .. }, PlacedRecord::Teleporter(_)) => {
            let lines: Vec<String> = addition.new.pads().iter().map(teleport_line).collect();
            lines.join("\n")
        }
        (NewEntry::Location(name, _), PlacedRecord::Location(_)) => {
            let number = addition.id_like_neighbours()?.parse();
            let number = number.map_err(|_| EditRefusal::Unusual)?;
            let block = print::location(number, &addition.location(name, place));
            in_case_of(addition.beside.written(), &block)
        }
        (NewEntry::Spawner(new), PlacedRecord::Spawner(_)) => spawn_region(new, addition)?,
        _ => return Err(EditRefusal::CannotHold("this kind of entry")),
    };
    addition.after_neighbour(&text)
}

/// A line of a world template. It has no more fields than its neighbour, whose version it shares.
fn object_line(object: &Object, addition: &Addition) -> String {
    let mut object = object.clone();
    if let Role::Door { .. } = object.role {
        object.graphic = addition.content.hang_door(&object).0;
        object
            .properties
            .push(("type".into(), DOOR.to_string().into()));
    }
    let file = print::world_template(&[Placement {
        object: object.into(),
        place: addition.new.place(),
        rest: None,
        span: Span::BUILT_IN,
    }]);
    let fields = file.lines().last().unwrap_or_default().split('|');
    let count = addition.beside.written().split('|').count();
    fields.take(count).collect::<Vec<_>>().join("|")
}

fn teleport_line(pad: &Teleporter) -> String {
    let [from, to] =
        [pad.place, pad.destination].map(|Place { x, y, z, .. }| format!("{x}, {y}, {z}"));
    format!(
        "ENTRY={from}, {to}, {},{}",
        pad.place.facet.0, pad.destination.facet.0
    )
}

fn tag_of(name: &Text, content: &Content) -> &'static str {
    match kind_named(content, name, &SPAWNED) {
        Kind::MobileList => "npclist",
        Kind::Item => "item",
        Kind::ItemList => "itemlist",
        _ => "npc",
    }
}

fn spawn_region(new: &NewSpawner, addition: &Addition) -> Result<String, EditRefusal> {
    let [bounds] = new.area.bounds(new.place)[..] else {
        return Err(EditRefusal::CannotHold("that area"));
    };
    whole_minutes(new.delays)?;
    let kind_of = |name: &Text| kind_named(addition.content, name, &SPAWNED);
    if new
        .creatures
        .iter()
        .any(|name| kind_of(name) == Kind::ItemList)
    {
        return Err(EditRefusal::Unusual);
    }
    let mut spawner = addition.spawner(new, |name| {
        Target::Reference(Reference::literal(kind_of(name), name.clone()))
    });
    let rule = &mut spawner.rule;
    rule.area = SpawnArea::within(bounds);
    for entry in &mut rule.pools[0].entries {
        entry.weight = None;
    }
    let number = addition.id_like_neighbours()?;
    rule.properties.push((NUMBER.into(), number.into()));
    let block = print::spawn_region(&spawner);
    Ok(in_case_of(addition.beside.written(), &block))
}

pub(super) fn change_spawner(change: &SpawnerChange) -> Edited {
    let entry = &change.entry;
    let blocks = dfn::blocks(entry.file.id, entry.text, &mut Records::default());
    let block = blocks
        .iter()
        .find(|block| block.header.extent == entry.extent);
    let block = block.ok_or(EditRefusal::Unusual)?;
    let set = |name, value: &dyn ToString| set_tag(block, name, &value.to_string(), change);
    Ok(match change.edit {
        SpawnerEdit::Area(area) => {
            let rect = change.rect(area)?;
            [
                set("x1", &rect.x1),
                set("y1", &rect.y1),
                set("x2", &rect.x2),
                set("y2", &rect.y2),
            ]
            .concat()
        }
        SpawnerEdit::Count(count) => {
            let has = |start| block.tags().any(|tag| tag.name.starts_with(start));
            let has_only_items = has("item") && !has("npc");
            set(
                if has_only_items {
                    "maxitems"
                } else {
                    "maxnpcs"
                },
                count,
            )
        }
        SpawnerEdit::Delays(delays) => {
            let [min, max] = whole_minutes(*delays)?;
            [set("mintime", &min), set("maxtime", &max)].concat()
        }
        SpawnerEdit::AddCreature(name) => {
            let line = in_case_of(
                entry.written(),
                &format!("{}={name}", tag_of(name, change.content)),
            );
            let last_entry = change.spawner.rule.entries().map(|entry| entry.span).max();
            let last = last_entry.or(block.lines().last().map(|line| line.span));
            let last = change
                .source
                .line_around(last.ok_or(EditRefusal::Unusual)?.range().start);
            vec![TextEdit::insert(last.end, format!("\n{line}"))]
        }
        SpawnerEdit::RemoveCreature(name) => {
            let creature = change.creature(name)?.span;
            let line = block.lines().find(|line| line.span.contains(creature));
            lists::remove(
                line.ok_or(EditRefusal::Unusual)?.span,
                Listing::Line,
                change.source,
            )
        }
    })
}

/// Gives a tag a value. One that the block lacks goes after its last line, and so after any `get`.
fn set_tag(block: &Block, name: &str, value: &str, change: &SpawnerChange) -> Vec<TextEdit> {
    let own = block.tags().filter(|tag| tag.name == name).last();
    match (own, block.lines().last()) {
        (Some(tag), _) => vec![change.replace(tag.value, value)],
        (None, Some(last)) => {
            let line = in_case_of(change.entry.written(), &format!("{name}={value}"));
            lists::insert_after(last.span_of(last.text), &line, Listing::Line, change.source)
        }
        (None, None) => Vec::new(),
    }
}

/// Some lines whose tags are in lower case, with those in the case of a block's first.
fn in_case_of(block: &str, lines: &str) -> String {
    let mut tags = block.lines().filter(|line| line.contains('='));
    let first = tags.find(|line| line.trim_start().starts_with(char::is_alphabetic));
    let is_upper = first.is_some_and(|tag| tag.trim_start().starts_with(char::is_uppercase));
    let lines = lines
        .trim_end()
        .lines()
        .map(|line| match line.split_once('=') {
            Some((tag, value)) if is_upper && !tag.starts_with("//") => {
                format!("{}={value}", tag.to_ascii_uppercase())
            }
            _ => line.to_owned(),
        });
    lines.collect::<Vec<_>>().join("\n")
}
