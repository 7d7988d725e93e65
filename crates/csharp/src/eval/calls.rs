//! Calls of methods.

use shardwright_content::Text;

use super::Evaluator;
use super::overloads::{Passed, split_off_types};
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
        let mut passed = self.pass(&call.arguments);
        for name in &call.type_arguments {
            passed.push(Passed {
                is_type: true,
                ..Passed::by_position(self.type_named(name))
            });
        }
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
        if purpose == Purpose::Effect && !self.add_to_trade(&call.name, passed) {
            self.note_not_understood();
            if let Some(receiver) = &call.receiver {
                self.forget_array(receiver);
            }
        }
        Value::Unknown
    }

    pub(super) fn call_by_bare_name(&mut self, name: &str, passed: &[Passed]) -> Option<Value> {
        let mut methods = Vec::new();
        if let Some(class) = self.frame.this.and_then(|this| self.objects[this].class) {
            if name == "GetType" {
                return Some(self.type_of(class));
            }
            methods = self.visible(class, self.own_view(), MemberKind::Method, name);
        }
        methods.extend(self.statics_in_scope(MemberKind::Method, name));
        self.invoke(&methods, self.frame.this, passed)
    }

    pub(super) fn call_static(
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
        objects.any(|object| {
            Some(object) == self.frame.this || self.is_corpse(object) || self.is_backpack(object)
        })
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
                Value::Object(object) => evaluator
                    .call_on(*object, view, &call.name, passed)
                    .or_else(|| evaluator.call_on_list(*object, &call.name, passed, purpose)),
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
        let class = self.objects[object].class?;
        if name == "GetType" {
            return Some(self.type_of(class));
        }
        let methods = self.visible(class, view, MemberKind::Method, name);
        if methods.is_empty() {
            return None;
        }
        self.construct(object);
        self.invoke(&methods, Some(object), passed)
    }

    /// The few methods of arrays, texts and numbers that constructors use.
    pub(super) fn call_library(
        &mut self,
        owner: &Value,
        name: &str,
        passed: &[Passed],
    ) -> Option<Value> {
        let (passed, _) = split_off_types(passed);
        match (owner, name, passed) {
            // ModernUO's way to call a constructor.
            (Value::Type(_), "CreateInstance" | "CreateEntityInstance", _) => {
                Some(self.make_one_of(owner, passed.to_vec()))
            }
            (Value::Array(array), "GetLength", [dimension]) => {
                length_of(array, dimension.value.as_integer()?)
            }
            (Value::Text(text), "ToLower", []) => Some(Value::Text(text.to_lowercase().into())),
            (Value::Text(_) | Value::Integer(_) | Value::Symbol(_), "ToString", []) => {
                Some(apply(Operator::Add, &Value::Text(Text::default()), owner))
            }
            (Value::Text(_), "Intern", []) => Some(owner.clone()),
            (Value::Array(_), "Cast" | "ToArray" | "ToList", []) => Some(owner.clone()),
            // An extension method, as in `hues.RandomElement()`.
            (Value::Array(_), _, []) => {
                let utility = self.lookup.program.engine_class("Utility");
                let array = Passed::by_position(owner.clone());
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
        let (passed, types) = split_off_types(passed);
        let call = self.choose(overloads, passed)?;
        let body = call.function.body.as_ref()?;
        let this = this.filter(|_| !call.found.member.modifiers.is_static);
        let mut written = Vec::new();
        let result = self.in_call(call.found, this, |evaluator| {
            for (name, argument) in call.function.type_parameters.iter().zip(types) {
                evaluator.declare(name, argument.value.clone());
            }
            evaluator.take_arguments(call.function, call.arguments);
            evaluator.run(body);
            for (argument, parameter) in passed.iter().zip(&call.function.parameters) {
                if let Some(name) = argument
                    .written_to
                    .as_ref()
                    .filter(|_| !evaluator.is_exhausted())
                {
                    written.push((name, evaluator.read_name(&parameter.name)));
                }
            }
        });
        for (name, value) in written {
            if let Some(local) = self.frame.local(name) {
                *local = value;
            }
        }
        Some(result)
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
