//! What the entries of a file give, to compare it before and after an edit.

use rustc_hash::FxHashMap;
use shardwright_content::{Content, FileId, Place, PlacedRecord, Span};

/// What an entry gives, without where it is written.
#[derive(Debug, PartialEq)]
pub(crate) struct EntryMeaning {
    /// The place of its first record.
    pub place: Option<Place>,
    /// Each record in full.
    pub records: Vec<String>,
}

/// The records of some files, whether they count or not.
pub(crate) struct Meanings<'a> {
    content: &'a Content,
    by_file: FxHashMap<FileId, Vec<PlacedRecord<'a>>>,
}

impl<'a> Meanings<'a> {
    pub fn of(content: &'a Content, files: impl IntoIterator<Item = FileId>) -> Meanings<'a> {
        let files = files.into_iter();
        let mut by_file: FxHashMap<_, _> = files.map(|file| (file, Vec::new())).collect();
        for record in content.all_placed() {
            if let Some(records) = by_file.get_mut(&record.span().file) {
                records.push(record);
            }
        }
        Meanings { content, by_file }
    }

    /// What each entry of one of the files gives, in order.
    pub fn of_file(&self, file: FileId) -> Vec<EntryMeaning> {
        let mut records = self.by_file.get(&file).cloned().unwrap_or_default();
        // Whether a record counts can change with the edit, and so must not decide the order.
        records.sort_by_key(|&record| (record.span(), is_way_back(record), record.place()));
        let entries = self.content.entries_of(file);
        entries
            .map(|entry| meaning(entry.extent, &records))
            .collect()
    }
}

/// What each entry of a file gives, in order.
pub(crate) fn meanings(content: &Content, file: FileId) -> Vec<EntryMeaning> {
    Meanings::of(content, [file]).of_file(file)
}

fn meaning(extent: Span, sorted: &[PlacedRecord]) -> EntryMeaning {
    let from_first = &sorted[sorted.partition_point(|record| record.span() < extent)..];
    let own = from_first
        .iter()
        .take_while(|record| record.span() == extent);
    EntryMeaning {
        place: own
            .clone()
            .next()
            .and_then(|&record| place_or_corner(record)),
        records: own.map(|record| record.meaning()).collect(),
    }
}

fn place_or_corner(record: PlacedRecord) -> Option<Place> {
    let PlacedRecord::Region(region) = record else {
        return record.place();
    };
    let corner = region.areas.first()?.rect;
    Some(Place::new(region.facet, corner.x1, corner.y1, 0))
}

fn is_way_back(record: PlacedRecord) -> bool {
    matches!(record, PlacedRecord::Teleporter(pad) if pad.is_return)
}
