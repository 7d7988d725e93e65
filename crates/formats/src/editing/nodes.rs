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

/// The innermost value of JSON or TOML that has this extent.
pub(crate) fn find<'a, S: Syntax<'a>>(root: Node<'a, S>, extent: Span) -> Option<Found<'a, S>> {
    search(
        Found {
            node: root,
            listing: Listing::Alone,
            owner: None,
            position: 0,
        },
        extent,
    )
}

fn search<'a, S: Syntax<'a>>(at: Found<'a, S>, extent: Span) -> Option<Found<'a, S>> {
    let node = at.node;
    // The tables of one TOML list can lie between those of another, so more than one may span it.
    let inner = if node.shape() == Shape::List {
        elements_of(node, at.owner)
            .filter(|element| element.node.span().contains(extent))
            .find_map(|element| search(element, extent))
    } else {
        let mut members = node
            .members()
            .filter(|member| member.span().contains(extent));
        members.find_map(|member| {
            search(
                Found {
                    node: member,
                    listing: Listing::Alone,
                    owner: Some(node),
                    position: 0,
                },
                extent,
            )
        })
    };
    inner.or((node.span() == extent).then_some(at))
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

/// The anatomy of a JSON entry, which `describe` fills in from its node.
pub(crate) fn of_json(
    entry: &EntryText,
    describe: impl FnOnce(Json, &mut Anatomy),
) -> Option<Anatomy> {
    let mut result = None;
    json::parse(
        entry.file.id,
        entry.text,
        &mut Records::default(),
        |root, _| {
            if let Some(found) = find(root, entry.record.span()) {
                describe(found.node, result.insert(Anatomy::new(found.listing)));
            }
        },
    );
    result
}

/// As [`of_json`], for an XML element.
pub(crate) fn of_xml(
    entry: &EntryText,
    describe: impl FnOnce(Xml, &mut Anatomy),
) -> Option<Anatomy> {
    let extent = entry.record.span();
    let mut result = None;
    xml::parse(
        entry.file.id,
        entry.text,
        &mut Records::default(),
        |root, _| {
            let mut way_down = std::iter::successors(Some(root), |element| {
                element
                    .children()
                    .find(|child| child.span().contains(extent))
            });
            if let Some(element) = way_down.find(|element| element.span() == extent) {
                describe(element, result.insert(Anatomy::new(Listing::Element)));
            }
        },
    );
    result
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
