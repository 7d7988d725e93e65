//! Teleporters, locations and spawners where nobody can stand.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;
use shardwright_content::{
    Code, Content, Cure, Definition, Diagnostic, FacetId, Field, Kind, Offset, Place, Severity,
    Span, SpawnArea, SpawnRule, Target, Text, Value, codes, loose_key,
};
use shardwright_servers::Loaders;
use shardwright_terrain::{MOBILE_HEIGHT, Movement};

use super::ground::{Ground, tiles, tiles_around};
use super::jumps::{Jump, Jumps};
use super::pad_floors::PadFloors;
use super::{all_spawners, spawner_called, spawner_heights};

/// A mobile that arrives this far under a floor can still step up onto it.
const STEP: i32 = 2;
/// How far a tile with room is looked for, to suggest it.
const SUGGESTED_WITHIN: u32 = 4;
/// A larger area is not searched for a tile with room.
pub(super) const SEARCHED_TILES: u64 = 128 * 128;

pub(super) fn check(content: &Content, ground: &Ground) -> Vec<Diagnostic> {
    let footing = Footing {
        content,
        ground,
        regions: Mutex::default(),
    };
    let spawners: Vec<_> = all_spawners(content).collect();
    let mut diagnostics: Vec<Diagnostic> = spawners
        .into_par_iter()
        .filter_map(
            |(rule, place, span)| match footing.spawner(rule, place, span) {
                Some(fault) => {
                    let severity = footing.weight_of_lack(rule, place, span);
                    // One area may have a spawner for each creature.
                    let area = content.facets().describe(place);
                    Some(fault.with_severity(severity).with_cause(area))
                }
                None => spawner_heights::fault(content, ground, rule, place, span),
            },
        )
        .collect();
    let jumps = Jumps::of(content);
    let pad_floors = PadFloors::new(ground, &jumps);
    for jump in jumps.all() {
        diagnostics.extend(footing.departure(jump, &pad_floors));
        let entry = jump.span;
        // The way back ends where its entry starts.
        let raise = |by| match jump.is_return {
            true => raised(entry, by),
            false => Cure::RaiseDestination { entry, by },
        };
        diagnostics.extend(footing.arrival(jump.to, entry, "the teleporter's destination", raise));
    }
    for location in &content.locations {
        let what = format!("the location `{}`", location.name);
        let fault = footing.arrival(location.place, location.span, &what, |by| {
            raised(location.span, by)
        });
        // Only staff go there, and they walk through walls.
        diagnostics.extend(fault.map(|fault| fault.with_severity(Severity::Note)));
    }
    diagnostics
}

fn raised(entry: Span, by: i32) -> Cure {
    let by = Offset::new(0, 0, by);
    Cure::Move { entry, by }
}

struct Footing<'a> {
    content: &'a Content,
    ground: &'a Ground<'a>,
    /// Each region is searched once, however many spawners use it.
    regions: Mutex<HashMap<RegionSearch, Arc<OnceLock<Option<Lack>>>>>,
}

#[derive(PartialEq, Eq, Hash)]
struct RegionSearch {
    facet: FacetId,
    name: Text,
    movement: Movement,
}

/// Why nobody can stand in an area.
#[derive(Clone, Copy)]
enum Lack {
    NoFloor,
    /// The lowest and highest z of its floors, and those that it is limited to.
    OtherHeights {
        floors: (i32, i32),
        allowed: (i32, i32),
    },
}

