//! Comparing templates, tables and lists.
//!
//! Most are written as they were and use nothing that has changed, so only the rest are resolved.

mod drops;
mod sheets;
mod uses;

use std::hash::Hash;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use shardwright_content::{Content, Definition, DropOdds, Format, Kind, Slot, Text, loose_key};

use self::uses::Uses;
use crate::sheet::hash_of;
use crate::{Difference, FieldChange, Reading, RecordKind, Site, words};

/// The definitions of one content.
struct Side<'c> {
    content: &'c Content,
    definitions: Vec<Definition<'c>>,
    /// For each, a hash of all that it says itself.
    written: Vec<u64>,
    uses: Uses,
}

impl<'c> Side<'c> {
    fn new(content: &'c Content) -> Side<'c> {
        let definitions: Vec<Definition> = content.definitions().collect();
        Side {
            content,
            written: definitions.par_iter().map(hash_as_written).collect(),
            uses: Uses::of(&definitions, content),
            definitions,
        }
    }

    fn name(&self, position: usize) -> Text {
        words::name_of(self.definitions[position]).clone()
    }
}

fn hash_as_written(definition: &Definition) -> u64 {
    // The model's JSON has everything but the spans.
    let json = match definition {
        Definition::Template(template) => serde_json::to_vec(template),
        Definition::Table(table) => serde_json::to_vec(table),
        Definition::Values(list) => serde_json::to_vec(list),
    };
    hash_of(json.unwrap_or_default())
}

/// The positions of one definition in the old content and in the new.
#[derive(Clone, Copy)]
struct Pair {
    old: Option<usize>,
    new: Option<usize>,
}

impl Pair {
    fn both(self) -> Option<(usize, usize)> {
        self.old.zip(self.new)
    }
}

struct Sides<'c> {
    old: Side<'c>,
    new: Side<'c>,
}

pub(crate) fn compare(old: &Content, new: &Content) -> Vec<Difference> {
    let (old, new) = rayon::join(|| Side::new(old), || Side::new(new));
    let sides = Sides { old, new };
    let suspects = sides.suspects(&sides.pairs());
    let mut differences: Vec<Difference> = suspects
        .par_iter()
        .map(|&pair| sides.difference(pair))
        .collect();
    sides.add_drops(&suspects, &mut differences);
    differences.retain(|difference| differs(difference) && !sides.is_only_unused(difference));
    differences
}

fn differs(difference: &Difference) -> bool {
    difference.old.is_none() || difference.new.is_none() || !difference.fields.is_empty()
}

impl<'c> Sides<'c> {
    /// Pairs by name and then, for what was renamed, by meaning.
    fn pairs(&self) -> Vec<Pair> {
        let mut lone_old: Vec<usize> = (0..self.old.definitions.len()).collect();
        let mut lone_new: Vec<usize> = (0..self.new.definitions.len()).collect();
        let mut pairs = Vec::new();
        let rounds: [fn(Definition, &Content) -> Option<u64>; 5] = [
            |definition, _| Some(hash_of((definition.id(), definition.key()))),
            |definition, _| Some(hash_of(definition.id())),
            |definition, _| Some(hash_of(definition.key())),
            |definition, _| Some(hash_of(loose_key(definition.id()))),
            |definition, content| {
                let sheet = sheets::of(definition, content);
                (sheet.0.len() > 1).then(|| sheet.digest())
            },
        ];
        for key in rounds {
            if lone_old.is_empty() || lone_new.is_empty() {
                break;
            }
            let keys = |side: &Side, lone: &[usize]| {
                let keyed = lone.par_iter().filter_map(|&position| {
                    let definition = side.definitions[position];
                    Some((
                        (definition.kind(), key(definition, side.content)?),
                        position,
                    ))
                });
                by_unique_key(keyed.collect())
            };
            let old_keys: FxHashMap<_, _> = keys(&self.old, &lone_old).into_iter().collect();
            let mut old_taken = vec![false; self.old.definitions.len()];
            let mut new_taken = vec![false; self.new.definitions.len()];
            for (key, new) in keys(&self.new, &lone_new) {
                if let Some(&old) = old_keys.get(&key) {
                    old_taken[old] = true;
                    new_taken[new] = true;
                    pairs.push(Pair {
                        old: Some(old),
                        new: Some(new),
                    });
                }
            }
            lone_old.retain(|&old| !old_taken[old]);
            lone_new.retain(|&new| !new_taken[new]);
        }
        pairs.extend(lone_old.into_iter().map(|old| Pair {
            old: Some(old),
            new: None,
        }));
        pairs.extend(lone_new.into_iter().map(|new| Pair {
            old: None,
            new: Some(new),
        }));
        pairs
    }

