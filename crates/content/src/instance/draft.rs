//! The first half of instantiating a template: choosing among its variants.

use smallvec::SmallVec;

use crate::inherit::{Visitor, Walk};
use crate::positions::Positions;
use crate::{
    Action, Content, Field, Part, Rng, Slot, Statement, Target, Template, Value, Weighted,
};

/// The effort of applying one statement, in dice thrown.
const STATEMENT_EFFORT: u64 = 8;

/// What one instance is to have. Its variants are chosen, but no value is rolled yet.
#[derive(Default)]
pub(super) struct Draft<'a> {
    /// In the order in which they were first set.
    pub fields: SmallVec<[DraftField<'a>; 32]>,
    pub parts: SmallVec<[DraftPart<'a>; 8]>,
    /// What it is made as instead.
    pub becomes: Option<&'a Target>,
    positions: Positions,
}

pub(super) struct DraftField<'a> {
    pub field: &'a Field,
    pub value: DraftValue<'a>,
}

pub(super) enum DraftValue<'a> {
    Set(&'a Value),
    /// The list that was set, if any, and the values that were appended to it since.
    Appended(&'a [Value], Vec<&'a Value>),
}

pub(super) struct DraftPart<'a> {
    pub part: &'a Part,
    /// The hue that a later statement gives it.
    pub tint: Option<&'a Value>,
    /// How many templates and overlays its statement is within.
    pub level: usize,
}

impl<'a> Draft<'a> {
    /// Walks a template that is `level` deep within others, and takes one arm of each choice.
    pub fn fill(
        &mut self,
        content: &'a Content,
        template: &'a Template,
        level: usize,
        rng: &mut Rng,
    ) {
        let statements = Walk::over(content, template, level, &mut Drafter { draft: self, rng });
        rng.effort += u64::from(statements) * STATEMENT_EFFORT;
    }

    fn value_mut(&mut self, field: &Field) -> Option<&mut DraftValue<'a>> {
        let position = self
            .positions
            .update(&self.fields, |known| known.field, field)?;
        Some(&mut self.fields[position].value)
    }

    fn set(&mut self, field: &'a Field, value: DraftValue<'a>) {
        match self.value_mut(field) {
            Some(known) => *known = value,
            None => self.fields.push(DraftField { field, value }),
        }
    }

    fn append(&mut self, field: &'a Field, value: &'a Value) {
        let earlier = match self.value_mut(field) {
            Some(DraftValue::Appended(_, appended)) => return appended.push(value),
            Some(&mut DraftValue::Set(Value::List(list))) => list.as_slice(),
            _ => &[],
        };
        self.set(field, DraftValue::Appended(earlier, vec![value]));
    }
}

struct Drafter<'a, 'd> {
    draft: &'d mut Draft<'a>,
    rng: &'d mut Rng,
}

impl<'a> Visitor<'a> for Drafter<'a, '_> {
    fn apply(&mut self, statement: &'a Statement, walk: &Walk<'a>) {
        let draft = &mut *self.draft;
        match &statement.action {
            Action::Set(field, value) => draft.set(field, DraftValue::Set(value)),
            Action::Append(field, value) => draft.append(field, value),
            Action::Add(part) => draft.parts.push(DraftPart {
                part,
                tint: None,
                level: walk.level,
            }),
            Action::Clear(_) | Action::ClearLabelled(_) => {
                draft
                    .parts
                    .retain(|known| !statement.action.clears(known.part));
            }
            Action::TintLastWorn(hue) => {
                let mut parts = draft.parts.iter_mut();
                if let Some(last) = parts.rfind(|known| known.part.slot == Slot::Worn) {
                    last.tint = Some(hue);
                }
            }
            Action::Become(target) => draft.becomes = Some(target),
            _ => {}
        }
    }

    fn choose(&mut self, arms: &'a [Weighted<Vec<Statement>>], walk: &mut Walk<'a>) {
        if let Some(arm) = self.rng.weighted(arms) {
            walk.run(arm, self);
        }
    }
}
