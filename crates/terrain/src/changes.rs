//! Noticing that a client's files are no longer the ones that were opened.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use crate::TerrainError;

/// What tells one state of a file from another, without reading it.
#[derive(Debug, PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    identity: Identity,
}

impl Stamp {
    fn of(metadata: &Metadata) -> Stamp {
        Stamp {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            identity: Identity::of(metadata),
        }
    }
}

#[cfg(unix)]
#[derive(Debug, PartialEq, Eq)]
struct Identity {
    device: u64,
    inode: u64,
    /// Unlike the time of modification, a patcher cannot set this back.
    status_changed: (i64, i64),
}

#[cfg(unix)]
impl Identity {
    fn of(metadata: &Metadata) -> Identity {
        use std::os::unix::fs::MetadataExt;
        Identity {
            device: metadata.dev(),
            inode: metadata.ino(),
            status_changed: (metadata.ctime(), metadata.ctime_nsec()),
        }
    }
}

#[cfg(not(unix))]
#[derive(Debug, PartialEq, Eq)]
struct Identity {
    created: Option<SystemTime>,
}

#[cfg(not(unix))]
impl Identity {
    fn of(metadata: &Metadata) -> Identity {
        Identity {
            created: metadata.created().ok(),
        }
    }
}

#[derive(Debug)]
struct OpenedFile {
    /// As the user named it.
    path: PathBuf,
    /// Still right after the process has changed its folder.
    absolute_path: PathBuf,
    stamp: Stamp,
}

impl OpenedFile {
    /// Asks by name, since a file that was replaced or deleted lives on unchanged behind its
    /// handle.
    fn is_unchanged(&self) -> bool {
        fs::metadata(&self.absolute_path).is_ok_and(|now| Stamp::of(&now) == self.stamp)
    }
}

#[derive(Debug)]
enum Failure {
    Changed(PathBuf),
    Unreadable(PathBuf, io::Error),
}

/// The files of one terrain as they were when opened, and the first thing that has gone wrong with
/// them since.
#[derive(Debug, Default)]
pub(crate) struct ChangeWatch {
    files: Mutex<Vec<OpenedFile>>,
    first_failure: OnceLock<Failure>,
}

impl ChangeWatch {
    pub fn add(&self, path: &Path, metadata: &Metadata) -> io::Result<()> {
        let file = OpenedFile {
            path: path.to_owned(),
            absolute_path: std::path::absolute(path)?,
            stamp: Stamp::of(metadata),
        };
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        files.push(file);
        Ok(())
    }

    /// Remembers that a read failed, and gives the first failure.
    pub fn read_failed(&self, path: &Path, cause: io::Error) -> TerrainError {
        let failure = self.first_failure.get_or_init(|| match cause.kind() {
            // Only bytes that the file had when it was opened are ever asked for.
            io::ErrorKind::UnexpectedEof => Failure::Changed(path.to_owned()),
            _ => Failure::Unreadable(path.to_owned(), cause),
        });
        failure.to_error()
    }

    pub fn check(&self) -> Result<(), TerrainError> {
        let files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(changed) = files.iter().find(|file| !file.is_unchanged()) {
            // Kept even if the file comes back, as what was read meanwhile may be cached.
            self.first_failure
                .get_or_init(|| Failure::Changed(changed.path.clone()));
        }
        match self.first_failure.get() {
            Some(failure) => Err(failure.to_error()),
            None => Ok(()),
        }
    }
}

impl Failure {
    fn to_error(&self) -> TerrainError {
        match self {
            Failure::Changed(path) => TerrainError::Changed(path.clone()),
            Failure::Unreadable(path, cause) => TerrainError::Read {
                path: path.clone(),
                cause: io::Error::new(cause.kind(), cause.to_string()),
            },
        }
    }
}
