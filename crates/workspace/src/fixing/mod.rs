//! Fixing diagnostics: one that a person has chosen, or all that have one right answer.

mod originals;
mod patch;
mod read_back;
mod rounds;

use std::path::PathBuf;

use shardwright_content::{Code, Content, Diagnostic, Text};
use shardwright_formats::{Encoding, FileChange, Fix, OpenError};
use shardwright_terrain::Terrain;

pub use self::patch::Patch;
use crate::workspace::draft_of;
use crate::{EditError, FileEdit, Workspace};

/// Takes the diagnostics that are not to be fixed out of all those of some content.
pub type Selection<'a> = &'a dyn Fn(&Content, &mut Vec<Diagnostic>);

/// What to [fix](Workspace::plan_fixes), and with what knowledge.
#[derive(Clone, Copy, Default)]
pub struct FixOptions<'a> {
    /// The ground, without which no height is mended.
    pub terrain: Option<&'a Terrain>,
    /// The encoding of the files whose texts are garbled. They are then saved as UTF-8. This is for
    /// a workspace that reads UTF-8, since in one that reads this encoding nothing is garbled.
    pub recode_from: Option<&'static Encoding>,
    /// Which diagnostics to fix; unset is all.
    pub selection: Option<Selection<'a>>,
}

/// Fixes that have been read back, and not yet saved.
#[derive(Debug, Clone, Default)]
pub struct FixPlan {
    /// The files that change, by path.
    pub files: Vec<FileEdit>,
    /// The fixes that make those changes.
    pub applied: Vec<PlannedFix>,
    /// Those that are left out, because their files then said something else than was meant.
    pub withheld: Vec<PlannedFix>,
}

/// One fix of a [`FixPlan`].
#[derive(Debug, Clone, PartialEq)]
pub struct PlannedFix {
    /// The code of its diagnostic.
    pub code: Code,
    /// What it does.
    pub title: String,
    /// The file that it changes, by the path to show.
    pub file: Text,
}

impl Workspace {
    /// The fixes of one of the present [diagnostics](Workspace::diagnostics), the best first. They
    /// hold until the next change.
    pub fn fixes(&mut self, diagnostic: &Diagnostic) -> Result<Vec<Fix>, OpenError> {
        let content = self.content()?;
        Ok(shardwright_formats::fixes(&content, diagnostic))
    }

    /// Works out the files that one fix gives, to be [saved](Workspace::save), and reads them back
    /// to see that nothing in them has become unreadable.
    pub fn plan_fix(&mut self, fix: &Fix) -> Result<Vec<FileEdit>, EditError> {
        let content = self.content()?;
        let mut edits = Vec::new();
        for change in &fix.files {
            edits.push(applied(&content, change)?);
        }
        let drafts = edits.iter();
        let drafts = drafts.map(|edit| (edit.path.as_path(), draft_of(&edit.bytes, &edit.before)));
        let after = self.content_with(&drafts.collect::<Vec<_>>())?;
        let damage = [&*content, &after].map(read_back::Damages::of);
        for change in &fix.files {
            if read_back::is_damaged(&damage, change.file) {
                let file = content.file(change.file).ok_or(EditError::NoEntry)?;
                return Err(EditError::NotReadBack(file.shown.to_string()));
            }
        }
        Ok(edits)
    }

    /// Works out every sure fix, and then those that this brings to light, until none is left.
    /// Nothing is written, and the workspace stays as it is.
    pub fn plan_fixes(&mut self, options: FixOptions) -> Result<FixPlan, OpenError> {
        rounds::plan(self, options)
    }

    /// Saves a plan: all its files or, if any has changed meanwhile, none. First it keeps a copy of
    /// each one that git could not give back, and it returns the folders that hold those.
    pub fn save_fixes(&mut self, plan: &FixPlan) -> Result<Vec<PathBuf>, EditError> {
        self.refuse_unsaved(&plan.files)?;
        let content = self.content()?;
        let kept = originals::keep(&content, &plan.files)?;
        match self.save(&plan.files) {
            Ok(()) => Ok(kept),
            Err(error) => {
                originals::discard(&kept, &plan.files);
                Err(error)
            }
        }
    }
}

fn applied(content: &Content, change: &FileChange) -> Result<FileEdit, EditError> {
    let file = content.file(change.file).ok_or(EditError::NoEntry)?;
    let before = file.text.clone().ok_or(EditError::NoEntry)?;
    Ok(FileEdit {
        path: file.path.clone(),
        bytes: change.applied_to(&before)?,
        before,
        edits: change.edits.clone(),
    })
}
