//! One creature's brain: its hooks, what it notices, and its loop.

use mlua::{Function, Table, Thread, Value};
use serde_json::{Value as Json, json};
use shardwright_content::Place;

use super::bridge::point;
use super::host::{Failed, Host, start_of};
use super::script_name;
use crate::simulation::TICK;
use crate::{Entity, EntityKind, Serial, World, keys};

pub(super) const NOTICING_RANGE: u32 = 3;
/// The milliseconds that a loop sleeps if it yields no time.
const DEFAULT_SLEEP: u64 = 250;
/// The clock moves a second at a time, so a loop that sleeps less catches up, by this many turns at
/// most.
const TURNS_A_TICK: usize = 10;

pub(super) struct Brain {
    script: Table,
    /// None if the script has no loop, or once that has returned.
    main_loop: Option<Loop>,
    /// The clock at which its loop goes on.
    wakes_at: u64,
    /// The mobiles that it has noticed and that have not left, in order of serial.
    in_range: Vec<Serial>,
}

/// A running `brain_loop`.
struct Loop {
    thread: Thread,
    /// The file and line of its function, for a failure that names no line itself.
    start: String,
}

#[derive(Clone)]
pub(super) struct Speech {
    pub speaker: Serial,
    pub text: String,
    pub place: Place,
}

/// What brains are being run for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    /// Something has happened, and they only notice and hear.
    Reaction,
    /// The clock has ticked, so their loops go on too.
    Tick,
}

impl Host<'_, '_, '_> {
    /// Runs `work` on a creature's brain, starting it if need be. A brain that fails is stopped.
    pub fn with_brain(&self, serial: Serial, work: impl FnOnce(&mut Brain) -> Result<(), Failed>) {
        // The brain is taken out while it runs, because its script calls back into the simulation.
        let running = self.scripts().brains.remove(&serial);
        let outer_thinker = self.simulation.borrow_mut().thinker.replace(serial);
        if let Some(mut brain) = running.or_else(|| self.start_brain(serial))
            && work(&mut brain).is_ok()
        {
            self.scripts().brains.insert(serial, brain);
        } else {
            self.scripts().stopped.insert(serial);
        }
        self.simulation.borrow_mut().thinker = outer_thinker;
    }

    fn start_brain(&self, serial: Serial) -> Option<Brain> {
        let creature = self.simulation.borrow().world.get(serial)?.clone();
        let script = self.script("ai", &script_name(&creature, keys::BRAIN)?)?;
        // Brains start again after a restart, but a creature is only spawned once.
        if !creature.state.flag(keys::BRAIN_BEGUN) {
            self.simulation
                .borrow_mut()
                .world
                .update(serial, |creature| {
                    creature.state.set(keys::BRAIN_BEGUN, true)
                });
            let data = self.spawn_data(&creature);
            self.call_own_hook_or_on_event(&script, "spawn", serial, None, data)
                .ok()?;
        }
        let main_loop = self.start_loop(&script);
        if self.is_stale() {
            return None;
        }
        Some(Brain {
            script,
            main_loop,
            wakes_at: 0,
            in_range: Vec::new(),
        })
    }

    fn start_loop(&self, script: &Table) -> Option<Loop> {
        let body: Function = script.raw_get("brain_loop").ok()?;
        let start = start_of(&body);
        match self.engine.lua.create_thread(body) {
            Ok(thread) => Some(Loop { thread, start }),
            Err(error) => {
                self.fail(&error, &start);
                None
            }
        }
    }

    /// The table that `on_spawn` is given.
    fn spawn_data(&self, creature: &Entity) -> Json {
        let simulation = self.simulation.borrow();
        let spawner = creature
            .spawner
            .and_then(|spawner| simulation.world.get(spawner));
        let spawner_props = creature
            .spawner
            .and_then(|spawner| simulation.spawner_props_for_brains(spawner))
            .cloned()
            .unwrap_or_default();
        let home_range: Option<Json> = spawner_props.get(keys::HOME_RANGE);
        let walking_range = spawner_props
            .get(keys::WALKING_RANGE)
            .or(home_range.clone());
        json!({
            "mobile_id": creature.serial,
            "map_id": creature.place.facet,
            "location": point(creature.place),
            "entry_name": creature.state.get::<Json>(keys::SPAWN_NAME),
            "spawner_guid": spawner_props.get::<Json>(keys::GUID),
            "spawner_name": spawner_props.get::<Json>(keys::NAME),
            "spawner_location": spawner.map(|spawner| point(spawner.place)),
            "home_range": home_range,
            "walking_range": walking_range,
            "team": spawner_props.get(keys::TEAM).unwrap_or(json!(0)),
        })
    }

    /// Calls the hook that takes every event, if the script has it.
    fn call_on_event(
        &self,
        script: &Table,
        event: &str,
        source: Option<Serial>,
        data: Json,
    ) -> Option<Result<(), Failed>> {
        let arguments = [json!(event), json!(source.unwrap_or_default()), data];
        self.call(script, &["on_event"], &arguments)
    }

    /// Calls an event's own hook or, if the script lacks that, `on_event`.
    fn call_own_hook_or_on_event(
        &self,
        script: &Table,
        event: &str,
        serial: Serial,
        source: Option<Serial>,
        data: Json,
    ) -> Result<(), Failed> {
        let mut arguments = vec![json!(serial)];
        if let Some(source) = source {
            arguments.push(json!(source));
        }
        arguments.push(data.clone());
        self.call(script, &[&format!("on_{event}"), event], &arguments)
            .or_else(|| self.call_on_event(script, event, source, data))
            .unwrap_or(Ok(()))
    }

    pub fn run_brain(
        &self,
        serial: Serial,
        brain: &mut Brain,
        heard: &[Speech],
        occasion: Occasion,
    ) -> Result<(), Failed> {
        self.notice(serial, brain)?;
        for speech in heard {
            self.hear(serial, brain, speech)?;
        }
        if occasion == Occasion::Tick {
            self.take_turn(serial, brain)?;
        }
        Ok(())
    }

    /// Tells a brain who has left its range since it last ran, and then who has come into it.
    fn notice(&self, serial: Serial, brain: &mut Brain) -> Result<(), Failed> {
        let now = mobiles_in_range(self.simulation.borrow().world, serial).ok_or(Failed)?;
        let before = std::mem::replace(&mut brain.in_range, now);
        for (event, these, but_not) in [
            ("out_range", &before, &brain.in_range),
            ("in_range", &brain.in_range, &before),
        ] {
            for &other in these {
                if but_not.binary_search(&other).is_err() {
                    let data = range_data(self.simulation.borrow().world, other);
                    self.call_own_hook_or_on_event(
                        &brain.script,
                        event,
                        serial,
                        Some(other),
                        data,
                    )?;
                }
            }
        }
        Ok(())
    }

    fn hear(&self, serial: Serial, brain: &Brain, speech: &Speech) -> Result<(), Failed> {
        /// The protocol's number for ordinary speech.
        const SPEECH_TYPE: u8 = 0;
        let Speech {
            speaker,
            text,
            place,
        } = speech;
        let data = json!({
            "listener_npc_id": serial,
            "speaker_id": speaker,
            "text": text,
            "speech_type": SPEECH_TYPE,
            "map_id": place.facet,
            "location": point(*place),
        });
        if let Some(outcome) =
            self.call_on_event(&brain.script, "speech_heard", Some(*speaker), data)
        {
            return outcome;
        }
        let arguments = [
            json!(serial),
            json!(speaker),
            json!(text),
            json!(SPEECH_TYPE),
            json!(place.facet),
            json!(place.x),
            json!(place.y),
            json!(place.z),
        ];
        self.call(&brain.script, &["on_speech"], &arguments)
            .unwrap_or(Ok(()))
    }

    pub fn announce_death(
        &self,
        serial: Serial,
        brain: &Brain,
        place: Place,
        by: Option<Serial>,
    ) -> Result<(), Failed> {
        let data = json!({ "mobile_id": serial, "map_id": place.facet, "location": point(place) });
        self.call_on_event(&brain.script, "death", by, data.clone())
            .or_else(|| self.call(&brain.script, &["on_death"], &[json!(by), data]))
            .unwrap_or(Ok(()))
    }

    /// Resumes a brain's loop until it sleeps past the present.
    fn take_turn(&self, serial: Serial, brain: &mut Brain) -> Result<(), Failed> {
        let now = self.simulation.borrow().world.header.clock;
        // Time spent asleep, with no player near, is not made up for.
        if brain.wakes_at + TICK <= now {
            brain.wakes_at = now;
        }
        for _ in 0..TURNS_A_TICK {
            let Some(Loop { thread, start }) = &brain.main_loop else {
                break;
            };
            if brain.wakes_at > now {
                break;
            }
            let yielded: Value = self
                .engine
                .allow_call()
                .and_then(|()| thread.resume(serial.0))
                .map_err(|error| self.fail(&error, start))?;
            brain.wakes_at += sleep_time(&yielded);
            if !thread.is_resumable() {
                brain.main_loop = None;
            }
        }
        Ok(())
    }
}

