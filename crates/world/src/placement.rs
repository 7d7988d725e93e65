//! How a decoration or a declared door becomes entities: its template is rolled, and its own line
//! overrides that.

use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Map, Value as Json};
use shardwright_content::{
    Content, Field, Graphic, Instance, Object, Place, Placement, Role, Spawner, Teleporter,
    Template, loose_key, parse_integer, snake_case,
};

use crate::hash::{Hash, stream};
use crate::props::PropsWriter;
use crate::{Blueprint, EntityKind, Planned, Props, door, keys, spawning, teleporter};

/// The objects of some placements, in their order. Each is the same whatever the others are.
pub(crate) fn plan(placements: &[Placement], content: &Content, seed: u64) -> Vec<Planned> {
    let blocks: Vec<Vec<Planned>> = placements
        .par_chunk_by(|one, next| Arc::ptr_eq(&one.object, &next.object))
        .map(|block| plan_block(block, content, seed))
        .collect();
    let mut plan = Vec::with_capacity(placements.len());
    for block in blocks {
        plan.extend(block);
    }
    plan
}

/// Plans placements that are all of one object.
fn plan_block(block: &[Placement], content: &Content, seed: u64) -> Vec<Planned> {
    let object = &*block[0].object;
    let template = content.decoration_template(object);
    // A decoration is known by its place and graphic. Without a graphic, its type has to do.
    let type_key = match object.graphic {
        Graphic::OF_TYPE => loose_key(&object.type_name),
        _ => loose_key(""),
    };
    // Without a template there is nothing to roll, so one blueprint serves all the places. A
    // teleporter's and a spawner's properties depend on the place.
    let is_uniform =
        template.is_none() && !matches!(object.role, Role::Teleporter(_) | Role::Spawner(_));
    let mut shared: Option<Blueprint> = None;

    let mut plan = Vec::with_capacity(block.len());
    for placement in block {
        let identity = Hash::default()
            .place(placement.place)
            .numbers([object.graphic.0.into()])
            .text(&type_key);
        let mut blueprint = if is_uniform && placement.rest.is_none() {
            shared
                .get_or_insert_with(|| blueprint(placement, blank_item(), content))
                .clone()
        } else {
            let instance = template.and_then(|template| roll(template, content, seed, identity));
            blueprint(placement, instance.unwrap_or_else(blank_item), content)
        };
        blueprint.move_to(placement.place);
        plan.push(Planned::known_as(identity, blueprint, placement.span));
    }
    plan
}

/// Each decoration has a random stream of its own, so that an edit to one does not reroll the rest.
fn roll<'a>(
    template: &'a Template,
    content: &'a Content,
    seed: u64,
    identity: Hash,
) -> Option<Instance<'a>> {
    let mut rng = stream(seed, "decoration", identity.0, 0);
    content.instantiate(template, &mut rng).instances.pop()
}

/// What stands in for the instance of a type that has no template.
pub(crate) fn blank_item<'a>() -> Instance<'a> {
    Instance::of_graphic(Graphic::OF_TYPE)
}

/// A placement as an entity: its template's instance, overridden by what its own line says.
fn blueprint(placement: &Placement, mut instance: Instance, content: &Content) -> Blueprint {
    let Placement { object, place, .. } = placement;
    let mut own_props = PropsWriter::default();
    let (kind, graphic) = write_role(object, *place, content, &mut own_props);
    if !object.type_name.is_empty() {
        own_props.add(keys::TYPE, &object.type_name);
    }
    if let Some(rest) = &placement.rest {
        own_props.add(keys::REST, rest);
    }
    let own_props: Map<String, Json> = own_props.finish().parse().unwrap_or_default();
    let parameters = parameters(object, &own_props);

    // Nothing that is placed can be picked up, and a parameter replaces the field of its name.
    instance.fields.retain(|(field, _)| {
        let (name, _) = field.name();
        *field != Field::Movable && !parameters.contains_key(name)
    });
    let mut props = PropsWriter::default();
    props.add_all(&Props::of(&own_props));
    props.add_all(&Props::of(&parameters));

    let mut blueprint = Blueprint::with_props(instance, *place, props);
    override_look(&mut blueprint, graphic, object);
    blueprint.entity.kind = kind;
    if object.name.is_some() {
        blueprint.entity.name = object.name.clone();
    }
    blueprint
}

/// Gives a blueprint the graphic and the hue of its line. An add-on is seen through its pieces, so
/// the hue goes to all of them, and the graphic to those at its own place.
fn override_look(blueprint: &mut Blueprint, graphic: Graphic, object: &Object) {
    let has_graphic = graphic != Graphic::OF_TYPE;
    let is_add_on = blueprint.pieces().next().is_some();
    if has_graphic && !is_add_on {
        blueprint.entity.graphic = graphic.0;
    }
    if let Some(hue) = object.hue {
        blueprint.entity.hue = hue.0;
    }
    for piece in blueprint.parts.iter_mut().filter(|part| !part.entity.held) {
        if has_graphic && piece.entity.place == blueprint.entity.place {
            piece.entity.graphic = graphic.0;
        }
        if let Some(hue) = object.hue {
            piece.entity.hue = hue.0;
        }
    }
}

/// Writes the properties of an object's role, and gives the kind and the graphic that it calls for.
fn write_role(
    object: &Object,
    place: Place,
    content: &Content,
    props: &mut PropsWriter,
) -> (EntityKind, Graphic) {
    match &object.role {
        Role::Item => (EntityKind::Item, object.graphic),
        Role::Sign => (EntityKind::Sign, object.graphic),
        Role::Door { .. } => {
            let (graphic, facing, kind) = content.hang_door(object);
            door::write_props(facing, kind, props);
            (EntityKind::Door, graphic)
        }
        Role::Teleporter(link) => {
            let destination = link.destination(place);
            teleporter::write_props(destination, &link.activation, content.facets(), props);
            (
                EntityKind::Teleporter,
                object.graphic.or(Teleporter::GRAPHIC),
            )
        }
        Role::Spawner(rule) => {
            spawning::write_props(&Spawner::guid_at(place, 0), place, rule, content, props);
            (EntityKind::Spawner, object.graphic.or(Spawner::GRAPHIC))
        }
    }
}

/// An object's other parameters, under names in snake case. One whose name the world uses gets a
/// prefix.
fn parameters(object: &Object, own_props: &Map<String, Json>) -> Map<String, Json> {
    let mut parameters = Map::new();
    for (name, text) in object.properties.iter() {
        let mut name = String::from(snake_case(name));
        if own_props.contains_key(&name) || keys::is_reserved(&name) {
            name.insert_str(0, "source_");
        }
        let value = match parse_integer(text) {
            Some(number) => Json::from(number),
            // A parameter without a value is a flag.
            None if text.is_empty() => Json::from(true),
            None => Json::from(text.as_str()),
        };
        parameters.insert(name, value);
    }
    parameters
}
