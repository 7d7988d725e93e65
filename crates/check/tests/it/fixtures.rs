//! Diagnostics, by example.
//!
//! Each file in `tests/fixtures` is a small shard. A line `//// PATH` starts one of its files, and
//! every diagnostic stands at the end of the line that it is reported on:
//!
//! ```text
//! wieght=100  //~ warning unknown-field 1..7: unknown tag `wieght` (did you mean `weight`?)
//! ```
//!
//! The numbers are the first column and the one after the last. A diagnostic about a whole file
//! stands after its `////` line. The remarks are cut off before the shard is read, so they work in
//! any format. A missing or an extra one fails the test. `SHARDWRIGHT_BLESS=1` writes them.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use shardwright_content::{Content, Diagnostic, codes};
use shardwright_formats::{ReadOptions, Source};

const FILE_MARK: &str = "//// ";
const REMARK: &str = "  //~ ";

struct FixtureFile<'t> {
    path: &'t str,
    lines: Vec<&'t str>,
}

fn files_of(fixture: &str) -> Vec<FixtureFile<'_>> {
    let mut files = Vec::new();
    for line in fixture.lines() {
        let line = line.split_once(REMARK).map_or(line, |(text, _)| text);
        match line.strip_prefix(FILE_MARK) {
            Some(path) => files.push(FixtureFile {
                path,
                lines: Vec::new(),
            }),
            None => files
                .last_mut()
                .expect("a fixture starts with a file")
                .lines
                .push(line),
        }
    }
    files
}

/// The line of a diagnostic, with 0 for the whole file, and its remark.
fn remark(content: &Content, diagnostic: &Diagnostic) -> (usize, String) {
    let mut remark = format!(
        "{REMARK}{} {}",
        diagnostic.severity.name(),
        diagnostic.code.name
    );
    let span = diagnostic.span;
    if let Some(text) = content.text_around(span) {
        // A span of several lines, or of no width, is shown to the end of its line.
        let line_end = text.line_around(span.start as usize).end;
        let end = if span.start == span.end {
            line_end
        } else {
            line_end.min(span.end as usize)
        };
        let [start, end] = [span.start as usize, end].map(|offset| text.position(offset).column);
        write!(remark, " {start}..{end}").unwrap();
    }
    write!(remark, ": {}", diagnostic.message).unwrap();
    if let Some(name) = diagnostic.suggestion() {
        write!(remark, " (did you mean `{name}`?)").unwrap();
    }
    (content.line_of(span) as usize, remark)
}

/// A fixture with the remarks that it should have.
fn annotated(fixture: &str) -> String {
    let files = files_of(fixture);
    let texts = files.iter().map(|file| (file.path, file.lines.join("\n")));
    let source = Source::embedded("shard", texts);
    let content = shardwright_formats::read(&[source], &ReadOptions::default()).unwrap();

    let mut remarks: BTreeMap<(&str, usize), String> = BTreeMap::new();
    for diagnostic in shardwright_check::check(&content, None) {
        // Nearly every fixture lacks a server's scripts, and would have to say so.
        if diagnostic.code != codes::NAMES_UNCHECKED {
            let file = content
                .file(diagnostic.span.file)
                .expect("a diagnostic has a file");
            let (line, remark) = remark(&content, &diagnostic);
            *remarks.entry((&file.relative, line)).or_default() += &remark;
        }
    }

    let mut annotated = String::new();
    for file in &files {
        let heading = format!("{FILE_MARK}{}", file.path);
        let lines = std::iter::once(heading.as_str()).chain(file.lines.iter().copied());
        for (number, line) in lines.enumerate() {
            let remark = remarks.remove(&(file.path, number)).unwrap_or_default();
            writeln!(annotated, "{line}{remark}").unwrap();
        }
    }
    assert!(remarks.is_empty(), "reported on no line: {remarks:?}");
    annotated
}

#[test]
fn each_fixture_gets_exactly_its_diagnostics() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let mut differences = String::new();
    let mut count = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let written = fs::read_to_string(&path).unwrap();
        let actual = annotated(&written);
        count += actual.matches(REMARK).count();
        if std::env::var_os("SHARDWRIGHT_BLESS").is_some() {
            fs::write(&path, &actual).unwrap();
            continue;
        }
        for (number, (expected, got)) in (1..).zip(written.lines().zip(actual.lines())) {
            if expected != got {
                let path = path.display();
                writeln!(
                    differences,
                    "{path}:{number}\n  expected {expected}\n  got      {got}"
                )
                .unwrap();
            }
        }
    }
    assert!(count > 0, "no fixture has a diagnostic");
    assert!(differences.is_empty(), "\n{differences}");
}
