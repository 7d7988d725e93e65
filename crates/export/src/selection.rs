//! The part of a content that is exported.

use rustc_hash::FxHashSet;
pub use shardwright_content::Subject;
use shardwright_content::{Content, FacetId, Place, Records, Rect, Region, SpawnArea, loose_key};

/// A part of a content. The default is all of it.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// Of what has a place, only what is on this facet.
    pub facet: Option<FacetId>,
    /// Of what has a place, only what is in this area.
    pub area: Option<Rect>,
    /// Only these subjects; all if it is empty.
    pub only: Vec<Subject>,
}

impl Selection {
    fn wants(&self, subject: Subject) -> bool {
        self.only.is_empty() || self.only.contains(&subject)
    }

    fn is_on(&self, facet: FacetId) -> bool {
        self.facet.is_none_or(|wanted| wanted == facet)
    }

    fn wants_at(&self, subject: Subject, place: Place) -> bool {
        self.wants(subject)
            && self.is_on(place.facet)
            && self.area.is_none_or(|area| area.contains(place.x, place.y))
    }

    fn wants_region(&self, region: &Region) -> bool {
        let touches = |area: Rect| {
            region
                .areas
                .iter()
                .any(|bounds| bounds.rect.intersection(area).is_some())
        };
        self.wants(Subject::Regions) && self.is_on(region.facet) && self.area.is_none_or(touches)
    }

    /// The selected records. A spawner brings the region that it spawns in.
    pub(super) fn apply(&self, content: &Content) -> Records {
        fn those<T: Clone>(records: &[T], is_wanted: impl Fn(&T) -> bool) -> Vec<T> {
            records
                .iter()
                .filter(|record| is_wanted(record))
                .cloned()
                .collect()
        }
        let spawners = those(&content.spawners, |it| {
            self.wants_at(Subject::Spawners, it.place)
        });
        let spawned_in: FxHashSet<_> = (spawners.iter())
            .filter_map(|it| match &it.rule.area {
                SpawnArea::Region(name) => Some((it.place.facet, loose_key(name))),
                _ => None,
            })
            .collect();
        let is_spawned_in = |it: &Region| {
            it.name
                .as_ref()
                .is_some_and(|name| spawned_in.contains(&(it.facet, loose_key(name))))
        };
        Records {
            templates: those(&content.templates, |it| self.wants(Subject::of(it.kind))),
            tables: those(&content.tables, |it| self.wants(Subject::of(it.kind))),
            value_lists: those(&content.value_lists, |it| self.wants(Subject::of(it.kind))),
            decorations: those(&content.decorations, |it| {
                self.wants_at(Subject::Decorations, it.place)
            }),
            doors: those(&content.doors, |it| self.wants_at(Subject::Doors, it.place)),
            door_kinds: those(&content.door_kinds, |_| self.wants(Subject::Doors)),
            door_searches: those(&content.door_searches, |it| {
                self.wants(Subject::Doors) && self.is_on(it.facet)
            }),
            signs: those(&content.signs, |it| self.wants_at(Subject::Signs, it.place)),
            teleporters: those(&content.teleporters, |it| {
                self.wants_at(Subject::Teleporters, it.place)
            }),
            locations: those(&content.locations, |it| {
                self.wants_at(Subject::Locations, it.place)
            }),
            regions: those(&content.regions, |it| {
                self.wants_region(it) || is_spawned_in(it)
            }),
            assets: those(&content.assets, |_| self.wants(Subject::Scripts)),
            spawners,
            ..Records::default()
        }
    }
}
