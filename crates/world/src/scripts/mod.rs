//! Lua: creatures' brains, items' scripts, and code typed at the console.

mod brain;
mod bridge;
mod budget;
mod engine;
mod errors;
mod patterns;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use brain::{Brain, Speech};
use engine::{Engine, compile};
use errors::{describe, root_cause};
use mlua::chunk::ChunkMode;
use mlua::{Error, Function, LuaString, MultiValue, Table, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::json;
use shardwright_content::{Rng, Text};

use crate::{Entity, Event, Refusal, Serial, Simulation};

/// The console shows this many bytes of a text in a table.
const LONGEST_FIELD: usize = 1024;

/// The state of a world's scripts. None of it is saved: after a restart, brains begin their loops anew.
#[derive(Default)]
pub(crate) struct Scripts {
    engine: Option<Rc<Engine>>,
    /// The table of each script by folder and name; none for one that failed to load.
    tables: FxHashMap<(&'static str, Text), Option<Table>>,
    brains: BTreeMap<Serial, Brain>,
    /// The mobiles whose brain has failed.
    stopped: FxHashSet<Serial>,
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
}

/// The script that a property names. Moongate writes `none` for no script.
pub(crate) fn script_name(entity: &Entity, key: &str) -> Option<Text> {
    entity
        .props
        .get::<Text>(key)
        .filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case("none"))
}

/// A simulation while its scripts run. It is only borrowed between calls into Lua, since those call back.
struct Host<'h, 's, 'a> {
    engine: &'h Engine,
    simulation: &'h RefCell<&'s mut Simulation<'a>>,
}

impl<'a> Simulation<'a> {
    /// Runs Lua code, or evaluates an expression, and gives its results as text. Globals last until the world is reloaded.
    pub fn run_lua(&mut self, code: &str) -> Result<Vec<String>, Refusal> {
        self.schedule();
        let ran = self.with_host(|host| {
            let load = |code: &str| {
                host.engine
                    .lua
                    .load(code)
                    .set_name("@lua")
                    .set_mode(ChunkMode::Text)
                    .into_function()
            };
            host.engine.allow_call()?;
            // Lua makes no tail call while a variable waits to be closed. One would drop this line
            // from the stack, and an error could not name it.
            let expression = format!("local _keeps_frame <close> = nil; return {code}");
            let results: MultiValue = load(&expression).or_else(|_| load(code))?.call(())?;
            results.iter().map(|value| show(value, 0)).collect()
        });
        ran.map_err(|error| {
            self.recover_from(&error);
            Refusal(describe(&error))
        })
    }

