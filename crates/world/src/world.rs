//! The entities, and what has changed since the last save.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::OnceLock;

use shardwright_content::{FacetId, Place, Rect};

use crate::indexes::{Layers, Links};
use crate::{ChangeSet, Entity, EntityKind, Header, KeptLock, Serial, keys};

/// The first serial of an item. Mobiles have those below it.
const FIRST_ITEM: u32 = 0x4000_0000;

/// A world in memory. A [`Store`](crate::Store) loads and saves it.
#[derive(Debug, Clone, Default)]
pub struct World {
    /// What it knows beside its entities.
    pub header: Header,
    entities: BTreeMap<Serial, Box<Entity>>,
    /// Built on first use, since a run that only places decorations never looks anything up.
    links: OnceLock<Links>,
    layers: OnceLock<Layers>,
    /// The serials that were added, changed or removed since the last save, with repeats.
    touched: Vec<Serial>,
    /// What the run that is under way has done so far.
    recording: Option<ChangeSet>,
}

impl World {
    pub(crate) fn from_stored(header: Header, entities: Vec<(Serial, Box<Entity>)>) -> World {
        World {
            header,
            entities: entities.into_iter().collect(),
            ..World::default()
        }
    }

    /// How many entities there are.
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entities.is_empty()
    }

    /// An entity.
    pub fn get(&self, serial: Serial) -> Option<&Entity> {
        self.entities.get(&serial).map(|entity| &**entity)
    }

    /// Every entity, in order of serial.
    pub fn entities(&self) -> impl DoubleEndedIterator<Item = &Entity> {
        self.entities.values().map(|entity| &**entity)
    }

    /// The entities of one kind, in order of serial.
    pub fn of_kind(&self, kind: EntityKind) -> impl Iterator<Item = &Entity> {
        let serials = if kind.is_alive() {
            Serial(0)..Serial(FIRST_ITEM)
        } else {
            Serial(FIRST_ITEM)..Serial(u32::MAX)
        };
        self.entities
            .range(serials)
            .map(|(_, entity)| &**entity)
            .filter(move |entity| entity.kind == kind)
    }

    /// What is on the map in a rectangle, in order of serial.
    pub fn within(&self, facet: FacetId, area: Rect) -> Vec<&Entity> {
        let Layers {
            items,
            teleporters,
            mobiles,
            players,
        } = self.layers();
        self.sorted(
            [items, teleporters, mobiles, players]
                .into_iter()
                .flat_map(|layer| layer.within(facet, area)),
        )
    }

    /// What is on the map at most `range` tiles from a place, in order of serial. Range 0 is the
    /// tile.
    pub fn near(&self, place: Place, range: u32) -> Vec<&Entity> {
        self.within(place.facet, Rect::around(place.x, place.y, range))
    }

    /// What an entity holds, wears, leads or consists of, in order of serial.
    pub fn children(&self, parent: Serial) -> impl DoubleEndedIterator<Item = &Entity> {
        let serials = self.links().children(parent).iter();
        serials.filter_map(|&serial| self.get(serial))
    }

    /// What a spawner has alive, in order of serial.
    pub fn members(&self, spawner: Serial) -> impl DoubleEndedIterator<Item = &Entity> {
        let serials = self.links().members(spawner).iter();
        serials.filter_map(|&serial| self.get(serial))
    }

    pub(crate) fn member_count(&self, spawner: Serial) -> usize {
        self.links().members(spawner).len()
    }

    /// The serials in use from `first` to `last`, both included.
    pub(crate) fn serials_between(
        &self,
        first: Serial,
        last: Serial,
    ) -> impl Iterator<Item = Serial> {
        let serials = self.entities.range(first..).map(|(&serial, _)| serial);
        serials.take_while(move |&serial| serial <= last)
    }

    /// What an entity holds or wears, at any depth of containers.
    pub fn carried_by(&self, holder: Serial) -> Vec<&Entity> {
        let mut carried: Vec<&Entity> = Vec::new();
        let mut container = Some(holder);
        let mut opened = 0;
        while let Some(serial) = container {
            // In a damaged file, the holder could be inside something that it holds.
            let contents = self
                .children(serial)
                .filter(|child| child.held && child.serial != holder);
            carried.extend(contents);
            container = carried.get(opened).map(|next| next.serial);
            opened += 1;
        }
        carried
    }

    /// Adds an entity, under a serial of its own.
    pub fn insert(&mut self, mut entity: Entity) -> Serial {
        loop {
            let serial = self.next_serial(entity.kind);
            entity.serial = serial;
            match self.insert_under_own_serial(entity) {
                None => return serial,
                Some(refused) => entity = refused,
            }
        }
    }

    /// The serial after the last one that was given out. Once all have been, they start again from
    /// the first, so it may be in use.
    fn next_serial(&mut self, kind: EntityKind) -> Serial {
        let (issued, base) = if kind.is_alive() {
            (&mut self.header.issued.mobiles, 0)
        } else {
            (&mut self.header.issued.items, FIRST_ITEM)
        };
        *issued = *issued % (FIRST_ITEM - 1) + 1;
        Serial(base + *issued)
    }

    /// Adds an entity under the serial that it has. If that is taken, the entity is given back.
    pub(crate) fn insert_under_own_serial(&mut self, entity: Entity) -> Option<Entity> {
        let Entry::Vacant(free) = self.entities.entry(entity.serial) else {
            return Some(entity);
        };
        let entity = free.insert(Box::new(entity));
        if let Some(links) = self.links.get_mut() {
            links.add(entity);
        }
        if let Some(layers) = self.layers.get_mut() {
            layers.add(entity);
        }
        if let Some(recording) = &mut self.recording {
            recording.note_added(entity.serial);
        }
        self.touched.push(entity.serial);
        None
    }

    /// Changes an entity, and moves what it carries along with it. Its serial stays.
    pub fn update(&mut self, serial: Serial, change: impl FnOnce(&mut Entity)) {
        let Some(place) = self.update_alone(serial, change) else {
            return;
        };
        let carried = self.carried_by(serial);
        let carried: Vec<Serial> = carried.iter().map(|entity| entity.serial).collect();
        for serial in carried {
            self.update_alone(serial, |entity| entity.place = place);
        }
    }

    /// Changes an entity and its entries in the indexes. If that has moved it, gives its new place.
    fn update_alone(&mut self, serial: Serial, change: impl FnOnce(&mut Entity)) -> Option<Place> {
        let entity = self.entities.get_mut(&serial)?;
        if let Some(recording) = &mut self.recording {
            recording.note_before(entity);
        }
        // A copy of only what the indexes know it by, which needs no allocation.
        let indexed = Entity {
            serial,
            parent: entity.parent,
            held: entity.held,
            spawner: entity.spawner,
            ..Entity::new(entity.kind, entity.place, 0)
        };
        change(entity);
        entity.serial = serial;
        if let Some(links) = self.links.get_mut()
            && (indexed.parent, indexed.spawner) != (entity.parent, entity.spawner)
        {
            links.remove(&indexed);
            links.add(entity);
        }
        if let Some(layers) = self.layers.get_mut()
            && (indexed.kind, indexed.place, indexed.held)
                != (entity.kind, entity.place, entity.held)
        {
            layers.remove(&indexed);
            layers.add(entity);
        }
        let place = entity.place;
        self.touch(serial);
        (place != indexed.place).then_some(place)
    }

    /// Removes an entity with its children and, for a spawner, what it has alive. The lock of a
    /// door that a source placed is kept in its doorway.
    pub fn remove(&mut self, serial: Serial) {
        // The links are needed below, while the entities are being changed.
        self.links();
        let mut to_remove = vec![serial];
        while let Some(serial) = to_remove.pop() {
            let Some(entity) = self.entities.remove(&serial) else {
                continue;
            };
            if let Some(links) = self.links.get_mut() {
                to_remove.extend(links.take_dependants(serial));
                links.remove(&entity);
            }
            if let Some(layers) = self.layers.get_mut() {
                layers.remove(&entity);
            }
            if let Some(recording) = &mut self.recording {
                recording.note_before(&entity);
            }
            if entity.kind == EntityKind::Door && entity.provenance.is_some() {
                self.header.kept_locks.extend(KeptLock::of(&entity));
            }
            self.touched.push(serial);
        }
    }

    /// As [`World::remove`], for what a run removes: whatever people put into it falls to the
    /// ground.
    pub(crate) fn remove_sparing_belongings(&mut self, serial: Serial) {
        let mut belongings = Vec::new();
        let mut to_remove: Vec<&Entity> = self.get(serial).into_iter().collect();
        while let Some(owner) = to_remove.pop() {
            for dependant in self
                .children(owner.serial)
                .chain(self.members(owner.serial))
            {
                if dependant.step.is_none() && owner.step.is_some() {
                    belongings.push(dependant.serial);
                } else if dependant.serial != serial {
                    to_remove.push(dependant);
                }
            }
        }
        for belonging in belongings {
            self.update(belonging, |entity| {
                entity.parent = None;
                entity.spawner = None;
                entity.held = false;
                entity.props.remove(keys::WORN);
            });
        }
        self.remove(serial);
    }

    /// Starts noting each entity as it was before its first change.
    pub(crate) fn start_recording(&mut self) {
        self.recording = Some(ChangeSet::default());
    }

    /// An entity as it was when recording started, if it has been changed or removed since.
    pub(crate) fn recorded_before(&self, serial: Serial) -> Option<&Entity> {
        self.recording.as_ref()?.before(serial)
    }

    /// All that has happened since [`World::start_recording`].
    pub(crate) fn finish_recording(&mut self) -> ChangeSet {
        let mut changes = self.recording.take().unwrap_or_default();
        changes.finish(self);
        changes
    }

    /// Whether an entity was added, changed or removed since the world was loaded or saved.
    pub fn has_unsaved_entities(&self) -> bool {
        !self.touched.is_empty()
    }

    /// The serials that were added, changed or removed since the last call, in order.
    pub(crate) fn take_touched(&mut self) -> Vec<Serial> {
        let mut touched = std::mem::take(&mut self.touched);
        touched.sort_unstable();
        touched.dedup();
        touched
    }

    fn touch(&mut self, serial: Serial) {
        // A long life between two saves changes the same few entities again and again, so the
        // repeats are dropped before the list is allowed to grow.
        if self.touched.len() == self.touched.capacity() {
            self.touched = self.take_touched();
            self.touched.reserve(self.touched.len().max(1 << 16));
        }
        self.touched.push(serial);
    }

    /// The entities that have these serials, in order of serial.
    pub(crate) fn sorted(&self, serials: impl Iterator<Item = Serial>) -> Vec<&Entity> {
        let mut entities: Vec<&Entity> = serials.filter_map(|serial| self.get(serial)).collect();
        entities.sort_unstable_by_key(|entity| entity.serial);
        entities
    }

    pub(crate) fn layers(&self) -> &Layers {
        self.layers.get_or_init(|| {
            let mut layers = Layers::default();
            for entity in self.entities() {
                layers.add(entity);
            }
            layers
        })
    }

    fn links(&self) -> &Links {
        self.links.get_or_init(|| {
            let mut links = Links::default();
            for entity in self.entities() {
                links.add(entity);
            }
            links
        })
    }
}
