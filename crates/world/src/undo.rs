//! Taking a run back, while keeping what has happened since.
//!
//! Each entity is merged three ways: what is still as the run left it becomes what it was before,
//! and what has changed since stays.

use rustc_hash::FxHashSet;
use serde_json::{Map, Value};
use shardwright_content::Text;

use crate::changes::Alteration;
use crate::history::PastRun;
use crate::pipeline::SAME_NEIGHBOURHOOD;
use crate::{Change, ChangeKind, ChangeSet, Entity, EntityKind, KeptLock, Props, Provenance};
use crate::{Serial, World, door, keys, spawning};

/// What taking a run back did.
#[derive(Debug, Clone, Default)]
pub struct TakenBack {
    /// The change to each object and creature, in order of serial.
    pub changes: Vec<Change>,
    /// The locks that people made since, on doors that are now gone.
    pub locks_kept: Vec<KeptLock>,
}

impl World {
    /// Takes back the last run that was made on this world.
    pub fn take_back(&mut self, run: &PastRun) -> TakenBack {
        let locks_now = self.all_locks();
        let kept_now = self.header.kept_locks.clone();
        self.start_recording();

        // What was there comes back first, so that a part finds its parent and a creature its
        // spawner, and what moved under an added entity is out of it before that goes.
        let changes = &run.changes;
        for alteration in changes.altered.values() {
            self.revert(alteration, changes);
        }
        self.restore_removed(changes);
        self.remove_added(changes);
        self.repair_relations(changes);

        run.header_before.restore(&mut self.header);
        self.settle_locks(run, &locks_now, kept_now);
        let undone = self.finish_recording();
        let was_kept: FxHashSet<&KeptLock> = run.header_before.kept_locks.iter().collect();
        let kept = self.header.kept_locks.iter();
        TakenBack {
            changes: self.list_objects(&undone),
            locks_kept: kept
                .filter(|lock| !was_kept.contains(lock))
                .cloned()
                .collect(),
        }
    }

    /// The lock of each locked door.
    fn all_locks(&self) -> Vec<(Serial, KeptLock)> {
        self.of_kind(EntityKind::Door)
            .filter_map(|door| Some((door.serial, KeptLock::of(door)?)))
            .collect()
    }

    /// Reverts an entity that the run changed. One that has died or been taken since stays so.
    fn revert(&mut self, alteration: &Alteration, changes: &ChangeSet) {
        let serial = alteration.before.serial;
        let (Some(after), Some(now)) = (&alteration.after, self.get(serial)) else {
            return;
        };
        if self.is_taken_by_people(now, changes) {
            return;
        }
        let mut now = now.clone();
        if is_lock_left_behind(&alteration.before, after, &now) {
            // `settle_locks` keeps it in its doorway.
            door::set_lock(self, serial, None);
            now = self.get(serial).cloned().unwrap_or(now);
        }
        let merged = merge(&alteration.before, after, &now);
        self.update(serial, |entity| *entity = merged);
    }

    fn restore_removed(&mut self, changes: &ChangeSet) {
        for entity in changes.removed() {
            self.insert_under_own_serial(entity.clone());
        }
        // A part whose owner has died since, or a creature whose spawner someone removed, would
        // have gone with it.
        for entity in changes.removed() {
            let mut owners = [entity.parent, entity.spawner].into_iter().flatten();
            if owners.any(|owner| self.get(owner).is_none()) {
                self.remove(entity.serial);
            }
        }
    }

    fn remove_added(&mut self, changes: &ChangeSet) {
        for serial in changes.added.within(self) {
            let entity = self.get(serial);
            if entity.is_some_and(|entity| !self.is_taken_by_people(entity, changes)) {
                self.remove_sparing_belongings(serial);
            }
        }
    }

