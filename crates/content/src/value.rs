//! What a field can be set to.

use std::hash::{Hash, Hasher};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::positions::Positions;
use crate::roll::spanning;
use crate::{Field, Reference, Roll, Text, Weighted};

/// Names and values that the model has no place for, as their source wrote them. A flag has an
/// empty value.
pub type Properties = Vec<(Text, Text)>;

/// The value of a field. An [`Instance`](crate::Instance) has only the first five forms.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    /// An integer, fixed or rolled.
    Number(Roll),
    /// A number with a fraction.
    Decimal(f64),
    /// Text.
    Text(Text),
    /// Yes or no.
    Flag(bool),
    /// Several values at once.
    List(Vec<Value>),
    /// One of several, by weight.
    Choice(Vec<Weighted<Value>>),
    /// A draw from a list of names or of hues.
    Draw(Reference),
    /// Whatever another field of the same instance rolled.
    Same(Box<Field>),
    /// The hue of the first hair or beard that the instance wears.
    MatchHair,
    /// Left to the client's tile data, even where a base sets the field.
    Client,
    /// Not set, even where a base sets the field.
    Unset,
}

impl Value {
    /// A fixed integer.
    pub fn number(value: impl Into<i64>) -> Value {
        Value::Number(Roll::Fixed(value.into()))
    }

    /// A text.
    pub fn text(text: impl Into<Text>) -> Value {
        Value::Text(text.into())
    }

    /// One of the options; the option itself if they are all the same.
    pub fn choice(mut options: Vec<Weighted<Value>>) -> Value {
        options.retain(|option| option.weight > 0);
        match options.first() {
            None => Value::Unset,
            Some(first) if options.iter().all(|option| option.value == first.value) => {
                options.swap_remove(0).value
            }
            Some(_) => Value::Choice(options),
        }
    }

    /// One of the values, each as likely as the next.
    pub fn one_of(values: impl IntoIterator<Item = Value>) -> Value {
        Value::choice(values.into_iter().map(Weighted::even).collect())
    }

    /// The integer, if it is one and cannot vary.
    pub fn as_integer(&self) -> Option<i64> {
        match self {
            Value::Number(roll) => roll.fixed(),
            _ => None,
        }
    }

    /// The integers that it can be, if it can be nothing else.
    pub fn as_roll(&self) -> Option<Roll> {
        match self {
            Value::Number(roll) => Some(roll.clone()),
            Value::Choice(options) => {
                let mut rolls = Vec::new();
                for Weighted { weight, value } in Weighted::possible(options) {
                    rolls.push(Weighted {
                        weight: *weight,
                        value: value.as_roll()?,
                    });
                }
                Some(Roll::choice(rolls))
            }
            _ => None,
        }
    }

    /// The text, if it is one.
    pub fn as_text(&self) -> Option<&Text> {
        match self {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The distinct options of a choice, flattened and in order; for any other value, itself.
    pub fn alternatives(&self) -> Vec<Value> {
        let all: Vec<Value> = match self {
            Value::Choice(options) => Weighted::possible(options)
                .flat_map(|option| option.value.alternatives())
                .collect(),
            Value::Number(roll) => roll
                .alternatives()
                .into_iter()
                .cloned()
                .map(Value::Number)
                .collect(),
            other => return vec![other.clone()],
        };
        let mut distinct = Vec::new();
        let mut positions = Positions::default();
        for value in all {
            if positions.update(&distinct, |known| known, &value).is_none() {
                distinct.push(value);
            }
        }
        distinct
    }

    /// The least and greatest integer that it can be, leaving out options that are no integers.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        match self {
            Value::Number(roll) => Some(roll.bounds()),
            Value::Choice(options) => Weighted::possible(options)
                .filter_map(|option| option.value.bounds())
                .reduce(spanning),
            _ => None,
        }
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Value::Number(roll) => roll.hash(state),
            // 0.0 and -0.0 are equal, so they must hash alike. Adding 0 turns both into 0.0.
            Value::Decimal(number) => (number + 0.0).to_bits().hash(state),
            Value::Text(text) => text.hash(state),
            Value::List(values) => values.hash(state),
            Value::Choice(options) => options.hash(state),
            Value::Draw(list) => list.hash(state),
            other => std::mem::discriminant(other).hash(state),
        }
    }
}

impl From<Roll> for Value {
    fn from(roll: Roll) -> Value {
        Value::Number(roll)
    }
}
