//! A TOML value with its key and its place.

use shardwright_content::{
    Diagnostic, Point, Properties, Records, Span, Text, codes, parse_integer,
};
use toml::Spanned;
use toml::de::DeValue;

use crate::diagnostics::{Parsed, bad_value};
use crate::file::check_decoded;
use crate::slips::{misspelt, nearest_key, slip_of};
use shardwright_content::FileId;

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    /// Its key; for an element, that of its array.
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
    file: FileId,
}

impl<'a> Node<'a> {
    pub fn root(value: &'a Spanned<DeValue<'a>>, file: FileId) -> Self {
        Node {
            key: "",
            value,
            file,
        }
    }

    pub fn span(self) -> Span {
        Span::new(self.file, self.value.span())
    }

    pub fn expected(self, what: &str) -> Diagnostic {
        bad_value(
            &format!("`{}`", self.key),
            &self.as_written(),
            what,
            self.span(),
        )
    }

    pub fn members(self) -> impl Iterator<Item = Node<'a>> {
        let members = self.value.get_ref().as_table().into_iter().flatten();
        members.map(move |(key, value)| Node {
            key: key.get_ref(),
            value,
            ..self
        })
    }

    pub fn table(self) -> Parsed<Node<'a>> {
        if self.value.get_ref().is_table() {
            Ok(self)
        } else {
            Err(self.expected("a table"))
        }
    }

    pub fn get(self, key: &str) -> Option<Node<'a>> {
        let (key, value) = self.value.get_ref().as_table()?.get_key_value(key)?;
        Some(Node {
            key: key.get_ref(),
            value,
            ..self
        })
    }

    pub fn require(self, key: &str) -> Parsed<Node<'a>> {
        let missing = || {
            Diagnostic::new(
                codes::BAD_VALUE,
                self.span(),
                format!("this `{}` has no `{key}`", self.key),
            )
        };
        self.get(key).ok_or_else(missing)
    }

    /// A key's value, if it is there.
    pub fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(Node<'a>) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// The elements of an array. Any other value is its own only element.
    pub fn elements(self) -> impl ExactSizeIterator<Item = Node<'a>> {
        let elements = self
            .value
            .get_ref()
            .as_array()
            .map_or(std::slice::from_ref(self.value), |array| array);
        elements.iter().map(move |value| Node { value, ..self })
    }

    pub fn list(self, key: &str) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.get(key).into_iter().flat_map(Node::elements)
    }

    pub fn as_str(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub fn str(self) -> Parsed<&'a str> {
        self.as_str().ok_or_else(|| self.expected("a string"))
    }

    /// A string that is kept.
    pub fn text(self, records: &mut Records) -> Parsed<Text> {
        let text = self.str()?;
        if !text.is_ascii() {
            check_decoded(text, self.span(), records);
        }
        Ok(text.into())
    }

    pub fn id(self) -> Parsed<Text> {
        let id = self.require("id")?;
        id.as_str()
            .filter(|id| !id.trim().is_empty())
            .map(Text::new)
            .ok_or_else(|| id.expected("a name"))
    }

    pub fn integer<T: TryFrom<i64>>(self) -> Parsed<T> {
        let number = match self.value.get_ref() {
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix()).ok(),
            DeValue::String(text) => parse_integer(text),
            _ => None,
        };
        number
            .and_then(|it| it.try_into().ok())
            .ok_or_else(|| self.expected("a whole number within its range"))
    }

    pub fn decimal(self) -> Parsed<f64> {
        match self
            .value
            .get_ref()
            .as_float()
            .and_then(|number| number.as_str().parse::<f64>().ok())
        {
            Some(number) if number.is_finite() => Ok(number),
            _ => self
                .integer::<i32>()
                .map(f64::from)
                .map_err(|_| self.expected("a number")),
        }
    }

    pub fn flag(self) -> Parsed<bool> {
        self.value
            .get_ref()
            .as_bool()
            .ok_or_else(|| self.expected("true or false"))
    }

    /// `[x, y, z]` or `"(x, y, z)"`.
    pub fn point(self) -> Parsed<Point> {
        let axes = match self.as_str() {
            Some(text) => coordinates(text),
            None => self.elements().map(|axis| axis.integer().ok()).collect(),
        };
        match axes.as_deref() {
            Some(&[x, y, z]) => Ok(Point::new(x, y, z)),
            _ => Err(self.expected("a point of x, y and z")),
        }
    }

    /// The value as text. An array is written as a point is.
    pub fn as_written(self) -> Text {
        let joined = |parts: Vec<String>| parts.join(", ");
        match self.value.get_ref() {
            DeValue::String(text) => Text::new(text),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| number.to_string(), |it| it.to_string())
                .into(),
            DeValue::Float(number) => number.as_str().into(),
            DeValue::Boolean(flag) => flag.to_string().into(),
            DeValue::Datetime(time) => time.to_string().into(),
            DeValue::Array(_) => format!(
                "({})",
                joined(self.elements().map(|it| it.as_written().into()).collect())
            )
            .into(),
            DeValue::Table(_) => {
                let members = self
                    .members()
                    .map(|it| format!("{} = {}", it.key, it.as_written()));
                format!("{{ {} }}", joined(members.collect())).into()
            }
        }
    }

    pub fn report_unknown<'k>(
        self,
        known: impl IntoIterator<Item = &'k str>,
        records: &mut Records,
    ) {
        let fault = Diagnostic::new(
            codes::UNKNOWN_FIELD,
            self.span(),
            format!("unknown key `{}`", self.key),
        );
        records.report(fault.with_suggestion(nearest_key(self.key, known)));
    }

    /// Warns of each key that is a slip for a `known` one. Keys are in lower case, so a capital is a slip too.
    pub fn report_slips(self, known: &[&str], records: &mut Records) {
        for member in self.members().filter(|member| !known.contains(&member.key)) {
            let in_other_case = known
                .iter()
                .copied()
                .find(|key| key.eq_ignore_ascii_case(member.key));
            if let Some(meant) = in_other_case.or_else(|| slip_of(member.key, known)) {
                records.report(misspelt("key", member.key, meant, member.span()));
            }
        }
    }

    /// The members that are not `taken`, as written. One that is not among the `kept` either is reported.
    pub fn other_members(self, taken: &[&str], kept: &[&str], records: &mut Records) -> Properties {
        let property = |member: Node| {
            if !kept.contains(&member.key) {
                member.report_unknown(taken.iter().chain(kept).copied(), records);
            }
            (member.key.into(), member.as_written())
        };
        self.members()
            .filter(|member| !taken.contains(&member.key))
            .map(property)
            .collect()
    }
}

/// The numbers of `(x, y)` or `(x, y, z)`.
pub(super) fn coordinates(text: &str) -> Option<Vec<i32>> {
    text.trim()
        .strip_prefix('(')?
        .strip_suffix(')')?
        .split(',')
        .map(|axis| axis.trim().parse().ok())
        .collect()
}
