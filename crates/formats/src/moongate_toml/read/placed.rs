//! `[[decoration]]`, `[[location]]` and `[[region]]`.

use shardwright_content::{Hue, Subject};
use std::sync::Arc;

use shardwright_content::{
    Activation, Bounds, Diagnostic, FacetId, Facets, Location, Object, Place, Placement, Point,
    Records, Rect, Region, Role, Sign, Span, Teleporter, Text, codes,
};

use super::node::{Node, coordinates};
use super::spawns::rect;
use crate::diagnostics::{Parsed, Recover, facet_named};
use crate::dialects::object::{self, Parameter};
use crate::file::FoundFile;
use crate::moongate_toml::keys::REGION_SWITCHES;

pub(super) fn read_decorations(
    array: Node,
    file: &FoundFile,
    facets: &Facets,
    records: &mut Records,
) {
    let maps = maps_of(file.folder(), facets);
    if maps.is_empty() {
        let message = format!(
            "the folder `{}` is neither a map nor `britannia`",
            file.folder()
        );
        return records.report(Diagnostic::new(
            codes::UNKNOWN_FOLDER,
            Span::file(file.id),
            message,
        ));
    }
    for block in array.elements() {
        let Some(object) = object(block, facets, records).or_leave_out(
            Subject::Decorations,
            block.span(),
            records,
        ) else {
            continue;
        };
        let object = Arc::new(object);
        let mut extras = block.list("extras").map(Node::as_written);
        for location in block.list("locations") {
            let rest = extras.next().filter(|extra| !extra.is_empty());
            let Some(point) =
                location
                    .point()
                    .or_leave_out(Subject::Decorations, location.span(), records)
            else {
                continue;
            };
            for &map in &maps {
                let (place, span) = (point.on(map), location.span());
                match (sign(&object, place, span), teleporter(&object, place, span)) {
                    (Some(sign), _) if file.is_named("signs", "toml") => records.signs.push(sign),
                    (_, Some(pad)) if file.is_named("teleporters", "toml") => {
                        records.teleporters.push(pad)
                    }
                    _ => {
                        let rest = rest.as_deref().map(Box::from);
                        records.decorations.push(Placement {
                            object: object.clone(),
                            place,
                            rest,
                            span,
                        });
                    }
                }
            }
        }
    }
}

/// The maps of a folder. A set's folder may end in its map's name, or in the first letters of it.
fn maps_of(folder: &str, facets: &Facets) -> Vec<FacetId> {
    match facets.find(folder) {
        Some(facet) => vec![facet.id],
        None if folder.ends_with("tram") || folder.ends_with("trammel") => vec![FacetId::TRAMMEL],
        None if folder.ends_with("fel") || folder.ends_with("felucca") => vec![FacetId::FELUCCA],
        None if folder == "britannia" || folder == "bountyboards" => {
            vec![FacetId::TRAMMEL, FacetId::FELUCCA]
        }
        None => Vec::new(),
    }
}

fn object(block: Node, facets: &Facets, records: &mut Records) -> Parsed<Object> {
    block.other_members(
        &["type", "item_id", "props", "locations", "extras"],
        &["comment"],
        records,
    );
    let props = block
        .optional("props", Node::table)?
        .into_iter()
        .flat_map(Node::members);
    let props = props.map(|prop| (prop.key, prop.as_written(), prop.span()));
    let (type_name, graphic) = (
        block.require("type")?.str()?,
        block.optional("item_id", Node::integer)?,
    );
    object_of(
        type_name,
        graphic.unwrap_or(0),
        props,
        block.span(),
        facets,
        records,
    )
}

