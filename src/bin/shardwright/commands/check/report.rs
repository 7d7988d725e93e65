//! The faults that `check` found, for people, programs and pull requests.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use clap::ValueEnum;
use serde_json::Value as Json;
use shardwright::content::{Content, Diagnostic, Severity, Span};

use crate::diagnostics::{counted, passed_over, render};
use crate::output::{Format, Record, RecordWriter, printable};

/// Of one code, more than these are only counted.
const SHOWN_OF_A_CODE: usize = 10;

#[derive(Clone, Copy, ValueEnum)]
pub enum ReportFormat {
    /// For people, with the source lines
    Table,
    /// One object a fault
    Json,
    /// A heading, then one row a fault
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
    pub faults: &'a [Diagnostic],
    /// The faults that the baseline hides.
    pub known: usize,
    /// The baseline's faults that are gone.
    pub mended: usize,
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
                    self.faults.iter().map(|it| self.record(it)),
                )
            }
        }
    }

    fn record(&self, fault: &Diagnostic) -> Record {
        let at = |span: Span| {
            Record::new()
                .with_span(self.content, span)
                .with("column", self.content.position(span).map(|at| at.column))
        };
        let related = fault
            .related
            .iter()
            .map(|it| at(it.span).with("message", it.message.as_str()));
        Record::new()
            .with("severity", fault.severity.name())
            .with("code", fault.code.name)
            .with("message", fault.message.as_str())
            .and(at(fault.span))
            .with("hint", fault.hint())
            .with("related", related.collect::<Json>())
    }

    fn write_snippets(&self) -> io::Result<()> {
        let mut out = anstream::stdout().lock();
        let mut counts = BTreeMap::<(Severity, &str), usize>::new();
        // Errors come last, where a terminal leaves them in sight.
        for fault in self.of(Severity::Warning).chain(self.of(Severity::Error)) {
            let count = counts.entry((fault.severity, fault.code.name)).or_default();
            *count += 1;
            if self.shows_all || *count <= SHOWN_OF_A_CODE {
                writeln!(out, "{}\n", render(self.content, fault))?;
            }
        }
        if self.faults.len() > SHOWN_OF_A_CODE {
            for ((severity, code), count) in &counts {
                let hidden = if self.shows_all {
                    0
                } else {
                    count.saturating_sub(SHOWN_OF_A_CODE)
                };
                let hidden = if hidden > 0 {
                    format!(" ({hidden} not shown)")
                } else {
                    String::new()
                };
                writeln!(out, "{count:>7}  {}[{code}]{hidden}", severity.name())?;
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
        for fault in self.of(Severity::Error).chain(self.of(Severity::Warning)) {
            write!(out, "::{} ", fault.severity.name())?;
            if let Some(file) = self.content.file(fault.span.file) {
                let path = data(&file.shown.replace(std::path::MAIN_SEPARATOR, "/"));
                write!(
                    out,
                    "file={},",
                    path.replace(':', "%3A").replace(',', "%2C")
                )?;
            }
            if let Some(at) = self.content.position(fault.span) {
                write!(out, "line={},col={},", at.line, at.column)?;
            }
            write!(out, "title={}::{}", fault.code.name, data(&fault.message))?;
            for related in &fault.related {
                write!(
                    out,
                    "%0A{}: {}",
                    data(&self.content.locate(related.span)),
                    data(&related.message)
                )?;
            }
            writeln!(out, "%0Ahelp: {}", data(fault.hint()))?;
        }
        writeln!(out, "{}", self.summary())?;
        out.flush()
    }

    fn of(&self, severity: Severity) -> impl Iterator<Item = &Diagnostic> {
        self.faults
            .iter()
            .filter(move |fault| fault.severity == severity)
    }

    fn summary(&self) -> String {
        let [errors, warnings] =
            [Severity::Error, Severity::Warning].map(|it| counted(self.of(it).count(), it.name()));
        let mut summary = format!(
            "Checked {}: {errors}, {warnings}.",
            counted(self.content.files().len(), "file")
        );
        if self.known > 0 {
            summary += &format!(
                " The baseline hides {}.",
                counted(self.known, "known fault")
            );
        }
        if self.mended > 0 {
            summary += &format!(
                " It also has {} that can go; write it again.",
                counted(self.mended, "mended fault")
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
