//! `REGION`, `LOCATION` and `MAP` blocks.

use rustc_hash::FxHashMap;
use shardwright_content::Subject;
use shardwright_content::{
    Bounds, Diagnostic, Facet, FacetId, Facets, Location, Place, Records, Rect, Region, Text,
    codes, parse_integer,
};

use super::dfn::Block;
use super::namespace::{Namespace, misspelt_header};
use super::tags;
use crate::file::check_decoded;
use crate::slips::{misspelt, slip_of};

pub(super) fn read_regions(namespace: &Namespace, facets: &Facets) -> Records {
    let tunes = |block: &Block| {
        block
            .tags()
            .filter(|tag| tag.name == "music")
            .map(|tag| tag.value)
            .collect::<Vec<_>>()
            .join(",")
            .into()
    };
    let music: FxHashMap<&str, Text> = namespace
        .headed("MUSICLIST")
        .map(|(name, it)| (name, tunes(it)))
        .collect();
    namespace.read(|block, records| {
        let Some(number) = block.named("REGION") else {
            return block.named("MUSICLIST").is_some();
        };
        let region = region(number, block, &music, facets, records);
        records.regions.extend(region);
        true
    })
}

fn region(
    number: &str,
    block: &Block,
    music: &FxHashMap<&str, Text>,
    facets: &Facets,
    records: &mut Records,
) -> Option<Region> {
    let properties = vec![(Text::new_static(super::NUMBER), number.into())];
    let mut region = Region {
        name: None,
        facet: FacetId::FELUCCA,
        areas: Vec::new(),
        properties,
        span: block.span,
    };
    report_slipped_corners(block, records);
    let mut rect = Rect::default();
    for tag in block.tags() {
        if !tags::REGION.admits(&tag, records) {
            continue;
        }
        match &*tag.name {
            "name" => region.name = Some(tag.text(records)),
            "world" => region.facet = tag.line.facet(tag.value, facets, records)?,
            "x1" => rect.x1 = tag.number(records).unwrap_or(rect.x1),
            "y1" => rect.y1 = tag.number(records).unwrap_or(rect.y1),
            "x2" => rect.x2 = tag.number(records).unwrap_or(rect.x2),
            "y2" => match tag.number(records).map(|y2| Rect { y2, ..rect }) {
                Some(Rect { x1, y1, x2, y2 }) if x2 < x1 || y2 < y1 => {
                    let message = format!(
                        "the rectangle from {x1}, {y1} to {x2}, {y2} is reversed, and is left out"
                    );
                    records.report(Diagnostic::new(codes::REVERSED_RANGE, tag.span(), message));
                }
                area => region.areas.extend(area.map(Bounds::from)),
            },
            "musiclist" if music.contains_key(tag.value) => {
                region
                    .properties
                    .push(("music".into(), music[tag.value].clone()));
            }
            _ => region.properties.push(tag.property(records)),
        }
    }
    Some(region)
}

/// Warns where one corner's tag has slipped to another's. Each `y2` ends a rectangle, which may keep values from the
/// one before it, so only a value that is missing from the first or that no rectangle uses gives the slip away.
fn report_slipped_corners(block: &Block, records: &mut Records) {
    const CORNERS: [&str; 3] = ["x1", "y1", "x2"];
    let mut is_pending = [false; 3];
    let mut is_set = [false; 3];
    let mut has_slip = false;
    for tag in block.tags() {
        if let Some(corner) = CORNERS.iter().position(|name| *name == tag.name) {
            has_slip |= is_pending[corner];
            is_pending[corner] = true;
            is_set[corner] = true;
        } else if tag.name == "y2" {
            has_slip |= is_set.contains(&false);
            is_pending = [false; 3];
        }
    }
    if has_slip || is_pending.contains(&true) {
        let message = format!(
            "a rectangle of `[{}]` lacks a corner, or has one twice",
            block.header
        );
        let fault = Diagnostic::new(codes::BAD_VALUE, block.span, message);
        records.report(
            fault
                .as_warning()
                .with_hint("give each rectangle x1, y1, x2 and y2, in that order"),
        );
    }
}

