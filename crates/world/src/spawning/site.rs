//! Where in its area a spawner puts what it makes.

use std::ops::RangeInclusive;

use shardwright_content::{Bounds, Floor, Place, Point, Rect, Rng, Text};
use shardwright_terrain::{FacetTerrain, Movement};

use super::{Ground, Spawner};
use crate::{Blueprint, Entity, World, keys};

/// Heights this close are one floor: a dais, a step, a rug.
const SAME_FLOOR: u32 = 8;
/// A place this far above the land is still on the ground, as the surface of shallow water is.
const SHALLOWS: i32 = 10;
/// How far from a spawner its area is gone through tile by tile, when no random tile will do.
const FARTHEST_IN_AREA: u32 = 64;
/// How far from a spawner to look when its area has no room.
const FARTHEST: i32 = 256;
/// How many rings beyond the first with any place are searched for a better one.
const EXTRA_RINGS: i32 = 2;
/// How many random tiles are tried, unless the spawner says otherwise.
const DEFAULT_ATTEMPTS: u32 = 10;
/// The most attempts that a spawner can ask for.
const MOST_ATTEMPTS: u32 = 1000;
/// How many times its attempts a spawner makes while it has found nothing on its own floor.
const PERSISTENCE: u32 = 8;
/// How many of an area's known good spots are tried.
const MOST_SPOTS_TRIED: usize = 8;

pub(crate) fn movement_of(entity: &Entity) -> Movement {
    match entity.props.get::<Text>(keys::MOVEMENT).as_deref() {
        Some("water") => Movement::Water,
        Some("both") => Movement::Both,
        _ => Movement::Land,
    }
}

/// How good a place is, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Free,
    Occupied,
    /// On the ground, while the spawner is on a floor above it.
    OtherFloor,
}

/// A place where a spawn can stand.
#[derive(Clone, Copy)]
struct Candidate {
    fit: Fit,
    place: Place,
}

/// The ways to look for a place, in the order in which they are given up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Search {
    #[default]
    InArea,
    /// In the area, whatever heights it is limited to.
    AtAnyHeight,
    /// Around the spawner, from this distance on.
    Outside(i32),
    GivenUp,
}

/// For each kind of movement, the first search that has not failed yet. A search that has failed is
/// not tried again for the next spawn, or a large spawner in a wall would take very long.
#[derive(Default)]
struct Searches {
    land: Search,
    water: Search,
    both: Search,
}

impl Searches {
    fn of(&mut self, movement: Movement) -> &mut Search {
        match movement {
            Movement::Land => &mut self.land,
            Movement::Water => &mut self.water,
            Movement::Both => &mut self.both,
        }
    }

    fn all(&self) -> [Search; 3] {
        [self.land, self.water, self.both]
    }
}

/// What a place is being looked for.
#[derive(Clone, Copy)]
struct Request<'w> {
    movement: Movement,
    /// Whether the heights that the area is limited to count.
    keeps_heights: bool,
    world: &'w World,
}

/// One spawner's area, for the length of one refill.
pub(crate) struct Site<'a> {
    spawner: &'a Spawner,
    pub(super) ground: &'a Ground<'a>,
    rng: Rng,
    /// The height of the floor that the spawner is on.
    floor: i32,
    /// Whether that floor is the ground.
    is_on_ground: bool,
    searches: Searches,
}

