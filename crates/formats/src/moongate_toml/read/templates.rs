//! `[[item]]` and `[[mobile]]`.

use shardwright_content::{
    Action, Field, Kind, Part, Records, Reference, Roll, Slot, Target, Template, Text, Value,
    Weighted, parse_integer, same_key,
};

use super::node::Node;
use crate::diagnostics::{Parsed, Recover};
use crate::moongate_toml::dice;
use crate::moongate_toml::keys::{self, EQUIPMENT, Group, LOOT, Shape, loot};

pub(super) fn read(kind: Kind, node: Node, records: &mut Records) -> Parsed<()> {
    let id = node.id()?;
    let mut template = Template {
        id: id.clone(),
        ..Template::new(kind, &id, node.span())
    };
    let (keys, groups) = keys::of(kind);
    if let Some(base) = node.get("base_id")
        && let Some(name) = base.str().or_report(records)
    {
        template.push(Action::Inherit(Reference::new(kind, name)), base.span());
    }
    if let Some(list) = node.get("name_list").filter(|_| kind == Kind::Mobile)
        && let Some(name) = list.str().or_report(records)
    {
        template.push(
            Action::Set(Field::Name, Value::Draw(Reference::new(Kind::Names, name))),
            list.span(),
        );
    }
    for (key, field, shape) in keys {
        if let Some(member) = node.get(key)
            && let Some(value) = value(member, *shape, records).or_report(records)
        {
            template.push(Action::Set(field.clone(), value), member.span());
        }
    }
    for group in groups {
        node.get(group.name)
            .into_iter()
            .for_each(|table| read_group(table, group, &mut template, records));
    }
    if let Some(tables) = node.get(LOOT) {
        read_parts(tables, LOOT, &mut template, records, |table, _| {
            Ok(loot(target(Kind::Loot, table)?, kind))
        });
    }
    if let Some(entries) = node.get(EQUIPMENT).filter(|_| kind == Kind::Mobile) {
        read_parts(entries, EQUIPMENT, &mut template, records, equipment);
    }
    let others = if kind == Kind::Mobile {
        &["id", "base_id", LOOT, EQUIPMENT, "name_list"][..]
    } else {
        &["id", "base_id", LOOT]
    };
    let known = || {
        keys.iter()
            .map(|key| key.0)
            .chain(groups.iter().map(|it| it.name))
            .chain(others.iter().copied())
    };
    for member in node
        .members()
        .filter(|member| known().all(|key| key != member.key))
    {
        member.report_unknown(known(), records);
        template.push(
            Action::Set(
                Field::Raw(member.key.into()),
                Value::Text(member.as_written()),
            ),
            member.span(),
        );
    }
    template.statements.shrink_to_fit();
    records.templates.push(template);
    Ok(())
}

fn read_group(table: Node, group: &Group, template: &mut Template, records: &mut Records) {
    for member in table
        .table()
        .or_report(records)
        .into_iter()
        .flat_map(Node::members)
    {
        let known = group.keys.iter().find(|key| same_key(key, member.key));
        if known.is_none() && !group.keys.is_empty() {
            member.report_unknown(group.keys.iter().copied(), records);
            let field = Field::Raw(format!("{}.{}", group.name, member.key).into());
            template.push(
                Action::Set(field, Value::Text(member.as_written())),
                member.span(),
            );
        } else if let Some(value) = value(member, group.shape, records).or_report(records) {
            let field =
                (group.field)(known.map_or_else(|| member.key.into(), |key| Text::new_static(key)));
            template.push(Action::Set(field, value), member.span());
        }
    }
}

fn read_parts(
    array: Node,
    label: &'static str,
    template: &mut Template,
    records: &mut Records,
    read: impl Fn(Node, &mut Records) -> Parsed<Part>,
) {
    template.push(Action::ClearLabelled(Text::new_static(label)), array.span());
    for entry in array.elements() {
        if let Some(part) = read(entry, records).or_report(records) {
            template.push(
                Action::Add(Box::new(Part {
                    label: Some(Text::new_static(label)),
                    ..part
                })),
                entry.span(),
            );
        }
    }
}