pub(super) fn read_locations(namespace: &Namespace, facets: &Facets) -> Records {
    let mut records = namespace.read(|block, records| {
        let Some(number) = block.named("LOCATION") else {
            return false;
        };
        let name = block
            .first_comment()
            .or(Some(block.label).filter(|label| !label.is_empty()));
        let name = name.map_or_else(|| format!("Location {number}").into(), Text::new);
        check_decoded(&name, block.span, records);
        match place(block, facets, records) {
            Some(place) => records.locations.push(Location {
                name,
                categories: Vec::new(),
                place,
                span: block.span,
            }),
            None => records.leave_out(Subject::Locations, "unreadable", block.span),
        }
        true
    });
    namespace.leave_out_duplicates(Subject::Locations, &mut records);
    records
}

fn place(block: &Block, facets: &Facets, records: &mut Records) -> Option<Place> {
    block.report_repeated(&["x", "y", "z"], records);
    let (mut x, mut y, mut z, mut facet) = (None, None, 0, FacetId::FELUCCA);
    for tag in block.tags() {
        if !tags::LOCATION.admits(&tag, records) {
            continue;
        }
        let fields: Vec<(&str, &str)> = match &*tag.name {
            "location" => ["x", "y", "z", "world"]
                .into_iter()
                .zip(tag.words())
                .collect(),
            name => vec![(name, tag.value)],
        };
        for (name, value) in fields {
            match name {
                "x" => x = Some(tag.line.bounded(value, records)?),
                "y" => y = Some(tag.line.bounded(value, records)?),
                "z" => z = tag.line.height(value, records)?,
                "world" => facet = tag.line.facet(value, facets, records)?,
                _ => {}
            }
        }
    }
    if x.is_none() || y.is_none() {
        records.report(Diagnostic::new(
            codes::BAD_LINE,
            block.span,
            format!("`[{}]` lacks x or y", block.header),
        ));
    }
    Some(Place::new(facet, x?, y?, z))
}

/// Gives the shard the maps of `maps.dfn`. A map that is not a stock one is named after its number.
pub(super) fn define_facets(namespace: &Namespace, facets: &mut Facets, records: &mut Records) {
    for block in &namespace.blocks {
        records.diagnostics.extend(misspelt_header(block));
    }
    for (number, block) in namespace.headed("MAP") {
        block.report_repeated(&["x", "y"], records);
        let Some(id) = block.number(number, records).map(FacetId) else {
            continue;
        };
        let custom = || Facet {
            id,
            name: format!("Map{}", id.0).into(),
            width: 0,
            height: 0,
            file_index: id.0,
        };
        let mut facet = facets.get(id).cloned().unwrap_or_else(custom);
        for tag in block.tags().filter(|tag| !tag.value.is_empty()) {
            match &*tag.name {
                "x" => facet.width = tag.number(records).unwrap_or(facet.width),
                "y" => facet.height = tag.number(records).unwrap_or(facet.height),
                "map" => {
                    let index =
                        parse_integer(tag.value.trim_matches(|c: char| !c.is_ascii_digit()));
                    facet.file_index = index
                        .and_then(|index| index.try_into().ok())
                        .unwrap_or(facet.file_index);
                }
                name => {
                    if let Some(meant) = slip_of(name, &["x", "y", "map"]) {
                        records.report(misspelt(
                            "tag",
                            tag.written,
                            meant,
                            tag.line.at(tag.written),
                        ));
                    }
                }
            }
        }
        if facet.width == 0 || facet.height == 0 {
            records.report(Diagnostic::new(
                codes::BAD_LINE,
                block.span,
                format!("`[MAP {number}]` has no size"),
            ));
        } else {
            facets.define(facet);
        }
    }
}
