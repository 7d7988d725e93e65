//! `.jsdata` world templates: one object a line, in decimal fields between `|`.

pub(super) mod fields;
pub(super) mod object;

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use shardwright_content::{Diagnostic, Facets, Object, Placement, Records, Subject, codes};

use self::fields::{Field, ObjectLine};
pub(super) use self::object::DOOR;
use crate::diagnostics::{Parsed, Recover};
use crate::file::{FoundFile, check_decoded};
use crate::reader::Context;

/// A file that is named after a facet, or as an export's are, and one of these is part of the base world.
#[rustfmt::skip]
const BASE_WORLD: [&str; 8] = [
    "containers", "doors", "lights", "misc", "moongates", "signs", "spawners", "teleporters",
];

/// Parses a file. One that is a set, and is off, is not even loaded.
pub(super) fn parse(file: &FoundFile, context: &Context) -> Records {
    let mut records = Records::default();
    let name = file.stem.to_ascii_lowercase();
    if !is_base_world(&name, context.facets) && !context.wants_set(&name, false, &mut records) {
        return records;
    }
    let text = file.text(&mut records).unwrap_or_default();
    let mut reader = LineReader {
        facets: context.facets,
        holds_signs: name.ends_with("_signs"),
        version: 0,
        objects: FxHashMap::default(),
    };
    for (span, whole) in file.lines(text) {
        let line = Field { text: whole, span };
        let content = line.trimmed();
        if content.text.is_empty() || content.text.starts_with("//") {
            continue;
        }
        if let Ok(version) = content.text.parse() {
            reader.version = version;
            continue;
        }
        let placement = reader.placement(line, &mut records);
        let placement = placement.or_leave_out(Subject::Decorations, span, &mut records);
        records.decorations.extend(placement);
    }
    records
}

fn is_base_world(file_name: &str, facets: &Facets) -> bool {
    let parts = file_name.split_once('_');
    parts.is_some_and(|(start, part)| {
        (start == super::print::OWN || facets.find(start).is_some()) && BASE_WORLD.contains(&part)
    })
}

/// What the lines of one file are read against.
struct LineReader<'a, 't> {
    facets: &'a Facets,
    holds_signs: bool,
    /// The number that last stood alone on a line. It says which fields the lines have.
    version: u32,
    /// Most lines differ from an earlier one only in their place, and share its object.
    objects: FxHashMap<ObjectKey<'t>, Arc<Object>>,
}

/// All of a line but its place.
#[derive(PartialEq, Eq, Hash)]
struct ObjectKey<'t> {
    version: u32,
    before_place: &'t str,
    after_place: &'t str,
}

impl<'t> LineReader<'_, 't> {
    fn placement(&mut self, line: Field<'t>, records: &mut Records) -> Parsed<Placement> {
        let fields = ObjectLine::split(line)?;
        let place = fields.place()?;
        let key = ObjectKey {
            version: self.version,
            before_place: fields.before_place,
            after_place: fields.after_place.text,
        };
        let object = match self.objects.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                check_decoded(line.trimmed().text, line.span, records);
                let object = object::read(&fields, self.version, self.holds_signs)?;
                new.insert(Arc::new(object))
            }
        };
        if self.facets.get(place.facet).is_none() {
            let message = format!("the shard has no world {}", place.facet.0);
            return Err(Diagnostic::new(codes::UNKNOWN_FACET, line.span, message));
        }
        Ok(Placement {
            object: object.clone(),
            place,
            rest: None,
            span: line.span,
        })
    }
}
