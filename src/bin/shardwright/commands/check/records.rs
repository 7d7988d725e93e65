//! Findings as records, for programs.

use std::io;

use serde_json::Value as Json;
use shardwright::check::Finding;
use shardwright::content::{Certainty, Content, Span};
use shardwright::formats::Fix;

use super::report::Report;
use crate::diagnostics::passed_over;
use crate::output::{Format, Record, RecordWriter};

const COLUMNS: &[&str] = &[
    "severity", "code", "file", "line", "column", "message", "hint", "count", "places", "fix",
    "guess",
];

pub fn write(report: &Report, format: Format) -> io::Result<()> {
    if let Some(line) = passed_over(report.content) {
        anstream::eprintln!("{line}");
    }
    let fixes = report.best_fixes(|diagnostic| !diagnostic.remedies.is_empty());
    let findings = report.findings.iter().zip(fixes);
    let records = findings.map(|(finding, fix)| with_fix(record(report.content, finding), fix));
    RecordWriter::write_all(format, COLUMNS, records)
}

fn record(content: &Content, finding: &Finding) -> Record {
    let first = finding.first;
    let mut related = Vec::new();
    for (index, diagnostic) in finding.diagnostics().enumerate() {
        if index > 0 {
            related.push(place(content, diagnostic.span).with("message", &*diagnostic.message));
        }
        for other in &diagnostic.related {
            related.push(place(content, other.span).with("message", &*other.message));
        }
    }
    let places = finding
        .diagnostics()
        .map(|diagnostic| content.locate(diagnostic.span));
    Record::new()
        .with("severity", first.severity.name())
        .with("code", first.code.name)
        .with("message", first.message.as_str())
        .and(place(content, first.span))
        .with("hint", first.hint())
        .with("related", related.into_iter().collect::<Json>())
        .with("count", finding.count())
        .with("places", places.collect::<Json>())
}

/// A guess has a key of its own, so that a record with `fix` is one that `--fix` mends.
fn with_fix(record: Record, fix: Option<Fix>) -> Record {
    match fix {
        Some(fix) if fix.certainty == Certainty::Sure => record.with("fix", fix.title),
        Some(guess) => record.with("guess", guess.title),
        None => record,
    }
}

fn place(content: &Content, span: Span) -> Record {
    let column = content.position(span).map(|position| position.column);
    Record::new()
        .with_span(content, span)
        .with("column", column)
}
