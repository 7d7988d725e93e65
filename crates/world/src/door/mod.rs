//! Doors: their leaves, opening and locks.

mod linking;

use shardwright_content::{DoorKind, Facing, Offset, Place, Text};
use smallvec::SmallVec;

pub(crate) use self::linking::link_leaves;
use crate::props::PropsWriter;
use crate::{Entity, EntityKind, Serial, World};

const LINK: &str = "door_link";
const LOCKED: &str = "door_locked";
const LOCK_ID: &str = "door_lock_id";
pub(crate) const KEY_LOCK_ID: &str = "key_lock_id";
/// The clock at which an open door next tries to close.
pub(crate) const CLOSES_AT: &str = "door_closes_at";
/// Things this far apart in z are on different floors of one doorway.
pub(crate) const HEIGHT: u32 = 16;
const OPEN: &str = "door_open";
const FACING: &str = "door_facing";
const KIND: &str = "door_kind";
const SLIDES: &str = "door_slides";
pub(crate) use crate::keys::DOOR_GENERATED as GENERATED;

/// Writes the properties that every door has.
pub(crate) fn describe(facing: Facing, kind: Option<&DoorKind>, props: &mut PropsWriter) {
    props.add(FACING, facing);
    if let Some(kind) = kind {
        props.add(KIND, &kind.name);
        if kind.slides {
            props.add(SLIDES, true);
        }
    }
}

impl Entity {
    /// Whether it is a door that stands open.
    pub fn is_open_door(&self) -> bool {
        self.kind == EntityKind::Door && self.state.flag(OPEN)
    }

    /// The id of a locked door's lock.
    pub fn door_lock(&self) -> Option<Text> {
        self.state.get(LOCK_ID)
    }

    /// The other leaf of a double door.
    pub fn door_link(&self) -> Option<Serial> {
        self.state.get(LINK)
    }
}

fn swing(door: &Entity) -> Offset {
    if door.props.flag(SLIDES) {
        Offset::default()
    } else {
        door.props.get::<Facing>(FACING).unwrap_or_default().swing()
    }
}

/// The place and graphic of a door when it is closed; of anything else, its own.
pub(crate) fn when_closed(entity: &Entity) -> (Place, u16) {
    if !entity.is_open_door() {
        return (entity.place, entity.graphic);
    }
    let swing = swing(entity);
    let doorway = entity.place.moved(Offset::new(-swing.x, -swing.y, 0));
    (doorway, entity.graphic.wrapping_sub(1))
}

/// Whether two places are one tile, on one floor.
pub(crate) fn is_same_doorway(one: Place, other: Place) -> bool {
    one.is_within(0, other) && one.z.abs_diff(other.z) < HEIGHT
}

/// The doors in a doorway, open or closed.
pub(crate) fn in_doorway(world: &World, doorway: Place) -> impl Iterator<Item = &Entity> {
    let nearby = world.sorted(world.layers().items.near(doorway, 1));
    nearby.into_iter().filter(move |entity| {
        entity.kind == EntityKind::Door && is_same_doorway(when_closed(entity).0, doorway)
    })
}

/// A door and the leaf that is linked to it.
pub(crate) fn leaves(world: &World, door: Serial) -> SmallVec<[Serial; 2]> {
    let other_leaf = world.get(door).and_then(Entity::door_link);
    std::iter::once(door).chain(other_leaf).collect()
}

/// When an open door next tries to close.
pub(crate) fn closes_at(door: &Entity) -> Option<u64> {
    door.state.get(CLOSES_AT)
}

/// Makes a closed door stand open.
pub(crate) fn swing_open(door: &mut Entity) {
    door.place = door.place.moved(swing(door));
    door.graphic = door.graphic.wrapping_add(1);
    door.state.set(OPEN, true);
}

/// Closes an open door. Anything else stays as it is.
pub(crate) fn swing_shut(door: &mut Entity) {
    if door.is_open_door() {
        (door.place, door.graphic) = when_closed(door);
        door.state.remove(OPEN);
        door.state.remove(CLOSES_AT);
    }
}

/// Opens a closed door, and says whether there was one.
pub(crate) fn open(world: &mut World, serial: Serial) -> bool {
    let is_closed = world
        .get(serial)
        .is_some_and(|door| door.kind == EntityKind::Door && !door.is_open_door());
    if is_closed {
        world.update(serial, swing_open);
    }
    is_closed
}

/// Closes an open door of a world.
pub(crate) fn close(world: &mut World, serial: Serial) {
    if world.get(serial).is_some_and(Entity::is_open_door) {
        world.update(serial, swing_shut);
    }
}

/// Locks a leaf under an id, or unlocks it.
pub(crate) fn set_lock(world: &mut World, leaf: Serial, id: Option<&Text>) {
    if world
        .get(leaf)
        .is_some_and(|door| door.door_lock().as_ref() != id)
    {
        world.update(leaf, |door| {
            door.state.set(LOCKED, id.map(|_| true));
            door.state.set(LOCK_ID, id);
        });
    }
}
