//! What `check` found, in the form that was asked for.

use std::io;

use clap::ValueEnum;
use shardwright::check::{Finding, Hidden};
use shardwright::content::{Content, Diagnostic, Severity};
use shardwright::formats::{Fix, fixes_of_each};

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

    /// For each finding, the best fix of any of its places. It is looked for only among the
    /// diagnostics that are `wanted`.
    pub fn best_fixes(&self, wanted: fn(&Diagnostic) -> bool) -> Vec<Option<Fix>> {
        let mut owners = Vec::new();
        let mut diagnostics = Vec::new();
        for (position, finding) in self.findings.iter().enumerate() {
            for diagnostic in finding.diagnostics().filter(|each| wanted(each)) {
                owners.push(position);
                diagnostics.push(diagnostic);
            }
        }
        let mut best: Vec<Option<Fix>> = vec![None; self.findings.len()];
        let fixes = fixes_of_each(self.content, &diagnostics, None);
        for (owner, fixes) in owners.into_iter().zip(fixes) {
            let candidates = best[owner].take().into_iter().chain(fixes);
            best[owner] = candidates.min_by_key(|fix| fix.certainty);
        }
        best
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
