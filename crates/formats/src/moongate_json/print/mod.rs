//! Records as the entries of the `moongate_data` layout.
#![allow(missing_docs)]

pub mod loot;
pub mod templates;

use rustc_hash::FxHashMap;
use serde::Serialize;
use shardwright_content::{Placement, Role};

use super::extension::{Block, KEY, VERSION};

/// An extension file, with one record a line.
pub fn extension_file<T: Serialize>(list: &str, records: &[T]) -> Vec<u8> {
    let mut bytes = format!("{{\n  \"{KEY}\": {VERSION},\n  \"{list}\": [").into_bytes();
    for (index, record) in records.iter().enumerate() {
        bytes.extend(if index == 0 {
            &b"\n    "[..]
        } else {
            b",\n    "
        });
        // Writing to memory cannot fail, and the model has no map with keys other than text.
        _ = serde_json::to_writer(&mut bytes, record);
    }
    bytes.extend(b"\n  ]\n}\n");
    bytes
}

/// Gathers the places of each object. Doors stay in their order, which decides which two are linked.
pub fn blocks<'a>(placements: impl IntoIterator<Item = &'a Placement>) -> Vec<impl Serialize> {
    let (mut blocks, mut positions) = (Vec::<Block>::new(), FxHashMap::default());
    for Placement {
        object,
        place,
        rest,
        ..
    } in placements
    {
        let position = positions
            .entry((serde_json::to_vec(object).unwrap_or_default(), rest))
            .or_insert(blocks.len());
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
    blocks
}
