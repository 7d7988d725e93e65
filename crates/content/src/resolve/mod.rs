//! A template with its inheritance applied and its choices left open.

mod merge;
mod variants;

use std::borrow::Cow;

use crate::inherit::{Visitor, Walk};
use crate::positions::Positions;
use crate::{
    Action, Content, Field, Format, Part, Slot, Span, Statement, Target, Template, Text, Value,
    Weighted,
};

/// Each arm of a choice works on a copy of what came before. Past this many parts, the earlier ones
/// are left out of the copy, so that time stays linear. The arm then cannot clear or tint them.
const MOST_PARTS_COPIED: usize = 500;

/// Everything that a template's instances can have, and where each value comes from.
#[derive(Debug, Clone, Default)]
pub struct Resolved<'a> {
    /// The fields, in the order in which they were first set. One that differs between variants is
    /// a choice.
    pub fields: Vec<ResolvedField<'a>>,
    /// The parts of every variant.
    pub parts: Vec<ResolvedPart<'a>>,
    /// What it is made as instead, if it only stands for something else.
    pub becomes: Option<(&'a Target, Span)>,
    /// Source text whose effect is not known.
    pub not_understood: Vec<(&'a Text, Span)>,
    positions: Positions,
}

/// A field's final value.
#[derive(Debug, Clone)]
pub struct ResolvedField<'a> {
    /// The field.
    pub field: &'a Field,
    /// Its value.
    pub value: Cow<'a, Value>,
    /// The line that set it last.
    pub span: Span,
    /// The template that has that line.
    pub owner: &'a Template,
}

/// A part that instances can come with.
#[derive(Debug, Clone)]
pub struct ResolvedPart<'a> {
    /// The part.
    pub part: &'a Part,
    /// The hue that a later line gives it.
    pub tint: Option<&'a Value>,
    /// Whether only some variants have it.
    pub varies: bool,
    /// The probability of the variants that have it. Its own chance is not counted.
    pub share: f64,
    /// Set if it varies. No instance has two parts with one slot and one of these.
    pub alternative: Option<Alternative>,
    /// The line that adds it.
    pub span: Span,
    /// The template that has that line.
    pub owner: &'a Template,
}

/// A place among an object's parts that each arm of one choice fills in its own way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Alternative {
    /// The address of the choice's arms.
    choice: usize,
    /// How many parts each arm has put in the same slot before.
    rank: usize,
}

impl<'a> Resolved<'a> {
    /// A field with its origin.
    pub fn field(&self, field: &Field) -> Option<&ResolvedField<'a>> {
        let position = self
            .positions
            .find(&self.fields, |known| known.field, field)?;
        Some(&self.fields[position])
    }

    /// A field's value.
    pub fn get(&self, field: &Field) -> Option<&Value> {
        self.field(field).map(|resolved| &*resolved.value)
    }

    fn field_mut(&mut self, field: &Field) -> Option<&mut ResolvedField<'a>> {
        let position = self
            .positions
            .update(&self.fields, |known| known.field, field)?;
        Some(&mut self.fields[position])
    }

    fn set(&mut self, resolved: ResolvedField<'a>) {
        match self.field_mut(resolved.field) {
            Some(known) => *known = resolved,
            None => self.fields.push(resolved),
        }
    }

    /// Takes the list that a field holds, so that adding to it does not copy it each time.
    fn take_list(&mut self, field: &Field) -> Vec<Value> {
        match self.field_mut(field).map(|known| known.value.to_mut()) {
            Some(Value::List(list)) => std::mem::take(list),
            _ => Vec::new(),
        }
    }

    fn without_unset(mut self) -> Self {
        if self.fields.iter().any(|field| *field.value == Value::Unset) {
            // The positions change, so the fields are set anew.
            self.positions = Positions::default();
            for field in std::mem::take(&mut self.fields) {
                if *field.value != Value::Unset {
                    self.set(field);
                }
            }
        }
        self
    }
}

impl<'a> Visitor<'a> for Resolved<'a> {
    fn apply(&mut self, statement: &'a Statement, walk: &Walk<'a>) {
        let span = statement.span;
        let owner = walk.current();
        match &statement.action {
            Action::Set(field, value) => {
                let value = Cow::Borrowed(value);
                self.set(ResolvedField {
                    field,
                    value,
                    span,
                    owner,
                });
            }
            Action::Append(field, value) => {
                let mut list = self.take_list(field);
                list.push(value.clone());
                let value = Cow::Owned(Value::List(list));
                self.set(ResolvedField {
                    field,
                    value,
                    span,
                    owner,
                });
            }
            Action::Add(part) => self.parts.push(ResolvedPart {
                part,
                tint: None,
                varies: false,
                share: 1.0,
                alternative: None,
                span,
                owner,
            }),
            Action::Clear(_) | Action::ClearLabelled(_) => {
                self.parts
                    .retain(|known| !statement.action.clears(known.part));
            }
            Action::TintLastWorn(hue) => {
                let mut parts = self.parts.iter_mut();
                if let Some(last) = parts.rfind(|known| known.part.slot == Slot::Worn) {
                    last.tint = Some(hue);
                }
            }
            Action::Become(target) => self.becomes = Some((target, span)),
            Action::NotUnderstood(text) => self.not_understood.push((text, span)),
            Action::Inherit(_) | Action::Overlay(_) | Action::Choose(_) | Action::InEra(..) => {}
        }
    }

    fn choose(&mut self, arms: &'a [Weighted<Vec<Statement>>], walk: &mut Walk<'a>) {
        let mut not_copied = Vec::new();
        if self.parts.len() > MOST_PARTS_COPIED {
            not_copied = std::mem::take(&mut self.parts);
        }
        let mut outcomes = Vec::new();
        for arm in Weighted::possible(arms) {
            let mut outcome = self.clone();
            walk.run(&arm.value, &mut outcome);
            outcomes.push(Weighted {
                weight: arm.weight,
                value: outcome,
            });
        }
        if !outcomes.is_empty() {
            *self = merge::merge(self, arms.as_ptr().addr(), &outcomes);
        }
        not_copied.append(&mut self.parts);
        self.parts = not_copied;
    }
}

impl Content {
    /// Applies a template's inheritance, without rolling anything.
    pub fn resolve<'a>(&'a self, template: &'a Template) -> Resolved<'a> {
        let mut resolved = Resolved::default();
        Walk::over(self, template, 1, &mut resolved);
        resolved.without_unset()
    }

    /// The raw field of this name, if `format` is the one that it is written in. Another format may
    /// mean something else by the same name.
    pub fn raw_field<'r, 'a>(
        &self,
        resolved: &'r Resolved<'a>,
        format: Format,
        name: &str,
    ) -> Option<&'r ResolvedField<'a>> {
        let field = resolved.field(&Field::Raw(name.into()))?;
        (self.format_of(field.span) == Some(format)).then_some(field)
    }
}
