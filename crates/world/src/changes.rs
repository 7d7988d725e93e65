//! What a run did to a world's entities, with enough of each to take it back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Entity, Serial, World};

/// One change to one object.
#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    /// What happened.
    pub kind: ChangeKind,
    /// The object as it is afterwards or, if it was removed, as it was.
    pub entity: Entity,
    /// What a changed object was before.
    pub before: Option<Entity>,
}

/// What happened to an object.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it")]
pub enum ChangeKind {
    Add,
    Change,
    Remove,
}

impl ChangeKind {
    /// `add`, `change` or `remove`.
    pub fn name(self) -> &'static str {
        match self {
            ChangeKind::Add => "add",
            ChangeKind::Change => "change",
            ChangeKind::Remove => "remove",
        }
    }
}

impl Change {
    /// The object before the change; none if it was added.
    pub fn old_entity(&self) -> Option<&Entity> {
        match self.kind {
            ChangeKind::Remove => Some(&self.entity),
            ChangeKind::Add | ChangeKind::Change => self.before.as_ref(),
        }
    }

    /// The object after the change; none if it was removed.
    pub fn new_entity(&self) -> Option<&Entity> {
        (self.kind != ChangeKind::Remove).then_some(&self.entity)
    }
}

/// Every entity that a run added, changed or removed, parts and creatures included.
///
/// An added entity is only named, as the world has it. That keeps the change set of a first run,
/// which adds everything, at a few numbers.
#[derive(Debug, Clone, Default)]
pub struct ChangeSet {
    pub(crate) added: SerialSet,
    pub(crate) altered: BTreeMap<Serial, Alteration>,
}

/// An entity that was there before a run, and differs after it.
#[derive(Debug, Clone)]
pub(crate) struct Alteration {
    pub before: Box<Entity>,
    /// None if it was removed, and while the run is still going.
    pub after: Option<Box<Entity>>,
}

impl ChangeSet {
    /// Notes an entity that has entered the world.
    pub(crate) fn note_added(&mut self, serial: Serial) {
        // One that comes back under its old serial is a change.
        if !self.altered.contains_key(&serial) {
            self.added.insert(serial);
        }
    }

    /// Notes an entity that is about to be changed or removed. Only its first state counts.
    pub(crate) fn note_before(&mut self, entity: &Entity) {
        if !self.added.contains(entity.serial) {
            self.altered
                .entry(entity.serial)
                .or_insert_with(|| Alteration {
                    before: Box::new(entity.clone()),
                    after: None,
                });
        }
    }

    /// Fills in what each entity has become, and drops those that ended as they began.
    pub(crate) fn finish(&mut self, world: &World) {
        self.altered.retain(|&serial, alteration| {
            alteration.after = world.get(serial).cloned().map(Box::new);
            alteration.after.as_ref() != Some(&alteration.before)
        });
    }

    /// An entity as it was before the run, if the run changed or removed it.
    pub(crate) fn before(&self, serial: Serial) -> Option<&Entity> {
        self.altered
            .get(&serial)
            .map(|alteration| &*alteration.before)
    }

    /// The entities that are gone, as they were, in order of serial.
    pub(crate) fn removed(&self) -> impl Iterator<Item = &Entity> {
        self.altered
            .values()
            .filter(|alteration| alteration.after.is_none())
            .map(|alteration| &*alteration.before)
    }

    /// Whether anything happened, other than that objects are now written on other lines.
    pub fn is_noticeable(&self) -> bool {
        !self.added.is_empty() || self.altered.values().any(Alteration::is_noticeable)
    }

    /// The change that the run made to one entity of `world`, which is as the run left it.
    pub(crate) fn change_of(&self, serial: Serial, world: &World) -> Option<Change> {
        let (kind, entity, before) = match (self.before(serial), world.get(serial)) {
            (Some(old), None) => (ChangeKind::Remove, old, None),
            (None, Some(new)) if self.added.contains(serial) => (ChangeKind::Add, new, None),
            // Where only its parts differ, an object is its own "before".
            (old, Some(new)) => (ChangeKind::Change, new, Some(old.unwrap_or(new))),
            (None, None) => return None,
        };
        Some(Change {
            kind,
            entity: entity.clone(),
            before: before.cloned(),
        })
    }
}

impl Alteration {
    fn is_noticeable(&self) -> bool {
        let Some(after) = &self.after else {
            return true;
        };
        let with_new_provenance = Entity {
            provenance: after.provenance,
            ..(*self.before).clone()
        };
        with_new_provenance != **after
    }
}

/// Serials as runs of consecutive numbers: the last of each run, by its first.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct SerialSet(BTreeMap<u32, u32>);

impl SerialSet {
    fn insert(&mut self, Serial(number): Serial) {
        match self.0.range_mut(..=number).next_back() {
            Some((_, last)) if number <= *last => {}
            Some((_, last)) if number == *last + 1 => *last = number,
            _ => {
                self.0.insert(number, number);
            }
        }
    }

    pub fn contains(&self, Serial(number): Serial) -> bool {
        let run = self.0.range(..=number).next_back();
        run.is_some_and(|(_, last)| number <= *last)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those of the serials that a world still has, in order.
    pub fn within(&self, world: &World) -> Vec<Serial> {
        let runs = self.0.iter();
        runs.flat_map(|(&first, &last)| world.serials_between(Serial(first), Serial(last)))
            .collect()
    }
}