    /// Runs an item's `on_double_click`, and says whether the item has a script.
    pub(crate) fn run_item_script(&mut self, serial: Serial, user: Serial) -> bool {
        let Some((item, name)) = self
            .world
            .get(serial)
            .and_then(|item| Some((item, script_name(item, "script")?)))
        else {
            return false;
        };
        let context = json!({
            "mobile_id": user, "session_id": user, "hook": "double_click",
            "item": { "serial": serial, "name": item.label(), "item_id": item.graphic, "hue": item.hue,
                "amount": item.props.get::<i64>("amount").unwrap_or(1), "script_id": name },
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

    fn with_host<T>(
        &mut self,
        work: impl FnOnce(&Host<'_, '_, 'a>) -> mlua::Result<T>,
    ) -> mlua::Result<T> {
        let engine = match &self.runtime.scripts.engine {
            Some(engine) => engine.clone(),
            None => self
                .runtime
                .scripts
                .engine
                .insert(Rc::new(Engine::new()?))
                .clone(),
        };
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

    /// A script that has filled the memory may hold on to it, so the others start again in a new state.
    fn recover_from(&mut self, error: &Error) {
        if matches!(root_cause(error), Error::MemoryError(_)) {
            let scripts = &mut self.runtime.scripts;
            scripts.engine = None;
            scripts.brains.clear();
            scripts.tables.retain(|_, table| table.is_none());
        }
    }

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

impl Host<'_, '_, '_> {
    /// Whether the Lua state has been given up since this host began.
    fn is_stale(&self) -> bool {
        self.simulation.borrow().runtime.scripts.engine.is_none()
    }

    /// The table that a script defines, as a global of its name or as its result. It is loaded on first use.
    fn script(&self, folder: &'static str, name: &Text) -> Option<Table> {
        let key = (folder, name.clone());
        if let Some(known) = self.simulation.borrow().runtime.scripts.tables.get(&key) {
            return known.clone();
        }
        let (lua, content) = (&self.engine.lua, self.simulation.borrow().content);
        let Some(script) = content.script(folder, name) else {
            let mut simulation = self.simulation.borrow_mut();
            simulation.report_script(format!(
                "scripts/{folder}/{name}.lua: there is no such script"
            ));
            simulation.runtime.scripts.tables.insert(key, None);
            return None;
        };
        let last = name.rsplit('.').next().unwrap_or(name);
        let load = || {
            self.engine.allow_call()?;
            let result: Value = compile(lua, script)?.call(())?;
            let names = [
                name.replace('.', "_"),
                last.to_owned(),
                last.to_lowercase(),
                format!("{folder}_{last}"),
            ];
            let global = names
                .into_iter()
                .find_map(|name| lua.globals().raw_get::<Table>(name).ok());
            let lacks_table = || Error::runtime(format!("it defines no table `{last}`"));
            result
                .as_table()
                .cloned()
                .or(global)
                .ok_or_else(lacks_table)
        };
        let table = load()
            .map_err(|error| self.fail(&error, &format!("{}:1", script.path)))
            .ok();
        self.simulation
            .borrow_mut()
            .runtime
            .scripts
            .tables
            .insert(key, table.clone());
        table
    }

    /// Calls the first of these hooks that a script has. None if it has none, else whether it succeeded.
    fn call(
        &self,
        script: &Table,
        hooks: &[&str],
        arguments: &[serde_json::Value],
    ) -> Option<bool> {
        let hook = hooks
            .iter()
            .find_map(|name| script.raw_get::<Function>(*name).ok())?;
        let run = || {
            let arguments: MultiValue = arguments
                .iter()
                .map(|it| bridge::to_lua(&self.engine.lua, it))
                .collect::<Result<_, _>>()?;
            self.engine.allow_call()?;
            hook.call::<()>(arguments)
        };
        Some(
            run()
                .map_err(|error| self.fail(&error, &start_of(&hook)))
                .is_ok(),
        )
    }

    /// Reports a failure, at `fallback` if Lua gives no script's line for it.
    fn fail(&self, error: &Error, fallback: &str) {
        let message = describe(error);
        let names_line = message
            .split_once(": ")
            .is_some_and(|(place, _)| place.to_ascii_lowercase().contains(".lua:"));
        let mut simulation = self.simulation.borrow_mut();
        simulation.report_script(if names_line {
            message
        } else {
            format!("{fallback}: {message}")
        });
        simulation.recover_from(error);
    }
}

/// The file and line at which a function is defined.
fn start_of(function: &Function) -> String {
    let info = function.info();
    format!(
        "{}:{}",
        info.source.unwrap_or_default().trim_start_matches('@'),
        info.line_defined.unwrap_or(1)
    )
}

/// A value as the console shows it, with the fields of tables in order.
fn show(value: &Value, depth: usize) -> mlua::Result<String> {
    match value {
        Value::Table(_) if depth == 2 => Ok("{…}".to_owned()),
        Value::Table(table) => {
            let field = |pair: mlua::Result<(Value, Value)>| {
                pair.and_then(|(key, value)| {
                    Ok(format!("{} = {}", show(&key, 2)?, show(&value, depth + 1)?))
                })
            };
            let mut fields = table
                .pairs()
                .take(200)
                .map(field)
                .collect::<mlua::Result<Vec<_>>>()?;
            fields.sort();
            Ok(format!("{{{}}}", fields.join(", ")))
        }
        // A table can hold one huge text many times over at no cost to the script.
        Value::String(text) if depth > 0 => {
            let bytes = text.as_bytes();
            let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST_FIELD)]);
            let rest = if bytes.len() > LONGEST_FIELD {
                "…"
            } else {
                ""
            };
            Ok(format!("{shown}{rest}"))
        }
        other => other.to_string(),
    }
}
