//! What changed in one place, drawn over the map of the new content.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use shardwright::content::{FacetId, Place, Rect};
use shardwright::diff::{Difference, RecordKind, Site};
use shardwright::world::{self, Client, Pipeline, Run, StandardStep, World};
use shardwright_map::{Highlight, Picture, Scene, SceneParts};

use super::Scope;
use super::sides::Sides;
use crate::commands::map;
use crate::diagnostics::counted;
use crate::failure::Failure;
use crate::output::printable;

/// Changes that are further apart than this many tiles are not in one place.
const SIDE_OF_A_PLACE: i32 = 256;
/// The tiles that are shown around the changes.
const MARGIN: u32 = 16;

pub fn write(
    differences: &[Difference],
    sides: &Sides,
    scope: &Scope,
    scale: Option<u32>,
    path: &Path,
) -> Result<(), Failure> {
    let sites = differences
        .iter()
        .flat_map(|one| one.old.iter().chain(&one.new));
    let sites: Vec<&Site> = sites.filter(|site| scope.has_site(site)).collect();
    let Some((facet, area)) = view(&sites, scope) else {
        anstream::eprintln!(
            "warning: nothing that has a place has changed, so no picture is written"
        );
        return Ok(());
    };
    let scene = scene(sides, facet, area)?;
    let name = sides.new.facets().name(facet);
    let picture = Picture::new(&scene, Some(name), Some(area), scale);
    let picture = picture.map_err(|cause| Failure::Usage(cause.to_string()))?;
    let highlights = differences.iter().flat_map(|one| highlights(one, facet));
    let picture = picture.with_highlights(highlights.collect());
    map::write(&picture, path)?;

    let shown = Scope {
        facet: Some(facet),
        area: Some(area),
        zone: None,
    };
    let placed = differences.iter().filter(|one| one.place().is_some());
    let (inside, outside): (Vec<_>, Vec<_>) = placed.partition(|one| shown.has(one));
    let Rect { x1, y1, x2, y2 } = area;
    let mut message = format!(
        "Wrote {}, with {} at {name} {x1},{y1},{x2},{y2}: green is added, red removed, yellow changed or moved.",
        path.display(),
        counted(inside.len(), "change"),
    );
    if !outside.is_empty() {
        message += &format!(
            " `--facet`, `--area` and `--region` show the other {}.",
            outside.len()
        );
    }
    // Standard output has the report, which may be going into a file.
    anstream::eprintln!("{}", printable(&message));
    Ok(())
}

/// The terrain, and what the new content places there. Creatures would only hide the changes.
fn scene(sides: &Sides, facet: FacetId, area: Rect) -> Result<Scene, Failure> {
    use StandardStep::{Decorations, Doors, Signs, Spawners, Teleporters};
    let content = &*sides.new;
    let steps = [Decorations, Doors, Signs, Teleporters, Spawners];
    let scope = world::Scope {
        steps: steps.map(|step| step.name().to_owned()).into(),
        facet: Some(facet),
        area: Some(area),
        ..world::Scope::default()
    };
    let run = Run {
        content,
        client: Client::Absent,
        scope: &scope,
        absent_sources: &[],
        new_sources: &[],
        options_changed: false,
        list_changes: false,
    };
    let mut world = World::default();
    world.header.facets = content.facets().clone();
    Pipeline::default().run(&mut world, run, &mut |_| {});
    Ok(Scene::new(SceneParts {
        title: String::new(),
        notices: Vec::new(),
        world,
        content,
        problems: &[],
        terrain: sides.settings.open_terrain(content)?.map(Arc::new),
    }))
}

/// The facet and the rectangle to draw: those that were asked for, or else where most has changed.
fn view(sites: &[&Site], scope: &Scope) -> Option<(FacetId, Rect)> {
    let square_of = |place: Place| {
        (
            place.facet,
            place.x / SIDE_OF_A_PLACE,
            place.y / SIDE_OF_A_PLACE,
        )
    };
    let mut squares: BTreeMap<_, Vec<Place>> = BTreeMap::new();
    for place in sites.iter().filter_map(|site| site.place) {
        squares.entry(square_of(place)).or_default().push(place);
    }
    let busiest = squares.values().rev().max_by_key(|places| places.len());
    let middle = busiest.map(|places| places[places.len() / 2]);
    let facet = middle.map(|place| place.facet).or(scope.facet);
    if let Some(area) = scope.area {
        return Some((facet.unwrap_or_default(), area));
    }
    let hull_of_zone = scope.zone.as_ref().and_then(|zone| match facet {
        Some(facet) => Some((facet, zone.hull_on(facet)?)),
        None => zone.first_hull(),
    });
    if let Some((facet, hull)) = hull_of_zone {
        return Some((facet, hull.widened(MARGIN / 4)));
    }
    let middle = middle?;
    let mut hull = Rect::around(middle.x, middle.y, 0);
    for site in sites {
        if let Some(place) = site
            .place
            .filter(|place| place.is_within(SIDE_OF_A_PLACE as u32, middle))
        {
            let tile = Rect::around(place.x, place.y, 0);
            hull = site
                .areas
                .iter()
                .copied()
                .fold(hull.union(tile), Rect::union);
        }
    }
    Some((middle.facet, hull.widened(MARGIN)))
}

fn highlights(difference: &Difference, facet: FacetId) -> Vec<Highlight> {
    let [old, new] = [&difference.old, &difference.new].map(|site| {
        let site = site.as_ref()?;
        let place = site.place.filter(|place| place.facet == facet)?;
        Some(([place.x, place.y], &site.areas[..]))
    });
    let [old_areas, new_areas] = [old, new].map(|side| side.map_or(&[][..], |(_, areas)| areas));
    let gone = old_areas.iter().filter(|area| !new_areas.contains(area));
    let come = new_areas.iter().filter(|area| !old_areas.contains(area));
    let mut highlights: Vec<Highlight> = gone.copied().map(Highlight::RemovedArea).collect();
    highlights.extend(come.copied().map(Highlight::AddedArea));
    let is_area = difference.kind == RecordKind::Region;
    match (old, new) {
        (_, Some((at, _))) if is_area && highlights.is_empty() => {
            highlights.push(Highlight::Changed(at))
        }
        _ if is_area => {}
        (Some((from, _)), Some((to, _))) if from != to => {
            highlights.push(Highlight::Moved { from, to })
        }
        (Some(_), Some((at, _))) => highlights.push(Highlight::Changed(at)),
        (None, Some((at, _))) => highlights.push(Highlight::Added(at)),
        (Some((at, _)), None) => highlights.push(Highlight::Removed(at)),
        (None, None) => {}
    }
    highlights
}
