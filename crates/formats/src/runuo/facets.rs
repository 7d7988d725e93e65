//! `map-definitions.json`: a shard's own facets and sizes.

use shardwright_content::{Facet, FacetId, Facets, Records};

use crate::diagnostics::{Parsed, Recover};
use crate::syntax::json::Json;

/// Where the servers keep what is in no world.
const INTERNAL: FacetId = FacetId(127);

/// The keys that are read. The server has more.
const KEYS: [&str; 6] = ["index", "id", "name", "width", "height", "fileIndex"];

pub(super) fn read(root: Json, facets: &mut Facets, records: &mut Records) {
    for entry in root.elements() {
        entry.report_slips(&KEYS, records);
        if let Some(id) = read_id(entry).or_bad_line(records)
            && id != INTERNAL
            && let Some(facet) = read_facet(entry, id, facets).or_bad_line(records)
        {
            facets.define(facet);
        }
    }
}

/// Two facets can share a client's map `id`, and the `index` is what tells them apart.
fn read_id(entry: Json) -> Parsed<FacetId> {
    let id = match entry.get("index") {
        Some(index) => index,
        None => entry.require("id")?,
    };
    id.integer().map(FacetId)
}

fn read_facet(entry: Json, id: FacetId, known: &Facets) -> Parsed<Facet> {
    let name = entry.require("name")?;
    if known.find(name.str()?).is_some_and(|other| other.id != id) {
        return Err(name.expected("a name that no other facet has"));
    }
    Ok(Facet {
        id,
        name: name.str()?.into(),
        width: read_side(entry.require("width")?)?,
        height: read_side(entry.require("height")?)?,
        file_index: entry.optional("fileIndex", Json::integer)?.unwrap_or(id.0),
    })
}

fn read_side(side: Json) -> Parsed<u16> {
    match side.integer()? {
        0 => Err(side.expected("a size above 0")),
        tiles => Ok(tiles),
    }
}
