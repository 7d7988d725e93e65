//! Comparing spawners with their sources.

use shardwright_content::{
    FacetId, Point, Pool, Properties, Rect, Span, SpawnArea, SpawnEntry, SpawnRule, Spawner,
    Subject,
};
use shardwright_formats::print::UOX3_NUMBER;
use shardwright_formats::print::moongate_toml::SPAWN_ID;
use shardwright_formats::print::xml_spawner::SPEC;
use shardwright_servers::SpawnerSyntax;

use super::outcomes::{Lists, Walks};
use super::placed::Placed;
use super::{Compared, Comparison, Differences};
use crate::aspect::{Aspect, RecordId};
use crate::canonical::{TriggerNames, simplify_pool};
use crate::fit::decorations::as_spawners;

/// The spawners that one source became.
impl Placed for &[Spawner] {
    fn origin(self) -> (Span, FacetId) {
        self[0].origin()
    }
}

impl Comparison<'_> {
    pub(super) fn spawners(&self) -> Compared {
        let moved = as_spawners(&self.selected.decorations, self.server);
        let sources = self.selected.spawners.iter().chain(&moved);
        let further = &self.fitted.further_spawners;
        let fitted = self
            .fitted
            .records
            .spawners
            .chunk_by(|_, next| further.contains(&next.guid));
        let walks = Walks::new(self);
        self.pair(Subject::Spawners, sources, fitted, |before, after| {
            let mut differences = Differences::default();
            if after == std::slice::from_ref(before) {
                return differences;
            }
            for spawner in after {
                differences.compare_settings(before, spawner);
            }
            match self.server.spawners.syntax {
                SpawnerSyntax::Dfn => self.compare_spawn_regions(before, after, &mut differences),
                SpawnerSyntax::Toml => {
                    self.compare_population(before, after, &walks, &mut differences)
                }
                _ => {
                    let capacity = after.iter().map(|part| part.rule.capacity()).sum();
                    differences.compare(Aspect::Cap, before.rule.capacity(), capacity);
                    for part in after {
                        differences.compare_class_lists(&before.rule, &part.rule);
                    }
                }
            }
            differences
        })
    }

    /// For spawn regions, whose lists look nothing like the source's: what lives there, and how
    /// many.
    fn compare_population(
        &self,
        before: &Spawner,
        after: &[Spawner],
        walks: &Walks,
        differences: &mut Differences,
    ) {
        let fillable = after.iter().map(|region| region.rule.fillable());
        differences.compare(Aspect::Cap, before.rule.fillable(), fillable.sum());

        let record = RecordId::Written(Subject::Spawners, before.span);
        if self.is_named(&record, &Aspect::Entries) {
            return;
        }
        let mut source = walks.source(Lists::OfNpcsAreKept);
        let mut written = walks.written();
        for pool in before.rule.pools.iter().filter(|pool| pool.cap > 0) {
            source.add_pool(pool);
        }
        for pool in after.iter().flat_map(|region| &region.rule.pools) {
            written.add_pool(pool);
        }
        source.compare(&written, Aspect::Entries, differences);
        // An entry's own cap, not its weight, decides how many of it there are.
        if before.rule.entries().all(|entry| entry.cap.is_none()) {
            source.compare_odds(&written, differences);
        }
    }
}

