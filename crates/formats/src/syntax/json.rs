//! JSON as people save it, with the place of every value.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions};
use rustc_hash::FxHashSet;
use serde::de::DeserializeOwned;
use shardwright_content::{
    Diagnostic, FacetId, Facets, FileId, Point, Properties, Records, Span, Text, codes, limits,
    nearest, parse_integer,
};

use crate::diagnostics::{Parsed, bad_value, facet_named_or_numbered};
use crate::file::check_decoded;
use crate::slips::{misspelt, nearest_key, slip_of, written_twice};

/// Comments, trailing commas and hexadecimal numbers are fine. A missing comma or quote is a fault.
const SYNTAX: ParseOptions = ParseOptions {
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

/// Parses a file and gives its root to `read`. An empty file holds nothing, and a broken one is reported.
pub(crate) fn parse(
    file: FileId,
    text: &str,
    records: &mut Records,
    read: impl FnOnce(Json, &mut Records),
) {
    let file = File { text, id: file };
    let too_deep = |start| {
        let message = format!(
            "the JSON is nested past the limit of {} levels",
            limits::NESTING
        );
        Diagnostic::new(codes::BAD_FILE, Span::new(file.id, start..start), message)
    };
    match jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &SYNTAX)
        .map(|parsed| parsed.value)
    {
        Ok(None) => {}
        Ok(Some(root)) => match first_too_deep(&root, 0, 0) {
            Some(start) => records.report(too_deep(start)),
            None => {
                let root = Json {
                    name: "",
                    value: &root,
                    file: &file,
                };
                root.for_each_object(&mut |object| object.report_repeated_keys(records));
                read(root, records);
            }
        },
        Err(error) if matches!(error.kind(), ParseErrorKind::NestingDepthExceeded) => {
            records.report(too_deep(error.range().start));
        }
        Err(error) => {
            let message = format!(
                "the file is not valid JSON: {}",
                error.kind().to_string().to_lowercase()
            );
            records.report(Diagnostic::new(
                codes::BAD_FILE,
                Span::new(file.id, error.range().start..error.range().end),
                message,
            ));
        }
    }
}

fn first_too_deep(value: &Value, objects: usize, arrays: usize) -> Option<usize> {
    match value {
        _ if objects.max(arrays) > limits::NESTING => Some(value.start()),
        Value::Object(object) => object
            .properties
            .iter()
            .find_map(|it| first_too_deep(&it.value, objects + 1, arrays)),
        Value::Array(array) => array
            .elements
            .iter()
            .find_map(|it| first_too_deep(it, objects, arrays + 1)),
        _ => None,
    }
}

/// A value in a file.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    /// The key that it, or the list that it is in, stands under.
    pub name: &'a str,
    pub value: &'a Value<'a>,
    file: &'a File<'a>,
}

struct File<'t> {
    text: &'t str,
    id: FileId,
}

impl<'a> Json<'a> {
    pub fn span(self) -> Span {
        Span::new(self.file.id, self.value.start()..self.value.end())
    }

    /// The fault of a value that is not what its key takes.
    pub fn expected(self, what: &str) -> Diagnostic {
        let found = match self.value {
            Value::Object(_) => "{…}".into(),
            _ => self.to_serde().to_string(),
        };
        bad_value(
            if self.name.is_empty() {
                "an entry"
            } else {
                self.name
            },
            &found,
            what,
            self.span(),
        )
    }

