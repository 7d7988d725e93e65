//! Reading a JSON value into a type that serde knows.

use jsonc_parser::ast::Value;
use serde::de::DeserializeOwned;
use shardwright_content::{Diagnostic, codes, parse_integer};

use super::json::{Json, JsonValue};
use super::node::{Shape, Syntax};
use crate::diagnostics::Parsed;

impl Json<'_> {
    /// Reads a type that serde knows.
    pub fn deserialize<T: DeserializeOwned>(self) -> Parsed<T> {
        // The text is quicker to read, but only the tree is without comments and trailing commas.
        serde_json::from_str(&self.value.text[self.value.range()])
            .or_else(|_| serde_json::from_value(self.value.to_serde()))
            .map_err(|error| self.refused(&error))
    }

    fn refused(self, error: &serde_json::Error) -> Diagnostic {
        Diagnostic::new(codes::BAD_VALUE, self.span(), error.to_string())
    }
}

impl JsonValue<'_> {
    pub(super) fn to_serde(self) -> serde_json::Value {
        match self.tree {
            Value::StringLit(text) => text.value.as_ref().into(),
            Value::BooleanLit(flag) => flag.value.into(),
            Value::NumberLit(number) => match parse_integer(number.value) {
                Some(integer) => integer.into(),
                None => self.as_decimal().into(),
            },
            Value::NullKeyword(_) => serde_json::Value::Null,
            Value::Array(_) => self.elements().map(JsonValue::to_serde).collect(),
            Value::Object(_) => self
                .members()
                .filter(|member| member.value.shape() != Shape::Null)
                .map(|member| (member.key, member.value.to_serde()))
                .collect(),
        }
    }
}
