//! The entities, their indexes, and what has changed since the last save.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use shardwright_content::{FacetId, Place, Rect};
use smallvec::SmallVec;

use crate::{Entity, EntityKind, Header, Serial, SpatialIndex};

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
    touched: Vec<Serial>,
}

#[derive(Debug, Clone, Default)]
struct Links {
    children: FxHashMap<Serial, SmallVec<[Serial; 4]>>,
    members: FxHashMap<Serial, SmallVec<[Serial; 4]>>,
}

/// What is on the map. Each kind of search passes over the other kinds for free.
#[derive(Debug, Clone, Default)]
pub(crate) struct Layers {
    pub items: SpatialIndex,
    pub teleporters: SpatialIndex,
    pub mobiles: SpatialIndex,
    pub players: SpatialIndex,
}

impl Links {
    fn lists(&mut self, entity: &Entity) -> impl Iterator<Item = &mut SmallVec<[Serial; 4]>> {
        let children = entity
            .parent
            .map(|parent| self.children.entry(parent).or_default());
        children.into_iter().chain(
            entity
                .spawner
                .map(|spawner| self.members.entry(spawner).or_default()),
        )
    }

    fn add(&mut self, entity: &Entity) {
        for list in self.lists(entity) {
            list.insert(
                list.partition_point(|&serial| serial < entity.serial),
                entity.serial,
            );
        }
    }

    fn remove(&mut self, entity: &Entity) {
        for list in self.lists(entity) {
            if let Ok(index) = list.binary_search(&entity.serial) {
                list.remove(index);
            }
        }
    }
}

impl Layers {
    fn of(&mut self, entity: &Entity) -> Option<&mut SpatialIndex> {
        (!entity.held).then_some(match entity.kind {
            EntityKind::Mobile => &mut self.mobiles,
            EntityKind::Player => &mut self.players,
            EntityKind::Teleporter => &mut self.teleporters,
            _ => &mut self.items,
        })
    }

    fn add(&mut self, entity: &Entity) {
        self.of(entity)
            .into_iter()
            .for_each(|layer| layer.insert(entity.serial, entity.place));
    }

    fn remove(&mut self, entity: &Entity) {
        self.of(entity)
            .into_iter()
            .for_each(|layer| layer.remove(entity.serial, entity.place));
    }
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

    /// What is on the map at most `range` tiles from a place, in order of serial. Range 0 is the tile.
    pub fn near(&self, place: Place, range: u32) -> Vec<&Entity> {
        self.within(place.facet, Rect::around(place.x, place.y, range))
    }

    /// What an entity holds, wears, leads or consists of, in order of serial.
    pub fn children(&self, parent: Serial) -> impl DoubleEndedIterator<Item = &Entity> {
        self.links()
            .children
            .get(&parent)
            .into_iter()
            .flatten()
            .filter_map(|&serial| self.get(serial))
    }

    /// What a spawner has alive, in order of serial.
    pub fn members(&self, spawner: Serial) -> impl DoubleEndedIterator<Item = &Entity> {
        self.links()
            .members
            .get(&spawner)
            .into_iter()
            .flatten()
            .filter_map(|&serial| self.get(serial))
    }

    pub(crate) fn member_count(&self, spawner: Serial) -> usize {
        self.links().members.get(&spawner).map_or(0, SmallVec::len)
    }

    /// What an entity holds or wears, at any depth of containers.
    pub fn carried_by(&self, holder: Serial) -> Vec<&Entity> {
        let held_by = |parent| {
            self.children(parent)
                .filter(move |child| child.held && child.serial != holder)
        };
        let mut carried: Vec<&Entity> = held_by(holder).collect();
        let mut next = 0;
        while let Some(container) = carried.get(next) {
            carried.extend(held_by(container.serial));
            next += 1;
        }
        carried
    }

    /// Adds an entity, under a serial of its own.
    pub fn insert(&mut self, mut entity: Entity) -> Serial {
        let is_item = !entity.kind.is_alive();
        let issued = &mut self.header.issued[usize::from(is_item)];
        let free = loop {
            // Serials are only used again once all have been given out.
            *issued = *issued % (FIRST_ITEM - 1) + 1;
            entity.serial = Serial(if is_item {
                FIRST_ITEM + *issued
            } else {
                *issued
            });
            if let std::collections::btree_map::Entry::Vacant(free) =
                self.entities.entry(entity.serial)
            {
                break free;
            }
        };
        let entity = free.insert(Box::new(entity));
        self.links
            .get_mut()
            .into_iter()
            .for_each(|links| links.add(entity));
        self.layers
            .get_mut()
            .into_iter()
            .for_each(|layers| layers.add(entity));
        self.touched.push(entity.serial);
        entity.serial
    }

    /// Changes an entity, and moves what it carries along with it. Its serial stays.
    pub fn update(&mut self, serial: Serial, change: impl FnOnce(&mut Entity)) {
        let Some(entity) = self.entities.get_mut(&serial) else {
            return;
        };
        let mut before = Entity::new(entity.kind, entity.place, 0);
        (before.serial, before.parent, before.held, before.spawner) =
            (serial, entity.parent, entity.held, entity.spawner);
        change(entity);
        entity.serial = serial;
        if let Some(links) = self.links.get_mut()
            && (before.parent, before.spawner) != (entity.parent, entity.spawner)
        {
            links.remove(&before);
            links.add(entity);
        }
        if let Some(layers) = self.layers.get_mut()
            && (before.kind, before.place, before.held) != (entity.kind, entity.place, entity.held)
        {
            layers.remove(&before);
            layers.add(entity);
        }
        let place = entity.place;
        self.touch(serial);
        if place != before.place {
            for carried in self
                .carried_by(serial)
                .iter()
                .map(|carried| carried.serial)
                .collect::<Vec<_>>()
            {
                self.entities
                    .entry(carried)
                    .and_modify(|carried| carried.place = place);
                self.touch(carried);
            }
        }
    }

    /// Removes an entity with its children and, for a spawner, what it has alive.
    pub fn remove(&mut self, serial: Serial) {
        self.links();
        let mut doomed = vec![serial];
        while let Some(serial) = doomed.pop() {
            let (Some(entity), Some(links)) = (self.entities.remove(&serial), self.links.get_mut())
            else {
                continue;
            };
            doomed.extend(
                links
                    .children
                    .remove(&serial)
                    .into_iter()
                    .chain(links.members.remove(&serial))
                    .flatten(),
            );
            links.remove(&entity);
            self.layers
                .get_mut()
                .into_iter()
                .for_each(|layers| layers.remove(&entity));
            self.touched.push(serial);
        }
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
        // A long life between two saves changes the same few entities again and again.
        if self.touched.len() == self.touched.capacity() {
            self.touched = self.take_touched();
            self.touched.reserve(self.touched.len().max(1 << 16));
        }
        self.touched.push(serial);
    }

    pub(crate) fn sorted(&self, serials: impl Iterator<Item = Serial>) -> Vec<&Entity> {
        let mut entities: Vec<&Entity> = serials.filter_map(|serial| self.get(serial)).collect();
        entities.sort_unstable_by_key(|entity| entity.serial);
        entities
    }

    pub(crate) fn layers(&self) -> &Layers {
        self.layers.get_or_init(|| {
            let mut layers = Layers::default();
            self.entities().for_each(|entity| layers.add(entity));
            layers
        })
    }

    fn links(&self) -> &Links {
        self.links.get_or_init(|| {
            let mut links = Links::default();
            self.entities().for_each(|entity| links.add(entity));
            links
        })
    }
}
