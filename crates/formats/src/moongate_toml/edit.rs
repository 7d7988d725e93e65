//! The anatomy of each kind of entry.

use shardwright_content::{Records, Subject};

use crate::editing::nodes::{self, Found};
use crate::editing::{Anatomy, Axis, EntryText, Listing, WrittenId};
use crate::syntax::toml::{self, Toml, TomlValue};

pub(super) fn anatomies(entries: &[EntryText]) -> Vec<Option<Anatomy>> {
    let mut anatomies = nodes::unknown(entries);
    let EntryText { file, text, .. } = entries[0];
    toml::parse(file.id, text, &mut Records::default(), |root, _| {
        // The root's own extent says nothing of where its tables are.
        for list in root.members() {
            nodes::find_each(list, entries, &mut |position, found| {
                anatomies[position] = Some(describe(&entries[position], found));
            });
        }
    });
    anatomies
}

fn describe<'a>(entry: &EntryText, found: &Found<'a, TomlValue<'a>>) -> Anatomy {
    let node = found.node;
    let has_header = entry.written().starts_with("[[");
    let mut anatomy = Anatomy::new(if has_header {
        Listing::Block
    } else {
        found.listing
    });
    match entry.subject {
        Some(Subject::Spawners) => describe_spawn(entry, node, &mut anatomy),
        Some(Subject::Locations) => {
            add_point(entry, node.get("location").unwrap_or(node), &mut anatomy)
        }
        Some(Subject::Regions) | None => {}
        // One of a decoration's `locations`, with the one of its `extras` that goes with it.
        _ => {
            add_point(entry, node, &mut anatomy);
            let extras = found.owner.and_then(|decoration| decoration.get("extras"));
            let extra =
                extras.and_then(|extras| nodes::elements_of(extras, None).nth(found.position));
            anatomy.companion = extra.map(|extra| (extra.node.span(), extra.listing));
        }
    }
    anatomy
}

fn describe_spawn(entry: &EntryText, spawn: Toml, anatomy: &mut Anatomy) {
    for areas in ["areas", "exclude"]
        .into_iter()
        .filter_map(|key| spawn.get(key))
    {
        anatomy.add_area_node(areas);
    }
    anatomy
        .coordinates
        .extend(spawn.get("z").map(|z| (Axis::Z, z.span())));
    let id = spawn.get("id");
    anatomy.id = id.map(|id| WrittenId::Name(nodes::within_quotes(id, entry)));
}

/// `[x, y, z]` or `"(x, y, z)"`.
fn add_point(entry: &EntryText, point: Toml, anatomy: &mut Anatomy) {
    if point.as_str().is_some() {
        let numbers = entry.text[point.span().range()].split(',');
        anatomy.add_point(numbers.map(|number| entry.span_of(number)));
    } else {
        anatomy.add_point_node(point);
    }
}
