//! Symbolic values.
//!
//! Each random call is a *draw*: an unknown number below some count, every outcome as likely as the next. A value that
//! depends on draws is a decision tree over them. Two values that split on one draw therefore stay tied, which is how
//! a sex keeps its body, name and clothes, and no branch of the code has to be run twice.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use shardwright_content::{Roll, Text};

use crate::program::{ClassId, Site};

/// The most leaves of one tree. A value that needs more is unknown.
pub const MOST_LEAVES: usize = 512;
/// A draw with no more outcomes than this is followed outcome by outcome.
pub const FEW_OUTCOMES: usize = 16;

pub type Draw = u32;
pub type Outcomes = Range<u32>;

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
    /// The outcome of a draw, plus a number.
    Drawn(Draw, Outcomes, i64),
    /// The outcome of a draw as a fraction of 1.
    Fraction(Draw),
    /// A random number that nothing else is tied to.
    Rolled(Rc<Roll>),
    NameFrom(Text),
    /// Whatever the client's tile data says.
    FromClient,
    Array(Rc<Array>),
    Object(usize),
    /// Where a value was written. Trees of these give each variant its own line.
    Site(Site),
    Split(Rc<Split>),
}

/// A member of an enum.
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

/// A value for each stretch of a draw's outcomes. No arm splits on that draw again.
#[derive(Debug, PartialEq)]
pub struct Split {
    pub draw: Draw,
    pub arms: Vec<(Outcomes, Value)>,
    leaves: usize,
    /// No draw outside this range is in the tree.
    draws: RangeInclusive<Draw>,
}

impl Value {
    pub const TRUE: Value = Value::Flag(true);
    pub const FALSE: Value = Value::Flag(false);

    pub fn array(elements: Vec<Value>, is_grid: bool) -> Value {
        Value::Array(Rc::new(Array { elements, is_grid }))
    }

    pub fn symbol(class: ClassId, name: &Text, number: Option<i64>) -> Value {
        Value::Symbol(Rc::new(Symbol {
            class,
            name: name.clone(),
            number,
        }))
    }

    pub fn drawn(draw: Draw, outcomes: Outcomes, plus: i64) -> Value {
        match outcomes.len() {
            0 => Value::Unknown,
            1 => Value::Integer(plus.saturating_add(outcomes.start.into())),
            _ => Value::Drawn(draw, outcomes, plus),
        }
    }

    /// The simplest tree with these arms, which are in order and may split on any draw.
    pub fn split(draw: Draw, arms: impl IntoIterator<Item = (Outcomes, Value)>) -> Value {
        let (mut merged, mut leaves) = (Vec::<(Outcomes, Value)>::new(), 0);
        for (outcomes, value) in arms
            .into_iter()
            .filter(|(outcomes, _)| !outcomes.is_empty())
        {
            let pieces = match value.given(draw, &outcomes) {
                Value::Split(inner) if inner.draw == draw => inner.arms.clone(),
                value => vec![(outcomes, value)],
            };
            for (outcomes, value) in pieces {
                match merged.last_mut() {
                    Some((last, same)) if *same == value => last.end = outcomes.end,
                    _ => {
                        leaves += value.leaf_count();
                        merged.push((outcomes, value));
                    }
                }
            }
            if leaves > MOST_LEAVES {
                return Value::Unknown;
            }
        }
        match merged.len() {
            0 | 1 => merged.pop().map_or(Value::Unknown, |(_, only)| only),
            _ => {
                let inner = merged.iter().filter_map(|(_, arm)| arm.draws());
                let draws = inner.fold(draw..=draw, |all, own| {
                    *all.start().min(own.start())..=*all.end().max(own.end())
                });
                Value::Split(Rc::new(Split {
                    draw,
                    arms: merged,
                    leaves,
                    draws,
                }))
            }
        }
    }

    pub fn leaf_count(&self) -> usize {
        if let Value::Split(split) = self {
            split.leaves
        } else {
            1
        }
    }

    fn draws(&self) -> Option<RangeInclusive<Draw>> {
        match self {
            Value::Drawn(draw, ..) => Some(*draw..=*draw),
            Value::Split(split) => Some(split.draws.clone()),
            _ => None,
        }
    }

    /// About how much work an operation on it is.
    pub fn cost(&self) -> usize {
        self.leaf_count() * (1 + self.leaf_count() / 16)
    }

    fn depends_on(&self, draw: Draw) -> bool {
        match self {
            _ if !self.draws().is_some_and(|draws| draws.contains(&draw)) => false,
            Value::Split(split) => {
                split.draw == draw || split.arms.iter().any(|(_, arm)| arm.depends_on(draw))
            }
            _ => true,
        }
    }

