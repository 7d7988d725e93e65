//! A world alive: players, the clock, doors, deaths and scripts.

mod clock;
mod doors;
mod event;
mod objects;
mod players;
mod walking;

use std::collections::BTreeSet;
use std::rc::Rc;

pub(crate) use clock::TICK;
pub use event::{Event, Refusal};
use rustc_hash::FxHashMap;
use shardwright_content::{Content, Place, Trigger};
use shardwright_terrain::Terrain;

use crate::scripts::{Scripts, script_name};
use crate::spawning::{Census, Spawner};
use crate::{Client, Entity, EntityKind, Serial, SpatialIndex, World, keys};

/// How near a player must be for a spawner to refill and a brain to think.
pub(crate) const ACTIVE_RANGE: u32 = 32;

/// What a [`Simulation`] keeps from one call to the next: the timers in order, and the scripts.
///
/// All of it is worked out from the world on first use. Replace it with the default whenever
/// anything but the simulation has changed the world or the content.
#[derive(Default)]
pub struct Runtime {
    pub(crate) schedule: Option<Schedule>,
    pub(crate) scripts: Scripts,
}

/// Indexes over what the entities' own state already says.
#[derive(Default)]
pub(crate) struct Schedule {
    /// The clock at which each timer is due, and its entity, soonest first.
    timers: BTreeSet<(u64, Serial)>,
    spawners: FxHashMap<Serial, Rc<Spawner>>,
    /// Kept up as members come and go, since counting again reads them all.
    censuses: FxHashMap<Serial, Census>,
    proximity_spawners: SpatialIndex,
    /// The longest range of any proximity spawner.
    widest_trigger: u32,
    /// The creatures that have a brain.
    pub brains: SpatialIndex,
}

/// A world with the content and terrain that it lives by. Everything that a player or a builder can
/// do is a method.
pub struct Simulation<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) content: &'a Content,
    terrain: Option<&'a Terrain>,
    /// Whether the shard counts on client files that could not be opened.
    lacks_terrain: bool,
    pub(crate) runtime: &'a mut Runtime,
    pub(crate) events: Vec<Event>,
    /// The creature whose brain is running.
    pub(crate) thinker: Option<Serial>,
}

impl<'a> Simulation<'a> {
    /// Brings a world to life.
    pub fn new(
        world: &'a mut World,
        content: &'a Content,
        client: Client<'a>,
        runtime: &'a mut Runtime,
    ) -> Self {
        Simulation {
            world,
            content,
            terrain: client.terrain(),
            lacks_terrain: matches!(client, Client::Unavailable),
            runtime,
            events: Vec::new(),
            thinker: None,
        }
    }

    /// The world.
    pub fn world(&self) -> &World {
        self.world
    }

    /// The content.
    pub fn content(&self) -> &'a Content {
        self.content
    }

    /// What has happened since the last call, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// An entity, or a refusal that says there is none.
    pub fn entity(&self, serial: Serial) -> Result<&Entity, Refusal> {
        self.world
            .get(serial)
            .ok_or_else(|| Refusal(format!("nothing has the serial {serial}")))
    }

    fn entity_of_kind(&self, serial: Serial, kind: EntityKind) -> Result<&Entity, Refusal> {
        let entity = self.entity(serial)?;
        if entity.kind == kind {
            Ok(entity)
        } else {
            Err(Refusal(format!("{entity} is no {}", kind.name())))
        }
    }

    fn require_on_map(&self, place: Place) -> Result<(), Refusal> {
        let facets = &self.world.header.facets;
        if facets.contains(place) {
            Ok(())
        } else {
            Err(Refusal(format!(
                "{} is outside the facet",
                facets.describe(place)
            )))
        }
    }

    /// Builds the schedule if there is none. Call it before changing the world, so that the change
    /// is not counted twice.
    pub(crate) fn ensure_schedule(&mut self) {
        if self.runtime.schedule.is_some() {
            return;
        }
        self.runtime.schedule = Some(Schedule::of(self.world));
        // A spawner that a run left with room has no timer yet.
        let spawners: Vec<Serial> = self
            .world
            .of_kind(EntityKind::Spawner)
            .map(|spawner| spawner.serial)
            .collect();
        for spawner in spawners {
            self.start_delay_if_idle(spawner);
        }
    }

    pub(crate) fn schedule(&mut self) -> &mut Schedule {
        self.ensure_schedule();
        self.runtime.schedule.get_or_insert_default()
    }

    /// Sets the one timer that an entity can have, to fire some milliseconds from now.
    fn set_timer(&mut self, serial: Serial, key: &str, delay: u64) {
        let due = self.world.header.clock.saturating_add(delay);
        self.world
            .update(serial, |entity| entity.state.set(key, due));
        self.schedule().timers.insert((due, serial));
    }

    /// Tells the schedule of an entity that has just entered the world, and of its companions.
    fn register_brains(&mut self, serial: Serial) {
        let Some(schedule) = &mut self.runtime.schedule else {
            return;
        };
        let companions = self.world.children(serial);
        for entity in self.world.get(serial).into_iter().chain(companions) {
            if has_brain(entity) {
                schedule.brains.insert(entity.serial, entity.place);
            }
        }
    }
}

impl Schedule {
    fn of(world: &World) -> Schedule {
        let mut schedule = Schedule::default();
        for entity in world.entities() {
            if let Some(due) = timer_of(entity) {
                schedule.timers.insert((due, entity.serial));
            }
            if has_brain(entity) {
                schedule.brains.insert(entity.serial, entity.place);
            }
            if let Some(spawner) = Spawner::of(entity, world) {
                if let Trigger::Proximity(range) = spawner.rule.trigger {
                    schedule
                        .proximity_spawners
                        .insert(entity.serial, entity.place);
                    schedule.widest_trigger = schedule.widest_trigger.max(range);
                }
                schedule.spawners.insert(entity.serial, Rc::new(spawner));
            }
        }
        schedule
    }
}

/// The clock at which an entity's timer is due, if it has one running.
fn timer_of(entity: &Entity) -> Option<u64> {
    match entity.kind {
        EntityKind::Spawner => entity.state.get(keys::NEXT_SPAWN),
        EntityKind::Door => entity.state.get(keys::DOOR_CLOSES_AT),
        EntityKind::Item => entity.state.get(keys::DECAYS_AT),
        _ => None,
    }
}

fn has_brain(entity: &Entity) -> bool {
    entity.kind == EntityKind::Mobile && !entity.held && script_name(entity, keys::BRAIN).is_some()
}
