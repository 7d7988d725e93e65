//! The types of fields, and which values each admits.

use std::fmt;
use std::ops::RangeInclusive;

use crate::{Diagnostic, Kind, Span, Value, codes, nearest, same_key};

/// What a [`Field`](crate::Field) can hold, in every format.
///
/// Any field can also be a choice between such values, be left to the client, or be unset.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FieldType {
    /// The number of a picture in the client: an item's art, a body or a hair style.
    Graphic,
    /// A hue, or a draw from a list of hues.
    Hue,
    /// A whole number, fixed or rolled.
    Integer {
        /// The least that it may be.
        min: i64,
        /// The most that it may be.
        max: i64,
    },
    /// A number that may have a fraction.
    Decimal,
    /// Any text, or a draw from a list of names.
    Text,
    /// The name of a Lua script.
    Script,
    /// True or false.
    Flag,
    /// One of these words.
    Word(&'static [&'static str]),
    /// Several values of one type.
    List(&'static FieldType),
    /// Whatever its source wrote.
    Any,
}

impl FieldType {
    /// Any number that a server holds. Servers use negative ones for "none" in many fields.
    pub const NUMBER: FieldType = FieldType::Integer {
        min: i32::MIN as i64,
        max: i32::MAX as i64,
    };
    /// A number that is never negative.
    pub const COUNT: FieldType = FieldType::Integer {
        min: 0,
        max: i32::MAX as i64,
    };

    /// The whole numbers that it takes; none if it is not a type of whole numbers.
    pub fn range(self) -> Option<RangeInclusive<i64>> {
        match self {
            FieldType::Graphic | FieldType::Hue => Some(0..=u16::MAX.into()),
            FieldType::Integer { min, max } => Some(min..=max),
            _ => None,
        }
    }

    /// The words that it takes; none if it is not a type of words.
    pub fn words(self) -> &'static [&'static str] {
        match self {
            FieldType::Word(words) => words,
            _ => &[],
        }
    }

    /// The word that differs from `written` in case and separators at most.
    pub fn word(self, written: &str) -> Option<&'static str> {
        let mut words = self.words().iter().copied();
        words.find(|word| same_key(word, written))
    }

    /// Whether it can hold whatever `value` turns out to be.
    pub fn admits(self, value: &Value) -> bool {
        self.misfit(value).is_none()
    }

    /// Fails unless it [admits](FieldType::admits) a value, which its file calls `name`.
    pub fn check(self, name: &str, value: &Value, span: Span) -> Result<(), Diagnostic> {
        let Some(misfit) = self.misfit(value) else {
            return Ok(());
        };
        let message = format!("{name} is {}, but must be {self}", describe(misfit));
        let diagnostic = Diagnostic::new(codes::BAD_VALUE, span, message);
        let Some(written) = misfit.as_text() else {
            return Err(diagnostic);
        };
        let meant = nearest(written, self.words().iter().copied());
        Err(diagnostic.with_suggestion(written, meant))
    }

    /// The value, or the first option or element within it, that this type cannot hold.
    fn misfit(self, value: &Value) -> Option<&Value> {
        let fits = match (self, value) {
            (FieldType::Any, _) | (_, Value::Client | Value::Unset) => true,
            (_, Value::Choice(options)) => {
                return options.iter().find_map(|option| self.misfit(&option.value));
            }
            (FieldType::List(element), Value::List(values)) => {
                return values.iter().find_map(|value| element.misfit(value));
            }
            (FieldType::Decimal, Value::Decimal(_) | Value::Number(_)) => true,
            (_, Value::Number(roll)) => {
                let (least, most) = roll.bounds();
                self.range()
                    .is_some_and(|range| range.contains(&least) && range.contains(&most))
            }
            (FieldType::Text | FieldType::Script, Value::Text(_)) => true,
            (FieldType::Word(words), Value::Text(word)) => words.contains(&word.as_str()),
            (FieldType::Flag, Value::Flag(_)) => true,
            (FieldType::Text, Value::Draw(list)) => list.kind == Kind::Names,
            (FieldType::Hue, Value::Draw(list)) => list.kind == Kind::Hues,
            (FieldType::Hue, Value::MatchHair) => true,
            (_, Value::Same(other)) => {
                let other = other.value_type();
                other == self || (other.range().is_some() && self.range().is_some())
            }
            _ => false,
        };
        if fits { None } else { Some(value) }
    }
}

/// What a value of the type must be, to follow "must be".
impl fmt::Display for FieldType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            FieldType::Graphic => write!(f, "a graphic from 0 to {}", u16::MAX),
            FieldType::Hue => write!(f, "a hue from 0 to {}", u16::MAX),
            FieldType::Integer { min, max } => write!(f, "a whole number from {min} to {max}"),
            FieldType::Decimal => f.write_str("a number"),
            FieldType::Text => f.write_str("a text"),
            FieldType::Script => f.write_str("the name of a script"),
            FieldType::Flag => f.write_str("true or false"),
            FieldType::Word(words) => write!(f, "one of {}", words.join(", ")),
            FieldType::List(element) => write!(f, "a list in which each is {element}"),
            FieldType::Any => f.write_str("any value"),
        }
    }
}

/// A value as a message shows it.
fn describe(value: &Value) -> String {
    match value {
        Value::Number(roll) => format!("`{roll}`"),
        Value::Decimal(number) => format!("`{number}`"),
        Value::Text(text) => format!("`{text}`"),
        Value::Flag(flag) => format!("`{flag}`"),
        Value::List(_) => "a list".to_owned(),
        Value::Choice(_) => "a choice".to_owned(),
        Value::Draw(list) => format!("drawn from the {} `{}`", list.kind.noun(), list.name),
        Value::Same(field) => format!("the same as `{field}`"),
        Value::MatchHair => "the hue of the hair".to_owned(),
        Value::Client => "left to the client".to_owned(),
        Value::Unset => "not set".to_owned(),
    }
}
