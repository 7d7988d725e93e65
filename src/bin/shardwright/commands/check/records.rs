//! Findings as records, for programs.

use std::io;

use serde_json::Value as Json;
use shardwright::check::Finding;
use shardwright::content::{Content, Span};

use super::report::Report;
use crate::diagnostics::passed_over;
use crate::output::{Format, Record, RecordWriter};

const COLUMNS: &[&str] = &[
    "severity", "code", "file", "line", "column", "message", "hint", "count", "places",
];

pub fn write(report: &Report, format: Format) -> io::Result<()> {
    if let Some(line) = passed_over(report.content) {
        anstream::eprintln!("{line}");
    }
    let findings = report.findings.iter();
    let records = findings.map(|finding| record(report.content, finding));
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

fn place(content: &Content, span: Span) -> Record {
    let column = content.position(span).map(|position| position.column);
    Record::new()
        .with_span(content, span)
        .with("column", column)
}
