//! Regions that are not where their parent or their go point is, or that share a name or an area.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use shardwright_content::{
    Content, Diagnostic, FacetId, Place, Rect, Region, Severity, Text, codes, limits,
};
use shardwright_servers::Loaders;

use super::Survey;
use super::jumps::Jumps;

/// An inner region or a go point may lie this far outside, as a pier or a doorstep does.
const MARGIN: u32 = 16;
/// Britannia's map has its dungeons east of its sea, where only teleporters lead.
const DUNGEONS_FROM_X: i32 = 5120;
/// A region with more rectangles is taken as their outline, so that time stays linear.
const MOST_RECTANGLES: usize = 256;

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let content = survey.content;
    let regions = Regions::of(content);
    let mut diagnostics = repeated_names(content);
    diagnostics.extend(regions.repeated_areas());
    // If none has an area, they are written in a way that is not read.
    let has_any_area = regions.outlines.iter().any(Option::is_some);
    for (position, region) in content.regions.iter().enumerate() {
        if has_any_area {
            diagnostics.extend(without_area(content, region));
        }
        diagnostics.extend(outside_facet(content, region));
        diagnostics.extend(regions.unknown_parent(position));
        diagnostics.extend(regions.outside_parent(position));
        diagnostics.extend(regions.go_point_elsewhere(position, survey.jumps()));
    }
    diagnostics
}

fn called(region: &Region) -> String {
    match &region.name {
        Some(name) => format!("the region `{name}`"),
        None => "a region without a name".into(),
    }
}

/// Whether the region's server goes by names, and loads it whatever is wrong with its name or area.
fn is_loaded_anyhow(content: &Content, region: &Region) -> bool {
    let engine = content.engine_of(region.span);
    engine.is_some_and(|engine| Loaders::of(engine).places.loads_unsound_regions)
}

fn repeated_names(content: &Content) -> Vec<Diagnostic> {
    let mut first_of_name = FxHashMap::default();
    let mut diagnostics = Vec::new();
    for region in &content.regions {
        let Some(name) = region
            .name
            .as_ref()
            .filter(|_| is_loaded_anyhow(content, region))
        else {
            continue;
        };
        // A region may be written once for each of several eras.
        let eras = ["MinExpansion", "MaxExpansion"].map(|key| region.setting(&[key]));
        let key = (region.span.file, region.facet, name.to_lowercase(), eras);
        match first_of_name.entry(key) {
            Entry::Vacant(free) => {
                free.insert(region.span);
            }
            Entry::Occupied(first) => {
                let message = format!(
                    "{} already has a region `{name}`, so nothing can name this one",
                    content.facets().name(region.facet)
                );
                let diagnostic = Diagnostic::new(codes::REGION_NAME_REPEATED, region.span, message);
                diagnostics.push(diagnostic.with_related(*first.get(), "the name means this one"));
            }
        }
    }
    diagnostics
}

fn without_area(content: &Content, region: &Region) -> Option<Diagnostic> {
    (region.areas.is_empty() && is_loaded_anyhow(content, region)).then(|| {
        let message = format!(
            "{} has no rectangle, so nobody is ever in it",
            called(region)
        );
        Diagnostic::new(codes::REGION_EMPTY, region.span, message)
    })
}

fn outside_facet(content: &Content, region: &Region) -> Option<Diagnostic> {
    let facet = content.facets().get(region.facet)?;
    let mut areas = region.areas.iter();
    let outside = areas.find(|area| area.rect.intersection(facet.rect()).is_none())?;
    let message = format!(
        "the rectangle of {} at {}, {} is out of bounds: {} is {} by {} tiles",
        called(region),
        outside.rect.x1,
        outside.rect.y1,
        facet.name,
        facet.width,
        facet.height
    );
    let diagnostic = Diagnostic::new(codes::OUT_OF_BOUNDS, region.span, message);
    Some(diagnostic.with_severity(Severity::Warning))
}

/// The regions as a tree. Each is named by its position.
struct Regions<'a> {
    content: &'a Content,
    parents: Vec<Option<usize>>,
    outlines: Vec<Option<Rect>>,
}

