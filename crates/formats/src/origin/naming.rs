//! The names of a template's instances, and the aliases that find the template.

use shardwright_content::{
    Action, Diagnostic, Field, Kind, Records, Reference, Sex, Statement, Text, Value, codes,
    same_key,
};

use super::arguments::Arguments;
use super::bank::Known;
use super::draft::{BankTemplate, Draft, NameDraw};
use super::ids::{Rating, unrated_label};
use super::name_lists::list_key;
use crate::diagnostics::Parsed;

/// The element `name`: the number of a list, or else the name itself.
pub(super) fn name(draft: &mut Draft, arguments: &mut Arguments) -> Parsed<()> {
    let is_one_number = arguments.next_is_number() && !arguments.element.arguments.contains(' ');
    if is_one_number || arguments.is_at_end() {
        let list = arguments.integer("the number of a name list")?;
        let statement = draft.statements.len();
        draft.name_draws.push(NameDraw { list, statement });
        let reference = Reference::literal(Kind::Names, list_key(list));
        draft.set(Field::Name, Value::Draw(reference));
    } else {
        let name = arguments.rest_as_text();
        let message = format!("`{name}` is no name list, and is read as the name itself");
        arguments.warn(codes::LITERAL_NAME, message);
        draft.set(Field::Name, Value::Text(name));
    }
    Ok(())
}

/// Gives every template its aliases, and a name that its instances can have.
pub(super) fn name_templates(
    templates: &mut [BankTemplate],
    known: &mut Known,
    records: &mut Records,
) {
    if known.name_lists.is_none() {
        report_missing_file(templates, records);
    }
    for read in &*templates {
        match read.template.own_value(&Field::Sex) {
            Some(sex) => known.sexes.insert(read.written.number, sex.clone()),
            None => known.sexes.remove(&read.written.number),
        };
    }
    for read in templates {
        let fallback = fallback_name(read, known);
        replace_empty_draws(read, fallback.as_ref(), known, records);
        let template = &mut read.template;
        if let Some(name) = fallback
            && template.kind != Kind::Overlay
            && template.own_value(&Field::Name).is_none()
        {
            // It goes first, so that an overlay's name replaces it.
            let action = Action::Set(Field::Name, name);
            let span = template.span;
            template.statements.insert(0, Statement { action, span });
        }
        read.template.aliases = aliases(read, known);
    }
}

fn report_missing_file(templates: &[BankTemplate], records: &mut Records) {
    let first_draw = templates.iter().find_map(|read| {
        let draw = read.name_draws.first()?;
        Some(read.template.statements[draw.statement].span)
    });
    if let Some(span) = first_draw {
        let message = "there is no `namestable.dat`, so labels stand in for names";
        let diagnostic = Diagnostic::new(codes::NO_NAME, span, message);
        records.report(diagnostic.with_hint("put `namestable.dat` beside the table"));
    }
}

/// What an instance is called when nothing else names it.
fn fallback_name(read: &BankTemplate, known: &Known) -> Option<Value> {
    if let Some(text) = read.template.own_value(&Field::Param("lookAtText".into())) {
        return Some(text.clone());
    }
    let label = unrated_label(read.written, &known.rating_words)?;
    (read.template.kind == Kind::Mobile).then(|| Value::text(label))
}

/// The sexes that its instances can have: by its own `sex`, else by that of its last overlay.
fn possible_sexes(read: &BankTemplate, known: &Known) -> Vec<Sex> {
    let sex = std::iter::once(&read.written.number)
        .chain(read.overlays.iter().rev())
        .find_map(|number| known.sexes.get(number));
    match sex {
        Some(sex) => sex.alternatives().iter().filter_map(Sex::of).collect(),
        // An overlay has the sex of its host, which is not known here.
        None if read.template.kind == Kind::Overlay => Vec::new(),
        None => vec![Sex::Other],
    }
}

/// Where a list could leave an instance without a name, the fallback takes its place.
fn replace_empty_draws(
    read: &mut BankTemplate,
    fallback: Option<&Value>,
    known: &Known,
    records: &mut Records,
) {
    let lists = known.name_lists.as_ref();
    let sexes = possible_sexes(read, known);
    for &NameDraw { list, statement } in &read.name_draws {
        let message = match lists.and_then(|lists| lists.get(&list)) {
            None => format!("there is no name list {list}"),
            Some(names) => match sexes.iter().find(|sex| !names.sexes.contains(sex)) {
                Some(sex) => format!("name list {list} has no name for the sex `{sex}`"),
                None => continue,
            },
        };
        let statement = &mut read.template.statements[statement];
        // That the whole file is missing has been said once.
        if lists.is_some() {
            records.report(Diagnostic::new(codes::NO_NAME, statement.span, message));
        }
        let name = fallback.cloned().unwrap_or(Value::Unset);
        statement.action = Action::Set(Field::Name, name);
    }
}

/// The label, with and without a rating; the job; and the name, if all instances have the same.
fn aliases(read: &BankTemplate, known: &Known) -> Vec<Text> {
    let template = &read.template;
    let last_list = read.name_draws.last().map(|draw| draw.list);
    let only_name =
        last_list.and_then(|list| known.name_lists.as_ref()?.get(&list)?.only_name.as_ref());
    let name = only_name.or_else(|| template.own_value(&Field::Name));
    let candidates = [
        read.written.label.as_deref(),
        Rating::of_creature(read.written).map(|rating| rating.name),
        template.own_value(&Field::Title).and_then(without_article),
        name.and_then(without_article),
    ];

    let mut aliases: Vec<Text> = Vec::new();
    for alias in candidates.into_iter().flatten() {
        let is_taken =
            same_key(&template.id, alias) || aliases.iter().any(|taken| same_key(taken, alias));
        if alias.contains(char::is_alphabetic) && !is_taken {
            aliases.push(alias.into());
        }
    }
    aliases
}

fn without_article(name: &Value) -> Option<&str> {
    let name = name.as_text()?.as_str();
    let noun = name.strip_prefix("a ").or_else(|| name.strip_prefix("an "));
    Some(noun.unwrap_or(name))
}
