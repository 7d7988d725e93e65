//! The text form of a [`Roll`], in both directions.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use winnow::ascii::{digit1, hex_digit1};
use winnow::combinator::{alt, delimited, opt, preceded, separated, separated_pair};
use winnow::error::ContextError;
use winnow::prelude::*;
use winnow::token::one_of;

use super::{Operator, Roll};
use crate::{Weighted, limits};

/// Why a text is no roll.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RollError {
    /// It is in none of the forms.
    #[error("expected a number, `hue(min:max)` or dice such as `dice(1d4+1)`")]
    Syntax,
    /// A range's first end is the greater.
    #[error("the range's minimum is above its maximum")]
    Reversed,
    /// Dice without sides, or more kept than thrown.
    #[error("dice need at least one side, and no more can be kept than are thrown")]
    ImpossibleDice,
    /// A divisor can be 0.
    #[error("it can divide by zero")]
    DividesByZero,
    /// Past [`limits::COUNT`].
    #[error("it throws more than the limit of {} dice", limits::COUNT)]
    TooManyDice,
    /// Past [`limits::NESTING`].
    #[error(
        "it is past the limit of {} nested parentheses or {OPERATORS} operators",
        limits::NESTING
    )]
    TooDeep,
}

/// Each operator is a level of the tree that rolling recurses through.
const OPERATORS: usize = 1024;

/// Reads a decimal or `0x` hexadecimal integer, with an optional sign.
pub fn parse_integer(text: &str) -> Option<i64> {
    let text = text.trim();
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    match unsigned
        .strip_prefix("0x")
        .or_else(|| unsigned.strip_prefix("0X"))
    {
        Some(hex) if hex.starts_with(['-', '+']) => None,
        Some(hex) => i64::from_str_radix(hex, 16)
            .ok()
            .map(|n| if text.starts_with('-') { -n } else { n }),
        None => text.parse().ok(),
    }
}

impl FromStr for Roll {
    type Err = RollError;

    fn from_str(text: &str) -> Result<Roll, RollError> {
        if let Some(number) = parse_integer(text) {
            return Ok(Roll::Fixed(number));
        }
        let words: Vec<&str> = text.split_whitespace().collect();
        let is_digit = |c: char| c.is_ascii_digit();
        if words
            .windows(2)
            .any(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit))
        {
            return Err(RollError::Syntax);
        }
        let text = words.concat().to_ascii_lowercase();
        // A bare `5-10` could be a range or a difference, so anything but a number needs its function.
        if !["dice(", "hue(", "range(", "pick("]
            .iter()
            .any(|function| text.starts_with(function))
        {
            return Err(RollError::Syntax);
        }
        refuse_deep(&text)?;
        let roll = sum.parse(&text).map_err(|_| RollError::Syntax)??;
        if dice_count(&roll) > limits::COUNT.into() {
            Err(RollError::TooManyDice)
        } else {
            Ok(roll)
        }
    }
}

fn refuse_deep(text: &str) -> Result<(), RollError> {
    let (mut depth, mut operators) = (0usize, 0);
    for byte in text.bytes() {
        match byte {
            b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            b'+' | b'-' | b'*' | b'/' => operators += 1,
            _ => {}
        }
        if depth > limits::NESTING || operators > OPERATORS {
            return Err(RollError::TooDeep);
        }
    }
    Ok(())
}

fn dice_count(roll: &Roll) -> u64 {
    match roll {
        Roll::Fixed(_) | Roll::Range(..) => 0,
        Roll::Dice(dice) => dice.count.into(),
        Roll::Choice(options) => options
            .iter()
            .map(|option| dice_count(&option.value))
            .max()
            .unwrap_or(0),
        Roll::Math(_, sides) => dice_count(&sides.0) + dice_count(&sides.1),
    }
}

/// The outer error is one of syntax; the inner one, of meaning.
type Parsed = Result<Result<Roll, RollError>, ContextError>;

fn sum(input: &mut &str) -> Parsed {
    chain(
        input,
        product,
        [('+', Operator::Add), ('-', Operator::Subtract)],
    )
}

fn product(input: &mut &str) -> Parsed {
    chain(
        input,
        atom,
        [('*', Operator::Multiply), ('/', Operator::Divide)],
    )
}

