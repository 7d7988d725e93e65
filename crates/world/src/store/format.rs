//! The formats of a world's file, and bringing a file up to the newest.

use rusqlite::Connection;

use super::StoreErrorKind;

/// What makes each format of the one before. A new world goes through all of them, so that it is no
/// different from one that was migrated.
const MIGRATIONS: [&str; 2] = [include_str!("format-1.sql"), include_str!("format-2.sql")];
/// The format that is written.
pub(super) const NEWEST: i32 = MIGRATIONS.len() as i32;
/// `SHWR`.
const APPLICATION_ID: i32 = 0x5348_5752;

/// The format of a file; 0 if it is empty. Another program's file, or a newer format, is refused.
pub(super) fn of(connection: &Connection) -> Result<i32, StoreErrorKind> {
    let number = |sql| {
        let mut statement = connection.prepare_cached(sql)?;
        statement.query_row([], |row| row.get::<_, i32>(0))
    };
    let application = number("PRAGMA application_id")?;
    let format = number("PRAGMA user_version")?;
    if application == 0 && format == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0 {
        Ok(0)
    } else if application != APPLICATION_ID || format < 1 {
        Err(StoreErrorKind::Foreign)
    } else if format > NEWEST {
        Err(StoreErrorKind::Newer(format))
    } else {
        Ok(format)
    }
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
