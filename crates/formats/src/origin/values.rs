//! The forms of a value: integers, dice, weighted lists and hues.

use std::ops::RangeInclusive;

use shardwright_content::{Diagnostic, Operator, Roll, RollError, Value, Weighted, codes, limits};

use super::arguments::Arguments;

/// A value, or a weighted list of values and further lists.
pub(super) enum Pick<T> {
    One(T),
    List(Vec<Weighted<Pick<T>>>),
}

impl<T> Pick<T> {
    /// Builds the model's form of it, from the values outwards.
    pub fn build<U>(
        self,
        one: &mut impl FnMut(T) -> U,
        list: &impl Fn(Vec<Weighted<U>>) -> U,
    ) -> U {
        match self {
            Pick::One(value) => one(value),
            Pick::List(options) => {
                let built = options.into_iter().map(|it| Weighted {
                    weight: it.weight,
                    value: it.value.build(one, list),
                });
                list(built.collect())
            }
        }
    }

    pub fn any(&self, test: &impl Fn(&T) -> bool) -> bool {
        match self {
            Pick::One(value) => test(value),
            Pick::List(options) => options.iter().any(|option| option.value.any(test)),
        }
    }

    fn depth(&self) -> usize {
        match self {
            Pick::One(_) => 0,
            Pick::List(options) => {
                1 + options
                    .iter()
                    .map(|option| option.value.depth())
                    .max()
                    .unwrap_or(0)
            }
        }
    }
}

/// The hues that an object can get. None leaves it its own.
pub(super) enum Hue {
    None,
    Between(u16, u16),
    OfHair,
}

impl Pick<Hue> {
    /// The value, with `flag` set in each hue and `none` for no hue.
    pub fn into_value(self, flag: u16, none: &Value) -> Value {
        let mut one = |hue| match hue {
            Hue::None => none.clone(),
            Hue::Between(min, max) => Roll::range((min | flag).into(), (max | flag).into()).into(),
            Hue::OfHair => Value::MatchHair,
        };
        self.build(&mut one, &Value::choice)
    }
}

impl<'a> Arguments<'a> {
    /// A value that `one` reads, or a list of them.
    pub fn pick<T>(&mut self, one: &mut impl FnMut(&mut Self) -> Option<T>) -> Option<Pick<T>> {
        let pick = self.list(one, 0)?;
        if pick.depth() > 1 {
            self.records.report(Diagnostic::new(
                codes::NESTED_LIST,
                self.element.span,
                "the engine garbles a list within a list",
            ));
        }
        Some(pick)
    }

    fn list<T>(
        &mut self,
        one: &mut impl FnMut(&mut Self) -> Option<T>,
        depth: usize,
    ) -> Option<Pick<T>> {
        self.replace_symbol()?;
        if !self.keyword("{") {
            return one(self).map(Pick::One);
        } else if depth == limits::NESTING {
            return self.fail(
                codes::LIMIT_EXCEEDED,
                format!("the list is past the limit of {depth} nested lists"),
            );
        }
        let mut options = Vec::new();
        while !self.keyword("}") {
            if !self.can_close() {
                return self.fail(codes::BAD_LINE, "the list is not closed with `}`");
            }
            let value = self.list(one, depth + 1)?;
            options.push(Weighted {
                weight: self.integer("a weight")?,
                value,
            });
        }
        Some(Pick::List(options))
    }

    /// Warns of a list of numbers that gives nothing, which the model shows only for a list of objects.
    pub fn weighed<T>(&mut self, pick: Option<Pick<T>>) -> Option<Pick<T>> {
        if matches!(&pick, Some(Pick::List(options)) if options.iter().all(|option| option.weight == 0))
        {
            self.warn(
                codes::ZERO_WEIGHT,
                "the list's weights sum to 0, so it gives nothing",
            );
        }
        pick
    }

    /// A decimal integer that fits `T`.
    pub fn integer<T: std::str::FromStr>(&mut self, expected: &str) -> Option<T> {
        let token = self.defined(expected)?;
        token
            .parse()
            .ok()
            .or_else(|| self.expected(expected, Some(token)))
    }

