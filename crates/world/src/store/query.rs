//! Reading some entities straight from the file, without loading the world.

use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};
use shardwright_content::{FacetId, Rect};

use super::rows::{EntityReader, read_header};
use super::{Store, StoreError, StoreFault, revision};
use crate::{Entity, EntityKind, Header};

/// Which entities to read. The default is all.
#[derive(Debug, Clone, Default)]
pub struct Filter {
    /// Those of any of these kinds.
    pub kinds: Vec<EntityKind>,
    /// Those made by any of these steps.
    pub steps: Vec<String>,
    /// Those on this facet.
    pub facet: Option<FacetId>,
    /// Those in this rectangle.
    pub area: Option<Rect>,
}

impl Filter {
    fn to_sql(&self) -> (String, Vec<Value>) {
        let (mut conditions, mut values) = (vec!["true".to_owned()], Vec::new());
        let kinds: Vec<String> = self
            .kinds
            .iter()
            .map(|kind| kind.name().to_owned())
            .collect();
        for (column, names) in [("kind", &kinds), ("step", &self.steps)] {
            if !names.is_empty() {
                conditions.push(format!(
                    "{column} IN ({})",
                    vec!["?"; names.len()].join(",")
                ));
                values.extend(names.iter().cloned().map(Value::Text));
            }
        }
        if let Some(facet) = self.facet {
            conditions.push("facet = ?".to_owned());
            values.push(facet.0.into());
        }
        if let Some(Rect { x1, y1, x2, y2 }) = self.area {
            conditions.push("x BETWEEN ? AND ? AND y BETWEEN ? AND ?".to_owned());
            values.extend([x1, x2, y1, y2].map(Value::from));
        }
        (conditions.join(" AND "), values)
    }
}

/// Gives `visit` each matching entity in order of serial, for as long as it returns true.
pub(super) fn scan(
    connection: &Connection,
    filter: &Filter,
    mut visit: impl FnMut(Entity) -> bool,
) -> rusqlite::Result<()> {
    let (condition, values) = filter.to_sql();
    let mut select = connection.prepare(&format!(
        "SELECT * FROM entities WHERE {condition} ORDER BY serial"
    ))?;
    let (mut rows, mut reader) = (
        select.query(params_from_iter(values))?,
        EntityReader::default(),
    );
    while let Some(row) = rows.next()?
        && visit(reader.read(row)?)
    {}
    Ok(())
}

impl Store {
    /// Gives `visit` each matching entity in order of serial, for as long as it returns true.
    pub fn select(
        &self,
        filter: &Filter,
        mut visit: impl FnMut(&Header, Entity) -> bool,
    ) -> Result<(), StoreError> {
        self.read_world(|connection| {
            let header = read_header(connection)?;
            scan(connection, filter, |entity| visit(&header, entity))
        })
    }

    /// How many entities match.
    pub fn count(&self, filter: &Filter) -> Result<u64, StoreError> {
        let (condition, values) = filter.to_sql();
        let count = format!("SELECT count(*) FROM entities WHERE {condition}");
        self.read_world(|connection| {
            connection.query_row(&count, params_from_iter(values), |row| {
                row.get(0).map(i64::cast_unsigned)
            })
        })
    }

    fn read_world<T>(
        &self,
        read: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.read(|connection| {
            if revision(connection)? == 0 {
                Err(StoreFault::Missing)
            } else {
                Ok(read(connection)?)
            }
        })
    }
}
