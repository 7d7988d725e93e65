//! What can go wrong with a world's file.

use std::path::PathBuf;

use rusqlite::ErrorCode;

/// A world's file could not be opened, read or written. The file is as it was before.
#[derive(Debug, thiserror::Error)]
#[error("{}: {kind}", path.display())]
pub struct StoreError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong.
    pub kind: StoreErrorKind,
}

/// The cause of a [`StoreError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreErrorKind {
    /// There is no world in it yet.
    #[error("there is no world here yet; `shardwright generate` builds one")]
    Missing,
    /// It cannot be opened or created.
    #[error(
        "cannot open the world's file; check that it is a file, \
         and that its folder exists and can be written to"
    )]
    CannotOpen,
    /// It is some other program's file.
    #[error("this is not a shardwright world, and was left untouched")]
    Foreign,
    /// A later shardwright wrote it.
    #[error(
        "this world has format {0}, newer than format {own} of this shardwright; \
         upgrade to open it",
        own = super::format::NEWEST
    )]
    Newer(i32),
    /// It is cut short or corrupt.
    #[error(
        "the world's file is damaged or cut short ({0}); restore a copy, or generate a new one"
    )]
    Damaged(String),
    /// Another process has been writing for too long.
    #[error("another process is still writing to this world; try again when it is done")]
    Busy,
    /// It cannot be written to.
    #[error("the world's file or its folder is read-only, so nothing was changed")]
    ReadOnly,
    /// The disk is full or failed.
    #[error(
        "cannot write or read the world's file ({0}), so nothing was changed; \
         check that the disk has room"
    )]
    Disk(String),
}

impl From<rusqlite::Error> for StoreErrorKind {
    fn from(error: rusqlite::Error) -> StoreErrorKind {
        match error.sqlite_error_code() {
            Some(ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => StoreErrorKind::CannotOpen,
            Some(ErrorCode::NotADatabase) => StoreErrorKind::Foreign,
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => StoreErrorKind::Busy,
            Some(ErrorCode::ReadOnly) => StoreErrorKind::ReadOnly,
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure | ErrorCode::OutOfMemory) => {
                StoreErrorKind::Disk(error.to_string())
            }
            _ => StoreErrorKind::Damaged(error.to_string()),
        }
    }
}
