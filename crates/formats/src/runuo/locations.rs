//! Named places, in one file a facet: nested JSON or XML.

use roxmltree::Node;
use shardwright_content::Subject;
use shardwright_content::{FacetId, Facets, Location, Point, Records, Span, Text};

use crate::diagnostics::{Parsed, Recover, facet_named};
use crate::file::{FoundFile, check_decoded};
use crate::syntax::json::Json;
use crate::syntax::xml::{self, Xml};

const STEP: Subject = Subject::Locations;

/// The file's name gives the facet, as it does for the servers; failing that, the name of its root.
fn facet_of(file: &FoundFile, root_name: Option<&str>, facets: &Facets) -> Parsed<FacetId> {
    let by_root = || {
        root_name
            .and_then(|name| facets.find(name))
            .map(|facet| facet.id)
    };
    facet_named(facets, &file.stem, Span::file(file.id))
        .or_else(|fault| by_root().ok_or_else(|| fault.with_hint("name the file after its facet")))
}

pub(super) fn read_json(file: &FoundFile, root: Json, facets: &Facets, records: &mut Records) {
    for root in root.elements() {
        let facet = root
            .members()
            .and_then(|_| facet_of(file, root.get("name").and_then(Json::as_str), facets));
        if let Some(facet) = facet.or_bad_line(records) {
            json_node(root, facet, &mut Vec::new(), records);
        }
    }
}

fn json_node(node: Json, facet: FacetId, categories: &mut Vec<Text>, records: &mut Records) {
    node.report_unknown_keys(&["name", "categories", "locations"], records);
    for entry in node.list("locations") {
        entry.report_unknown_keys(&["name", "location"], records);
        let location = entry.require("name").and_then(|name| {
            let (name, place) = (
                name.text(records)?,
                entry.require("location")?.point()?.on(facet),
            );
            Ok(Location {
                name,
                categories: categories.clone(),
                place,
                span: entry.span(),
            })
        });
        let location = location.or_leave_out(STEP, entry.span(), records);
        records.locations.extend(location);
    }
    for category in node.list("categories") {
        if let Some(name) = category
            .require("name")
            .and_then(|name| name.text(records))
            .or_bad_line(records)
        {
            categories.push(name);
            json_node(category, facet, categories, records);
            categories.pop();
        }
    }
}

pub(super) fn read_xml(file: &FoundFile, xml: &Xml, facets: &Facets, records: &mut Records) {
    let first = xml::children(xml.root(), "parent").next();
    let facet = facet_of(
        file,
        first.and_then(|root| xml::attribute(root, "name")),
        facets,
    );
    let Some(facet) = facet.or_bad_line(records) else {
        return;
    };
    // The one outermost parent stands for the facet, and is no category.
    let is_alone = xml.root().children().filter(Node::is_element).count() == 1;
    xml_node(
        xml,
        first.filter(|_| is_alone).unwrap_or(xml.root()),
        facet,
        &mut Vec::new(),
        records,
    );
}

fn xml_node(
    xml: &Xml,
    node: Node,
    facet: FacetId,
    categories: &mut Vec<Text>,
    records: &mut Records,
) {
    xml.report_unknown_children(node, &["parent", "child"], records);
    for child in xml::children(node, "child") {
        xml.report_misspelt_attributes(child, &["name", "x", "y", "z"], records);
        let span = xml.span(child);
        let location = xml.require(child, "name").and_then(|name| {
            check_decoded(name, span, records);
            let z = xml.optional_integer(child, "z")?.unwrap_or(0);
            let place = Point::new(xml.integer(child, "x")?, xml.integer(child, "y")?, z).on(facet);
            Ok(Location {
                name: name.into(),
                categories: categories.clone(),
                place,
                span,
            })
        });
        let location = location.or_leave_out(STEP, span, records);
        records.locations.extend(location);
    }
    for parent in xml::children(node, "parent") {
        xml.report_misspelt_attributes(parent, &["name"], records);
        categories.push(xml::attribute(parent, "name").unwrap_or_default().into());
        xml_node(xml, parent, facet, categories, records);
        categories.pop();
    }
}
