//! Pairing records that have a place with their sources, and comparing the simple ones.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use shardwright_content::{
    Bounds, FacetId, Location, Object, Placement, Properties, Region, Role, Sign, Span, Spawner,
    Subject, Teleporter, Text,
};
use shardwright_servers::Decorations;

use super::{Compared, Comparison, Differences, SilentChange};
use crate::aspect::{Aspect, RecordId};
use crate::canonical::{limiting_heights, object_properties, spell_out};
use crate::fit::decorations::gates;
use crate::objects::ObjectKey;

/// A record that has a place.
pub(super) trait Placed: Copy {
    /// Its span and its facet, neither of which fitting changes.
    fn origin(self) -> (Span, FacetId);
}

macro_rules! placed {
    ($($type:ty),*) => {$(
        impl Placed for &$type {
            fn origin(self) -> (Span, FacetId) {
                (self.span, self.place.facet)
            }
        }
    )*};
}

placed!(Placement, Sign, Teleporter, Location, Spawner);

/// The pads that one source became.
impl Placed for &[Teleporter] {
    fn origin(self) -> (Span, FacetId) {
        self[0].origin()
    }
}

impl Placed for &Region {
    fn origin(self) -> (Span, FacetId) {
        (self.span, self.facet)
    }
}

impl Comparison<'_> {
    /// Compares each source with the record that was made from it.
    ///
    /// Fitting keeps the order of the records of one origin, so the two lists are walked side by
    /// side. A source without a match needs a loss that leaves it out, and each such loss serves
    /// only once.
    pub(super) fn pair<S: Placed, F: Placed>(
        &self,
        subject: Subject,
        sources: impl IntoIterator<Item = S>,
        fitted: impl IntoIterator<Item = F>,
        mut differences: impl FnMut(S, F) -> Differences,
    ) -> Compared {
        let mut sources = Vec::from_iter(sources);
        let mut fitted = Vec::from_iter(fitted);
        sources.sort_by_key(|source| source.origin());
        fitted.sort_by_key(|record| record.origin());
        let mut matched = 0;
        let mut left_out: FxHashMap<Span, usize> = FxHashMap::default();
        for source in sources {
            let (span, _) = source.origin();
            let record = RecordId::Written(subject, span);
            let verdict = match fitted.get(matched) {
                Some(&next) if next.origin() == source.origin() => {
                    self.require_named(&record, span, differences(source, next))
                }
                _ => Err(SilentChange {
                    span,
                    aspect: Aspect::Record,
                }),
            };
            let Err(change) = verdict else {
                matched += 1;
                continue;
            };
            let left_out = left_out.entry(span).or_default();
            *left_out += 1;
            if *left_out > self.fitted.losses.count(&record, &Aspect::Record) {
                return Err(change);
            }
        }
        match fitted.get(matched) {
            Some(extra) => Err(SilentChange {
                span: extra.origin().0,
                aspect: Aspect::Record,
            }),
            None => Ok(matched),
        }
    }

    /// Doors count too, since most servers have them among their decorations.
    pub(super) fn decorations(&self) -> Compared {
        let fitted = &self.fitted.records;
        let sources = self.selected.decorations.iter().chain(&self.selected.doors);
        let fitted = fitted.decorations.iter().chain(&fitted.doors);
        if let Decorations::WorldTemplate = self.server.decorations {
            return self.pair(Subject::Decorations, sources, fitted, |before, after| {
                self.world_object_differences(before, after)
            });
        }
        let mut known = FxHashMap::default();
        self.pair(Subject::Decorations, sources, fitted, |before, after| {
            let mut differences = Differences::default();
            if before.object != after.object {
                let objects = (ObjectKey(&before.object), ObjectKey(&after.object));
                differences.clone_from(
                    known
                        .entry(objects)
                        .or_insert_with(|| object_differences(&before.object, &after.object)),
                );
            }
            differences.compare(Aspect::Place, before.place, after.place);
            differences.compare(Aspect::Rest, &before.rest, &after.rest);
            differences
        })
    }

    pub(super) fn signs(&self) -> Compared {
        let fitted = &self.fitted.records.signs;
        self.pair(
            Subject::Signs,
            &self.selected.signs,
            fitted,
            |before, after| {
                let mut differences = Differences::default();
                differences.compare(Aspect::Place, before.place, after.place);
                differences.compare(Aspect::Graphic, before.graphic, after.graphic);
                differences.compare(Aspect::Hue, before.hue, after.hue);
                differences.compare(Aspect::Text, &before.text, &after.text);
                differences
            },
        )
    }

    pub(super) fn teleporters(&self) -> Compared {
        let mut of_gates = Vec::new();
        if self.server.extensions.is_none() {
            of_gates = gates::pads(&self.selected.decorations, self.server, self.content);
        }
        let further = &self.fitted.further_pads;
        let fitted = &self.fitted.records.teleporters;
        self.pair(
            Subject::Teleporters,
            self.selected.teleporters.iter().chain(&of_gates),
            fitted.chunk_by(|_, next| further.contains(&next.place)),
            |before, pads| {
                let mut differences = Differences::default();
                for after in pads {
                    differences.compare(Aspect::Place, before.place.distance(after.place), Some(0));
                    differences.compare(Aspect::Heights, before.place.z, after.place.z);
                    differences.compare(Aspect::Destination, before.destination, after.destination);
                    differences.compare(Aspect::AnyHeight, before.any_height, after.any_height);
                }
                differences
            },
        )
    }

    pub(super) fn locations(&self) -> Compared {
        let fitted = &self.fitted.records.locations;
        self.pair(
            Subject::Locations,
            &self.selected.locations,
            fitted,
            |before, after| {
                let mut differences = Differences::default();
                differences.compare(Aspect::Name, &before.name, &after.name);
                differences.compare(Aspect::Categories, &before.categories, &after.categories);
                differences.compare(Aspect::Place, before.place, after.place);
                differences
            },
        )
    }

    pub(super) fn regions(&self) -> Compared {
        let fitted = &self.fitted.records.regions;
        self.pair(
            Subject::Regions,
            &self.selected.regions,
            fitted,
            |before, after| {
                let mut differences = Differences::default();
                differences.compare(Aspect::Name, &before.name, &after.name);
                differences.compare_areas(&before.areas, &after.areas);
                differences.compare_properties(&before.properties, &after.properties);
                differences
            },
        )
    }
}

