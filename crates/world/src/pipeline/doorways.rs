//! Settling a run's doors and locks, once all its steps are done.
//!
//! Two steps hang doors, and a door can pass from one to the other. So a step only takes the lock
//! off a door that goes, and who gets it is decided here, by doorway.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Content, FacetId, Place, Role, Text};
use smallvec::SmallVec;

use crate::{Entity, EntityKind, KeptLock, Serial, StandardStep, World, door, keys};

/// What the steps of a run did to doors.
#[derive(Debug)]
pub(super) struct Doorways {
    /// The step of each declared door, as the run found them.
    steps_at_start: DoorMap<Text>,
    pub added: Vec<Serial>,
    /// The doors that came into another doorway, or were no door before.
    pub moved: Vec<Serial>,
    pub removed: Vec<Serial>,
    /// The locks whose doors have certainly moved.
    pub moved_locks: Vec<MovedLock>,
    /// Whether any door was changed in place.
    pub have_changed: bool,
}

/// A lock that was left in a doorway, and the door that it was on.
#[derive(Debug)]
pub(super) struct MovedLock {
    pub lock: KeptLock,
    pub door: Serial,
}

/// What settling did, for the report.
#[derive(Debug, Default)]
pub(super) struct Settled {
    /// For each door that one step added where another step's went: the old door's serial, which it
    /// has taken, by the serial that it had.
    pub same_doors: BTreeMap<Serial, Serial>,
    /// The doors that were removed because a declared one came into their doorway.
    pub displaced: Vec<Serial>,
    pub notes: Vec<String>,
}

/// Something about each of some doors, by their tile.
#[derive(Debug)]
pub(super) struct DoorMap<T>(FxHashMap<(FacetId, i32, i32), DoorsOnTile<T>>);

type DoorsOnTile<T> = SmallVec<[(Place, T); 1]>;

impl<T: Clone> DoorMap<T> {
    fn new(doors: impl Iterator<Item = (Place, T)>) -> DoorMap<T> {
        let mut map = DoorMap(FxHashMap::default());
        for (place, value) in doors {
            let on_tile = map.0.entry((place.facet, place.x, place.y)).or_default();
            on_tile.push((place, value));
        }
        map
    }

    /// The doors in a doorway, the one nearest in height first.
    fn in_doorway(&self, doorway: Place) -> SmallVec<[T; 1]> {
        let on_tile = self.0.get(&(doorway.facet, doorway.x, doorway.y));
        let mut doors = on_tile.cloned().unwrap_or_default();
        doors.retain(|(place, _)| door::is_same_doorway(*place, doorway));
        doors.sort_by_key(|(place, _)| place.z.abs_diff(doorway.z));
        doors.into_iter().map(|(_, value)| value).collect()
    }

    pub fn has_door_in(&self, doorway: Place) -> bool {
        !self.in_doorway(doorway).is_empty()
    }
}

impl DoorMap<Serial> {
    fn of_entities<'a>(doors: impl Iterator<Item = &'a Entity>) -> DoorMap<Serial> {
        DoorMap::new(doors.map(|entity| (door::when_closed(entity).0, entity.serial)))
    }
}

impl DoorMap<StandardStep> {
    /// The doors that the content declares, each with the step that places it.
    pub fn declared_in(content: &Content) -> DoorMap<StandardStep> {
        let decorations = content
            .decorations
            .iter()
            .map(|placement| (placement, StandardStep::Decorations));
        let listed = content
            .doors
            .iter()
            .map(|placement| (placement, StandardStep::Doors));
        let doors = decorations
            .chain(listed)
            .filter(|(placement, _)| matches!(placement.object.role, Role::Door { .. }));
        DoorMap::new(doors.map(|(placement, step)| (placement.place, step)))
    }
}

impl Doorways {
    /// The doors of a world on which a run is about to begin.
    pub fn new(world: &World) -> Doorways {
        let doors = world.of_kind(EntityKind::Door);
        let declared =
            doors.filter(|entity| entity.provenance.is_some_and(|from| from.file.is_some()));
        let steps =
            declared.filter_map(|entity| Some((door::when_closed(entity).0, entity.step.clone()?)));
        Doorways {
            steps_at_start: DoorMap::new(steps),
            added: Vec::new(),
            moved: Vec::new(),
            removed: Vec::new(),
            moved_locks: Vec::new(),
            have_changed: false,
        }
    }

    pub fn had_door_of_other_step(&self, doorway: Place, step: &str) -> bool {
        self.steps_at_start
            .in_doorway(doorway)
            .iter()
            .any(|other| other != step)
    }

    /// `kept_before` are the locks that were already waiting when the run began.
    pub fn settle(
        mut self,
        world: &mut World,
        content: &Content,
        had_doors: bool,
        kept_before: &[KeptLock],
    ) -> Settled {
        let mut settled = Settled::default();
        if self.added.is_empty() && self.removed.is_empty() && !self.have_changed {
            return settled;
        }
        if had_doors {
            self.displace(world, content, &mut settled);
            self.keep_serials(world, &mut settled);
        }
        self.return_locks(world);
        door::link_leaves(world, &self.added);
        settled.notes.extend(describe_locks(world, kept_before));
        settled
    }

