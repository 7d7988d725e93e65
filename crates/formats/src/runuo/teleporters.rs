//! ModernUO's `teleporters.json`.

use shardwright_content::Subject;
use shardwright_content::{Facets, Place, Records, Span, Teleporter};

use crate::diagnostics::{Parsed, Recover};

use crate::syntax::json::Json;

/// From where, to where, and whether it also leads back.
pub(super) type Entry = (Place, Place, bool);

pub(super) fn add(entry: Parsed<Entry>, span: Span, records: &mut Records) {
    let Some((from, to, back)) = entry.or_leave_out(Subject::Teleporters, span, records) else {
        return;
    };
    records.teleporters.push(Teleporter::new(from, to, span));
    if back {
        records.teleporters.push(Teleporter {
            is_return: true,
            ..Teleporter::new(to, from, span)
        });
    }
}

pub(super) fn read_json(root: Json, facets: &Facets, records: &mut Records) {
    for entry in root.elements() {
        entry.report_unknown_keys(&["src", "dst", "back"], records);
        add(json_entry(entry, facets), entry.span(), records);
    }
}

fn json_entry(entry: Json, facets: &Facets) -> Parsed<Entry> {
    let end = |key| {
        let end = entry.require(key)?;
        end.require("loc")?
            .point()
            .and_then(|point| Ok(point.on(end.require("map")?.facet(facets)?)))
    };
    Ok((
        end("src")?,
        end("dst")?,
        entry.get("back").map_or(Ok(false), Json::flag)?,
    ))
}
