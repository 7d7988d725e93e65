//! Comparing DFN blocks, spawn regions and the objects of world templates with their sources.

use std::collections::BTreeMap;

use rayon::prelude::*;
use shardwright_content::{
    Content, DropOdds, Field, Graphic, Haul, Hue, Instance, Kind, Placement, Pool, Reference,
    Resolved, Role, Roll, Spawner, Subject, Target, Template, Text, Value,
};

use super::{Compared, Comparison, Differences, SilentChange};
use crate::aspect::{Aspect, DefinitionId, RecordId};
use crate::fit::dfn::{shares, spawned_mobiles};

/// Weights are rounded, and those of NPCs are made to differ.
const TOLERANCE: f64 = 0.03;

/// Whether a block has a field under the same name, and in the same units.
fn is_compared(kind: Kind, field: &Field) -> bool {
    match field {
        Field::Hue | Field::MinDamage | Field::MaxDamage | Field::Armor => true,
        Field::Strength | Field::Dexterity | Field::Intelligence => true,
        Field::Resistance(element) => element != "physical",
        Field::Graphic | Field::Hits | Field::Speed | Field::BuyPrice | Field::MaxItems => {
            kind == Kind::Item
        }
        Field::Body | Field::Fame | Field::Karma | Field::Skill(_) | Field::ControlSlots => {
            kind == Kind::Mobile
        }
        _ => false,
    }
}

impl Comparison<'_> {
    pub(super) fn compare_blocks(&self) -> Compared {
        // Each share of the work remembers the odds of the tables that it meets.
        let batches = self.selected.templates.par_chunks(256).map(|batch| {
            let mut odds = [DropOdds::new(self.content), DropOdds::new(self.read)];
            batch
                .iter()
                .map(|source| self.compare_block(source, &mut odds))
                .sum()
        });
        batches.collect::<Vec<Compared>>().into_iter().sum()
    }

    fn compare_block<'a>(&'a self, source: &'a Template, odds: &mut [DropOdds<'a>; 2]) -> Compared {
        let id = DefinitionId::from(source);
        let Some(name) = self.fitted.dfn.names.get(&id) else {
            return self.require_taken_up(id, source.span);
        };
        let Some(written) = self
            .read
            .template(&Reference::literal(source.kind, name.clone()))
        else {
            return Err(SilentChange {
                span: source.span,
                aspect: Aspect::Record,
            });
        };
        let record = RecordId::of(source);
        let before = self.content.resolve(source);
        let after = self.read.resolve(written);
        let is_pick = before.becomes.is_some()
            || after.becomes.is_some()
            || self.content.pick_of(source).is_some();
        let mut differences = Differences::default();
        if !is_pick && !self.is_named(&record, &Aspect::Variants) {
            differences.compare_block_values(source.kind, &before, &after);
            if source.kind == Kind::Mobile
                && !self.is_named(&record, &Aspect::Loot)
                && let (Ok(before), Ok(after)) =
                    (odds[0].of_death(source), odds[1].of_death(written))
            {
                differences.compare_hauls(Aspect::Loot, &before, &after);
            }
        }
        self.require_named(&record, source.span, differences)?;
        Ok(1)
    }

    fn require_taken_up(&self, id: DefinitionId, span: shardwright_content::Span) -> Compared {
        if self.fitted.dfn.used.contains(&id) {
            return Ok(0);
        }
        self.require_left_out(id, span)
    }

    pub(super) fn compare_dfn_lists(&self) -> Compared {
        let mut odds = [DropOdds::new(self.content), DropOdds::new(self.read)];
        let mut count = 0;
        for source in &self.selected.tables {
            let record = RecordId::of(source);
            let Some(name) = self.fitted.dfn.names.get(&source.into()) else {
                self.require_taken_up(source.into(), source.span)?;
                continue;
            };
            let reference = Reference::literal(source.kind, name.clone());
            let Some(written) = self.read.table(&reference) else {
                return Err(SilentChange {
                    span: source.span,
                    aspect: Aspect::Record,
                });
            };
            let mut differences = Differences::default();
            if source.kind == Kind::MobileList {
                let own = Reference::literal(source.kind, source.key.clone());
                let before = self.npc_shares([(1.0, &Target::Reference(own))], true);
                let after = self.npc_shares([(1.0, &Target::Reference(reference))], false);
                differences.compare_shares(Aspect::Entries, &before, &after);
            } else if let (Ok(before), Ok(after)) =
                (odds[0].of_roll(source), odds[1].of_roll(written))
            {
                differences.compare_hauls(Aspect::Entries, &before, &after);
            }
            self.require_named(&record, source.span, differences)?;
            count += 1;
        }
        Ok(count)
    }

    /// How some weighted targets divide between NPCs, by the names of those NPCs' blocks.
    fn npc_shares<'t>(
        &self,
        targets: impl IntoIterator<Item = (f64, &'t Target)>,
        is_source: bool,
    ) -> BTreeMap<Text, f64> {
        let content: &Content = if is_source { self.content } else { self.read };
        let mut shares = BTreeMap::new();
        for (weight, target) in targets {
            for (share, mobile) in spawned_mobiles(target, content).mobiles {
                let name = self
                    .fitted
                    .dfn
                    .names
                    .get(&mobile.into())
                    .filter(|_| is_source);
                *shares
                    .entry(name.unwrap_or(&mobile.key).clone())
                    .or_default() += weight * share;
            }
        }
        shares
    }

    /// Compares how many things the regions keep alive, and which NPCs are among them.
    pub(super) fn compare_spawn_regions(
        &self,
        before: &Spawner,
        after: &[Spawner],
        differences: &mut Differences,
    ) {
        let fillable = after.iter().map(|region| region.rule.fillable());
        differences.compare(Aspect::Cap, before.rule.fillable(), fillable.sum());
        let record = RecordId::Written(Subject::Spawners, before.span);
        // Without the blocks, the export's names lead nowhere.
        if self.fitted.dfn.blocks.is_empty() || self.is_named(&record, &Aspect::Entries) {
            return;
        }
        let npcs = |pools: Vec<&Pool>, content: &Content, is_source| {
            let entries = pools
                .into_iter()
                .filter(|pool| pool.cap > 0)
                .flat_map(|pool| &pool.entries);
            let picked = entries.filter(|entry| {
                entry.cap != Some(0) && content.weight_of(entry.weight, &entry.target) > 0
            });
            let shares = self.npc_shares(picked.map(|entry| (1.0, &entry.target)), is_source);
            Vec::from_iter(shares.into_keys())
        };
        let written = after.iter().flat_map(|region| &region.rule.pools).collect();
        differences.compare(
            Aspect::Entries,
            npcs(before.rule.pools.iter().collect(), self.content, true),
            npcs(written, self.read, false),
        );
    }

    /// What a line leaves to the object's type is not compared.
    pub(super) fn world_object_differences(
        &self,
        before: &Placement,
        after: &Placement,
    ) -> Differences {
        let mut differences = Differences::default();
        differences.compare(Aspect::Place, before.place, after.place);
        differences.compare(Aspect::Rest, &before.rest, &after.rest);
        let destination = |placed: &Placement| match &placed.object.role {
            Role::Teleporter(link) => {
                Some((link.destination(placed.place), link.activation.clone()))
            }
            _ => None,
        };
        let is_door = |placed: &Placement| matches!(placed.object.role, Role::Door { .. });
        differences.compare(Aspect::Role, destination(before), destination(after));
        differences.compare(Aspect::Role, is_door(before), is_door(after));
        let before = &before.object;
        let after = &after.object;
        if before.graphic != Graphic::OF_TYPE {
            differences.compare(Aspect::Graphic, before.graphic, after.graphic);
        }
        if let Some(hue) = before.hue {
            differences.compare(Aspect::Hue, hue, after.hue.unwrap_or(Hue::NONE));
        }
        differences.compare(Aspect::Name, &before.name, &after.name);
        differences
    }
}

