//! What the console's commands do to a world, and what they answer.

use shardwright::Shard;
use shardwright::content::{Facing, Place, Text};
use shardwright::world::{Entity, EntityKind, Refusal, Serial, Simulation, World};

use super::narration::{clock, describe, located};
use super::words::{Spot, Words};

type Answer = Result<Vec<String>, Refusal>;

fn spot(simulation: &Simulation, words: Words) -> Result<Spot, Refusal> {
    words.spot(&simulation.world().header.facets, simulation.content())
}

/// A place to put something, at a height where it can be if none was given.
fn place(simulation: &Simulation, words: Words) -> Result<Place, Refusal> {
    let Spot { place, has_height } = spot(simulation, words)?;
    Ok(if has_height {
        place
    } else {
        Place {
            z: simulation.height_at(place),
            ..place
        }
    })
}

fn player_named(simulation: &Simulation, words: &mut Words) -> Result<Serial, Refusal> {
    let name = words.word()?;
    let unknown = || {
        Refusal(format!(
            "there is no player `{name}`; `player {name} PLACE` makes one"
        ))
    };
    simulation
        .player(name)
        .map(|player| player.serial)
        .ok_or_else(unknown)
}

/// The entity of a serial, or the door at a place, or else what `other` accepts there.
fn target(
    simulation: &Simulation,
    words: Words,
    wanted: &str,
    other: impl Fn(&Entity) -> bool,
) -> Result<Serial, Refusal> {
    if let Ok(serial) = words.serial() {
        return Ok(serial);
    }
    let (Spot { place, has_height }, world) = (spot(simulation, words)?, simulation.world());
    let mut candidates = simulation.doors_at(place, has_height);
    if candidates.is_empty() {
        candidates = world
            .near(place, 0)
            .into_iter()
            .filter(|entity| other(entity))
            .collect();
    }
    let tile = format!(
        "{} {}, {}",
        world.header.facets.name(place.facet),
        place.x,
        place.y
    );
    let list = |entities: &[&Entity]| {
        entities
            .iter()
            .take(10)
            .map(|it| format!("{it} at z {}", it.place.z))
            .collect::<Vec<_>>()
            .join(", ")
    };
    if !has_height
        && candidates
            .iter()
            .any(|it| it.place.z != candidates[0].place.z)
    {
        return Err(Refusal(format!(
            "{tile} has {}; name a z or a serial",
            list(&candidates)
        )));
    }
    candidates
        .iter()
        .min_by_key(|it| it.place.z.abs_diff(place.z))
        .map(|it| it.serial)
        .ok_or_else(|| {
            let there = world.near(place, 0);
            Refusal(format!(
                "there is no {wanted} at {tile}; {} is there",
                if there.is_empty() {
                    "nothing".to_owned()
                } else {
                    list(&there)
                }
            ))
        })
}

fn leaves(simulation: &Simulation, door: Serial) -> Result<String, Refusal> {
    let door = simulation.entity(door)?;
    Ok(format!(
        "{door}{}",
        door.door_link()
            .map(|leaf| format!(" and its other leaf {leaf}"))
            .unwrap_or_default()
    ))
}

pub fn lock_door(simulation: &mut Simulation, words: Words) -> Answer {
    let door = target(simulation, words, "door", |_| false)?;
    let key = simulation.lock_door(door)?;
    let lock: Text = simulation.entity(door)?.door_lock().unwrap_or_default();
    Ok(vec![
        format!("locked {} under {lock}", leaves(simulation, door)?),
        format!("key {key} lies in the doorway"),
    ])
}

pub fn unlock_door(simulation: &mut Simulation, words: Words) -> Answer {
    let door = target(simulation, words, "door", |_| false)?;
    let was_locked = simulation.unlock_door(door)?;
    let leaves = leaves(simulation, door)?;
    Ok(vec![if was_locked {
        format!("unlocked {leaves}")
    } else {
        format!("there was no lock on {leaves}")
    }])
}

pub fn add(simulation: &mut Simulation, mut words: Words) -> Answer {
    let (template, facing) = (words.word()?, words.last_as(Facing::named));
    let serial = simulation.add(template, place(simulation, words)?, facing)?;
    Ok(vec![format!(
        "added {}",
        located(simulation.entity(serial)?, simulation.world())
    )])
}

pub fn remove(simulation: &mut Simulation, words: Words) -> Answer {
    let entity = simulation.entity(words.serial()?)?.clone();
    simulation.remove(entity.serial)?;
    let returns = entity.is_declared() && entity.parent.is_none();
    Ok(vec![format!(
        "removed {entity}{}",
        if returns {
            "; its source still has it, so generating brings it back"
        } else {
            ""
        }
    )])
}

pub fn player(simulation: &mut Simulation, mut words: Words) -> Answer {
    let (name, place) = (words.word()?, place(simulation, words)?);
    let serial = match simulation.player(name).map(|player| player.serial) {
        Some(serial) => simulation.move_player(serial, place).map(|_| serial)?,
        None => simulation.add_player(name, place)?,
    };
    Ok(vec![located(
        simulation.entity(serial)?,
        simulation.world(),
    )])
}

pub fn use_target(simulation: &mut Simulation, mut words: Words) -> Answer {
    let player = player_named(simulation, &mut words)?;
    let is_usable = |it: &Entity| {
        it.props
            .get::<Text>("script")
            .or_else(|| it.props.get("activation"))
            .is_some()
    };
    let target = target(simulation, words, "door or item to use", is_usable)?;
    simulation.use_entity(player, target).map(|()| Vec::new())
}

