//! How creatures walk.

use shardwright_content::{Offset, Place, SpawnArea};

use super::{Event, Simulation, has_brain};
use crate::spawning::{at_nearest_height, footings, movement_of, touch};
use crate::{EntityKind, Serial, door, keys, teleporter};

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
    /// Has a creature take one step, north for direction 0 and then clockwise. It does not step
    /// into a wall or a closed door, or further out of its walking range. Says whether it moved.
    pub fn step(&mut self, serial: Serial, direction: u8) -> bool {
        let from = match self.world.get(serial) {
            Some(creature) if creature.kind == EntityKind::Mobile && !creature.held => {
                creature.place
            }
            _ => return false,
        };
        let (x, y) = DIRECTIONS[usize::from(direction % 8)];
        let Some(to) = self.footing(serial, from.moved(Offset::new(x, y, 0))) else {
            return false;
        };
        if !self.is_within_walking_range(serial, from, to) {
            return false;
        }
        self.relocate(serial, from, to);
        self.events.push(Event::Moved { serial, from, to });

        let pads = self.world.sorted(self.world.layers().teleporters.at(to));
        if pads.into_iter().any(teleporter::takes_creatures)
            && let Some(pad) = self.pad_under(serial, to)
        {
            self.teleport(serial, pad);
        }
        true
    }

    /// Where a creature ends up if it steps onto a tile; none if it cannot.
    fn footing(&self, serial: Serial, tile: Place) -> Option<Place> {
        if !self.world.header.facets.contains(tile)
            || door::in_doorway(self.world, tile).any(|door| !door.is_open_door())
        {
            return None;
        }
        let movement = movement_of(self.world.get(serial)?);
        let Some(heights) = footings(self.world, self.terrain, tile, movement) else {
            // Without terrain the world is flat.
            return Some(tile);
        };
        at_nearest_height(tile, heights).filter(|place| place.z.abs_diff(tile.z) <= STEP_HEIGHT)
    }

    fn is_within_walking_range(&mut self, serial: Serial, from: Place, to: Place) -> bool {
        let Some(creature) = self.world.get(serial) else {
            return false;
        };
        let own_home: Option<Place> = creature.state.get(keys::HOME);
        let spawner = creature.spawner.and_then(|spawner| self.spawner(spawner));
        let home = match (own_home, &spawner) {
            (Some(home), _) => home,
            (None, Some(spawner)) => spawner.place,
            (None, None) => {
                // A creature that was added by hand is at home where it takes its first step.
                self.world
                    .update(serial, |creature| creature.state.set(keys::HOME, from));
                from
            }
        };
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
        // A creature that walks by itself still follows its template. One that is moved does not.
        if self.thinker == Some(serial) {
            touch::move_untouched(self.world, serial, to);
        } else {
            self.world.update(serial, |entity| entity.place = to);
        }
    }
}
