//! Entries for the servers' own spawners, which take a class, its arguments and plain properties.

use shardwright_content::{SpawnEntry, SpawnRule, Target};
use shardwright_formats::print::xml_spawner::SPEC;

use super::xml::{compose_spec, words};
use crate::aspect::Aspect;
use crate::canonical::property;
use crate::fit::classes::Naming;
use crate::losses::Fitting;

const ARGUMENTS: &str = "parameters";
const SETTINGS: &str = "properties";

/// Takes away what only XmlSpawner understands.
pub(super) fn fit(rule: &mut SpawnRule, fitting: &mut Fitting) {
    for pool in &mut rule.pools {
        pool.entries
            .retain_mut(|entry| fit_entry(entry, &mut fitting.at(entry.span)));
    }
}

/// It is false for an entry that is left out.
fn fit_entry(entry: &mut SpawnEntry, fitting: &mut Fitting) -> bool {
    if let Target::Opaque(_) = entry.target {
        fitting.lose(
            Aspect::Entries,
            "an entry that only its own server can run is left out",
        );
        return false;
    }
    let plain = compose_spec(&entry.target.to_string(), &entry.properties);
    let specs = entry.properties.extract_if(.., |(name, _)| name == SPEC);
    for (_, spec) in specs.filter(|(_, spec)| *spec != plain) {
        let what = if spec.contains('{') {
            "an entry's `{RND…}` and other `{…}` arguments are left out"
        } else {
            "an XmlSpawner entry keeps only its class, its arguments and its plain properties"
        };
        fitting.lose(Aspect::property(SPEC), what);
    }
    fitting.keep_of_entry(&mut entry.properties, |name, value| {
        matches!(name, ARGUMENTS | SETTINGS) && !value.is_empty()
    });
    true
}

/// For entries that are spelt as XmlSpawner's, in which a `/` or a `,` in a word means more.
pub(super) fn keep_plain_specs(rule: &mut SpawnRule, fitting: &mut Fitting) {
    for entry in rule.pools.iter_mut().flat_map(|pool| &mut pool.entries) {
        let plain = compose_spec(&entry.target.to_string(), &entry.properties);
        if property(&entry.properties, SPEC).is_some_and(|spec| *spec != plain) {
            entry.properties.clear();
            let what = "arguments and properties that the file cannot spell are left out";
            fitting.at(entry.span).lose(Aspect::EntryProperties, what);
        }
    }
}

/// For a server that spawns nothing at all for an entry of which one word is wrong.
pub(super) fn keep_what_classes_take(rule: &mut SpawnRule, naming: Naming, fitting: &mut Fitting) {
    for entry in rule.pools.iter_mut().flat_map(|pool| &mut pool.entries) {
        if entry.properties.is_empty() {
            continue;
        }
        let fitting = &mut fitting.at(entry.span);
        let name = entry.target.to_string();
        let class = naming.base_of_written(&name).unwrap_or(&name);
        let count = property(&entry.properties, ARGUMENTS).map_or(0, |all| words(all).len());
        if count > 0 && !naming.server.takes_arguments(class, count) {
            entry.properties.retain(|(name, _)| name != ARGUMENTS);
            let what = "arguments that the server's class does not take are left out";
            fitting.lose(Aspect::EntryProperties, what);
        }
        let Some(settings) = property(&entry.properties, SETTINGS).cloned() else {
            continue;
        };
        let all = words(&settings);
        let pairs = all.chunks(2);
        let taken = pairs.filter(|pair| naming.server.can_set(class, pair[0]));
        let taken: Vec<String> = taken.flatten().map(|word| quoted(word)).collect();
        if taken.len() < all.len() {
            entry.properties.retain(|(name, _)| name != SETTINGS);
            if !taken.is_empty() {
                let settings = taken.join(" ").into();
                entry.properties.push((SETTINGS.into(), settings));
            }
            let what = "a property that the server's class does not have is left out";
            fitting.lose(Aspect::EntryProperties, what);
        }
    }
}

fn quoted(word: &str) -> String {
    if word.is_empty() || word.contains(' ') {
        format!("\"{word}\"")
    } else {
        word.to_owned()
    }
}
