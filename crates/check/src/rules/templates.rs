//! Templates and tables that cannot give what they promise.

use std::ptr;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shardwright_content::{
    Action, Content, Definition, Diagnostic, Field, Kind, Mentioned, Severity, Span, Table,
    TableMode, Target, Template, Value, codes,
};

use super::{NameUse, Survey};

pub(super) fn check_definitions(survey: &Survey) -> Vec<Diagnostic> {
    let content = survey.content;
    let of_templates = content.templates.par_iter().flat_map_iter(|template| {
        let mut diagnostics = Vec::from_iter(reversed_damage(template));
        weightless_parts(template, &mut diagnostics);
        diagnostics
    });
    let mut diagnostics: Vec<Diagnostic> = of_templates.collect();
    diagnostics.extend(content.tables.iter().flat_map(weightless_entries));
    diagnostics
}

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let content = survey.content;
    let empty_tables = content
        .tables
        .iter()
        .filter(|table| table.entries.is_empty());
    let mut empties: Vec<Definition> = empty_tables.map(Definition::Table).collect();
    let empty_lists = content
        .value_lists
        .iter()
        .filter(|list| list.values.is_empty());
    empties.extend(empty_lists.map(Definition::Values));
    let mut diagnostics = report_empties(&empties, &survey.uses);

    // A template that is only a base need not be whole, so only those that something makes are
    // looked at.
    let mut seen = FxHashSet::default();
    let mut made = Vec::new();
    for NameUse { mention, found } in &survey.uses {
        if matches!(mention.name, Mentioned::Reference(_) | Mentioned::Spawn(_))
            && let Ok(Definition::Template(template)) = *found
            && seen.insert(ptr::from_ref(template))
        {
            made.push((template, mention.span));
        }
    }
    let missing = made
        .into_par_iter()
        .filter(|(template, _)| survey.suggestions.kept.lacks_look(content, template))
        .filter_map(|(template, used_at)| missing_graphic(content, template, used_at));
    diagnostics.par_extend(missing);
    diagnostics
}

/// An empty table or list harms only what uses it.
fn report_empties(empties: &[Definition], uses: &[NameUse]) -> Vec<Diagnostic> {
    if empties.is_empty() {
        return Vec::new();
    }
    let used: FxHashSet<Span> = uses
        .iter()
        .filter_map(|name| name.found.as_ref().ok())
        .filter(|found| !matches!(found, Definition::Template(_)))
        .map(|found| found.span())
        .collect();
    let report = |empty: &Definition| {
        let message = format!("the {} `{}` is empty", empty.kind().noun(), empty.key());
        let diagnostic = Diagnostic::new(codes::EMPTY_TABLE, empty.span(), message);
        if used.contains(&empty.span()) {
            diagnostic
        } else {
            diagnostic.with_severity(Severity::Note)
        }
    };
    empties.iter().map(report).collect()
}

pub(super) fn missing_graphic(
    content: &Content,
    template: &Template,
    used_at: Span,
) -> Option<Diagnostic> {
    let field = match template.kind {
        Kind::Item => Field::Graphic,
        Kind::Mobile => Field::Body,
        _ => return None,
    };
    // Resolving takes long, and most templates say it themselves.
    if template.own_field(&field).is_some() {
        return None;
    }
    let resolved = content.resolve(template);
    let is_made_otherwise =
        resolved.becomes.is_some() || (template.kind == Kind::Item && !resolved.parts.is_empty());
    if resolved.get(&field).is_some() || is_made_otherwise || !resolved.not_understood.is_empty() {
        return None;
    }
    let mut eras = Vec::new();
    template.for_each_statement(&mut |statement| {
        if let Action::InEra(era, _) = statement.action {
            eras.push(era.name());
        }
    });

    let era = content.template_era();
    let message = format!(
        "the {} `{}` has no {field}",
        template.kind.noun(),
        template.key
    );
    let diagnostic = if eras.is_empty() || eras.contains(&era.name()) {
        Diagnostic::new(codes::MISSING_GRAPHIC, template.span, message)
    } else {
        let message = format!(
            "{message} in era {era}: it inherits only in {}",
            eras.join(", ")
        );
        let hint = format!("give it a base for era {era}, or keep it out of that era's content");
        Diagnostic::new(codes::MISSING_GRAPHIC, template.span, message).with_hint(hint)
    };
    Some(diagnostic.with_related(used_at, "it is made here"))
}

/// The number that a template itself last gives a field, and where.
fn own_number(template: &Template, field: &Field) -> Option<(i64, Span)> {
    let own = template.own_field(field)?;
    Some((own.value.as_integer()?, own.span))
}

fn reversed_damage(template: &Template) -> Option<Diagnostic> {
    let (least, _) = own_number(template, &Field::MinDamage)?;
    let (most, span) = own_number(template, &Field::MaxDamage)?;
    if least <= most {
        return None;
    }
    let message = format!(
        "the damage of `{}` is from {least} to {most}, and is kept so",
        template.key
    );
    Some(Diagnostic::new(codes::REVERSED_RANGE, span, message))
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

fn weightless_parts(template: &Template, diagnostics: &mut Vec<Diagnostic>) {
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
            diagnostics.push(Diagnostic::new(codes::ZERO_WEIGHT, statement.span, message));
        }
    });
}
