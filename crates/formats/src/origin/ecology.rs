//! Where templates live: `frequency`, `region` and `regionlimit`, as spawners in the rectangles of the regions file.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use shardwright_content::{
    Diagnostic, FacetId, Floor, Place, Pool, Records, Reference, Span, SpawnArea, SpawnEntry,
    SpawnRule, Spawner, Target, codes, limits,
};

use super::arguments::Arguments;
use super::elements::Draft;
use super::regions::Rectangle;

/// In a rectangle whose name has `SCALING`, the tiles for each instance.
const TILES_EACH: u64 = 2560;

/// The shortest wait in seconds, times the frequency: five minutes at the usual 100.
const DELAY: u32 = 30_000;

/// The number that a template shares its limits under: `n` and `n + 1000` are the man and the woman of a trade.
pub(super) fn trade_of(number: u32) -> u32 {
    if (1000..1199).contains(&number) {
        number - 1000
    } else {
        number
    }
}

/// What a template says of where it lives. Tags are in upper case.
#[derive(Default)]
pub(super) struct Habitat {
    frequency: Option<u32>,
    tags: BTreeMap<String, Span>,
    limits: BTreeMap<String, (u32, Span)>,
}

impl Habitat {
    pub fn read_frequency(&mut self, arguments: &mut Arguments) -> Option<()> {
        let (min, max) = arguments.roll()?.bounds();
        self.frequency = Some(min.midpoint(max).clamp(0, u32::MAX.into()) as u32);
        Some(())
    }

    pub fn read_tags(&mut self, arguments: &mut Arguments) -> Option<()> {
        let span = arguments.element.span;
        self.tags
            .extend(tags(arguments)?.into_iter().map(|(tag, _)| (tag, span)));
        Some(())
    }

    pub fn read_limits(&mut self, arguments: &mut Arguments) -> Option<()> {
        let span = arguments.element.span;
        self.limits.extend(
            tags(arguments)?
                .into_iter()
                .map(|(tag, limit)| (tag, (limit, span))),
        );
        Some(())
    }

    /// Reports where the three elements disagree.
    pub fn check(&self, records: &mut Records) {
        if let (None, Some(&span)) = (self.frequency, self.tags.values().min()) {
            return records.report(Diagnostic::new(
                codes::NO_FREQUENCY,
                span,
                "without a `frequency` nothing spawns",
            ));
        }
        for (tag, &span) in &self.tags {
            if self.limits.get(tag).is_none_or(|&(limit, _)| limit == 0) {
                let message =
                    format!("`{tag}` has no limit, and is given 1 where the engine has none");
                records.report(Diagnostic::new(codes::TAG_WITHOUT_LIMIT, span, message));
            }
        }
        for (tag, &(_, span)) in self
            .limits
            .iter()
            .filter(|(tag, _)| !self.tags.contains_key(*tag))
        {
            records.report(Diagnostic::new(
                codes::LIMIT_WITHOUT_TAG,
                span,
                format!("`{tag}` is not in `region`"),
            ));
        }
    }
}

/// Each tag with the number after it, or 1.
fn tags(arguments: &mut Arguments) -> Option<Vec<(String, u32)>> {
    let is_list = arguments.keyword("{");
    if is_list && !arguments.can_close() {
        return arguments.fail(codes::BAD_LINE, "the list is not closed with `}`");
    }
    let mut tags = Vec::new();
    while if is_list {
        !arguments.keyword("}")
    } else {
        tags.is_empty() || arguments.peek().is_some()
    } {
        let tag = arguments.word("a tag")?;
        if !tag.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return arguments.expected("a tag", Some(tag));
        }
        let has_number = arguments
            .peek()
            .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit() || c == '-'));
        if is_list && !has_number {
            arguments.warn(
                codes::REPAIRED,
                format!("`{tag}` has no number after it, and is read as a tag by itself"),
            );
        }
        tags.push((
            tag.to_ascii_uppercase(),
            if has_number {
                arguments.integer("a number from 0 up")?
            } else {
                1
            },
        ));
    }
    Some(tags)
}