    /// The pairs that are written otherwise, or that use one that is.
    fn suspects(&self, pairs: &[Pair]) -> Vec<Pair> {
        let [old, new] = [self.old.content, self.new.content];
        if old.template_era() != new.template_era()
            || old.settings().aliases != new.settings().aliases
        {
            return pairs.to_vec();
        }
        let is_edited = |pair: &&Pair| {
            pair.both()
                .is_none_or(|(old, new)| self.old.written[old] != self.new.written[new])
        };
        let edited: Vec<Pair> = pairs.iter().filter(is_edited).copied().collect();
        let causes = self.causes(&edited);
        let is_reached = |pair: &Pair| causes(*pair).is_some();
        pairs.iter().copied().filter(is_reached).collect()
    }

    /// A function that names the nearest of some pairs that a pair is or leads to, on either side.
    fn causes(&self, pairs: &[Pair]) -> impl Fn(Pair) -> Option<Text> + Sync + use<'_, 'c> {
        let old = self
            .old
            .uses
            .nearest_of(pairs.iter().filter_map(|pair| pair.old));
        let new = self
            .new
            .uses
            .nearest_of(pairs.iter().filter_map(|pair| pair.new));
        move |pair| {
            let in_new = pair.new.and_then(|position| new[position]);
            let in_old = || Some(self.old.name(old[pair.old?]?));
            in_new.map(|cause| self.new.name(cause)).or_else(in_old)
        }
    }

    fn difference(&self, pair: Pair) -> Difference {
        let (side, position) = match (pair.old, pair.new) {
            (_, Some(new)) => (&self.new, new),
            (old, None) => (&self.old, old.expect("a pair has one side at least")),
        };
        let definition = side.definitions[position];
        let kind = RecordKind::Defined(definition.kind());
        let site =
            |side: &Side, position: usize| Site::written_at(side.definitions[position].span());
        let mut difference = Difference {
            old: pair.old.map(|old| site(&self.old, old)),
            new: pair.new.map(|new| site(&self.new, new)),
            ..Difference::new(kind, Some(definition.id().clone()), side.name(position))
        };
        if let Some((old, new)) = pair.both() {
            difference.fields = self.fields(old, new);
        }
        if !matches!(definition, Definition::Template(_)) {
            let users = side.uses.users_of(position).iter();
            difference.used_by = users.map(|&user| side.name(user)).collect();
            difference.used_by.sort();
        }
        difference
    }

    fn fields(&self, old: usize, new: usize) -> Vec<FieldChange> {
        let is_edited = self.old.written[old] != self.new.written[new];
        let [old, new] = [self.old.definitions[old], self.new.definitions[new]];
        let [before, after] = [self.old.content, self.new.content];
        let mut fields = sheets::of(old, before).changes_to(&sheets::of(new, after));
        // Listing variants takes long, so an heir leaves it to its base to tell of theirs.
        if fields.is_empty()
            && is_edited
            && let (Definition::Template(old), Definition::Template(new)) = (old, new)
        {
            fields.extend(sheets::change_of_variants((old, before), (new, after)));
        }
        if old.id() != new.id() {
            let [old, new] =
                [old, new].map(|side| Some(Reading::new(side.id().clone(), side.span())));
            fields.insert(0, FieldChange::new("id", old, new));
        }
        fields
    }

