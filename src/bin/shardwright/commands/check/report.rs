//! What `check` found, in the form that was asked for.

use std::io;

use clap::ValueEnum;
use shardwright::check::{Finding, Hidden};
use shardwright::content::{Content, Severity};

use super::{annotations, records, screen, summary};
use crate::output::Format;

#[derive(Clone, Copy, ValueEnum)]
pub enum ReportFormat {
    /// For people, worst first
    Table,
    /// One object a finding
    Json,
    /// A heading, then one row a finding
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
    /// In file order.
    pub findings: Vec<Finding<'a>>,
    /// What the baseline has made of the diagnostics.
    pub hidden: Hidden,
    pub shows_all: bool,
    pub has_terrain: bool,
}

impl<'a> Report<'a> {
    pub fn write(&self, format: ReportFormat) -> io::Result<()> {
        match format {
            ReportFormat::Table => screen::write(self)?,
            ReportFormat::Github => annotations::write(self)?,
            // Records have no summary.
            ReportFormat::Json | ReportFormat::Tsv => {
                return records::write(self, format.for_records());
            }
        }
        summary::write(self)
    }

    /// The findings of one severity.
    pub fn of(&self, severity: Severity) -> impl Iterator<Item = &Finding<'a>> {
        let findings = self.findings.iter();
        findings.filter(move |finding| finding.first.severity == severity)
    }

    /// The findings that people are shown, worst first. Notes are only counted, unless all are
    /// asked for.
    pub fn listed(&self) -> Vec<&Finding<'a>> {
        let notes = self.of(Severity::Note).filter(|_| self.shows_all);
        self.of(Severity::Error)
            .chain(self.of(Severity::Warning))
            .chain(notes)
            .collect()
    }
}