/// A template in one rectangle.
struct Dweller<'d> {
    draft: &'d Draft<'d>,
    frequency: u32,
    limit: u32,
    span: Span,
}

/// Makes one spawner for each rectangle and each template, or pair, that lives in it.
pub(super) fn populate(rectangles: &[Rectangle], drafts: &[Draft], records: &mut Records) {
    let mut by_tag: FxHashMap<&str, Vec<Dweller>> = FxHashMap::default();
    let mut lengths = BTreeSet::new();
    for draft in drafts.iter().filter(|draft| !draft.is_overlay()) {
        let Some(frequency @ 1..) = draft.habitat.frequency else {
            continue;
        };
        for (tag, &span) in &draft.habitat.tags {
            let limit = draft
                .habitat
                .limits
                .get(tag)
                .map_or(1, |&(limit, _)| limit.max(1));
            by_tag.entry(tag).or_default().push(Dweller {
                draft,
                frequency,
                limit,
                span,
            });
            lengths.insert(tag.len());
        }
    }
    for rectangle in rectangles {
        let name = rectangle.name.to_ascii_uppercase();
        // Longer tags come later, and replace the shorter ones of their template.
        let matching = lengths
            .range(..=name.len())
            .filter_map(|&length| by_tag.get(name.get(..length)?))
            .flatten();
        let number = |dweller: &Dweller| dweller.draft.block.number;
        let dwellers: BTreeMap<_, _> = matching
            .map(|it| ((trade_of(number(it)), number(it)), it))
            .collect();
        let dwellers: Vec<&Dweller> = dwellers.into_values().collect();
        for trade in
            dwellers.chunk_by(|one, other| trade_of(number(one)) == trade_of(number(other)))
        {
            if records.spawners.len() == limits::COUNT as usize {
                let message = format!(
                    "from here on the regions are past the limit of {} spawners",
                    limits::COUNT
                );
                return records.report(Diagnostic::new(
                    codes::LIMIT_EXCEEDED,
                    rectangle.span,
                    message,
                ));
            }
            records
                .spawners
                .push(spawner(rectangle, name.contains("SCALING"), trade));
        }
    }
}

fn spawner(rectangle: &Rectangle, is_scaling: bool, trade: &[&Dweller]) -> Spawner {
    let (rect, first) = (rectangle.bounds.rect, trade[0].draft);
    let highest = |of: fn(&&Dweller) -> u32| trade.iter().map(of).max().unwrap_or(1);
    let limit = if is_scaling {
        (rect.tiles() / TILES_EACH).max(1)
    } else {
        highest(|it| it.limit).into()
    };
    let entry = |&&Dweller {
                     draft,
                     frequency,
                     span,
                     ..
                 }: &&Dweller| {
        let target = Target::Reference(Reference::literal(
            draft.template.kind,
            draft.template.key.clone(),
        ));
        SpawnEntry {
            target,
            weight: Some(frequency),
            cap: None,
            properties: Vec::new(),
            span,
        }
    };
    let cap = limit.min(rect.tiles()).try_into().unwrap_or(u32::MAX);
    let rule = SpawnRule {
        name: format!("{} in {}", first.template.id, rectangle.name).into(),
        area: SpawnArea::within(rectangle.bounds),
        pools: vec![Pool {
            cap,
            entries: trade.iter().map(entry).collect(),
        }],
        min_delay: DELAY / highest(|it| it.frequency),
        max_delay: 2 * DELAY / highest(|it| it.frequency),
        floor: Floor::Lowest,
        near_centre: first.is_shopkeeper,
        ..SpawnRule::default()
    };
    let z = rectangle
        .bounds
        .heights
        .map_or(0, |(low, high)| 0.clamp(low, high));
    Spawner {
        guid: Spawner::guid_of(&format!(
            "origin:{}:{}",
            rectangle.id,
            trade_of(first.block.number)
        )),
        place: Place::new(
            FacetId::FELUCCA,
            rect.x1.midpoint(rect.x2),
            rect.y1.midpoint(rect.y2),
            z,
        ),
        rule,
        span: rectangle.span,
    }
}