impl<'a> Site<'a> {
    pub fn new(spawner: &'a Spawner, ground: &'a Ground<'a>, world: &World) -> Site<'a> {
        let own = spawner.place;
        let floor = ground
            .footings(world, own, Movement::Both)
            .and_then(|heights| at_nearest_height(own, heights))
            .unwrap_or(own);
        Site {
            spawner,
            ground,
            rng: spawner.rng(world, "place"),
            floor: floor.z,
            is_on_ground: is_on_ground(floor, ground),
            searches: Searches::default(),
        }
    }

    /// Whether the area had no room for something.
    pub fn left_area(&self) -> bool {
        self.searches
            .all()
            .iter()
            .any(|search| *search > Search::AtAnyHeight)
    }

    /// Whether something only had room at a height that the area excludes.
    pub fn left_heights(&self) -> bool {
        self.searches.all().contains(&Search::AtAnyHeight)
    }

    /// A place for one spawn.
    pub fn find(&mut self, movement: Movement, world: &World) -> Option<Place> {
        loop {
            let search = *self.searches.of(movement);
            let request = Request {
                movement,
                keeps_heights: search == Search::InArea,
                world,
            };
            let (found, fallback) = match search {
                Search::InArea => (self.find_in_area(request), Search::AtAnyHeight),
                Search::AtAnyHeight => (self.find_in_area(request), Search::Outside(0)),
                Search::Outside(from) => (self.find_outside(from, request), Search::GivenUp),
                Search::GivenUp => return None,
            };
            if found.is_some() {
                return found;
            }
            *self.searches.of(movement) = fallback;
        }
    }

    /// Tries random tiles, then the tiles around the spawner, then the area's known good spots.
    fn find_in_area(&mut self, request: Request) -> Option<Place> {
        let Spawner {
            area, place: own, ..
        } = self.spawner;
        let hull = area.hull()?;
        let mut best = self.best_of_random_tiles(request);
        if best.is_none_or(|best| best.fit == Fit::OtherFloor) {
            let across = hull.x1.abs_diff(own.x).max(hull.x2.abs_diff(own.x));
            let down = hull.y1.abs_diff(own.y).max(hull.y2.abs_diff(own.y));
            let reach = across.max(down).min(FARTHEST_IN_AREA);
            let nearest = self.best_in_rings(0..=reach as i32, |tile| {
                self.rate_in_area(tile, area.first_near(tile, 0)?, request)
            });
            best = better(best, nearest);
        }
        if let Some(best) = best {
            return Some(best.place);
        }
        (0..area.spots.len().min(MOST_SPOTS_TRIED)).find_map(|_| self.try_random_spot(request))
    }

    fn best_of_random_tiles(&mut self, request: Request) -> Option<Candidate> {
        let Spawner {
            rule,
            area,
            place: own,
            ..
        } = self.spawner;
        if rule.near_centre {
            return None;
        }
        let attempts = rule
            .max_attempts
            .unwrap_or(DEFAULT_ATTEMPTS)
            .min(MOST_ATTEMPTS);
        let mut best: Option<Candidate> = None;
        for attempt in 0..attempts * PERSISTENCE {
            let is_good_enough = match best.map(|best| best.fit) {
                Some(Fit::Free) => true,
                Some(Fit::Occupied) => attempt >= attempts,
                Some(Fit::OtherFloor) | None => false,
            };
            if is_good_enough {
                break;
            }
            let bounds = area.pick(&mut self.rng)?;
            let Rect { x1, y1, x2, y2 } = bounds.rect;
            let x = self.rng.between(x1.into(), x2.into()) as i32;
            let y = self.rng.between(y1.into(), y2.into()) as i32;
            best = better(
                best,
                self.rate_in_area(Place { x, y, ..*own }, bounds, request),
            );
        }
        best
    }

    fn try_random_spot(&mut self, request: Request) -> Option<Place> {
        let spot = self.rng.one_of(&self.spawner.area.spots)?;
        let tile = spot.on(self.spawner.place.facet);
        let heights = self
            .ground
            .footings(request.world, tile, request.movement)?;
        at_nearest_height(tile, heights)
    }

    /// The nearest place that is at least `from` tiles from the spawner, in its area or not.
    fn find_outside(&mut self, from: i32, request: Request) -> Option<Place> {
        let found = self.best_in_rings(from..=FARTHEST, |tile| self.rate(tile, None, request))?;
        // The rings further in had no place, so the next spawn need not go through them.
        if let Some(distance) = found.place.distance(self.spawner.place) {
            let next_from = (distance as i32 - EXTRA_RINGS).max(from);
            *self.searches.of(request.movement) = Search::Outside(next_from);
        }
        Some(found.place)
    }

    /// The best place in the nearest rings around the spawner that have any.
    fn best_in_rings(
        &self,
        rings: RangeInclusive<i32>,
        rate: impl Fn(Place) -> Option<Candidate>,
    ) -> Option<Candidate> {
        let mut best = None;
        let mut first_ring_with_place = None;
        for ring in rings {
            best = ring_around(self.spawner.place, ring)
                .map(&rate)
                .fold(best, better);
            if let Some(Candidate { fit, .. }) = best {
                let first_ring = *first_ring_with_place.get_or_insert(ring);
                if fit == Fit::Free || ring >= first_ring + EXTRA_RINGS {
                    break;
                }
            }
        }
        best
    }

    /// As [`Site::rate`], for a tile within one of the area's rectangles.
    fn rate_in_area(&self, tile: Place, bounds: Bounds, request: Request) -> Option<Candidate> {
        if self.spawner.area.excludes(tile) {
            return None;
        }
        self.rate(tile, request.keeps_heights.then_some(bounds), request)
    }

    /// The height that a spawn would take on a tile, and how good that is.
    fn rate(&self, tile: Place, bounds: Option<Bounds>, request: Request) -> Option<Candidate> {
        let Request {
            movement, world, ..
        } = request;
        let rule = &self.spawner.rule;
        if !world.header.facets.contains(Place { z: 0, ..tile }) {
            return None;
        }
        let Some(heights) = self.ground.footings(world, tile, movement) else {
            // Without terrain any tile will do, as near to the spawner's height as is allowed.
            let z = match bounds.and_then(|bounds| bounds.heights) {
                Some((low, high)) => tile.z.min(high).max(low),
                None => tile.z,
            };
            let place = Place { z, ..tile };
            return Some(Candidate {
                fit: Fit::Free,
                place,
            });
        };
        let facet = terrain_at(tile, self.ground)?;
        let allowed = heights.into_iter().filter(|&z| {
            Point::HEIGHTS.contains(&z)
                && bounds.is_none_or(|bounds| bounds.allows(z))
                && !(rule.only_outside && facet.is_roofed(tile.x, tile.y, z))
        });
        let z = match rule.floor {
            Floor::Own => allowed.min_by_key(|z| z.abs_diff(self.floor))?,
            Floor::Lowest => allowed.min()?,
            Floor::NearGround(most) => {
                let highest = facet.ground(tile.x, tile.y)?.saturating_add_unsigned(most);
                allowed.filter(|&z| z <= highest).max()?
            }
        };
        let place = Place { z, ..tile };

        let leaves_floor = rule.floor == Floor::Own && z.abs_diff(self.floor) > SAME_FLOOR;
        // Nothing appears on a roof or in a loft that the spawner is not on.
        if leaves_floor && !is_on_ground(place, self.ground) {
            return None;
        }
        // For a spawner on the ground, hills are one floor with the plain.
        let fit = if leaves_floor && !self.is_on_ground {
            Fit::OtherFloor
        } else if world.layers().mobiles.is_crowded(place) {
            Fit::Occupied
        } else {
            Fit::Free
        };
        Some(Candidate { fit, place })
    }
}

fn terrain_at<'a>(place: Place, ground: &Ground<'a>) -> Option<&'a FacetTerrain> {
    ground.terrain?.facet(place.facet)
}

