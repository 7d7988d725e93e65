//! Editing an entry of the sources: planning it, reading it back, and saving it.

use std::path::PathBuf;
use std::sync::Arc;

use shardwright_content::{
    Content, EntryId, FileId, Offset, Place, PlacedRecord, SourceText, Span, TextEdit,
};
use shardwright_formats::{Edit, EditRefusal, OpenError, edit_entry};
use shardwright_text::{Batch, ReplaceError, SpliceError, decode};

use crate::Workspace;

/// An edit of one file that has been read back, and not yet saved.
#[derive(Debug, Clone)]
pub struct FileEdit {
    /// The file.
    pub path: PathBuf,
    /// Its text before the edit.
    pub before: Arc<SourceText>,
    /// The changes to that text, for an editor that has the file open.
    pub edits: Vec<TextEdit>,
    /// Its bytes afterwards.
    pub bytes: Vec<u8>,
}

/// Why an edit was not made. No file has changed.
#[derive(Debug, thiserror::Error)]
pub enum EditError {
    /// A source cannot be opened.
    #[error(transparent)]
    Source(#[from] OpenError),
    /// The entry is not in the content, or its file is built into the program.
    #[error("no file on disk has this entry")]
    NoEntry,
    /// The entry cannot be edited in that way.
    #[error(transparent)]
    Refused(#[from] EditRefusal),
    /// The new text cannot be written in the file.
    #[error(transparent)]
    Unwritable(#[from] SpliceError),
    /// The edited file says something else than was meant.
    #[error("this edit would change more in {0} than its one entry; make it by hand")]
    NotReadBack(String),
    /// An editor has unsaved text for the file.
    #[error("{} has changes that are not saved", .0.display())]
    Unsaved(PathBuf),
    /// The file has changed on disk since it was read, or cannot be written.
    #[error(transparent)]
    NotSaved(#[from] ReplaceError),
}

/// What an entry gives, without where it is written.
#[derive(Debug, PartialEq)]
struct EntryMeaning {
    /// The place of its first record.
    place: Option<Place>,
    /// Each record in full.
    records: Vec<String>,
}

impl Workspace {
    /// Works out an edit of an entry, and reads the result back to see that nothing else changes.
    pub fn plan_edit(&mut self, id: EntryId, edit: Edit) -> Result<FileEdit, EditError> {
        let content = self.content()?;
        let entry = content.entry(id).ok_or(EditError::NoEntry)?;
        let file = content
            .file(id.file)
            .filter(|file| !content.settings().sources[file.source].embedded);
        let file = file.ok_or(EditError::NoEntry)?;
        let before = file.text.clone().ok_or(EditError::NoEntry)?;
        let edits = edit_entry(&content, entry, edit)?;
        let bytes = before.splice(&edits)?;

        let after = self.content_with(&file.path, &decode(&bytes, before.encoding()))?;
        let edited = after.files().iter().find(|edited| edited.path == file.path);
        let is_as_meant = edited.is_some_and(|edited| {
            doubts(&after, edited.id) <= doubts(&content, id.file) * 2
                && is_result(
                    edit,
                    id.ordinal as usize,
                    meanings(&content, id.file),
                    meanings(&after, edited.id),
                )
        });
        if !is_as_meant {
            return Err(EditError::NotReadBack(file.shown.to_string()));
        }
        Ok(FileEdit {
            path: file.path.clone(),
            before,
            edits,
            bytes,
        })
    }

    /// Writes edits, each of another file: all of them or, if any file has changed meanwhile, none.
    pub fn save(&mut self, edits: &[FileEdit]) -> Result<(), EditError> {
        let mut batch = Batch::default();
        for edit in edits {
            if self.has_buffer(&edit.path) {
                return Err(EditError::Unsaved(edit.path.clone()));
            }
            batch.replace(
                &edit.path,
                Some(edit.before.bytes().into_owned()),
                &edit.bytes,
            );
        }
        let result = batch.commit();
        for edit in edits {
            self.note_change(&edit.path);
        }
        result?;
        Ok(())
    }
}

/// How many diagnostics cast doubt on a file. A copy may repeat those of its original, and no more.
fn doubts(content: &Content, file: FileId) -> usize {
    let diagnostics = content.diagnostics.iter();
    diagnostics
        .filter(|diagnostic| diagnostic.span.file == file && diagnostic.casts_doubt())
        .count()
}

/// Whether `after` is `before` with the edit made to the entry at `index`.
fn is_result(
    edit: Edit,
    index: usize,
    mut before: Vec<EntryMeaning>,
    mut after: Vec<EntryMeaning>,
) -> bool {
    let (original, new, offset) = match edit {
        Edit::Delete => {
            before.remove(index);
            return before == after;
        }
        Edit::MoveBy(offset) if after.len() == before.len() => {
            (&before.remove(index), after.remove(index), offset)
        }
        Edit::CopyBy(offset) if after.len() == before.len() + 1 => {
            (&before[index], after.remove(index + 1), offset)
        }
        Edit::MoveBy(_) | Edit::CopyBy(_) => return false,
    };
    is_moved(original, &new, offset) && before == after
}

fn is_moved(original: &EntryMeaning, new: &EntryMeaning, offset: Offset) -> bool {
    new.records.len() == original.records.len()
        && new.place == original.place.map(|place| place.moved(offset))
}

/// What each entry of a file gives, in order.
fn meanings(content: &Content, file: FileId) -> Vec<EntryMeaning> {
    let mut records: Vec<PlacedRecord> = content
        .all_placed()
        .filter(|record| record.span().file == file)
        .collect();
    // Whether a record counts can change with the edit, and so must not decide the order.
    records.sort_by_key(|&record| (record.span(), is_way_back(record), record.place()));
    let entries = content.entries_of(file);
    entries
        .map(|entry| meaning(entry.extent, &records))
        .collect()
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
        records: own.map(|&record| in_full(record)).collect(),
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

/// A record as JSON, which has no spans.
fn in_full(record: PlacedRecord) -> String {
    let json = match record {
        PlacedRecord::Decoration(placement) | PlacedRecord::Door(placement) => {
            serde_json::to_string(placement)
        }
        PlacedRecord::Sign(sign) => serde_json::to_string(sign),
        PlacedRecord::Teleporter(pad) => serde_json::to_string(pad),
        // Without its guid, which may be derived from its rank among those on its tile.
        PlacedRecord::Spawner(spawner) => serde_json::to_string(&(spawner.place, &spawner.rule)),
        PlacedRecord::Location(location) => serde_json::to_string(location),
        PlacedRecord::Region(region) => serde_json::to_string(region),
    };
    json.unwrap_or_default()
}
