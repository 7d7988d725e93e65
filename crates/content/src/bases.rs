//! What a template's bases are, and whether it is a thing of its own.

use std::ptr;

use smallvec::SmallVec;

use crate::{Action, Content, Field, Reference, Statement, Target, Template, Weighted, limits};

impl Content {
    /// The template that this one chiefly inherits from: the first of [`Content::bases_of`] that
    /// does not lead back to it.
    ///
    /// Formats with literal references also inherit from loose fragments and from picks. There, a
    /// base has to be [concrete](Content::is_concrete) as well.
    pub fn base_of<'a>(&'a self, template: &'a Template) -> Option<&'a Template> {
        self.base_references(template).find_map(|reference| {
            let base = self.template(reference)?;
            let counts = !self.inherits_from(base, template)
                && (!reference.literal || self.is_concrete(base));
            counts.then_some(base)
        })
    }

    /// The bases that are not left to chance: those that always apply, last first, and then those
    /// of this era.
    pub fn bases_of<'a>(&'a self, template: &'a Template) -> impl Iterator<Item = &'a Template> {
        self.base_references(template)
            .filter_map(|base| self.template(base))
    }

    fn base_references<'a>(
        &'a self,
        template: &'a Template,
    ) -> impl Iterator<Item = &'a Reference> {
        let always = template.statements.iter().rev();
        let in_this_era = always
            .clone()
            .filter_map(|statement| self.if_in_this_era(statement))
            .flat_map(|inner| inner.iter().rev());
        always.chain(in_this_era).filter_map(base_named_by)
    }

    /// The statements within one that is only for the content's era.
    fn if_in_this_era<'a>(&self, statement: &'a Statement) -> Option<&'a [Statement]> {
        match &statement.action {
            Action::InEra(era, inner) if *era == self.template_era() => Some(inner),
            _ => None,
        }
    }

    /// What a template stands for if it is only a pick, from a list or between other templates.
    pub fn pick_of(&self, template: &Template) -> Option<Target> {
        let active = template.statements.iter().flat_map(|statement| {
            self.if_in_this_era(statement)
                .unwrap_or(std::slice::from_ref(statement))
        });
        let mut options = None;
        let mut has_own_look = false;
        for statement in active {
            match &statement.action {
                Action::Become(target) => return Some(target.clone()),
                Action::Set(field, _) => has_own_look |= is_look(field),
                Action::Choose(arms) => {
                    if let Some(bases) = arms.iter().map(only_base_of).collect() {
                        options = Some(bases);
                    }
                }
                _ => {}
            }
        }
        options.filter(|_| !has_own_look).map(Target::OneOf)
    }

    /// Whether a template is a thing of its own: it has a graphic or a body, and is no
    /// [pick](Content::pick_of).
    pub fn is_concrete(&self, template: &Template) -> bool {
        if self.pick_of(template).is_some() {
            return false;
        }
        // Most templates set their own look, which saves resolving them.
        template.own_fields().any(|own| is_look(own.field)) || {
            let resolved = self.resolve(template);
            resolved.fields.iter().any(|any| is_look(any.field))
        }
    }

    /// Whether `template` is `ancestor`, or comes from it through [`Content::bases_of`].
    pub fn inherits_from(&self, template: &Template, ancestor: &Template) -> bool {
        let mut reached: SmallVec<[&Template; 8]> = SmallVec::from_slice(&[template]);
        // A longer chain is past the limit, and is reported as that.
        for next in 0..=limits::NESTING {
            let Some(&template) = reached.get(next) else {
                break;
            };
            if ptr::eq(template, ancestor) {
                return true;
            }
            for base in self.bases_of(template) {
                if !reached.iter().any(|&seen| ptr::eq(seen, base)) {
                    reached.push(base);
                }
            }
        }
        false
    }
}

fn is_look(field: &Field) -> bool {
    matches!(field, Field::Graphic | Field::Body)
}

fn base_named_by(statement: &Statement) -> Option<&Reference> {
    match &statement.action {
        Action::Inherit(base) => Some(base),
        _ => None,
    }
}

/// The base of an arm that does nothing but inherit.
fn only_base_of(arm: &Weighted<Vec<Statement>>) -> Option<Weighted<Target>> {
    let [only] = arm.value.as_slice() else {
        return None;
    };
    Some(Weighted {
        weight: arm.weight,
        value: Target::Reference(base_named_by(only)?.clone()),
    })
}
