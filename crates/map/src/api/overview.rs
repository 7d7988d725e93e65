//! The facets with their counts, the legend, and the names to write on the map.

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::{Value, json};
use shardwright_content::{Facet, Location, Rect};

use super::{Answer, Link};
use crate::Scene;
use crate::layer::Symbol;

/// Of the problems without a place, more than these are only counted.
const LISTED_PROBLEMS: usize = 50;
/// A view is cut into this many columns and rows, each of whose cells gets one name at most.
const LABEL_CELLS: i64 = 24;

#[derive(Deserialize)]
pub(crate) struct Nothing {}

pub(crate) fn overview(scene: &Scene, _: Nothing) -> Answer<Value> {
    let facet = |facet: &Facet| {
        let marks = &scene.marks_on(facet.id).marks;
        let count = |symbol| {
            marks.partition_point(|it| it.symbol <= symbol)
                - marks.partition_point(|it| it.symbol < symbol)
        };
        let terrain = scene.terrain_of(facet.id).map(|terrain| terrain.rect());
        let inhabited = scene.inhabited(facet.id);
        // A cut-out in a whole shard's world is what its owner came to see.
        let cut_out =
            terrain.filter(|&known| inhabited.is_none_or(|used| used.union(known) != known));
        json!({
            "name": facet.name,
            "bounds": facet.rect(),
            "home": cut_out.or(inhabited).unwrap_or(facet.rect()),
            "hasTerrain": terrain.is_some(),
            "counts": Symbol::LEGEND.map(|(symbol, _)| count(symbol)),
        })
    };
    let mut unplaced: Vec<_> = scene
        .problems
        .iter()
        .filter(|problem| problem.places.is_empty())
        .collect();
    unplaced.sort_by_key(|problem| std::cmp::Reverse(problem.symbol));
    Ok(json!({
        "title": scene.title,
        "notices": scene.notices,
        "firstFacet": scene.first_facet().name,
        "facets": scene.facets().iter().map(facet).collect::<Value>(),
        "legend": Symbol::LEGEND.map(|(symbol, caption)| json!({ "symbol": symbol, "layer": symbol.layer(), "caption": caption })),
        "unplaced": { "total": unplaced.len(), "first": unplaced[..unplaced.len().min(LISTED_PROBLEMS)] },
    }))
}

#[derive(Deserialize)]
pub(crate) struct View {
    facet: String,
    area: String,
    /// From afar a name like `Entrance` says nothing, so that of its town or dungeon is given, once.
    #[serde(default)]
    far: bool,
}

/// The named locations in a view, thinned to what can be read.
pub(crate) fn labels(scene: &Scene, view: View) -> Answer<Vec<Link>> {
    let (facet, area): (_, Rect) = (scene.facets().require(&view.facet)?.id, view.area.parse()?);
    let cell = |at: i32, from: i32, to: i32| {
        let side = (i64::from(to) - i64::from(from)) / LABEL_CELLS + 1;
        // Cells keep their places while the view pans, so names do not flicker.
        i64::from(at) >> side.ilog2()
    };
    let all = scene.locations.iter().map(|(location, _)| location);
    let mut seen: Vec<&Location> = all
        .filter(|it| it.place.facet == facet && area.contains(it.place.x, it.place.y))
        .collect();
    // Towns are what people find their way by, so they get the room first.
    seen.sort_by_cached_key(|it| {
        !it.categories
            .first()
            .is_some_and(|top| top.to_lowercase().contains("town"))
    });
    let tops: FxHashSet<_> = seen.iter().filter_map(|it| it.categories.first()).collect();

    let (mut names, mut cells) = (FxHashSet::default(), FxHashSet::default());
    let labels = seen.iter().filter_map(
        |Location {
             name,
             categories,
             place,
             ..
         }| {
            let name = categories
                .get(1)
                .filter(|group| view.far && !tops.contains(group))
                .unwrap_or(name);
            let cell = (
                cell(place.x, area.x1, area.x2),
                cell(place.y, area.y1, area.y2),
            );
            ((!view.far || names.insert(name)) && cells.insert(cell))
                .then(|| Link::new(scene, Symbol::Location, name.clone(), *place))
        },
    );
    Ok(labels.collect())
}
