//! The console's commands that change a world, and what they answer.

use shardwright::content::{Facing, Place, Text};
use shardwright::world::{Entity, Refusal, Serial, Simulation, keys};

use super::narration::{clock, describe_tile, located, with_contents};
use super::words::{Spot, Words};

/// The lines that a command prints, or why it did nothing.
pub type Answer = Result<Vec<String>, Refusal>;

fn spot(simulation: &Simulation, words: Words) -> Result<Spot, Refusal> {
    words.spot(&simulation.world().header.facets, simulation.content())
}

/// A place to put something, at a height where it can be if none was given.
fn place(simulation: &Simulation, words: Words) -> Result<Place, Refusal> {
    let Spot {
        mut place,
        has_height,
    } = spot(simulation, words)?;
    if !has_height {
        place.z = simulation.height_at(place);
    }
    Ok(place)
}

fn player_named(simulation: &Simulation, words: &mut Words) -> Result<Serial, Refusal> {
    let name = words.word()?;
    match simulation.player(name) {
        Some(player) => Ok(player.serial),
        None => Err(Refusal(format!(
            "there is no player `{name}`; `player {name} PLACE` makes one"
        ))),
    }
}

/// What a command looks for at a place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Door,
    /// A door or, where there is none, something else that a player can use.
    Usable,
}

impl Wanted {
    fn noun(self) -> &'static str {
        match self {
            Wanted::Door => "door",
            Wanted::Usable => "door or item to use",
        }
    }
}

/// The entity of a serial, or what is wanted at a place.
fn target(simulation: &Simulation, words: Words, wanted: Wanted) -> Result<Serial, Refusal> {
    if let Ok(serial) = words.serial() {
        return Ok(serial);
    }
    let Spot { place, has_height } = spot(simulation, words)?;
    let world = simulation.world();
    let on_tile = world.near(place, 0);
    let mut candidates = simulation.doors_at(place, has_height);
    if candidates.is_empty() && wanted == Wanted::Usable {
        candidates.extend(on_tile.iter().filter(|entity| is_usable(entity)));
    }
    let tile = describe_tile(place, world);
    let Some(nearest) = candidates
        .iter()
        .min_by_key(|entity| entity.place.z.abs_diff(place.z))
    else {
        let noun = wanted.noun();
        let there = list_with_heights(&on_tile);
        return Err(Refusal(format!(
            "there is no {noun} at {tile}; {there} is there"
        )));
    };
    if !has_height
        && candidates
            .iter()
            .any(|other| other.place.z != nearest.place.z)
    {
        let all = list_with_heights(&candidates);
        return Err(Refusal(format!("{tile} has {all}; name a z or a serial")));
    }
    Ok(nearest.serial)
}

fn is_usable(entity: &Entity) -> bool {
    [keys::SCRIPT, keys::ACTIVATION]
        .iter()
        .any(|key| entity.props.get::<Text>(key).is_some())
}

fn list_with_heights(entities: &[&Entity]) -> String {
    const MOST_LISTED: usize = 10;
    if entities.is_empty() {
        return "nothing".to_owned();
    }
    let listed: Vec<String> = entities
        .iter()
        .take(MOST_LISTED)
        .map(|entity| format!("{entity} at z {}", entity.place.z))
        .collect();
    listed.join(", ")
}

/// A door, with its other leaf if it has one.
fn describe_leaves(door: &Entity) -> String {
    match door.door_link() {
        Some(leaf) => format!("{door} and its other leaf {leaf}"),
        None => door.to_string(),
    }
}

pub fn lock_door(simulation: &mut Simulation, words: Words) -> Answer {
    let serial = target(simulation, words, Wanted::Door)?;
    let key = simulation.lock_door(serial)?;
    let door = simulation.entity(serial)?;
    let lock = door.door_lock().unwrap_or_default();
    Ok(vec![
        format!("locked {} under {lock}", describe_leaves(door)),
        format!("key {key} lies in the doorway"),
    ])
}

pub fn unlock_door(simulation: &mut Simulation, words: Words) -> Answer {
    let serial = target(simulation, words, Wanted::Door)?;
    let was_locked = simulation.unlock_door(serial)?;
    let leaves = describe_leaves(simulation.entity(serial)?);
    if was_locked {
        Ok(vec![format!("unlocked {leaves}")])
    } else {
        Ok(vec![format!("there was no lock on {leaves}")])
    }
}

pub fn add(simulation: &mut Simulation, mut words: Words) -> Answer {
    let template = words.word()?;
    let facing = words.last_as(Facing::named);
    let serial = simulation.add(template, place(simulation, words)?, facing)?;
    let added = located(simulation.entity(serial)?, simulation.world());
    Ok(vec![format!("added {added}")])
}

pub fn remove(simulation: &mut Simulation, words: Words) -> Answer {
    let serial = words.serial()?;
    let entity = simulation.entity(serial)?;
    let mut answer = format!("removed {entity}");
    if entity.is_declared() && entity.parent.is_none() {
        answer += "; its source still has it, so generating brings it back";
    }
    simulation.remove(serial)?;
    Ok(vec![answer])
}

pub fn player(simulation: &mut Simulation, mut words: Words) -> Answer {
    let name = words.word()?;
    let place = place(simulation, words)?;
    let serial = match simulation.player(name).map(|player| player.serial) {
        Some(serial) => {
            simulation.move_player(serial, place)?;
            serial
        }
        None => simulation.add_player(name, place)?,
    };
    let player = simulation.entity(serial)?;
    Ok(vec![located(player, simulation.world())])
}

pub fn use_target(simulation: &mut Simulation, mut words: Words) -> Answer {
    let player = player_named(simulation, &mut words)?;
    let target = target(simulation, words, Wanted::Usable)?;
    simulation.use_entity(player, target)?;
    Ok(Vec::new())
}

pub fn give(simulation: &mut Simulation, mut words: Words) -> Answer {
    let player = player_named(simulation, &mut words)?;
    let item = words.serial()?;
    simulation.give(player, item)?;
    let name = simulation.entity(player)?.label();
    Ok(vec![format!("{name} has {}", simulation.entity(item)?)])
}

pub fn say(simulation: &mut Simulation, mut words: Words) -> Answer {
    let player = player_named(simulation, &mut words)?;
    simulation.say(player, words.text()?)?;
    Ok(Vec::new())
}

pub fn kill(simulation: &mut Simulation, words: Words) -> Answer {
    let corpse = simulation.kill(words.serial()?, None)?;
    let world = simulation.world();
    Ok(with_contents(world.children(corpse), world))
}

pub fn wait(simulation: &mut Simulation, words: Words) -> Answer {
    simulation.wait(words.duration()?);
    let now = clock(simulation.world().header.clock);
    Ok(vec![format!("the clock is at {now}")])
}

pub fn lua(simulation: &mut Simulation, words: Words) -> Answer {
    // This only demands some code. Quotes around it are Lua's own, so they stay.
    words.text()?;
    let results = simulation.run_lua(words.rest())?;
    if results.is_empty() {
        return Ok(Vec::new());
    }
    Ok(vec![results.join(", ")])
}
