//! A world alive: players, the clock, doors, deaths and scripts.

mod clock;
mod doors;
mod event;
mod objects;
mod players;
mod walking;

use std::collections::BTreeSet;
use std::rc::Rc;

pub use event::{Event, Refusal};
use rustc_hash::FxHashMap;
use shardwright_content::{Content, Place, Trigger};
use shardwright_terrain::Terrain;

use crate::scripts::Scripts;
use crate::spawning::{Census, NEXT_SPAWN, Spawner};
use crate::{Client, Entity, EntityKind, Serial, SpatialIndex, World, door};

/// How near a player must be for a spawner to refill and a brain to think.
pub(crate) const ACTIVE_RANGE: u32 = 32;
/// The clock at which a corpse is gone.
const DECAYS_AT: &str = "decays_at";

/// What a [`Simulation`] keeps from one call to the next, and works out anew when it has to: the timers in order, and
/// the scripts. Replace it with the default whenever the world or the content is changed by anything else.
#[derive(Default)]
pub struct Runtime {
    pub(crate) schedule: Option<Schedule>,
    pub(crate) scripts: Scripts,
}

/// Indexes over what the entities' own state already says.
#[derive(Default)]
pub(crate) struct Schedule {
    timers: BTreeSet<(u64, Serial)>,
    spawners: FxHashMap<Serial, Rc<Spawner>>,
    /// Kept up as members come and go, since counting again reads them all.
    censuses: FxHashMap<Serial, Census>,
    proximity_spawners: SpatialIndex,
    widest_trigger: u32,
    pub brains: SpatialIndex,
}

/// A world with the content and terrain that it lives by. Everything that a player or a builder can do is a method.
pub struct Simulation<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) content: &'a Content,
    terrain: Option<&'a Terrain>,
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
        let (terrain, lacks_terrain) = (client.terrain(), matches!(client, Client::Unavailable));
        Simulation {
            world,
            content,
            terrain,
            lacks_terrain,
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
        let outside = || Refusal(format!("{} is outside the facet", facets.describe(place)));
        facets.contains(place).then_some(()).ok_or_else(outside)
    }

    pub(crate) fn schedule(&mut self) -> &mut Schedule {
        if self.runtime.schedule.is_none() {
            self.runtime.schedule = Some(Schedule::of(self.world));
            let spawners: Vec<Serial> = self
                .world
                .of_kind(EntityKind::Spawner)
                .map(|it| it.serial)
                .collect();
            spawners
                .into_iter()
                .for_each(|spawner| self.start_delay_if_idle(spawner));
        }
        self.runtime.schedule.get_or_insert_default()
    }

    /// Sets the one timer that an entity can have.
    fn set_timer(&mut self, serial: Serial, key: &str, due: u64) {
        self.world
            .update(serial, |entity| entity.state.set(key, due));
        self.schedule().timers.insert((due, serial));
    }

    /// Tells the schedule of an entity that has just entered the world, and of its companions.
    fn welcome(&mut self, serial: Serial) {
        let Some(schedule) = &mut self.runtime.schedule else {
            return;
        };
        let newcomers = self
            .world
            .get(serial)
            .into_iter()
            .chain(self.world.children(serial));
        newcomers
            .filter(|it| has_brain(it))
            .for_each(|it| schedule.brains.insert(it.serial, it.place));
    }
}

impl Schedule {
    fn of(world: &World) -> Schedule {
        let mut schedule = Schedule::default();
        for entity in world.entities() {
            schedule
                .timers
                .extend(timer_of(entity).map(|due| (due, entity.serial)));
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

fn timer_of(entity: &Entity) -> Option<u64> {
    match entity.kind {
        EntityKind::Spawner => entity.state.get(NEXT_SPAWN),
        EntityKind::Door => entity.state.get(door::CLOSES_AT),
        EntityKind::Item => entity.state.get(DECAYS_AT),
        _ => None,
    }
}

fn has_brain(entity: &Entity) -> bool {
    entity.kind == EntityKind::Mobile
        && !entity.held
        && crate::scripts::script_name(entity, "brain").is_some()
}