pub(super) fn target(kind: Kind, name: Node) -> Parsed<Target> {
    Ok(Target::Reference(Reference::new(kind, name.str()?)))
}

fn equipment(entry: Node, records: &mut Records) -> Parsed<Part> {
    entry.other_members(&["items", "hue", "gender"], &[], records);
    let items = entry.require("items")?;
    let option = |item| target(Kind::Item, item).map(|value| Weighted { weight: 1, value });
    let mut options: Vec<_> = items.elements().map(option).collect::<Parsed<_>>()?;
    let target = match options.len() {
        0 => return Err(items.expected("at least one item")),
        1 => options.remove(0).value,
        _ => Target::OneOf(options),
    };
    let mut part = Part::new(Slot::Worn, target);
    for (key, field, shape) in [
        ("hue", Field::Hue, keys::HUE),
        ("gender", Field::Sex, Shape::Word(&["male", "female"])),
    ] {
        part.fields.extend(
            entry
                .optional(key, |node| value(node, shape, records))?
                .map(|value| (field, value)),
        );
    }
    Ok(part)
}

fn value(node: Node, shape: Shape, records: &mut Records) -> Parsed<Value> {
    Ok(match shape {
        Shape::Text => Value::Text(node.text(records)?),
        Shape::Script if node.as_str() == Some("") => Value::Unset,
        Shape::Script => Value::text(node.str()?),
        Shape::Word(_) if node.str()?.starts_with("random_of:") => Value::text(node.str()?),
        Shape::Word(words) => {
            let word = words
                .iter()
                .find(|word| node.as_str().is_some_and(|written| same_key(word, written)));
            Value::text(
                *word.ok_or_else(|| node.expected(&format!("one of {}", words.join(", "))))?,
            )
        }
        Shape::Flag => Value::Flag(node.flag()?),
        Shape::Integer(min, max) => within(node, node.integer::<i64>()?.into(), min, max)?.into(),
        Shape::Stones | Shape::WholeStones => Value::Decimal(node.decimal()?),
        Shape::Range(min, max) => within(node, range(node)?, min, max)?.into(),
        Shape::Dice(min, max) => within(node, dice(node)?, min, max)?.into(),
        Shape::Skill => dice::in_tenths(within(node, dice(node)?, 0, keys::MOST_SKILL)?).into(),
        Shape::Graphics => {
            let option = |it: Node| {
                it.integer::<u16>().map(|it| Weighted {
                    weight: 1,
                    value: Value::number(it),
                })
            };
            let options: Vec<_> = node.elements().map(option).collect::<Parsed<_>>()?;
            if options.is_empty() {
                Value::number(0)
            } else {
                Value::choice(options)
            }
        }
    })
}

fn within(node: Node, roll: Roll, min: i64, max: i64) -> Parsed<Roll> {
    let (least, most) = roll.bounds();
    if min <= least && most <= max {
        Ok(roll)
    } else {
        Err(node.expected(&format!("from {min} to {max}")))
    }
}

/// An integer, or `"min-max"`.
pub(super) fn range(node: Node) -> Parsed<Roll> {
    let ends = |text: &str| {
        text.split_once('-')
            .and_then(|(min, max)| parse_integer(min).zip(parse_integer(max)))
    };
    match node.as_str().and_then(ends) {
        Some((min, max)) if min <= max => Ok(Roll::range(min, max)),
        _ => node
            .integer()
            .map(Roll::Fixed)
            .map_err(|_| node.expected("a number, or \"min-max\" with the least first")),
    }
}

fn dice(node: Node) -> Parsed<Roll> {
    let roll = node
        .integer()
        .ok()
        .map(Roll::Fixed)
        .or_else(|| dice::parse(node.as_str()?));
    roll.ok_or_else(|| node.expected("a number, or dice such as \"1d25+95\""))
}
