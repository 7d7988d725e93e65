//! What ModernUO's spawner JSON can say.

use shardwright_content::{SpawnArea, SpawnRule, Trigger};
use shardwright_servers::POSITION_MODES;

use super::{WIDEST, clear_floor, plain_entries, run_on_timer};
use crate::aspect::Aspect;
use crate::canonical::TriggerNames;
use crate::losses::Fitting;

/// Takes a rule with one pool of class names.
pub(super) fn fit(rule: &mut SpawnRule, fitting: &mut Fitting) {
    if rule.min_delay > rule.max_delay {
        std::mem::swap(&mut rule.min_delay, &mut rule.max_delay);
        fitting.lose(
            Aspect::Delays,
            "delays that are the wrong way round are swapped",
        );
    }
    if rule.name.is_empty() {
        rule.name = SpawnRule::default().name;
        fitting.lose(Aspect::Name, "an empty name becomes `Spawner`");
    }
    clear_floor(rule, fitting);
    fit_trigger(rule, fitting);
    fit_limits(rule, fitting);
    fit_properties(rule, fitting);
    plain_entries::fit(rule, fitting);
}

fn fit_trigger(rule: &mut SpawnRule, fitting: &mut Fitting) {
    let Trigger::Proximity(range) = &mut rule.trigger else {
        return;
    };
    let what = "a trigger's range is brought to between 1 and 65535";
    fitting.set(Aspect::Trigger, range, (*range).clamp(1, WIDEST), what);
    // A spawner is of one kind only: that of a region, or that with a trigger.
    if let SpawnArea::Region(_) = rule.area {
        run_on_timer(rule, fitting);
    }
}

/// The server takes 0 in these for "not set".
fn fit_limits(rule: &mut SpawnRule, fitting: &mut Fitting) {
    if rule.walking_range == Some(0) && rule.area == SpawnArea::Around(0) {
        rule.walking_range = None;
    }
    let walking_range = rule.walking_range.filter(is_positive_integer);
    let what = "a walking range of 0 becomes the home range";
    fitting.set(
        Aspect::WalkingRange,
        &mut rule.walking_range,
        walking_range,
        what,
    );
    let attempts = rule.max_attempts.filter(is_positive_integer);
    let what = "the number of tiles to try is left out";
    fitting.set(Aspect::MaxAttempts, &mut rule.max_attempts, attempts, what);
}

fn is_positive_integer(number: &u32) -> bool {
    (1..=i32::MAX as u32).contains(number)
}

fn fit_properties(rule: &mut SpawnRule, fitting: &mut Fitting) {
    let names = TriggerNames::MODERNUO;
    let is_triggered = rule.trigger != Trigger::Timer;
    if is_triggered {
        names.apply(&mut rule.properties);
    }
    fitting.keep(&mut rule.properties, |name, value| match name {
        "spawnPositionMode" => POSITION_MODES
            .iter()
            .any(|mode| mode.eq_ignore_ascii_case(value)),
        _ if name == names.message => is_triggered && !value.is_empty(),
        _ if name == names.instant => is_triggered && matches!(value, "true" | "false"),
        _ => false,
    });
}
