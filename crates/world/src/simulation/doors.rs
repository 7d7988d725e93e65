//! Using, locking and unlocking doors.

use shardwright_content::{Graphic, Kind, Place, Reference, Rng, Text};

use super::clock::TICK;
use super::{Event, Refusal, Simulation};
use crate::hash::stream;
use crate::{Blueprint, Entity, EntityKind, Serial, door, keys};

const STAYS_OPEN: u64 = 20 * TICK;
const RETRIES_AFTER: u64 = 10 * TICK;
/// The item template of keys. A shard need not have it.
const KEY_TEMPLATE: &str = "key";
const KEY_GRAPHIC: Graphic = Graphic(0x100E);

impl Simulation<'_> {
    /// The doors of a tile, in order of serial: those whose doorway it is, or else those that have
    /// swung onto it. With `at_height`, only those on that floor.
    pub fn doors_at(&self, tile: Place, at_height: bool) -> Vec<&Entity> {
        let mut doors = self.world.near(tile, 1);
        doors.retain(|entity| {
            let is_on_floor = entity.place.z.abs_diff(tile.z) < door::HEIGHT;
            entity.kind == EntityKind::Door && (is_on_floor || !at_height)
        });
        if doors
            .iter()
            .any(|leaf| door::doorway(leaf).is_within(0, tile))
        {
            doors.retain(|leaf| door::doorway(leaf).is_within(0, tile));
        } else {
            doors.retain(|leaf| leaf.place.is_within(0, tile));
        }
        doors
    }

    /// Locks a door and its linked leaf, and gives the serial of a new key, which lies in the
    /// doorway.
    pub fn lock_door(&mut self, serial: Serial) -> Result<Serial, Refusal> {
        let door = self.entity_of_kind(serial, EntityKind::Door)?;
        let header = &self.world.header;
        // Every lock takes a serial for its key, so no two locks draw from the same stream.
        let mut rng = stream(
            header.seed,
            "lock",
            serial.0.into(),
            header.issued.items.into(),
        );
        let id: Text = door
            .door_lock()
            .unwrap_or_else(|| format!("{:016x}{:016x}", rng.bits(), rng.bits()).into());
        let mut key = self.roll_key(door, &mut rng);
        key.state.set(keys::KEY_LOCK_ID, &id);
        for leaf in door::leaves(self.world, serial) {
            door::set_lock(self.world, leaf, Some(&id));
        }
        Ok(self.world.insert(key))
    }

    /// A key that is named after a door and lies in its doorway.
    fn roll_key(&self, door: &Entity, rng: &mut Rng) -> Entity {
        let doorway = door::doorway(door);
        let rolled = self
            .content
            .template(&Reference::new(Kind::Item, KEY_TEMPLATE))
            .and_then(|template| self.content.instantiate(template, rng).instances.pop());
        let mut key = match rolled {
            Some(instance) => Blueprint::of(instance, doorway, None).entity,
            None => Entity::new(EntityKind::Key, doorway, KEY_GRAPHIC.0),
        };
        key.kind = EntityKind::Key;
        key.graphic = Graphic(key.graphic).or(KEY_GRAPHIC).0;
        key.template.get_or_insert(Text::new_static(KEY_TEMPLATE));
        key.name = Some(match &door.name {
            Some(name) => format!("{name}'s key").into(),
            None => "Key".into(),
        });
        key.props.set(keys::MOVABLE, true);
        key
    }

    /// Removes the lock from a door and its linked leaf, and says whether there was one. Its keys
    /// fit no later lock.
    pub fn unlock_door(&mut self, serial: Serial) -> Result<bool, Refusal> {
        let lock = self.entity_of_kind(serial, EntityKind::Door)?.door_lock();
        for leaf in door::leaves(self.world, serial) {
            door::set_lock(self.world, leaf, None);
        }
        if let Some(id) = &lock {
            self.world.discard_kept_lock(id);
        }
        Ok(lock.is_some())
    }

    pub(super) fn use_door(&mut self, player: Serial, serial: Serial) -> Result<(), Refusal> {
        let door = self.entity(serial)?;
        if door.is_open_door() {
            self.close(serial);
            return Ok(());
        }
        if let Some(lock) = door.door_lock()
            && !self.has_key(player, &lock)
        {
            self.events.push(Event::Told {
                player,
                text: "That door is locked, and you do not have its key.".to_owned(),
            });
            return Ok(());
        }
        for leaf in door::leaves(self.world, serial) {
            if door::open(self.world, leaf) {
                self.set_timer(leaf, keys::DOOR_CLOSES_AT, STAYS_OPEN);
                self.events.push(Event::DoorOpened { door: leaf });
            }
        }
        Ok(())
    }

    fn has_key(&self, player: Serial, lock: &Text) -> bool {
        let carried = self.world.carried_by(player);
        carried
            .iter()
            .any(|item| item.state.get(keys::KEY_LOCK_ID).as_ref() == Some(lock))
    }

    /// Closes a door whose time is up or, if somebody stands in its doorway, tries again later.
    pub(super) fn close_unless_blocked(&mut self, serial: Serial) {
        let Some(doorway) = self.world.get(serial).map(door::doorway) else {
            return;
        };
        let is_blocked =
            self.world.near(doorway, 0).iter().any(|entity| {
                entity.kind.is_alive() && door::is_same_doorway(entity.place, doorway)
            });
        if is_blocked {
            self.set_timer(serial, keys::DOOR_CLOSES_AT, RETRIES_AFTER);
        } else {
            self.close(serial);
        }
    }

    fn close(&mut self, serial: Serial) {
        door::close(self.world, serial);
        self.events.push(Event::DoorClosed { door: serial });
    }
}
