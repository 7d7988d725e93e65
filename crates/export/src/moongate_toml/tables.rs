//! Loot tables and NPC lists. Each is one weighted pick, and none may lead back to itself.

use rustc_hash::FxHashMap;
use shardwright_content::{
    Definition, Entry, Graphic, Kind, Roll, Span, Table, TableMode, Target, Template, Text, limits,
};

use super::catalog::{Catalog, is_only_a_pick, reference, subject};
use super::odds::weights;
use crate::Losses;
use shardwright_formats::print::moongate_toml::MOST;

/// A table that is rolled more often than this is rolled through another, rather than listed as often.
const MOST_REPEATS: i64 = 20;

fn id_of(target: &Target) -> &str {
    if let Target::Reference(reference) = target {
        &reference.name
    } else {
        "nothing"
    }
}

fn is_table(target: &Target) -> bool {
    matches!(target, Target::Reference(reference) if reference.kind.is_table())
}

/// Moongate loads loot tables of any depth, and throws when a roll goes too deep. Each table follows those in it.
pub(super) fn caution_of_depth(tables: &[Table], cautions: &mut Losses) {
    const DEEPEST: usize = 8;
    let mut depths = FxHashMap::default();
    for table in tables.iter().filter(|table| table.kind == Kind::Loot) {
        let nested = table.entries.iter().filter(|entry| is_table(&entry.target));
        let depth = nested
            .filter_map(|entry| depths.get(id_of(&entry.target)))
            .max()
            .map_or(0, |depth| depth + 1);
        if depth > DEEPEST {
            let what = format!(
                "flatten a table that nests more than {DEEPEST} deep, or the server fails to roll it"
            );
            cautions.add(subject(Kind::Loot), what, table.span);
        }
        depths.insert(table.id.as_str(), depth);
    }
}

impl<'c> Catalog<'c> {
    pub fn fit_listed_table(&mut self, table: &'c Table) {
        let loss = match (table.kind, table.mode) {
            (Kind::Shop, _) => return,
            (_, TableMode::Each) => {
                "a table that gives every entry is left out; each of its users rolls the entries"
            }
            _ if self.table(table, 0).is_none() => {
                "a list with nothing that Moongate can make is left out"
            }
            (_, TableMode::Pick(1)) => return,
            _ => "the number of picks moves from the table to each of its users",
        };
        self.losses.add(subject(table.kind), loss, table.span);
    }

    /// What stands for a target in a table of a kind: [`Kind::Loot`] or [`Kind::MobileList`].
    pub fn stand_in(
        &mut self,
        kind: Kind,
        target: &Target,
        span: Span,
        depth: usize,
    ) -> Option<Target> {
        let gives_mobiles = |of: Kind| matches!(of, Kind::Mobile | Kind::MobileList);
        match (target, self.definition(target)) {
            _ if depth > limits::NESTING => None,
            (_, Some(definition)) if gives_mobiles(definition.kind()) != gives_mobiles(kind) => {
                None
            }
            (_, Some(Definition::Template(template))) => self.template(kind, template, depth),
            (_, Some(Definition::Table(table))) => self.table(table, depth),
            (Target::Nothing, _) if kind == Kind::Loot => Some(Target::Nothing),
            (Target::Graphic(graphic @ Graphic(1..)), _) if kind == Kind::Loot => {
                Some(reference(Kind::Item, &self.graphic_item(graphic.0).id))
            }
            (Target::Tagged(tag), _) => self.pick(
                kind,
                &format!("tagged_{tag}"),
                &self.tagged(tag),
                span,
                depth,
            ),
            (Target::OneOf(_), _) => self.pick(kind, "choice", target, span, depth),
            _ => None,
        }
    }

    /// Fits a definition once. A step that leads back to it finds nothing.
    fn once(
        &mut self,
        of: Definition<'c>,
        fit: impl FnOnce(&mut Self) -> Option<Target>,
    ) -> Option<Target> {
        let name = (of.kind(), of.key());
        if let Some(known) = self.stand_ins.get(&name) {
            return known.clone();
        }
        self.stand_ins.insert(name, None);
        let fitted = fit(self);
        self.stand_ins.insert(name, fitted.clone());
        fitted
    }

