//! What the placing command does about doors: where it looks for empty doorways, and which doors
//! it locks.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use shardwright_content::{FacetId, Place, Placement, Records, Role, Span, Subject};
use shardwright_servers::{Definitions, Server};

use super::Fitted;
use super::decorations::item_types::lock_of;
use crate::aspect::Aspect;
use crate::{ExportContext, Keyed, Selection};

#[derive(Default)]
pub(crate) struct Doorways {
    pub searched: BTreeSet<FacetId>,
    pub locks: Vec<Keyed>,
    pub keys: Vec<Keyed>,
}

pub(crate) fn add(
    fitted: &mut Fitted,
    selected: &Records,
    selection: &Selection,
    server: &Server,
    context: ExportContext,
) {
    let declared = selected.decorations.iter().chain(&selected.doors);
    let selected_doors = doorways_among(declared.clone());
    let has_command = matches!(server.definitions, Definitions::Scripts(_));
    let mut hung = FxHashSet::default();
    if has_command {
        hung = doorways_among(&fitted.records.decorations);
        // The server's search cannot be kept to a part of a facet.
        let takes_whole_facets = selection.area.is_none() && selection.region.is_none();
        if selection.wants(Subject::Doors) && takes_whole_facets {
            fitted.doorways.searched = facets_in_use(&fitted.records);
        }
    }

    let Doorways { locks, keys, .. } = &mut fitted.doorways;
    locks.extend(declared.filter_map(lock_of));
    locks.retain(|lock| hung.contains(&lock.place));
    for lock in context.locks {
        if hung.contains(&lock.place) {
            locks.push(*lock);
        } else if selected_doors.contains(&lock.place) {
            let mut fitting = fitted.losses.of(Subject::Doors, Span::BUILT_IN);
            fitting.lose(
                Aspect::Role,
                "a lock of the world is left out, with its keys",
            );
        }
    }
    let numbers: FxHashSet<u32> = locks.iter().map(|lock| lock.number).collect();
    let fitting_keys = context.keys.iter();
    keys.extend(fitting_keys.filter(|key| numbers.contains(&key.number)));
}

fn doorways_among<'p>(placements: impl IntoIterator<Item = &'p Placement>) -> FxHashSet<Place> {
    let placements = placements.into_iter();
    placements
        .filter(|placement| matches!(placement.object.role, Role::Door { .. }))
        .map(|door| door.place)
        .collect()
}

fn facets_in_use(records: &Records) -> BTreeSet<FacetId> {
    let decorations = records.decorations.iter().map(|placed| placed.place.facet);
    let signs = records.signs.iter().map(|sign| sign.place.facet);
    let spawners = records.spawners.iter().map(|spawner| spawner.place.facet);
    let mut facets = BTreeSet::new();
    facets.extend(decorations.chain(signs).chain(spawners));
    facets
}