fn object_differences(before: &Object, after: &Object) -> Differences {
    let has_type = !before.type_name.is_empty();
    let before = spelt_out(before);
    let after = spelt_out(after);
    let mut differences = Differences::default();
    // The class of an object without a type follows from what it does, and changes with that.
    if has_type || before.role == after.role {
        differences.compare(Aspect::Type, &before.type_name, &after.type_name);
    }
    differences.compare(Aspect::Graphic, before.graphic, after.graphic);
    differences.compare(Aspect::Hue, before.hue, after.hue);
    differences.compare(Aspect::Name, &before.name, &after.name);
    differences.compare(Aspect::Role, &before.role, &after.role);
    differences.compare_properties(&object_properties(&before), &object_properties(&after));
    differences
}

fn spelt_out(object: &Object) -> Object {
    let mut object = object.clone();
    spell_out(&mut object);
    if object.role == Role::Sign {
        object.role = Role::Item;
    }
    object
}

impl Differences {
    pub(super) fn compare_areas(&mut self, before: &[Bounds], after: &[Bounds]) {
        let rects = before.iter().map(|bounds| bounds.rect);
        if !rects.eq(after.iter().map(|bounds| bounds.rect)) {
            self.add(Aspect::Area);
        }
        // Heights can only be compared rectangle by rectangle.
        if before.len() == after.len()
            && !before
                .iter()
                .map(limiting_heights)
                .eq(after.iter().map(limiting_heights))
        {
            self.add(Aspect::Heights);
        }
    }

    /// The order of properties does not count, nor the case and separators of their names.
    pub(super) fn compare_properties(&mut self, before: &Properties, after: &Properties) {
        if before == after {
            return;
        }
        let before = values_by_key(before);
        let after = values_by_key(after);
        for key in before.keys().chain(after.keys()) {
            self.compare(key.clone(), before.get(key), after.get(key));
        }
    }
}

fn values_by_key(properties: &Properties) -> BTreeMap<Aspect, Vec<&Text>> {
    let mut values: BTreeMap<Aspect, Vec<&Text>> = BTreeMap::new();
    for (name, value) in properties {
        values
            .entry(Aspect::property(name))
            .or_default()
            .push(value);
    }
    values
}
