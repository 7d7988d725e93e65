//! The servers' rectangles, whose far ends are not included.

use shardwright_content::{Bounds, Diagnostic, Point, Records, Rect, Span, codes};

use crate::diagnostics::Parsed;
use crate::syntax::json::Json;

/// The heights of a rectangle that gives none.
pub(super) const ANY_HEIGHT: (i32, i32) = (-128, 128);

/// The bounds from `start` up to `end`. A side of no length is one tile, as it is when the servers spawn in it.
pub(super) fn between(start: Point, end: Point, span: Span, records: &mut Records) -> Bounds {
    if end.x < start.x || end.y < start.y || end.z < start.z {
        let message =
            format!("the area ends at {end}, before its start at {start}; the ends are swapped");
        records.report(Diagnostic::new(codes::REVERSED_RANGE, span, message));
    }
    let side = |one: i32, other: i32| {
        (
            one.min(other),
            one.max(other).saturating_sub(1).max(one.min(other)),
        )
    };
    let ((x1, x2), (y1, y2), heights) = (
        side(start.x, end.x),
        side(start.y, end.y),
        side(start.z, end.z),
    );
    // ModernUO writes both 127 and 128 for no ceiling.
    let is_any_height = heights.0 <= ANY_HEIGHT.0 && heights.1 >= ANY_HEIGHT.1 - 2;
    Bounds {
        rect: Rect { x1, y1, x2, y2 },
        heights: (!is_any_height).then_some(heights),
    }
}

/// Reads any of ModernUO's spellings: `start` and `end`, two corners, a corner and a size, or six numbers.
pub(super) fn read_json(area: Json, records: &mut Records) -> Parsed<Bounds> {
    let number = |keys: &[&str], default: Option<i32>| match (
        keys.iter().find_map(|key| area.get(key)),
        default,
    ) {
        (None, Some(default)) => Ok(default),
        (found, _) => found
            .map_or_else(|| area.require(keys[0]), Ok)?
            .integer::<i32>(),
    };
    let sized =
        |start: Point, size: Point| (start, start.on(Default::default()).moved(size).point());
    let (start, end) = if area.value.as_array().is_some() {
        match area
            .elements()
            .map(Json::integer)
            .collect::<Parsed<Vec<i32>>>()?[..]
        {
            [x, y, z, width, height, depth] => {
                sized(Point::new(x, y, z), Point::new(width, height, depth))
            }
            _ => return Err(area.expected("six numbers: x, y, z, width, height, depth")),
        }
    } else if let Some(start) = area.get("start") {
        let end = area.require("end")?;
        let has_z = |corner: Json| corner.get("z").is_some() || corner.elements().len() == 3;
        let (low, high) = (start.point()?, end.point()?);
        let (z1, z2) = if has_z(start) || has_z(end) {
            (low.z, high.z)
        } else {
            ANY_HEIGHT
        };
        (Point { z: z1, ..low }, Point { z: z2, ..high })
    } else if area.get("x1").is_some() {
        area.refuse_slips(&["x1", "y1", "z1", "x2", "y2", "z2"])?;
        let corner = |x, y, z, any| {
            Ok(Point::new(
                number(&[x], None)?,
                number(&[y], None)?,
                number(&[z], Some(any))?,
            ))
        };
        (
            corner("x1", "y1", "z1", ANY_HEIGHT.0)?,
            corner("x2", "y2", "z2", ANY_HEIGHT.1)?,
        )
    } else {
        area.refuse_slips(&["x", "y", "z", "width", "w", "height", "h", "depth", "d"])?;
        let start = Point::new(
            number(&["x"], None)?,
            number(&["y"], None)?,
            number(&["z"], Some(ANY_HEIGHT.0))?,
        );
        let depth = area
            .get("z")
            .map_or(Ok(256), |_| number(&["depth", "d"], Some(0)))?;
        sized(
            start,
            Point::new(
                number(&["width", "w"], None)?,
                number(&["height", "h"], None)?,
                depth,
            ),
        )
    };
    Ok(between(start, end, area.span(), records))
}
