//! A world's header as rows.

use rusqlite::{Connection, Result, Row, params};
use shardwright_content::{FacetId, Place};

use super::columns::{json, text, to_json, unsigned};
use super::{StoreErrorKind, format};
use crate::header::IssuedSerials;
use crate::{Header, KeptLock, ProvenanceFile};

/// Reads the header of a file that has a world, of any format.
pub(super) fn read(connection: &Connection) -> Result<Header, StoreErrorKind> {
    let has_format_2 = format::of(connection)? >= 2;
    let mut header = connection.query_row("SELECT * FROM world", [], |row| {
        let doubts: Option<_> = if has_format_2 {
            json(row, "doubts")?
        } else {
            None
        };
        Ok(Header {
            clock: unsigned(row, "clock")?,
            seed: unsigned(row, "seed")?,
            issued: IssuedSerials {
                mobiles: row.get("mobiles_issued")?,
                items: row.get("items_issued")?,
            },
            facets: json(row, "facets")?,
            settings: row.get("settings")?,
            doubts: doubts.unwrap_or_default(),
            ..Header::default()
        })
    })?;
    header.files = read_all(connection, "SELECT * FROM files ORDER BY id", read_file)?;
    if has_format_2 {
        header.kept_locks = read_all(
            connection,
            "SELECT * FROM kept_locks ORDER BY rowid",
            read_lock,
        )?;
        read_all(connection, "SELECT * FROM shared_areas", |row| {
            let area = text(row, "area")?.unwrap_or_default();
            header
                .shared_areas
                .insert_stored(unsigned(row, "hash")?, area);
            Ok(())
        })?;
    }
    Ok(header)
}

fn read_all<T>(
    connection: &Connection,
    sql: &str,
    read: impl FnMut(&Row) -> Result<T>,
) -> Result<Vec<T>> {
    connection
        .prepare_cached(sql)?
        .query_map([], read)?
        .collect()
}

fn read_file(row: &Row) -> Result<ProvenanceFile> {
    Ok(ProvenanceFile {
        source: text(row, "source")?.unwrap_or_default().into(),
        path: text(row, "path")?.unwrap_or_default().into(),
    })
}

fn read_lock(row: &Row) -> Result<KeptLock> {
    let facet = FacetId(row.get("facet")?);
    Ok(KeptLock {
        doorway: Place::new(facet, row.get("x")?, row.get("y")?, row.get("z")?),
        id: text(row, "id")?.unwrap_or_default().into(),
    })
}

/// Writes a header, and of its lists only what differs from `saved`.
pub(super) fn write(
    connection: &Connection,
    header: &Header,
    saved: &Header,
    revision: i64,
) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO world
        (id, revision, clock, seed, mobiles_issued, items_issued, facets, settings, doubts)
        VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?)";
    connection.prepare_cached(sql)?.execute(params![
        revision,
        header.clock.cast_signed(),
        header.seed.cast_signed(),
        header.issued.mobiles,
        header.issued.items,
        to_json(&header.facets)?,
        header.settings,
        to_json(&header.doubts)?,
    ])?;

    let mut insert = connection.prepare_cached("INSERT OR REPLACE INTO files VALUES (?, ?, ?)")?;
    for (id, file) in header.files.iter().enumerate() {
        if saved.files.get(id) != Some(file) {
            insert.execute(params![id as i64, file.source.as_str(), file.path.as_str()])?;
        }
    }
    if header.kept_locks != saved.kept_locks {
        connection.execute("DELETE FROM kept_locks", [])?;
        let mut insert =
            connection.prepare_cached("INSERT INTO kept_locks VALUES (?, ?, ?, ?, ?)")?;
        for KeptLock { doorway, id } in &header.kept_locks {
            insert.execute(params![
                doorway.facet.0,
                doorway.x,
                doorway.y,
                doorway.z,
                id.as_str()
            ])?;
        }
    }
    for (hash, area) in header.shared_areas.stored() {
        if !saved.shared_areas.contains(hash) {
            let mut insert = connection.prepare_cached("INSERT INTO shared_areas VALUES (?, ?)")?;
            insert.execute(params![hash.cast_signed(), area])?;
        }
    }
    Ok(())
}
