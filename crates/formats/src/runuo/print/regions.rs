//! Regions and facets. In the files a rectangle and its heights end one past their last tile.

use std::fmt::Write;

use serde_json::{Map, Value, json};
use shardwright_content::{Bounds, Facet, Facets, Rect, Region};

use super::property_json;
use crate::print::JsonEntry;
use crate::syntax::xml::{DECLARATION, escape};

/// The heights that the files write for an area that has no limit on them.
pub const ANY_HEIGHT: (i32, i32) = crate::runuo::areas::ANY_HEIGHT;

/// The `$type` that a region has in `regions.json` unless it names another.
pub const PLAIN_REGION_TYPE: &str = crate::runuo::regions::PLAIN_TYPE;

/// An entry of ModernUO's `regions.json`.
pub fn region_json(region: &Region, facets: &Facets) -> JsonEntry {
    let mut object = Map::new();
    // ModernUO needs the type before any other key. A `$type` among the properties takes this
    // place.
    object.insert("$type".into(), PLAIN_REGION_TYPE.into());
    object.insert("Map".into(), facets.name(region.facet).into());
    if let Some(name) = &region.name {
        object.insert("Name".into(), name.as_str().into());
    }
    for (name, value) in &region.properties {
        object.insert(name.to_string(), property_json(value));
    }
    let areas = region.areas.iter().copied().map(bounds_json);
    object.insert("Area".into(), areas.collect());
    JsonEntry(Value::Object(object))
}

pub(in crate::runuo) fn bounds_json(Bounds { rect, heights }: Bounds) -> Value {
    let Rect { x1, y1, x2, y2 } = rect;
    match heights {
        None => json!({ "x1": x1, "y1": y1, "x2": x2 + 1, "y2": y2 + 1 }),
        Some((low, high)) => {
            json!({ "x1": x1, "y1": y1, "z1": low, "x2": x2 + 1, "y2": y2 + 1, "z2": high + 1 })
        }
    }
}

/// A `<region>` of `Regions.xml`, indented as it stands within its `<Facet>`.
pub fn region_xml(region: &Region) -> String {
    let mut text = "    <region".to_owned();
    for (name, value) in &region.properties {
        _ = write!(text, r#" {name}="{}""#, escape(value));
    }
    if let Some(name) = &region.name {
        _ = write!(text, r#" name="{}""#, escape(name));
    }
    text += ">\n";
    for Bounds { rect, heights } in &region.areas {
        let Rect { x1, y1, x2, y2 } = rect;
        let width = x2 - x1 + 1;
        let height = y2 - y1 + 1;
        _ = write!(
            text,
            r#"      <rect x="{x1}" y="{y1}" width="{width}" height="{height}""#
        );
        if let Some((low, high)) = heights {
            _ = write!(text, r#" zmin="{low}" zmax="{}""#, high + 1);
        }
        text += " />\n";
    }
    text + "    </region>"
}

/// A whole `Regions.xml`.
pub fn regions_xml_file(regions: &[Region], facets: &Facets) -> String {
    let mut text = format!("{DECLARATION}<ServerRegions>\n");
    for facet in facets.iter() {
        let mut on_facet = regions
            .iter()
            .filter(|region| region.facet == facet.id)
            .peekable();
        if on_facet.peek().is_none() {
            continue;
        }
        _ = writeln!(text, r#"  <Facet name="{}">"#, escape(&facet.name));
        for region in on_facet {
            _ = writeln!(text, "{}", region_xml(region));
        }
        text += "  </Facet>\n";
    }
    text + "</ServerRegions>\n"
}

/// An entry of `map-definitions.json`.
pub fn facet_json(facet: &Facet) -> JsonEntry {
    JsonEntry(json!({
        "index": facet.id,
        "id": facet.id,
        "fileIndex": facet.file_index,
        "name": facet.name,
        "width": facet.width,
        "height": facet.height,
    }))
}
