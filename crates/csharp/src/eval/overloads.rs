//! Choosing among overloads, and giving each parameter its argument.
//!
//! Expressions have no declared types here, so the choice goes by the values of the arguments.

use shardwright_content::Text;

use super::Evaluator;
use crate::program::MemberRef;
use crate::syntax::{Argument, Expression, Function, Parameter};
use crate::value::{Value, as_number_type, is_integer_type, is_real_type};

/// The value of an argument.
#[derive(Clone)]
pub struct Passed {
    pub name: Option<Text>,
    pub value: Value,
    /// Whether it stands between `<` and `>`. Such arguments come last.
    pub is_type: bool,
    /// The caller's local that takes what the method writes to an `out` or `ref` parameter.
    pub written_to: Option<Text>,
}

impl Passed {
    pub fn by_position(value: Value) -> Passed {
        Passed {
            name: None,
            value,
            is_type: false,
            written_to: None,
        }
    }
}

/// The arguments between the brackets, and those between `<` and `>`.
pub fn split_off_types(passed: &[Passed]) -> (&[Passed], &[Passed]) {
    passed.split_at(passed.partition_point(|argument| !argument.is_type))
}

/// A method or a constructor, ready to be run.
pub struct BoundCall<'p> {
    pub found: MemberRef<'p>,
    pub function: &'p Function,
    /// The argument of each parameter. None leaves it its default.
    pub arguments: Vec<Option<Value>>,
}

/// How badly arguments suit parameters. The least is best.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Misfit {
    /// The sum of each argument's distance from its type.
    distance: usize,
    /// Whether a default or a `params` array is needed.
    is_expanded: bool,
}

/// The distances of a value from a type.
const EXACT: usize = 0;
const WIDENED: usize = 1;
const DOUBTFUL: usize = 2;

impl<'p> Evaluator<'p> {
    pub(super) fn pass(&mut self, arguments: &'p [Argument]) -> Vec<Passed> {
        let mut passed = Vec::with_capacity(arguments.len());
        for argument in arguments {
            let mut one = Passed::by_position(self.evaluate(&argument.value));
            one.name = argument.name.clone();
            if argument.is_written
                && let Expression::Name(name) = &argument.value
            {
                // It stays unknown unless the call can be followed.
                self.declare(name, Value::Unknown);
                one.written_to = Some(name.clone()).filter(|_| argument.name.is_none());
            }
            passed.push(one);
        }
        passed
    }

    /// Makes the parameters locals of the current frame.
    pub(super) fn take_arguments(&mut self, function: &'p Function, arguments: Vec<Option<Value>>) {
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            let value = match (argument, &parameter.default) {
                (Some(value), _) => value,
                (None, Some(default)) => self.evaluate(default),
                (None, None) => Value::Unknown,
            };
            let value = as_number_type(value, &parameter.type_name);
            self.frame.locals.push((&parameter.name, value));
        }
    }

    /// The overload that suits the arguments best. Among equals the first wins, which is the most
    /// derived.
    pub(super) fn choose(
        &self,
        overloads: &[MemberRef<'p>],
        passed: &[Passed],
    ) -> Option<BoundCall<'p>> {
        // The engine seals a method to keep the scripts' own versions from running.
        let is_final = |found: &MemberRef| found.is_engine() && found.member.modifiers.is_sealed;
        let first = overloads.iter().position(is_final).unwrap_or(0);
        let mut best: Option<(Misfit, BoundCall)> = None;
        for &found in &overloads[first..] {
            let Some((misfit, call)) = self.bind(found, passed) else {
                continue;
            };
            // Stopping here leaves the overridden versions unparsed.
            if misfit == Misfit::default() {
                return Some(call);
            }
            if best.as_ref().is_none_or(|(least, _)| misfit < *least) {
                best = Some((misfit, call));
            }
        }
        best.map(|(_, call)| call)
    }

    /// None if the arguments cannot be those of this overload, or if it is abstract.
    fn bind(&self, found: MemberRef<'p>, passed: &[Passed]) -> Option<(Misfit, BoundCall<'p>)> {
        let function = self.lookup.function(found)?;
        function.body.as_ref()?;
        let parameters = &*function.parameters;
        let params = parameters.iter().position(|parameter| parameter.is_params);
        let mut arguments = vec![None; parameters.len()];
        let mut rest = Vec::new();
        let mut misfit = Misfit::default();
        for (written_at, Passed { name, value, .. }) in passed.iter().enumerate() {
            let position = match name {
                None => written_at,
                // The servers name the parameters of the engine's methods differently.
                Some(name) if found.is_engine() => named(parameters, name).unwrap_or(written_at),
                Some(name) => named(parameters, name)?,
            };
            let is_whole_array = passed.len() == position + 1
                && value.can_be(&|leaf| matches!(leaf, Value::Array(_) | Value::Unknown));
            let is_element = |params| position > params || (position == params && !is_whole_array);
            if params.is_some_and(is_element) {
                rest.push(value.clone());
            } else {
                misfit.distance += self.distance(value, &parameters.get(position)?.type_name)?;
                arguments[position] = Some(value.clone());
            }
        }
        if let Some(params) = params {
            arguments[params].get_or_insert_with(|| Value::list(rest));
            misfit.is_expanded = true;
        }
        for (parameter, argument) in parameters.iter().zip(&arguments) {
            if argument.is_none() {
                parameter.default.as_ref()?;
                misfit.is_expanded = true;
            }
        }
        let call = BoundCall {
            found,
            function,
            arguments,
        };
        Some((misfit, call))
    }

    /// How far a value is from a type. None if it cannot be one.
    fn distance(&self, value: &Value, type_name: &str) -> Option<usize> {
        let is_integer = is_integer_type(type_name);
        let is_real = is_real_type(type_name);
        let is_primitive = is_integer || is_real || matches!(type_name, "bool" | "string");
        let mut leaves = value.leaves().into_iter();
        let typed =
            leaves.find(|leaf| !matches!(leaf, Value::Unknown | Value::Unset | Value::Null));
        let Some(leaf) = typed else {
            let is_misplaced_null = *value == Value::Null && is_primitive && type_name != "string";
            return Some(if is_misplaced_null { DOUBTFUL } else { EXACT });
        };
        match leaf {
            Value::FromClient => Some(EXACT),
            _ if type_name == "object" => Some(WIDENED),
            Value::Integer(_) | Value::Drawn { .. } | Value::Rolled(_) if is_integer => Some(EXACT),
            Value::Integer(_) | Value::Drawn { .. } | Value::Rolled(_) if is_real => Some(WIDENED),
            Value::Real(_) | Value::RandomReal(_) => is_real.then_some(EXACT),
            Value::Flag(_) => (type_name == "bool").then_some(EXACT),
            Value::Text(_) | Value::NameFrom(_) if type_name.eq_ignore_ascii_case("string") => {
                Some(EXACT)
            }
            Value::Symbol(symbol) if self.lookup.class(symbol.class).name == type_name => {
                Some(EXACT)
            }
            Value::Type(_) if type_name == "Type" => Some(EXACT),
            Value::Array(_) if type_name == "Type" => None,
            Value::Object(_) | Value::Array(_) => (!is_primitive).then_some(EXACT),
            // A class may convert: a number can be a `Body`, and a text a `TextDefinition`.
            _ => (!is_primitive).then_some(DOUBTFUL),
        }
    }
}

fn named(parameters: &[Parameter], name: &str) -> Option<usize> {
    parameters
        .iter()
        .position(|parameter| parameter.name == name)
}
