//! Spawners that are a storey away from every floor of their area.

use shardwright_content::{
    Content, Cure, Diagnostic, Floor, Offset, Place, Severity, Span, SpawnArea, SpawnRule, codes,
};
use shardwright_terrain::Movement;

use super::footing::SEARCHED_TILES;
use super::ground::{Ground, tiles};
use super::spawner_called;

/// A spawner at least this far from a floor is not on it.
const STOREY: u32 = 20;

pub(super) fn fault(
    content: &Content,
    ground: &Ground,
    rule: &SpawnRule,
    place: Place,
    span: Span,
) -> Option<Diagnostic> {
    // Elsewhere the spawner's own height decides nothing.
    let goes_by_its_height = rule.floor == Floor::Own && !matches!(rule.area, SpawnArea::Region(_));
    if !goes_by_its_height || content.spawn_tiles(place, &rule.area) > SEARCHED_TILES {
        return None;
    }
    let mut floors: Option<(i32, i32)> = None;
    for area in rule.area.bounds(place) {
        if area.heights.is_some() {
            return None;
        }
        for tile in tiles(area.rect, place) {
            for z in ground.footings(tile, Movement::Both)? {
                if z.abs_diff(place.z) < STOREY {
                    return None;
                }
                let (lowest, highest) = floors.unwrap_or((z, z));
                floors = Some((lowest.min(z), highest.max(z)));
            }
        }
    }

    let (lowest, highest) = floors?;
    let (code, floor, side) = if place.z < lowest {
        (codes::BURIED, lowest, "under the lowest")
    } else if place.z > highest {
        (codes::IN_THE_AIR, highest, "above the highest")
    } else {
        return None;
    };
    let message = format!(
        "{} is {} {side} floor of its area",
        spawner_called(content, rule, place),
        floor.abs_diff(place.z)
    );
    let onto_floor = Cure::Move {
        entry: span,
        by: Offset::new(0, 0, floor - place.z),
    };
    let diagnostic = Diagnostic::new(code, span, message)
        .with_hint(format!("change its z to {floor}"))
        .with_remedy(onto_floor.perhaps());
    // For a stretch of open country builders write 0, and leave the ground to the server.
    let is_left_to_server = place.z == 0 && content.spawn_tiles(place, &rule.area) > 1;
    if is_left_to_server {
        return Some(diagnostic.with_severity(Severity::Note));
    }
    Some(diagnostic)
}
