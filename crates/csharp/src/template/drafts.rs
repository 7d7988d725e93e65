//! Statements whose values are still symbolic.

use std::rc::Rc;

use shardwright_content::{self as content, Action, Field, Part, Roll, Span, Statement, Weighted};

use crate::fields::convert;
use crate::value::{Draw, Outcomes, Value};

#[derive(Clone)]
pub enum Draft {
    Set {
        field: Field,
        value: Value,
        origin: Origin,
    },
    /// The field has whatever an earlier one rolled.
    Same {
        field: Field,
        earlier: Field,
        origin: Origin,
    },
    Add {
        /// Its slot, target and label.
        part: Rc<Part>,
        is_there: Value,
        amount: Value,
        fields: Vec<(Field, Value)>,
        span: Span,
    },
}

/// Where a field was written, which can depend on draws as its value does.
#[derive(Clone)]
pub struct Origin {
    pub spans: Value,
    pub last_span: Span,
}

impl Origin {
    fn span(&self) -> Span {
        let first = self.spans.leaves().into_iter().find_map(|leaf| match leaf {
            Value::Span(span) => Some(*span),
            _ => None,
        });
        first.unwrap_or(self.last_span)
    }
}

impl Draft {
    /// The values that may tie it to other drafts.
    pub fn values(&self) -> Vec<&Value> {
        match self {
            Draft::Set { value, .. } => vec![value],
            Draft::Same { .. } => Vec::new(),
            Draft::Add {
                is_there,
                amount,
                fields,
                ..
            } => {
                let of_fields = fields.iter().map(|(_, value)| value);
                [is_there, amount].into_iter().chain(of_fields).collect()
            }
        }
    }

    /// What it is when a draw has one of some outcomes.
    pub fn given(&self, draw: Draw, outcomes: &Outcomes) -> Draft {
        let narrow = |value: &mut Value| *value = value.given(draw, outcomes);
        let mut draft = self.clone();
        match &mut draft {
            Draft::Set { value, origin, .. } => {
                narrow(value);
                narrow(&mut origin.spans);
            }
            Draft::Same { origin, .. } => narrow(&mut origin.spans),
            Draft::Add {
                is_there,
                amount,
                fields,
                ..
            } => {
                narrow(is_there);
                narrow(amount);
                for (_, value) in fields {
                    narrow(value);
                }
            }
        }
        draft
    }

    /// Whether it does nothing, whatever is drawn.
    pub fn is_void(&self) -> bool {
        match self {
            Draft::Set { value, .. } => {
                matches!(value, Value::Unset | Value::Null | Value::Unknown)
            }
            Draft::Same { .. } => false,
            Draft::Add { is_there, .. } => *is_there == Value::FALSE,
        }
    }

    /// The statement in which each value is rolled by itself. None if it would set nothing.
    pub fn statement(&self) -> Option<Statement> {
        Some(match self {
            Draft::Set {
                field,
                value,
                origin,
            } => Statement {
                action: Action::Set(field.clone(), model_value(field, value)?),
                span: origin.span(),
            },
            Draft::Same {
                field,
                earlier,
                origin,
            } => Statement {
                action: Action::Set(
                    field.clone(),
                    content::Value::Same(Box::new(earlier.clone())),
                ),
                span: origin.span(),
            },
            Draft::Add {
                part,
                is_there,
                amount,
                fields,
                span,
            } => {
                let mut part = Box::new(Part::clone(part));
                part.chance = (*is_there != Value::TRUE).then(|| is_there.probability());
                part.amount = model_roll(amount);
                part.fields = fields
                    .iter()
                    .filter_map(|(field, value)| Some((field.clone(), model_value(field, value)?)))
                    .collect();
                part.fields.shrink_to_fit();
                Statement {
                    action: Action::Add(part),
                    span: *span,
                }
            }
        })
    }
}

/// A value in the model's terms. None if no outcome gives the field anything.
fn model_value(field: &Field, value: &Value) -> Option<content::Value> {
    let Value::Split(split) = value else {
        return convert(field, value);
    };
    let options = weigh(split.arms.iter().map(|(outcomes, arm)| {
        let value = model_value(field, arm).unwrap_or(content::Value::Unset);
        (outcomes.clone(), value)
    }));
    // A choice among numbers is itself a number, which more formats can hold.
    let value = match options.iter().map(weighted_roll).collect() {
        Some(rolls) => Roll::choice(rolls).into(),
        None => content::Value::choice(options),
    };
    (value != content::Value::Unset).then_some(value)
}

/// A whole number, random or not, in the model's terms.
pub fn model_roll(value: &Value) -> Option<Roll> {
    model_value(&Field::Amount, value).and_then(as_roll)
}

fn weighted_roll(option: &Weighted<content::Value>) -> Option<Weighted<Roll>> {
    Some(Weighted {
        weight: option.weight,
        value: as_roll(option.value.clone())?,
    })
}

pub fn as_roll(value: content::Value) -> Option<Roll> {
    match value {
        content::Value::Number(roll) => Some(roll),
        _ => None,
    }
}

/// Options weighted by their outcomes, in lowest terms, with equal ones as one.
pub fn weigh<T: PartialEq>(arms: impl IntoIterator<Item = (Outcomes, T)>) -> Vec<Weighted<T>> {
    let mut options: Vec<Weighted<T>> = Vec::new();
    for (outcomes, value) in arms {
        let weight = outcomes.end - outcomes.start;
        match options.iter_mut().find(|option| option.value == value) {
            Some(option) => option.weight += weight,
            None => options.push(Weighted { weight, value }),
        }
    }
    let weights = options.iter().map(|option| option.weight);
    let divisor = weights.fold(0, greatest_common_divisor);
    for option in &mut options {
        option.weight /= divisor;
    }
    options.shrink_to_fit();
    options
}

fn greatest_common_divisor(one: u32, other: u32) -> u32 {
    if other == 0 {
        one
    } else {
        greatest_common_divisor(other, one % other)
    }
}