    /// An object's values, each under its key. A null is as good as absent.
    pub fn members(self) -> Parsed<impl DoubleEndedIterator<Item = Json<'a>> + Clone> {
        let object = self
            .value
            .as_object()
            .ok_or_else(|| self.expected("an object"))?;
        let present = object
            .properties
            .iter()
            .filter(|member| member.value.as_null_keyword().is_none());
        Ok(present.map(move |member| Json {
            name: member.name.as_str(),
            value: &member.value,
            ..self
        }))
    }

    /// The last value under a key, in any case.
    pub fn get(self, key: &str) -> Option<Json<'a>> {
        self.value.as_object()?;
        self.members()
            .ok()?
            .rfind(|member| member.name.eq_ignore_ascii_case(key))
    }

    pub fn require(self, key: &str) -> Parsed<Json<'a>> {
        self.get(key).ok_or_else(|| match self.members() {
            Ok(members) => {
                let missing =
                    Diagnostic::new(codes::BAD_VALUE, self.span(), format!("`{key}` is missing"));
                match nearest(key, members.map(|member| member.name)) {
                    Some(near) => missing.with_hint(format!("is `{near}` meant to be `{key}`?")),
                    None => missing.with_hint(format!("add `{key}`")),
                }
            }
            Err(fault) => fault,
        })
    }

    /// A list's elements. Any other value is a list of one.
    pub fn elements(self) -> impl ExactSizeIterator<Item = Json<'a>> + Clone {
        let values = self
            .value
            .as_array()
            .map_or(std::slice::from_ref(self.value), |array| &array.elements);
        values.iter().map(move |value| Json { value, ..self })
    }

    /// The elements of the list under a key, if there is one.
    pub fn list(self, key: &str) -> impl Iterator<Item = Json<'a>> + Clone {
        self.get(key).into_iter().flat_map(Json::elements)
    }

    pub fn as_str(self) -> Option<&'a str> {
        self.value.as_string_lit().map(|text| &*text.value)
    }

    pub fn str(self) -> Parsed<&'a str> {
        self.as_str()
            .ok_or_else(|| self.expected("a text in quotes"))
    }

    /// A text that reaches the world, and so must have been decoded well.
    pub fn text(self, records: &mut Records) -> Parsed<Text> {
        let text = self.str()?;
        if !text.is_ascii() {
            check_decoded(text, self.span(), records);
        }
        Ok(text.into())
    }

    /// The characters of a number or a text.
    pub fn scalar(self) -> Option<&'a str> {
        self.as_str()
            .or(self.value.as_number_lit().map(|number| number.value))
    }

    /// An integer, written as a number or as a text, in decimal or hexadecimal.
    pub fn integer<T: TryFrom<i64>>(self) -> Parsed<T> {
        let number = self
            .scalar()
            .and_then(|text| parse_integer(text.strip_suffix(".0").unwrap_or(text)));
        let number = number.ok_or_else(|| self.expected("a whole number"))?;
        T::try_from(number).map_err(|_| {
            self.expected(if number < 0 {
                "0 or more"
            } else {
                "a smaller number"
            })
        })
    }

    pub fn decimal(self) -> Parsed<f64> {
        let number = self.scalar().and_then(|text| text.trim().parse().ok());
        number
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| self.expected("a number"))
    }

    pub fn flag(self) -> Parsed<bool> {
        let written = self.value.as_boolean_lit().map(|flag| flag.value);
        written
            .or_else(|| self.as_str()?.to_ascii_lowercase().parse().ok())
            .ok_or_else(|| self.expected("true or false"))
    }

    /// `[x, y, z]` or `{"x", "y", "z"}`. Without z, it is 0.
    pub fn point(self) -> Parsed<Point> {
        let mut axes = self.elements();
        let (x, y, z) = match (axes.next(), axes.next(), axes.next(), axes.next()) {
            (Some(x), Some(y), z, None) => (x, y, z),
            _ if self.value.as_object().is_some() => {
                self.refuse_slips(&["x", "y", "z"])?;
                (self.require("x")?, self.require("y")?, self.get("z"))
            }
            _ => return Err(self.expected("a point, [x, y, z]")),
        };
        Ok(Point::new(
            x.integer()?,
            y.integer()?,
            z.map_or(Ok(0), Json::integer)?,
        ))
    }

    /// A facet, by its name or its id.
    pub fn facet(self, facets: &Facets) -> Parsed<FacetId> {
        let name = self
            .scalar()
            .ok_or_else(|| self.expected("the name of a facet"))?;
        facet_named_or_numbered(facets, name, self.span())
    }

    /// The value for a list of properties: a text as it is, and anything else as JSON.
    pub fn as_written(self) -> Text {
        self.as_str()
            .map_or_else(|| self.to_serde().to_string().into(), Text::from)
    }

    /// An object's members that are not `taken`, as written.
    pub fn other_members(self, taken: &[&str]) -> Properties {
        let is_other = |member: &Json| {
            !taken
                .iter()
                .any(|key| key.eq_ignore_ascii_case(member.name))
        };
        self.members()
            .into_iter()
            .flatten()
            .filter(is_other)
            .map(|it| (it.name.into(), it.as_written()))
            .collect()
    }

    /// The warning for a key that is none of those `known`.
    pub fn unknown_key<'k>(self, known: impl IntoIterator<Item = &'k str>) -> Diagnostic {
        Diagnostic::new(
            codes::UNKNOWN_FIELD,
            self.span(),
            format!("unknown key `{}`", self.name),
        )
        .with_suggestion(nearest_key(self.name, known))
    }

    /// Warns of each of an object's keys that is not `known`.
    pub fn report_unknown_keys(self, known: &[&str], records: &mut Records) {
        for member in self.members().into_iter().flatten() {
            if !known
                .iter()
                .any(|key| key.eq_ignore_ascii_case(member.name))
            {
                records.report(member.unknown_key(known.iter().copied()));
            }
        }
    }

    /// For an object that may have keys of any name: warns of those that are a slip for a `known` one.
    pub fn report_slips(self, known: &[&str], records: &mut Records) {
        for (member, meant) in self.slips(known) {
            records.report(misspelt("key", member.name, meant, member.span()));
        }
    }

    /// Fails if a key is a slip for a `known` one: a point or an area would be another without it.
    pub fn refuse_slips(self, known: &[&str]) -> Parsed<()> {
        match self.slips(known).next() {
            Some((member, meant)) => {
                let message = format!("unknown key `{}`", member.name);
                Err(Diagnostic::new(codes::BAD_VALUE, member.span(), message)
                    .with_suggestion(Some(meant)))
            }
            None => Ok(()),
        }
    }

    fn slips<'k>(self, known: &[&'k str]) -> impl Iterator<Item = (Json<'a>, &'k str)> {
        self.members_if_object()
            .filter_map(move |member| Some((member, slip_of(member.name, known)?)))
    }

    /// An object's members. Any other value has none.
    pub fn members_if_object(self) -> impl Iterator<Item = Json<'a>> + Clone {
        let members = self.value.as_object().and_then(|_| self.members().ok());
        members.into_iter().flatten()
    }

    /// Visits this value if it is an object, and every object within it.
    pub fn for_each_object(self, visit: &mut impl FnMut(Json<'a>)) {
        match self.value {
            Value::Object(_) => {
                visit(self);
                for member in self.members_if_object() {
                    member.for_each_object(visit);
                }
            }
            Value::Array(_) => {
                for element in self.elements() {
                    element.for_each_object(visit);
                }
            }
            _ => {}
        }
    }

    fn report_repeated_keys(self, records: &mut Records) {
        let mut seen = FxHashSet::default();
        for member in self.members_if_object() {
            if !seen.insert(member.name) {
                records.report(written_twice(member.name, member.span()));
            }
        }
    }

    /// Reads a type that serde knows, whatever the case of the keys. The type's own are in lower case or among `mixed_case`.
    pub fn deserialize_in_any_case<T: DeserializeOwned>(self, mixed_case: &[&str]) -> Parsed<T> {
        let mut is_spelt_right = true;
        self.for_each_object(&mut |object| {
            is_spelt_right &= object
                .members_if_object()
                .all(|member| respelt(member.name, mixed_case) == member.name);
        });
        if is_spelt_right {
            return self.deserialize();
        }
        serde_json::from_value(with_respelt_keys(self.to_serde(), mixed_case))
            .map_err(|error| Diagnostic::new(codes::BAD_VALUE, self.span(), error.to_string()))
    }

    /// Reads a type that serde knows.
    pub fn deserialize<T: DeserializeOwned>(self) -> Parsed<T> {
        // The text itself is the quicker to read, but only the tree is without comments and trailing commas.
        serde_json::from_str(self.value.text(self.file.text))
            .or_else(|_| serde_json::from_value(self.to_serde()))
            .map_err(|error| Diagnostic::new(codes::BAD_VALUE, self.span(), error.to_string()))
    }

    fn to_serde(self) -> serde_json::Value {
        match self.value {
            Value::StringLit(text) => text.value.as_ref().into(),
            Value::BooleanLit(flag) => flag.value.into(),
            Value::NumberLit(number) => {
                let decimal = || number.value.parse::<f64>().ok().into();
                parse_integer(number.value).map_or_else(decimal, Into::into)
            }
            Value::NullKeyword(_) => serde_json::Value::Null,
            Value::Array(_) => self.elements().map(Json::to_serde).collect(),
            Value::Object(_) => self
                .members()
                .into_iter()
                .flatten()
                .map(|it| (it.name, it.to_serde()))
                .collect(),
        }
    }
}

fn respelt(key: &str, mixed_case: &[&str]) -> String {
    match mixed_case
        .iter()
        .find(|known| known.eq_ignore_ascii_case(key))
    {
        Some(known) => known.to_string(),
        None => key.to_ascii_lowercase(),
    }
}

fn with_respelt_keys(value: serde_json::Value, mixed_case: &[&str]) -> serde_json::Value {
    match value {
        serde_json::Value::Array(elements) => elements
            .into_iter()
            .map(|element| with_respelt_keys(element, mixed_case))
            .collect(),
        serde_json::Value::Object(members) => members
            .into_iter()
            .map(|(key, member)| {
                (
                    respelt(&key, mixed_case),
                    with_respelt_keys(member, mixed_case),
                )
            })
            .collect(),
        scalar => scalar,
    }
}
