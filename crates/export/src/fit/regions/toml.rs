//! Regions for Moongate, where those of one map need distinct names, and parents among them.

use rustc_hash::FxHashMap;
use shardwright_content::{Bounds, Point, Rect, Region, Subject, Text, limits, parse_integer};
use shardwright_formats::print::UOX3_NUMBER;
use shardwright_servers::RegionWords;

use super::settings;
use crate::aspect::Aspect;
use crate::canonical::property;
use crate::flatten::UniqueNames;
use crate::losses::{Fitting, Losses};

pub(super) fn fit(regions: &mut Vec<Region>, words: &RegionWords, losses: &mut Losses) {
    regions.retain_mut(|region| fit_areas(region, &mut losses.of(Subject::Regions, region.span)));
    // In UOX3 the lowest number wins, and in Moongate the first of one priority.
    regions.sort_by_key(|region| {
        let number = property(&region.properties, UOX3_NUMBER);
        (
            region.facet,
            number.and_then(|number| parse_integer(number)),
        )
    });
    for on_one_map in regions.chunk_by_mut(|one, next| one.facet == next.facet) {
        fit_map(on_one_map, words, losses);
    }
}

/// It is false for a region that has no area left.
fn fit_areas(region: &mut Region, fitting: &mut Fitting) -> bool {
    let areas: Vec<Bounds> = region.areas.iter().filter_map(within_world).collect();
    if areas != region.areas {
        region.areas = areas;
        let what = "an empty area is left out, and one that reaches past the world is cut to fit";
        fitting.lose_all(&[Aspect::Area, Aspect::Heights], what);
    }
    if region.areas.is_empty() {
        fitting.leave_out("a region without an area is left out");
    }
    !region.areas.is_empty()
}

fn within_world(bounds: &Bounds) -> Option<Bounds> {
    let (lowest, highest) = Point::HEIGHTS.into_inner();
    let rect = bounds
        .rect
        .intersection(Rect::between(0, 0, 0xFFFF, 0xFFFF))?;
    let heights = bounds
        .heights
        .map(|(low, high)| (low.max(lowest), high.min(highest)));
    heights
        .is_none_or(|(low, high)| low <= high)
        .then_some(Bounds { rect, heights })
}

fn fit_map(regions: &mut [Region], words: &RegionWords, losses: &mut Losses) {
    // Parents are found before any region is renamed.
    let parents = parents(regions);
    let mut names = UniqueNames::default();
    for region in regions.iter_mut() {
        let name = region.name.as_ref().map(|name| names.claim(name));
        let what = "a name that is taken gets a number";
        losses
            .of(Subject::Regions, region.span)
            .set(Aspect::Name, &mut region.name, name, what);
    }
    for (position, parent) in parents.into_iter().enumerate() {
        let parent = parent.and_then(|parent| regions[parent].name.clone());
        let region = &mut regions[position];
        let fitting = &mut losses.of(Subject::Regions, region.span);
        let settings = settings::translate(&region.properties, parent.as_ref(), words, fitting);
        let what = "a region's settings are rewritten under the server's own names";
        fitting.set(Aspect::Properties, &mut region.properties, settings, what);
    }
}

/// The position of each region's parent. Chains that are too long are cut, and so are circles.
fn parents(regions: &[Region]) -> Vec<Option<usize>> {
    let mut positions: FxHashMap<&Text, usize> = FxHashMap::default();
    for (position, region) in regions.iter().enumerate() {
        if let Some(name) = &region.name {
            positions.entry(name).or_insert(position);
            if let Some(number) = property(&region.properties, UOX3_NUMBER) {
                positions.entry(number).or_insert(position);
            }
        }
    }
    let mut parents: Vec<Option<usize>> = regions
        .iter()
        .map(|region| positions.get(&region.parent_name()?).copied())
        .collect();
    for position in 0..parents.len() {
        let mut ancestors = std::iter::successors(parents[position], |&parent| parents[parent]);
        if ancestors.nth(limits::NESTING).is_some() {
            parents[position] = None;
        }
    }
    parents
}