pub fn give(simulation: &mut Simulation, mut words: Words) -> Answer {
    let (player, item) = (player_named(simulation, &mut words)?, words.serial()?);
    simulation.give(player, item)?;
    Ok(vec![format!(
        "{} has {}",
        simulation.entity(player)?.label(),
        simulation.entity(item)?
    )])
}

pub fn say(simulation: &mut Simulation, mut words: Words) -> Answer {
    let player = player_named(simulation, &mut words)?;
    simulation.say(player, words.text()?).map(|()| Vec::new())
}

pub fn kill(simulation: &mut Simulation, words: Words) -> Answer {
    let corpse = simulation.kill(words.serial()?, None)?;
    let world = simulation.world();
    Ok(world
        .children(corpse)
        .flat_map(|loot| with_contents(loot, world, 1))
        .collect())
}

pub fn wait(simulation: &mut Simulation, words: Words) -> Answer {
    simulation.wait(words.duration()?);
    Ok(vec![format!(
        "the clock is at {}",
        clock(simulation.world().header.clock)
    )])
}

pub fn lua(simulation: &mut Simulation, words: Words) -> Answer {
    words.text()?;
    let results = simulation.run_lua(words.rest())?;
    Ok(if results.is_empty() {
        results
    } else {
        vec![results.join(", ")]
    })
}

pub fn locate(shard: &Shard, words: Words) -> Answer {
    const MOST: usize = 20;
    let (name, world) = (words.text()?, shard.world());
    let is_named = |it: &&Entity| {
        [&it.name, &it.template]
            .into_iter()
            .flatten()
            .any(|own| own.to_lowercase() == name.to_lowercase())
    };
    let mut found: Vec<&Entity> = words
        .serial()
        .ok()
        .and_then(|serial| world.get(serial))
        .into_iter()
        .collect();
    for kind in [EntityKind::Player, EntityKind::Mobile] {
        if found.is_empty() {
            found.extend(world.of_kind(kind).filter(is_named));
        }
    }
    if found.is_empty() {
        let location = shard.content().location(name).ok_or_else(|| {
            Refusal(format!(
                "no player, creature or location is called `{name}`"
            ))
        })?;
        return Ok(vec![format!(
            "{} is at {}",
            location.name,
            world.header.facets.describe(location.place)
        )]);
    }
    let more = (found.len() > MOST).then(|| format!("and {} more", found.len() - MOST));
    Ok(found
        .iter()
        .take(MOST)
        .map(|entity| located(entity, world))
        .chain(more)
        .collect())
}

pub fn look(shard: &Shard, words: Words) -> Answer {
    const AROUND: u32 = 2;
    let world = shard.world();
    if let Ok(serial) = words.serial() {
        let entity = world
            .get(serial)
            .ok_or_else(|| Refusal(format!("nothing has the serial {serial}")))?;
        let props = [world.header.whole_props(entity), entity.state.clone()]
            .into_iter()
            .filter_map(|props| Some(format!("  {}", props.as_json()?)));
        let held = world
            .children(serial)
            .chain(world.members(serial))
            .flat_map(|child| with_contents(child, world, 1));
        return Ok([located(entity, world)]
            .into_iter()
            .chain(props)
            .chain(held)
            .collect());
    }
    let (facets, place) = (
        &world.header.facets,
        words.spot(&world.header.facets, shard.content())?.place,
    );
    let mut heading = format!("{} {}, {}", facets.name(place.facet), place.x, place.y);
    if !facets.contains(Place { z: 0, ..place }) {
        return Err(Refusal(format!("{heading} is outside the facet")));
    }
    let terrain = shard.terrain().ok().flatten();
    let heights = world.standing_heights(terrain, place);
    if let Some(terrain) = terrain {
        terrain
            .check()
            .map_err(|cause| Refusal(cause.to_string()))?;
    }
    if let Err(cause) = shard.terrain() {
        heading += &format!(": the ground is unknown ({cause})");
    }
    match heights {
        Some(heights) if heights.is_empty() => heading += ": nobody can stand here",
        Some(heights) => {
            heading += &format!(
                ": one can stand at z {}",
                heights
                    .iter()
                    .map(i32::to_string)
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
        None => {}
    }
    let (here, around): (Vec<&Entity>, Vec<&Entity>) = world
        .near(place, AROUND)
        .into_iter()
        .partition(|it| it.place.is_within(0, place));
    let mut lines = vec![heading];
    lines.extend(here.is_empty().then(|| "  nothing is here".to_owned()));
    lines.extend(
        here.iter()
            .flat_map(|entity| with_contents(entity, world, 1)),
    );
    lines.extend(
        around
            .iter()
            .filter(|it| it.kind.is_alive())
            .map(|it| format!("  nearby: {}", located(it, world))),
    );
    Ok(lines)
}

fn with_contents(entity: &Entity, world: &World, depth: usize) -> Vec<String> {
    let held = world
        .children(entity.serial)
        .filter(|child| child.held && depth < 32);
    let own = format!("{}{}", "  ".repeat(depth), describe(entity, world));
    [own]
        .into_iter()
        .chain(held.flat_map(|child| with_contents(child, world, depth + 1)))
        .collect()
}
