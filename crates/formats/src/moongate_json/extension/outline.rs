//! Which keys an extension can have where, as its published schema says.
//!
//! Serde drops a key that it does not know, and gives the field that was meant its default. So the
//! file is first compared with this outline.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use schemars::{Schema, schema_for};
use serde_json::Value;
use shardwright_content::Records;

use super::{Extension, TemplateExtension};
use crate::syntax::Shape;
use crate::syntax::json::Json;

pub(super) static EXTENSION: LazyLock<Outline> =
    LazyLock::new(|| Outline::of(&schema_for!(Extension)));
pub(super) static TEMPLATE_EXTENSION: LazyLock<Outline> =
    LazyLock::new(|| Outline::of(&schema_for!(TemplateExtension)));

/// The places of a schema. They refer to each other by position, since a statement can hold
/// statements. The first is the root.
pub(super) struct Outline(Vec<Place>);

/// What can stand at one place, in any of the forms that the schema allows there.
#[derive(Default)]
struct Place {
    /// The keys of an object, each with the place of its value.
    keys: Vec<(String, usize)>,
    /// The places of a list's first elements, where these differ.
    first_elements: Vec<usize>,
    /// The place of its other elements.
    elements: Option<usize>,
}

impl Outline {
    fn of(schema: &Schema) -> Outline {
        let mut builder = Builder {
            root: schema.as_value(),
            places: Vec::new(),
            positions: FxHashMap::default(),
        };
        builder.place_of(schema.as_value());
        Outline(builder.places)
    }

    /// Warns of each key, at any depth, that the schema does not have at its place.
    pub fn report_unknown_keys(&self, root: Json, records: &mut Records) {
        self.compare(root, 0, records);
    }

    fn compare(&self, json: Json, position: usize, records: &mut Records) {
        let place = &self.0[position];
        let is_root = position == 0;
        match json.shape() {
            // An object where none belongs is for serde to refuse.
            Shape::Table if !place.keys.is_empty() => {
                for member in json.members() {
                    // The root is read by hand and so in any case, but serde minds the case.
                    let known = place
                        .keys
                        .iter()
                        .find(|(key, _)| key == member.key || (is_root && member.has_key(key)));
                    match known {
                        Some(&(_, inner)) => self.compare(member, inner, records),
                        None => {
                            let keys = place.keys.iter().map(|(key, _)| key.as_str());
                            records.report(member.unknown_key(keys));
                        }
                    }
                }
            }
            // The reader takes a lone record for a list of one.
            Shape::List | Shape::Table => {
                for (index, element) in json.elements().enumerate() {
                    if let Some(inner) = place.first_elements.get(index).copied().or(place.elements)
                    {
                        self.compare(element, inner, records);
                    }
                }
            }
            _ => {}
        }
    }
}

struct Builder<'s> {
    root: &'s Value,
    places: Vec<Place>,
    /// The place of each part of the schema that has been met, by its address.
    positions: FxHashMap<*const Value, usize>,
}

impl<'s> Builder<'s> {
    fn place_of(&mut self, schema: &'s Value) -> usize {
        if let Some(&position) = self.positions.get(&std::ptr::from_ref(schema)) {
            return position;
        }
        // The position is noted before the place is filled, which ends any cycle.
        let position = self.places.len();
        self.positions.insert(schema, position);
        self.places.push(Place::default());
        self.fill(position, schema);
        position
    }

    /// Adds what a schema and all its alternatives allow to a place.
    fn fill(&mut self, position: usize, schema: &'s Value) {
        for (key, value) in schema["properties"].as_object().into_iter().flatten() {
            let inner = self.place_of(value);
            self.places[position].keys.push((key.clone(), inner));
        }
        for element in list(schema, "prefixItems") {
            let inner = self.place_of(element);
            self.places[position].first_elements.push(inner);
        }
        if let Some(element) = schema.get("items") {
            self.places[position].elements = Some(self.place_of(element));
        }
        let pointer = schema["$ref"].as_str().and_then(|to| to.strip_prefix('#'));
        let referred = pointer.and_then(|pointer| self.root.pointer(pointer));
        let alternatives = list(schema, "anyOf").chain(list(schema, "oneOf"));
        for other in alternatives.chain(referred) {
            self.fill(position, other);
        }
    }
}

fn list<'s>(schema: &'s Value, key: &str) -> impl Iterator<Item = &'s Value> + use<'s> {
    schema[key].as_array().into_iter().flatten()
}
