//! The forms of a value: integers, dice, weighted lists and hues.

use std::ops::RangeInclusive;
use std::str::FromStr;

use shardwright_content::{
    Cure, Diagnostic, Operator, Roll, RollError, Value, Weighted, codes, limits,
};

use super::arguments::Arguments;
use crate::diagnostics::Parsed;

/// A value, or a weighted list of values and further lists.
pub(super) enum Pick<T> {
    One(T),
    List(Vec<Weighted<Pick<T>>>),
}

impl<T> Pick<T> {
    /// Builds the model's form of it, from the values outwards.
    pub fn build<U>(
        self,
        of_value: &mut impl FnMut(T) -> U,
        of_list: &impl Fn(Vec<Weighted<U>>) -> U,
    ) -> U {
        match self {
            Pick::One(value) => of_value(value),
            Pick::List(options) => {
                let built = options.into_iter().map(|option| Weighted {
                    weight: option.weight,
                    value: option.value.build(of_value, of_list),
                });
                of_list(built.collect())
            }
        }
    }

    pub fn any(&self, test: &impl Fn(&T) -> bool) -> bool {
        match self {
            Pick::One(value) => test(value),
            Pick::List(options) => options.iter().any(|option| option.value.any(test)),
        }
    }

    fn has_inner_list(&self) -> bool {
        let is_list = |option: &Weighted<Pick<T>>| matches!(option.value, Pick::List(_));
        matches!(self, Pick::List(options) if options.iter().any(is_list))
    }
}

/// The hues that an object can get.
pub(super) enum Hues {
    /// It keeps its own.
    Unchanged,
    Between(u16, u16),
    OfHair,
}

/// Where on its line a hue stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum HuePlace {
    /// Here a single hue needs no maximum.
    EndOfLine,
    BeforeAmount,
}

impl Pick<Hues> {
    /// The value, with `flag` set in each hue.
    pub fn into_value(self, flag: u16, unchanged: &Value) -> Value {
        let mut of_hues = |hues| match hues {
            Hues::Unchanged => unchanged.clone(),
            Hues::Between(min, max) => Roll::range((min | flag).into(), (max | flag).into()).into(),
            Hues::OfHair => Value::MatchHair,
        };
        self.build(&mut of_hues, &Value::choice)
    }
}

