//! Which choices of a template need a flat template for each arm.

use std::borrow::Cow;

use shardwright_content::{
    Action, Content, Field, Kind, Part, Resolved, Roll, Slot, Statement, Template, Value, Weighted,
};

/// The variants that a template is written as, each with its probability.
pub(crate) fn variants_of<'c>(
    template: &'c Template,
    most: usize,
    content: &'c Content,
) -> Vec<(f64, Resolved<'c>)> {
    let variants = content.variants_where(template, most, |arms| !fits_in_one_template(arms));
    if template.kind != Kind::Mobile {
        return variants;
    }
    let room = most / variants.len();
    let by_body = |(share, variant)| for_each_body(share, variant, room);
    variants.into_iter().flat_map(by_body).collect()
}

/// Whether one loot table or one piece of equipment says all that a choice does.
fn fits_in_one_template(arms: &[Weighted<Vec<Statement>>]) -> bool {
    let mut added: Vec<Option<&Part>> = Vec::new();
    for arm in arms {
        let mut actions = arm.value.iter().map(|statement| &statement.action);
        let mut next = || actions.find(|action| !is_left_out(action));
        added.push(match (next(), next()) {
            (None, _) => None,
            (Some(Action::Add(part)), None) => Some(part),
            _ => return false,
        });
    }
    let Some(first) = added.iter().flatten().next() else {
        return true;
    };
    match first.slot {
        Slot::Worn => added.iter().all(|part| {
            part.is_some_and(|part| part.slot == Slot::Worn && part.fields == first.fields)
        }),
        Slot::Sells | Slot::Buys => false,
        _ => added.iter().flatten().all(|part| part.slot == first.slot),
    }
}

fn is_left_out(action: &Action) -> bool {
    matches!(
        action,
        Action::NotUnderstood(_) | Action::Set(Field::Raw(_), _)
    )
}

/// A flat template has one body, so a dragon that is red or brown is two, if there is `room`.
fn for_each_body(share: f64, variant: Resolved, room: usize) -> Vec<(f64, Resolved)> {
    let mut bodies = Vec::new();
    if let Some(roll) = variant.get(&Field::Body).and_then(Value::as_roll) {
        add_options(&roll, share, &mut bodies);
    }
    // A body that goes with an open choice of sex cannot be fixed by itself.
    let has_open_sex = matches!(variant.get(&Field::Sex), Some(Value::Choice(_)));
    if !(2..=room).contains(&bodies.len()) || has_open_sex {
        return vec![(share, variant)];
    }
    let with_body = |(share, body): (f64, Roll)| {
        let mut variant = variant.clone();
        let mut fields = variant.fields.iter_mut();
        if let Some(resolved) = fields.find(|resolved| *resolved.field == Field::Body) {
            resolved.value = Cow::Owned(body.into());
        }
        (share, variant)
    };
    bodies.into_iter().map(with_body).collect()
}

/// Divides a share between the distinct options of a roll. One that is no choice is its only option.
pub(super) fn add_options(roll: &Roll, share: f64, options: &mut Vec<(f64, Roll)>) {
    if let Roll::Choice(choices) = roll {
        let total: f64 = choices.iter().map(|choice| f64::from(choice.weight)).sum();
        for choice in choices.iter().filter(|choice| choice.weight > 0) {
            let share = share * f64::from(choice.weight) / total;
            add_options(&choice.value, share, options);
        }
        return;
    }
    // Only a few options are of use, so a long list need not be searched.
    let mut first_few = options.iter_mut().take(64);
    match first_few.find(|(_, known)| known == roll) {
        Some((so_far, _)) => *so_far += share,
        None => options.push((share, roll.clone())),
    }
}
