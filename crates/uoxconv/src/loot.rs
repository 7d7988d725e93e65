//! Loot lists as loot tables.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use shardwright_content::{
    Content, Definition, Entry, Field, Kind, Roll, Span, Target, Template, Text,
};
use shardwright_formats::print::moongate_toml::{Gives, LootEntry, LootTable};

use super::items::{self, Item, ItemsByKey};

#[derive(Default)]
pub(super) struct Loot {
    /// The loot lists, then the tables for the item lists and picks that they name; each with its
    /// block.
    pub tables: Vec<(LootTable, Span)>,
    pub loot_lists: usize,
    /// The entries that are left out, and why.
    pub dropped: Vec<(Span, String)>,
}

/// A table that is still to be converted.
struct Waiting {
    id: Text,
    entries: Vec<Entry>,
    span: Span,
}

struct Mapping<'i, 'c> {
    content: &'c Content,
    items: ItemsByKey<'i, 'c>,
    literal: bool,
    waiting: VecDeque<Waiting>,
    /// The blocks that are no loot lists, and have been given a table.
    extras: FxHashSet<Span>,
}

pub(super) fn tables<'c>(content: &'c Content, items: &[Item<'c>], literal: bool) -> Loot {
    let waiting: VecDeque<_> = (content.tables.iter())
        .filter(|table| table.kind == Kind::Loot)
        .map(|table| Waiting {
            id: table.id.clone(),
            entries: table.entries.clone(),
            span: table.span,
        })
        .collect();
    let mut loot = Loot {
        loot_lists: waiting.len(),
        ..Loot::default()
    };
    let mut mapping = Mapping {
        content,
        items: items::by_key(items),
        literal,
        waiting,
        extras: FxHashSet::default(),
    };
    while let Some(Waiting { id, entries, span }) = mapping.waiting.pop_front() {
        let mut table = LootTable {
            id,
            comment: None,
            entries: Vec::new(),
        };
        for entry in entries {
            match mapping.entry(&entry) {
                Ok(converted) => table.entries.push(converted),
                Err(why) => {
                    let message = format!("the loot entry `{}` is dropped: {why}", entry.target);
                    loot.dropped.push((entry.span, message));
                }
            }
        }
        loot.tables.push((table, span));
    }
    loot
}

impl Mapping<'_, '_> {
    /// The error says why the entry is dropped.
    fn entry(&mut self, entry: &Entry) -> Result<LootEntry, &'static str> {
        let weight = entry.weight.unwrap_or(1);
        let amount @ (least, _) = entry.amount.as_ref().map_or((1, 1), Roll::bounds);
        if weight < 1 || least < 1 {
            return Err("its weight or amount is below 1");
        }
        let gives = self
            .gives(&entry.target)
            .ok_or("it names nothing that was converted")?;
        let comment = match gives {
            Gives::Item(_) => self.own_name(&entry.target),
            _ => None,
        };
        Ok(LootEntry {
            weight,
            gives,
            comment,
            amount,
        })
    }

    /// The name in the very block that a target names.
    fn own_name(&self, target: &Target) -> Option<Text> {
        let Target::Reference(item) = target else {
            return None;
        };
        self.content
            .template(item)?
            .own_value(&Field::Name)?
            .as_text()
            .cloned()
    }

    fn gives(&mut self, target: &Target) -> Option<Gives> {
        let Target::Reference(reference) = target else {
            return Some(Gives::Nothing);
        };
        match self.content.follow(reference).ok()? {
            Definition::Table(table) if table.kind == Kind::Loot => {
                Some(Gives::Table(table.id.clone()))
            }
            Definition::Table(list) if list.kind == Kind::ItemList && !self.literal => {
                let id = format!("itemlist_{}", list.id);
                Some(self.extra_table(id.into(), list.span, list.entries.iter().cloned()))
            }
            Definition::Template(template) => match self.items.get(&template.key) {
                Some(item) => Some(Gives::Item(item.id.clone())),
                None if self.literal => None,
                None => self.pick(template),
            },
            _ => None,
        }
    }

    /// The table for a block that is a pick from a list, or between other blocks.
    fn pick(&mut self, template: &Template) -> Option<Gives> {
        match self.content.pick_of(template)? {
            Target::OneOf(options) => {
                let id = format!("choice_{}", template.id);
                let entries = options
                    .into_iter()
                    .map(|option| Entry::new(option.value, template.span));
                Some(self.extra_table(id.into(), template.span, entries))
            }
            list => self.gives(&list),
        }
    }

    /// Queues the table for a block that is no loot list, unless it has one.
    fn extra_table(&mut self, id: Text, span: Span, entries: impl Iterator<Item = Entry>) -> Gives {
        if self.extras.insert(span) {
            self.waiting.push_back(Waiting {
                id: id.clone(),
                entries: entries.collect(),
                span,
            });
        }
        Gives::Table(id)
    }
}
