//! Spelling a spawner's templates and lists out as class names, with the odds that they had.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use shardwright_content::{
    Content, Definition, Entry, Pool, SpawnEntry, Target, Template, Text, Weighted, limits,
};
use shardwright_formats::print::runuo::is_type_name;

use crate::aspect::{Aspect, DefinitionId};
use crate::fit::classes::Naming;
use crate::fit::scripts::pick_of;
use crate::flatten::definition;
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
    naming: Option<Naming<'a>>,
    /// Each table and pick is spelt out once, however many spawners name it.
    tables: FxHashMap<DefinitionId, Rc<Shares>>,
}

impl<'a> ClassNames<'a> {
    pub fn new(content: &'a Content, naming: Option<Naming<'a>>) -> Self {
        ClassNames {
            content,
            naming,
            tables: FxHashMap::default(),
        }
    }

    pub fn spell_out(&mut self, pool: &mut Pool, fitting: &mut Fitting) {
        for entry in &mut pool.entries {
            self.name_written_class(entry, fitting);
        }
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
            let fitting = &mut fitting.at(entry.span);
            if shares.is_empty() {
                fitting.lose_all(&OF_ENTRIES, "an entry that names no template is left out");
            } else {
                let what = "a list, a pick or a template that gets no class becomes class names";
                fitting.adapt(&OF_ENTRIES, what);
            }
            for (name, share) in shares {
                pool.entries.push(SpawnEntry {
                    target: Target::Named(name),
                    weight: Some(thousandths(share)),
                    ..entry.clone()
                });
            }
        }
    }

    /// An entry that names a template makes the same thing by the name of its class.
    fn name_written_class(&self, entry: &mut SpawnEntry, fitting: &mut Fitting) {
        let Some(naming) = self.naming else {
            return;
        };
        if !naming.name_written_class(entry, Aspect::Entries, fitting)
            && !naming.scripts.of_templates.is_empty()
            && let Some(Definition::Template(template)) = definition(&entry.target, self.content)
            && let Some(pick) = pick_of(template, self.content)
        {
            entry.weight = entry.weight.or(Some(1));
            entry.target = Target::OneOf(vec![Weighted::even(pick)]);
        }
    }

    fn add_template(&mut self, template: &Template, share: f64, depth: usize, shares: &mut Shares) {
        let written = self
            .naming
            .and_then(|naming| naming.scripts.of_templates.get(&template.into()));
        if let Some(class) = written {
            add(shares, class, share);
        } else if let Some(pick) = pick_of(template, self.content) {
            let parts = self.spelt_out(template.into(), &[(&pick, 1)], depth);
            add_all(shares, &parts, share);
        } else if is_type_name(&template.key) {
            add(shares, &template.key, share);
        } else {
            add(shares, &template.id, share);
        }
    }

    fn add_shares(&mut self, target: &Target, share: f64, depth: usize, shares: &mut Shares) {
        match target {
            Target::Named(name) => match self.content.spawnable(name) {
                Ok(template) => self.add_template(template, share, depth, shares),
                Err(_) => add(shares, name, share),
            },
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
                Ok(Definition::Template(template)) => {
                    self.add_template(template, share, depth, shares)
                }
                Ok(Definition::Table(table)) => {
                    let weigh = |entry: &Entry| self.content.weight_of(entry.weight, &entry.target);
                    let entries = table.entries.iter();
                    let entries: Vec<_> =
                        entries.map(|entry| (&entry.target, weigh(entry))).collect();
                    add_all(
                        shares,
                        &self.spelt_out(table.into(), &entries, depth),
                        share,
                    );
                }
                // The server may have a class of a name that the sources do not define.
                Err(_) if !reference.kind.is_table() => add(shares, &reference.name, share),
                _ => {}
            },
            _ => {}
        }
    }

    /// The classes of a table or a pick, which has some targets with their weights.
    fn spelt_out(
        &mut self,
        id: DefinitionId,
        targets: &[(&Target, u64)],
        depth: usize,
    ) -> Rc<Shares> {
        if depth >= limits::ROLL_DEPTH {
            return Rc::default();
        }
        if let Some(known) = self.tables.get(&id) {
            return known.clone();
        }
        // One that leads back to itself finds this, and adds nothing by it.
        self.tables.insert(id.clone(), Rc::default());
        let target_shares = shares_of(targets.iter().map(|(_, weight)| *weight));
        let mut shares = Shares::new();
        for ((target, _), share) in targets.iter().zip(target_shares) {
            self.add_shares(target, share, depth + 1, &mut shares);
        }
        let shares = Rc::new(shares);
        self.tables.insert(id, shares.clone());
        shares
    }
}

fn add(shares: &mut Shares, name: &Text, share: f64) {
    *shares.entry(name.clone()).or_default() += share;
}

fn add_all(shares: &mut Shares, parts: &Shares, share: f64) {
    for (name, part) in parts {
        add(shares, name, share * part);
    }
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
