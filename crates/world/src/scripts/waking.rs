//! Which brains run, and when.

use shardwright_content::Place;

use super::brain::{NOTICING_RANGE, Occasion, Speech};
use super::script_name;
use crate::simulation::ACTIVE_RANGE;
use crate::{Event, Serial, Simulation, keys};

const HEARING_RANGE: u32 = 12;
/// Creatures that answer each other would otherwise say more with every tick.
const MOST_OVERHEARD: usize = 16;

impl Simulation<'_> {
    /// Has something speak, and says whether it exists. Brains hear it when they next run.
    pub(crate) fn speak(&mut self, speaker: Serial, text: &str) -> bool {
        let Some(place) = self.world.get(speaker).map(|entity| entity.place) else {
            return false;
        };
        self.events.push(Event::Spoke {
            serial: speaker,
            text: text.to_owned(),
        });
        let listeners: Vec<Serial> = self.schedule().brains.near(place, HEARING_RANGE).collect();
        for listener in listeners {
            if listener == speaker || !self.is_awake(listener) {
                continue;
            }
            let heard = self.runtime.scripts.overheard.entry(listener).or_default();
            if heard.len() < MOST_OVERHEARD {
                heard.push(Speech {
                    speaker,
                    text: text.to_owned(),
                    place,
                });
            }
        }
        true
    }

    /// A brain sleeps while no player is near.
    fn is_awake(&self, creature: Serial) -> bool {
        let players = &self.world.layers().players;
        self.world
            .get(creature)
            .is_some_and(|creature| players.near(creature.place, ACTIVE_RANGE).next().is_some())
    }

    /// Lets the brains around some places notice and hear at once, without a turn of their loops.
    pub(crate) fn let_brains_react(&mut self, places: &[Place]) {
        let brains = &self.schedule().brains;
        let mut reacting: Vec<Serial> = places
            .iter()
            .flat_map(|&place| brains.near(place, NOTICING_RANGE))
            .collect();
        reacting.extend(self.runtime.scripts.overheard.keys());
        self.run_brains(reacting, Occasion::Reaction);
    }

    /// Gives every brain near a player its turn, and says whether there was any.
    pub(crate) fn think(&mut self) -> bool {
        self.ensure_schedule();
        let mut awake = Vec::new();
        if let Some(schedule) = &self.runtime.schedule
            && !schedule.brains.is_empty()
        {
            let players = self.world.layers().players.serials();
            for player in players.filter_map(|serial| self.world.get(serial)) {
                awake.extend(schedule.brains.near(player.place, ACTIVE_RANGE));
            }
        }
        self.run_brains(awake, Occasion::Tick)
    }

    /// Runs each of some brains once, in order of serial, and says whether there was any.
    fn run_brains(&mut self, mut serials: Vec<Serial>, occasion: Occasion) -> bool {
        serials.sort_unstable();
        serials.dedup();
        serials.retain(|serial| !self.runtime.scripts.stopped.contains(serial));
        // What these brains say now is heard the next time, so no conversation can go on for ever.
        let mut overheard = std::mem::take(&mut self.runtime.scripts.overheard);
        if serials.is_empty() {
            return false;
        }
        self.run_hooks(|host| {
            for serial in serials {
                if host.is_stale() {
                    break;
                }
                let heard = overheard.remove(&serial).unwrap_or_default();
                host.with_brain(serial, |brain| {
                    host.run_brain(serial, brain, &heard, occasion)
                });
            }
        });
        true
    }

    /// Calls the brain of a creature that is about to die.
    pub(crate) fn call_death_hook(&mut self, serial: Serial, by: Option<Serial>) {
        let Some(dying) = self.world.get(serial) else {
            return;
        };
        if script_name(dying, keys::BRAIN).is_none()
            || self.runtime.scripts.stopped.contains(&serial)
        {
            return;
        }
        let place = dying.place;
        self.run_hooks(|host| {
            host.with_brain(serial, |brain| {
                host.announce_death(serial, brain, place, by)
            });
        });
    }
}
