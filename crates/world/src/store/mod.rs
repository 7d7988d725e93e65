//! A world's file: a SQLite database.

mod columns;
mod connection;
mod entities;
mod error;
mod format;
mod header;
mod query;
mod runs;

use std::path::{Path, PathBuf};

use rusqlite::Connection;

pub use self::error::{StoreError, StoreErrorKind};
pub use self::query::Filter;
use crate::{Header, World};

/// A world's file, which several processes can share.
///
/// To change it: [`Store::begin`], [`Store::refresh`], change the world, [`Store::commit`].
/// Whatever stops the process on the way, the file holds the world before or the world after.
///
/// A file of an older format is read as it is, and migrated by the first commit that changes it.
#[derive(Debug)]
pub struct Store {
    connection: Connection,
    path: PathBuf,
    inode: Option<u64>,
    /// The world that was last loaded or saved; none if the one in memory may differ from it.
    saved: Option<Saved>,
}

/// What the file held when it was last read or written.
#[derive(Debug, Default)]
struct Saved {
    revision: i64,
    header: Header,
}

impl Store {
    /// Opens a world's file. Another program's, or one of a newer format, is refused untouched.
    pub fn open(path: &Path) -> Result<Store, StoreError> {
        let is_missing = path.try_exists().is_ok_and(|exists| !exists);
        let opened = if is_missing {
            Err(StoreErrorKind::Missing)
        } else {
            connection::open(path)
        };
        Store::with_connection(opened, path)
    }

    /// As [`Store::open`], but creates the file if there is none.
    pub fn create(path: &Path) -> Result<Store, StoreError> {
        connection::create(path);
        Store::with_connection(connection::open(path), path)
    }

    fn with_connection(
        opened: Result<Connection, StoreErrorKind>,
        path: &Path,
    ) -> Result<Store, StoreError> {
        let path = path.to_owned();
        match opened {
            Ok(connection) => Ok(Store {
                connection,
                inode: connection::inode(&path),
                path,
                saved: None,
            }),
            Err(kind) => Err(StoreError { path, kind }),
        }
    }

    /// Whether the file has been deleted, or another has taken its name. What is written to it now
    /// is lost.
    pub fn is_replaced(&self) -> bool {
        connection::inode(&self.path) != self.inode
    }

    /// Takes the one right to write, waiting for a process that has it.
    pub fn begin(&mut self) -> Result<(), StoreError> {
        let begun = self.connection.execute_batch("BEGIN IMMEDIATE");
        begun.map_err(|cause| self.error(cause.into()))
    }

    /// A number that differs after every change; 0 while there is no world in the file.
    pub fn revision(&self) -> Result<i64, StoreError> {
        self.read(revision)
    }

    /// The stored header, which is quick to read; the default one while there is no world in the
    /// file.
    pub fn header(&self) -> Result<Header, StoreError> {
        self.read(|connection| match revision(connection)? {
            0 => Ok(Header::default()),
            _ => header::read(connection),
        })
    }

    /// Loads the world anew if the file has changed since this store last loaded or saved it, and
    /// says whether it had.
    pub fn refresh(&mut self, world: &mut World) -> Result<bool, StoreError> {
        let saved = self.saved.take();
        let (saved, was_loaded) = self.read(|connection| {
            let revision = revision(connection)?;
            if let Some(saved) = saved.filter(|saved| saved.revision == revision) {
                return Ok((saved, false));
            }
            // The old world goes first, so that the two are never in memory together.
            *world = World::default();
            if revision != 0 {
                *world = load(connection)?;
            }
            let header = world.header.clone();
            Ok((Saved { revision, header }, true))
        })?;
        self.saved = Some(saved);
        Ok(was_loaded)
    }

    /// Writes what has changed in a refreshed world, waits until it is on disk, and gives up the
    /// right to write.
    pub fn commit(&mut self, world: &mut World) -> Result<(), StoreError> {
        let saved = self.saved.as_ref().filter(|saved| saved.revision != 0);
        if !world.has_unsaved_entities() && saved.is_some_and(|saved| saved.header == world.header)
        {
            self.abandon(world);
            return Ok(());
        }
        self.commit_with(world, |_, _, _| Ok(()))
    }

    /// As [`Store::commit`]. `write_more` is given the header as it was saved and as it is now.
    fn commit_with(
        &mut self,
        world: &mut World,
        write_more: impl FnOnce(&Connection, &Header, &Header) -> rusqlite::Result<()>,
    ) -> Result<(), StoreError> {
        let saved = self.saved.take().unwrap_or_default();
        let connection = &self.connection;
        let committed = write(connection, world, &saved)
            .and_then(|()| Ok(write_more(connection, &saved.header, &world.header)?))
            .and_then(|()| Ok(connection.execute_batch("COMMIT")?));
        if let Err(kind) = committed {
            self.abandon(world);
            return Err(self.error(kind));
        }
        self.saved = Some(Saved {
            revision: saved.revision + 1,
            header: world.header.clone(),
        });
        // With a write-ahead log readers never wait. It would write a new world twice, so it is
        // switched on after the first commit; if another process is in the way now, the next commit
        // tries again.
        let _ = connection.execute_batch("PRAGMA journal_mode = WAL");
        Ok(())
    }

    /// Gives up the right to write without saving. If the world was changed, the next refresh loads
    /// it anew.
    pub fn abandon(&mut self, world: &World) {
        if let Some(saved) = &self.saved
            && (world.has_unsaved_entities() || saved.header != world.header)
        {
            self.saved = None;
        }
        // This fails only if there is no transaction, or if SQLite has already rolled it back.
        let _ = self.connection.execute_batch("ROLLBACK");
    }

    /// Runs several reads against one state of the file.
    fn read<T>(
        &self,
        read: impl FnOnce(&Connection) -> Result<T, StoreErrorKind>,
    ) -> Result<T, StoreError> {
        let is_in_transaction = !self.connection.is_autocommit();
        let result = if is_in_transaction {
            read(&self.connection)
        } else {
            let snapshot = self.connection.unchecked_transaction();
            snapshot
                .map_err(StoreErrorKind::from)
                .and_then(|snapshot| read(&snapshot))
        };
        result.map_err(|kind| self.error(kind))
    }

    fn error(&self, kind: StoreErrorKind) -> StoreError {
        let path = self.path.clone();
        StoreError { path, kind }
    }
}

/// The file's revision, after making sure that it is a world of a format that can be read.
fn revision(connection: &Connection) -> Result<i64, StoreErrorKind> {
    if format::of(connection)? == 0 {
        return Ok(0);
    }
    let mut select = connection.prepare_cached("SELECT revision FROM world")?;
    Ok(select.query_row([], |row| row.get("revision"))?)
}

fn load(connection: &Connection) -> Result<World, StoreErrorKind> {
    let header = header::read(connection)?;
    let mut entities = Vec::new();
    query::scan(connection, &Filter::default(), |entity| {
        entities.push((entity.serial, Box::new(entity)));
        true
    })?;
    Ok(World::from_stored(header, entities))
}

fn write(connection: &Connection, world: &mut World, saved: &Saved) -> Result<(), StoreErrorKind> {
    let touched = world.take_touched();
    format::migrate(connection)?;
    header::write(connection, &world.header, &saved.header, saved.revision + 1)?;
    entities::write(connection, world, &touched)?;
    if saved.revision == 0 {
        // Sorting once is several times quicker than keeping the index in order row by row.
        connection.execute_batch("CREATE INDEX entities_by_place ON entities (x, y, facet)")?;
    }
    Ok(())
}
