//! Writing regions and facets.

use std::fmt::Write;

use serde_json::{Map, Value, json};
use shardwright_content::{Bounds, Facet, Facets, Point, Rect, Region};

use super::{CLEANED, Server, cleaned};
use crate::{Fitting, Losses, Output};
use shardwright_formats::print::runuo::ANY_HEIGHT;
use shardwright_formats::print::runuo::PLAIN_TYPE;
use shardwright_formats::print::runuo::pretty;
use shardwright_formats::print::runuo::{self as xml, escape};

/// The keys of ModernUO's regions besides the facet, the name and the area.
#[rustfmt::skip]
const JSON_KEYS: [&str; 13] = [
    "$type", "Priority", "Parent", "Entrance", "GoLocation", "Music", "RuneName", "rune", "GuardsDisabled",
    "LogoutDelay", "NoLogoutDelay", "MinExpansion", "MaxExpansion",
];

pub(crate) fn fit(region: &mut Region, server: Server, losses: &mut Losses) {
    let mut fitting = losses.of("regions", region.span);
    region
        .areas
        .iter_mut()
        .for_each(|bounds| fit_bounds(bounds, &mut fitting));
    rename_priority(region, server);
    if server != Server::ServUo {
        let holds = |name: &str, value: &str| match name {
            "$type" => value != PLAIN_TYPE,
            "Priority" => value.parse::<i32>().is_ok(),
            _ => JSON_KEYS.contains(&name),
        };
        fitting.keep(&mut region.properties, holds);
        // ModernUO needs the type before any other key.
        region.properties.sort_by_key(|(name, _)| name != "$type");
    } else {
        fitting.keep(&mut region.properties, |name, value| match name {
            // Moongate's types, such as `town`, are no classes.
            "type" => value.starts_with(char::is_uppercase) && value.chars().all(xml::can_hold),
            "priority" => value.parse::<i32>().is_ok(),
            _ => false,
        });
        if let Some(name) = region
            .name
            .as_mut()
            .filter(|name| !name.chars().all(xml::can_hold))
        {
            fitting.set(name, cleaned(name, xml::can_hold), CLEANED);
        }
    }
}

/// Every server has a priority, of which the highest wins.
pub(crate) fn rename_priority(region: &mut Region, server: Server) {
    for (name, _) in region
        .properties
        .iter_mut()
        .filter(|(name, _)| name.eq_ignore_ascii_case("priority"))
    {
        *name = if server == Server::ServUo {
            "priority"
        } else {
            "Priority"
        }
        .into();
    }
}

/// The heights of some bounds, unless they allow every height.
pub(crate) fn limiting_heights(bounds: Bounds) -> Option<(i32, i32)> {
    bounds
        .heights
        .filter(|(low, high)| low > Point::HEIGHTS.start() || high < Point::HEIGHTS.end())
}

/// The files' rectangles end one past their last tile, are never empty, and have one way to say "any height".
pub(crate) fn fit_bounds(bounds: &mut Bounds, fitting: &mut Fitting) {
    const FAR: i32 = 1 << 20;
    bounds.heights = limiting_heights(*bounds);
    let side = |low: i32, high: i32| (low.clamp(-FAR, FAR), high.clamp(low.clamp(-FAR, FAR), FAR));
    let ((x1, x2), (y1, y2)) = (
        side(bounds.rect.x1, bounds.rect.x2),
        side(bounds.rect.y1, bounds.rect.y2),
    );
    let heights = bounds.heights.map(|(low, high)| side(low, high));
    let heights =
        heights.filter(|&(low, high)| low > ANY_HEIGHT.0 || high < *Point::HEIGHTS.end() - 1);
    let fitted = Bounds {
        rect: Rect { x1, y1, x2, y2 },
        heights,
    };
    fitting.set(
        bounds,
        fitted,
        "an area that is empty or reaches past the world is cut to fit",
    );
}

pub(super) fn bounds_json(Bounds { rect, heights }: Bounds) -> Value {
    let (x1, y1, x2, y2) = (rect.x1, rect.y1, rect.x2 + 1, rect.y2 + 1);
    match heights {
        None => json!({ "x1": x1, "y1": y1, "x2": x2, "y2": y2 }),
        Some((low, high)) => {
            json!({ "x1": x1, "y1": y1, "z1": low, "x2": x2, "y2": y2, "z2": high + 1 })
        }
    }
}

/// A property that was read from JSON: a text stays one unless it is the very JSON that it was kept as.
pub(super) fn property_json(value: &str) -> Value {
    let is_as_kept = |parsed: &Value| {
        let (written, is_shallow) = (parsed.to_string(), value.matches(['{', '[']).count() < 16);
        !parsed.is_string() && !value.contains("null") && is_shallow && written == value
    };
    serde_json::from_str(value)
        .ok()
        .filter(is_as_kept)
        .unwrap_or_else(|| value.into())
}

pub(crate) fn write_json(regions: &[Region], path: &str, facets: &Facets, output: &mut Output) {
    let region = |region: &Region| {
        let mut object = Map::new();
        object.insert("$type".into(), PLAIN_TYPE.into());
        object.insert("Map".into(), facets.name(region.facet).into());
        object.extend(
            region
                .name
                .iter()
                .map(|name| ("Name".into(), name.as_str().into())),
        );
        object.extend(
            region
                .properties
                .iter()
                .map(|(name, value)| (name.to_string(), property_json(value))),
        );
        object.insert(
            "Area".into(),
            region.areas.iter().copied().map(bounds_json).collect(),
        );
        Value::Object(object)
    };
    if !regions.is_empty() {
        output.file(path, pretty(&regions.iter().map(region).collect()));
    }
}

pub(crate) fn write_xml(regions: &[Region], path: &str, facets: &Facets, output: &mut Output) {
    let mut text = format!("{}<ServerRegions>\n", xml::DECLARATION);
    for facet in facets
        .iter()
        .filter(|facet| regions.iter().any(|region| region.facet == facet.id))
    {
        _ = writeln!(text, r#"  <Facet name="{}">"#, escape(&facet.name));
        for region in regions.iter().filter(|region| region.facet == facet.id) {
            text += "    <region";
            let properties = region
                .properties
                .iter()
                .map(|(name, value)| (name.as_str(), value));
            for (name, value) in properties.chain(region.name.iter().map(|name| ("name", name))) {
                _ = write!(text, r#" {name}="{}""#, escape(value));
            }
            text += ">\n";
            for Bounds {
                rect: Rect { x1, y1, x2, y2 },
                heights,
            } in &region.areas
            {
                let heights =
                    heights.map(|(low, high)| format!(r#" zmin="{low}" zmax="{}""#, high + 1));
                let (width, height, heights) =
                    (x2 - x1 + 1, y2 - y1 + 1, heights.unwrap_or_default());
                _ = writeln!(
                    text,
                    r#"      <rect x="{x1}" y="{y1}" width="{width}" height="{height}"{heights} />"#
                );
            }
            text += "    </region>\n";
        }
        text += "  </Facet>\n";
    }
    if !regions.is_empty() {
        output.file(path, text + "</ServerRegions>\n");
    }
}

/// Writes the facets, unless they are the stock ones.
pub(crate) fn write_facets(facets: &Facets, folder: &str, output: &mut Output) {
    let facet = |Facet {
                     id,
                     name,
                     width,
                     height,
                     file_index,
                 }: &Facet| json!({ "index": id, "id": id, "fileIndex": file_index, "name": name, "width": width, "height": height });
    if *facets != Facets::default() {
        output.file(
            format!("{folder}/map-definitions.json"),
            pretty(&facets.iter().map(facet).collect()),
        );
    }
}
