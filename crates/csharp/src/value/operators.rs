//! C#'s binary operators, over symbolic values.

use std::cmp::Ordering;
use std::rc::Rc;

use shardwright_content::{self as content, Roll};

use super::reals::on_random_reals;
use super::{FEW_OUTCOMES, Outcomes, RandomReal, Value};
use crate::syntax::Operator;

/// The outcomes of a draw that is a fraction.
const FRACTION_OUTCOMES: u32 = 1_000_000;
/// A loop can double a text or a roll in each round. One that passes its limit is unknown.
const LONGEST_TEXT: usize = 1 << 16;
const MOST_TERMS: usize = 16;

/// Applies an operator that evaluates both its sides.
pub fn apply(operator: Operator, left: &Value, right: &Value) -> Value {
    left.zip(right, &mut |left, right| {
        on_leaves(operator, left, right).unwrap_or(Value::Unknown)
    })
}

fn on_leaves(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    use Value::{Drawn, Flag, Integer, Rolled, Symbol, Text, Unknown, Unset};
    let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
    match (left, right) {
        (Unknown | Unset, _) | (_, Unknown | Unset) => None,
        _ if is_equality && are_compared_as_they_are(left, right) => {
            Some(Flag((left == right) == (operator == Operator::Equal)))
        }
        (Text(_), _) | (_, Text(_)) if operator == Operator::Add => {
            let joined = as_text(left)? + &as_text(right)?;
            (joined.len() <= LONGEST_TEXT).then(|| Text(joined.into()))
        }
        (Symbol(symbol), _) => on_leaves(operator, &Integer(symbol.number?), right),
        (_, Symbol(symbol)) => on_leaves(operator, left, &Integer(symbol.number?)),
        (Flag(_), Flag(_)) if operator == Operator::BitAnd => Some(left.and(right)),
        (Flag(_), Flag(_)) if operator == Operator::BitOr => Some(left.or(right)),
        _ if let Some(holds) = comparison(operator) => compare(left, right, holds),
        (Integer(left), Integer(right)) => on_integers(operator, *left, *right).map(Integer),
        (Value::RandomReal(_), _) | (_, Value::RandomReal(_)) => {
            on_random_reals(operator, left, right)
        }
        (Drawn { .. } | Rolled(_), _) | (_, Drawn { .. } | Rolled(_)) => {
            on_rolls(operator, left, right)
        }
        _ => on_reals(operator, left.as_real()?, right.as_real()?).map(Value::Real),
    }
}

/// Whether `==` compares two leaves without taking them as numbers.
fn are_compared_as_they_are(left: &Value, right: &Value) -> bool {
    use Value::{Flag, Null, Object, Symbol, Text, Type};
    match (left, right) {
        (Null, _) | (_, Null) => true,
        (Flag(_), Flag(_)) | (Text(_), Text(_)) | (Object(_), Object(_)) => true,
        (Type(_), Type(_)) => true,
        (Symbol(one), Symbol(other)) => one.number.is_none() || other.number.is_none(),
        _ => false,
    }
}

/// The test that an operator makes of an order, if it is a comparison.
fn comparison(operator: Operator) -> Option<fn(Ordering) -> bool> {
    Some(match operator {
        Operator::Equal => Ordering::is_eq,
        Operator::NotEqual => Ordering::is_ne,
        Operator::Less => Ordering::is_lt,
        Operator::LessOrEqual => Ordering::is_le,
        Operator::Greater => Ordering::is_gt,
        Operator::GreaterOrEqual => Ordering::is_ge,
        _ => return None,
    })
}

fn compare(left: &Value, right: &Value, holds: fn(Ordering) -> bool) -> Option<Value> {
    match (left.as_real(), right.as_real()) {
        (Some(left), Some(right)) => Some(Value::Flag(holds(left.partial_cmp(&right)?))),
        (None, Some(number)) => compare_draw(left, number, &holds),
        (Some(number), None) => compare_draw(right, number, &|order| holds(order.reverse())),
        (None, None) => compare_apart(left.roll()?.bounds(), right.roll()?.bounds(), &holds),
    }
}

/// Compares two rolls by their bounds, which tells only if they do not overlap.
fn compare_apart(
    (left_min, left_max): (i64, i64),
    (right_min, right_max): (i64, i64),
    holds: &dyn Fn(Ordering) -> bool,
) -> Option<Value> {
    let orders = [
        (left_min < right_max, Ordering::Less),
        (
            left_min <= right_max && right_min <= left_max,
            Ordering::Equal,
        ),
        (left_max > right_min, Ordering::Greater),
    ];
    let possible = orders.into_iter().filter(|(is_possible, _)| *is_possible);
    let mut answers = possible.map(|(_, order)| holds(order));
    let first = answers.next()?;
    answers
        .all(|answer| answer == first)
        .then_some(Value::Flag(first))
}

