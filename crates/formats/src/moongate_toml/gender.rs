//! What follows from a mobile's gender: its body, its list of names, and some of its equipment.
//!
//! Moongate merges a mobile with its bases first, and only then looks at the gender. So an heir
//! that says no more than `gender = "female"` also changes the body, which comes from its base's
//! `race`. The model applies statements in order, so here each gender becomes a variant that sets
//! all of these at once, after everything else.

use shardwright_content::{
    Action, Field, Kind, Part, Reference, Sex, Span, Statement, Template, Text, Value, Weighted,
};

use super::keys::{BODIES, EQUIPMENT};

/// The `name_list` that stands for the list `male` or `female`.
const NAMES_BY_GENDER: &str = "{gender}";

/// The label of the equipment in the variants, by which an heir's variants replace it.
const FOR_ONE_GENDER: &str = "equipment of one gender";

static RACE: Field = Field::Raw(Text::new_static("race"));

/// Whether a statement means something only once the gender is known.
pub(super) fn is_dependent(statement: &Statement) -> bool {
    match &statement.action {
        Action::Set(Field::Sex, Value::Choice(_)) => true,
        Action::Set(Field::Name, name) => is_drawn_by_gender(name),
        Action::Add(part) => only_wearer(part).is_some(),
        _ => false,
    }
}

/// The choice between the genders that a mobile can have; nothing if it needs none of its own.
/// `lineage` is the mobile and then its bases, nearest first.
pub(super) fn variants(lineage: &[&Template]) -> Vec<Action> {
    let mobile = lineage[0];
    // Otherwise the variants that it inherits are right for it too.
    let changes_variants = has_dependent(mobile)
        || has_own_equipment(mobile)
        || mobile.own_field(&Field::Sex).is_some()
        || mobile.own_field(&RACE).is_some();
    if !changes_variants {
        return Vec::new();
    }
    let merged = Merged::of(lineage);
    // Otherwise the gender is a field like any other.
    let gender_matters = merged.male_body.is_some() || lineage.iter().copied().any(has_dependent);
    if !gender_matters {
        return Vec::new();
    }
    let arms = merged.sexes.iter();
    let arms = arms.map(|&sex| Weighted::even(merged.variant(sex, mobile.span)));
    vec![
        Action::ClearLabelled(FOR_ONE_GENDER.into()),
        Action::Choose(arms.collect()),
    ]
}

/// What a mobile and its bases say together.
struct Merged<'a> {
    sexes: &'static [Sex],
    /// That of its race, unless it has a `body`.
    male_body: Option<u16>,
    has_names_by_gender: bool,
    /// The statements of the nearest template that has `equipment`.
    outfit: &'a [Statement],
}

impl<'a> Merged<'a> {
    fn of(lineage: &[&'a Template]) -> Merged<'a> {
        let nearest = |field: &Field| {
            lineage
                .iter()
                .find_map(|template| template.own_value(field))
        };
        let sexes: &[Sex] = match nearest(&Field::Sex) {
            Some(Value::Choice(_)) => &[Sex::Male, Sex::Female],
            Some(sex) if Sex::of(sex) == Some(Sex::Female) => &[Sex::Female],
            _ => &[Sex::Male],
        };
        let male_body = match nearest(&Field::Body) {
            Some(_) => None,
            None => nearest(&RACE).and_then(male_body_of),
        };
        let dressed = lineage
            .iter()
            .copied()
            .find(|template| has_own_equipment(template));
        Merged {
            sexes,
            male_body,
            has_names_by_gender: nearest(&Field::Name).is_some_and(is_drawn_by_gender),
            outfit: dressed.map_or(&[], |template| &template.statements),
        }
    }

    /// The statements for one sex. Those that no line says by itself are given `span`.
    fn variant(&self, sex: Sex, span: Span) -> Vec<Statement> {
        let set = |field, value| Statement {
            action: Action::Set(field, value),
            span,
        };
        let mut statements = vec![set(Field::Sex, sex.into())];
        if let Some(male) = self.male_body {
            let body = if sex == Sex::Female { male + 1 } else { male };
            statements.push(set(Field::Body, Value::number(body)));
        }
        if self.has_names_by_gender {
            let names = Reference::new(Kind::Names, sex);
            statements.push(set(Field::Name, Value::Draw(names)));
        }
        for statement in self.outfit {
            if let Action::Add(part) = &statement.action
                && only_wearer(part) == Some(sex)
            {
                let mut part = part.clone();
                part.label = Some(FOR_ONE_GENDER.into());
                part.fields.retain(|(field, _)| *field != Field::Sex);
                statements.push(Statement {
                    action: Action::Add(part),
                    span: statement.span,
                });
            }
        }
        statements
    }
}

fn has_dependent(template: &Template) -> bool {
    template.statements.iter().any(is_dependent)
}

/// Whether a template has the key `equipment`, which replaces that of its base.
fn has_own_equipment(template: &Template) -> bool {
    template.statements.iter().any(
        |statement| matches!(&statement.action, Action::ClearLabelled(label) if label == EQUIPMENT),
    )
}

fn is_drawn_by_gender(name: &Value) -> bool {
    matches!(name, Value::Draw(list) if list.name == NAMES_BY_GENDER)
}

/// The sex that a piece of equipment is for, if it is not for both.
fn only_wearer(part: &Part) -> Option<Sex> {
    let (_, sex) = part.fields.iter().find(|(field, _)| *field == Field::Sex)?;
    Sex::of(sex)
}

fn male_body_of(race: &Value) -> Option<u16> {
    let race = race.as_text()?;
    let (_, body) = BODIES.iter().find(|(name, _)| race == name)?;
    Some(*body)
}