    fn template(&mut self, kind: Kind, template: &'c Template, depth: usize) -> Option<Target> {
        let (content, address) = (self.content, std::ptr::from_ref(template));
        if let Some(item) = self.items.get(&address) {
            return Some(reference(Kind::Item, &item.id));
        }
        let name = format!("choice_{}", template.id);
        self.once(Definition::Template(template), |this| {
            if template.kind == Kind::Item || is_only_a_pick(template, content) {
                return this.pick(
                    kind,
                    &name,
                    &content.pick_of(template)?,
                    template.span,
                    depth,
                );
            }
            let variants = this.mobiles.get(&address)?;
            let (weights, _) =
                weights(&variants.iter().map(|variant| variant.1).collect::<Vec<_>>());
            let entry = |((id, _), weight): (&(Text, f64), u32)| Entry {
                weight: Some(weight),
                ..Entry::new(reference(Kind::Mobile, id), template.span)
            };
            let entries = variants.iter().zip(weights).map(entry).collect();
            this.make_up(kind, &name, entries, template.span)
        })
    }

    fn pick(
        &mut self,
        kind: Kind,
        name: &str,
        pick: &Target,
        span: Span,
        depth: usize,
    ) -> Option<Target> {
        let Target::OneOf(options) = pick else {
            return self.stand_in(kind, pick, span, depth + 1);
        };
        let entries = options.iter().map(|it| Entry {
            weight: Some(it.weight),
            ..Entry::new(it.value.clone(), span)
        });
        let entries = entries
            .filter_map(|entry| self.entry(kind, &entry, depth))
            .collect();
        self.make_up(kind, name, entries, span)
    }

    fn table(&mut self, table: &'c Table, depth: usize) -> Option<Target> {
        if table.mode == TableMode::Each {
            return None;
        }
        let kind = if table.kind == Kind::MobileList {
            table.kind
        } else {
            Kind::Loot
        };
        self.once(Definition::Table(table), |this| {
            let entries: Vec<Entry> = table
                .entries
                .iter()
                .filter_map(|entry| this.entry(kind, entry, depth))
                .collect();
            if entries.is_empty() && kind == Kind::MobileList {
                return None;
            }
            let id = match this.table_ids.get(&(table.kind, &table.key)) {
                Some(id) => id.clone(),
                None => this.claim(kind, &format!("itemlist_{}", table.id)),
            };
            let (mut properties, fitting) = (
                table.properties.clone(),
                &mut this.losses.of(subject(table.kind), table.span),
            );
            fitting.keep(&mut properties, |name, _| name == "comment");
            if id != table.id {
                fitting.lose(if table.kind == kind {
                    "an id that is taken gets a number"
                } else {
                    "an item list becomes a loot table"
                });
            }
            let (key, mode, span) = (id.clone(), TableMode::Pick(1), table.span);
            this.held.tables.push(Table {
                kind,
                id: id.clone(),
                key,
                mode,
                entries,
                properties,
                span,
            });
            Some(reference(kind, &id))
        })
    }

    /// An entry of a pick. One that cannot be made gives nothing in a loot table, so that the others keep their odds.
    pub fn entry(&mut self, kind: Kind, entry: &Entry, depth: usize) -> Option<Entry> {
        let weight = self
            .content
            .weight_of(entry.weight, &entry.target)
            .min(MOST as u64) as u32;
        let (subject, span) = (subject(kind), entry.span);
        if weight == 0 {
            self.losses
                .add(subject, "an entry that is never picked is left out", span);
            return None;
        }
        let Some(target) = self.stand_in(kind, &entry.target, span, depth + 1) else {
            let is_loot = kind == Kind::Loot;
            let fate = if is_loot {
                "gives nothing"
            } else {
                "is left out"
            };
            self.losses.add(
                subject,
                format!("an entry that Moongate cannot make, or that closes a circle, {fate}"),
                span,
            );
            return is_loot.then(|| Entry {
                weight: Some(weight),
                ..Entry::new(Target::Nothing, span)
            });
        };
        let picks = match self.definition(&entry.target) {
            Some(Definition::Table(Table {
                mode: TableMode::Pick(picks),
                ..
            })) => i64::from(*picks),
            _ => 1,
        };
        let (min, max) = entry.amount.as_ref().map_or((1, 1), Roll::bounds);
        let most = if kind == Kind::Loot { 0xFFFF } else { 1 };
        let wanted = Roll::range(min.saturating_mul(picks), max.saturating_mul(picks));
        let amount = Roll::range(
            wanted.bounds().0.clamp(1, most),
            wanted.bounds().1.clamp(1, most),
        );
        let (mut properties, fitting) =
            (entry.properties.clone(), &mut self.losses.of(subject, span));
        fitting.keep(&mut properties, |name, _| name == "comment");
        if amount != wanted || (min != max && entry.amount != Some(wanted)) {
            fitting.lose("an amount becomes the nearest that Moongate holds");
        }
        let amount = (amount != Roll::Fixed(1)).then_some(amount);
        let mut fitted = Entry {
            amount,
            properties,
            ..Entry::new(target, span)
        };
        match entry.chance.filter(|&chance| chance < 1.0) {
            Some(_) if kind != Kind::Loot => fitting.lose("the chance of an entry is left out"),
            Some(chance) => fitted = self.by_chance(fitted, chance),
            None => {}
        }
        Some(Entry {
            weight: Some(weight),
            ..fitted
        })
    }

