//! Trial rolls of a definition, with the loot that each object would drop, and a tally of many.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::{Content, Definition, Field, Graphic, Instance, Made, Part, Rng, Slot, Target};

/// An instance with its loot rolled. Its parts have moved out of it, to stand beside what it would
/// drop.
#[derive(Debug, Clone)]
pub struct Rolled<'a> {
    /// The object, without its parts.
    pub instance: Instance<'a>,
    /// Its parts, and then its drops in [`Slot::Loot`].
    pub parts: Vec<(Slot, Rolled<'a>)>,
}

impl Content {
    /// Rolls a template or a table once, with the loot of each object that it makes. Gives none if
    /// any of that is past [`limits::COUNT`](crate::limits::COUNT).
    ///
    /// With `layer_of`, which is the client's, what is worn is [dressed](Instance::dress).
    pub fn roll_with_loot<'a>(
        &'a self,
        definition: Definition<'a>,
        layer_of: Option<&dyn Fn(Graphic) -> Option<u8>>,
        rng: &mut Rng,
    ) -> Option<Vec<Rolled<'a>>> {
        let mut made = match definition {
            Definition::Template(template) => self.instantiate(template, rng),
            Definition::Table(table) => self.roll_table(table, rng),
            Definition::Values(_) => Made::default(),
        };
        if let Some(layer_of) = layer_of {
            for instance in &mut made.instances {
                instance.dress(&layer_of);
            }
        }
        let mut all = Rolled::without_loot(made)?;
        for Rolled { instance, parts } in &mut all {
            for loot in instance
                .deferred
                .iter()
                .filter(|part| part.slot == Slot::Loot)
            {
                let drops = Rolled::without_loot(self.make_part(loot, rng))?;
                parts.extend(drops.into_iter().map(|drop| (Slot::Loot, drop)));
            }
        }
        Some(all)
    }
}

impl<'a> Rolled<'a> {
    fn without_loot(made: Made<'a>) -> Option<Vec<Rolled<'a>>> {
        if made.past_limit {
            return None;
        }
        Some(made.instances.into_iter().map(Rolled::new).collect())
    }

    fn new(mut instance: Instance<'a>) -> Rolled<'a> {
        let parts = instance
            .parts
            .drain(..)
            .map(|(slot, part)| (slot, Rolled::new(part)))
            .collect();
        Rolled { instance, parts }
    }

    /// Its template's id, or else its graphic.
    pub fn label(&self) -> String {
        match self.instance.template {
            Some(template) => template.id.to_string(),
            None => Graphic(self.instance.look().unwrap_or(0)).to_string(),
        }
    }

    /// The parts that it only names: its shop's wares, and loot that only its own server can make.
    pub fn unmade_parts(&self) -> impl Iterator<Item = &'a Part> {
        let deferred = self.instance.deferred.iter().copied();
        deferred.filter(|part| part.slot != Slot::Loot || matches!(part.target, Target::Opaque(_)))
    }
}

/// How often each drop fell in a number of rolls.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    by_label: BTreeMap<String, DropCount>,
}

/// How often one drop fell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DropCount {
    /// The rolls that gave it at all.
    pub rolls: u64,
    /// The sum of its stacks.
    pub amount: u64,
}

impl Tally {
    /// The tally of one roll. A roll that made nothing counts under the label `nothing`.
    pub fn of_roll(drops: &[Rolled]) -> Tally {
        let mut by_label = BTreeMap::new();
        let once = DropCount {
            rolls: 1,
            amount: 0,
        };
        if drops.is_empty() {
            by_label.insert("nothing".to_owned(), once);
        }
        for drop in drops {
            let amount = drop
                .instance
                .integer(&Field::Amount)
                .map_or(1, i64::unsigned_abs);
            let count = by_label.entry(drop.label()).or_insert(once);
            count.amount = count.amount.saturating_add(amount);
        }
        Tally { by_label }
    }

    /// Adds the rolls of another tally.
    pub fn add(&mut self, other: Tally) {
        for (label, more) in other.by_label {
            let count = self.by_label.entry(label).or_default();
            count.rolls += more.rolls;
            count.amount = count.amount.saturating_add(more.amount);
        }
    }

    /// Each drop's [label](Rolled::label) and count, commonest first.
    pub fn into_counts(self) -> Vec<(String, DropCount)> {
        let mut counts: Vec<_> = self.by_label.into_iter().collect();
        counts.sort_by_key(|(_, count)| Reverse(count.rolls));
        counts
    }
}
