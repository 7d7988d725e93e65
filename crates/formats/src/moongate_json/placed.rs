//! Decorations, signs and door specifications as JSON. The published schemas are made from these types.

use shardwright_content::{Graphic, Hue, Subject};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};
use shardwright_content::{
    self as content, DoorFrames, DoorSearch, FacetId, Facets, Facing, Object, Placement, Records,
    Rect, Role, Text, parse_integer, same_key,
};

use crate::diagnostics::{Parsed, Recover};
use crate::dialects::decoration_folders;
use crate::dialects::object::{self, Parameter};
use crate::file::{FoundFile, check_decoded};
use crate::syntax::json::Json;

/// The keys of these types that are not all in lower case.
const MIXED_CASE: &[&str] = &["itemId"];

/// A graphic or a hue.
#[derive(Clone, Copy, Default)]
struct Id(u16);

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Id, D::Error> {
        let written = serde_json::Value::deserialize(deserializer)?;
        let number = written
            .as_i64()
            .or_else(|| parse_integer(written.as_str()?));
        let id = number.and_then(|number| number.try_into().ok()).map(Id);
        id.ok_or_else(|| {
            de::Error::custom(format_args!(
                "{written} is no graphic or hue: they run from 0 to 0xFFFF"
            ))
        })
    }
}

impl JsonSchema for Id {
    fn schema_name() -> Cow<'static, str> {
        "Id".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A number from 0 to 65535, or a text such as 0x0E75.",
            "type": ["integer", "string"],
            "minimum": 0,
            "maximum": 65535,
            "pattern": "^(0[xX][0-9a-fA-F]{1,4}|[0-9]{1,5})$",
        })
    }
}

// A value that is read from the file itself, so that each fault in it has its own line. `T` is its published shape.
// A doc comment here would be published with every such field.
#[derive(JsonSchema)]
#[schemars(inline, with = "T", bound = "T: JsonSchema")]
struct InPlace<T>(std::marker::PhantomData<T>);

impl<'de, T> Deserialize<'de> for InPlace<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        de::IgnoredAny::deserialize(deserializer).map(|_| InPlace(std::marker::PhantomData))
    }
}

/// One thing, or a list of them.
#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "only its schema is used")]
pub(super) enum OneOrMany<T> {
    One(T),
    Many(Vec<T>),
}

type Maps = OneOrMany<String>;

/// One kind of object, and the points to place it at.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "some fields are read in place")]
pub(super) struct Decoration {
    /// An item template's id or a server's class, such as `MetalDoor`. Without one it is a plain item.
    r#type: Option<Text>,
    /// Its graphic. Without one it has its type's.
    item_id: Option<Id>,
    /// Its hue.
    hue: Option<Id>,
    /// Its name.
    name: Option<Text>,
    /// The parameters of a `.cfg` header, such as `Facing` or `PointDest`. A point is a list of three numbers.
    params: Option<InPlace<BTreeMap<String, serde_json::Value>>>,
    /// A facet's name, `Britannia`, or a list of names. Without it, the facets of the file's folder.
    map: Option<InPlace<Maps>>,
    /// Where to place it: x, y and z for each point.
    locations: InPlace<Vec<[i32; 3]>>,
}

/// A sign.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "some fields are read in place")]
pub(super) struct Sign {
    /// A facet's name, `Britannia` for Felucca and Trammel, or a list of names.
    map: InPlace<Maps>,
    /// Its x, y and z.
    location: InPlace<[i32; 3]>,
    /// Its graphic.
    item_id: Id,
    /// Its hue.
    hue: Option<Id>,
    /// What it says, or `#` and the number of a client text.
    text: Text,
}

