//! `teleport.scp`: `ENTRY=x,y,z, x2,y2,z2 [,world,world2 [,minEra,maxEra]]`.

use shardwright_content::{Cure, FacetId, Point, Records, Remedy, Subject, Teleporter, codes};

use super::dfn::{self, Block};
use super::line::Tag;
use super::{tags, verdicts};
use crate::diagnostics::{Parsed, Recover, leave_out_unreadable};
use crate::file::FoundFile;
use crate::reader::Context;

/// The server ignores any further fields.
pub(super) const MOST_FIELDS: usize = 10;

/// The fields of an `ENTRY` line, as slices of it.
pub(super) struct EntryFields<'t> {
    /// The x, y and z of the pad.
    pub from: [&'t str; 3],
    /// The x, y and z of the destination.
    pub to: [&'t str; 3],
    pub from_world: Option<&'t str>,
    pub to_world: Option<&'t str>,
    pub first_era: Option<&'t str>,
    pub last_era: Option<&'t str>,
}

impl<'t> EntryFields<'t> {
    /// Splits a line, unless it has too few fields.
    pub fn of(tag: &Tag<'t>) -> Option<Self> {
        let mut words = tag.words();
        Some(EntryFields {
            from: [words.next()?, words.next()?, words.next()?],
            to: [words.next()?, words.next()?, words.next()?],
            from_world: words.next(),
            to_world: words.next(),
            first_era: words.next(),
            last_era: words.next(),
        })
    }
}

pub(super) fn parse(file: &FoundFile, context: &Context) -> Records {
    let mut records = Records::default();
    let text = file.text(&mut records).unwrap_or_default();
    let blocks = dfn::blocks(file.id, text, &mut records);
    for tag in blocks.iter().flat_map(Block::tags) {
        if !tags::TELEPORTS.admits(&tag, &mut records) || tag.name != "entry" {
            continue;
        }
        verdicts::judge_teleport(&tag, &mut records);
        let read = EntryFields::of(&tag).and_then(|fields| {
            read_entry(&tag, &fields, context, &mut records).or_report(&mut records)
        });
        if read.is_none() {
            let message = "this teleport cannot be read; \
                it takes x, y and z twice, then two worlds, then two eras";
            records.report(tag.diagnostic(codes::BAD_LINE, message));
            leave_out_unreadable(Subject::Teleporters, tag.line.span, &mut records);
        }
    }
    records
}

/// Puts a comma after each field that lacks one. That is sure if it gives both places and both worlds,
/// with both eras or neither. With another count, a space may have slipped into a number.
fn with_commas(tag: &Tag) -> Remedy {
    const WITHOUT_ERAS: usize = 8;
    let mut parts = Vec::new();
    for field in tag.value.split(',') {
        let words = field.split_whitespace().rev().skip(1);
        parts.extend(words.map(|word| (tag.line.span_of(word).after(), ",".into())));
    }
    let title = "Put a comma between the fields".into();
    let is_complete = [WITHOUT_ERAS, MOST_FIELDS].contains(&tag.words().count());
    Cure::Rewrite { title, parts }.sure_if(is_complete)
}

fn read_entry(
    tag: &Tag,
    fields: &EntryFields,
    context: &Context,
    records: &mut Records,
) -> Parsed<()> {
    let line = &tag.line;
    let mut between_commas = tag.value.split(',').take(MOST_FIELDS);
    if between_commas.any(|field| field.trim().contains(char::is_whitespace)) {
        let message = "a comma is missing, so UOX3 drops this teleport or shifts its fields";
        let diagnostic = tag.diagnostic(codes::REPAIRED, message).as_guess();
        let diagnostic = diagnostic.with_remedy(with_commas(tag));
        verdicts::report_lost(
            diagnostic.with_hint("put a comma between the fields"),
            records,
        );
    }

    let [x, y, z] = fields.from;
    let any_height = is_any_height(z);
    let z = if any_height {
        0
    } else {
        line.height(z, records)?
    };
    let from = Point::new(line.number(x, records)?, line.number(y, records)?, z);
    let [x, y, z] = fields.to;
    let to = Point::new(
        line.number(x, records)?,
        line.number(y, records)?,
        line.height(z, records)?,
    );
    let from_facet = given(fields.from_world)
        .map(|world| line.facet(world, context.facets, records))
        .transpose()?;
    let to_facet = given(fields.to_world)
        .map(|world| line.facet(world, context.facets, records))
        .transpose()?;

    // The server numbers its eras from 1.
    let era = super::era(context) as i64 + 1;
    let first_era = given(fields.first_era).map_or(Ok(era), |first| line.number(first, records))?;
    let last_era = given(fields.last_era).map_or(Ok(era), |last| line.number(last, records))?;
    if !(first_era..=last_era).contains(&era) {
        records.leave_out(Subject::Teleporters, "other era", line.span);
        return Ok(());
    }

    let pad = |from_facet, to_facet| Teleporter {
        any_height,
        yields: true,
        ..Teleporter::new(from.on(from_facet), to.on(to_facet), line.span)
    };
    if let Some(facet) = from_facet {
        let to_facet = to_facet.unwrap_or(facet);
        records.teleporters.push(pad(facet, to_facet));
    } else {
        for facet in [FacetId::FELUCCA, FacetId::TRAMMEL] {
            records.teleporters.push(pad(facet, facet));
        }
    }
    Ok(())
}

pub(super) fn is_any_height(z: &str) -> bool {
    z.eq_ignore_ascii_case("all") || z.eq_ignore_ascii_case("a")
}

/// An optional field, unless it is `-1`, which only holds its place.
fn given(field: Option<&str>) -> Option<&str> {
    field.filter(|&field| field != "-1")
}
