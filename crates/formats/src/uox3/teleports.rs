//! `teleport.scp`: `ENTRY=x,y,z, x2,y2,z2 [,world,world2 [,minEra,maxEra]]`.

use shardwright_content::Subject;
use shardwright_content::{FacetId, Point, Records, Teleporter, codes};

use super::dfn::{self, Tag};
use super::{Loaded, tags};
use crate::reader::Context;

pub(super) fn read(files: &[&Loaded], context: &Context) -> Records {
    let mut records = Records::default();
    for loaded in files {
        for tag in dfn::blocks(loaded.file.id, &loaded.text, &mut records)
            .iter()
            .flat_map(dfn::Block::tags)
        {
            let is_entry = tags::TELEPORTS.admits(&tag, &mut records) && tag.name == "entry";
            if is_entry && read_entry(&tag, context, &mut records).is_none() {
                let message = "this teleport cannot be read; it takes x, y and z twice, then two worlds, then two eras";
                records.report(tag.line.fault(codes::BAD_LINE, tag.value, message));
                records.leave_out(Subject::Teleporters, "unreadable", tag.line.span);
            }
        }
    }
    records
}

fn read_entry(tag: &Tag, context: &Context, records: &mut Records) -> Option<()> {
    let line = &tag.line;
    let fields: Vec<&str> = tag.words().collect();
    let ([x, y, z, to_x, to_y, to_z], rest) = fields
        .split_first_chunk()
        .filter(|(_, rest)| rest.len() <= 4)?;
    if tag
        .value
        .split(',')
        .any(|field| field.trim().contains(char::is_whitespace))
    {
        let message = "a comma is missing; the fields are read as if it were there";
        records.report(line.fault(codes::REPAIRED, tag.value, message).as_guess());
    }
    let any_height = z.eq_ignore_ascii_case("all") || z.eq_ignore_ascii_case("a");
    let z = if any_height {
        0
    } else {
        line.height(z, records)?
    };
    let from = Point::new(line.bounded(x, records)?, line.bounded(y, records)?, z);
    let to = Point::new(
        line.bounded(to_x, records)?,
        line.bounded(to_y, records)?,
        line.height(to_z, records)?,
    );

    let optional = |index: usize| rest.get(index).filter(|&&field| field != "-1");
    let mut facet = |index| {
        optional(index).map_or(Some(None), |it| {
            line.facet(it, context.facets, records).map(Some)
        })
    };
    let (from_facet, to_facet) = (facet(0)?, facet(1)?);
    // The server numbers its eras from 1.
    let era = super::era(context) as i64 + 1;
    let mut bound = |index| optional(index).map_or(Some(era), |field| line.number(field, records));
    if !(bound(2)?..=bound(3)?).contains(&era) {
        records.leave_out(Subject::Teleporters, "other era", line.span);
        return Some(());
    }

    let facets = match from_facet {
        Some(facet) => vec![(facet, to_facet.unwrap_or(facet))],
        None => vec![
            (FacetId::FELUCCA, FacetId::FELUCCA),
            (FacetId::TRAMMEL, FacetId::TRAMMEL),
        ],
    };
    records
        .teleporters
        .extend(facets.into_iter().map(|(from_facet, to_facet)| Teleporter {
            any_height,
            yields: true,
            ..Teleporter::new(from.on(from_facet), to.on(to_facet), line.span)
        }));
    Some(())
}
