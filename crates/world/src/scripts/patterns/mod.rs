//! `string.find`, `match`, `gmatch` and `gsub` as Lua 5.4 has them, except that they pay for their
//! work.
//!
//! Lua's own cannot be interrupted, and no look at a pattern tells an ordinary one from one that
//! takes years.

mod call;
mod matcher;
mod replace;
mod search;
mod syntax;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use mlua::{
    FromLuaMulti, Function, IntoLuaMulti, Lua, LuaString, MultiValue, Result, Table, Value,
};

use self::call::Call;
use self::search::{Search, Start, parse};
use super::budget::Budget;

/// The text, the pattern, and two more whose meaning differs by function.
type Arguments = (Value, Value, Value, Value);

/// `find` takes a pattern without any of these as plain text.
const SPECIAL: &[u8] = b"^$*+?.([%-";

/// Makes `gmatch`'s iterator. Its state is kept in Lua, where the limit on memory sees it.
const ITERATOR: &str =
    "local next_match, state = ... return function() return next_match(state) end";

/// Replaces the four functions, which are also the methods of strings.
pub(super) fn install(lua: &Lua, budget: &Rc<Budget>) -> Result<()> {
    let pcall: Function = lua.globals().get("pcall")?;
    let gsub = function(lua, budget, "gsub", move |call, arguments| {
        replace::gsub(call, &pcall, arguments)
    })?;

    let make_iterator = lua.load(ITERATOR).set_name("=gmatch").into_function()?;
    let next_match = function(lua, budget, "gmatch", next_match)?;
    let gmatch = function(lua, budget, "gmatch", move |call, arguments| {
        make_iterator.call::<Function>((&next_match, iterator_state(call, arguments)?))
    })?;

    let string: Table = lua.globals().get("string")?;
    string.set("find", function(lua, budget, "find", find)?)?;
    string.set("match", function(lua, budget, "match", first_match)?)?;
    string.set("gmatch", gmatch)?;
    string.set("gsub", gsub)
}

fn function<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    budget: &Rc<Budget>,
    name: &'static str,
    body: impl Fn(Call, A) -> Result<R> + 'static,
) -> Result<Function> {
    let budget = budget.clone();
    lua.create_function(move |lua, arguments| {
        let budget = &budget;
        body(Call { lua, budget, name }, arguments)
    })
}

/// A pattern without its leading `^`, and whether it had one.
fn without_anchor(source: &[u8]) -> (&[u8], bool) {
    match source {
        [b'^', rest @ ..] => (rest, true),
        _ => (source, false),
    }
}

fn find(call: Call, (text, pattern, start, plain): Arguments) -> Result<MultiValue> {
    let text = call.text(1, text)?.as_bytes();
    let source = call.text(2, pattern)?.as_bytes();
    let offset = call.start(3, start, text.len())?;
    call.charge_bytes(source.len())?;
    let is_plain = !matches!(plain, Value::Nil | Value::Boolean(false));
    if is_plain || !source.iter().any(|byte| SPECIAL.contains(byte)) {
        return find_plain(call, &text, &source, offset);
    }
    search_once(call, &text, &source, offset, |search, found| {
        let captures = if search.has_captures() {
            search.values()?
        } else {
            MultiValue::new()
        };
        (found.start + 1, found.end, captures).into_lua_multi(call.lua)
    })
}

/// Takes time in proportion to the text, however long the needle is.
fn find_plain(call: Call, text: &[u8], needle: &[u8], offset: usize) -> Result<MultiValue> {
    let Some(rest) = text.get(offset..) else {
        return Value::Nil.into_lua_multi(call.lua);
    };
    let distance = memchr::memmem::find(rest, needle);
    call.charge_bytes(distance.unwrap_or(rest.len()))?;
    match distance.map(|distance| offset + distance) {
        Some(start) => (start + 1, start + needle.len()).into_lua_multi(call.lua),
        None => Value::Nil.into_lua_multi(call.lua),
    }
}

fn first_match(call: Call, (text, pattern, start, _): Arguments) -> Result<MultiValue> {
    let text = call.text(1, text)?.as_bytes();
    let source = call.text(2, pattern)?.as_bytes();
    let offset = call.start(3, start, text.len())?;
    search_once(call, &text, &source, offset, |search, _| search.values())
}

/// What `results` makes of the first match, or nil.
fn search_once(
    call: Call,
    text: &[u8],
    source: &[u8],
    offset: usize,
    results: impl FnOnce(&Search, std::ops::Range<usize>) -> Result<MultiValue>,
) -> Result<MultiValue> {
    let (source, is_anchored) = without_anchor(source);
    let pattern = parse(call, source)?;
    let mut search = Search::new(call, &pattern, text);
    let start = Start {
        offset,
        is_anchored,
        last_end: None,
    };
    match search.find(start)? {
        Some(found) => results(&search, found),
        None => Value::Nil.into_lua_multi(call.lua),
    }
}

fn iterator_state(call: Call, (text, pattern, start, _): Arguments) -> Result<Table> {
    let text = call.text(1, text)?;
    let state = call.lua.create_table()?;
    state.raw_set("pattern", call.text(2, pattern)?)?;
    state.raw_set("offset", call.start(3, start, text.as_bytes().len())?)?;
    state.raw_set("text", text)?;
    Ok(state)
}

/// In `gmatch`, a leading `^` is an ordinary character.
fn next_match(call: Call, state: Table) -> Result<MultiValue> {
    let text = state.raw_get::<LuaString>("text")?.as_bytes();
    let pattern = parse(call, &state.raw_get::<LuaString>("pattern")?.as_bytes())?;
    let mut search = Search::new(call, &pattern, &text);
    let start = Start {
        offset: state.raw_get("offset")?,
        is_anchored: false,
        last_end: state.raw_get("last_end")?,
    };
    let Some(found) = search.find(start)? else {
        return Ok(MultiValue::new());
    };
    state.raw_set("offset", found.end)?;
    state.raw_set("last_end", found.end)?;
    search.values()
}
