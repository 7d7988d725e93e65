//! Symbolic values.
//!
//! Each random call is a *draw*: an unknown number below some count, every outcome as likely as the
//! next. A value that depends on draws is a decision tree over them, and any other is a *leaf*. Two
//! values that split on one draw therefore stay tied, which is how a sex keeps its body, name and
//! clothes, and no branch of the code has to be run twice.
//!
//! After `Female = Utility.RandomBool(); Body = Female ? 401 : 400;` the body is a split of draw 1,
//! with the leaf 401 for outcome 0 and the leaf 400 for outcome 1.

mod numbers;
mod odds;
mod operators;
mod reals;
mod tree;

use std::ops::Range;
use std::rc::Rc;

use shardwright_content::{Roll, Span, Text};

use crate::program::ClassId;
use crate::syntax::EnumValue;
pub use numbers::{as_number_type, is_integer_type, is_real_type, tenths};
pub use odds::whole_weights;
pub use operators::apply;
pub use reals::RandomReal;
pub use tree::Split;

/// A draw with no more outcomes than this is followed outcome by outcome.
const FEW_OUTCOMES: usize = 16;

/// One random call. An evaluation numbers them as it meets them.
pub type Draw = u32;
pub type Outcomes = Range<u32>;

/// An object of one evaluation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ObjectId(pub usize);

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Value {
    /// Only a running server knows.
    Unknown,
    /// Nothing was written.
    #[default]
    Unset,
    Null,
    Flag(bool),
    Integer(i64),
    Real(f64),
    Text(Text),
    Symbol(Rc<Symbol>),
    /// What `typeof` gives.
    Type(Rc<TypeName>),
    /// The outcome of a draw, plus a number.
    Drawn {
        draw: Draw,
        outcomes: Outcomes,
        plus: i64,
    },
    /// A random number that is not whole.
    RandomReal(Rc<RandomReal>),
    /// A random number that nothing else is tied to.
    Rolled(Rc<Roll>),
    /// A name from the list that has this name.
    NameFrom(Text),
    /// Whatever the client's tile data says.
    FromClient,
    Array(Rc<Array>),
    Object(ObjectId),
    /// Where a value was written. Trees of these give each variant its own line.
    Span(Span),
    Split(Rc<Split>),
}

/// A class as a value.
#[derive(Debug, PartialEq)]
pub struct TypeName {
    /// None if the scripts lack it.
    pub class: Option<ClassId>,
    pub name: Text,
}

/// A value of an enum; or a loot pack or a list of its items, by the static member that holds it.
#[derive(Debug, PartialEq)]
pub struct Symbol {
    pub class: ClassId,
    pub name: Text,
    pub number: Option<i64>,
}

#[derive(Debug, PartialEq)]
pub struct Array {
    pub elements: Vec<Value>,
    /// Whether the elements are the rows of a rectangular array.
    pub is_grid: bool,
}

impl Value {
    pub const TRUE: Value = Value::Flag(true);
    pub const FALSE: Value = Value::Flag(false);

    /// An array of one dimension.
    pub fn list(elements: Vec<Value>) -> Value {
        Value::Array(Rc::new(Array {
            elements,
            is_grid: false,
        }))
    }

    pub fn symbol(class: ClassId, value: &EnumValue) -> Value {
        Value::Symbol(Rc::new(Symbol {
            class,
            name: value.name.clone(),
            number: value.number,
        }))
    }

    pub fn count(count: usize) -> Value {
        Value::Integer(count as i64)
    }

    pub fn drawn(draw: Draw, outcomes: Outcomes, plus: i64) -> Value {
        match outcomes.len() {
            0 => Value::Unknown,
            1 => Value::Integer(plus.saturating_add(outcomes.start.into())),
            _ => Value::Drawn {
                draw,
                outcomes,
                plus,
            },
        }
    }

    pub fn can_be_unknown(&self) -> bool {
        self.can_be(&|leaf| *leaf == Value::Unknown)
    }

    /// The condition that it is this leaf.
    pub fn is(&self, leaf: &Value) -> Value {
        self.map(&mut |own| Value::Flag(own == leaf))
    }

    /// `self ? then : otherwise`. Under an unknown condition, only what both agree on is known.
    pub fn select(&self, then: &Value, otherwise: &Value) -> Value {
        match self {
            Value::Flag(true) => then.clone(),
            Value::Flag(false) => otherwise.clone(),
            Value::Split(_) => self.map(&mut |leaf| leaf.select(then, otherwise)),
            _ => then.zip(otherwise, &mut agreed),
        }
    }

    /// The value, with another wherever it is unset.
    pub fn or_else(&self, other: &Value) -> Value {
        self.is(&Value::Unset).select(other, self)
    }

    pub fn and(&self, other: &Value) -> Value {
        self.select(other, &Value::FALSE)
    }

    pub fn or(&self, other: &Value) -> Value {
        self.select(&Value::TRUE, other)
    }

    pub fn not(&self) -> Value {
        self.select(&Value::FALSE, &Value::TRUE)
    }

    /// A leaf that is an integer, random or not.
    pub fn roll(&self) -> Option<Roll> {
        match self {
            Value::Integer(number) => Some(Roll::Fixed(*number)),
            Value::Drawn { outcomes, plus, .. } => Some(Roll::range(
                plus.checked_add(outcomes.start.into())?,
                plus.checked_add(i64::from(outcomes.end) - 1)?,
            )),
            Value::Rolled(roll) => Some(Roll::clone(roll)),
            _ => None,
        }
    }

    pub fn as_object(&self) -> Option<ObjectId> {
        match self {
            Value::Object(object) => Some(*object),
            _ => None,
        }
    }

    /// A leaf that is a fixed number.
    pub fn as_real(&self) -> Option<f64> {
        match self {
            Value::Integer(number) => Some(*number as f64),
            Value::Real(number) => Some(*number),
            _ => None,
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        match self {
            Value::Integer(number) => Some(*number),
            _ => None,
        }
    }
}

fn agreed(one: &Value, other: &Value) -> Value {
    if one == other {
        one.clone()
    } else {
        Value::Unknown
    }
}
