//! The anatomy of each kind of entry.

use shardwright_content::{PlacedRecord, Records, TextEdit};

use crate::editing::nodes::{self, Found};
use crate::editing::{Anatomy, Axis, EntryText, Listing};
use crate::syntax::toml::{self, Toml, TomlValue};

pub(super) fn anatomy(entry: &EntryText) -> Option<Anatomy> {
    let mut anatomy = None;
    toml::parse(
        entry.file.id,
        entry.text,
        &mut Records::default(),
        |root, _| {
            let extent = entry.record.span();
            // The root's own extent says nothing of where its tables are.
            let found = root.members().find_map(|list| nodes::find(list, extent));
            anatomy = found.map(|found| describe(entry, &found));
        },
    );
    anatomy
}

fn describe<'a>(entry: &EntryText, found: &Found<'a, TomlValue<'a>>) -> Anatomy {
    let node = found.node;
    let has_header = entry.written().starts_with("[[");
    let mut anatomy = Anatomy::new(if has_header {
        Listing::Block
    } else {
        found.listing
    });
    match entry.record {
        PlacedRecord::Spawner(_) => describe_spawn(entry, node, &mut anatomy),
        PlacedRecord::Location(_) => {
            add_point(entry, node.get("location").unwrap_or(node), &mut anatomy)
        }
        PlacedRecord::Region(_) => {}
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
    if let Some(id) = spawn.get("id") {
        let old = id.as_written();
        let new = entry.first_unused((2..).map(|number| format!("{old}_{number}")));
        // Before its closing quote.
        anatomy.new_id = Some(TextEdit::insert(
            id.span().range().end - 1,
            &new[old.len()..],
        ));
    }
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