/// Splits a draw into the outcomes below, at and above a number.
fn compare_draw(drawn: &Value, number: f64, holds: &dyn Fn(Ordering) -> bool) -> Option<Value> {
    let (draw, outcomes, equal) = match drawn {
        Value::Drawn {
            draw,
            outcomes,
            plus,
        } => {
            let plus = *plus as f64;
            let equal = number.ceil() - plus..number.floor() + 1.0 - plus;
            (*draw, outcomes.clone(), equal)
        }
        Value::RandomReal(real) => {
            let RandomReal::Even { draw, from, to } = **real else {
                return None;
            };
            if to < from {
                let fraction = RandomReal::fraction(draw).into();
                let edge = (number - from) / (to - from);
                return compare_draw(&fraction, edge, &|order| holds(order.reverse()));
            }
            // It is never exactly a given number.
            let edge = ((number - from) / (to - from) * f64::from(FRACTION_OUTCOMES)).round();
            (draw, 0..FRACTION_OUTCOMES, edge..edge)
        }
        _ => {
            let around = (number.floor() as i64, number.ceil() as i64);
            return compare_apart(drawn.roll()?.bounds(), around, holds);
        }
    };
    let first_equal = (equal.start as u32).clamp(outcomes.start, outcomes.end);
    let first_above = (equal.end as u32).clamp(outcomes.start, outcomes.end);
    let arms = [
        (outcomes.start..first_equal, Ordering::Less),
        (first_equal..first_above, Ordering::Equal),
        (first_above..outcomes.end, Ordering::Greater),
    ];
    let arms = arms.map(|(outcomes, order)| (outcomes, Value::Flag(holds(order))));
    Some(Value::split(draw, arms))
}

fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::Text(text) => Some(text.to_string()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Symbol(symbol) => Some(symbol.name.to_string()),
        Value::Null => Some(String::new()),
        _ => None,
    }
}

fn on_integers(operator: Operator, left: i64, right: i64) -> Option<i64> {
    match operator {
        Operator::Add => left.checked_add(right),
        Operator::Subtract => left.checked_sub(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::Divide => left.checked_div(right),
        Operator::Remainder => left.checked_rem(right),
        Operator::BitAnd => Some(left & right),
        Operator::BitOr => Some(left | right),
        Operator::BitXor => Some(left ^ right),
        Operator::ShiftLeft => left.checked_shl(right.try_into().ok()?),
        Operator::ShiftRight => left.checked_shr(right.try_into().ok()?),
        _ => None,
    }
}

pub(super) fn on_reals(operator: Operator, left: f64, right: f64) -> Option<f64> {
    match operator {
        Operator::Add => Some(left + right),
        Operator::Subtract => Some(left - right),
        Operator::Multiply => Some(left * right),
        Operator::Divide => Some(left / right),
        _ => None,
    }
}

/// Arithmetic of which at least one side is a random integer. The result stays tied to its draw
/// wherever that is cheap.
fn on_rolls(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    if let Some(shifted) = shifted_draw(operator, left, right) {
        return Some(shifted);
    }
    let on_dice = dice_operator(operator);
    let goes_outcome_by_outcome = |drawn: &Value, other: &Value| match (drawn, other) {
        (Value::Drawn { outcomes, .. }, Value::Real(_)) => outcomes.len() <= FEW_OUTCOMES,
        (Value::Drawn { outcomes, .. }, Value::Integer(_)) => {
            outcomes.len() <= FEW_OUTCOMES || on_dice.is_none()
        }
        _ => false,
    };
    if goes_outcome_by_outcome(left, right) || goes_outcome_by_outcome(right, left) {
        return Some(apply(operator, &left.spread(), &right.spread()));
    }
    if matches!(left, Value::Real(_)) || matches!(right, Value::Real(_)) {
        return on_random_reals(operator, left, right);
    }
    let roll = left.roll()?.combine(on_dice?, right.roll()?);
    is_short(&roll).then(|| Value::Rolled(Rc::new(roll)))
}

/// The result, if it is a drawn number with a fixed one added.
fn shifted_draw(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    let (drawn, number) = match (left, right) {
        (drawn, Value::Integer(number)) => (drawn, *number),
        (Value::Integer(number), drawn) if operator != Operator::Subtract => (drawn, *number),
        _ => return None,
    };
    let Value::Drawn {
        draw,
        outcomes,
        plus,
    } = drawn
    else {
        return None;
    };
    let shift = match operator {
        Operator::Add => number,
        Operator::Subtract => number.checked_neg()?,
        Operator::BitOr if are_above(number, outcomes, *plus) => number,
        _ => return None,
    };
    let plus = plus.checked_add(shift)?;
    Some(Value::drawn(*draw, outcomes.clone(), plus))
}

/// Whether some bits lie above every outcome. Setting them then adds them, as `| 0x8000` does to a
/// skin hue.
fn are_above(bits: i64, outcomes: &Outcomes, plus: i64) -> bool {
    let lowest_bit = bits & bits.wrapping_neg();
    plus >= 0 && plus.saturating_add(outcomes.end.into()) <= lowest_bit
}

/// The same operator of the model's dice, if they have it.
fn dice_operator(operator: Operator) -> Option<content::Operator> {
    match operator {
        Operator::Add => Some(content::Operator::Add),
        Operator::Subtract => Some(content::Operator::Subtract),
        Operator::Multiply => Some(content::Operator::Multiply),
        Operator::Divide => Some(content::Operator::Divide),
        _ => None,
    }
}

pub(super) fn is_short(roll: &Roll) -> bool {
    terms(roll) <= MOST_TERMS
}

fn terms(roll: &Roll) -> usize {
    match roll {
        Roll::Math(_, sides) => terms(&sides.0) + terms(&sides.1),
        _ => 1,
    }
}
