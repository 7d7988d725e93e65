//! ModernUO's `teleporters.json` and ServUO's `teleporters.csv`.

use shardwright_content::{
    Diagnostic, Facets, Place, Point, Records, Span, Teleporter, codes, parse_integer,
};

use crate::fault::{Parsed, Recover, bad_value, facet_named};
use crate::file::FoundFile;
use crate::json::Json;

/// From where, to where, and whether it also leads back.
type Entry = (Place, Place, bool);

fn add(entry: Parsed<Entry>, span: Span, records: &mut Records) {
    let Some((from, to, back)) = entry.or_leave_out("teleporters", records) else {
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

pub(super) fn read_csv(file: &FoundFile, text: &str, facets: &Facets, records: &mut Records) {
    for (span, line) in file.lines(text) {
        let content = line.trim().trim_end_matches(',');
        if !content.is_empty() && !content.trim_start_matches('"').starts_with('#') {
            add(csv_entry(content, line, span, facets), span, records);
        }
    }
}

fn csv_entry(content: &str, line: &str, span: Span, facets: &Facets) -> Parsed<Entry> {
    let cells: Vec<&str> = content
        .split(',')
        .map(|cell| cell.trim().trim_matches('"'))
        .collect();
    if cells.len() != 9 {
        let fault = Diagnostic::new(
            codes::BAD_LINE,
            span,
            format!("the line needs 9 fields, and has {}", cells.len()),
        );
        return Err(
            fault.with_hint("write x,y,z,facet,x,y,z,facet,True or False, with commas between")
        );
    }
    let axis = |name, cell| {
        let number = parse_integer(cell).and_then(|number| number.try_into().ok());
        number.ok_or_else(|| bad_value(name, cell, "a number", span.narrow(line, cell)))
    };
    let end = |at: usize| -> Parsed<Place> {
        let point = Point::new(
            axis("x", cells[at])?,
            axis("y", cells[at + 1])?,
            axis("z", cells[at + 2])?,
        );
        Ok(point.on(facet_named(
            facets,
            cells[at + 3],
            span.narrow(line, cells[at + 3]),
        )?))
    };
    let back = cells[8].to_ascii_lowercase().parse();
    let back = back.map_err(|_| {
        bad_value(
            "the last field",
            cells[8],
            "True or False",
            span.narrow(line, cells[8]),
        )
    });
    Ok((end(0)?, end(4)?, back?))
}
