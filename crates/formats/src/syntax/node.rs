//! A value of a JSON, TOML or XML file, with its key and its place.

use std::ops::Range;

use shardwright_content::{
    Diagnostic, FacetId, Facets, FileId, Records, Remedy, Span, Text, codes, nearest,
};

use crate::diagnostics::{Parsed, bad_value, facet_named_or_numbered};
use crate::file::check_decoded;

/// A value of a parser's tree. It supplies what differs between the notations.
pub(crate) trait Syntax<'a>: Copy {
    /// What a message calls a key.
    const KEY: &'static str;
    /// What a message calls a value that has keys.
    const TABLE: &'static str;

    /// Whether two spellings are one key.
    fn is_same_key(one: &str, other: &str) -> bool {
        one.eq_ignore_ascii_case(other)
    }
    fn shape(self) -> Shape;
    /// Its bytes, from the first to the last.
    fn range(self) -> Range<usize>;
    /// The bytes to point at when it is not what its key takes.
    fn content_range(self) -> Range<usize> {
        self.range()
    }
    /// A table's members. Any other value has none.
    fn members(self) -> impl DoubleEndedIterator<Item = Member<'a, Self>>;
    /// A list's elements. Any other value is a list of one.
    fn elements(self) -> impl ExactSizeIterator<Item = Self> + Clone;
    fn as_str(self) -> Option<&'a str>;
    fn as_integer(self) -> Option<i64>;
    fn as_decimal(self) -> Option<f64>;
    fn as_flag(self) -> Option<bool>;
    /// The value for a list of properties.
    fn as_written(self) -> Text;
    /// The value for a message.
    fn quoted(self) -> Text {
        self.as_written()
    }
}

/// The kinds of value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Table,
    List,
    Text,
    Number,
    Flag,
    /// JSON's `null`. A key that has it is as good as absent.
    Null,
}

/// A key and its value.
pub(crate) struct Member<'a, S> {
    pub key: &'a str,
    pub key_range: Range<usize>,
    pub value: S,
}

/// A value in a file.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a, S> {
    /// The key that it, or the list that it is in, stands under. The root's is empty.
    pub key: &'a str,
    /// Where its own key is. An element of a list has none.
    key_span: Option<Span>,
    pub(super) value: S,
    file: FileId,
}

/// Where it is written.
impl<'a, S: Syntax<'a>> Node<'a, S> {
    pub(super) fn root(value: S, file: FileId) -> Self {
        Node {
            key: "",
            key_span: None,
            value,
            file,
        }
    }

    pub(super) fn child(self, member: Member<'a, S>) -> Self {
        Node {
            key: member.key,
            key_span: Some(Span::new(self.file, member.key_range)),
            value: member.value,
            file: self.file,
        }
    }

    /// The whole extent of the value. That of a TOML `[[table]]` runs from its header to its last
    /// value, and that of an XML element from its start tag to its end tag.
    pub fn span(self) -> Span {
        Span::new(self.file, self.value.range())
    }

    /// As [`Node::span`], but without the tags of an XML element.
    pub fn content_span(self) -> Span {
        Span::new(self.file, self.value.content_range())
    }

    /// Its first byte, such as the brace of an object.
    pub fn opening(self) -> Span {
        let start = self.value.range().start;
        Span::new(self.file, start..start + 1)
    }

    /// Where its key is, or the value itself if it has no key of its own.
    pub fn key_span(self) -> Span {
        self.key_span.unwrap_or_else(|| self.span())
    }
}

