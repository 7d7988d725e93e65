//! Loot tables and NPC lists. Each is one weighted pick, and none may lead back to itself.
//!
//! Every function here takes the `kind` of the table that its result goes into: [`Kind::Loot`] or
//! [`Kind::MobileList`].

use shardwright_content::{
    Definition, Entry, Graphic, Kind, Roll, Span, Table, TableMode, Target, Template, limits,
};

use super::odds::WholeWeights;
use super::{Catalog, Owner, definition, is_only_a_pick, reference, tagged};
use crate::aspect::{Aspect, DefinitionId, RecordId};
use crate::losses::{Fitting, subject_of};

/// What a flattened target is called in the name of a table that is made up around it.
pub(super) fn id_of(target: &Target) -> &str {
    match target {
        Target::Reference(reference) => &reference.name,
        _ => "nothing",
    }
}

fn gives_mobiles(kind: Kind) -> bool {
    matches!(kind, Kind::Mobile | Kind::MobileList)
}

impl<'c> Catalog<'c> {
    pub(super) fn flatten_selected_table(&mut self, table: &'c Table) {
        if table.kind == Kind::Shop {
            return;
        }
        let is_written = self.replace_table(table, 0).is_some();
        let fitting = &mut self.table_fitting(table);
        if table.mode == TableMode::Each {
            fitting.leave_out(
                "a table that gives every entry is left out; what uses it rolls each entry itself",
            );
        } else if !is_written {
            fitting.leave_out("a list with nothing that the server can make is left out");
        } else if table.mode != TableMode::Pick(1) {
            fitting.lose(
                Aspect::Amounts,
                "a table that picks several times picks once; what uses it rolls it as often",
            );
        }
    }