fn chain(
    input: &mut &str,
    operand: fn(&mut &str) -> Parsed,
    operators: [(char, Operator); 2],
) -> Parsed {
    let mut result = operand(input)?;
    while let Some(symbol) =
        opt(one_of::<_, _, ContextError>(operators.map(|pair| pair.0))).parse_next(input)?
    {
        let operator = operators[usize::from(symbol == operators[1].0)].1;
        let right = operand(input)?;
        result = result.and_then(|left| {
            let right = right?;
            let (min, max) = right.bounds();
            if operator == Operator::Divide && (min..=max).contains(&0) {
                return Err(RollError::DividesByZero);
            }
            Ok(left.combine(operator, right))
        });
    }
    Ok(result)
}

fn atom(input: &mut &str) -> Parsed {
    let range = delimited(
        alt(("hue(", "range(")),
        separated_pair(integer, ':', integer),
        ')',
    )
    .map(|(min, max)| {
        if min <= max {
            Ok(Roll::range(min, max))
        } else {
            Err(RollError::Reversed)
        }
    });
    let option = (sum, opt(preceded('@', digit1.parse_to()))).map(|(value, weight)| {
        value.map(|value| Weighted {
            weight: weight.unwrap_or(1),
            value,
        })
    });
    let pick = delimited("pick(", separated(0.., option, ','), ')').map(|options: Vec<_>| {
        options
            .into_iter()
            .collect::<Result<_, _>>()
            .map(Roll::choice)
    });
    let dice = (
        opt(count),
        preceded('d', digit1.parse_to()),
        opt(preceded('k', count)),
    )
        .map(|(thrown, sides, keep)| {
            let thrown = thrown.unwrap_or(1);
            Roll::best_dice(thrown, sides, keep.unwrap_or(thrown))
        });
    let group = delimited(alt(("dice(", "(")), sum, ')');
    alt((
        range,
        pick,
        group,
        dice,
        integer.map(|number| Ok(Roll::Fixed(number))),
    ))
    .parse_next(input)
}

/// A number of dice. One too large to hold is past the limit all the same.
fn count(input: &mut &str) -> Result<u32, ContextError> {
    digit1
        .map(|digits: &str| digits.parse().unwrap_or(u32::MAX))
        .parse_next(input)
}

fn integer(input: &mut &str) -> Result<i64, ContextError> {
    (opt('-'), alt((preceded("0x", hex_digit1), digit1)))
        .take()
        .verify_map(parse_integer)
        .parse_next(input)
}

impl Roll {
    /// The roll without a surrounding `dice(…)`, as in `1d4+1`.
    pub fn expression(&self) -> String {
        match self {
            Roll::Fixed(value) => value.to_string(),
            Roll::Range(min, max) => format!("range({min}:{max})"),
            Roll::Dice(dice) if dice.keep == dice.count => format!("{}d{}", dice.count, dice.sides),
            Roll::Dice(dice) => format!("{}d{}k{}", dice.count, dice.sides, dice.keep),
            Roll::Choice(options) => {
                let option = |option: &Weighted<Roll>| match option.weight {
                    1 => option.value.expression(),
                    weight => format!("{}@{weight}", option.value.expression()),
                };
                format!(
                    "pick({})",
                    options.iter().map(option).collect::<Vec<_>>().join(", ")
                )
            }
            Roll::Math(operator, sides) => {
                let is_sum =
                    |operator: &Operator| matches!(operator, Operator::Add | Operator::Subtract);
                let left = match &sides.0 {
                    Roll::Math(inner, _) if is_sum(inner) && !is_sum(operator) => {
                        format!("({})", sides.0.expression())
                    }
                    other => other.expression(),
                };
                let right = match &sides.1 {
                    Roll::Math(..) | Roll::Fixed(..0) => format!("({})", sides.1.expression()),
                    other => other.expression(),
                };
                format!("{left}{}{right}", ['+', '-', '*', '/'][*operator as usize])
            }
        }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Roll::Dice(_) | Roll::Math(..) => write!(f, "dice({})", self.expression()),
            _ => f.write_str(&self.expression()),
        }
    }
}

impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Roll::Fixed(value) => serializer.serialize_i64(*value),
            rolled => serializer.collect_str(rolled),
        }
    }
}

impl<'de> Deserialize<'de> for Roll {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Roll, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected an integer or a rolled value")]
        enum Written {
            Number(i64),
            Text(String),
        }
        match Written::deserialize(deserializer)? {
            Written::Number(value) => Ok(Roll::Fixed(value)),
            Written::Text(text) => text.parse().map_err(de::Error::custom),
        }
    }
}

impl JsonSchema for Roll {
    fn schema_name() -> Cow<'static, str> {
        "Roll".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "An integer, or a text such as 0x1F, hue(2000:2200), range(5:10), dice(1d4+1) or pick(12, 59@3).",
            "type": ["integer", "string"],
        })
    }
}
