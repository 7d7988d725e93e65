//! Makes spawners, by matching each template's tags with the rectangles of the regions file.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use shardwright_content::{
    Diagnostic, FacetId, Floor, Kind, Place, Pool, Records, Reference, Span, SpawnArea, SpawnEntry,
    SpawnRule, Spawner, Target, codes, limits,
};

use super::draft::BankTemplate;
use super::regions::Rectangle;

/// In a rectangle whose name has `SCALING`, the tiles for each instance.
const TILES_EACH: u64 = 2560;

/// The shortest wait in seconds, times the frequency: five minutes at the usual 100.
const DELAY: u32 = 30_000;

/// The number that a template shares its limits under. To the engine, `n` and `n + 1000` are the
/// man and the woman of one trade.
pub(super) fn trade_of(number: u32) -> u32 {
    match number {
        1000..1199 => number - 1000,
        _ => number,
    }
}

/// A template as one of its tags has it spawn.
#[derive(Clone, Copy)]
struct Resident<'a> {
    of: &'a BankTemplate<'a>,
    frequency: u32,
    limit: u32,
    /// The line with the tag.
    line: Span,
}

/// The residents of a bank, by their tags.
#[derive(Default)]
struct Residents<'a> {
    by_tag: FxHashMap<&'a str, Vec<Resident<'a>>>,
    /// A tag matches the start of a name, so these are the only starts to look up.
    tag_lengths: BTreeSet<usize>,
}

impl<'a> Residents<'a> {
    fn new(templates: &'a [BankTemplate]) -> Self {
        let mut residents = Residents::default();
        for template in templates {
            let habitat = &template.habitat;
            let frequency = habitat.frequency.unwrap_or(0);
            if frequency == 0 || template.template.kind == Kind::Overlay {
                continue;
            }
            for (tag, &line) in &habitat.tags {
                residents.by_tag.entry(tag).or_default().push(Resident {
                    of: template,
                    frequency,
                    limit: habitat.limit_of(tag).unwrap_or(1),
                    line,
                });
                residents.tag_lengths.insert(tag.len());
            }
        }
        residents
    }

    /// Those of the rectangle with this name in upper case, by their trades.
    fn of_rectangle(&self, name: &str) -> BTreeMap<u32, Vec<Resident<'a>>> {
        let tags = self.tag_lengths.range(..=name.len());
        let matching = tags.filter_map(|&length| self.by_tag.get(name.get(..length)?));
        // Longer tags come later, and replace the shorter ones of their template.
        let by_number: BTreeMap<u32, Resident> = matching
            .flatten()
            .map(|&resident| (resident.of.written.number, resident))
            .collect();
        let mut by_trade: BTreeMap<u32, Vec<Resident>> = BTreeMap::new();
        for (number, resident) in by_number {
            by_trade.entry(trade_of(number)).or_default().push(resident);
        }
        by_trade
    }
}

/// Makes one spawner for each rectangle and each template, or pair, that lives in it.
pub(super) fn populate(
    rectangles: &[Rectangle],
    templates: &[BankTemplate],
    records: &mut Records,
) {
    let residents = Residents::new(templates);
    for rectangle in rectangles {
        let name = rectangle.name.to_ascii_uppercase();
        let is_scaling = name.contains("SCALING");
        for (trade, members) in residents.of_rectangle(&name) {
            if records.spawners.len() == limits::COUNT as usize {
                let message = format!(
                    "from here on the regions are past the limit of {} spawners",
                    limits::COUNT
                );
                let span = rectangle.span;
                records.report(Diagnostic::new(codes::LIMIT_EXCEEDED, span, message));
                return;
            }
            records.spawners.push(Spawner {
                guid: Spawner::guid_of(&format!("origin:{}:{trade}", rectangle.id)),
                place: centre_of(rectangle),
                rule: rule(rectangle, is_scaling, &members),
                span: rectangle.span,
            });
        }
    }
}

fn centre_of(rectangle: &Rectangle) -> Place {
    let rect = rectangle.bounds.rect;
    let (low, high) = rectangle.bounds.heights.unwrap_or_default();
    Place::new(
        FacetId::FELUCCA,
        rect.x1.midpoint(rect.x2),
        rect.y1.midpoint(rect.y2),
        0.clamp(low, high),
    )
}

/// `members` are the one or two templates of a trade.
fn rule(rectangle: &Rectangle, is_scaling: bool, members: &[Resident]) -> SpawnRule {
    let tiles = rectangle.bounds.rect.tiles();
    let limit = if is_scaling {
        (tiles / TILES_EACH).max(1)
    } else {
        let limits = members.iter().map(|member| member.limit);
        limits.max().unwrap_or(1).into()
    };
    let frequencies = members.iter().map(|member| member.frequency);
    let frequency = frequencies.max().unwrap_or(1);
    let first = members[0].of;
    SpawnRule {
        name: format!("{} in {}", first.template.id, rectangle.name).into(),
        area: SpawnArea::within(rectangle.bounds),
        pools: vec![Pool {
            cap: limit.min(tiles).try_into().unwrap_or(u32::MAX),
            entries: members.iter().map(entry).collect(),
        }],
        min_delay: DELAY / frequency,
        max_delay: 2 * DELAY / frequency,
        floor: Floor::Lowest,
        near_centre: first.written.is_shopkeeper(),
        ..SpawnRule::default()
    }
}

fn entry(resident: &Resident) -> SpawnEntry {
    let template = &resident.of.template;
    SpawnEntry {
        target: Target::Reference(Reference::literal(template.kind, template.key.clone())),
        weight: Some(resident.frequency),
        cap: None,
        properties: Vec::new(),
        span: resident.line,
    }
}
