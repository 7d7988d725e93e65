//! What one call into Lua may do, and how it is stopped.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use mlua::{Error, Function, HookTriggers, Lua, Result, Table, Value, VmState};

use super::errors::located;

pub(super) const MEMORY: usize = 64 << 20;
/// A step is one instruction, or about as much work in a library function.
const STEPS: u64 = 5_000_000;
pub(super) const BYTES_PER_STEP: usize = 32;
const INSTRUCTIONS_PER_CHECK: u32 = 100;
/// One instruction can join or compare texts of many megabytes. Only a call that keeps doing so
/// meets the clock.
const TIME: Duration = Duration::from_secs(5);

pub(super) struct Budget {
    steps_left: Cell<u64>,
    began: Cell<Instant>,
    is_spent: Cell<bool>,
    /// Has as weak keys all metatables that scripts have used. A value is false, or a `__close`
    /// that is switched off.
    metatables: Table,
    do_nothing: Function,
}

impl Budget {
    /// A budget that pays for every instruction of this state, in coroutines too.
    pub fn watching(lua: &Lua) -> Result<Rc<Budget>> {
        let metatables = lua.create_table()?;
        metatables.set_metatable(Some(lua.create_table_from([("__mode", "k")])?))?;
        let budget = Rc::new(Budget {
            steps_left: Cell::new(STEPS),
            began: Cell::new(Instant::now()),
            is_spent: Cell::new(false),
            metatables,
            do_nothing: lua.load("").into_function()?,
        });
        let charged = budget.clone();
        let triggers = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_PER_CHECK);
        lua.set_global_hook(triggers, move |lua, _| {
            charged.charge(lua, INSTRUCTIONS_PER_CHECK.into())?;
            Ok(VmState::Continue)
        })?;
        Ok(budget)
    }

    /// The table that the sandbox's Lua files know as `Budget`.
    pub fn to_lua(self: &Rc<Budget>, lua: &Lua) -> Result<Table> {
        let table = lua.create_table()?;
        let budget = self.clone();
        let charge =
            lua.create_function(move |lua, steps: f64| budget.charge(lua, steps as u64))?;
        table.set("charge", charge)?;
        let budget = self.clone();
        let is_spent = lua.create_function(move |_, ()| Ok(budget.is_spent.get()))?;
        table.set("is_spent", is_spent)?;
        table.set("metatables", &self.metatables)?;
        table.set("bytes_per_step", BYTES_PER_STEP)?;
        table.set("instructions_per_check", INSTRUCTIONS_PER_CHECK)?;
        Ok(table)
    }

    /// Gives the next call a whole budget.
    pub fn renew(&self) -> Result<()> {
        self.steps_left.set(STEPS);
        self.began.set(Instant::now());
        if self.is_spent.replace(false) {
            self.switch_closing_on()?;
        }
        Ok(())
    }

    pub fn steps_left(&self) -> u64 {
        self.steps_left.get()
    }

    /// Takes steps from the budget, and fails if it is spent.
    pub fn charge(&self, lua: &Lua, steps: u64) -> Result<()> {
        self.steps_left.set(self.steps_left().saturating_sub(steps));
        if self.steps_left() == 0 {
            Err(self.out_of_steps(lua))
        } else if self.began.get().elapsed() > TIME {
            Err(self.stop(lua, &format!("{} seconds", TIME.as_secs())))
        } else {
            Ok(())
        }
    }

    /// Spends the budget, and gives the error that ends the call.
    pub fn out_of_steps(&self, lua: &Lua) -> Error {
        self.stop(lua, &format!("{STEPS} steps"))
    }

    fn stop(&self, lua: &Lua, limit: &str) -> Error {
        self.steps_left.set(0);
        if !self.is_spent.replace(true)
            && let Err(error) = self.switch_closing_off(lua)
        {
            return error;
        }
        located(
            lua,
            &format!("stopped at the limit of {limit} for one call"),
        )
    }

    /// An error from the hook closes variables while instructions are not counted, and a handler
    /// can declare more such variables. So no `__close` runs once the budget is spent.
    fn switch_closing_off(&self, lua: &Lua) -> Result<()> {
        // With a limit, each write would be a protected call, which a script at its deepest has no
        // room for.
        lua.set_memory_limit(0)?;
        let switched = self.metatables.for_each(|metatable: Table, _: Value| {
            let handler: Value = metatable.raw_get("__close")?;
            if !handler.is_nil() {
                metatable.raw_set("__close", &self.do_nothing)?;
                self.metatables.raw_set(metatable, handler)?;
            }
            Ok(())
        });
        lua.set_memory_limit(MEMORY)?;
        switched
    }

    fn switch_closing_on(&self) -> Result<()> {
        self.metatables
            .for_each(|metatable: Table, handler: Value| {
                if handler != Value::Boolean(false) {
                    metatable.raw_set("__close", handler)?;
                    self.metatables.raw_set(metatable, false)?;
                }
                Ok(())
            })
    }
}
