//! Reading and writing fields and properties.

use shardwright_content::{Field, Text};

use super::{Evaluator, MAIN, Passed};
use crate::fields::{DESCRIBED, field_of};
use crate::operators::{as_number_type, is_integer_type, is_real_type};
use crate::program::{ClassId, Found};
use crate::source::MemberKind;
use crate::source::syntax::{Declaration, Expression, Variable};
use crate::value::Value;

/// How a class's own code sees its object.
#[derive(Clone, Copy)]
pub struct View {
    class: ClassId,
    /// Whether it looks through `base`.
    is_base: bool,
}

impl<'p> Evaluator<'p> {
    pub(super) fn view(&self, is_base: bool) -> View {
        View {
            class: self.frame.class,
            is_base,
        }
    }

    /// The members of an object's class that have a name, most derived first. A class's own code does not see what a
    /// subclass hides them with, but only its overrides.
    pub(super) fn visible(
        &self,
        class: ClassId,
        view: Option<View>,
        kind: MemberKind,
        name: &str,
    ) -> Vec<Found<'p>> {
        let program = self.program;
        let is_seen = |found: &Found| match view {
            Some(view) if view.is_base => {
                found.class != view.class && program.derives(view.class, found.class)
            }
            Some(view) if !program.class(view.class).is_builtin() => {
                found.member.modifiers.is_override || program.derives(view.class, found.class)
            }
            _ => true,
        };
        program
            .inherited(class, kind, name)
            .filter(is_seen)
            .collect()
    }

    /// The static members that a bare name can mean here.
    pub(super) fn statics_in_scope(&self, kind: MemberKind, name: &str) -> Vec<Found<'p>> {
        let all = self
            .program
            .outers(self.frame.class)
            .flat_map(|class| self.program.inherited(class, kind, name));
        all.filter(|found| found.member.modifiers.is_static)
            .collect()
    }

    /// The class that `owner` names, if that has a static member `name`. `Layer.Shirt` means the type even where
    /// `Layer` is a property too.
    pub(super) fn static_owner(
        &mut self,
        owner: &Expression,
        kind: MemberKind,
        name: &str,
    ) -> Option<ClassId> {
        let class = match owner {
            Expression::Name(owner) if self.local(owner).is_none() => self.class_named(owner)?,
            Expression::Member(qualifier, owner) if !matches!(**qualifier, Expression::This) => {
                self.class_named(owner)?
            }
            _ => return None,
        };
        let is_enum = kind == MemberKind::Variable && self.program.enum_values(class).is_some();
        let has_it = is_enum
            || self
                .program
                .inherited(class, kind, name)
                .any(|found| found.member.modifiers.is_static);
        has_it.then_some(class)
    }

    pub(super) fn read_name(&mut self, name: &'p Text) -> Value {
        if let Some(local) = self.local(name) {
            return local.clone();
        }
        match (
            self.statics_in_scope(MemberKind::Variable, name).first(),
            self.frame.this,
        ) {
            (Some(&found), _) => self.read_static(found),
            (None, Some(this)) => self.read_property(this, Some(self.view(false)), name),
            (None, None) => Value::Unknown,
        }
    }

    pub(super) fn read_member(&mut self, owner: &'p Expression, name: &'p Text) -> Value {
        if let Some(class) = self.static_owner(owner, MemberKind::Variable, name) {
            let program = self.program;
            return match program.inherited(class, MemberKind::Variable, name).next() {
                Some(found) => self.read_static(found),
                None => {
                    let number = program
                        .enum_values(class)
                        .and_then(|mut all| all.find(|it| it.0 == name)?.1);
                    Value::symbol(class, name, number)
                }
            };
        }
        let view = self.view_through(owner);
        let owner = self.evaluate(owner);
        self.for_each_case(&owner, |it, owner| match (owner, name.as_str()) {
            (&Value::Object(object), _) => it.read_property(object, view, name),
            (Value::Array(array), "Length" | "Count") => match array.elements.first() {
                Some(Value::Array(row)) if array.is_grid => {
                    Value::Integer((array.elements.len() * row.elements.len()) as i64)
                }
                _ => Value::Integer(array.elements.len() as i64),
            },
            (Value::Text(text), "Length") => Value::Integer(text.encode_utf16().count() as i64),
            _ => Value::Unknown,
        })
    }

    pub(super) fn view_through(&self, owner: &Expression) -> Option<View> {
        matches!(owner, Expression::This | Expression::Base)
            .then(|| self.view(matches!(owner, Expression::Base)))
    }

    fn variable(&self, found: Found<'p>) -> Option<&'p Variable> {
        if let Declaration::Variable(variable) = self.program.declaration(found) {
            Some(variable)
        } else {
            None
        }
    }

    fn read_static(&mut self, found: Found<'p>) -> Value {
        let key = (found.class, found.member.name.as_str());
        match self.variable(found) {
            Some(Variable {
                getter: Some(getter),
                ..
            }) => self.enter(found, None, Vec::new(), getter),
            _ if self.statics.contains_key(&key) => self.statics[&key].clone(),
            Some(Variable {
                initial: Some(initial),
                type_name,
                ..
            }) => {
                self.statics.insert(key, Value::Unknown);
                let value = self.unconditionally(|it| {
                    as_number_type(it.enter(found, None, Vec::new(), initial), type_name)
                });
                self.statics.insert(key, value.clone());
                value
            }
            // The server sets it when it starts.
            _ => Value::Unknown,
        }
    }

    /// A property's declarations, and the field that holds its value.
    fn locate(&mut self, object: usize, view: Option<View>, name: &str) -> (Vec<Found<'p>>, Field) {
        self.construct(object);
        let Some(class) = self.objects[object].class else {
            return (
                Vec::new(),
                self.objects[object]
                    .kind
                    .and_then(|kind| field_of(kind, name))
                    .unwrap_or(raw(name)),
            );
        };
        let declared = self.visible(class, view, MemberKind::Variable, name);
        let is_engines = |it: &Found| {
            it.member.modifiers.is_override || self.program.class(it.class).is_builtin()
        };
        let kind = self.objects[object]
            .kind
            .filter(|_| declared.first().is_none_or(is_engines));
        let field = kind
            .and_then(|kind| field_of(kind, name))
            .unwrap_or_else(|| raw(name));
        (declared, field)
    }

    /// ModernUO generates the property `Count` from a field `_count`.
    fn generated_from(&self, object: usize, property: &str) -> Option<String> {
        let (first, rest) = property
            .split_at_checked(1)
            .filter(|(first, _)| *first != "_")?;
        let field = format!("_{}{rest}", first.to_lowercase());
        let is_declared = self
            .program
            .inherited(self.objects[object].class?, MemberKind::Variable, &field)
            .count()
            > 0;
        is_declared.then_some(field)
    }

    /// It also generates the field `_count` for a property `Count`.
    fn generated_for(&self, object: usize, field: &str) -> Option<Found<'p>> {
        let (first, rest) = field.strip_prefix('_')?.split_at_checked(1)?;
        self.program
            .inherited(
                self.objects[object].class?,
                MemberKind::Variable,
                &(first.to_uppercase() + rest),
            )
            .next()
    }

    fn read_property(&mut self, object: usize, view: Option<View>, name: &str) -> Value {
        let (declared, field) = self.locate(object, view, name);
        // A script's override of a field of the model may have a getter alone, so what was written comes first.
        let getter = declared
            .first()
            .and_then(|&found| Some((found, self.variable(found)?.getter.as_ref()?)));
        if let (Some((found, getter)), Field::Raw(_)) = (getter, &field) {
            return self.enter(found, Some(object), Vec::new(), getter);
        }
        if let (None, Field::Raw(_), Some(backing)) =
            (declared.first(), &field, self.generated_from(object, name))
        {
            return self.read_property(object, None, &backing);
        }
        let written = self.objects[object]
            .properties
            .iter()
            .find(|known| known.field == field);
        let written = written.map(|known| known.value.clone()).unwrap_or_default();
        let is_unset = written.is(&Value::Unset);
        if is_unset == Value::FALSE {
            return written;
        }
        let unwritten = match (getter, declared.first()) {
            (Some((found, getter)), _) => self.enter(found, Some(object), Vec::new(), getter),
            (None, Some(&found)) => self.initial_value(found, object),
            (None, None) => self
                .generated_for(object, name)
                .map_or(Value::Unknown, |it| self.initial_value(it, object)),
        };
        is_unset.select(&unwritten, &written)
    }

    fn initial_value(&mut self, found: Found<'p>, object: usize) -> Value {
        let Some(Variable {
            initial, type_name, ..
        }) = self.variable(found)
        else {
            return Value::Unknown;
        };
        let value = match (initial, type_name.as_str()) {
            (Some(initial), _) => self.enter(found, Some(object), Vec::new(), initial),
            _ if found.member.modifiers.is_abstract => Value::Unknown,
            (_, "bool") => Value::FALSE,

            (_, name) if is_integer_type(name) || is_real_type(name) => Value::Integer(0),
            (_, name) => match self.program.resolve(name, found.class, found.script) {
                Some(class) if self.program.enum_values(class).is_some() => {
                    self.symbol_numbered(class, 0).unwrap_or(Value::Unknown)
                }
                _ => Value::Null,
            },
        };
        as_number_type(value, type_name)
    }

    /// The member of an enum that has a number.
    pub(super) fn symbol_numbered(&self, class: ClassId, number: i64) -> Option<Value> {
        let (name, number) = self
            .program
            .enum_values(class)?
            .find(|(_, own)| *own == Some(number))?;
        Some(Value::symbol(class, name, number))
    }

    pub(super) fn write_property(
        &mut self,
        object: usize,
        view: Option<View>,
        name: &str,
        value: &Value,
    ) {
        let (mut declared, field) = self.locate(object, view, name);
        let is_raw = matches!(field, Field::Raw(_));
        // Scripts override the setters of the model's fields to keep books of their own.
        declared.retain(|found| is_raw || self.program.class(found.class).is_builtin());
        let variable = declared
            .first()
            .and_then(|&found| Some((found, self.variable(found)?)));
        let value = as_number_type(
            value.clone(),
            variable.map_or("", |(_, variable)| &variable.type_name),
        );
        match variable {
            Some((found, _)) if found.member.modifiers.is_static => return,
            Some((
                found,
                Variable {
                    setter: Some(setter),
                    ..
                },
            )) => {
                let is_scripts = !self.program.class(found.class).is_builtin();
                self.quietly(is_scripts, |it| {
                    it.enter(found, Some(object), vec![("value", value.clone())], setter)
                });
                if !is_scripts {
                    return;
                }
            }
            None if is_raw => {
                self.generated_from(object, name)
                    .into_iter()
                    .for_each(|it| self.store(object, raw(&it), &value));
            }
            _ => {}
        }
        self.store(object, field, &value);
    }

    /// Runs what `engine.cs` does once the constructors are done.
    pub fn describe(&mut self, object: usize) {
        self.construct(object);
        let root = self.objects[object].class.and_then(|class| {
            let all = self
                .program
                .inherited(class, MemberKind::Method, "Describe");
            all.into_iter()
                .find(|found| self.program.class(found.class).is_builtin())
        });
        self.quietly(object != MAIN, |it| {
            it.invoke(root.as_slice(), Some(object), &[])
        });
    }

    /// The arguments of a class's own attribute.
    pub fn attribute(&mut self, class: ClassId, name: &str) -> Option<Vec<Value>> {
        let found = self
            .program
            .class(class)
            .members_named(MemberKind::Attribute, name)
            .next()?;
        let Declaration::Arguments(arguments) = self.program.declaration(found) else {
            return None;
        };
        self.site = found.site();
        let passed = self.in_frame(found, None, |it| it.pass(arguments));
        let spread = |passed: Passed| match passed.value {
            Value::Array(array) => array.elements.clone(),
            other => vec![other],
        };
        Some(passed.into_iter().flat_map(spread).collect())
    }

    /// Gives the main object a value that does not come from its constructor.
    pub fn set(&mut self, field: Field, value: &Value) {
        self.store(MAIN, field, value);
    }

    /// Keeps the overridden properties that are the same for every object of the main class.
    pub fn keep_constant_overrides(&mut self, class: ClassId) {
        let program = self.program;
        let scripts = program
            .chain(class)
            .map(|id| program.class(id))
            .take_while(|class| !class.is_builtin());
        let mut seen = rustc_hash::FxHashSet::from_iter(DESCRIBED);
        for &found in scripts.flat_map(|class| class.members()) {
            let member = found.member;
            let is_candidate = member.kind == MemberKind::Variable && member.modifiers.is_override;
            if !is_candidate || self.is_exhausted() || !seen.insert(&member.name) {
                continue;
            }
            let Some(Variable {
                getter,
                initial,
                setter: None,
                ..
            }) = self.variable(found)
            else {
                continue;
            };
            let (Some(body), (_, field @ Field::Raw(_))) = (
                getter.as_ref().or(initial.as_ref()),
                self.locate(MAIN, None, &member.name),
            ) else {
                continue;
            };
            let value = self.quietly(true, |it| it.enter(found, None, Vec::new(), body));
            if matches!(
                value,
                Value::Flag(_)
                    | Value::Integer(_)
                    | Value::Real(_)
                    | Value::Text(_)
                    | Value::Symbol(_)
            ) {
                self.site = found.site();
                self.store(MAIN, field, &value);
            }
        }
    }
}

fn raw(name: &str) -> Field {
    Field::Raw(name.into())
}
