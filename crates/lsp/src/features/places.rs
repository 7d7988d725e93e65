//! What is at a coordinate, and links from there to the map.

use std::ops::Range;

use lsp_types::{DocumentLink, DocumentLinkParams};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use shardwright_content::{
    Bounds, FacetId, Place, PlacedRecord, Region, Role, Span, SpawnArea, parse_integer,
};
use shardwright_terrain::Movement;

use super::verbatim;
use crate::SETTINGS_FILE;
use crate::view::{Cursor, View};

/// An editor slows down with more in one file. The hover still has each.
const MOST_LINKS: usize = 10_000;
/// An entry has a place on each of at most a few facets.
const MOST_SHOWN: usize = 2;

/// A place that an entry writes.
#[derive(Clone, Copy, PartialEq)]
struct Written {
    place: Place,
    /// False for the corner of an area.
    has_height: bool,
}

impl Written {
    fn has(self, number: i64) -> bool {
        let Place { x, y, z, .. } = self.place;
        // Most servers write the far side of an area one tile past it.
        let slack = i64::from(!self.has_height);
        [x, y]
            .iter()
            .any(|&axis| (0..=slack).contains(&number.saturating_sub(axis.into())))
            || (self.has_height && number == i64::from(z))
    }
}

fn corners(facet: FacetId, areas: &[Bounds]) -> impl Iterator<Item = Written> {
    let points = areas
        .iter()
        .flat_map(|Bounds { rect, .. }| [(rect.x1, rect.y1), (rect.x2, rect.y2)]);
    points.map(move |(x, y)| Written {
        place: Place::new(facet, x, y, 0),
        has_height: false,
    })
}

/// The places of a record, its own first.
fn places_of(record: PlacedRecord) -> Vec<Written> {
    let point = |place| Written {
        place,
        has_height: true,
    };
    let mut places = Vec::from_iter(record.place().map(point));
    match record {
        PlacedRecord::Teleporter(pad) => places.push(point(pad.destination)),
        PlacedRecord::Region(region) => places.extend(corners(region.facet, &region.areas)),
        PlacedRecord::Spawner(spawner) => {
            if let SpawnArea::Within { bounds, .. } = &spawner.rule.area {
                places.extend(corners(spawner.place.facet, bounds));
            }
        }
        _ => {}
    }
    places
}

/// The whole numbers of a stretch of text, each with its range.
fn numbers_in(text: &str, stretch: Range<usize>) -> impl Iterator<Item = (Range<usize>, i64)> {
    let part = text.get(stretch).unwrap_or_default();
    let words = part.split(|character: char| !character.is_alphanumeric() && character != '-');
    words.filter_map(move |word| {
        let number = parse_integer(Some(word).filter(|word| !word.is_empty())?)?;
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        Some((start..start + word.len(), number))
    })
}

/// The number under the cursor and what is at its place, if it is a coordinate.
pub(super) fn at_coordinate(view: &View, cursor: &Cursor) -> Option<(Range<usize>, String)> {
    const REACH: usize = 24;
    let text = cursor.positions.text();
    let near = text.floor_char_boundary(cursor.offset.saturating_sub(REACH))
        ..text.ceil_char_boundary(cursor.offset + REACH);
    let (range, number) = numbers_in(text, near)
        .find(|(range, _)| (range.start..=range.end).contains(&cursor.offset))?;
    let span = Span::new(view.file_of(cursor.document)?.id, range.clone());

    let mut around: Vec<(Span, Written)> = Vec::new();
    for record in view.content().all_placed() {
        if record.span().contains(span) {
            around.extend(
                places_of(record)
                    .into_iter()
                    .map(|written| (record.span(), written)),
            );
        } else if let PlacedRecord::Decoration(placement) = record
            && let Role::Teleporter(link) = &placement.object.role
            && placement.object.span.contains(span)
        {
            let place = link.destination(placement.place);
            around.push((
                placement.object.span,
                Written {
                    place,
                    has_height: true,
                },
            ));
        }
    }
    around.retain(|(_, written)| written.has(number));
    // Of places that share a number, it is that whose x and y are written nearest.
    let distance = |extent: Span, written: Written| {
        let axes = [written.place.x, written.place.y].map(|axis| {
            let slack = i64::from(!written.has_height);
            let same = numbers_in(text, extent.range())
                .filter(|(_, number)| (0..=slack).contains(&number.saturating_sub(axis.into())));
            same.map(|(other, _)| other.start.abs_diff(range.start))
                .min()
                .unwrap_or(text.len())
        });
        axes[0] + axes[1]
    };
    around.truncate(64);
    let (_, nearest) = *around
        .iter()
        .min_by_key(|(extent, written)| distance(*extent, *written))?;
    let on_each_facet = around
        .iter()
        .map(|(_, written)| *written)
        .filter(|written| {
            Place {
                facet: nearest.place.facet,
                ..written.place
            } == nearest.place
        });
    let mut shown: Vec<Written> = Vec::new();
    for written in on_each_facet {
        if shown.len() < MOST_SHOWN && !shown.contains(&written) {
            shown.push(written);
        }
    }
    let parts = shown
        .iter()
        .map(|written| of_place(view, written.place, written.has_height));
    Some((range, parts.collect::<Vec<_>>().join("\n\n")))
}

