//! Spawners as spawn regions, each of either NPCs or items under one cap.

use rustc_hash::FxHashSet;
use shardwright_content::{
    Bounds, Content, Floor, Place, Pool, Rect, SpawnArea, SpawnEntry, SpawnRule, Spawner, Subject,
    Target, Text,
};
use shardwright_formats::print::UOX3_NUMBER;
use shardwright_formats::print::moongate_toml::{SPAWN_ID, map_name, spawn_guid};
use shardwright_servers::Spawners;

use super::{HEIGHTS_ARE_LEFT_OUT, clear_lacking_settings};
use crate::aspect::Aspect;
use crate::canonical::property;
use crate::flatten::{Catalog, UniqueNames};
use crate::losses::Fitting;

#[derive(Default)]
pub(crate) struct SpawnRegions {
    pub spawners: Vec<Spawner>,
    /// The guids of those that come from the same spawner as the one before them.
    pub further: FxHashSet<Text>,
    ids: UniqueNames,
}

pub(crate) fn to_regions(
    spawners: Vec<Spawner>,
    files: &Spawners,
    catalog: &mut Catalog,
) -> SpawnRegions {
    let mut regions = SpawnRegions::default();
    for mut spawner in spawners {
        let id = wanted_id(&spawner);
        let pools = std::mem::take(&mut spawner.rule.pools);
        let fitting = &mut catalog.losses.of(Subject::Spawners, spawner.span);
        if fit_area(&mut spawner, catalog.content, fitting) {
            clear_lacking_settings(&mut spawner.rule, files, fitting);
            fit_settings(&mut spawner.rule, fitting);
            regions.add(&spawner, &id, &pools, catalog);
        }
    }
    regions
}

fn wanted_id(
    Spawner {
        guid, place, rule, ..
    }: &Spawner,
) -> Text {
    if let Some(id) = property(&rule.properties, SPAWN_ID) {
        return id.clone();
    }
    let map = map_name(place.facet).unwrap_or_default();
    let number = property(&rule.properties, UOX3_NUMBER).unwrap_or(guid);
    format!("{map}_{number}").into()
}

impl SpawnRegions {
    /// Adds the regions for the pools of one spawner, whose other settings are fitted.
    fn add(&mut self, spawner: &Spawner, id: &str, pools: &[Pool], catalog: &mut Catalog) {
        let span = spawner.span;
        let first = self.spawners.len();
        for pool in pools.iter().flat_map(split_by_entry) {
            let (items, npcs): (Vec<_>, Vec<_>) = pool
                .entries
                .iter()
                .partition(|entry| catalog.gives_items(&entry.target));
            let fitting = &mut catalog.losses.of(Subject::Spawners, span);
            if pool.cap == 0 {
                fitting.lose(Aspect::Pools, "a list with a cap of 0 is left out");
                continue;
            }
            if !items.is_empty() && !npcs.is_empty() {
                let what = "NPCs and items that share a cap each get the whole of it";
                fitting.lose_all(&[Aspect::Cap, Aspect::Weights], what);
            }
            leave_out_entry_settings(&pool, fitting);
            let npcs = catalog.spawned_npcs(id, &npcs, span);
            let items = catalog.spawned_items(&items, span);
            if npcs.is_empty() && items.is_empty() {
                // Each of its entries is named as left out, and the cap goes with them.
                catalog
                    .losses
                    .of(Subject::Spawners, span)
                    .follows(Aspect::Cap);
            }
            for (targets, suffix) in [(npcs, ""), (items, "_items")] {
                if targets.is_empty() {
                    continue;
                }
                let is_further = self.spawners.len() > first;
                let id = if is_further || pools.len() > 1 {
                    self.ids.claim(&format!("{id}{suffix}"))
                } else {
                    self.ids.claim(id)
                };
                let region = region(spawner, id, pool.cap, targets);
                if is_further {
                    self.further.insert(region.guid.clone());
                }
                self.spawners.push(region);
            }
        }
        name_outcome(
            spawner,
            pools,
            &self.spawners[first..],
            &mut catalog.losses.of(Subject::Spawners, span),
        );
    }
}

/// A pool whose entries all fit at once is the same as one pool for each.
fn split_by_entry(pool: &Pool) -> Vec<Pool> {
    let caps = pool.entries.iter().map(|entry| entry.cap.map(u64::from));
    if caps
        .sum::<Option<u64>>()
        .is_none_or(|total| total > pool.cap.into())
    {
        return vec![pool.clone()];
    }
    let entries = pool.entries.iter();
    entries
        .map(|entry| Pool {
            cap: entry.cap.unwrap_or_default(),
            entries: vec![entry.clone()],
        })
        .collect()
}

fn leave_out_entry_settings(pool: &Pool, fitting: &mut Fitting) {
    for entry in &pool.entries {
        let fitting = &mut fitting.at(entry.span);
        fitting.keep_of_entry(&mut entry.properties.clone(), |_, _| false);
        if entry.cap.is_some_and(|cap| cap < pool.cap) {
            fitting.lose(Aspect::EntryCaps, "the cap of an entry is left out");
        }
    }
    if pool.fillable() < pool.cap {
        fitting.follows(Aspect::Cap);
    }
}

