//! Reading and writing fields and properties.

use shardwright_content::{Field, Text};

use super::Evaluator;
use super::lists::length;
use super::scope::View;
use crate::fields::field_of;
use crate::program::{ClassId, MemberRef};
use crate::script::outline::MemberKind;
use crate::syntax::{EnumValue, Expression};
use crate::value::{Array, ObjectId, Value, as_number_type, is_integer_type, is_real_type};

/// What a name means for one object.
pub struct Located<'p> {
    /// The declarations of the name, most derived first.
    declarations: Vec<MemberRef<'p>>,
    /// Where the value is kept: in a field of the model, or raw under the name.
    pub field: Field,
}

impl<'p> Evaluator<'p> {
    /// Reads a bare name.
    pub(super) fn read_name(&mut self, name: &str) -> Value {
        if let Some(local) = self.frame.local(name) {
            return local.clone();
        }
        if let Some(&found) = self.statics_in_scope(MemberKind::Variable, name).first() {
            return self.read_static(found);
        }
        match self.frame.this {
            Some(this) => self.read_property(this, self.own_view(), name),
            None => Value::Unknown,
        }
    }

    /// Reads `owner.name`.
    pub(super) fn read_member(&mut self, owner: &'p Expression, name: &Text) -> Value {
        if let Some(class) = self.static_owner(owner, MemberKind::Variable, name) {
            return match self.first_variable(class, name) {
                Some(found) => self.read_static(found),
                None => self.symbol_named(class, name),
            };
        }
        if let Some(points) = self.read_skill(owner, name) {
            return points;
        }
        let view = self.view_through(owner);
        let mut owners = self.evaluate(owner);
        if name == "Count" {
            owners = self.elements_of(&owners);
        }
        self.for_each_leaf(&owners, |evaluator, owner| match (owner, name.as_str()) {
            (&Value::Object(object), _) => evaluator.read_property(object, view, name),
            (Value::Array(array), "Length" | "Count") => Value::count(cells(array)),
            (Value::Type(class), "Name") => Value::Text(class.name.clone()),
            (Value::Text(text), "Length") => Value::count(text.encode_utf16().count()),
            _ => Value::Unknown,
        })
    }

