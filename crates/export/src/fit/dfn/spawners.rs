//! Spawn regions.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use shardwright_content::{
    Content, Definition, Facets, Kind, Pool, Records, Reference, SpawnArea, SpawnEntry, Spawner,
    Subject, TableMode, Target, Template, Text, limits,
};
use shardwright_servers::Server;

use super::items::pick_of;
use super::npcs::npc_weights;
use super::picks::{Single, shares};
use super::spawn_settings::{finish, fit_area, fit_settings, give_number};
use super::{Drafter, Owner, has_a_number};
use crate::aspect::Aspect;
use crate::fit::decorations::as_spawners;
use crate::fit::spawners::{clear_lacking_settings, floors, rectangles};
use crate::fit::{Fitted, Ground};
use crate::flatten::definition;
use crate::objects::grouped;

/// The mobiles that a target can give.
pub(crate) struct Spawned<'c> {
    /// Each with its probability.
    pub mobiles: Vec<(f64, &'c Template)>,
    /// Whether it always gives exactly one of them.
    pub is_whole: bool,
    /// Lists within lists can multiply without end.
    steps_left: u32,
}

pub(crate) fn spawned_mobiles<'c>(target: &Target, content: &'c Content) -> Spawned<'c> {
    let mut spawned = Spawned {
        mobiles: Vec::new(),
        is_whole: true,
        steps_left: limits::COUNT / 10,
    };
    spawned.add(target, 1.0, 0, content);
    spawned
}

impl<'c> Spawned<'c> {
    fn add(&mut self, target: &Target, share: f64, depth: usize, content: &'c Content) {
        self.steps_left = self.steps_left.saturating_sub(1);
        match (target, definition(target, content)) {
            _ if depth > limits::ROLL_DEPTH || self.steps_left == 0 => self.is_whole = false,
            (Target::OneOf(options), _) => {
                for (part, option) in shares(options) {
                    self.add(option, share * part, depth + 1, content);
                }
            }
            (_, Some(Definition::Template(mobile))) if mobile.kind == Kind::Mobile => {
                match pick_of(mobile, content) {
                    Some(pick) => self.add(&pick, share, depth + 1, content),
                    None => self.mobiles.push((share, mobile)),
                }
            }
            (_, Some(Definition::Table(table))) if table.kind == Kind::MobileList => {
                self.is_whole &= table.mode == TableMode::Pick(1);
                for (entry, percent) in table.entries.iter().zip(content.odds_in_percent(table)) {
                    self.is_whole &= entry.amount.is_none() && entry.chance.is_none();
                    if percent > 0.0 {
                        self.add(&entry.target, share * percent / 100.0, depth + 1, content);
                    }
                }
            }
            _ => self.is_whole = false,
        }
    }
}

