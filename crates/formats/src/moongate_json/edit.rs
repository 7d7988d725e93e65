//! The anatomy of each kind of entry, those of the extension included.

use shardwright_content::PlacedRecord;

use crate::editing::{Anatomy, EntryText, nodes};
use crate::syntax::Shape;
use crate::syntax::json::Json;

pub(super) fn anatomy(entry: &EntryText) -> Option<Anatomy> {
    nodes::of_json(entry, |node, anatomy| {
        if node.shape() == Shape::List {
            // A place in a block of the extension has its facet before its point.
            let has_facet = node.elements().len() == 4;
            anatomy.add_point(node.elements().skip(has_facet.into()).map(Json::span));
            return;
        }
        anatomy.add_point_node(node.get("location").or(node.get("place")).unwrap_or(node));
        if let PlacedRecord::Spawner(_) = entry.record {
            if let Some(area) = node.get("rule").and_then(|rule| rule.get("area")) {
                anatomy.add_area_node(area);
            }
            anatomy.new_id = node.get("guid").map(|guid| entry.new_guid(guid.span()));
        }
    })
}