/// Where doors are looked for on some facets, and doors to place there whatever the frames.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "some fields are read in place")]
pub(super) struct DoorSpecification {
    /// A facet's name, `Britannia` for Felucca and Trammel, or a list of names.
    map: InPlace<Maps>,
    /// The kind of door to hang in the frames that are found, in place of `DarkWoodDoor`.
    r#type: Option<Text>,
    /// Whether `areas` and `exclusions` replace those so far, the default ones included, instead of adding to them.
    #[serde(default)]
    replace: bool,
    /// Where to look for frames.
    #[serde(default)]
    areas: Vec<Rect>,
    /// Where never to put a door that is found.
    #[serde(default)]
    exclusions: Vec<Rect>,
    /// More graphics that are door frames, by the side of the doorway that they stand on.
    frames: Option<Frames>,
    /// Single doors. They need no client files.
    doors: Option<InPlace<Vec<Door>>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Frames {
    north: Option<Vec<Id>>,
    south: Option<Vec<Id>>,
    west: Option<Vec<Id>>,
    east: Option<Vec<Id>>,
}

/// One door.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "some fields are read in place")]
struct Door {
    /// Its x, y and z.
    location: InPlace<[i32; 3]>,
    /// Its kind, such as `MetalDoor`. Without one, that of the specification, or `DarkWoodDoor`.
    r#type: Option<Text>,
    /// How it hangs. Without it, as its graphic shows, or `WestCW`.
    facing: Option<InPlace<Facing>>,
    /// Its graphic when closed. Without one, it follows from the kind and the facing.
    item_id: Option<Id>,
    /// Its hue.
    hue: Option<Id>,
    /// Its name.
    name: Option<Text>,
}

fn facets_named(map: Json, facets: &Facets) -> Parsed<Vec<FacetId>> {
    let mut ids = Vec::new();
    for name in map.elements() {
        match name.facet(facets) {
            Err(_)
                if name
                    .as_str()
                    .is_some_and(|name| same_key(name, "Britannia")) =>
            {
                ids.extend(decoration_folders::BRITANNIA)
            }
            facet => ids.push(facet?),
        }
    }
    ids.sort();
    ids.dedup();
    Ok(ids)
}

pub(super) fn read_decoration(
    json: Json,
    file: &FoundFile,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<()> {
    json.report_unknown_keys(
        &[
            "type",
            "itemId",
            "hue",
            "name",
            "params",
            "map",
            "locations",
        ],
        records,
    );
    let points = json.require("locations")?;
    let Decoration {
        r#type,
        item_id,
        hue,
        name,
        ..
    } = json.deserialize_in_any_case(MIXED_CASE)?;
    let placed_on = match json.get("map") {
        Some(map) => facets_named(map, facets)?,
        None => decoration_folders::facets_of(file, facets)
            .or_else(|_| json.require("map").map(|_| Vec::new()))?,
    };
    let written = header_values(json)?;
    let parameters = written
        .iter()
        .map(|(it, value)| Parameter {
            name: it.key,
            value,
            span: it.span(),
        })
        .collect();
    let (type_name, graphic) = (r#type.unwrap_or_default(), item_id.unwrap_or_default().0);
    let read = object::read(
        &type_name,
        graphic,
        parameters,
        json.span(),
        facets,
        records,
    )?;
    name.iter()
        .for_each(|name| check_decoded(name, json.span(), records));
    let object = Arc::new(Object {
        hue: hue.map(|hue| hue.0).or(read.hue.map(|hue| hue.0)).map(Hue),
        name: name.or(read.name.clone()),
        ..read
    });
    for written in points.elements() {
        let Some(point) =
            written
                .point()
                .or_leave_out(Subject::Decorations, written.span(), records)
        else {
            continue;
        };
        let on = |&facet| Placement {
            object: object.clone(),
            place: point.on(facet),
            rest: None,
            span: written.span(),
        };
        records.decorations.extend(placed_on.iter().map(on));
    }
    Ok(())
}

/// The `params` as a header would write them: three numbers are a point, and any other list repeats its name.
fn header_values(json: Json) -> Parsed<Vec<(Json, Text)>> {
    let mut values = Vec::new();
    for member in json
        .get("params")
        .map(Json::table)
        .transpose()?
        .into_iter()
        .flat_map(Json::members)
    {
        match member.point() {
            Ok(point) => values.push((member, format!("({point})").into())),
            Err(_) => values.extend(
                member
                    .elements()
                    .map(|element| (element, element.as_written())),
            ),
        }
    }
    Ok(values)
}

pub(super) fn read_sign(json: Json, facets: &Facets, records: &mut Records) -> Parsed<()> {
    json.report_unknown_keys(&["map", "location", "itemId", "hue", "text"], records);
    let (placed_on, point) = (
        facets_named(json.require("map")?, facets)?,
        json.require("location")?.point()?,
    );
    let (
        Sign {
            item_id: Id(graphic),
            hue,
            text,
            ..
        },
        span,
    ) = (json.deserialize_in_any_case(MIXED_CASE)?, json.span());
    check_decoded(&text, span, records);
    let hue = hue.unwrap_or_default().0;
    let on = |facet| content::Sign {
        place: point.on(facet),
        graphic: Graphic(graphic),
        hue: Hue(hue),
        text: text.clone(),
        span,
    };
    records.signs.extend(placed_on.into_iter().map(on));
    Ok(())
}

pub(super) fn read_doors(json: Json, facets: &Facets, records: &mut Records) -> Parsed<()> {
    json.report_unknown_keys(
        &[
            "map",
            "type",
            "replace",
            "areas",
            "exclusions",
            "frames",
            "doors",
        ],
        records,
    );
    let placed_on = facets_named(json.require("map")?, facets)?;
    let DoorSpecification {
        r#type: kind,
        replace,
        areas,
        exclusions,
        frames,
        ..
    } = json.deserialize_in_any_case(MIXED_CASE)?;
    for door in json.list("doors") {
        let Some((object, point)) = read_door(door, kind.as_ref(), records).or_leave_out(
            Subject::Doors,
            door.span(),
            records,
        ) else {
            continue;
        };
        let on = |&facet| Placement {
            object: object.clone(),
            place: point.on(facet),
            rest: None,
            span: door.span(),
        };
        records.doors.extend(placed_on.iter().map(on));
    }
    let only_lists_doors = json.get("doors").is_some()
        && areas.is_empty()
        && exclusions.is_empty()
        && frames.is_none();
    if only_lists_doors && !replace {
        return Ok(());
    }
    let graphics =
        |ids: Option<Vec<Id>>| ids.into_iter().flatten().map(|id| Graphic(id.0)).collect();
    let frames = frames.map_or_else(
        DoorFrames::default,
        |Frames {
             north,
             south,
             west,
             east,
         }| DoorFrames {
            north: graphics(north),
            south: graphics(south),
            west: graphics(west),
            east: graphics(east),
        },
    );
    let ordered = |rects: Vec<Rect>| {
        rects
            .into_iter()
            .map(|it| Rect::between(it.x1, it.y1, it.x2, it.y2))
            .collect()
    };
    let (areas, exclusions) = (ordered(areas), ordered(exclusions));
    let search = DoorSearch {
        replace,
        areas,
        exclusions,
        frames,
        kind,
        span: json.span(),
        ..DoorSearch::default()
    };
    records
        .door_searches
        .extend(placed_on.into_iter().map(|facet| DoorSearch {
            facet,
            ..search.clone()
        }));
    Ok(())
}

fn read_door(
    json: Json,
    kind: Option<&Text>,
    records: &mut Records,
) -> Parsed<(Arc<Object>, content::Point)> {
    json.report_unknown_keys(
        &["location", "type", "facing", "itemId", "hue", "name"],
        records,
    );
    let point = json.require("location")?.point()?;
    let Door {
        r#type,
        item_id,
        hue,
        name,
        ..
    } = json.deserialize_in_any_case(MIXED_CASE)?;
    let facing = |it: Json| {
        it.as_str()
            .and_then(Facing::named)
            .ok_or_else(|| it.expected("a facing such as WestCW"))
    };
    let object = Object {
        type_name: r#type
            .or(kind.cloned())
            .unwrap_or(Text::new_static("DarkWoodDoor")),
        graphic: Graphic(item_id.unwrap_or_default().0),
        hue: hue.map(|hue| hue.0).map(Hue),
        name,
        role: Role::Door {
            facing: json.get("facing").map(facing).transpose()?,
        },
        span: json.span(),
        ..Object::default()
    };
    Ok((Arc::new(object), point))
}
