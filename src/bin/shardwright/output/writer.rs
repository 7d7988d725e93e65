//! Streams records to standard output.

use std::io::{self, BufWriter, StdoutLock, Write};

use super::json::write_json;
use super::text::{readable, tsv_field};
use super::{Format, Record};

/// A table's columns are as wide as these first rows need, so that a long one starts at once and takes no memory.
const MEASURED_ROWS: usize = 2000;
/// A longer cell of a table does not widen its column.
const WIDEST_COLUMN: usize = 80;
/// A longer cell of a table is cut short. JSON and TSV have all of it.
const LONGEST_CELL: usize = 160;

/// Writes records in one format. JSON has all their keys; a table and TSV have the columns.
pub struct RecordWriter {
    out: BufWriter<StdoutLock<'static>>,
    format: Format,
    columns: &'static [&'static str],
    /// A table's rows until its columns are measured.
    held: Vec<Vec<String>>,
    /// The width of each column of a table, once measured; 0 for one that is left out.
    widths: Option<Vec<usize>>,
}

impl RecordWriter {
    /// Starts the output.
    pub fn new(format: Format, columns: &'static [&'static str]) -> io::Result<RecordWriter> {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        if format == Format::Tsv {
            writeln!(out, "{}", columns.join("\t"))?;
        }
        Ok(RecordWriter {
            out,
            format,
            columns,
            held: Vec::new(),
            widths: None,
        })
    }

    /// Writes all of some records.
    pub fn write_all(
        format: Format,
        columns: &'static [&'static str],
        records: impl IntoIterator<Item = Record>,
    ) -> io::Result<()> {
        let mut writer = RecordWriter::new(format, columns)?;
        records
            .into_iter()
            .try_for_each(|record| writer.write(&record))?;
        writer.finish()
    }

    /// Writes one record.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        match self.format {
            Format::Json => write_json(&mut self.out, record)?,
            Format::Tsv => {
                for (index, column) in self.columns.iter().enumerate() {
                    self.out.write_all(if index == 0 { b"" } else { b"\t" })?;
                    self.out.write_all(
                        record
                            .get(column)
                            .map(tsv_field)
                            .unwrap_or_default()
                            .as_bytes(),
                    )?;
                }
            }
            Format::Table => return self.write_in_table(record),
        }
        self.out.write_all(b"\n")
    }

    /// Writes what serialises as a record, which for JSON is quicker than building one.
    pub fn write_as(
        &mut self,
        json: &impl serde::Serialize,
        record: impl FnOnce() -> Record,
    ) -> io::Result<()> {
        if self.format != Format::Json {
            return self.write(&record());
        }
        write_json(&mut self.out, json)?;
        self.out.write_all(b"\n")
    }

    /// Writes what is still held back.
    pub fn finish(mut self) -> io::Result<()> {
        if !self.held.is_empty() {
            self.start_table(false)?;
        }
        self.out.flush()
    }

    fn write_in_table(&mut self, record: &Record) -> io::Result<()> {
        let cell = |key: &&str| {
            record
                .get(key)
                .map(|value| shortened(readable(key, value)))
                .unwrap_or_default()
        };
        let row: Vec<String> = self.columns.iter().map(cell).collect();
        if let Some(widths) = &self.widths {
            return write_row(&mut self.out, widths, &row);
        }
        self.held.push(row);
        if self.held.len() == MEASURED_ROWS {
            self.start_table(true)
        } else {
            Ok(())
        }
    }

    fn start_table(&mut self, more_may_come: bool) -> io::Result<()> {
        let width = |(index, heading): (usize, &&str)| {
            let widest = self
                .held
                .iter()
                .map(|row| row[index].chars().count())
                .max()
                .unwrap_or(0);
            if widest == 0 && !more_may_come {
                0
            } else {
                widest.clamp(heading.len(), WIDEST_COLUMN)
            }
        };
        let widths: Vec<usize> = self.columns.iter().enumerate().map(width).collect();
        let heading = self
            .columns
            .iter()
            .map(|column| column.to_uppercase())
            .collect();
        for row in std::iter::once(heading).chain(self.held.drain(..)) {
            write_row(&mut self.out, &widths, &row)?;
        }
        self.widths = Some(widths);
        Ok(())
    }
}

fn shortened(mut cell: String) -> String {
    if let Some((end, _)) = cell.char_indices().nth(LONGEST_CELL) {
        cell.replace_range(end.., "…");
    }
    cell
}

fn write_row(out: &mut impl Write, widths: &[usize], row: &[String]) -> io::Result<()> {
    let mut line = String::with_capacity(256);
    for (cell, &width) in row.iter().zip(widths).filter(|(_, width)| **width > 0) {
        line.push_str(cell);
        line.extend(std::iter::repeat_n(
            ' ',
            width.saturating_sub(cell.chars().count()) + 2,
        ));
    }
    writeln!(out, "{}", line.trim_end())
}
