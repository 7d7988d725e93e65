//! The entries of loot tables and NPC lists: a weight, a plain range as the amount, and no chance.

use shardwright_content::{Definition, Entry, Kind, Roll, Span, Table, TableMode, Target};

use super::odds::WholeWeights;
use super::tables::{id_of, weighted};
use super::{Catalog, Owner, definition};
use crate::aspect::Aspect;
use crate::losses::{Fitting, subject_of};

impl Catalog<'_> {
    /// An entry of a pick, with a weight and without a chance.
    pub(super) fn flatten_entry(
        &mut self,
        kind: Kind,
        entry: &Entry,
        owner: &Owner,
        depth: usize,
    ) -> Option<Entry> {
        let span = entry.span;
        let weight = self.content.weight_of(entry.weight, &entry.target);
        if weight == 0 {
            let fitting = &mut self.entry_fitting(kind, owner, span);
            fitting.lose(
                Aspect::EntryProperties,
                "an entry that is never picked is left out",
            );
            return None;
        }
        let weight = self.limit_weight(kind, weight, owner, span);
        let Some(target) = self.replace(kind, &entry.target, span, owner, depth + 1) else {
            let fitting = &mut self.entry_fitting(kind, owner, span);
            if kind == Kind::Loot {
                // It keeps its weight, so that the others keep their odds.
                let what = "an entry that the server cannot make, or that leads back to its table, gives nothing";
                fitting.lose(owner.aspect.clone(), what);
                return Some(weighted(Target::Nothing, weight, span));
            }
            let what =
                "an entry that the server cannot make, or that leads back to its list, is left out";
            fitting.lose(owner.aspect.clone(), what);
            return None;
        };
        Some(Entry {
            weight: Some(weight),
            ..self.with_flat_target(kind, entry, target, owner)
        })
    }

    /// An entry without its chance, for the target that replaces its own.
    pub(super) fn with_flat_target(
        &mut self,
        kind: Kind,
        entry: &Entry,
        target: Target,
        owner: &Owner,
    ) -> Entry {
        let span = entry.span;
        let (amount, chance_of_any) = self.flat_amount(kind, entry, &target, owner);
        let mut flat = Entry {
            amount,
            properties: entry.properties.clone(),
            ..Entry::new(target, span)
        };
        // The server rolls all loot when the mobile appears.
        flat.properties.retain(|(name, _)| name != "at_spawn");
        let fitting = &mut self.entry_fitting(kind, owner, span);
        fitting.keep_of_entry(&mut flat.properties, |name, _| name == "comment");
        let chance = entry.chance.unwrap_or(1.0).min(1.0) * chance_of_any;
        if chance < 1.0 && kind == Kind::Loot {
            flat = self.by_chance(flat, chance, owner);
        } else if chance < 1.0 {
            fitting.lose(owner.aspect.clone(), "the chance of an entry is left out");
        }
        flat
    }

    fn entry_fitting(&mut self, kind: Kind, owner: &Owner, span: Span) -> Fitting<'_> {
        self.losses
            .of_record(owner.record.clone(), subject_of(kind), span)
    }

    pub(super) fn limit_weight(
        &mut self,
        kind: Kind,
        weight: u64,
        owner: &Owner,
        span: Span,
    ) -> u32 {
        let largest = self.limits.largest_number;
        if weight <= largest.into() {
            return weight as u32;
        }
        let what = "a weight that is too large for the server is cut to fit";
        self.entry_fitting(kind, owner, span)
            .lose(Aspect::Weights, what);
        largest
    }

    /// An entry's amount as a plain range, times the picks of the table that it names. The server
    /// takes no amount below 1, so the probability of at least 1 comes with it.
    fn flat_amount(
        &mut self,
        kind: Kind,
        entry: &Entry,
        flat: &Target,
        owner: &Owner,
    ) -> (Option<Roll>, f64) {
        let picks = match definition(&entry.target, self.content) {
            Some(Definition::Table(Table {
                mode: TableMode::Pick(picks),
                ..
            })) => i64::from(*picks),
            _ => 1,
        };
        let item = match flat {
            Target::Reference(item) if item.kind == Kind::Item => Some(&item.name),
            _ => None,
        };
        // The server's loot takes no notice of an item's own amount.
        let given = (entry.amount.as_ref()).or_else(|| self.own_amounts.get(item?));
        let (min, max) = given.map_or((1, 1), Roll::bounds);
        let mut is_exact = min == max || (picks == 1 && given == Some(&Roll::Range(min, max)));
        let mut chance = 1.0;
        let mut least = min;
        if min < 1 && kind == Kind::Loot {
            chance = max.max(0) as f64 / (max as f64 - min as f64 + 1.0);
            least = 1;
            self.entry_fitting(kind, owner, entry.span)
                .follows(Aspect::Weights);
        }
        let wanted = Roll::range(least.saturating_mul(picks), max.saturating_mul(picks));
        let (least, most) = wanted.bounds();
        let largest = if kind == Kind::Loot {
            self.limits.largest_amount
        } else {
            1
        };
        let amount = Roll::range(least.clamp(1, largest), most.clamp(1, largest));
        is_exact &= amount == wanted;
        if !is_exact {
            let what = "an amount becomes the nearest that the server holds";
            self.entry_fitting(kind, owner, entry.span)
                .lose(Aspect::Amounts, what);
        }
        let is_written = item.is_some() || amount != Roll::Fixed(1);
        (is_written.then_some(amount), chance)
    }

    /// An entry that gives what `entry` does with a probability, and otherwise nothing.
    fn by_chance(&mut self, entry: Entry, chance: f64, owner: &Owner) -> Entry {
        let span = entry.span;
        if chance <= 0.0 {
            return Entry::new(Target::Nothing, span);
        }
        Entry::new(self.by_shares(vec![(chance, entry)], owner), span)
    }

    /// A loot table of some flat entries, each with its probability. What is left gives nothing.
    pub(super) fn by_shares(&mut self, options: Vec<(f64, Entry)>, owner: &Owner) -> Target {
        let (mut shares, mut entries): (Vec<f64>, Vec<Entry>) = options.into_iter().unzip();
        let span = entries[0].span;
        let rest = 1.0 - shares.iter().sum::<f64>();
        let mut name = format!("choice_{}", id_of(&entries[0].target));
        if rest > 1e-9 {
            name = format!("maybe_{}", id_of(&entries[0].target));
            shares.push(rest);
            entries.push(Entry::new(Target::Nothing, span));
        }
        let whole = WholeWeights::of_loot(&shares);
        if !whole.is_exact {
            let fitting = &mut self.entry_fitting(Kind::Loot, owner, span);
            fitting.adapt(&[Aspect::Weights], "a chance is rounded to millionths");
        }
        for (entry, weight) in entries.iter_mut().zip(whole.weights) {
            entry.weight = Some(weight);
        }
        self.made_up_pick(Kind::Loot, &name, entries, span)
    }
}
