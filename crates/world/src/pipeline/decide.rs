//! Planning: what has to happen to each of a step's objects. Nothing here changes the world.

use std::cell::OnceCell;

use rayon::prelude::*;
use shardwright_content::Content;

use super::doorways::{DoorMap, Doorways};
use super::doubt::{Doubts, Gives, Hold, HoldsByFile};
use super::pairing::{self, Candidate, Clues, Partner, SAME_NEIGHBOURHOOD};
use super::{ChangeKind, Planned, Scope};
use crate::{
    Blueprint, Entity, EntityKind, KeptLock, Provenance, Serial, StandardStep, World, keys,
    spawning,
};

/// What is to happen to one planned object.
#[derive(Debug, Clone, Copy)]
pub(super) enum Action {
    /// It is outside the run's scope.
    Skip,
    /// The world does not have it.
    Add,
    /// The world has it as planned, though perhaps from another line.
    Keep(Serial),
    /// The world has it, and it differs.
    Change {
        serial: Serial,
        /// Whether it is beyond doubt the same object, so that a door's lock may go along.
        is_certain: bool,
    },
    /// The world does not have it, and it may be a slip.
    HoldAddition(Hold),
    /// The world has it, and the difference may be a slip.
    HoldChange(Serial, Hold),
}

/// Something that is not done, and why.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Held {
    pub reason: Hold,
    pub change: ChangeKind,
}

/// All that a step is to do.
#[derive(Debug, Default)]
pub(super) struct Decisions {
    /// For each planned object, in order.
    pub actions: Vec<Action>,
    /// The stored objects that are planned no more.
    pub removals: Vec<Serial>,
    /// Those that are planned no more, and stay all the same.
    pub held_removals: Vec<(Serial, Hold)>,
}

/// What a step's decisions are made from.
pub(super) struct Planner<'a> {
    pub world: &'a World,
    pub step: &'a str,
    pub scope: &'a Scope,
    /// Whether the world was empty when the run began.
    pub is_first_run: bool,
    pub content: &'a Content,
    pub doubts: &'a Doubts,
    pub doorways: &'a Doorways,
    pub files: &'a HoldsByFile,
    /// See [`FileNumbers::current_numbers`](super::files::FileNumbers::current_numbers).
    pub file_numbers: &'a [u32],
}

