//! The copies within a source: backups, build output and exports. Read with the rest, they would
//! bring back what was removed and could beat their originals.
//!
//! Passing over real content would be worse, so each rule asks for evidence that the original is in
//! the source too. Only what lies below the source counts: a copy that is named as a source is
//! read.

mod names;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use rustc_hash::FxHashSet;
use shardwright_content::{CopyKind, PassedOver};

use crate::source::ListedFile;

/// The file in which an export lists what it wrote, each path after a checksum.
const MANIFEST: &str = ".shardwright-export";
const BUILD_FOLDERS: [&str; 3] = ["bin", "obj", "target"];
/// No real name is a copy of a copy more often than this.
const MOST_MARKS: usize = 8;

/// The copies among the files of one source.
#[derive(Default)]
pub(crate) struct Copies<'l>(BTreeMap<&'l str, PassedOver>);

impl<'l> Copies<'l> {
    /// Finds them among the files that are, or look like, `content`.
    pub fn among(content: &[&'l ListedFile]) -> Self {
        let mut copies = Copies::default();
        copies.find_backups(content);
        copies.find_exports(&copies.others(content));
        copies.find_build_output(&copies.others(content));
        copies
    }

    /// The copy that a file is, or lies in.
    pub fn holding(&self, file: &ListedFile) -> Option<&PassedOver> {
        paths_to(&file.relative).find_map(|path| self.0.get(path))
    }

    fn others(&self, files: &[&'l ListedFile]) -> Vec<&'l ListedFile> {
        files
            .iter()
            .copied()
            .filter(|file| self.holding(file).is_none())
            .collect()
    }

    /// Notes the copy at `relative`, which is `file` or a folder above it.
    fn add(&mut self, relative: &'l str, file: &ListedFile, reason: CopyKind) {
        let below = &file.relative[relative.len()..];
        self.0.entry(relative).or_insert_with(|| PassedOver {
            path: path_of(relative, file).to_owned(),
            shown: file.shown.strip_suffix(below).unwrap_or(relative).into(),
            reason,
        });
    }

    /// A file or folder that is named as a copy of one beside it.
    fn find_backups(&mut self, files: &[&'l ListedFile]) {
        let paths: BTreeMap<&str, &ListedFile> = files
            .iter()
            .flat_map(|&file| paths_to(&file.relative).map(move |path| (path, file)))
            .collect();
        let present: FxHashSet<String> = paths.keys().map(|path| path.to_lowercase()).collect();
        for (path, file) in paths {
            let lower = path.to_lowercase();
            let (folder, name) = lower.split_at(lower.rfind('/').map_or(0, |slash| slash + 1));
            let is_folder = path != file.relative;
            let first = names::original_of(name, is_folder);
            let originals =
                std::iter::successors(first, |name| names::original_of(name, is_folder));
            if originals
                .take(MOST_MARKS)
                .any(|original| present.contains(&format!("{folder}{original}")))
            {
                self.add(path, file, CopyKind::Backup);
            }
        }
    }

    /// A folder that holds an export and no other content, in a source that has data outside its
    /// exports. An export that was written into a server's tree lies among that server's files, and
    /// is the shard now.
    fn find_exports(&mut self, files: &[&'l ListedFile]) {
        let mut by_folder: BTreeMap<&str, Vec<&ListedFile>> = BTreeMap::new();
        for &file in files.iter().filter(|file| !file.is_embedded) {
            for folder in folders_above(&file.relative) {
                by_folder.entry(folder).or_default().push(file);
            }
        }
        let mut exports = Copies::default();
        for (folder, within) in by_folder {
            let path = path_of(folder, within[0]);
            let Ok(manifest) = fs::read_to_string(path.join(MANIFEST)) else {
                continue;
            };
            if holds_a_server(path) {
                continue;
            }
            let written: FxHashSet<&str> = manifest
                .lines()
                .filter_map(|line| Some(line.split_once(' ')?.1))
                .collect();
            if within
                .iter()
                .all(|file| written.contains(&file.relative[folder.len() + 1..]))
            {
                exports.add(folder, within[0], CopyKind::Export);
            }
        }
        // Scripts alone are no original: beside them, an export is the data that they run on.
        if !exports.others(files).into_iter().all(is_script) {
            self.0.append(&mut exports.0);
        }
    }

    /// A build folder that mostly repeats the rest of the source. Of any other, only the files that
    /// it repeats.
    fn find_build_output(&mut self, files: &[&'l ListedFile]) {
        let mut by_folder: BTreeMap<&str, Vec<&ListedFile>> = BTreeMap::new();
        let mut outside = FxHashSet::default();
        for &file in files {
            match folders_above(&file.relative).find(|folder| is_build_folder(folder)) {
                // What the compiler generates has no original, and the reader of scripts leaves it
                // out.
                Some(_) if has_extension(&file.path, &["cs"]) => {}
                Some(folder) => by_folder.entry(folder).or_default().push(file),
                None => outside.extend([folder_and_name(file), folder_and_extension(file)]),
            }
        }
        for (folder, within) in by_folder {
            // A build keeps its copy of a file that was deleted since, so a like file in a like
            // folder is enough.
            let repeated = within
                .iter()
                .filter(|file| outside.contains(&folder_and_extension(file)))
                .count();
            if 2 * repeated > within.len() {
                self.add(folder, within[0], CopyKind::BuildOutput);
                continue;
            }
            for file in within {
                if outside.contains(&folder_and_name(file)) {
                    self.add(&file.relative, file, CopyKind::BuildOutput);
                }
            }
        }
    }
}

/// The relative paths of the folders above a file, outermost first.
fn folders_above(relative: &str) -> impl Iterator<Item = &str> {
    relative
        .match_indices('/')
        .map(|(slash, _)| &relative[..slash])
}

/// Those, and then the file's own.
fn paths_to(relative: &str) -> impl Iterator<Item = &str> {
    folders_above(relative).chain([relative])
}

/// Where `file` or a folder above it is. The relative path is no guide, as it may have lost bytes
/// that are not UTF-8.
fn path_of<'f>(relative: &str, file: &'f ListedFile) -> &'f Path {
    let levels = file.relative[relative.len()..].matches('/').count();
    file.path.ancestors().nth(levels).unwrap_or(&file.path)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|extension| own.eq_ignore_ascii_case(extension))
}

fn is_script(file: &ListedFile) -> bool {
    has_extension(&file.path, &["cs", "lua"])
}

/// Whether a server's program or project lies in a folder.
fn holds_a_server(folder: &Path) -> bool {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    entries.any(|entry| has_extension(&entry.path(), &["exe", "dll", "sln", "csproj"]))
}

fn is_build_folder(relative: &str) -> bool {
    let name = relative.rsplit('/').next().unwrap_or(relative);
    BUILD_FOLDERS
        .iter()
        .any(|build| build.eq_ignore_ascii_case(name))
}

/// Such as `felucca/town.cfg`.
fn folder_and_name(file: &ListedFile) -> String {
    let name = file.path.file_name().unwrap_or_default();
    format!("{}/{}", folder_name(file), name.display()).to_lowercase()
}

/// Such as `felucca/*.cfg`.
fn folder_and_extension(file: &ListedFile) -> String {
    let extension = file.path.extension().unwrap_or_default();
    format!("{}/*.{}", folder_name(file), extension.display()).to_lowercase()
}

fn folder_name(file: &ListedFile) -> impl std::fmt::Display {
    file.path
        .parent()
        .and_then(Path::file_name)
        .unwrap_or_default()
        .display()
}
