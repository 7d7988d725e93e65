//! Joining a run's settings, other than its sources, with those that its world remembers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use shardwright_content::Content;
use shardwright_text::resolve_path;

use super::relocation::Relocation;
use super::stored::StoredSettings;
use crate::settings::{has_name, unknown_set};
use crate::{Error, Settings};

/// The settings that a world remembers, without its sources.
pub(super) fn remembered(stored: &StoredSettings, seed: u64, relocation: &Relocation) -> Settings {
    Settings {
        client: stored
            .client
            .as_ref()
            .map(|client| relocation.resolve(&client.to_path())),
        era: stored.era,
        sets: stored.sets.clone(),
        unset: stored.unset.clone(),
        exclude: stored.exclude.clone(),
        encoding: stored.encoding.clone(),
        aliases: stored.aliases.clone(),
        seed: Some(seed),
        ..Settings::default()
    }
}

/// A run's settings, with the remembered ones filling in what it leaves unset.
pub(super) fn join(
    named: &Settings,
    mut remembered: Settings,
    stored: &StoredSettings,
) -> Settings {
    // Aliases are one table: naming any replaces them all.
    if !named.aliases.is_empty() || named.unset.contains("aliases") {
        remembered.aliases = BTreeMap::new();
    }
    // A list in shard.toml is the whole list, and deleting it from the file empties it.
    if let Some(listed) = named.listed {
        if listed.sets || stored.sets_are_listed {
            remembered.sets.clear();
        }
        if listed.unset || stored.unset_is_listed {
            remembered.unset.clear();
        }
        if listed.exclude || stored.exclude_is_listed {
            remembered.exclude.clear();
        }
    }
    let named = Settings {
        exclude: named.patterns_to_exclude(),
        ..named.clone()
    };
    named.or(remembered)
}

/// Whether two settings read the same sources differently enough to switch whole files on or off.
pub(super) fn select_differently(old: &Settings, new: &Settings) -> bool {
    old.era != new.era || old.sets != new.sets || sets_off(old) != sets_off(new)
}

fn sets_off(settings: &Settings) -> BTreeSet<String> {
    settings.sets_turned_off().cloned().collect()
}

/// Fails if a run trades a remembered set for a name that is none, as a typo in `shard.toml` does.
pub(super) fn refuse_mistyped_set(
    old: &Settings,
    new: &Settings,
    content: &Content,
) -> Result<(), Error> {
    let Some(dropped) = old
        .sets
        .iter()
        .find(|set| !has_name(&new.sets, set) && !has_name(&new.unset, set))
    else {
        return Ok(());
    };
    let mut added = new.sets.iter().filter(|set| !has_name(&old.sets, set));
    match added.find_map(|set| unknown_set(set, content)) {
        Some(cause) if unknown_set(dropped, content).is_none() => Err(Error::Settings(format!(
            "shard.toml no longer lists the set `{dropped}`, and {cause}"
        ))),
        _ => Ok(()),
    }
}

/// How the settings of a run differ from the remembered ones, in phrases.
pub(super) fn describe_changes(old: &Settings, new: &Settings) -> Vec<String> {
    let mut changes = Vec::new();
    for set in new.sets.iter().filter(|set| !has_name(&old.sets, set)) {
        changes.push(format!("turned on the set `{set}`"));
    }
    for set in new
        .sets_turned_off()
        .filter(|set| !has_name(&old.unset, set))
    {
        changes.push(format!("turned off the set `{set}`"));
    }
    for set in old.sets.iter().chain(&old.unset) {
        if !has_name(&new.sets, set) && !has_name(&new.unset, set) {
            changes.push(format!(
                "dropped the choice of the set `{set}`, which shard.toml does not list"
            ));
        }
    }
    for pattern in new.exclude.difference(&old.exclude) {
        changes.push(format!("excluded `{pattern}`"));
    }
    for pattern in old.exclude.difference(&new.exclude) {
        changes.push(format!("no longer excludes `{pattern}`"));
    }

    let client = |settings: &Settings| {
        let folder = settings.client.as_deref();
        folder.map(|folder| resolve_client(folder).display().to_string())
    };
    let era = |settings: &Settings| settings.era.map(|era| era.to_string());
    let seed = |settings: &Settings| settings.seed.map(|seed| seed.to_string());
    for (name, old, new) in [
        ("client", client(old), client(new)),
        ("era", era(old), era(new)),
        ("encoding", old.encoding.clone(), new.encoding.clone()),
        ("seed", seed(old), seed(new)),
    ] {
        match new {
            _ if new == old => {}
            Some(value) => changes.push(format!("set the {name} to {value}")),
            None => changes.push(format!("unset the {name}")),
        }
    }
    if old.aliases != new.aliases {
        changes.push("changed the aliases".to_owned());
    }
    changes
}

/// The client's folder as a world stores it. One that is remembered from another system stays as
/// it is.
pub(super) fn resolve_client(folder: &Path) -> std::path::PathBuf {
    if folder.exists() {
        resolve_path(folder)
    } else {
        folder.to_owned()
    }
}
