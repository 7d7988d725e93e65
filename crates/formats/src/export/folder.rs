//! The folder that an export goes into: whose files are whose, staging, and putting it all back after a failure.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;
use shardwright_content::SourceRoot;
use tempfile::TempDir;

use super::ExportError;

/// Lists the files of the last export, each as its checksum, a space and its path.
const MANIFEST: &str = ".shardwright-export";

/// Line ends do not count, since version control may change them.
fn checksum(bytes: &[u8]) -> String {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    bytes
        .split(|&byte| byte == b'\r')
        .for_each(|piece| hasher.update(piece));
    format!("{:032x}", hasher.digest128())
}

fn stays_inside(relative: &str) -> bool {
    Path::new(relative)
        .components()
        .all(|component| matches!(component, Component::Normal(_)))
}

fn failed_at(path: &Path) -> impl FnOnce(io::Error) -> ExportError {
    |cause| ExportError::Write {
        path: path.to_owned(),
        cause,
    }
}

/// Where a path leads, through the links in the part of it that exists.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for component in std::path::absolute(path)?.components() {
        match component {
            Component::ParentDir => _ = resolved.pop(),
            other => resolved.push(other),
        }
        resolved = dunce::canonicalize(&resolved).unwrap_or(resolved);
    }
    Ok(resolved)
}

pub(super) struct Folder<'a> {
    path: PathBuf,
    sources: &'a [SourceRoot],
}

impl<'a> Folder<'a> {
    pub fn open(path: &Path, sources: &'a [SourceRoot]) -> Result<Folder<'a>, ExportError> {
        let resolved = resolve(path).map_err(|cause| ExportError::Folder {
            path: path.to_owned(),
            cause,
        })?;
        let folder = Folder {
            path: resolved,
            sources,
        };
        folder.refuse_source(&folder.path)?;
        Ok(folder)
    }

    fn refuse_source(&self, path: &Path) -> Result<(), ExportError> {
        match self
            .sources
            .iter()
            .find(|source| !source.embedded && path.starts_with(&source.path))
        {
            Some(source) => Err(ExportError::IntoSource {
                path: path.to_owned(),
                root: source.path.clone(),
            }),
            None => Ok(()),
        }
    }

    /// What the folder has at a path that is about to be replaced or removed.
    fn present(&self, relative: &str) -> Result<Option<Vec<u8>>, ExportError> {
        let path = self.path.join(relative);
        if !stays_inside(relative) {
            return Err(failed_at(&path)(io::Error::other(
                "it lies outside the folder",
            )));
        }
        self.refuse_source(&resolve(&path).map_err(failed_at(&path))?)?;
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(failed_at(&path)),
        }
    }

    /// Decides what to replace and remove, and writes the files where they are not yet seen.
    pub fn stage(
        self,
        files: &BTreeMap<String, Vec<u8>>,
        force: bool,
    ) -> Result<Staged, ExportError> {
        let mut made = Made::default();
        let staging = made
            .make(&self.path)
            .and_then(|()| {
                tempfile::Builder::new()
                    .prefix(".shardwright-staging-")
                    .tempdir_in(&self.path)
            })
            .map_err(|cause| ExportError::Folder {
                path: self.path.clone(),
                cause,
            })?;
        let manifest =
            String::from_utf8_lossy(&self.present(MANIFEST)?.unwrap_or_default()).into_owned();
        let listed = manifest
            .lines()
            .filter_map(|line| line.split_once(' '))
            .filter(|(_, path)| stays_inside(path));
        let own: BTreeMap<&str, &str> = listed.map(|(checksum, path)| (path, checksum)).collect();

        let (mut changed, mut removed, mut foreign) = (Vec::new(), Vec::new(), Vec::new());
        for (path, bytes) in files {
            match self.present(path)? {
                Some(present) if present == *bytes => {}
                Some(present)
                    if !force && own.get(path.as_str()) != Some(&checksum(&present).as_str()) =>
                {
                    foreign.push(self.path.join(path));
                }
                _ => changed.push(path.clone()),
            }
        }
        if !foreign.is_empty() {
            return Err(ExportError::ForeignFiles(foreign));
        }
        // A file that was edited since is its editor's, and stays.
        for (path, written) in own
            .into_iter()
            .filter(|(path, _)| !files.contains_key(*path))
        {
            if self
                .present(path)?
                .is_some_and(|present| checksum(&present) == written)
            {
                removed.push(path.to_owned());
            }
        }

        let staged = Staged {
            staging,
            made,
            folder: self.path,
            changed,
            removed,
        };
        let manifest: String = files
            .iter()
            .map(|(path, bytes)| format!("{} {path}\n", checksum(bytes)))
            .collect();
        files
            .par_iter()
            .try_for_each(|(path, bytes)| staged.write(path, bytes))?;
        staged.write(MANIFEST, manifest.as_bytes())?;
        Ok(staged)
    }
}

