//! Giving each spawner a tile of its own, for a server whose import deletes all but one on a tile.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Bounds, Facets, Place, Placement, Role, SpawnArea, Spawner, Subject};

use crate::aspect::Aspect;
use crate::fit::ground::{Ground, ring};
use crate::losses::Losses;

/// A tile, with the class of the spawner on it. Spawners of different classes can share one.
type Seat = (Place, &'static str);

fn seat(place: Place, class: &'static str) -> Seat {
    (Place { z: 0, ..place }, class)
}

/// Takes fitted spawners. The first on a tile stays, as does one among the decorations.
pub(crate) fn spread(
    spawners: &mut [Spawner],
    decorations: &[Placement],
    facets: &Facets,
    ground: Ground,
    losses: &mut Losses,
) {
    let mut taken = FxHashSet::default();
    for placement in decorations {
        if let Role::Spawner(rule) = &placement.object.role {
            taken.insert(seat(placement.place, rule.type_name()));
        }
    }
    let mut stacked = Vec::new();
    for spawner in spawners {
        if !taken.insert(seat(spawner.place, spawner.rule.type_name())) {
            stacked.push(spawner);
        }
    }

    // Rings that are full stay so, and a tall stack must not search them again.
    let mut first_free_ring: FxHashMap<Seat, u32> = FxHashMap::default();
    for spawner in stacked {
        let home = spawner.place;
        let class = spawner.rule.type_name();
        let Some(map) = facets.get(home.facet).map(|facet| facet.rect()) else {
            continue;
        };
        let distance = first_free_ring.entry(seat(home, class)).or_insert(1);
        while *distance <= map.x2.max(map.y2).unsigned_abs() {
            let free = ring(home, *distance).filter(|tile| {
                map.contains(tile.x, tile.y) && !taken.contains(&seat(*tile, class))
            });
            // A creature that finds no room appears on its spawner, which should not be in a wall.
            let best = free.min_by_key(|&tile| {
                let floor = ground
                    .column(tile)
                    .and_then(|column| column.floor_at(home.z));
                (floor.is_none(), tile.x != home.x && tile.y != home.y)
            });
            if let Some(tile) = best {
                taken.insert(seat(tile, class));
                move_to(spawner, tile, losses);
                break;
            }
            *distance += 1;
        }
    }
}

/// Moves a spawner, and leaves its area where it is.
fn move_to(spawner: &mut Spawner, tile: Place, losses: &mut Losses) {
    let Spawner {
        place, rule, span, ..
    } = spawner;
    let mut changed = vec![Aspect::Place];
    if let Some(&Bounds { rect, heights }) = rule.area.bounds(*place).first()
        && !matches!(rule.area, SpawnArea::Region(_))
    {
        // Without a range of their own, creatures would walk as far as the nearest edge is now.
        let range = super::half_longer_side(rect);
        if range > 0 && rule.walking_range.is_none() {
            rule.walking_range = Some(range);
        }
        changed.push(Aspect::WalkingRange);
        // A shopkeeper must not walk over to the spawner.
        if rect.tiles() == 1 && !rule.home_is_spawn_point {
            rule.home_is_spawn_point = true;
            changed.push(Aspect::Home);
        }
        // A home range of 0 means the spawner's very height.
        let heights = if rule.area == SpawnArea::Around(0) {
            changed.push(Aspect::Heights);
            Some((place.z, place.z))
        } else {
            heights
        };
        rule.area = SpawnArea::within(Bounds { rect, heights });
    }
    *place = tile;
    let what = "a spawner that shares its tile moves to a free one, or the import would delete it; \
                its area stays";
    losses.of(Subject::Spawners, *span).adapt(&changed, what);
}
