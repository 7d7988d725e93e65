//! The facts of templates, tables and lists.

use std::collections::BTreeMap;
use std::path::Path;

use shardwright_content::{
    Content, Definition, Entry, Field, Format, Kind, Resolved, ResolvedPart, Roll, Slot, Span,
    Table, TableMode, Target, Template, Text, Value, ValueList,
};

use crate::sheet::{Fact, Sheet, hash_of, hash_of_all};
use crate::{FieldChange, Reading, words};

/// A template with more variants than this is compared only as a whole.
const MOST_VARIANTS: usize = 64;

pub(super) fn of(definition: Definition, content: &Content) -> Sheet {
    match definition {
        Definition::Template(template) => {
            of_template(template, &content.resolve(template), content)
        }
        Definition::Table(table) => of_table(table, content),
        Definition::Values(list) => of_list(list, content),
    }
}

fn of_template(template: &Template, resolved: &Resolved, content: &Content) -> Sheet {
    let mut sheet = Sheet::default();
    let mut add = |mut fact: Fact, owner: &Template, span| {
        fact.via = base_name(template, owner, span, content);
        sheet.add(fact);
    };
    for own in &resolved.fields {
        if *own.value != Value::Client {
            let words = words::value(content, own.field, &own.value);
            let fact = Fact::new(own.field.to_string(), words, own.span);
            add(
                fact.with_value(own.value.clone().into_owned()),
                own.owner,
                own.span,
            );
        }
    }
    for part in &resolved.parts {
        add(of_part(part, content), part.owner, part.span);
    }
    if let Some((target, span)) = resolved.becomes {
        let (head, details) = words::target(content, target);
        add(
            Fact::new("becomes", head, span).with_details(details),
            template,
            span,
        );
    }
    for &(code, span) in &resolved.not_understood {
        let packed: String = code.replace("this.", "").split_whitespace().collect();
        let spaced = code.split_whitespace().collect::<Vec<_>>().join(" ");
        let fact = Fact::new("code", spaced, span).compared_as(hash_of(packed));
        add(fact, template, span);
    }
    sheet
}

/// The name of the base that a template has a line from, unless the line is its own.
fn base_name(template: &Template, owner: &Template, span: Span, content: &Content) -> Option<Text> {
    if !std::ptr::eq(template, owner) {
        return Some(words::name_of(Definition::Template(owner)).clone());
    }
    // A script's template has its base classes' lines as its own. Their files name them.
    let is_elsewhere = span.file != template.span.file || span.start < template.span.start;
    if !is_elsewhere || content.format_of(span) != Some(Format::CSharp) {
        return None;
    }
    let file = Path::new(content.file(span.file)?.relative.as_str());
    Some(file.file_stem()?.to_string_lossy().into())
}

fn with_amount(amount: Option<&Roll>, name: String) -> String {
    match amount.filter(|amount| amount.fixed() != Some(1)) {
        Some(amount) => format!("{} × {name}", words::roll(amount)),
        None => name,
    }
}

fn of_part(resolved: &ResolvedPart, content: &Content) -> Fact {
    let part = resolved.part;
    let (name, mut details) = words::target(content, &part.target);
    let chance = resolved.share * part.chance.unwrap_or(1.0).min(1.0);
    if words::figure(chance) < 1.0 {
        details.push(words::percent(chance));
    }
    if let Slot::Beside(offset) | Slot::Component(offset) = &part.slot {
        details.push(format!("at {offset}"));
    }
    let own = part.fields.iter().map(|(field, value)| (field, value));
    let tint = resolved.tint.map(|hue| (&Field::Hue, hue));
    // The last value of each field counts.
    let fields: BTreeMap<_, _> = own.chain(tint).collect();
    for (field, value) in fields {
        details.push(format!("{field} {}", words::value(content, field, value)));
    }
    if part.required {
        details.push("required".to_owned());
    }
    let head = with_amount(part.amount.as_ref(), name);
    Fact::new(part.slot.name(), head, resolved.span).with_details(details)
}

