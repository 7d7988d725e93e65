//! Items that another item keeps beside itself, such as the other half of an ankh.
//!
//! Such an item is no add-on. Its constructor makes the companion and keeps it in a field, and its
//! `OnLocationChange` moves the companion along. So the main object is moved to 0, 0, 0, and where
//! a companion then lies is its offset.

use shardwright_content::{Field, Kind, Offset, Slot, Span};

use super::{Added, Evaluator, MAIN};
use crate::script::outline::MemberKind;
use crate::value::{ObjectId, Value};

/// An item in a field of the main object.
struct Held {
    item: ObjectId,
    /// The condition under which the field holds it.
    is_there: Value,
    span: Span,
}

impl Evaluator<'_> {
    /// Makes the main object's companions its components.
    pub fn add_companions(&mut self) {
        if self.objects[MAIN].kind != Some(Kind::Item) {
            return;
        }
        let held = self.held_items();
        if held.is_empty() || !self.reacts_to_moving() {
            return;
        }
        // A place that the constructor gave is not relative to the main object.
        for Held { item, .. } in &held {
            self.take_location(*item);
        }
        self.move_to_origin();
        for held in held {
            let location = self.take_location(held.item);
            if let Some(offset) = location.and_then(|point| self.as_offset(&point)) {
                let companion = Value::Object(held.item);
                self.objects[MAIN].parts.push(Added {
                    slot: Slot::Component(offset),
                    what: held.is_there.select(&companion, &Value::Unset),
                    amount: Value::Null,
                    span: held.span,
                    is_later: false,
                    moment: self.moment,
                });
            }
        }
    }

    fn reacts_to_moving(&self) -> bool {
        let lookup = self.lookup;
        let mut methods = lookup.inherited(self.main_class, MemberKind::Method, "OnLocationChange");
        methods.next().is_some()
    }

    /// The items in the main object's fields that are not among its parts already.
    fn held_items(&self) -> Vec<Held> {
        let main = &self.objects[MAIN];
        let mut held = Vec::new();
        for property in &main.properties {
            if !property.value.can_be(&|leaf| leaf.as_object().is_some()) {
                continue;
            }
            for leaf in property.value.leaves() {
                let Some(item) = leaf.as_object().filter(|&item| item != MAIN) else {
                    continue;
                };
                let object = &self.objects[item];
                let is_part = |part: &Added| part.what.can_be(&|added| added == leaf);
                if object.is_entity()
                    && object.kind == Some(Kind::Item)
                    && !main.parts.iter().any(is_part)
                {
                    held.push(Held {
                        item,
                        is_there: property.value.is(leaf),
                        span: property.last_span,
                    });
                }
            }
        }
        held
    }

    /// Runs `OnLocationChange`, and then takes back what that did to the main object.
    fn move_to_origin(&mut self) {
        let properties = self.objects[MAIN].properties.clone();
        let part_count = self.objects[MAIN].parts.len();
        self.quietly(|evaluator| evaluator.run_engine_method(MAIN, "MoveToOrigin"));
        self.objects[MAIN].properties = properties;
        self.objects[MAIN].parts.truncate(part_count);
    }

    /// Removes an item's `Location`, which is no field of a template.
    fn take_location(&mut self, item: ObjectId) -> Option<Value> {
        let location = Field::Raw("Location".into());
        let properties = &mut self.objects[item].properties;
        let position = properties
            .iter()
            .position(|known| known.field == location)?;
        Some(properties.remove(position).value)
    }

    /// A `Point3D` whose coordinates are known.
    fn as_offset(&mut self, location: &Value) -> Option<Offset> {
        // It is unset wherever the companion is not there.
        let mut leaves = location.leaves();
        leaves.retain(|leaf| **leaf != Value::Unset);
        let [&Value::Object(point)] = leaves[..] else {
            return None;
        };
        self.construct(point);
        let coordinate = |name: &str| {
            let property = self.objects[point].property(&Field::Raw(name.into()))?;
            Some(&property.value)
        };
        super::builtin::offset(coordinate("X")?, coordinate("Y")?, coordinate("Z")?)
    }
}
