//! ModernUO's `regions.json` and RunUO's `Regions.xml`.

use roxmltree::Node;
use shardwright_content::{Bounds, FacetId, Facets, Point, Properties, Records, Region, Text};

use super::areas::{self, ANY_HEIGHT};
use crate::diagnostics::{Parsed, Recover, facet_named};
use crate::syntax::json::Json;
use crate::syntax::xml::{self, Xml};

/// The class of a region that names none.
pub(super) const PLAIN_TYPE: &str = "BaseRegion";

/// The keys that are read, then those that the servers give a meaning. A shard's own classes may have more.
#[rustfmt::skip]
const JSON_KEYS: [&str; 15] = [
    "Map", "Name", "Area", "$type", "Entrance", "GoLocation", "GuardsDisabled", "LogoutDelay", "MaxExpansion",
    "MinExpansion", "Music", "NoLogoutDelay", "Parent", "Priority", "RuneName",
];
#[rustfmt::skip]
const REGION_ELEMENTS: [&str; 12] = [
    "region", "rect", "zrange", "entrance", "go", "guards", "logoutDelay", "music", "quest", "rune", "smartNoHousing",
    "spawning",
];
#[rustfmt::skip]
const RECT_ATTRIBUTES: [&str; 10] = ["x", "y", "width", "height", "x1", "y1", "x2", "y2", "zmin", "zmax"];

pub(super) fn read_json(root: Json, facets: &Facets, records: &mut Records) {
    for entry in root.elements() {
        let region = json_region(entry, facets, records).or_bad_line(records);
        records.regions.extend(region);
    }
}

fn json_region(entry: Json, facets: &Facets, records: &mut Records) -> Parsed<Region> {
    entry.report_slips(&JSON_KEYS, records);
    let facet = entry.require("Map")?.facet(facets)?;
    let name = entry
        .get("Name")
        .map(|name| name.text(records))
        .transpose()?;
    let areas = entry
        .list("Area")
        .map(|area| areas::read_json(area, records))
        .collect::<Parsed<_>>()?;
    let mut properties = entry.other_members(&["Map", "Name", "Area"]);
    properties.retain(|(key, value)| key != "$type" || value != PLAIN_TYPE);
    Ok(Region {
        name,
        facet,
        areas,
        properties,
        span: entry.span(),
    })
}

pub(super) fn read_xml(xml: &Xml, facets: &Facets, records: &mut Records) {
    xml.report_misspelt_children(xml.root(), &["Facet"], records);
    for node in xml::children(xml.root(), "Facet") {
        let facet = xml
            .require(node, "name")
            .and_then(|name| facet_named(facets, name, xml.span(node)));
        if let Some(facet) = facet.or_bad_line(records) {
            xml_regions(xml, node, facet, records);
        }
    }
}

fn xml_regions(xml: &Xml, parent: Node, facet: FacetId, records: &mut Records) {
    xml.report_misspelt_children(parent, &REGION_ELEMENTS, records);
    for node in xml::children(parent, "region") {
        xml.report_misspelt_attributes(node, &["name", "type", "priority"], records);
        let heights = xml::children(node, "zrange").next();
        if let Some(heights) = heights {
            xml.report_misspelt_attributes(heights, &["min", "max"], records);
        }
        let rects = xml::children(node, "rect");
        let areas = rects
            .filter_map(|rect| xml_rect(xml, rect, heights, records).or_bad_line(records))
            .collect();
        let name = xml::attribute(node, "name").map(Text::from);
        records.regions.push(Region {
            name,
            facet,
            areas,
            properties: xml_properties(node),
            span: xml.span(node),
        });
        xml_regions(xml, node, facet, records);
    }
}

/// Its other attributes by name, its other elements as written under `<name>`, and the region that it is nested in.
fn xml_properties(node: Node) -> Properties {
    let attributes = node
        .attributes()
        .filter(|it| !it.name().eq_ignore_ascii_case("name"));
    let is_kept = |child: &Node| {
        !["rect", "zrange", "region"]
            .iter()
            .any(|name| xml::is_named(*child, name))
    };
    let elements = node
        .children()
        .filter(Node::is_element)
        .filter(is_kept)
        .map(|child| {
            let written: Vec<&str> = node.document().input_text()[child.range()]
                .split_whitespace()
                .collect();
            (
                format!("<{}>", child.tag_name().name()).into(),
                written.join(" ").into(),
            )
        });
    let parent = node
        .parent_element()
        .filter(|parent| xml::is_named(*parent, "region"));
    let parent = parent.map(|parent| {
        (
            "nested in".into(),
            xml::attribute(parent, "name").unwrap_or_default().into(),
        )
    });
    attributes
        .map(|it| (it.name().into(), it.value().into()))
        .chain(elements)
        .chain(parent)
        .collect()
}

fn xml_rect(xml: &Xml, rect: Node, heights: Option<Node>, records: &mut Records) -> Parsed<Bounds> {
    xml.report_misspelt_attributes(rect, &RECT_ATTRIBUTES, records);
    let height = |own, shared, any| -> Parsed<i32> {
        let shared = heights
            .map(|heights| xml.optional_integer(heights, shared))
            .transpose()?
            .flatten();
        Ok(xml.optional_integer(rect, own)?.or(shared).unwrap_or(any))
    };
    let (z1, z2) = (
        height("zmin", "min", ANY_HEIGHT.0)?,
        height("zmax", "max", ANY_HEIGHT.1)?,
    );
    let number = |name| xml.integer(rect, name);
    let (x1, y1, x2, y2) = match xml.optional_integer(rect, "x")? {
        Some(x) => (
            x,
            number("y")?,
            x.saturating_add(number("width")?),
            number("y")?.saturating_add(number("height")?),
        ),
        None => (number("x1")?, number("y1")?, number("x2")?, number("y2")?),
    };
    Ok(areas::between(
        Point::new(x1, y1, z1),
        Point::new(x2, y2, z2),
        xml.span(rect),
        records,
    ))
}
