//! The forms that a spreadsheet gives `teleporters.csv`, and how each row is written without them.

use shardwright_content::{Cure, Diagnostic, Span, Text, codes};

use super::teleporters_csv::{FIELDS, Row};

/// What a file has that is read here and that the server does not read.
#[derive(Default)]
pub(super) struct Refused {
    forms: Vec<&'static str>,
    first: Option<Span>,
    /// How many times a form has been noted.
    count: usize,
    /// Each such row, as the server wants it.
    plain_rows: Vec<(Span, Text)>,
}

impl Refused {
    fn note(&mut self, form: &'static str, span: Span) {
        self.first.get_or_insert(span);
        self.count += 1;
        if !self.forms.contains(&form) {
            self.forms.push(form);
        }
    }

    /// Notes a row that is no teleporter.
    pub fn note_text(&mut self, form: &'static str, row: &Row) {
        self.note(form, row.span);
        let comment = as_comment(&row.cells);
        self.plain_rows.push((row.span, comment.into()));
    }

    pub fn note_form_of(&mut self, row: &Row, columns: usize) {
        let count_before = self.count;
        // The server stops at the end of the first line, so that is where it finds the fault.
        let span = row.span.narrow(row.line, row.line);
        match row.separator {
            ',' => {}
            ';' => self.note("semicolons", span),
            '\t' => self.note("tabs", span),
            _ => self.note("another separator", span),
        }
        if columns.max(row.cells.len()) > FIELDS {
            self.note("more than nine columns", span);
        }
        let mut written_cells = row.line.split(row.separator).take(FIELDS);
        if written_cells.any(|cell| cell.contains('"')) {
            self.note("quotes", span);
        }
        if self.count > count_before {
            let (fields, notes) = row.cells.split_at(FIELDS);
            let mut plain = fields.join(",");
            if !notes.is_empty() {
                plain = format!("{}\n{plain}", as_comment(notes));
            }
            self.plain_rows.push((row.span, plain.into()));
        }
    }

    pub fn into_diagnostic(self) -> Option<Diagnostic> {
        let message = format!(
            "the file is read, but the server wants nine fields with commas between, \
             and this has {}",
            self.forms.join(", ")
        );
        let hint = "save it with commas and without quotes or further columns, \
                    and start headings and notes with `#`";
        let cure = Cure::Rewrite {
            title: "Write the rows with commas, and headings and notes as comments".into(),
            parts: self.plain_rows,
        };
        let diagnostic = Diagnostic::new(codes::REPAIRED, self.first?, message);
        Some(diagnostic.with_hint(hint).with_remedy(cure.surely()))
    }
}

/// Some cells as one line of comment.
fn as_comment(cells: &[&str]) -> String {
    let mut filled = cells.to_vec();
    filled.retain(|cell| !cell.is_empty());
    // A quote would hide the lines after it from a spreadsheet.
    let text = filled.join(", ").replace('"', "'");
    let words: Vec<&str> = text.trim_start_matches('#').split_whitespace().collect();
    format!("# {}", words.join(" ")).trim_end().to_owned()
}
