//! Gives every spawner a guid of its own.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Marks;
use crate::{Cure, Diagnostic, Place, Severity, Span, SpawnRule, Spawner, Text, codes, limits};

pub(super) fn settle(marks: &mut Marks, spawners: &mut [Spawner]) {
    derive_guids(marks, spawners);
    for spawner in spawners.iter_mut() {
        marks
            .diagnostics
            .extend(spawner.rule.order_delays(spawner.span));
    }
    // People copy a spawner with its guid and move it. Both are kept, and the copy gets a guid
    // made of the shared one and its place.
    for position in find_copies(marks, spawners) {
        let Spawner { guid, place, .. } = &mut spawners[position];
        *guid = Spawner::guid_of(&format!("{guid}:{}", Spawner::guid_at(*place, 0)));
    }
}

/// Marks the spawners that a later one replaces, and gives those that share their guid with a
/// spawner in another place.
fn find_copies(marks: &mut Marks, spawners: &[Spawner]) -> Vec<usize> {
    // For each guid, the spawner that counts at each of its places. The first keeps the guid.
    let mut by_guid: FxHashMap<&Text, SmallVec<[usize; 1]>> = FxHashMap::default();
    // Where in that list each place is.
    let mut ranks: FxHashMap<(&Text, Place), usize> = FxHashMap::default();
    let mut copies = Vec::new();
    for (position, spawner) in spawners.iter().enumerate() {
        let Spawner {
            guid,
            place,
            rule,
            span,
        } = spawner;
        if !marks.check_bounds(position, "the spawner", *place, *span)
            || !check_count(marks, position, rule, *span)
        {
            continue;
        }
        let sharing = by_guid.entry(guid).or_default();
        if sharing
            .first()
            .is_some_and(|&first| marks.overrides(*span, spawners[first].span))
        {
            for earlier in sharing.drain(..) {
                ranks.remove(&(guid, spawners[earlier].place));
                marks.leave_out(earlier, "overridden", spawners[earlier].span);
            }
        }

        let rank = *ranks.entry((guid, *place)).or_insert(sharing.len());
        if let Some(in_same_place) = sharing.get_mut(rank) {
            let replaced = std::mem::replace(in_same_place, position);
            report_shared_guid(marks, spawner, &spawners[replaced], "this one is replaced");
            marks.leave_out(replaced, "duplicate", spawners[replaced].span);
        } else {
            if let Some(&first) = sharing.first() {
                let fate = "the server deletes this one; shardwright keeps both";
                report_shared_guid(marks, spawner, &spawners[first], fate);
            }
            sharing.push(position);
        }
        if rank > 0 {
            copies.push(position);
        }
    }
    copies
}

fn derive_guids(marks: &Marks, spawners: &mut [Spawner]) {
    let mut counts_without_guid = FxHashMap::default();
    for spawner in spawners {
        if spawner.guid.is_empty() {
            let source = marks.settings.source_of(spawner.span);
            let earlier = counts_without_guid
                .entry((source, spawner.place))
                .or_insert(0);
            spawner.guid = Spawner::guid_at(spawner.place, *earlier);
            *earlier += 1;
        } else if spawner.guid.bytes().any(|byte| byte.is_ascii_uppercase()) {
            spawner.guid = spawner.guid.to_ascii_lowercase().into();
        }
    }
}

fn report_shared_guid(marks: &mut Marks, spawner: &Spawner, earlier: &Spawner, fate: &str) {
    let message = format!(
        "spawner `{}` has the id {} of `{}` at {}",
        spawner.rule.name,
        spawner.guid,
        earlier.rule.name,
        marks.describe(earlier.place)
    );
    let mut diagnostic = Diagnostic::new(codes::SPAWNER_DUPLICATE_GUID, spawner.span, message);
    let renewal = Cure::RenewId(spawner.span);
    if spawner.place != earlier.place {
        let diagnostic = diagnostic.with_related(earlier.span, fate);
        return marks.report(diagnostic.with_remedy(renewal.surely()));
    }
    // A plain copy takes the place of its original, and nothing is lost.
    if spawner.rule.makes_the_same_as(&earlier.rule) {
        diagnostic = diagnostic.with_severity(Severity::Note);
    } else {
        diagnostic = diagnostic.with_remedy(renewal.perhaps());
    }
    marks.report_copy(diagnostic, earlier.span, fate);
}

/// Whether a spawner's count is within the limit. One that is not is reported and left out.
pub(super) fn check_count(
    marks: &mut Marks,
    position: usize,
    rule: &SpawnRule,
    span: Span,
) -> bool {
    let count = rule.capacity();
    if count <= limits::COUNT.into() {
        return true;
    }
    let message = format!(
        "spawner `{}` has a count of {count}, past the limit of {}",
        rule.name,
        limits::COUNT
    );
    marks.report(Diagnostic::new(codes::LIMIT_EXCEEDED, span, message));
    marks.leave_out(position, "past a limit", span);
    false
}
