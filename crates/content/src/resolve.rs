//! A template with its inheritance applied and its choices left open.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::inherit::{Visitor, Walk};
use crate::positions::Positions;
use crate::{
    Action, Content, Field, Format, Part, Slot, Span, Statement, Target, Template, Text, Value,
    Weighted,
};

/// Everything that a template's instances can have, and where each value comes from.
#[derive(Debug, Clone, Default)]
pub struct Resolved<'a> {
    /// The fields, in the order in which they were first set. One that differs between variants is a choice.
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
    /// The line that adds it.
    pub span: Span,
    /// The template that has that line.
    pub owner: &'a Template,
}

impl<'a> Resolved<'a> {
    /// A field with its origin.
    pub fn field(&self, field: &Field) -> Option<&ResolvedField<'a>> {
        self.positions
            .find(&self.fields, |it| it.field, field)
            .map(|at| &self.fields[at])
    }

    /// A field's value.
    pub fn get(&self, field: &Field) -> Option<&Value> {
        self.field(field).map(|resolved| &*resolved.value)
    }

    fn field_mut(&mut self, field: &Field) -> Option<&mut ResolvedField<'a>> {
        self.positions
            .update(&self.fields, |it| it.field, field)
            .map(|at| &mut self.fields[at])
    }

    fn set(&mut self, resolved: ResolvedField<'a>) {
        match self.field_mut(resolved.field) {
            Some(known) => *known = resolved,
            None => self.fields.push(resolved),
        }
    }

    fn merge(&mut self, outcomes: &[Weighted<Resolved<'a>>]) {
        let mut merged = Resolved {
            parts: parts_of_any(outcomes),
            ..Resolved::default()
        };
        for outcome in outcomes.iter().map(|outcome| &outcome.value) {
            for field in &outcome.fields {
                let is_changed = self
                    .field(field.field)
                    .is_none_or(|before| before.span != field.span);
                if merged.field(field.field).is_none() || is_changed {
                    merged.set(field.clone());
                }
            }
            merged.becomes = merged.becomes.or(outcome.becomes);
            merged.not_understood.extend(&outcome.not_understood);
        }
        for field in &mut merged.fields {
            if outcomes
                .iter()
                .any(|outcome| outcome.value.get(field.field) != Some(&field.value))
            {
                field.value = Cow::Owned(choice_between(outcomes, field.field));
            }
        }
        merged.not_understood.sort_by_key(|(_, span)| *span);
        merged.not_understood.dedup();
        *self = merged;
    }
}

/// Each part of the outcomes once, varying unless they all have it.
fn parts_of_any<'a>(outcomes: &[Weighted<Resolved<'a>>]) -> Vec<ResolvedPart<'a>> {
    let mut parts = Vec::new();
    // For each part, how many outcomes from the first on have it without a gap.
    let mut runs: FxHashMap<*const Part, usize> = FxHashMap::default();
    for (index, outcome) in outcomes.iter().enumerate() {
        for part in &outcome.value.parts {
            let run = runs.entry(part.part).or_insert_with(|| {
                parts.push(part.clone());
                0
            });
            *run += usize::from(*run == index);
        }
    }
    for part in &mut parts {
        part.varies |= runs[&std::ptr::from_ref(part.part)] < outcomes.len();
    }
    parts
}

/// The values that the outcomes give a field, with equal ones as one option.
fn choice_between(outcomes: &[Weighted<Resolved>], field: &Field) -> Value {
    // Each choice in a row wraps the value before it, maybe more than once, so it could double at every line.
    const DEEPEST: usize = 6;
    /// What the weights of a flattened choice add up to.
    const WHOLE: f64 = 1e9;
    let values = outcomes
        .iter()
        .map(|it| (it.value.get(field).unwrap_or(&Value::Unset), it.weight));
    let choice = distinct_choice(values);
    if depth_of(&choice) <= DEEPEST {
        return choice;
    }
    let mut shares = Vec::new();
    add_shares(&choice, WHOLE, &mut shares);
    distinct_choice(shares.into_iter())
}

fn distinct_choice<'v>(values: impl Iterator<Item = (&'v Value, u32)>) -> Value {
    let (mut options, mut positions) = (Vec::<Weighted<Value>>::new(), Positions::default());
    for (value, weight) in values {
        match positions.update(&options, |option| &option.value, value) {
            Some(at) => options[at].weight = options[at].weight.saturating_add(weight),
            None => options.push(Weighted {
                weight,
                value: value.clone(),
            }),
        }
    }
    Value::choice(options)
}

fn depth_of(value: &Value) -> usize {
    let Value::Choice(options) = value else {
        return 0;
    };
    1 + options
        .iter()
        .map(|option| depth_of(&option.value))
        .max()
        .unwrap_or(0)
}

/// Divides a share among the values that a choice can end in. None that can fall gets less than 1.
fn add_shares<'v>(value: &'v Value, share: f64, shares: &mut Vec<(&'v Value, u32)>) {
    let Value::Choice(options) = value else {
        return shares.push((value, share.round().max(1.0) as u32));
    };
    let total: f64 = options.iter().map(|option| f64::from(option.weight)).sum();
    for option in options.iter().filter(|option| option.weight > 0) {
        add_shares(
            &option.value,
            share * f64::from(option.weight) / total,
            shares,
        );
    }
}

