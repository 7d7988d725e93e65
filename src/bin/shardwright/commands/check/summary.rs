//! The last lines of a report: what was checked, for which server, and with what result.

use std::collections::BTreeSet;
use std::io::{self, Write};

use shardwright::content::{Certainty, Content, Diagnostic, Format, Ground, Judge, Severity};

use super::report::Report;
use crate::diagnostics::{counted, passed_over};
use crate::output::printable;

pub fn write(report: &Report) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    writeln!(out, "{}", printable(&rules_applied(report.content)))?;
    writeln!(out, "{}", printable(&outcome(report)))
}

/// The servers and the era, and where each came from.
fn rules_applied(content: &Content) -> String {
    let settings = content.settings();
    let servers: Vec<String> = judges(content).iter().map(describe).collect();
    let mut line = String::new();
    if !servers.is_empty() {
        line += &format!("Server: {}. ", servers.join(", "));
    }
    line += &match (settings.era, &settings.era_from) {
        (Some(era), Some(file)) => format!("Era: {era} (from {file})."),
        (Some(era), None) => format!("Era: {era} (as you named it)."),
        (None, _) => format!(
            "Era: {} (the default; `--era` names another).",
            default_eras(content)
        ),
    };
    line.extend(sets_off(content));
    line
}

fn sets_off(content: &Content) -> Option<String> {
    const NAMED: usize = 8;
    let sets: BTreeSet<&str> = content.sets_off.iter().map(|set| set.as_str()).collect();
    let named: Vec<&str> = sets.iter().copied().take(NAMED).collect();
    let others = if sets.len() > NAMED { ", …" } else { "" };
    (!sets.is_empty()).then(|| format!(" Sets that are off: {}{others}.", named.join(", ")))
}

fn formats(content: &Content) -> BTreeSet<Format> {
    let files = content.files().iter();
    files.filter_map(|file| file.format).collect()
}

fn judges(content: &Content) -> Vec<Judge> {
    let known = &content.settings().judges;
    let mut judges = Vec::new();
    if known.named().is_some() {
        judges.extend(known.0.first().cloned());
        return judges;
    }
    for judge in formats(content)
        .into_iter()
        .filter_map(|format| known.of(format))
    {
        if !judges.contains(&judge) {
            judges.push(judge);
        }
    }
    judges
}

fn describe(judge: &Judge) -> String {
    let engine = judge.engine;
    match &judge.ground {
        Ground::Named => format!("{engine} (as you named it)"),
        Ground::File(file) => format!("{engine} (recognised by {file})"),
        Ground::Assumed => format!("{engine} (assumed; `--for` names another)"),
    }
}

fn default_eras(content: &Content) -> String {
    let formats = formats(content);
    let eras: BTreeSet<_> = formats
        .into_iter()
        .filter_map(Format::default_era)
        .collect();
    let names: Vec<&str> = eras.into_iter().map(|era| era.name()).collect();
    match names.as_slice() {
        [] => "any".to_owned(),
        names => names.join(" and "),
    }
}

fn outcome(report: &Report) -> String {
    let count = |severity: Severity| counted(report.of(severity).count(), severity.name());
    let mut line = format!(
        "Checked {}: {}, {}",
        counted(report.content.files().len(), "file"),
        count(Severity::Error),
        count(Severity::Warning)
    );
    if report.of(Severity::Note).next().is_some() {
        line += &format!(", {}", count(Severity::Note));
        if !report.shows_all {
            line += " (`--all` lists notes)";
        }
    }
    line += ".";
    let fixes = report.best_fixes(Diagnostic::may_have_sure_fix);
    let fixes = fixes.iter().flatten();
    let fixable = fixes.filter(|fix| fix.certainty == Certainty::Sure).count();
    if fixable > 0 {
        line += &format!(" `--fix` would mend {fixable} of them.");
    }
    if report.hidden.known > 0 {
        let known = counted(report.hidden.known, "known diagnostic");
        line += &format!(" The baseline hides {known}.");
    }
    if report.hidden.mended > 0 {
        let mended = counted(report.hidden.mended, "mended diagnostic");
        line += &format!(" It also has {mended} that can go; write it again.");
    }
    if let Some(copies) = passed_over(report.content) {
        line += &format!(" {copies}");
    }
    if !report.has_terrain {
        line += " With `--client DIR`, places are checked against the terrain too.";
    }
    line
}
