//! Following a project that was copied or moved together with its world.

use std::path::{Path, PathBuf};

use shardwright_text::resolve_path;

/// The folders that have moved with a world's file.
#[derive(Debug, Default)]
pub(super) struct Relocation {
    moves: Vec<FolderMove>,
}

#[derive(Debug)]
struct FolderMove {
    from: PathBuf,
    to: PathBuf,
}

impl Relocation {
    /// Works out what has moved, from where the world's file was and is, and the paths that it
    /// knew.
    ///
    /// A world's file can be copied alone, and then goes on reading its sources where they are. So
    /// a folder only counts as moved if something that the world knew in it is in the new place
    /// too.
    pub fn find(
        old_home: &Path,
        new_home: &Path,
        known: impl Iterator<Item = PathBuf>,
    ) -> Relocation {
        let mut relocation = Relocation::default();
        if old_home == new_home || new_home.as_os_str().is_empty() {
            return relocation;
        }
        for path in known {
            if let Some(candidate) = FolderMove::around(&path, old_home, new_home)
                && candidate.apply(&path).is_some_and(|moved| moved.exists())
            {
                relocation.moves.push(candidate);
            }
        }
        relocation
    }

    /// Where a path leads now, with its links unresolved. Within a moved folder that is the new
    /// place even if nothing is there: a copy must not fall back on the original.
    pub fn follow(&self, path: &Path) -> PathBuf {
        let moved = self.moves.iter().find_map(|folder| folder.apply(path));
        moved.unwrap_or_else(|| path.to_owned())
    }

    /// As [`Relocation::follow`], with links resolved.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        let followed = self.follow(path);
        // A path of another system is not absolute here, and has no meaning to resolve.
        if followed.is_absolute() {
            resolve_path(&followed)
        } else {
            followed
        }
    }
}

impl FolderMove {
    /// The move of the nearest folder that held both the world and a path. For a world in `Saves`
    /// beside the path, the new home must be called `Saves` too.
    fn around(path: &Path, old_home: &Path, new_home: &Path) -> Option<FolderMove> {
        let mut to = new_home;
        for from in old_home.ancestors() {
            if path.starts_with(from) {
                return Some(FolderMove {
                    from: from.to_owned(),
                    to: to.to_owned(),
                });
            }
            if !from.file_name()?.eq_ignore_ascii_case(to.file_name()?) {
                return None;
            }
            to = to.parent()?;
        }
        None
    }

    fn apply(&self, path: &Path) -> Option<PathBuf> {
        let within = path.strip_prefix(&self.from).ok()?;
        Some(self.to.join(within).components().collect())
    }
}
