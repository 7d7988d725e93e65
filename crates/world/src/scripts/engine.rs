//! A Lua state with limits on its memory and on each call.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use mlua::chunk::ChunkMode;
use mlua::{Error, Function, HookTriggers, Lua, LuaOptions, Result, StdLib, Table, VmState};
use shardwright_content::Asset;

const MEMORY: usize = 64 << 20;
const INSTRUCTIONS: u32 = 5_000_000;
const INSTRUCTIONS_PER_CHECK: u32 = 500;
/// Library functions can do much in one instruction. Only a call that keeps doing so gets this far.
const TIME: Duration = Duration::from_secs(5);

pub(super) struct Engine {
    pub lua: Lua,
    /// Its field `call` is the way into the world while scripts run.
    pub bridge: Table,
    /// The instructions left to the current call, and when it began.
    budget: Rc<Cell<(u32, Instant)>>,
}

impl Engine {
    pub fn new() -> Result<Engine> {
        let libraries =
            StdLib::COROUTINE | StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        let (budget, bridge) = (
            Rc::new(Cell::new((INSTRUCTIONS, Instant::now()))),
            lua.create_table()?,
        );

        let watched = budget.clone();
        let is_spent = lua.create_function(move |_, ()| Ok(watched.get().0 == 0))?;
        lua.load(include_str!("sandbox.lua"))
            .set_name("=sandbox")
            .call::<()>(is_spent)?;
        lua.load(include_str!("modules.lua"))
            .set_name("=modules")
            .call::<()>(&bridge)?;

        lua.set_memory_limit(MEMORY)?;
        let spent = budget.clone();
        lua.set_global_hook(HookTriggers::new().every_nth_instruction(INSTRUCTIONS_PER_CHECK), move |lua, _| {
            let (left, began) = spent.get();
            let left = if began.elapsed() > TIME { 0 } else { left.saturating_sub(INSTRUCTIONS_PER_CHECK) };
            spent.set((left, began));
            let endless = || format!("stopped at the limit of {INSTRUCTIONS} instructions or {TIME:?} for one call");
            if left > 0 { Ok(VmState::Continue) } else { Err(located(lua, &endless())) }
        })?;
        Ok(Engine {
            lua,
            bridge,
            budget,
        })
    }

    /// Gives the next call a whole budget.
    pub fn allow_call(&self) {
        self.budget.set((INSTRUCTIONS, Instant::now()));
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

/// An error that starts with the file and line of the innermost script that is running.
pub(super) fn located(lua: &Lua, message: &str) -> Error {
    let frame = |level| {
        lua.inspect_stack(level, |frame| {
            Some(format!(
                "{}:{}: ",
                frame.source().source?.strip_prefix('@')?,
                frame.current_line()?
            ))
        })
    };
    Error::runtime(
        (0..16)
            .map_while(frame)
            .flatten()
            .next()
            .unwrap_or_default()
            + message,
    )
}

/// The error behind the wrappers that callbacks add.
pub(super) fn root_cause(error: &Error) -> &Error {
    match error {
        Error::CallbackError { cause, .. } | Error::WithContext { cause, .. } => root_cause(cause),
        other => other,
    }
}

/// One line that says what went wrong.
pub(super) fn describe(error: &Error) -> String {
    match root_cause(error) {
        Error::MemoryError(_) => format!("scripts ran out of their {} MiB of memory", MEMORY >> 20),
        Error::RuntimeError(message) | Error::SyntaxError { message, .. } => message
            .split("\nstack traceback:")
            .next()
            .unwrap_or_default()
            .to_owned(),
        other => other.to_string(),
    }
}
