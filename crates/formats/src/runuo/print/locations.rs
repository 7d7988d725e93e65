//! The named places of one facet, as JSON or XML.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use shardwright_content::{Location, Place};

use crate::print::JsonEntry;
use crate::syntax::pretty_json::pretty;
use crate::syntax::xml::{DECLARATION, escape};

/// An entry of a category's `locations`. Its facet and its categories are not a part of it.
pub fn location_json(location: &Location) -> JsonEntry {
    let Place { x, y, z, .. } = location.place;
    JsonEntry(json!({ "name": location.name, "location": [x, y, z] }))
}

/// A `<child>` of a category's `<parent>`. Its facet and its categories are not a part of it.
pub fn location_xml(location: &Location) -> String {
    let Place { x, y, z, .. } = location.place;
    let name = escape(&location.name);
    format!(r#"<child name="{name}" x="{x}" y="{y}" z="{z}" />"#)
}

/// ModernUO's file for the locations of one facet.
pub fn locations_json_file(facet_name: &str, locations: &[&Location]) -> Vec<u8> {
    pretty(&Category::tree(facet_name, locations).json())
}

/// RunUO's and ServUO's file for the locations of one facet.
pub fn locations_xml_file(facet_name: &str, locations: &[&Location]) -> String {
    // The server skips exactly two nodes, the declaration and `<places>`, to reach the root.
    let mut text = format!("{DECLARATION}<places>\n");
    Category::tree(facet_name, locations).write_xml(1, &mut text);
    text + "</places>\n"
}

/// A category of locations. The outermost one is the facet.
#[derive(Default)]
struct Category<'a> {
    name: &'a str,
    locations: Vec<&'a Location>,
    inner: Vec<Category<'a>>,
    /// The position in `inner` of each name.
    positions: FxHashMap<&'a str, usize>,
}

impl<'a> Category<'a> {
    fn named(name: &'a str) -> Category<'a> {
        Category {
            name,
            ..Category::default()
        }
    }

    fn tree(facet_name: &'a str, locations: &[&'a Location]) -> Category<'a> {
        let mut root = Category::named(facet_name);
        for location in locations {
            let mut category = &mut root;
            for name in &location.categories {
                category = category.inner_named(name);
            }
            category.locations.push(location);
        }
        root
    }

    fn inner_named(&mut self, name: &'a str) -> &mut Category<'a> {
        let position = *self.positions.entry(name).or_insert(self.inner.len());
        if position == self.inner.len() {
            self.inner.push(Category::named(name));
        }
        &mut self.inner[position]
    }

    fn json(&self) -> Value {
        let mut object = json!({ "name": self.name });
        if !self.locations.is_empty() {
            let locations = self.locations.iter();
            object["locations"] = locations
                .map(|location| location_json(location).0)
                .collect();
        }
        if !self.inner.is_empty() {
            object["categories"] = self.inner.iter().map(Category::json).collect();
        }
        object
    }

    fn write_xml(&self, depth: usize, text: &mut String) {
        let indent = "  ".repeat(depth);
        _ = writeln!(text, r#"{indent}<parent name="{}">"#, escape(self.name));
        for location in &self.locations {
            _ = writeln!(text, "{indent}  {}", location_xml(location));
        }
        for category in &self.inner {
            category.write_xml(depth + 1, text);
        }
        _ = writeln!(text, "{indent}</parent>");
    }
}