impl Regions<'_> {
    fn of(content: &Content) -> Regions<'_> {
        let outline = |region: &Region| {
            region
                .areas
                .iter()
                .map(|area| area.rect)
                .reduce(Rect::union)
        };
        Regions {
            content,
            parents: parents(&content.regions),
            outlines: content.regions.iter().map(outline).collect(),
        }
    }

    /// How far a rectangle is from a region; none if the region has no area.
    fn distance(&self, position: usize, rect: Rect) -> Option<u32> {
        let areas = &self.content.regions[position].areas;
        if areas.len() > MOST_RECTANGLES {
            return Some(self.outlines[position]?.distance(rect));
        }
        areas.iter().map(|area| area.rect.distance(rect)).min()
    }

    fn is_near(&self, position: usize, rect: Rect) -> bool {
        self.distance(position, rect)
            .is_some_and(|distance| distance <= MARGIN)
    }

    fn repeated_areas(&self) -> Vec<Diagnostic> {
        /// Regions that differ in one of these are never in each other's way.
        const APART: [&str; 4] = ["MinExpansion", "MaxExpansion", "instanceid", "disabled"];
        let regions = &self.content.regions;
        let mut first_with_area = FxHashMap::default();
        let mut diagnostics = Vec::new();
        for (position, region) in regions.iter().enumerate() {
            let apart = APART.map(|key| region.setting(&[key]));
            let key = (region.span.file, region.facet, &region.areas, apart);
            let first = *first_with_area.entry(key).or_insert(position);
            if first == position || region.areas.is_empty() {
                continue;
            }
            let message = format!(
                "on {}, {} has the same rectangles as {}",
                self.content.facets().name(region.facet),
                called(region),
                called(&regions[first])
            );
            let mut diagnostic = Diagnostic::new(codes::REGION_AREA_REPEATED, region.span, message);
            // An inner region has its parent's rules too.
            if self.parents[position] == Some(first) || self.parents[first] == Some(position) {
                diagnostic = diagnostic.with_severity(Severity::Note);
            }
            diagnostics.push(diagnostic.with_related(regions[first].span, "the other"));
        }
        diagnostics
    }

    fn unknown_parent(&self, position: usize) -> Option<Diagnostic> {
        let region = &self.content.regions[position];
        if self.parents[position].is_some() || !is_loaded_anyhow(self.content, region) {
            return None;
        }
        let name = region.parent_name().filter(|name| !name.is_empty())?;
        let message = format!(
            "{} has no region `{name}`, so this one inherits nothing from it",
            self.content.facets().name(region.facet)
        );
        Some(Diagnostic::new(
            codes::REGION_PARENT_UNKNOWN,
            region.span,
            message,
        ))
    }

    fn outside_parent(&self, position: usize) -> Option<Diagnostic> {
        let region = &self.content.regions[position];
        let parent = self.parents[position]?;
        // A house is often listed under its town's inns, and then lies only in the town.
        let ancestors = std::iter::successors(Some(parent), |&inner| self.parents[inner]);
        let ancestors = ancestors.take(limits::NESTING);
        // A rectangle that holds the go point is where its author meant it to be.
        let go = region.go_point();
        let mut rects = region
            .areas
            .iter()
            .map(|area| area.rect)
            .filter(|rect| go.is_none_or(|go| !rect.contains(go.x, go.y)));
        let stray =
            rects.find(|&rect| !ancestors.clone().any(|outer| self.is_near(outer, rect)))?;
        let distance = self.distance(parent, stray)?;
        let parent = &self.content.regions[parent];
        let message = format!(
            "the rectangle of {} at {}, {} lies {distance} tiles outside its parent, {}",
            called(region),
            stray.x1,
            stray.y1,
            called(parent)
        );
        let diagnostic = Diagnostic::new(codes::REGION_OUTSIDE_PARENT, region.span, message);
        Some(diagnostic.with_related(parent.span, "its parent"))
    }

    fn go_point_elsewhere(&self, position: usize, jumps: &Jumps) -> Option<Diagnostic> {
        let region = &self.content.regions[position];
        let go = region.go_point()?.on(region.facet);
        let tile_of = |place: Place| Rect::around(place.x, place.y, 0);
        let distance = self.distance(position, tile_of(go))?;
        if distance <= MARGIN {
            return None;
        }
        // A dungeon's go point is often outside, at its mouth.
        let entrance = region.entrance().map(|point| point.on(region.facet));
        let is_at_entrance = entrance.is_some_and(|entrance| entrance.is_within(MARGIN, go));
        let leads_in = |to: Place| to.facet == region.facet && self.is_near(position, tile_of(to));
        // RunUO has its pads in its scripts, so the mouths of its dungeons cannot be told.
        let is_dungeon = entrance.is_some() || self.outlines[position]?.x1 >= DUNGEONS_FROM_X;
        let may_have_unseen_pad = is_dungeon && self.content.teleporters.is_empty();
        if is_at_entrance
            || may_have_unseen_pad
            || jumps.near(go, MARGIN).any(|jump| leads_in(jump.to))
        {
            return None;
        }
        let message = format!(
            "the go point of {}, {}, lies {distance} tiles outside it",
            called(region),
            go.point()
        );
        Some(Diagnostic::new(
            codes::REGION_GO_ELSEWHERE,
            region.span,
            message,
        ))
    }
}

/// The position of each region's parent: the one that it is written in, or else the one it names.
fn parents(regions: &[Region]) -> Vec<Option<usize>> {
    let mut named: FxHashMap<(FacetId, Text), usize> = FxHashMap::default();
    for (position, region) in regions.iter().enumerate() {
        for name in region.name.iter().chain(region.setting(&["number"])) {
            named
                .entry((region.facet, name.clone()))
                .or_insert(position);
        }
    }
    let mut open: Vec<usize> = Vec::new();
    let mut parents = Vec::with_capacity(regions.len());
    for (position, region) in regions.iter().enumerate() {
        let inner = region.span;
        let is_around = |outer: &Region| {
            outer.span.file == inner.file
                && outer.span.start < inner.start
                && inner.end <= outer.span.end
        };
        while open.pop_if(|outer| !is_around(&regions[*outer])).is_some() {}
        let by_name = || named.get(&(region.facet, region.parent_name()?)).copied();
        parents.push(open.last().copied().or_else(by_name));
        open.push(position);
    }
    parents
}
