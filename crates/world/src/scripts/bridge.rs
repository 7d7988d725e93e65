//! The requests that scripts make of the world, and the tables that they are given.

use mlua::{Error, FromLua, IntoLua, Lua, LuaString, Result, Value};
use serde_json::{Value as Json, json};
use shardwright_content::{Content, Location, Place};

use super::engine::compile;
use super::errors::{describe, located};
use crate::hash::stream;
use crate::{Entity, EntityKind, Event, Serial, Simulation};

/// Past this many events in one call to the simulation, what scripts say and log is dropped rather
/// than fill memory.
const MOST_EVENTS: usize = 1 << 20;
const LONGEST_TEXT: usize = 1024;

pub(super) fn to_lua(lua: &Lua, json: &Json) -> Result<Value> {
    match json {
        Json::Null => Ok(Value::Nil),
        Json::Bool(flag) => flag.into_lua(lua),
        Json::Number(number) => match number.as_i64() {
            Some(integer) => integer.into_lua(lua),
            None => number.as_f64().into_lua(lua),
        },
        Json::String(text) => text.as_str().into_lua(lua),
        Json::Array(values) => values
            .iter()
            .map(|value| to_lua(lua, value))
            .collect::<Result<Vec<_>>>()?
            .into_lua(lua),
        Json::Object(members) => {
            let table = lua.create_table()?;
            for (key, value) in members {
                table.raw_set(key.as_str(), to_lua(lua, value)?)?;
            }
            Ok(Value::Table(table))
        }
    }
}

pub(super) fn point(place: Place) -> Json {
    json!({ "x": place.x, "y": place.y, "z": place.z })
}

fn location(location: &Location, content: &Content) -> Json {
    let Place { facet, x, y, z } = location.place;
    json!({
        "map_id": facet,
        "map_name": content.facets().name(facet),
        "category_path": location.category_path(),
        "name": location.name,
        "location_x": x,
        "location_y": y,
        "location_z": z,
    })
}

/// What `mobile.get(serial).KEY` and `item.get(serial).KEY` give: a column, else a property.
fn field(entity: &Entity, key: &str) -> Json {
    match key {
        "serial" => json!(entity.serial),
        "name" => json!(entity.label()),
        "map_id" => json!(entity.place.facet),
        "location_x" => json!(entity.place.x),
        "location_y" => json!(entity.place.y),
        "location_z" => json!(entity.place.z),
        "item_id" | "body" => json!(entity.graphic),
        "hue" => json!(entity.hue),
        "template" => json!(entity.template),
        "is_mobile" => json!(entity.kind.is_alive()),
        "is_player" => json!(entity.kind == EntityKind::Player),
        _ => entity
            .state
            .get(key)
            .or_else(|| entity.props.get(key))
            .unwrap_or_default(),
    }
}

/// An argument as text, cut to [`LONGEST_TEXT`] characters.
fn text(value: Value, lua: &Lua) -> Result<String> {
    let whole = LuaString::from_lua(value, lua)?.to_string_lossy();
    Ok(whole.chars().take(LONGEST_TEXT).collect())
}

fn serial(value: Value, lua: &Lua) -> Result<Serial> {
    u32::from_lua(value, lua).map(Serial)
}

/// Compiles the script that `require` names.
fn compile_module(name: &str, content: &Content, lua: &Lua) -> Result<Value> {
    let path = format!("scripts/{}.lua", name.replace('.', "/"));
    let script = content
        .assets
        .iter()
        .find(|asset| asset.path.eq_ignore_ascii_case(&path))
        .ok_or_else(|| located(lua, &format!("there is no {path}")))?;
    compile(lua, script).map(Value::Function)
}

fn has_room_for_events(simulation: &Simulation) -> bool {
    simulation.events.len() < MOST_EVENTS
}

/// Adds an event if there is room for it. The script is told that it went well either way.
fn emit(simulation: &mut Simulation, event: Event) -> Json {
    if has_room_for_events(simulation) {
        simulation.events.push(event);
    }
    json!(true)
}

/// Answers `bridge.call(request, first, second)`.
pub(super) fn answer(
    simulation: &mut Simulation,
    lua: &Lua,
    request: &str,
    first: Value,
    second: Value,
) -> Result<Value> {
    if request == "module" {
        return compile_module(&text(first, lua)?, simulation.content, lua);
    }
    match answer_as_json(simulation, lua, request, first, second) {
        Ok(json) => to_lua(lua, &json),
        Err(error @ Error::MemoryError(_)) => Err(error),
        Err(error) => Err(located(lua, &format!("{request}: {}", describe(&error)))),
    }
}

fn answer_as_json(
    simulation: &mut Simulation,
    lua: &Lua,
    request: &str,
    first: Value,
    second: Value,
) -> Result<Json> {
    let content = simulation.content;
    let answer = match request {
        "log" => {
            let level = text(first, lua)?.into();
            let text = text(second, lua)?;
            emit(simulation, Event::Logged { level, text })
        }
        "tell" => {
            let player = serial(first, lua)?;
            let text = text(second, lua)?;
            emit(simulation, Event::Told { player, text })
        }
        "sound" => {
            let serial = serial(first, lua)?;
            let sound = u16::from_lua(second, lua)?;
            emit(simulation, Event::Sound { serial, sound })
        }
        "say" | "move" if !has_room_for_events(simulation) => json!(false),
        "say" => json!(simulation.speak(serial(first, lua)?, &text(second, lua)?)),
        "move" => {
            let walker = serial(first, lua)?;
            let direction = i64::from_lua(second, lua)?.rem_euclid(8) as u8;
            json!(simulation.step(walker, direction))
        }
        "field" => {
            let key = text(second, lua)?;
            let entity = simulation.world.get(serial(first, lua)?);
            entity.map(|entity| field(entity, &key)).unwrap_or_default()
        }
        "distance" => {
            let one = simulation.world.get(serial(first, lua)?);
            let other = simulation.world.get(serial(second, lua)?);
            match (one, other) {
                (Some(one), Some(other)) => json!(one.place.distance(other.place)),
                _ => Json::Null,
            }
        }
        "now" => json!(simulation.world.header.clock),
        "random" => {
            let header = &simulation.world.header;
            let scripts = &mut simulation.runtime.scripts;
            let rng = scripts
                .rng
                .get_or_insert_with(|| stream(header.seed, "scripts", header.clock, 0));
            json!(rng.between(i64::from_lua(first, lua)?, i64::from_lua(second, lua)?))
        }
        "locations" => json!(content.locations.len()),
        "location" => {
            // Lua counts from 1.
            let index = usize::try_from(i64::from_lua(first, lua)?.saturating_sub(1));
            let found = index.ok().and_then(|index| content.locations.get(index));
            json!(found.map(|found| location(found, content)))
        }
        "find_location" if first.is_nil() => Json::Null,
        "find_location" => {
            let found = content.location(&text(first, lua)?);
            json!(found.map(|found| location(found, content)))
        }
        _ => return Err(Error::runtime("there is no such request")),
    };
    Ok(answer)
}
