//! Findings as annotations for GitHub Actions.

use std::io::{self, BufWriter, Write};

use shardwright::content::{Content, Diagnostic, Severity};

use super::report::Report;
use crate::output::printable;

/// Annotates every place, since a pull request shows only those in the lines that it changes.
pub fn write(report: &Report) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for finding in report.listed() {
        for diagnostic in finding.diagnostics() {
            annotate(&mut out, report.content, diagnostic)?;
        }
    }
    out.flush()
}

fn annotate(out: &mut impl Write, content: &Content, diagnostic: &Diagnostic) -> io::Result<()> {
    let level = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    };
    write!(out, "::{level} ")?;
    if let Some(file) = content.file(diagnostic.span.file) {
        let path = escaped(&file.shown.replace(std::path::MAIN_SEPARATOR, "/"));
        let path = path.replace(':', "%3A").replace(',', "%2C");
        write!(out, "file={path},")?;
    }
    if let Some(position) = content.position(diagnostic.span) {
        write!(out, "line={},col={},", position.line, position.column)?;
    }
    let message = escaped(&diagnostic.message);
    write!(out, "title={}::{message}", diagnostic.code.name)?;
    for related in &diagnostic.related {
        let place = escaped(&content.locate(related.span));
        write!(out, "%0A{place}: {}", escaped(&related.message))?;
    }
    writeln!(out, "%0Ahelp: {}", escaped(diagnostic.hint()))
}

fn escaped(text: &str) -> String {
    printable(text).replace('%', "%25")
}
