//! Entities as rows.

use rusqlite::types::{FromSqlError, ValueRef};
use rusqlite::{Connection, Result, Row, Statement};
use shardwright_content::{FacetId, Place, Text};

use super::columns::{text, unsigned};
use crate::{Entity, ParseEntityError, Props, Provenance, Serial, World};

// The columns of `entities`, by position, as looking each up by name would double the time to load.
const SERIAL: usize = 0;
const KIND: usize = 1;
const FACET: usize = 2;
const X: usize = 3;
const Y: usize = 4;
const Z: usize = 5;
const GRAPHIC: usize = 6;
const HUE: usize = 7;
const HELD: usize = 8;
const STEP: usize = 9;
const NAME: usize = 10;
const TEMPLATE: usize = 11;
const PARENT: usize = 12;
const SPAWNER: usize = 13;
const FILE: usize = 14;
const LINE: usize = 15;
const IDENTITY: usize = 16;
const DIGEST: usize = 17;
const PROPS: usize = 18;
const STATE: usize = 19;
/// Format 1 ends before this one.
const ORDINAL: usize = 20;
const COLUMNS: usize = 21;

/// One statement for many rows saves SQLite from finding the end of the table for each.
const ROWS_AT_ONCE: usize = 32;

/// Reads rows of `entities`, sharing the properties of neighbours that have the same.
#[derive(Default)]
pub(super) struct EntityReader {
    last_props: Props,
}

impl EntityReader {
    pub fn read(&mut self, row: &Row) -> Result<Entity> {
        let props = text(row, PROPS)?;
        if self.last_props.as_json() != props {
            self.last_props = props.map(Props::from_json).unwrap_or_default();
        }
        let kind = text(row, KIND)?.unwrap_or_default().parse();
        let facet = FacetId(row.get(FACET)?);
        Ok(Entity {
            serial: Serial(row.get(SERIAL)?),
            kind: kind.map_err(|cause: ParseEntityError| FromSqlError::Other(cause.into()))?,
            place: Place::new(facet, row.get(X)?, row.get(Y)?, row.get(Z)?),
            graphic: row.get(GRAPHIC)?,
            hue: row.get(HUE)?,
            held: row.get(HELD)?,
            step: text(row, STEP)?.map(Text::new),
            name: text(row, NAME)?.map(Text::new),
            template: text(row, TEMPLATE)?.map(Text::new),
            parent: row.get::<_, Option<u32>>(PARENT)?.map(Serial),
            spawner: row.get::<_, Option<u32>>(SPAWNER)?.map(Serial),
            provenance: read_provenance(row)?,
            props: self.last_props.clone(),
            state: text(row, STATE)?.map(Props::from_json).unwrap_or_default(),
        })
    }
}

fn read_provenance(row: &Row) -> Result<Option<Provenance>> {
    if row.get_ref(IDENTITY)? == ValueRef::Null {
        return Ok(None);
    }
    let has_ordinal = row.as_ref().column_count() > ORDINAL;
    Ok(Some(Provenance {
        file: row.get(FILE)?,
        line: row.get(LINE)?,
        ordinal: if has_ordinal { row.get(ORDINAL)? } else { None },
        identity: unsigned(row, IDENTITY)?,
        digest: unsigned(row, DIGEST)?,
    }))
}

/// Binds an entity to the parameters of one of a statement's rows.
fn bind(statement: &mut Statement, row: usize, entity: &Entity) -> Result<()> {
    macro_rules! bind {
        ($($column:ident: $value:expr,)*) => {
            $(statement.raw_bind_parameter(row * COLUMNS + $column + 1, $value)?;)*
        };
    }
    let Entity {
        place, provenance, ..
    } = *entity;
    bind! {
        SERIAL: entity.serial.0,
        KIND: entity.kind.name(),
        FACET: place.facet.0,
        X: place.x,
        Y: place.y,
        Z: place.z,
        GRAPHIC: entity.graphic,
        HUE: entity.hue,
        HELD: entity.held,
        STEP: entity.step.as_deref(),
        NAME: entity.name.as_deref(),
        TEMPLATE: entity.template.as_deref(),
        PARENT: entity.parent.map(|serial| serial.0),
        SPAWNER: entity.spawner.map(|serial| serial.0),
        FILE: provenance.and_then(|provenance| provenance.file),
        LINE: provenance.map(|provenance| provenance.line),
        IDENTITY: provenance.map(|provenance| provenance.identity.cast_signed()),
        DIGEST: provenance.map(|provenance| provenance.digest.cast_signed()),
        PROPS: entity.props.as_json(),
        STATE: entity.state.as_json(),
        ORDINAL: provenance.and_then(|provenance| provenance.ordinal),
    }
    Ok(())
}

/// Writes the entities with these serials, and deletes those that are gone.
pub(super) fn write(connection: &Connection, world: &World, serials: &[Serial]) -> Result<()> {
    let mut delete = connection.prepare_cached("DELETE FROM entities WHERE serial = ?")?;
    let mut present = Vec::with_capacity(serials.len());
    for &serial in serials {
        match world.get(serial) {
            Some(entity) => present.push(entity),
            None => {
                delete.execute([serial.0])?;
            }
        }
    }
    insert(connection, "entities", "", &present)
}

/// Inserts entities into a table that starts with their columns. `more_values` is the SQL for the
/// rest of each row, with a comma before each value.
pub(super) fn insert(
    connection: &Connection,
    table: &str,
    more_values: &str,
    entities: &[&Entity],
) -> Result<()> {
    let row = format!("({}{more_values})", ["?"; COLUMNS].join(","));
    let (batches, rest) = entities.split_at(entities.len() - entities.len() % ROWS_AT_ONCE);
    for (entities, rows) in [(batches, ROWS_AT_ONCE), (rest, 1)] {
        if entities.is_empty() {
            continue;
        }
        let values = vec![row.as_str(); rows].join(",");
        let sql = format!("INSERT OR REPLACE INTO {table} VALUES {values}");
        let mut statement = connection.prepare_cached(&sql)?;
        for batch in entities.chunks(rows) {
            for (row, entity) in batch.iter().enumerate() {
                bind(&mut statement, row, entity)?;
            }
            statement.raw_execute()?;
        }
    }
    Ok(())
}
