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

/// What a roll that is no plain number starts with.
const FUNCTIONS: [&str; 4] = ["dice(", "hue(", "range(", "pick("];

/// Reads a decimal or `0x` hexadecimal integer, with an optional sign.
pub fn parse_integer(text: &str) -> Option<i64> {
    let text = text.trim();
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let Some(hex) = unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X")) else {
        return text.parse().ok();
    };
    // `from_str_radix` would take a second sign.
    if hex.starts_with(['-', '+']) {
        return None;
    }
    let size = i64::from_str_radix(hex, 16).ok()?;
    Some(if text.starts_with('-') { -size } else { size })
}

impl FromStr for Roll {
    type Err = RollError;

    fn from_str(text: &str) -> Result<Roll, RollError> {
        if let Some(number) = parse_integer(text) {
            return Ok(Roll::Fixed(number));
        }
        let text = without_spaces(text)?.to_ascii_lowercase();
        // A bare `5-10` could be a range or a difference, so anything but a number needs a
        // function.
        if !FUNCTIONS.iter().any(|function| text.starts_with(function)) {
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

/// Spaces do not count, except that they may not join two numbers into one.
fn without_spaces(text: &str) -> Result<String, RollError> {
    let is_digit = |character: char| character.is_ascii_digit();
    let mut joined = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if joined.ends_with(is_digit) && word.starts_with(is_digit) {
            return Err(RollError::Syntax);
        }
        joined.push_str(word);
    }
    Ok(joined)
}

/// Parsing and rolling both recurse, so the depth is limited before either begins.
fn refuse_deep(text: &str) -> Result<(), RollError> {
    let mut depth = 0usize;
    let mut operators = 0;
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
    chain(input, product, [Operator::Add, Operator::Subtract])
}

fn product(input: &mut &str) -> Parsed {
    chain(input, atom, [Operator::Multiply, Operator::Divide])
}

/// Operands with either of two operators between them, applied from the left.
fn chain(
    input: &mut &str,
    operand: fn(&mut &str) -> Parsed,
    [one, other]: [Operator; 2],
) -> Parsed {
    let mut next_operator = opt(alt((one.symbol().value(one), other.symbol().value(other))));
    let mut result = operand(input)?;
    while let Some(operator) = Parser::<_, _, ContextError>::parse_next(&mut next_operator, input)?
    {
        let right = operand(input)?;
        result = result.and_then(|left| combined(left, operator, right?));
    }
    Ok(result)
}

fn combined(left: Roll, operator: Operator, right: Roll) -> Result<Roll, RollError> {
    let (min, max) = right.bounds();
    if operator == Operator::Divide && (min..=max).contains(&0) {
        return Err(RollError::DividesByZero);
    }
    Ok(left.combine(operator, right))
}

fn atom(input: &mut &str) -> Parsed {
    let group = delimited(alt(("dice(", "(")), sum, ')');
    let number = integer.map(|number| Ok(Roll::Fixed(number)));
    alt((range, pick, group, dice, number)).parse_next(input)
}

/// `range(5:10)` or `hue(5:10)`.
fn range(input: &mut &str) -> Parsed {
    let ends = separated_pair(integer, ':', integer);
    let (min, max) = delimited(alt(("hue(", "range(")), ends, ')').parse_next(input)?;
    if min > max {
        return Ok(Err(RollError::Reversed));
    }
    Ok(Ok(Roll::range(min, max)))
}

/// `pick(12, 59@3)`, where a weight follows `@`.
fn pick(input: &mut &str) -> Parsed {
    let option = (sum, opt(preceded('@', digit1.parse_to())));
    let written: Vec<(Result<Roll, RollError>, Option<u32>)> =
        delimited("pick(", separated(0.., option, ','), ')').parse_next(input)?;
    let options = written.into_iter().map(|(value, weight)| {
        Ok(Weighted {
            weight: weight.unwrap_or(1),
            value: value?,
        })
    });
    Ok(options.collect::<Result<_, _>>().map(Roll::choice))
}

/// `d6`, `3d6`, or `3d6k2` to keep the best two.
fn dice(input: &mut &str) -> Parsed {
    let thrown = opt(count).parse_next(input)?.unwrap_or(1);
    let sides = preceded('d', count_of_sides).parse_next(input)?;
    let kept = opt(preceded('k', count)).parse_next(input)?;
    Ok(Roll::best_dice(thrown, sides, kept.unwrap_or(thrown)))
}

fn count_of_sides(input: &mut &str) -> Result<u32, ContextError> {
    digit1.parse_to().parse_next(input)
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
                let options: Vec<String> = options.iter().map(option_expression).collect();
                format!("pick({})", options.join(", "))
            }
            Roll::Math(operator, sides) => {
                let (left, right) = &**sides;
                let left_binds_less = matches!(left, Roll::Math(inner, _) if inner.is_of_sum() && !operator.is_of_sum());
                let right_has_operator = matches!(right, Roll::Math(..) | Roll::Fixed(..0));
                format!(
                    "{}{}{}",
                    left.operand(left_binds_less),
                    operator.symbol(),
                    right.operand(right_has_operator)
                )
            }
        }
    }

    fn operand(&self, needs_parentheses: bool) -> String {
        if needs_parentheses {
            format!("({})", self.expression())
        } else {
            self.expression()
        }
    }
}

fn option_expression(option: &Weighted<Roll>) -> String {
    match option.weight {
        1 => option.value.expression(),
        weight => format!("{}@{weight}", option.value.expression()),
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
