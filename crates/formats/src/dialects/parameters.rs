//! The parameters of a decoration's header, and the kinds of value that they hold.

use rustc_hash::FxHashSet;
use shardwright_content::{Facing, Point, Properties, Records, Span, Text};

use super::{dotnet, time_span};
use crate::diagnostics::{Parsed, Recover, bad_value};
use crate::syntax::parse_flag;

/// One parameter of a header. A flag has an empty value.
#[derive(Clone, Copy)]
pub(crate) struct Parameter<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub span: Span,
}

impl Parameter<'_> {
    fn expect<T>(self, expected: &str, value: Option<T>) -> Parsed<T> {
        value.ok_or_else(|| bad_value(self.name, self.value, expected, self.span))
    }

    pub(super) fn integer<T: TryFrom<i64>>(self) -> Parsed<T> {
        self.expect(
            "a whole number within its range",
            integer_in_range(self.value),
        )
    }

    /// A number with a fraction, in tenths.
    pub(super) fn tenths(self) -> Parsed<u32> {
        let number: f64 = self.expect("a number", self.value.parse().ok())?;
        Ok((number * 10.0).round() as u32)
    }

    pub(super) fn flag(self) -> Parsed<bool> {
        match self.value {
            "" => Ok(true),
            written => self.expect("true or false", parse_flag(written)),
        }
    }

    pub(super) fn seconds(self) -> Parsed<u32> {
        self.expect(time_span::EXPECTED, time_span::parse(self.value))
    }

    pub(super) fn facing(self) -> Parsed<Facing> {
        let numbered = integer_in_range(self.value).and_then(|index: usize| Facing::ALL.get(index));
        let facing = Facing::named(self.value).or(numbered.copied());
        self.expect("a facing such as WestCW", facing)
    }

    pub(super) fn point(self) -> Parsed<Point> {
        self.expect("a point, (x, y, z)", parse_point(self.value))
    }
}

fn integer_in_range<T: TryFrom<i64>>(text: &str) -> Option<T> {
    dotnet::any_integer(text)?.try_into().ok()
}

pub(crate) fn parse_point(text: &str) -> Option<Point> {
    // The servers do not need the first parenthesis, and some of ServUO's own files lack it.
    let inside = text.trim_start_matches('(').trim_end_matches(')');
    let mut axes = inside.split(',').map(integer_in_range);
    let point = Point::new(axes.next()??, axes.next()??, axes.next()??);
    axes.next().is_none().then_some(point)
}

/// The parameters that nothing has taken yet. Names ignore case.
pub(super) struct Parameters<'a, 'r> {
    pub left: Vec<Parameter<'a>>,
    pub records: &'r mut Records,
}

impl<'a> Parameters<'a, '_> {
    /// Takes every parameter of a name, as far as the iterator is run.
    pub fn take_all(&mut self, name: &str) -> impl Iterator<Item = Parameter<'a>> {
        self.left
            .extract_if(.., |parameter| parameter.name.eq_ignore_ascii_case(name))
    }

    /// Takes a parameter. Of a repeated one, the last counts.
    pub fn take(&mut self, name: &str) -> Option<Parameter<'a>> {
        self.take_all(name).last()
    }

    /// Takes a parameter's value. One that cannot be read is reported, and is as good as absent.
    pub fn value<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(Parameter<'a>) -> Parsed<T>,
    ) -> Option<T> {
        read(self.take(name)?).or_report(self.records)
    }

    pub fn text(&mut self, name: &str) -> Option<Text> {
        self.take(name).map(|parameter| parameter.value.into())
    }

    /// Those that were not taken, as written. Of a repeated one, only the last is kept.
    pub fn into_properties(self) -> Properties {
        let mut seen = FxHashSet::default();
        let mut properties = Properties::new();
        for parameter in self.left.iter().rev() {
            if seen.insert(parameter.name.to_ascii_lowercase()) {
                properties.push((parameter.name.into(), parameter.value.into()));
            }
        }
        properties.reverse();
        properties
    }
}
