//! ServUO's `teleporters.csv`, as the server wants it and as spreadsheets save it.

use csv::{ReaderBuilder, StringRecord};
use shardwright_content::{Diagnostic, Facets, Place, Records, Span, codes, parse_integer};

use super::spreadsheet_rows::Refused;
use super::teleporters::{Route, add_pads};
use crate::diagnostics::{Parsed, bad_value, facet_named_or_numbered};
use crate::file::FoundFile;
use crate::syntax::parse_flag;

/// x, y, z and facet of both ends, and whether it leads back.
pub(super) const FIELDS: usize = 9;
/// What can stand between fields. Where two are as likely, the later is taken.
pub(super) const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// Whether a line has as many fields as a teleporter, whatever separates them.
pub(super) fn has_all_fields(line: &str) -> bool {
    SEPARATORS
        .iter()
        .any(|&separator| is_full_row(line, separator))
}

fn is_full_row(line: &str, separator: char) -> bool {
    line.matches(separator).count() >= FIELDS - 1
}

/// The separator that Excel's `sep=` line names, or else the one that most rows have.
fn separator_of(text: &str) -> char {
    if let Some(declared) = text.lines().next().and_then(declared_separator) {
        return declared;
    }
    let commonest = SEPARATORS
        .into_iter()
        .max_by_key(|&separator| count_full_rows(text, separator));
    commonest.unwrap_or(',')
}

fn count_full_rows(text: &str, separator: char) -> usize {
    let rows = text.lines().filter(|line| !line.starts_with('#'));
    rows.filter(|row| is_full_row(row, separator)).count()
}

/// A spreadsheet's error in the first column starts with `#` too, and must not pass for a comment.
fn is_comment(text: &str) -> bool {
    const ERRORS: [&str; 8] = [
        "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!",
    ];
    text.starts_with('#') && !ERRORS.iter().any(|error| text.starts_with(error))
}

fn declared_separator(line: &str) -> Option<char> {
    line.trim_start_matches('"')
        .strip_prefix("sep=")?
        .chars()
        .next()
        .filter(char::is_ascii)
}

pub(super) fn read(file: &FoundFile, text: &str, facets: &Facets, records: &mut Records) {
    let separator = separator_of(text);
    let mut reader = ReaderBuilder::new()
        .delimiter(separator as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = StringRecord::new();
    let mut refused = Refused::default();
    let mut is_first_row = true;
    let mut start = 0;
    // Valid text in memory, in rows of any length, gives the reader nothing to fail on.
    while let Ok(true) = reader.read_record(&mut record) {
        let end = reader.position().byte() as usize;
        // The reader's positions take in the line ends and the empty lines between rows.
        let written = text[start..end].trim_matches(['\r', '\n']);
        start = end;
        let span = Span::new(file.id, 0..text.len()).narrow(text, written);
        let row = Row::new(&record, written, separator, span);

        if row.has_swallowed_rows() {
            let message = "a quote in this line is not closed, and hides the lines after it";
            let unclosed = Diagnostic::new(codes::BAD_LINE, span, message);
            records.report(unclosed.with_hint("close the quote, or remove it"));
        }
        if row.line.trim().is_empty() || is_comment(row.line.trim_start()) {
            continue;
        }
        if row.cells.first().is_none_or(|first| is_comment(first)) {
            refused.note_text("rows without a teleporter", &row);
            continue;
        }
        if is_first_row && declared_separator(row.line).is_some() {
            refused.note_text("a `sep=` line", &row);
            continue;
        }
        if is_first_row && row.is_heading() {
            refused.note_text("a heading row", &row);
        } else {
            let route = row.route(facets);
            if route.is_ok() {
                refused.note_form_of(&row, record.len());
            }
            add_pads(route, span, records);
        }
        is_first_row = false;
    }
    records.diagnostics.extend(refused.into_diagnostic());
}

pub(super) struct Row<'r> {
    /// Without the empty ones at the end.
    pub cells: Vec<&'r str>,
    /// Its first line. Only a quoted note can have more.
    pub line: &'r str,
    pub separator: char,
    /// All of its lines.
    pub span: Span,
}

impl<'r> Row<'r> {
    fn new(record: &'r StringRecord, written: &'r str, mut separator: char, span: Span) -> Self {
        let mut cells = tidied(record.iter());
        // A spreadsheet that expects another separator keeps each line whole, in its first column.
        if let [whole] = cells[..]
            && let Some(inner) = SEPARATORS
                .into_iter()
                .rfind(|&inner| is_full_row(whole, inner))
        {
            cells = tidied(whole.split(inner));
            separator = inner;
        }
        Row {
            cells,
            line: written.lines().next().unwrap_or_default(),
            separator,
            span,
        }
    }

    /// A note may have several lines, but none that is a teleporter.
    fn has_swallowed_rows(&self) -> bool {
        self.cells.iter().any(|cell| cell.contains('\n'))
            && self
                .cells
                .iter()
                .any(|cell| cell.lines().skip(1).any(has_all_fields))
    }

    /// Whether it names the columns, with the axes in the server's order.
    fn is_heading(&self) -> bool {
        self.cells.len() >= FIELDS && names_axes(&self.cells) && names_axes(&self.cells[4..])
    }

    fn span_of(&self, index: usize) -> Span {
        match self.line.split(self.separator).nth(index) {
            Some(written) => self.span.narrow(self.line, tidy(written)),
            None => self.span,
        }
    }

    fn route(&self, facets: &Facets) -> Parsed<Route> {
        let count = self.cells.len();
        if count < FIELDS {
            let message = format!("the line needs {FIELDS} fields, and has {count}");
            return Err(Diagnostic::new(codes::BAD_LINE, self.span, message)
                .with_hint("write x,y,z,facet,x,y,z,facet,True or False, with commas between"));
        }
        Ok(Route {
            from: self.place(0, facets)?,
            to: self.place(4, facets)?,
            leads_back: self.leads_back()?,
        })
    }

    /// The place in the four cells from `first` on.
    fn place(&self, first: usize, facets: &Facets) -> Parsed<Place> {
        let x = self.axis("x", first)?;
        let y = self.axis("y", first + 1)?;
        let z = self.axis("z", first + 2)?;
        let facet =
            facet_named_or_numbered(facets, self.cells[first + 3], self.span_of(first + 3))?;
        Ok(Place::new(facet, x, y, z))
    }

    fn leads_back(&self) -> Parsed<bool> {
        let last = FIELDS - 1;
        let cell = self.cells[last];
        parse_flag(cell)
            .ok_or_else(|| bad_value("the last field", cell, "True or False", self.span_of(last)))
    }

    fn axis(&self, name: &str, index: usize) -> Parsed<i32> {
        let cell = self.cells[index];
        let number = parse_integer(cell).and_then(|number| number.try_into().ok());
        number.ok_or_else(|| bad_value(name, cell, "a number", self.span_of(index)))
    }
}

/// Whether the first three cells are headings for x, y and z.
fn names_axes(cells: &[&str]) -> bool {
    let mut headings = cells.iter().zip(['x', 'y', 'z']);
    headings.all(|(cell, axis)| cell.to_lowercase().contains(axis) && parse_integer(cell).is_none())
}

/// A quote after a space is part of its cell, as far as CSV goes.
fn tidy(cell: &str) -> &str {
    cell.trim().trim_matches('"')
}

fn tidied<'r>(cells: impl Iterator<Item = &'r str>) -> Vec<&'r str> {
    let mut cells: Vec<&str> = cells.map(tidy).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}
