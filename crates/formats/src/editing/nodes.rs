//! The anatomy of an entry in JSON, TOML or XML.

use shardwright_content::{Records, Span};

use super::{Anatomy, Axis, EntryText, Listing};
use crate::syntax::json::{self, Json};
use crate::syntax::xml::{self, Xml};
use crate::syntax::{Node, Shape, Syntax};

/// An entry's node, with its place in the tree.
pub(crate) struct Found<'a, S> {
    pub node: Node<'a, S>,
    pub listing: Listing,
    /// The table that has it, or that has its list.
    pub owner: Option<Node<'a, S>>,
    /// Its position in its list.
    pub position: usize,
}

/// Gives `visit` each value of JSON or TOML that has the extent of one of the `entries`, with that
/// entry's position. Of values with one extent, the innermost comes last.
pub(crate) fn find_each<'a, S: Syntax<'a>>(
    root: Node<'a, S>,
    entries: &[EntryText],
    visit: &mut impl FnMut(usize, &Found<'a, S>),
) {
    search(Found::alone(root, None), entries, visit);
}

fn search<'a, S: Syntax<'a>>(
    at: Found<'a, S>,
    entries: &[EntryText],
    visit: &mut impl FnMut(usize, &Found<'a, S>),
) {
    let node = at.node;
    let Some(first) = first_within(node.span(), entries) else {
        return;
    };
    if entries[first].extent == node.span() {
        visit(first, &at);
    }
    // The tables of one TOML list can lie between those of another, so more than one may span it.
    if node.shape() == Shape::List {
        for element in elements_of(node, at.owner) {
            search(element, entries, visit);
        }
    } else {
        for member in node.members() {
            search(Found::alone(member, Some(node)), entries, visit);
        }
    }
}

/// The position of the first entry that starts within a span.
fn first_within(span: Span, entries: &[EntryText]) -> Option<usize> {
    let first = entries.partition_point(|entry| entry.extent < span);
    (entries.get(first)?.extent.start < span.end).then_some(first)
}

impl<'a, S> Found<'a, S> {
    fn alone(node: Node<'a, S>, owner: Option<Node<'a, S>>) -> Self {
        Found {
            node,
            listing: Listing::Alone,
            owner,
            position: 0,
        }
    }
}

/// The elements of a list, each with its place in it.
pub(crate) fn elements_of<'a, S: Syntax<'a>>(
    list: Node<'a, S>,
    owner: Option<Node<'a, S>>,
) -> impl Iterator<Item = Found<'a, S>> {
    let mut previous_end = None;
    list.elements()
        .enumerate()
        .map(move |(position, node)| Found {
            listing: Listing::Commas {
                previous_end: previous_end.replace(node.span().range().end),
            },
            node,
            owner,
            position,
        })
}

/// The anatomies of entries of a JSON file, each of which `describe` fills in from its node.
pub(crate) fn of_json(
    entries: &[EntryText],
    describe: impl Fn(&EntryText, Json, &mut Anatomy),
) -> Vec<Option<Anatomy>> {
    let mut anatomies = unknown(entries);
    let EntryText { file, text, .. } = entries[0];
    json::parse(file.id, text, &mut Records::default(), |root, _| {
        find_each(root, entries, &mut |position, found| {
            let anatomy = anatomies[position].insert(Anatomy::new(found.listing));
            describe(&entries[position], found.node, anatomy);
        });
    });
    anatomies
}

/// As [`of_json`], for XML elements.
pub(crate) fn of_xml(
    entries: &[EntryText],
    describe: impl Fn(Xml, &mut Anatomy),
) -> Vec<Option<Anatomy>> {
    let mut anatomies = unknown(entries);
    find_each_element(entries, |position, element| {
        let anatomy = anatomies[position].insert(Anatomy::new(Listing::Element));
        describe(element, anatomy);
    });
    anatomies
}

/// As [`find_each`], for the elements of an XML file.
pub(crate) fn find_each_element(entries: &[EntryText], mut visit: impl FnMut(usize, Xml)) {
    let EntryText { file, text, .. } = entries[0];
    xml::parse(file.id, text, &mut Records::default(), |root, _| {
        let mut to_search = vec![root];
        while let Some(element) = to_search.pop() {
            let Some(first) = first_within(element.span(), entries) else {
                continue;
            };
            if entries[first].extent == element.span() {
                visit(first, element);
            }
            to_search.extend(element.children());
        }
    });
}

/// A place for the anatomy of each entry.
pub(crate) fn unknown(entries: &[EntryText]) -> Vec<Option<Anatomy>> {
    entries.iter().map(|_| None).collect()
}

/// The z of a point that is written as a list that ends with it, or with that key.
pub(crate) fn z_of(point: Json) -> Option<Span> {
    let z = match point.shape() {
        Shape::List => point.elements().skip(2).last(),
        _ => point.get("z"),
    };
    z.map(Json::span)
}

/// Where a text of JSON or TOML is, without its quotes.
pub(crate) fn within_quotes<'a, S: Syntax<'a>>(value: Node<'a, S>, entry: &EntryText) -> Span {
    entry.span_of(entry.text[value.span().range()].trim_matches(['"', '\'']))
}

impl Anatomy {
    /// Notes a point that is written as `[x, y, z]`, or with those keys.
    pub(crate) fn add_point_node<'a, S: Syntax<'a>>(&mut self, point: Node<'a, S>) {
        if point.shape() == Shape::List {
            self.add_point(point.elements().map(Node::content_span));
        }
        for member in point.members() {
            self.coordinates
                .extend(Axis::of_key(member.key).map(|axis| (axis, member.content_span())));
        }
    }

    /// Notes each x and y within an area, or a list of areas, however their corners are written. An
    /// area's heights are limits and no place, so they stay.
    pub(crate) fn add_area_node<'a, S: Syntax<'a>>(&mut self, area: Node<'a, S>) {
        if area.shape() != Shape::List {
            for member in area.members().filter(|member| !member.has_key("heights")) {
                match Axis::of_key(member.key) {
                    Some(Axis::Z) => {}
                    Some(axis) => self.coordinates.push((axis, member.content_span())),
                    None => self.add_area_node(member),
                }
            }
        } else if area
            .elements()
            .all(|element| element.shape() == Shape::Number)
        {
            self.add_point(area.elements().take(2).map(Node::content_span));
        } else {
            for element in area.elements() {
                self.add_area_node(element);
            }
        }
    }
}
