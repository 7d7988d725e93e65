//! Spawn containers, such as treasure chests: items that hold every line of their `spawnobjlist`.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Action, Field, Kind, Part, Records, Slot, Span, TableMode, Target, Template, Text, Value,
    parse_integer,
};

use super::template::{named, with_bases};
use crate::reader::Context;

const LIST: &str = "spawnobjlist";

/// Gives each spawn container its contents. Only the item's type, which it may inherit, tells it from a spawner.
pub(super) fn fill(records: &mut Records, context: &Context) {
    let items = records
        .templates
        .iter()
        .enumerate()
        .filter(|(_, template)| template.kind == Kind::Item);
    let mut containers: Vec<(usize, (Text, Span))> = items
        .filter_map(|(at, it)| Some((at, own_list(it)?)))
        .collect();
    let family = family(
        containers
            .iter()
            .map(|(at, _)| &records.templates[*at])
            .collect(),
        records,
    );
    let content = with_bases(family, context);
    let mut kinds = content.templates.iter().map(|item| {
        content
            .resolve(item)
            .get(&Field::Raw("type".into()))
            .and_then(|kind| parse_integer(kind.as_text()?))
    });
    containers.retain(|_| matches!(kinds.next(), Some(Some(63..=65))));

    let picked = picked_lists(records);
    let lists = records
        .tables
        .iter()
        .enumerate()
        .filter(|(_, table)| table.kind == Kind::ItemList);
    let mut lists: FxHashMap<String, usize> = lists
        .map(|(at, list)| (list.key.to_ascii_lowercase(), at))
        .collect();
    for (item, (mut name, span)) in containers {
        let key = name.to_ascii_lowercase();
        let is_picked = picked.contains(&key);
        if let Some(list) = lists.remove(&key) {
            // A list that something else picks one entry of needs a twin.
            if is_picked {
                let mut twin = records.tables[list].clone();
                (twin.id, twin.key, twin.mode) =
                    (whole(&twin.id), whole(&twin.key), TableMode::Each);
                records.tables.push(twin);
            } else {
                records.tables[list].mode = TableMode::Each;
            }
        }
        if is_picked {
            name = whole(&name);
        }
        let contents = Part {
            label: Some(LIST.into()),
            ..Part::new(Slot::Inside, named(Kind::ItemList, &name))
        };
        records.templates[item].push(Action::ClearLabelled(LIST.into()), span);
        records.templates[item].push(Action::Add(Box::new(contents)), span);
    }
}

fn whole(list: &str) -> Text {
    [list, "_whole"].into_iter().collect()
}

fn own_list(item: &Template) -> Option<(Text, Span)> {
    item.statements
        .iter()
        .rev()
        .find_map(|statement| match &statement.action {
            Action::Set(Field::Raw(tag), Value::Text(list)) if tag == LIST => {
                Some((list.clone(), statement.span))
            }
            _ => None,
        })
}

/// Copies of some items, followed by copies of all that they inherit from.
fn family<'r>(mut members: Vec<&'r Template>, records: &'r Records) -> Vec<Template> {
    let items = records
        .templates
        .iter()
        .filter(|template| template.kind == Kind::Item);
    let mut others: FxHashMap<String, &Template> = items
        .map(|item| (item.key.to_ascii_lowercase(), item))
        .collect();
    members
        .iter()
        .for_each(|member| _ = others.remove(&member.key.to_ascii_lowercase()));
    let mut next = 0;
    while let Some(&member) = members.get(next) {
        member.for_each_statement(&mut |statement| {
            if let Action::Inherit(base) = &statement.action {
                members.extend(others.remove(&base.name.to_ascii_lowercase()));
            }
        });
        next += 1;
    }
    members.into_iter().cloned().collect()
}

/// The item lists of which something makes one entry.
fn picked_lists(records: &Records) -> FxHashSet<String> {
    let statements = records
        .templates
        .iter()
        .flat_map(|template| &template.statements);
    let redirects = statements.filter_map(|it| {
        if let Action::Become(list) = &it.action {
            Some(list)
        } else {
            None
        }
    });
    let nested = records
        .tables
        .iter()
        .flat_map(|table| &table.entries)
        .map(|entry| &entry.target);
    let spawned = records
        .spawners
        .iter()
        .flat_map(|spawner| spawner.rule.entries())
        .map(|entry| &entry.target);
    let name = |target: &Target| match target {
        Target::Reference(list) if list.kind == Kind::ItemList => {
            Some(list.name.to_ascii_lowercase())
        }
        _ => None,
    };
    redirects
        .chain(nested)
        .chain(spawned)
        .filter_map(name)
        .collect()
}
