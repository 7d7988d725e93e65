//! Expressions and assignment.

use shardwright_content::{Field, Text};

use super::{Evaluator, MAIN};
use crate::operators::{apply, as_number_type, tenths};
use crate::program::ClassId;
use crate::source::MemberKind;
use crate::source::syntax::{Creation, Expression, Operator};
use crate::value::Value;

impl<'p> Evaluator<'p> {
    pub(super) fn evaluate(&mut self, expression: &'p Expression) -> Value {
        self.deeper(|evaluator| evaluator.evaluate_here(expression))
    }

    /// Evaluates a statement's expression, which is there for what it does.
    pub(super) fn evaluate_for_effect(&mut self, expression: &'p Expression) {
        match expression {
            Expression::Call(receiver, name, arguments) => {
                _ = self.call(receiver.as_deref(), name, arguments, true)
            }
            Expression::Assign(..) | Expression::Step(..) => _ = self.evaluate(expression),
            _ if self
                .evaluate(expression)
                .can_be(&|it| matches!(it, Value::Unknown | Value::Object(_))) =>
            {
                self.not_understood();
            }
            _ => {}
        }
    }

    fn evaluate_here(&mut self, expression: &'p Expression) -> Value {
        match expression {
            Expression::Integer(number) => Value::Integer(*number),
            Expression::Real(number) => Value::Real(*number),
            Expression::Text(text) => Value::Text(text.clone()),
            Expression::Flag(flag) => Value::Flag(*flag),
            Expression::Null => Value::Null,
            Expression::This | Expression::Base => {
                self.frame.this.map_or(Value::Unknown, Value::Object)
            }
            Expression::Subject => self.frame.subject.clone(),
            Expression::Name(name) => self.read_name(name),
            Expression::Member(owner, name) => self.read_member(owner, name),
            Expression::Index(list, indices) => {
                let list = self.evaluate(list);
                indices.iter().fold(list, |list, index| {
                    element(&list, &self.evaluate(&index.value))
                })
            }
            Expression::Call(receiver, name, arguments) => {
                self.call(receiver.as_deref(), name, arguments, false)
            }
            Expression::New(creation) => self.create(creation),
            Expression::Array(elements, is_grid) => Value::array(
                elements
                    .iter()
                    .map(|element| self.evaluate(element))
                    .collect(),
                *is_grid,
            ),
            Expression::Not(operand) => self.evaluate(operand).not(),
            Expression::Binary(operator, sides) => {
                let left = self.evaluate(&sides[0]);
                self.combine(*operator, &left, &sides[1])
            }
            Expression::Conditional(parts) => {
                let condition = self.evaluate(&parts[0]);
                let then = self.under(&condition, |it| it.evaluate(&parts[1]));
                condition.select(
                    &then,
                    &self.under(&condition.not(), |it| it.evaluate(&parts[2])),
                )
            }
            Expression::Match(subject, arms) => self.run_first_match(subject, arms, Self::evaluate),
            Expression::IsOfType(pattern) => self.subject_is(&pattern.0, pattern.1.as_deref()),
            Expression::Assign(operator, sides) => {
                let value = match operator {
                    Some(operator) => {
                        let old = self.evaluate(&sides[0]);
                        self.combine(*operator, &old, &sides[1])
                    }
                    None => self.evaluate(&sides[1]),
                };
                self.assign(&sides[0], &value);
                value
            }
            Expression::Step(target, by) => {
                let old = self.evaluate(target);
                self.assign(target, &apply(Operator::Add, &old, &Value::Integer(*by)));
                old
            }
            Expression::Cast(type_name, value) => self.cast(type_name, value),
            Expression::Other => Value::Unknown,
        }
    }

    fn combine(&mut self, operator: Operator, left: &Value, right: &'p Expression) -> Value {
        match operator {
            Operator::And => left.and(&self.under(left, |it| it.evaluate(right))),
            Operator::Or => left.or(&self.under(&left.not(), |it| it.evaluate(right))),
            Operator::Coalesce => {
                let is_null = apply(Operator::Equal, left, &Value::Null);
                is_null.select(&self.under(&is_null, |it| it.evaluate(right)), left)
            }
            _ => {
                let right = self.evaluate(right);
                self.spend(left.leaf_count() * right.leaf_count() - 1);
                apply(operator, left, &right)
            }
        }
    }

    pub(super) fn class_named(&self, name: &str) -> Option<ClassId> {
        self.program
            .resolve(name, self.frame.class, self.frame.script)
    }

    fn cast(&mut self, type_name: &str, value: &'p Expression) -> Value {
        let value = as_number_type(self.evaluate(value), type_name);
        let Some(class) = self
            .class_named(type_name)
            .filter(|&class| self.program.enum_values(class).is_some())
        else {
            return value;
        };
        value.spread().map(&mut |leaf| match *leaf {
            Value::Integer(number) => self
                .symbol_numbered(class, number)
                .unwrap_or(Value::Integer(number)),
            _ => leaf.clone(),
        })
    }