impl Differences {
    /// Compares a plain name, and the least and the most of each number.
    fn compare_block_values(&mut self, kind: Kind, before: &Resolved, after: &Resolved) {
        for own in &before.fields {
            let aspect = || Aspect::Field(own.field.clone());
            let written = after.get(own.field);
            if *own.field == Field::Name && own.value.as_text().is_some() {
                self.compare(aspect(), Some(&*own.value), written);
            }
            // A hue that is left to chance is drawn from a list.
            let is_drawn = written.is_some_and(|written| {
                written
                    .alternatives()
                    .iter()
                    .any(|option| matches!(option, Value::Draw(_)))
            });
            if let Some(roll) = own.value.as_roll()
                && is_compared(kind, own.field)
                && !is_drawn
            {
                self.compare(
                    aspect(),
                    Some(roll.bounds()),
                    written.and_then(Value::bounds),
                );
            }
        }
    }

    /// Compares the mean amount of each graphic.
    fn compare_hauls(&mut self, aspect: Aspect, before: &Haul, after: &Haul) {
        if !before.is_estimate && !after.is_estimate {
            self.compare_shares(aspect, &means(before), &means(after));
        }
    }

    fn compare_shares<K: Ord>(
        &mut self,
        aspect: Aspect,
        before: &BTreeMap<K, f64>,
        after: &BTreeMap<K, f64>,
    ) {
        let is_alike = before.keys().chain(after.keys()).all(|key| {
            let [before, after] =
                [before, after].map(|shares| shares.get(key).copied().unwrap_or(0.0));
            (before - after).abs() <= TOLERANCE * before.max(1.0)
        });
        if !is_alike {
            self.add(aspect);
        }
    }
}

/// By graphic. An NPC has a backpack only if it needs one.
fn means(haul: &Haul) -> BTreeMap<i64, f64> {
    let mut means = BTreeMap::new();
    for drop in &haul.drops {
        if let Some(graphic) = drop.graphic.as_ref().and_then(Value::as_roll) {
            spread(&graphic, drop.mean, &mut means);
        }
    }
    means.remove(&Instance::BACKPACK.0.into());
    means
}

/// Divides an amount between the graphics that a thing can have.
fn spread(graphic: &Roll, mean: f64, means: &mut BTreeMap<i64, f64>) {
    if let Roll::Choice(options) = graphic {
        for (share, option) in shares(options) {
            spread(option, mean * share, means);
        }
        return;
    }
    let (least, most) = graphic.bounds();
    for graphic in least.max(1)..=most.min(u16::MAX.into()) {
        *means.entry(graphic).or_default() += mean / (most as f64 - least as f64 + 1.0);
    }
}
