//! The formats of a world's file, and bringing a file up to the newest.

use rusqlite::Connection;

use super::StoreErrorKind;

/// The SQL that turns each format into the next. A new world goes through all of them, so that it
/// is no different from one that was migrated.
const MIGRATIONS: [&str; 2] = [include_str!("format-1.sql"), include_str!("format-2.sql")];
/// The format that is written.
pub(super) const NEWEST: i32 = MIGRATIONS.len() as i32;
/// `SHWR`.
const APPLICATION_ID: i32 = 0x5348_5752;

/// The format of a file; 0 if it is empty. Another program's file, or a newer format, is refused.
pub(super) fn of(connection: &Connection) -> Result<i32, StoreErrorKind> {
    let application = read_number(connection, "PRAGMA application_id")?;
    let format = read_number(connection, "PRAGMA user_version")?;
    let is_unmarked = application == 0 && format == 0;
    if is_unmarked && read_number(connection, "SELECT count(*) FROM sqlite_schema")? == 0 {
        Ok(0)
    } else if application != APPLICATION_ID || format < 1 {
        Err(StoreErrorKind::Foreign)
    } else if format > NEWEST {
        Err(StoreErrorKind::Newer(format))
    } else {
        Ok(format)
    }
}

fn read_number(connection: &Connection, sql: &str) -> rusqlite::Result<i32> {
    connection
        .prepare_cached(sql)?
        .query_row([], |row| row.get(0))
}

/// Brings a file up to the newest format, within the transaction that is about to write to it.
pub(super) fn migrate(connection: &Connection) -> Result<(), StoreErrorKind> {
    let format = of(connection)?;
    if format < NEWEST {
        for migration in &MIGRATIONS[format as usize..] {
            connection.execute_batch(migration)?;
        }
        connection.pragma_update(None, "application_id", APPLICATION_ID)?;
        connection.pragma_update(None, "user_version", NEWEST)?;
    }
    Ok(())
}
