//! Which classes and members the running code can see.

use std::rc::Rc;

use shardwright_content::Text;

use super::Evaluator;
use crate::program::{ClassId, MemberRef};
use crate::script::outline::MemberKind;
use crate::syntax::Expression;
use crate::value::{TypeName, Value};

/// How code looks at an object's members.
#[derive(Clone, Copy)]
pub enum View {
    /// Through a variable. Its declared type is not followed, so every member is seen.
    Outside,
    /// From this class of the object, through `this` or a bare name.
    This(ClassId),
    /// From this class of the object, through `base`.
    Base(ClassId),
}

impl<'p> Evaluator<'p> {
    /// The view of a bare name.
    pub(super) fn own_view(&self) -> View {
        View::This(self.frame.class)
    }

    /// The view of `owner.Name`.
    pub(super) fn view_through(&self, owner: &Expression) -> View {
        match owner {
            Expression::This => View::This(self.frame.class),
            Expression::Base => View::Base(self.frame.class),
            _ => View::Outside,
        }
    }

    pub(super) fn class_named(&self, name: &str) -> Option<ClassId> {
        let lookup = self.lookup;
        let found = lookup.find_class(name, self.frame.class, self.frame.script);
        found
            .or_else(|| (name == "LootPack").then(|| lookup.program.engine_class("UnreadLootPack")))
    }

    /// What `typeof(name)` gives. Within a generic method, the name can be a parameter.
    pub(super) fn type_named(&mut self, name: &Text) -> Value {
        if let Some(argument @ Value::Type(_)) = self.frame.local(name) {
            return argument.clone();
        }
        match self.class_named(name) {
            Some(class) => self.type_of(class),
            None => Value::Type(Rc::new(TypeName {
                class: None,
                name: name.clone(),
            })),
        }
    }

    pub(super) fn type_of(&self, class: ClassId) -> Value {
        Value::Type(Rc::new(TypeName {
            class: Some(class),
            name: self.lookup.class(class).name.clone(),
        }))
    }

    /// The members of an object's class that have a name, most derived first.
    pub(super) fn visible(
        &self,
        class: ClassId,
        view: View,
        kind: MemberKind,
        name: &str,
    ) -> Vec<MemberRef<'p>> {
        let all = self.lookup.inherited(class, kind, name);
        all.filter(|&found| self.is_seen(found, view)).collect()
    }

    fn is_seen(&self, found: MemberRef, view: View) -> bool {
        match view {
            View::Outside => true,
            View::Base(class) => found.class != class && self.lookup.derives(class, found.class),
            // The engine declares as one what the servers spread over several classes, so a
            // script's version counts whether or not it says `override`.
            View::This(class) if self.lookup.class(class).is_engine() => true,
            // A class does not see what a subclass hides its members with, but only overrides.
            View::This(class) => {
                found.member.modifiers.is_override || self.lookup.derives(class, found.class)
            }
        }
    }

    /// The static members that a bare name can mean here, nearest first.
    pub(super) fn statics_in_scope(&self, kind: MemberKind, name: &str) -> Vec<MemberRef<'p>> {
        let outers = self.lookup.program.outers(self.frame.class);
        outers
            .flat_map(|class| self.lookup.inherited(class, kind, name))
            .filter(|found| found.member.modifiers.is_static)
            .collect()
    }

    /// The class that `owner` names, if that has a static member `name`. `Layer.Shirt` means the
    /// type even where `Layer` is a property too.
    pub(super) fn static_owner(
        &self,
        owner: &Expression,
        kind: MemberKind,
        name: &str,
    ) -> Option<ClassId> {
        let class = match owner {
            Expression::Name(class) if !self.frame.has_local(class) => self.class_named(class)?,
            // A name with its namespace, as in `Server.Utility`.
            Expression::Member { name: class, .. } if owner.own_name().is_none() => {
                self.class_named(class)?
            }
            _ => return None,
        };
        if kind == MemberKind::Variable && self.lookup.enum_values(class).is_some() {
            return Some(class);
        }
        let mut members = self.lookup.inherited(class, kind, name);
        members
            .any(|found| found.member.modifiers.is_static)
            .then_some(class)
    }
}
