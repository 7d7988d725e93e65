//! What scripts are told by their server's settings.

use std::collections::BTreeMap;

use shardwright_content::{Era, Text};

use crate::value::Value;

/// The settings that scripts are evaluated under.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    /// What `Core.AOS` and the like are decided by.
    pub era: Era,
    /// What ServUO's `Config.Get` finds, by its key in lower case, such as `vendors.maxsell`.
    pub config: BTreeMap<Text, Text>,
}

impl Settings {
    /// The setting of a key, as a value of the fallback's type. As on the server, one that is
    /// absent or is not of that type gives the fallback.
    pub(crate) fn get(&self, key: &str, fallback: &Value) -> Value {
        let Some(written) = self.config.get(key.to_lowercase().as_str()) else {
            return fallback.clone();
        };
        let trimmed = written.trim();
        let value = match fallback {
            Value::Flag(_) => trimmed.to_lowercase().parse().ok().map(Value::Flag),
            Value::Integer(_) => trimmed.parse().ok().map(Value::Integer),
            Value::Real(_) => trimmed.parse().ok().map(Value::Real),
            Value::Text(_) | Value::Null => Some(Value::Text(written.clone())),
            _ => Some(Value::Unknown),
        };
        value.unwrap_or_else(|| fallback.clone())
    }
}
