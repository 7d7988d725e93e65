//! Texts with bytes that could not be decoded. The readers report them, and here they are taken out,
//! so that none reaches a world or an export.

use std::sync::Arc;

use shardwright_content::{
    Action, ContentSettings, Cure, Diagnostic, Object, Properties, Records, Role, Span, SpawnRule,
    Statement, Subject, Target, Value, codes,
};
use shardwright_text::SourceText;

/// Says why each garbled text is so, and removes it. Where it is all that an entry says, the entry
/// goes too.
pub(super) fn remove(settings: &ContentSettings, records: &mut Records) {
    let mut has_any = false;
    let mut last_file = None;
    for diagnostic in &mut records.diagnostics {
        if diagnostic.code != codes::BAD_ENCODING {
            continue;
        }
        has_any = true;
        let file = settings.file(diagnostic.span.file);
        let Some(text) = file.and_then(|file| file.text.as_deref()) else {
            continue;
        };
        // Decoding a file again takes as long as the file is, so it is done once for each.
        let cause = match last_file {
            Some((file, cause)) if file == diagnostic.span.file => cause,
            _ => Cause::in_text(text),
        };
        last_file = Some((diagnostic.span.file, cause));
        *diagnostic = cause.explained(diagnostic.span, text);
    }
    if has_any {
        remove_from_definitions(records);
        remove_from_places(records);
    }
}

#[derive(Clone, Copy)]
enum Cause {
    OtherEncoding,
    /// An editor has opened the file in the wrong encoding, and saved what it showed.
    SavedGarbled,
}

impl Cause {
    fn in_text(text: &SourceText) -> Cause {
        let bytes = text.bytes();
        match text.encoding().decode(&bytes) {
            (_, _, true) => Cause::OtherEncoding,
            (_, _, false) => Cause::SavedGarbled,
        }
    }

    fn explained(self, span: Span, text: &SourceText) -> Diagnostic {
        let report = |message| Diagnostic::new(codes::BAD_ENCODING, span, message);
        match self {
            Cause::OtherEncoding => report(format!(
                "this text is garbled and left out, because its file is not saved as {}",
                text.encoding().name()
            ))
            .with_remedy(Cure::Recode.surely()),
            Cause::SavedGarbled => report(
                "this text is left out, because it was garbled when its file was saved".into(),
            )
            .with_hint("type the letters again that show as `\u{FFFD}`"),
        }
    }
}

fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

fn remove_from_definitions(records: &mut Records) {
    for template in &mut records.templates {
        // Changing shared statements copies them, so the usual template is only looked at.
        if has_garbled_value(&template.statements) {
            clean_statements(&mut template.statements);
        }
    }
    for list in &mut records.value_lists {
        list.values
            .retain_mut(|listed| clean_value(&mut listed.value));
    }
}

fn has_garbled_value(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| match &statement.action {
        Action::Set(_, value) | Action::Append(_, value) => is_garbled_value(value),
        Action::Choose(arms) => arms.iter().any(|arm| has_garbled_value(&arm.value)),
        Action::InEra(_, inner) => has_garbled_value(inner),
        Action::Add(part) => part.fields.iter().any(|(_, value)| is_garbled_value(value)),
        _ => false,
    })
}

fn is_garbled_value(value: &Value) -> bool {
    match value {
        Value::Text(text) => is_garbled(text),
        Value::List(values) => values.iter().any(is_garbled_value),
        Value::Choice(options) => options.iter().any(|option| is_garbled_value(&option.value)),
        _ => false,
    }
}

fn clean_statements(statements: &mut Vec<Statement>) {
    statements.retain_mut(|statement| {
        match &mut statement.action {
            Action::Set(_, value) | Action::Append(_, value) => return clean_value(value),
            Action::Choose(arms) => {
                for arm in arms {
                    clean_statements(&mut arm.value);
                }
            }
            Action::InEra(_, inner) => clean_statements(inner),
            Action::Add(part) => part.fields.retain_mut(|(_, value)| clean_value(value)),
            _ => {}
        }
        true
    });
}

/// Says whether anything is left of the value.
fn clean_value(value: &mut Value) -> bool {
    match value {
        Value::List(values) => {
            values.retain_mut(clean_value);
            true
        }
        Value::Choice(options) => {
            options.retain_mut(|option| clean_value(&mut option.value));
            !options.is_empty()
        }
        _ => !is_garbled_value(value),
    }
}

fn remove_from_places(records: &mut Records) {
    // The placements of a block follow each other, and go on sharing their object.
    let placements = records
        .decorations
        .chunk_by_mut(|one, next| Arc::ptr_eq(&one.object, &next.object));
    for block in placements {
        let cleaned = cleaned_object(&block[0].object);
        if cleaned != *block[0].object {
            let cleaned = Arc::new(cleaned);
            for placement in block {
                placement.object = Arc::clone(&cleaned);
            }
        }
    }
    for spawner in &mut records.spawners {
        clean_rule(&mut spawner.rule);
    }
    for region in &mut records.regions {
        region.name.take_if(|name| is_garbled(name));
        clean_properties(&mut region.properties);
    }

    let signs = records.signs.extract_if(.., |sign| is_garbled(&sign.text));
    let mut lost: Vec<_> = signs.map(|sign| (Subject::Signs, sign.span)).collect();
    let locations = records.locations.extract_if(.., |location| {
        is_garbled(&location.name) || location.categories.iter().any(|name| is_garbled(name))
    });
    lost.extend(locations.map(|location| (Subject::Locations, location.span)));
    for (subject, span) in lost {
        records.leave_out(subject, "unreadable", span);
    }
}

fn cleaned_object(object: &Object) -> Object {
    let mut object = object.clone();
    object.name.take_if(|name| is_garbled(name));
    clean_properties(&mut object.properties);
    if let Role::Spawner(rule) = &mut object.role {
        clean_rule(rule);
    }
    object
}

fn clean_rule(rule: &mut SpawnRule) {
    if is_garbled(&rule.name) {
        rule.name = SpawnRule::default().name;
    }
    clean_properties(&mut rule.properties);
    for pool in &mut rule.pools {
        pool.entries
            .retain(|entry| !matches!(&entry.target, Target::Named(name) if is_garbled(name)));
        for entry in &mut pool.entries {
            clean_properties(&mut entry.properties);
        }
    }
}

fn clean_properties(properties: &mut Properties) {
    properties.retain(|(_, value)| !is_garbled(value));
}
