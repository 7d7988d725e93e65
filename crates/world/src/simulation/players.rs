//! What players do: arrive, move, speak, use things and take them.

use serde_json::{Map, Value};
use shardwright_content::{Activation, Field, Place, Teleporter, Text};

use super::{Event, Refusal, Simulation};
use crate::{Entity, EntityKind, Props, Serial, StandardStep, keys, teleporter};

const HUMAN_BODY: u16 = 0x190;
/// No teleporter listens further than speech carries.
const LISTENING_RANGE: u32 = 24;

impl Simulation<'_> {
    /// The player of this name, in any case.
    pub fn player(&self, name: &str) -> Option<&Entity> {
        let wanted = name.to_lowercase();
        self.world.of_kind(EntityKind::Player).find(|player| {
            player
                .name
                .as_ref()
                .is_some_and(|own| own.to_lowercase() == wanted)
        })
    }

    /// Brings a new player into the world. Teleporters and proximity spawners react as to a move.
    pub fn add_player(&mut self, name: &str, place: Place) -> Result<Serial, Refusal> {
        self.require_on_map(place)?;
        self.ensure_schedule();
        let player = Entity {
            name: Some(name.into()),
            ..Entity::new(EntityKind::Player, place, HUMAN_BODY)
        };
        let serial = self.world.insert(player);
        self.enter(serial, None, place);
        Ok(serial)
    }

    /// Puts a player at a place, however far, and gives where it ends up: a teleporter there takes
    /// it on. Whether a player may walk there is for the host to decide.
    pub fn move_player(&mut self, player: Serial, to: Place) -> Result<Place, Refusal> {
        let from = self.entity_of_kind(player, EntityKind::Player)?.place;
        self.require_on_map(to)?;
        self.world.update(player, |entity| entity.place = to);
        self.events.push(Event::Moved {
            serial: player,
            from,
            to,
        });
        Ok(self.enter(player, Some(from), to))
    }

    /// The height for a tile that was named without one. That is the lowest standing height, unless
    /// a teleporter on the tile fires at another. Without terrain it is the teleporter's own
    /// height, or 0.
    pub fn height_at(&self, tile: Place) -> i32 {
        let heights = self
            .world
            .standing_heights(self.terrain, tile)
            .unwrap_or_default();
        let lowest = heights.first().copied();
        let pads = self.teleporters_near(tile, 0);
        let Some(pad) = pads.first() else {
            return lowest.unwrap_or(0);
        };
        let under_pad = heights.into_iter().find(|&z| is_within_reach(pad, z));
        under_pad.or(lowest).unwrap_or(pad.place.z)
    }

    /// Sets one of a player's skills, in tenths of a point. Skill teleporters ask for them.
    pub fn set_skill(&mut self, player: Serial, skill: &str, tenths: u32) -> Result<(), Refusal> {
        let mut skills = skills_of(self.entity_of_kind(player, EntityKind::Player)?);
        let key =
            skill_key(skill).ok_or_else(|| Refusal(format!("there is no skill `{skill}`")))?;
        skills.insert(key.into(), tenths.into());
        self.world
            .update(player, |entity| entity.state.set(keys::SKILLS, skills));
        Ok(())
    }

    /// Has a player speak. Brains within 12 tiles hear it, and so do keyword teleporters.
    pub fn say(&mut self, player: Serial, text: &str) -> Result<(), Refusal> {
        let place = self.entity_of_kind(player, EntityKind::Player)?.place;
        self.speak(player, text);
        self.let_brains_react(&[place]);
        let spoken = text.to_lowercase();
        let pads = self.teleporters_near(place, LISTENING_RANGE);
        if let Some(pad) = pads.iter().find(|pad| hears_keyword(pad, &spoken, place)) {
            self.teleport(player, pad.serial);
        }
        Ok(())
    }

    /// Has a player use something, from wherever it stands: a door, a teleporter that works by use,
    /// or a scripted item.
    pub fn use_entity(&mut self, player: Serial, target: Serial) -> Result<(), Refusal> {
        self.entity_of_kind(player, EntityKind::Player)?;
        self.ensure_schedule();
        let entity = self.entity(target)?;
        if entity.kind == EntityKind::Door {
            return self.use_door(player, target);
        }
        if teleporter::activation(entity) == Activation::Use {
            self.teleport(player, target);
        } else if !self.run_item_script(target, player) {
            self.events.push(Event::Told {
                player,
                text: "Nothing happens.".to_owned(),
            });
        }
        Ok(())
    }

    /// Puts an item into a player's pack. If it was spawned, that frees its slot.
    pub fn give(&mut self, player: Serial, item: Serial) -> Result<(), Refusal> {
        let place = self.entity_of_kind(player, EntityKind::Player)?.place;
        let entity = self.entity(item)?;
        let is_fixed = !entity.held
            && (entity.is_declared() || self.world.children(item).any(|piece| !piece.held));
        if is_fixed || !matches!(entity.kind, EntityKind::Item | EntityKind::Key) {
            return Err(Refusal(format!("{entity} cannot be picked up")));
        }
        let before = entity.clone();
        self.world.update(item, |entity| {
            entity.parent = Some(player);
            entity.held = true;
            entity.place = place;
            // It is the player's now, so no spawner counts it and no run changes it.
            entity.spawner = None;
            entity.step = None;
            entity.provenance = None;
            entity.props.remove(keys::WORN);
            // A key keeps its state, which says what it fits.
            if entity.kind == EntityKind::Item {
                entity.state = Props::default();
            }
        });
        self.free_slot(&before);
        Ok(())
    }

    /// Sets off what reacts to a player who has come to a place, and gives where the player ends
    /// up.
    fn enter(&mut self, player: Serial, from: Option<Place>, to: Place) -> Place {
        self.trigger_proximity_spawners(from, to);
        self.let_brains_react(&[from.unwrap_or(to), to]);
        self.pad_under(player, to)
            .and_then(|pad| self.teleport(player, pad))
            .unwrap_or(to)
    }

    /// The teleporter that someone who enters a place sets off.
    pub(super) fn pad_under(&mut self, traveller: Serial, place: Place) -> Option<Serial> {
        let pads = self.teleporters_near(place, 0);
        let pad = pads
            .into_iter()
            .find(|pad| fires_on_entering(pad, place.z))?;
        if let Activation::Skill { skill, tenths } = teleporter::activation(pad)
            && skill_of(self.world.get(traveller)?, &skill) < tenths.into()
        {
            let text = format!(
                "You need {}.{} in {skill} to pass.",
                tenths / 10,
                tenths % 10
            );
            self.events.push(Event::Told {
                player: traveller,
                text,
            });
            return None;
        }
        Some(pad.serial)
    }

    /// A pad of the `teleporters` step governs over a decoration under it, so those come first.
    fn teleporters_near(&self, place: Place, range: u32) -> Vec<&Entity> {
        let mut pads = self
            .world
            .sorted(self.world.layers().teleporters.near(place, range));
        pads.sort_by_key(|pad| !pad.is_from(StandardStep::Teleporters));
        pads
    }

    /// Takes someone to a teleporter's destination, and gives that. A teleporter there is not set
    /// off.
    pub(super) fn teleport(&mut self, serial: Serial, pad: Serial) -> Option<Place> {
        let header = &self.world.header;
        let to = header
            .destination_of(self.world.get(pad)?)
            .filter(|&to| header.facets.contains(to))?;
        let Entity {
            place: from, kind, ..
        } = *self.world.get(serial)?;
        self.relocate(serial, from, to);
        self.events.push(Event::Teleported { serial, from, to });
        if kind == EntityKind::Player {
            self.trigger_proximity_spawners(Some(from), to);
            self.let_brains_react(&[from, to]);
        }
        Some(to)
    }
}

