//! The world's clock, and the spawners that go by it.

use std::rc::Rc;
use std::time::Duration;

use shardwright_content::{Place, Trigger};

use super::{ACTIVE_RANGE, Event, Simulation, timer_of};
use crate::spawning::{Ground, Membership, Site, Spawner};
use crate::{Entity, EntityKind, Props, Serial, keys};

/// The milliseconds in one tick of the clock.
pub(crate) const TICK: u64 = 1000;

impl Simulation<'_> {
    /// Advances the clock by one second: spawners refill, doors close, corpses decay and brains
    /// think.
    pub fn tick(&mut self) {
        self.wait(Duration::from_millis(TICK));
    }

    /// As many ticks as there are whole seconds in `time`. Those in which nothing can happen cost
    /// nothing.
    pub fn wait(&mut self, time: Duration) {
        self.ensure_schedule();
        let milliseconds = time.as_secs().saturating_mul(TICK);
        let end = self.world.header.clock.saturating_add(milliseconds);
        let mut ground = Ground::new(self.terrain);
        // Whether a brain is awake is only known once the brains have had a turn.
        let mut is_any_brain_awake = true;
        while self.world.header.clock < end {
            let next_tick = self.world.header.clock.saturating_add(TICK);
            self.world.header.clock = if is_any_brain_awake {
                next_tick
            } else {
                // No player moves during a wait, so only a timer can make anything happen, and the
                // clock jumps straight to the next one.
                let next_timer = self.schedule().timers.first().map_or(end, |(due, _)| *due);
                next_timer.max(next_tick).min(end)
            };
            self.fire_due_timers(&mut ground);
            is_any_brain_awake = self.think();
        }
    }

    /// Fires the timers that are due: the earliest first, and those of one moment in order of
    /// serial.
    fn fire_due_timers(&mut self, ground: &mut Ground) {
        let now = self.world.header.clock;
        while let Some(&(due, serial)) = self.schedule().timers.first()
            && due <= now
        {
            self.schedule().timers.pop_first();
            self.fire(due, serial, ground);
        }
    }

    fn fire(&mut self, due: u64, serial: Serial, ground: &mut Ground) {
        let Some(entity) = self.world.get(serial) else {
            return;
        };
        // A timer that was stopped or set anew leaves its old entry in the schedule.
        if timer_of(entity) != Some(due) {
            return;
        }
        if entity.kind != EntityKind::Spawner {
            // A door is about to move or a corpse to go, so what `ground` has cached will be wrong.
            *ground = Ground::new(ground.terrain);
        }
        match entity.kind {
            EntityKind::Door => self.close_unless_blocked(serial),
            EntityKind::Spawner => self.end_delay(serial, ground),
            _ => {
                self.remove_and_free_slot(serial);
                self.events.push(Event::Decayed { serial });
            }
        }
    }

    /// A spawner that is still in the world. The schedule keeps those that were removed.
    pub(super) fn spawner(&mut self, serial: Serial) -> Option<Rc<Spawner>> {
        let spawner = self.schedule().spawners.get(&serial)?.clone();
        self.world.get(serial).is_some().then_some(spawner)
    }

    /// What a spawner tells the brains of its creatures about itself.
    pub(crate) fn spawner_props_for_brains(&self, spawner: Serial) -> Option<&Props> {
        let spawner = self.runtime.schedule.as_ref()?.spawners.get(&spawner)?;
        spawner.props_for_brains(self.world)
    }

    /// Refills a timed spawner if a player is there to see it, and starts its next delay.
    fn end_delay(&mut self, serial: Serial, ground: &Ground) {
        self.world
            .update(serial, |spawner| spawner.state.remove(keys::NEXT_SPAWN));
        let Some(spawner) = self.spawner(serial) else {
            return;
        };
        // A proximity spawner's delay only keeps it from being set off again.
        if spawner.rule.trigger != Trigger::Timer {
            return;
        }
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

    /// Tells a spawner that a member has left it. `member` is a copy from before it left.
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
        let rule = &spawner.rule;
        let mut rng = spawner.rng(self.world, "delay");
        let seconds = rng.between(rule.min_delay.into(), rule.max_delay.into());
        // A timer that was due at once would fire again and again within one tick.
        let delay = seconds.max(1).cast_unsigned() * TICK;
        self.set_timer(spawner.serial, keys::NEXT_SPAWN, delay);
    }

    fn refill(&mut self, spawner: &Spawner, ground: &Ground) {
        // Without the client files that the shard counts on, creatures would appear in walls.
        if self.lacks_terrain || spawner.is_full(self.world) {
            return;
        }
        // A group comes back all at once, and only when the last of it is gone.
        if spawner.rule.group && self.world.member_count(spawner.serial) > 0 {
            return;
        }
        let per_pool = if spawner.rule.group {
            u32::MAX
        } else {
            spawner.rule.per_refill.unwrap_or(1)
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
            self.register_brains(serial);
            self.events.push(Event::Spawned {
                serial,
                spawner: spawner.serial,
            });
        }
    }

    /// Sets off the proximity spawners whose range a player has just entered.
    pub(super) fn trigger_proximity_spawners(&mut self, from: Option<Place>, to: Place) {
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
