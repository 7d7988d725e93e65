//! Door specifications: where to look for door frames, and single doors.

use std::sync::Arc;

use shardwright_content::{
    DoorFrames, DoorSearch, Facets, Facing, Graphic, Object, Point, Records, Rect, Role, Subject,
    Text,
};

use super::{facets_named, graphic, hue, keys, name, placements};
use crate::diagnostics::{Parsed, Recover};
use crate::syntax::json::Json;

const DEFAULT_KIND: &str = "DarkWoodDoor";

/// Reads one specification. Each of its `doors` is an entry.
pub(in crate::moongate_json) fn read_doors(
    json: Json,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<()> {
    keys::DOOR_SPECIFICATION.report_unknown(json, records);
    let placed_on = facets_named(json.require("map")?, facets)?;
    let search = search(json, records)?;
    let kind = search.kind.as_deref().unwrap_or(DEFAULT_KIND);
    for entry in json.list("doors") {
        let span = entry.span();
        if let Some((object, point)) =
            door(entry, kind, records).or_leave_out(Subject::Doors, span, records)
        {
            records
                .doors
                .extend(placements(&Arc::new(object), point, &placed_on, span));
        }
    }
    // The `type` of a mere list of doors is theirs, and says nothing of those that are found.
    let only_lists_doors = json.get("doors").is_some()
        && json.get("frames").is_none()
        && search.areas.is_empty()
        && search.exclusions.is_empty()
        && !search.replace;
    if !only_lists_doors {
        for facet in placed_on {
            records.door_searches.push(DoorSearch {
                facet,
                ..search.clone()
            });
        }
    }
    Ok(())
}

fn search(json: Json, records: &mut Records) -> Parsed<DoorSearch> {
    Ok(DoorSearch {
        kind: json.optional("type", Json::str)?.map(Text::from),
        replace: json.optional("replace", Json::flag)?.unwrap_or(false),
        areas: areas(json, "areas", records)?,
        exclusions: areas(json, "exclusions", records)?,
        frames: json
            .optional("frames", |each| frames(each, records))?
            .unwrap_or_default(),
        span: json.span(),
        ..DoorSearch::default()
    })
}

fn areas(json: Json, key: &str, records: &mut Records) -> Parsed<Vec<Rect>> {
    json.list(key).map(|each| area(each, records)).collect()
}

fn area(json: Json, records: &mut Records) -> Parsed<Rect> {
    keys::AREA.report_unknown(json, records);
    Ok(Rect::between(
        json.require("x1")?.integer()?,
        json.require("y1")?.integer()?,
        json.require("x2")?.integer()?,
        json.require("y2")?.integer()?,
    ))
}

fn frames(json: Json, records: &mut Records) -> Parsed<DoorFrames> {
    keys::FRAMES.report_unknown(json.table()?, records);
    let side = |key| json.list(key).map(graphic).collect::<Parsed<_>>();
    Ok(DoorFrames {
        north: side("north")?,
        south: side("south")?,
        west: side("west")?,
        east: side("east")?,
    })
}

fn door(json: Json, default_kind: &str, records: &mut Records) -> Parsed<(Object, Point)> {
    keys::DOOR.report_unknown(json, records);
    let point = json.require("location")?.point()?;
    let object = Object {
        type_name: json
            .optional("type", Json::str)?
            .unwrap_or(default_kind)
            .into(),
        graphic: json
            .optional("itemId", graphic)?
            .unwrap_or(Graphic::OF_TYPE),
        role: Role::Door {
            facing: json.optional("facing", facing)?,
        },
        hue: hue(json, records),
        name: name(json, records),
        span: json.span(),
        ..Object::default()
    };
    Ok((object, point))
}

fn facing(json: Json) -> Parsed<Facing> {
    let facing = json.as_str().and_then(Facing::named);
    facing.ok_or_else(|| json.expected("a facing such as WestCW"))
}
