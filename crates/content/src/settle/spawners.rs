//! Gives every spawner a guid of its own.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Judge;
use crate::{Diagnostic, Span, SpawnRule, Spawner, Text, codes, limits};

pub(super) fn settle(judge: &mut Judge, spawners: &mut [Spawner]) {
    derive_guids(judge, spawners);
    judge.diagnostics.extend(
        spawners
            .iter_mut()
            .filter_map(|spawner| spawner.rule.order_delays(spawner.span)),
    );
    // For each guid, one spawner of each place that has it; the first keeps the guid.
    let mut holders: FxHashMap<&Text, SmallVec<[usize; 1]>> = FxHashMap::default();
    let mut ranks = FxHashMap::default();
    let mut renamed = Vec::new();
    for (position, spawner) in spawners.iter().enumerate() {
        let Spawner {
            guid,
            place,
            rule,
            span,
        } = spawner;
        if !judge.admits(position, "the spawner", *place, *span)
            || !is_within_limit(judge, position, rule, *span)
        {
            continue;
        }
        let held = holders.entry(guid).or_default();
        if held
            .first()
            .is_some_and(|&first| judge.overrides(*span, spawners[first].span))
        {
            for earlier in held.drain(..) {
                ranks.remove(&(guid, spawners[earlier].place));
                judge.leave_out(earlier, "overridden", spawners[earlier].span);
            }
        }
        let rank = *ranks.entry((guid, *place)).or_insert(held.len());
        if let Some(holder) = held.get_mut(rank) {
            let replaced = std::mem::replace(holder, position);
            report_repeat(judge, spawner, &spawners[replaced], "this one is replaced");
            judge.leave_out(replaced, "duplicate", spawners[replaced].span);
        } else {
            if let Some(&first) = held.first() {
                report_repeat(
                    judge,
                    spawner,
                    &spawners[first],
                    "the server deletes this one; shardwright keeps both",
                );
            }
            held.push(position);
        }
        if rank > 0 {
            renamed.push(position);
        }
    }
    drop(holders);
    for position in renamed {
        let Spawner { guid, place, .. } = &mut spawners[position];
        *guid = Spawner::guid_of(&format!("{guid}:{}", Spawner::guid_at(*place, 0)));
    }
}

fn derive_guids(judge: &Judge, spawners: &mut [Spawner]) {
    let mut unnamed = FxHashMap::default();
    for spawner in spawners {
        if spawner.guid.is_empty() {
            let earlier = unnamed
                .entry((judge.settings.source_of(spawner.span), spawner.place))
                .or_insert(0);
            spawner.guid = Spawner::guid_at(spawner.place, *earlier);
            *earlier += 1;
        } else if spawner.guid.bytes().any(|byte| byte.is_ascii_uppercase()) {
            spawner.guid = spawner.guid.to_ascii_lowercase().into();
        }
    }
}

fn report_repeat(judge: &mut Judge, spawner: &Spawner, earlier: &Spawner, fate: &str) {
    let (name, other, at) = (
        &spawner.rule.name,
        &earlier.rule.name,
        judge.describe(earlier.place),
    );
    let message = format!(
        "spawner `{name}` has the id {} of `{other}` at {at}",
        spawner.guid
    );
    let fault = Diagnostic::new(codes::SPAWNER_DUPLICATE_GUID, spawner.span, message);
    judge
        .diagnostics
        .push(fault.with_related(earlier.span, fate));
}

/// Whether a spawner's count is within the limit. One that is not is reported and left out.
pub(super) fn is_within_limit(
    judge: &mut Judge,
    position: usize,
    rule: &SpawnRule,
    span: Span,
) -> bool {
    let (count, limit) = (rule.capacity(), limits::COUNT);
    if count > limit.into() {
        let message = format!(
            "spawner `{}` has a count of {count}, past the limit of {limit}",
            rule.name
        );
        judge
            .diagnostics
            .push(Diagnostic::new(codes::LIMIT_EXCEEDED, span, message));
        judge.leave_out(position, "past a limit", span);
    }
    count <= limit.into()
}
