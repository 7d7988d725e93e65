//! Spawners whose numbers do not add up.

use shardwright_content::{Content, Diagnostic, Place, Pool, Span, SpawnArea, SpawnRule, codes};

use super::{all_spawners, spawner_called};

/// Creatures walk away from where they appear, so a small group on one tile is usual.
const SMALL_GROUP: u64 = 50;
const MOST_FOR_A_TILE: u64 = 10;

pub(super) fn check(content: &Content) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    for (rule, place, span) in all_spawners(content) {
        let called = || spawner_called(content, rule, place);
        if rule.fillable() == 0 {
            let pool = rule.pools.iter().find(|pool| !pool.entries.is_empty());
            let message = format!(
                "{} never spawns: {}",
                called(),
                pool.map_or("it has no entries", why_idle)
            );
            faults.push(Diagnostic::new(codes::SPAWNER_NEVER_SPAWNS, span, message));
            continue;
        }
        for pool in &rule.pools {
            let (cap, fillable) = (pool.cap, pool.fillable());
            if let (0, Some(first)) = (fillable, pool.entries.first()) {
                let message = format!(
                    "the pool with `{}` of {} never spawns: {}",
                    first.target,
                    called(),
                    why_idle(pool)
                );
                faults.push(Diagnostic::new(codes::SPAWNER_NEVER_SPAWNS, span, message));
                continue;
            }
            if fillable < cap {
                let message = match fillable {
                    0 => format!(
                        "{} has a pool with a count of {cap} and no entries",
                        called()
                    ),
                    _ => format!(
                        "{} has a count of {cap}, but its entries allow only {fillable}",
                        called()
                    ),
                };
                faults.push(Diagnostic::new(codes::SPAWNER_CANNOT_FILL, span, message));
            }
            // A cap of 0 is how builders switch an entry off on purpose.
            for entry in pool
                .entries
                .iter()
                .filter(|entry| entry.weight == Some(0) && entry.cap != Some(0))
            {
                let message = format!(
                    "`{}` has a weight of 0 in {}, so it never spawns",
                    entry.target,
                    called()
                );
                faults.push(Diagnostic::new(codes::ZERO_WEIGHT, entry.span, message));
            }
        }
        faults.extend(crowded(content, rule, place, span));
    }
    faults
}

fn why_idle(pool: &Pool) -> &'static str {
    if pool.cap == 0 {
        "its count is 0"
    } else {
        "each entry has a cap or a weight of 0"
    }
}

fn crowded(content: &Content, rule: &SpawnRule, place: Place, span: Span) -> Option<Diagnostic> {
    let count = rule.fillable();
    let has_no_area = matches!(&rule.area, SpawnArea::Region(name) if content.region(place.facet, name).is_none());
    if count <= SMALL_GROUP || has_no_area {
        return None;
    }
    let tiles = content.spawn_tiles(place, &rule.area);
    if count <= tiles.saturating_mul(MOST_FOR_A_TILE) {
        return None;
    }
    let (called, plural) = (
        spawner_called(content, rule, place),
        if tiles == 1 { "" } else { "s" },
    );
    let message = format!("{called} has a count of {count} for an area of {tiles} tile{plural}");
    let fault = Diagnostic::new(codes::SPAWNER_CROWDED, span, message);
    Some(
        match [("x", place.x), ("y", place.y)]
            .into_iter()
            .find(|(_, at)| u64::try_from(*at) == Ok(count))
        {
            Some((axis, _)) => fault.with_hint(format!(
                "the {axis} coordinate has slipped into the count; write the count"
            )),
            None => fault,
        },
    )
}
