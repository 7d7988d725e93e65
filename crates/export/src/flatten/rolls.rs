//! A template's lots as its gold, and as a list of loot tables that are each rolled once.

use shardwright_content::{
    Definition, Entry, Field, Kind, Operator, ResolvedPart, Roll, Span, Target, Value,
};

use super::lots::{Lot, LotOption, MOST_REPEATS};
use super::tables::id_of;
use super::{Catalog, FlatTemplate, Owner, Setting, definition};
use crate::aspect::{Aspect, RecordId};

/// Gold of more throws than this goes into loot tables, which keeps its dice readable.
const LONGEST_GOLD: usize = 200;

impl Catalog<'_> {
    /// Takes parts of which the template has at most one.
    pub(super) fn pack(&mut self, group: &[&ResolvedPart], flat: &mut FlatTemplate) {
        for ResolvedPart { part, span, .. } in group {
            for (field, _) in &part.fields {
                let what = format!("`{field}` of a packed item is left out");
                self.fitting(flat.source, *span).lose(Aspect::Parts, what);
            }
        }
        let owner = Owner {
            record: RecordId::of(flat.source),
            aspect: Aspect::Loot,
        };
        let span = group[0].span;
        let spread = self.lots_of_parts(group, &owner, 0);
        let fitting = &mut self.fitting(flat.source, span);
        if spread.is_cut {
            fitting.lose(Aspect::Loot, "rolls past the limit are left out");
        }
        if spread.is_unpacked {
            let what = "what a carried container holds lies loose, and each thing falls by itself";
            fitting.lose(Aspect::Loot, what);
        } else if spread.is_separated {
            let what = "things that fall together each fall by themselves, as often as before";
            fitting.lose(Aspect::Loot, what);
        }
        for lot in &spread.lots {
            match self.gold_with(lot, flat) {
                Some(gold) => drop(flat.values.insert(Field::Gold, Setting::new(gold, span))),
                None => flat.loot.extend(self.tables_of(lot, &owner)),
            }
        }
    }

    /// A template's gold with a lot added to it, if that is gold that is always there.
    fn gold_with(&self, lot: &Lot, flat: &FlatTemplate) -> Option<Roll> {
        let [
            LotOption {
                share: 1.0..,
                entry,
                is_flat: false,
            },
        ] = &*lot.options
        else {
            return None;
        };
        let own_amount = || match definition(&entry.target, self.content)? {
            Definition::Template(pile) => self.item(pile)?.amount.clone(),
            _ => None,
        };
        let amount = entry.amount.clone().or_else(own_amount)?;
        let is_dice = amount.bounds().0 >= 0 && !matches!(amount, Roll::Choice(_));
        if !self.is_gold(&entry.target) || !is_dice {
            return None;
        }
        match flat.values.get(&Field::Gold).map(|gold| &*gold.value) {
            None => Some(amount),
            Some(Value::Number(Roll::Choice(_))) => None,
            Some(Value::Number(so_far)) if so_far.expression().len() < LONGEST_GOLD => {
                Some(so_far.clone().combine(Operator::Add, amount))
            }
            Some(_) => None,
        }
    }

    /// The loot tables that give what a lot does.
    fn tables_of(&mut self, lot: &Lot, owner: &Owner) -> Vec<Target> {
        let mut options = Vec::new();
        for option in lot.options.iter() {
            let flat = if option.is_flat {
                Some(option.entry.clone())
            } else {
                self.flatten_entry(Kind::Loot, &option.entry, owner, 0)
            };
            let flat = flat.filter(|flat| flat.target != Target::Nothing);
            options.extend(flat.map(|flat| (option.share, flat)));
        }
        match &options[..] {
            [] => Vec::new(),
            [(1.0.., only)] => self.tables_of_entry(only),
            _ => vec![self.by_shares(options, owner)],
        }
    }

    fn tables_of_entry(&mut self, flat: &Entry) -> Vec<Target> {
        let times = flat.amount.as_ref().map_or(Some(1), Roll::fixed);
        match (&flat.target, times) {
            (Target::Reference(table), Some(times @ 1..=MOST_REPEATS)) if table.kind.is_table() => {
                vec![flat.target.clone(); times as usize]
            }
            _ => {
                let name = format!("pack_{}", id_of(&flat.target));
                vec![self.made_up_pick(Kind::Loot, &name, vec![flat.clone()], flat.span)]
            }
        }
    }

    /// The flat entry that draws a lot some number of times, if it gives anything.
    pub(super) fn rolled_several_times(
        &mut self,
        lot: &Lot,
        times: &Roll,
        span: Span,
        owner: &Owner,
    ) -> Option<Entry> {
        let tables = self.tables_of(lot, owner);
        let each_time = Roll::Fixed(tables.len() as i64);
        let table = tables.into_iter().next()?;
        let (least, most) = times
            .clone()
            .combine(Operator::Multiply, each_time)
            .bounds();
        // The table is written already, so the entry must not name one of the sources.
        let entry = Entry {
            amount: Some(Roll::range(least, most)),
            ..Entry::new(Target::Nothing, span)
        };
        Some(self.with_flat_target(Kind::Loot, &entry, table, owner))
    }
}
