//! The files and folders that a run reads, and so must not change.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use shardwright_content::Content;
use shardwright_text::{FileIdentity, resolve_path};
use walkdir::WalkDir;

/// The files and folders that a run reads. Each is kept with the path by which the user knows it.
#[derive(Default)]
pub struct Sources {
    existing: FxHashMap<FileIdentity, PathBuf>,
    /// Where links lead that have no target yet. What is written there would become part of the
    /// source.
    missing: FxHashMap<PathBuf, PathBuf>,
}

impl Sources {
    /// A content's sources, with all that their links lead to.
    pub fn of(content: &Content) -> Sources {
        let mut sources = Sources::default();
        let roots = &content.settings().sources;
        for root in roots.iter().filter(|root| !root.embedded) {
            sources.add(&root.path);
            let walk = WalkDir::new(&root.path).follow_links(true).into_iter();
            for entry in walk.filter_entry(|entry| entry.depth() == 0 || !entry.is_hidden()) {
                match entry {
                    Ok(entry) if entry.path_is_symlink() => sources.add(entry.path()),
                    Ok(_) => {}
                    // A link back to an ancestor has no cause, and is not read.
                    Err(error) => {
                        if let Some(path) = error.io_error().and(error.path()) {
                            sources.add(path);
                        }
                    }
                }
            }
        }
        // A source that is one file can bring its neighbours.
        for file in content.files() {
            let root = roots.get(file.source);
            if root.is_some_and(|root| !root.embedded && !file.path.starts_with(&root.path)) {
                sources.add(&file.path);
            }
        }
        sources
    }

    /// Adds a file or a folder, which need not exist.
    pub fn add(&mut self, path: &Path) {
        match FileIdentity::of(path) {
            Some(identity) => self.existing.insert(identity, path.to_owned()),
            None => self.missing.insert(resolve_path(path), path.to_owned()),
        };
    }

    /// The source that a path leads to or into.
    pub fn containing(&self, path: &Path) -> Option<&Path> {
        let resolved = resolve_path(path);
        let source = resolved
            .ancestors()
            .find_map(|ancestor| match FileIdentity::of(ancestor) {
                Some(identity) => self.existing.get(&identity),
                None => self.missing.get(ancestor),
            });
        source.map(PathBuf::as_path)
    }
}
