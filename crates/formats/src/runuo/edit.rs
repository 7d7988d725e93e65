//! The anatomy of each kind of entry.

use shardwright_content::PlacedRecord;

use super::teleporter_regions;
use crate::editing::{Anatomy, EntryText, nodes};
use crate::syntax::json::Json;
use crate::syntax::xml::Xml;

pub(super) fn anatomy(entry: &EntryText) -> Option<Anatomy> {
    let line = entry.written();
    if entry.has_extension("json") {
        return nodes::of_json(entry, |node, anatomy| describe_json(entry, node, anatomy));
    }
    if entry.has_extension("xml") {
        return nodes::of_xml(entry, describe_xml);
    }
    // A note can follow the last number without a space.
    let words = line
        .split_whitespace()
        .filter_map(|word| word.split("//").next());
    Some(match entry.record {
        PlacedRecord::Teleporter(_) if entry.has_extension("cfg") => {
            Anatomy::of_line(entry, line.split('|'))
        }
        PlacedRecord::Teleporter(_) => Anatomy::of_line(entry, line.split([',', ';', '\t'])),
        // Its facet and its graphic come first.
        PlacedRecord::Sign(_) => Anatomy::of_line(entry, words.skip(2)),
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
    let start = node.get("src").and_then(|start| start.get("loc"));
    if let Some(point) = start.or(node.get("location")) {
        anatomy.add_point_node(point);
    }
    if let Some(area) = node.get("spawnBounds") {
        anatomy.add_area_node(area);
    }
    anatomy.new_id = node.get("guid").map(|guid| entry.new_guid(guid.span()));
}
