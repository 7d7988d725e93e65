//! `map-definitions.json`: a shard's own facets and sizes.

use shardwright_content::{Facet, FacetId, Facets, Records};

use crate::fault::{Parsed, Recover};
use crate::json::Json;

/// Where the servers keep what is in no world.
const INTERNAL: u8 = 127;

pub(super) fn read(root: Json, facets: &mut Facets, records: &mut Records) {
    for entry in root.elements() {
        if let Some(Some(facet)) = facet(entry).or_skip(records) {
            facets.define(facet);
        }
    }
}

fn facet(entry: Json) -> Parsed<Option<Facet>> {
    // Two facets can share a client's map id, and the index is what tells them apart.
    let id = entry.get("index").map_or_else(|| entry.require("id"), Ok)?.integer()?;
    if id == INTERNAL {
        return Ok(None);
    }
    Ok(Some(Facet {
        id: FacetId(id),
        name: entry.require("name")?.str()?.into(),
        width: entry.require("width")?.integer()?,
        height: entry.require("height")?.integer()?,
        file_index: entry.get("fileIndex").map_or(Ok(id), Json::integer)?,
    }))
}
