//! A definition in a few lines: its values after inheritance, and what it drops.

use shardwright_content::{
    Content, Definition, DropOdds, Field, FieldType, Haul, Kind, Resolved, Roll, Slot, Span, Table,
    Target, Template, TooManySteps, Value,
};

use super::verbatim;
use crate::view::View;

/// A hover has little room. `show` has the rest.
const MOST_FIELDS: usize = 14;
const MOST_ROWS: usize = 8;

/// Its summary, as Markdown.
pub(super) fn of_definition(view: &View, definition: Definition) -> String {
    let content = view.content();
    let mut heading = format!("{} {}", definition.kind().noun(), definition.key());
    let mut lines = Vec::new();
    match definition {
        Definition::Template(template) => {
            if let Some(base) = content.base_of(template) {
                heading += &format!(", inherits from {}", base.key);
            }
            add_template(&mut lines, content, template);
        }
        Definition::Table(table) => add_table(&mut lines, content, table),
        Definition::Values(list) => {
            let values = list
                .values
                .iter()
                .map(|listed| words(&listed.value, FieldType::Any, None));
            add_section(
                &mut lines,
                "Values",
                values.map(|value| (value, String::new())),
                MOST_ROWS,
            );
        }
    }
    lines.splice(..0, [heading, place_of(view, definition.span())]);
    verbatim(&lines)
}

pub(super) fn place_of(view: &View, span: Span) -> String {
    match (view.content().file(span.file), view.content().line_of(span)) {
        (None, _) => "built in".to_owned(),
        (Some(file), 0) => view.root.shown(&file.path),
        (Some(file), line) => format!("{}:{line}", view.root.shown(&file.path)),
    }
}

/// Adds rows of a label and a value under a title, if there are any.
fn add_section(
    lines: &mut Vec<String>,
    title: &str,
    mut rows: impl Iterator<Item = (String, String)>,
    most: usize,
) {
    let shown: Vec<_> = rows.by_ref().take(most).collect();
    let Some(width) = shown.iter().map(|(label, _)| label.chars().count()).max() else {
        return;
    };
    lines.extend([String::new(), title.to_owned()]);
    for (label, value) in shown {
        lines.push(
            format!("  {label:width$}  {value}", width = width.min(30))
                .trim_end()
                .to_owned(),
        );
    }
    match rows.count() {
        0 => {}
        more => lines.push(format!("  and {more} more")),
    }
}

fn add_template(lines: &mut Vec<String>, content: &Content, template: &Template) {
    let resolved = content.resolve(template);
    let mut fields: Vec<_> = resolved.fields.iter().collect();
    // In the model's order, which has the looks and the stats before the skills and raw fields.
    fields.sort_by_key(|set| set.field);
    let rows = fields.iter().map(|set| {
        let value = words(&set.value, set.field.value_type(), Some(&resolved));
        (set.field.to_string(), value)
    });
    add_section(lines, "Fields", rows, MOST_FIELDS);
    if template.kind == Kind::Mobile && resolved.becomes.is_none() {
        add_drops(lines, DropOdds::new(content).of_death(template));
    }
    // The drops have what a creature wears and carries.
    let parts = resolved.parts.iter().map(|added| added.part);
    let parts = parts.filter(|part| {
        template.kind != Kind::Mobile || !(part.slot.is_held() || part.slot == Slot::Loot)
    });
    let rows = parts.map(|part| {
        (
            part.slot.name().to_owned(),
            with_amount(&part.target, part.amount.as_ref()),
        )
    });
    let becomes = resolved
        .becomes
        .map(|(target, _)| ("becomes".to_owned(), target.to_string()));
    add_section(lines, "Parts", becomes.into_iter().chain(rows), MOST_ROWS);
}

fn add_table(lines: &mut Vec<String>, content: &Content, table: &Table) {
    if matches!(table.kind, Kind::Loot | Kind::ItemList) {
        return add_drops(lines, DropOdds::new(content).of_roll(table));
    }
    let entries = table.entries.iter().zip(content.odds_in_percent(table));
    let rows = entries.map(|(entry, odds)| {
        let share = entry
            .trade
            .as_ref()
            .map_or(format!("{odds:.1}%"), |trade| trade.name().to_owned());
        (with_amount(&entry.target, entry.amount.as_ref()), share)
    });
    add_section(lines, "Entries", rows, MOST_ROWS);
}

fn add_drops(lines: &mut Vec<String>, haul: Result<Haul, TooManySteps>) {
    let haul = match haul {
        Ok(haul) => haul,
        Err(limit) => return lines.push(limit.to_string()),
    };
    let rows = haul.drops.iter().map(|drop| {
        let thing = if drop.is_gold() {
            "gold".to_owned()
        } else {
            drop.thing.to_string()
        };
        (
            thing,
            format!(
                "{:>5}%  mean {}",
                figure(100.0 * drop.chance),
                figure(drop.mean)
            ),
        )
    });
    add_section(lines, "Drops", rows, MOST_ROWS);
}

/// A number to three digits, or to all that stand before its point.
fn figure(number: f64) -> String {
    if number >= 100.0 {
        return format!("{number:.0}");
    }
    format!("{number:.2e}")
        .parse()
        .unwrap_or(number)
        .to_string()
}

fn with_amount(target: &Target, amount: Option<&Roll>) -> String {
    match amount {
        Some(amount) => format!("{} × {target}", roll_in_words(amount, FieldType::Any)),
        None => target.to_string(),
    }
}

fn roll_in_words(roll: &Roll, field_type: FieldType) -> String {
    let number = |number: i64| match field_type {
        FieldType::Graphic | FieldType::List(FieldType::Graphic) => format!("0x{number:04X}"),
        _ => number.to_string(),
    };
    let alternatives = roll
        .alternatives()
        .into_iter()
        .map(|roll| match roll.bounds() {
            (least, most) if least == most => number(least),
            (least, most) => format!("{}..{}", number(least), number(most)),
        });
    alternatives.collect::<Vec<_>>().join("|")
}

/// A value as `show` writes it. `siblings` has the fields that it can be the same as.
fn words(value: &Value, field_type: FieldType, siblings: Option<&Resolved>) -> String {
    let joined = |values: &[Value], separator: &str| {
        let each = values
            .iter()
            .map(|value| words(value, field_type, siblings));
        each.collect::<Vec<_>>().join(separator)
    };
    let same_as = |field: &Field| Some(words(siblings?.get(field)?, field_type, None));
    match value {
        Value::Number(roll) => roll_in_words(roll, field_type),
        Value::Decimal(number) => number.to_string(),
        Value::Text(text) => text.to_string(),
        Value::Flag(flag) => flag.to_string(),
        Value::List(values) => joined(values, ", "),
        Value::Choice(_) => joined(&value.alternatives(), "|"),
        Value::Draw(list) => format!("@{}", list.name),
        Value::Same(field) => same_as(field).unwrap_or_else(|| format!("as {field}")),
        Value::MatchHair => "as the hair".to_owned(),
        Value::Client => "the client's".to_owned(),
        Value::Unset => "unset".to_owned(),
    }
}
