//! Streams records to standard output.

use std::io::{self, BufWriter, StdoutLock, Write};

use super::json::write_json;
use super::text::tsv_field;
use super::{Format, Record, readable};

/// A table's columns are as wide as these first rows need, so that a long one starts at once and
/// takes no memory.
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
        for record in records {
            writer.write(&record)?;
        }
        writer.finish()
    }

    /// Writes one record.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        match self.format {
            Format::Json => self.write_json(record),
            Format::Tsv => self.write_in_tsv(record),
            Format::Table => self.write_in_table(record),
        }
    }

    /// Writes a line of JSON, whatever the format. That is quicker than building a record first.
    pub fn write_json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        write_json(&mut self.out, value)?;
        self.out.write_all(b"\n")
    }

    /// Writes what is still held back.
    pub fn finish(mut self) -> io::Result<()> {
        if !self.held.is_empty() {
            self.start_table(false)?;
        }
        self.out.flush()
    }

    fn write_in_tsv(&mut self, record: &Record) -> io::Result<()> {
        for (index, column) in self.columns.iter().enumerate() {
            if index > 0 {
                self.out.write_all(b"\t")?;
            }
            if let Some(value) = record.get(column) {
                self.out.write_all(tsv_field(value).as_bytes())?;
            }
        }
        self.out.write_all(b"\n")
    }

    fn write_in_table(&mut self, record: &Record) -> io::Result<()> {
        let row: Vec<String> = self
            .columns
            .iter()
            .map(|key| table_cell(record, key))
            .collect();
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

    /// The width that a column needs for the rows that are held back. One that stays empty is left
    /// out.
    fn measure(&self, column: usize, more_may_come: bool) -> usize {
        let cells = self.held.iter().map(|row| row[column].chars().count());
        match cells.max().unwrap_or(0) {
            0 if !more_may_come => 0,
            widest => widest.clamp(self.columns[column].len(), WIDEST_COLUMN),
        }
    }

    /// Measures the columns, and writes the heading and the rows that were held back.
    fn start_table(&mut self, more_may_come: bool) -> io::Result<()> {
        let widths: Vec<usize> = (0..self.columns.len())
            .map(|column| self.measure(column, more_may_come))
            .collect();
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

fn table_cell(record: &Record, key: &str) -> String {
    let Some(value) = record.get(key) else {
        return String::new();
    };
    let mut cell = readable(key, value);
    if let Some((end, _)) = cell.char_indices().nth(LONGEST_CELL) {
        cell.replace_range(end.., "…");
    }
    cell
}

fn write_row(out: &mut impl Write, widths: &[usize], row: &[String]) -> io::Result<()> {
    let mut line = String::with_capacity(256);
    for (cell, &width) in row.iter().zip(widths).filter(|(_, width)| **width > 0) {
        line.push_str(cell);
        let padding = width.saturating_sub(cell.chars().count()) + 2;
        line.extend(std::iter::repeat_n(' ', padding));
    }
    writeln!(out, "{}", line.trim_end())
}
