//! Writing the named places of each facet, as JSON or XML.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use shardwright_content::{Facets, Location, limits, loose_key};

use super::{CLEANED, Server, cleaned};
use crate::{Losses, Output, file_name};
use shardwright_formats::print::runuo::pretty;
use shardwright_formats::print::runuo::{self as xml, escape};

/// The file's own outer levels count towards the limit on nesting too.
const DEEPEST: usize = limits::NESTING - 3;

pub(crate) fn fit(location: &mut Location, server: Server, losses: &mut Losses) {
    let mut fitting = losses.of("locations", location.span);
    if location.categories.len() > DEEPEST {
        location.categories.truncate(DEEPEST);
        fitting.lose("the innermost categories are left out: they are nested too deeply");
    }
    for name in location.categories.iter_mut().chain([&mut location.name]) {
        if server == Server::ServUo && !name.chars().all(xml::can_hold) {
            fitting.set(name, cleaned(name, xml::can_hold), CLEANED);
        }
    }
}

/// A category, or a facet as the outermost one.
#[derive(Default)]
struct Node<'a> {
    name: &'a str,
    locations: Vec<&'a Location>,
    categories: Vec<Node<'a>>,
    positions: FxHashMap<&'a str, usize>,
}

impl<'a> Node<'a> {
    fn add(&mut self, location: &'a Location) {
        let innermost = location.categories.iter().fold(self, |node, name| {
            let position = *node.positions.entry(name).or_insert_with(|| {
                node.categories.push(Node {
                    name,
                    ..Node::default()
                });
                node.categories.len() - 1
            });
            &mut node.categories[position]
        });
        innermost.locations.push(location);
    }

    fn json(&self) -> Value {
        let mut node = json!({ "name": self.name });
        let location = |it: &&Location| json!({ "name": it.name, "location": [it.place.x, it.place.y, it.place.z] });
        if !self.locations.is_empty() {
            node["locations"] = self.locations.iter().map(location).collect();
        }
        if !self.categories.is_empty() {
            node["categories"] = self.categories.iter().map(Node::json).collect();
        }
        node
    }

    fn xml(&self, depth: usize, text: &mut String) {
        let indent = "  ".repeat(depth);
        _ = writeln!(text, r#"{indent}<parent name="{}">"#, escape(self.name));
        for Location { name, place, .. } in &self.locations {
            let (name, x, y, z) = (escape(name), place.x, place.y, place.z);
            _ = writeln!(
                text,
                r#"{indent}  <child name="{name}" x="{x}" y="{y}" z="{z}" />"#
            );
        }
        self.categories
            .iter()
            .for_each(|category| category.xml(depth + 1, text));
        _ = writeln!(text, "{indent}</parent>");
    }
}

pub(crate) fn write(
    locations: &[Location],
    folder: &str,
    server: Server,
    facets: &Facets,
    output: &mut Output,
) {
    for facet in facets
        .iter()
        .filter(|facet| locations.iter().any(|it| it.place.facet == facet.id))
    {
        let mut root = Node {
            name: &facet.name,
            ..Node::default()
        };
        locations
            .iter()
            .filter(|it| it.place.facet == facet.id)
            .for_each(|location| root.add(location));
        let path = format!("{folder}/{}", file_name(&loose_key(&facet.name)));
        if server != Server::ServUo {
            output.file(path + ".json", pretty(&root.json()));
        } else {
            // The server skips exactly two nodes, the declaration and `<places>`, to reach the root.
            let mut text = format!("{}<places>\n", xml::DECLARATION);
            root.xml(1, &mut text);
            output.file(path + ".xml", text + "</places>\n");
        }
    }
}
