//! The entries of the `moongate_data` layout that are its own, and shardwright's extension files.
//! The layout's other files are [ModernUO's](crate::print::runuo).

mod loot;
mod templates;
mod values;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::json;
use shardwright_content::{Facets, Placement, Role, Sign};

pub use self::loot::loot_table;
pub use self::templates::{PrintedTemplate, has_template_file, template};
use super::extension::{Block, KEY, VERSION};
use crate::print::JsonEntry;

/// An entry of `signs.json`.
pub fn sign(sign: &Sign, facets: &Facets) -> JsonEntry {
    let place = sign.place;
    JsonEntry(json!({
        "map": facets.name(place.facet),
        "location": [place.x, place.y, place.z],
        "itemId": sign.graphic.to_string(),
        "hue": sign.hue,
        "text": sign.text,
    }))
}

/// An extension file with one list, such as `spawners`, and one record of the model a line.
pub fn extension_file<T: Serialize>(list: &str, records: &[T]) -> Vec<u8> {
    let mut bytes = format!("{{\n  \"{KEY}\": {VERSION},\n  \"{list}\": [").into_bytes();
    for (index, record) in records.iter().enumerate() {
        if index > 0 {
            bytes.push(b',');
        }
        bytes.extend(b"\n    ");
        // Writing to memory cannot fail, and the model has no map with keys other than text.
        _ = serde_json::to_writer(&mut bytes, record);
    }
    bytes.extend(b"\n  ]\n}\n");
    bytes
}

/// An extension file of `decorations` or `doors`, with the places of equal objects together.
pub fn extension_file_of_placements(list: &str, placements: &[&Placement]) -> Vec<u8> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut positions = FxHashMap::default();
    for Placement {
        object,
        place,
        rest,
        ..
    } in placements
    {
        let key = (serde_json::to_vec(object).unwrap_or_default(), rest);
        let position = positions.entry(key).or_insert(blocks.len());
        // The order of doors decides which two are linked, so a door never joins an earlier block.
        if matches!(object.role, Role::Door { .. }) && *position + 1 < blocks.len() {
            *position = blocks.len();
        }
        if *position == blocks.len() {
            blocks.push(Block {
                object: object.clone(),
                rest: rest.clone(),
                places: Vec::new(),
            });
        }
        blocks[*position]
            .places
            .push((place.facet, place.x, place.y, place.z));
    }
    extension_file(list, &blocks)
}
