//! Loading scripts and calling their hooks.

use std::cell::{RefCell, RefMut};

use mlua::{Error, Function, MultiValue, Table, Value};
use serde_json::Value as Json;
use shardwright_content::{Asset, Text};

use super::engine::{Engine, compile};
use super::errors::describe;
use super::{Scripts, bridge};
use crate::Simulation;

/// A simulation while its scripts run. It is only borrowed between calls into Lua, since those call
/// back.
pub(super) struct Host<'h, 's, 'a> {
    pub engine: &'h Engine,
    pub simulation: &'h RefCell<&'s mut Simulation<'a>>,
}

/// A script has failed, and that has been reported.
pub(super) struct Failed;

impl Host<'_, '_, '_> {
    pub fn scripts(&self) -> RefMut<'_, Scripts> {
        RefMut::map(self.simulation.borrow_mut(), |simulation| {
            &mut simulation.runtime.scripts
        })
    }

    /// Whether the Lua state has been given up since this host began.
    pub fn is_stale(&self) -> bool {
        self.scripts().engine.is_none()
    }

    /// The table that a script defines. It is loaded on first use, and not tried again if that
    /// fails.
    pub fn script(&self, folder: &'static str, name: &Text) -> Option<Table> {
        let key = (folder, name.clone());
        if let Some(known) = self.scripts().tables.get(&key) {
            return known.clone();
        }
        let table = self.load(folder, name).ok();
        self.scripts().tables.insert(key, table.clone());
        table
    }

    fn load(&self, folder: &str, name: &str) -> Result<Table, Failed> {
        let content = self.simulation.borrow().content;
        let Some(script) = content.script(folder, name) else {
            let message = format!("scripts/{folder}/{name}.lua: there is no such script");
            self.simulation.borrow_mut().report_script(message);
            return Err(Failed);
        };
        self.run_for_table(script, folder, name)
            .map_err(|error| self.fail(&error, &format!("{}:1", script.path)))
    }

    /// Runs a script, and gives the table that it returns or leaves in a global of its own name.
    fn run_for_table(&self, script: &Asset, folder: &str, name: &str) -> mlua::Result<Table> {
        let lua = &self.engine.lua;
        self.engine.allow_call()?;
        if let Value::Table(table) = compile(lua, script)?.call(())? {
            return Ok(table);
        }
        // A dot in a name separates folders.
        let stem = name.rsplit('.').next().unwrap_or(name);
        let globals = [
            name.replace('.', "_"),
            stem.to_owned(),
            stem.to_lowercase(),
            format!("{folder}_{stem}"),
        ];
        globals
            .into_iter()
            .find_map(|global| lua.globals().raw_get::<Table>(global).ok())
            .ok_or_else(|| Error::runtime(format!("it defines no table `{stem}`")))
    }

    /// Calls the first of these hooks that a script has. Gives none if it has none of them.
    pub fn call(
        &self,
        script: &Table,
        hooks: &[&str],
        arguments: &[Json],
    ) -> Option<Result<(), Failed>> {
        let hook = hooks
            .iter()
            .find_map(|name| script.raw_get::<Function>(*name).ok())?;
        let outcome = self.call_function(&hook, arguments);
        Some(outcome.map_err(|error| self.fail(&error, &start_of(&hook))))
    }

    fn call_function(&self, function: &Function, arguments: &[Json]) -> mlua::Result<()> {
        let arguments: MultiValue = arguments
            .iter()
            .map(|argument| bridge::to_lua(&self.engine.lua, argument))
            .collect::<mlua::Result<_>>()?;
        self.engine.allow_call()?;
        function.call(arguments)
    }

    /// Reports a failure, at `fallback` if Lua gives no script's line for it.
    pub fn fail(&self, error: &Error, fallback: &str) -> Failed {
        let mut message = describe(error);
        let names_line = message
            .split_once(": ")
            .is_some_and(|(place, _)| place.to_ascii_lowercase().contains(".lua:"));
        if !names_line {
            message = format!("{fallback}: {message}");
        }
        let mut simulation = self.simulation.borrow_mut();
        simulation.report_script(message);
        simulation.recover_from(error);
        Failed
    }
}

/// The file and line at which a function is defined.
pub(super) fn start_of(function: &Function) -> String {
    let info = function.info();
    let file = info.source.unwrap_or_default();
    format!(
        "{}:{}",
        file.trim_start_matches('@'),
        info.line_defined.unwrap_or(1)
    )
}
