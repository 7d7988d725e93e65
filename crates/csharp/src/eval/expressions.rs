//! Expressions.

use std::rc::Rc;

use super::Evaluator;
use super::calls::Purpose;
use crate::program::{ClassId, is_interface};
use crate::syntax::{Assignment, Conditional, Expression, Operator, TypeTest};
use crate::value::{Array, Value, apply, as_number_type};

impl<'p> Evaluator<'p> {
    pub(super) fn evaluate(&mut self, expression: &'p Expression) -> Value {
        self.deeper(|evaluator| evaluator.evaluate_here(expression))
    }

    /// Evaluates a statement's expression, which is there for what it does.
    pub(super) fn evaluate_for_effect(&mut self, expression: &'p Expression) {
        if let Expression::Call(call) = expression {
            self.call(call, Purpose::Effect);
            return;
        }
        let value = self.evaluate(expression);
        let is_assignment = matches!(expression, Expression::Assign(_) | Expression::Step { .. });
        // An object that is made and dropped, such as a mount, acts in its constructor.
        if !is_assignment && value.can_be(&|leaf| matches!(leaf, Value::Unknown | Value::Object(_)))
        {
            self.note_not_understood();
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
            Expression::Member { owner, name } => self.read_member(owner, name),
            Expression::Index { list, indices } => {
                let mut value = self.evaluate(list);
                for index in indices {
                    let index = self.evaluate(&index.value);
                    value = element(&self.elements_of(&value), &index);
                }
                value
            }
            Expression::TypeOf(name) => self.type_named(name),
            Expression::Call(call) => self.call(call, Purpose::Result),
            Expression::New(creation) => self.create(creation),
            Expression::Array { elements, is_grid } => {
                let elements = elements.iter().map(|element| self.evaluate(element));
                Value::Array(Rc::new(Array {
                    elements: elements.collect(),
                    is_grid: *is_grid,
                }))
            }
            Expression::Not(operand) => self.evaluate(operand).not(),
            Expression::Binary(binary) => {
                let left = self.evaluate(&binary.left);
                self.combine(binary.operator, &left, &binary.right)
            }
            Expression::Conditional(conditional) => self.conditional(conditional),
            Expression::Match(arms) => self.run_first_match(arms, Self::evaluate),
            Expression::IsOfType(test) => self.test_subject(test),
            Expression::Assign(assignment) => self.assignment(assignment),
            Expression::Step { target, by } => {
                let old = self.evaluate(target);
                self.assign(target, &apply(Operator::Add, &old, &Value::Integer(*by)));
                old
            }
            Expression::Cast { type_name, value } => self.cast(type_name, value),
            Expression::Other => Value::Unknown,
        }
    }

    fn evaluate_under(&mut self, condition: &Value, expression: &'p Expression) -> Value {
        self.under(condition, |evaluator| evaluator.evaluate(expression))
    }

    fn conditional(&mut self, conditional: &'p Conditional) -> Value {
        let condition = self.evaluate(&conditional.condition);
        let then = self.evaluate_under(&condition, &conditional.then);
        let otherwise = self.evaluate_under(&condition.not(), &conditional.otherwise);
        condition.select(&then, &otherwise)
    }

    fn assignment(&mut self, assignment: &'p Assignment) -> Value {
        let value = match assignment.operator {
            Some(operator) => {
                let old = self.evaluate(&assignment.target);
                self.combine(operator, &old, &assignment.value)
            }
            None => {
                // The element is not kept, but `list[count++] = x` still counts.
                if let Expression::Index { indices, .. } = &assignment.target {
                    for index in indices {
                        self.evaluate(&index.value);
                    }
                }
                self.evaluate(&assignment.value)
            }
        };
        self.assign(&assignment.target, &value);
        value
    }

    /// Applies an operator. Its right side is evaluated only where C# would evaluate it.
    fn combine(&mut self, operator: Operator, left: &Value, right: &'p Expression) -> Value {
        match operator {
            Operator::And => left.and(&self.evaluate_under(left, right)),
            Operator::Or => left.or(&self.evaluate_under(&left.not(), right)),
            Operator::Coalesce => {
                let is_null = apply(Operator::Equal, left, &Value::Null);
                is_null.select(&self.evaluate_under(&is_null, right), left)
            }
            _ => {
                let right = self.evaluate(right);
                self.spend(left.leaf_count() * right.leaf_count() - 1);
                apply(operator, left, &right)
            }
        }
    }

    /// Only casts to a number or an enum change a value.
    fn cast(&mut self, type_name: &str, value: &'p Expression) -> Value {
        let value = as_number_type(self.evaluate(value), type_name);
        let class = self.class_named(type_name);
        let Some(class) = class.filter(|&class| self.lookup.enum_values(class).is_some()) else {
            return value;
        };
        value.spread().map(&mut |leaf| {
            leaf.as_integer()
                .and_then(|number| self.symbol_numbered(class, number))
                .unwrap_or_else(|| leaf.clone())
        })
    }

    fn test_subject(&mut self, test: &'p TypeTest) -> Value {
        let wanted = self.class_named(&test.type_name);
        let subject = self.frame.subject.clone();
        if let Some(binding) = &test.binding {
            self.declare(binding, subject.clone());
        }
        subject.map(&mut |leaf| self.is_of_class(leaf, wanted))
    }

    fn is_of_class(&self, leaf: &Value, wanted: Option<ClassId>) -> Value {
        let object = match leaf {
            Value::Null => return Value::FALSE,
            Value::Object(object) => &self.objects[*object],
            _ => return Value::Unknown,
        };
        let test = |class| {
            self.derives(class, wanted)
                .map_or(Value::Unknown, Value::Flag)
        };
        match &object.pick {
            Some(pick) => pick.by_class(|option| test(option.class)),
            None => test(object.class),
        }
    }

    /// None where it cannot be told.
    fn derives(&self, class: Option<ClassId>, wanted: Option<ClassId>) -> Option<bool> {
        let lookup = self.lookup;
        if lookup.derives(class?, wanted?) {
            return Some(true);
        }
        // An interface is in no chain of bases, and a base that no source has may hide others.
        let root = lookup.class(lookup.chain(class?).last()?);
        let is_chain_whole = root.base_name().is_none_or(|name| is_interface(name));
        (is_chain_whole && !is_interface(&lookup.class(wanted?).name)).then_some(false)
    }
}

/// `list[index]`.
fn element(list: &Value, index: &Value) -> Value {
    let index = as_number_type(index.spread(), "int");
    list.zip(&index, &mut |list, index| {
        element_of_leaf(list, index).unwrap_or(Value::Unknown)
    })
}

fn element_of_leaf(list: &Value, index: &Value) -> Option<Value> {
    let Value::Array(list) = list else {
        return None;
    };
    let index = usize::try_from(index.as_integer()?).ok()?;
    list.elements.get(index).cloned()
}
