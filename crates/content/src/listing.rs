//! What tables and lists amount to, without rolling them.

use crate::{Content, Entry, Part, Slot, Table, TableMode, Target, Value, ValueList};

/// One thing that a shopkeeper sells or buys.
#[derive(Debug, Clone, Copy)]
pub enum Ware<'a> {
    /// A part that names no list.
    Single(&'a Part),
    /// A line of a list that a part names.
    Listed {
        /// The part.
        stock: &'a Part,
        /// The list.
        table: &'a Table,
        /// The line.
        entry: &'a Entry,
    },
}

impl<'a> Ware<'a> {
    /// Which way it is traded. A line that does not say goes the way of its part.
    pub fn trade(self) -> &'a Slot {
        match self {
            Ware::Single(stock) => &stock.slot,
            Ware::Listed { stock, entry, .. } => entry.trade.as_ref().unwrap_or(&stock.slot),
        }
    }
}

impl Content {
    /// The wares of a part that is sold or bought. A list gives all its lines.
    pub fn wares_of<'a>(&'a self, stock: &'a Part) -> Vec<Ware<'a>> {
        if let Target::Reference(reference) = &stock.target
            && let Some(table) = self.table(reference)
        {
            let entries = table.entries.iter();
            entries
                .map(|entry| Ware::Listed {
                    stock,
                    table,
                    entry,
                })
                .collect()
        } else {
            vec![Ware::Single(stock)]
        }
    }

    /// For each of a table's entries, the percentage of picks in which it falls. In a table that
    /// gives each entry, that is the entry's own chance.
    pub fn odds_in_percent(&self, table: &Table) -> Vec<f64> {
        let weights: Vec<f64> = table
            .entries
            .iter()
            .map(|entry| self.weight_of(entry.weight, &entry.target) as f64)
            .collect();
        let total: f64 = weights.iter().sum();
        let entries = table.entries.iter().zip(weights);
        entries
            .map(|(entry, weight)| {
                let picked = match table.mode {
                    TableMode::Each => 1.0,
                    TableMode::Pick(_) => weight / total.max(1.0),
                };
                100.0 * picked * entry.chance.unwrap_or(1.0)
            })
            .collect()
    }
}

impl ValueList {
    /// The least and the greatest number that it can give; none if it has no numbers.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        self.values
            .iter()
            .filter_map(|listed| match &listed.value {
                Value::Number(roll) => Some(roll.bounds()),
                _ => None,
            })
            .reduce(|(least, greatest), (low, high)| (least.min(low), greatest.max(high)))
    }
}
