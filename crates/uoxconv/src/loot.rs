//! Loot lists as loot tables.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Content, Definition, Entry, Field, Kind, Span, Target, Template, Text, Value,
};

use super::items::{self, Item};
use shardwright_formats::print::moongate_toml::{Gives, LootEntry, LootTable};

#[derive(Default)]
pub(super) struct Loot {
    /// The loot lists, then the tables that stand for the item lists and aliases that they name.
    pub tables: Vec<(LootTable, Span)>,
    pub loot_lists: usize,
    /// The entries that are left out, and why.
    pub dropped: Vec<(Span, String)>,
}

struct Mapping<'i, 'c> {
    content: &'c Content,
    items: FxHashMap<&'c Text, &'i Item<'c>>,
    literal: bool,
    waiting: VecDeque<(Text, Vec<Entry>, Span)>,
    /// The blocks that have an extra table.
    extras: FxHashSet<Span>,
}

pub(super) fn tables<'c>(content: &'c Content, items: &[Item<'c>], literal: bool) -> Loot {
    let loot_lists = content
        .tables
        .iter()
        .filter(|table| table.kind == Kind::Loot);
    let waiting: VecDeque<_> = loot_lists
        .map(|table| (table.id.clone(), table.entries.clone(), table.span))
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
    while let Some((id, entries, span)) = mapping.waiting.pop_front() {
        let converted = |entry: &Entry| {
            mapping
                .entry(entry)
                .map_err(|why| loot.dropped.push((entry.span, why)))
                .ok()
        };
        let entries = entries.iter().filter_map(converted).collect();
        loot.tables.push((
            LootTable {
                id,
                comment: None,
                entries,
            },
            span,
        ));
    }
    loot
}

impl Mapping<'_, '_> {
    fn entry(&mut self, entry: &Entry) -> Result<LootEntry, String> {
        let (weight, amount) = (
            entry.weight.unwrap_or(1),
            entry.amount.as_ref().map_or((1, 1), |it| it.bounds()),
        );
        let dropped = |why: &str| format!("the loot entry `{}` is dropped: {why}", entry.target);
        if weight < 1 || amount.0 < 1 {
            return Err(dropped("its weight or amount is below 1"));
        }
        let gives = self
            .gives(&entry.target)
            .ok_or_else(|| dropped("it names nothing that was converted"))?;
        let item = if let (Gives::Item(_), Target::Reference(item)) = (&gives, &entry.target) {
            self.content.template(item)
        } else {
            None
        };
        let comment = item
            .and_then(|item| items::own(item, &Field::Name))
            .and_then(Value::as_text)
            .cloned();
        Ok(LootEntry {
            weight,
            gives,
            comment,
            amount,
        })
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
                Some(self.extra(["itemlist_", &list.id], list.span, || list.entries.clone()))
            }
            Definition::Template(template) => match self.items.get(&template.key) {
                Some(item) => Some(Gives::Item(item.id.clone())),
                None if self.literal => None,
                None => self.stand_in(template),
            },
            _ => None,
        }
    }

    /// The table for a block that is a pick from a list, or between other blocks.
    fn stand_in(&mut self, template: &Template) -> Option<Gives> {
        match self.content.pick_of(template)? {
            Target::OneOf(options) => {
                let entries = || {
                    options
                        .into_iter()
                        .map(|option| Entry::new(option.value, template.span))
                        .collect()
                };
                Some(self.extra(["choice_", &template.id], template.span, entries))
            }
            list => self.gives(&list),
        }
    }

    fn extra(&mut self, id: [&str; 2], span: Span, entries: impl FnOnce() -> Vec<Entry>) -> Gives {
        let id: Text = id.into_iter().collect();
        if self.extras.insert(span) {
            self.waiting.push_back((id.clone(), entries(), span));
        }
        Gives::Table(id)
    }
}
