//! Entities and the header as rows.

use rusqlite::types::{FromSqlError, ValueRef};
use rusqlite::{Connection, Result, Row, Statement, params};
use shardwright_content::{FacetId, Place, Text};

use crate::{Entity, Header, Origin, OriginFile, Props, Serial, World};

const COLUMNS: usize = 20;
/// One statement for many rows saves SQLite from finding the end of the table for each.
const ROWS_AT_ONCE: usize = 32;

fn text<'a>(row: &'a Row, column: usize) -> Result<Option<&'a str>> {
    Ok(row.get_ref(column)?.as_str_or_null()?)
}

/// Reads rows of `entities`, sharing the properties of neighbours that have the same.
#[derive(Default)]
pub(super) struct EntityReader {
    last_props: Props,
}

impl EntityReader {
    pub fn read(&mut self, row: &Row) -> Result<Entity> {
        let props = text(row, 18)?;
        if self.last_props.as_json() != props {
            self.last_props = props.map(Props::from_json).unwrap_or_default();
        }
        let origin = match row.get_ref(16)? {
            ValueRef::Integer(identity) => {
                let (file, line, digest) = (row.get(14)?, row.get(15)?, row.get::<_, i64>(17)?);
                Some(Origin {
                    file,
                    line,
                    identity: identity.cast_unsigned(),
                    digest: digest.cast_unsigned(),
                })
            }
            _ => None,
        };
        Ok(Entity {
            serial: Serial(row.get(0)?),
            kind: text(row, 1)?
                .unwrap_or_default()
                .parse()
                .map_err(|cause: String| FromSqlError::Other(cause.into()))?,
            place: Place::new(FacetId(row.get(2)?), row.get(3)?, row.get(4)?, row.get(5)?),
            graphic: row.get(6)?,
            hue: row.get(7)?,
            held: row.get(8)?,
            step: text(row, 9)?.map(Text::new),
            name: text(row, 10)?.map(Text::new),
            template: text(row, 11)?.map(Text::new),
            parent: row.get::<_, Option<u32>>(12)?.map(Serial),
            spawner: row.get::<_, Option<u32>>(13)?.map(Serial),
            origin,
            props: self.last_props.clone(),
            state: text(row, 19)?.map(Props::from_json).unwrap_or_default(),
        })
    }
}

fn bind(statement: &mut Statement, row: usize, entity: &Entity) -> Result<()> {
    let mut column = row * COLUMNS;
    macro_rules! bind {
        ($($value:expr),*) => {$(
            column += 1;
            statement.raw_bind_parameter(column, $value)?;
        )*};
    }
    let Entity { place, origin, .. } = *entity;
    bind!(
        entity.serial.0,
        entity.kind.name(),
        place.facet.0,
        place.x,
        place.y,
        place.z
    );
    bind!(entity.graphic, entity.hue, entity.held);
    bind!(
        entity.step.as_deref(),
        entity.name.as_deref(),
        entity.template.as_deref()
    );
    bind!(
        entity.parent.map(|serial| serial.0),
        entity.spawner.map(|serial| serial.0)
    );
    bind!(
        origin.and_then(|origin| origin.file),
        origin.map(|origin| origin.line)
    );
    bind!(
        origin.map(|origin| origin.identity.cast_signed()),
        origin.map(|origin| origin.digest.cast_signed())
    );
    bind!(entity.props.as_json(), entity.state.as_json());
    Ok(())
}

/// Writes the entities with these serials, and deletes those that are gone.
pub(super) fn write_entities(
    connection: &Connection,
    world: &World,
    serials: &[Serial],
) -> Result<()> {
    let mut delete = connection.prepare_cached("DELETE FROM entities WHERE serial = ?")?;
    let mut present = Vec::with_capacity(serials.len());
    for &serial in serials {
        match world.get(serial) {
            Some(entity) => present.push(entity),
            None => _ = delete.execute([serial.0])?,
        }
    }
    let (batches, rest) = present.split_at(present.len() - present.len() % ROWS_AT_ONCE);
    for (entities, rows) in [(batches, ROWS_AT_ONCE), (rest, 1)]
        .into_iter()
        .filter(|(entities, _)| !entities.is_empty())
    {
        let values = vec![format!("({})", ["?"; COLUMNS].join(",")); rows].join(",");
        let mut insert = connection
            .prepare_cached(&format!("INSERT OR REPLACE INTO entities VALUES {values}"))?;
        for batch in entities.chunks(rows) {
            batch
                .iter()
                .enumerate()
                .try_for_each(|(row, entity)| bind(&mut insert, row, entity))?;
            insert.raw_execute()?;
        }
    }
    Ok(())
}

pub(super) fn read_header(connection: &Connection) -> Result<Header> {
    let mut files = connection.prepare_cached("SELECT source, path FROM files ORDER BY id")?;
    let file = |row: &Row| {
        Ok(OriginFile {
            source: text(row, 0)?.unwrap_or_default().into(),
            path: text(row, 1)?.unwrap_or_default().into(),
        })
    };
    let files = files.query_map([], file)?.collect::<Result<_>>()?;
    let columns = "SELECT clock, seed, mobiles_issued, items_issued, facets, settings FROM world";
    connection.query_row(columns, [], |row| {
        let unsigned = |column| row.get(column).map(i64::cast_unsigned);
        let facets = serde_json::from_str(text(row, 4)?.unwrap_or_default());
        Ok(Header {
            clock: unsigned(0)?,
            seed: unsigned(1)?,
            issued: [row.get(2)?, row.get(3)?],
            facets: facets.map_err(|cause| FromSqlError::Other(cause.into()))?,
            settings: row.get(5)?,
            files,
            shared_areas: Default::default(),
        })
    })
}

/// Writes the header, and those of its files that differ from `saved`.
pub(super) fn write_header(
    connection: &Connection,
    header: &Header,
    saved: &Header,
    revision: i64,
) -> Result<()> {
    let [clock, seed] = [header.clock, header.seed].map(u64::cast_signed);
    let facets = serde_json::to_string(&header.facets).unwrap_or_default();
    let row = params![
        revision,
        clock,
        seed,
        header.issued[0],
        header.issued[1],
        facets,
        header.settings
    ];
    connection
        .prepare_cached("INSERT OR REPLACE INTO world VALUES (1, ?, ?, ?, ?, ?, ?, ?)")?
        .execute(row)?;
    let mut insert = connection.prepare_cached("INSERT OR REPLACE INTO files VALUES (?, ?, ?)")?;
    for (id, file) in header
        .files
        .iter()
        .enumerate()
        .filter(|&(id, file)| saved.files.get(id) != Some(file))
    {
        insert.execute(params![id as i64, file.source.as_str(), file.path.as_str()])?;
    }
    Ok(())
}
