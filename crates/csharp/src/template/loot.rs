//! The loot packs that a creature is given, and the items that it draws from lists.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use shardwright_content::{Kind, Part, Slot, Span, TableMode, Target};

use super::drafts::Draft;
use super::gather::Gatherer;
use super::tables::{Share, TableRecipe};
use crate::eval::{Added, Moment, Odds, Outcome, Pick};
use crate::value::Value;

/// For each part, which entries count if it is a pack; none if another part stands for it.
///
/// `GenerateLoot` runs at spawn and again at death. A line of it that adds a pack both times is
/// taken as adding the whole pack once.
pub fn shares(parts: &[Added], is_pack: impl Fn(&Value) -> bool) -> Vec<Option<Share>> {
    let mut shares = vec![Some(Share::AtDeath); parts.len()];
    let mut at_spawn: FxHashMap<Span, VecDeque<usize>> = FxHashMap::default();
    for (position, added) in parts.iter().enumerate() {
        if added.slot != Slot::Loot || !added.what.can_be(&is_pack) {
            continue;
        }
        let of_line = at_spawn.entry(added.span).or_default();
        if added.moment == Moment::Spawned {
            shares[position] = Some(Share::AtSpawn);
            of_line.push_back(position);
        } else if let Some(earlier) = of_line.pop_front() {
            shares[earlier] = None;
            shares[position] = Some(Share::All);
        }
    }
    shares
}

impl Gatherer<'_, '_> {
    pub(super) fn take_pack(&mut self, pack: &Value, added: &Added, share: Share, is_there: Value) {
        let target = match pack {
            Value::Symbol(name) if self.evaluator.lookup.class(name.class).is_engine() => {
                Target::Opaque(name.name.clone())
            }
            Value::Symbol(name) => {
                let recipe = TableRecipe::Pack(name.name.clone(), share);
                self.entry_maker().named_table(name.class, recipe)
            }
            // It is made on the spot, so no other creature has it.
            _ => {
                let entries = self.entry_maker().of_pack(pack, share, added.span);
                self.own_table(Kind::Loot, TableMode::Each, entries, added.span)
            }
        };
        self.drafts.push(Draft::Add {
            part: Rc::new(Part::new(Slot::Loot, target)),
            is_there,
            amount: added.amount.clone(),
            fields: Vec::new(),
            span: added.span,
        });
    }

    /// The classes of a pick, in groups that are there under one condition. There are several if
    /// the script has asked which kind of item it drew.
    pub(super) fn split_pick(&mut self, pick: &Pick, is_there: &Value) -> Vec<(Target, Value)> {
        let mut groups: Vec<(Value, Odds)> = Vec::new();
        let mut group_of_option = Vec::new();
        for (outcomes, class) in &pick.options {
            let condition = is_there.given(pick.draw, outcomes);
            let known = groups.iter().position(|(known, _)| *known == condition);
            let group = known.unwrap_or_else(|| {
                groups.push((condition, Odds::default()));
                groups.len() - 1
            });
            let (_, odds) = &mut groups[group];
            odds.add(Outcome::Item(class.clone()), outcomes.len() as f64);
            group_of_option.push(group);
        }
        if let [(_, odds)] = groups.as_slice() {
            return vec![(self.entry_maker().target(odds), is_there.clone())];
        }
        let mut parts = Vec::new();
        for (group, (_, odds)) in groups.iter().enumerate() {
            let mut of_options = group_of_option.iter();
            let is_drawn = pick.by_class(|_| Value::Flag(of_options.next() == Some(&group)));
            parts.push((self.entry_maker().target(odds), is_there.and(&is_drawn)));
        }
        parts
    }
}
