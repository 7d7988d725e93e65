//! The servers' rectangles, whose far ends are not included.

use shardwright_content::{Bounds, Cure, Diagnostic, Point, Records, Rect, Span, codes};

use crate::diagnostics::Parsed;
use crate::syntax::Shape;
use crate::syntax::json::Json;
use crate::syntax::toml::coordinates;
use crate::syntax::xml::Xml;

/// The heights of a rectangle that gives none.
pub(super) const ANY_HEIGHT: (i32, i32) = (FLOOR, CEILING);
const FLOOR: i32 = -128;
const CEILING: i32 = 128;

/// A box as the servers have it: `start` is its first tile, and `end` is just past its last.
struct Corners {
    start: Point,
    end: Point,
}

impl Corners {
    fn sized(start: Point, size: Point) -> Corners {
        let end = Point::new(
            start.x.saturating_add(size.x),
            start.y.saturating_add(size.y),
            start.z.saturating_add(size.z),
        );
        Corners { start, end }
    }

    fn into_bounds(self, span: Span, records: &mut Records) -> Bounds {
        let Corners { start, end } = self;
        if end.x < start.x || end.y < start.y || end.z < start.z {
            let message = format!(
                "the area ends at {end}, before its start at {start}; the ends are swapped"
            );
            let axes = [
                (["x1", "x2"], end.x < start.x),
                (["y1", "y2"], end.y < start.y),
                (["z1", "z2"], end.z < start.z),
            ];
            let reversed = axes.into_iter().filter(|&(_, is_reversed)| is_reversed);
            let swap = Cure::SwapKeys {
                within: span,
                pairs: reversed.map(|(keys, _)| keys).collect(),
            };
            let diagnostic = Diagnostic::new(codes::REVERSED_RANGE, span, message);
            records.report(diagnostic.with_remedy(swap.surely()));
        }
        let (x1, x2) = first_and_last(start.x, end.x);
        let (y1, y2) = first_and_last(start.y, end.y);
        let (lowest, highest) = first_and_last(start.z, end.z);
        // ModernUO writes both 127 and 128 for no ceiling.
        let is_any_height = lowest <= FLOOR && highest >= CEILING - 2;
        Bounds {
            rect: Rect { x1, y1, x2, y2 },
            heights: (!is_any_height).then_some((lowest, highest)),
        }
    }
}

/// The first and last tile of a side. A side of no length is one tile, as it is when the servers
/// spawn in it.
fn first_and_last(start: i32, end: i32) -> (i32, i32) {
    let first = start.min(end);
    let past_last = start.max(end);
    (first, past_last.saturating_sub(1).max(first))
}

/// Reads any of ModernUO's five spellings.
pub(super) fn read_json(area: Json, records: &mut Records) -> Parsed<Bounds> {
    let corners = if area.shape() == Shape::List {
        read_six_numbers(area)?
    } else if let Some(text) = area.as_str() {
        parse_two_points(text).ok_or_else(|| area.expected("an area, as (x, y, z)+(x, y, z)"))?
    } else if let Some(start) = area.get("start") {
        read_start_and_end(start, area.require("end")?)?
    } else if has_numbered_corners(area) {
        read_numbered_corners(area)?
    } else {
        read_corner_and_size(area)?
    };
    Ok(corners.into_bounds(area.span(), records))
}

/// Without `x1`, the other keys say which spelling was meant, so that the right one is missed.
fn has_numbered_corners(area: Json) -> bool {
    let far_corner = area.get("x2").or_else(|| area.get("y2"));
    area.get("x1").is_some() || (far_corner.is_some() && area.get("y1").is_some())
}

/// In spite of the `+`, the server takes the second point for the far corner and not for a size.
fn parse_two_points(text: &str) -> Option<Corners> {
    let (start, end) = text.split_once('+')?;
    Some(Corners {
        start: parse_point(start)?,
        end: parse_point(end)?,
    })
}

fn parse_point(text: &str) -> Option<Point> {
    let [x, y, z] = coordinates(text)?.try_into().ok()?;
    Some(Point::new(x, y, z))
}

