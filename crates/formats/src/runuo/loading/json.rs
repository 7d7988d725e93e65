//! ModernUO's JSON, which is turned into typed objects: keys count in their exact case, and one
//! value of the wrong type loses the whole file.

use shardwright_content::{Cure, Records, Remedy};
use shardwright_servers::{Failure, JsonFile, JsonType};
use uuid::Uuid;

use crate::dialects::loading::{Fault, Loading};
use crate::dialects::{dotnet, time_span};
use crate::syntax::Shape;
use crate::syntax::json::Json;

pub(super) fn load(
    mut loading: Loading,
    file: &JsonFile,
    root: Option<Json>,
    records: &mut Records,
) {
    if let Some(class) = file.older_loader {
        loading.unless_in_scripts(class);
    }
    match root {
        // Nothing but the user can say that the server is newer than its file.
        Some(root) if is_in_older_form(root, file) && loading.context.judges.named().is_none() => {
            return;
        }
        Some(root) => {
            let mut walk = Walk {
                loading: &mut loading,
                file,
            };
            walk.check_tokens(root);
            walk.value(root, &file.root);
        }
        None if records.diagnostics.is_empty() => {
            let hint = "write an empty list or object, or remove the file";
            let fault = Fault::new(loading.first_character(), "the file is empty", hint);
            loading.fails(fault, file.on_bad_json);
        }
        None => loading.fail_if_broken(file.on_bad_json, records),
    }
    loading.finish(records);
}

fn is_in_older_form(root: Json, file: &JsonFile) -> bool {
    let older_key = file.older_key;
    older_key.is_some_and(|key| root.elements().any(|entry| entry.get(key).is_some()))
}

/// A walk over a file's values, beside the types that they must have.
pub(super) struct Walk<'w, 'a> {
    pub loading: &'w mut Loading<'a>,
    pub file: &'w JsonFile,
}

impl Walk<'_, '_> {
    /// Reports a value that is not what is `wanted`.
    pub fn refuse(&mut self, value: Json, wanted: &str, failure: Failure) {
        self.loading.fails(fault_of(value, wanted), failure);
    }

    /// As [`Walk::refuse_type`], for a value that may only be written in the wrong way.
    fn refuse_spelling(&mut self, value: Json, wanted: &str, meant: Option<String>) {
        let remedy = meant.map(|meant| Cure::write(value.span(), meant).surely());
        let fault = fault_of(value, wanted).with_remedy(remedy);
        self.loading.fails(fault, self.file.on_bad_json);
    }

    pub fn refuse_type(&mut self, value: Json, wanted: &str) {
        self.refuse(value, wanted, self.file.on_bad_json);
    }

    /// Reports what is no JSON at all to the server, under whatever key.
    fn check_tokens(&mut self, value: Json) {
        match value.shape() {
            Shape::Table => {
                for member in value.members() {
                    self.check_tokens(member);
                }
            }
            Shape::List => {
                for element in value.elements() {
                    self.check_tokens(element);
                }
            }
            Shape::Number if is_hexadecimal(value) => {
                self.refuse_spelling(value, "a decimal number", plain_integer(value));
            }
            Shape::Text if value.markup().bytes().any(|byte| byte < b' ') => {
                // A line end is more likely to come of a quote that is not closed.
                let escaped = value.markup().replace('\t', "\\t");
                let meant = Some(escaped).filter(|text| !text.contains(char::is_control));
                self.refuse_spelling(value, "a text on one line, without tabs", meant);
            }
            _ => {}
        }
    }

