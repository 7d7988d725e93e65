//! The entries of a teleporter file, and ModernUO's `teleporters.json`.

use shardwright_content::{Facets, Place, Records, Span, Subject, Teleporter};

use super::words::read_point;
use crate::diagnostics::{Parsed, Recover, facet_named_or_numbered};
use crate::dialects::object::parse_point;
use crate::syntax::json::Json;

/// One entry, which makes one pad or two.
pub(super) struct Route {
    pub from: Place,
    pub to: Place,
    pub leads_back: bool,
}

/// Adds the pads of the entry at `span`, or reports why it is left out.
pub(super) fn add_pads(route: Parsed<Route>, span: Span, records: &mut Records) {
    let Some(route) = route.or_leave_out(Subject::Teleporters, span, records) else {
        return;
    };
    records
        .teleporters
        .push(Teleporter::new(route.from, route.to, span));
    if route.leads_back {
        records.teleporters.push(Teleporter {
            is_return: true,
            ..Teleporter::new(route.to, route.from, span)
        });
    }
}

pub(super) fn read_json(root: Json, facets: &Facets, records: &mut Records) {
    for entry in root.elements() {
        entry.report_unknown_keys(&["src", "dst", "back"], records);
        add_pads(read_route(entry, facets), entry.span(), records);
    }
}

fn read_route(entry: Json, facets: &Facets) -> Parsed<Route> {
    Ok(Route {
        from: read_end(entry.require("src")?, facets)?,
        to: read_end(entry.require("dst")?, facets)?,
        leads_back: entry.optional("back", Json::flag)?.unwrap_or(false),
    })
}

fn read_end(end: Json, facets: &Facets) -> Parsed<Place> {
    if let Some((point, facet)) = end.as_str().and_then(split_place)
        && let Some(point) = parse_point(point.trim())
    {
        return Ok(point.on(facet_named_or_numbered(facets, facet, end.span())?));
    }
    let point = match end.get("x") {
        Some(_) if end.get("loc").is_none() => end.point()?,
        _ => read_point(end.require("loc")?)?,
    };
    let facet = end.require("map")?.facet(facets)?;
    Ok(point.on(facet))
}

/// The point and the facet of `(x, y, z) [facet]`.
pub(super) fn split_place(text: &str) -> Option<(&str, &str)> {
    text.trim().strip_suffix(']')?.split_once(" [")
}