/// What a block means. Its props are ModernUO's parameters in snake case.
pub(in crate::moongate_toml) fn object_of<'k>(
    type_name: &str,
    graphic: u16,
    props: impl Iterator<Item = (&'k str, Text, Span)>,
    span: Span,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<Object> {
    let props: Vec<_> = props
        .map(|(key, value, span)| (pascal_case(key), value, span))
        .collect();
    let parameters = props
        .iter()
        .map(|(name, value, span)| Parameter {
            name,
            value,
            span: *span,
        })
        .collect();
    let mut object = object::read(type_name, graphic, parameters, span, facets, records)?;
    if object.role == Role::Item && type_name.ends_with("Door") {
        object.role = Role::Door { facing: None };
    }
    Ok(object)
}

fn pascal_case(key: &str) -> String {
    if key.contains('.') {
        return key.to_owned();
    }
    let words = key.split('_').map(str::chars);
    words
        .flat_map(|mut word| {
            word.next()
                .map(|first| first.to_ascii_uppercase())
                .into_iter()
                .chain(word)
        })
        .collect()
}

fn sign(object: &Object, place: Place, span: Span) -> Option<Sign> {
    let text = match (
        object.type_name.as_str(),
        &object.name,
        &object.properties[..],
    ) {
        ("Sign", Some(name), []) => name.clone(),
        ("LocalizedSign", None, [(name, label)]) if name == "LabelNumber" => {
            format!("#{label}").into()
        }
        _ => return None,
    };
    Some(Sign {
        place,
        graphic: object.graphic,
        hue: object.hue.unwrap_or(Hue(0)),
        text,
        span,
    })
}

fn teleporter(object: &Object, place: Place, span: Span) -> Option<Teleporter> {
    let Role::Teleporter(link) = &object.role else {
        return None;
    };
    let is_plain = object.graphic == Teleporter::GRAPHIC
        && link.activation == Activation::Enter
        && object.properties.is_empty()
        && (object.hue, &object.name) == (None, &None);
    is_plain.then(|| Teleporter::new(place, link.destination(place), span))
}

pub(super) fn read_locations(array: Node, facets: &Facets, records: &mut Records) {
    for node in array.elements() {
        let location =
            location(node, facets, records).or_leave_out(Subject::Locations, node.span(), records);
        records.locations.extend(location);
    }
}

fn location(node: Node, facets: &Facets, records: &mut Records) -> Parsed<Location> {
    node.other_members(&["map", "category", "name", "location"], &[], records);
    let map = node.require("map")?;
    let category = node
        .optional("category", |category| category.text(records))?
        .unwrap_or_default();
    Ok(Location {
        name: node.require("name")?.text(records)?,
        categories: category
            .split('/')
            .filter(|part| !part.is_empty())
            .map(Text::new)
            .collect(),
        place: node
            .require("location")?
            .point()?
            .on(facet_named(facets, map.str()?, map.span())?),
        span: node.span(),
    })
}

pub(super) fn read_region(
    node: Node,
    file: &FoundFile,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<()> {
    let settings = [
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
    let kept: Vec<&str> = settings.into_iter().chain(REGION_SWITCHES).collect();
    let region = Region {
        facet: facet_named(facets, &file.stem, node.span())?,
        name: node.optional("name", |name| name.text(records))?,
        areas: node
            .require("areas")?
            .elements()
            .map(|it| area(it, records))
            .collect::<Parsed<_>>()?,
        properties: node.other_members(&["name", "areas"], &kept, records),
        span: node.span(),
    };
    records.regions.push(region);
    Ok(())
}

/// The second corner and the second height are not part of the area.
fn area(node: Node, records: &mut Records) -> Parsed<Bounds> {
    let keys: &[&str] = match node.get("bounds") {
        Some(_) => &["bounds", "z1", "z2"],
        None => &["bounds", "x1", "y1", "x2", "y2", "z1", "z2"],
    };
    node.report_slips(keys, records);
    let corners = node.get("bounds").unwrap_or(node);
    let Rect { x1, y1, x2, y2 } = match corners.as_str().map(|text| text.split_once("..")) {
        None => rect(node, records)?,
        Some(halves) => {
            match halves
                .and_then(|(from, to)| Some([coordinates(from)?, coordinates(to)?].concat()))
                .as_deref()
            {
                Some(&[x1, y1, x2, y2]) => Rect { x1, y1, x2, y2 },
                _ => return Err(corners.expected("two corners, as \"(x1, y1)..(x2, y2)\"")),
            }
        }
    };
    if x2 <= x1 || y2 <= y1 {
        return Err(corners.expected("an area whose second corner is past its first"));
    }
    let (low, high) = (
        node.optional("z1", Node::integer)?,
        node.optional("z2", Node::integer::<i16>)?,
    );
    let (lowest, highest) = Point::HEIGHTS.into_inner();
    let heights = (
        low.unwrap_or(lowest),
        high.map_or(highest, |high| i32::from(high) - 1),
    );
    Ok(Bounds {
        rect: Rect {
            x1,
            y1,
            x2: x2 - 1,
            y2: y2 - 1,
        },
        heights: (low.is_some() || high.is_some()).then_some(heights),
    })
}
