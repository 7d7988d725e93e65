//! The world's clock, and the spawners that go by it.

use std::rc::Rc;
use std::time::Duration;

use shardwright_content::{Place, Trigger};

use super::{ACTIVE_RANGE, Event, Simulation, timer_of};
use crate::spawning::{NEXT_SPAWN, Site, Spawner};
use crate::{EntityKind, Serial};

/// The clock ticks once a second.
pub(super) const TICK: u64 = 1000;

impl Simulation<'_> {
    /// Advances the clock by one second: spawners refill, doors close, corpses decay and brains think.
    pub fn tick(&mut self) {
        self.wait(Duration::from_millis(TICK));
    }

    /// As many ticks as there are whole seconds in `time`. Those in which nothing can happen cost nothing.
    pub fn wait(&mut self, time: Duration) {
        self.schedule();
        let end = self
            .world
            .header
            .clock
            .saturating_add(time.as_secs().saturating_mul(TICK));
        let mut is_thinking = true;
        while self.world.header.clock < end {
            let next = self.world.header.clock.saturating_add(TICK);
            let next_timer = self.schedule().timers.first().map_or(end, |(due, _)| *due);
            let now = if is_thinking {
                next
            } else {
                next_timer.max(next).min(end)
            };
            self.world.header.clock = now;
            while let Some(&(due, serial)) = self
                .schedule()
                .timers
                .first()
                .filter(|(due, _)| *due <= now)
            {
                self.schedule().timers.pop_first();
                self.fire(due, serial);
            }
            is_thinking = self.think();
        }
    }

    fn fire(&mut self, due: u64, serial: Serial) {
        // A timer that was stopped or set anew leaves its old entry behind.
        let Some(entity) = self
            .world
            .get(serial)
            .filter(|entity| timer_of(entity) == Some(due))
        else {
            return;
        };
        match entity.kind {
            EntityKind::Door => self.close_unless_blocked(serial),
            EntityKind::Spawner => self.end_delay(serial),
            _ => {
                self.take_out(serial);
                self.events.push(Event::Decayed { serial });
            }
        }
    }

    pub(super) fn spawner(&mut self, serial: Serial) -> Option<Rc<Spawner>> {
        self.schedule()
            .spawners
            .get(&serial)
            .cloned()
            .filter(|_| self.world.get(serial).is_some())
    }

    fn end_delay(&mut self, serial: Serial) {
        self.world
            .update(serial, |spawner| spawner.state.remove(NEXT_SPAWN));
        let Some(spawner) = self
            .spawner(serial)
            .filter(|it| it.rule.trigger == Trigger::Timer)
        else {
            return;
        };
        let players = &self.world.layers().players;
        let mut reach = spawner
            .bounds
            .iter()
            .map(|bounds| bounds.rect.widened(ACTIVE_RANGE));
        if reach.any(|area| players.within(spawner.place.facet, area).next().is_some()) {
            self.refill(&spawner);
        }
        self.start_delay_if_idle(serial);
    }

    /// Tells a spawner that one of its members has left it.
    pub(super) fn free_slot(&mut self, spawner: Serial) {
        self.schedule().censuses.remove(&spawner);
        self.start_delay_if_idle(spawner);
    }

    /// Starts the delay of a timed spawner that has room and is not waiting already.
    pub(super) fn start_delay_if_idle(&mut self, serial: Serial) {
        if let Some(spawner) = self.spawner(serial)
            && spawner.rule.trigger == Trigger::Timer
            && !self.is_waiting(serial)
            && !spawner.is_full(self.world)
        {
            self.start_delay(&spawner);
        }
    }

    fn is_waiting(&self, spawner: Serial) -> bool {
        self.world.get(spawner).and_then(timer_of).is_some()
    }

    fn start_delay(&mut self, spawner: &Spawner) {
        let seconds = spawner
            .rng(self.world, "delay")
            .between(spawner.rule.min_delay.into(), spawner.rule.max_delay.into());
        let due = self
            .world
            .header
            .clock
            .saturating_add(seconds.max(1).cast_unsigned() * TICK);
        self.set_timer(spawner.serial, NEXT_SPAWN, due);
    }

    fn refill(&mut self, spawner: &Spawner) {
        // Without the client files that the shard counts on, creatures would appear in walls.
        if self.lacks_terrain || spawner.is_full(self.world) {
            return;
        }
        let per_pool = match spawner.rule.group {
            true if self.world.member_count(spawner.serial) > 0 => return,
            true => u32::MAX,
            false => spawner.rule.per_refill.unwrap_or(1),
        };
        let known = self.schedule().censuses.remove(&spawner.serial);
        let mut census = known.unwrap_or_else(|| spawner.census(self.world).0);
        let rolled = spawner.roll(
            &mut census,
            per_pool,
            self.world,
            self.content,
            self.terrain,
        );
        let (count, mut site) = (rolled.len(), Site::new(spawner, self.terrain, self.world));
        let placed = spawner.place(rolled, &mut site, self.world);
        if placed.len() == count {
            self.schedule().censuses.insert(spawner.serial, census);
        }
        for serial in placed {
            self.welcome(serial);
            self.events.push(Event::Spawned {
                serial,
                spawner: spawner.serial,
            });
        }
    }

    /// Sets off the proximity spawners whose range a player has just entered.
    pub(super) fn trip_spawners(&mut self, from: Option<Place>, to: Place) {
        let schedule = self.schedule();
        let mut near: Vec<Serial> = schedule
            .proximity_spawners
            .near(to, schedule.widest_trigger)
            .collect();
        near.sort_unstable();
        for serial in near {
            if let Some(spawner) = self.spawner(serial)
                && let Trigger::Proximity(range) = spawner.rule.trigger
                && spawner.place.is_within(range, to)
                && !from.is_some_and(|from| spawner.place.is_within(range, from))
                && !self.is_waiting(serial)
                && !spawner.is_full(self.world)
            {
                self.refill(&spawner);
                self.start_delay(&spawner);
            }
        }
    }
}