    /// Whether an entity now lies in a player's pack or a corpse, where no run put it.
    fn is_taken_by_people(&self, entity: &Entity, changes: &ChangeSet) -> bool {
        let holder = self.outermost_holder(entity);
        let is_from_run =
            changes.added.contains(holder.serial) || changes.altered.contains_key(&holder.serial);
        let is_peoples = holder.kind == EntityKind::Player
            || (holder.step.is_none() && !holder.kind.is_alive() && !is_from_run);
        holder.serial != entity.serial && is_peoples
    }

    fn outermost_holder<'w>(&'w self, entity: &'w Entity) -> &'w Entity {
        let holders = std::iter::successors(Some(entity), |held| self.holder_of(held));
        // The bound only matters in a damaged file, where holders could form a circle.
        holders.take(self.len()).last().unwrap_or(entity)
    }

    fn holder_of(&self, entity: &Entity) -> Option<&Entity> {
        if entity.held {
            self.get(entity.parent?)
        } else {
            None
        }
    }

    /// Mends what depends on several entities, which merging them one by one cannot see.
    fn repair_relations(&mut self, changes: &ChangeSet) {
        for &serial in changes.altered.keys() {
            let Some(entity) = self.get(serial) else {
                continue;
            };
            // Its holder may have walked on since.
            let place = self.outermost_holder(entity).place;
            // A spawner may have refilled up to a cap that the run had raised.
            let surplus = match entity.kind {
                EntityKind::Spawner => spawning::surplus_under(self, serial, entity),
                _ => Vec::new(),
            };
            if entity.place != place {
                self.update(serial, |entity| entity.place = place);
            }
            for creature in surplus {
                if !changes.altered.contains_key(&creature) {
                    self.remove_sparing_belongings(creature);
                }
            }
        }
    }

    /// Leaves each lock that exists now on a door or in a doorway, and brings back none that
    /// someone has unlocked.
    fn settle_locks(
        &mut self,
        run: &PastRun,
        on_doors: &[(Serial, KeptLock)],
        kept: Vec<KeptLock>,
    ) {
        let all_now = on_doors.iter().map(|(_, lock)| lock).chain(&kept);
        let existing: FxHashSet<Text> = all_now.map(|lock| lock.id.clone()).collect();
        for (door, lock) in self.all_locks() {
            if !existing.contains(&lock.id) {
                door::set_lock(self, door, None);
            }
        }
        door::link_leaves(self, &[]);

        let hung: FxHashSet<Text> = self
            .all_locks()
            .into_iter()
            .map(|(_, lock)| lock.id)
            .collect();
        let mut waiting = run.header_before.kept_locks.clone();
        waiting.retain(|lock| existing.contains(&lock.id));
        let mut known: FxHashSet<KeptLock> = waiting.iter().cloned().collect();
        for lock in on_doors.iter().map(|(_, lock)| lock.clone()).chain(kept) {
            if !hung.contains(&lock.id) && known.insert(lock.clone()) {
                waiting.push(lock);
            }
        }
        waiting.retain(|lock| !self.hang_in_doorway(lock));
        self.header.kept_locks = waiting;
    }

    /// Puts a lock on a door in its doorway that has none, and says whether there was one.
    fn hang_in_doorway(&mut self, lock: &KeptLock) -> bool {
        let free = door::in_doorway(self, lock.doorway)
            .find(|entity| entity.provenance.is_some() && entity.door_lock().is_none())
            .map(|entity| entity.serial);
        if let Some(serial) = free {
            door::set_lock(self, serial, Some(&lock.id));
        }
        free.is_some()
    }

    /// The changes that a builder would see: an object with parts counts once.
    fn list_objects(&self, changes: &ChangeSet) -> Vec<Change> {
        let mut serials = changes.added.within(self);
        serials.extend(changes.altered.keys());
        serials.sort_unstable();
        let all = serials
            .into_iter()
            .filter_map(|serial| changes.change_of(serial, self));
        all.filter(|change| change.entity.parent.is_none() && is_visible(change))
            .collect()
    }
}

