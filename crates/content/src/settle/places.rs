//! Decorations, signs, locations and regions that stand where another does.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Judge, spawners};
use crate::{
    ContentSettings, Diagnostic, Graphic, Location, Placement, Region, Role, Sign, codes,
    loose_key, same_key,
};

/// A placement, equal to those that are its duplicates.
struct Identity<'a>(&'a Placement);

impl PartialEq for Identity<'_> {
    fn eq(&self, other: &Self) -> bool {
        let (one, two) = (&*self.0.object, &*other.0.object);
        let is_same_in_full = || {
            (
                &one.type_name,
                one.hue,
                &one.name,
                &one.role,
                &one.properties,
            ) == (
                &two.type_name,
                two.hue,
                &two.name,
                &two.role,
                &two.properties,
            )
        };
        (self.0.place, one.graphic, one.stacks) == (other.0.place, two.graphic, two.stacks)
            && if one.stacks {
                is_same_in_full()
            } else {
                one.graphic != Graphic(0) || same_key(&one.type_name, &two.type_name)
            }
    }
}

impl Eq for Identity<'_> {}

impl Hash for Identity<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let object = &*self.0.object;
        (self.0.place, object.graphic).hash(state);
        if object.stacks {
            (
                &object.type_name,
                object.hue,
                &object.name,
                &object.properties,
            )
                .hash(state);
            if let Role::Teleporter(_) | Role::Spawner(_) = object.role {
                format!("{:?}", object.role).hash(state);
            }
        } else if object.graphic == Graphic(0) {
            loose_key(&object.type_name).hash(state);
        }
    }
}

/// Within a source the first of two counts.
pub(super) fn placements(judge: &mut Judge, placements: &[Placement]) {
    let mut holders = FxHashMap::with_capacity_and_hasher(placements.len(), FxBuildHasher);
    for (position, placement) in placements.iter().enumerate() {
        let Placement {
            object,
            place,
            span,
            ..
        } = placement;
        if !judge.admits(position, "the object", *place, *span)
            || matches!(&object.role, Role::Spawner(rule) if !spawners::is_within_limit(judge, position, rule, *span))
        {
            continue;
        }
        let mut holder = match holders.entry(Identity(placement)) {
            Entry::Occupied(holder) => holder,
            Entry::Vacant(free) => {
                free.insert(position);
                continue;
            }
        };
        let earlier = placements[*holder.get()].span;
        if judge.overrides(*span, earlier) {
            judge.leave_out(holder.insert(position), "overridden", earlier);
            continue;
        }
        let what = match object.graphic {
            Graphic(0) => format!("`{}`", object.type_name),
            graphic => format!("graphic {graphic}"),
        };
        let message = format!("{what} is placed twice at {}", judge.describe(*place));
        let fault = Diagnostic::new(codes::DECORATION_DUPLICATE, *span, message);
        judge
            .diagnostics
            .push(fault.with_related(earlier, "this one is placed"));
        judge.leave_out(position, "duplicate", *span);
    }
}

/// The later of two counts.
pub(super) fn signs(judge: &mut Judge, signs: &[Sign]) {
    let mut holders = FxHashMap::default();
    for (position, sign) in signs.iter().enumerate() {
        if !judge.admits(position, "the sign", sign.place, sign.span) {
            continue;
        }
        let Some(replaced) = holders.insert((sign.place, sign.graphic), position) else {
            continue;
        };
        let earlier = signs[replaced].span;
        if judge.overrides(sign.span, earlier) {
            judge.leave_out(replaced, "overridden", earlier);
        } else {
            let message = format!(
                "a sign with this graphic is already at {}",
                judge.describe(sign.place)
            );
            let fault = Diagnostic::new(codes::SIGN_DUPLICATE, sign.span, message);
            judge
                .diagnostics
                .push(fault.with_related(earlier, "this one is replaced"));
            judge.leave_out(replaced, "duplicate", earlier);
        }
    }
}

/// Names repeat within a source. A later source replaces those of the same facet, categories and name.
pub(super) fn locations(judge: &mut Judge, locations: &[Location]) {
    let mut latest = FxHashMap::default();
    for (position, location) in locations.iter().enumerate().rev() {
        if judge.admits(position, "the location", location.place, location.span) {
            let key = (location.place.facet, &location.categories, &location.name);
            if judge.overrides(*latest.entry(key).or_insert(location.span), location.span) {
                judge.leave_out(position, "overridden", location.span);
            }
        }
    }
}

/// A later source replaces the regions of the same facet and name or, without a name, of the same area.
pub(super) fn regions(regions: &mut Vec<Region>, settings: &ContentSettings) {
    let key = |region: &Region| {
        (
            region.facet,
            region
                .name
                .as_deref()
                .map(loose_key)
                .ok_or_else(|| region.areas.clone()),
        )
    };
    let latest: FxHashMap<_, _> = regions
        .iter()
        .map(|region| (key(region), settings.source_of(region.span)))
        .collect();
    regions.retain(|region| latest[&key(region)] == settings.source_of(region.span));
}
