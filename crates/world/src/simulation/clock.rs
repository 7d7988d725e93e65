//! The world's clock, and the spawners that go by it.

use std::rc::Rc;
use std::time::Duration;

use shardwright_content::{Place, Trigger};

use super::{ACTIVE_RANGE, Event, Simulation, timer_of};
use crate::spawning::{Ground, Membership, NEXT_SPAWN, Site, Spawner};
use crate::{Entity, EntityKind, Props, Serial};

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
        let mut ground = Ground::new(self.terrain);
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
                self.fire(due, serial, &mut ground);
            }
            is_thinking = self.think();
        }
    }

    fn fire(&mut self, due: u64, serial: Serial, ground: &mut Ground) {
        // A timer that was stopped or set anew leaves its old entry behind.
        let Some(entity) = self
            .world
            .get(serial)
            .filter(|entity| timer_of(entity) == Some(due))
        else {
            return;
        };
        if entity.kind != EntityKind::Spawner {
            // A door is about to move, or a corpse to go.
            *ground = Ground::new(ground.terrain);
        }
        match entity.kind {
            EntityKind::Door => self.close_unless_blocked(serial),
            EntityKind::Spawner => self.end_delay(serial, ground),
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

    /// What a spawner tells the brains of its creatures about itself.
    pub(crate) fn introduction_of(&self, spawner: Serial) -> Option<&Props> {
        let spawner = self.runtime.schedule.as_ref()?.spawners.get(&spawner)?;
        spawner.introduction(self.world)
    }

    fn end_delay(&mut self, serial: Serial, ground: &Ground) {
        self.world
            .update(serial, |spawner| spawner.state.remove(NEXT_SPAWN));
        let Some(spawner) = self
            .spawner(serial)
            .filter(|it| it.rule.trigger == Trigger::Timer)
        else {
            return;
        };
        if self.has_player_near(&spawner) {
            self.refill(&spawner, ground);
        }
        self.start_delay_if_idle(serial);
    }

    fn has_player_near(&self, spawner: &Spawner) -> bool {
        let Some(hull) = spawner.area.hull() else {
            return false;
        };
        let players = &self.world.layers().players;
        players
            .within(spawner.place.facet, hull.widened(ACTIVE_RANGE))
            .filter_map(|player| self.world.get(player))
            .any(|player| {
                spawner
                    .area
                    .first_near(player.place, ACTIVE_RANGE)
                    .is_some()
            })
    }

    /// Tells a spawner that one of its members, given as it was, has left it.
    pub(super) fn free_slot(&mut self, member: &Entity) {
        let Some(spawner) = member.spawner.and_then(|spawner| self.spawner(spawner)) else {
            return;
        };
        let alive = self.world.member_count(spawner.serial);
        // A leader's slot is not freed if a follower has taken it over.
        if let Some(census) = self.schedule().censuses.get_mut(&spawner.serial)
            && census.alive() > alive
        {
            census.release(spawner.slot_of(&Membership::of(member)));
        }
        self.start_delay_if_idle(spawner.serial);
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

    fn refill(&mut self, spawner: &Spawner, ground: &Ground) {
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
        // A census leaves out members for whom there is no room, and one of those may fit by now.
        let mut census = known
            .filter(|census| census.alive() == self.world.member_count(spawner.serial))
            .unwrap_or_else(|| spawner.census(self.world, self.content));
        let rolled = spawner.roll(
            &mut census,
            per_pool,
            self.world,
            self.content,
            self.terrain,
        );
        let mut site = Site::new(spawner, ground, self.world);
        let arrivals = spawner.place(rolled, &mut site, self.world);
        for slot in arrivals.unplaced {
            census.release(slot);
        }
        self.schedule().censuses.insert(spawner.serial, census);
        for serial in arrivals.placed {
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
        let ground = Ground::new(self.terrain);
        for serial in near {
            if let Some(spawner) = self.spawner(serial)
                && let Trigger::Proximity(range) = spawner.rule.trigger
                && spawner.place.is_within(range, to)
                && !from.is_some_and(|from| spawner.place.is_within(range, from))
                && !self.is_waiting(serial)
                && !spawner.is_full(self.world)
            {
                self.refill(&spawner, &ground);
                self.start_delay(&spawner);
            }
        }
    }
}