    /// Whether a table that one side lacks is in that side's script all the same. A script's loot
    /// pack is a table only while something uses it.
    fn is_only_unused(&self, difference: &Difference) -> bool {
        let (site, content, other) = match (&difference.old, &difference.new) {
            (Some(site), None) => (site, self.old.content, self.new.content),
            (None, Some(site)) => (site, self.new.content, self.old.content),
            _ => return false,
        };
        let is_table = matches!(difference.kind, RecordKind::Defined(kind) if kind.is_table());
        let script = content.file(site.span.file);
        let Some(script) = script.filter(|file| is_table && file.format == Some(Format::CSharp))
        else {
            return false;
        };
        let mut files = other.files().iter();
        let text = files
            .find(|file| file.relative == script.relative)
            .and_then(|file| file.text.as_ref());
        text.is_some_and(|text| text.as_str().contains(difference.name.as_str()))
    }

    /// Adds to each mobile what the changes do to its drops.
    fn add_drops(&self, pairs: &[Pair], differences: &mut [Difference]) {
        let changed = pairs.iter().zip(&*differences);
        let changed: Vec<Pair> = changed
            .filter(|(_, difference)| bears_on_drops(difference))
            .map(|(pair, _)| *pair)
            .collect();
        let cause_of = self.causes(&changed);
        // Each set of odds remembers the tables that it has worked out, so there are few sets.
        let batch = pairs
            .len()
            .div_ceil(2 * rayon::current_num_threads())
            .max(1);
        let batches = differences
            .par_chunks_mut(batch)
            .zip(pairs.par_chunks(batch));
        batches.for_each(|(differences, pairs)| {
            let mut odds = [self.old.content, self.new.content].map(DropOdds::new);
            for (difference, &pair) in differences.iter_mut().zip(pairs) {
                if difference.kind == RecordKind::Defined(Kind::Mobile)
                    && let Some(cause) = cause_of(pair)
                {
                    let derived = self.drops(pair, &difference.fields, cause, &mut odds);
                    difference.fields.extend(derived.into_iter().flatten());
                }
            }
        });
    }

    /// None for a mobile that is on one side only, or whose odds take too long to work out.
    fn drops(
        &self,
        pair: Pair,
        fields: &[FieldChange],
        cause: Text,
        [old_odds, new_odds]: &mut [DropOdds<'c>; 2],
    ) -> Option<Vec<FieldChange>> {
        let (old, new) = pair.both()?;
        let (Definition::Template(old), Definition::Template(new)) =
            (self.old.definitions[old], self.new.definitions[new])
        else {
            return None;
        };
        let old_haul = old_odds.of_death(old).ok()?;
        let new_haul = new_odds.of_death(new).ok()?;
        let hauls = [(&old_haul, old.span), (&new_haul, new.span)];
        let mut changes = Vec::from_iter(drops::change_of_gold(hauls));
        let mut via = Some(cause);
        match fields.iter().find(|field| is_belongings(field)) {
            // The field says what it now carries, so the items need no listing.
            Some(field) => via.clone_from(&field.via),
            None => changes.extend(drops::changes_of_items(hauls)),
        }
        for change in &mut changes {
            change.via.clone_from(&via);
        }
        Some(changes)
    }
}

/// Whether a field of a template is one of those that say what it leaves.
fn is_belongings(change: &FieldChange) -> bool {
    let slots = [Slot::Worn, Slot::Pack, Slot::Inside, Slot::Loot].map(|slot| slot.name());
    slots.contains(&&*change.field) || matches!(&*change.field, "gold" | "becomes")
}

fn bears_on_drops(difference: &Difference) -> bool {
    let is_whole = difference.old.is_none() || difference.new.is_none();
    let mut fields = difference.fields.iter();
    match difference.kind {
        RecordKind::Defined(Kind::Loot | Kind::ItemList) => differs(difference),
        RecordKind::Defined(Kind::Item) => {
            let counts = |field: &str| matches!(field, "id" | "amount" | "graphic" | "tags");
            is_whole || fields.any(|change| is_belongings(change) || counts(&change.field))
        }
        RecordKind::Defined(Kind::Mobile) => fields.any(is_belongings),
        _ => false,
    }
}

/// Keyed positions in their order, without those that share their key.
fn by_unique_key<K: Hash + Eq + Copy>(mut keyed: Vec<(K, usize)>) -> Vec<(K, usize)> {
    let mut counts: FxHashMap<K, usize> = FxHashMap::default();
    for (key, _) in &keyed {
        *counts.entry(*key).or_default() += 1;
    }
    keyed.retain(|(key, _)| counts[key] == 1);
    keyed
}
