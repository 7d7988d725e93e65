//! What players do: arrive, move, speak, use things and take them.

use shardwright_content::{Activation, Field, Place, Teleporter, Text};

use super::{Event, Refusal, Simulation};
use crate::{Entity, EntityKind, Props, Serial, StandardStep};

const HUMAN_BODY: u16 = 0x190;
/// No teleporter listens further than speech carries.
const LISTENING_RANGE: u32 = 24;

impl Simulation<'_> {
    /// The player of this name, in any case.
    pub fn player(&self, name: &str) -> Option<&Entity> {
        let is_named = |player: &&Entity| {
            player
                .name
                .as_ref()
                .is_some_and(|own| own.to_lowercase() == name.to_lowercase())
        };
        self.world.of_kind(EntityKind::Player).find(is_named)
    }

    /// Brings a new player into the world. Teleporters and proximity spawners react as to a move.
    pub fn add_player(&mut self, name: &str, place: Place) -> Result<Serial, Refusal> {
        self.require_on_map(place)?;
        self.schedule();
        let player = Entity {
            name: Some(name.into()),
            ..Entity::new(EntityKind::Player, place, HUMAN_BODY)
        };
        let serial = self.world.insert(player);
        self.enter(serial, None, place);
        Ok(serial)
    }

    /// Puts a player at a place, however far, and gives where it ends up: a teleporter there takes it on. Whether a
    /// player may walk there is for the host to decide.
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

    /// The height for a tile that was named without one: where a teleporter on it fires, else where one stands, else 0.
    pub fn height_at(&self, tile: Place) -> i32 {
        let pad = self
            .teleporters_near(tile, 0)
            .first()
            .map(|pad| pad.place.z);
        let heights = self
            .world
            .standing_heights(self.terrain, tile)
            .unwrap_or_default();
        let under_pad = heights
            .iter()
            .copied()
            .find(|&z| pad.is_some_and(|pad| Teleporter::reaches(z, pad)));
        under_pad.or(heights.first().copied()).or(pad).unwrap_or(0)
    }

    /// Sets one of a player's skills, in tenths of a point. Skill teleporters ask for them.
    pub fn set_skill(&mut self, player: Serial, skill: &str, tenths: u32) -> Result<(), Refusal> {
        let mut skills: serde_json::Map<_, _> = self
            .entity_of_kind(player, EntityKind::Player)?
            .state
            .get("skills")
            .unwrap_or_default();
        skills.insert(
            skill_key(skill)
                .ok_or_else(|| Refusal(format!("there is no skill `{skill}`")))?
                .into(),
            tenths.into(),
        );
        self.world
            .update(player, |entity| entity.state.set("skills", skills));
        Ok(())
    }

    /// Has a player speak. Brains within 12 tiles hear it, and so do keyword teleporters.
    pub fn say(&mut self, player: Serial, text: &str) -> Result<(), Refusal> {
        let place = self.entity_of_kind(player, EntityKind::Player)?.place;
        self.speak(player, text);
        self.let_brains_react(&[place]);
        let spoken = text.to_lowercase();
        let listens = |pad: &&Entity| match pad.props.get("activation") {
            Some(Activation::Speech {
                substring: Some(words),
                range,
            }) => pad.place.is_within(range, place) && spoken.contains(&words.to_lowercase()),
            _ => false,
        };
        if let Some(pad) = self
            .teleporters_near(place, LISTENING_RANGE)
            .into_iter()
            .find(listens)
        {
            self.teleport(player, pad.serial);
        }
        Ok(())
    }

    /// Has a player use something, from wherever it stands: a door, a teleporter that works by use, or a scripted item.
    pub fn use_entity(&mut self, player: Serial, target: Serial) -> Result<(), Refusal> {
        self.entity_of_kind(player, EntityKind::Player)?;
        self.schedule();
        let entity = self.entity(target)?;
        if entity.kind == EntityKind::Door {
            return self.use_door(player, target);
        }
        if entity.props.get("activation") == Some(Activation::Use) {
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
            (entity.parent, entity.held, entity.place) = (Some(player), true, place);
            (entity.spawner, entity.step, entity.provenance) = (None, None, None);
            entity.props.remove("worn");
            if entity.kind == EntityKind::Item {
                entity.state = Props::default();
            }
        });
        self.free_slot(&before);
        Ok(())
    }

    fn enter(&mut self, player: Serial, from: Option<Place>, to: Place) -> Place {
        self.trip_spawners(from, to);
        self.let_brains_react(&[from.unwrap_or(to), to]);
        self.pad_under(player, to)
            .and_then(|pad| self.teleport(player, pad))
            .unwrap_or(to)
    }

    /// The teleporter that someone who enters a place sets off.
    pub(super) fn pad_under(&mut self, traveller: Serial, place: Place) -> Option<Serial> {
        let reached = |pad: &&Entity| {
            Teleporter::reaches(place.z, pad.place.z) || pad.props.flag("any_height")
        };
        let (serial, activation) = self
            .teleporters_near(place, 0)
            .into_iter()
            .filter(reached)
            .find_map(|pad| {
                let activation: Activation = pad.props.get("activation").unwrap_or_default();
                matches!(activation, Activation::Enter | Activation::Skill { .. })
                    .then_some((pad.serial, activation))
            })?;
        if let Activation::Skill { skill, tenths } = activation {
            let skills: Option<serde_json::Value> = self.world.get(traveller)?.state.get("skills");
            if skills
                .zip(skill_key(&skill))
                .and_then(|(all, key)| all[key.as_str()].as_u64())
                .unwrap_or(0)
                < tenths.into()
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
        }
        Some(serial)
    }

    /// A pad of the `teleporters` step governs over a decoration under it, so those come first.
    fn teleporters_near(&self, place: Place, range: u32) -> Vec<&Entity> {
        let mut pads = self
            .world
            .sorted(self.world.layers().teleporters.near(place, range));
        pads.sort_by_key(|pad| !pad.is_from(StandardStep::Teleporters));
        pads
    }

    /// Arriving on another teleporter does not set that one off.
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
            self.trip_spawners(Some(from), to);
            self.let_brains_react(&[from, to]);
        }
        Some(to)
    }
}

fn skill_key(name: &str) -> Option<Text> {
    if let Field::Skill(key) = Field::skill(name)? {
        Some(key)
    } else {
        None
    }
}
