//! Finding entities by their parent, their spawner or their place.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Entity, EntityKind, Serial, SpatialIndex};

/// In order of serial.
type Serials = SmallVec<[Serial; 4]>;

/// What each entity has under it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Links {
    children: FxHashMap<Serial, Serials>,
    members: FxHashMap<Serial, Serials>,
}

impl Links {
    pub fn children(&self, parent: Serial) -> &[Serial] {
        self.children.get(&parent).map_or(&[], |list| list)
    }

    pub fn members(&self, spawner: Serial) -> &[Serial] {
        self.members.get(&spawner).map_or(&[], |list| list)
    }

    pub fn add(&mut self, entity: &Entity) {
        for list in self.lists_with(entity) {
            let position = list.partition_point(|&serial| serial < entity.serial);
            list.insert(position, entity.serial);
        }
    }

    pub fn remove(&mut self, entity: &Entity) {
        for list in self.lists_with(entity) {
            if let Ok(position) = list.binary_search(&entity.serial) {
                list.remove(position);
            }
        }
    }

    /// Forgets the children and members of an entity, and gives them.
    pub fn take_dependants(&mut self, serial: Serial) -> impl Iterator<Item = Serial> {
        let children = self.children.remove(&serial).unwrap_or_default();
        let members = self.members.remove(&serial).unwrap_or_default();
        children.into_iter().chain(members)
    }

    /// The lists of its parent and of its spawner.
    fn lists_with(&mut self, entity: &Entity) -> impl Iterator<Item = &mut Serials> {
        let siblings = entity
            .parent
            .map(|parent| self.children.entry(parent).or_default());
        let members = entity
            .spawner
            .map(|spawner| self.members.entry(spawner).or_default());
        siblings.into_iter().chain(members)
    }
}

/// What is on the map, with an index for each kind so that a search never looks at the others.
#[derive(Debug, Clone, Default)]
pub(crate) struct Layers {
    pub items: SpatialIndex,
    pub teleporters: SpatialIndex,
    pub mobiles: SpatialIndex,
    pub players: SpatialIndex,
}

impl Layers {
    pub fn add(&mut self, entity: &Entity) {
        if !entity.held {
            self.of(entity.kind).insert(entity.serial, entity.place);
        }
    }

    pub fn remove(&mut self, entity: &Entity) {
        if !entity.held {
            self.of(entity.kind).remove(entity.serial, entity.place);
        }
    }

    fn of(&mut self, kind: EntityKind) -> &mut SpatialIndex {
        match kind {
            EntityKind::Mobile => &mut self.mobiles,
            EntityKind::Player => &mut self.players,
            EntityKind::Teleporter => &mut self.teleporters,
            _ => &mut self.items,
        }
    }
}