fn region(spawner: &Spawner, id: Text, cap: u32, targets: Vec<Target>) -> Spawner {
    let mut entries = Vec::new();
    for target in targets {
        // A list has no weight of its own: its entries join the others with theirs.
        let is_list = matches!(&target, Target::Reference(list) if list.kind.is_table());
        entries.push(SpawnEntry {
            target,
            weight: (!is_list).then_some(1),
            cap: None,
            properties: Vec::new(),
            span: spawner.span,
        });
    }
    // Lists are read back after mobiles.
    entries.sort_by_key(|entry| entry.weight.is_none());
    Spawner {
        guid: spawn_guid(&id),
        rule: SpawnRule {
            pools: vec![Pool { cap, entries }],
            properties: vec![(SPAWN_ID.into(), id)],
            ..spawner.rule.clone()
        },
        ..*spawner
    }
}

/// Says what became of a spawner as a whole.
fn name_outcome(spawner: &Spawner, pools: &[Pool], regions: &[Spawner], fitting: &mut Fitting) {
    match regions {
        [] => fitting.leave_out("a spawner with nothing that the server can make is left out"),
        [only] if only.guid != spawner.guid => {
            fitting.lose(Aspect::Id, "a spawner's GUID is replaced by a spawn id")
        }
        [only] => {
            let before = pools
                .iter()
                .flat_map(|pool| &pool.entries)
                .map(|entry| &entry.target);
            if !before.eq(only.rule.entries().map(|entry| &entry.target)) {
                fitting.lose(
                    Aspect::Pools,
                    "a spawner's entries are rewritten as the server's own ids and lists",
                );
            }
        }
        _ => fitting.lose_all(
            &[Aspect::Pools, Aspect::Id],
            "a spawner with several caps becomes a spawn region for each",
        ),
    }
}

/// Makes the area rectangles on the map, and the place the middle of the first, as the reader has
/// it. It is false for a spawner that is left out.
fn fit_area(
    Spawner { place, rule, .. }: &mut Spawner,
    content: &Content,
    fitting: &mut Fitting,
) -> bool {
    let map = content.facets().get(place.facet).map(|facet| facet.rect());
    let wanted = content.spawn_bounds(*place, &rule.area);
    let rects: Vec<Rect> = wanted
        .iter()
        .filter_map(|bounds| bounds.rect.intersection(map?))
        .collect();
    if rects.is_empty() || rule.stopped {
        fitting.leave_out("a spawner that is switched off, or has no area, is left out");
        return false;
    }
    if let SpawnArea::Region(_) = rule.area {
        fitting.lose(
            Aspect::Area,
            "a spawner's region is replaced by the region's rectangles",
        );
    }
    if !wanted.iter().map(|bounds| &bounds.rect).eq(&rects) {
        fitting.lose(Aspect::Area, "an area is cut to its map");
    }
    if wanted.iter().any(|bounds| bounds.heights.is_some()) {
        fitting.lose(Aspect::Heights, HEIGHTS_ARE_LEFT_OUT);
    }

    let Rect { x1, y1, x2, y2 } = rects[0];
    let z = if rule.floor == Floor::Own { place.z } else { 0 };
    let centre = Place::new(place.facet, x1.midpoint(x2), y1.midpoint(y2), z);
    fitting.set(
        Aspect::Place,
        place,
        centre,
        "the spawner's own place is left out; its area stays",
    );
    let fitted = rects.into_iter().map(Bounds::from).collect();
    if let SpawnArea::Within {
        bounds, exclude, ..
    } = &mut rule.area
    {
        *bounds = fitted;
        exclude.retain(|rect| rect.tiles() > 0);
    } else {
        rule.area = SpawnArea::Within {
            bounds: fitted,
            exclude: Vec::new(),
            spots: Vec::new(),
        };
    }
    true
}

fn fit_settings(rule: &mut SpawnRule, fitting: &mut Fitting) {
    let min_delay = whole_minutes(rule.min_delay.min(rule.max_delay));
    let max_delay = whole_minutes(rule.max_delay);
    if min_delay != rule.min_delay || max_delay != rule.max_delay {
        rule.min_delay = min_delay;
        rule.max_delay = max_delay;
        fitting.lose(Aspect::Delays, "a delay is rounded up to whole minutes");
    }
    if let Some(count) = &mut rule.per_refill {
        let what = "the number made at each refill becomes at least 1";
        fitting.set(
            Aspect::PerRefill,
            count,
            (*count).clamp(1, i32::MAX as u32),
            what,
        );
    }
    rule.per_refill.take_if(|count| *count == 1);
    let what = "a creature's home is where it appears, rather than at the spawner";
    fitting.set(Aspect::Home, &mut rule.home_is_spawn_point, true, what);
    fitting.keep(&mut rule.properties, |name, _| {
        name == SPAWN_ID || name == UOX3_NUMBER
    });
}

/// A number of seconds, rounded up.
fn whole_minutes(seconds: u32) -> u32 {
    seconds.div_ceil(60).min(u32::MAX / 60) * 60
}