/// The milliseconds that a loop sleeps after yielding a value.
fn sleep_time(yielded: &Value) -> u64 {
    let whole = yielded.as_u32();
    let milliseconds = whole.or(yielded.as_f64().map(|fraction| fraction as u32));
    match milliseconds {
        None | Some(0) => DEFAULT_SLEEP,
        Some(milliseconds) => milliseconds.into(),
    }
}

/// The other mobiles and the players that a creature notices, in order of serial.
fn mobiles_in_range(world: &World, serial: Serial) -> Option<Vec<Serial>> {
    let place = world.get(serial)?.place;
    let layers = world.layers();
    let mut near: Vec<Serial> = [&layers.mobiles, &layers.players]
        .into_iter()
        .flat_map(|layer| layer.near(place, NOTICING_RANGE))
        .filter(|&other| other != serial)
        .collect();
    near.sort_unstable();
    Some(near)
}

/// The table that `on_in_range` and `on_out_range` are given. One who has left may be dead by now.
fn range_data(world: &World, other: Serial) -> Json {
    let Some(source) = world.get(other) else {
        return json!({
            "source_mobile_id": other,
            "source_is_player": false,
            "range": NOTICING_RANGE,
        });
    };
    json!({
        "source_mobile_id": other,
        "source_name": source.label(),
        "range": NOTICING_RANGE,
        "source_is_player": source.kind == EntityKind::Player,
        "map_id": source.place.facet,
        "location": point(source.place),
    })
}