impl Planner<'_> {
    /// Compares a plan, whose entities have their provenance, with the step's objects in the world.
    /// What `is_unsearched` the step could not look for, so its absence from the plan means
    /// nothing.
    pub fn decide(&self, plan: &[Planned], is_unsearched: impl Fn(&Entity) -> bool) -> Decisions {
        let stored = self.stored_objects();
        let partners = if stored.is_empty() {
            vec![None; plan.len()]
        } else {
            let entities = plan.iter().map(|planned| &planned.blueprint.entity);
            let planned: Vec<Candidate> = entities
                .map(|entity| Candidate::new(entity, entity.provenance.unwrap_or_default()))
                .collect();
            let declared = OnceCell::new();
            let clues = Clues {
                files: self.files,
                held_changes: &self.world.header.doubts.held_changes,
                is_declared_doorway: &|place| {
                    declared
                        .get_or_init(|| DoorMap::declared_in(self.content))
                        .has_door_in(place)
                },
                had_door_of_other_step: &|place| {
                    self.doorways.had_door_of_other_step(place, self.step)
                },
            };
            pairing::pair(&stored, &planned, &clues)
        };

        let mut decisions = Decisions::default();
        let mut is_planned = vec![false; stored.len()];
        for (Planned { blueprint, .. }, partner) in plan.iter().zip(partners) {
            decisions.actions.push(match partner {
                Some(partner) => {
                    is_planned[partner.index] = true;
                    self.for_paired(&stored[partner.index], blueprint, partner)
                }
                None => self.for_new(&blueprint.entity),
            });
        }
        for (old, is_planned) in stored.iter().zip(is_planned).rev() {
            if is_planned || !self.scope.contains(old.place) {
                continue;
            }
            let unsearched = is_unsearched(old.entity).then_some(Hold::NotSearched);
            match self.hold_on_removal(old).or(unsearched) {
                Some(hold) => decisions.held_removals.push((old.entity.serial, hold)),
                None => decisions.removals.push(old.entity.serial),
            }
        }
        self.hold_doors_near_hidden_locks(plan, &mut decisions);
        decisions
    }

    /// The step's objects in the world.
    fn stored_objects(&self) -> Vec<Candidate<'_>> {
        // Looking through all that earlier steps have just placed would find nothing.
        if self.is_first_run {
            return Vec::new();
        }
        let entities: Vec<&Entity> = self.world.entities().collect();
        let step = self.step;
        let file_numbers = self.file_numbers;
        let candidates = entities.into_par_iter().filter_map(|entity| {
            let mut provenance = entity.provenance?;
            if entity.parent.is_some() || entity.step.as_deref() != Some(step) {
                return None;
            }
            provenance.file = provenance
                .file
                .and_then(|number| file_numbers.get(number as usize).copied());
            Some(Candidate::new(entity, provenance))
        });
        candidates.collect()
    }

    /// Holds back each new door near a locked one that an unreadable line hides. It may be that
    /// door, moved, and would stand open beside it.
    fn hold_doors_near_hidden_locks(&self, plan: &[Planned], decisions: &mut Decisions) {
        let mut hidden = Vec::new();
        for &(serial, hold) in &decisions.held_removals {
            if matches!(hold, Hold::OwnFile(_) | Hold::Namesake(_))
                && let Some(lock) = self.world.get(serial).and_then(KeptLock::of)
            {
                hidden.push((lock.doorway, hold));
            }
        }
        if hidden.is_empty() {
            return;
        }
        for (planned, action) in plan.iter().zip(&mut decisions.actions) {
            let new = &planned.blueprint.entity;
            let is_in_doubt = self
                .files
                .of(new.provenance.and_then(|from| from.file))
                .has_new_diagnostics();
            if matches!(action, Action::Add)
                && new.kind == EntityKind::Door
                && is_in_doubt
                && let Some(&(_, hold)) = hidden
                    .iter()
                    .find(|(doorway, _)| doorway.is_within(SAME_NEIGHBOURHOOD, new.place))
            {
                *action = Action::HoldAddition(hold);
            }
        }
    }

    fn for_new(&self, new: &Entity) -> Action {
        if !self.scope.contains(new.place) {
            return Action::Skip;
        }
        // Most objects that lack something are put right by a later run. These two are not: the
        // spawner would fill the wrong area, and the door should perhaps not be there at all.
        let needs = match new.kind {
            EntityKind::Spawner if names_region(new) => Gives::REGIONS,
            EntityKind::Door if new.props.flag(keys::DOOR_GENERATED) => Gives::DOOR_RULES,
            _ => return Action::Add,
        };
        match self.doubts.about(needs) {
            Some(reason) => Action::HoldAddition(reason),
            None => Action::Add,
        }
    }

    fn for_paired(&self, old: &Candidate, new: &Blueprint, partner: Partner) -> Action {
        let serial = old.entity.serial;
        if !self.scope.contains(old.place) && !self.scope.contains(new.entity.place) {
            return Action::Skip;
        }
        let new_provenance = new.entity.provenance.unwrap_or_default();
        if old.provenance.digest == new_provenance.digest {
            return Action::Keep(serial);
        }
        match self.hold_on_change(old, new, new_provenance) {
            Some(reason) => Action::HoldChange(serial, reason),
            None => Action::Change {
                serial,
                is_certain: partner.is_certain,
            },
        }
    }

    fn hold_on_change(
        &self,
        old: &Candidate,
        new: &Blueprint,
        new_provenance: Provenance,
    ) -> Option<Hold> {
        let old_file = self.files.of(old.provenance.file);
        let new_file = self.files.of(new_provenance.file);
        if let Some(hold) = old_file.holds_all.or(new_file.holds_all) {
            return Some(hold);
        }
        let needs = self.needs_of(old.entity) | self.needs_of(&new.entity);
        if let Some(hold) = self.doubts.about(needs) {
            return Some(hold);
        }
        if !self.would_lose_something(old.entity, new) {
            return None;
        }
        // An edit to a sound file is meant. But where another file has taken the object over, the
        // entry that overrode that one may only have been moved into a suspect.
        let is_taken_over = old.provenance.file != new_provenance.file;
        let mut holds = [old_file, new_file]
            .into_iter()
            .filter_map(|file| file.holds_losses);
        holds.find(|hold| is_taken_over || matches!(hold, Hold::OwnFile(_)))
    }

    fn hold_on_removal(&self, old: &Candidate) -> Option<Hold> {
        let file = self.files.of(old.provenance.file);
        // Whether a line places something does not depend on its template.
        let needs = self.needs_of(old.entity) - Gives::TEMPLATES;
        let is_derived = old.provenance.file.is_none() || file.defines_templates;
        let has_lock_or_creatures =
            || old.entity.door_lock().is_some() || self.world.member_count(old.entity.serial) > 0;
        file.holds_all
            .or_else(|| self.doubts.about(needs).filter(|_| is_derived))
            .or_else(|| {
                file.holds_losses
                    .filter(|_| has_lock_or_creatures() || self.doubts.is_in_suspect(old.place))
            })
            .or(file.holds_removals)
    }

    /// What an object is made from, beside its own entry.
    fn needs_of(&self, entity: &Entity) -> Gives {
        let mut needs = Gives::empty();
        needs.set(Gives::TEMPLATES, entity.template.is_some());
        match entity.kind {
            EntityKind::Door => needs.set(Gives::DOOR_RULES, entity.is_from(StandardStep::Doors)),
            EntityKind::Spawner => {
                // Origin's templates name the regions that they spawn in.
                let file = self
                    .files
                    .of(entity.provenance.and_then(|provenance| provenance.file));
                needs.set(
                    Gives::REGIONS,
                    names_region(entity) || file.defines_templates,
                );
            }
            _ => {}
        }
        needs
    }

    /// Whether a change would take an object's template, some of its parts or some of its
    /// creatures.
    fn would_lose_something(&self, old: &Entity, new: &Blueprint) -> bool {
        (old.template.is_some() && new.entity.template.is_none())
            || self.world.children(old.serial).count() > new.parts.len()
            || !spawning::surplus_under(self.world, old.serial, &new.entity).is_empty()
    }
}

fn names_region(spawner: &Entity) -> bool {
    spawner
        .props
        .get::<serde::de::IgnoredAny>("region")
        .is_some()
}
