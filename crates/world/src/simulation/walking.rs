//! How creatures walk.

use shardwright_content::{Offset, Place, SpawnArea, Text};

use super::{Event, Simulation, has_brain};
use crate::spawning::{HOME, footings, movement_of, touch};
use crate::{EntityKind, Serial, door};

/// North, then clockwise.
const DIRECTIONS: [(i32, i32); 8] = [
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
];
/// The most that one step climbs or drops.
const STEP_HEIGHT: u32 = 10;
/// How far a creature without a spawner goes from where it started.
const FREE_RANGE: u32 = 8;

impl Simulation<'_> {
    /// Has a creature take one step, north for direction 0 and then clockwise. It does not step into a wall or a
    /// closed door, or further out of its walking range. Says whether it moved.
    pub fn step(&mut self, serial: Serial, direction: u8) -> bool {
        let Some(from) = self
            .world
            .get(serial)
            .filter(|it| it.kind == EntityKind::Mobile && !it.held)
            .map(|it| it.place)
        else {
            return false;
        };
        let (x, y) = DIRECTIONS[usize::from(direction % 8)];
        let to = self.footing(serial, from.moved(Offset::new(x, y, 0)));
        let Some(to) = to.filter(|&to| self.is_within_leash(serial, from, to)) else {
            return false;
        };
        self.relocate(serial, from, to);
        self.events.push(Event::Moved { serial, from, to });
        let takes_creatures = |pad: &crate::Entity| {
            pad.props.flag("creatures")
                || pad
                    .props
                    .get::<Text>("creatures")
                    .is_some_and(|it| it.eq_ignore_ascii_case("true"))
        };
        if self
            .world
            .sorted(self.world.layers().teleporters.at(to))
            .into_iter()
            .any(takes_creatures)
            && let Some(pad) = self.pad_under(serial, to)
        {
            self.teleport(serial, pad);
        }
        true
    }

    fn footing(&self, serial: Serial, tile: Place) -> Option<Place> {
        if !self.world.header.facets.contains(tile)
            || door::in_doorway(self.world, tile).any(|it| !it.is_open_door())
        {
            return None;
        }
        let Some(heights) = footings(
            self.world,
            self.terrain,
            tile,
            movement_of(self.world.get(serial)?),
        ) else {
            return Some(tile);
        };
        let nearest = heights.into_iter().min_by_key(|z| z.abs_diff(tile.z));
        nearest
            .filter(|z| z.abs_diff(tile.z) <= STEP_HEIGHT)
            .map(|z| Place { z, ..tile })
    }

    fn is_within_leash(&mut self, serial: Serial, from: Place, to: Place) -> bool {
        let Some(creature) = self.world.get(serial) else {
            return false;
        };
        let own_home: Option<Place> = creature.state.get(HOME);
        let spawner = creature.spawner.and_then(|spawner| self.spawner(spawner));
        let home = own_home
            .or(spawner.as_ref().map(|spawner| spawner.place))
            .unwrap_or_else(|| {
                self.world
                    .update(serial, |creature| creature.state.set(HOME, from));
                from
            });
        let is_inside = match spawner {
            Some(spawner) => match (spawner.rule.walking_range, &spawner.rule.area) {
                (Some(range), _) | (None, &SpawnArea::Around(range)) => home.is_within(range, to),
                (None, _) => spawner.area.first_near(to, 0).is_some(),
            },
            None => home.is_within(FREE_RANGE, to),
        };
        // One that appeared beyond its range may still head home.
        is_inside || home.distance(to) < home.distance(from)
    }

    /// Moves an entity, and keeps the schedule up with it.
    pub(super) fn relocate(&mut self, serial: Serial, from: Place, to: Place) {
        if self.world.get(serial).is_some_and(has_brain) {
            self.schedule().brains.relocate(serial, from, to);
        }
        if self.thinker == Some(serial) {
            touch::move_untouched(self.world, serial, to);
        } else {
            self.world.update(serial, |entity| entity.place = to);
        }
    }
}