    fn subject_is(&mut self, type_name: &str, binding: Option<&'p str>) -> Value {
        let (wanted, subject) = (self.class_named(type_name), self.frame.subject.clone());
        if let Some(binding) = binding {
            self.declare(binding, subject.clone());
        }
        subject.map(&mut |leaf| match (leaf, wanted) {
            (Value::Null, _) => Value::FALSE,
            (Value::Object(object), Some(wanted)) => match self.objects[*object].class {
                Some(class) if self.program.derives(class, wanted) => Value::TRUE,
                // An interface, or a stand-in for one of the engine's classes, is in no chain of bases.
                Some(class)
                    if self
                        .program
                        .class(class)
                        .kind
                        .and(self.program.class(wanted).kind)
                        .is_some() =>
                {
                    Value::FALSE
                }
                _ => Value::Unknown,
            },
            _ => Value::Unknown,
        })
    }

    fn create(&mut self, creation: &'p Creation) -> Value {
        let is_component = creation.type_name.ends_with("Component");
        let stand_in = || is_component.then(|| self.program.builtin("EngineComponent"));
        let class = self.class_named(&creation.type_name).or_else(stand_in);
        let arguments = self.pass(&creation.arguments);
        let type_name = class
            .map_or(&creation.type_name, |class| self.program.class(class).name)
            .clone();
        let object = self.allocate(class, type_name, Some(arguments));
        for (name, value) in &creation.properties {
            let value = self.evaluate(value);
            self.write_property(object, None, name, &value);
        }
        Value::Object(object)
    }

    pub(super) fn assign(&mut self, target: &'p Expression, value: &Value) {
        let live = self.frame.live.clone();
        match (target, self.frame.this) {
            (Expression::Name(name), this) => match (self.local(name), this) {
                (Some(local), _) => {
                    *local = live.select(value, local);
                    let cost = local.cost();
                    self.spend(cost);
                }
                (None, Some(this)) => {
                    self.write_property(this, Some(self.view(false)), name, value)
                }
                (None, None) => {}
            },
            (Expression::Member(owner, name), Some(this))
                if matches!(**owner, Expression::This | Expression::Base) =>
            {
                self.write_property(
                    this,
                    Some(self.view(matches!(**owner, Expression::Base))),
                    name,
                    value,
                );
            }
            (Expression::Member(owner, name), _) => self.assign_member(owner, name, value),
            (Expression::Index(list, _), _) => {
                self.forget_array(list);
                self.not_understood();
            }
            _ => self.not_understood(),
        }
    }

    /// Arrays are kept as they were made, so one that code changes is no longer known.
    pub(super) fn forget_array(&mut self, holder: &'p Expression) {
        let is_array = |value: Value| value.can_be(&|leaf| matches!(leaf, Value::Array(_)));
        if matches!(holder, Expression::Name(_)) && is_array(self.evaluate(holder)) {
            self.assign(holder, &Value::Unknown);
        }
    }

    fn assign_member(&mut self, owner: &'p Expression, name: &Text, value: &Value) {
        if let (Some(skill), Some(this), "Base") =
            (self.skill_in(owner), self.frame.this, name.as_str())
        {
            return self.store(this, skill, &tenths(value));
        }
        let is_static = self
            .static_owner(owner, MemberKind::Variable, name)
            .is_some();
        let group = match owner {
            Expression::Name(group) if self.local(group).is_none() => Some(group),
            Expression::Member(this, group) if matches!(**this, Expression::This) => Some(group),
            _ => None,
        };
        let owner = self.evaluate(owner);
        self.for_each_case(&owner, |it, owner| {
            match (owner, group, it.frame.this) {
                // A mount that is told its rider changes the rider.
                _ if *value == Value::Object(MAIN)
                    && !it.program.class(it.frame.class).is_builtin() =>
                {
                    it.not_understood()
                }
                (&Value::Object(object), ..) if group.is_none() || it.is_entity(object) => {
                    it.write_property(object, None, name, value)
                }
                // `Attributes.Luck = 40` is kept under that name.
                (_, Some(group), Some(this)) if !is_static => {
                    it.store(this, Field::Raw(format!("{group}.{name}").into()), value);
                }
                _ => it.not_understood(),
            }
            Value::Unset
        });
    }

    fn is_entity(&self, object: usize) -> bool {
        self.objects[object].class.is_some() && self.objects[object].kind.is_some()
    }

    /// The skill in `Skills.Magery` or `Skills[SkillName.Magery]`.
    fn skill_in(&mut self, expression: &'p Expression) -> Option<Field> {
        let is_skills = |it: &Expression| match it {
            Expression::Member(owner, name) => {
                matches!(**owner, Expression::This) && name == "Skills"
            }
            _ => matches!(it, Expression::Name(name) if name == "Skills"),
        };
        match expression {
            Expression::Member(skills, name) if is_skills(skills) => Field::skill(name),
            Expression::Index(skills, index) if is_skills(skills) => {
                match self.evaluate(&index.first()?.value) {
                    Value::Symbol(skill) => Field::skill(&skill.name),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

fn element(list: &Value, index: &Value) -> Value {
    list.zip(
        &as_number_type(index.spread(), "int"),
        &mut |list, index| match (list, index) {
            (Value::Array(list), Value::Integer(index)) => usize::try_from(*index)
                .ok()
                .and_then(|index| list.elements.get(index))
                .cloned()
                .unwrap_or(Value::Unknown),
            _ => Value::Unknown,
        },
    )
}
