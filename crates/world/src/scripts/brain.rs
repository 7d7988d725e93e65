//! Brains: when they wake, what they notice, and their loops.

use mlua::{Function, Table, Thread, Value};
use serde_json::{Value as Json, json};
use shardwright_content::Place;

use super::bridge::point;
use super::{Host, script_name, start_of};
use crate::simulation::ACTIVE_RANGE;
use crate::spawning::touch::BRAIN_BEGUN;
use crate::{Entity, EntityKind, Event, Serial, Simulation};

const HEARING_RANGE: u32 = 12;
const NOTICING_RANGE: u32 = 3;
const DEFAULT_SLEEP: u64 = 250;
/// The clock moves a second at a time, so a loop that sleeps less catches up, by this many turns at most.
const TURNS_A_TICK: usize = 10;
/// Creatures that answer each other would otherwise say more with every tick.
const MOST_OVERHEARD: usize = 16;

pub(super) struct Brain {
    script: Table,
    /// Its loop and where that is defined, until it returns.
    thread: Option<(Thread, String)>,
    wakes_at: u64,
    /// The mobiles that it has noticed and that have not left.
    in_range: Vec<Serial>,
}

#[derive(Clone)]
pub(super) struct Speech {
    speaker: Serial,
    text: String,
    place: Place,
}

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
        for listener in self
            .awake_brains(place, HEARING_RANGE)
            .into_iter()
            .filter(|&listener| listener != speaker)
        {
            let heard = self.runtime.scripts.overheard.entry(listener).or_default();
            heard.extend((heard.len() < MOST_OVERHEARD).then(|| Speech {
                speaker,
                text: text.to_owned(),
                place,
            }));
        }
        true
    }

    fn awake_brains(&mut self, place: Place, range: u32) -> Vec<Serial> {
        let near: Vec<Serial> = self.schedule().brains.near(place, range).collect();
        let has_player_near = |it: &&Entity| {
            self.world
                .layers()
                .players
                .near(it.place, ACTIVE_RANGE)
                .next()
                .is_some()
        };
        self.world
            .sorted(near.into_iter())
            .into_iter()
            .filter(has_player_near)
            .map(|it| it.serial)
            .collect()
    }

    /// Lets the brains around some places notice and hear at once, without a turn of their loops.
    pub(crate) fn let_brains_react(&mut self, places: &[Place]) {
        let brains = &self.schedule().brains;
        let mut reacting: Vec<Serial> = places
            .iter()
            .flat_map(|&place| brains.near(place, NOTICING_RANGE))
            .collect();
        reacting.extend(self.runtime.scripts.overheard.keys());
        self.run_brains(reacting, false);
    }

    /// Gives every brain near a player its turn, and says whether there was any.
    pub(crate) fn think(&mut self) -> bool {
        let awake = if self.schedule().brains.is_empty() {
            Vec::new()
        } else {
            let players = self
                .world
                .layers()
                .players
                .serials()
                .filter_map(|player| self.world.get(player));
            let brains = self
                .runtime
                .schedule
                .iter()
                .map(|schedule| &schedule.brains);
            players
                .flat_map(|player| {
                    brains
                        .clone()
                        .flat_map(|it| it.near(player.place, ACTIVE_RANGE))
                })
                .collect()
        };
        self.run_brains(awake, true)
    }

    fn run_brains(&mut self, mut serials: Vec<Serial>, with_loops: bool) -> bool {
        serials.sort_unstable();
        serials.dedup();
        serials.retain(|serial| !self.runtime.scripts.stopped.contains(serial));
        let mut overheard = std::mem::take(&mut self.runtime.scripts.overheard);
        if !serials.is_empty() {
            self.run_hooks(|host| {
                for &serial in serials.iter().take_while(|_| !host.is_stale()) {
                    let heard = overheard.remove(&serial).unwrap_or_default();
                    host.with_brain(serial, |brain| {
                        host.notice(serial, brain)?;
                        heard
                            .iter()
                            .try_for_each(|speech| host.hear(serial, brain, speech))?;
                        if with_loops {
                            host.take_turn(serial, brain)
                        } else {
                            Some(())
                        }
                    });
                }
            });
        }
        !serials.is_empty()
    }

    /// Calls the brain of a creature that is about to die.
    pub(crate) fn tell_of_death(&mut self, serial: Serial, by: Option<Serial>) {
        let dying = self
            .world
            .get(serial)
            .filter(|it| script_name(it, "brain").is_some());
        let Some(place) = dying
            .filter(|_| !self.runtime.scripts.stopped.contains(&serial))
            .map(|it| it.place)
        else {
            return;
        };
        let data = json!({ "mobile_id": serial, "map_id": place.facet, "location": point(place) });
        self.run_hooks(|host| {
            host.with_brain(serial, |brain| {
                let general = host.call(
                    &brain.script,
                    &["on_event"],
                    &[json!("death"), json!(by.unwrap_or_default()), data.clone()],
                );
                went_well(
                    general.or_else(|| host.call(&brain.script, &["on_death"], &[json!(by), data])),
                )
            });
        });
    }
}