    /// A declared door takes the place of a generated one, and of one that the other step's sources
    /// no longer declare, even if that step has not run or has held it. One that was added by hand
    /// stays.
    fn displace(&mut self, world: &mut World, content: &Content, settled: &mut Settled) {
        let doors = DoorMap::of_entities(world.of_kind(EntityKind::Door));
        let declared = DoorMap::declared_in(content);
        for &serial in self.added.iter().chain(&self.moved) {
            let Some(new) = world
                .get(serial)
                .filter(|new| !new.props.flag(keys::DOOR_GENERATED))
                .cloned()
            else {
                continue;
            };
            let declaring_steps = declared.in_doorway(new.place);
            for other in doors.in_doorway(new.place) {
                let Some(old) = world.get(other) else {
                    continue;
                };
                let is_given_up = [StandardStep::Decorations, StandardStep::Doors]
                    .into_iter()
                    .any(|step| {
                        old.is_from(step) && !new.is_from(step) && !declaring_steps.contains(&step)
                    });
                if old.provenance.is_none() {
                    let doorway = world.header.facets.describe(new.place);
                    settled.notes.push(format!(
                        "{old}, added by hand, is in the doorway of a new door at {doorway}"
                    ));
                } else if old.props.flag(keys::DOOR_GENERATED) || is_given_up {
                    world.remove_sparing_belongings(other);
                    settled.displaced.push(other);
                }
            }
        }
        self.removed.extend(&settled.displaced);
    }

    /// Gives a door that was added where another went that one's serial.
    fn keep_serials(&mut self, world: &mut World, settled: &mut Settled) {
        let removed = self.removed.iter();
        let gone =
            DoorMap::of_entities(removed.filter_map(|&serial| world.recorded_before(serial)));
        for &added in &self.added {
            let Some(mut entity) = world.get(added).cloned() else {
                continue;
            };
            let mut in_doorway = gone.in_doorway(entity.place).into_iter();
            let Some(old) = in_doorway.find(|&old| world.get(old).is_none()) else {
                continue;
            };
            entity.serial = old;
            world.insert_under_own_serial(entity);
            let parts: Vec<Serial> = world.children(added).map(|part| part.serial).collect();
            for part in parts {
                world.update(part, |part| part.parent = Some(old));
            }
            world.remove(added);
            settled.same_doors.insert(added, old);
        }
        self.added
            .retain(|added| !settled.same_doors.contains_key(added));
    }

    /// Puts kept locks back on doors: on the one in their doorway, else on their own moved door.
    fn return_locks(&self, world: &mut World) {
        if world.header.kept_locks.is_empty() {
            return;
        }
        let placed = world.of_kind(EntityKind::Door);
        let doors = DoorMap::of_entities(placed.filter(|entity| entity.provenance.is_some()));
        let mut waiting = std::mem::take(&mut world.header.kept_locks);

        // Of two locks in one doorway the newer is meant, so it gets the first pick.
        waiting.reverse();
        waiting.retain(|lock| {
            let in_doorway = doors.in_doorway(lock.doorway);
            !in_doorway
                .into_iter()
                .any(|serial| try_lock(world, serial, lock))
        });
        let moved = self.moved_locks.iter();
        let doors_by_lock: FxHashMap<&KeptLock, Serial> =
            moved.map(|moved| (&moved.lock, moved.door)).collect();
        waiting.retain(|lock| {
            let own_door = doors_by_lock.get(lock);
            !own_door.is_some_and(|&serial| try_lock(world, serial, lock))
        });
        waiting.reverse();
        world.header.kept_locks = waiting;
    }
}

/// Puts a lock on a door that has no other, and says whether the door has it now.
fn try_lock(world: &mut World, serial: Serial, lock: &KeptLock) -> bool {
    let is_free = world
        .get(serial)
        .is_some_and(|entity| entity.door_lock().is_none_or(|id| id == lock.id));
    if is_free {
        door::set_lock(world, serial, Some(&lock.id));
    }
    is_free
}

/// Tells of the locks that this run has left without a door, and of those that have one again.
fn describe_locks(world: &World, kept_before: &[KeptLock]) -> Vec<String> {
    const NAMED: usize = 8;
    let kept_now = &world.header.kept_locks;
    let kept = "has lost its door; it is kept, and a door that comes back there is locked again";
    let mut notes = Vec::new();
    for (locks, except, fate) in [
        (&kept_now[..], kept_before, kept),
        (kept_before, &kept_now[..], "has a door again"),
    ] {
        let except: FxHashSet<&KeptLock> = except.iter().collect();
        let mut locks = locks.iter().filter(|lock| !except.contains(lock));
        for lock in locks.by_ref().take(NAMED) {
            let doorway = world.header.facets.describe(lock.doorway);
            notes.push(format!("the lock at {doorway} {fate}"));
        }
        match locks.count() {
            0 => {}
            more => notes.push(format!("the same goes for {more} more")),
        }
    }
    notes
}
