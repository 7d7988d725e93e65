//! Doors: their leaves, opening and locks.

mod linking;

use shardwright_content::{DoorKind, Facing, Offset, Place, Text};
use smallvec::SmallVec;

pub(crate) use self::linking::link_leaves;
use crate::props::PropsWriter;
use crate::{Entity, EntityKind, Serial, World, keys};

/// Things this far apart in z are on different floors of one doorway.
pub(crate) const HEIGHT: u32 = 16;

/// Writes the properties that every door has.
pub(crate) fn write_props(facing: Facing, kind: Option<&DoorKind>, props: &mut PropsWriter) {
    props.add(keys::DOOR_FACING, facing);
    if let Some(kind) = kind {
        props.add(keys::DOOR_KIND, &kind.name);
        if kind.slides {
            props.add(keys::DOOR_SLIDES, true);
        }
    }
}

impl Entity {
    /// The place and graphic of a door when it is closed; of anything else, its own.
    pub fn when_closed(&self) -> (Place, u16) {
        when_closed(self)
    }

    /// Whether it is a door that stands open.
    pub fn is_open_door(&self) -> bool {
        self.kind == EntityKind::Door && self.state.flag(keys::DOOR_OPEN)
    }

    /// The id of a locked door's lock.
    pub fn door_lock(&self) -> Option<Text> {
        self.state.get(keys::DOOR_LOCK_ID)
    }

    /// The other leaf of a double door.
    pub fn door_link(&self) -> Option<Serial> {
        self.state.get(keys::DOOR_LINK)
    }
}

/// How far a door moves when it opens.
fn swing(door: &Entity) -> Offset {
    if door.props.flag(keys::DOOR_SLIDES) {
        Offset::default()
    } else {
        door.props
            .get::<Facing>(keys::DOOR_FACING)
            .unwrap_or_default()
            .swing()
    }
}

/// The place and graphic of a door when it is closed; of anything else, its own.
pub(crate) fn when_closed(entity: &Entity) -> (Place, u16) {
    if !entity.is_open_door() {
        return (entity.place, entity.graphic);
    }
    let swing = swing(entity);
    let doorway = entity.place.moved(Offset::new(-swing.x, -swing.y, 0));
    // In the client's art, each closed door is followed by the same door standing open.
    (doorway, entity.graphic.wrapping_sub(1))
}

/// The place of a door when it is closed; of anything else, its own.
pub(crate) fn doorway(entity: &Entity) -> Place {
    let (doorway, _) = when_closed(entity);
    doorway
}

/// Whether two places are one tile, on one floor.
pub(crate) fn is_same_doorway(one: Place, other: Place) -> bool {
    one.is_within(0, other) && one.z.abs_diff(other.z) < HEIGHT
}

/// The doors in a doorway, open or closed.
pub(crate) fn in_doorway(world: &World, place: Place) -> impl Iterator<Item = &Entity> {
    // An open door stands on a tile beside its doorway.
    let nearby = world.sorted(world.layers().items.near(place, 1));
    nearby.into_iter().filter(move |entity| {
        entity.kind == EntityKind::Door && is_same_doorway(doorway(entity), place)
    })
}

/// A door and the leaf that is linked to it.
pub(crate) fn leaves(world: &World, door: Serial) -> SmallVec<[Serial; 2]> {
    let other_leaf = world.get(door).and_then(Entity::door_link);
    std::iter::once(door).chain(other_leaf).collect()
}

/// When an open door next tries to close.
pub(crate) fn closes_at(door: &Entity) -> Option<u64> {
    door.state.get(keys::DOOR_CLOSES_AT)
}

/// Makes a closed door stand open.
pub(crate) fn swing_open(door: &mut Entity) {
    door.place = door.place.moved(swing(door));
    door.graphic = door.graphic.wrapping_add(1);
    door.state.set(keys::DOOR_OPEN, true);
}

/// Closes an open door. Anything else stays as it is.
pub(crate) fn swing_shut(door: &mut Entity) {
    if door.is_open_door() {
        (door.place, door.graphic) = when_closed(door);
        door.state.remove(keys::DOOR_OPEN);
        door.state.remove(keys::DOOR_CLOSES_AT);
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
    let Some(door) = world.get(leaf) else {
        return;
    };
    if door.door_lock().as_ref() != id {
        world.update(leaf, |door| {
            door.state
                .set(keys::DOOR_LOCKED, id.is_some().then_some(true));
            door.state.set(keys::DOOR_LOCK_ID, id);
        });
    }
}
