//! An area of several rectangles, or with holes, for a server whose spawners have one rectangle.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use shardwright_content::{
    Bounds, Facets, Place, Rect, SpawnArea, SpawnRule, Spawner, Subject, Text,
};

use crate::aspect::Aspect;
use crate::losses::Losses;

/// Holes that cut an area into more rectangles than this are not followed.
const MOST_PIECES: usize = 256;

/// Makes a spawner for each rectangle, and adds the guids of all but the first to `further`.
pub(crate) fn divide(
    spawners: Vec<Spawner>,
    facets: &Facets,
    further: &mut FxHashSet<Text>,
    losses: &mut Losses,
) -> Vec<Spawner> {
    let mut divided = Vec::with_capacity(spawners.len());
    for spawner in spawners {
        let map = facets.get(spawner.place.facet).map(|facet| facet.rect());
        let Some(pieces) = map.and_then(|map| pieces_of(&spawner.rule, map)) else {
            divided.push(spawner);
            continue;
        };
        let parts = share_out(&spawner, &pieces);
        let what = if parts.len() == pieces.len() {
            "an area of several rectangles, or with holes, becomes a spawner for each rectangle, \
             with its share of the creatures"
        } else {
            "an area has more rectangles than creatures for them, so its smallest stay empty"
        };
        #[rustfmt::skip]
        let changed = [
            Aspect::Area, Aspect::Exclusions, Aspect::Heights, Aspect::Id, Aspect::Place,
            Aspect::EntryCaps, Aspect::Weights, Aspect::Spots,
        ];
        let mut fitting = losses.of(Subject::Spawners, spawner.span);
        fitting.lose_all(&changed, what);
        further.extend(parts.iter().skip(1).map(|part| part.guid.clone()));
        divided.extend(parts);
    }
    divided
}

/// The rectangles to make spawners of; none if the spawner stays whole.
fn pieces_of(rule: &SpawnRule, map: Rect) -> Option<Vec<Bounds>> {
    let SpawnArea::Within {
        bounds, exclude, ..
    } = &rule.area
    else {
        return None;
    };
    // Spawners cannot share the cap of an entry, or wait for each other's creatures to die.
    let can_share = rule.pools.iter().all(|pool| {
        let mut caps = pool.entries.iter().filter_map(|entry| entry.cap);
        caps.all(|cap| cap >= pool.cap)
    });
    if !can_share || rule.group || rule.capacity() == 0 {
        return None;
    }
    // Each spawner stands in the middle of its piece, which must be on the map.
    let mut on_map = Vec::new();
    for &whole in bounds {
        let rect = whole.rect.intersection(map);
        on_map.extend(rect.map(|rect| Bounds { rect, ..whole }));
    }
    let mut pieces = on_map.clone();
    for &hole in exclude.iter().filter(|hole| hole.tiles() > 0) {
        if pieces.len() > MOST_PIECES {
            return None;
        }
        pieces = pieces
            .iter()
            .flat_map(|&piece| without(piece, hole))
            .collect();
    }
    let is_whole = bounds.len() == 1 && pieces == on_map;
    (!is_whole && !pieces.is_empty()).then_some(pieces)
}

/// What is left around a hole: at most a strip above, one below, and one on each side.
fn without(piece: Bounds, hole: Rect) -> Vec<Bounds> {
    let whole = piece.rect;
    let Some(hole) = whole.intersection(hole) else {
        return vec![piece];
    };
    let mut left = Vec::new();
    if hole.y1 > whole.y1 {
        left.push(Rect::between(whole.x1, whole.y1, whole.x2, hole.y1 - 1));
    }
    if hole.x1 > whole.x1 {
        left.push(Rect::between(whole.x1, hole.y1, hole.x1 - 1, hole.y2));
    }
    if hole.x2 < whole.x2 {
        left.push(Rect::between(hole.x2 + 1, hole.y1, whole.x2, hole.y2));
    }
    if hole.y2 < whole.y2 {
        left.push(Rect::between(whole.x1, hole.y2 + 1, whole.x2, whole.y2));
    }
    left.into_iter()
        .map(|rect| Bounds { rect, ..piece })
        .collect()
}

/// A spawner for each piece that gets any of the creatures.
fn share_out(spawner: &Spawner, pieces: &[Bounds]) -> Vec<Spawner> {
    let pools = &spawner.rule.pools;
    let shares: Vec<Vec<u32>> = pools.iter().map(|pool| shares(pool.cap, pieces)).collect();
    let without_area = SpawnRule {
        area: SpawnArea::Around(0),
        ..spawner.rule.clone()
    };
    let mut parts: Vec<Spawner> = Vec::new();
    for (index, &piece) in pieces.iter().enumerate() {
        let mut rule = without_area.clone();
        rule.area = SpawnArea::within(piece);
        for (pool, shares) in rule.pools.iter_mut().zip(&shares) {
            pool.cap = shares[index];
        }
        if rule.capacity() == 0 {
            continue;
        }
        let guid = match parts.len() {
            0 => spawner.guid.clone(),
            number => Spawner::guid_of(&format!("{} part {number}", spawner.guid)),
        };
        let Rect { x1, y1, x2, y2 } = piece.rect;
        let place = Place {
            x: x1.midpoint(x2),
            y: y1.midpoint(y2),
            ..spawner.place
        };
        parts.push(Spawner {
            guid,
            place,
            rule,
            span: spawner.span,
        });
    }
    parts
}

/// Divides a number between pieces by their sizes. What rounding leaves goes to those that it took
/// the most from.
fn shares(total: u32, pieces: &[Bounds]) -> Vec<u32> {
    let sizes = pieces.iter().map(|piece| u128::from(piece.rect.tiles()));
    let whole: u128 = sizes.clone().sum();
    let exact: Vec<u128> = sizes.map(|size| size * u128::from(total)).collect();
    let mut shares: Vec<u32> = exact.iter().map(|part| (part / whole) as u32).collect();
    let mut order = Vec::from_iter(0..pieces.len());
    order.sort_by_key(|&index| Reverse(exact[index] % whole));
    let left = total - shares.iter().sum::<u32>();
    for &index in order.iter().take(left as usize) {
        shares[index] += 1;
    }
    shares
}
