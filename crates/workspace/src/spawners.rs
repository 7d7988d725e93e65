//! Changing a spawner's area, count, delays or creatures.

use shardwright_content::{
    Content, EntryId, Place, PlacedRecord, Rect, SpawnArea, SpawnRule, Spawner, Text, loose_key,
};
use shardwright_formats::{NewSpawner, SpawnerEdit, edit_spawner};

use crate::editing::doubts;
use crate::meaning::meanings;
use crate::{EditError, FileEdit, Workspace};

/// What can be changed of a spawner, in the terms that every format shares.
#[derive(Debug, PartialEq)]
pub(crate) struct SpawnerView {
    rects: Vec<Rect>,
    count: u32,
    delays: [u32; 2],
    /// Their loose keys, in order. Some formats sort them by their kind.
    creatures: Vec<Text>,
}

fn rects(area: &SpawnArea, place: Place) -> Vec<Rect> {
    let bounds = area.bounds(place).into_iter();
    bounds.map(|bounds| bounds.rect).collect()
}

fn sorted(names: impl Iterator<Item = Text>) -> Vec<Text> {
    let mut keys: Vec<Text> = names.map(|name| loose_key(&name)).collect();
    keys.sort();
    keys
}

impl SpawnerView {
    pub fn of(Spawner { place, rule, .. }: &Spawner) -> SpawnerView {
        SpawnerView {
            rects: rects(&rule.area, *place),
            count: rule.pools.first().map_or(0, |pool| pool.cap),
            delays: [rule.min_delay, rule.max_delay],
            creatures: sorted(rule.entries().map(|entry| entry.target.to_string().into())),
        }
    }

    pub fn of_new(new: &NewSpawner) -> SpawnerView {
        SpawnerView {
            rects: rects(&new.area, new.place),
            count: new.count,
            delays: new.delays,
            creatures: sorted(new.creatures.iter().cloned()),
        }
    }

    /// That of a spawner after an edit.
    fn edited(spawner: &Spawner, edit: &SpawnerEdit) -> SpawnerView {
        let mut view = SpawnerView::of(spawner);
        match edit {
            SpawnerEdit::Area(area) => view.rects = rects(area, spawner.place),
            SpawnerEdit::Count(count) => view.count = *count,
            SpawnerEdit::Delays(delays) => view.delays = *delays,
            SpawnerEdit::AddCreature(name) => {
                view.creatures = sorted(view.creatures.into_iter().chain([name.clone()]));
            }
            SpawnerEdit::RemoveCreature(name) => {
                if let Ok(position) = view.creatures.binary_search(&loose_key(name)) {
                    view.creatures.remove(position);
                }
            }
        }
        view
    }
}

impl Workspace {
    /// Works out a change to the spawner of an entry, on each facet that it is for, and reads the
    /// result back to see that nothing else changes.
    pub fn plan_spawner_edit(
        &mut self,
        id: EntryId,
        edit: &SpawnerEdit,
    ) -> Result<FileEdit, EditError> {
        let content = self.content()?;
        let entry = content.entry(id).ok_or(EditError::NoEntry)?;
        let edits = edit_spawner(&content, entry, edit)?;
        self.read_back(&content, id.file, edits, |after, file| {
            let [mut old_entries, mut new_entries] =
                [meanings(&content, id.file), meanings(after, file)];
            if old_entries.len() != new_entries.len() {
                return false;
            }
            old_entries.remove(id.ordinal as usize);
            new_entries.remove(id.ordinal as usize);
            let old = spawners_of(&content, id);
            let new = spawners_of(after, EntryId { file, ..id });
            old_entries == new_entries
                && doubts(after, file) <= doubts(&content, id.file)
                && old.len() == new.len()
                && old
                    .iter()
                    .zip(new)
                    .all(|(old, new)| is_edited(old, edit, new))
        })
    }
}

fn spawners_of(content: &Content, id: EntryId) -> Vec<&Spawner> {
    let records = content.entry(id).map(|entry| content.records_of(entry));
    let mut spawners = Vec::new();
    for record in records.unwrap_or_default() {
        if let PlacedRecord::Spawner(spawner) = record {
            spawners.push(spawner);
        }
    }
    spawners.sort_by_key(|spawner| spawner.place.facet);
    spawners
}

fn is_edited(old: &Spawner, edit: &SpawnerEdit, new: &Spawner) -> bool {
    let with_the_old_rest = SpawnRule {
        area: old.rule.area.clone(),
        pools: old.rule.pools.clone(),
        min_delay: old.rule.min_delay,
        max_delay: old.rule.max_delay,
        ..new.rule.clone()
    };
    let meant = SpawnerView::edited(old, edit);
    // A spawn region that has lost its last creature has no pool to keep a count in.
    let count = if new.rule.pools.is_empty() || old.rule.pools.is_empty() {
        meant.count
    } else {
        SpawnerView::of(new).count
    };
    with_the_old_rest == old.rule
        && SpawnerView {
            count,
            ..SpawnerView::of(new)
        } == meant
}
