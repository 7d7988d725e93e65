//! `map-definitions.json`: a shard's own facets and sizes.

use shardwright_content::{Facet, FacetId, Facets, Records};

use crate::diagnostics::{Parsed, Recover};
use crate::syntax::json::Json;

/// Where the servers keep what is in no world.
const INTERNAL: u8 = 127;

pub(super) fn read(root: Json, facets: &mut Facets, records: &mut Records) {
    for entry in root.elements() {
        entry.report_slips(
            &["index", "id", "name", "width", "height", "fileIndex"],
            records,
        );
        if let Some(Some(facet)) = facet(entry, facets).or_bad_line(records) {
            facets.define(facet);
        }
    }
}

fn facet(entry: Json, known: &Facets) -> Parsed<Option<Facet>> {
    // Two facets can share a client's map id, and the index is what tells them apart.
    let id = entry
        .get("index")
        .map_or_else(|| entry.require("id"), Ok)?
        .integer()?;
    if id == INTERNAL {
        return Ok(None);
    }
    let name = entry.require("name")?;
    if known
        .find(name.str()?)
        .is_some_and(|other| other.id != FacetId(id))
    {
        return Err(name.expected("a name that no other facet has"));
    }
    let side = |key| -> Parsed<u16> {
        let side = entry.require(key)?;
        Some(side.integer()?)
            .filter(|tiles| *tiles > 0)
            .ok_or_else(|| side.expected("a size above 0"))
    };
    Ok(Some(Facet {
        id: FacetId(id),
        name: name.str()?.into(),
        width: side("width")?,
        height: side("height")?,
        file_index: entry.get("fileIndex").map_or(Ok(id), Json::integer)?,
    }))
}
