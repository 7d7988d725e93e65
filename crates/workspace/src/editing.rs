//! Editing an entry of the sources: planning it, reading it back, and saving it.

use std::path::PathBuf;
use std::sync::Arc;

use shardwright_content::{Content, EntryId, FileId, Offset, SourceText, TextEdit};
use shardwright_formats::{Edit, EditRefusal, OpenError, edit_entry};
use shardwright_text::{Batch, ReplaceError, SpliceError};

use crate::Workspace;
use crate::meaning::{EntryMeaning, meanings};
use crate::workspace::draft_of;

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
    /// There is no entry that a new one could follow.
    #[error("no file of the sources has such entries yet; write the first by hand")]
    NoFile,
    /// The entry cannot be edited in that way.
    #[error(transparent)]
    Refused(#[from] EditRefusal),
    /// The new text cannot be written in the file.
    #[error(transparent)]
    Unwritable(#[from] SpliceError),
    /// The edited file says something else than was meant.
    #[error("{0} would then not say just what is meant; make this edit by hand")]
    NotReadBack(String),
    /// An editor has unsaved text for the file.
    #[error("{} has changes that are not saved", .0.display())]
    Unsaved(PathBuf),
    /// The file has changed on disk since it was read, or cannot be written.
    #[error(transparent)]
    NotSaved(#[from] ReplaceError),
}

impl Workspace {
    /// Works out an edit of an entry, and reads the result back to see that nothing else changes.
    pub fn plan_edit(&mut self, id: EntryId, edit: Edit) -> Result<FileEdit, EditError> {
        let content = self.content()?;
        let entry = content.entry(id).ok_or(EditError::NoEntry)?;
        let edits = edit_entry(&content, entry, edit)?;
        self.read_back(&content, id.file, edits, |after, edited| {
            doubts(after, edited) <= doubts(&content, id.file) * 2
                && is_result(
                    edit,
                    id.ordinal as usize,
                    meanings(&content, id.file),
                    meanings(after, edited),
                )
        })
    }

    /// Makes edits of a file of the present `content`, if the content that this gives, in which the
    /// file has a number, `is_as_meant`.
    pub(crate) fn read_back(
        &mut self,
        content: &Content,
        file: FileId,
        edits: Vec<TextEdit>,
        is_as_meant: impl FnOnce(&Content, FileId) -> bool,
    ) -> Result<FileEdit, EditError> {
        let file = content
            .file(file)
            .filter(|file| !content.settings().sources[file.source].embedded);
        let file = file.ok_or(EditError::NoEntry)?;
        let before = file.text.clone().ok_or(EditError::NoEntry)?;
        let bytes = before.splice(&edits)?;

        let after = self.content_with(&[(&file.path, draft_of(&bytes, &before))])?;
        let edited = after.files().iter().find(|edited| edited.path == file.path);
        if !edited.is_some_and(|edited| is_as_meant(&after, edited.id)) {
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
        self.refuse_unsaved(edits)?;
        let mut batch = Batch::default();
        for edit in edits {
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

    pub(crate) fn refuse_unsaved(&self, edits: &[FileEdit]) -> Result<(), EditError> {
        match edits.iter().find(|edit| self.has_buffer(&edit.path)) {
            Some(edit) => Err(EditError::Unsaved(edit.path.clone())),
            None => Ok(()),
        }
    }
}

/// How many diagnostics cast doubt on a file. A copy may repeat those of its original, and no more.
pub(crate) fn doubts(content: &Content, file: FileId) -> usize {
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
