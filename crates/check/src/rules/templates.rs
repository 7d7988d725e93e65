//! Templates and tables that cannot give what they promise.

use rustc_hash::FxHashSet;
use shardwright_content::{
    Action, Content, Definition, Diagnostic, Field, Kind, Mentioned, Span, Table, TableMode,
    Target, Template, Value, codes,
};

pub(super) fn check(content: &Content) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    for definition in content.definitions() {
        let is_empty = match definition {
            Definition::Template(template) => {
                faults.extend(reversed_damage(template));
                weightless_parts(template, &mut faults);
                false
            }
            Definition::Table(table) => {
                faults.extend(weightless_entries(table));
                table.entries.is_empty()
            }
            Definition::Values(list) => list.values.is_empty(),
        };
        if is_empty {
            let message = format!(
                "the {} `{}` is empty",
                definition.kind().noun(),
                definition.key()
            );
            faults.push(Diagnostic::new(
                codes::EMPTY_TABLE,
                definition.span(),
                message,
            ));
        }
    }

    // A template that is only a base need not be whole, so only those that something makes are looked at.
    let mut seen = FxHashSet::default();
    content.for_each_mention(|mention| {
        if matches!(mention.name, Mentioned::Reference(_) | Mentioned::Spawn(_))
            && let Ok(Definition::Template(template)) = content.mentioned(mention.name)
            && seen.insert(std::ptr::from_ref(template))
        {
            faults.extend(missing_graphic(content, template, mention.span));
        }
    });
    faults
}

fn missing_graphic(content: &Content, template: &Template, used_at: Span) -> Option<Diagnostic> {
    let field = match template.kind {
        Kind::Item => Field::Graphic,
        Kind::Mobile => Field::Body,
        _ => return None,
    };
    let resolved = content.resolve(template);
    let is_made_otherwise =
        resolved.becomes.is_some() || (template.kind == Kind::Item && !resolved.parts.is_empty());
    if resolved.get(&field).is_some() || is_made_otherwise || !resolved.not_understood.is_empty() {
        return None;
    }
    let mut eras = Vec::new();
    template.for_each_statement(&mut |statement| {
        eras.extend(if let Action::InEra(era, _) = statement.action {
            Some(era.name())
        } else {
            None
        });
    });
    let (noun, key, era) = (template.kind.noun(), &template.key, content.template_era());
    let fault = |message: String| Diagnostic::new(codes::MISSING_GRAPHIC, template.span, message);
    let fault = if eras.is_empty() || eras.contains(&era.name()) {
        fault(format!("the {noun} `{key}` has no {field}"))
    } else {
        fault(format!(
            "the {noun} `{key}` has no {field} in era {era}: it inherits only in {}",
            eras.join(", ")
        ))
        .with_hint(format!(
            "give it a base for era {era}, or keep it out of that era's content"
        ))
    };
    Some(fault.with_related(used_at, "it is made here"))
}

fn reversed_damage(template: &Template) -> Option<Diagnostic> {
    let own = |wanted: Field| {
        template
            .statements
            .iter()
            .rev()
            .find_map(|statement| match &statement.action {
                Action::Set(field, value) if *field == wanted => {
                    Some((value.as_integer()?, statement.span))
                }
                _ => None,
            })
    };
    let ((least, _), (most, span)) = (own(Field::MinDamage)?, own(Field::MaxDamage)?);
    (least > most).then(|| {
        let message = format!(
            "the damage of `{}` is from {least} to {most}, and is kept so",
            template.key
        );
        Diagnostic::new(codes::REVERSED_RANGE, span, message)
    })
}

fn weightless_entries(table: &Table) -> impl Iterator<Item = Diagnostic> {
    let is_picked = matches!(table.mode, TableMode::Pick(_));
    let never = table
        .entries
        .iter()
        .filter(move |entry| is_picked && entry.weight == Some(0));
    never
        .filter(|entry| entry.target != Target::Nothing)
        .map(|entry| {
            let message = format!(
                "`{}` has a weight of 0 in `{}`, so it never falls",
                entry.target, table.key
            );
            Diagnostic::new(codes::ZERO_WEIGHT, entry.span, message)
        })
}

fn weightless_parts(template: &Template, faults: &mut Vec<Diagnostic>) {
    template.for_each_statement(&mut |statement| {
        let weights: Vec<u32> = match &statement.action {
            Action::Add(part) => match &part.target {
                Target::OneOf(options) => options.iter().map(|option| option.weight).collect(),
                _ => return,
            },
            Action::Choose(arms) => arms.iter().map(|arm| arm.weight).collect(),
            Action::Set(_, Value::Choice(options)) => {
                options.iter().map(|option| option.weight).collect()
            }
            _ => return,
        };
        if weights.iter().all(|&weight| weight == 0) {
            let message = format!(
                "no option of this pick in `{}` has any weight, so it gives nothing",
                template.key
            );
            faults.push(Diagnostic::new(codes::ZERO_WEIGHT, statement.span, message));
        }
    });
}
