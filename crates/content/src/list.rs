//! Tables of things to make, and lists of names and hues.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use crate::{Kind, Properties, Roll, Slot, Span, Target, Text, Value};

/// A loot table, or a list of items, mobiles or shop stock.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Table {
    /// Which kind of table it is.
    #[schemars(schema_with = "table_kinds")]
    pub kind: Kind,
    /// Its name in the model.
    pub id: Text,
    /// Its name as its source wrote it.
    pub key: Text,
    /// How it is rolled.
    pub mode: TableMode,
    /// What it can give.
    pub entries: Vec<Entry>,
    /// What else its source says of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub properties: Properties,
    /// Where it starts.
    #[serde(skip)]
    pub span: Span,
}

/// How a table is rolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TableMode {
    /// This many picks, each of one entry by weight.
    Pick(u32),
    /// Every entry, each by its own chance.
    Each,
}

/// One line of a table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Entry {
    /// What it gives.
    pub target: Target,
    /// How often it is picked. Unset is 1, except for a table, whose entries are then spliced in
    /// with their weights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
    /// As [`Part::amount`](crate::Part::amount).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<Roll>,
    /// The probability that it gives anything, from 0 to 1. Unset is always.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
    /// In a shop: [`Slot::Sells`] or [`Slot::Buys`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trade: Option<Slot>,
    /// What else its source says of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub properties: Properties,
    /// Where it is written.
    #[serde(skip)]
    pub span: Span,
}

impl Entry {
    /// One of the target, at weight 1.
    pub fn new(target: Target, span: Span) -> Entry {
        Entry {
            target,
            weight: Some(1),
            amount: None,
            chance: None,
            trade: None,
            properties: Vec::new(),
            span,
        }
    }
}

/// Names or hues, of which [`Value::Draw`] takes one evenly.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ValueList {
    /// Whether it lists names or hues.
    #[schemars(schema_with = "list_kinds")]
    pub kind: Kind,
    /// Its name in the model.
    pub id: Text,
    /// Its name as its source wrote it.
    pub key: Text,
    /// The values. A repeat adds weight.
    pub values: Vec<ListedValue>,
    /// Where it starts.
    #[serde(skip)]
    pub span: Span,
}

/// One name or hue of a list.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ListedValue {
    /// The name or hue.
    pub value: Value,
    /// The only sex that draws it, where a mobile without one counts as `other`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sex: Option<Text>,
}

fn table_kinds(_: &mut SchemaGenerator) -> Schema {
    Kind::schema(Kind::TABLES)
}

fn list_kinds(_: &mut SchemaGenerator) -> Schema {
    Kind::schema(Kind::VALUE_LISTS)
}
