//! The part of a content that is exported.

use rustc_hash::FxHashSet;
pub use shardwright_content::Subject;
use shardwright_content::{
    Content, FacetId, Kind, Place, Records, Rect, Region, SpawnArea, Spawner, Zone, loose_key,
};

/// A part of a content. The default is all of it.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// Of what has a place, only what is on this facet.
    pub facet: Option<FacetId>,
    /// Of what has a place, only what is in this area.
    pub area: Option<Rect>,
    /// Of what has a place, only what is in this region.
    pub region: Option<Zone>,
    /// Only these subjects; all if it is empty.
    pub only: Vec<Subject>,
}

impl Selection {
    /// Copies of the selected records.
    pub(crate) fn apply(&self, content: &Content) -> Records {
        let spawners = copies(&content.spawners, |spawner| {
            self.wants_at(Subject::Spawners, spawner.place)
        });
        Records {
            templates: copies(&content.templates, |template| {
                self.wants_kind(template.kind)
            }),
            tables: copies(&content.tables, |table| self.wants_kind(table.kind)),
            value_lists: copies(&content.value_lists, |list| self.wants_kind(list.kind)),
            decorations: copies(&content.decorations, |placed| {
                self.wants_at(Subject::Decorations, placed.place)
            }),
            doors: copies(&content.doors, |door| {
                self.wants_at(Subject::Doors, door.place)
            }),
            door_kinds: copies(&content.door_kinds, |_| self.wants(Subject::Doors)),
            door_searches: copies(&content.door_searches, |search| {
                self.wants(Subject::Doors) && self.is_on(search.facet)
            }),
            signs: copies(&content.signs, |sign| {
                self.wants_at(Subject::Signs, sign.place)
            }),
            teleporters: copies(&content.teleporters, |pad| {
                self.wants_at(Subject::Teleporters, pad.place)
            }),
            locations: copies(&content.locations, |location| {
                self.wants_at(Subject::Locations, location.place)
            }),
            regions: self.regions(&content.regions, &spawners),
            assets: copies(&content.assets, |_| self.wants(Subject::Scripts)),
            spawners,
            ..Records::default()
        }
    }

    /// The selected regions, and those that the selected spawners spawn in.
    fn regions(&self, regions: &[Region], spawners: &[Spawner]) -> Vec<Region> {
        let mut spawned_in = FxHashSet::default();
        for spawner in spawners {
            if let SpawnArea::Region(name) = &spawner.rule.area {
                spawned_in.insert((spawner.place.facet, loose_key(name)));
            }
        }
        copies(regions, |region| {
            let key = region
                .name
                .as_deref()
                .map(|name| (region.facet, loose_key(name)));
            self.wants_region(region) || key.is_some_and(|key| spawned_in.contains(&key))
        })
    }

    pub(crate) fn wants(&self, subject: Subject) -> bool {
        self.only.is_empty() || self.only.contains(&subject)
    }

    fn wants_kind(&self, kind: Kind) -> bool {
        self.wants(Subject::of(kind))
    }

    fn is_on(&self, facet: FacetId) -> bool {
        self.facet.is_none_or(|wanted| wanted == facet)
    }

    fn wants_at(&self, subject: Subject, place: Place) -> bool {
        self.wants(subject)
            && self.is_on(place.facet)
            && self.area.is_none_or(|area| area.contains(place.x, place.y))
            && self.region.as_ref().is_none_or(|zone| zone.contains(place))
    }

    fn wants_region(&self, region: &Region) -> bool {
        let rects = || region.areas.iter().map(|bounds| bounds.rect);
        let meets = |zone: &Zone| rects().any(|rect| zone.meets(region.facet, rect));
        self.wants(Subject::Regions)
            && self.is_on(region.facet)
            && self
                .area
                .is_none_or(|area| rects().any(|rect| rect.intersection(area).is_some()))
            && self.region.as_ref().is_none_or(meets)
    }
}

fn copies<T: Clone>(records: &[T], is_wanted: impl Fn(&T) -> bool) -> Vec<T> {
    records
        .iter()
        .filter(|record| is_wanted(record))
        .cloned()
        .collect()
}
