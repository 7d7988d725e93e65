//! What a template carries or drops, as lots: picks that are each drawn once, by themselves.
//!
//! The server's loot table gives one entry, and leaves a container empty. So a table that gives
//! every entry is a lot for each, and a filled container is followed by the lots of its contents.
//! A pick between such things becomes a lot for the first thing of each, one for the second, and so
//! on. Every item then drops as much as it did, though no longer in the same company.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use shardwright_content::{
    Definition, Entry, Field, Instance, Kind, ResolvedPart, Roll, Span, Table, TableMode, Target,
    Template, Value, limits,
};

use super::variants::add_options;
use super::{Catalog, Owner, definition};
use crate::aspect::DefinitionId;

/// A table that is rolled more often than this is rolled through another, rather than listed as
/// often.
pub(super) const MOST_REPEATS: i64 = 20;

/// Tables within tables can multiply without end.
const MOST_LOTS: usize = 10_000;

/// One pick. The shares of its options add up to 1 or less.
#[derive(Clone)]
pub(super) struct Lot {
    pub options: Rc<[LotOption]>,
    /// Whether all of them are gold. Gold is kept apart, so that a pick gives one option's gold.
    pub is_gold: bool,
}

#[derive(Clone)]
pub(super) struct LotOption {
    pub share: f64,
    /// It has no chance of its own.
    pub entry: Entry,
    /// Whether the entry names what is written, rather than what the sources define.
    pub is_flat: bool,
}

/// Some lots, and how they differ from what they were made of.
#[derive(Clone, Default)]
pub(super) struct Spread {
    pub lots: Vec<Lot>,
    /// Whether things that came together now come each by itself.
    pub is_separated: bool,
    /// Whether it has the contents of a container.
    pub is_unpacked: bool,
    /// Whether lots past the limit are left out.
    pub is_cut: bool,
}

impl Spread {
    fn take_remarks(&mut self, part: &Spread) {
        self.is_separated |= part.is_separated;
        self.is_unpacked |= part.is_unpacked;
        self.is_cut |= part.is_cut;
    }

    fn append(&mut self, more: &Spread) {
        self.take_remarks(more);
        let room = MOST_LOTS - self.lots.len();
        self.is_cut |= more.lots.len() > room;
        self.lots.extend(more.lots.iter().take(room).cloned());
    }

    /// One of several, each with its probability.
    fn one_of(mut options: Vec<(f64, Spread)>) -> Spread {
        options.retain(|(share, _)| *share > 0.0);
        if let [(1.0.., _)] = options[..] {
            return options.swap_remove(0).1;
        }
        let mut joined = Spread::default();
        let mut rows: [Vec<Vec<LotOption>>; 2] = Default::default();
        for (share, option) in &options {
            joined.take_remarks(option);
            joined.is_separated |= option.lots.len() > 1;
            for (rows, is_gold) in rows.iter_mut().zip([true, false]) {
                let lots = option.lots.iter().filter(|lot| lot.is_gold == is_gold);
                for (position, lot) in lots.enumerate() {
                    rows.resize_with(rows.len().max(position + 1), Vec::new);
                    rows[position].extend(lot.options.iter().map(|inner| LotOption {
                        share: inner.share * share,
                        ..inner.clone()
                    }));
                }
            }
        }
        for (rows, is_gold) in rows.into_iter().zip([true, false]) {
            joined.lots.extend(rows.into_iter().map(|row| Lot {
                options: without_repeats(row).into(),
                is_gold,
            }));
        }
        joined.is_cut |= joined.lots.len() > MOST_LOTS;
        joined.lots.truncate(MOST_LOTS);
        joined
    }
}

fn without_repeats(options: Vec<LotOption>) -> Vec<LotOption> {
    let mut distinct: Vec<LotOption> = Vec::new();
    let mut positions = FxHashMap::default();
    for option in options {
        let Entry { target, amount, .. } = &option.entry;
        let key = (format!("{target:?}"), amount.clone(), option.is_flat);
        let position = *positions.entry(key).or_insert(distinct.len());
        match distinct.get_mut(position) {
            Some(known) => known.share += option.share,
            None => distinct.push(option),
        }
    }
    distinct
}