/// What is at a place, as Markdown.
pub(super) fn of_place(view: &View, place: Place, has_height: bool) -> String {
    let content = view.content();
    let facet = content.facets().name(place.facet);
    let mut lines = vec![match has_height {
        true => format!("{facet} {}, {}, {}", place.x, place.y, place.z),
        false => format!("{facet} {}, {}", place.x, place.y),
    }];
    let covers = |bounds: &Bounds| {
        bounds.rect.contains(place.x, place.y) && (!has_height || bounds.allows(place.z))
    };
    let regions = content
        .regions
        .iter()
        .filter(|region| region.facet == place.facet && region.areas.iter().any(covers));
    let names: Vec<&str> = regions
        .filter_map(|region| region.name.as_deref())
        .collect();
    if !names.is_empty() {
        lines.push(format!("In {}", names.join(", ")));
    }
    lines.extend(floors_at(view, place));
    format!(
        "{}\n[Show on the map]({})",
        verbatim(&lines),
        map_address(view, place)
    )
}

fn floors_at(view: &View, place: Place) -> Vec<String> {
    let Some(terrain) = &view.snapshot.terrain else {
        return vec![format!(
            "To see the floors, name the client's folder in {SETTINGS_FILE}."
        )];
    };
    let Place { x, y, .. } = place;
    let ground = terrain.facet(place.facet);
    let Some((ground, floors)) =
        ground.and_then(|ground| Some((ground, ground.footings(x, y, Movement::Land, &[])?)))
    else {
        return vec!["The client's files do not have this tile.".to_owned()];
    };
    let heights: Vec<String> = floors.iter().map(i32::to_string).collect();
    let mut lines = vec![match heights.is_empty() {
        true => "Nobody can stand on this tile.".to_owned(),
        false => format!("Floors at z {}", heights.join(", ")),
    }];
    if let Some((land, z)) = ground.land(x, y).zip(ground.ground(x, y)) {
        lines.push(format!("  {z:>4}  {}", terrain.land_tile(land.id).name));
    }
    let mut statics: Vec<_> = ground.statics(x, y).take(16).collect();
    statics.sort_by_key(|item| item.z);
    for item in statics {
        lines.push(format!(
            "  {:>4}  {} {}",
            item.z,
            terrain.item(item.graphic).name,
            item.graphic
        ));
    }
    lines
}

pub(super) fn of_region(view: &View, region: &Region) -> String {
    let facet = view.content().facets().name(region.facet);
    let mut lines = vec![format!(
        "region {} on {facet}",
        region.name.as_deref().unwrap_or_default()
    )];
    let Some(hull) = region
        .areas
        .iter()
        .map(|bounds| bounds.rect)
        .reduce(|one, other| one.union(other))
    else {
        return verbatim(&lines);
    };
    lines.push(format!(
        "from {}, {} to {}, {}",
        hull.x1, hull.y1, hull.x2, hull.y2
    ));
    let middle = Place::new(
        region.facet,
        hull.x1.midpoint(hull.x2),
        hull.y1.midpoint(hull.y2),
        0,
    );
    format!(
        "{}\n[Show on the map]({})",
        verbatim(&lines),
        map_address(view, middle)
    )
}

/// The view of the running map that has a tile in its middle, and inspects it.
fn map_address(view: &View, Place { facet, x, y, .. }: Place) -> String {
    let facet = utf8_percent_encode(view.content().facets().name(facet), NON_ALPHANUMERIC);
    format!(
        "http://127.0.0.1:{}/#facet={facet}&x={x}&y={y}&zoom=3&tile={x},{y}",
        view.map_port
    )
}

/// A link to the map on the x of each entry.
pub(crate) fn links(view: &View, params: &DocumentLinkParams) -> Option<Vec<DocumentLink>> {
    let document = view.document(&params.text_document.uri)?;
    let file = view.file_of(document)?.id;
    let positions = document.positions();
    let mut records: Vec<_> = view
        .content()
        .all_placed()
        .filter(|record| record.span().file == file)
        .collect();
    records.sort_by_key(|record| record.span());
    records.dedup_by_key(|record| record.span());
    let links = records.into_iter().filter_map(|record| {
        let (range, place) =
            places_of(record)
                .into_iter()
                .take(2)
                .find_map(|Written { place, .. }| {
                    let mut numbers = numbers_in(positions.text(), record.span().range());
                    let (range, _) = numbers.find(|(_, number)| *number == i64::from(place.x))?;
                    Some((range, place))
                })?;
        Some(DocumentLink {
            range: positions.range(range),
            target: map_address(view, place).parse().ok(),
            tooltip: Some("Show on the map".to_owned()),
            data: None,
        })
    });
    Some(links.take(MOST_LINKS).collect())
}
