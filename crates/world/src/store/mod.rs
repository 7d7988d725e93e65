//! A world's file: a SQLite database.

mod error;
mod query;
mod rows;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use error::{StoreError, StoreFault};
pub use query::Filter;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use crate::{Header, World};

/// The version of the file's format.
const FORMAT: i32 = 1;
/// `SHWR`.
const APPLICATION_ID: i32 = 0x5348_5752;
const SIDE_FILES: [&str; 2] = ["-wal", "-shm"];
/// How long a writer waits for another.
const PATIENCE: Duration = Duration::from_secs(60);

/// A world's file, which several processes can share.
///
/// To change it: [`Store::begin`], [`Store::refresh`], change the world, [`Store::commit`]. Whatever stops the process
/// on the way, the file holds the world before or the world after.
#[derive(Debug)]
pub struct Store {
    connection: Connection,
    path: PathBuf,
    inode: Option<u64>,
    /// The revision and header of the world that was last loaded or saved.
    seen: Option<(i64, Header)>,
}

impl Store {
    /// Opens a world's file. Another program's, or one of a newer format, is refused untouched.
    pub fn open(path: &Path) -> Result<Store, StoreError> {
        let missing = || StoreError {
            path: path.to_owned(),
            fault: StoreFault::Missing,
        };
        if path.try_exists().is_ok_and(|exists| !exists) {
            Err(missing())
        } else {
            Store::connect(path)
        }
    }

    /// As [`Store::open`], but creates the file if there is none.
    pub fn create(path: &Path) -> Result<Store, StoreError> {
        if fs::File::create_new(path).is_ok() {
            // A process that still has a deleted world open keeps its side files alive, and they describe that world.
            SIDE_FILES
                .iter()
                .for_each(|suffix| _ = fs::remove_file(side_file(path, suffix)));
        }
        Store::connect(path)
    }

    /// Whether the file has been deleted, or another has taken its name. What is written to it now is lost.
    pub fn is_replaced(&self) -> bool {
        inode(&self.path) != self.inode
    }

    fn connect(path: &Path) -> Result<Store, StoreError> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        // SQLite gives `:memory:` and `file:…` meanings of their own, which an absolute path does not have.
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let opened = match prepare(Connection::open_with_flags(&absolute, flags)) {
            Err(StoreFault::ReadOnly | StoreFault::CannotOpen) if absolute.is_file() => {
                open_frozen(&absolute)
            }
            opened => opened,
        };
        match opened {
            Ok(connection) => Ok(Store {
                connection,
                path: path.to_owned(),
                inode: inode(path),
                seen: None,
            }),
            Err(fault) => Err(StoreError {
                path: path.to_owned(),
                fault,
            }),
        }
    }

    /// Takes the one right to write, waiting for a process that has it.
    pub fn begin(&mut self) -> Result<(), StoreError> {
        self.attempt(|store| Ok(store.connection.execute_batch("BEGIN IMMEDIATE")?))
    }

    /// A number that differs after every change; 0 while there is no world in the file.
    pub fn revision(&self) -> Result<i64, StoreError> {
        self.read(revision)
    }

    /// The stored header, which is quick to read; the default one while there is no world in the file.
    pub fn header(&self) -> Result<Header, StoreError> {
        self.read(|connection| {
            Ok(if revision(connection)? == 0 {
                Header::default()
            } else {
                rows::read_header(connection)?
            })
        })
    }

    /// Loads the world anew if the file has changed since this store last loaded or saved it, and says whether it had.
    pub fn refresh(&mut self, world: &mut World) -> Result<bool, StoreError> {
        let loaded = self.read(|connection| {
            let revision = revision(connection)?;
            if self
                .seen
                .as_ref()
                .is_some_and(|(seen, _)| *seen == revision)
            {
                return Ok(None);
            }
            *world = World::default();
            if revision != 0 {
                let mut entities = Vec::new();
                let header = rows::read_header(connection)?;
                query::scan(connection, &Filter::default(), |entity| {
                    entities.push((entity.serial, Box::new(entity)));
                    true
                })?;
                *world = World::from_stored(header, entities);
            }
            Ok(Some((revision, world.header.clone())))
        });
        match loaded {
            Ok(None) => Ok(false),
            Ok(seen) => {
                self.seen = seen;
                Ok(true)
            }
            Err(error) => {
                self.seen = None;
                Err(error)
            }
        }
    }

    /// Writes what has changed in a refreshed world, waits until it is on disk, and gives up the right to write.
    pub fn commit(&mut self, world: &mut World) -> Result<(), StoreError> {
        let touched = world.take_touched();
        let committed = self.attempt(|store| {
            let (mut revision, saved) = store.seen.take().unwrap_or_default();
            let connection = &store.connection;
            let is_new = revision == 0;
            if is_new {
                connection.execute_batch(include_str!("schema.sql"))?;
                connection.pragma_update(None, "application_id", APPLICATION_ID)?;
                connection.pragma_update(None, "user_version", FORMAT)?;
            }
            if is_new || !touched.is_empty() || world.header != saved {
                revision += 1;
                rows::write_header(connection, &world.header, &saved, revision)?;
                rows::write_entities(connection, world, &touched)?;
            }
            if is_new {
                // Sorting once is several times quicker than keeping the index in order row by row.
                connection
                    .execute_batch("CREATE INDEX entities_by_place ON entities (x, y, facet)")?;
            }
            connection.execute_batch("COMMIT")?;
            store.seen = Some((revision, world.header.clone()));
            Ok(())
        });
        match committed {
            // With a write-ahead log readers never wait. It would write a new world twice, so it is switched on after
            // the first commit; if another process is in the way now, the next commit tries again.
            Ok(()) => _ = self.connection.execute_batch("PRAGMA journal_mode = WAL"),
            Err(_) => self.abandon(world),
        }
        committed
    }

    /// Gives up the right to write without saving. If the world was changed, the next refresh loads it anew.
    pub fn abandon(&mut self, world: &World) {
        if world.has_unsaved_entities()
            || self
                .seen
                .as_ref()
                .is_some_and(|(_, saved)| *saved != world.header)
        {
            self.seen = None;
        }
        // This fails only if there is no transaction, or if SQLite has already rolled it back.
        let _ = self.connection.execute_batch("ROLLBACK");
    }

    /// Runs several reads against one state of the file.
    fn read<T>(
        &self,
        read: impl FnOnce(&Connection) -> Result<T, StoreFault>,
    ) -> Result<T, StoreError> {
        let in_snapshot = || {
            let _snapshot = self
                .connection
                .is_autocommit()
                .then(|| self.connection.unchecked_transaction())
                .transpose()?;
            read(&self.connection)
        };
        in_snapshot().map_err(|fault| StoreError {
            path: self.path.clone(),
            fault,
        })
    }

    fn attempt(
        &mut self,
        write: impl FnOnce(&mut Store) -> Result<(), StoreFault>,
    ) -> Result<(), StoreError> {
        write(self).map_err(|fault| StoreError {
            path: self.path.clone(),
            fault,
        })
    }
}