impl<'t> Arguments<'_, 't> {
    /// A value that `read_value` reads, or a list of them.
    pub fn pick<T>(
        &mut self,
        read_value: &mut impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Pick<T>> {
        let pick = self.value_or_list(read_value, 0)?;
        if pick.has_inner_list() {
            let message = "the engine garbles a list within a list";
            let diagnostic = Diagnostic::new(codes::NESTED_LIST, self.element.span, message);
            self.records.report(diagnostic);
        }
        Ok(pick)
    }

    fn value_or_list<T>(
        &mut self,
        read_value: &mut impl FnMut(&mut Self) -> Parsed<T>,
        depth: usize,
    ) -> Parsed<Pick<T>> {
        self.replace_symbol()?;
        if !self.take_word("{") {
            return read_value(self).map(Pick::One);
        }
        if depth == limits::NESTING {
            let message = format!("the list is past the limit of {depth} nested lists");
            return Err(self.diagnostic(codes::LIMIT_EXCEEDED, message));
        }
        let mut options = Vec::new();
        while self.list_goes_on()? {
            let value = self.value_or_list(read_value, depth + 1)?;
            let weight = self.integer("a weight")?;
            options.push(Weighted { weight, value });
        }
        Ok(Pick::List(options))
    }

    /// Warns of a list of numbers that gives nothing. For a list of objects `check` does that.
    pub fn warn_if_weightless<T>(&mut self, pick: &Pick<T>) {
        if let Pick::List(options) = pick
            && options.iter().all(|option| option.weight == 0)
        {
            let message = "the list's weights sum to 0, so it gives nothing";
            self.warn(codes::ZERO_WEIGHT, message);
        }
    }

    /// A decimal integer that fits `T`.
    pub fn integer<T: FromStr>(&mut self, expected: &str) -> Parsed<T> {
        let token = self.value_token(expected)?;
        token
            .parse()
            .map_err(|_| self.expected(expected, Some(token)))
    }

    /// The next token, with a symbol replaced. An undefined symbol costs the element.
    fn value_token(&mut self, expected: &str) -> Parsed<&'t str> {
        self.replace_symbol()?;
        match self.take_undefined_symbol() {
            Some(symbol) => Err(self.undefined(symbol)),
            None => self.word(expected),
        }
    }

    /// Whether a number comes next, written or through a symbol.
    pub fn next_is_number(&self) -> bool {
        self.peek().is_some_and(|token| {
            token.starts_with(|first: char| first.is_ascii_digit() || "+-!{".contains(first))
                || self.symbols.get(token).is_some()
        })
    }

    /// An integer, dice, or a list of them.
    pub fn roll(&mut self) -> Parsed<Roll> {
        let rolls = self.pick(&mut Self::single_roll)?;
        self.warn_if_weightless(&rolls);
        Ok(rolls.build(&mut |roll| roll, &Roll::choice))
    }

    fn single_roll(&mut self) -> Parsed<Roll> {
        const EXPECTED: &str = "a number or dice";
        let token = self.value_token(EXPECTED)?;
        parse_dice(token).map_err(|cause| match cause {
            RollError::Syntax => self.expected(EXPECTED, Some(token)),
            RollError::TooManyDice => {
                self.diagnostic(codes::LIMIT_EXCEEDED, format!("`{token}`: {cause}"))
            }
            _ => self.diagnostic(codes::BAD_LINE, format!("`{token}`: {cause}")),
        })
    }

    /// A roll that can leave the range becomes an even one over the part that fits, with a warning.
    pub fn keep_within(&mut self, roll: Roll, range: RangeInclusive<i64>) -> Roll {
        let (min, max) = roll.bounds();
        let Some(outside) = [min, max].into_iter().find(|end| !range.contains(end)) else {
            return roll;
        };
        let clamp = |value: i64| value.clamp(*range.start(), *range.end());
        let kept = Roll::range(clamp(min), clamp(max));
        let message = format!(
            "`{}` can be {outside}, past the limit of {}, and is read as {kept}",
            self.element.key,
            clamp(outside)
        );
        self.warn(codes::OUT_OF_RANGE, message);
        kept
    }

    /// The size of a stack, which is at least 1.
    pub fn amount(&mut self) -> Parsed<Roll> {
        let roll = self.roll()?;
        let (_, most) = roll.bounds();
        // `0` and `-1` are the usual ways to write that there is no stack, and need no warning.
        if most <= 1 {
            return Ok(Roll::Fixed(1));
        }
        Ok(self.keep_within(roll, 1..=i64::MAX))
    }

    /// A range of hues, or a list of them. Unlike other lists, these may be nested.
    pub fn hues(&mut self, place: HuePlace) -> Parsed<Pick<Hues>> {
        let hues = self.value_or_list(&mut |arguments| arguments.hue_range(place), 0)?;
        self.warn_if_weightless(&hues);
        Ok(hues)
    }

    fn hue_range(&mut self, place: HuePlace) -> Parsed<Hues> {
        if self.take_word("match_hair") {
            return Ok(Hues::OfHair);
        }
        if let Some(symbol) = self.take_undefined_symbol() {
            self.report_undefined(symbol);
            return Ok(Hues::Unchanged);
        }
        let min = self.integer("a hue")?;
        let of_min = self.last_written();
        let max = if place == HuePlace::EndOfLine && self.is_at_end() {
            0
        } else {
            self.integer("the highest hue")?
        };
        Ok(match (min, max) {
            (0, 0) => Hues::Unchanged,
            (_, 0) => Hues::Between(min, min),
            _ if max < min => {
                let message = format!("the hues are read as from {max} to {min}");
                let ends = of_min.zip(self.last_written());
                let swap = ends.map(|ends| Cure::swap_ends(ends.into()).surely());
                self.warn_with(codes::REVERSED_RANGE, message, swap);
                Hues::Between(max, min)
            }
            _ => Hues::Between(min, max),
        })
    }
}

/// `!` is a sign that a coin chooses.
const SIGNS: [char; 3] = ['+', '-', '!'];

/// `12`, `2d6`, `2d6+1` or `2d6!1`, after an optional sign that covers the whole.
fn parse_dice(token: &str) -> Result<Roll, RollError> {
    let (sign, unsigned) = token.split_at(usize::from(token.starts_with(SIGNS)));
    let Some((count, rest)) = unsigned.split_once(['d', 'D']) else {
        let number = Roll::Fixed(unsigned_number(unsigned)?.into());
        return Ok(with_sign(sign, number));
    };
    let (sides, signed_bonus) = rest.split_at(rest.find(SIGNS).unwrap_or(rest.len()));
    let mut roll = Roll::dice(unsigned_number(count)?, unsigned_number(sides)?)?;
    if let Some((bonus_sign, bonus)) = signed_bonus.split_at_checked(1) {
        let bonus = Roll::Fixed(unsigned_number(bonus)?.into());
        roll = match bonus_sign {
            "-" => roll.combine(Operator::Subtract, bonus),
            _ => roll.combine(Operator::Add, with_sign(bonus_sign, bonus)),
        };
    }
    Ok(with_sign(sign, roll))
}

fn unsigned_number(digits: &str) -> Result<u32, RollError> {
    if digits.starts_with('+') {
        return Err(RollError::Syntax);
    }
    digits.parse().map_err(|_| RollError::Syntax)
}

fn with_sign(sign: &str, roll: Roll) -> Roll {
    match sign {
        "-" => Roll::Fixed(0).combine(Operator::Subtract, roll),
        "!" => {
            let sides = [Roll::Fixed(1), Roll::Fixed(-1)].map(Weighted::even);
            Roll::choice(sides.into()).combine(Operator::Multiply, roll)
        }
        _ => roll,
    }
}
