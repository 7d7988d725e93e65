//! Lua: creatures' brains, items' scripts, and code typed at the console.

mod brain;
mod bridge;
mod budget;
mod engine;
mod errors;
mod host;
mod patterns;
mod show;
mod waking;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use brain::{Brain, Speech};
use engine::Engine;
use errors::{describe, root_cause};
use host::Host;
use mlua::chunk::ChunkMode;
use mlua::{Error, Function, Lua, LuaString, MultiValue, Table, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::json;
use shardwright_content::{Rng, Text};
use show::show;

use crate::{Entity, Event, Refusal, Serial, Simulation, keys};

/// The state of a world's scripts. None of it is saved: after a restart, brains begin their loops
/// anew.
#[derive(Default)]
pub(crate) struct Scripts {
    engine: Option<Rc<Engine>>,
    /// The table of each script by folder and name; none for one that failed to load.
    tables: FxHashMap<(&'static str, Text), Option<Table>>,
    brains: BTreeMap<Serial, Brain>,
    /// The mobiles whose brain has failed.
    stopped: FxHashSet<Serial>,
    /// The file and line of each failure that has been reported.
    reported: FxHashSet<String>,
    /// Speech that has not reached its listeners yet.
    overheard: BTreeMap<Serial, Vec<Speech>>,
    rng: Option<Rng>,
}

impl Scripts {
    pub fn forget(&mut self, serial: Serial) {
        self.brains.remove(&serial);
        self.overheard.remove(&serial);
        self.stopped.remove(&serial);
    }

    /// The Lua state, which is made on first use.
    fn engine(&mut self) -> mlua::Result<Rc<Engine>> {
        if let Some(engine) = &self.engine {
            return Ok(engine.clone());
        }
        let engine = Rc::new(Engine::new()?);
        self.engine = Some(engine.clone());
        Ok(engine)
    }
}

/// The script that a property names. Moongate writes `none` for no script.
pub(crate) fn script_name(entity: &Entity, key: &str) -> Option<Text> {
    entity
        .props
        .get::<Text>(key)
        .filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case("none"))
}

impl<'a> Simulation<'a> {
    /// Runs Lua code, or evaluates an expression, and gives its results as text. Globals last until
    /// the world is reloaded.
    pub fn run_lua(&mut self, code: &str) -> Result<Vec<String>, Refusal> {
        self.ensure_schedule();
        let ran = self.with_host(|host| {
            host.engine.allow_call()?;
            let results: MultiValue = compile_typed(&host.engine.lua, code)?.call(())?;
            results.iter().map(show).collect()
        });
        ran.map_err(|error| {
            self.recover_from(&error);
            Refusal(describe(&error))
        })
    }

    /// Runs an item's `on_double_click`, and says whether the item has a script.
    pub(crate) fn run_item_script(&mut self, serial: Serial, user: Serial) -> bool {
        let Some(item) = self.world.get(serial) else {
            return false;
        };
        let Some(name) = script_name(item, keys::SCRIPT) else {
            return false;
        };
        let context = json!({
            "mobile_id": user,
            "session_id": user,
            "hook": "double_click",
            "item": {
                "serial": serial,
                "name": item.label(),
                "item_id": item.graphic,
                "hue": item.hue,
                "amount": item.amount(),
                "script_id": name,
            },
        });
        let place = item.place;
        self.run_hooks(|host| {
            if let Some(table) = host.script("items", &name) {
                host.call(&table, &["on_double_click", "on_use"], &[context]);
            }
        });
        self.let_brains_react(&[place]);
        true
    }

    /// Runs `work` while scripts can call back into this simulation.
    fn with_host<T>(
        &mut self,
        work: impl FnOnce(&Host<'_, '_, 'a>) -> mlua::Result<T>,
    ) -> mlua::Result<T> {
        let engine = self.runtime.scripts.engine()?;
        let simulation = RefCell::new(self);
        engine.lua.scope(|scope| {
            let call = scope.create_function(
                |lua, (request, first, second): (LuaString, Value, Value)| {
                    bridge::answer(
                        &mut simulation.borrow_mut(),
                        lua,
                        &request.to_str()?,
                        first,
                        second,
                    )
                },
            )?;
            engine.bridge.raw_set("call", call)?;
            work(&Host {
                engine: &engine,
                simulation: &simulation,
            })
        })
    }

    /// As `with_host`, for work that reports its scripts' failures itself.
    fn run_hooks(&mut self, work: impl FnOnce(&Host<'_, '_, 'a>)) {
        let ran = self.with_host(|host| {
            work(host);
            Ok(())
        });
        if let Err(error) = ran {
            self.recover_from(&error);
            self.report_script(describe(&error));
        }
    }

    /// A script that has filled the memory may hold on to it, so the others start again in a new
    /// state.
    fn recover_from(&mut self, error: &Error) {
        if matches!(root_cause(error), Error::MemoryError(_)) {
            let scripts = &mut self.runtime.scripts;
            scripts.engine = None;
            scripts.brains.clear();
            scripts.tables.retain(|_, table| table.is_none());
        }
    }

    /// Reports a script's failure, unless its line has failed before.
    fn report_script(&mut self, message: String) {
        // One line can fail with a different text for each creature.
        let line = message
            .split_once(": ")
            .map_or(message.as_str(), |(line, _)| line);
        if self.runtime.scripts.reported.insert(line.to_owned()) {
            self.events.push(Event::ScriptFailed { message });
        }
    }
}

/// Compiles what was typed at the console: as an expression if it is one, else as statements.
fn compile_typed(lua: &Lua, code: &str) -> mlua::Result<Function> {
    // Lua makes no tail call while a variable waits to be closed. One would drop this line from the
    // stack, and an error could not name it.
    let expression = format!("local _keeps_frame <close> = nil; return {code}");
    compile_line(lua, &expression).or_else(|_| compile_line(lua, code))
}

fn compile_line(lua: &Lua, code: &str) -> mlua::Result<Function> {
    lua.load(code)
        .set_name("@lua")
        .set_mode(ChunkMode::Text)
        .into_function()
}
