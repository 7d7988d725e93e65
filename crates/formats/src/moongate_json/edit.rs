//! The anatomy of each kind of entry, those of the extension included.

use shardwright_content::Subject;

use crate::editing::{Anatomy, EntryText, WrittenId, nodes};
use crate::syntax::Shape;
use crate::syntax::json::Json;

pub(super) fn anatomies(entries: &[EntryText]) -> Vec<Option<Anatomy>> {
    nodes::of_json(entries, |entry, node, anatomy| {
        if node.shape() == Shape::List {
            // A place in a block of the extension has its facet before its point.
            let has_facet = node.elements().len() == 4;
            anatomy.add_point(node.elements().skip(has_facet.into()).map(Json::span));
            return;
        }
        anatomy.add_point_node(node.get("location").or(node.get("place")).unwrap_or(node));
        let destination = node.get("destination");
        anatomy.destination_z = destination.and_then(nodes::z_of);
        if entry.subject == Some(Subject::Spawners) {
            if let Some(area) = node.get("rule").and_then(|rule| rule.get("area")) {
                anatomy.add_area_node(area);
            }
            let guid = node.get("guid");
            anatomy.id = guid.map(|guid| WrittenId::Guid(nodes::within_quotes(guid, entry)));
        }
    })
}
