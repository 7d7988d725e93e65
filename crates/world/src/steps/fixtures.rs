//! The `signs`, `teleporters` and `spawners` steps, each of which places one entity for each record.

use rayon::prelude::*;
use shardwright_content::{
    Activation, Content, Place, Sign, SpawnArea, SpawnRule, Spawner, Teleporter, Text,
};

use crate::hash::Hash;
use crate::header::NamedPlace;
use crate::props::PropsWriter;
use crate::{Entity, EntityKind, Planned, Props, Step, StepContext};

pub(crate) struct Signs;

impl Step for Signs {
    fn name(&self) -> &str {
        "signs"
    }

    fn run(&self, context: &mut StepContext) {
        let plan = |sign: &Sign| {
            let mut entity = Entity::new(EntityKind::Sign, sign.place, sign.graphic);
            (entity.hue, entity.name) = (sign.hue, Some(sign.text.clone()));
            entity.props.set("label_number", sign.label_number());
            Planned::known_as(
                Hash::default()
                    .place(sign.place)
                    .numbers([sign.graphic.into()]),
                entity.into(),
                sign.span,
            )
        };
        context.place(context.content().signs.iter().map(plan));
    }
}

pub(crate) struct Teleporters;

impl Step for Teleporters {
    fn name(&self) -> &str {
        "teleporters"
    }

    fn run(&self, context: &mut StepContext) {
        let content = context.content();
        let plan = |pad: &Teleporter| {
            let mut props = PropsWriter::default();
            describe_teleporter(pad.destination, &Activation::Enter, content, &mut props);
            if pad.any_height {
                props.add("any_height", true);
            }
            let entity = Entity {
                props: props.finish(),
                ..Entity::new(EntityKind::Teleporter, pad.place, Teleporter::GRAPHIC)
            };
            Planned::known_as(Hash::default().place(pad.place), entity.into(), pad.span)
        };
        context.place(content.teleporters.iter().map(plan));
    }
}

pub(super) fn describe_teleporter(
    destination: Place,
    activation: &Activation,
    content: &Content,
    props: &mut PropsWriter,
) {
    props.add(
        "destination",
        NamedPlace::new(destination, content.facets()),
    );
    if *activation != Activation::Enter {
        props.add("activation", activation);
    }
}

pub(crate) struct Spawners;

impl Step for Spawners {
    fn name(&self) -> &str {
        "spawners"
    }

    fn run(&self, context: &mut StepContext) {
        let content = context.content();
        let plan = |spawner: &Spawner| {
            let mut props = PropsWriter::default();
            describe_spawner(
                &spawner.guid,
                spawner.place,
                &spawner.rule,
                content,
                &mut props,
            );
            let mut entity = Entity::new(EntityKind::Spawner, spawner.place, Spawner::GRAPHIC);
            (entity.name, entity.props) = (Some(spawner.rule.name.clone()), props.finish());
            Planned::known_as(
                Hash::default().text(&spawner.guid.to_ascii_lowercase()),
                entity.into(),
                spawner.span,
            )
        };
        context.place(content.spawners.par_iter().map(plan).collect::<Vec<_>>());
    }
}

/// Stores the whole rule, with a region as its rectangles, so that the spawner runs without its source.
pub(super) fn describe_spawner(
    guid: &Text,
    place: Place,
    rule: &SpawnRule,
    content: &Content,
    props: &mut PropsWriter,
) {
    props
        .add("guid", guid)
        .add("spawner_type", rule.type_name())
        .add("count", rule.capacity());
    match &rule.area {
        SpawnArea::Around(range) => props.add("home_range", range).add_all(&Props::of(rule)),
        SpawnArea::Within { .. } => props.add_all(&Props::of(rule)),
        SpawnArea::Region(name) => {
            let area = SpawnArea::Within {
                bounds: content.spawn_bounds(place, &rule.area),
                exclude: vec![],
                spots: vec![],
            };
            props.add("region", name).add_all(&Props::of(&SpawnRule {
                area,
                ..rule.clone()
            }))
        }
    };
}
