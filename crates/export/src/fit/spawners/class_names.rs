//! Spelling a spawner's templates and lists out as class names, with the odds that they had.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use shardwright_content::{Content, Definition, Pool, SpawnEntry, Table, Target, Text, limits};
use shardwright_formats::print::runuo::is_type_name;

use crate::aspect::{Aspect, DefinitionId};
use crate::losses::Fitting;

/// Class names, each with the probability that it is picked.
type Shares = BTreeMap<Text, f64>;

/// All that changes when one entry becomes several, or none.
const OF_ENTRIES: [Aspect; 4] = [
    Aspect::Entries,
    Aspect::Weights,
    Aspect::EntryCaps,
    Aspect::EntryProperties,
];

/// Whether an entry is a server's own text, rather than a reference into the content.
pub(crate) fn is_written_out(entry: &SpawnEntry) -> bool {
    matches!(entry.target, Target::Named(_) | Target::Opaque(_))
}

pub(super) struct ClassNames<'a> {
    content: &'a Content,
    /// Each table is spelt out once, however many spawners name it.
    tables: FxHashMap<DefinitionId, Rc<Shares>>,
}

impl<'a> ClassNames<'a> {
    pub fn new(content: &'a Content) -> Self {
        ClassNames {
            content,
            tables: FxHashMap::default(),
        }
    }

    pub fn spell_out(&mut self, pool: &mut Pool, fitting: &mut Fitting) {
        if pool.entries.iter().all(is_written_out) {
            return;
        }
        let entries = std::mem::take(&mut pool.entries);
        let weights = entries
            .iter()
            .map(|entry| self.content.weight_of(entry.weight, &entry.target));
        let entry_shares = shares_of(weights);
        for (entry, share) in entries.into_iter().zip(entry_shares) {
            if is_written_out(&entry) {
                pool.entries.push(SpawnEntry {
                    weight: Some(thousandths(share)),
                    ..entry
                });
                continue;
            }
            let mut shares = Shares::new();
            self.add_shares(&entry.target, share, 0, &mut shares);
            let what = if shares.is_empty() {
                "an entry that names no template is left out"
            } else {
                "a template or a list becomes class names; the server needs a class of each name"
            };
            fitting.at(entry.span).lose_all(&OF_ENTRIES, what);
            for (name, share) in shares {
                pool.entries.push(SpawnEntry {
                    target: Target::Named(name),
                    weight: Some(thousandths(share)),
                    ..entry.clone()
                });
            }
        }
    }

    fn add_shares(&mut self, target: &Target, share: f64, depth: usize, shares: &mut Shares) {
        match target {
            Target::Named(name) => add(shares, name, share),
            Target::OneOf(options) => {
                let weights = options.iter().map(|option| f64::from(option.weight));
                let total = weights.sum::<f64>().max(1.0);
                for option in options {
                    self.add_shares(
                        &option.value,
                        share * f64::from(option.weight) / total,
                        depth,
                        shares,
                    );
                }
            }
            Target::Reference(reference) => match self.content.follow(reference) {
                Ok(Definition::Template(template)) if is_type_name(&template.key) => {
                    add(shares, &template.key, share)
                }
                Ok(Definition::Template(template)) => add(shares, &template.id, share),
                Ok(Definition::Table(table)) if depth < limits::ROLL_DEPTH => {
                    for (name, part) in self.table_shares(table, depth).iter() {
                        add(shares, name, share * part);
                    }
                }
                // The server may have a class of a name that the sources do not define.
                Err(_) if !reference.kind.is_table() => add(shares, &reference.name, share),
                _ => {}
            },
            _ => {}
        }
    }

    fn table_shares(&mut self, table: &Table, depth: usize) -> Rc<Shares> {
        let id = DefinitionId::from(table);
        if let Some(known) = self.tables.get(&id) {
            return known.clone();
        }
        // A table that leads back to itself finds this, and adds nothing by it.
        self.tables.insert(id.clone(), Rc::default());
        let weights = table
            .entries
            .iter()
            .map(|entry| self.content.weight_of(entry.weight, &entry.target));
        let entry_shares = shares_of(weights);
        let mut shares = Shares::new();
        for (entry, share) in table.entries.iter().zip(entry_shares) {
            self.add_shares(&entry.target, share, depth + 1, &mut shares);
        }
        let shares = Rc::new(shares);
        self.tables.insert(id, shares.clone());
        shares
    }
}

fn add(shares: &mut Shares, name: &Text, share: f64) {
    *shares.entry(name.clone()).or_default() += share;
}

/// Weights as probabilities.
fn shares_of(weights: impl Iterator<Item = u64>) -> Vec<f64> {
    let weights: Vec<f64> = weights.map(|weight| weight as f64).collect();
    let total = weights.iter().sum::<f64>().max(1.0);
    weights.into_iter().map(|weight| weight / total).collect()
}

/// A probability as a weight. What can be picked at all keeps a weight of at least 1.
fn thousandths(share: f64) -> u32 {
    if share > 0.0 {
        ((share * 1000.0).round() as u32).max(1)
    } else {
        0
    }
}
