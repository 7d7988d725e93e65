//! How often each drop of a table fell.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use shardwright::content::Field;

use super::rolled::Rolled;
use super::{Roller, tree};
use crate::failure::Failure;
use crate::output::{Format, Record, RecordWriter};

#[derive(Default)]
struct Tally {
    /// The rolls that gave it at all.
    rolls: u64,
    /// The sum of its stacks.
    amount: u64,
}

pub fn write(roller: &Roller) -> Result<(), Failure> {
    let drops = |_, made: Vec<Rolled>| -> Vec<(String, u64)> {
        let amount = |drop: &Rolled| {
            drop.instance
                .integer(&Field::Amount)
                .map_or(1, i64::unsigned_abs)
        };
        match made.as_slice() {
            [] => vec![("nothing".to_owned(), 0)],
            drops => drops
                .iter()
                .map(|drop| (tree::called(&drop.instance), amount(drop)))
                .collect(),
        }
    };
    let mut tallies = BTreeMap::<String, Tally>::new();
    roller.each(drops, |drops| {
        let mut seen = BTreeSet::new();
        for (name, amount) in drops {
            let is_first = seen.insert(name.clone());
            let tally = tallies.entry(name).or_default();
            tally.rolls += u64::from(is_first);
            tally.amount = tally.amount.saturating_add(amount);
        }
        Ok(())
    })?;
    let mut tallies: Vec<_> = tallies.into_iter().collect();
    tallies.sort_by_key(|(_, tally)| Reverse(tally.rolls));
    let records = tallies.into_iter().map(|(name, Tally { rolls, amount })| {
        let share = format!("{:.2}%", 100.0 * rolls as f64 / roller.count as f64);
        let record = Record::new()
            .with("drop", name)
            .with("rolls", rolls)
            .with("share", share);
        record.with("amount", (amount > 0).then_some(amount))
    });
    Ok(RecordWriter::write_all(
        Format::Table,
        &["drop", "rolls", "share", "amount"],
        records,
    )?)
}
