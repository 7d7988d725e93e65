//! Replacing and removing files, so that neither a failure nor a kill costs a byte.

mod disk;

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

pub use self::disk::read_if_present;
use self::disk::{MadeFolders, folder_of};
use crate::resolve_path;

/// Changes to several files, which are made together or not at all.
///
/// Every new file is written beside its target and synced before the first one is renamed into
/// place. If the process is killed, each file is whole, old or new, and hidden files named
/// `.shardwright-draft-…` can stay behind.
///
/// A replaced file keeps its permissions. Nothing is written in place, so a file's other hard links
/// keep the old bytes.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("signs.cfg");
/// let read = shardwright_text::read_if_present(&path)?;
/// let mut batch = shardwright_text::Batch::default();
/// batch.replace(&path, read, b"1 2979 10 20 0 Bakery\n");
/// batch.commit()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Batch<'a> {
    changes: Vec<Change<'a>>,
}

#[derive(Debug)]
struct Change<'a> {
    path: PathBuf,
    old: Old,
    /// `None` removes the file.
    new: Option<&'a [u8]>,
}

/// What is at a path before the change.
#[derive(Debug)]
enum Old {
    Nothing,
    Bytes(Vec<u8>),
    /// A file or link that is kept under another name, whatever it holds.
    Kept,
}

/// A file that was in the way, and has another name now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KeptFile {
    /// Where it was.
    pub path: PathBuf,
    /// Where it is.
    pub kept_as: PathBuf,
}

/// Why a batch was not made. What it had changed by then is put back.
#[derive(Debug, thiserror::Error)]
pub enum ReplaceError {
    /// A file is no longer as it was read.
    #[error("{} was changed in the meantime, so nothing was written", .0.display())]
    Changed(PathBuf),
    /// Two changes lead to one file.
    #[error("two different files would be written to {}, so nothing was written", .0.display())]
    Twice(PathBuf),
    /// The system refused.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// Why.
        cause: io::Error,
    },
}

/// What a commit has done so far, to undo it after a failure.
#[derive(Default)]
struct Done<'a> {
    kept: Vec<KeptFile>,
    changes: Vec<&'a Change<'a>>,
}

impl<'a> Batch<'a> {
    /// Writes `bytes` to the file that `path` leads to; a link stays a link. The file must still
    /// hold what was `read` from it, or with `None` must not exist. Missing folders are made.
    pub fn replace(&mut self, path: &Path, read: Option<Vec<u8>>, bytes: &'a [u8]) {
        self.changes.push(Change {
            path: resolve_path(path),
            old: read.map_or(Old::Nothing, Old::Bytes),
            new: Some(bytes),
        });
    }

    /// Writes `bytes` at `path`, and keeps the file or link that is there as `NAME.kept`, or
    /// `NAME.kept-2` and so on.
    pub fn replace_and_keep(&mut self, path: &Path, bytes: &'a [u8]) {
        let name = path.file_name().unwrap_or_default();
        self.changes.push(Change {
            path: resolve_path(folder_of(path)).join(name),
            old: Old::Kept,
            new: Some(bytes),
        });
    }

    /// Removes the file that `path` leads to, which must still hold what was `read` from it.
    pub fn remove(&mut self, path: &Path, read: Vec<u8>) {
        self.changes.push(Change {
            path: resolve_path(path),
            old: Old::Bytes(read),
            new: None,
        });
    }

    /// Writes the files in the order in which they were given, and then makes the removals.
    pub fn commit(self) -> Result<Vec<KeptFile>, ReplaceError> {
        // Declared before the drafts, so that it is dropped after them and finds its folders empty.
        let mut made = MadeFolders::default();
        let mut paths = BTreeSet::new();
        for change in &self.changes {
            if !paths.insert(&change.path) {
                return Err(ReplaceError::Twice(change.path.clone()));
            }
            made.make(folder_of(&change.path))
                .map_err(|cause| change.failed(cause))?;
        }
        let drafts = disk::in_parallel(&self.changes, Change::write_draft);
        let drafts = drafts.into_iter().collect::<Result<Vec<_>, _>>()?;
        disk::sync_folders_of(made.paths());
        for change in &self.changes {
            change.refuse_if_changed()?;
        }

        let mut done = Done::default();
        match self.apply(drafts, &mut done) {
            Ok(()) => Ok(done.kept),
            Err(error) => {
                done.undo();
                Err(error)
            }
        }
    }

    /// Each stage is synced before the next, so that after a power cut nothing old is gone while
    /// what stands in for it is missing.
    fn apply<'b>(
        &'b self,
        drafts: Vec<Option<TempPath>>,
        done: &mut Done<'b>,
    ) -> Result<(), ReplaceError> {
        for change in &self.changes {
            if let Old::Kept = change.old {
                done.kept.push(KeptFile {
                    kept_as: disk::keep_beside(&change.path)
                        .map_err(|cause| change.failed(cause))?,
                    path: change.path.clone(),
                });
            }
        }
        disk::sync_folders_of(done.kept.iter().map(|kept| kept.path.as_path()));

        for (change, draft) in self.changes.iter().zip(drafts) {
            let Some(draft) = draft else { continue };
            // Looking again also finds two names that differ only in case, where that makes them
            // one file.
            change.refuse_if_changed()?;
            draft
                .persist(&change.path)
                .map_err(|failure| change.failed(failure.error))?;
            done.changes.push(change);
        }
        let written = done.changes.len();
        disk::sync_folders_of(done.changes.iter().map(|change| change.path.as_path()));

        for change in self.changes.iter().filter(|change| change.new.is_none()) {
            change.refuse_if_changed()?;
            fs::remove_file(&change.path).map_err(|cause| change.failed(cause))?;
            done.changes.push(change);
        }
        let removed = &done.changes[written..];
        disk::sync_folders_of(removed.iter().map(|change| change.path.as_path()));
        Ok(())
    }
}

impl Change<'_> {
    fn failed(&self, cause: io::Error) -> ReplaceError {
        ReplaceError::Write {
            path: self.path.clone(),
            cause,
        }
    }

    fn write_draft(&self) -> Result<Option<TempPath>, ReplaceError> {
        let draft = self.new.map(|bytes| disk::write_draft(&self.path, bytes));
        draft.transpose().map_err(|cause| self.failed(cause))
    }

    fn refuse_if_changed(&self) -> Result<(), ReplaceError> {
        let expected = match &self.old {
            Old::Nothing => None,
            Old::Bytes(bytes) => Some(bytes),
            Old::Kept if self.path.is_dir() && !self.path.is_symlink() => {
                return Err(self.failed(io::ErrorKind::IsADirectory.into()));
            }
            Old::Kept => return Ok(()),
        };
        let present = read_if_present(&self.path).map_err(|cause| self.failed(cause))?;
        if present.as_ref() == expected {
            Ok(())
        } else {
            Err(ReplaceError::Changed(self.path.clone()))
        }
    }
}

impl Done<'_> {
    /// Goes on after a failure of its own, to put back as much as it can.
    fn undo(self) {
        for change in self.changes.into_iter().rev() {
            match &change.old {
                Old::Nothing => _ = fs::remove_file(&change.path),
                Old::Bytes(bytes) => {
                    if let Ok(draft) = disk::write_draft(&change.path, bytes) {
                        _ = draft.persist(&change.path);
                    }
                }
                Old::Kept => {}
            }
        }
        for KeptFile { path, kept_as } in self.kept {
            // Renaming one hard link of a file onto another succeeds and leaves both.
            if fs::rename(&kept_as, path).is_ok() {
                _ = fs::remove_file(kept_as);
            }
        }
    }
}
