//! The `spawners` step: one entity for each spawner. The `spawn` step then fills them.

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shardwright_content::{Content, FacetId, Region, SpawnArea, Spawner, Text};

use crate::hash::Hash;
use crate::props::PropsWriter;
use crate::spawning::{self, SharedAreas};
use crate::{Entity, EntityKind, Planned, StandardStep, Step, StepContext};

/// A spawner has its own copy of a region with up to this many rectangles.
const MOST_RECTANGLES_COPIED: usize = 64;

pub(crate) struct Spawners;

impl Step for Spawners {
    fn name(&self) -> &str {
        StandardStep::Spawners.name()
    }

    fn run(&self, context: &mut StepContext) {
        let content = context.content();
        let shared_areas = share_large_regions(content, &mut context.world.header.shared_areas);
        let plan: Vec<Planned> = content
            .spawners
            .par_iter()
            .zip(shared_areas)
            .map(|(spawner, shared_area)| plan(spawner, shared_area, content))
            .collect();
        context.place(plan);
    }
}

fn plan(spawner: &Spawner, shared_area: Option<u64>, content: &Content) -> Planned {
    let Spawner {
        guid, place, rule, ..
    } = spawner;
    let mut rule = Cow::Borrowed(rule);
    let floor = content.floor_of(&rule, spawner.span);
    if floor != rule.floor {
        rule.to_mut().floor = floor;
    }
    let rule = &*rule;
    let mut props = PropsWriter::default();
    match shared_area {
        Some(hash) => spawning::write_props_with_shared_area(guid, rule, hash, &mut props),
        None => spawning::write_props(guid, *place, rule, content, &mut props),
    }
    let mut entity = Entity::new(EntityKind::Spawner, *place, Spawner::GRAPHIC.0);
    entity.name = Some(rule.name.clone());
    entity.props = props.finish();
    let identity = Hash::default().text(&guid.to_ascii_lowercase());
    Planned::known_as(identity, entity.into(), spawner.span)
}

/// Has the world keep each large region that a spawner uses. Gives, for each spawner, the hash of
/// its shared area.
fn share_large_regions(content: &Content, areas: &mut SharedAreas) -> Vec<Option<u64>> {
    let mut by_region: FxHashMap<(FacetId, &Option<Text>), u64> = FxHashMap::default();
    let mut hashes = Vec::with_capacity(content.spawners.len());
    for spawner in &content.spawners {
        let Some(region) = large_region_of(spawner, content) else {
            hashes.push(None);
            continue;
        };
        let hash = by_region
            .entry((region.facet, &region.name))
            .or_insert_with(|| {
                let area =
                    spawning::region_as_rectangles(spawner.place, &spawner.rule.area, content);
                areas.share(&area)
            });
        hashes.push(Some(*hash));
    }
    hashes
}

fn large_region_of<'a>(spawner: &Spawner, content: &'a Content) -> Option<&'a Region> {
    let SpawnArea::Region(name) = &spawner.rule.area else {
        return None;
    };
    let region = content.region(spawner.place.facet, name)?;
    (region.areas.len() > MOST_RECTANGLES_COPIED).then_some(region)
}
