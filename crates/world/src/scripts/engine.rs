//! A Lua state with limits on its memory and on each call.

use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaOptions, Result, StdLib, Table};
use shardwright_content::Asset;

use super::budget::{Budget, MEMORY};
use super::errors::{as_caught, located};
use super::patterns;

pub(super) struct Engine {
    pub lua: Lua,
    /// Its field `call` is the way into the world while scripts run.
    pub bridge: Table,
    budget: Rc<Budget>,
}

impl Engine {
    pub fn new() -> Result<Engine> {
        let libraries =
            StdLib::COROUTINE | StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        let bridge = lua.create_table()?;
        let budget = Budget::watching(&lua)?;
        let budget_table = budget.to_lua(&lua)?;

        patterns::install(&lua, &budget)?;
        // This comes before the sandbox, as it needs Lua's own `pcall` and `setmetatable`.
        let metered = lua.load(include_str!("metered.lua")).set_name("=metered");
        let fail =
            lua.create_function(|lua, message: String| Err::<(), _>(located(lua, &message)))?;
        let is_native =
            lua.create_function(|_, function: Function| Ok(function.info().what == "C"))?;
        metered.call::<()>((&budget_table, fail, is_native))?;
        lua.load(include_str!("sandbox.lua"))
            .set_name("=sandbox")
            .call::<()>((&budget_table, lua.create_function(as_caught)?))?;
        lua.load(include_str!("modules.lua"))
            .set_name("=modules")
            .call::<()>(&bridge)?;

        lua.set_memory_limit(MEMORY)?;
        Ok(Engine {
            lua,
            bridge,
            budget,
        })
    }

    /// Gives the next call a whole budget.
    pub fn allow_call(&self) -> Result<()> {
        self.budget.renew()
    }
}

/// Compiles a script. Precompiled chunks are refused, as Lua does not verify them.
pub(super) fn compile(lua: &Lua, script: &Asset) -> Result<Function> {
    let source = script
        .bytes
        .strip_prefix("\u{FEFF}".as_bytes())
        .unwrap_or(&script.bytes);
    lua.load(source)
        .set_name(format!("@{}", script.path))
        .set_mode(ChunkMode::Text)
        .into_function()
}
