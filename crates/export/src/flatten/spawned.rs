//! A spawner's entries as a plain list, of either NPCs or items.

use shardwright_content::{Kind, Span, SpawnEntry, Subject, Target};

use super::odds::Options;
use super::tables::weighted;
use super::{Catalog, Owner, definition, reference};
use crate::aspect::{Aspect, RecordId};

/// A spawner's entry that the server can make.
struct Npc<'e> {
    entry: &'e SpawnEntry,
    weight: u64,
    /// A mobile, or a list of them.
    target: Target,
}

impl Npc<'_> {
    fn is_mobile(&self) -> bool {
        matches!(&self.target, Target::Reference(reference) if reference.kind == Kind::Mobile)
    }
}

impl Catalog<'_> {
    /// Whether a target gives items rather than NPCs. A choice goes by its first option.
    pub fn gives_items(&self, target: &Target) -> bool {
        match target {
            Target::OneOf(options) => options
                .first()
                .is_some_and(|option| self.gives_items(&option.value)),
            Target::Graphic(_) | Target::Tagged(_) => true,
            _ => definition(target, self.content).is_some_and(|named| {
                matches!(named.kind(), Kind::Item | Kind::ItemList | Kind::Loot)
            }),
        }
    }

    /// Mobiles that each have weight 1, and lists whose entries join them. Any other weights go
    /// into a list that is named after `spawn_id`.
    pub fn spawned_npcs(
        &mut self,
        spawn_id: &str,
        entries: &[&SpawnEntry],
        spawner: Span,
    ) -> Vec<Target> {
        let owner = Owner {
            record: RecordId::Written(Subject::Spawners, spawner),
            aspect: Aspect::Entries,
        };
        let mut npcs = Vec::new();
        for &entry in entries {
            let weight = self.content.weight_of(entry.weight, &entry.target);
            match self.replace(Kind::MobileList, &entry.target, entry.span, &owner, 0) {
                Some(target) if weight > 0 => npcs.push(Npc {
                    entry,
                    weight,
                    target,
                }),
                _ => {
                    let what = "an entry that names no template, or is never picked, is left out";
                    self.losses
                        .of(Subject::Spawners, spawner)
                        .at(entry.span)
                        .lose(Aspect::Entries, what);
                }
            }
        }
        let are_even = npcs
            .iter()
            .all(|npc| npc.is_mobile() && npc.weight == npcs[0].weight);
        if npcs.len() == 1 || are_even || npcs.iter().all(|npc| self.needs_no_weight(npc)) {
            return npcs.into_iter().map(|npc| npc.target).collect();
        }
        let span = npcs[0].entry.span;
        let mut listed = Vec::new();
        for npc in npcs {
            let weight = self.limit_weight(Kind::MobileList, npc.weight, &owner, span);
            listed.push(weighted(npc.target, weight, span));
        }
        vec![self.made_up_pick(Kind::MobileList, spawn_id, listed, span)]
    }

    fn needs_no_weight(&self, npc: &Npc) -> bool {
        let named = definition(&npc.entry.target, self.content);
        let is_spliced =
            npc.entry.weight.is_none() && named.is_some_and(|named| named.kind().is_table());
        is_spliced || (npc.is_mobile() && npc.weight == 1)
    }

    /// Items, each as often as its odds call for.
    pub fn spawned_items(&mut self, entries: &[&SpawnEntry], spawner: Span) -> Vec<Target> {
        let mut options = Options::default();
        for entry in entries {
            let weight = self.content.weight_of(entry.weight, &entry.target);
            if weight > 0 {
                self.add_options(&entry.target, weight as f64, 0, &mut options);
            }
        }
        let list = options.plain_list();
        if let Some(first) = entries.first()
            && !list.is_exact
        {
            let what = "items appear one at a time, at the nearest odds that a plain list gives";
            let fitting = &mut self.losses.of(Subject::Spawners, spawner);
            fitting.at(first.span).lose(Aspect::Weights, what);
            if options.has_other_outcomes {
                fitting.follows(Aspect::Entries);
            }
        }
        list.items
            .iter()
            .map(|item| reference(Kind::Item, &item.id))
            .collect()
    }
}