    pub fn value(&mut self, value: Json, wanted: &JsonType) {
        match (wanted, value.shape()) {
            (JsonType::Text | JsonType::TextOrNumber, Shape::Text | Shape::Null)
            | (JsonType::Flag, Shape::Flag) => {}
            (JsonType::Text, shape) => {
                let meant = (shape == Shape::Number).then(|| format!("\"{}\"", value.markup()));
                self.refuse_spelling(value, "a text in quotes", meant);
            }
            (JsonType::Flag, _) => {
                let meant = value.flag().ok().map(|flag| flag.to_string());
                self.refuse_spelling(value, "`true` or `false`, without quotes", meant);
            }
            (JsonType::Integer | JsonType::TextOrNumber, _) => self.integer(value),
            (JsonType::Count, _) => {
                self.integer(value);
                self.loading.check_count(value.markup(), value.span());
            }
            (JsonType::Guid, _) => self.guid(value),
            (JsonType::TimeSpan, _) => self.time_span(value),
            (JsonType::Word(words), _) => self.word(value, words),
            (JsonType::Facet, _) => self.facet(value),
            (JsonType::Point, _) => self.point(value),
            (JsonType::Place, _) => self.place(value),
            (JsonType::Area, _) => self.area(value),
            (JsonType::RegionName, _) => self.region_name(value),
            (JsonType::List(inner), Shape::List) => {
                for element in value.elements() {
                    self.value(element, inner);
                }
            }
            (JsonType::List(inner), Shape::Table) => {
                let problem = "an object stands where a list is wanted";
                let fault = Fault::new(value.opening(), problem, "put `[` and `]` around it");
                let brackets = Cure::enclose("Make it a list", value.span(), ["[", "]"]);
                let fault = fault.with_remedy(brackets.surely());
                self.loading.fails(fault, self.file.on_bad_json);
                self.value(value, inner);
            }
            (JsonType::List(_) | JsonType::ListOfItsLike, _) => self.refuse_type(value, "a list"),
            (JsonType::Object(keys), Shape::Table) => self.object(value, keys, &[]),
            (JsonType::Typed(typed), Shape::Table) => self.typed_object(value, typed),
            (JsonType::Object(_) | JsonType::Typed(_), _) => self.refuse_type(value, "an object"),
        }
    }

    pub fn integer(&mut self, value: Json) {
        let is_plain = value.shape() == Shape::Number && value.markup().parse::<i32>().is_ok();
        if !is_plain && !is_hexadecimal(value) {
            let wanted = "a whole number, without quotes or a fraction";
            self.refuse_spelling(value, wanted, plain_integer(value));
        }
    }

    fn guid(&mut self, value: Json) {
        let is_guid = |text: &str| {
            text.len() == uuid::fmt::Hyphenated::LENGTH && Uuid::try_parse(text).is_ok()
        };
        if !value.as_str().is_some_and(is_guid) {
            let wanted = "a GUID of 8, 4, 4, 4 and 12 hexadecimal digits";
            let guid = value.as_str().and_then(|text| Uuid::try_parse(text).ok());
            self.refuse_spelling(value, wanted, guid.map(|guid| format!("\"{guid}\"")));
        }
    }

    fn time_span(&mut self, value: Json) {
        match value.as_str() {
            Some(text) if time_span::is_valid(text) => {
                self.loading.check_days(value.key, text, value.span());
            }
            Some(_) => self.refuse(value, time_span::EXPECTED, self.file.on_bad_text),
            None => self.refuse_type(value, "a time span in quotes, such as \"00:05:00\""),
        }
    }

    fn word(&mut self, value: Json, words: &'static [&'static str]) {
        match value.as_str() {
            Some(text) if dotnet::is_word_of(text, words) => {}
            Some(text) => {
                let fault = Fault::unknown_word(value.key, text, words, value.span());
                self.loading.fails(fault, self.file.on_bad_json);
            }
            None => self.integer(value),
        }
    }
}

fn fault_of(value: Json, wanted: &str) -> Fault {
    match value.key {
        "" => {
            let problem = format!("this is not {wanted}");
            Fault::new(value.span(), problem, format!("write {wanted}"))
        }
        key => Fault::bad_value(key, wanted, value.span()),
    }
}

fn plain_integer(value: Json) -> Option<String> {
    Some(value.integer::<i32>().ok()?.to_string())
}

/// Writes each of a list's numbers plainly, if all its elements are numbers in some way.
pub(super) fn plain_integers(list: Json) -> Option<Remedy> {
    let mut parts = Vec::new();
    for element in list.elements() {
        parts.push((element.span(), plain_integer(element)?.into()));
    }
    let title = "Write the numbers without quotes".into();
    Some(Cure::Rewrite { title, parts }.surely())
}

fn is_hexadecimal(value: Json) -> bool {
    value.shape() == Shape::Number && value.markup().contains(['x', 'X'])
}
