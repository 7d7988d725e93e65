//! Calls of methods.

use shardwright_content::Text;

use super::Evaluator;
use super::overloads::Passed;
use super::scope::View;
use crate::program::{ClassId, MemberRef};
use crate::script::outline::MemberKind;
use crate::syntax::{Call, Expression, Operator};
use crate::value::{Array, ObjectId, Value, apply};

/// Why a call is made.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It is part of an expression.
    Result,
    /// It is a whole statement.
    Effect,
}

impl<'p> Evaluator<'p> {
    pub(super) fn call(&mut self, call: &'p Call, purpose: Purpose) -> Value {
        let passed = self.pass(&call.arguments);
        let result = match &call.receiver {
            None => self.call_by_bare_name(&call.name, &passed),
            Some(Expression::Name(owner))
                if owner == "Builtin" && self.frame.script.is_engine() =>
            {
                self.builtin(&call.name, &passed)
            }
            Some(receiver) => match self.static_owner(receiver, MemberKind::Method, &call.name) {
                Some(class) => self.call_static(class, &call.name, &passed, purpose),
                None => return self.call_on_each(receiver, call, &passed, purpose),
            },
        };
        result.unwrap_or_else(|| self.give_up_on(call, &passed, purpose))
    }

    /// Deals with a call that cannot be followed.
    fn give_up_on(&mut self, call: &'p Call, passed: &[Passed], purpose: Purpose) -> Value {
        // An unknown result is noticed where it is stored. A lost effect has to be listed here.
        if purpose == Purpose::Effect && !self.add_stock(&call.name, passed) {
            self.note_not_understood();
            if let Some(receiver) = &call.receiver {
                self.forget_array(receiver);
            }
        }
        Value::Unknown
    }

    fn call_by_bare_name(&mut self, name: &str, passed: &[Passed]) -> Option<Value> {
        let mut methods = Vec::new();
        if let Some(class) = self.frame.this.and_then(|this| self.objects[this].class) {
            methods = self.visible(class, self.own_view(), MemberKind::Method, name);
        }
        methods.extend(self.statics_in_scope(MemberKind::Method, name));
        self.invoke(&methods, self.frame.this, passed)
    }

    fn call_static(
        &mut self,
        class: ClassId,
        name: &str,
        passed: &[Passed],
        purpose: Purpose,
    ) -> Option<Value> {
        // What another class does without being handed the object is no part of its template.
        if purpose == Purpose::Effect && self.is_foreign(class) && !self.hands_over_this(passed) {
            return None;
        }
        let methods = self.visible(class, View::Outside, MemberKind::Method, name);
        self.invoke(&methods, None, passed)
    }

    fn hands_over_this(&self, passed: &[Passed]) -> bool {
        let mut objects = passed.iter().filter_map(|passed| passed.value.as_object());
        objects.any(|object| Some(object) == self.frame.this)
    }

    /// Calls a method on each thing that the receiver can be.
    fn call_on_each(
        &mut self,
        receiver: &'p Expression,
        call: &'p Call,
        passed: &[Passed],
        purpose: Purpose,
    ) -> Value {
        let view = self.view_through(receiver);
        let owners = self.evaluate(receiver);
        self.for_each_leaf(&owners, |evaluator, owner| {
            let result = match owner {
                Value::Object(object) => evaluator.call_on(*object, view, &call.name, passed),
                _ => evaluator.call_library(owner, &call.name, passed),
            };
            result.unwrap_or_else(|| evaluator.give_up_on(call, passed, purpose))
        })
    }

    fn call_on(
        &mut self,
        object: ObjectId,
        view: View,
        name: &str,
        passed: &[Passed],
    ) -> Option<Value> {
        let methods = self.visible(self.objects[object].class?, view, MemberKind::Method, name);
        if methods.is_empty() {
            return None;
        }
        self.construct(object);
        self.invoke(&methods, Some(object), passed)
    }

    /// The few methods of arrays, texts and numbers that constructors use.
    fn call_library(&mut self, owner: &Value, name: &str, passed: &[Passed]) -> Option<Value> {
        match (owner, name, passed) {
            (Value::Array(array), "GetLength", [dimension]) => {
                length_of(array, dimension.value.as_integer()?)
            }
            (Value::Text(text), "ToLower", []) => Some(Value::Text(text.to_lowercase().into())),
            (Value::Text(_) | Value::Integer(_), "ToString", []) => {
                Some(apply(Operator::Add, &Value::Text(Text::default()), owner))
            }
            // An extension method, as in `hues.RandomElement()`.
            (Value::Array(_), _, []) => {
                let utility = self.lookup.program.engine_class("Utility");
                let array = Passed {
                    name: None,
                    value: owner.clone(),
                };
                self.call_static(utility, name, &[array], Purpose::Result)
            }
            _ => None,
        }
    }

    /// Runs the overload that suits the arguments. None if none does.
    pub(super) fn invoke(
        &mut self,
        overloads: &[MemberRef<'p>],
        this: Option<ObjectId>,
        passed: &[Passed],
    ) -> Option<Value> {
        let call = self.choose(overloads, passed)?;
        let body = call.function.body.as_ref()?;
        let this = this.filter(|_| !call.found.member.modifiers.is_static);
        Some(self.in_call(call.found, this, |evaluator| {
            evaluator.take_arguments(call.function, call.arguments);
            evaluator.run(body);
        }))
    }

    /// Runs a method of `engine.cs` that takes no arguments, whatever the scripts have of its name.
    pub(super) fn run_engine_method(&mut self, object: ObjectId, name: &str) {
        let Some(class) = self.objects[object].class else {
            return;
        };
        let lookup = self.lookup;
        let mut methods = lookup.inherited(class, MemberKind::Method, name);
        if let Some(method) = methods.find(|found| found.is_engine()) {
            self.invoke(&[method], Some(object), &[]);
        }
    }
}

fn length_of(array: &Array, dimension: i64) -> Option<Value> {
    match (dimension, array.elements.first()) {
        (1, Some(Value::Array(row))) => Some(Value::count(row.elements.len())),
        (0 | 1, _) => Some(Value::count(array.elements.len())),
        _ => None,
    }
}
