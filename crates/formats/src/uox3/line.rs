//! One line of a DFN file, and its parts. Every part is a slice that the line can give the span of.

use std::borrow::Cow;

use shardwright_content::{Code, Diagnostic, Span, Text};

use crate::file;

/// A line that holds something.
#[derive(Clone, Copy)]
pub(super) struct Line<'t> {
    /// The whole line, without its line end.
    pub span: Span,
    /// What it says, without its comment and the white space around it.
    pub text: &'t str,
    whole: &'t str,
}

/// The lines of `text`, which starts where `span` does, apart from blank ones and comments.
pub(super) fn lines(span: Span, text: &str) -> impl Iterator<Item = Line<'_>> {
    file::lines(span, text)
        .map(|(span, whole)| Line::new(span, whole))
        .filter(|line| !line.text.is_empty())
}

/// White space, or a byte-order mark that joining two files has left in the middle of one.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// A header or a name as the server compares it.
pub(super) fn lower_case(name: &str) -> Text {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        name.to_ascii_lowercase().into()
    } else {
        name.into()
    }
}

impl<'t> Line<'t> {
    pub fn new(span: Span, whole: &'t str) -> Self {
        let comment = whole.as_bytes().windows(2).position(|pair| pair == b"//");
        let text = whole[..comment.unwrap_or(whole.len())].trim_matches(is_blank);
        Line { span, text, whole }
    }

    /// Whether it starts with a byte-order mark, which the server takes for text.
    pub fn has_byte_order_mark(&self) -> bool {
        self.whole.starts_with('\u{feff}')
    }

    /// The span of a slice of the line.
    pub fn span_of(&self, part: &str) -> Span {
        self.span.narrow(self.whole, part)
    }

    /// A diagnostic at a slice of the line.
    pub fn diagnostic(&self, code: Code, part: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, self.span_of(part), message)
    }

    /// Splits the line at its first `=`. A line without one has an empty value.
    pub fn name_and_value(&self) -> (&'t str, &'t str) {
        // Names are so short that a plain loop is faster than a search.
        let Some(equals) = self.text.bytes().position(|byte| byte == b'=') else {
            return self.text.split_at(self.text.len());
        };
        let name = self.text[..equals].trim_end_matches(is_blank);
        let value = self.text[equals + 1..].trim_start_matches(is_blank);
        (name, value)
    }

    pub fn tag(self) -> Tag<'t> {
        let (written_name, value) = self.name_and_value();
        Tag {
            name: standard_spelling(written_name),
            written_name,
            value,
            line: self,
        }
    }
}

fn standard_spelling(written: &str) -> Cow<'_, str> {
    let mut name = Cow::Borrowed(written);
    if written.bytes().any(|byte| byte.is_ascii_uppercase()) {
        name.to_mut().make_ascii_lowercase();
    }
    if name.len() >= "colour".len() && name.contains("colour") {
        name = name.replace("colour", "color").into();
    }
    name
}

/// A line as `tag=value`.
#[derive(Clone)]
pub(super) struct Tag<'t> {
    /// In lower case, and with `colour` spelt `color`.
    pub name: Cow<'t, str>,
    pub written_name: &'t str,
    pub value: &'t str,
    pub line: Line<'t>,
}

impl<'t> Tag<'t> {
    pub fn name_span(&self) -> Span {
        self.line.span_of(self.written_name)
    }

    /// The span of the value, or of the name if there is no value.
    pub fn value_span(&self) -> Span {
        if self.value.is_empty() {
            self.name_span()
        } else {
            self.line.span_of(self.value)
        }
    }

    /// A diagnostic at the value.
    pub fn diagnostic(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        self.line.diagnostic(code, self.value, message)
    }

    /// The words of the value, between commas or white space.
    pub fn words(&self) -> impl Iterator<Item = &'t str> + Clone + use<'t> {
        self.value
            .split(|character: char| character == ',' || character.is_whitespace())
            .filter(|word| !word.is_empty())
    }
}
