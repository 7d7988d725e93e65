//! The diagnostics that `check` found, for people, programs and pull requests.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use clap::ValueEnum;
use serde_json::Value as Json;
use shardwright::check::Hidden;
use shardwright::content::{Content, Diagnostic, Severity, Span};

use crate::diagnostics::{counted, passed_over, render};
use crate::output::{Format, Record, RecordWriter, printable};

/// Of one code, more than these are only counted.
const SHOWN_OF_A_CODE: usize = 10;

#[derive(Clone, Copy, ValueEnum)]
pub enum ReportFormat {
    /// For people, with the source lines
    Table,
    /// One object a diagnostic
    Json,
    /// A heading, then one row a diagnostic
    Tsv,
    /// Annotations for GitHub Actions
    Github,
}

impl ReportFormat {
    pub fn for_records(self) -> Format {
        match self {
            ReportFormat::Table | ReportFormat::Github => Format::Table,
            ReportFormat::Json => Format::Json,
            ReportFormat::Tsv => Format::Tsv,
        }
    }
}

pub struct Report<'a> {
    pub content: &'a Content,
    pub diagnostics: &'a [Diagnostic],
    /// What the baseline has made of them.
    pub hidden: Hidden,
    pub shows_all: bool,
    pub has_terrain: bool,
}

impl Report<'_> {
    pub fn write(&self, format: ReportFormat) -> io::Result<()> {
        match format {
            ReportFormat::Table => self.write_snippets(),
            ReportFormat::Github => self.write_annotations(),
            ReportFormat::Json | ReportFormat::Tsv => {
                // Records have no summary.
                if let Some(line) = passed_over(self.content) {
                    anstream::eprintln!("{line}");
                }
                let columns = &[
                    "severity", "code", "file", "line", "column", "message", "hint",
                ];
                RecordWriter::write_all(
                    format.for_records(),
                    columns,
                    self.diagnostics
                        .iter()
                        .map(|diagnostic| self.record(diagnostic)),
                )
            }
        }
    }

    fn record(&self, diagnostic: &Diagnostic) -> Record {
        let at = |span: Span| {
            Record::new()
                .with_span(self.content, span)
                .with("column", self.content.position(span).map(|at| at.column))
        };
        let related = diagnostic
            .related
            .iter()
            .map(|other| at(other.span).with("message", other.message.as_str()));
        Record::new()
            .with("severity", diagnostic.severity.name())
            .with("code", diagnostic.code.name)
            .with("message", diagnostic.message.as_str())
            .and(at(diagnostic.span))
            .with("hint", diagnostic.hint())
            .with("related", related.collect::<Json>())
    }

    fn write_snippets(&self) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        let mut counts = BTreeMap::<(Severity, &str), usize>::new();
        // Errors come last, where a terminal leaves them in sight.
        for diagnostic in self.of(Severity::Warning).chain(self.of(Severity::Error)) {
            let count = counts
                .entry((diagnostic.severity, diagnostic.code.name))
                .or_default();
            *count += 1;
            if self.shows_all || *count <= SHOWN_OF_A_CODE {
                writeln!(out, "{}\n", render(self.content, diagnostic))?;
            }
        }
        if self.diagnostics.len() > SHOWN_OF_A_CODE {
            for ((severity, code), count) in &counts {
                write!(out, "{count:>7}  {}[{code}]", severity.name())?;
                if !self.shows_all && *count > SHOWN_OF_A_CODE {
                    write!(out, " ({} not shown)", count - SHOWN_OF_A_CODE)?;
                }
                writeln!(out)?;
            }
            writeln!(
                out,
                "\n`--only CODE` shows all of a kind, and `--explain CODE` describes it."
            )?;
        }
        writeln!(out, "{}", self.summary())
    }

    fn write_annotations(&self) -> io::Result<()> {
        let data = |text: &str| printable(text).replace('%', "%25");
        let mut out = BufWriter::new(io::stdout().lock());
        for diagnostic in self.of(Severity::Error).chain(self.of(Severity::Warning)) {
            write!(out, "::{} ", diagnostic.severity.name())?;
            if let Some(file) = self.content.file(diagnostic.span.file) {
                let path = data(&file.shown.replace(std::path::MAIN_SEPARATOR, "/"));
                write!(
                    out,
                    "file={},",
                    path.replace(':', "%3A").replace(',', "%2C")
                )?;
            }
            if let Some(at) = self.content.position(diagnostic.span) {
                write!(out, "line={},col={},", at.line, at.column)?;
            }
            write!(
                out,
                "title={}::{}",
                diagnostic.code.name,
                data(&diagnostic.message)
            )?;
            for related in &diagnostic.related {
                write!(
                    out,
                    "%0A{}: {}",
                    data(&self.content.locate(related.span)),
                    data(&related.message)
                )?;
            }
            writeln!(out, "%0Ahelp: {}", data(diagnostic.hint()))?;
        }
        writeln!(out, "{}", self.summary())?;
        out.flush()
    }

    fn of(&self, severity: Severity) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics
            .iter()
            .filter(move |diagnostic| diagnostic.severity == severity)
    }

    fn summary(&self) -> String {
        let [errors, warnings] = [Severity::Error, Severity::Warning]
            .map(|severity| counted(self.of(severity).count(), severity.name()));
        let mut summary = format!(
            "Checked {}: {errors}, {warnings}.",
            counted(self.content.files().len(), "file")
        );
        if self.hidden.known > 0 {
            summary += &format!(
                " The baseline hides {}.",
                counted(self.hidden.known, "known diagnostic")
            );
        }
        if self.hidden.mended > 0 {
            summary += &format!(
                " It also has {} that can go; write it again.",
                counted(self.hidden.mended, "mended diagnostic")
            );
        }
        if let Some(line) = passed_over(self.content) {
            summary += &format!(" {line}");
        }
        if !self.has_terrain {
            summary += " With `--client DIR`, places are checked against the terrain too.";
        }
        summary
    }
}
