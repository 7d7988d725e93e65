//! Entities and events in words.

use shardwright::world::{Entity, Event, Serial, World};

use crate::entities::remarks;

/// An entity and where it is.
pub fn located(entity: &Entity, world: &World) -> String {
    format!("{entity} at {}", world.header.facets.describe(entity.place))
}

/// An entity with its looks, its state and the line that placed it.
pub fn describe(entity: &Entity, world: &World) -> String {
    let height = if entity.held {
        String::new()
    } else {
        format!(", z {}", entity.place.z)
    };
    let hue = if entity.hue == 0 {
        String::new()
    } else {
        format!(", hue {}", entity.hue)
    };
    let origin = world
        .header
        .provenance_of(entity)
        .map(|(file, line)| format!(", from {}:{line}", file.path));
    format!(
        "{entity}: 0x{:04X}{hue}{height}{}{}",
        entity.graphic,
        remarks(entity, &world.header),
        origin.unwrap_or_default()
    )
}

/// The world's clock as `h:mm:ss`.
pub fn clock(milliseconds: u64) -> String {
    let seconds = milliseconds / 1000;
    format!(
        "{}:{:02}:{:02}",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60
    )
}

/// What happened during a command, and then its own answer. Steps are left out, as there are so many.
pub fn tell(answer: Vec<String>, events: &[Event], world: &World) -> Vec<String> {
    let name = |serial: &Serial| {
        world
            .get(*serial)
            .map_or_else(|| serial.to_string(), |entity| entity.label().into())
    };
    let words = |event: &Event| {
        Some(match event {
            Event::Spawned { serial, spawner } => {
                format!(
                    "spawner {spawner} spawns {}",
                    located(world.get(*serial)?, world)
                )
            }
            Event::Teleported { serial, to, .. } => {
                format!(
                    "{} is teleported to {}",
                    name(serial),
                    world.header.facets.describe(*to)
                )
            }
            Event::Died {
                serial,
                name,
                corpse,
            } => {
                format!("mobile {serial} ({name}) dies, and leaves corpse {corpse}")
            }
            Event::Decayed { serial } => format!("item {serial} decays"),
            Event::DoorOpened { door } => format!("door {door} opens"),
            Event::DoorClosed { door } => format!("door {door} closes"),
            Event::Spoke { serial, text } => {
                format!(
                    "{} says: {text}",
                    speaker(serial, events).unwrap_or_else(|| name(serial))
                )
            }
            Event::Told { player, text } => format!("to {}: {text}", name(player)),
            Event::Logged { level, text } => format!("{level}: {text}"),
            Event::ScriptFailed { message } => format!("script error: {message}"),
            _ => return None,
        })
    };
    events.iter().filter_map(words).chain(answer).collect()
}

/// The name of one whose words were its last.
fn speaker(speaker: &Serial, events: &[Event]) -> Option<String> {
    events.iter().rev().take(2).find_map(|event| match event {
        Event::Died { serial, name, .. } if serial == speaker => Some(name.to_string()),
        _ => None,
    })
}