/// None if a hook was called and failed.
fn went_well(called: Option<bool>) -> Option<()> {
    (called != Some(false)).then_some(())
}

impl Host<'_, '_, '_> {
    /// Runs `work` on a creature's brain, starting it if need be. If that gives none, the brain is stopped.
    fn with_brain(&self, serial: Serial, work: impl FnOnce(&mut Brain) -> Option<()>) {
        let known = self
            .simulation
            .borrow_mut()
            .runtime
            .scripts
            .brains
            .remove(&serial);
        let outer = self.simulation.borrow_mut().thinker.replace(serial);
        let survivor = known
            .or_else(|| self.start_brain(serial))
            .and_then(|mut brain| work(&mut brain).map(|()| brain));
        self.simulation.borrow_mut().thinker = outer;
        let scripts = &mut self.simulation.borrow_mut().runtime.scripts;
        match survivor {
            Some(brain) => _ = scripts.brains.insert(serial, brain),
            None => _ = scripts.stopped.insert(serial),
        }
    }

    fn start_brain(&self, serial: Serial) -> Option<Brain> {
        let creature = self.simulation.borrow().world.get(serial)?.clone();
        let script = self.script("ai", &script_name(&creature, "brain")?)?;
        if !creature.state.flag(BRAIN_BEGUN) {
            self.simulation
                .borrow_mut()
                .world
                .update(serial, |creature| creature.state.set(BRAIN_BEGUN, true));
            self.own_hook_or_event(&script, "spawn", serial, None, self.spawn_data(&creature))?;
        }
        let thread = script
            .raw_get::<Function>("brain_loop")
            .ok()
            .and_then(|body| {
                let start = start_of(&body);
                self.engine
                    .lua
                    .create_thread(body)
                    .map_err(|error| self.fail(&error, &start))
                    .ok()
                    .map(|thread| (thread, start))
            });
        (!self.is_stale()).then_some(Brain {
            script,
            thread,
            wakes_at: 0,
            in_range: Vec::new(),
        })
    }

    fn spawn_data(&self, creature: &Entity) -> Json {
        let simulation = self.simulation.borrow();
        let spawner = creature
            .spawner
            .and_then(|spawner| simulation.world.get(spawner));
        let introduction = creature
            .spawner
            .and_then(|spawner| simulation.introduction_of(spawner));
        let of_spawner = |key| introduction.and_then(|props| props.get::<Json>(key));
        json!({
            "mobile_id": creature.serial, "map_id": creature.place.facet, "location": point(creature.place),
            "entry_name": creature.state.get::<Json>("spawn_name"),
            "spawner_guid": of_spawner("guid"), "spawner_name": of_spawner("name"),
            "spawner_location": spawner.map(|spawner| point(spawner.place)),
            "home_range": of_spawner("home_range"),
            "walking_range": of_spawner("walking_range").or_else(|| of_spawner("home_range")),
            "team": of_spawner("team").unwrap_or(json!(0)),
        })
    }

    /// Calls a hook that has its own function, with `on_event` for a script that lacks it.
    fn own_hook_or_event(
        &self,
        script: &Table,
        event: &str,
        serial: Serial,
        source: Option<Serial>,
        data: Json,
    ) -> Option<()> {
        let arguments: Vec<Json> = [serial]
            .into_iter()
            .chain(source)
            .map(|it| json!(it))
            .chain([data.clone()])
            .collect();
        let own = self.call(script, &[&format!("on_{event}"), event], &arguments);
        went_well(own.or_else(|| {
            self.call(
                script,
                &["on_event"],
                &[json!(event), json!(source.unwrap_or_default()), data],
            )
        }))
    }

    fn notice(&self, serial: Serial, brain: &mut Brain) -> Option<()> {
        let now_in_range: Vec<Serial> = {
            let world = &self.simulation.borrow().world;
            let (place, layers) = (world.get(serial)?.place, world.layers());
            let near = [&layers.mobiles, &layers.players]
                .into_iter()
                .flat_map(|layer| layer.near(place, NOTICING_RANGE));
            let mut near: Vec<Serial> = near.filter(|&other| other != serial).collect();
            near.sort_unstable();
            near
        };
        let before = std::mem::replace(&mut brain.in_range, now_in_range);
        for (event, these, but_not) in [
            ("out_range", &before, &brain.in_range),
            ("in_range", &brain.in_range, &before),
        ] {
            for &other in these
                .iter()
                .filter(|other| but_not.binary_search(other).is_err())
            {
                let data = self.simulation.borrow().world.get(other).map(|source| {
                    json!({
                        "source_mobile_id": other, "source_name": source.label(), "range": NOTICING_RANGE,
                        "source_is_player": source.kind == EntityKind::Player,
                        "map_id": source.place.facet, "location": point(source.place),
                    })
                });
                let gone = || json!({ "source_mobile_id": other, "source_is_player": false, "range": NOTICING_RANGE });
                self.own_hook_or_event(
                    &brain.script,
                    event,
                    serial,
                    Some(other),
                    data.unwrap_or_else(gone),
                )?;
            }
        }
        Some(())
    }

    fn hear(
        &self,
        serial: Serial,
        brain: &Brain,
        Speech {
            speaker,
            text,
            place,
        }: &Speech,
    ) -> Option<()> {
        let data = json!({
            "listener_npc_id": serial, "speaker_id": speaker, "text": text, "speech_type": 0,
            "map_id": place.facet, "location": point(*place),
        });
        let own = || {
            let arguments = json!([
                serial,
                speaker,
                text,
                0,
                place.facet,
                place.x,
                place.y,
                place.z
            ]);
            self.call(&brain.script, &["on_speech"], arguments.as_array()?)
        };
        went_well(
            self.call(
                &brain.script,
                &["on_event"],
                &[json!("speech_heard"), json!(speaker), data],
            )
            .or_else(own),
        )
    }

    fn take_turn(&self, serial: Serial, brain: &mut Brain) -> Option<()> {
        let now = self.simulation.borrow().world.header.clock;
        // Time spent asleep, with no player near, is not made up for.
        if brain.wakes_at + 1000 <= now {
            brain.wakes_at = now;
        }
        for _ in 0..TURNS_A_TICK {
            let Some((thread, start)) = brain.thread.as_ref().filter(|_| brain.wakes_at <= now)
            else {
                break;
            };
            let slept: Value = self
                .engine
                .allow_call()
                .and_then(|()| thread.resume(serial.0))
                .map_err(|error| self.fail(&error, start))
                .ok()?;
            let sleep = slept
                .as_u32()
                .map(u64::from)
                .or(slept.as_f64().map(|ms| ms.min(u32::MAX.into()) as u64));
            brain.wakes_at += sleep.filter(|ms| *ms > 0).unwrap_or(DEFAULT_SLEEP);
            if !thread.is_resumable() {
                brain.thread = None;
            }
        }
        Some(())
    }
}
