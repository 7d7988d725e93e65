//! Named places, in one file a facet: nested JSON or XML.

use shardwright_content::{FacetId, Facets, Location, Point, Records, Span, Subject, Text};

use super::words::read_point;
use crate::diagnostics::{Parsed, Recover, facet_named};
use crate::file::FoundFile;
use crate::syntax::json::Json;
use crate::syntax::xml::Xml;

pub(super) fn read_json(file: &FoundFile, root: Json, facets: &Facets, records: &mut Records) {
    for tree in root.elements() {
        let name = tree.get("name").and_then(Json::as_str);
        let facet = tree.table().and_then(|_| facet_of(file, name, facets));
        if let Some(facet) = facet.or_bad_line(records) {
            Walk::new(Ok(facet), facets, records).json_category(tree);
        }
    }
}

pub(super) fn read_xml(file: &FoundFile, root: Xml, facets: &Facets, records: &mut Records) {
    let first_parent = root.children_named("parent").next();
    let name = first_parent.and_then(|parent| parent.get("name"));
    let facet = match facet_of(file, name.map(Xml::content), facets) {
        Err(unknown) if !names_facets(root) => {
            Err::<(), _>(unknown).or_bad_line(records);
            return;
        }
        facet => facet,
    };
    let top = match first_parent {
        // The one outermost parent stands for the facet, and is no category.
        Some(parent) if root.children().count() == 1 => parent,
        _ => root,
    };
    Walk::new(facet, facets, records).xml_category(top);
}

/// Some shards have one tree for all facets, in which each place has a `map`.
fn names_facets(category: Xml) -> bool {
    let mut places = category.children_named("child");
    places.any(|place| place.get("map").is_some())
        || category.children_named("parent").any(names_facets)
}

/// The file's name gives the facet, as it does for the servers; failing that, the name of its root.
fn facet_of(file: &FoundFile, root_name: Option<&str>, facets: &Facets) -> Parsed<FacetId> {
    facet_named(facets, &file.stem, Span::file(file.id)).or_else(|unknown| {
        match root_name.and_then(|name| facets.find(name)) {
            Some(facet) => Ok(facet.id),
            None => Err(unknown.with_hint("name the file after its facet")),
        }
    })
}

/// A walk down one tree of categories.
struct Walk<'r> {
    /// That of a place which names none.
    facet: Parsed<FacetId>,
    facets: &'r Facets,
    /// The categories that it is in, outermost first.
    categories: Vec<Text>,
    records: &'r mut Records,
}

struct NamedPoint {
    name: Text,
    point: Point,
}

impl<'r> Walk<'r> {
    fn new(facet: Parsed<FacetId>, facets: &'r Facets, records: &'r mut Records) -> Self {
        Walk {
            facet,
            facets,
            categories: Vec::new(),
            records,
        }
    }

    fn json_category(&mut self, category: Json) {
        category.report_unknown_keys(&["name", "categories", "locations"], self.records);
        for entry in category.list("locations") {
            let location = json_location(entry, self.records);
            self.add(location, self.facet.clone(), entry.span());
        }
        for inner in category.list("categories") {
            let name = inner
                .require("name")
                .and_then(|name| name.text(self.records));
            if let Some(name) = name.or_bad_line(self.records) {
                self.categories.push(name);
                self.json_category(inner);
                self.categories.pop();
            }
        }
    }

    fn xml_category(&mut self, category: Xml) {
        category.report_unknown_children(&["parent", "child"], self.records);
        for entry in category.children_named("child") {
            let location = xml_location(entry, self.records);
            // The stock servers go by the file alone.
            let facet = match (&self.facet, entry.get("map")) {
                (Err(_), Some(own)) => facet_named(self.facets, own.content(), own.span()),
                (of_file, _) => of_file.clone(),
            };
            self.add(location, facet, entry.span());
        }
        for inner in category.children_named("parent") {
            inner.report_slips(&["name"], self.records);
            let name = inner.get("name").map_or("", Xml::content);
            self.categories.push(name.into());
            self.xml_category(inner);
            self.categories.pop();
        }
    }

    fn add(&mut self, location: Parsed<NamedPoint>, facet: Parsed<FacetId>, span: Span) {
        let placed = location.and_then(|location| Ok((location, facet?)));
        if let Some((location, facet)) = placed.or_leave_out(Subject::Locations, span, self.records)
        {
            self.records.locations.push(Location {
                name: location.name,
                categories: self.categories.clone(),
                place: location.point.on(facet),
                span,
            });
        }
    }
}

fn json_location(entry: Json, records: &mut Records) -> Parsed<NamedPoint> {
    entry.report_unknown_keys(&["name", "location"], records);
    Ok(NamedPoint {
        name: entry.require("name")?.text(records)?,
        point: read_point(entry.require("location")?)?,
    })
}

fn xml_location(entry: Xml, records: &mut Records) -> Parsed<NamedPoint> {
    entry.report_slips(&["name", "x", "y", "z"], records);
    let name = entry.require("name")?.text(records)?;
    let x = entry.require("x")?.integer()?;
    let y = entry.require("y")?.integer()?;
    let z = entry.optional_integer("z")?.unwrap_or(0);
    Ok(NamedPoint {
        name,
        point: Point::new(x, y, z),
    })
}
