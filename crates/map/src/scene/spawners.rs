//! Each spawner's rule, its range, and all that it can make.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Content, Place, Rect, SpawnArea, SpawnRule, Target, Text};
use shardwright_world::{Entity, EntityKind, Serial, World};

pub(crate) struct SpawnerFacts {
    pub place: Place,
    pub rule: SpawnRule,
    /// Spawners in one large region share these.
    pub ranges: Arc<[Rect]>,
    /// For each entry, the names of what it can make. An entry can be a list of lists.
    pub makes: Vec<Arc<[Text]>>,
}

pub(super) fn describe(world: &World, content: &Content) -> BTreeMap<Serial, SpawnerFacts> {
    let entities: Vec<&Entity> = world.of_kind(EntityKind::Spawner).collect();
    let rules: Vec<SpawnRule> = entities
        .par_iter()
        .map(|entity| entity.props.parse().unwrap_or_default())
        .collect();
    let mut known_names = FxHashMap::<String, Arc<[Text]>>::default();
    let mut shared_ranges = FxHashMap::<*const SpawnArea, Arc<[Rect]>>::default();
    let mut all = BTreeMap::new();
    for (entity, rule) in entities.into_iter().zip(rules) {
        let place = entity.place;
        let mut makes = Vec::new();
        for entry in rule.entries() {
            let known = known_names.entry(entry.target.to_string());
            makes.push(
                known
                    .or_insert_with(|| names(&entry.target, content))
                    .clone(),
            );
        }
        let ranges = match world.header.shared_area_of(entity) {
            Some(area) => shared_ranges
                .entry(area)
                .or_insert_with(|| rectangles(place, area, content))
                .clone(),
            None => rectangles(place, &rule.area, content),
        };
        all.insert(
            entity.serial,
            SpawnerFacts {
                place,
                rule,
                ranges,
                makes,
            },
        );
    }
    all
}

/// The spawners, without those whose ranges an earlier one of their facet shares.
pub(super) fn with_own_ranges(
    all: &BTreeMap<Serial, SpawnerFacts>,
) -> impl Iterator<Item = &SpawnerFacts> {
    let mut seen = FxHashSet::default();
    all.values()
        .filter(move |facts| seen.insert((facts.place.facet, facts.ranges.as_ptr())))
}

fn rectangles(place: Place, area: &SpawnArea, content: &Content) -> Arc<[Rect]> {
    let bounds = content.spawn_bounds(place, area);
    bounds.into_iter().map(|bounds| bounds.rect).collect()
}

/// The names of all that a target can make, and of the lists on the way there.
fn names(target: &Target, content: &Content) -> Arc<[Text]> {
    let mut names = BTreeSet::<Text>::new();
    let mut pending = vec![target];
    while let Some(target) = pending.pop() {
        target.for_each_leaf(&mut |leaf| match leaf {
            Target::Reference(reference) => {
                // A list is opened only once, as lists can name each other.
                if names.insert(reference.name.clone())
                    && let Some(table) = content.table(reference)
                {
                    pending.extend(table.entries.iter().map(|entry| &entry.target));
                }
            }
            Target::Nothing => {}
            other => {
                names.insert(other.to_string().into());
            }
        });
    }
    names.into_iter().collect()
}
