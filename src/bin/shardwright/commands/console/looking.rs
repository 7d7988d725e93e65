//! The console's commands that only read: `where` and `look`.

use shardwright::Shard;
use shardwright::content::Place;
use shardwright::world::{Entity, EntityKind, Refusal, Serial, World};

use super::actions::Answer;
use super::narration::{describe_tile, located, with_contents};
use super::words::Words;

/// `where` only counts more than these.
const MOST_LOCATED: usize = 20;
/// `look` also names the creatures and players within this many tiles.
const NEARBY: u32 = 2;

/// Finds a serial, else the players of a name, else the creatures, else a named location.
pub fn locate(shard: &Shard, words: Words) -> Answer {
    let name = words.text()?;
    let world = shard.world();
    if let Ok(serial) = words.serial()
        && let Some(entity) = world.get(serial)
    {
        return Ok(vec![located(entity, world)]);
    }
    let wanted = name.to_lowercase();
    for kind in [EntityKind::Player, EntityKind::Mobile] {
        let found: Vec<&Entity> = world
            .of_kind(kind)
            .filter(|entity| is_called(entity, &wanted))
            .collect();
        if !found.is_empty() {
            return Ok(list_places(&found, world));
        }
    }
    let Some(location) = shard.content().location(name) else {
        return Err(Refusal(format!(
            "no player, creature or location is called `{name}`"
        )));
    };
    let place = world.header.facets.describe(location.place);
    Ok(vec![format!("{} is at {place}", location.name)])
}

/// Whether an entity has a name or a template, which is given in lower case.
fn is_called(entity: &Entity, wanted: &str) -> bool {
    let mut names = entity.name.iter().chain(&entity.template);
    names.any(|name| name.to_lowercase() == wanted)
}

fn list_places(entities: &[&Entity], world: &World) -> Vec<String> {
    let mut lines: Vec<String> = entities
        .iter()
        .take(MOST_LOCATED)
        .map(|entity| located(entity, world))
        .collect();
    if entities.len() > MOST_LOCATED {
        lines.push(format!("and {} more", entities.len() - MOST_LOCATED));
    }
    lines
}

pub fn look(shard: &Shard, words: Words) -> Answer {
    let world = shard.world();
    if let Ok(serial) = words.serial() {
        return look_at_entity(serial, world);
    }
    let place = words.spot(&world.header.facets, shard.content())?.place;
    let tile = describe_tile(place, world);
    if !world.header.facets.contains(Place { z: 0, ..place }) {
        return Err(Refusal(format!("{tile} is outside the facet")));
    }
    let mut lines = match describe_ground(shard, place)? {
        Some(ground) => vec![format!("{tile}: {ground}")],
        None => vec![tile],
    };
    let (here, around): (Vec<&Entity>, Vec<&Entity>) = world
        .near(place, NEARBY)
        .into_iter()
        .partition(|entity| entity.place.is_within(0, place));
    if here.is_empty() {
        lines.push("  nothing is here".to_owned());
    }
    lines.extend(with_contents(here, world));
    for entity in around {
        if entity.kind.is_alive() {
            lines.push(format!("  nearby: {}", located(entity, world)));
        }
    }
    Ok(lines)
}

fn look_at_entity(serial: Serial, world: &World) -> Answer {
    let Some(entity) = world.get(serial) else {
        return Err(Refusal(format!("nothing has the serial {serial}")));
    };
    let mut lines = vec![located(entity, world)];
    for props in [&world.header.whole_props(entity), &entity.state] {
        if let Some(json) = props.as_json() {
            lines.push(format!("  {json}"));
        }
    }
    let dependants = world.children(serial).chain(world.members(serial));
    lines.extend(with_contents(dependants, world));
    Ok(lines)
}

/// Where one can stand on a tile; none if the shard has no client files for it.
fn describe_ground(shard: &Shard, tile: Place) -> Result<Option<String>, Refusal> {
    let terrain = match shard.terrain() {
        Ok(Some(terrain)) => terrain,
        Ok(None) => return Ok(None),
        Err(cause) => return Ok(Some(format!("the ground is unknown ({cause})"))),
    };
    let heights = shard.world().standing_heights(Some(terrain), tile);
    // Only afterwards is it known whether the heights came from whole files.
    terrain
        .check()
        .map_err(|cause| Refusal(cause.to_string()))?;
    let Some(heights) = heights else {
        return Ok(None);
    };
    if heights.is_empty() {
        return Ok(Some("nobody can stand here".to_owned()));
    }
    let heights: Vec<String> = heights.iter().map(i32::to_string).collect();
    Ok(Some(format!("one can stand at z {}", heights.join(", "))))
}
