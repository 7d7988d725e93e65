//! Keeping the files that fixes replace, where git could not give them back.
//!
//! Each run has a numbered folder in a hidden one at the top of the source, which shardwright never
//! reads. Servers do look into hidden folders, but go by endings, so each copy's name ends in `.orig`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rayon::prelude::*;
use shardwright_content::{Content, SourceFile};
use shardwright_text::{Batch, ReplaceError, resolve_path};

use crate::FileEdit;

const FOLDER: &str = ".shardwright-originals";
/// It keeps the copies out of git, itself included.
const IGNORE_FILE: &str = ".gitignore";

/// Copies the files as they were read, and gives the folders that it has made for them.
pub(super) fn keep(content: &Content, edits: &[FileEdit]) -> Result<Vec<PathBuf>, ReplaceError> {
    let files = content.files().iter();
    let by_path: BTreeMap<&Path, &SourceFile> = files.map(|file| (&*file.path, file)).collect();
    let unsafe_edits = edits.par_iter().filter(|edit| !is_committed(edit));
    let originals: Vec<_> = unsafe_edits
        .map(|edit| (&edit.path, edit.before.bytes()))
        .collect();

    let mut folders: BTreeMap<&Path, PathBuf> = BTreeMap::new();
    let mut copies = Vec::new();
    let mut batch = Batch::default();
    for (path, bytes) in &originals {
        let file = by_path.get(path.as_path());
        let file = file.ok_or_else(|| ReplaceError::Changed(path.to_path_buf()))?;
        let root = &content.settings().sources[file.source].path;
        let top = if root.is_dir() {
            root
        } else {
            root.parent().unwrap_or(root)
        };
        let folder = folders.entry(top).or_insert_with(|| next_folder(top));
        let mut copy = folder.join(path.strip_prefix(top).unwrap_or(Path::new(&*file.relative)));
        copy.add_extension("orig");
        batch.replace(&copy, None, bytes);
        copies.push((path, copy));
    }
    for folder in folders.values() {
        batch.replace(&folder.join(IGNORE_FILE), None, b"*\n");
    }
    batch.commit()?;
    for (path, copy) in copies {
        // A file that only its owner may read gets no copy that anyone may.
        if let Ok(original) = fs::metadata(path) {
            _ = fs::set_permissions(copy, original.permissions());
        }
    }
    Ok(folders.into_values().collect())
}

/// Removes the folders of a run that has failed, provided that every file is back as it was.
pub(super) fn discard(folders: &[PathBuf], edits: &[FileEdit]) {
    let is_written = |edit: &FileEdit| fs::read(&edit.path).is_ok_and(|now| now == edit.bytes);
    if edits.iter().any(is_written) {
        return;
    }
    for folder in folders {
        _ = fs::remove_dir_all(folder);
        // This fails while it holds an earlier run's.
        _ = fs::remove_dir(folder.parent().unwrap_or(folder));
    }
}

/// The folder after the last that a run has made.
fn next_folder(top: &Path) -> PathBuf {
    let runs = top.join(FOLDER);
    let entries = runs.read_dir().into_iter().flatten().flatten();
    let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<u32>().ok());
    let last = numbers.max().map_or(0, u64::from);
    runs.join((last + 1).to_string())
}

/// Whether git's last commit has the very bytes that an edit replaces. Asking git whether the file
/// has changed would not do: it can be told to overlook a file, and it overlooks line ends.
fn is_committed(edit: &FileEdit) -> bool {
    let path = resolve_path(&edit.path);
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        return false;
    };
    if !folder.ancestors().any(|above| above.join(".git").exists()) {
        return false;
    }
    let mut object = std::ffi::OsString::from("HEAD:./");
    object.push(name);
    let output = Command::new("git")
        .args(["cat-file", "blob"])
        .arg(object)
        .current_dir(folder)
        // A hook has these set for the folder that it was started in.
        .env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE")
        .env("GIT_NO_LAZY_FETCH", "1")
        .stdin(Stdio::null())
        .output();
    output.is_ok_and(|output| output.status.success() && output.stdout == *edit.before.bytes())
}
