//! The objects that an evaluation makes.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use shardwright_content::{Field, Kind, Slot, Span, Text};

use super::overloads::Passed;
use super::{Evaluator, Moment, Pick};
use crate::fields::is_shown;
use crate::program::ClassId;
use crate::value::{ObjectId, Value};

#[derive(Default)]
pub struct Objects(Vec<Object>);

impl Index<ObjectId> for Objects {
    type Output = Object;

    fn index(&self, id: ObjectId) -> &Object {
        &self.0[id.0]
    }
}

impl IndexMut<ObjectId> for Objects {
    fn index_mut(&mut self, id: ObjectId) -> &mut Object {
        &mut self.0[id.0]
    }
}

/// What `new` made.
pub struct Object {
    /// None for a class that the scripts lack.
    pub class: Option<ClassId>,
    pub type_name: Text,
    /// The classes that it can be of, if one is drawn from a list. It then has no `class`.
    pub pick: Option<Rc<Pick>>,
    /// Where it was made.
    pub span: Span,
    /// Whether it is an item or a mobile.
    pub kind: Option<Kind>,
    /// In the order in which they were first written.
    pub properties: Vec<Property>,
    pub parts: Vec<Added>,
    /// Whether its constructor was given any, so that it may differ from its class's template.
    pub has_arguments: bool,
    /// The arguments of a constructor that is still to run. Most objects are never looked at, so
    /// a constructor waits until its object is.
    pub(super) pending: Option<Vec<Passed>>,
    pub(super) is_constructed: bool,
}

impl Object {
    pub(super) fn property(&self, field: &Field) -> Option<&Property> {
        self.properties.iter().find(|known| known.field == *field)
    }

    /// Whether it is known to be an item or a mobile.
    pub(super) fn is_entity(&self) -> bool {
        self.class.is_some() && self.kind.is_some()
    }
}

#[derive(Clone)]
pub struct Property {
    pub field: Field,
    pub value: Value,
    /// Where each of its values was written, as a tree of [`Value::Span`].
    pub spans: Value,
    pub last_span: Span,
    /// Whether it was last written after the object's constructor.
    pub is_later: bool,
}

/// Something that an object wears, holds or consists of.
pub struct Added {
    pub slot: Slot,
    /// An object or a symbol, and unset where it is not added.
    pub what: Value,
    pub amount: Value,
    pub span: Span,
    /// Whether it was added after the object's constructor.
    pub is_later: bool,
    /// When in the main object's life it was added.
    pub moment: Moment,
}

impl Evaluator<'_> {
    pub(super) fn allocate(
        &mut self,
        class: Option<ClassId>,
        type_name: &Text,
        pending: Option<Vec<Passed>>,
    ) -> ObjectId {
        // What scripts make of a class that they lack, and then hand to a mobile, can only be an
        // item.
        let kind = class.map_or(Some(Kind::Item), |class| self.lookup.kind(class));
        let id = ObjectId(self.objects.0.len());
        self.objects.0.push(Object {
            class,
            type_name: type_name.clone(),
            pick: None,
            span: self.blamed,
            kind,
            properties: Vec::new(),
            parts: Vec::new(),
            has_arguments: pending.as_ref().is_some_and(|passed| !passed.is_empty()),
            pending,
            is_constructed: false,
        });
        id
    }

    /// Writes a property where the current statement is reached.
    pub(super) fn store(&mut self, id: ObjectId, field: Field, value: &Value) {
        // These are the magic properties of a random weapon and the like, which are not rolled.
        if self.objects[id].pick.is_some() && matches!(field, Field::Raw(_)) {
            return self.note_not_understood();
        }
        let reached = self.reached();
        let reaches_template = self.objects[id].kind.is_some() && is_shown(&field);
        if reaches_template && reached.select(value, &Value::Unset).can_be_unknown() {
            self.note_not_understood();
        }
        let object = &mut self.objects[id];
        let search_cost = object.properties.len() / 16;
        let mut known = object.properties.iter();
        let position = known.position(|known| known.field == field);
        let position = position.unwrap_or_else(|| {
            object.properties.push(Property {
                field,
                value: Value::Unset,
                spans: Value::Unset,
                last_span: self.blamed,
                is_later: false,
            });
            object.properties.len() - 1
        });
        let property = &mut object.properties[position];
        property.value = reached.select(value, &property.value);
        property.spans = reached.select(&Value::Span(self.blamed), &property.spans);
        property.last_span = self.blamed;
        property.is_later = object.is_constructed;
        let cost = search_cost + property.value.cost() + property.spans.cost();
        self.spend(cost);
    }
}
