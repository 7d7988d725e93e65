//! Adding an entry to one of the shard's own files.

use std::collections::BTreeMap;

use shardwright_content::{
    Content, EntryId, FacetId, FileId, Object, Place, PlacedRecord, Role, Span, Spawner,
    WrittenEntry,
};
use shardwright_formats::{NewEntry, NewSpawner, add_entry};

use crate::editing::doubts;
use crate::meaning::meanings;
use crate::spawners::SpawnerView;
use crate::{EditError, FileEdit, Workspace};

/// Each try reads the file again, so only the likeliest files get one.
const FILES_TRIED: usize = 8;

/// How well an entry would do as the neighbour of a new one. The least is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fitness {
    /// It is a plain decoration beside a door, or the reverse.
    is_of_another_kind: bool,
    is_on_another_facet: bool,
    distance: u32,
    entry: Span,
}

impl Workspace {
    /// Works out a new entry, for the file of the nearest one of its kind that can hold it for its
    /// facet alone. It is written in that file's format and manner, and read back.
    pub fn plan_addition(&mut self, new: &NewEntry) -> Result<FileEdit, EditError> {
        let content = self.content()?;
        let mut first_refusal = None;
        for beside in neighbours(&content, new) {
            match self.plan_beside(&content, new, beside, false) {
                Ok(edit) => return Ok(edit),
                Err(refusal) => _ = first_refusal.get_or_insert(refusal),
            }
        }
        Err(first_refusal.unwrap_or(EditError::NoFile))
    }

    /// As [`Workspace::plan_addition`], after a certain entry. If its file is for several facets, the
    /// new entry may be placed on them all.
    pub fn plan_addition_beside(
        &mut self,
        new: &NewEntry,
        id: EntryId,
    ) -> Result<FileEdit, EditError> {
        let content = self.content()?;
        let beside = content.entry(id).ok_or(EditError::NoEntry)?;
        self.plan_beside(&content, new, beside, true)
    }

    fn plan_beside(
        &mut self,
        content: &Content,
        new: &NewEntry,
        beside: WrittenEntry,
        allows_other_facets: bool,
    ) -> Result<FileEdit, EditError> {
        let file = beside.id.file;
        let edits = add_entry(content, new, beside)?;
        self.read_back(content, file, edits, |after, edited| {
            let Some(mut records) = added_records(content, file, after, edited) else {
                return false;
            };
            if allows_other_facets {
                let facets = facets_of(new);
                records.retain(|record| {
                    record
                        .place()
                        .is_some_and(|own| facets.contains(&own.facet))
                });
            }
            doubts(after, edited) <= doubts(content, file) && is_given_by(new, &records, after)
        })
    }
}

fn facets_of(new: &NewEntry) -> Vec<FacetId> {
    let pads = new.pads().into_iter().map(|pad| pad.place.facet);
    pads.chain([new.place().facet]).collect()
}

/// The best neighbour in each of the likeliest files, the best first.
fn neighbours(content: &Content, new: &NewEntry) -> Vec<WrittenEntry> {
    let mut best: BTreeMap<FileId, Fitness> = BTreeMap::new();
    for record in content
        .placed()
        .filter(|&record| !content.is_derived(record))
    {
        let Some(fitness) = fitness(record, new) else {
            continue;
        };
        let file = record.span().file;
        if best.get(&file).is_none_or(|known| fitness < *known) {
            best.insert(file, fitness);
        }
    }
    let mut best: Vec<Fitness> = best.into_values().collect();
    best.sort();
    let entries = best.iter().filter_map(|best| content.entry_of(best.entry));
    entries.take(FILES_TRIED).collect()
}

fn fitness(record: PlacedRecord, new: &NewEntry) -> Option<Fitness> {
    let is_of_another_kind = match (new, record) {
        (
            NewEntry::Decoration(object, _),
            PlacedRecord::Decoration(other) | PlacedRecord::Door(other),
        ) => std::mem::discriminant(&object.role) != std::mem::discriminant(&other.object.role),
        (NewEntry::Sign { .. }, PlacedRecord::Decoration(other))
            if other.object.role == Role::Sign =>
        {
            true
        }
        (NewEntry::Sign { .. }, PlacedRecord::Sign(_))
        | (NewEntry::Location(..), PlacedRecord::Location(_))
        | (NewEntry::Teleporter { .. }, PlacedRecord::Teleporter(_))
        | (NewEntry::Spawner(_), PlacedRecord::Spawner(_)) => false,
        _ => return None,
    };
    let distance = record.place()?.distance(new.place());
    Some(Fitness {
        is_of_another_kind,
        is_on_another_facet: distance.is_none(),
        distance: distance.unwrap_or_default(),
        entry: record.span(),
    })
}

/// The records of the entries that a file has gained, if those follow each other and the rest are as
/// they were.
fn added_records<'a>(
    before: &Content,
    file: FileId,
    after: &'a Content,
    edited: FileId,
) -> Option<Vec<PlacedRecord<'a>>> {
    let old = meanings(before, file);
    let new = meanings(after, edited);
    let count = new.len().checked_sub(old.len())?;
    let first = old
        .iter()
        .zip(&new)
        .take_while(|(old, new)| old == new)
        .count();
    let added = after.entries_of(edited).skip(first).take(count);
    (old[first..] == new[first + count..])
        .then(|| added.flat_map(|entry| after.records_of(entry)).collect())
}

fn is_given_by(new: &NewEntry, records: &[PlacedRecord], content: &Content) -> bool {
    match (new, records) {
        (NewEntry::Teleporter { .. }, _) => {
            let has = |from: Place, to: Place| {
                records.iter().any(|record| {
                    matches!(record, PlacedRecord::Teleporter(pad) if pad.place == from && pad.destination == to)
                })
            };
            let pads = new.pads();
            pads.len() == records.len() && pads.iter().all(|pad| has(pad.place, pad.destination))
        }
        (NewEntry::Spawner(new), [PlacedRecord::Spawner(read)]) => is_spawner(new, read),
        (_, [record]) if record.place() != Some(new.place()) => false,
        (
            NewEntry::Decoration(object, _),
            [PlacedRecord::Decoration(read) | PlacedRecord::Door(read)],
        ) => is_object(object, &read.object, content),
        (NewEntry::Sign { graphic, text, .. }, [PlacedRecord::Sign(read)]) => {
            read.graphic == *graphic && read.text == *text
        }
        (NewEntry::Sign { graphic, text, .. }, [PlacedRecord::Decoration(read)]) => {
            read.object.graphic == *graphic && read.object.name.as_ref() == Some(text)
        }
        (NewEntry::Location(name, _), [PlacedRecord::Location(read)]) => read.name == *name,
        _ => false,
    }
}

/// A format that has no types, or no facings, gives the same object by its graphic.
fn is_object(meant: &Object, read: &Object, content: &Content) -> bool {
    let is_same_role = match (&meant.role, &read.role) {
        (Role::Door { .. }, Role::Door { .. }) => true,
        (meant, read) => meant == read,
    };
    let [meant_graphic, read_graphic] = [meant, read].map(|object| content.hang_door(object).0);
    is_same_role
        && meant_graphic == read_graphic
        && (read.type_name.is_empty() || read.type_name == meant.type_name)
        && read.hue == meant.hue
        && read.name == meant.name
        && read.properties.len() >= meant.properties.len()
}

fn is_spawner(meant: &NewSpawner, read: &Spawner) -> bool {
    let view = SpawnerView::of_new(meant);
    read.place.facet == meant.place.facet && SpawnerView::of(read) == view
}
