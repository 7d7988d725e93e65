//! Moongate's dice notation, in both directions.

use shardwright_content::{Operator, Roll};

/// Reads dice such as `1d25+95`. One die plus a constant is the range that it gives.
pub(super) fn parse(text: &str) -> Option<Roll> {
    let roll: Roll = format!("dice({text})").parse().ok()?;
    let (min, max) = roll.bounds();
    Some(if min == max || is_uniform(&roll) {
        Roll::range(min, max)
    } else {
        roll
    })
}

/// Whether every result is as likely as the next.
fn is_uniform(roll: &Roll) -> bool {
    match roll {
        Roll::Dice(dice) => matches!(dice.shape(), (1, ..)),
        Roll::Math(Operator::Add | Operator::Subtract, sides) => {
            is_uniform(&sides.0) && sides.1.fixed().is_some()
        }
        _ => false,
    }
}

/// A roll as dice. Moongate misreads a minus after a parenthesis, so a roll that needs parentheses
/// has no text.
pub(super) fn text(roll: &Roll) -> Option<String> {
    match roll {
        Roll::Fixed(number) => Some(number.to_string()),
        Roll::Range(min, max) => {
            let sides = max.checked_sub(*min)?.checked_add(1)?;
            Some(format!("1d{sides}{}", addend(min.checked_sub(1)?)))
        }
        Roll::Math(Operator::Add, sides) => match &**sides {
            (left, Roll::Fixed(right)) => Some(text(left)? + &addend(*right)),
            (left, right) => {
                let right = text(right).filter(|right| !right.starts_with('-'))?;
                Some(format!("{}+{right}", text(left)?))
            }
        },
        Roll::Math(Operator::Subtract, sides) => {
            Some(format!("{}-{}", text(&sides.0)?, product(&sides.1)?))
        }
        _ => product(roll),
    }
}

/// A number with its sign, to follow dice; nothing for 0.
fn addend(number: i64) -> String {
    match number {
        0 => String::new(),
        _ => format!("{number:+}"),
    }
}

fn product(roll: &Roll) -> Option<String> {
    let is_atom = |roll: &Roll| matches!(roll, Roll::Dice(_) | Roll::Fixed(0..));
    match roll {
        Roll::Math(Operator::Multiply, sides) if is_atom(&sides.1) => {
            Some(format!("{}*{}", product(&sides.0)?, sides.1.expression()))
        }
        _ => is_atom(roll).then(|| roll.expression()),
    }
}

/// A skill in whole points, in the model's tenths.
pub(super) fn in_tenths(points: Roll) -> Roll {
    match points {
        Roll::Range(min, max) => Roll::Range(min * 10, max * 10),
        other => other.combine(Operator::Multiply, Roll::Fixed(10)),
    }
}

/// The reverse of [`in_tenths`], to the nearest point.
pub(super) fn in_points(tenths: &Roll) -> Roll {
    match tenths {
        Roll::Math(Operator::Multiply, sides) if sides.1 == Roll::Fixed(10) => sides.0.clone(),
        _ => {
            let (min, max) = tenths.bounds();
            Roll::range(nearest_point(min), nearest_point(max))
        }
    }
}

fn nearest_point(tenths: i64) -> i64 {
    tenths.saturating_add(5).div_euclid(10)
}
