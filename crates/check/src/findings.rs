//! Diagnostics that have one cause, taken together.

use rustc_hash::FxHashMap;
use shardwright_content::{Damage, Diagnostic, Severity};

/// One mistake, with every place at which it shows.
#[derive(Debug, Clone, PartialEq)]
pub struct Finding<'a> {
    /// The diagnostic at its first place, which speaks for all.
    pub first: &'a Diagnostic,
    /// Those at its other places.
    pub others: Vec<&'a Diagnostic>,
}

/// What the diagnostics of one finding have in common.
#[derive(PartialEq, Eq, Hash)]
struct Cause<'a> {
    code: &'static str,
    severity: Severity,
    text: &'a str,
}

impl<'a> Finding<'a> {
    /// How many places it has.
    pub fn count(&self) -> usize {
        1 + self.others.len()
    }

    /// The diagnostic at each of its places.
    pub fn diagnostics(&self) -> impl Iterator<Item = &'a Diagnostic> {
        std::iter::once(self.first).chain(self.others.iter().copied())
    }
}

/// Groups diagnostics by their cause. The findings are in the order of their first places.
pub fn findings(diagnostics: &[Diagnostic]) -> Vec<Finding<'_>> {
    let mut findings: Vec<Finding> = Vec::new();
    let mut positions = FxHashMap::default();
    for diagnostic in diagnostics {
        let position = match cause_of(diagnostic) {
            Some(cause) => *positions.entry(cause).or_insert(findings.len()),
            None => findings.len(),
        };
        match findings.get_mut(position) {
            Some(finding) => finding.others.push(diagnostic),
            None => findings.push(Finding {
                first: diagnostic,
                others: Vec::new(),
            }),
        }
    }
    findings
}

fn cause_of(diagnostic: &Diagnostic) -> Option<Cause<'_>> {
    let text = match diagnostic.cause() {
        Some(cause) => cause,
        // Two broken lines or files can get the same words, and each has to be mended by itself.
        None if diagnostic.code.damage != Damage::None => return None,
        None => &diagnostic.message,
    };
    Some(Cause {
        code: diagnostic.code.name,
        severity: diagnostic.severity,
        text,
    })
}
