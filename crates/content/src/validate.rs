//! The rule that holds every format to the model: each field has a value of its type, and each
//! definition is of a kind that its list can hold.
//!
//! What breaks the rule is reported and taken out, so that nothing later has to doubt a value.

use rayon::prelude::*;

use crate::{
    Action, Definition, DefinitionMemo, Diagnostic, Field, FieldType, Kind, ListedValue, Records,
    Sex, Span, Statement, Value, ValueList, codes,
};

/// Reports and removes the values and definitions that the model cannot hold.
pub(crate) fn validate(records: &mut Records, memo: &DefinitionMemo) {
    let diagnostics = &mut records.diagnostics;
    records.templates.retain(|template| {
        let definition = Definition::Template(template);
        passes(check_kind(definition, Kind::TEMPLATES), diagnostics)
    });
    records.tables.retain(|table| {
        let definition = Definition::Table(table);
        passes(check_kind(definition, Kind::TABLES), diagnostics)
    });
    records.value_lists.retain(|list| {
        let definition = Definition::Values(list);
        passes(check_kind(definition, Kind::VALUE_LISTS), diagnostics)
    });

    // Changing shared statements copies them, so the usual template is only looked at.
    let invalid = memo.invalid_templates.get_or_init(|| {
        let templates = records.templates.par_iter();
        templates
            .positions(|template| !are_valid(&template.statements))
            .collect()
    });
    for &position in invalid {
        remove_invalid(&mut records.templates[position].statements, diagnostics);
    }
    for list in &mut records.value_lists {
        remove_invalid_values(list, diagnostics);
    }
}

/// Reports a check that failed.
fn passes(check: Result<(), Diagnostic>, diagnostics: &mut Vec<Diagnostic>) -> bool {
    let is_ok = check.is_ok();
    diagnostics.extend(check.err());
    is_ok
}

fn check_kind(definition: Definition, allowed: &[Kind]) -> Result<(), Diagnostic> {
    if allowed.contains(&definition.kind()) {
        return Ok(());
    }
    let names: Vec<&str> = allowed.iter().map(|kind| kind.name()).collect();
    let message = format!(
        "the kind of `{}` is `{}`, but here it must be one of {}",
        definition.key(),
        definition.kind().name(),
        names.join(", ")
    );
    Err(Diagnostic::new(codes::BAD_LINE, definition.span(), message))
}

fn are_valid(statements: &[Statement]) -> bool {
    statements.iter().all(|statement| match &statement.action {
        Action::Choose(arms) => arms.iter().all(|arm| are_valid(&arm.value)),
        Action::InEra(_, inner) => are_valid(inner),
        Action::Add(part) => {
            let mut fields = part.fields.iter();
            fields.all(|(field, value)| field.value_type().admits(value))
        }
        _ => check_statement(statement).is_ok(),
    })
}

fn remove_invalid(statements: &mut Vec<Statement>, diagnostics: &mut Vec<Diagnostic>) {
    statements.retain_mut(|statement| {
        match &mut statement.action {
            Action::Choose(arms) => {
                for arm in arms {
                    remove_invalid(&mut arm.value, diagnostics);
                }
            }
            Action::InEra(_, inner) => remove_invalid(inner, diagnostics),
            Action::Add(part) => part.fields.retain(|(field, value)| {
                passes(check_field(field, value, statement.span), diagnostics)
            }),
            _ => {}
        }
        passes(check_statement(statement), diagnostics)
    });
}

/// Checks the value that a statement itself gives a field.
fn check_statement(statement: &Statement) -> Result<(), Diagnostic> {
    let span = statement.span;
    match &statement.action {
        Action::Set(field, value) => check_field(field, value, span),
        Action::TintLastWorn(hue) => check_field(&Field::Hue, hue, span),
        Action::Append(field, _) if field.value_type() == FieldType::Any => Ok(()),
        Action::Append(field, value) => check_field(field, &Value::List(vec![value.clone()]), span),
        _ => Ok(()),
    }
}

fn check_field(field: &Field, value: &Value, span: Span) -> Result<(), Diagnostic> {
    let value_type = field.value_type();
    // Nearly every value passes, and then needs no name.
    if value_type.admits(value) {
        return Ok(());
    }
    value_type.check(&field.to_string(), value, span)
}

fn remove_invalid_values(list: &mut ValueList, diagnostics: &mut Vec<Diagnostic>) {
    let field = match list.kind {
        Kind::Hues => Field::Hue,
        _ => Field::Name,
    };
    list.values
        .retain(|listed| passes(check_listed(listed, &field, list.span), diagnostics));
}

fn check_listed(listed: &ListedValue, field: &Field, span: Span) -> Result<(), Diagnostic> {
    check_field(field, &listed.value, span)?;
    match &listed.sex {
        Some(sex) if !Sex::NAMES.contains(&sex.as_str()) => {
            check_field(&Field::Sex, &Value::Text(sex.clone()), span)
        }
        _ => Ok(()),
    }
}
