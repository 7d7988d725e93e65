//! Random numbers that are not whole. The model has only whole ones, so such a number is followed
//! until the script cuts its fraction off.

use std::rc::Rc;

use shardwright_content::{self as content, Roll};

use super::{Draw, Value};
use crate::syntax::Operator;

/// A number with more decimal places than this is not followed into a quotient.
const FINEST_DENOMINATOR: i64 = 10_000;

#[derive(Debug, Clone, PartialEq)]
pub enum RandomReal {
    /// A draw's outcomes, spread evenly from one number to another, which may be the lesser.
    Even { draw: Draw, from: f64, to: f64 },
    /// A roll divided by a positive number. Nothing else is tied to it.
    Quotient { roll: Roll, divisor: i64 },
}

impl From<RandomReal> for Value {
    fn from(real: RandomReal) -> Value {
        Value::RandomReal(Rc::new(real))
    }
}

impl RandomReal {
    /// What `Utility.RandomDouble` gives.
    pub fn fraction(draw: Draw) -> RandomReal {
        RandomReal::Even {
            draw,
            from: 0.0,
            to: 1.0,
        }
    }

    /// The number without its fraction.
    pub fn truncated(&self) -> Value {
        let roll = match self {
            RandomReal::Even { from, to, .. } => {
                // It never reaches its greater end.
                let greatest = from.max(*to).next_down();
                Roll::range(from.min(*to) as i64, greatest as i64)
            }
            RandomReal::Quotient { roll, divisor: 1 } => roll.clone(),
            RandomReal::Quotient { roll, divisor } => {
                let divisor = Roll::Fixed(*divisor);
                roll.clone().combine(content::Operator::Divide, divisor)
            }
        };
        roll.fixed()
            .map_or_else(|| Value::Rolled(Rc::new(roll)), Value::Integer)
    }
}

/// Arithmetic of which one side is random and one is not whole.
pub fn on_random_reals(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    on_even(operator, left, right).or_else(|| on_quotients(operator, left, right))
}

/// An even spread stays one when it is shifted or scaled.
fn on_even(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    let (real, is_left) = match (left, right) {
        (Value::RandomReal(real), _) => (real, true),
        (_, Value::RandomReal(real)) if operator != Operator::Divide => (real, false),
        _ => return None,
    };
    let RandomReal::Even { draw, from, to } = **real else {
        return None;
    };
    let moved = |end: f64| match is_left {
        true => super::operators::on_reals(operator, end, right.as_real()?),
        false => super::operators::on_reals(operator, left.as_real()?, end),
    };
    let from = moved(from)?;
    let to = moved(to)?;
    if from == to {
        return Some(Value::Real(from));
    }
    (to - from)
        .is_finite()
        .then(|| RandomReal::Even { draw, from, to }.into())
}

fn on_quotients(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    use content::Operator::{Add, Multiply, Subtract};
    let (left, left_divisor) = as_quotient(left)?;
    let (right, right_divisor) = as_quotient(right)?;
    let (roll, divisor) = match operator {
        Operator::Add | Operator::Subtract => {
            let operator = if operator == Operator::Add {
                Add
            } else {
                Subtract
            };
            let sum = times(left, right_divisor).combine(operator, times(right, left_divisor));
            (sum, left_divisor.checked_mul(right_divisor)?)
        }
        Operator::Multiply => (
            left.combine(Multiply, right),
            left_divisor.checked_mul(right_divisor)?,
        ),
        Operator::Divide => {
            let by = right.fixed().filter(|&by| by > 0)?;
            (times(left, right_divisor), left_divisor.checked_mul(by)?)
        }
        _ => return None,
    };
    super::operators::is_short(&roll).then(|| RandomReal::Quotient { roll, divisor }.into())
}

fn times(roll: Roll, factor: i64) -> Roll {
    match factor {
        1 => roll,
        _ => roll.combine(content::Operator::Multiply, Roll::Fixed(factor)),
    }
}

fn as_quotient(value: &Value) -> Option<(Roll, i64)> {
    match value {
        Value::Real(number) => {
            let divisors = std::iter::successors(Some(1), |divisor| Some(divisor * 10));
            let mut divisors = divisors.take_while(|&divisor| divisor <= FINEST_DENOMINATOR);
            divisors.find_map(|divisor| {
                let scaled = number * divisor as f64;
                let is_whole = (scaled - scaled.round()).abs() < 1e-9;
                is_whole.then(|| (Roll::Fixed(scaled.round() as i64), divisor))
            })
        }
        Value::RandomReal(real) => match &**real {
            RandomReal::Quotient { roll, divisor } => Some((roll.clone(), *divisor)),
            RandomReal::Even { from, to, .. } => {
                let scaled = |end: f64| (end * FINEST_DENOMINATOR as f64) as i64;
                let roll = Roll::range(scaled(from.min(*to)), scaled(from.max(*to)) - 1);
                Some((roll, FINEST_DENOMINATOR))
            }
        },
        _ => Some((value.roll()?, 1)),
    }
}
