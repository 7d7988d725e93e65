//! `[[decoration]]`, which is also how Moongate has its signs and teleporters.

use std::sync::Arc;

use shardwright_content::{
    Activation, FacetId, Facets, Hue, Object, Placement, Records, Role, Sign, Span, Subject,
    Teleporter, Text, pascal_case,
};

use super::values::optional;
use crate::diagnostics::{Parsed, Recover};
use crate::dialects::decoration_folders;
use crate::dialects::object::{self, Parameter};
use crate::file::FoundFile;
use crate::syntax::toml::Toml;

pub(super) const KEYS: [&str; 6] = ["type", "item_id", "props", "locations", "extras", "comment"];

/// Reads all the blocks of a file. Each of a block's `locations` is an entry.
pub(super) fn read(blocks: Toml, file: &FoundFile, facets: &Facets, records: &mut Records) {
    let Some(placed_on) = facets_of(file, facets).or_report(records) else {
        return;
    };
    let list = List::of(file);
    for block in blocks.elements() {
        let object = block_object(block, facets, records);
        if let Some(object) = object.or_leave_out(Subject::Decorations, block.span(), records) {
            read_locations(block, &Arc::new(object), &placed_on, list, records);
        }
    }
}

/// The facets of a file's folder. That of a set may also just end in a facet's name, or its start.
fn facets_of(file: &FoundFile, facets: &Facets) -> Parsed<Vec<FacetId>> {
    let folder = file.folder();
    match decoration_folders::facets_of(file, facets) {
        Err(_) if folder.ends_with("fel") || folder.ends_with("felucca") => {
            Ok(vec![FacetId::FELUCCA])
        }
        Err(_) if folder.ends_with("tram") || folder.ends_with("trammel") => {
            Ok(vec![FacetId::TRAMMEL])
        }
        // Serials are given in this order, and those of a fresh world must stay as they are.
        Ok(both) if both == decoration_folders::BRITANNIA => {
            Ok(vec![FacetId::TRAMMEL, FacetId::FELUCCA])
        }
        found => found,
    }
}

/// The list of records that a file's name puts its plain signs or teleporters in.
#[derive(Clone, Copy)]
enum List {
    Decorations,
    Signs,
    Teleporters,
}

impl List {
    fn of(file: &FoundFile) -> List {
        if file.is_named("signs", "toml") {
            List::Signs
        } else if file.is_named("teleporters", "toml") {
            List::Teleporters
        } else {
            List::Decorations
        }
    }

    fn add(self, placement: Placement, records: &mut Records) {
        match self {
            List::Signs if let Some(sign) = as_sign(&placement) => records.signs.push(sign),
            List::Teleporters if let Some(pad) = as_pad(&placement) => {
                records.teleporters.push(pad)
            }
            _ => records.decorations.push(placement),
        }
    }
}

fn read_locations(
    block: Toml,
    object: &Arc<Object>,
    placed_on: &[FacetId],
    list: List,
    records: &mut Records,
) {
    // Each of the `extras` is what a `.cfg` line says after the location at the same position.
    let mut extras = block.list("extras").map(Toml::as_written);
    for location in block.list("locations") {
        let extra = extras.next().filter(|extra| !extra.is_empty());
        let span = location.span();
        let Some(point) = location
            .point()
            .or_leave_out(Subject::Decorations, span, records)
        else {
            continue;
        };
        for &facet in placed_on {
            let placement = Placement {
                object: object.clone(),
                place: point.on(facet),
                rest: extra.as_deref().map(Box::from),
                span,
            };
            list.add(placement, records);
        }
    }
}

/// A bad `type` or `item_id` costs the block, which would otherwise place something else.
fn block_object(block: Toml, facets: &Facets, records: &mut Records) -> Parsed<Object> {
    block.report_unknown_keys(&KEYS, records);
    let type_name = block.require("type")?.str()?;
    let graphic = block.optional("item_id", Toml::integer)?.unwrap_or(0);
    let props = optional(block, "props", Toml::table, records)
        .into_iter()
        .flat_map(Toml::members)
        .map(|prop| (prop.key, prop.as_written(), prop.span()));
    object_of(type_name, graphic, props, block.span(), facets, records)
}

/// What a block means. Each of its props is a key, a value and a span. They are ModernUO's
/// parameters in snake case.
pub(in crate::moongate_toml) fn object_of<'k>(
    type_name: &str,
    graphic: u16,
    props: impl Iterator<Item = (&'k str, Text, Span)>,
    span: Span,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<Object> {
    let props: Vec<_> = props
        .map(|(key, value, span)| (parameter_name(key), value, span))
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
    // There are no classes to ask here, so a type with this ending is taken for a door.
    if object.role == Role::Item && type_name.ends_with("Door") {
        object.role = Role::Door { facing: None };
    }
    Ok(object)
}

/// A prop's key in Pascal case. One with a dot is not in snake case, and stays as it is.
fn parameter_name(key: &str) -> String {
    if key.contains('.') {
        key.to_owned()
    } else {
        pascal_case(key)
    }
}

/// The placement as a sign, if it has a text and nothing else.
fn as_sign(placement: &Placement) -> Option<Sign> {
    let object = &placement.object;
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
        place: placement.place,
        graphic: object.graphic,
        hue: object.hue.unwrap_or(Hue::NONE),
        text,
        span: placement.span,
    })
}

/// The placement as a teleporter pad, if it has a destination and nothing else.
fn as_pad(placement: &Placement) -> Option<Teleporter> {
    let Placement {
        object,
        place,
        span,
        ..
    } = placement;
    let Role::Teleporter(link) = &object.role else {
        return None;
    };
    let is_plain = object.graphic == Teleporter::GRAPHIC
        && link.activation == Activation::Enter
        && object.properties.is_empty()
        && object.hue.is_none()
        && object.name.is_none();
    is_plain.then(|| Teleporter::new(*place, link.destination(*place), *span))
}
