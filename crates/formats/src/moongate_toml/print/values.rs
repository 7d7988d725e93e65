//! A field's value as one of Moongate's shapes.

use shardwright_content::{Content, Definition, Roll, Value, Weighted, parse_integer, same_key};

use super::sheet::Cell;
use crate::moongate_toml::dice;
use crate::moongate_toml::keys::{MOST, MOST_SKILL, Shape};

/// The value nearest to `value` that a shape holds, and whether it means the same.
pub(super) fn fit(value: &Value, shape: Shape, content: &Content) -> Option<(Value, bool)> {
    let options = match value {
        Value::Draw(list) => match content.follow(list).ok()? {
            Definition::Values(list) => list
                .values
                .iter()
                .map(|listed| listed.value.clone())
                .collect(),
            _ => return None,
        },
        Value::Choice(_) | Value::Number(Roll::Choice(_)) => value.alternatives(),
        _ => return fit_one(value, shape),
    };
    let numbers: Option<Vec<i64>> = options.iter().map(Value::as_integer).collect();
    let sexes = [Value::text("male"), Value::text("female")];
    let whole = match (shape, numbers) {
        (Shape::Graphics, Some(numbers)) if numbers.iter().all(|&it| u16::try_from(it).is_ok()) => {
            return Some((graphics(numbers), is_even(value)));
        }
        (Shape::Range(..) | Shape::Dice(..), Some(mut numbers)) => {
            numbers.sort_unstable();
            let is_run = numbers
                .windows(2)
                .all(|pair| pair[0].checked_add(1) == Some(pair[1]));
            numbers
                .first()
                .zip(numbers.last())
                .filter(|_| is_run)
                .map(|(&min, &max)| Roll::range(min, max).into())
        }
        (Shape::Word(_), _) if sexes.iter().all(|sex| options.contains(sex)) => {
            Some(Value::text("random"))
        }
        _ => None,
    };
    match whole.and_then(|whole| fit_one(&whole, shape)) {
        Some((fitted, is_exact)) => Some((fitted, is_exact && is_even(value))),
        None => options
            .iter()
            .find_map(|option| fit_one(option, shape))
            .map(|it| (it.0, it.1 && options.len() == 1)),
    }
}

fn is_even(value: &Value) -> bool {
    match value {
        Value::Choice(options) => options
            .iter()
            .all(|option| option.weight == options[0].weight),
        Value::Number(Roll::Choice(options)) => options
            .iter()
            .all(|option| option.weight == options[0].weight),
        _ => true,
    }
}

/// One of some graphics, evenly.
pub fn graphics(numbers: impl IntoIterator<Item = i64>) -> Value {
    Value::choice(
        numbers
            .into_iter()
            .map(|number| Weighted {
                weight: 1,
                value: Value::number(number),
            })
            .collect(),
    )
}

fn fit_one(value: &Value, shape: Shape) -> Option<(Value, bool)> {
    let fitted = match (shape, value) {
        (Shape::Text, Value::Text(_)) | (Shape::Flag, Value::Flag(_)) => value.clone(),
        (Shape::Text, Value::Number(roll)) => {
            return Some((
                Value::text(roll.bounds().0.to_string()),
                roll.fixed().is_some(),
            ));
        }
        (Shape::Text, Value::Flag(flag)) => return Some((Value::text(flag.to_string()), true)),
        (Shape::Text, Value::Decimal(number)) => {
            return Some((Value::text(number.to_string()), true));
        }
        (Shape::Script, Value::Text(name)) => is_identifier(name).then(|| value.clone())?,
        (Shape::Word(words), Value::Text(text)) => {
            return words
                .iter()
                .find(|word| same_key(word, text))
                .map(|word| (Value::text(*word), true));
        }
        (Shape::Stones | Shape::WholeStones, Value::Number(roll)) => {
            return fit_one(&Value::Decimal(roll.bounds().0 as f64), shape)
                .map(|it| (it.0, roll.fixed().is_some()));
        }
        (_, Value::Decimal(stones)) if !(0.0..=MOST as f64).contains(stones) => return None,
        (Shape::Stones, Value::Decimal(stones)) => {
            Value::Decimal((stones.abs() * 100.0).round() / 100.0)
        }
        (Shape::WholeStones, Value::Decimal(stones)) => Value::Decimal(stones.abs().ceil()),
        (Shape::Integer(..), Value::Decimal(number)) => {
            return fit_one(&Value::number(number.round() as i64), shape)
                .map(|it| (it.0, number.fract() == 0.0));
        }
        (Shape::Integer(..), Value::Text(text)) => {
            return fit_one(&Value::number(parse_integer(text)?), shape);
        }
        (_, Value::Number(roll)) => {
            return fit_roll(roll, shape).map(|(roll, is_exact)| (roll.into(), is_exact));
        }
        _ => return None,
    };
    let is_exact = fitted == *value;
    Some((fitted, is_exact))
}

fn fit_roll(roll: &Roll, shape: Shape) -> Option<(Roll, bool)> {
    let (least, most) = roll.bounds();
    let plain = Roll::range(least, most);
    let as_dice = dice::text(roll).and_then(|text| dice::parse(&text));
    let is_plain = least == most || as_dice.as_ref() == Some(&plain);
    match shape {
        Shape::Integer(min, max) => (min..=max)
            .contains(&most)
            .then_some((Roll::Fixed(most), least == most)),
        Shape::Graphics => u16::try_from(least)
            .ok()
            .map(|_| (Roll::Fixed(least), least == most)),
        Shape::Range(min, max) => (min <= least && most <= max).then_some((plain, is_plain)),
        Shape::Dice(min, max) => Some(match as_dice.filter(|_| min <= least && most <= max) {
            Some(dice) => (dice, true),
            None => (
                Roll::range(least.clamp(min, max), most.clamp(min, max)),
                false,
            ),
        }),
        Shape::Skill => {
            let tenths =
                dice::in_tenths(fit_roll(&dice::in_points(roll), Shape::Dice(0, MOST_SKILL))?.0);
            let is_exact = tenths == *roll || (is_plain && tenths == plain);
            Some((tenths, is_exact))
        }
        _ => None,
    }
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_lowercase() || first == '_')
        && name
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_')
}

/// How a fitted value is written.
pub(super) fn cell(value: &Value, shape: Shape) -> Option<Cell> {
    let as_dice = |roll: &Roll| {
        roll.fixed()
            .map(Cell::Integer)
            .or_else(|| dice::text(roll).map(Cell::text))
    };
    match (shape, value) {
        (Shape::Graphics, Value::Choice(options)) => Some(Cell::Array(
            options
                .iter()
                .filter_map(|it| it.value.as_integer())
                .map(Cell::Integer)
                .collect(),
        )),
        (Shape::Graphics, _) => Some(Cell::Array(
            value
                .as_integer()
                .filter(|&it| it != 0)
                .map(Cell::Integer)
                .into_iter()
                .collect(),
        )),
        (Shape::Dice(..), Value::Number(roll)) => as_dice(roll),
        (Shape::Skill, Value::Number(roll)) => as_dice(&dice::in_points(roll)),
        (Shape::WholeStones, Value::Decimal(stones)) => Some(Cell::Integer(*stones as i64)),
        (_, Value::Number(roll)) => Some(Cell::range(roll.bounds())),
        (_, Value::Decimal(number)) => Some(Cell::Decimal(*number)),
        (_, Value::Flag(flag)) => Some(Cell::Flag(*flag)),
        (_, Value::Text(text)) => Some(Cell::Text(text.clone())),
        _ => None,
    }
}
