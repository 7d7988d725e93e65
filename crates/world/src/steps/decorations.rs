//! The `decorations` step: what the content places, with its templates' graphics and parts.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde_json::{Map, Value as Json};
use shardwright_content::{
    Content, Field, Graphic, Instance, Object, Place, Placement, Role, Spawner, Template, Text,
    loose_key, parse_integer, snake_case,
};

use super::fixtures::{describe_spawner, describe_teleporter};
use crate::hash::{Hash, stream};
use crate::props::PropsWriter;
use crate::{Blueprint, EntityKind, Planned, Props, Step, StepContext, door};

pub(crate) struct Decorations;

impl Step for Decorations {
    fn name(&self) -> &str {
        "decorations"
    }

    fn run(&self, context: &mut StepContext) {
        let content = context.content();
        let mut plan = plan(&content.decorations, content, context.world.header.seed);

        // As on the servers, what a line puts where an add-on already has the same piece is a duplicate.
        let (mut pieces, mut doubled) = (FxHashSet::default(), 0);
        plan.retain(|Planned { blueprint, .. }| {
            let is_new = pieces.is_empty()
                || !pieces.contains(&(blueprint.entity.place, blueprint.entity.graphic));
            let on_map = blueprint
                .parts
                .iter()
                .map(|part| &part.entity)
                .filter(|part| is_new && !part.held);
            pieces.extend(on_map.map(|piece| (piece.place, piece.graphic)));
            doubled += usize::from(!is_new);
            is_new
        });
        context.leave_out("duplicate of an add-on's part", doubled);

        let mut unseen: BTreeMap<Text, usize> = BTreeMap::new();
        for entity in plan
            .iter()
            .map(|planned| &planned.blueprint.entity)
            .filter(|entity| entity.graphic == 0)
        {
            *unseen.entry(entity.label()).or_default() +=
                usize::from(context.scope().contains(entity.place));
        }
        unseen.retain(|_, count| *count > 0);
        if !unseen.is_empty() {
            let names: Vec<&str> = unseen.keys().take(5).map(Text::as_str).collect();
            let (count, more) = (
                unseen.values().sum::<usize>(),
                if unseen.len() > names.len() {
                    ", …"
                } else {
                    ""
                },
            );
            let note = format!(
                "{count} have graphic 0, as no line or template gives one: {}{more}",
                names.join(", ")
            );
            context.report.notes.push(note);
        }
        context.place(plan);
    }
}

/// The objects of some placements, in their order.
pub(super) fn plan(placements: &[Placement], content: &Content, seed: u64) -> Vec<Planned> {
    let blocks = placements.par_chunk_by(|one, next| Arc::ptr_eq(&one.object, &next.object));
    let plan_block = |block: &[Placement]| {
        let object = &*block[0].object;
        let template = content.decoration_template(object);
        let type_key = loose_key(if object.graphic == Graphic(0) {
            &object.type_name
        } else {
            ""
        });
        // Without a template, a block's placements differ only in place, unless their role depends on it.
        let is_uniform =
            template.is_none() && !matches!(object.role, Role::Teleporter(_) | Role::Spawner(_));
        let mut shared: Option<Blueprint> = None;
        let plan_one = |placement: &Placement| {
            let identity = Hash::default()
                .place(placement.place)
                .numbers([object.graphic.0.into()])
                .text(&type_key);
            let make = || blueprint(placement, roll(template, content, seed, identity), content);
            let mut blueprint = if is_uniform && placement.rest.is_none() {
                shared.get_or_insert_with(make).clone()
            } else {
                make()
            };
            blueprint.move_to(placement.place);
            Planned::known_as(identity, blueprint, placement.span)
        };
        block.iter().map(plan_one).collect::<Vec<_>>()
    };
    let blocks: Vec<Vec<Planned>> = blocks.map(plan_block).collect();
    let mut plan = Vec::with_capacity(placements.len());
    blocks.into_iter().for_each(|block| plan.extend(block));
    plan
}