/// Whether an item's part is something that the server can put inside it.
pub(super) fn is_inside(resolved: &ResolvedPart) -> bool {
    resolved.part.slot.is_held() && !matches!(resolved.part.target, Target::Opaque(_))
}

/// Parts in groups, of each of which an object has at most one.
pub(super) fn alternatives<'p, 'c>(
    parts: &'p [ResolvedPart<'c>],
) -> Vec<Vec<&'p ResolvedPart<'c>>> {
    let mut groups: Vec<Vec<&ResolvedPart>> = Vec::new();
    let mut positions = FxHashMap::default();
    for resolved in parts {
        let mut position = groups.len();
        if let Some(alternative) = resolved.alternative {
            let key = (resolved.part.slot.name(), alternative);
            position = *positions.entry(key).or_insert(position);
        }
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(resolved);
    }
    groups
}

impl<'c> Catalog<'c> {
    /// The lots of one of the groups of [`alternatives`].
    pub(super) fn lots_of_parts(
        &mut self,
        group: &[&ResolvedPart],
        owner: &Owner,
        depth: usize,
    ) -> Spread {
        let mut options = Vec::new();
        for resolved in group {
            let entry = Entry {
                amount: resolved.part.amount.clone(),
                chance: resolved.part.chance,
                ..Entry::new(resolved.part.target.clone(), resolved.span)
            };
            options.push((resolved.share, self.lots(&entry, owner, depth)));
        }
        Spread::one_of(options)
    }

    fn lots(&mut self, entry: &Entry, owner: &Owner, depth: usize) -> Spread {
        let spread = self.spread(entry, owner, depth);
        self.by_its_chance(entry, spread)
    }

    /// The lots of an entry, given what [`Catalog::spread`] says of it.
    fn by_its_chance(&self, entry: &Entry, spread: Option<Spread>) -> Spread {
        let spread = spread.unwrap_or_else(|| self.one_lot(entry));
        Spread::one_of(vec![(entry.chance.unwrap_or(1.0), spread)])
    }

    fn one_lot(&self, entry: &Entry) -> Spread {
        let mut amounts = Vec::new();
        match &entry.amount {
            _ if entry.target == Target::Nothing => return Spread::default(),
            Some(amount) => add_options(amount, 1.0, &mut amounts),
            None => amounts.push((1.0, Roll::Fixed(1))),
        }
        let option = |(share, amount)| LotOption {
            share,
            entry: Entry {
                weight: Some(1),
                chance: None,
                amount: entry.amount.is_some().then_some(amount),
                ..entry.clone()
            },
            is_flat: false,
        };
        let mut is_gold = true;
        entry
            .target
            .for_each_leaf(&mut |leaf| is_gold &= self.is_gold(leaf));
        let options = amounts.into_iter().map(option).collect();
        Spread {
            lots: vec![Lot { options, is_gold }],
            ..Spread::default()
        }
    }

    pub(super) fn is_gold(&self, target: &Target) -> bool {
        let graphic = match (target, definition(target, self.content)) {
            (Target::Graphic(graphic), _) => Some(*graphic),
            (_, Some(Definition::Template(template))) => {
                self.item(template).map(|item| item.graphic)
            }
            _ => None,
        };
        graphic == Some(Instance::GOLD)
    }

    /// The lots of an entry, apart from its chance. None if one entry of a loot table says it all.
    fn spread(&mut self, entry: &Entry, owner: &Owner, depth: usize) -> Option<Spread> {
        if depth > limits::NESTING {
            return None;
        }
        let amount = entry.amount.as_ref();
        match (&entry.target, definition(&entry.target, self.content)) {
            (Target::OneOf(options), _) => {
                let options = options.iter().map(|option| Entry {
                    weight: Some(option.weight),
                    target: option.value.clone(),
                    chance: None,
                    ..entry.clone()
                });
                // The amount is the stack of the one that falls, and no number of picks.
                let is_stack = amount.is_some_and(|amount| *amount != Roll::Fixed(1));
                self.spread_pick(&options.collect::<Vec<_>>(), is_stack, owner, depth)
            }
            (_, Some(Definition::Table(table))) if table.kind != Kind::MobileList => {
                let once = self.remembered(table.into(), |catalog| {
                    catalog.spread_table(table, owner, depth)
                })?;
                Some(self.repeated(once, amount, entry.span, owner))
            }
            (_, Some(Definition::Template(item))) if item.kind == Kind::Item => self
                .remembered(item.into(), |catalog| {
                    catalog.spread_item(item, owner, depth)
                }),
            _ => None,
        }
    }