fn is_within_reach(pad: &Entity, z: i32) -> bool {
    if pad.props.flag(keys::REGION_TILE) {
        Teleporter::region_reaches(z, pad.place.z)
    } else {
        Teleporter::reaches(z, pad.place.z)
    }
}

/// Whether a teleporter is set off by someone who steps onto its tile at height `z`.
fn fires_on_entering(pad: &Entity, z: i32) -> bool {
    let is_reached = is_within_reach(pad, z) || pad.props.flag(keys::ANY_HEIGHT);
    is_reached
        && matches!(
            teleporter::activation(pad),
            Activation::Enter | Activation::Skill { .. }
        )
}

/// Whether a teleporter is set off by what is said at a place. `spoken` is in lower case.
fn hears_keyword(pad: &Entity, spoken: &str, place: Place) -> bool {
    let Activation::Speech {
        substring: Some(words),
        range,
    } = teleporter::activation(pad)
    else {
        return false;
    };
    pad.place.is_within(range, place) && spoken.contains(&words.to_lowercase())
}

fn skills_of(player: &Entity) -> Map<String, Value> {
    player.state.get(keys::SKILLS).unwrap_or_default()
}

/// One of a player's skills, in tenths of a point.
fn skill_of(player: &Entity, skill: &str) -> u64 {
    skill_key(skill)
        .and_then(|key| skills_of(player).get(key.as_str())?.as_u64())
        .unwrap_or(0)
}

fn skill_key(name: &str) -> Option<Text> {
    if let Field::Skill(key) = Field::skill(name)? {
        Some(key)
    } else {
        None
    }
}
