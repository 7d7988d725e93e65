//! Doors: their leaves, opening and locks.

use rustc_hash::FxHashMap;
use shardwright_content::{DoorKind, Facing, Offset, Place, Text};
use smallvec::SmallVec;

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
/// Marks a door that was found from its frame.
pub(crate) const GENERATED: &str = "door_generated";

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
    (
        entity.place.moved(Offset::new(-swing.x, -swing.y, 0)),
        entity.graphic.wrapping_sub(1),
    )
}

/// The door in a doorway, open or closed, at about the height of `place`.
pub(crate) fn in_doorway(world: &World, place: Place) -> impl Iterator<Item = &Entity> {
    let doors = world
        .sorted(world.layers().items.near(place, 1))
        .into_iter()
        .filter(|it| it.kind == EntityKind::Door);
    doors.filter(move |door| {
        let (closed, _) = when_closed(door);
        closed.is_within(0, place) && closed.z.abs_diff(place.z) < HEIGHT
    })
}

/// A door and the leaf that is linked to it.
pub(crate) fn leaves(world: &World, door: Serial) -> SmallVec<[Serial; 2]> {
    std::iter::once(door)
        .chain(world.get(door).and_then(|door| door.door_link()))
        .collect()
}

/// Opens a closed door, and says whether there was one.
pub(crate) fn open(world: &mut World, serial: Serial) -> bool {
    let is_closed = world
        .get(serial)
        .is_some_and(|door| door.kind == EntityKind::Door && !door.is_open_door());
    if is_closed {
        world.update(serial, |door| {
            (door.place, door.graphic) =
                (door.place.moved(swing(door)), door.graphic.wrapping_add(1));
            door.state.set(OPEN, true);
        });
    }
    is_closed
}

/// Closes an open door. Anything else stays as it is.
pub(crate) fn close(world: &mut World, serial: Serial) {
    if world.get(serial).is_some_and(Entity::is_open_door) {
        world.update(serial, |door| {
            (door.place, door.graphic) = when_closed(door);
            door.state.remove(OPEN);
            door.state.remove(CLOSES_AT);
        });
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

struct Leaf {
    serial: Serial,
    place: Place,
    /// Only leaves of one family make a double door.
    family: (Option<Text>, bool),
    facing: Option<Facing>,
    link: Option<Serial>,
    lock: Option<Text>,
}

impl Leaf {
    fn of(door: &Entity) -> Leaf {
        Leaf {
            serial: door.serial,
            place: when_closed(door).0,
            family: (door.props.get(KIND), door.props.flag(GENERATED)),
            facing: door.props.get(FACING),
            link: door.door_link(),
            lock: door.door_lock(),
        }
    }

    /// Where its other leaf can be. A generated pair shows in its facings; a declared door takes any neighbour.
    fn partner_offsets(&self) -> &'static [(i32, i32)] {
        match (self.family.1, self.facing) {
            (true, Some(Facing::EastCCW)) => &[(-1, 0)],
            (true, Some(Facing::NorthCCW)) => &[(0, 1)],
            (true, _) => &[],
            (false, _) => &[
                (-1, -1),
                (-1, 0),
                (-1, 1),
                (0, -1),
                (0, 1),
                (1, -1),
                (1, 0),
                (1, 1),
            ],
        }
    }
}

/// Links the leaves of every double door. Links that still hold are kept. A lock passes only to a `new` leaf, which
/// is in order of serial, and leaves under different locks stay apart.
pub(crate) fn link_leaves(world: &mut World, new: &[Serial]) {
    let leaves: Vec<Leaf> = world.of_kind(EntityKind::Door).map(Leaf::of).collect();
    let still_linked = |leaf: &Leaf| {
        let index = leaves
            .binary_search_by_key(&leaf.link?, |other| other.serial)
            .ok()?;
        let other = &leaves[index];
        let is_beside =
            leaf.place.z == other.place.z && leaf.place.distance(other.place) == Some(1);
        (is_beside && other.link == Some(leaf.serial) && other.family == leaf.family)
            .then_some(index)
    };
    let mut partners: Vec<Option<usize>> = leaves.iter().map(still_linked).collect();
    let mut waiting: FxHashMap<_, SmallVec<[usize; 1]>> = FxHashMap::default();
    for (index, leaf) in leaves.iter().enumerate().rev() {
        waiting
            .entry((leaf.place, &leaf.family))
            .or_default()
            .push(index);
    }
    let takes_any_lock =
        |leaf: &Leaf| leaf.lock.is_none() && new.binary_search(&leaf.serial).is_ok();
    for (index, leaf) in leaves.iter().enumerate() {
        let first_free = |&(x, y): &(i32, i32)| {
            let on_tile =
                waiting.get_mut(&(leaf.place.moved(Offset::new(x, y, 0)), &leaf.family))?;
            while on_tile
                .last()
                .is_some_and(|&other| partners[other].is_some())
            {
                on_tile.pop();
            }
            on_tile.last().copied()
        };
        let fits = |&other: &usize| {
            leaves[other].lock == leaf.lock
                || takes_any_lock(leaf)
                || takes_any_lock(&leaves[other])
        };
        let other = leaf
            .partner_offsets()
            .iter()
            .filter_map(first_free)
            .filter(fits)
            .min();
        if let Some(other) = other.filter(|_| partners[index].is_none()) {
            (partners[index], partners[other]) = (Some(other), Some(index));
        }
    }
    for (leaf, partner) in leaves.iter().zip(partners) {
        let partner = partner.map(|index| &leaves[index]);
        if leaf.link != partner.map(|partner| partner.serial) {
            world.update(leaf.serial, |door| {
                door.state.set(LINK, partner.map(|partner| partner.serial))
            });
            set_lock(
                world,
                leaf.serial,
                leaf.lock
                    .as_ref()
                    .or(partner.and_then(|partner| partner.lock.as_ref())),
            );
        }
    }
}
