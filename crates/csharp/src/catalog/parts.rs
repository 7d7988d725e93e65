//! Leaves each part only the fields in which it differs from its template.
//!
//! An evaluation gives a part all that the part's constructor sets. Trimming it afterwards keeps
//! one evaluation from depending on another.

use rustc_hash::FxHashMap;
use shardwright_content::{Action, Field, Kind, Part, Statement, Target, Template, Value};

use crate::template::as_roll;

/// The item templates of one source, by key.
pub struct Items<'t>(FxHashMap<&'t str, &'t Template>);

impl<'t> Items<'t> {
    pub fn among(templates: impl Iterator<Item = &'t Template>) -> Self {
        let items = templates.filter(|template| template.kind == Kind::Item);
        Items(items.map(|item| (item.key.as_str(), item)).collect())
    }

    /// A copy of a template with its parts trimmed. Most have none to trim, and go on sharing their
    /// statements.
    pub fn trimmed(&self, template: &Template) -> Template {
        let mut copy = template.clone();
        if has_part_with_fields(&copy.statements) {
            self.trim_parts(&mut copy.statements);
        }
        copy
    }

    fn trim_parts(&self, statements: &mut [Statement]) {
        for statement in statements {
            match &mut statement.action {
                Action::Choose(arms) => {
                    for arm in arms {
                        self.trim_parts(&mut arm.value);
                    }
                }
                Action::Add(part) if !part.fields.is_empty() => self.trim(part),
                _ => {}
            }
        }
    }

    fn trim(&self, part: &mut Part) {
        if let Target::Reference(reference) = &part.target
            && let Some(item) = self.0.get(reference.name.as_str())
        {
            part.fields
                .retain(|(field, value)| !sets(item, field, value));
        }
        // A part has an amount of its own, apart from its fields.
        let mut fields = part.fields.iter();
        if let Some(position) = fields.position(|(field, _)| *field == Field::Amount) {
            let (_, amount) = part.fields.remove(position);
            part.amount = as_roll(amount);
        }
        part.fields.shrink_to_fit();
    }
}

fn has_part_with_fields(statements: &[Statement]) -> bool {
    // Parts come after fields.
    statements
        .iter()
        .rev()
        .any(|statement| match &statement.action {
            Action::Choose(arms) => arms.iter().any(|arm| has_part_with_fields(&arm.value)),
            Action::Add(part) => !part.fields.is_empty(),
            _ => false,
        })
}

/// Whether a template gives a field this value, outside any choice.
fn sets(template: &Template, field: &Field, value: &Value) -> bool {
    let mut own_fields = template.own_fields();
    own_fields.any(|own| own.field == field && own.value == value)
}