    /// Spreads a definition only once. A step that leads back to it meanwhile takes it for plain.
    fn remembered(
        &mut self,
        id: DefinitionId,
        spread: impl FnOnce(&mut Self) -> Option<Spread>,
    ) -> Option<Spread> {
        if let Some(known) = self.spreads.get(&id) {
            return known.clone();
        }
        self.spreads.insert(id.clone(), None);
        let spread = spread(self);
        self.spreads.insert(id, spread.clone());
        spread
    }

    fn spread_table(&mut self, table: &Table, owner: &Owner, depth: usize) -> Option<Spread> {
        if let TableMode::Pick(picks) = table.mode {
            let mut once = self.spread_pick(&table.entries, false, owner, depth)?;
            // The written table of this name is passed by.
            once.is_separated = true;
            let picks = Roll::Fixed(picks.into());
            return Some(self.repeated(once, Some(&picks), table.span, owner));
        }
        let mut all = Spread::default();
        for entry in &table.entries {
            all.append(&self.lots(entry, owner, depth + 1));
            if all.is_cut {
                break;
            }
        }
        Some(all)
    }

    fn spread_pick(
        &mut self,
        entries: &[Entry],
        is_needed: bool,
        owner: &Owner,
        depth: usize,
    ) -> Option<Spread> {
        let spreads: Vec<_> = entries
            .iter()
            .map(|entry| self.spread(entry, owner, depth + 1))
            .collect();
        if !is_needed && spreads.iter().all(Option::is_none) {
            return None;
        }
        let weight = |entry: &Entry| self.content.weight_of(entry.weight, &entry.target) as f64;
        let total = entries.iter().map(weight).sum::<f64>().max(1.0);
        let options = (entries.iter().zip(spreads))
            .map(|(entry, spread)| (weight(entry) / total, self.by_its_chance(entry, spread)));
        Some(Spread::one_of(options.collect()))
    }

    fn spread_item(
        &mut self,
        template: &'c Template,
        owner: &Owner,
        depth: usize,
    ) -> Option<Spread> {
        let span = template.span;
        let Some(item) = self.item(template) else {
            let pick = self.content.pick_of(template)?;
            return self.spread(&Entry::new(pick, span), owner, depth + 1);
        };
        if !item.is_filled {
            return None;
        }
        let mut all = Spread::default();
        // A backpack stands for the mobile's own. Any other is a bare graphic, since its template
        // has the contents too, for spawn regions.
        if item.graphic != Instance::BACKPACK {
            all = self.one_lot(&Entry::new(Target::Graphic(item.graphic), span));
        }
        all.is_unpacked = true;
        let mut resolved = self.content.resolve(template);
        if let Some(gold) = resolved.get(&Field::Gold).and_then(Value::as_roll) {
            all.append(&self.one_lot(&Entry {
                amount: Some(gold),
                ..Entry::new(Target::Graphic(Instance::GOLD), span)
            }));
        }
        resolved.parts.retain(is_inside);
        for group in alternatives(&resolved.parts) {
            all.append(&self.lots_of_parts(&group, owner, depth + 1));
        }
        Some(all)
    }

    fn repeated(
        &mut self,
        once: Spread,
        times: Option<&Roll>,
        span: Span,
        owner: &Owner,
    ) -> Spread {
        let Some(times) = times else {
            return once;
        };
        let mut all = Spread::default();
        if let Some(times @ ..=MOST_REPEATS) = times.fixed() {
            for _ in 0..times {
                all.append(&once);
            }
            return all;
        }
        all.take_remarks(&once);
        for lot in &once.lots {
            let Some(entry) = self.rolled_several_times(lot, times, span, owner) else {
                continue;
            };
            let option = LotOption {
                share: 1.0,
                entry,
                is_flat: true,
            };
            all.lots.push(Lot {
                options: [option].into(),
                is_gold: lot.is_gold,
            });
        }
        all
    }
}