    /// The most derived field or property of a name.
    pub(super) fn first_variable(&self, class: ClassId, name: &str) -> Option<MemberRef<'p>> {
        let lookup = self.lookup;
        lookup.inherited(class, MemberKind::Variable, name).next()
    }

    /// A value of an enum. It need not be declared, as the engine's enums list none.
    fn symbol_named(&self, class: ClassId, name: &Text) -> Value {
        let values = self.lookup.enum_values(class).unwrap_or_default();
        let declared = values.iter().find(|value| value.name == *name);
        let value = EnumValue {
            name: name.clone(),
            number: declared.and_then(|value| value.number),
        };
        Value::symbol(class, &value)
    }

    /// The value of an enum that has a number.
    pub(super) fn symbol_numbered(&self, class: ClassId, number: i64) -> Option<Value> {
        let values = self.lookup.enum_values(class)?;
        let value = values.iter().find(|value| value.number == Some(number))?;
        Some(Value::symbol(class, value))
    }

    fn read_static(&mut self, found: MemberRef<'p>) -> Value {
        self.name_of_table(found)
            .unwrap_or_else(|| self.evaluate_static(found))
    }

    pub(super) fn evaluate_static(&mut self, found: MemberRef<'p>) -> Value {
        let Some(variable) = self.lookup.variable(found) else {
            return Value::Unknown;
        };
        if let Some(getter) = &variable.getter {
            return self.run_getter(found, None, getter);
        }
        let key = (found.class, found.member.name.as_str());
        if let Some(known) = self.statics.get(&key) {
            return known.clone();
        }
        let is_list = variable.type_name == "List" || variable.type_name.ends_with("[]");
        // Without a first value, the server sets it when it starts.
        let Some(initial) = &variable.initial else {
            return match is_list {
                true => self.after_startup(found, Value::Unknown),
                false => Value::Unknown,
            };
        };
        // A field whose first value needs the field itself finds this.
        self.statics.insert(key, Value::Unknown);
        let value = self.unconditionally(|evaluator| evaluator.run_getter(found, None, initial));
        let mut value = as_number_type(value, &variable.type_name);
        if is_list && value.as_object().is_some() && length(&self.elements_of(&value)) == 0 {
            value = self.after_startup(found, value);
        }
        self.statics.insert(key, value.clone());
        value
    }

    pub(super) fn locate(&mut self, object: ObjectId, view: View, name: &str) -> Located<'p> {
        self.construct(object);
        let declarations = match self.objects[object].class {
            Some(class) => self.visible(class, view, MemberKind::Variable, name),
            None => Vec::new(),
        };
        // A script's own `Amount`, which overrides nothing, is not the model's.
        let is_scripts_own = declarations
            .first()
            .is_some_and(|found| !found.member.modifiers.is_override && !found.is_engine());
        let of_model = match self.objects[object].kind {
            Some(kind) if !is_scripts_own => field_of(kind, name),
            _ => None,
        };
        Located {
            declarations,
            field: of_model.unwrap_or_else(|| Field::Raw(name.into())),
        }
    }

    /// The field `_count`, from which ModernUO generates the property `Count`.
    fn generating_field(&self, object: ObjectId, property: &str) -> Option<MemberRef<'p>> {
        let (first, rest) = property.split_at_checked(1)?;
        if first == "_" {
            return None;
        }
        let field = format!("_{}{rest}", first.to_lowercase());
        self.first_variable(self.objects[object].class?, &field)
    }

    /// The property `Count`, for which ModernUO generates the field `_count`.
    fn generating_property(&self, object: ObjectId, field: &str) -> Option<MemberRef<'p>> {
        let (first, rest) = field.strip_prefix('_')?.split_at_checked(1)?;
        let property = first.to_uppercase() + rest;
        self.first_variable(self.objects[object].class?, &property)
    }

    pub(super) fn read_property(&mut self, object: ObjectId, view: View, name: &str) -> Value {
        let located = self.locate(object, view, name);
        let declared = located.declarations.first().copied();
        let getter = declared.and_then(|found| self.lookup.variable(found)?.getter.as_ref());
        if let Field::Raw(_) = located.field {
            if let Some((found, getter)) = declared.zip(getter) {
                return self.run_getter(found, Some(object), getter);
            }
            if declared.is_none()
                && let Some(field) = self.generating_field(object, name)
            {
                return self.read_property(object, View::Outside, &field.member.name);
            }
        }
        // A script's setter of a field of the model is not run, so its getter would not give what
        // was written. It counts only where nothing was.
        let written = self.objects[object].property(&located.field);
        let written = written.map_or(Value::Unset, |known| known.value.clone());
        let is_unset = written.is(&Value::Unset);
        if is_unset == Value::FALSE {
            return written;
        }
        let declared = declared
            .or_else(|| self.generating_property(object, name))
            .or_else(|| {
                self.lookup
                    .hidden_variable(self.objects[object].class?, name)
            });
        let getter = declared.and_then(|found| self.lookup.variable(found)?.getter.as_ref());
        let unwritten = match (declared, getter) {
            (Some(found), Some(getter)) => self.run_getter(found, Some(object), getter),
            (Some(found), None) => self.initial_value(found, object),
            (None, _) => Value::Unknown,
        };
        is_unset.select(&unwritten, &written)
    }

    /// What a field holds before anything is written to it.
    fn initial_value(&mut self, found: MemberRef<'p>, object: ObjectId) -> Value {
        let Some(variable) = self.lookup.variable(found) else {
            return Value::Unknown;
        };
        let value = match &variable.initial {
            Some(initial) => self.run_getter(found, Some(object), initial),
            None if found.member.modifiers.is_abstract => Value::Unknown,
            None => self.default_of_type(&variable.type_name, found),
        };
        as_number_type(value, &variable.type_name)
    }

    fn default_of_type(&self, type_name: &str, named_in: MemberRef) -> Value {
        if type_name == "bool" {
            return Value::FALSE;
        }
        if is_integer_type(type_name) || is_real_type(type_name) {
            return Value::Integer(0);
        }
        let lookup = self.lookup;
        match lookup.find_class(type_name, named_in.class, named_in.script) {
            Some(class) if lookup.enum_values(class).is_some() => {
                self.symbol_numbered(class, 0).unwrap_or(Value::Unknown)
            }
            _ => Value::Null,
        }
    }

    pub(super) fn write_property(
        &mut self,
        object: ObjectId,
        view: View,
        name: &str,
        value: &Value,
    ) {
        let located = self.locate(object, view, name);
        let is_raw = matches!(located.field, Field::Raw(_));
        // Scripts override the setters of the model's fields only to keep books of their own.
        let mut declarations = located.declarations.into_iter();
        let declared = declarations.find(|found| is_raw || found.is_engine());
        let variable = declared.and_then(|found| self.lookup.variable(found));
        let Some((found, variable)) = declared.zip(variable) else {
            if is_raw && let Some(field) = self.generating_field(object, name) {
                self.store(object, Field::Raw(field.member.name.clone()), value);
            }
            return self.store(object, located.field, value);
        };
        if found.member.modifiers.is_static {
            return;
        }
        let value = as_number_type(value.clone(), &variable.type_name);
        if let Some(setter) = &variable.setter {
            let run_setter = |evaluator: &mut Self| {
                evaluator.in_call(found, Some(object), |evaluator| {
                    evaluator.frame.locals.push(("value", value.clone()));
                    evaluator.run(setter);
                });
            };
            if found.is_engine() {
                return run_setter(self);
            }
            // The template shows the property under its name, whatever the setter does with it.
            self.quietly(run_setter);
        }
        self.store(object, located.field, &value);
    }
}

/// The `Length` of an array, which counts every cell of a grid.
fn cells(array: &Array) -> usize {
    match array.elements.first() {
        Some(Value::Array(row)) if array.is_grid => array.elements.len() * row.elements.len(),
        _ => array.elements.len(),
    }
}
