//! Where in its area a spawner puts what it makes.

use shardwright_content::{Bounds, Floor, Place, Point, Rect, Rng, Text};
use shardwright_terrain::{FacetTerrain, Movement};

use super::{Ground, Spawner};
use crate::{Blueprint, Entity, World};

/// Heights this close are one floor: a dais, a step, a rug.
const SAME_FLOOR: u32 = 8;
/// How far from a spawner to look when its area has no room.
const FARTHEST: i32 = 256;

pub(crate) fn movement_of(entity: &Entity) -> Movement {
    match entity.props.get::<Text>("movement").as_deref() {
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

/// The ways to look for a place, in the order in which they are given up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Search {
    InArea,
    /// In the area, whatever heights it is limited to.
    AtAnyHeight,
    /// Around the spawner, from this distance on.
    Outside(i32),
    GivenUp,
}

/// One spawner's area, for the length of one refill.
pub(crate) struct Site<'a> {
    spawner: &'a Spawner,
    pub(super) ground: &'a Ground<'a>,
    rng: Rng,
    /// The height of the floor that the spawner is on, and whether that is the ground.
    floor: (i32, bool),
    /// For each kind of movement, the first search that has not failed yet.
    searches: [Search; 3],
}

impl<'a> Site<'a> {
    pub fn new(spawner: &'a Spawner, ground: &'a Ground<'a>, world: &World) -> Site<'a> {
        let own = spawner.place;
        let nearest = ground
            .footings(world, own, Movement::Both)
            .and_then(|all| all.into_iter().min_by_key(|z| z.abs_diff(own.z)));
        let mut site = Site {
            spawner,
            ground,
            rng: spawner.rng(world, "place"),
            floor: (own.z, true),
            searches: [Search::InArea; 3],
        };
        let z = nearest.unwrap_or(own.z);
        site.floor = (z, site.is_ground(Place { z, ..own }));
        site
    }

    /// Whether the area had no room for something.
    pub fn left_area(&self) -> bool {
        self.searches
            .iter()
            .any(|search| *search > Search::AtAnyHeight)
    }

    /// Whether something only had room at a height that the area excludes.
    pub fn left_heights(&self) -> bool {
        self.searches.contains(&Search::AtAnyHeight)
    }

    /// A place for one spawn.
    pub fn find(&mut self, movement: Movement, world: &World) -> Option<Place> {
        loop {
            let search = self.searches[movement as usize];
            let (found, next) = match search {
                Search::InArea => (self.in_area(movement, true, world), Search::AtAnyHeight),
                Search::AtAnyHeight => (self.in_area(movement, false, world), Search::Outside(0)),
                Search::Outside(from) => {
                    let found = self.nearest(from..=FARTHEST, |tile| {
                        self.judge(tile, None, movement, world)
                    });
                    if let Some(distance) =
                        found.and_then(|(_, place)| place.distance(self.spawner.place))
                    {
                        self.searches[movement as usize] =
                            Search::Outside((distance as i32 - 2).max(from));
                    }
                    (found.map(|(_, place)| place), Search::GivenUp)
                }
                Search::GivenUp => return None,
            };
            if found.is_some() {
                return found;
            }
            self.searches[movement as usize] = next;
        }
    }

    fn in_area(&mut self, movement: Movement, keep_heights: bool, world: &World) -> Option<Place> {
        let Spawner {
            rule,
            area,
            place: own,
            ..
        } = self.spawner;
        let judge = |site: &Site, tile: Place, bounds: Bounds| {
            if area.excludes(tile) {
                None
            } else {
                site.judge(tile, keep_heights.then_some(bounds), movement, world)
            }
        };
        let mut best: Option<(Fit, Place)> = None;
        let tries = if rule.near_centre {
            0
        } else {
            rule.max_attempts.unwrap_or(10).min(1000)
        };
        for attempt in 0..tries * 8 {
            if best.is_some_and(|(fit, _)| {
                fit == Fit::Free || (fit == Fit::Occupied && attempt >= tries)
            }) {
                break;
            }
            let bounds = area.pick(&mut self.rng)?;
            let Rect { x1, y1, x2, y2 } = bounds.rect;
            let [x, y] = [(x1, x2), (y1, y2)]
                .map(|(from, to)| self.rng.between(from.into(), to.into()) as i32);
            best = better(best, judge(self, Place { x, y, ..*own }, bounds));
        }
        if best.is_none_or(|(fit, _)| fit == Fit::OtherFloor) {
            let in_bounds = |tile: Place| judge(self, tile, area.first_near(tile, 0)?);
            let hull = area.hull()?;
            let across = hull.x1.abs_diff(own.x).max(hull.x2.abs_diff(own.x));
            let down = hull.y1.abs_diff(own.y).max(hull.y2.abs_diff(own.y));
            let reach = across.max(down).min(64);
            best = better(best, self.nearest(0..=reach as i32, in_bounds));
        }
        let spot = |site: &mut Site| {
            let tile = site.rng.one_of(&area.spots)?.on(own.facet);
            site.ground
                .footings(world, tile, movement)?
                .into_iter()
                .min_by_key(|z| z.abs_diff(tile.z))
                .map(|z| Place { z, ..tile })
        };
        best.map(|(_, place)| place)
            .or_else(|| (0..area.spots.len().min(8)).find_map(|_| spot(self)))
    }

    /// The best place in the nearest rings around the spawner that have any.
    fn nearest(
        &self,
        rings: std::ops::RangeInclusive<i32>,
        judge: impl Fn(Place) -> Option<(Fit, Place)>,
    ) -> Option<(Fit, Place)> {
        let (mut best, mut first_ring) = (None, None);
        for ring in rings {
            best = ring_around(self.spawner.place, ring)
                .map(&judge)
                .fold(best, better);
            first_ring = first_ring.or(best.map(|_| ring));
            if best.is_some_and(|(fit, _)| fit == Fit::Free)
                || first_ring.is_some_and(|first| ring >= first + 2)
            {
                break;
            }
        }
        best
    }

    /// The height that a spawn would take on a tile, and how good that is.
    fn judge(
        &self,
        tile: Place,
        bounds: Option<Bounds>,
        movement: Movement,
        world: &World,
    ) -> Option<(Fit, Place)> {
        let rule = &self.spawner.rule;
        if !world.header.facets.contains(Place { z: 0, ..tile }) {
            return None;
        }
        let Some(heights) = self.ground.footings(world, tile, movement) else {
            let z = bounds
                .and_then(|it| it.heights)
                .map_or(tile.z, |(low, high)| tile.z.min(high).max(low));
            return Some((Fit::Free, Place { z, ..tile }));
        };
        let facet = self.facet()?;
        let allowed = heights.into_iter().filter(|&z| {
            Point::HEIGHTS.contains(&z)
                && bounds.is_none_or(|it| it.allows(z))
                && !(rule.only_outside && facet.is_roofed(tile.x, tile.y, z))
        });
        let (floor, is_on_ground) = self.floor;
        let z = match rule.floor {
            Floor::Own => allowed.min_by_key(|z| z.abs_diff(floor))?,
            Floor::Lowest => allowed.min()?,
            Floor::NearGround(most) => {
                let highest = facet.ground(tile.x, tile.y)?.saturating_add_unsigned(most);
                allowed.filter(|&z| z <= highest).max()?
            }
        };
        let place = Place { z, ..tile };
        if rule.floor == Floor::Own && z.abs_diff(floor) > SAME_FLOOR {
            // Hills are one floor with the plain. A roof or a loft that the spawner is not on is no place at all.
            match (self.is_ground(place), is_on_ground) {
                (true, true) => {}
                (true, false) => return Some((Fit::OtherFloor, place)),
                (false, _) => return None,
            }
        }
        Some((
            if world.layers().mobiles.is_crowded(place) {
                Fit::Occupied
            } else {
                Fit::Free
            },
            place,
        ))
    }

    /// Whether a place is on the land or in shallow water over it, rather than on something built.
    fn is_ground(&self, place: Place) -> bool {
        let ground = self
            .facet()
            .and_then(|facet| facet.ground(place.x, place.y));
        ground.is_none_or(|ground| place.z <= ground + 10)
    }

    fn facet(&self) -> Option<&'a FacetTerrain> {
        self.ground.terrain?.facet(self.spawner.place.facet)
    }
}

/// Moves each mobile of a camp or pack up to three tiles, to where it can stand, and drops those with no such place.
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
            Some(heights) if companion.kind.is_alive() => {
                let z = heights.into_iter().min_by_key(|z| z.abs_diff(wanted.z))?;
                Some(Place { z, ..tile })
            }
            _ => Some(tile),
        })
        .find(|place| place.z.abs_diff(wanted.z) <= 2 * SAME_FLOOR)
}

/// The better of two places; of equals, the first.
fn better(best: Option<(Fit, Place)>, other: Option<(Fit, Place)>) -> Option<(Fit, Place)> {
    best.into_iter().chain(other).min_by_key(|(fit, _)| *fit)
}

/// The tiles at exactly this distance.
fn ring_around(centre: Place, distance: i32) -> impl Iterator<Item = Place> {
    (-distance..=distance).flat_map(move |x| {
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
