//! Entities and events in words.

use shardwright::content::Place;
use shardwright::world::{Entity, Event, Serial, World};

use crate::entities::remarks;

/// An entity and where it is.
pub fn located(entity: &Entity, world: &World) -> String {
    format!("{entity} at {}", world.header.facets.describe(entity.place))
}

/// A tile without a height, as in `Felucca 1420, 1698`.
pub fn describe_tile(Place { facet, x, y, .. }: Place, world: &World) -> String {
    format!("{} {x}, {y}", world.header.facets.name(facet))
}

/// An indented line for each entity, with what it holds further indented under it.
pub fn with_contents<'w>(
    entities: impl IntoIterator<Item = &'w Entity>,
    world: &World,
) -> Vec<String> {
    let mut lines = Vec::new();
    for entity in entities {
        add_with_contents(&mut lines, entity, world, 1);
    }
    lines
}

fn add_with_contents(lines: &mut Vec<String>, entity: &Entity, world: &World, depth: usize) {
    /// In a damaged file, containers could hold each other.
    const DEEPEST: usize = 32;
    lines.push("  ".repeat(depth) + &describe(entity, world));
    if depth < DEEPEST {
        for item in world.children(entity.serial).filter(|child| child.held) {
            add_with_contents(lines, item, world, depth + 1);
        }
    }
}

/// An entity with its looks, its state and the line that placed it.
fn describe(entity: &Entity, world: &World) -> String {
    let mut text = format!("{entity}: 0x{:04X}", entity.graphic);
    if entity.hue != 0 {
        text += &format!(", hue {}", entity.hue);
    }
    if !entity.held {
        text += &format!(", z {}", entity.place.z);
    }
    text += &remarks(entity, &world.header);
    if let Some((file, line)) = world.header.provenance_of(entity) {
        text += &format!(", from {}:{line}", file.path);
    }
    text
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

/// A line for each thing that happened during a command. Steps are left out, as there are so many.
pub fn describe_events(events: &[Event], world: &World) -> Vec<String> {
    events
        .iter()
        .filter_map(|event| describe_event(event, events, world))
        .collect()
}

fn describe_event(event: &Event, all: &[Event], world: &World) -> Option<String> {
    let line = match event {
        Event::Spawned { serial, spawner } => {
            let spawn = located(world.get(*serial)?, world);
            format!("spawner {spawner} spawns {spawn}")
        }
        Event::Teleported { serial, to, .. } => {
            let destination = world.header.facets.describe(*to);
            format!("{} is teleported to {destination}", name_of(*serial, world))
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
            let speaker = name_of_dead(*serial, all).unwrap_or_else(|| name_of(*serial, world));
            format!("{speaker} says: {text}")
        }
        Event::Told { player, text } => format!("to {}: {text}", name_of(*player, world)),
        Event::Logged { level, text } => format!("{level}: {text}"),
        Event::ScriptFailed { message } => format!("script error: {message}"),
        _ => return None,
    };
    Some(line)
}

fn name_of(serial: Serial, world: &World) -> String {
    match world.get(serial) {
        Some(entity) => entity.label().into(),
        None => serial.to_string(),
    }
}

/// The name of a creature that the command killed, which the world no longer has. Its death is the
/// last event, or the last before its camp decays.
fn name_of_dead(creature: Serial, events: &[Event]) -> Option<String> {
    events.iter().rev().take(2).find_map(|event| match event {
        Event::Died { serial, name, .. } if *serial == creature => Some(name.to_string()),
        _ => None,
    })
}
