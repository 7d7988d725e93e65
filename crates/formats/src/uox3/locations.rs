//! `LOCATION` blocks.

use shardwright_content::{
    Diagnostic, FacetId, Facets, Location, Place, Records, Subject, Text, codes,
};

use super::dfn::Block;
use super::line::Tag;
use super::tags;
use crate::diagnostics::{Parsed, Recover, leave_out_unreadable};
use crate::file::check_decoded;

pub(super) fn read_block(block: &Block, facets: &Facets, records: &mut Records) -> Option<()> {
    let header = &block.header;
    let number = header.name_after("LOCATION")?;
    let name: Text = match block.first_comment() {
        Some(comment) => comment.into(),
        None if !block.label.is_empty() => block.label.into(),
        None => format!("Location {number}").into(),
    };
    check_decoded(&name, header.span, records);
    match read_place(block, facets, records).or_report(records) {
        Some(place) => records.locations.push(Location {
            name,
            categories: Vec::new(),
            place,
            span: header.extent,
        }),
        None => leave_out_unreadable(Subject::Locations, header.extent, records),
    }
    Some(())
}

/// The values that a line gives, each with its name. `location=x,y,z,world` gives several.
pub(super) fn named_values<'a, 't>(tag: &'a Tag<'t>) -> Vec<(&'a str, &'t str)> {
    if tag.name == "location" {
        let names = ["x", "y", "z", "world"];
        names.into_iter().zip(tag.words()).collect()
    } else {
        vec![(&tag.name, tag.value)]
    }
}

fn read_place(block: &Block, facets: &Facets, records: &mut Records) -> Parsed<Place> {
    block.report_repeated(&["x", "y", "z"], records);
    let mut x = None;
    let mut y = None;
    let mut z = 0;
    let mut facet = FacetId::FELUCCA;
    for tag in block.tags() {
        if !tags::LOCATION.admits(&tag, records) {
            continue;
        }
        for (name, value) in named_values(&tag) {
            match name {
                "x" => x = Some(tag.line.number(value, records)?),
                "y" => y = Some(tag.line.number(value, records)?),
                "z" => z = tag.line.height(value, records)?,
                "world" => facet = tag.line.facet(value, facets, records)?,
                _ => {}
            }
        }
    }
    let Some((x, y)) = x.zip(y) else {
        let message = format!("`[{}]` lacks x or y", block.header.text);
        return Err(Diagnostic::new(codes::BAD_LINE, block.header.span, message));
    };
    Ok(Place::new(facet, x, y, z))
}
