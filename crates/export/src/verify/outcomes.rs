//! What a table, a spawner or a list of parts can give, and how often, in the sources and in an
//! export whose definitions were flattened.
//!
//! Both sides are put in the ids of the export. A table that is written under its own id is one
//! outcome, since it is compared by itself; picks and made-up tables are followed.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Content, Definition, Entry, Graphic, Kind, Pool, Table, TableMode, Target, Template, Text,
    limits,
};

use super::{Comparison, Differences};
use crate::aspect::{Aspect, DefinitionId, RecordId};
use crate::flatten::{Item, definition, is_held_as_a_field, is_only_a_pick, tagged};

/// A template or a table of the export.
type Outcome = (Kind, Text);

/// Which of the sources' tables stay tables where they are used.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lists {
    AreKept,
    /// Lists of items are spelt out.
    OfNpcsAreKept,
}

/// Starts walks through the two sides.
pub(super) struct Walks<'a> {
    comparison: &'a Comparison<'a>,
    /// The id of each variant's first sibling, which stands for them all.
    first_variants: FxHashMap<&'a Text, &'a Text>,
    /// The written tables that stand for one of the sources.
    kept_tables: FxHashSet<Outcome>,
}

impl<'a> Walks<'a> {
    #[expect(
        clippy::iter_over_hash_type,
        reason = "the order of insertion does not count"
    )]
    pub fn new(comparison: &'a Comparison<'a>) -> Self {
        let ids = &comparison.fitted.written_ids;
        let mut first_variants = FxHashMap::default();
        for variants in ids.mobiles.values() {
            for variant in &variants[1..] {
                first_variants.insert(&variant.id, &variants[0].id);
            }
        }
        let kept_tables = ids
            .tables
            .iter()
            .map(|(table, id)| (written_kind(table.kind), id.clone()));
        Walks {
            comparison,
            first_variants,
            kept_tables: kept_tables.collect(),
        }
    }

    pub fn source(&self, lists: Lists) -> Walk<'_> {
        Walk::new(self, Some(lists), self.comparison.content)
    }

    pub fn written(&self) -> Walk<'_> {
        Walk::new(self, None, self.comparison.read)
    }
}

/// The kind that a table is written as.
pub(super) fn written_kind(kind: Kind) -> Kind {
    if kind == Kind::MobileList {
        kind
    } else {
        Kind::Loot
    }
}

/// The outcomes that were found on one side.
pub(super) struct Walk<'a> {
    walks: &'a Walks<'a>,
    content: &'a Content,
    /// It is none on the side of the export.
    lists: Option<Lists>,
    /// How often each is expected. One that is listed but never given has 0.
    shares: BTreeMap<Outcome, f64>,
    /// The outcomes that a template may have as a field rather than as a part.
    may_be_fields: FxHashSet<Outcome>,
    /// Whether a pick on the way has lost options, or is too large to follow.
    is_incomplete: bool,
    /// Whether something on the way has changed the odds.
    are_odds_unknown: bool,
    steps: u32,
}

impl<'a> Walk<'a> {
    fn new(walks: &'a Walks<'a>, lists: Option<Lists>, content: &'a Content) -> Self {
        Walk {
            walks,
            content,
            lists,
            shares: BTreeMap::new(),
            may_be_fields: FxHashSet::default(),
            is_incomplete: false,
            are_odds_unknown: false,
            steps: 0,
        }
    }

    /// Adds a difference in `aspect` unless the export gives the same things as this source.
    pub fn compare(&self, written: &Walk, aspect: Aspect, differences: &mut Differences) {
        if self.is_incomplete || written.is_incomplete {
            return;
        }
        let is_parts = aspect != Aspect::Entries;
        let has_gained = written
            .shares
            .keys()
            .any(|outcome| !self.shares.contains_key(outcome));
        let has_lost = self.shares.iter().any(|(outcome, &share)| {
            share > 0.0
                && !written.shares.contains_key(outcome)
                && !(is_parts && self.may_be_fields.contains(outcome))
        });
        if has_gained || has_lost {
            differences.add(aspect);
        }
    }

    /// Adds a difference unless the export gives each thing as often as this source.
    pub fn compare_odds(&self, written: &Walk, differences: &mut Differences) {
        if self.is_incomplete || self.are_odds_unknown || written.is_incomplete {
            return;
        }
        let is_off = self.shares.iter().any(|(outcome, share)| {
            let written = written.shares.get(outcome).copied().unwrap_or(0.0);
            (share - written).abs() > share * 1e-4
        });
        if is_off {
            differences.add(Aspect::Weights);
        }
    }

    /// Adds what fills a spawner's pool.
    pub fn add_pool(&mut self, pool: &Pool) {
        let total: f64 = pool
            .entries
            .iter()
            .map(|entry| self.weight(entry.weight, &entry.target))
            .sum();
        for entry in &pool.entries {
            let weight = if entry.cap == Some(0) {
                0.0
            } else {
                self.weight(entry.weight, &entry.target)
            };
            self.add(
                &entry.target,
                f64::from(pool.cap) * weight / total.max(1.0),
                0,
            );
        }
    }