/// Whether a door that goes back to another doorway leaves behind a lock that someone has put on it
/// since. As in a run, a lock only follows a door that stays near, and it displaces no other.
fn is_lock_left_behind(before: &Entity, after: &Entity, now: &Entity) -> bool {
    let [from, to] = [now, before].map(|entity| door::when_closed(entity).0);
    let is_new_lock = now.door_lock().is_some() && now.door_lock() != after.door_lock();
    let gets_own_lock_back =
        before.door_lock().is_some() && before.door_lock() != after.door_lock();
    let may_follow = from.is_within(SAME_NEIGHBOURHOOD, to) && !gets_own_lock_back;
    is_new_lock && !door::is_same_doorway(from, to) && !may_follow
}

/// Whether more differs than bookkeeping, such as a line number or a spawner's timer.
fn is_visible(change: &Change) -> bool {
    let (ChangeKind::Change, Some(before)) = (change.kind, &change.before) else {
        return true;
    };
    let after = &change.entity;
    let with_new_bookkeeping = Entity {
        provenance: after.provenance,
        state: after.state.clone(),
        ..before.clone()
    };
    with_new_bookkeeping != *after || before.door_lock() != after.door_lock()
}

/// A value as it was before the run, unless it has changed since.
fn pick<T: PartialEq + Clone>(before: &T, after: &T, now: &T) -> T {
    if now == after {
        before.clone()
    } else {
        now.clone()
    }
}

fn merge(before: &Entity, after: &Entity, now: &Entity) -> Entity {
    if now == after {
        return before.clone();
    }
    // An open door has another place and graphic. Merged as it stands, one that the run moved and
    // someone then opened would stay in its new doorway.
    let closes_at = pick(
        &door::closes_at(before),
        &door::closes_at(after),
        &door::closes_at(now),
    );
    let [before, after, now] = [before, after, now].map(|entity| {
        let mut closed = entity.clone();
        door::swing_shut(&mut closed);
        closed
    });
    let mut merged = Entity {
        serial: now.serial,
        kind: before.kind,
        place: pick(&before.place, &after.place, &now.place),
        graphic: pick(&before.graphic, &after.graphic, &now.graphic),
        hue: pick(&before.hue, &after.hue, &now.hue),
        name: pick(&before.name, &after.name, &now.name),
        template: pick(&before.template, &after.template, &now.template),
        parent: pick(&before.parent, &after.parent, &now.parent),
        held: pick(&before.held, &after.held, &now.held),
        spawner: pick(&before.spawner, &after.spawner, &now.spawner),
        step: pick(&before.step, &after.step, &now.step),
        provenance: merge_provenances(before.provenance, after.provenance, now.provenance),
        props: merge_props(&before.props, &after.props, &now.props),
        state: merge_props(&before.state, &after.state, &now.state),
    };
    if merged.kind != now.kind {
        // A lock or a timer means nothing to an entity of another kind.
        merged.state = before.state;
    } else if let Some(due) = closes_at {
        door::swing_open(&mut merged);
        merged.state.set(keys::DOOR_CLOSES_AT, due);
    }
    merged
}

/// The hashes describe the plan that is being restored, so they always go back with it. The line
/// may have moved on in a run that changed nothing else.
fn merge_provenances(
    before: Option<Provenance>,
    after: Option<Provenance>,
    now: Option<Provenance>,
) -> Option<Provenance> {
    match (before, now) {
        (Some(before), Some(moved)) if now != after => Some(Provenance {
            identity: before.identity,
            digest: before.digest,
            ..moved
        }),
        (_, None) if after.is_some() => None,
        _ => before,
    }
}

fn merge_props(before: &Props, after: &Props, now: &Props) -> Props {
    if now == after || before == after {
        return pick(before, after, now);
    }
    let [mut merged, after, now] =
        [before, after, now].map(|props| props.parse::<Map<String, Value>>().unwrap_or_default());
    merged.retain(|key, _| now.contains_key(key) || !after.contains_key(key));
    for (key, value) in now {
        if after.get(&key) != Some(&value) {
            merged.insert(key, value);
        }
    }
    Props::of(&merged)
}
