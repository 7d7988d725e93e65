//! Opening a world's file, and knowing it again.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::{StoreErrorKind, revision};

/// How long a writer waits for another.
const BUSY_TIMEOUT: Duration = Duration::from_secs(60);

/// Opens a file that exists. Another program's, or one of a newer format, is refused untouched.
pub(super) fn open(path: &Path) -> Result<Connection, StoreErrorKind> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // SQLite gives `:memory:` and `file:…` meanings of their own, which an absolute path does not
    // have.
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match prepare(Connection::open_with_flags(&absolute, flags)) {
        Err(StoreErrorKind::ReadOnly | StoreErrorKind::CannotOpen) if absolute.is_file() => {
            open_immutable(&absolute)
        }
        opened => opened,
    }
}

/// Creates an empty file, if there is none.
pub(super) fn create(path: &Path) {
    if fs::File::create_new(path).is_ok() {
        // A process that still has a deleted world open keeps its side files alive, and they
        // describe that world. Usually there are none.
        for suffix in ["-wal", "-shm"] {
            let _ = fs::remove_file(side_file(path, suffix));
        }
    }
}

/// What tells a file from another that has taken its name.
#[cfg(unix)]
pub(super) fn inode(path: &Path) -> Option<u64> {
    let file = path.metadata().ok()?;
    Some(std::os::unix::fs::MetadataExt::ino(&file))
}

/// Windows does not let an open file be deleted.
#[cfg(not(unix))]
pub(super) fn inode(_: &Path) -> Option<u64> {
    None
}

fn side_file(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn prepare(opened: rusqlite::Result<Connection>) -> Result<Connection, StoreErrorKind> {
    let connection = opened?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // Until the file is known to be ours: closing would fold another program's log into its file.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    revision(&*connection.unchecked_transaction()?)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    // SQLite sorts in runs of its cache's size, and small runs on a second thread keep large worlds
    // linear.
    connection.execute_batch(
        "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA page_size = 16384;
         PRAGMA cache_size = -4000; PRAGMA threads = 2",
    )?;
    Ok(connection)
}

/// Opens a world in a folder where SQLite cannot make its side files. Without a log there, the file
/// is the whole world.
fn open_immutable(path: &Path) -> Result<Connection, StoreErrorKind> {
    let logs = ["-wal", "-journal"].map(|suffix| side_file(path, suffix));
    if logs.iter().any(|log| log.exists()) {
        return Err(StoreErrorKind::ReadOnly);
    }
    let escaped = path
        .to_string_lossy()
        .replace('%', "%25")
        .replace('?', "%3F")
        .replace('#', "%23");
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY
        | OpenFlags::SQLITE_OPEN_URI
        | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    prepare(Connection::open_with_flags(
        format!("file:{escaped}?immutable=1"),
        flags,
    ))
}
