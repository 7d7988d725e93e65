//! What an XmlSpawner point can say.

use shardwright_content::{
    Floor, Place, Pool, Properties, Rect, SpawnArea, SpawnEntry, SpawnRule, Spawner, Target,
    Trigger,
};
use shardwright_formats::print::xml_can_hold;
use shardwright_formats::print::xml_spawner::{self, CENTRE_Z, SPEC};

use super::{RANGE_IS_CUT, WIDEST, clear_floor, half_longer_side, set_walking_range};
use crate::aspect::Aspect;
use crate::canonical::{TriggerNames, property, simplify_pool};
use crate::fit::text::{clean, cleaned};
use crate::losses::Fitting;

/// The walking range in a region, whose size is not looked at.
const RANGE_IN_A_REGION: u32 = 5;

/// Takes a spawner with one pool of class names, and at most one rectangle.
pub(super) fn fit(Spawner { place, rule, .. }: &mut Spawner, fitting: &mut Fitting) {
    clean(Aspect::Name, &mut rule.name, xml_can_hold, fitting);
    if let Trigger::Proximity(range) = &mut rule.trigger {
        fitting.set(Aspect::Trigger, range, WIDEST.min(*range), RANGE_IS_CUT);
    }
    fit_area(*place, rule, fitting);

    let is_on_the_ground = rule.floor == Floor::Lowest
        && place.z == 0
        && property(&rule.properties, CENTRE_Z).is_some_and(|z| xml_spawner::is_on_the_ground(z));
    if !is_on_the_ground {
        clear_floor(rule, fitting);
    }
    TriggerNames::XML_SPAWNER.apply(&mut rule.properties);
    fitting.keep(&mut rule.properties, |name, value| match name {
        CENTRE_Z => is_on_the_ground,
        _ => is_writable(value) && xml_spawner::keeps_element(name, value, rule.trigger),
    });
    // The reader adds this one last.
    rule.properties.sort_by_key(|(name, _)| name == CENTRE_Z);

    let first_wave = property(&rule.properties, "SequentialSpawning");
    let has_waves = first_wave.is_some_and(|wave| !wave.starts_with('-'));
    for pool in &mut rule.pools {
        pool.entries
            .retain_mut(|entry| fit_entry(entry, has_waves, &mut fitting.at(entry.span)));
        use_caps_as_weights(pool, fitting);
    }
}

fn is_writable(text: &str) -> bool {
    !text.is_empty() && cleaned(text, xml_can_hold) == text
}

/// Every point has a walking range, and a square around it is read as a home range.
fn fit_area(centre: Place, rule: &mut SpawnRule, fitting: &mut Fitting) {
    let usual_range = match &mut rule.area {
        SpawnArea::Around(range) => *rule.walking_range.get_or_insert(*range),
        SpawnArea::Region(name) => {
            clean(Aspect::Area, name, xml_can_hold, fitting);
            if name.is_empty() {
                rule.area = SpawnArea::Around(0);
            }
            RANGE_IN_A_REGION
        }
        SpawnArea::Within { bounds, .. } => {
            let rect = bounds[0].rect;
            let range = half_longer_side(rect);
            if rect == Rect::around(centre.x, centre.y, range) {
                rule.area = SpawnArea::Around(range);
            }
            range
        }
    };
    match &mut rule.walking_range {
        Some(range) => fitting.set(
            Aspect::WalkingRange,
            range,
            WIDEST.min(*range),
            RANGE_IS_CUT,
        ),
        None => set_walking_range(rule, usual_range.min(WIDEST), fitting),
    }
}

