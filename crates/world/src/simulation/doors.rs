//! Using, locking and unlocking doors.

use shardwright_content::{Kind, Place, Reference, Text};

use super::clock::TICK;
use super::{Event, Refusal, Simulation};
use crate::hash::stream;
use crate::{Blueprint, Entity, EntityKind, Serial, door};

const STAYS_OPEN: u64 = 20 * TICK;
const RETRIES_AFTER: u64 = 10 * TICK;
const KEY_GRAPHIC: u16 = 0x100E;

impl Simulation<'_> {
    /// The doors on a tile, open ones whose doorway it is included, in order of serial. With `at_height`, only those
    /// on that floor.
    pub fn doors_at(&self, tile: Place, at_height: bool) -> Vec<&Entity> {
        let doors = self
            .world
            .near(tile, 1)
            .into_iter()
            .filter(|entity| entity.kind == EntityKind::Door);
        let doors = doors.filter(|it| !at_height || it.place.z.abs_diff(tile.z) < door::HEIGHT);
        let (in_doorway, others): (Vec<_>, Vec<_>) =
            doors.partition(|it| door::when_closed(it).0.is_within(0, tile));
        if in_doorway.is_empty() {
            others
                .into_iter()
                .filter(|it| it.place.is_within(0, tile))
                .collect()
        } else {
            in_doorway
        }
    }

    /// Locks a door and its linked leaf, and gives the serial of a new key, which lies in the doorway.
    pub fn lock_door(&mut self, serial: Serial) -> Result<Serial, Refusal> {
        let door = self.entity_of_kind(serial, EntityKind::Door)?;
        // Every lock takes a serial for its key, so no two locks draw from the same stream.
        let mut rng = stream(
            self.world.header.seed,
            "lock",
            serial.0.into(),
            self.world.header.issued[1].into(),
        );
        let id: Text = door
            .door_lock()
            .unwrap_or_else(|| format!("{:016x}{:016x}", rng.bits(), rng.bits()).into());
        let (doorway, _) = door::when_closed(door);

        let template = self.content.template(&Reference::new(Kind::Item, "key"));
        let rolled = template
            .and_then(|template| self.content.instantiate(template, &mut rng).instances.pop());
        let mut key = rolled.map_or_else(
            || Entity::new(EntityKind::Key, doorway, 0),
            |it| Blueprint::of(it, doorway, None).entity,
        );
        key.kind = EntityKind::Key;
        key.graphic = if key.graphic == 0 {
            KEY_GRAPHIC
        } else {
            key.graphic
        };
        key.template.get_or_insert(Text::new_static("key"));
        key.name = Some(
            door.name
                .as_ref()
                .map_or_else(|| "Key".into(), |name| format!("{name}'s key").into()),
        );
        key.props.set("movable", true);
        key.state.set(door::KEY_LOCK_ID, &id);

        for leaf in door::leaves(self.world, serial) {
            door::set_lock(self.world, leaf, Some(&id));
        }
        Ok(self.world.insert(key))
    }

    /// Removes the lock from a door and its linked leaf, and says whether there was one. Its keys fit no later lock.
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
        let lock: Option<Text> = door.door_lock();
        if lock.is_some()
            && !self
                .world
                .carried_by(player)
                .iter()
                .any(|it| it.state.get(door::KEY_LOCK_ID) == lock)
        {
            self.events.push(Event::Told {
                player,
                text: "That door is locked, and you do not have its key.".to_owned(),
            });
            return Ok(());
        }
        for leaf in door::leaves(self.world, serial) {
            if door::open(self.world, leaf) {
                self.set_timer(
                    leaf,
                    door::CLOSES_AT,
                    self.world.header.clock.saturating_add(STAYS_OPEN),
                );
                self.events.push(Event::DoorOpened { door: leaf });
            }
        }
        Ok(())
    }

    pub(super) fn close_unless_blocked(&mut self, serial: Serial) {
        let Some((doorway, _)) = self.world.get(serial).map(door::when_closed) else {
            return;
        };
        let is_in_the_way =
            |it: &&Entity| it.kind.is_alive() && it.place.z.abs_diff(doorway.z) < door::HEIGHT;
        if self.world.near(doorway, 0).iter().any(is_in_the_way) {
            self.set_timer(
                serial,
                door::CLOSES_AT,
                self.world.header.clock.saturating_add(RETRIES_AFTER),
            );
        } else {
            self.close(serial);
        }
    }

    fn close(&mut self, serial: Serial) {
        door::close(self.world, serial);
        self.events.push(Event::DoorClosed { door: serial });
    }
}
