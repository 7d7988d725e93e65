//! `[[item]]` and `[[mobile]]`.

use shardwright_content::{
    Action, Field, Kind, Part, Records, Reference, Slot, Statement, Target, Template, Text, Value,
    Weighted, same_key,
};

use super::values::{field_value, target};
use crate::diagnostics::{Parsed, Recover};
use crate::moongate_toml::keys::{self, EQUIPMENT, EQUIPMENT_KEYS, Form, Group, LOOT};
use crate::syntax::toml::Toml;

pub(super) const BASE: &str = "base_id";
pub(super) const NAME_LIST: &str = "name_list";

/// Reads a template. Its statements are in the order of the tables of keys, whatever that of the
/// file.
pub(super) fn read(kind: Kind, id: Text, entry: Toml, records: &mut Records) {
    let mut reader = TemplateReader {
        entry,
        kind,
        statements: Vec::new(),
        records,
    };
    reader.read_base();
    if kind == Kind::Mobile {
        reader.read_name_list();
    }
    reader.read_fields();
    reader.read_list(LOOT, |table, _| {
        Ok(keys::loot(target(Kind::Loot, table)?, kind))
    });
    if kind == Kind::Mobile {
        reader.read_list(EQUIPMENT, equipment);
    }
    reader.keep_unknown_keys();

    let mut statements = reader.statements;
    statements.shrink_to_fit();
    records.templates.push(Template {
        kind,
        key: id.clone(),
        id,
        aliases: Vec::new(),
        statements: statements.into(),
        span: entry.span(),
    });
}

struct TemplateReader<'a, 'r> {
    entry: Toml<'a>,
    kind: Kind,
    statements: Vec<Statement>,
    records: &'r mut Records,
}

impl TemplateReader<'_, '_> {
    fn push(&mut self, action: Action, node: Toml) {
        let span = node.span();
        self.statements.push(Statement { action, span });
    }

    fn read_base(&mut self) {
        if let Some(base) = self.entry.get(BASE)
            && let Some(name) = base.str().or_report(self.records)
        {
            self.push(Action::Inherit(Reference::new(self.kind, name)), base);
        }
    }

    /// This comes before `name`, which therefore wins if a mobile has both.
    fn read_name_list(&mut self) {
        if let Some(list) = self.entry.get(NAME_LIST)
            && let Some(name) = list.str().or_report(self.records)
        {
            let draw = Value::Draw(Reference::new(Kind::Names, name));
            self.push(Action::Set(Field::Name, draw), list);
        }
    }

    fn read_fields(&mut self) {
        let (keys, groups) = keys::of(self.kind);
        for key in keys {
            if let Some(node) = self.entry.get(key.name) {
                self.set(key.field.clone(), key.form, node);
            }
        }
        for group in groups {
            if let Some(node) = self.entry.get(group.name)
                && let Some(table) = node.table().or_report(self.records)
            {
                self.read_group(table, group);
            }
        }
    }

    fn read_group(&mut self, table: Toml, group: &Group) {
        let known = group.keys();
        for member in table.members() {
            if known.is_empty() {
                self.set((group.field)(member.key.into()), group.form, member);
            } else if let Some(key) = known.iter().find(|key| same_key(key, member.key)) {
                self.set((group.field)(Text::new_static(key)), group.form, member);
            } else {
                self.records
                    .report(member.unknown_key(known.iter().copied()));
                self.keep_raw(format!("{}.{}", group.name, member.key).into(), member);
            }
        }
    }

    fn set(&mut self, field: Field, form: Form, node: Toml) {
        if let Some(value) = field_value(node, form, self.records).or_report(self.records) {
            self.push(Action::Set(field, value), node);
        }
    }

    /// Reads a list of parts, which replaces the same list of the base.
    fn read_list(&mut self, key: &'static str, read: impl Fn(Toml, &mut Records) -> Parsed<Part>) {
        let Some(list) = self.entry.get(key) else {
            return;
        };
        let label = Text::new_static(key);
        self.push(Action::ClearLabelled(label.clone()), list);
        for element in list.elements() {
            if let Some(mut part) = read(element, self.records).or_report(self.records) {
                part.label = Some(label.clone());
                self.push(Action::Add(Box::new(part)), element);
            }
        }
    }

    fn keep_unknown_keys(&mut self) {
        for member in self.entry.members() {
            if !known_keys(self.kind).any(|key| key == member.key) {
                self.records
                    .report(member.unknown_key(known_keys(self.kind)));
                self.keep_raw(member.key.into(), member);
            }
        }
    }

    fn keep_raw(&mut self, name: Text, node: Toml) {
        let value = Value::Text(node.as_written());
        self.push(Action::Set(Field::Raw(name), value), node);
    }
}

fn known_keys(kind: Kind) -> impl Iterator<Item = &'static str> {
    let (keys, groups) = keys::of(kind);
    let others: &[&str] = match kind {
        Kind::Mobile => &["id", BASE, LOOT, EQUIPMENT, NAME_LIST],
        _ => &["id", BASE, LOOT],
    };
    let keys = keys.iter().map(|key| key.name);
    keys.chain(groups.iter().map(|group| group.name))
        .chain(others.iter().copied())
}

fn equipment(entry: Toml, records: &mut Records) -> Parsed<Part> {
    entry.report_unknown_keys(&["items", "hue", "gender"], records);
    let items = entry.require("items")?;
    let mut options = Vec::new();
    for item in items.elements() {
        options.push(Weighted::even(target(Kind::Item, item)?));
    }
    let target = match options.len() {
        0 => return Err(items.expected("at least one item")),
        1 => options.remove(0).value,
        _ => Target::OneOf(options),
    };
    let mut part = Part::new(Slot::Worn, target);
    for key in &EQUIPMENT_KEYS {
        if let Some(node) = entry.get(key.name)
            && let Some(value) = field_value(node, key.form, records).or_report(records)
        {
            part.fields.push((key.field.clone(), value));
        }
    }
    Ok(part)
}
