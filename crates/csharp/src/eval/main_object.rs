//! What a template has from its class besides the work of the constructor.

use rustc_hash::FxHashSet;
use shardwright_content::{Field, Text};

use super::scope::View;
use super::{Evaluator, MAIN};
use crate::fields::DESCRIBED;
use crate::program::{ClassId, MemberRef};
use crate::script::outline::MemberKind;
use crate::syntax::Declaration;
use crate::value::{ObjectId, Value};

impl<'p> Evaluator<'p> {
    /// Runs what `engine.cs` does with an object once its constructors are done.
    pub fn describe(&mut self, object: ObjectId) {
        self.construct(object);
        if object == MAIN {
            self.run_engine_method(object, "Describe");
            self.live_and_die();
        } else {
            self.quietly(|evaluator| evaluator.run_engine_method(object, "Describe"));
        }
    }

    /// The further names that `[TypeAlias]` gives the main class, without their namespaces.
    pub fn aliases(&mut self) -> Vec<Text> {
        let written = self.attribute(self.main_class, "TypeAlias");
        let without_namespace = |alias: &Value| match alias {
            Value::Text(alias) => alias.rsplit('.').next().map(Text::from),
            _ => None,
        };
        let aliases = written.iter().flatten();
        aliases.filter_map(without_namespace).collect()
    }

    /// Sets the fields that attributes of the main class give.
    pub fn apply_attributes(&mut self) {
        let mut chain = self.lookup.chain(self.main_class);
        let corpse_name = chain.find_map(|class| self.attribute(class, "CorpseName"));
        if let Some([name]) = corpse_name.as_deref() {
            self.store(MAIN, Field::CorpseName, name);
        }
        // RunUO and ServUO have the first spelling, and ModernUO the second.
        let graphics = self
            .attribute(self.main_class, "Flipable")
            .or_else(|| self.attribute(self.main_class, "Flippable"));
        if let Some(graphics) = graphics.filter(|graphics| !graphics.is_empty()) {
            self.store(MAIN, Field::Flippable, &Value::list(graphics));
        }
    }

    /// The arguments of a class's own attribute, with the elements of an array in its place.
    fn attribute(&mut self, class: ClassId, name: &str) -> Option<Vec<Value>> {
        let lookup = self.lookup;
        let found = lookup.members(class, MemberKind::Attribute, name).next()?;
        let Declaration::Arguments(arguments) = lookup.declaration(found) else {
            return None;
        };
        self.blamed = found.span();
        let mut values = Vec::new();
        for passed in self.in_frame(found, None, |evaluator| evaluator.pass(arguments)) {
            match passed.value {
                Value::Array(array) => values.extend_from_slice(&array.elements),
                value => values.push(value),
            }
        }
        Some(values)
    }

    /// Keeps the overridden properties that are the same for every object of the main class.
    pub fn keep_constant_overrides(&mut self) {
        let lookup = self.lookup;
        let chain = lookup.chain(self.main_class);
        let mut seen = FxHashSet::from_iter(DESCRIBED);
        for class in chain.take_while(|&class| !lookup.class(class).is_engine()) {
            for found in lookup.overriding_properties(class) {
                if !self.is_exhausted() && seen.insert(&found.member.name) {
                    self.keep_if_constant(found);
                }
            }
        }
    }

    fn keep_if_constant(&mut self, found: MemberRef<'p>) {
        let variable = self.lookup.variable(found);
        let Some(variable) = variable.filter(|variable| variable.setter.is_none()) else {
            return;
        };
        let Some(getter) = variable.getter.as_ref().or(variable.initial.as_ref()) else {
            return;
        };
        let field = self.locate(MAIN, View::Outside, &found.member.name).field;
        if !matches!(field, Field::Raw(_)) {
            return;
        }
        // Without a `this`, whatever depends on the object comes out unknown.
        let value = self.quietly(|evaluator| evaluator.run_getter(found, None, getter));
        if let Value::Flag(_)
        | Value::Integer(_)
        | Value::Real(_)
        | Value::Text(_)
        | Value::Symbol(_) = value
        {
            self.blamed = found.span();
            self.store(MAIN, field, &value);
        }
    }
}
