//! A new `<Points>`, and changes to one.

use shardwright_content::{Target, TextEdit};

use super::print;
use crate::editing::adding::{Addition, NewEntry};
use crate::editing::spawners::{SpawnerChange, SpawnerEdit, remove_separated};
use crate::editing::{EditRefusal, Edited, Listing, Manner, lists, nodes};
use crate::syntax::xml::{Xml, escape};

const ENTRIES: &str = "Objects2";
const BETWEEN_ENTRIES: &str = ":OBJ=";
const CAP: &str = ":MX=";

pub(super) fn add(addition: &Addition) -> Edited {
    let NewEntry::Spawner(new) = addition.new else {
        return Err(EditRefusal::CannotHold("anything but spawners"));
    };
    let spawner = addition.spawner(new, |name| Target::Named(name.clone()));
    let printed = print::points(&spawner, addition.content.facets().name(new.place.facet));
    addition.after_neighbour(&Manner::of(addition.beside.written()).xml(&printed))
}

pub(super) fn change_spawner(change: &SpawnerChange) -> Edited {
    let mut edited = Err(EditRefusal::Unusual);
    nodes::find_each_element(std::slice::from_ref(&change.entry), |_, points| {
        edited = change_element(points, change);
    });
    edited
}

fn change_element(points: Xml, change: &SpawnerChange) -> Edited {
    let set =
        |name: &str, value: &dyn ToString| set_field(points, name, &value.to_string(), change);
    let field = |name| points.children_named(name).next();
    let of_entries = matches!(
        change.edit,
        SpawnerEdit::AddCreature(_) | SpawnerEdit::RemoveCreature(_)
    );
    if of_entries && field("Objects").is_some() {
        // The old form of the list is written by no server that is still in use.
        return Err(EditRefusal::Unusual);
    }
    Ok(match change.edit {
        SpawnerEdit::Area(area) => {
            let rect = change.rect(area)?;
            let width = set("Width", &rect.x2.abs_diff(rect.x1));
            let height = set("Height", &rect.y2.abs_diff(rect.y1));
            [set("X", &rect.x1), set("Y", &rect.y1), width, height].concat()
        }
        SpawnerEdit::Count(count) => {
            let mut edits = set("MaxCount", count);
            for entry in change.uncapped() {
                let written = change.entry.text[entry.span.range()].split_once(CAP);
                let cap = written.and_then(|(_, rest)| rest.split(':').next());
                edits.extend(cap.map(|cap| change.replace(cap, count)));
            }
            edits
        }
        SpawnerEdit::Delays(delays) => {
            let is_in_seconds = field("DelayInSec").is_some_and(|flag| flag.flag() == Ok(true));
            let needs_seconds = delays.iter().any(|seconds| !seconds.is_multiple_of(60));
            let unit = if is_in_seconds || needs_seconds {
                1
            } else {
                60
            };
            let [min, max] = delays.map(|seconds| seconds / unit);
            let mut edits = [set("MinDelay", &min), set("MaxDelay", &max)].concat();
            if needs_seconds && !is_in_seconds {
                edits.extend(set("DelayInSec", &"True"));
            }
            edits
        }
        SpawnerEdit::AddCreature(name) => {
            let entry = format!("{}{CAP}{}", escape(name), change.count());
            match change.spawner.rule.entries().last() {
                Some(last) => {
                    let end = last.span.range().end;
                    vec![TextEdit::insert(end, format!("{BETWEEN_ENTRIES}{entry}"))]
                }
                None => set(ENTRIES, &entry),
            }
        }
        SpawnerEdit::RemoveCreature(name) => {
            let entry = change.creature(name)?;
            vec![remove_separated(entry, BETWEEN_ENTRIES, change.entry.text)]
        }
    })
}

/// Gives a field a value. One that the spawner lacks goes after its last.
fn set_field(points: Xml, name: &str, value: &str, change: &SpawnerChange) -> Vec<TextEdit> {
    let element = format!("<{name}>{value}</{name}>");
    match (points.children_named(name).next(), points.children().last()) {
        (Some(old), _) if old.content().is_empty() => {
            vec![TextEdit::replace(old.span().range(), element)]
        }
        (Some(old), _) => vec![TextEdit::replace(old.content_span().range(), value)],
        (None, Some(last)) => {
            lists::insert_after(last.span(), &element, Listing::Element, change.source)
        }
        (None, None) => Vec::new(),
    }
}
