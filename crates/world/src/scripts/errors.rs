//! Errors on their way between scripts, library functions and the user.

use mlua::{Error, IntoLua, Lua, RegistryKey, Result, Value};

use super::budget::MEMORY;

/// What a script passed to `error`, while it passes through a function that is written in Rust.
#[derive(Debug, thiserror::Error)]
#[error("{text}")]
struct Thrown {
    value: RegistryKey,
    text: String,
}

/// Carries on an error that Lua's `pcall` has caught, so that [`as_caught`] gives the same value
/// again.
pub(super) fn rethrown(lua: &Lua, value: Value) -> Error {
    let text = match &value {
        Value::Error(error) => return (**error).clone(),
        Value::String(text) if *text == "not enough memory" => {
            return Error::MemoryError(text.to_string_lossy());
        }
        Value::String(text) => text.to_string_lossy(),
        other => format!("a {} was raised as an error", other.type_name()),
    };
    match lua.create_registry_value(value) {
        Ok(value) => Error::external(Thrown { value, text }),
        Err(error) => error,
    }
}

/// What a script's `pcall` gives for an error: for one from Rust, the plain value that a function
/// in C would raise.
pub(super) fn as_caught(lua: &Lua, caught: Value) -> Result<Value> {
    let Value::Error(error) = &caught else {
        return Ok(caught);
    };
    let cause = root_cause(error);
    if let Some(thrown) = cause.downcast_ref::<Thrown>() {
        return lua.registry_value(&thrown.value);
    }
    match cause {
        Error::MemoryError(_) => Ok(caught),
        _ => describe(cause).into_lua(lua),
    }
}

/// An error that starts with the file and line of the innermost script that is running.
pub(super) fn located(lua: &Lua, message: &str) -> Error {
    /// A script is never further down the stack than this, under the sandbox's own functions.
    const DEEPEST: usize = 16;
    for level in 0..DEEPEST {
        let line = lua.inspect_stack(level, |frame| {
            // Only the names of scripts start with `@`.
            let source = frame.source().source?;
            Some(format!(
                "{}:{}",
                source.strip_prefix('@')?,
                frame.current_line()?
            ))
        });
        if let Some(line) = line.flatten() {
            return Error::runtime(format!("{line}: {message}"));
        }
    }
    Error::runtime(message)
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
