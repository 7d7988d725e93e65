//! Making a step's objects in the world agree with its plan.

use std::collections::BTreeMap;

use shardwright_content::Span;

use super::files::Standing;
use super::matching::{Candidate, pair};
use super::{ChangeKind, StepContext};
use crate::hash::Hash;
use crate::{Blueprint, Entity, EntityKind, Origin, Serial, World, door, spawning};

/// An object that a step wants in the world.
#[derive(Debug, Clone)]
pub struct Planned {
    pub(crate) blueprint: Blueprint,
    identity: u64,
    digest: u64,
    span: Span,
}

impl Planned {
    /// An object that is known, from one run to the next, by `key`. Its other traits can change under the same serial.
    pub fn new(key: &str, blueprint: impl Into<Blueprint>) -> Planned {
        Planned::known_as(Hash::default().text(key), blueprint.into(), Span::BUILT_IN)
    }

    /// Notes the line of the content that declares it.
    pub fn declared_at(self, span: Span) -> Planned {
        Planned { span, ..self }
    }

    pub(crate) fn known_as(identity: Hash, mut blueprint: Blueprint, span: Span) -> Planned {
        let mut digest = Hash::default();
        blueprint.for_each(&mut |entity| {
            let looks = [
                entity.kind as i32,
                entity.graphic.into(),
                entity.hue.into(),
                entity.held.into(),
            ];
            let texts = [
                entity.name.as_deref(),
                entity.template.as_deref(),
                entity.props.as_json(),
            ];
            digest = texts
                .iter()
                .fold(digest.place(entity.place).numbers(looks), |hash, text| {
                    hash.text(text.unwrap_or(""))
                });
        });
        Planned {
            blueprint,
            identity: identity.0,
            digest: digest.0,
            span,
        }
    }
}

impl StepContext<'_, '_> {
    /// Makes this step's objects those of `plan`: adds what is new, changes what differs under its old serial, and
    /// removes what the step placed before and plans no more. Call it once, with the plan for the whole world; it
    /// applies the run's scope itself.
    pub fn place(&mut self, plan: impl IntoIterator<Item = Planned>) {
        self.place_sparing(plan.into_iter().collect(), |_| false);
    }

    /// As [`StepContext::place`], for a step that could not look everywhere: what `is_spared` is not removed.
    pub(crate) fn place_sparing(
        &mut self,
        mut plan: Vec<Planned>,
        is_spared: impl Fn(&Entity) -> bool,
    ) {
        let step = self.report.step.clone();
        for planned in &mut plan {
            let file = self
                .files
                .number(planned.span.file, self.run.content, self.world);
            let origin = Origin {
                file,
                line: planned.span.line,
                identity: planned.identity,
                digest: planned.digest,
            };
            planned.blueprint.for_each(&mut |entity| {
                (entity.step, entity.origin) = (Some(step.clone()), Some(origin))
            });
        }
        let own = self
            .world
            .entities()
            .filter(|entity| entity.parent.is_none() && entity.is_from(&step));
        let (serials, stored): (Vec<Serial>, Vec<Candidate>) = own
            .filter_map(|entity| Some((entity.serial, Candidate::of(entity)?)))
            .unzip();
        let (standings, sound) = (self.files.standings(self.world), Standing::default());
        let standing = |file: Option<u32>| {
            file.and_then(|file| standings.get(file as usize))
                .unwrap_or(&sound)
        };
        let pairs = if stored.is_empty() {
            vec![None; plan.len()]
        } else {
            let planned: Vec<Candidate> = plan
                .iter()
                .filter_map(|it| Candidate::of(&it.blueprint.entity))
                .collect();
            pair(&stored, &planned, &standings)
        };

        let (scope, is_incomplete) = (self.scope(), self.run.is_incomplete());
        let had_doors = self.world.of_kind(EntityKind::Door).next().is_some();
        let (mut is_planned, mut new_doors, mut held) =
            (vec![false; stored.len()], Vec::new(), Vec::new());
        for (Planned { blueprint, .. }, pair) in plan.into_iter().zip(pairs) {
            let Entity {
                place,
                kind,
                origin,
                ..
            } = blueprint.entity;
            let Some(index) = pair else {
                if scope.contains(place) {
                    let serial = self.world.build(blueprint);
                    self.count(ChangeKind::Add, serial);
                    new_doors.extend((kind == EntityKind::Door).then_some(serial));
                }
                continue;
            };
            is_planned[index] = true;
            let (serial, old, Some(new)) = (serials[index], stored[index].origin, origin) else {
                continue;
            };
            let is_in_doubt = || {
                is_incomplete
                    || [old.file, new.file]
                        .map(standing)
                        .iter()
                        .any(|it| it.is_faulty || it.is_damaged())
            };
            if !scope.contains(place) && !scope.contains(stored[index].place) {
                continue;
            }
            if old.digest == new.digest {
                self.report.kept += 1;
                if old != new {
                    self.set_origin(serial, new);
                }
            } else if (old.file != new.file && standing(old.file).is_damaged())
                || (is_in_doubt() && would_destroy(self.world, serial, &blueprint))
            {
                held.push(old.file);
            } else {
                self.change(serial, blueprint);
            }
        }

        for index in (0..stored.len())
            .rev()
            .filter(|&index| !is_planned[index] && scope.contains(stored[index].place))
        {
            let (Some(entity), file) = (self.world.get(serials[index]), stored[index].origin.file)
            else {
                continue;
            };
            let Standing {
                is_outside_run,
                is_faulty,
                ..
            } = *standing(file);
            if is_outside_run || is_spared(entity) {
                held.push(None);
            } else if standing(file).is_damaged() || (is_faulty && is_lived_in(self.world, entity))
            {
                held.push(file);
            } else {
                self.remove(serials[index]);
            }
        }
        self.report_held(&held);
        if had_doors {
            new_doors.iter().for_each(|&door| self.clear_doorway(door));
        }
        if !new_doors.is_empty() || self.report.removed + self.report.changed > 0 {
            door::link_leaves(self.world, &new_doors);
        }
    }

