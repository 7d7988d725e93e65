//! The teleporter files of Nerun's distribution: `x|y|z|x|y|z|map|map|t`.
//!
//! Its `TelMake` command runs one file for each expansion, oldest first. A later file replaces the
//! pads of an earlier one, or takes them away with `|remove` at the end of a line.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use shardwright_content::{
    Cure, Diagnostic, Era, FacetId, Facets, Place, Point, Records, Span, Subject, Teleporter,
    codes, parse_integer,
};

use super::recognise::FileKind;
use super::teleporters::{Route, add_pads};
use crate::diagnostics::{Parsed, Recover, bad_value};
use crate::file::FoundFile;
use crate::reader::{Context, Linked, ParsedFile};

const FIELDS: usize = 9;
const REMOVE: &str = "remove";
/// The map that is both Felucca and Trammel. Any other is a facet's id plus 1.
const BRITANNIA: u8 = 0;

/// The ends of the stock files' names in the order in which they are run, each with its first era.
const EXPANSIONS: [(&str, Era); 7] = [
    ("se", Era::Uo),
    ("ml", Era::Ml),
    ("kr1", Era::Ml),
    ("kr2", Era::Ml),
    ("sa", Era::Sa),
    ("hs1", Era::Hs),
    ("hs2", Era::Hs),
];

/// Whether a line is eight numbers and then `t` or `f`, with bars between.
pub(super) fn is_entry(line: &str) -> bool {
    let mut fields = line.split('|').map(str::trim);
    let mut numbers = fields.by_ref().take(FIELDS - 1);
    numbers.all(|field| parse_integer(field).is_some())
        && fields.next().is_some_and(|back| leads_back(back).is_some())
}

/// The server looks at the first letter only.
fn leads_back(field: &str) -> Option<bool> {
    match field.bytes().next()?.to_ascii_lowercase() {
        b't' => Some(true),
        b'f' => Some(false),
        _ => None,
    }
}

/// A file's position among the [`EXPANSIONS`]. A shard's own file has none.
fn expansion_of(file: &FoundFile) -> Option<usize> {
    let stem = file.stem.to_ascii_lowercase();
    let end = stem.strip_prefix("teleporters")?;
    EXPANSIONS.iter().position(|&(name, _)| name == end)
}

fn is_of_later_era(file: &FoundFile, era: Option<Era>) -> bool {
    let first_era = expansion_of(file).map(|position| EXPANSIONS[position].1);
    era.is_some() && era < first_era
}

fn entries<'t>(file: &FoundFile, text: &'t str) -> impl Iterator<Item = Entry<'t>> {
    file.lines(text)
        .filter(|(_, line)| !line.trim_start().starts_with(['#', '/']) && !line.trim().is_empty())
        .map(|(span, line)| Entry { line, span })
}

pub(super) fn read(file: &FoundFile, text: &str, context: &Context, records: &mut Records) {
    let is_of_later_era = is_of_later_era(file, context.options.era);
    for entry in entries(file, text) {
        let span = entry.span;
        if !entry.line.contains('|') {
            let message = "this line is no teleporter and no comment";
            records.report(Diagnostic::new(codes::STRAY_TEXT, span, message));
        } else if is_of_later_era {
            records.leave_out(Subject::Teleporters, "other era", span);
        } else if let Some(routes) =
            entry
                .routes(context.facets)
                .or_leave_out(Subject::Teleporters, span, records)
        {
            if let Some(verdict) = entry.skipped_by_server() {
                records.judge(verdict);
            }
            for route in routes.into_iter().filter(|_| !entry.removes()) {
                add_pads(Ok(route), span, records);
            }
        }
    }
}

struct Entry<'t> {
    line: &'t str,
    span: Span,
}

