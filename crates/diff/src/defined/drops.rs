//! What a change does to a mobile's drops.

use std::collections::BTreeMap;

use shardwright_content::{Haul, Span, Value};

use crate::{FieldChange, Reading, words};

/// A haul, and the mobile that leaves it.
pub(super) type Dropped<'a> = (&'a Haul<'a>, Span);

/// Sampled figures differ by this share from one order of entries to the next.
const NOISE_OF_ESTIMATES: f64 = 0.02;
const NOISE: f64 = 1e-6;

fn differ(old: f64, new: f64, hauls: [Dropped; 2]) -> bool {
    let is_estimate = hauls.iter().any(|(haul, _)| haul.is_estimate);
    let noise = if is_estimate {
        NOISE_OF_ESTIMATES
    } else {
        NOISE
    };
    (old - new).abs() > noise * old.max(new)
}

fn derived(field: String, old: Option<Reading>, new: Option<Reading>) -> FieldChange {
    FieldChange {
        is_derived: true,
        ..FieldChange::new(field, old, new)
    }
}

pub(super) fn change_of_gold(hauls: [Dropped; 2]) -> Option<FieldChange> {
    let [old, new] = hauls.map(|(haul, _)| haul.mean_gold());
    if !differ(old, new, hauls) {
        return None;
    }
    // Whole coins, unless the change would not show in them.
    let in_coins = old.max(new) >= 100.0 && old.round() != new.round();
    let [old, new] = hauls.map(|(haul, span)| {
        let gold = haul.mean_gold();
        let words = if in_coins {
            with_commas(gold.round() as u64)
        } else {
            words::figure(gold).to_string()
        };
        Reading {
            value: Some(Value::Decimal(gold)),
            ..Reading::new(words, span)
        }
    });
    Some(derived(FieldChange::MEAN_GOLD.into(), Some(old), Some(new)))
}

fn with_commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

#[derive(Clone, Copy, Default)]
struct Odds {
    chance: f64,
    mean: f64,
}

impl Odds {
    fn reading(self, shows_mean: bool, span: Span) -> Option<Reading> {
        let mut words = words::percent(self.chance);
        if shows_mean {
            words += &format!(", mean {}", words::figure(self.mean));
        }
        (self.chance > 0.0).then(|| Reading::new(words, span))
    }
}

/// The items other than gold whose odds differ, the greatest difference first.
pub(super) fn changes_of_items(hauls: [Dropped; 2]) -> Vec<FieldChange> {
    let mut items: BTreeMap<String, [Odds; 2]> = BTreeMap::new();
    for (side, (haul, _)) in hauls.iter().enumerate() {
        for drop in haul.drops.iter().filter(|drop| !drop.is_gold()) {
            let odds = &mut items.entry(drop.thing.to_string()).or_default()[side];
            odds.chance += drop.chance;
            odds.mean += drop.mean;
        }
    }
    let mut changed: Vec<_> = items.into_iter().collect();
    changed.retain(|(_, [old, new])| {
        differ(old.chance, new.chance, hauls) || differ(old.mean, new.mean, hauls)
    });
    let size = |[old, new]: &[Odds; 2]| words::figure((old.mean - new.mean).abs());
    changed.sort_by(|(_, one), (_, other)| size(other).total_cmp(&size(one)));
    let change = |(item, [old, new]): (String, [Odds; 2])| {
        let shows_mean = !differ(old.chance, new.chance, hauls) || old.mean.max(new.mean) > 1.0;
        derived(
            format!("{}{item}", FieldChange::DROPS),
            old.reading(shows_mean, hauls[0].1),
            new.reading(shows_mean, hauls[1].1),
        )
    };
    changed.into_iter().map(change).collect()
}
