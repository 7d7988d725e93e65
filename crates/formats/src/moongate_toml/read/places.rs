//! `[[location]]` and `[[region]]`.

use shardwright_content::{Bounds, Facets, Location, Point, Records, Rect, Region, Text};

use super::values::{optional_text, properties, rect};
use crate::diagnostics::{Parsed, facet_named};
use crate::file::FoundFile;
use crate::moongate_toml::keys::REGION_SWITCHES;
use crate::syntax::toml::{Toml, coordinates};

/// The keys of a region that the model keeps as properties, beside its switches.
pub(super) const REGION_SETTINGS: [&str; 9] = [
    "type",
    "priority",
    "parent",
    "go_location",
    "entrance",
    "music",
    "season",
    "weather",
    "rune_name",
];

pub(super) fn location(node: Toml, facets: &Facets, records: &mut Records) -> Parsed<Location> {
    node.report_unknown_keys(&["map", "category", "name", "location"], records);
    let map = node.require("map")?;
    let name = node.require("name")?.text(records)?;
    let point = node.require("location")?.point()?;
    let facet = facet_named(facets, map.str()?, map.span())?;
    let path = optional_text(node, "category", records).unwrap_or_default();
    let categories = path.split('/').filter(|category| !category.is_empty());
    Ok(Location {
        name,
        categories: categories.map(Text::new).collect(),
        place: point.on(facet),
        span: node.span(),
    })
}

/// A region is on the facet that its file is named after. A bad area costs the region, whose rules
/// would otherwise hold in only a part of it.
pub(super) fn region(
    node: Toml,
    file: &FoundFile,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<Region> {
    let facet = facet_named(facets, &file.stem, node.span())?;
    let kept = [&REGION_SETTINGS[..], &REGION_SWITCHES].concat();
    let properties = properties(node, &["name", "areas"], &kept, records);
    let mut areas = Vec::new();
    for element in node.require("areas")?.elements() {
        areas.push(area(element, records)?);
    }
    Ok(Region {
        name: optional_text(node, "name", records),
        facet,
        areas,
        properties,
        span: node.span(),
    })
}

/// Moongate's second corner and second height lie just outside the area, and the model's inside.
fn area(node: Toml, records: &mut Records) -> Parsed<Bounds> {
    let keys: &[&str] = match node.get("bounds") {
        Some(_) => &["bounds", "z1", "z2"],
        None => &["bounds", "x1", "y1", "x2", "y2", "z1", "z2"],
    };
    node.report_slips(keys, records);
    let corners = node.get("bounds").unwrap_or(node);
    let Rect { x1, y1, x2, y2 } = match corners.as_str() {
        Some(text) => two_corners(text)
            .ok_or_else(|| corners.expected("two corners, as \"(x1, y1)..(x2, y2)\""))?,
        None => rect(node, records)?,
    };
    if x2 <= x1 || y2 <= y1 {
        return Err(corners.expected("an area whose second corner is past its first"));
    }
    Ok(Bounds {
        rect: Rect::between(x1, y1, x2 - 1, y2 - 1),
        heights: heights(node)?,
    })
}

/// `(x1, y1)..(x2, y2)` in the order in which it is written, or the older `(x, y)+(width, height)`.
fn two_corners(text: &str) -> Option<Rect> {
    let pair = |text| <[i32; 2]>::try_from(coordinates(text)?).ok();
    if let Some((first, second)) = text.split_once("..") {
        let [x1, y1] = pair(first)?;
        let [x2, y2] = pair(second)?;
        return Some(Rect { x1, y1, x2, y2 });
    }
    let (corner, size) = text.split_once('+')?;
    let [x1, y1] = pair(corner)?;
    let [width, height] = pair(size)?;
    let x2 = x1.checked_add(width)?;
    let y2 = y1.checked_add(height)?;
    Some(Rect { x1, y1, x2, y2 })
}

fn heights(area: Toml) -> Parsed<Option<(i32, i32)>> {
    let lowest: Option<i32> = area.optional("z1", Toml::integer)?;
    let above: Option<i16> = area.optional("z2", Toml::integer)?;
    if lowest.is_none() && above.is_none() {
        return Ok(None);
    }
    let lowest = lowest.unwrap_or(*Point::HEIGHTS.start());
    let highest = above.map_or(*Point::HEIGHTS.end(), |above| i32::from(above) - 1);
    Ok(Some((lowest, highest)))
}
