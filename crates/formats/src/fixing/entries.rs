//! The entries that some cures name, each with its records and its anatomy.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Content, Cure, FacetId, Format, Offset, PlacedRecord, SourceText, Span, Subject, TextEdit,
};

use super::Fix;
use crate::editing::{self, Anatomy, EntryText, NewIds, WrittenId};

/// What is known of the entries that are to be edited. Each list of records is gone through once,
/// and each file parsed once, however many they are.
pub(super) struct Entries<'a> {
    pub content: &'a Content,
    by_extent: FxHashMap<Span, Entry<'a>>,
    /// The records that do not count, on the tiles of the entries.
    pub set_aside: FxHashMap<Tile, Vec<PlacedRecord<'a>>>,
    new_ids: FxHashMap<Option<Format>, NewIds<'a>>,
}

#[derive(Default)]
pub(super) struct Entry<'a> {
    /// The records that count.
    pub counting: Vec<PlacedRecord<'a>>,
    pub set_aside: Vec<PlacedRecord<'a>>,
    pub anatomy: Option<Anatomy>,
}

/// Where records can take each other's place.
pub(super) type Tile = (Subject, FacetId, i32, i32);

pub(super) fn tile_of(record: PlacedRecord) -> Option<Tile> {
    let place = record.place()?;
    Some((record.subject(), place.facet, place.x, place.y))
}

impl<'a> Entry<'a> {
    pub fn records(&self) -> impl Iterator<Item = PlacedRecord<'a>> {
        self.counting.iter().chain(&self.set_aside).copied()
    }
}

fn entries_of(cure: &Cure) -> [Option<Span>; 2] {
    match *cure {
        Cure::RemoveCopy { copy, original } => [Some(copy), Some(original)],
        Cure::RemoveDefinition { copy: entry, .. }
        | Cure::Move { entry, .. }
        | Cure::RaiseDestination { entry, .. }
        | Cure::RenewId(entry) => [Some(entry), None],
        _ => [None, None],
    }
}

impl<'a> Entries<'a> {
    pub fn named_by<'c>(content: &'a Content, cures: impl Iterator<Item = &'c Cure>) -> Self {
        let extents = cures.flat_map(entries_of).flatten();
        let mut entries = Entries {
            content,
            by_extent: extents.map(|extent| (extent, Entry::default())).collect(),
            set_aside: FxHashMap::default(),
            new_ids: FxHashMap::default(),
        };
        if !entries.by_extent.is_empty() {
            entries.gather_records();
            entries.parse_anatomies();
        }
        entries
    }

    fn gather_records(&mut self) {
        let mut tiles = FxHashSet::default();
        for record in self.content.placed() {
            if let Some(entry) = self.by_extent.get_mut(&record.span()) {
                entry.counting.push(record);
                tiles.extend(tile_of(record));
            }
        }
        for record in self.content.set_aside().placed() {
            if let Some(entry) = self.by_extent.get_mut(&record.span()) {
                entry.set_aside.push(record);
            }
            if let Some(tile) = tile_of(record).filter(|tile| tiles.contains(tile)) {
                self.set_aside.entry(tile).or_default().push(record);
            }
        }
    }

    fn parse_anatomies(&mut self) {
        let texts = self.by_extent.iter().filter_map(|(&extent, entry)| {
            let record = entry.records().next();
            if record.is_some_and(|record| self.content.is_derived(record)) {
                return None;
            }
            let subject = record.map(PlacedRecord::subject);
            EntryText::new(self.content.file(extent.file)?, extent, subject)
        });
        let mut texts: Vec<EntryText> = texts.collect();
        texts.sort_by_key(|entry| entry.extent);
        let files = texts.par_chunk_by(|one, next| one.extent.file == next.extent.file);
        let anatomies: Vec<Option<Anatomy>> = files.flat_map_iter(Anatomy::of_each).collect();
        for (text, anatomy) in texts.iter().zip(anatomies) {
            self.by_extent.entry(text.extent).or_default().anatomy = anatomy;
        }
    }

    /// One of the entries that the cures name.
    pub fn get(&self, extent: Span) -> &Entry<'a> {
        &self.by_extent[&extent]
    }

    pub fn source(&self, extent: Span) -> Option<&'a SourceText> {
        self.content.text_around(extent)
    }

    pub fn move_by(&self, extent: Span, offset: Offset) -> Option<Fix> {
        let entry = self.get(extent);
        let text = self.source(extent)?.as_str();
        let edits = editing::shift(entry.anatomy.as_ref()?, offset, text).ok()?;
        let is_written_end = |record: &PlacedRecord| !is_way_back(*record);
        let place = entry.records().find(is_written_end)?.place()?.moved(offset);
        let title = match offset {
            Offset { x: 0, y: 0, .. } => format!("Put it at z {}", place.z),
            _ => format!("Move it to {}", place.point()),
        };
        Some(Fix::new(title, extent.file, edits))
    }

    pub fn raise_destination(&self, extent: Span, by: i32) -> Option<Fix> {
        let entry = self.get(extent);
        let z = entry.anatomy.as_ref()?.destination_z?;
        let edit = editing::shift_number(z, by, self.source(extent)?.as_str())?;
        let title = format!("Put its far end at z {}", edit.replacement);
        Some(Fix::new(title, extent.file, vec![edit]))
    }

    pub fn renew_id(&mut self, extent: Span) -> Option<Fix> {
        let entry = &self.by_extent[&extent];
        let id = entry.anatomy.as_ref()?.id?;
        let text = self.source(extent)?.as_str();
        let edit = match (id, entry.counting.as_slice()) {
            // A world knows the spawner by the guid that it got for the shared one, and keeps it.
            (WrittenId::Guid(span), [PlacedRecord::Spawner(spawner)])
                if !spawner.guid.eq_ignore_ascii_case(&text[span.range()]) =>
            {
                TextEdit::replace(span.range(), spawner.guid.as_str())
            }
            _ => {
                let format = self.content.format_of(extent);
                let new_ids = self.new_ids.entry(format);
                let new_ids = new_ids.or_insert_with(|| NewIds::new(self.content, format));
                new_ids.renew(id, text)?
            }
        };
        let title = "Give it an id of its own";
        Some(Fix::new(title, extent.file, vec![edit]))
    }
}

fn is_way_back(record: PlacedRecord) -> bool {
    matches!(record, PlacedRecord::Teleporter(pad) if pad.is_return)
}