    fn change(&mut self, serial: Serial, blueprint: Blueprint) {
        let surplus = spawning::surplus_under(self.world, serial, &blueprint.entity);
        surplus
            .into_iter()
            .rev()
            .for_each(|member| self.remove(member));
        door::close(self.world, serial);
        self.world.rebuild(serial, blueprint);
        if self
            .world
            .get(serial)
            .is_some_and(|entity| entity.kind == EntityKind::Spawner)
        {
            // The old rule drew the delay.
            self.world
                .update(serial, |spawner| spawner.state.remove(spawning::NEXT_SPAWN));
        }
        let note = "what an edited spawner has alive stays as it is; `kill` or `remove` it to see the edit at once";
        if self.world.member_count(serial) > 0
            && !self.report.notes.iter().any(|known| known == note)
        {
            self.report.notes.push(note.to_owned());
        }
        self.count(ChangeKind::Change, serial);
    }

    fn remove(&mut self, serial: Serial) {
        self.count(ChangeKind::Remove, serial);
        self.world.remove(serial);
    }

    /// Counts the objects that stay as they were, and names the files that are the reason.
    fn report_held(&mut self, files: &[Option<u32>]) {
        self.report.kept += files.len();
        self.report.held += files.len();
        let mut by_file: BTreeMap<u32, usize> = BTreeMap::new();
        files
            .iter()
            .flatten()
            .for_each(|&file| *by_file.entry(file).or_default() += 1);
        for (file, count) in by_file {
            let path = &self.world.header.files[file as usize].path;
            self.report.notes.push(format!(
                "{path}: {count} removal(s) are held back until the content can be read whole"
            ));
        }
    }

    /// A declared door takes the place of a generated one, and its lock.
    fn clear_doorway(&mut self, serial: Serial) {
        let Some(place) = self
            .world
            .get(serial)
            .filter(|it| !it.props.flag(door::GENERATED))
            .map(|it| it.place)
        else {
            return;
        };
        let others: Vec<Entity> = door::in_doorway(self.world, place)
            .filter(|it| it.serial != serial)
            .cloned()
            .collect();
        for other in others {
            if other.props.flag(door::GENERATED) {
                door::set_lock(self.world, serial, other.door_lock().as_ref());
                self.remove(other.serial);
            } else if other.origin.is_none() {
                let place = self.world.header.facets.describe(place);
                self.report.notes.push(format!(
                    "{other}, added by hand, is in the doorway of a new door at {place}"
                ));
            }
        }
    }

    fn set_origin(&mut self, serial: Serial, origin: Origin) {
        self.world
            .update(serial, |entity| entity.origin = Some(origin));
        let parts = self
            .world
            .children(serial)
            .filter(|part| part.origin.is_some());
        for part in parts.map(|part| part.serial).collect::<Vec<_>>() {
            self.set_origin(part, origin);
        }
    }
}

/// Whether an object has something that placing it again would not bring back: a lock, or creatures.
fn is_lived_in(world: &World, entity: &Entity) -> bool {
    entity.door_lock().is_some() || world.member_count(entity.serial) > 0
}

/// Whether changing an object would take its template, some of its parts, or some of its creatures.
fn would_destroy(world: &World, serial: Serial, new: &Blueprint) -> bool {
    world
        .get(serial)
        .is_some_and(|old| old.template.is_some() && new.entity.template.is_none())
        || world.children(serial).count() > new.parts.len()
        || !spawning::surplus_under(world, serial, &new.entity).is_empty()
}
