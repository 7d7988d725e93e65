//! What picks are made from: the weights of tables, and the items with a tag.
//!
//! Each is worked out for the whole content on first use, and kept.

use rustc_hash::FxHashMap;

use crate::{
    Content, Entry, Field, Kind, Rng, Table, Target, Template, Text, Value, limits, loose_key,
};

/// The sum of each table's weights, by its kind and key.
type Totals = FxHashMap<(Kind, Text), u64>;

impl Content {
    /// The weight of an entry in a pick. A table without a weight of its own is spliced in, and so
    /// weighs as much as all its entries.
    pub fn weight_of(&self, weight: Option<u32>, target: &Target) -> u64 {
        if let Some(weight) = weight {
            return weight.into();
        }
        let Some(table) = self.table_named_by(target) else {
            return 1;
        };
        let totals = self.spliced_weights.get_or_init(|| self.total_weights());
        let total = totals.get(&(table.kind, table.key.clone()));
        total.copied().unwrap_or(1)
    }

    /// One of a table's entries, by weight.
    pub(super) fn pick_entry<'t>(&self, table: &'t Table, rng: &mut Rng) -> Option<&'t Entry> {
        let weight = |entry: &Entry| self.weight_of(entry.weight, &entry.target);
        // A caller can roll a table that is not the content's own.
        let Some(position) = self.tables.element_offset(table) else {
            return rng.pick(table.entries.iter(), |entry| weight(entry));
        };
        let weights =
            self.table_weights[position].get_or_init(|| table.entries.iter().map(weight).collect());
        table.entries.get(weights.pick(rng)?)
    }

    fn table_named_by(&self, target: &Target) -> Option<&Table> {
        match target {
            Target::Reference(reference) => self.table(reference),
            _ => None,
        }
    }

    fn total_weights(&self) -> Totals {
        let mut totals = Totals::default();
        for table in &self.tables {
            self.total_weight(table, 0, &mut totals);
        }
        totals
    }

    fn total_weight(&self, table: &Table, depth: usize, totals: &mut Totals) -> u64 {
        let name = (table.kind, table.key.clone());
        if let Some(&total) = totals.get(&name) {
            return total;
        }
        // A table that splices itself in finds this 0, and adds nothing by it.
        totals.insert(name.clone(), 0);
        let mut total = 0u64;
        for entry in &table.entries {
            let weight = match (entry.weight, self.table_named_by(&entry.target)) {
                (None, Some(inner)) if depth < limits::NESTING => {
                    self.total_weight(inner, depth + 1, totals)
                }
                (weight, _) => weight.unwrap_or(1).into(),
            };
            total = total.saturating_add(weight);
        }
        totals.insert(name, total);
        total
    }

    /// The item templates with this tag.
    pub fn tagged(&self, tag: &str) -> impl ExactSizeIterator<Item = &Template> + Clone {
        let index = self.tagged.get_or_init(|| self.index_tags());
        let positions = index.get(&loose_key(tag)).map_or(&[][..], Vec::as_slice);
        positions.iter().map(|&position| &self.templates[position])
    }

    /// The positions of the items with each tag, by the tag's loose key.
    fn index_tags(&self) -> FxHashMap<Text, Vec<usize>> {
        let mut index: FxHashMap<Text, Vec<usize>> = FxHashMap::default();
        for (position, template) in self.templates.iter().enumerate() {
            if template.kind == Kind::Item
                && let Some(Value::List(tags)) = self.resolve(template).get(&Field::Tags)
            {
                for tag in tags.iter().filter_map(Value::as_text) {
                    index.entry(loose_key(tag)).or_default().push(position);
                }
            }
        }
        index
    }
}
