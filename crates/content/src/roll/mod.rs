//! Numbers that are rolled: ranges, dice, weighted lists, and arithmetic over them.

mod text;

pub use text::{RollError, parse_integer};

use crate::{Rng, Weighted};

/// An integer that may differ from one instance to the next.
///
/// Every roll has a text form, which [`str::parse`] reads: `12`, `0x1F`, `hue(2000:2200)`,
/// `dice(1d4+1)`, `range(5:10)`, `pick(12, 59@3)`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Roll {
    /// Always this.
    Fixed(i64),
    /// Uniform from the first to the second, both included.
    Range(i64, i64),
    /// A throw of dice.
    Dice(Dice),
    /// One of several, by weight; 0 if none has any.
    Choice(Box<[Weighted<Roll>]>),
    /// Arithmetic. It saturates, and dividing by 0 gives 0.
    Math(Operator, Box<(Roll, Roll)>),
}

/// `count` dice of `sides` sides, of which the `keep` highest are added up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dice {
    count: u32,
    sides: u32,
    keep: u32,
}

impl Dice {
    /// The number of dice, their sides, and how many are kept.
    pub fn shape(self) -> (u32, u32, u32) {
        (self.count, self.sides, self.keep)
    }

    fn throw(self, rng: &mut Rng) -> i64 {
        let throws = (0..self.count).map(|_| rng.between(1, self.sides.into()));
        if self.keep == self.count {
            return throws.sum();
        }
        let mut throws: Vec<i64> = throws.collect();
        throws.sort_unstable();
        throws.iter().rev().take(self.keep as usize).sum()
    }
}

/// The arithmetic of [`Roll::Math`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "arithmetic")]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Operator {
    pub(crate) fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Operator::Add => left.saturating_add(right),
            Operator::Subtract => left.saturating_sub(right),
            Operator::Multiply => left.saturating_mul(right),
            Operator::Divide if right == 0 => 0,
            Operator::Divide => left.saturating_div(right),
        }
    }

    /// The least and the greatest result, given those of the two sides.
    fn bounds(self, (left_min, left_max): (i64, i64), (min, max): (i64, i64)) -> (i64, i64) {
        // A quotient is most extreme at the divisors around 0, which need not be the divisor's
        // ends.
        let rights = [min, max, -1, 0, 1]
            .into_iter()
            .filter(|right| (min..=max).contains(right));
        rights
            .flat_map(|right| [self.apply(left_min, right), self.apply(left_max, right)])
            .map(|result| (result, result))
            .reduce(spanning)
            .unwrap_or((0, 0))
    }

    /// Its sign in arithmetic.
    pub fn symbol(self) -> char {
        match self {
            Operator::Add => '+',
            Operator::Subtract => '-',
            Operator::Multiply => '*',
            Operator::Divide => '/',
        }
    }

    /// Whether it binds less tightly than the other two.
    fn is_of_sum(self) -> bool {
        matches!(self, Operator::Add | Operator::Subtract)
    }
}

impl Roll {
    /// Uniform from `min` to `max`; just `min` unless `max` is greater.
    pub fn range(min: i64, max: i64) -> Roll {
        if min < max {
            Roll::Range(min, max)
        } else {
            Roll::Fixed(min)
        }
    }

    /// The sum of `count` dice.
    pub fn dice(count: u32, sides: u32) -> Result<Roll, RollError> {
        Roll::best_dice(count, sides, count)
    }

    fn best_dice(count: u32, sides: u32, keep: u32) -> Result<Roll, RollError> {
        if count > crate::limits::COUNT {
            Err(RollError::TooManyDice)
        } else if sides == 0 || keep > count {
            Err(RollError::ImpossibleDice)
        } else {
            Ok(Roll::Dice(Dice { count, sides, keep }))
        }
    }

    /// One of the options; the option itself if there is only one.
    pub fn choice(mut options: Vec<Weighted<Roll>>) -> Roll {
        match options.as_slice() {
            [only] if only.weight > 0 => options.swap_remove(0).value,
            _ => Roll::Choice(options.into()),
        }
    }

    /// `self`, the operator, then `right`; worked out at once where that loses nothing.
    pub fn combine(self, operator: Operator, right: Roll) -> Roll {
        use Operator::{Add, Subtract};
        match (self, operator, right) {
            (Roll::Fixed(left), _, Roll::Fixed(right)) => Roll::Fixed(operator.apply(left, right)),
            (left, Add | Subtract, Roll::Fixed(0)) => left,
            (Roll::Range(min, max), Add | Subtract, Roll::Fixed(by))
            | (Roll::Fixed(by), Add, Roll::Range(min, max)) => {
                Roll::range(operator.apply(min, by), operator.apply(max, by))
            }
            (left, _, right) => Roll::Math(operator, Box::new((left, right))),
        }
    }

    /// Rolls it.
    pub fn roll(&self, rng: &mut Rng) -> i64 {
        match self {
            Roll::Fixed(value) => *value,
            Roll::Range(min, max) => rng.between(*min, *max),
            Roll::Dice(dice) if dice.sides == 1 => dice.keep.into(),
            Roll::Dice(dice) => dice.throw(rng),
            Roll::Choice(options) => rng.weighted(options).map_or(0, |option| option.roll(rng)),
            Roll::Math(operator, sides) => operator.apply(sides.0.roll(rng), sides.1.roll(rng)),
        }
    }

    /// The least and the greatest result.
    pub fn bounds(&self) -> (i64, i64) {
        match self {
            Roll::Fixed(value) => (*value, *value),
            Roll::Range(min, max) => (*min, *max),
            Roll::Dice(dice) => (
                dice.keep.into(),
                i64::from(dice.keep) * i64::from(dice.sides),
            ),
            Roll::Choice(options) => possible(options)
                .map(Roll::bounds)
                .reduce(spanning)
                .unwrap_or((0, 0)),
            Roll::Math(operator, sides) => operator.bounds(sides.0.bounds(), sides.1.bounds()),
        }
    }

    /// The result, if there is only one.
    pub fn fixed(&self) -> Option<i64> {
        let (min, max) = self.bounds();
        (min == max).then_some(min)
    }

    /// The options of a choice that can fall, flattened and in order; for any other roll, itself.
    pub fn alternatives(&self) -> Vec<&Roll> {
        match self {
            Roll::Choice(options) => possible(options).flat_map(Roll::alternatives).collect(),
            other => vec![other],
        }
    }
}

fn possible(options: &[Weighted<Roll>]) -> impl Iterator<Item = &Roll> {
    Weighted::possible(options).map(|option| &option.value)
}

/// The least bounds that include two others.
pub(crate) fn spanning((low, high): (i64, i64), (min, max): (i64, i64)) -> (i64, i64) {
    (low.min(min), high.max(max))
}

impl From<i64> for Roll {
    fn from(value: i64) -> Roll {
        Roll::Fixed(value)
    }
}
