//! TOML, with the place of every value.

use std::ops::Range;

use shardwright_content::{
    Diagnostic, FileId, Point, Records, Span, Text, codes, limits, parse_integer,
};
use toml::Spanned;
use toml::de::{DeTable, DeValue, Error};

use super::node::{Member, Node, Shape, Syntax};
use crate::diagnostics::Parsed;

/// A value in a TOML file. Case counts in its keys, and a table's members come sorted by key.
pub(crate) type Toml<'a> = Node<'a, TomlValue<'a>>;

/// Parses a file and gives its root to `read`. A broken one is reported, as is a repeated key.
pub(crate) fn parse(
    file: FileId,
    text: &str,
    records: &mut Records,
    read: impl FnOnce(Toml, &mut Records),
) {
    match DeTable::parse(text) {
        Ok(table) => {
            let tree = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
            read(Node::root(TomlValue(&tree), file), records);
        }
        Err(error) => records.report(broken(file, &error)),
    }
}

fn broken(file: FileId, error: &Error) -> Diagnostic {
    let span = match error.span() {
        Some(range) => Span::new(file, range),
        None => Span::file(file),
    };
    let message = if error.message().contains("recursion") {
        format!(
            "the TOML is nested past the limit of {} levels",
            limits::NESTING
        )
    } else {
        format!("invalid TOML: {}", error.message())
    };
    Diagnostic::new(codes::BAD_FILE, span, message)
}

impl Toml<'_> {
    /// `[x, y, z]` or `"(x, y, z)"`.
    pub fn point(self) -> Parsed<Point> {
        let point = match self.as_str() {
            Some(text) => coordinates(text).and_then(|axes| point_of(axes.into_iter().map(Some))),
            None => point_of(self.elements().map(|axis| axis.integer().ok())),
        };
        point.ok_or_else(|| self.expected("a point of x, y and z"))
    }
}

fn point_of(mut axes: impl Iterator<Item = Option<i32>>) -> Option<Point> {
    let point = Point::new(axes.next()??, axes.next()??, axes.next()??);
    axes.next().is_none().then_some(point)
}

/// The numbers of `(x, y)` or `(x, y, z)`.
pub(crate) fn coordinates(text: &str) -> Option<Vec<i32>> {
    let inside = text.trim().strip_prefix('(')?.strip_suffix(')')?;
    inside
        .split(',')
        .map(|axis| axis.trim().parse().ok())
        .collect()
}

#[derive(Clone, Copy)]
pub(crate) struct TomlValue<'a>(&'a Spanned<DeValue<'a>>);

impl<'a> Syntax<'a> for TomlValue<'a> {
    const KEY: &'static str = "key";
    const TABLE: &'static str = "a table";

    fn is_same_key(one: &str, other: &str) -> bool {
        one == other
    }

    fn shape(self) -> Shape {
        match self.0.get_ref() {
            DeValue::Table(_) => Shape::Table,
            DeValue::Array(_) => Shape::List,
            DeValue::String(_) | DeValue::Datetime(_) => Shape::Text,
            DeValue::Integer(_) | DeValue::Float(_) => Shape::Number,
            DeValue::Boolean(_) => Shape::Flag,
        }
    }

    /// The parser gives a table that has a header only the bytes of that header.
    fn range(self) -> Range<usize> {
        let own = self.0.span();
        let last_end = match self.0.get_ref() {
            DeValue::Table(table) => table
                .values()
                .map(|value| TomlValue(value).range().end)
                .max(),
            DeValue::Array(array) => array.last().map(|value| TomlValue(value).range().end),
            _ => None,
        };
        own.start..own.end.max(last_end.unwrap_or(0))
    }

    fn members(self) -> impl DoubleEndedIterator<Item = Member<'a, Self>> {
        let members = self.0.get_ref().as_table().into_iter().flatten();
        members.map(|(key, value)| Member {
            key: key.get_ref(),
            key_range: key.span(),
            value: TomlValue(value),
        })
    }

    fn elements(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        let elements = match self.0.get_ref() {
            DeValue::Array(array) => array,
            _ => std::slice::from_ref(self.0),
        };
        elements.iter().map(TomlValue)
    }

    fn as_str(self) -> Option<&'a str> {
        self.0.get_ref().as_str()
    }

    fn as_integer(self) -> Option<i64> {
        match self.0.get_ref() {
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix()).ok(),
            DeValue::String(text) => parse_integer(text),
            _ => None,
        }
    }

    fn as_decimal(self) -> Option<f64> {
        match self.0.get_ref() {
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => self.as_integer().map(|number| number as f64),
        }
    }

    fn as_flag(self) -> Option<bool> {
        self.0.get_ref().as_bool()
    }

    /// An array is written as a point is, in parentheses.
    fn as_written(self) -> Text {
        match self.0.get_ref() {
            DeValue::String(text) => Text::new(text),
            DeValue::Integer(written) => match self.as_integer() {
                Some(number) => number.to_string().into(),
                None => written.to_string().into(),
            },
            DeValue::Float(number) => number.as_str().into(),
            DeValue::Boolean(flag) => flag.to_string().into(),
            DeValue::Datetime(time) => time.to_string().into(),
            DeValue::Array(_) => {
                let elements: Vec<Text> = self.elements().map(Self::as_written).collect();
                format!("({})", elements.join(", ")).into()
            }
            DeValue::Table(_) => {
                let members: Vec<String> = self
                    .members()
                    .map(|member| format!("{} = {}", member.key, member.value.as_written()))
                    .collect();
                format!("{{ {} }}", members.join(", ")).into()
            }
        }
    }
}