    /// What it is when a draw has one of some outcomes.
    pub fn given(&self, draw: Draw, outcomes: &Outcomes) -> Value {
        let within = |own: &Outcomes| own.start.max(outcomes.start)..own.end.min(outcomes.end);
        match self {
            _ if !self.depends_on(draw) => self.clone(),
            Value::Drawn(_, own, plus) => Value::drawn(draw, within(own), *plus),
            Value::Split(split) if split.draw == draw => Value::split(
                draw,
                split
                    .arms
                    .iter()
                    .map(|(own, arm)| (within(own), arm.clone())),
            ),
            Value::Split(split) => Value::split(
                split.draw,
                split
                    .arms
                    .iter()
                    .map(|(own, arm)| (own.clone(), arm.given(draw, outcomes))),
            ),
            _ => self.clone(),
        }
    }

    /// Replaces each leaf.
    pub fn map(&self, change: &mut dyn FnMut(&Value) -> Value) -> Value {
        match self {
            Value::Split(split) => Value::split(
                split.draw,
                split
                    .arms
                    .iter()
                    .map(|(outcomes, arm)| (outcomes.clone(), arm.map(change))),
            ),
            leaf => change(leaf),
        }
    }

    /// Replaces each pair of leaves that can occur together.
    pub fn zip(&self, other: &Value, change: &mut dyn FnMut(&Value, &Value) -> Value) -> Value {
        match self {
            Value::Split(split) => {
                let arms = split.arms.iter();
                Value::split(
                    split.draw,
                    arms.map(|(on, arm)| {
                        (on.clone(), arm.zip(&other.given(split.draw, on), change))
                    }),
                )
            }
            leaf => other.map(&mut |other| change(leaf, other)),
        }
    }

    /// Whether some leaf passes a test.
    pub fn can_be(&self, test: &impl Fn(&Value) -> bool) -> bool {
        match self {
            Value::Split(split) => split.arms.iter().any(|(_, arm)| arm.can_be(test)),
            leaf => test(leaf),
        }
    }

    pub fn can_be_unknown(&self) -> bool {
        self.can_be(&|leaf| *leaf == Value::Unknown)
    }

    /// The distinct leaves, in order.
    pub fn leaves(&self) -> Vec<&Value> {
        let Value::Split(split) = self else {
            return vec![self];
        };
        let mut distinct = Vec::new();
        for leaf in split.arms.iter().flat_map(|(_, arm)| arm.leaves()) {
            if !distinct.contains(&leaf) {
                distinct.push(leaf);
            }
        }
        distinct
    }

    /// Calls `visit` with each stretch of outcomes that it tells apart: the arms of its splits, and each outcome of a
    /// drawn leaf that has few. A leaf with many is visited whole, and `false` says that it tells nothing apart.
    pub fn for_each_stretch(&self, visit: &mut impl FnMut(Draw, Outcomes, bool)) {
        match self {
            Value::Drawn(draw, outcomes, _) if outcomes.len() > FEW_OUTCOMES => {
                visit(*draw, outcomes.clone(), false)
            }
            Value::Drawn(draw, outcomes, _) => outcomes
                .clone()
                .for_each(|it| visit(*draw, it..it + 1, true)),
            Value::Split(split) => split.arms.iter().for_each(|(outcomes, arm)| {
                visit(split.draw, outcomes.clone(), true);
                arm.for_each_stretch(visit);
            }),
            _ => {}
        }
    }

    /// The condition that it is this leaf.
    pub fn is(&self, leaf: &Value) -> Value {
        self.map(&mut |own| Value::Flag(own == leaf))
    }

    /// `self ? then : otherwise`.
    pub fn select(&self, then: &Value, otherwise: &Value) -> Value {
        self.map(&mut |condition| match condition {
            Value::Flag(true) => then.clone(),
            Value::Flag(false) => otherwise.clone(),
            _ => then.zip(otherwise, &mut |one, other| {
                if one == other {
                    one.clone()
                } else {
                    Value::Unknown
                }
            }),
        })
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
            Value::Drawn(_, outcomes, plus) => Some(Roll::range(
                plus.checked_add(outcomes.start.into())?,
                plus.checked_add(i64::from(outcomes.end) - 1)?,
            )),
            Value::Rolled(roll) => Some(Roll::clone(roll)),
            _ => None,
        }
    }

    /// Gives each outcome of a drawn leaf a leaf of its own.
    pub fn spread(&self) -> Value {
        self.map(&mut |leaf| match leaf {
            Value::Drawn(draw, outcomes, _) => {
                Value::split(*draw, outcomes.clone().map(|it| (it..it + 1, leaf.clone())))
            }
            _ => leaf.clone(),
        })
    }
}
