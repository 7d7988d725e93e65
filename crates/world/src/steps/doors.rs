//! The `doors` step: doors found from door frames, and those that door definitions list.

use rustc_hash::FxHashSet;
use shardwright_content::{Content, Damage, Role, Span};

use crate::door_scan::{FoundDoor, find_doors};
use crate::hash::Hash;
use crate::props::PropsWriter;
use crate::{Client, Entity, EntityKind, Planned, Step, StepContext, World, door};

pub(crate) struct Doors;

impl Step for Doors {
    fn name(&self) -> &str {
        "doors"
    }

    fn after(&self) -> &[&str] {
        &["decorations"]
    }

    fn run(&self, context: &mut StepContext) {
        let (content, terrain, scope) = (context.content(), context.terrain(), context.scope());
        let mut plan = super::decorations::plan(&content.doors, content, context.world.header.seed);
        let why_not = match context.run.client {
            Client::Open(_) => None,
            Client::Absent => Some(
                "finding door frames needs the client's files; name their folder with --client",
            ),
            Client::Unavailable => Some("the client's files could not be opened"),
        };
        match why_not {
            Some(why) if plan.is_empty() => context.report.skipped = Some(why.to_owned()),
            Some(why) => context
                .report
                .notes
                .push(format!("the search was skipped: {why}")),
            None => {}
        }
        let facets = content
            .facets()
            .iter()
            .filter(|facet| scope.facet.is_none_or(|only| only == facet.id));
        for (facet, terrain) in facets.filter_map(|facet| Some((facet.id, terrain?))) {
            let found = find_doors(content, terrain, facet, scope.area);
            let is_free = |found: &&FoundDoor| {
                [Some(found.place), found.partner]
                    .into_iter()
                    .flatten()
                    .all(|it| is_free(context.world, it))
            };
            plan.extend(
                found
                    .iter()
                    .filter(is_free)
                    .map(|found| planned(found, content)),
            );
        }

        // A world remembers its client files, so it has none only if they were dropped on purpose.
        let is_dropped = matches!(context.run.client, Client::Absent);
        let may_lack_areas = context.run.is_incomplete() || has_damaged_definition(content);
        let declared = content
            .decorations
            .iter()
            .chain(&content.doors)
            .filter(|it| matches!(it.object.role, Role::Door { .. }));
        let declared: FxHashSet<_> = declared
            .map(|door| (door.place.facet, door.place.x, door.place.y))
            .collect();
        context.place_sparing(plan, |door| {
            let (place, _) = door::when_closed(door);
            let known = terrain
                .and_then(|terrain| terrain.facet(place.facet))
                .map(|facet| facet.rect());
            let was_searched =
                !may_lack_areas && known.is_some_and(|known| known.contains(place.x, place.y));
            // A declared door takes a generated one's place and lock itself, when it is placed.
            let awaits_declared =
                door.door_lock().is_some() && declared.contains(&(place.facet, place.x, place.y));
            door.props.flag(door::GENERATED) && !is_dropped && (!was_searched || awaits_declared)
        });
        if context.report.differences() > 0 {
            context.report.notes.extend(context.report.skipped.take());
        }
    }
}

/// Whether a doorway has no door, or one from an earlier search. The content does not know of doors that people added.
fn is_free(world: &World, place: shardwright_content::Place) -> bool {
    let doors: Vec<&Entity> = door::in_doorway(world, place).collect();
    doors.is_empty() || doors.iter().any(|door| door.props.flag(door::GENERATED))
}

fn has_damaged_definition(content: &Content) -> bool {
    let mut damaged = content
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.code.damage != Damage::None);
    damaged.any(|diagnostic| {
        content
            .door_searches
            .iter()
            .any(|search| search.span.file == diagnostic.span.file)
    })
}

fn planned(found: &FoundDoor, content: &Content) -> Planned {
    let mut props = PropsWriter::default();
    door::describe(found.facing, content.door_kind(&found.kind), &mut props);
    let props = props
        .add("type", &found.kind)
        .add(door::GENERATED, true)
        .finish();
    let entity = Entity {
        props,
        ..Entity::new(EntityKind::Door, found.place, found.graphic)
    };
    Planned::known_as(
        Hash::default().place(found.place),
        entity.into(),
        Span::BUILT_IN,
    )
}
