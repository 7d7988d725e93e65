//! Calls: finding the method or constructor, binding its arguments and running it.

use shardwright_content::Text;

use super::members::View;
use super::{Evaluator, Frame, MAIN, MOST_FOREIGN_STEPS, Passed};
use crate::operators::{apply, as_number_type, is_integer_type, is_real_type};
use crate::program::{ClassId, Found, Site};
use crate::source::MemberKind;
use crate::source::syntax::{Argument, Expression, Function, Operator, Parameter, Statement};
use crate::value::Value;

/// The argument of each parameter; none leaves it its default.
type Binding = Vec<Option<Value>>;

impl<'p> Evaluator<'p> {
    pub(super) fn pass(&mut self, arguments: &'p [Argument]) -> Vec<Passed> {
        let pass = |argument: &'p Argument| {
            if let (true, Expression::Name(name)) = (argument.is_written, &argument.value) {
                self.declare(name, Value::Unknown);
            }
            Passed {
                name: argument.name.clone(),
                value: self.evaluate(&argument.value),
            }
        };
        arguments.iter().map(pass).collect()
    }

    pub(super) fn call(
        &mut self,
        receiver: Option<&'p Expression>,
        name: &Text,
        arguments: &'p [Argument],
        is_statement: bool,
    ) -> Value {
        let passed = self.pass(arguments);
        let or_unknown = |evaluator: &mut Self, result: Option<Value>| {
            if result.is_none() && is_statement && !evaluator.add_stock(name, &passed) {
                evaluator.not_understood();
                receiver
                    .into_iter()
                    .for_each(|receiver| evaluator.forget_array(receiver));
            }
            result.unwrap_or(Value::Unknown)
        };
        let result = match receiver {
            None => {
                let class = self.frame.this.and_then(|this| self.objects[this].class);
                let mut methods = class.map_or(Vec::new(), |it| {
                    self.visible(it, Some(self.view(false)), MemberKind::Method, name)
                });
                methods.extend(self.statics_in_scope(MemberKind::Method, name));
                self.invoke(&methods, self.frame.this, &passed)
            }
            Some(Expression::Name(owner)) if owner == "Builtin" && self.frame.script == 0 => {
                self.builtin(name, &passed)
            }
            Some(receiver) => match self.static_owner(receiver, MemberKind::Method, name) {
                // What another class does without being handed the object is no part of its template.
                Some(class)
                    if is_statement && self.is_foreign(class) && !self.hands_over(&passed) =>
                {
                    None
                }
                Some(class) => self.invoke(
                    &self.visible(class, None, MemberKind::Method, name),
                    None,
                    &passed,
                ),
                None => {
                    let (view, owner) = (self.view_through(receiver), self.evaluate(receiver));
                    return self.for_each_case(&owner, |it, owner| {
                        let result = it.call_on(owner, view, name, &passed);
                        or_unknown(it, result)
                    });
                }
            },
        };
        or_unknown(self, result)
    }

    fn hands_over(&self, passed: &[Passed]) -> bool {
        passed
            .iter()
            .any(|argument| Some(&argument.value) == self.frame.this.map(Value::Object).as_ref())
    }

    fn is_foreign(&self, class: ClassId) -> bool {
        let is_mains = self.objects[MAIN]
            .class
            .is_some_and(|main| self.program.derives(main, class));
        !is_mains && !self.program.class(class).is_builtin()
    }

    fn call_on(
        &mut self,
        owner: &Value,
        view: Option<View>,
        name: &str,
        passed: &[Passed],
    ) -> Option<Value> {
        match (owner, name, passed) {
            (&Value::Object(object), ..) => {
                let methods =
                    self.visible(self.objects[object].class?, view, MemberKind::Method, name);
                methods.first().inspect(|_| self.construct(object))?;
                self.invoke(&methods, Some(object), passed)
            }
            (
                Value::Array(array),
                "GetLength",
                [
                    Passed {
                        value: Value::Integer(rank @ (0 | 1)),
                        ..
                    },
                ],
            ) => match (rank, array.elements.first()) {
                (1, Some(Value::Array(row))) => Some(Value::Integer(row.elements.len() as i64)),
                _ => Some(Value::Integer(array.elements.len() as i64)),
            },
            (Value::Text(text), "ToLower", []) => Some(Value::Text(text.to_lowercase().into())),
            (Value::Text(_) | Value::Integer(_), "ToString", []) => {
                Some(apply(Operator::Add, &Value::Text(Text::default()), owner))
            }
            (Value::Array(_), _, []) => {
                let extensions = self.visible(
                    self.program.builtin("Utility"),
                    None,
                    MemberKind::Method,
                    name,
                );
                self.invoke(&extensions, None, &[owner.clone().into()])
            }
            _ => None,
        }
    }

    /// The overload that suits the arguments best. Among equals the first wins, which is the most derived.
    fn choose(
        &self,
        overloads: &[Found<'p>],
        passed: &[Passed],
    ) -> Option<(Found<'p>, &'p Function, Binding)> {
        let sealed = overloads
            .iter()
            .position(|it| it.script == 0 && it.member.modifiers.is_sealed);
        let candidates = overloads[sealed.unwrap_or(0)..]
            .iter()
            .filter_map(|&found| {
                let function = self
                    .program
                    .function(found)
                    .filter(|function| function.body.is_some())?;
                let (misfit, binding) =
                    self.bind(&function.parameters, passed, found.script == 0)?;
                Some((misfit, (found, function, binding)))
            });
        let mut best: Option<(usize, _)> = None;
        for (misfit, candidate) in candidates {
            if best.as_ref().is_none_or(|(least, _)| misfit < *least) {
                best = Some((misfit, candidate));
            }
            // Stopping here leaves the overridden versions unparsed.
            if misfit == 0 {
                break;
            }
        }
        best.map(|(_, candidate)| candidate)
    }

    /// Gives each parameter its argument, and says how badly they fit; none if they do not.
    fn bind(
        &self,
        parameters: &[Parameter],
        passed: &[Passed],
        is_lenient: bool,
    ) -> Option<(usize, Binding)> {
        let (mut binding, mut rest, mut misfit): (Binding, _, _) =
            (vec![None; parameters.len()], Vec::new(), 0);
        let spreads = parameters.iter().position(|parameter| parameter.is_params);
        for (position, Passed { name, value }) in passed.iter().enumerate() {
            let named = name
                .as_ref()
                .and_then(|name| parameters.iter().position(|it| it.name == *name));
            // The servers name the parameters of their own methods differently.
            let position = if name.is_none() || is_lenient {
                named.unwrap_or(position)
            } else {
                named?
            };
            let is_whole = passed.len() == position + 1
                && value.can_be(&|it| matches!(it, Value::Array(_) | Value::Unknown));
            if spreads.is_some_and(|first| position > first || (position == first && !is_whole)) {
                rest.push(value.clone());
            } else {
                misfit += self.misfit(value, &parameters.get(position)?.type_name)?;
                binding[position] = Some(value.clone());
            }
        }
        if let Some(position) = spreads {
            binding[position].get_or_insert_with(|| Value::array(rest, false));
        }
        let mut left_out = parameters
            .iter()
            .zip(&binding)
            .filter(|(_, value)| value.is_none());
        let defaulted = left_out.clone().count() + usize::from(spreads.is_some());
        left_out
            .all(|(parameter, _)| parameter.default.is_some())
            .then_some((2 * misfit + defaulted.min(1), binding))
    }

    /// How far a value is from a type; none if it cannot be one.
    fn misfit(&self, value: &Value, type_name: &str) -> Option<usize> {
        let (is_integer, is_real) = (is_integer_type(type_name), is_real_type(type_name));
        let is_plain = is_integer || is_real || matches!(type_name, "bool" | "string");
        let leaves = value.leaves();
        let telling = leaves
            .into_iter()
            .find(|leaf| !matches!(leaf, Value::Unknown | Value::Unset | Value::Null));
        match telling {
            None if *value == Value::Null && is_plain && type_name != "string" => Some(2),
            None | Some(Value::FromClient) => Some(0),
            _ if type_name == "object" => Some(1),
            Some(Value::Integer(_) | Value::Drawn(..) | Value::Rolled(_)) if is_integer => Some(0),
            Some(Value::Integer(_) | Value::Drawn(..) | Value::Rolled(_)) if is_real => Some(1),
            // A number can be a `Body`, or an enum that was cast.
            Some(Value::Integer(_) | Value::Drawn(..) | Value::Rolled(_)) => {
                (!is_plain).then_some(2)
            }
            Some(Value::Real(_) | Value::Fraction(_)) => is_real.then_some(0),
            Some(Value::Flag(_)) => (type_name == "bool").then_some(0),
            Some(Value::Text(_) | Value::NameFrom(_))
                if type_name.eq_ignore_ascii_case("string") =>
            {
                Some(0)
            }
            Some(Value::Symbol(symbol)) if self.program.class(symbol.class).name == type_name => {
                Some(0)
            }
            Some(Value::Object(_) | Value::Array(_)) => (!is_plain).then_some(0),
            Some(_) => (!is_plain).then_some(2),
        }
    }

    pub(super) fn invoke(
        &mut self,
        overloads: &[Found<'p>],
        this: Option<usize>,
        passed: &[Passed],
    ) -> Option<Value> {
        let (found, function, binding) = self.choose(overloads, passed)?;
        let this = this.filter(|_| !found.member.modifiers.is_static);
        Some(self.in_call(found, this, |it| {
            it.take_arguments(function, binding);
            function.body.iter().for_each(|body| _ = it.run(body));
        }))
    }

    /// Runs an accessor or an initial value.
    pub(super) fn enter(
        &mut self,
        found: Found<'p>,
        this: Option<usize>,
        locals: Vec<(&'p str, Value)>,
        body: &'p Statement,
    ) -> Value {
        self.in_call(found, this, |it| {
            it.frame.locals = locals;
            it.run(body);
        })
    }

    fn take_arguments(&mut self, function: &'p Function, binding: Binding) {
        for (parameter, value) in function.parameters.iter().zip(binding) {
            let value = value
                .or_else(|| Some(self.evaluate(parameter.default.as_ref()?)))
                .unwrap_or(Value::Unknown);
            self.frame
                .locals
                .push((&parameter.name, as_number_type(value, &parameter.type_name)));
        }
    }

    pub(super) fn in_frame<T>(
        &mut self,
        found: Found<'p>,
        this: Option<usize>,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let is_own = this == Some(MAIN) && found.script != 0 && !self.is_quiet;
        let frame = Frame {
            is_own,
            ..Frame::new(found.class, found.script, this, self.reached())
        };
        let (caller, site) = (std::mem::replace(&mut self.frame, frame), self.site);
        let result = run(self);
        self.frame = caller;
        // What the engine asks of a script, such as its `DefaultName`, keeps the line that gave it.
        if self.frame.is_own {
            self.site = site;
        }
        result
    }

    /// Runs a member's code, and gives what it returns.
    fn in_call(
        &mut self,
        found: Found<'p>,
        this: Option<usize>,
        run: impl FnOnce(&mut Self),
    ) -> Value {
        // Recursion under an unknown condition has no known end.
        if self.calls.contains(&found.site()) && self.reached().can_be_unknown() {
            return Value::Unknown;
        }
        self.calls.push(found.site());
        let reserved = if self.is_foreign(found.class) {
            self.steps_left.saturating_sub(MOST_FOREIGN_STEPS)
        } else {
            0
        };
        self.steps_left -= reserved;
        let mut result = self.deeper(|it| {
            it.in_frame(found, this, |it| {
                run(it);
                std::mem::take(&mut it.frame.result)
            })
        });
        if self.is_exhausted() {
            self.not_understood();
            result = Value::Unknown;
        }
        self.steps_left += reserved;
        self.calls.pop();
        result
    }

    /// Runs something that happens whatever the current statement's condition.
    pub(super) fn unconditionally<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let conditions = [&mut self.frame.entered, &mut self.frame.live]
            .map(|it| std::mem::replace(it, Value::TRUE));
        let result = run(self);
        [self.frame.entered, self.frame.live] = conditions;
        result
    }

    pub(super) fn quietly<T>(&mut self, is_quiet: bool, run: impl FnOnce(&mut Self) -> T) -> T {
        let was_quiet = self.is_quiet;
        self.is_quiet |= is_quiet;
        let result = run(self);
        self.is_quiet = was_quiet;
        result
    }

    /// Runs the constructor of an object that has not been looked at before.
    pub(super) fn construct(&mut self, object: usize) {
        let Some(passed) = self.objects[object].pending.take() else {
            return;
        };
        if let Some(class) = self.objects[object].class {
            self.unconditionally(|it| {
                it.quietly(true, |it| it.construct_as(class, object, &passed))
            });
        }
        self.objects[object].is_constructed = true;
    }

    /// Constructs the main object. A parameter without an argument has its default, or is unknown.
    pub fn construct_main(
        &mut self,
        class: ClassId,
        constructor: Option<Found<'p>>,
        first_argument: Option<Value>,
    ) {
        match constructor.and_then(|found| Some((found, self.program.function(found)?))) {
            Some((found, function)) => {
                let empty = |it: &Parameter| it.is_params.then(|| Value::array(Vec::new(), false));
                let mut binding: Binding = function.parameters.iter().map(empty).collect();
                binding
                    .iter_mut()
                    .zip(first_argument)
                    .for_each(|(first, argument)| *first = Some(argument));
                self.run_constructor(found, function, MAIN, binding);
            }
            None => self.construct_as(class, MAIN, &[]),
        }
    }

    /// Runs the constructor of `class`, or of its nearest base that has any.
    fn construct_as(&mut self, class: ClassId, object: usize, passed: &[Passed]) {
        let program = self.program;
        let mut declared = program
            .chain(class)
            .map(|class| program.class(class).constructors().collect::<Vec<_>>());
        let Some(overloads) = declared.find(|overloads| !overloads.is_empty()) else {
            return;
        };
        match self.choose(&overloads, passed) {
            Some((found, function, binding)) => {
                self.run_constructor(found, function, object, binding)
            }
            None => self.not_understood(),
        }
    }

    fn run_constructor(
        &mut self,
        found: Found<'p>,
        function: &'p Function,
        object: usize,
        binding: Binding,
    ) {
        self.in_call(found, Some(object), |it| {
            it.take_arguments(function, binding);
            let (mut next, mut passed) = (it.program.class(found.class).base, Vec::new());
            if let Some(initializer) = &function.initializer {
                // A class that only hands its first argument on is not where the graphic is written.
                let first = initializer
                    .arguments
                    .first()
                    .map(|argument| &argument.value);
                let hands_on =
                    matches!(first, Some(Expression::Name(name)) if it.local(name).is_some());
                let is_first = it.objects[MAIN].class == Some(found.class);
                if it.frame.is_own && (is_first || !hands_on) {
                    it.site = Site::new(found.script, &initializer.at);
                }
                passed = it.pass(&initializer.arguments);
                next = if initializer.is_this {
                    Some(found.class)
                } else {
                    next
                };
            }
            next.into_iter()
                .for_each(|class| it.construct_as(class, object, &passed));
            function.body.iter().for_each(|body| _ = it.run(body));
        });
    }
}
