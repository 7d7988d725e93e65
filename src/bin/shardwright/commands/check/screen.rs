//! Findings for people: in full if they fit a screen, and otherwise a digest that does.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use shardwright::check::Finding;
use shardwright::content::{Content, Severity};

use super::report::Report;
use crate::diagnostics::{counted, render};
use crate::output::printable;

/// The most lines that findings may take in full.
const LINES_IN_FULL: usize = 48;
/// The most lines of a digest. They are long, and a narrow window folds them.
const LINES_OF_DIGEST: usize = 30;
/// Of a finding's other places, a report that does not show all names this many.
const PLACES_NAMED: usize = 3;

/// The findings of one code and severity, those with the most places first.
struct Kind<'a> {
    findings: Vec<&'a Finding<'a>>,
    /// How many of them the digest has room for.
    shown: usize,
}

pub fn write(report: &Report) -> io::Result<()> {
    let mut out = BufWriter::new(anstream::stdout());
    let findings = report.listed();
    if report.shows_all {
        for finding in findings {
            writeln!(out, "{}\n", render(report.content, finding, usize::MAX))?;
        }
    } else if let Some(text) = in_full_if_short(report.content, &findings) {
        write!(out, "{text}")?;
    } else {
        write_digest(&mut out, report.content, &findings)?;
    }
    out.flush()
}

fn in_full_if_short(content: &Content, findings: &[&Finding]) -> Option<String> {
    let mut text = String::new();
    for finding in findings {
        text += &render(content, finding, PLACES_NAMED);
        text += "\n\n";
        if text.lines().count() > LINES_IN_FULL {
            return None;
        }
    }
    Some(text)
}

fn write_digest(out: &mut impl Write, content: &Content, findings: &[&Finding]) -> io::Result<()> {
    let mut kinds = kinds_of(findings);
    share_out_lines(&mut kinds);
    let (listed, only_counted) = kinds.split_at(kinds.partition_point(|kind| kind.shown > 0));
    for kind in listed {
        kind.write(out, content)?;
    }
    if !only_counted.is_empty() {
        let counts: Vec<String> = only_counted.iter().map(Kind::title_with_count).collect();
        writeln!(out, "Also: {}", counts.join(", "))?;
    }
    writeln!(
        out,
        "\n`--only CODE` shows all of a kind in full, and `--explain CODE` describes it."
    )
}

/// The worst severity comes first, and within it the kind with the most places.
fn kinds_of<'a>(findings: &[&'a Finding<'a>]) -> Vec<Kind<'a>> {
    let mut by_code = BTreeMap::<(Severity, &str), Vec<&Finding>>::new();
    for &finding in findings {
        let key = (finding.first.severity, finding.first.code.name);
        by_code.entry(key).or_default().push(finding);
    }
    let mut kinds = Vec::new();
    for mut findings in by_code.into_values() {
        findings.sort_by_key(|finding| Reverse(finding.count()));
        kinds.push(Kind { findings, shown: 0 });
    }
    kinds.sort_by_key(|kind| {
        let first = kind.findings[0].first;
        let places: usize = kind.findings.iter().map(|finding| finding.count()).sum();
        // What costs a whole file matters more than any number of single entries.
        Reverse((first.severity, first.code.damage, places))
    });
    kinds
}

/// Gives each kind a line in turn, so that a common mistake does not hide a rare one.
fn share_out_lines(kinds: &mut [Kind]) {
    let mut left = LINES_OF_DIGEST;
    for round in 0..LINES_OF_DIGEST {
        for kind in kinds.iter_mut().filter(|kind| kind.findings.len() > round) {
            // A kind's first finding comes with its heading.
            let needed = if round == 0 { 2 } else { 1 };
            let Some(still_left) = left.checked_sub(needed) else {
                return;
            };
            left = still_left;
            kind.shown += 1;
        }
    }
}

impl Kind<'_> {
    fn title_with_count(&self) -> String {
        let first = self.findings[0].first;
        let count = self.findings.len();
        format!("{count} {}[{}]", first.severity.name(), first.code.name)
    }

    fn write(&self, out: &mut impl Write, content: &Content) -> io::Result<()> {
        write!(out, "{}", self.title_with_count())?;
        if self.shown < self.findings.len() {
            write!(out, " ({} not shown)", self.findings.len() - self.shown)?;
        }
        writeln!(out, ": {}", self.findings[0].first.code.hint)?;
        for finding in &self.findings[..self.shown] {
            writeln!(out, "    {}", printable(&on_one_line(content, finding)))?;
        }
        Ok(())
    }
}

fn on_one_line(content: &Content, finding: &Finding) -> String {
    let first = finding.first;
    let mut line = format!("{}: {}", content.locate(first.span), first.message);
    if finding.count() > 1 {
        line += &format!(" ({})", counted(finding.count(), "place"));
    }
    // The code's own hint stands in the heading.
    if first.hint() != first.code.hint {
        line += &format!("; {}", first.hint());
    }
    line
}
