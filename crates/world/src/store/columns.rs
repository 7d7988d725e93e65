//! Reading and writing the kinds of column that SQLite has no type for.

use rusqlite::types::FromSqlError;
use rusqlite::{Error, Result, Row, RowIndex};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A column of text, without copying it.
pub(super) fn text<'a>(row: &'a Row, column: impl RowIndex) -> Result<Option<&'a str>> {
    Ok(row.get_ref(column)?.as_str_or_null()?)
}

/// A column of 64 bits, which SQLite takes for a signed number.
pub(super) fn unsigned(row: &Row, column: impl RowIndex) -> Result<u64> {
    row.get(column).map(i64::cast_unsigned)
}

/// A column of JSON.
pub(super) fn json<T: DeserializeOwned>(row: &Row, column: impl RowIndex) -> Result<T> {
    let parsed = serde_json::from_str(text(row, column)?.unwrap_or("null"));
    parsed.map_err(|cause| FromSqlError::Other(cause.into()).into())
}

/// A value for a column of JSON.
pub(super) fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|cause| Error::ToSqlConversionFailure(cause.into()))
}