/// The folders that an export made. Those that are still empty go when it ends.
#[derive(Default)]
struct Made(Vec<PathBuf>);

impl Made {
    fn make(&mut self, folder: &Path) -> io::Result<()> {
        let missing: Vec<&Path> = folder
            .ancestors()
            .take_while(|folder| !folder.exists())
            .collect();
        self.0.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(folder)
    }
}

impl Drop for Made {
    fn drop(&mut self) {
        self.0
            .iter()
            .rev()
            .for_each(|folder| _ = fs::remove_dir(folder));
    }
}

/// An export that is written but not in its place. Dropping it leaves the folder as it was.
pub(super) struct Staged {
    // Dropped in this order: the staging folder lies in one that may have been made for it.
    staging: TempDir,
    made: Made,
    folder: PathBuf,
    changed: Vec<String>,
    removed: Vec<String>,
}

impl Staged {
    pub fn path(&self) -> &Path {
        self.staging.path()
    }

    fn write(&self, relative: &str, bytes: &[u8]) -> Result<(), ExportError> {
        let path = self.path().join(relative);
        let written = fs::create_dir_all(path.parent().unwrap_or(self.path()))
            .and_then(|()| fs::write(&path, bytes));
        written.map_err(failed_at(&self.folder.join(relative)))
    }

    /// Moves the files into the folder, all or none, and gives the earlier export's files that it removed.
    pub fn commit(mut self) -> Result<Vec<String>, ExportError> {
        let mut moves = Vec::new();
        if let Err(error) = self.move_files(&mut moves) {
            moves
                .iter()
                .rev()
                .for_each(|(from, to)| _ = fs::rename(to, from));
            return Err(error);
        }
        for removed in &self.removed {
            let folders = Path::new(removed)
                .ancestors()
                .skip(1)
                .filter(|folder| *folder != Path::new(""));
            folders.for_each(|folder| _ = fs::remove_dir(self.folder.join(folder)));
        }
        Ok(self.removed)
    }

    fn move_files(&mut self, moves: &mut Vec<(PathBuf, PathBuf)>) -> Result<(), ExportError> {
        let removals = self.removed.iter().map(|path| (path.as_str(), false));
        let arrivals = self
            .changed
            .iter()
            .map(String::as_str)
            .chain([MANIFEST])
            .map(|path| (path, true));
        for (index, (relative, arrives)) in removals.chain(arrivals).enumerate() {
            let path = self.folder.join(relative);
            let mut rename = |from: PathBuf, to: PathBuf| {
                fs::rename(&from, &to).map(|()| moves.push((from, to)))
            };
            if path.exists() {
                rename(
                    path.clone(),
                    self.staging.path().join(format!(".old-{index}")),
                )
                .map_err(failed_at(&path))?;
            }
            if arrives {
                let made = self.made.make(path.parent().unwrap_or(&self.folder));
                made.and_then(|()| rename(self.staging.path().join(relative), path.clone()))
                    .map_err(failed_at(&path))?;
            }
        }
        Ok(())
    }
}
