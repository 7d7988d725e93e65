//! Each spawner's rule, its range, and all that it can make.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shardwright_content::{Content, Place, Rect, SpawnRule, Target, Text};
use shardwright_world::{Entity, EntityKind, Serial, World};

pub(crate) struct SpawnerFacts {
    pub place: Place,
    pub rule: SpawnRule,
    pub ranges: Vec<Rect>,
    /// For each entry, the names of what it can make. An entry can be a list of lists.
    pub makes: Vec<Arc<[Text]>>,
}

pub(super) fn describe(world: &World, content: &Content) -> BTreeMap<Serial, SpawnerFacts> {
    let entities: Vec<&Entity> = world.of_kind(EntityKind::Spawner).collect();
    let rules: Vec<SpawnRule> = entities
        .par_iter()
        .map(|entity| entity.props.parse().unwrap_or_default())
        .collect();
    let mut known = FxHashMap::<String, Arc<[Text]>>::default();
    let facts = |(entity, rule): (&Entity, SpawnRule)| {
        let names = |target: &Target| {
            known
                .entry(target.to_string())
                .or_insert_with(|| names(target, content))
                .clone()
        };
        let makes = rule
            .entries()
            .map(|entry| &entry.target)
            .map(names)
            .collect();
        let ranges = content
            .spawn_bounds(entity.place, &rule.area)
            .into_iter()
            .map(|bounds| bounds.rect)
            .collect();
        (
            entity.serial,
            SpawnerFacts {
                place: entity.place,
                rule,
                ranges,
                makes,
            },
        )
    };
    entities.into_iter().zip(rules).map(facts).collect()
}

fn names(target: &Target, content: &Content) -> Arc<[Text]> {
    let (mut names, mut pending) = (BTreeSet::<Text>::new(), vec![target]);
    while let Some(target) = pending.pop() {
        target.for_each_leaf(&mut |leaf| match leaf {
            Target::Reference(reference) => {
                if names.insert(reference.name.clone()) {
                    pending.extend(
                        content
                            .table(reference)
                            .into_iter()
                            .flat_map(|it| &it.entries)
                            .map(|it| &it.target),
                    );
                }
            }
            Target::Nothing => {}
            other => _ = names.insert(other.to_string().into()),
        });
    }
    names.into_iter().collect()
}
