//! Decorations, signs, locations and regions that stand where another does.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Marks, spawners};
use crate::{
    Bounds, Diagnostic, FacetId, Graphic, Location, Object, Placement, Region, Role, Severity,
    Sign, Teleporter, Text, codes, loose_key, same_key,
};

/// A placement, equal to those that are its duplicates.
struct Duplicate<'a>(&'a Placement);

impl PartialEq for Duplicate<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.place == other.0.place && are_duplicates(&self.0.object, &other.0.object)
    }
}

impl Eq for Duplicate<'_> {}

/// Whether two objects cannot both stand on one point.
fn are_duplicates(one: &Object, other: &Object) -> bool {
    if one.graphic != other.graphic || one.stacks != other.stacks {
        return false;
    }
    if !one.stacks {
        return one.graphic != Graphic::OF_TYPE || same_key(&one.type_name, &other.type_name);
    }
    one.type_name == other.type_name
        && one.hue == other.hue
        && one.name == other.name
        && one.role == other.role
        && one.properties == other.properties
}

/// All that is compared is hashed, or a pile of different objects would take quadratic time.
impl Hash for Duplicate<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let object = &*self.0.object;
        self.0.place.hash(state);
        object.graphic.hash(state);
        if object.stacks {
            object.type_name.hash(state);
            object.hue.hash(state);
            object.name.hash(state);
            object.properties.hash(state);
            if let Role::Teleporter(_) | Role::Spawner(_) = object.role {
                format!("{:?}", object.role).hash(state);
            }
        } else if object.graphic == Graphic::OF_TYPE {
            loose_key(&object.type_name).hash(state);
        }
    }
}

/// Within a source the first of two counts.
pub(super) fn placements(marks: &mut Marks, placements: &mut [Placement]) {
    let mut counting = FxHashMap::with_capacity_and_hasher(placements.len(), FxBuildHasher);
    for (position, placement) in placements.iter().enumerate() {
        let span = placement.span;
        if !marks.check_bounds(position, "the object", placement.place, span) {
            continue;
        }
        if let Role::Spawner(rule) = &placement.object.role
            && !spawners::check_count(marks, position, rule, span)
        {
            continue;
        }
        match counting.entry(Duplicate(placement)) {
            Entry::Vacant(free) => {
                free.insert(position);
            }
            Entry::Occupied(mut taken) => {
                let earlier = &placements[*taken.get()];
                if marks.overrides(span, earlier.span) {
                    marks.leave_out(taken.insert(position), "overridden", earlier.span);
                } else {
                    report_duplicate(marks, placement, earlier);
                    marks.leave_out(position, "duplicate", span);
                }
            }
        }
    }
}

fn report_duplicate(marks: &mut Marks, placement: &Placement, earlier: &Placement) {
    let what = match placement.object.graphic {
        Graphic::OF_TYPE => format!("`{}`", placement.object.type_name),
        graphic => format!("graphic {graphic}"),
    };
    let message = format!(
        "{what} is placed twice at {}",
        marks.describe(placement.place)
    );
    let diagnostic = Diagnostic::new(codes::DECORATION_DUPLICATE, placement.span, message);
    // A player misses the second only if it would have done something else.
    let diagnostic = match (&placement.object.role, &earlier.object.role) {
        (Role::Teleporter(one), Role::Teleporter(other)) => {
            let [one, other] = [one, other].map(|link| link.destination(placement.place));
            diagnostic.with_severity(Teleporter::weight_of_conflict(one, other))
        }
        (Role::Spawner(one), Role::Spawner(other)) if !one.makes_the_same_as(other) => {
            diagnostic.with_severity(Severity::Warning)
        }
        _ => diagnostic,
    };
    marks.report_copy(diagnostic, earlier.span, "this one is placed");
}

/// The later of two counts.
pub(super) fn signs(marks: &mut Marks, signs: &mut [Sign]) {
    let mut counting = FxHashMap::default();
    for (position, sign) in signs.iter().enumerate() {
        if !marks.check_bounds(position, "the sign", sign.place, sign.span) {
            continue;
        }
        let Some(replaced) = counting.insert((sign.place, sign.graphic), position) else {
            continue;
        };
        let earlier = signs[replaced].span;
        if marks.overrides(sign.span, earlier) {
            marks.leave_out(replaced, "overridden", earlier);
        } else {
            let message = format!(
                "a sign with this graphic is already at {}",
                marks.describe(sign.place)
            );
            let mut diagnostic = Diagnostic::new(codes::SIGN_DUPLICATE, sign.span, message);
            if sign.text != signs[replaced].text {
                diagnostic = diagnostic.with_severity(Severity::Warning);
            }
            marks.report_copy(diagnostic, earlier, "this one is replaced");
            marks.leave_out(replaced, "duplicate", earlier);
        }
    }
}

/// Names repeat within a source. A later source replaces those of the same facet, categories and
/// name.
pub(super) fn locations(marks: &mut Marks, locations: &mut [Location]) {
    let mut latest = FxHashMap::default();
    for (position, location) in locations.iter().enumerate().rev() {
        if !marks.check_bounds(position, "the location", location.place, location.span) {
            continue;
        }
        let key = (location.place.facet, &location.categories, &location.name);
        let last_of_name = *latest.entry(key).or_insert(location.span);
        if marks.overrides(last_of_name, location.span) {
            marks.leave_out(position, "overridden", location.span);
        }
    }
}

/// What a later source's region replaces an earlier one's by.
#[derive(PartialEq, Eq, Hash)]
enum RegionKey<'a> {
    Name(FacetId, Text),
    Area(FacetId, &'a [Bounds]),
}

/// A later source replaces the regions of the same facet and name or, without a name, of the same
/// area.
pub(super) fn regions(marks: &mut Marks, regions: &mut [Region]) {
    let mut latest = FxHashMap::default();
    for (position, region) in regions.iter().enumerate().rev() {
        let key = match &region.name {
            Some(name) => RegionKey::Name(region.facet, loose_key(name)),
            None => RegionKey::Area(region.facet, &region.areas),
        };
        let last_of_key = *latest.entry(key).or_insert(region.span);
        // No step places a region, so none counts it as left out.
        marks.is_left_out[position] = marks.overrides(last_of_key, region.span);
    }
}
