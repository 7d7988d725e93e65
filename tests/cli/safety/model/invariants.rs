//! What must be true after a run. Each check says only what the manual promises, and where the
//! manual leaves a choice, accepts either outcome.

use std::collections::BTreeSet;

use serde_json::Value;

use super::project::{File, Kind, Object, Project};
use crate::safety::world::{Entity, Tile, World};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Invariant {
    CommandsSucceed,
    DoorKeepsItsLock,
    NoOtherDoorGainsALock,
    SpawnerKeepsItsCreatures,
    WhatIsStillDeclaredStays,
    DoubtHolds,
    WhatPeopleDidStays,
    WorldEqualsAFreshOne,
    WorldHasWhatTheModelHas,
    SecondRunChangesNothing,
    DryRunTellsTheTruth,
    UndoRestores,
}

#[derive(Debug)]
pub struct Violation {
    pub invariant: Invariant,
    pub detail: String,
}

pub type Verdict<T = ()> = Result<T, Violation>;

impl Invariant {
    pub fn violated<T>(self, detail: String) -> Verdict<T> {
        Err(Violation {
            invariant: self,
            detail,
        })
    }

    pub fn requires_equal(self, expected: &World, actual: &World) -> Verdict {
        if expected == actual {
            return Ok(());
        }
        self.violated(expected.differences(actual))
    }
}

/// The keys that tell what has happened to an entity, and not what its file says.
const STATE: [&str; 4] = ["door_locked", "door_lock_id", "spawned", "next_spawn"];

fn as_declared(entity: &Entity) -> Entity {
    entity.without(&STATE).without(&["line"])
}

/// One run of `generate`.
pub struct Run<'a> {
    pub project: &'a Project,
    pub before: &'a World,
    pub after: &'a World,
}

impl Run<'_> {
    /// A spawner that is still there has its oldest creatures, as far as its cap allows.
    pub fn spawners_keep_their_creatures(&self) -> Verdict {
        for old in self.before.all("spawner") {
            let Some((file, object)) = self.project.wanted_from(old.tile()) else {
                continue;
            };
            if !self.is_same_spawner(old, file, object) || self.is_out_of_sight(old, file) {
                continue;
            }
            let mut expected = self.before.creatures_of(old);
            // An unreadable file holds an empty spawner only if that file placed it.
            if expected.is_empty() && self.project.is_in_doubt(file) {
                continue;
            }
            expected.truncate(object.cap);
            let actual = self.after.creatures_of(old);
            let is_there = self.after.get(old.serial()).is_some();
            if !is_there || !expected.iter().all(|serial| actual.contains(serial)) {
                return Invariant::SpawnerKeepsItsCreatures.violated(format!(
                    "{old}\nshould keep {expected:?}, and has {actual:?}"
                ));
            }
        }
        Ok(())
    }

    fn is_same_spawner(&self, old: &Entity, file: &File, object: &Object) -> bool {
        if old.tile() == object.tile || file.format.names_spawners() {
            return true;
        }
        // Otherwise it must be the only one that left its tile in that file, and the only one
        // that came to a new tile.
        let tiles_now: BTreeSet<Tile> = file
            .objects
            .iter()
            .filter(|object| object.kind == Kind::Spawner)
            .map(|object| object.tile)
            .collect();
        let tiles_before: BTreeSet<Tile> = self
            .before
            .all("spawner")
            .into_iter()
            .filter(|spawner| self.project.placed(file, spawner))
            .map(Entity::tile)
            .collect();
        self.project.is_sound()
            && self.before.at("spawner", object.tile).is_none()
            && tiles_before.difference(&tiles_now).eq([&old.tile()])
            && tiles_now.difference(&tiles_before).eq([&object.tile])
    }

    /// Whether it went into a source that was emptied before any run could see it there.
    fn is_out_of_sight(&self, old: &Entity, file: &File) -> bool {
        self.project.sources[file.source].is_emptied && !self.project.placed(file, old)
    }

    /// An object that was not moved is still there, and a door still has its serial.
    pub fn what_is_still_declared_stays(&self) -> Verdict {
        for old in self.before.entities().filter(|old| old.is_declared()) {
            let Some((file, object)) = self.project.wanted_from(old.tile()) else {
                continue;
            };
            // What was pasted where it cannot be read is held only if it has something to lose.
            let may_go = self.project.is_in_doubt(file)
                && !self.project.placed(file, old)
                && old.lock().is_none();
            if object.tile != old.tile() || may_go || self.is_out_of_sight(old, file) {
                continue;
            }
            let stays = self
                .after
                .at(old.text("kind"), old.tile())
                .is_some_and(|new| !old.is("door") || new.serial() == old.serial());
            if !stays {
                return Invariant::WhatIsStillDeclaredStays.violated(format!("gone: {old}"));
            }
        }
        Ok(())
    }

    /// What a broken file or an emptied source placed is neither changed nor removed, unless the
    /// file's mistakes are old ones and the object was edited on purpose.
    pub fn doubt_holds(&self) -> Verdict {
        let project = self.project;
        for file in project
            .files
            .iter()
            .filter(|file| project.is_in_doubt(file))
        {
            for old in self.before.entities() {
                // Another file may have taken it over, and then speaks for it.
                let is_elsewhere = project
                    .wanted_from(old.tile())
                    .is_some_and(|(home, _)| home.name != file.name);
                if !project.placed(file, old) || is_elsewhere {
                    continue;
                }
                let is_edited = project.wanted_from(old.tile()).is_none_or(|(_, object)| {
                    object.tile != old.tile() || old.0["z"] != object.z || old.is("spawner")
                });
                if is_edited && project.has_only_old_slips(file) {
                    continue;
                }
                // A source that is known at a new place takes what it placed along.
                let held = |entity: &Entity| as_declared(entity).without(&["source"]);
                let new = self.after.get(old.serial());
                if new.map(held) != Some(held(old)) {
                    let new = new.map_or("nothing".to_owned(), Entity::to_string);
                    return Invariant::DoubtHolds.violated(format!("{old}\nbecame {new}"));
                }
            }
        }
        Ok(())
    }

    /// The dry run listed what the run then did, with the same counts.
    pub fn dry_run_told_the_truth(&self, dry: &[Value], real: &[Value]) -> Verdict {
        let lie = |detail| Invariant::DryRunTellsTheTruth.violated(detail);
        let (changes, steps): (Vec<&Value>, Vec<&Value>) =
            dry.iter().partition(|record| record["change"].is_string());
        if !steps.iter().copied().eq(real) {
            return lie(format!("foretold {steps:?}\nbut did {real:?}"));
        }
        let mut listed = BTreeSet::new();
        for change in changes {
            let serial = change["serial"].as_u64().unwrap();
            listed.insert(serial);
            let old = self.before.get(serial);
            let new = self.after.get(serial);
            let (happened, shown) = match (old, new) {
                (None, Some(new)) => ("add", new),
                (Some(_), Some(new)) => ("change", new),
                (Some(old), None) => ("remove", old),
                (None, None) => return lie(format!("no such entity: {change}")),
            };
            let is_right = |key: &str, actual: Option<&Entity>| match change.get(key) {
                Some(told) => Some(as_declared(&Entity(told.clone()))) == actual.map(as_declared),
                None => true,
            };
            let has_place = ["kind", "facet", "x", "y", "z"]
                .iter()
                .all(|key| change[key] == shown.0[key]);
            let has_sides = is_right("old", old) && is_right("new", new);
            if change["change"] != happened || !has_place || !has_sides {
                return lie(format!("foretold {change}\nbut did {happened} {shown}"));
            }
        }
        for entity in self.before.entities().chain(self.after.entities()) {
            let looks = |world: &World| {
                let entity = world.get(entity.serial())?;
                Some(as_declared(entity).without(&["source", "file"]))
            };
            // Creatures need no record of their own when their spawner has one.
            let spawner = entity.0["spawner"].as_u64();
            let is_listed = listed.contains(&entity.serial())
                || spawner.is_some_and(|spawner| listed.contains(&spawner));
            if !is_listed && looks(self.before) != looks(self.after) {
                return lie(format!("changed and not listed: {entity}"));
            }
        }
        Ok(())
    }
}