fn side_file(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

#[cfg(unix)]
fn inode(path: &Path) -> Option<u64> {
    path.metadata()
        .ok()
        .map(|file| std::os::unix::fs::MetadataExt::ino(&file))
}

/// Windows does not let an open file be deleted.
#[cfg(not(unix))]
fn inode(_: &Path) -> Option<u64> {
    None
}

fn prepare(opened: rusqlite::Result<Connection>) -> Result<Connection, StoreFault> {
    let connection = opened?;
    connection.busy_timeout(PATIENCE)?;
    // Closing would otherwise fold another program's log into its file.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection
        .unchecked_transaction()
        .map_err(StoreFault::from)
        .and_then(|snapshot| revision(&snapshot))?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    // SQLite sorts in runs of its cache's size, and small runs on a second thread keep large worlds linear.
    connection.execute_batch(
        "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA page_size = 16384;
         PRAGMA cache_size = -4000; PRAGMA threads = 2",
    )?;
    Ok(connection)
}

/// Opens a world in a folder where SQLite cannot make its side files. Without a log there, the file is the whole world.
fn open_frozen(path: &Path) -> Result<Connection, StoreFault> {
    if ["-wal", "-journal"]
        .iter()
        .any(|suffix| side_file(path, suffix).exists())
    {
        return Err(StoreFault::ReadOnly);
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

/// The file's revision, after making sure that it is a world of this format.
fn revision(connection: &Connection) -> Result<i64, StoreFault> {
    let number = |sql| {
        connection
            .prepare_cached(sql)?
            .query_row([], |row| row.get::<_, i64>(0))
    };
    let (application, format) = (
        number("PRAGMA application_id")?,
        number("PRAGMA user_version")? as i32,
    );
    if application == 0 && format == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0 {
        Ok(0)
    } else if application != i64::from(APPLICATION_ID) {
        Err(StoreFault::Foreign)
    } else if format > FORMAT {
        Err(StoreFault::Newer(format))
    } else {
        Ok(number("SELECT revision FROM world")?)
    }
}
