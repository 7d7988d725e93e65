//! The requests that scripts make of the world, and the tables that they are given.

use mlua::{Error, FromLua, IntoLua, Lua, Result, Value};
use serde_json::{Value as Json, json};
use shardwright_content::{Content, Location, Place};

use super::engine::compile;
use super::errors::{describe, located};
use crate::hash::stream;
use crate::{Entity, Event, Serial, Simulation};

/// Past this many events in one call to the simulation, what scripts say and log is dropped rather than fill memory.
const MOST_EVENTS: usize = 1 << 20;
const LONGEST_TEXT: usize = 1024;

pub(super) fn to_lua(lua: &Lua, json: &Json) -> Result<Value> {
    match json {
        Json::Null => Ok(Value::Nil),
        Json::Bool(flag) => flag.into_lua(lua),
        Json::Number(number) => number
            .as_i64()
            .map_or_else(|| number.as_f64().into_lua(lua), |it| it.into_lua(lua)),
        Json::String(text) => text.as_str().into_lua(lua),
        Json::Array(values) => values
            .iter()
            .map(|value| to_lua(lua, value))
            .collect::<Result<Vec<_>>>()?
            .into_lua(lua),
        Json::Object(members) => {
            let table = lua.create_table()?;
            members
                .iter()
                .try_for_each(|(key, value)| table.raw_set(key.as_str(), to_lua(lua, value)?))?;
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
        "map_id": facet, "map_name": content.facets().name(facet), "category_path": location.category_path(),
        "name": location.name, "location_x": x, "location_y": y, "location_z": z,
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
        "is_player" => json!(entity.kind == crate::EntityKind::Player),
        _ => entity
            .state
            .get(key)
            .or_else(|| entity.props.get(key))
            .unwrap_or_default(),
    }
}

fn text(value: Value, lua: &Lua) -> Result<String> {
    Ok(mlua::LuaString::from_lua(value, lua)?
        .to_string_lossy()
        .chars()
        .take(LONGEST_TEXT)
        .collect())
}

/// Answers `bridge.call(request, first, second)`.
pub(super) fn answer(
    simulation: &mut Simulation,
    lua: &Lua,
    request: &str,
    first: Value,
    second: Value,
) -> Result<Value> {
    let answered = match request {
        "module" => {
            let path = format!("scripts/{}.lua", text(first, lua)?.replace('.', "/"));
            let script = simulation
                .content
                .assets
                .iter()
                .find(|asset| asset.path.eq_ignore_ascii_case(&path));
            return compile(
                lua,
                script.ok_or_else(|| located(lua, &format!("there is no {path}")))?,
            )
            .map(Value::Function);
        }
        _ => answer_as_json(simulation, lua, request, first, second),
    };
    match answered {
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
    let serial = |value: Value| u32::from_lua(value, lua).map(Serial);
    let has_room = simulation.events.len() < MOST_EVENTS;
    let mut tell = |event: Event| {
        simulation.events.extend(has_room.then_some(event));
        json!(true)
    };
    Ok(match request {
        "log" => tell(Event::Logged {
            level: text(first, lua)?.into(),
            text: text(second, lua)?,
        }),
        "tell" => tell(Event::Told {
            player: serial(first)?,
            text: text(second, lua)?,
        }),
        "sound" => tell(Event::Sound {
            serial: serial(first)?,
            sound: u16::from_lua(second, lua)?,
        }),
        "say" => json!(has_room && simulation.speak(serial(first)?, &text(second, lua)?)),
        "move" => json!(
            has_room
                && simulation.step(
                    serial(first)?,
                    i64::from_lua(second, lua)?.rem_euclid(8) as u8
                )
        ),
        "field" => {
            let key = text(second, lua)?;
            simulation
                .world
                .get(serial(first)?)
                .map(|entity| field(entity, &key))
                .unwrap_or_default()
        }
        "distance" => {
            let [one, other] =
                [serial(first)?, serial(second)?].map(|serial| simulation.world.get(serial));
            json!(
                one.zip(other)
                    .and_then(|(one, other)| one.place.distance(other.place))
            )
        }
        "now" => json!(simulation.world.header.clock),
        "random" => {
            let header = &simulation.world.header;
            let rng = simulation
                .runtime
                .scripts
                .rng
                .get_or_insert_with(|| stream(header.seed, "scripts", header.clock, 0));
            json!(rng.between(i64::from_lua(first, lua)?, i64::from_lua(second, lua)?))
        }
        "locations" => json!(content.locations.len()),
        "location" => {
            let index = usize::try_from(i64::from_lua(first, lua)?)
                .ok()
                .and_then(|number| number.checked_sub(1));
            json!(
                index
                    .and_then(|index| content.locations.get(index))
                    .map(|it| location(it, content))
            )
        }
        "find_location" if first.is_nil() => Json::Null,
        "find_location" => json!(
            content
                .location(&text(first, lua)?)
                .map(|it| location(it, content))
        ),
        _ => return Err(Error::runtime("there is no such request")),
    })
}