impl Drafter<'_> {
    pub(super) fn fit_spawners(
        &mut self,
        selected: &Records,
        server: &Server,
        ground: Ground,
        fitted: &mut Fitted,
    ) {
        let mut numbers = self.files.first_number..=u16::MAX.into();
        let moved = as_spawners(&selected.decorations, server);
        for source in selected.spawners.iter().chain(&moved) {
            self.owner = Owner::placed(Subject::Spawners, source.span);
            let regions = self.regions_of(source.clone(), server, ground);
            let fitting = &mut self.losses.of(Subject::Spawners, source.span);
            if regions.is_empty() {
                fitting.leave_out("a spawner that is off, lies beyond the server's maps, or makes nothing that a source defines is left out");
            }
            for (position, mut region) in regions.into_iter().enumerate() {
                let number = numbers.next();
                if !has_a_number(number, fitting) {
                    fitting.follows(Aspect::Cap);
                    fitting.follows(Aspect::Entries);
                    break;
                }
                give_number(&mut region, number.unwrap_or_default(), source, fitting);
                if position > 0 {
                    fitted.further_spawners.insert(region.guid.clone());
                }
                fitted.records.spawners.push(region);
            }
        }
    }

    fn regions_of(
        &mut self,
        mut spawner: Spawner,
        server: &Server,
        ground: Ground,
    ) -> Vec<Spawner> {
        let content = self.content;
        let is_native =
            self.is_native(spawner.span) && !matches!(spawner.rule.area, SpawnArea::Around(_));
        let maps = Facets::default();
        if spawner.rule.stopped || maps.get(spawner.place.facet).is_none() {
            return Vec::new();
        }
        let pools_by_region = self.pools_by_region(&spawner, is_native);
        if pools_by_region.is_empty() {
            return Vec::new();
        }
        let fitting = &mut self.losses.of(Subject::Spawners, spawner.span);
        floors::fit(
            &mut spawner,
            &server.spawners.syntax,
            content,
            ground,
            fitting,
        );
        clear_lacking_settings(&mut spawner.rule, &server.spawners, fitting);
        fit_settings(&mut spawner, is_native, fitting);
        fit_area(&mut spawner, content, &maps, fitting);

        let mut parts = Vec::new();
        for pools in pools_by_region {
            let mut part = spawner.clone();
            part.rule.pools = pools;
            parts.push(part);
        }
        // One rectangle stays whole, since a region can have holes.
        if rectangle_count(&spawner) > 1 {
            parts = rectangles::divide(parts, &maps, &mut FxHashSet::default(), &mut self.losses);
        }
        parts.retain(|part| rectangle_count(part) > 0);
        let fitting = &mut self.losses.of(Subject::Spawners, spawner.span);
        for part in &mut parts {
            part.rule.pools.retain(|pool| pool.cap > 0);
            finish(part, is_native, fitting);
        }
        parts
    }

    /// The pools of each region that a spawner becomes.
    fn pools_by_region(&mut self, spawner: &Spawner, is_native: bool) -> Vec<Vec<Pool>> {
        let mut pools = Vec::new();
        for pool in spawner.rule.pools.iter().filter(|pool| pool.fillable() > 0) {
            let is_picked = |entry: &&SpawnEntry| {
                entry.cap != Some(0) && self.content.weight_of(entry.weight, &entry.target) > 0
            };
            let entries = Vec::from_iter(pool.entries.iter().filter(is_picked));
            if entries.iter().any(|entry| !entry.properties.is_empty()) {
                self.lose(
                    Aspect::EntryProperties,
                    "what an entry sets on its creature is left out",
                );
            }
            let caps = entries
                .iter()
                .map(|entry| u64::from(entry.cap.unwrap_or(u32::MAX)));
            if caps.clone().sum::<u64>() <= pool.cap.into() {
                // Every entry is at its cap once the spawner is full, so each gets a region.
                for entry in entries {
                    pools.extend(self.pools(&[entry], entry.cap.unwrap_or(pool.cap)));
                }
                continue;
            }
            if caps.into_iter().any(|cap| cap < pool.cap.into()) {
                self.lose(Aspect::EntryCaps, "the cap of an entry is left out");
            }
            pools.extend(self.pools(&entries, pool.cap));
        }
        let pools = merged(pools);
        let capacity: u64 = pools.iter().map(|pool| u64::from(pool.cap)).sum();
        if capacity != spawner.rule.fillable() && capacity > 0 {
            self.lose(
                Aspect::Cap,
                "a spawner keeps no room for entries that make nothing",
            );
        }
        // Another server's pools each refill at once, which a region does only for one.
        if is_native && pools.len() == 2 && is_of_npcs(&pools[0]) && !is_of_npcs(&pools[1]) {
            return vec![pools];
        }
        pools.into_iter().map(|pool| vec![pool]).collect()
    }

    /// A pool of NPCs and one of items, as far as some entries have either. They share the cap.
    fn pools(&mut self, entries: &[&SpawnEntry], cap: u32) -> Vec<Pool> {
        let content = self.content;
        let mut npcs = BTreeMap::new();
        let mut items = Vec::new();
        for entry in entries {
            let weight = content.weight_of(entry.weight, &entry.target) as f64;
            if !spawned_mobiles(&entry.target, content).mobiles.is_empty() {
                self.add_npcs(&entry.target, weight, &mut npcs);
                continue;
            }
            match self.single(&entry.target, None, &[]) {
                Some(Single::Nothing) => {}
                Some(single) => items.push((weight, single)),
                None => self.change("an entry that gives several items at once is left out"),
            }
        }
        let npc_weight: f64 = npcs.values().sum();
        let item_weight: f64 = items.iter().map(|(weight, _)| weight).sum();
        let mut npc_cap = if npcs.is_empty() { 0 } else { cap };
        if !npcs.is_empty() && !items.is_empty() {
            let share = f64::from(cap) * npc_weight / (npc_weight + item_weight);
            npc_cap = (share.round() as u32).min(cap - 1).max(1);
            self.change("NPCs and items that share a cap each get their part of it");
        }
        let span = self.owner.span;
        let entry = |kind, name, weight| SpawnEntry {
            target: Target::Reference(Reference::literal(kind, name)),
            weight,
            cap: None,
            properties: Vec::new(),
            span,
        };
        let npc_entries = match entries {
            [only] if let Some(list) = self.npc_list(&only.target) => {
                vec![entry(Kind::MobileList, list, None)]
            }
            _ => Vec::from_iter(
                npc_weights(npcs)
                    .into_iter()
                    .map(|npc| entry(Kind::Mobile, npc.value, Some(npc.weight))),
            ),
        };
        let item_entries = self
            .item_names(items)
            .into_iter()
            .map(|name| entry(Kind::Item, name, Some(1)));
        let mut pools = vec![
            Pool {
                cap: npc_cap,
                entries: npc_entries,
            },
            Pool {
                cap: cap - npc_cap,
                entries: item_entries.collect(),
            },
        ];
        pools.retain(|pool| pool.cap > 0 && !pool.entries.is_empty());
        pools
    }

    fn npc_list(&self, target: &Target) -> Option<Text> {
        let list =
            definition(target, self.content).filter(|list| list.kind() == Kind::MobileList)?;
        self.dfn.names.get(&list.into()).cloned()
    }

    /// A region picks evenly between its items, so other odds need a list.
    fn item_names(&mut self, mut items: Vec<(f64, Single)>) -> Vec<Text> {
        if items.iter().any(|(weight, _)| *weight != items[0].0) {
            let total: f64 = items.iter().map(|(weight, _)| weight).sum();
            let shares = items
                .into_iter()
                .map(|(weight, single)| (weight / total, single));
            items = vec![(1.0, self.pick(shares.collect()))];
        }
        items
            .iter()
            .filter_map(|(_, single)| self.block_of(single))
            .collect()
    }
}

/// Pools that make the same things become one, with all their room.
fn merged(pools: Vec<Pool>) -> Vec<Pool> {
    let same = grouped(pools, |pool| format!("{:?}", pool.entries)).into_iter();
    let join = |one: Pool, other: Pool| Pool {
        cap: one.cap.saturating_add(other.cap),
        ..one
    };
    same.filter_map(|pools| pools.into_iter().reduce(join))
        .collect()
}

fn is_of_npcs(pool: &Pool) -> bool {
    !matches!(&pool.entries[0].target, Target::Reference(named) if named.kind == Kind::Item)
}

fn rectangle_count(spawner: &Spawner) -> usize {
    spawner.rule.area.bounds(spawner.place).len()
}
