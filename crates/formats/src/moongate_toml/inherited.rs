//! What a template's keys mean only together with those of its bases.

use rustc_hash::FxHashMap;
use shardwright_content::{
    Action, Field, Kind, Part, Records, Reference, Slot, Statement, Target, Template, Text, Value,
    Weighted, limits,
};

use super::keys::{BODIES, EQUIPMENT, NOT_INHERITED, VENDOR};

const NAMES_BY_GENDER: &str = "{gender}";
const FOR_ONE_GENDER: &str = "equipment of one gender";

pub(super) fn apply(records: &mut Records) {
    let templates = &records.templates;
    let by_id: FxHashMap<(Kind, &Text), &Template> =
        templates.iter().map(|it| ((it.kind, &it.id), it)).collect();
    let base = |template: &&Template| match &template.statements.first()?.action {
        Action::Inherit(base) => by_id.get(&(base.kind, &base.name)).copied(),
        _ => None,
    };
    let mut shops: FxHashMap<Text, Statement> = FxHashMap::default();
    for shop in &mut records.tables {
        let stock = Part::new(
            Slot::Sells,
            Target::Reference(Reference::new(Kind::Shop, shop.key.clone())),
        );
        let statement = Statement {
            action: Action::Add(Box::new(stock)),
            span: shop.span,
        };
        let is_vendor = |(name, id): &mut (Text, Text)| {
            name == VENDOR && by_id.contains_key(&(Kind::Mobile, &*id))
        };
        shops.extend(
            shop.properties
                .extract_if(.., is_vendor)
                .map(|(_, id)| (id, statement.clone())),
        );
    }
    let additions = |template| {
        let line: Vec<&Template> = std::iter::successors(Some(template), base)
            .take(limits::NESTING)
            .collect();
        let mut actions = if template.kind == Kind::Item {
            replaced_tags(&line)
        } else {
            by_gender(&line)
        };
        let sets = |template: &Template, wanted: &Field| {
            fields(template).any(|(field, _)| field == wanted)
        };
        let not_its_own = |field: &&Field| {
            !sets(template, field) && line.get(1).is_some_and(|base| sets(base, field))
        };
        actions.extend(
            NOT_INHERITED
                .iter()
                .filter(not_its_own)
                .map(|it| Action::Set(it.clone(), Value::Unset)),
        );
        let mut statements: Vec<_> = actions
            .into_iter()
            .map(|action| Statement {
                action,
                span: template.span,
            })
            .collect();
        // A shop belongs to the templates that it names, and not to their heirs.
        if template.kind == Kind::Mobile {
            let has_vendor_base = line[1..].iter().any(|base| shops.contains_key(&base.id));
            statements.extend(has_vendor_base.then_some(Statement {
                action: Action::Clear(Slot::Sells),
                span: template.span,
            }));
            statements.extend(shops.get(&template.id).cloned());
        }
        statements
    };
    let additions: Vec<Vec<Statement>> = templates.iter().map(additions).collect();
    for (template, additions) in records.templates.iter_mut().zip(additions) {
        // An `item_id` of 0 stands for the base's.
        let has_base = matches!(
            template.statements.first(),
            Some(Statement {
                action: Action::Inherit(_),
                ..
            })
        );
        let is_void =
            |action: &Action| has_base && *action == Action::Set(Field::Graphic, Value::number(0));
        template
            .statements
            .retain(|Statement { action, .. }| !depends_on_gender(action) && !is_void(action));
        template.statements.extend(additions);
    }
}

fn fields(template: &Template) -> impl DoubleEndedIterator<Item = (&Field, &Value)> {
    template.statements.iter().filter_map(|it| {
        if let Action::Set(field, value) = &it.action {
            Some((field, value))
        } else {
            None
        }
    })
}

