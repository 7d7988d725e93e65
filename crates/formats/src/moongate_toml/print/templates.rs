//! `[[item]]` and `[[mobile]]`.

use shardwright_content::{Action, Field, Kind, Part, Roll, Target, Template, Value};

use super::sheet::{Cell, Sheet};
use crate::moongate_toml::dice;
use crate::moongate_toml::keys::{
    self, EQUIPMENT, EQUIPMENT_KEYS, Form, Group, LOOT, Notation, RANDOM,
};

/// An `[[item]]` or a `[[mobile]]`.
///
/// The template has the statements that reading one gives: a base, values that their
/// [keys](super::TemplateKey) hold, and lists of loot and equipment that each start with a
/// clearing.
pub fn template(template: &Template) -> String {
    let name = if template.kind == Kind::Item {
        "item"
    } else {
        "mobile"
    };
    let (keys, groups) = keys::of(template.kind);
    let mut sheet = Sheet::of_entry(name);
    sheet.key("id", Cell::Text(template.id.clone()));
    if let Some(Action::Inherit(base)) = actions(template).next() {
        sheet.key("base_id", Cell::Text(base.name.clone()));
    }
    for (field, value) in values(template) {
        if let Value::Draw(list) = value {
            sheet.key("name_list", Cell::Text(list.name.clone()));
        } else if let Some(key) = keys.iter().find(|key| key.field == *field) {
            sheet.optional(key.name, cell(value, key.form));
        }
    }
    if let Some(loot) = own_list(template, LOOT) {
        let tables = loot.iter().flat_map(|part| ids(&part.target));
        sheet.key(LOOT, Cell::Array(tables.collect()));
    }
    // A key after a sub-table would belong to that table, so the empty list comes here.
    let equipment = own_list(template, EQUIPMENT);
    if equipment.as_ref().is_some_and(Vec::is_empty) {
        sheet.key(EQUIPMENT, Cell::Array(Vec::new()));
    }
    for group in groups {
        write_group(template, name, group, &mut sheet);
    }
    for part in equipment.unwrap_or_default() {
        sheet.entry("mobile.equipment");
        sheet.key("items", Cell::Array(ids(&part.target)));
        for (field, value) in &part.fields {
            if let Some(key) = EQUIPMENT_KEYS.iter().find(|key| key.field == *field) {
                sheet.optional(key.name, cell(value, key.form));
            }
        }
    }
    sheet.into_text()
}

/// Writes a sub-table such as `[mobile.skills]`, unless it would be empty.
fn write_group(template: &Template, entry_name: &str, group: &Group, sheet: &mut Sheet) {
    let mut is_started = false;
    for (field, value) in values(template) {
        let (_, Some(key)) = field.name() else {
            continue;
        };
        if (group.field)(key.into()) != *field {
            continue;
        }
        if !is_started {
            sheet.table(&format!("{entry_name}.{}", group.name));
            is_started = true;
        }
        sheet.optional(key, cell(value, group.form));
    }
}

fn actions(template: &Template) -> impl Iterator<Item = &Action> {
    template
        .statements
        .iter()
        .map(|statement| &statement.action)
}

fn values(template: &Template) -> impl Iterator<Item = (&Field, &Value)> {
    actions(template).filter_map(|action| match action {
        Action::Set(field, value) => Some((field, value)),
        _ => None,
    })
}

/// The parts with a label; none if the template leaves that list to its base.
fn own_list<'t>(template: &'t Template, label: &str) -> Option<Vec<&'t Part>> {
    let mut parts = None;
    for action in actions(template) {
        match (action, &mut parts) {
            (Action::ClearLabelled(cleared), _) if cleared == label => parts = Some(Vec::new()),
            (Action::Add(part), Some(parts)) if part.label.as_deref() == Some(label) => {
                parts.push(&**part)
            }
            _ => {}
        }
    }
    parts
}

fn ids(target: &Target) -> Vec<Cell> {
    let mut ids = Vec::new();
    target.for_each_leaf(&mut |leaf| ids.push(Cell::text(leaf.to_string())));
    ids
}

fn cell(value: &Value, form: Form) -> Option<Cell> {
    match (form.notation, value) {
        (Notation::Gender, Value::Choice(_)) => Some(Cell::text(RANDOM)),
        (Notation::OneOf, Value::Choice(options)) => {
            let graphics = options
                .iter()
                .filter_map(|option| option.value.as_integer());
            Some(Cell::Array(graphics.map(Cell::Integer).collect()))
        }
        (Notation::OneOf, _) => match value.as_integer() {
            None | Some(0) => Some(Cell::Array(Vec::new())),
            Some(graphic) => Some(Cell::Array(vec![Cell::Integer(graphic)])),
        },
        (Notation::Dice, Value::Number(roll)) => dice_cell(roll),
        (Notation::Points, Value::Number(roll)) => dice_cell(&dice::in_points(roll)),
        (Notation::Whole, Value::Decimal(stones)) => Some(Cell::Integer(*stones as i64)),
        (_, Value::Number(roll)) => Some(Cell::range(roll.bounds())),
        (_, Value::Decimal(number)) => Some(Cell::Decimal(*number)),
        (_, Value::Flag(flag)) => Some(Cell::Flag(*flag)),
        (_, Value::Text(text)) => Some(Cell::Text(text.clone())),
        _ => None,
    }
}

fn dice_cell(roll: &Roll) -> Option<Cell> {
    match roll.fixed() {
        Some(number) => Some(Cell::Integer(number)),
        None => dice::text(roll).map(Cell::text),
    }
}