/// For two templates with the same facts: whether those go together in other variants, as when the
/// skirt has passed from the women to the men.
pub(super) fn change_of_variants(
    (old, before): (&Template, &Content),
    (new, after): (&Template, &Content),
) -> Option<FieldChange> {
    let old_variants = variants(old, before)?;
    let new_variants = variants(new, after)?;
    // Another number of them comes of a choice that is written as a value instead.
    if old_variants.len() != new_variants.len() {
        return None;
    }
    let first_only_in = |variants: &[String], others: &[String], span| {
        let only = variants.iter().find(|variant| !others.contains(variant))?;
        Some(Reading::new(only.clone(), span))
    };
    let gone = first_only_in(&old_variants, &new_variants, old.span)?;
    let come = first_only_in(&new_variants, &old_variants, new.span)?;
    Some(FieldChange::new("variants", Some(gone), Some(come)))
}

/// What sets each variant apart, in words; none if there are too many to tell.
fn variants(template: &Template, content: &Content) -> Option<Vec<String>> {
    let variants = content.variants(template, MOST_VARIANTS);
    // Which choices stay open would depend on their order.
    if variants.len() != content.variants(template, 8 * MOST_VARIANTS).len() {
        return None;
    }
    let in_words = |variant: &Resolved| -> Vec<String> {
        let facts = of_template(template, variant, content).0.into_iter();
        let facts = facts.filter(|fact| fact.field != "code");
        facts
            .map(|fact| format!("{} {}", fact.field, fact.words()))
            .collect()
    };
    let common = in_words(&content.resolve(template));
    let apart = variants.iter().map(|(_, variant)| {
        let mut facts = in_words(variant);
        facts.retain(|fact| !common.contains(fact));
        facts.sort();
        facts.join(", ")
    });
    Some(apart.collect())
}

fn of_table(table: &Table, content: &Content) -> Sheet {
    let mut sheet = Sheet::default();
    let picks = match table.mode {
        TableMode::Pick(picks) => Fact::number("picks", picks, table.span),
        TableMode::Each => Fact::new("picks", "each", table.span),
    };
    sheet.add(picks);
    sheet.add_properties(&table.properties, table.span);

    let odds = content.odds_in_percent(table).into_iter();
    let in_percent = table.entries.iter().zip(odds).map(|(entry, percent)| {
        let fact = of_entry(entry, table, words::percent(percent / 100.0), content);
        (fact.field.clone(), fact.words())
    });
    let whole = hash_of_all(in_percent);
    for entry in &table.entries {
        let chance = entry.chance.filter(|&chance| chance < 1.0);
        let mut odds = Vec::from_iter(chance.map(words::percent));
        match (table.mode, entry.weight) {
            (TableMode::Each, _) => {}
            (_, None) if is_table(entry, content) => odds.push("with its weights".to_owned()),
            (_, weight) => odds.push(format!("weight {}", weight.unwrap_or(1))),
        }
        sheet.add(of_entry(entry, table, odds.join(", "), content).with_equivalent(whole));
    }
    sheet
}

fn is_table(entry: &Entry, content: &Content) -> bool {
    matches!(&entry.target, Target::Reference(name) if content.table(name).is_some())
}

fn of_entry(entry: &Entry, table: &Table, odds: String, content: &Content) -> Fact {
    let verb = entry.trade.as_ref().map_or("gives", Slot::name);
    let (name, mut details) = words::target(content, &entry.target);
    // A pick has no name of its own, and its options are details.
    let (field, head) = if details.is_empty() {
        (format!("{verb}.{name}"), String::new())
    } else {
        (verb.to_owned(), name)
    };
    if !odds.is_empty() {
        details.push(odds);
    }
    if let Some(amount) = entry
        .amount
        .as_ref()
        .filter(|amount| amount.fixed() != Some(1))
    {
        let noun = if table.kind == Kind::Shop {
            "stock"
        } else {
            "amount"
        };
        details.push(format!("{noun} {}", words::roll(amount)));
    }
    details.extend(words::properties(&entry.properties));
    if details.is_empty() {
        details.push("always".to_owned());
    }
    Fact::new(field, head, entry.span).with_details(details)
}

fn of_list(list: &ValueList, content: &Content) -> Sheet {
    let field = if list.kind == Kind::Hues {
        Field::Hue
    } else {
        Field::Name
    };
    let facts = list.values.iter().map(|listed| {
        let words = words::value(content, &field, &listed.value);
        let sex = listed.sex.iter().map(ToString::to_string);
        Fact::new("values", words, list.span).with_details(sex.collect())
    });
    Sheet(facts.collect())
}