fn roll<'a>(
    template: Option<&'a Template>,
    content: &'a Content,
    seed: u64,
    identity: Hash,
) -> Instance<'a> {
    let rolled = |template| {
        content
            .instantiate(template, &mut stream(seed, "decoration", identity.0, 0))
            .instances
            .pop()
    };
    template
        .and_then(rolled)
        .unwrap_or_else(|| Instance::of_graphic(Graphic(0)))
}

/// A placement as an entity: its template's instance, under what its own line says.
fn blueprint(placement: &Placement, mut instance: Instance, content: &Content) -> Blueprint {
    let Placement { object, place, .. } = placement;
    let mut props = PropsWriter::default();
    let (kind, graphic) = describe_role(object, *place, content, &mut props);
    if !object.type_name.is_empty() {
        props.add("type", &object.type_name);
    }
    if let Some(rest) = &placement.rest {
        props.add("rest", rest);
    }
    let taken: Map<String, Json> = props.finish().parse().unwrap_or_default();
    let parameters = parameters(object, &taken);
    // Nothing that is placed can be picked up.
    instance
        .fields
        .retain(|(field, _)| *field != Field::Movable && !parameters.contains_key(field.name().0));
    let mut props = PropsWriter::default();
    props
        .add_all(&Props::of(&taken))
        .add_all(&Props::of(&parameters));

    let mut blueprint = Blueprint::with_props(instance, *place, props);
    let is_add_on = blueprint.parts.iter().any(|part| !part.entity.held);
    if let Some(hue) = object.hue {
        blueprint.entity.hue = hue.0;
        blueprint
            .parts
            .iter_mut()
            .filter(|part| !part.entity.held)
            .for_each(|piece| piece.entity.hue = hue.0);
    }
    if graphic != 0 && is_add_on {
        let at_root = blueprint
            .parts
            .iter_mut()
            .filter(|part| !part.entity.held && part.entity.place == *place);
        at_root.for_each(|piece| piece.entity.graphic = graphic);
    } else if graphic != 0 {
        blueprint.entity.graphic = graphic;
    }
    blueprint.entity.kind = kind;
    blueprint.entity.name = object.name.clone().or(blueprint.entity.name);
    blueprint
}

fn describe_role(
    object: &Object,
    place: Place,
    content: &Content,
    props: &mut PropsWriter,
) -> (EntityKind, u16) {
    let or_own = |own: u16| {
        if object.graphic == Graphic(0) {
            own
        } else {
            object.graphic.0
        }
    };
    match &object.role {
        Role::Item => (EntityKind::Item, object.graphic.0),
        Role::Sign => (EntityKind::Sign, object.graphic.0),
        Role::Door { .. } => {
            let (graphic, facing, kind) = content.hang_door(object);
            door::describe(facing, kind, props);
            (EntityKind::Door, graphic.0)
        }
        Role::Teleporter(link) => {
            describe_teleporter(link.destination(place), &link.activation, content, props);
            (
                EntityKind::Teleporter,
                or_own(shardwright_content::Teleporter::GRAPHIC.0),
            )
        }
        Role::Spawner(rule) => {
            describe_spawner(&Spawner::guid_at(place, 0), place, rule, content, props);
            (EntityKind::Spawner, or_own(Spawner::GRAPHIC.0))
        }
    }
}

/// An object's other parameters, under names in snake case. One whose name the world uses gets a prefix.
fn parameters(object: &Object, taken: &Map<String, Json>) -> Map<String, Json> {
    const RESERVED: [&str; 6] = ["door_", "key_", "spawn", "next_spawn", "decays_at", "worn"];
    let parameter = |(name, value): &(Text, Text)| {
        let name = snake_case(name);
        let is_taken = taken.contains_key(name.as_str())
            || RESERVED.iter().any(|prefix| name.starts_with(prefix));
        let value = match parse_integer(value) {
            Some(number) => number.into(),
            None if value.is_empty() => true.into(),
            None => value.as_str().into(),
        };
        (
            if is_taken {
                format!("source_{name}")
            } else {
                name.into()
            },
            value,
        )
    };
    object.properties.iter().map(parameter).collect()
}
