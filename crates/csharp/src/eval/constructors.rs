//! `new`, and running constructors base first.

use super::overloads::{BoundCall, Passed};
use super::scope::View;
use super::{Evaluator, MAIN};
use crate::program::{ClassId, MemberRef};
use crate::syntax::{Creation, Expression, Initializer};
use crate::value::{ObjectId, Value};

impl<'p> Evaluator<'p> {
    pub(super) fn create(&mut self, creation: &'p Creation) -> Value {
        let lookup = self.lookup;
        let mut class = match self.frame.local(&creation.type_name) {
            Some(Value::Type(argument)) => argument.class,
            _ => self.class_named(&creation.type_name),
        };
        if class.is_none() && creation.type_name.ends_with("Component") {
            class = Some(lookup.program.engine_class("EngineComponent"));
        }
        let type_name = class.map_or(&creation.type_name, |class| &lookup.class(class).name);
        let passed = self.pass(&creation.arguments);
        let object = self.allocate(class, type_name, Some(passed));
        self.objects[object].span = self.frame.script.span(&creation.at);
        self.start_if_list(object);
        for (name, value) in &creation.properties {
            let value = self.evaluate(value);
            self.write_property(object, View::Outside, name, &value);
        }
        Value::Object(object)
    }

    /// Runs the constructor of an object that has not been looked at before.
    pub(super) fn construct(&mut self, object: ObjectId) {
        let Some(passed) = self.objects[object].pending.take() else {
            return;
        };
        if let Some(class) = self.objects[object].class {
            // Wherever the object exists, it was constructed, whichever branch looks at it first.
            self.unconditionally(|evaluator| {
                evaluator.quietly(|evaluator| evaluator.construct_as(class, object, &passed));
            });
        }
        self.objects[object].is_constructed = true;
    }

    /// Constructs the main object. A parameter without an argument has its default, or is unknown.
    pub fn construct_main(
        &mut self,
        constructor: Option<MemberRef<'p>>,
        mut first_argument: Option<Value>,
    ) {
        let function = constructor.and_then(|found| self.lookup.function(found));
        let Some((found, function)) = constructor.zip(function) else {
            return self.construct_as(self.main_class, MAIN, &[]);
        };
        let arguments = function.parameters.iter().map(|parameter| {
            let no_elements = parameter.is_params.then(|| Value::list(Vec::new()));
            first_argument.take().or(no_elements)
        });
        let call = BoundCall {
            found,
            function,
            arguments: arguments.collect(),
        };
        self.run_constructor(call, MAIN);
    }

    /// Runs a constructor of `class`, or of its nearest base that has any.
    fn construct_as(&mut self, class: ClassId, object: ObjectId, passed: &[Passed]) {
        let lookup = self.lookup;
        let overloads = lookup
            .chain(class)
            .map(|class| lookup.constructors(class).collect::<Vec<_>>())
            .find(|overloads| !overloads.is_empty());
        if let Some(overloads) = overloads {
            self.construct_by_one_of(&overloads, object, passed);
        }
    }

    fn construct_by_one_of(
        &mut self,
        overloads: &[MemberRef<'p>],
        object: ObjectId,
        passed: &[Passed],
    ) {
        match self.choose(overloads, passed) {
            Some(call) => self.run_constructor(call, object),
            None => self.note_not_understood(),
        }
    }

    fn run_constructor(&mut self, call: BoundCall<'p>, object: ObjectId) {
        self.in_call(call.found, Some(object), |evaluator| {
            evaluator.take_arguments(call.function, call.arguments);
            evaluator.run_initializer(call.function.initializer.as_ref(), object);
            if let Some(body) = &call.function.body {
                evaluator.run(body);
            }
        });
    }

    /// Runs `: this(…)` or `: base(…)`. To write neither means `: base()`.
    fn run_initializer(&mut self, initializer: Option<&'p Initializer>, object: ObjectId) {
        let mut passed = Vec::new();
        if let Some(initializer) = initializer {
            // The graphic is most often the first argument. A base that only hands it on is not
            // where it is written.
            let is_main_class = self.frame.class == self.main_class;
            if self.frame.takes_blame && (is_main_class || !self.hands_on(initializer)) {
                self.blamed = self.frame.script.span(&initializer.at);
            }
            passed = self.pass(&initializer.arguments);
            if initializer.is_this {
                return self.construct_by_another(object, &passed);
            }
        }
        if let Some(next) = self.lookup.base(self.frame.class) {
            self.construct_as(next, object, &passed);
        }
    }

    /// Runs `: this(…)`. An unknown argument suits any overload, but cannot mean the running one.
    fn construct_by_another(&mut self, object: ObjectId, passed: &[Passed]) {
        let running = self.calls.last().copied();
        let constructors = self.lookup.constructors(self.frame.class);
        let others: Vec<_> = constructors
            .filter(|found| Some(found.span()) != running)
            .collect();
        self.construct_by_one_of(&others, object, passed);
    }

    /// Whether the first argument is a parameter of the running constructor.
    fn hands_on(&self, initializer: &Initializer) -> bool {
        let first = initializer.arguments.first().map(|first| &first.value);
        matches!(first, Some(Expression::Name(name)) if self.frame.has_local(name))
    }
}
