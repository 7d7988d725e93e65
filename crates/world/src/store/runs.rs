//! The last runs, and what it takes to undo each.

use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::columns::{json, to_json};
use super::entities::{self, EntityReader};
use super::{Store, StoreError, StoreErrorKind, format};
use crate::changes::Alteration;
use crate::history::HeaderBefore;
use crate::{ChangeSet, Entity, PastRun, RUNS_KEPT, RunRecord, RunSummary, World};

impl Store {
    /// As [`Store::commit`], for a run of the pipeline. In the same transaction it is added to the
    /// history, from which it can be taken back.
    pub fn commit_run(
        &mut self,
        world: &mut World,
        changes: &ChangeSet,
        summary: &RunSummary,
    ) -> Result<(), StoreError> {
        self.commit_with(world, |connection, saved, header| {
            add(
                connection,
                changes,
                summary,
                &HeaderBefore::new(saved, header),
            )
        })
    }

    /// As [`Store::commit`], for a world in which a run has been taken back. In the same
    /// transaction that run leaves the history.
    pub fn commit_undo(&mut self, world: &mut World, run: &PastRun) -> Result<(), StoreError> {
        let number = i64::from(run.record.number);
        self.commit_with(world, |connection, _, _| delete(connection, number, number))
    }

    /// The runs that can be taken back, newest first.
    pub fn history(&self) -> Result<Vec<RunRecord>, StoreError> {
        self.read(|connection| {
            if !has_history(connection)? {
                return Ok(Vec::new());
            }
            let sql = "SELECT number, time, summary FROM runs ORDER BY number DESC";
            let mut select = connection.prepare(sql)?;
            let records = select.query_map([], read_record)?;
            Ok(records.collect::<Result<_>>()?)
        })
    }

    /// The newest run, if there is one.
    pub fn last_run(&self) -> Result<Option<PastRun>, StoreError> {
        self.read(|connection| {
            if !has_history(connection)? {
                return Ok(None);
            }
            let sql = "SELECT * FROM runs ORDER BY number DESC LIMIT 1";
            let mut run = connection.query_row(sql, [], read_run).optional()?;
            if let Some(run) = &mut run {
                read_altered(connection, run)?;
            }
            Ok(run)
        })
    }
}

fn has_history(connection: &Connection) -> Result<bool, StoreErrorKind> {
    match format::of(connection)? {
        0 => Err(StoreErrorKind::Missing),
        format => Ok(format >= 2),
    }
}

fn read_record(row: &Row) -> Result<RunRecord> {
    Ok(RunRecord {
        number: row.get("number")?,
        time: row.get("time")?,
        summary: json(row, "summary")?,
    })
}

fn read_run(row: &Row) -> Result<PastRun> {
    Ok(PastRun {
        record: read_record(row)?,
        changes: ChangeSet {
            added: json(row, "added")?,
            ..ChangeSet::default()
        },
        header_before: json(row, "header_before")?,
    })
}

fn read_altered(connection: &Connection, run: &mut PastRun) -> Result<()> {
    let sql = "SELECT * FROM run_entities WHERE run = ? AND is_after = ?";
    let mut select = connection.prepare(sql)?;
    let mut reader = EntityReader::default();
    let altered = &mut run.changes.altered;
    for is_after in [false, true] {
        let mut rows = select.query(params![run.record.number, is_after])?;
        while let Some(row) = rows.next()? {
            let entity = Box::new(reader.read(row)?);
            if !is_after {
                altered.insert(
                    entity.serial,
                    Alteration {
                        before: entity,
                        after: None,
                    },
                );
            } else if let Some(alteration) = altered.get_mut(&entity.serial) {
                alteration.after = Some(entity);
            }
        }
    }
    Ok(())
}

fn add(
    connection: &Connection,
    changes: &ChangeSet,
    summary: &RunSummary,
    before: &HeaderBefore,
) -> Result<()> {
    connection.execute(
        "INSERT INTO runs (summary, added, header_before) VALUES (?, ?, ?)",
        [
            to_json(summary)?,
            to_json(&changes.added)?,
            to_json(before)?,
        ],
    )?;
    let number = connection.last_insert_rowid();
    // The oldest goes first, so that the new one can have its room in the file.
    delete(connection, 0, number - RUNS_KEPT as i64)?;

    let altered = changes.altered.values();
    let old: Vec<&Entity> = altered.clone().map(|entity| &*entity.before).collect();
    let new: Vec<&Entity> = altered
        .filter_map(|entity| entity.after.as_deref())
        .collect();
    entities::insert(
        connection,
        "run_entities",
        &format!(",{number},false"),
        &old,
    )?;
    entities::insert(connection, "run_entities", &format!(",{number},true"), &new)
}

/// Deletes the runs from `first` to `last`, both included.
fn delete(connection: &Connection, first: i64, last: i64) -> Result<()> {
    connection.execute(
        "DELETE FROM run_entities WHERE run BETWEEN ? AND ?",
        [first, last],
    )?;
    connection.execute(
        "DELETE FROM runs WHERE number BETWEEN ? AND ?",
        [first, last],
    )?;
    Ok(())
}