/// An entry has one number, `MX`, which is both its cap and its weight.
fn use_caps_as_weights(pool: &mut Pool, fitting: &mut Fitting) {
    let mut before = pool.clone();
    simplify_pool(&mut before);
    for entry in &mut pool.entries {
        if entry.weight == Some(0) {
            entry.cap = Some(0);
        }
        entry.weight = entry.cap;
    }
    let mut after = pool.clone();
    simplify_pool(&mut after);
    if before == after {
        return;
    }
    let Some(numbers) = weights_above_cap(&before) else {
        let what =
            "entries with caps of their own lose their weights, since XmlSpawner picks by caps";
        return fitting.lose(Aspect::Weights, what);
    };
    for (entry, number) in pool.entries.iter_mut().zip(numbers) {
        entry.weight = Some(number);
        entry.cap = Some(number);
    }
}

/// A simplified pool's weights, multiplied until none of them, as a cap, holds its entry back. There
/// are none if an entry has a cap that does.
fn weights_above_cap(pool: &Pool) -> Option<Vec<u32>> {
    let mut picked = pool.entries.iter().filter(|entry| entry.weight != Some(0));
    let least = picked.clone().filter_map(|entry| entry.weight).min()?;
    if picked.any(|entry| entry.cap != Some(pool.cap)) {
        return None;
    }
    let factor = u64::from(pool.cap.div_ceil(least));
    let weights = pool.entries.iter().map(|entry| entry.weight.unwrap_or(0));
    let numbers: Vec<u64> = weights.map(|weight| u64::from(weight) * factor).collect();
    // The server adds them up in an `int`.
    let sum = numbers
        .iter()
        .fold(0u64, |sum, number| sum.saturating_add(*number));
    i32::try_from(sum).ok()?;
    Some(numbers.into_iter().map(|number| number as u32).collect())
}

/// It is false for an entry that is left out.
fn fit_entry(entry: &mut SpawnEntry, has_waves: bool, fitting: &mut Fitting) -> bool {
    // The spec is the entry's text, which holds the class, its arguments and its properties.
    let properties = std::mem::take(&mut entry.properties).into_iter();
    let (in_spec, mut keys): (Properties, Properties) = properties
        .partition(|(name, _)| matches!(name.as_str(), SPEC | "parameters" | "properties"));
    let name = entry.target.to_string();
    let spec = match property(&in_spec, SPEC) {
        Some(spec) => spec.to_string(),
        None => compose_spec(&name, &in_spec),
    };
    let mut as_read = read_spec(&spec, &entry.target);
    if as_read.is_none() && matches!(entry.target, Target::Named(_)) {
        as_read = read_spec(&name, &entry.target);
    }
    let Some(as_read) = as_read else {
        fitting.lose(
            Aspect::Entries,
            "an entry that XmlSpawner cannot spell is left out",
        );
        return false;
    };
    let wanted = in_spec.iter().filter(|(name, _)| name != SPEC);
    if !wanted.eq(as_read.iter().filter(|(name, _)| name != SPEC)) {
        fitting.lose(
            Aspect::EntryProperties,
            "an entry's parameters and properties keep only what XmlSpawner can spell",
        );
    }
    fitting.keep_of_entry(&mut keys, |name, value| {
        xml_spawner::keeps_entry_key(name, value, has_waves)
    });
    entry.properties = [as_read, keys].concat();
    true
}

/// The properties that a spec is read as, if it is read as making `target`.
fn read_spec(spec: &str, target: &Target) -> Option<Properties> {
    let (read_target, properties) = xml_spawner::read_spec(spec)?;
    (is_writable(spec) && read_target == *target).then_some(properties)
}

/// The spec of a class with ModernUO's `parameters` and `properties`.
pub(super) fn compose_spec(class: &str, properties: &Properties) -> String {
    let mut spec = class.to_owned();
    for (name, separator) in [("parameters", ","), ("properties", "/")] {
        if let Some(text) = property(properties, name) {
            for word in words(text) {
                spec.extend([separator, word]);
            }
        }
    }
    spec
}

/// The words of a text, of which one in double quotes may hold spaces.
pub(super) fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, piece) in text.split('"').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            words.push(piece);
        } else {
            words.extend(piece.split_whitespace());
        }
    }
    words
}
