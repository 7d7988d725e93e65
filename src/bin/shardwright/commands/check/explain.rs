//! `check --explain`: what the codes mean.

use std::io::{self, Write};

use shardwright::content::{Code, codes};

use crate::output::{Format, Record, RecordWriter};

/// Describes one code, or lists them all.
pub fn write(code: Option<Code>, format: Format) -> io::Result<()> {
    if let (Some(code), Format::Table) = (code, format) {
        let name = code.name;
        let severity = code.severity.name();
        return writeln!(
            io::stdout(),
            "{name} ({severity})\n\n{}\n\nWhat to do: {}.",
            code.explanation,
            code.hint
        );
    }
    let all = codes::FAMILIES
        .iter()
        .flat_map(|(family, codes)| codes.iter().map(move |code| (*family, *code)));
    let records = all
        .filter(|&(_, listed)| code.is_none_or(|wanted| wanted == listed))
        .map(|(family, code)| {
            let record = Record::new()
                .with("code", code.name)
                .with("severity", code.severity.name());
            record
                .with("family", family)
                .with("explanation", code.explanation)
                .with("hint", code.hint)
        });
    RecordWriter::write_all(format, &["code", "severity", "explanation"], records)
}
