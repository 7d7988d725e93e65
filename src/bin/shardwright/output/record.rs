//! One result: keys and values, in order.

use serde::{Serialize, Serializer};
use serde_json::Value;
use shardwright::content::{Content, Facets, Place, Span};

/// One result. What is unset is absent, never null.
#[derive(Debug, Default)]
pub struct Record(Vec<(&'static str, Value)>);

impl Record {
    /// A record with no keys yet.
    pub fn new() -> Record {
        Record(Vec::with_capacity(16))
    }

    /// Adds a key that the record does not have yet, unless the value is `None`.
    pub fn with(mut self, key: &'static str, value: impl Into<Value>) -> Record {
        let value = value.into();
        if !value.is_null() {
            self.0.push((key, value));
        }
        self
    }

    /// Adds a key with the value `true`, if something is so.
    pub fn with_flag(self, key: &'static str, is_so: bool) -> Record {
        self.with(key, is_so.then_some(true))
    }

    /// Adds `file` and `line`.
    pub fn with_span(self, content: &Content, span: Span) -> Record {
        self.with(
            "file",
            content.file(span.file).map(|file| file.shown.as_str()),
        )
        .with("line", Some(content.line_of(span)).filter(|&line| line > 0))
    }

    /// Adds `facet`, `x`, `y` and `z`.
    pub fn with_place(self, facets: &Facets, place: Place) -> Record {
        self.with("facet", facets.name(place.facet))
            .with("x", place.x)
            .with("y", place.y)
            .with("z", place.z)
    }

    /// Adds the keys of another record.
    pub fn and(mut self, other: Record) -> Record {
        self.0.extend(other.0);
        self
    }

    /// Takes a key away if it has this text.
    pub fn remove_if(&mut self, key: &str, text: &str) {
        self.0
            .retain(|(known, value)| *known != key || value != text);
    }

    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0
            .iter()
            .find(|(known, _)| *known == key)
            .map(|(_, value)| value)
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl From<Record> for Value {
    fn from(record: Record) -> Value {
        record.0.into_iter().collect()
    }
}
