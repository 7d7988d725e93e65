//! JSON as people save it, with the place of every value.

use std::ops::Range;

use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions};
use rustc_hash::FxHashSet;
use shardwright_content::{
    Cure, Diagnostic, FileId, Point, Records, Span, Text, codes, limits, parse_integer,
};

use super::node::{Member, Node, Shape, Syntax};
use crate::diagnostics::Parsed;
use crate::slips::written_twice;

/// A value in a JSON file. Keys ignore case.
pub(crate) type Json<'a> = Node<'a, JsonValue<'a>>;

/// Comments, trailing commas and hexadecimal numbers are fine. A missing comma or quote is not.
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_hexadecimal_numbers: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Parses a file and gives its root to `read`. An empty file holds nothing, and a broken one is
/// reported.
pub(crate) fn parse(
    file: FileId,
    text: &str,
    records: &mut Records,
    read: impl FnOnce(Json, &mut Records),
) {
    let tree = match jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &OPTIONS) {
        Ok(parsed) => parsed.value,
        Err(error) => return records.report(broken(file, text, &error)),
    };
    let Some(tree) = &tree else {
        return;
    };
    if let Some(start) = first_too_deep(tree, 0, 0) {
        return records.report(too_deep(file, start));
    }
    let root = Node::root(JsonValue { tree, text }, file);
    let mut seen = FxHashSet::default();
    root.for_each_object(&mut |object| {
        seen.clear();
        // Clearing takes as long as the set has room, which one huge object must not decide.
        seen.shrink_to(32);
        for member in object.members() {
            if !seen.insert(member.key) {
                records.report(written_twice(member.key, member.key_span()));
            }
        }
    });
    read(root, records);
}

fn broken(file: FileId, text: &str, error: &ParseError) -> Diagnostic {
    let range = error.range();
    if matches!(error.kind(), ParseErrorKind::NestingDepthExceeded) {
        return too_deep(file, range.start);
    }
    let cause = error.kind().to_string().to_lowercase();
    let message = format!("the file is not valid JSON: {cause}");
    let span = Span::new(file, range.start..range.end);
    let diagnostic = Diagnostic::new(codes::BAD_FILE, span, message);
    if !matches!(error.kind(), ParseErrorKind::ExpectedComma) {
        return diagnostic;
    }
    // Within a line, it may as well be a number with a space in it, or a quote within a text.
    let rest = text[range.start..].trim_start_matches([' ', '\t']);
    let ends_line = rest.starts_with(['\r', '\n']) || rest.starts_with("//");
    let comma = Cure::replace("Add the comma", span.before(), ",");
    diagnostic.with_remedy(comma.sure_if(ends_line))
}

fn too_deep(file: FileId, start: usize) -> Diagnostic {
    let message = format!(
        "the JSON is nested past the limit of {} levels",
        limits::NESTING
    );
    Diagnostic::new(codes::BAD_FILE, Span::new(file, start..start), message)
}

/// Objects and arrays are counted apart, since one level of categories takes one of each.
fn first_too_deep(value: &Value, objects: usize, arrays: usize) -> Option<usize> {
    match value {
        _ if objects.max(arrays) > limits::NESTING => Some(value.start()),
        Value::Object(object) => object
            .properties
            .iter()
            .find_map(|member| first_too_deep(&member.value, objects + 1, arrays)),
        Value::Array(array) => array
            .elements
            .iter()
            .find_map(|element| first_too_deep(element, objects, arrays + 1)),
        _ => None,
    }
}

impl<'a> Json<'a> {
    /// `[x, y, z]` or `{"x", "y", "z"}`. Without z, it is 0.
    pub fn point(self) -> Parsed<Point> {
        if self.shape() == Shape::Table {
            self.refuse_slips(&["x", "y", "z"])?;
            let x = self.require("x")?.integer()?;
            let y = self.require("y")?.integer()?;
            let z = self.optional("z", Json::integer)?;
            return Ok(Point::new(x, y, z.unwrap_or(0)));
        }
        let mut axes = self.elements();
        match (axes.next(), axes.next(), axes.next(), axes.next()) {
            (Some(x), Some(y), z, None) => Ok(Point::new(
                x.integer()?,
                y.integer()?,
                z.map_or(Ok(0), Json::integer)?,
            )),
            _ => Err(self.expected("a point, [x, y, z]")),
        }
    }

    /// The file's own characters for it.
    pub fn markup(self) -> &'a str {
        &self.value.text[self.value.range()]
    }

    /// Visits this value if it is an object, and every object within it.
    pub fn for_each_object(self, visit: &mut impl FnMut(Json<'a>)) {
        match self.shape() {
            Shape::Table => {
                visit(self);
                for member in self.members() {
                    member.for_each_object(visit);
                }
            }
            Shape::List => {
                for element in self.elements() {
                    element.for_each_object(visit);
                }
            }
            _ => {}
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct JsonValue<'a> {
    pub(super) tree: &'a Value<'a>,
    /// The text of the whole file.
    pub(super) text: &'a str,
}

impl<'a> JsonValue<'a> {
    fn scalar(self) -> Option<&'a str> {
        match self.tree {
            Value::NumberLit(number) => Some(number.value),
            _ => self.as_str(),
        }
    }
}

impl<'a> Syntax<'a> for JsonValue<'a> {
    const KEY: &'static str = "key";
    const TABLE: &'static str = "an object";

    fn shape(self) -> Shape {
        match self.tree {
            Value::Object(_) => Shape::Table,
            Value::Array(_) => Shape::List,
            Value::StringLit(_) => Shape::Text,
            Value::NumberLit(_) => Shape::Number,
            Value::BooleanLit(_) => Shape::Flag,
            Value::NullKeyword(_) => Shape::Null,
        }
    }

    fn range(self) -> Range<usize> {
        self.tree.start()..self.tree.end()
    }

    fn members(self) -> impl DoubleEndedIterator<Item = Member<'a, Self>> {
        let members: &[ObjectProp] = match self.tree {
            Value::Object(object) => &object.properties,
            _ => &[],
        };
        members.iter().map(move |member| Member {
            key: member.name.as_str(),
            key_range: member.name.start()..member.name.end(),
            value: JsonValue {
                tree: &member.value,
                ..self
            },
        })
    }

    fn elements(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        let elements = match self.tree {
            Value::Array(array) => &array.elements,
            only => std::slice::from_ref(only),
        };
        elements.iter().map(move |tree| JsonValue { tree, ..self })
    }

    fn as_str(self) -> Option<&'a str> {
        self.tree.as_string_lit().map(|text| &*text.value)
    }

    fn as_integer(self) -> Option<i64> {
        let text = self.scalar()?;
        parse_integer(text.strip_suffix(".0").unwrap_or(text))
    }

    fn as_decimal(self) -> Option<f64> {
        self.scalar()?.trim().parse().ok()
    }

    fn as_flag(self) -> Option<bool> {
        match self.tree {
            Value::BooleanLit(flag) => Some(flag.value),
            _ => super::parse_flag(self.as_str()?),
        }
    }

    fn as_written(self) -> Text {
        match self.as_str() {
            Some(text) => text.into(),
            None => self.to_serde().to_string().into(),
        }
    }

    fn quoted(self) -> Text {
        match self.shape() {
            Shape::Table => "{…}".into(),
            _ => self.to_serde().to_string().into(),
        }
    }
}
