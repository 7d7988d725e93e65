//! Moongate's dice notation, in both directions.

use shardwright_content::{Operator, Roll};

/// Reads dice such as `1d25+95`. One die plus a constant is the range that it gives.
pub(super) fn parse(text: &str) -> Option<Roll> {
    fn is_uniform(roll: &Roll) -> bool {
        match roll {
            Roll::Dice(dice) => dice.shape().0 == 1,
            Roll::Math(Operator::Add | Operator::Subtract, sides) => {
                is_uniform(&sides.0) && sides.1.fixed().is_some()
            }
            _ => false,
        }
    }
    let roll: Roll = format!("dice({text})").parse().ok()?;
    let (min, max) = roll.bounds();
    Some(if min == max || is_uniform(&roll) {
        Roll::range(min, max)
    } else {
        roll
    })
}

/// A roll as dice. Moongate misreads a minus after a parenthesis, so a roll that needs one has no text.
pub(super) fn text(roll: &Roll) -> Option<String> {
    let with_sign = |number: i64| {
        if number == 0 {
            String::new()
        } else {
            format!("{number:+}")
        }
    };
    match roll {
        Roll::Range(min, max) => Some(format!(
            "1d{}{}",
            max.checked_sub(*min)?.checked_add(1)?,
            with_sign(min.checked_sub(1)?)
        )),
        Roll::Math(Operator::Add, sides) => match &**sides {
            (left, Roll::Fixed(right)) => Some(text(left)? + &with_sign(*right)),
            (left, right) => Some(format!(
                "{}+{}",
                text(left)?,
                text(right).filter(|it| !it.starts_with('-'))?
            )),
        },
        Roll::Math(Operator::Subtract, sides) => {
            Some(format!("{}-{}", text(&sides.0)?, product(&sides.1)?))
        }
        Roll::Fixed(number) => Some(number.to_string()),
        _ => product(roll),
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
    let nearest = |tenths: i64| tenths.saturating_add(5).div_euclid(10);
    match tenths {
        Roll::Math(Operator::Multiply, sides) if sides.1 == Roll::Fixed(10) => sides.0.clone(),
        _ => Roll::range(nearest(tenths.bounds().0), nearest(tenths.bounds().1)),
    }
}