    /// An entry that rolls `entry` with a probability.
    fn by_chance(&mut self, entry: Entry, chance: f64) -> Entry {
        let (span, name) = (entry.span, format!("maybe_{}", id_of(&entry.target)));
        let blank = Entry::new(Target::Nothing, span);
        if chance <= 0.0 || chance.is_nan() {
            return blank;
        }
        let (weights, is_exact) = weights(&[chance, 1.0 - chance]);
        if !is_exact {
            self.losses.add(
                subject(Kind::Loot),
                "a chance is rounded to thousandths",
                span,
            );
        }
        let entries = [entry, blank]
            .into_iter()
            .zip(weights)
            .map(|(entry, it)| Entry {
                weight: Some(it),
                ..entry
            });
        Entry::new(
            self.make_up(Kind::Loot, &name, entries.collect(), span)
                .unwrap_or(Target::Nothing),
            span,
        )
    }

    /// What gives one of some fitted entries: the only one itself, or else a table that all with the same entries share.
    pub fn make_up(
        &mut self,
        kind: Kind,
        name: &str,
        entries: Vec<Entry>,
        span: Span,
    ) -> Option<Target> {
        match &entries[..] {
            [] => None,
            [only] if only.amount.is_none() => Some(only.target.clone()),
            _ => Some(self.shared_table(kind, name, entries, span)),
        }
    }

    fn shared_table(&mut self, kind: Kind, name: &str, entries: Vec<Entry>, span: Span) -> Target {
        let position = self.share(kind, name, TableMode::Pick(1), entries, span);
        reference(kind, &self.held.tables[position].id)
    }

    /// The position of the made-up table with these entries.
    pub fn share(
        &mut self,
        kind: Kind,
        name: &str,
        mode: TableMode,
        entries: Vec<Entry>,
        span: Span,
    ) -> usize {
        let what: Vec<_> = entries
            .iter()
            .map(|it| (&it.target, it.weight, &it.amount, &it.trade, &it.properties))
            .collect();
        let position = *self
            .made_up
            .entry(format!("{what:?}"))
            .or_insert(self.held.tables.len());
        if position == self.held.tables.len() {
            let id = self.claim(kind, name);
            self.held.tables.push(Table {
                kind,
                key: id.clone(),
                id,
                mode,
                entries,
                properties: Vec::new(),
                span,
            });
        }
        position
    }

    /// Adds the loot tables that, each rolled once, give what an entry does.
    pub fn add_rolls(
        &mut self,
        entry: &Entry,
        depth: usize,
        steps_left: &mut u32,
        rolls: &mut Vec<Target>,
    ) {
        let times = entry
            .amount
            .as_ref()
            .map_or(Some(1), Roll::fixed)
            .filter(|times| (1..=MOST_REPEATS).contains(times));
        if let (
            Some(Definition::Table(
                table @ Table {
                    mode: TableMode::Each,
                    ..
                },
            )),
            Some(times),
            None,
        ) = (self.definition(&entry.target), times, entry.chance)
            && depth < limits::ROLL_DEPTH
            && !self.stand_ins.contains_key(&(table.kind, &table.key))
        {
            self.stand_ins.insert((table.kind, &table.key), None);
            for inner in (0..times).flat_map(|_| &table.entries) {
                *steps_left = steps_left.saturating_sub(1);
                if *steps_left == 0 {
                    self.losses.add(
                        subject(Kind::Loot),
                        "rolls past the limit are left out",
                        entry.span,
                    );
                    break;
                }
                self.add_rolls(
                    &Entry {
                        weight: Some(1),
                        ..inner.clone()
                    },
                    depth + 1,
                    steps_left,
                    rolls,
                );
            }
            self.stand_ins.remove(&(table.kind, &table.key));
            return;
        }
        let Some(fitted) = self
            .entry(Kind::Loot, entry, depth)
            .filter(|it| it.target != Target::Nothing)
        else {
            return;
        };
        match fitted.amount.as_ref().map_or(Some(1), Roll::fixed) {
            Some(times @ ..=MOST_REPEATS) if is_table(&fitted.target) => {
                rolls.extend(std::iter::repeat_n(fitted.target, times as usize));
            }
            _ => {
                let name = format!("pack_{}", id_of(&fitted.target));
                rolls.push(self.shared_table(Kind::Loot, &name, vec![fitted], entry.span));
            }
        }
    }
}
