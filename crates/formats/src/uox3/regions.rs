//! `REGION` blocks, and the `MUSICLIST` blocks that they name.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use shardwright_content::{
    Bounds, Cure, Diagnostic, FacetId, Facets, Records, Rect, Region, Span, Text, codes,
};

use super::dfn::Block;
use super::line::Tag;
use super::namespace::Namespace;
use super::{tags, verdicts};
use crate::diagnostics::{Parsed, Recover};
use crate::reader::Linked;

/// A block of the `regions` folder.
pub(crate) enum RegionBlock {
    /// The region is among the file's records, with its `musiclist` as written.
    Region,
    /// `tunes` has commas between them.
    MusicList { name: Text, tunes: Text },
}

pub(super) fn read_block(
    block: &Block,
    facets: &Facets,
    records: &mut Records,
) -> Option<RegionBlock> {
    if let Some(number) = block.header.name_after("REGION") {
        let region = read_region(number, block, facets, records).or_report(records);
        records.regions.extend(region);
        return Some(RegionBlock::Region);
    }
    let name = block.header.name_after("MUSICLIST")?;
    let music_tags = block.tags().filter(|tag| tag.name == "music");
    let tunes: Vec<&str> = music_tags.map(|tag| tag.value).collect();
    Some(RegionBlock::MusicList {
        name: name.into(),
        tunes: tunes.join(",").into(),
    })
}

/// Puts the tunes of each region's music list in the place of the list's name.
pub(super) fn link(namespace: &Namespace<RegionBlock>) -> Vec<Linked> {
    let mut music_lists = FxHashMap::default();
    for (_, block) in namespace.blocks() {
        if let RegionBlock::MusicList { name, tunes } = block {
            music_lists.insert(name, tunes);
        }
    }
    let mut pieces = namespace.pieces(None);
    for piece in &mut pieces {
        for region in &mut Arc::make_mut(&mut piece.records).regions {
            for (name, value) in &mut region.properties {
                if name == "musiclist"
                    && let Some(&tunes) = music_lists.get(&*value)
                {
                    *name = Text::new_static("music");
                    *value = tunes.clone();
                }
            }
        }
    }
    pieces
}

/// Only an unknown world costs the whole region.
fn read_region(
    number: &str,
    block: &Block,
    facets: &Facets,
    records: &mut Records,
) -> Parsed<Region> {
    let mut region = Region {
        name: None,
        facet: FacetId::FELUCCA,
        areas: Vec::new(),
        properties: vec![(Text::new_static(super::NUMBER), number.into())],
        span: block.header.extent,
    };
    report_slipped_corners(block, records);
    // Each `y2` ends a rectangle, and the next one starts out with the same corners.
    let mut rect = Rect::default();
    let mut lines_of_rect = block.header.span;
    for tag in block.tags() {
        if !tags::REGION.admits(&tag, records) {
            continue;
        }
        lines_of_rect = lines_of_rect.to(tag.line.span);
        match &*tag.name {
            "name" => region.name = Some(tag.text(records)),
            "world" => region.facet = tag.line.facet(tag.value, facets, records)?,
            "x1" => rect.x1 = tag.number(records).or_report(records).unwrap_or(rect.x1),
            "y1" => rect.y1 = tag.number(records).or_report(records).unwrap_or(rect.y1),
            "x2" => rect.x2 = tag.number(records).or_report(records).unwrap_or(rect.x2),
            "y2" => {
                let area = end_rectangle(rect, lines_of_rect, &tag, records)
                    .or_report(records)
                    .flatten();
                region.areas.extend(area.map(Bounds::from));
                lines_of_rect = lines_of_rect.after();
            }
            _ => region.properties.push(tag.property(records)),
        }
    }
    Ok(region)
}

fn end_rectangle(
    so_far: Rect,
    lines: Span,
    y2_tag: &Tag,
    records: &mut Records,
) -> Parsed<Option<Rect>> {
    let Rect { x1, y1, x2, .. } = so_far;
    let y2 = y2_tag.number(records)?;
    if x2 < x1 || y2 < y1 {
        let message = format!(
            "the rectangle from {x1}, {y1} to {x2}, {y2} is reversed, so it covers nothing"
        );
        // One wrong digit looks the same, and in order it would give a town a stretch of country.
        let swap = Cure::swap_corners(lines, Rect { x1, y1, x2, y2 }).perhaps();
        let diagnostic = y2_tag.diagnostic(codes::REVERSED_RANGE, message);
        verdicts::report_lost(diagnostic.with_remedy(swap), records);
        return Ok(None);
    }
    Ok(Some(Rect { x1, y1, x2, y2 }))
}

/// Warns where one corner's tag has slipped to another's.
///
/// A rectangle may keep values from the one before it. So only a value that is missing from the
/// first rectangle, or one that no rectangle uses, gives the slip away.
fn report_slipped_corners(block: &Block, records: &mut Records) {
    const CORNERS: [&str; 3] = ["x1", "y1", "x2"];
    let mut is_unused = [false; 3];
    let mut is_set = [false; 3];
    let mut has_slip = false;
    for tag in block.tags() {
        if let Some(corner) = CORNERS.iter().position(|name| *name == tag.name) {
            has_slip |= is_unused[corner];
            is_unused[corner] = true;
            is_set[corner] = true;
        } else if tag.name == "y2" {
            has_slip |= is_set.contains(&false);
            is_unused = [false; 3];
        }
    }
    if has_slip || is_unused.contains(&true) {
        let header = &block.header;
        let message = format!(
            "a rectangle of `[{}]` lacks a corner, or has one twice",
            header.text
        );
        let hint = "give each rectangle x1, y1, x2 and y2, in that order";
        let diagnostic = Diagnostic::new(codes::BAD_VALUE, header.span, message);
        records.report(diagnostic.as_warning().with_hint(hint));
    }
}
