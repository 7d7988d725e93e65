//! C#'s operators and casts, over symbolic values.

use std::cmp::Ordering;
use std::rc::Rc;

use shardwright_content::{self as content, Roll};

use crate::source::syntax::Operator;
use crate::value::{Draw, FEW_OUTCOMES, Outcomes, Value};

/// The outcomes of a draw that is a fraction.
const FRACTION_OUTCOMES: u32 = 1_000_000;
const LONGEST_TEXT: usize = 1 << 16;
const MOST_TERMS: usize = 16;

pub fn apply(operator: Operator, left: &Value, right: &Value) -> Value {
    left.zip(right, &mut |left, right| {
        on_leaves(operator, left, right).unwrap_or(Value::Unknown)
    })
}

fn on_leaves(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    use Operator::*;
    use Value::{Drawn, Flag, Fraction, Integer, Null, Symbol, Text, Unknown, Unset};
    let is_equality = matches!(operator, Equal | NotEqual);
    let equality = |is_equal: bool| Some(Flag(is_equal == (operator == Equal)));
    match (left, right) {
        (Unknown | Unset, _) | (_, Unknown | Unset) => None,
        (Null, _)
        | (_, Null)
        | (Flag(_), Flag(_))
        | (Text(_), Text(_))
        | (Value::Object(_), Value::Object(_))
            if is_equality =>
        {
            equality(left == right)
        }
        (Symbol(one), Symbol(other)) if is_equality && one.number.and(other.number).is_none() => {
            equality(one == other)
        }
        (Symbol(symbol), _) => on_leaves(operator, &Integer(symbol.number?), right),
        (_, Symbol(symbol)) => on_leaves(operator, left, &Integer(symbol.number?)),
        (Flag(_), Flag(_)) if operator == BitAnd => Some(left.and(right)),
        (Flag(_), Flag(_)) if operator == BitOr => Some(left.or(right)),
        (Text(_), _) | (_, Text(_)) if operator == Add => {
            let joined = as_text(left)? + &as_text(right)?;
            (joined.len() <= LONGEST_TEXT).then(|| Text(joined.into()))
        }
        _ if holds(operator, Ordering::Equal).is_some() => match (left, right) {
            (Drawn(..) | Fraction(_), _) => {
                compare_draw(left, as_real(right)?, |order| holds(operator, order))
            }
            (_, Drawn(..) | Fraction(_)) => compare_draw(right, as_real(left)?, |order| {
                holds(operator, order.reverse())
            }),
            _ => holds(operator, as_real(left)?.partial_cmp(&as_real(right)?)?).map(Flag),
        },
        (Integer(left), Integer(right)) => on_integers(operator, *left, *right).map(Integer),
        (Drawn(..) | Value::Rolled(_), _) | (_, Drawn(..) | Value::Rolled(_)) => {
            on_rolls(operator, left, right)
        }
        _ => on_reals(operator, as_real(left)?, as_real(right)?).map(Value::Real),
    }
}

/// Whether a comparison holds of an order; none for any other operator.
fn holds(operator: Operator, order: Ordering) -> Option<bool> {
    Some(match operator {
        Operator::Equal => order.is_eq(),
        Operator::NotEqual => order.is_ne(),
        Operator::Less => order.is_lt(),
        Operator::LessOrEqual => order.is_le(),
        Operator::Greater => order.is_gt(),
        Operator::GreaterOrEqual => order.is_ge(),
        _ => return None,
    })
}

fn as_real(value: &Value) -> Option<f64> {
    match value {
        Value::Integer(number) => Some(*number as f64),
        Value::Real(number) => Some(*number),
        _ => None,
    }
}

fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::Text(text) => Some(text.to_string()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Null => Some(String::new()),
        _ => None,
    }
}

