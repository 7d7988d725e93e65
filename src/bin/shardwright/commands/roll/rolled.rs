//! A rolled object with its loot rolled too, and its records.

use serde_json::Value as Json;
use shardwright::content::{Content, Instance, Made, Rng, Slot, Target};

use crate::describe;
use crate::output::Record;

/// An instance whose parts have moved out of it, to stand beside what it would drop.
pub struct Rolled<'a> {
    pub instance: Instance<'a>,
    pub parts: Vec<(Slot, Rolled<'a>)>,
}

impl<'a> Rolled<'a> {
    /// What one roll made, with the loot of each object; none if any of that is past the limit.
    pub fn all(content: &'a Content, made: Made<'a>, rng: &mut Rng) -> Option<Vec<Rolled<'a>>> {
        let mut all = Rolled::without_loot(made)?;
        for rolled in &mut all {
            for part in rolled
                .instance
                .deferred
                .iter()
                .filter(|part| part.slot == Slot::Loot)
            {
                let drops = Rolled::without_loot(content.make_part(part, rng))?;
                rolled
                    .parts
                    .extend(drops.into_iter().map(|drop| (Slot::Loot, drop)));
            }
        }
        Some(all)
    }

    fn without_loot(made: Made<'a>) -> Option<Vec<Rolled<'a>>> {
        (!made.past_limit).then(|| made.instances.into_iter().map(Rolled::new).collect())
    }

    fn new(mut instance: Instance<'a>) -> Rolled<'a> {
        let parts = instance
            .parts
            .drain(..)
            .map(|(slot, part)| (slot, Rolled::new(part)))
            .collect();
        Rolled { instance, parts }
    }

    /// Adds its kind, template and fields to a record.
    pub fn own_record(&self, content: &Content, record: Record) -> Record {
        let Instance {
            kind,
            template,
            fields,
            ..
        } = &self.instance;
        let record = record
            .with("kind", kind.noun())
            .with("template", template.map(|it| it.id.as_str()));
        describe::with_fields(
            record,
            fields
                .iter()
                .map(|(field, it)| (field, describe::value(content, it, None))),
        )
    }

    /// Adds all of it to a record, with its parts in a list for each slot.
    pub fn record(&self, content: &Content, record: Record) -> Record {
        let parts = self.parts.iter().map(|(slot, part)| {
            (
                slot,
                part.record(content, describe::with_offset(Record::new(), slot)),
            )
        });
        let mut lists: Vec<(&'static str, Vec<Json>)> = Vec::new();
        for (slot, part) in parts.chain(self.listed(content)) {
            match lists.iter_mut().find(|(key, _)| *key == list_key(slot)) {
                Some((_, list)) => list.push(part.into()),
                None => lists.push((list_key(slot), vec![part.into()])),
            }
        }
        lists
            .into_iter()
            .fold(self.own_record(content, record), |record, (key, list)| {
                record.with(key, list)
            })
    }

    /// What it only names: its shop's wares, and loot that only its own server can make.
    pub fn listed(&self, content: &'a Content) -> impl Iterator<Item = (&Slot, Record)> {
        let is_listed = |slot: &Slot, target: &Target| {
            *slot != Slot::Loot || matches!(target, Target::Opaque(_))
        };
        let parts = self
            .instance
            .deferred
            .iter()
            .filter(move |part| is_listed(&part.slot, &part.target));
        parts.flat_map(|part| describe::wares(content, part))
    }

    /// Adds a row for it and for each object that comes with it. `path` is the slots that lead to it.
    pub fn flatten(
        &self,
        content: &Content,
        start: &impl Fn() -> Record,
        path: &str,
        rows: &mut Vec<Record>,
    ) {
        rows.push(self.own_record(content, start().with("slot", path)));
        for (slot, part) in &self.parts {
            part.flatten(
                content,
                start,
                format!("{path}/{}", slot.name()).trim_start_matches('/'),
                rows,
            );
        }
    }
}

fn list_key(slot: &Slot) -> &'static str {
    match slot {
        Slot::Worn => "equipment",
        Slot::Pack | Slot::Inside | Slot::In(_) => "contents",
        Slot::Beside(_) => "followers",
        Slot::Component(_) => "components",
        Slot::Loot | Slot::Sells | Slot::Buys => slot.name(),
    }
}
