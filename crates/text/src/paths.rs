//! Where a path really leads.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// As many links as Linux follows. More than that is taken for a loop.
const MOST_LINKS: u32 = 40;

/// The absolute path that `path` leads to, whether or not anything is there yet.
///
/// Every link on the way is followed, even one whose target is missing. The part that does not
/// exist is kept as it is spelt, without `.` and `..`.
pub fn resolve_path(path: &Path) -> PathBuf {
    // The dot makes an empty path stand for the current folder.
    let absolute = std::path::absolute(Path::new(".").join(path));
    let mut links_left = MOST_LINKS;
    follow(absolute.as_deref().unwrap_or(path), &mut links_left)
}

fn follow(path: &Path, links_left: &mut u32) -> PathBuf {
    let (mut resolved, rest) = resolve_existing_start(path).unwrap_or((PathBuf::new(), path));
    for component in rest.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = resolved.pop(),
            Component::Prefix(_) | Component::RootDir => resolved.push(component),
            Component::Normal(name) => {
                let next = resolved.join(name);
                // After a `..`, the path can come back to what exists.
                if next.exists() {
                    resolved = dunce::canonicalize(&next).unwrap_or(next);
                } else if let Ok(target) = fs::read_link(&next)
                    && *links_left > 0
                {
                    *links_left -= 1;
                    resolved = follow(&resolved.join(target), links_left);
                } else {
                    resolved = next;
                }
            }
        }
    }
    resolved
}

/// The longest start of a path that exists, resolved, and the rest. Resolving asks the system about
/// every folder on the way, so it is done only once.
fn resolve_existing_start(path: &Path) -> Option<(PathBuf, &Path)> {
    let start = path.ancestors().find(|start| start.exists())?;
    let rest = path.strip_prefix(start).ok()?;
    Some((dunce::canonicalize(start).ok()?, rest))
}

/// Equal for every path to one file or folder: through a link, or in another case where the file
/// system ignores case. On Unix, hard links are equal too.
///
/// It holds nothing open, so there can be one for each file of a shard.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileIdentity {
    #[cfg(unix)]
    device: u64,
    #[cfg(unix)]
    inode: u64,
    /// Windows answers with the spelling that is on the disk.
    #[cfg(not(unix))]
    path: PathBuf,
}

impl FileIdentity {
    /// The identity of what a path leads to, if anything is there.
    #[cfg(unix)]
    pub fn of(path: &Path) -> Option<FileIdentity> {
        use std::os::unix::fs::MetadataExt;

        let metadata = fs::metadata(path).ok()?;
        Some(FileIdentity {
            device: metadata.dev(),
            inode: metadata.ino(),
        })
    }

    /// The identity of what a path leads to, if anything is there.
    #[cfg(not(unix))]
    pub fn of(path: &Path) -> Option<FileIdentity> {
        let path = fs::canonicalize(path).ok()?;
        Some(FileIdentity { path })
    }
}
