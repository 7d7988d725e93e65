//! The single steps of a replacement.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;

use tempfile::TempPath;

/// Syncing waits for the disk and not for a core, and a disk serves many syncs in one go.
const SYNCING_THREADS: usize = 16;

/// The bytes of the file that a path leads to, or `None` if nothing is there.
pub fn read_if_present(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => fs::read(path).map(Some),
        // Reading a pipe would never end.
        Ok(_) => Err(io::Error::other("something other than a file is there")),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Writes and syncs a hidden file beside `target`, with its owner and permissions. Dropping the
/// draft removes it.
pub(super) fn write_draft(target: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    // `tempfile` by itself would make a file that only its owner can read.
    let mut draft = tempfile::Builder::new()
        .prefix(".shardwright-draft-")
        .make_in(folder_of(target), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(target) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, but any member may keep its group.
            _ = fchown(draft.as_file(), None, Some(old.gid()));
            _ = fchown(draft.as_file(), Some(old.uid()), None);
        }
        // File systems without permissions refuse to set them, but give every file the same.
        if draft.as_file().metadata()?.permissions() != old.permissions() {
            draft.as_file().set_permissions(old.permissions())?;
        }
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft.into_temp_path())
}

/// Gives the file or link at `path` the first free name of `NAME.kept`, `NAME.kept-2` and so on. No
/// server loads a file with that ending.
pub(super) fn keep_beside(path: &Path) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let mut kept = path.as_os_str().to_owned();
        kept.push(".kept");
        if number > 1 {
            kept.push(format!("-{number}"));
        }
        if fs::symlink_metadata(&kept).is_err() {
            // With a second name, `path` is never missing. Not every file system has hard links.
            match fs::hard_link(path, &kept) {
                Ok(()) => return Ok(kept.into()),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(_) => return fs::rename(path, &kept).map(|()| kept.into()),
            }
        }
        number += 1;
    }
}

/// Makes the names of these files last through a power cut. Windows and some network file systems
/// cannot sync a folder, which is no reason not to write there.
pub(super) fn sync_folders_of<'a>(paths: impl IntoIterator<Item = &'a Path>) {
    let folders: BTreeSet<&Path> = paths.into_iter().map(folder_of).collect();
    in_parallel(&Vec::from_iter(folders), |folder| {
        _ = File::open(folder).and_then(|folder| folder.sync_all());
    });
}

/// Does work that waits for the disk, and gives the results in order.
pub(super) fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let share = items.len().div_ceil(SYNCING_THREADS).max(1);
    thread::scope(|scope| {
        let threads: Vec<_> = items
            .chunks(share)
            .map(|chunk| scope.spawn(|| chunk.iter().map(&work).collect::<Vec<R>>()))
            .collect();
        let mut results = Vec::with_capacity(items.len());
        for thread in threads {
            match thread.join() {
                Ok(more) => results.extend(more),
                Err(panic) => std::panic::resume_unwind(panic),
            }
        }
        results
    })
}

/// The folders that a batch made, outermost first. Dropping them removes those that are still
/// empty.
#[derive(Default)]
pub(super) struct MadeFolders(Vec<PathBuf>);

impl MadeFolders {
    pub fn make(&mut self, folder: &Path) -> io::Result<()> {
        let missing: Vec<&Path> = folder
            .ancestors()
            .take_while(|folder| !folder.exists())
            .collect();
        if missing.is_empty() {
            return Ok(());
        }
        self.0.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(folder)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(PathBuf::as_path)
    }
}

impl Drop for MadeFolders {
    fn drop(&mut self) {
        for folder in self.0.iter().rev() {
            _ = fs::remove_dir(folder);
        }
    }
}
