//! The anatomy of each kind of entry.

use shardwright_content::Subject;

use super::teleporter_regions;
use crate::editing::{Anatomy, EntryText, WrittenId, nodes};
use crate::syntax::json::Json;
use crate::syntax::xml::Xml;

pub(super) fn anatomies(entries: &[EntryText]) -> Vec<Option<Anatomy>> {
    if entries[0].has_extension("json") {
        nodes::of_json(entries, describe_json)
    } else if entries[0].has_extension("xml") {
        nodes::of_xml(entries, describe_xml)
    } else {
        entries.iter().map(of_line).collect()
    }
}

fn of_line(entry: &EntryText) -> Option<Anatomy> {
    let line = entry.written();
    // A note can follow the last number without a space.
    let words = line
        .split_whitespace()
        .filter_map(|word| word.split("//").next());
    Some(match entry.subject? {
        Subject::Teleporters if entry.has_extension("cfg") => {
            Anatomy::of_route(entry, line.split('|'), 5)
        }
        // The pad's facet stands between the two points.
        Subject::Teleporters => Anatomy::of_route(entry, line.split([',', ';', '\t']), 6),
        // Its facet and its graphic come first.
        Subject::Signs => Anatomy::of_line(entry, words.skip(2)),
        _ => Anatomy::of_line(entry, words),
    })
}

fn describe_xml(element: Xml, anatomy: &mut Anatomy) {
    if element.has_key(teleporter_regions::TILE) {
        teleporter_regions::describe(element, anatomy);
    } else {
        anatomy.add_point_node(element);
    }
}

fn describe_json(entry: &EntryText, node: Json, anatomy: &mut Anatomy) {
    let start = node.get("src").map(point_of_end);
    if let Some(point) = start.or(node.get("location")) {
        anatomy.add_point_node(point);
    }
    if let Some(area) = node.get("spawnBounds") {
        anatomy.add_area_node(area);
    }
    anatomy.destination_z = node.get("dst").map(point_of_end).and_then(nodes::z_of);
    let guid = node.get("guid");
    anatomy.id = guid.map(|guid| WrittenId::Guid(nodes::within_quotes(guid, entry)));
}

/// A teleporter's end has its point under a key, or has the axes as keys of its own.
fn point_of_end(end: Json) -> Json {
    end.get("loc").unwrap_or(end)
}