    fn table_fitting(&mut self, table: &Table) -> Fitting<'_> {
        self.losses
            .of_record(RecordId::of(table), subject_of(table.kind), table.span)
    }

    /// The reference that replaces a target; none if the server cannot make it.
    pub(super) fn replace(
        &mut self,
        kind: Kind,
        target: &Target,
        span: Span,
        owner: &Owner,
        depth: usize,
    ) -> Option<Target> {
        if depth > limits::NESTING {
            return None;
        }
        match (target, definition(target, self.content)) {
            (_, Some(named)) if gives_mobiles(named.kind()) != gives_mobiles(kind) => None,
            (_, Some(Definition::Template(template))) => {
                self.replace_template(kind, template, depth)
            }
            (_, Some(Definition::Table(table))) => self.replace_table(table, depth),
            (Target::Nothing, _) if kind == Kind::Loot => Some(Target::Nothing),
            (Target::Graphic(graphic @ Graphic(1..)), _) if kind == Kind::Loot => {
                Some(reference(Kind::Item, &self.graphic_item(*graphic).id))
            }
            (Target::Tagged(tag), _) => {
                let pick = tagged(tag, self.content);
                self.replace_pick(kind, &format!("tagged_{tag}"), &pick, span, owner, depth)
            }
            (Target::OneOf(_), _) => self.replace_pick(kind, "choice", target, span, owner, depth),
            _ => None,
        }
    }

    /// Replaces a definition only once. A step that leads back to it meanwhile finds nothing.
    fn once(
        &mut self,
        id: DefinitionId,
        replace: impl FnOnce(&mut Self) -> Option<Target>,
    ) -> Option<Target> {
        if let Some(known) = self.replacements.get(&id) {
            return known.clone();
        }
        self.replacements.insert(id.clone(), None);
        let replacement = replace(self);
        self.replacements.insert(id, replacement.clone());
        replacement
    }

    /// An item is itself. A pick, and a mobile with variants, become a table of their options.
    fn replace_template(
        &mut self,
        kind: Kind,
        template: &'c Template,
        depth: usize,
    ) -> Option<Target> {
        if let Some(item) = self.item(template) {
            return Some(reference(Kind::Item, &item.id));
        }
        let span = template.span;
        self.once(template.into(), |catalog| {
            let name = format!("choice_{}", template.id);
            if template.kind == Kind::Item || is_only_a_pick(template, catalog.content) {
                let pick = catalog.content.pick_of(template)?;
                return catalog.replace_pick(
                    kind,
                    &name,
                    &pick,
                    span,
                    &Owner::of_entries(template),
                    depth,
                );
            }
            let variants = catalog.ids.mobiles.get(&template.into())?;
            let shares: Vec<f64> = variants.iter().map(|variant| variant.share).collect();
            let mut entries = Vec::new();
            for (variant, weight) in variants.iter().zip(WholeWeights::of(&shares).weights) {
                entries.push(weighted(reference(Kind::Mobile, &variant.id), weight, span));
            }
            catalog.pick_between(kind, &name, entries, span)
        })
    }

    fn replace_pick(
        &mut self,
        kind: Kind,
        name: &str,
        pick: &Target,
        span: Span,
        owner: &Owner,
        depth: usize,
    ) -> Option<Target> {
        let Target::OneOf(options) = pick else {
            return self.replace(kind, pick, span, owner, depth + 1);
        };
        let mut entries = Vec::new();
        for option in options {
            let entry = weighted(option.value.clone(), option.weight, span);
            entries.extend(self.flatten_entry(kind, &entry, owner, depth));
        }
        self.pick_between(kind, name, entries, span)
    }

    fn replace_table(&mut self, table: &'c Table, depth: usize) -> Option<Target> {
        if table.mode == TableMode::Each {
            return None;
        }
        self.once(table.into(), |catalog| catalog.write_table(table, depth))
    }

    fn write_table(&mut self, table: &Table, depth: usize) -> Option<Target> {
        let kind = if table.kind == Kind::MobileList {
            Kind::MobileList
        } else {
            Kind::Loot
        };
        let owner = Owner::of_entries(table);
        let entries = table.entries.iter();
        let entries: Vec<Entry> = entries
            .filter_map(|entry| self.flatten_entry(kind, entry, &owner, depth))
            .collect();
        if entries.is_empty() && kind == Kind::MobileList {
            return None;
        }
        let id = match self.reserved_ids.get(&table.into()) {
            Some(id) => id.clone(),
            None => self.claim(kind, &format!("itemlist_{}", table.id)),
        };
        let fitting = &mut self.table_fitting(table);
        let mut properties = table.properties.clone();
        fitting.keep(&mut properties, |name, _| name == "comment");
        if table.kind != kind {
            fitting.lose(Aspect::Id, "an item list becomes a loot table");
        } else if id != table.id {
            fitting.lose(Aspect::Id, "an id that is taken gets a number");
        }
        self.ids.tables.insert(table.into(), id.clone());
        self.records.tables.push(Table {
            kind,
            id: id.clone(),
            key: id.clone(),
            mode: TableMode::Pick(1),
            entries,
            properties,
            span: table.span,
        });
        Some(reference(kind, &id))
    }

    /// What gives one of some flat entries: the only one itself, or else a table of them.
    pub(super) fn pick_between(
        &mut self,
        kind: Kind,
        name: &str,
        entries: Vec<Entry>,
        span: Span,
    ) -> Option<Target> {
        match &entries[..] {
            [] => None,
            [only] if matches!(only.amount, None | Some(Roll::Fixed(1))) => {
                Some(only.target.clone())
            }
            _ => Some(self.made_up_pick(kind, name, entries, span)),
        }
    }

    pub(super) fn made_up_pick(
        &mut self,
        kind: Kind,
        name: &str,
        entries: Vec<Entry>,
        span: Span,
    ) -> Target {
        let position = self.make_up(kind, name, TableMode::Pick(1), entries, span);
        reference(kind, &self.records.tables[position].id)
    }

    /// The position of a table with these entries. All that need the same entries share one.
    pub(super) fn make_up(
        &mut self,
        kind: Kind,
        name: &str,
        mode: TableMode,
        entries: Vec<Entry>,
        span: Span,
    ) -> usize {
        let without_spans: Vec<_> = (entries.iter())
            .map(|entry| {
                (
                    &entry.target,
                    entry.weight,
                    &entry.amount,
                    &entry.trade,
                    &entry.properties,
                )
            })
            .collect();
        let next = self.records.tables.len();
        let position = *self
            .made_up
            .entry(format!("{without_spans:?}"))
            .or_insert(next);
        if position == next {
            let id = self.claim(kind, name);
            self.records.tables.push(Table {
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
}

pub(super) fn weighted(target: Target, weight: u32, span: Span) -> Entry {
    Entry {
        weight: Some(weight),
        ..Entry::new(target, span)
    }
}