fn read_six_numbers(area: Json) -> Parsed<Corners> {
    let numbers: Vec<i32> = area.elements().map(Json::integer).collect::<Parsed<_>>()?;
    let [x, y, z, width, height, depth] = numbers[..] else {
        return Err(area.expected("six numbers: x, y, z, width, height, depth"));
    };
    Ok(Corners::sized(
        Point::new(x, y, z),
        Point::new(width, height, depth),
    ))
}

fn read_start_and_end(start: Json, end: Json) -> Parsed<Corners> {
    let mut corners = Corners {
        start: start.point()?,
        end: end.point()?,
    };
    if !has_z(start) && !has_z(end) {
        corners.start.z = FLOOR;
        corners.end.z = CEILING;
    }
    Ok(corners)
}

fn has_z(point: Json) -> bool {
    point.get("z").is_some() || point.elements().len() == 3
}

fn read_numbered_corners(area: Json) -> Parsed<Corners> {
    area.refuse_slips(&["x1", "y1", "z1", "x2", "y2", "z2"])?;
    let start = Point::new(
        area.require("x1")?.integer()?,
        area.require("y1")?.integer()?,
        area.optional("z1", Json::integer)?.unwrap_or(FLOOR),
    );
    let end = Point::new(
        area.require("x2")?.integer()?,
        area.require("y2")?.integer()?,
        area.optional("z2", Json::integer)?.unwrap_or(CEILING),
    );
    Ok(Corners { start, end })
}

fn read_corner_and_size(area: Json) -> Parsed<Corners> {
    area.refuse_slips(&["x", "y", "z", "width", "w", "height", "h", "depth", "d"])?;
    let x = area.require("x")?.integer()?;
    let y = area.require("y")?.integer()?;
    let z = area.optional("z", Json::integer)?;
    let depth = match (z, area.get("depth").or_else(|| area.get("d"))) {
        (None, _) => CEILING - FLOOR,
        (Some(_), Some(depth)) => depth.integer()?,
        (Some(_), None) => 0,
    };
    let width = read_length(area, "width", "w")?;
    let height = read_length(area, "height", "h")?;
    let start = Point::new(x, y, z.unwrap_or(FLOOR));
    Ok(Corners::sized(start, Point::new(width, height, depth)))
}

fn read_length(area: Json, key: &str, short_key: &str) -> Parsed<i32> {
    let length = area
        .require(key)
        .or_else(|missing| area.get(short_key).ok_or(missing));
    length?.integer()
}

/// Reads a region's `<rect>`. Without heights of its own it has those of the region's `<zrange>`.
pub(super) fn read_xml(rect: Xml, z_range: Option<Xml>, records: &mut Records) -> Parsed<Bounds> {
    const ATTRIBUTES: [&str; 10] = [
        "x", "y", "width", "height", "x1", "y1", "x2", "y2", "zmin", "zmax",
    ];
    rect.report_slips(&ATTRIBUTES, records);
    let (shared_min, shared_max) = match z_range {
        Some(range) => (
            range.optional_integer("min")?,
            range.optional_integer("max")?,
        ),
        None => (None, None),
    };
    let z1 = rect
        .optional_integer("zmin")?
        .or(shared_min)
        .unwrap_or(FLOOR);
    let z2 = rect
        .optional_integer("zmax")?
        .or(shared_max)
        .unwrap_or(CEILING);
    let mut corners = match rect.optional_integer("x")? {
        Some(x) => {
            let y = rect.require("y")?.integer()?;
            let size = read_xml_pair(rect, "width", "height")?;
            Corners::sized(Point::new(x, y, 0), size)
        }
        None => Corners {
            start: read_xml_pair(rect, "x1", "y1")?,
            end: read_xml_pair(rect, "x2", "y2")?,
        },
    };
    corners.start.z = z1;
    corners.end.z = z2;
    Ok(corners.into_bounds(rect.span(), records))
}

fn read_xml_pair(rect: Xml, x_key: &str, y_key: &str) -> Parsed<Point> {
    let x = rect.require(x_key)?.integer()?;
    let y = rect.require(y_key)?.integer()?;
    Ok(Point::new(x, y, 0))
}
