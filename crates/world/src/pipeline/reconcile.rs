//! Making a step's objects in the world agree with its plan: deciding, and then applying.

use rayon::prelude::*;

use super::decide::{Action, Decisions, Held, Planner};
use super::doorways::MovedLock;
use super::{ChangeKind, Planned, StepContext};
use crate::{Blueprint, Entity, EntityKind, Provenance, Serial, door, keys, spawning};

impl StepContext<'_, '_> {
    /// Makes this step's objects those of `plan`: adds what is new, changes what differs under its
    /// old serial, and removes what the step placed before and plans no more. Call it once, with
    /// the plan for the whole world; it applies the run's scope itself.
    pub fn place(&mut self, plan: impl IntoIterator<Item = Planned>) {
        self.place_where_searched(plan.into_iter().collect(), |_| false);
    }

    /// As [`StepContext::place`], for a step that could not look everywhere: what `is_unsearched`
    /// is not removed.
    pub(crate) fn place_where_searched(
        &mut self,
        mut plan: Vec<Planned>,
        is_unsearched: impl Fn(&Entity) -> bool,
    ) {
        self.give_provenance(&mut plan);
        let header = &self.world.header;
        let planner = Planner {
            world: self.world,
            is_first_run: self.state.is_first_run,
            step: &self.report.step,
            scope: self.run.scope,
            content: self.run.content,
            doubts: &self.state.doubts,
            doorways: &self.state.doorways,
            files: &self.state.doubts.holds_by_file(header, self.run),
            file_numbers: &self.state.files.current_numbers(header),
        };
        let decisions = planner.decide(&plan, is_unsearched);
        self.apply(plan, decisions);
    }

    /// Marks each planned entity with this step, and with the entry that it comes from.
    fn give_provenance(&mut self, plan: &mut [Planned]) {
        let content = self.run.content;
        let header = &mut self.world.header;
        let files: Vec<Option<u32>> = plan
            .iter()
            .map(|planned| self.state.files.number(planned.span.file, content, header))
            .collect();
        let step = &self.report.step;
        plan.par_iter_mut().zip(files).for_each(|(planned, file)| {
            let entry = content.entry_of(planned.span);
            let provenance = Provenance {
                file,
                line: content.line_of(planned.span),
                ordinal: entry.map(|entry| entry.id.ordinal),
                identity: planned.identity,
                digest: planned.digest,
            };
            planned.blueprint.visit_entities(&mut |entity| {
                entity.step = Some(step.clone());
                entity.provenance = Some(provenance);
            });
        });
    }

    fn apply(&mut self, plan: Vec<Planned>, decisions: Decisions) {
        for (_, reason) in decisions.held_removals {
            self.hold(
                Held {
                    reason,
                    change: ChangeKind::Remove,
                },
                1,
            );
        }
        for (planned, action) in plan.into_iter().zip(decisions.actions) {
            let held_changes = &mut self.world.header.doubts.held_changes;
            match action {
                Action::Skip => {}
                Action::Add => self.add(planned.blueprint),
                Action::Keep(serial) => {
                    held_changes.remove(&serial);
                    self.report.kept += 1;
                    self.set_provenance(serial, planned.blueprint.entity.provenance);
                }
                Action::Change { serial, is_certain } => {
                    held_changes.remove(&serial);
                    self.change(serial, planned.blueprint, is_certain);
                }
                Action::HoldAddition(reason) => self.hold(
                    Held {
                        reason,
                        change: ChangeKind::Add,
                    },
                    1,
                ),
                Action::HoldChange(serial, reason) => {
                    held_changes.insert(serial, planned.identity);
                    self.hold(
                        Held {
                            reason,
                            change: ChangeKind::Change,
                        },
                        1,
                    );
                }
            }
        }
        for serial in decisions.removals {
            self.world.header.doubts.held_changes.remove(&serial);
            self.remove(serial);
        }
    }

    fn add(&mut self, blueprint: Blueprint) {
        let is_door = blueprint.entity.kind == EntityKind::Door;
        let serial = self.world.build(blueprint);
        self.count(ChangeKind::Add, serial);
        if is_door {
            self.state.doorways.added.push(serial);
        }
    }

    fn change(&mut self, serial: Serial, blueprint: Blueprint, is_certain: bool) {
        let surplus = spawning::surplus_under(self.world, serial, &blueprint.entity);
        for creature in surplus.into_iter().rev() {
            self.remove(creature);
        }
        door::close(self.world, serial);
        self.note_door_change(serial, &blueprint.entity, is_certain);

        let is_spawner = blueprint.entity.kind == EntityKind::Spawner;
        self.world.rebuild(serial, blueprint);
        if is_spawner {
            // The old rule drew the delay.
            self.world
                .update(serial, |spawner| spawner.state.remove(keys::NEXT_SPAWN));
        }
        let note = "what an edited spawner has alive stays as it is; `kill` or `remove` it to see the edit at once";
        if self.world.member_count(serial) > 0
            && !self.report.notes.iter().any(|known| known == note)
        {
            self.report.notes.push(note.to_owned());
        }
        self.count(ChangeKind::Change, serial);
    }

    /// A door that leaves its doorway, or stops being a door, leaves its lock there. Whether the
    /// lock follows is settled at the end of the run, as a later step may hang a door there.
    fn note_door_change(&mut self, serial: Serial, new: &Entity, is_certain: bool) {
        let Some(old) = self.world.get(serial) else {
            return;
        };
        let was_door = old.kind == EntityKind::Door;
        let is_door = new.kind == EntityKind::Door;
        let stays = was_door && is_door && door::is_same_doorway(old.place, new.place);
        let doorways = &mut self.state.doorways;
        doorways.have_changed |= was_door || is_door;
        if stays {
            return;
        }
        if is_door {
            doorways.moved.push(serial);
        }
        if let Some(lock) = self.world.leave_lock_behind(serial)
            && is_door
            && is_certain
        {
            doorways.moved_locks.push(MovedLock { lock, door: serial });
        }
    }

    fn remove(&mut self, serial: Serial) {
        if self
            .world
            .get(serial)
            .is_some_and(|entity| entity.kind == EntityKind::Door)
        {
            self.state.doorways.removed.push(serial);
        }
        self.count(ChangeKind::Remove, serial);
        self.world.remove_sparing_belongings(serial);
    }

    /// Notes that an object, with its parts, is now written somewhere else.
    fn set_provenance(&mut self, serial: Serial, provenance: Option<Provenance>) {
        if self
            .world
            .get(serial)
            .is_none_or(|entity| entity.provenance == provenance)
        {
            return;
        }
        self.world
            .update(serial, |entity| entity.provenance = provenance);
        let parts = self.world.children(serial);
        let parts: Vec<Serial> = parts
            .filter(|part| part.provenance.is_some())
            .map(|part| part.serial)
            .collect();
        for part in parts {
            self.set_provenance(part, provenance);
        }
    }
}
