//! Making a step's objects in the world agree with its plan.

use std::collections::BTreeMap;

use shardwright_content::{Span, Text};

use super::context::Standing;
use super::matching::{Candidate, pair};
use super::{ChangeKind, StepContext};
use crate::hash::Hash;
use crate::{Blueprint, Entity, EntityKind, Origin, Serial, door, spawning};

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
            let looks = [entity.kind as i32, entity.graphic.into(), entity.hue.into(), entity.held.into()];
            let texts = [entity.name.as_deref(), entity.template.as_deref(), entity.props.as_json()];
            digest = texts
                .iter()
                .fold(digest.place(entity.place).numbers(looks), |hash, text| hash.text(text.unwrap_or("")));
        });
        Planned { blueprint, identity: identity.0, digest: digest.0, span }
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
    pub(crate) fn place_sparing(&mut self, mut plan: Vec<Planned>, is_spared: impl Fn(&Entity) -> bool) {
        let step = self.report.step.clone();
        for planned in &mut plan {
            let file = self.files.number(planned.span.file, self.run.content, self.world);
            let origin = Origin { file, line: planned.span.line, identity: planned.identity, digest: planned.digest };
            planned.blueprint.for_each(&mut |entity| (entity.step, entity.origin) = (Some(step.clone()), Some(origin)));
        }
        let own = self.world.entities().filter(|entity| entity.parent.is_none() && entity.is_from(&step));
        let (serials, stored): (Vec<Serial>, Vec<Candidate>) =
            own.filter_map(|entity| Some((entity.serial, Candidate::of(entity)?))).unzip();
        let standings = self.files.standings(self.world);
        let standing =
            |file: Option<u32>| file.and_then(|file| standings.get(file as usize)).copied().unwrap_or(Standing::Sound);
        let pairs = if stored.is_empty() {
            vec![None; plan.len()]
        } else {
            let planned: Vec<Candidate> = plan.iter().filter_map(|it| Candidate::of(&it.blueprint.entity)).collect();
            pair(&stored, &planned, |file| standing(Some(file)) == Standing::Damaged)
        };

        let (scope, is_incomplete) = (self.scope(), self.run.is_incomplete());
        let mut is_planned = vec![false; stored.len()];
        let mut touches_doors = false;
        for (Planned { blueprint, .. }, pair) in plan.into_iter().zip(pairs) {
            let (before, is_door) = (self.report.differences(), blueprint.entity.kind == EntityKind::Door);
            let in_scope = scope.contains(blueprint.entity.place);
            match pair {
                Some(index) => {
                    is_planned[index] = true;
                    if in_scope || scope.contains(stored[index].place) {
                        self.renew(serials[index], blueprint, is_incomplete);
                    }
                }
                None if in_scope => {
                    let serial = self.world.build(blueprint);
                    self.count(ChangeKind::Add, serial);
                }
                None => {}
            }
            touches_doors |= is_door && self.report.differences() > before;
        }

        let mut held_by_file: BTreeMap<u32, usize> = BTreeMap::new();
        for index in (0..stored.len()).rev().filter(|&index| !is_planned[index] && scope.contains(stored[index].place))
        {
            let (serial, file) = (serials[index], stored[index].origin.file);
            match standing(file) {
                Standing::Sound if !self.world.get(serial).is_some_and(&is_spared) => {
                    self.count(ChangeKind::Remove, serial);
                    self.world.remove(serial);
                    continue;
                }
                Standing::Damaged => *held_by_file.entry(file.unwrap_or_default()).or_default() += 1,
                Standing::Sound | Standing::OutsideRun => {}
            }
            self.report.kept += 1;
            self.report.held += 1;
        }
        for (file, count) in held_by_file {
            let path: &Text = &self.world.header.files[file as usize].path;
            self.report.notes.push(format!("{path} could not be read whole, so {count} removal(s) are held back"));
        }
        if touches_doors || self.report.removed + self.report.changed > 0 {
            door::link_leaves(self.world);
        }
    }

    fn renew(&mut self, serial: Serial, blueprint: Blueprint, content_is_incomplete: bool) {
        let (Some(old), Some(planned)) = (self.world.get(serial), blueprint.entity.origin) else { return };
        let stored = old.origin.unwrap_or(planned);
        // The template may only be in what could not be read.
        let lost_template = content_is_incomplete && old.template.is_some() && blueprint.entity.template.is_none();
        if stored.digest == planned.digest || lost_template {
            self.report.kept += 1;
            let moved = Origin { digest: stored.digest, ..planned };
            if stored != moved {
                self.set_origin(serial, moved);
            }
            return;
        }
        door::close(self.world, serial);
        self.world.rebuild(serial, blueprint);
        spawning::fit_to_rule(self.world, serial);
        self.count(ChangeKind::Change, serial);
    }

    fn set_origin(&mut self, serial: Serial, origin: Origin) {
        self.world.update(serial, |entity| entity.origin = Some(origin));
        let parts = self.world.children(serial).filter(|part| part.origin.is_some());
        for part in parts.map(|part| part.serial).collect::<Vec<_>>() {
            self.set_origin(part, origin);
        }
    }
}