impl Entry<'_> {
    fn removes(&self) -> bool {
        self.line.split('|').nth(FIELDS).map(str::trim) == Some(REMOVE)
    }

    fn routes(&self, facets: &Facets) -> Parsed<Vec<Route>> {
        let mut fields: Vec<&str> = self.line.split('|').map(str::trim).collect();
        fields.pop_if(|last| last.is_empty() || *last == REMOVE);
        let [x, y, z, to_x, to_y, to_z, map, to_map, back] = fields[..] else {
            let count = fields.len();
            let message = format!("the line needs {FIELDS} fields, and has {count}");
            return Err(Diagnostic::new(codes::BAD_LINE, self.span, message)
                .with_hint("write x|y|z|x|y|z|map|map|t or f"));
        };
        let from = self.point([x, y, z])?;
        let to = self.point([to_x, to_y, to_z])?;
        let leads_back =
            leads_back(back).ok_or_else(|| self.bad("the last field", back, "t or f"))?;
        let route = |facet, to_facet| Route {
            from: from.on(facet),
            to: to.on(to_facet),
            leads_back,
        };
        let facet = self.facet(map, facets)?.unwrap_or(FacetId::FELUCCA);
        Ok(match self.facet(to_map, facets)? {
            Some(to_facet) => vec![route(facet, to_facet)],
            None if facet == FacetId::TRAMMEL => vec![route(facet, facet)],
            None => vec![
                route(facet, facet),
                route(FacetId::TRAMMEL, FacetId::TRAMMEL),
            ],
        })
    }

    fn point(&self, [x, y, z]: [&str; 3]) -> Parsed<Point> {
        Ok(Point::new(
            self.number("x", x)?,
            self.number("y", y)?,
            self.number("z", z)?,
        ))
    }

    /// None for [`BRITANNIA`].
    fn facet(&self, field: &str, facets: &Facets) -> Parsed<Option<FacetId>> {
        match self.number("the map", field)? {
            BRITANNIA => Ok(None),
            map if facets.get(FacetId(map - 1)).is_some() => Ok(Some(FacetId(map - 1))),
            map => {
                let message = format!("the shard has no map {map}; Felucca is 1");
                let span = self.span.narrow(self.line, field);
                Err(Diagnostic::new(codes::UNKNOWN_FACET, span, message))
            }
        }
    }

    fn number<T: TryFrom<i64>>(&self, name: &str, field: &str) -> Parsed<T> {
        let number = parse_integer(field).and_then(|number| number.try_into().ok());
        number.ok_or_else(|| self.bad(name, field, "a number"))
    }

    fn bad(&self, name: &str, field: &str, expected: &str) -> Diagnostic {
        bad_value(name, field, expected, self.span.narrow(self.line, field))
    }

    fn skipped_by_server(&self) -> Option<Diagnostic> {
        let fault = if !self.line.starts_with(|first: char| first.is_ascii_digit()) {
            "does not start with a digit"
        } else if self
            .line
            .split('|')
            .nth(FIELDS)
            .is_some_and(|last| last != REMOVE)
        {
            "has anything but `|remove` after its ninth field"
        } else {
            return None;
        };
        let message = format!("the server skips a line that {fault}");
        let diagnostic = Diagnostic::new(codes::SERVER_REFUSES, self.span, message);
        let mut fields: Vec<&str> = self.line.split('|').map(str::trim).collect();
        fields.pop_if(|last| last.is_empty());
        let cure = Cure::replace("Remove the space or the bar", self.span, fields.join("|"));
        let diagnostic = diagnostic.with_hint("remove the space or the bar");
        Some(diagnostic.with_remedy(cure.surely()))
    }
}

/// The records of some files, without the pads that a later expansion or a `remove` takes away.
pub(super) fn link(files: &[&ParsedFile<FileKind, Records>], context: &Context) -> Vec<Linked> {
    let mut files = files.to_vec();
    files.sort_by_key(|parsed| expansion_of(&parsed.file).unwrap_or(EXPANSIONS.len()));
    let mut cleared = Cleared::default();
    let mut linked = Vec::new();
    for parsed in files.into_iter().rev() {
        let file = &parsed.file;
        let text = file
            .loaded_text()
            .filter(|_| !is_of_later_era(file, context.options.era));
        let text = text.as_deref().map_or("", |text| text.as_str());
        for entry in entries(file, text).filter(Entry::removes) {
            for route in entry.routes(context.facets).unwrap_or_default() {
                cleared.add(route.from, entry.span);
                if route.leads_back {
                    cleared.add(route.to, entry.span);
                }
            }
        }

        let mut piece = parsed.unlinked();
        let records = Arc::make_mut(&mut piece.records);
        let gone = records
            .teleporters
            .extract_if(.., |pad| cleared.takes_away(pad));
        for pad in Vec::from_iter(gone) {
            records.leave_out(Subject::Teleporters, "overridden", pad.span);
        }
        if expansion_of(file).is_some() {
            for pad in &records.teleporters {
                cleared.add(pad.place, pad.span);
            }
        }
        linked.push(piece);
    }
    linked.reverse();
    linked
}

/// The points that are cleared of earlier pads, each with the line that does it last.
#[derive(Default)]
struct Cleared(FxHashMap<Place, Span>);

impl Cleared {
    fn add(&mut self, place: Place, line: Span) {
        self.0.insert(place, line);
    }

    fn takes_away(&self, pad: &Teleporter) -> bool {
        let heights = -Teleporter::REACH..=Teleporter::REACH;
        let mut lines = heights.filter_map(|rise| {
            let z = pad.place.z.checked_add(rise)?;
            self.0.get(&Place { z, ..pad.place })
        });
        lines.any(|line| line.file != pad.span.file || line.start > pad.span.start)
    }
}
