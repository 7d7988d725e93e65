//! Decorations, signs and door specifications as JSON.
//!
//! A bad hue or name costs only itself. Any other bad value costs its entry, which would otherwise
//! place something else, or somewhere else.

mod doors;
pub(super) mod keys;

use std::sync::Arc;

use shardwright_content::{
    FacetId, Facets, Graphic, Hue, Object, Placement, Point, Records, Sign, Span, Subject, Text,
    same_key,
};

pub(super) use self::doors::read_doors;
use crate::diagnostics::{Parsed, Recover};
use crate::dialects::decoration_folders;
use crate::dialects::object::{self, Parameter};
use crate::file::FoundFile;
use crate::syntax::json::Json;

/// Reads one block. Each of its `locations` is an entry.
pub(super) fn read_decoration(
    json: Json,
    file: &FoundFile,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<()> {
    keys::DECORATION.report_unknown(json, records);
    let locations = json.require("locations")?;
    let placed_on = match (
        json.require("map"),
        decoration_folders::facets_of(file, facets),
    ) {
        (Ok(map), _) => facets_named(map, facets)?,
        (Err(_), Ok(of_folder)) => of_folder,
        (Err(missing), Err(_)) => return Err(missing),
    };
    let object = Arc::new(decoration_object(json, facets, records)?);
    for location in locations.elements() {
        let span = location.span();
        if let Some(point) = location
            .point()
            .or_leave_out(Subject::Decorations, span, records)
        {
            records
                .decorations
                .extend(placements(&object, point, &placed_on, span));
        }
    }
    Ok(())
}

fn decoration_object(json: Json, facets: &Facets, records: &mut Records) -> Parsed<Object> {
    let type_name = json.optional("type", Json::str)?.unwrap_or_default();
    let Graphic(graphic) = json
        .optional("itemId", graphic)?
        .unwrap_or(Graphic::OF_TYPE);
    let written = header_values(json)?;
    let parameters = written
        .iter()
        .map(|(member, value)| Parameter {
            name: member.key,
            value,
            span: member.span(),
        })
        .collect();
    let mut object = object::read(type_name, graphic, parameters, json.span(), facets, records)?;
    object.hue = hue(json, records).or(object.hue);
    object.name = name(json, records).or(object.name);
    Ok(object)
}

/// The `params` as a header would write them: three numbers are a point, and any other list repeats
/// its name.
fn header_values(json: Json) -> Parsed<Vec<(Json, Text)>> {
    let mut values = Vec::new();
    let Some(params) = json.optional("params", Json::table)? else {
        return Ok(values);
    };
    for member in params.members() {
        match member.point() {
            Ok(point) => values.push((member, format!("({point})").into())),
            Err(_) => values.extend(member.elements().map(|each| (each, each.as_written()))),
        }
    }
    Ok(values)
}

pub(super) fn read_sign(json: Json, facets: &Facets, records: &mut Records) -> Parsed<()> {
    keys::SIGN.report_unknown(json, records);
    let placed_on = facets_named(json.require("map")?, facets)?;
    let point = json.require("location")?.point()?;
    let graphic = graphic(json.require("itemId")?)?;
    let text = json.require("text")?.text(records)?;
    let hue = hue(json, records).unwrap_or(Hue::NONE);
    for facet in placed_on {
        records.signs.push(Sign {
            place: point.on(facet),
            graphic,
            hue,
            text: text.clone(),
            span: json.span(),
        });
    }
    Ok(())
}

/// The facets of a `map`, in the order of their ids.
fn facets_named(map: Json, facets: &Facets) -> Parsed<Vec<FacetId>> {
    let mut ids = Vec::new();
    for name in map.elements() {
        let is_britannia = name
            .as_str()
            .is_some_and(|name| same_key(name, "Britannia"));
        // A shard may have a facet of its own with that name.
        match name.facet(facets) {
            Err(_) if is_britannia => ids.extend(decoration_folders::BRITANNIA),
            facet => ids.push(facet?),
        }
    }
    ids.sort();
    ids.dedup();
    Ok(ids)
}

/// The records of one entry, one on each facet.
fn placements(
    object: &Arc<Object>,
    point: Point,
    facets: &[FacetId],
    span: Span,
) -> impl Iterator<Item = Placement> {
    facets.iter().map(move |&facet| Placement {
        object: object.clone(),
        place: point.on(facet),
        rest: None,
        span,
    })
}

fn graphic(json: Json) -> Parsed<Graphic> {
    json.integer()
        .map_err(|_| json.expected("a graphic from 0 to 0xFFFF"))
}

fn hue(entry: Json, records: &mut Records) -> Option<Hue> {
    let json = entry.get("hue")?;
    json.integer()
        .map_err(|_| json.expected("a hue from 0 to 0xFFFF"))
        .or_report(records)
}

fn name(entry: Json, records: &mut Records) -> Option<Text> {
    entry.get("name")?.text(records).or_report(records)
}