/// Whether a place is on the land or in shallow water over it, rather than on something built.
fn is_on_ground(place: Place, ground: &Ground) -> bool {
    let land = terrain_at(place, ground).and_then(|facet| facet.ground(place.x, place.y));
    land.is_none_or(|land| place.z <= land + SHALLOWS)
}

/// A tile at the one of some heights that is nearest to its own.
pub(crate) fn at_nearest_height(
    tile: Place,
    heights: impl IntoIterator<Item = i32>,
) -> Option<Place> {
    let z = heights.into_iter().min_by_key(|z| z.abs_diff(tile.z))?;
    Some(Place { z, ..tile })
}

/// Moves each mobile of a camp or pack up to three tiles, to where it can stand, and drops those
/// with no such place.
pub(super) fn settle_companions(leader: &mut Blueprint, ground: &Ground, world: &World) {
    leader.parts.retain_mut(|part| {
        if part.entity.held {
            return true;
        }
        let found = place_for_companion(&part.entity, ground, world);
        if let Some(place) = found {
            part.move_to(place);
        }
        found.is_some()
    });
}

fn place_for_companion(companion: &Entity, ground: &Ground, world: &World) -> Option<Place> {
    let wanted = companion.place;
    let movement = movement_of(companion);
    (0..=3)
        .flat_map(|ring| ring_around(wanted, ring))
        .filter(|&tile| world.header.facets.contains(tile))
        .filter_map(|tile| match ground.footings(world, tile, movement) {
            Some(heights) if companion.kind.is_alive() => at_nearest_height(tile, heights),
            _ => Some(tile),
        })
        .find(|place| place.z.abs_diff(wanted.z) <= 2 * SAME_FLOOR)
}

/// The better of two places; of equals, the first.
fn better(best: Option<Candidate>, other: Option<Candidate>) -> Option<Candidate> {
    best.into_iter()
        .chain(other)
        .min_by_key(|candidate| candidate.fit)
}

/// The tiles at exactly this distance.
fn ring_around(centre: Place, distance: i32) -> impl Iterator<Item = Place> {
    (-distance..=distance).flat_map(move |x| {
        // The first and last columns are whole. The others have only a top and a bottom tile.
        let step = if x.abs() == distance {
            1
        } else {
            2 * distance as usize
        };
        (-distance..=distance)
            .step_by(step)
            .map(move |y| centre.moved(Point::new(x, y, 0)))
    })
}
