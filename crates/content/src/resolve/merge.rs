//! Joining the outcomes of a choice, so that a field on which they differ becomes a choice itself.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Alternative, Resolved, ResolvedPart};
use crate::positions::Positions;
use crate::{Field, Part, Value, Weighted};

/// How deep choices may lie within each other before they are flattened. Each choice in a template
/// wraps the value before it, maybe more than once, so a value could double at every line.
const DEEPEST_CHOICE: usize = 6;

/// What the weights of a flattened choice add up to.
const FLATTENED_TOTAL: f64 = 1e9;

/// Everything that any outcome has. Each outcome is `before` with one arm applied.
pub(super) fn merge<'a>(
    before: &Resolved<'a>,
    choice: usize,
    outcomes: &[Weighted<Resolved<'a>>],
) -> Resolved<'a> {
    let mut merged = Resolved {
        parts: parts_of_any(before, choice, outcomes),
        ..Resolved::default()
    };
    for outcome in outcomes.iter().map(|outcome| &outcome.value) {
        for field in &outcome.fields {
            // A field is shown as coming from the last arm that sets it.
            let is_set_by_arm = before
                .field(field.field)
                .is_none_or(|earlier| earlier.span != field.span);
            if is_set_by_arm || merged.field(field.field).is_none() {
                merged.set(field.clone());
            }
        }
        merged.becomes = merged.becomes.or(outcome.becomes);
        merged.not_understood.extend(&outcome.not_understood);
    }
    for field in &mut merged.fields {
        let is_same_in_all = outcomes
            .iter()
            .all(|outcome| outcome.value.get(field.field) == Some(&field.value));
        if !is_same_in_all {
            field.value = Cow::Owned(choice_between(outcomes, field.field));
        }
    }
    merged.not_understood.sort_by_key(|(_, span)| *span);
    merged.not_understood.dedup();
    merged
}

/// Each part of the outcomes once. It varies unless they all have it.
fn parts_of_any<'a>(
    before: &Resolved<'a>,
    choice: usize,
    outcomes: &[Weighted<Resolved<'a>>],
) -> Vec<ResolvedPart<'a>> {
    /// Which outcomes have a part. One that inherits a base twice has its parts twice, and counts
    /// once.
    struct Holders {
        position: usize,
        count: usize,
        last: Option<usize>,
    }
    let address = |resolved: &ResolvedPart| std::ptr::from_ref::<Part>(resolved.part);
    let earlier: FxHashSet<*const Part> = before.parts.iter().map(address).collect();
    let total: f64 = outcomes.iter().map(|arm| f64::from(arm.weight)).sum();
    let mut parts: Vec<ResolvedPart> = Vec::new();
    let mut holders: FxHashMap<*const Part, Holders> = FxHashMap::default();
    for (index, outcome) in outcomes.iter().enumerate() {
        let mut ranks = Ranks::default();
        for part in &outcome.value.parts {
            let mut alternative = part.alternative;
            if !earlier.contains(&address(part)) {
                let rank = ranks.of(part);
                alternative = Some(Alternative { choice, rank });
            }
            let holders = holders.entry(address(part)).or_insert_with(|| {
                parts.push(ResolvedPart {
                    share: 0.0,
                    alternative,
                    ..part.clone()
                });
                Holders {
                    position: parts.len() - 1,
                    count: 0,
                    last: None,
                }
            });
            if holders.last.replace(index) != Some(index) {
                holders.count += 1;
                let merged = &mut parts[holders.position];
                merged.share += part.share * f64::from(outcome.weight) / total;
                merged.varies |= part.varies;
            }
        }
    }
    for part in &mut parts {
        part.varies |= holders[&address(part)].count < outcomes.len();
        if !part.varies {
            part.share = 1.0;
            part.alternative = None;
        }
    }
    parts
}

/// Numbers the parts that one arm adds, slot by slot. The alternatives of a choice within the arm
/// share a number.
#[derive(Default)]
struct Ranks {
    next: FxHashMap<&'static str, usize>,
    of_inner: FxHashMap<(&'static str, Alternative), usize>,
}

impl Ranks {
    fn of(&mut self, resolved: &ResolvedPart) -> usize {
        let slot = resolved.part.slot.name();
        let next = self.next.entry(slot).or_default();
        let mut take_next = || {
            *next += 1;
            *next - 1
        };
        match resolved.alternative {
            Some(inner) => *self.of_inner.entry((slot, inner)).or_insert_with(take_next),
            None => take_next(),
        }
    }
}

/// The values that the outcomes give a field.
fn choice_between(outcomes: &[Weighted<Resolved>], field: &Field) -> Value {
    let choice = distinct_choice(outcomes.iter().map(|outcome| Weighted {
        weight: outcome.weight,
        value: outcome.value.get(field).unwrap_or(&Value::Unset),
    }));
    if depth_of(&choice) <= DEEPEST_CHOICE {
        return choice;
    }
    let mut leaves = Vec::new();
    flatten(&choice, FLATTENED_TOTAL, &mut leaves);
    distinct_choice(leaves)
}

/// A choice in which equal values are one option.
fn distinct_choice<'v>(values: impl IntoIterator<Item = Weighted<&'v Value>>) -> Value {
    let mut options: Vec<Weighted<Value>> = Vec::new();
    let mut positions = Positions::default();
    for Weighted { weight, value } in values {
        match positions.update(&options, |option| &option.value, value) {
            Some(known) => options[known].weight = options[known].weight.saturating_add(weight),
            None => options.push(Weighted {
                weight,
                value: value.clone(),
            }),
        }
    }
    Value::choice(options)
}

fn depth_of(value: &Value) -> usize {
    let Value::Choice(options) = value else {
        return 0;
    };
    let depths = options.iter().map(|option| depth_of(&option.value));
    1 + depths.max().unwrap_or(0)
}

/// Divides a weight among the values that a choice can end in. None that can fall gets less than 1.
fn flatten<'v>(value: &'v Value, weight: f64, leaves: &mut Vec<Weighted<&'v Value>>) {
    let Value::Choice(options) = value else {
        let weight = weight.round().max(1.0) as u32;
        return leaves.push(Weighted { weight, value });
    };
    let total: f64 = options.iter().map(|option| f64::from(option.weight)).sum();
    for option in Weighted::possible(options) {
        let share = weight * f64::from(option.weight) / total;
        flatten(&option.value, share, leaves);
    }
}
