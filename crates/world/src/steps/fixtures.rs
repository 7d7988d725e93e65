//! The `signs`, `teleporters` and `spawners` steps, each of which places one entity for each record.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shardwright_content::{
    Activation, Content, FacetId, Place, Sign, SpawnArea, SpawnRule, Spawner, Teleporter, Text,
};

use crate::hash::Hash;
use crate::header::NamedPlace;
use crate::props::PropsWriter;
use crate::spawning::{SHARED_AREA, SharedAreas};
use crate::{Entity, EntityKind, Planned, Props, Step, StepContext};

pub(crate) struct Signs;

impl Step for Signs {
    fn name(&self) -> &str {
        "signs"
    }

    fn run(&self, context: &mut StepContext) {
        let plan = |sign: &Sign| {
            let mut entity = Entity::new(EntityKind::Sign, sign.place, sign.graphic.0);
            entity.hue = sign.hue.0;
            entity.name = Some(sign.text.clone());
            entity.props.set("label_number", sign.label_number());
            Planned::known_as(
                Hash::default()
                    .place(sign.place)
                    .numbers([sign.graphic.0.into()]),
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
                ..Entity::new(EntityKind::Teleporter, pad.place, Teleporter::GRAPHIC.0)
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
        let shared = share_large_regions(content, &mut context.world.header.shared_areas);
        let plan = |(spawner, shared_area): (&Spawner, Option<u64>)| {
            let Spawner {
                guid, place, rule, ..
            } = spawner;
            let mut props = PropsWriter::default();
            if let Some(hash) = shared_area {
                write_heading(guid, rule, &mut props);
                props.add_all(&Props::of(rule)).add(SHARED_AREA, hash);
            } else {
                describe_spawner(guid, *place, rule, content, &mut props);
            }
            let mut entity = Entity::new(EntityKind::Spawner, spawner.place, Spawner::GRAPHIC.0);
            (entity.name, entity.props) = (Some(spawner.rule.name.clone()), props.finish());
            Planned::known_as(
                Hash::default().text(&spawner.guid.to_ascii_lowercase()),
                entity.into(),
                spawner.span,
            )
        };
        let spawners = content.spawners.par_iter().zip(shared);
        context.place(spawners.map(plan).collect::<Vec<_>>());
    }
}

/// Has the world keep each large region that a spawner uses. Gives, for each spawner, the hash of its shared area.
fn share_large_regions(content: &Content, areas: &mut SharedAreas) -> Vec<Option<u64>> {
    /// A spawner has its own copy of a region with up to this many rectangles.
    const MOST_COPIED: usize = 64;
    let mut known: FxHashMap<(FacetId, &Option<Text>), u64> = FxHashMap::default();
    let mut hashes = Vec::with_capacity(content.spawners.len());
    for Spawner { place, rule, .. } in &content.spawners {
        let region = match &rule.area {
            SpawnArea::Region(name) => content.region(place.facet, name),
            _ => None,
        };
        let large = region.filter(|region| region.areas.len() > MOST_COPIED);
        hashes.push(large.map(|region| {
            *known
                .entry((region.facet, &region.name))
                .or_insert_with(|| areas.share(&as_rectangles(*place, &rule.area, content)))
        }));
    }
    hashes
}

fn as_rectangles(place: Place, region: &SpawnArea, content: &Content) -> SpawnArea {
    SpawnArea::Within {
        bounds: content.spawn_bounds(place, region),
        exclude: Vec::new(),
        spots: Vec::new(),
    }
}

/// Writes the props that come before a spawner's rule.
fn write_heading(guid: &Text, rule: &SpawnRule, props: &mut PropsWriter) {
    props
        .add("guid", guid)
        .add("spawner_type", rule.type_name())
        .add("count", rule.capacity());
    match &rule.area {
        SpawnArea::Around(range) => _ = props.add("home_range", range),
        SpawnArea::Region(name) => _ = props.add("region", name),
        SpawnArea::Within { .. } => {}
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
    write_heading(guid, rule, props);
    if let SpawnArea::Region(_) = rule.area {
        props.add_all(&Props::of(&SpawnRule {
            area: as_rectangles(place, &rule.area, content),
            ..rule.clone()
        }));
    } else {
        props.add_all(&Props::of(rule));
    }
}