    /// Adds one pick from a table, or each of its entries.
    pub fn add_table(&mut self, table: &Table, share: f64, depth: usize) {
        let weights: Vec<f64> = table
            .entries
            .iter()
            .map(|entry| self.weight(entry.weight, &entry.target))
            .collect();
        let total = weights.iter().sum::<f64>().max(1.0);
        for (Entry { target, chance, .. }, weight) in table.entries.iter().zip(weights) {
            let picked = if table.mode == TableMode::Each {
                1.0
            } else {
                weight / total
            };
            self.add(
                target,
                share * picked * chance.unwrap_or(1.0).clamp(0.0, 1.0),
                depth + 1,
            );
        }
    }

    fn weight(&self, weight: Option<u32>, target: &Target) -> f64 {
        self.content.weight_of(weight, target) as f64
    }

    pub fn add(&mut self, target: &Target, share: f64, depth: usize) {
        self.steps += 1;
        self.is_incomplete |= depth > limits::NESTING || self.steps > limits::COUNT;
        if self.is_incomplete {
            return;
        }
        match target {
            Target::Nothing => {}
            Target::Tagged(tag) => self.add(&tagged(tag, self.content), share, depth + 1),
            Target::OneOf(options) => {
                let total: f64 = options.iter().map(|option| f64::from(option.weight)).sum();
                for option in options {
                    self.add(
                        &option.value,
                        share * f64::from(option.weight) / total.max(1.0),
                        depth + 1,
                    );
                }
            }
            _ if self.lists.is_some() => self.add_from_source(target, share, depth),
            _ => self.add_from_export(target, share, depth),
        }
    }

    fn add_from_export(&mut self, target: &Target, share: f64, depth: usize) {
        let Target::Reference(reference) = target else {
            return;
        };
        let name = &reference.name;
        if reference.kind == Kind::Mobile {
            let first = self.walks.first_variants.get(name).copied().unwrap_or(name);
            self.found((Kind::Mobile, first.clone()), share);
        } else if !reference.kind.is_table()
            || self
                .walks
                .kept_tables
                .contains(&(reference.kind, name.clone()))
        {
            self.found((reference.kind, name.clone()), share);
        } else if let Some(table) = self.content.table(reference) {
            self.add_table(table, share, depth);
        }
    }

    fn add_from_source(&mut self, target: &Target, share: f64, depth: usize) {
        let ids = &self.walks.comparison.fitted.written_ids;
        match (target, definition(target, self.content)) {
            (Target::Graphic(graphic @ Graphic(1..)), _) => match ids.graphics.get(graphic) {
                Some(item) => self.found_item(item, share),
                None if is_held_as_a_field(*graphic) => {}
                None => self.found((Kind::Item, graphic.to_string().into()), share),
            },
            (_, Some(Definition::Template(template))) => self.add_template(template, share, depth),
            (_, Some(Definition::Table(table))) => {
                let id = DefinitionId::from(table);
                let is_kept = self.lists == Some(Lists::AreKept) || table.kind == Kind::MobileList;
                match ids.tables.get(&id) {
                    Some(written) if is_kept => {
                        // A list without a weight counts for as much as its entries do.
                        self.are_odds_unknown |= table.mode != TableMode::Pick(1)
                            || self.has_lost(id, &[Aspect::Entries, Aspect::Weights]);
                        self.found((written_kind(table.kind), written.clone()), share);
                    }
                    _ => self.add_table(table, share, depth),
                }
            }
            _ => self.are_odds_unknown = true,
        }
    }

    fn add_template(&mut self, template: &Template, share: f64, depth: usize) {
        let ids = &self.walks.comparison.fitted.written_ids;
        let id = DefinitionId::from(template);
        if let Some(item) = ids.items.get(&id) {
            self.found_item(item, share);
        } else if let Some(variants) = ids.mobiles.get(&id)
            && !is_only_a_pick(template, self.content)
        {
            self.found((Kind::Mobile, variants[0].id.clone()), share);
        } else if let Some(pick) = self.content.pick_of(template) {
            self.is_incomplete |= self.has_lost(id.clone(), &[Aspect::Entries]);
            self.are_odds_unknown |= self.has_lost(id, &[Aspect::Weights]);
            self.add(&pick, share, depth + 1);
        } else {
            self.are_odds_unknown = true;
        }
    }

    fn has_lost(&self, definition: DefinitionId, aspects: &[Aspect]) -> bool {
        let record = RecordId::Defined(definition);
        aspects
            .iter()
            .any(|aspect| self.walks.comparison.is_named(&record, aspect))
    }

    fn found_item(&mut self, item: &Item, share: f64) {
        if is_held_as_a_field(item.graphic) {
            self.may_be_fields.insert((Kind::Item, item.id.clone()));
        }
        self.found((Kind::Item, item.id.clone()), share);
    }

    fn found(&mut self, outcome: Outcome, share: f64) {
        *self.shares.entry(outcome).or_default() += share;
    }
}