impl Differences {
    /// Compares all but the pools.
    fn compare_settings(&mut self, before: &Spawner, after: &Spawner) {
        self.compare(Aspect::Id, &before.guid, &after.guid);
        self.compare(Aspect::Place, before.place, after.place);
        match (&before.rule.area, &after.rule.area) {
            (SpawnArea::Region(_), _) | (_, SpawnArea::Region(_)) => {
                self.compare(Aspect::Area, &before.rule.area, &after.rule.area)
            }
            (old, new) => self.compare_areas(&old.bounds(before.place), &new.bounds(after.place)),
        }
        let before = &before.rule;
        let after = &after.rule;
        self.compare(Aspect::Exclusions, exclusions(before), exclusions(after));
        self.compare(Aspect::Spots, spots(before), spots(after));
        self.compare(Aspect::Name, &before.name, &after.name);
        self.compare(Aspect::Trigger, before.trigger, after.trigger);
        self.compare(Aspect::Delays, before.min_delay, after.min_delay);
        self.compare(Aspect::Delays, before.max_delay, after.max_delay);
        if before.walking_range != after.walking_range {
            self.compare(
                Aspect::WalkingRange,
                walking_range(before),
                walking_range(after),
            );
        }
        self.compare(
            Aspect::Home,
            before.home_is_spawn_point,
            after.home_is_spawn_point,
        );
        self.compare(Aspect::Team, before.team, after.team);
        self.compare(Aspect::Group, before.group, after.group);
        self.compare(Aspect::Stopped, before.stopped, after.stopped);
        self.compare(
            Aspect::PerRefill,
            before.per_refill.unwrap_or(1),
            after.per_refill.unwrap_or(1),
        );
        self.compare(Aspect::MaxAttempts, before.max_attempts, after.max_attempts);
        self.compare(Aspect::Floor, before.floor, after.floor);
        self.compare(Aspect::OnlyOutside, before.only_outside, after.only_outside);
        self.compare(Aspect::NearCentre, before.near_centre, after.near_centre);
        self.compare_properties(&settings(before), &settings(after));
    }

    /// For spawners of class names, which keep their entries and their order.
    fn compare_class_lists(&mut self, before: &SpawnRule, after: &SpawnRule) {
        self.compare(Aspect::Pools, before.pools.len().max(1), after.pools.len());
        let before = simplified_entries(before);
        let after = simplified_entries(after);
        if before.len() != after.len() {
            self.add(Aspect::Entries);
            return;
        }
        for (before, after) in before.iter().zip(&after) {
            self.compare(Aspect::Entries, &before.target, &after.target);
            self.compare(Aspect::Weights, before.weight, after.weight);
            // An entry that is never picked has no cap to speak of.
            if before.weight != Some(0) && after.weight != Some(0) {
                self.compare(Aspect::EntryCaps, before.cap, after.cap);
            }
            self.compare(
                Aspect::EntryProperties,
                &before.properties,
                &after.properties,
            );
        }
    }
}

fn exclusions(rule: &SpawnRule) -> Vec<&Rect> {
    match &rule.area {
        SpawnArea::Within { exclude, .. } => {
            exclude.iter().filter(|rect| rect.tiles() > 0).collect()
        }
        _ => Vec::new(),
    }
}

fn spots(rule: &SpawnRule) -> &[Point] {
    match &rule.area {
        SpawnArea::Within { spots, .. } => spots,
        _ => &[],
    }
}

/// Without a range of their own, creatures walk as far as the home range.
fn walking_range(rule: &SpawnRule) -> Option<u32> {
    match rule.area {
        SpawnArea::Around(range) => rule.walking_range.or(Some(range)),
        _ => rule.walking_range,
    }
}

/// A rule's properties under one server's names, without those that are only its id.
fn settings(rule: &SpawnRule) -> Properties {
    let mut properties = rule.properties.clone();
    properties.retain(|(name, _)| name != SPAWN_ID && name != UOX3_NUMBER);
    TriggerNames::MODERNUO.apply(&mut properties);
    properties
}

fn simplified_entries(rule: &SpawnRule) -> Vec<SpawnEntry> {
    let mut entries = Vec::new();
    for pool in &rule.pools {
        let mut pool = Pool::clone(pool);
        simplify_pool(&mut pool);
        entries.append(&mut pool.entries);
    }
    for entry in &mut entries {
        // The spec only repeats what the entry's class, parameters and properties say.
        entry.properties.retain(|(name, _)| name != SPEC);
        entry.properties.sort();
    }
    entries
}