impl Footing<'_> {
    fn departure(&self, jump: &Jump, pad_floors: &PadFloors) -> Option<Diagnostic> {
        let heights = self
            .ground
            .footings(jump.from, Movement::Land)
            .filter(|_| jump.is_stepped_on)?;
        if heights.iter().any(|&z| jump.any_height || jump.reaches(z)) {
            return None;
        }
        let lead = format!(
            "nobody can step on the teleporter at {}",
            self.content.facets().describe(jump.from)
        );
        let code = codes::TELEPORTER_UNREACHABLE;
        let mut diagnostic = self.explain(code, jump.span, lead, jump.from, &heights);
        diagnostic.remedies = pad_floors.remedies(jump, &heights);
        Some(diagnostic)
    }

    /// `raise` is what changes the z of the place.
    fn arrival(
        &self,
        place: Place,
        span: Span,
        what: &str,
        raise: impl Fn(i32) -> Cure,
    ) -> Option<Diagnostic> {
        let heights = self
            .ground
            .footings(place, Movement::Land)
            .filter(|_| self.content.facets().contains(place))?;
        // One who arrives a little above the floor drops onto it with the first step.
        if heights
            .iter()
            .any(|&z| (z - STEP..z + MOBILE_HEIGHT).contains(&place.z))
        {
            return None;
        }
        let lead = format!(
            "nobody can stand at {what}, {}",
            self.content.facets().describe(place)
        );
        let mut diagnostic = self.explain(codes::NO_FOOTING, span, lead, place, &heights);
        let onto_floors = heights.iter().map(|floor| raise(floor - place.z).perhaps());
        diagnostic.remedies = onto_floors.collect();
        Some(diagnostic)
    }

    fn spawner(&self, rule: &SpawnRule, place: Place, span: Span) -> Option<Diagnostic> {
        if !(1..=SEARCHED_TILES).contains(&self.content.spawn_tiles(place, &rule.area)) {
            return None;
        }
        let lack = match &rule.area {
            SpawnArea::Region(name) if self.content.region(place.facet, name).is_some() => {
                let movement = self.movement(rule)?;
                let search = RegionSearch {
                    facet: place.facet,
                    name: loose_key(name),
                    movement,
                };
                let mut regions = self.regions.lock().unwrap_or_else(PoisonError::into_inner);
                let known = regions.entry(search).or_default().clone();
                drop(regions);
                *known.get_or_init(|| self.lack(rule, place))
            }
            _ => self.lack(rule, place),
        }?;
        let lead = format!(
            "nobody can stand in the area of {}",
            spawner_called(self.content, rule, place)
        );
        let Lack::OtherHeights {
            floors: (lowest, highest),
            allowed: (low, high),
        } = lack
        else {
            return Some(self.explain(codes::NO_FOOTING, span, lead, place, &[]));
        };
        let floor = if lowest == highest {
            lowest.to_string()
        } else {
            format!("{lowest} to {highest}")
        };
        let message =
            format!("{lead} between z {low} and {high}: the ground there is at z {floor}");
        Some(
            Diagnostic::new(codes::NO_FOOTING, span, message)
                .with_hint(format!("let its heights include z {floor}")),
        )
    }

    /// How much it matters that a spawner has no room.
    fn weight_of_lack(&self, rule: &SpawnRule, place: Place, span: Span) -> Severity {
        let Some(engine) = self.content.engine_of(span) else {
            return Severity::Warning;
        };
        if !Loaders::of(engine).places.spawns_without_room {
            return Severity::Error;
        }
        // It puts the creature on its own tile, and one that may walk steps off that.
        let is_by_room = self.nearest_room(place).is_some_and(|room| {
            room.is_within(1, place) && room.z.abs_diff(place.z) <= STEP.unsigned_abs()
        });
        let walks = self.movement(rule) != Some(Movement::Water)
            && rule.walking_range.is_some_and(|range| range > 0);
        if is_by_room && walks {
            Severity::Note
        } else {
            Severity::Warning
        }
    }

    /// Why none of a spawner's mobiles can stand in its area; none if one can, or if the ground is
    /// not known.
    fn lack(&self, rule: &SpawnRule, place: Place) -> Option<Lack> {
        let areas = self.content.spawn_bounds(place, &rule.area);
        if !areas
            .iter()
            .all(|area| self.ground.knows(place.facet, area.rect))
        {
            return None;
        }
        let movement = self.movement(rule)?;
        let mut out_of_range = Vec::new();
        for area in &areas {
            for tile in tiles(area.rect, place) {
                let heights = self.ground.footings(tile, movement)?;
                if heights.iter().any(|&z| area.allows(z)) {
                    return None;
                }
                out_of_range.extend(heights);
            }
        }
        let Some((&lowest, &highest)) = out_of_range.iter().min().zip(out_of_range.iter().max())
        else {
            return Some(Lack::NoFloor);
        };
        Some(Lack::OtherHeights {
            floors: (lowest, highest),
            allowed: areas.iter().find_map(|area| area.heights)?,
        })
    }

    /// What a spawner's mobiles move on, between them; none if it makes no mobile.
    fn movement(&self, rule: &SpawnRule) -> Option<Movement> {
        let movements = rule
            .entries()
            .filter_map(|entry| self.movement_of(&entry.target));
        movements.reduce(|one, other| if one == other { one } else { Movement::Both })
    }

    /// What one entry's mobiles move on; none if it makes no mobile.
    fn movement_of(&self, target: &Target) -> Option<Movement> {
        let found = match target {
            Target::Named(name) => self.content.spawnable(name).map(Definition::Template),
            Target::Reference(reference) => self.content.follow(reference),
            _ => return None,
        };
        match found {
            Ok(Definition::Template(mobile)) if mobile.kind == Kind::Mobile => {
                match self.content.resolve(mobile).get(&Field::Movement) {
                    None => Some(Movement::Land),
                    Some(Value::Text(medium)) if medium == "land" => Some(Movement::Land),
                    Some(Value::Text(medium)) if medium == "water" => Some(Movement::Water),
                    Some(_) => Some(Movement::Both),
                }
            }
            Ok(other) if other.kind() != Kind::MobileList => None,
            // What is not known may swim.
            _ => Some(Movement::Both),
        }
    }

    /// Says why a place will not do, and what would.
    fn explain(
        &self,
        code: Code,
        span: Span,
        lead: String,
        place: Place,
        heights: &[i32],
    ) -> Diagnostic {
        if !heights.is_empty() {
            let heights = heights
                .iter()
                .map(i32::to_string)
                .collect::<Vec<_>>()
                .join(" or ");
            let message = format!("{lead}: on that tile one stands at z {heights}");
            return Diagnostic::new(code, span, message)
                .with_hint(format!("change its z to {heights}"));
        }
        let message = match self.ground.obstacle(place) {
            Some(name) => format!("{lead}: the tile is blocked ({name})"),
            None => format!("{lead}: the tile has no floor with room"),
        };
        let diagnostic = Diagnostic::new(code, span, message);
        match self.nearest_room(place) {
            Some(room) => {
                diagnostic.with_hint(format!("the nearest place to stand is {}", room.point()))
            }
            None => diagnostic,
        }
    }

    /// The nearest place to stand, on the same storey if there is one.
    fn nearest_room(&self, place: Place) -> Option<Place> {
        let nearby = tiles_around(place, SUGGESTED_WITHIN).flat_map(|tile| {
            let heights = self
                .ground
                .footings(tile, Movement::Land)
                .unwrap_or_default();
            heights.into_iter().map(move |z| Place { z, ..tile })
        });
        nearby.min_by_key(|room| {
            let storeys = room.z.abs_diff(place.z) / MOBILE_HEIGHT.unsigned_abs();
            (storeys, room.x.abs_diff(place.x) + room.y.abs_diff(place.y))
        })
    }
}
