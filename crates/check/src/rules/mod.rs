//! The rules, one family a file.

mod art;
mod cycles;
mod doors;
mod footing;
mod ground;
mod names;
mod scripts;
mod spawners;
mod teleporters;
mod templates;
mod unknown;

use shardwright_content::{Content, Diagnostic, Place, Placement, Role, Span, SpawnRule};
use shardwright_terrain::Terrain;

/// The rules that need only the content.
pub(crate) const OVER_CONTENT: &[fn(&Content) -> Vec<Diagnostic>] = &[
    names::check,
    templates::check,
    cycles::check,
    doors::check,
    teleporters::check,
    spawners::check,
    scripts::check,
];

/// The rules that need client files.
pub(crate) const OVER_TERRAIN: &[fn(&Content, &Terrain) -> Vec<Diagnostic>] =
    &[footing::check, art::check];

/// The decorations and the single doors.
fn placements(content: &Content) -> impl Iterator<Item = &Placement> {
    content.decorations.iter().chain(&content.doors)
}

/// Every spawner, those among the decorations included.
fn all_spawners(content: &Content) -> impl Iterator<Item = (&SpawnRule, Place, Span)> {
    let among_decorations =
        content
            .decorations
            .iter()
            .filter_map(|placement| match &placement.object.role {
                Role::Spawner(rule) => Some((&**rule, placement.place, placement.span)),
                _ => None,
            });
    content
        .spawners
        .iter()
        .map(|spawner| (&spawner.rule, spawner.place, spawner.span))
        .chain(among_decorations)
}

/// A spawner as messages call it. Most are not named, so its place is part of that.
fn spawner_called(content: &Content, rule: &SpawnRule, place: Place) -> String {
    match rule.name.as_str() {
        "" | "Spawner" => format!("the spawner at {}", content.facets().describe(place)),
        name => format!(
            "the spawner `{name}` at {}",
            content.facets().describe(place)
        ),
    }
}
