//! What tables and lists amount to, without rolling them.

use crate::{
    Content, Entry, Field, Part, Roll, Slot, Table, TableMode, Target, Text, Thing, Value,
    ValueList,
};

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

    /// The templates and plain items that it can be.
    pub(crate) fn things(self, content: &'a Content) -> Vec<Thing<'a>> {
        match self {
            Ware::Single(stock) => content.things_named_by(&stock.target),
            Ware::Listed { entry, .. } => content.things_named_by(&entry.target),
        }
    }

    /// The price that its own line gives it.
    pub fn own_price(self) -> Option<Roll> {
        match self {
            Ware::Single(stock) => {
                let wanted = Field::price_of(&stock.slot);
                let (_, price) = stock.fields.iter().rfind(|(field, _)| *field == wanted)?;
                price.as_roll()
            }
            Ware::Listed { entry, .. } => entry.own_price(),
        }
    }

    /// What else its line says of it.
    pub fn property(self, name: &str) -> Option<&'a Text> {
        match self {
            Ware::Single(_) => None,
            Ware::Listed { entry, .. } => entry.property(name),
        }
    }
}

impl Entry {
    fn property(&self, name: &str) -> Option<&Text> {
        let (_, value) = self.properties.iter().find(|(key, _)| key == name)?;
        Some(value)
    }

    /// The price that a line of a shop gives its item.
    pub(crate) fn own_price(&self) -> Option<Roll> {
        let price = self.property("price")?;
        let as_dice = |_| format!("dice({price})").parse();
        price.parse().or_else(as_dice).ok()
    }
}

impl Field {
    /// The field that has an item's price in one direction of trade.
    pub(crate) fn price_of(trade: &Slot) -> Field {
        match trade {
            Slot::Buys => Field::SellPrice,
            _ => Field::BuyPrice,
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

    /// The templates and plain items that a target names itself.
    pub(crate) fn things_named_by<'a>(&'a self, target: &'a Target) -> Vec<Thing<'a>> {
        let mut things = Vec::new();
        target.for_each_leaf(&mut |leaf| match leaf {
            Target::Graphic(graphic) => things.push(Thing::Graphic(*graphic)),
            Target::Reference(name) => things.extend(self.template(name).map(Thing::Template)),
            Target::Named(name) => things.extend(self.spawnable(name).ok().map(Thing::Template)),
            _ => {}
        });
        things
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
