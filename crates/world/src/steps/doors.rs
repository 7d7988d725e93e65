//! The `doors` step: doors found from door frames, and those that door definitions list.

use rustc_hash::FxHashSet;
use shardwright_content::{Content, FacetId, Place, Role, Span};
use shardwright_terrain::Terrain;

use crate::door_scan::{FoundDoor, find_doors};
use crate::hash::Hash;
use crate::props::PropsWriter;
use crate::{
    Client, Entity, EntityKind, Planned, StandardStep, Step, StepContext, World, door, keys,
    placement,
};

pub(crate) struct Doors;

impl Step for Doors {
    fn name(&self) -> &str {
        StandardStep::Doors.name()
    }

    fn after(&self) -> &[&str] {
        const { &[StandardStep::Decorations.name()] }
    }

    fn run(&self, context: &mut StepContext) {
        let content = context.content();
        let mut plan = placement::plan(&content.doors, content, context.world.header.seed);
        if let Some(reason) = reason_not_to_search(context.run.client) {
            if plan.is_empty() {
                context.report.skipped = Some(reason.to_owned());
            } else {
                let note = format!("the search was skipped: {reason}");
                context.report.notes.push(note);
            }
        }
        let terrain = context.terrain();
        if let Some(terrain) = terrain {
            plan.extend(search(context, terrain));
        }

        // A world remembers its client files, so it has none only if they were dropped on purpose.
        let is_client_dropped = matches!(context.run.client, Client::Absent);
        let declared_tiles = declared_tiles(content);
        context.place_where_searched(plan, |entity| {
            let place = door::doorway(entity);
            let facet = terrain.and_then(|terrain| terrain.facet(place.facet));
            // Faulty files may hide a door's frames.
            let was_searched = facet
                .is_some_and(|facet| facet.is_sound() && facet.rect().contains(place.x, place.y));
            // A source now declares a door on this tile. The locked one stays until that is placed,
            // so that the doorway is never open in between.
            let awaits_declared = entity.door_lock().is_some()
                && declared_tiles.contains(&(place.facet, place.x, place.y));
            entity.props.flag(keys::DOOR_GENERATED)
                && !is_client_dropped
                && (!was_searched || awaits_declared)
        });
    }
}

fn reason_not_to_search(client: Client) -> Option<&'static str> {
    match client {
        Client::Open(_) => None,
        Client::Absent => {
            Some("finding door frames needs the client's files; name their folder with --client")
        }
        Client::Unavailable => Some("the client's files could not be opened"),
    }
}

/// The doors that the door frames call for, on the facets in scope.
fn search(context: &StepContext, terrain: &Terrain) -> Vec<Planned> {
    let content = context.content();
    let scope = context.scope();
    let seed = context.world.header.seed;
    let mut plan = Vec::new();
    for facet in content.facets().iter() {
        if scope.facet.is_some_and(|only| only != facet.id) {
            continue;
        }
        for found in find_doors(content, terrain, facet.id, scope.area, seed) {
            let mut doorways = std::iter::once(found.place).chain(found.partner);
            if doorways.all(|doorway| is_free(context.world, doorway)) {
                plan.push(plan_found_door(&found, content));
            }
        }
    }
    plan
}

/// Whether a doorway has no door, or one of this step. The content does not know of the doors that
/// people added, nor of those that are held back.
fn is_free(world: &World, doorway: Place) -> bool {
    let doors: Vec<&Entity> = door::in_doorway(world, doorway).collect();
    doors.is_empty()
        || doors
            .iter()
            .any(|entity| entity.is_from(StandardStep::Doors))
}

fn declared_tiles(content: &Content) -> FxHashSet<(FacetId, i32, i32)> {
    let placements = content.decorations.iter().chain(&content.doors);
    placements
        .filter(|placement| matches!(placement.object.role, Role::Door { .. }))
        .map(|door| (door.place.facet, door.place.x, door.place.y))
        .collect()
}

fn plan_found_door(found: &FoundDoor, content: &Content) -> Planned {
    let mut props = PropsWriter::default();
    door::write_props(found.facing, content.door_kind(&found.kind), &mut props);
    props.add(keys::TYPE, &found.kind);
    props.add(keys::DOOR_GENERATED, true);
    let mut entity = Entity::new(EntityKind::Door, found.place, found.graphic.0);
    entity.props = props.finish();
    let identity = Hash::default().place(found.place);
    Planned::known_as(identity, entity.into(), Span::BUILT_IN)
}