/// Players, keys and added things are as they were.
pub fn what_people_made_stays(before: &World, after: &World) -> Verdict {
    for old in before.entities() {
        if old.text("step").is_empty() && after.get(old.serial()) != Some(old) {
            return Invariant::WhatPeopleDidStays.violated(format!("gone or changed: {old}"));
        }
    }
    Ok(())
}

/// The same files place the same things, and each spawner is as full, whatever came before.
pub fn world_equals_a_fresh_one(world: &World, fresh: &World) -> Verdict {
    let outline = |world: &World| {
        let mut lines: Vec<String> = world
            .entities()
            .filter(|entity| entity.is_declared())
            .map(|entity| {
                let creatures = world.creatures_of(entity).len();
                let entity = entity.without(&STATE).without(&["serial"]);
                let mut record = entity.0;
                record.sort_all_objects();
                format!("{record} with {creatures} creatures")
            })
            .collect();
        lines.push(format!("{} placed in all", lines.len()));
        lines.push(format!("{} creatures in all", spawned(world)));
        BTreeSet::from_iter(lines)
    };
    let actual = outline(world);
    let expected = outline(fresh);
    if actual == expected {
        return Ok(());
    }
    let missing = expected
        .difference(&actual)
        .map(|line| format!("- {line}\n"));
    let extra = actual
        .difference(&expected)
        .map(|line| format!("+ {line}\n"));
    Invariant::WorldEqualsAFreshOne.violated(missing.chain(extra).collect())
}

fn spawned(world: &World) -> usize {
    world
        .entities()
        .filter(|entity| entity.text("step") == "spawn")
        .count()
}

/// Two worlds could agree by both being empty, so the model has its own say.
pub fn world_has_what_the_model_has(world: &World, project: &Project) -> Verdict {
    for (file, object) in project.wanted() {
        let kind = format!("{:?}", object.kind).to_lowercase();
        let is_placed = world.entities().any(|entity| {
            entity.is(&kind)
                && entity.tile() == object.tile
                && (object.kind != Kind::Spawner || world.creatures_of(entity).len() == object.cap)
        });
        if !is_placed {
            return Invariant::WorldHasWhatTheModelHas
                .violated(format!("{object:?} of {}", file.path()));
        }
    }
    Ok(())
}

/// After people have been at work, an undo restores all that files placed and revives nobody.
pub fn undo_restores_around_people(
    before_run: &World,
    undone: &World,
    killed: &BTreeSet<u64>,
) -> Verdict {
    if let Some(revived) = killed.iter().find_map(|serial| undone.get(*serial)) {
        return Invariant::WhatPeopleDidStays.violated(format!("alive again: {revived}"));
    }
    let generated = |world: &World| {
        let entities = world
            .entities()
            .filter(|entity| !entity.text("step").is_empty() && !killed.contains(&entity.serial()));
        World::of(entities.map(|entity| as_declared(entity).0).collect())
    };
    Invariant::UndoRestores.requires_equal(&generated(before_run), &generated(undone))
}
