//! Spawn containers, such as treasure chests: items that hold every line of their `spawnobjlist`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Action, Field, Kind, Part, Records, Slot, Span, TableMode, Target, Template, Text,
    parse_integer,
};

use super::line::lower_case;
use super::link::Inheritance;
use super::template::named;
use crate::reader::Linked;

const LIST_TAG: &str = "spawnobjlist";

/// The server's item types for a spawn container. With any other the tag makes a spawner.
const CONTAINER_TYPES: RangeInclusive<i64> = 63..=65;

/// Where a template or a table is among the pieces.
#[derive(Clone, Copy)]
struct Position {
    piece: usize,
    index: usize,
}

/// An item that names a list in its own lines.
struct ListUser {
    position: Position,
    item_span: Span,
    list: Text,
    list_span: Span,
}

/// Gives each spawn container among the items its contents. Only the pieces that change are copied.
pub(super) fn fill(
    pieces: &mut Vec<Linked>,
    lists_picked_elsewhere: &BTreeSet<Text>,
    inheritance: &Inheritance,
) {
    let containers = find_containers(pieces, inheritance);
    if containers.is_empty() {
        return;
    }
    let mut picked = picked_lists(pieces.iter());
    picked.extend(lists_picked_elsewhere.iter().cloned());
    let mut unchanged_lists = item_lists(pieces);

    for container in containers {
        // A list either gives one entry or all of them. If something else picks one entry of this
        // list, the containers get a twin of it.
        let key = lower_case(&container.list);
        let needs_twin = picked.contains(&key);
        match unchanged_lists.remove(&key) {
            Some(list) if needs_twin => pieces.push(twin_of(&pieces[list.piece], list.index)),
            Some(list) => {
                let records = Arc::make_mut(&mut pieces[list.piece].records);
                records.tables[list.index].mode = TableMode::Each;
            }
            None => {}
        }
        let list = if needs_twin {
            twin_name(&container.list)
        } else {
            container.list
        };
        let contents = Part {
            label: Some(LIST_TAG.into()),
            ..Part::new(Slot::Inside, named(Kind::ItemList, &list))
        };
        let Position { piece, index } = container.position;
        let item = &mut Arc::make_mut(&mut pieces[piece].records).templates[index];
        // An item has one such list, so its own replaces that of a base.
        item.push(Action::ClearLabelled(LIST_TAG.into()), container.list_span);
        item.push(Action::Add(Box::new(contents)), container.list_span);
    }
}

fn twin_name(list: &str) -> Text {
    [list, "_whole"].into_iter().collect()
}

fn twin_of(piece: &Linked, index: usize) -> Linked {
    let mut twin = piece.records.tables[index].clone();
    twin.id = twin_name(&twin.id);
    twin.key = twin_name(&twin.key);
    twin.mode = TableMode::Each;
    let mut records = Records::default();
    records.tables.push(twin);
    Linked::new(piece.source, records)
}

/// The users of a list whose type, which they may inherit, is that of a container.
fn find_containers(pieces: &[Linked], inheritance: &Inheritance) -> Vec<ListUser> {
    let list_field = Field::Raw(LIST_TAG.into());
    let mut users = Vec::new();
    let mut their_items = Vec::new();
    for (piece, linked) in pieces.iter().enumerate() {
        for (index, item) in linked.records.templates.iter().enumerate() {
            if let Some(own) = item.own_field(&list_field)
                && let Some(list) = own.value.as_text()
            {
                their_items.push(item);
                users.push(ListUser {
                    position: Position { piece, index },
                    item_span: item.span,
                    list: list.clone(),
                    list_span: own.span,
                });
            }
        }
    }
    if users.is_empty() {
        return users;
    }

    let content = inheritance.among(with_possible_bases(their_items, pieces));
    let type_field = Field::Raw("type".into());
    let mut container_spans = FxHashSet::default();
    for item in &content.templates {
        let resolved = content.resolve(item);
        let item_type = resolved
            .get(&type_field)
            .and_then(|written| parse_integer(written.as_text()?));
        if item_type.is_some_and(|item_type| CONTAINER_TYPES.contains(&item_type)) {
            container_spans.insert(item.span);
        }
    }
    users.retain(|user| container_spans.contains(&user.item_span));
    users
}

/// Copies of some items and of all that their `get` lines can lead to, in load order.
///
/// This only narrows down what inheritance is applied to. A shard has a hundred items for each
/// spawn container, and indexing them all would take longer than all else that a save causes.
fn with_possible_bases<'p>(mut wanted: Vec<&'p Template>, pieces: &'p [Linked]) -> Vec<Template> {
    let items = pieces.iter().flat_map(|piece| &piece.records.templates);
    let mut not_reached: FxHashMap<Text, &Template> =
        items.map(|item| (lower_case(&item.key), item)).collect();
    let mut copies = Vec::new();
    while let Some(item) = wanted.pop() {
        item.for_each_statement(&mut |statement| {
            if let Action::Inherit(base) = &statement.action {
                wanted.extend(not_reached.remove(&lower_case(&base.name)));
            }
        });
        copies.push(item.clone());
    }
    copies.sort_by_key(|item| item.span);
    copies.dedup_by_key(|item| item.span);
    copies
}

/// The item lists by their keys in lower case. That of a later source replaces an earlier one.
fn item_lists(pieces: &[Linked]) -> FxHashMap<Text, Position> {
    let mut lists = FxHashMap::default();
    for (piece, linked) in pieces.iter().enumerate() {
        for (index, table) in linked.records.tables.iter().enumerate() {
            if table.kind == Kind::ItemList {
                lists.insert(lower_case(&table.key), Position { piece, index });
            }
        }
    }
    lists
}

/// The keys, in lower case, of the item lists of which something makes one entry.
pub(super) fn picked_lists<'p>(pieces: impl Iterator<Item = &'p Linked>) -> BTreeSet<Text> {
    let mut picked = BTreeSet::new();
    let mut note = |target: &Target| {
        if let Target::Reference(list) = target
            && list.kind == Kind::ItemList
        {
            picked.insert(lower_case(&list.name));
        }
    };
    for Linked { records, .. } in pieces {
        let items = records
            .templates
            .iter()
            .filter(|template| template.kind == Kind::Item);
        for statement in items.flat_map(|item| &item.statements) {
            if let Action::Become(list) = &statement.action {
                note(list);
            }
        }
        for entry in records.tables.iter().flat_map(|table| &table.entries) {
            note(&entry.target);
        }
        for spawner in &records.spawners {
            for entry in spawner.rule.entries() {
                note(&entry.target);
            }
        }
    }
    picked
}