impl<'a> Visitor<'a> for Resolved<'a> {
    fn apply(&mut self, statement: &'a Statement, walk: &Walk<'a>) {
        let (span, owner) = (statement.span, walk.current());
        match &statement.action {
            Action::Set(field, value) => self.set(ResolvedField {
                field,
                value: Cow::Borrowed(value),
                span,
                owner,
            }),
            Action::Append(field, value) => {
                let earlier = self.field_mut(field);
                let earlier = earlier.map(|known| {
                    std::mem::replace(&mut known.value, Cow::Borrowed(value)).into_owned()
                });
                let mut list = if let Some(Value::List(list)) = earlier {
                    list
                } else {
                    Vec::new()
                };
                list.push(value.clone());
                self.set(ResolvedField {
                    field,
                    value: Cow::Owned(Value::List(list)),
                    span,
                    owner,
                });
            }
            Action::Add(part) => self.parts.push(ResolvedPart {
                part,
                tint: None,
                varies: false,
                span,
                owner,
            }),
            Action::Clear(slot) => self.parts.retain(|known| known.part.slot != *slot),
            Action::ClearLabelled(label) => self
                .parts
                .retain(|known| known.part.label.as_ref() != Some(label)),
            Action::TintLastWorn(hue) => {
                if let Some(last) = self
                    .parts
                    .iter_mut()
                    .rfind(|known| known.part.slot == Slot::Worn)
                {
                    last.tint = Some(hue);
                }
            }
            Action::Become(target) => self.becomes = Some((target, span)),
            Action::NotUnderstood(text) => self.not_understood.push((text, span)),
            Action::Inherit(_) | Action::Overlay(_) | Action::Choose(_) | Action::InEra(..) => {}
        }
    }

    fn choose(&mut self, arms: &'a [Weighted<Vec<Statement>>], walk: &mut Walk<'a>) {
        // Each arm works on a copy. Past this many, earlier parts are out of its reach, so that time stays linear.
        const MOST_COPIED: usize = 500;
        let mut earlier = if self.parts.len() > MOST_COPIED {
            std::mem::take(&mut self.parts)
        } else {
            Vec::new()
        };
        let outcome = |arm: &'a Weighted<Vec<Statement>>| {
            let mut value = self.clone();
            walk.run(&arm.value, &mut value);
            Weighted {
                weight: arm.weight,
                value,
            }
        };
        let outcomes: Vec<_> = arms
            .iter()
            .filter(|arm| arm.weight > 0)
            .map(outcome)
            .collect();
        if !outcomes.is_empty() {
            self.merge(&outcomes);
        }
        earlier.append(&mut self.parts);
        self.parts = earlier;
    }
}

/// The outcomes of a template's choices so far, each with its probability.
struct Variants<'a> {
    outcomes: Vec<(f64, Resolved<'a>)>,
    most: usize,
}

impl<'a> Visitor<'a> for Variants<'a> {
    fn apply(&mut self, statement: &'a Statement, walk: &Walk<'a>) {
        self.outcomes
            .iter_mut()
            .for_each(|(_, outcome)| outcome.apply(statement, walk));
    }

    fn choose(&mut self, arms: &'a [Weighted<Vec<Statement>>], walk: &mut Walk<'a>) {
        let possible = || arms.iter().filter(|arm| arm.weight > 0);
        let most = self.most.checked_div(possible().count()).unwrap_or(0);
        if self.outcomes.len() > most {
            return self
                .outcomes
                .iter_mut()
                .for_each(|(_, outcome)| outcome.choose(arms, walk));
        }
        let total: f64 = possible().map(|arm| f64::from(arm.weight)).sum();
        let before = std::mem::take(&mut self.outcomes);
        for arm in possible() {
            let share = f64::from(arm.weight) / total;
            let outcomes = before
                .iter()
                .map(|(so_far, outcome)| (so_far * share, outcome.clone()))
                .collect();
            let mut of_arm = Variants { outcomes, most };
            walk.run(&arm.value, &mut of_arm);
            self.outcomes.append(&mut of_arm.outcomes);
        }
    }
}

impl Resolved<'_> {
    fn without_unset(mut self) -> Self {
        if self.fields.iter().any(|field| *field.value == Value::Unset) {
            self.positions = Positions::default();
            let set = std::mem::take(&mut self.fields)
                .into_iter()
                .filter(|field| *field.value != Value::Unset);
            set.for_each(|field| self.set(field));
        }
        self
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

    /// Resolves each of a template's variants by itself, and gives its probability. There is at least one. Choices
    /// that would make more than `most` stay open, as they do in [`Content::resolve`].
    pub fn variants<'a>(&'a self, template: &'a Template, most: usize) -> Vec<(f64, Resolved<'a>)> {
        let mut variants = Variants {
            outcomes: vec![(1.0, Resolved::default())],
            most,
        };
        Walk::over(self, template, 1, &mut variants);
        variants
            .outcomes
            .into_iter()
            .map(|(share, outcome)| (share, outcome.without_unset()))
            .collect()
    }
}
