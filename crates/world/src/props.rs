//! An entity's open-ended properties.

use std::fmt;
use std::sync::Arc;

use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor};
use serde::{Deserializer, Serialize};
use serde_json::{Map, Value};
use shardwright_content::Text;

/// A JSON object, kept as text.
///
/// Most properties are written once and never read by the world itself. As text they load, save and
/// compare at the speed of a copy, and a thousand equal decorations share one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Props(Option<Arc<str>>);

impl Props {
    pub(crate) fn from_json(text: &str) -> Props {
        Props((text.len() > "{}".len()).then(|| text.into()))
    }

    /// The fields of a struct or a map.
    pub fn of(object: &impl Serialize) -> Props {
        match serde_json::to_string(object) {
            Ok(text) => Props::from_json(&text),
            Err(_) => Props::default(),
        }
    }

    /// The JSON text; none if there are no properties.
    pub fn as_json(&self) -> Option<&str> {
        self.0.as_deref()
    }

    /// All the properties as one value.
    pub fn parse<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(self.as_json().unwrap_or("{}")).ok()
    }

    /// One property, if it is there and of this type.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let text = self.as_json()?;
        // Looking for the bare key is far quicker than parsing, and settles most calls.
        if !text.contains(key) && !key.contains(needs_escape) {
            return None;
        }
        serde_json::Deserializer::from_str(text)
            .deserialize_map(Lookup { key, found: None })
            .ok()?
    }

    /// Whether a property is `true`.
    pub fn flag(&self, key: &str) -> bool {
        self.get(key).unwrap_or(false)
    }

    /// Sets a property. `None` removes it.
    pub fn set(&mut self, key: &str, value: impl Serialize) {
        let mut all: Map<String, Value> = self.parse().unwrap_or_default();
        match serde_json::to_value(value).unwrap_or_default() {
            Value::Null => all.shift_remove(key),
            value => all.insert(key.to_owned(), value),
        };
        *self = Props::of(&all);
    }

    /// Removes a property.
    pub fn remove(&mut self, key: &str) {
        self.set(key, ());
    }
}

/// Whether JSON writes a character differently inside a string.
fn needs_escape(character: char) -> bool {
    character < ' ' || character == '"' || character == '\\'
}

/// Reads the value of one key, and skips the others without building them.
struct Lookup<'k, T> {
    key: &'k str,
    found: Option<T>,
}

impl<'de, T: DeserializeOwned> Visitor<'de> for Lookup<'_, T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Option<T>, A::Error> {
        while let Some(key) = map.next_key::<Text>()? {
            if key == self.key {
                self.found = Some(map.next_value()?);
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(self.found)
    }
}

/// Writes properties straight into their text.
///
/// A run writes the properties of every object and creature, and `query` joins them with the state
/// of every entity. Building a map for each would cost an allocation for every key and value, so
/// this adds the braces and commas itself and leaves all else to `serde_json`. It does not notice a
/// key that is given twice.
///
/// Worlds store hashes of the text, so its spacing and order are part of their format.
#[derive(Debug, Default)]
pub(crate) struct PropsWriter(Vec<u8>);

impl PropsWriter {
    pub fn add(&mut self, key: &str, value: impl Serialize) -> &mut Self {
        // Most entities' properties then fit in the first allocation.
        self.0.reserve(128);
        self.start_member();
        // Writing to memory cannot fail, and no value here has a map with keys that are not text.
        let _ = serde_json::to_writer(&mut self.0, key);
        self.0.push(b':');
        let _ = serde_json::to_writer(&mut self.0, &value);
        self
    }

    /// Adds all of some properties, by copying what is between their braces.
    pub fn add_all(&mut self, props: &Props) -> &mut Self {
        if let Some(members) = props.as_json().and_then(|text| text.get(1..text.len() - 1)) {
            self.start_member();
            self.0.extend(members.as_bytes());
        }
        self
    }

    fn start_member(&mut self) {
        let separator = if self.0.is_empty() { b'{' } else { b',' };
        self.0.push(separator);
    }

    pub fn finish(&mut self) -> Props {
        self.0.push(b'}');
        Props::from_json(str::from_utf8(&self.0).unwrap_or_default())
    }
}
