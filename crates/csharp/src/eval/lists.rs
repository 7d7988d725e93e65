//! .NET's `List`, and the lists that a server fills when it starts.

use shardwright_content::{Field, Text};

use super::Evaluator;
use super::calls::Purpose;
use super::frame::MOST_FOREIGN_STEPS;
use super::overloads::Passed;
use crate::program::MemberRef;
use crate::script::outline::MemberKind;
use crate::value::{ObjectId, Value};

/// Where a list keeps its elements. No C# name looks like it.
const ELEMENTS: Field = Field::Raw(Text::new_static("(elements)"));

/// The static methods that the servers call when they start, in that order.
const AT_STARTUP: [&str; 2] = ["Configure", "Initialize"];

impl<'p> Evaluator<'p> {
    fn is_list(&self, object: ObjectId) -> bool {
        let object = &self.objects[object];
        object.class.is_none() && object.type_name == "List"
    }

    /// Gives a new object its elements, if it is a list.
    pub(super) fn start_if_list(&mut self, object: ObjectId) {
        if !self.is_list(object) {
            return;
        }
        let elements = match self.objects[object].pending.as_deref() {
            Some([source]) if source.value.roll().is_none() => self.elements_of(&source.value),
            _ => Value::list(Vec::new()),
        };
        self.unconditionally(|evaluator| evaluator.store(object, ELEMENTS, &elements));
    }

    /// The value, with an array of its present elements in the place of each list.
    pub(super) fn elements_of(&self, value: &Value) -> Value {
        value.map(&mut |leaf| {
            let list = leaf.as_object().filter(|&object| self.is_list(object));
            let elements = list.and_then(|list| self.objects[list].property(&ELEMENTS));
            elements.map_or(leaf, |elements| &elements.value).clone()
        })
    }

    /// Calls a method of an object, if that is a list and the method can be followed.
    pub(super) fn call_on_list(
        &mut self,
        list: ObjectId,
        name: &str,
        passed: &[Passed],
        purpose: Purpose,
    ) -> Option<Value> {
        if !self.is_list(list) {
            return None;
        }
        if self.add_to_trade(name, passed) {
            return Some(Value::Unset);
        }
        let old = self.elements_of(&Value::Object(list));
        let added = match (name, passed) {
            ("Add", [one]) => Value::list(vec![one.value.clone()]),
            ("AddRange", [many]) => self.elements_of(&many.value),
            _ if purpose == Purpose::Result => return self.call_library(&old, name, passed),
            _ => Value::Unknown,
        };
        let new = old.zip(&added, &mut joined);
        self.spend(new.leaves().into_iter().map(length).sum::<usize>() / 16);
        self.store(list, ELEMENTS, &new);
        (!new.can_be_unknown()).then_some(Value::Unset)
    }

    /// The value of a static array or list that starts out empty, as the server's start leaves it.
    /// One that is still empty is filled during play, and so is unknown.
    pub(super) fn after_startup(&mut self, found: MemberRef<'p>, first_value: Value) -> Value {
        let key = (found.class, found.member.name.as_str());
        self.statics.insert(key, first_value);
        if !self.started.contains(&found.class) {
            self.started.push(found.class);
            self.quietly(|evaluator| {
                evaluator.unconditionally(|evaluator| evaluator.run_startup(found));
            });
        }
        let value = self.statics[&key].clone();
        let is_filled = length(&self.elements_of(&value)) > 0;
        if is_filled || self.starting == Some(found.class) {
            value
        } else {
            Value::Unknown
        }
    }

    fn run_startup(&mut self, found: MemberRef<'p>) {
        let outer = self.starting.replace(found.class);
        let is_complete = self.within_steps(MOST_FOREIGN_STEPS, |evaluator| {
            let lookup = evaluator.lookup;
            for name in AT_STARTUP {
                let methods = lookup.members(found.class, MemberKind::Method, name);
                let methods: Vec<_> = methods
                    .filter(|method| method.member.modifiers.is_static)
                    .collect();
                evaluator.invoke(&methods, None, &[]);
            }
        });
        self.starting = outer;
        if !is_complete {
            let key = (found.class, found.member.name.as_str());
            self.statics.insert(key, Value::Unknown);
        }
    }
}

fn joined(first: &Value, second: &Value) -> Value {
    match (first, second) {
        (Value::Array(first), Value::Array(second)) => {
            Value::list([first.elements.as_slice(), &second.elements].concat())
        }
        _ => Value::Unknown,
    }
}

pub(super) fn length(leaf: &Value) -> usize {
    match leaf {
        Value::Array(array) => array.elements.len(),
        _ => 0,
    }
}
