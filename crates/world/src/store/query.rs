//! Reading some entities straight from the file, without loading the world.

use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};
use shardwright_content::{FacetId, Rect, Zone};

use super::columns::unsigned;
use super::entities::EntityReader;
use super::{Store, StoreError, StoreErrorKind, header, revision};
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
    /// Those in this region.
    pub region: Option<Zone>,
}

impl Filter {
    /// All of it but the region, which may have any number of rectangles.
    fn to_sql(&self) -> (String, Vec<Value>) {
        let mut conditions = vec!["true".to_owned()];
        let mut values = Vec::new();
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
    let mut rows = select.query(params_from_iter(values))?;
    let mut reader = EntityReader::default();
    while let Some(row) = rows.next()? {
        let entity = reader.read(row)?;
        let region = filter.region.as_ref();
        if region.is_none_or(|zone| zone.contains(entity.place)) && !visit(entity) {
            break;
        }
    }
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
            let header = header::read(connection)?;
            Ok(scan(connection, filter, |entity| visit(&header, entity))?)
        })
    }

    /// How many entities match.
    pub fn count(&self, filter: &Filter) -> Result<u64, StoreError> {
        if filter.region.is_some() {
            let mut count = 0;
            self.select(filter, |_, _| {
                count += 1;
                true
            })?;
            return Ok(count);
        }
        let (condition, values) = filter.to_sql();
        let count = format!("SELECT count(*) FROM entities WHERE {condition}");
        self.read_world(|connection| {
            Ok(connection.query_row(&count, params_from_iter(values), |row| unsigned(row, 0))?)
        })
    }

    fn read_world<T>(
        &self,
        read: impl FnOnce(&Connection) -> Result<T, StoreErrorKind>,
    ) -> Result<T, StoreError> {
        self.read(|connection| match revision(connection)? {
            0 => Err(StoreErrorKind::Missing),
            _ => read(connection),
        })
    }
}
