//! One call of a pattern function: its arguments, and its errors in the words of Lua's own library.

use mlua::{Error, Lua, LuaString, Result, Value};

use crate::scripts::budget::{BYTES_PER_STEP, Budget};

#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub lua: &'a Lua,
    pub budget: &'a Budget,
    /// The function's name in the table `string`.
    pub name: &'static str,
}

impl Call<'_> {
    pub fn charge_bytes(self, bytes: usize) -> Result<()> {
        self.budget
            .charge(self.lua, (bytes / BYTES_PER_STEP) as u64)
    }

    /// Argument `number` as a text. A number is one too.
    pub fn text(self, number: usize, value: Value) -> Result<LuaString> {
        match self.lua.coerce_string(value.clone())? {
            Some(text) => Ok(text),
            None => Err(self.wrong_type(number, "string", &value)),
        }
    }

    /// Argument `number` as an integer; none if it is left out.
    pub fn integer(self, number: usize, value: Value) -> Result<Option<i64>> {
        if value.is_nil() {
            return Ok(None);
        }
        if let Some(integer) = self.lua.coerce_integer(value.clone())? {
            return Ok(Some(integer));
        }
        Err(match self.lua.coerce_number(value.clone())? {
            Some(_) => self.bad_argument(number, "number has no integer representation"),
            None => self.wrong_type(number, "number", &value),
        })
    }

    /// Argument `number` as an offset in a text. It counts from 1, or back from the end, and can
    /// lie beyond the end.
    pub fn start(self, number: usize, value: Value, length: usize) -> Result<usize> {
        let position = self.integer(number, value)?.unwrap_or(1);
        let distance = usize::try_from(position.unsigned_abs()).unwrap_or(usize::MAX);
        Ok(if position < 0 {
            length.saturating_sub(distance)
        } else {
            distance.saturating_sub(1)
        })
    }

    pub fn wrong_type(self, number: usize, expected: &str, value: &Value) -> Error {
        let metatable = value.as_table().and_then(|table| table.metatable());
        let found = match metatable.and_then(|metatable| metatable.raw_get("__name").ok()) {
            Some(Value::String(name)) => name.to_string_lossy(),
            _ => type_name(value).to_owned(),
        };
        self.bad_argument(number, &format!("{expected} expected, got {found}"))
    }

    fn bad_argument(self, number: usize, reason: &str) -> Error {
        let called_as = self.lua.inspect_stack(0, |frame| {
            let names = frame.names();
            Some((names.name?.into_owned(), names.name_what == Some("method")))
        });
        let (name, is_method) = called_as
            .flatten()
            .unwrap_or_else(|| (format!("string.{}", self.name), false));
        self.error(&match number - usize::from(is_method) {
            0 => format!("calling '{name}' on bad self ({reason})"),
            number => format!("bad argument #{number} to '{name}' ({reason})"),
        })
    }

    /// An error at the line of the caller, if that is a function in Lua.
    pub fn error(self, message: &str) -> Error {
        for level in 1.. {
            let place = self.lua.inspect_stack(level, |frame| {
                Some((
                    frame.source().short_src?.into_owned(),
                    frame.current_line()?,
                ))
            });
            match place.flatten() {
                // The iterator of `gmatch` is a function of ours in Lua.
                Some((file, _)) if file == "gmatch" => {}
                Some((file, line)) => return Error::runtime(format!("{file}:{line}: {message}")),
                None => break,
            }
        }
        Error::runtime(message)
    }
}

/// As Lua's `type`.
pub(super) fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Integer(_) => "number",
        other => other.type_name(),
    }
}