/// An item's own tags replace all of its base's.
fn replaced_tags(line: &[&Template]) -> Vec<Action> {
    let tags = |template| {
        fields(template)
            .map(|(field, _)| field)
            .filter(|field| matches!(field, Field::Param(_)))
    };
    let own: std::collections::BTreeSet<&Field> = tags(line[0]).collect();
    let inherited = line[1..]
        .iter()
        .filter(|_| !own.is_empty())
        .flat_map(|base| tags(base));
    inherited
        .filter(|tag| !own.contains(tag))
        .map(|tag| Action::Set(tag.clone(), Value::Unset))
        .collect()
}

fn gender_of(part: &Part) -> Option<&Text> {
    part.fields
        .iter()
        .find(|(field, _)| *field == Field::Sex)?
        .1
        .as_text()
}

fn depends_on_gender(action: &Action) -> bool {
    match action {
        Action::Set(Field::Sex, gender) => {
            gender.as_text().is_some_and(|gender| gender == "random")
        }
        Action::Set(Field::Name, Value::Draw(list)) => list.name == NAMES_BY_GENDER,
        Action::Add(part) => gender_of(part).is_some(),
        _ => false,
    }
}

/// A variant for each gender that a mobile can have, with the body, names and equipment that go with it.
fn by_gender(line: &[&Template]) -> Vec<Action> {
    let race = Field::Raw(Text::new_static("race"));
    let nearest = |wanted: &Field| {
        line.iter()
            .find_map(|it| fields(it).rfind(|(field, _)| *field == wanted))
            .map(|it| it.1)
    };
    let dresses = |template: &&&Template| {
        template
            .statements
            .iter()
            .any(|it| matches!(&it.action, Action::ClearLabelled(label) if label == EQUIPMENT))
    };
    let own_actions = || line[0].statements.iter().map(|statement| &statement.action);
    let changes = own_actions().any(depends_on_gender)
        || dresses(&&line[0])
        || fields(line[0]).any(|(field, _)| *field == Field::Sex || *field == race);
    let depends = |template: &&Template| {
        template
            .statements
            .iter()
            .any(|it| depends_on_gender(&it.action))
    };
    let race_name = nearest(&race)
        .and_then(Value::as_text)
        .filter(|_| nearest(&Field::Body).is_none());
    let male_body = BODIES
        .iter()
        .find(|body| race_name.is_some_and(|race| race == body.0))
        .map(|body| body.1);
    if !changes || (male_body.is_none() && !line.iter().any(depends)) {
        return Vec::new();
    }

    let variant = |gender: &'static str| {
        let mut actions = vec![Action::Set(Field::Sex, Value::text(gender))];
        actions.extend(male_body.map(|male| {
            Action::Set(
                Field::Body,
                Value::number(male + u16::from(gender == "female")),
            )
        }));
        if matches!(nearest(&Field::Name), Some(Value::Draw(list)) if list.name == NAMES_BY_GENDER)
        {
            actions.push(Action::Set(
                Field::Name,
                Value::Draw(Reference::new(Kind::Names, gender)),
            ));
        }
        let mut statements: Vec<_> = actions
            .into_iter()
            .map(|action| Statement {
                action,
                span: line[0].span,
            })
            .collect();
        for Statement { action, span } in line
            .iter()
            .find(dresses)
            .into_iter()
            .flat_map(|it| &it.statements)
        {
            if let Action::Add(part) = action
                && gender_of(part).is_some_and(|only| only == gender)
            {
                let mut part = Part {
                    label: Some(FOR_ONE_GENDER.into()),
                    ..*part.clone()
                };
                part.fields.retain(|(field, _)| *field != Field::Sex);
                statements.push(Statement {
                    action: Action::Add(Box::new(part)),
                    span: *span,
                });
            }
        }
        Weighted {
            weight: 1,
            value: statements,
        }
    };
    let variants = match nearest(&Field::Sex)
        .and_then(Value::as_text)
        .map(Text::as_str)
    {
        Some("random") => vec![variant("male"), variant("female")],
        Some("female") => vec![variant("female")],
        _ => vec![variant("male")],
    };
    vec![
        Action::ClearLabelled(FOR_ONE_GENDER.into()),
        Action::Choose(variants),
    ]
}