/// What it holds.
impl<'a, S: Syntax<'a>> Node<'a, S> {
    pub fn shape(self) -> Shape {
        self.value.shape()
    }

    /// Itself, if it is a value with keys.
    pub fn table(self) -> Parsed<Self> {
        match self.shape() {
            Shape::Table => Ok(self),
            _ => Err(self.expected(S::TABLE)),
        }
    }

    /// A table's values, each under its key. Any other value has none.
    pub fn members(self) -> impl DoubleEndedIterator<Item = Self> + use<'a, S> {
        self.value
            .members()
            .filter_map(move |member| match member.value.shape() {
                Shape::Null => None,
                _ => Some(self.child(member)),
            })
    }

    /// As [`Node::members`], with those that are `null`.
    pub fn members_and_nulls(self) -> impl Iterator<Item = Self> + use<'a, S> {
        self.value.members().map(move |member| self.child(member))
    }

    /// Whether it stands under a key, by its notation's rule for case.
    pub fn has_key(self, key: &str) -> bool {
        S::is_same_key(self.key, key)
    }

    /// The value under a key. Of a repeated key, the last counts.
    pub fn get(self, key: &str) -> Option<Self> {
        let member = self.value.members().rfind(|member| {
            S::is_same_key(member.key, key) && member.value.shape() != Shape::Null
        })?;
        Some(self.child(member))
    }

    /// The value under a key that has to be there.
    pub fn require(self, key: &str) -> Parsed<Self> {
        self.table()?.get(key).ok_or_else(|| self.missing(key))
    }

    /// What `read` makes of the value under a key, if there is one.
    pub fn optional<T>(self, key: &str, read: impl FnOnce(Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// A list's elements. Any other value is a list of one.
    pub fn elements(self) -> impl ExactSizeIterator<Item = Self> + Clone + use<'a, S> {
        let key_span = self.key_span.filter(|_| self.shape() != Shape::List);
        self.value.elements().map(move |value| Node {
            value,
            key_span,
            ..self
        })
    }

    /// The elements of the list under a key, if there is one.
    pub fn list(self, key: &str) -> impl Iterator<Item = Self> + Clone + use<'a, S> {
        self.get(key).into_iter().flat_map(Self::elements)
    }

    fn missing(self, key: &str) -> Diagnostic {
        let mut written = self.value.members();
        if let Some(null) = written.find(|member| S::is_same_key(member.key, key)) {
            return self.child(null).expected("given a value");
        }
        // Any two keys as short as `x1` and `y1` look like slips for each other.
        let near = nearest(key, self.members().map(|member| member.key)).filter(|_| key.len() > 2);
        let hint = match near {
            Some(near) => format!("is `{near}` meant to be `{key}`?"),
            None => format!("add `{key}`"),
        };
        let misspelt = near.and_then(|near| self.get(near));
        let respelling = misspelt.map(|own| Remedy::respelling(Some(own.key_span()), own.key, key));
        Diagnostic::new(codes::BAD_VALUE, self.span(), format!("`{key}` is missing"))
            .with_hint(hint)
            .with_remedy(respelling)
    }
}

/// What it says.
impl<'a, S: Syntax<'a>> Node<'a, S> {
    /// The diagnostic for a value that is not what its key takes.
    pub fn expected(self, what: &str) -> Diagnostic {
        let name = match self.key {
            "" => "an entry",
            key => key,
        };
        bad_value(name, &self.value.quoted(), what, self.content_span())
    }

    pub fn as_str(self) -> Option<&'a str> {
        self.value.as_str()
    }

    pub fn str(self) -> Parsed<&'a str> {
        self.as_str()
            .ok_or_else(|| self.expected("a text in quotes"))
    }

    /// A text that reaches the world, and so must have been decoded well.
    pub fn text(self, records: &mut Records) -> Parsed<Text> {
        let text = self.str()?;
        if !text.is_ascii() {
            check_decoded(text, self.content_span(), records);
        }
        Ok(text.into())
    }

    /// An integer, written as a number or as a text, in decimal or hexadecimal.
    pub fn integer<T: TryFrom<i64>>(self) -> Parsed<T> {
        let Some(number) = self.value.as_integer() else {
            return Err(self.expected("a whole number"));
        };
        T::try_from(number).map_err(|_| match number {
            0.. => self.expected("a smaller number"),
            _ if T::try_from(-1).is_ok() => self.expected("a number nearer to 0"),
            _ => self.expected("0 or more"),
        })
    }

    pub fn decimal(self) -> Parsed<f64> {
        let number = self.value.as_decimal().filter(|number| number.is_finite());
        number.ok_or_else(|| self.expected("a number"))
    }

    pub fn flag(self) -> Parsed<bool> {
        self.value
            .as_flag()
            .ok_or_else(|| self.expected("true or false"))
    }

    /// A facet, by its name or its id.
    pub fn facet(self, facets: &Facets) -> Parsed<FacetId> {
        let span = self.content_span();
        match (self.as_str(), self.shape()) {
            (Some(name), _) => facet_named_or_numbered(facets, name, span),
            (None, Shape::Number) => facet_named_or_numbered(facets, &self.as_written(), span),
            (None, _) => Err(self.expected("the name of a facet")),
        }
    }

    /// The value for a list of properties: a text as it is, and anything else in its notation.
    pub fn as_written(self) -> Text {
        self.value.as_written()
    }
}