    fn defined(&mut self, expected: &str) -> Option<&'a str> {
        self.replace_symbol()?;
        if let Some(symbol) = self.undefined_symbol() {
            self.report_undefined(symbol);
            return None;
        }
        self.word(expected)
    }

    /// Whether a number comes next, written or through a symbol.
    pub fn has_number(&self) -> bool {
        self.peek().is_some_and(|token| {
            token.starts_with(|c: char| c.is_ascii_digit() || "+-!{".contains(c))
                || self.defines.get(token).is_some()
        })
    }

    /// An integer, dice, or a list of them.
    pub fn roll(&mut self) -> Option<Roll> {
        let mut one = |arguments: &mut Self| {
            const EXPECTED: &str = "a number or dice";
            let token = arguments.defined(EXPECTED)?;
            match dice(token) {
                Ok(roll) => Some(roll),
                Err(RollError::Syntax) => arguments.expected(EXPECTED, Some(token)),
                Err(cause @ RollError::TooManyDice) => {
                    arguments.fail(codes::LIMIT_EXCEEDED, format!("`{token}`: {cause}"))
                }
                Err(cause) => arguments.fail(codes::BAD_LINE, format!("`{token}`: {cause}")),
            }
        };
        let rolls = self.pick(&mut one);
        Some(self.weighed(rolls)?.build(&mut |roll| roll, &Roll::choice))
    }

    /// A roll that is kept within a range.
    pub fn within(&mut self, roll: Roll, range: RangeInclusive<i64>) -> Roll {
        let (min, max) = roll.bounds();
        if range.contains(&min) && range.contains(&max) {
            return roll;
        }
        let clamp = |value: i64| value.clamp(*range.start(), *range.end());
        let (kept, beyond) = (
            Roll::range(clamp(min), clamp(max)),
            if range.contains(&min) { max } else { min },
        );
        let message = format!(
            "`{}` can be {beyond}, past the limit of {}, and is read as {kept}",
            self.element.key,
            clamp(beyond)
        );
        self.warn(codes::OUT_OF_RANGE, message);
        kept
    }

    /// The size of a stack, which is at least 1.
    pub fn amount(&mut self) -> Option<Roll> {
        let roll = self.roll()?;
        Some(if roll.bounds().1 <= 1 {
            Roll::Fixed(1)
        } else {
            self.within(roll, 1..=i64::MAX)
        })
    }

    /// A hue or a list of hues. Where it `is_last` on its line, a single hue needs no maximum.
    pub fn hue(&mut self, is_last: bool) -> Option<Pick<Hue>> {
        let mut one = |arguments: &mut Self| {
            if arguments.keyword("match_hair") {
                return Some(Hue::OfHair);
            } else if let Some(symbol) = arguments.undefined_symbol() {
                arguments.report_undefined(symbol);
                return Some(Hue::None);
            }
            let min = arguments.integer("a hue")?;
            let max = if is_last && arguments.peek().is_none() {
                0
            } else {
                arguments.integer("the highest hue")?
            };
            if (1..min).contains(&max) {
                arguments.warn(
                    codes::REVERSED_RANGE,
                    format!("the hues are read as from {max} to {min}"),
                );
            }
            Some(match (min, max) {
                (0, 0) => Hue::None,
                (_, 0) => Hue::Between(min, min),
                _ => Hue::Between(min.min(max), min.max(max)),
            })
        };
        let hues = self.list(&mut one, 0);
        self.weighed(hues)
    }
}

/// `12`, `2d6`, `2d6+1` or `2d6!1`, after a sign that covers the whole. `!` is a sign chosen by a coin.
fn dice(token: &str) -> Result<Roll, RollError> {
    let number = |digits: &str| {
        digits
            .parse::<u32>()
            .ok()
            .filter(|_| !digits.starts_with('+'))
            .ok_or(RollError::Syntax)
    };
    let signed = |sign: &str, roll: Roll| match sign {
        "-" => Roll::Fixed(0).combine(Operator::Subtract, roll),
        "!" => Roll::choice([1, -1].map(|it| Weighted::even(Roll::Fixed(it))).into())
            .combine(Operator::Multiply, roll),
        _ => roll,
    };
    const SIGNS: [char; 3] = ['+', '-', '!'];
    let (sign, unsigned) = token.split_at(usize::from(token.starts_with(SIGNS)));
    let Some((count, rest)) = unsigned.split_once(['d', 'D']) else {
        return Ok(signed(sign, Roll::Fixed(number(unsigned)?.into())));
    };
    let (sides, bonus) = rest.split_at(rest.find(SIGNS).unwrap_or(rest.len()));
    let thrown = Roll::dice(number(count)?, number(sides)?)?;
    let Some((bonus_sign, bonus)) = bonus.split_at_checked(1) else {
        return Ok(signed(sign, thrown));
    };
    let bonus = Roll::Fixed(number(bonus)?.into());
    Ok(match bonus_sign {
        "-" => signed(sign, thrown.combine(Operator::Subtract, bonus)),
        _ => signed(
            sign,
            thrown.combine(Operator::Add, signed(bonus_sign, bonus)),
        ),
    })
}
