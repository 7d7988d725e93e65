//! Writing to whatever stands left of `=`.

use shardwright_content::{Field, Slot, Text};

use super::scope::View;
use super::{Evaluator, MAIN};
use crate::script::outline::MemberKind;
use crate::syntax::{Expression, Operator};
use crate::value::{ObjectId, Value, apply, tenths};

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
        } else if self.starting == Some(self.frame.class)
            && let Some(found) = self.first_variable(self.frame.class, name)
        {
            // Only while the server starts is a static field's new value the same for every object.
            let value = self.reached().select(value, &Value::Unknown);
            self.statics
                .insert((found.class, &found.member.name), value);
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
        {
            match name.as_str() {
                "Base" => return self.store(this, skill, &tenths(value)),
                "BaseFixedPoint" => return self.store(this, skill, value),
                _ => {}
            }
        }
        let is_static = self
            .static_owner(owner, MemberKind::Variable, name)
            .is_some();
        // The `Attributes` of `Attributes.Luck = 40`: a property that only groups others.
        let group = match owner {
            Expression::Name(local) if self.frame.has_local(local) => None,
            _ => owner.own_name(),
        };
        // An object that is handed the main one may change it in ways that are not followed.
        let hands_over_main = *value == Value::Object(MAIN) && !self.frame.script.is_engine();
        let owners = self.evaluate(owner);
        self.for_each_leaf(&owners, |evaluator, owner| {
            match (owner.as_object(), group, evaluator.frame.this) {
                (Some(mount), ..) if hands_over_main && name == "Rider" => evaluator.ride(mount),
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

    /// A rider wears an item that its mount keeps, in the mount's hue.
    fn ride(&mut self, mount: ObjectId) {
        let item = self.read_property(mount, View::Outside, "InternalItem");
        let hue = self.objects[mount].property(&Field::Hue);
        if let (Some(item), Some(hue)) = (item.as_object(), hue.map(|hue| hue.value.clone())) {
            self.construct(item);
            self.store(item, Field::Hue, &hue);
        }
        self.add(MAIN, Slot::Worn, &item, Value::Null);
    }

    /// The points of `Skills.Magery.Value`; none for any other `owner.name`.
    pub(super) fn read_skill(&mut self, owner: &'p Expression, name: &str) -> Option<Value> {
        if !matches!(name, "Base" | "Value") {
            return None;
        }
        let this = self.frame.this?;
        let skill = self.skill_in(owner)?;
        let written = self.objects[this].property(&skill);
        let in_tenths = written.map_or(Value::Unset, |known| known.value.clone());
        Some(in_tenths.map(&mut |leaf| match leaf {
            Value::Unset => Value::Real(0.0),
            _ => apply(Operator::Divide, &leaf.spread(), &Value::Real(10.0)),
        }))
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