/// Splits a draw into the outcomes below, at and above a number.
fn compare_draw(
    drawn: &Value,
    number: f64,
    holds: impl Fn(Ordering) -> Option<bool>,
) -> Option<Value> {
    let (draw, outcomes, first_equal, first_above): (Draw, _, _, _) = match drawn {
        Value::Drawn(draw, outcomes, plus) => (
            *draw,
            outcomes.clone(),
            number.ceil() - *plus as f64,
            number.floor() + 1.0 - *plus as f64,
        ),
        Value::Fraction(draw) => {
            let edge = (number * f64::from(FRACTION_OUTCOMES)).round();
            (*draw, 0..FRACTION_OUTCOMES, edge, edge)
        }
        _ => return None,
    };
    let [equal, above] =
        [first_equal, first_above].map(|edge| (edge as u32).clamp(outcomes.start, outcomes.end));
    let stretches = [outcomes.start..equal, equal..above, above..outcomes.end];
    let results = [
        holds(Ordering::Less)?,
        holds(Ordering::Equal)?,
        holds(Ordering::Greater)?,
    ];
    Some(Value::split(
        draw,
        stretches.into_iter().zip(results.map(Value::Flag)),
    ))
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

fn on_reals(operator: Operator, left: f64, right: f64) -> Option<f64> {
    match operator {
        Operator::Add => Some(left + right),
        Operator::Subtract => Some(left - right),
        Operator::Multiply => Some(left * right),
        Operator::Divide => Some(left / right),
        _ => None,
    }
}

fn on_rolls(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    use Operator::*;
    use Value::{Drawn, Integer};
    // Setting a bit above every outcome adds it, as `| 0x8000` does to a skin hue.
    let is_above = |bits: i64, outcomes: &Outcomes, plus: i64| {
        plus >= 0 && plus.saturating_add(outcomes.end.into()) <= bits & bits.wrapping_neg()
    };
    let arithmetic = [
        (Add, content::Operator::Add),
        (Subtract, content::Operator::Subtract),
        (Multiply, content::Operator::Multiply),
        (Divide, content::Operator::Divide),
    ];
    let arithmetic = arithmetic
        .into_iter()
        .find(|pair| pair.0 == operator)
        .map(|pair| pair.1);
    match (left, right, arithmetic) {
        (Drawn(draw, outcomes, plus), Integer(by), _)
        | (Integer(by), Drawn(draw, outcomes, plus), _)
            if operator == Add || (operator == BitOr && is_above(*by, outcomes, *plus)) =>
        {
            Some(Drawn(*draw, outcomes.clone(), plus.checked_add(*by)?))
        }
        (Drawn(..), Integer(by), _) if operator == Subtract => {
            on_rolls(Add, left, &Integer(by.checked_neg()?))
        }
        (Drawn(_, outcomes, _), other, _) | (other, Drawn(_, outcomes, _), _)
            if as_real(other).is_some()
                && (outcomes.len() <= FEW_OUTCOMES
                    || arithmetic.is_none()
                    || other.roll().is_none()) =>
        {
            Some(apply(operator, &left.spread(), &right.spread()))
        }
        (_, _, arithmetic) => {
            let roll = left.roll()?.combine(arithmetic?, right.roll()?);
            (size(&roll) <= MOST_TERMS).then(|| Value::Rolled(Rc::new(roll)))
        }
    }
}

fn size(roll: &Roll) -> usize {
    if let Roll::Math(_, sides) = roll {
        size(&sides.0) + size(&sides.1)
    } else {
        1
    }
}

/// Skill points in tenths.
pub fn tenths(points: &Value) -> Value {
    points.map(&mut |leaf| match leaf {
        Value::Real(points) => Value::Integer((points * 10.0).round() as i64),
        Value::Null => Value::Null,
        _ => apply(Operator::Multiply, leaf, &Value::Integer(10)),
    })
}

pub fn is_integer_type(name: &str) -> bool {
    matches!(
        name,
        "int" | "uint" | "long" | "ulong" | "short" | "ushort" | "byte" | "sbyte" | "Int32"
    )
}

pub fn is_real_type(name: &str) -> bool {
    matches!(name, "double" | "float" | "decimal" | "Double")
}

/// A value as a number of some type. Any other type leaves it as it is.
pub fn as_number_type(value: Value, type_name: &str) -> Value {
    match (is_integer_type(type_name), is_real_type(type_name)) {
        (false, false) => value,
        (is_integer, _) => value.map(&mut |leaf| match leaf {
            Value::Real(number) if is_integer => Value::Integer(*number as i64),
            Value::Integer(number) if !is_integer => Value::Real(*number as f64),
            Value::Symbol(symbol) => symbol.number.map_or(Value::Unknown, Value::Integer),
            Value::Fraction(_) if is_integer => Value::Integer(0),
            _ => leaf.clone(),
        }),
    }
}
