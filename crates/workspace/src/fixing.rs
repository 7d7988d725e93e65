//! The fixes of one diagnostic, for an editor to offer.

use shardwright_content::{Content, Diagnostic};
use shardwright_formats::{FileChange, Fix, OpenError};

use crate::{EditError, FileEdit, Workspace};

impl Workspace {
    /// The fixes of one of the present [diagnostics](Workspace::diagnostics), the best first. They
    /// hold until the next change.
    pub fn fixes(&mut self, diagnostic: &Diagnostic) -> Result<Vec<Fix>, OpenError> {
        let content = self.content()?;
        Ok(shardwright_formats::fixes(&content, diagnostic))
    }

    /// Works out the bytes of the files that a fix changes, to be [saved](Workspace::save).
    pub fn plan_fix(&mut self, fix: &Fix) -> Result<Vec<FileEdit>, EditError> {
        let content = self.content()?;
        let changes = fix.files.iter();
        changes.map(|change| spliced(&content, change)).collect()
    }
}

fn spliced(content: &Content, change: &FileChange) -> Result<FileEdit, EditError> {
    let file = content
        .file(change.file)
        .filter(|file| !content.settings().sources[file.source].embedded);
    let file = file.ok_or(EditError::NoEntry)?;
    let before = file.text.clone().ok_or(EditError::NoEntry)?;
    Ok(FileEdit {
        path: file.path.clone(),
        bytes: before.splice(&change.edits)?,
        before,
        edits: change.edits.clone(),
    })
}
