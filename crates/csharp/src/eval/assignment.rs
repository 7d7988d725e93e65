//! Writing to whatever stands left of `=`.

use shardwright_content::{Field, Text};

use super::scope::View;
use super::{Evaluator, MAIN};
use crate::script::outline::MemberKind;
use crate::syntax::Expression;
use crate::value::{Value, tenths};

impl<'p> Evaluator<'p> {
    pub(super) fn assign(&mut self, target: &'p Expression, value: &Value) {
        match target {
            Expression::Name(name) => self.assign_name(name, value),
            Expression::Member { owner, name } => {
                match (self.view_through(owner), self.frame.this) {
                    (View::Outside, _) | (_, None) => self.assign_member(owner, name, value),
                    (view, Some(this)) => self.write_property(this, view, name, value),
                }
            }
            Expression::Index { list, .. } => {
                self.forget_array(list);
                self.note_not_understood();
            }
            _ => self.note_not_understood(),
        }
    }

    fn assign_name(&mut self, name: &str, value: &Value) {
        // A local exists only where its call was entered, so that condition can be left out.
        let live = self.frame.live.clone();
        if let Some(local) = self.frame.local(name) {
            *local = live.select(value, local);
            let cost = local.cost();
            self.spend(cost);
        } else if let Some(this) = self.frame.this {
            self.write_property(this, self.own_view(), name, value);
        }
    }

    /// Arrays are kept as they were made, so one that code changes is no longer known.
    pub(super) fn forget_array(&mut self, holder: &'p Expression) {
        if !matches!(holder, Expression::Name(_)) {
            return;
        }
        let held = self.evaluate(holder);
        if held.can_be(&|leaf| matches!(leaf, Value::Array(_))) {
            self.assign(holder, &Value::Unknown);
        }
    }

    /// `owner.name = value`, where the owner is neither `this` nor `base`.
    fn assign_member(&mut self, owner: &'p Expression, name: &Text, value: &Value) {
        if let Some(skill) = self.skill_in(owner)
            && let Some(this) = self.frame.this
            && name == "Base"
        {
            return self.store(this, skill, &tenths(value));
        }
        let is_static = self
            .static_owner(owner, MemberKind::Variable, name)
            .is_some();
        // The `Attributes` of `Attributes.Luck = 40`: a property that only groups others.
        let group = match owner {
            Expression::Name(local) if self.frame.has_local(local) => None,
            _ => owner.own_name(),
        };
        // A mount that is told its rider changes the rider, which is not followed.
        let hands_over_main = *value == Value::Object(MAIN) && !self.frame.script.is_engine();
        let owners = self.evaluate(owner);
        self.for_each_leaf(&owners, |evaluator, owner| {
            match (owner.as_object(), group, evaluator.frame.this) {
                _ if hands_over_main => evaluator.note_not_understood(),
                (Some(object), ..) if group.is_none() || evaluator.objects[object].is_entity() => {
                    evaluator.write_property(object, View::Outside, name, value);
                }
                (_, Some(group), Some(this)) if !is_static => {
                    evaluator.store(this, Field::Raw(format!("{group}.{name}").into()), value);
                }
                _ => evaluator.note_not_understood(),
            }
            Value::Unset
        });
    }

    /// The skill in `Skills.Magery` or `Skills[SkillName.Magery]`.
    fn skill_in(&mut self, expression: &'p Expression) -> Option<Field> {
        let is_skills = |owner: &Expression| owner.own_name().is_some_and(|name| name == "Skills");
        match expression {
            Expression::Member { owner, name } if is_skills(owner) => Field::skill(name),
            Expression::Index { list, indices } if is_skills(list) => {
                match self.evaluate(&indices.first()?.value) {
                    Value::Symbol(skill) => Field::skill(&skill.name),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
