//! The facets with their counts, the legend, and the names to write on the map.

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::{Value, json};
use shardwright_content::{Facet, Location, Rect};

use super::{Answer, BadQuestion, Link, facet_named};
use crate::Scene;
use crate::layer::Symbol;

/// Of the problems without a place, more than these are only counted.
const LISTED_PROBLEMS: usize = 50;
/// A view is cut into this many columns and rows, each of whose cells gets one name at most.
const LABEL_CELLS: i64 = 24;

/// A question without parameters.
#[derive(Deserialize)]
pub(crate) struct Nothing {}

pub(crate) fn overview(scene: &Scene, _: Nothing) -> Answer<Value> {
    let facets: Value = scene
        .facets()
        .iter()
        .map(|facet| describe_facet(scene, facet))
        .collect();
    let legend = Symbol::LEGEND.map(|(symbol, caption)| {
        json!({ "symbol": symbol, "layer": symbol.layer(), "caption": caption })
    });
    let mut unplaced: Vec<_> = scene
        .problems
        .iter()
        .filter(|problem| problem.places.is_empty())
        .collect();
    // Errors come before warnings.
    unplaced.sort_by_key(|problem| std::cmp::Reverse(problem.symbol));
    let total = unplaced.len();
    unplaced.truncate(LISTED_PROBLEMS);
    Ok(json!({
        "title": scene.title,
        "notices": scene.notices,
        "firstFacet": scene.first_facet().name,
        "facets": facets,
        "legend": legend,
        "unplaced": { "total": total, "first": unplaced },
    }))
}

fn describe_facet(scene: &Scene, facet: &Facet) -> Value {
    let marks = scene.marks_on(facet.id);
    let terrain = scene.terrain_of(facet.id).map(|terrain| terrain.rect());
    let used = scene.used_area(facet.id);
    // A cut-out in a whole shard's world is what its owner came to see.
    let cut_out = terrain.filter(|&known| used.is_none_or(|used| used.union(known) != known));
    json!({
        "name": facet.name,
        "bounds": facet.rect(),
        "home": cut_out.or(used).unwrap_or(facet.rect()),
        "hasTerrain": terrain.is_some(),
        "counts": Symbol::LEGEND.map(|(symbol, _)| marks.count(symbol)),
    })
}

#[derive(Deserialize)]
pub(crate) struct View {
    facet: String,
    area: String,
    /// From afar a name like `Entrance` says nothing, so that of its town or dungeon is given,
    /// once.
    #[serde(default)]
    far: bool,
}

/// The named locations in a view, thinned to what can be read.
pub(crate) fn labels(scene: &Scene, view: View) -> Answer<Vec<Link>> {
    let facet = facet_named(scene, &view.facet)?.id;
    let area: Rect = view.area.parse().map_err(BadQuestion::Area)?;
    let mut in_view: Vec<&Location> = scene
        .locations
        .iter()
        .map(|named| &named.location)
        .filter(|Location { place, .. }| place.facet == facet && area.contains(place.x, place.y))
        .collect();
    // Towns are what people find their way by, so they get the room first.
    in_view.sort_by_cached_key(|location| !is_in_town(location));
    let top_categories: FxHashSet<_> = in_view
        .iter()
        .filter_map(|location| location.categories.first())
        .collect();

    let mut names_given = FxHashSet::default();
    let mut cells_taken = FxHashSet::default();
    let mut labels = Vec::new();
    for location in in_view {
        // The second category is a town or a dungeon, unless it only repeats one such as `Towns`.
        let name = match location.categories.get(1) {
            Some(group) if view.far && !top_categories.contains(group) => group,
            _ => &location.name,
        };
        if view.far && !names_given.insert(name) {
            continue;
        }
        let column = label_cell(location.place.x, area.x1, area.x2);
        let row = label_cell(location.place.y, area.y1, area.y2);
        if cells_taken.insert((column, row)) {
            labels.push(Link::new(
                scene,
                Symbol::Location,
                name.clone(),
                location.place,
            ));
        }
    }
    Ok(labels)
}

fn is_in_town(location: &Location) -> bool {
    let top_category = location.categories.first();
    top_category.is_some_and(|category| category.to_lowercase().contains("town"))
}

/// The column or row of the cell that holds a coordinate, in a view that reaches from `first` to
/// `last`.
fn label_cell(coordinate: i32, first: i32, last: i32) -> i64 {
    let side = (i64::from(last) - i64::from(first)) / LABEL_CELLS + 1;
    // Cells are a power of two wide and start at 0. So they keep their places while the view pans,
    // and names do not flicker.
    i64::from(coordinate) >> side.ilog2()
}
