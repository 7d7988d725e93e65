//! Joining what a loader finds with what the reader has reported, so that one fault is one verdict.

use rustc_hash::FxHashMap;
use shardwright_content::{Code, Diagnostic, Records, Severity, Span, Verdict, codes};
use shardwright_servers::Failure;

use super::{Fault, Loading};

/// A fault, with what the server does about it.
pub(super) struct Finding {
    pub fault: Fault,
    pub severity: Severity,
    /// A clause that starts with the server's name.
    pub consequence: String,
}

/// The readers' codes for syntax, which a finding at the same place is about too.
const OF_SYNTAX: [Code; 7] = [
    codes::BAD_FILE,
    codes::BAD_LINE,
    codes::BAD_VALUE,
    codes::REPAIRED,
    codes::STRAY_TEXT,
    codes::UNKNOWN_FACET,
    codes::UNKNOWN_FIELD,
];

impl Loading<'_> {
    /// Says what comes of the file's being broken, if the reader found it so.
    pub fn fail_if_broken(&mut self, failure: Failure, records: &Records) {
        for diagnostic in &records.diagnostics {
            if diagnostic.code == codes::BAD_FILE {
                let fault = Fault::new(diagnostic.span, &diagnostic.message, diagnostic.hint());
                self.fails(fault, failure);
            }
        }
    }

    /// Adds the verdicts to the `records` that the reader has made of the file.
    pub fn finish(mut self, records: &mut Records) {
        self.findings.sort_by_key(|finding| finding.fault.span);
        let index = Index::of(&self.findings);
        let mut is_joined = vec![false; self.findings.len()];
        let mut verdicts = Vec::new();
        for reported in &records.diagnostics {
            if !OF_SYNTAX.contains(&reported.code) {
                continue;
            }
            if let Some(position) = index.finding_about(reported) {
                let finding = &self.findings[position];
                is_joined[position] = true;
                verdicts.push(self.verdict(finding.restate(reported), Some(finding)));
            } else if is_stricter_than_the_server(reported) {
                let mut lowered = reported.clone().as_warning();
                lowered.message += &format!("; {} does not stop at that", self.server);
                verdicts.push(self.verdict(lowered, None));
            }
        }
        for (finding, is_joined) in self.findings.iter().zip(is_joined) {
            if !is_joined {
                verdicts.push(self.verdict(finding.alone(), Some(finding)));
            }
        }
        records.verdicts.append(&mut verdicts);
    }

    fn verdict(&self, diagnostic: Diagnostic, finding: Option<&Finding>) -> Verdict {
        let mut unless_in_scripts = self.unless_in_scripts.clone();
        unless_in_scripts
            .extend(finding.and_then(|finding| finding.fault.unless_in_scripts.clone()));
        Verdict {
            diagnostic,
            unless_in_scripts,
            unless_added: finding.and_then(|finding| finding.fault.unless_added.clone()),
        }
    }
}

/// Whether a diagnostic that no finding is about claims more than happens on the server.
fn is_stricter_than_the_server(reported: &Diagnostic) -> bool {
    reported.severity == Severity::Error
        && [codes::BAD_LINE, codes::BAD_VALUE].contains(&reported.code)
}

impl Finding {
    /// The reader's diagnostic, with what the server does.
    fn restate(&self, reported: &Diagnostic) -> Diagnostic {
        let mut restated = reported.clone().with_severity(self.severity);
        restated.message += &format!("; {}", self.consequence);
        let has_general_hint = reported.hint() == reported.code.hint;
        if has_general_hint {
            restated = restated.with_hint(&self.fault.hint);
        }
        restated.with_remedy(self.fault.remedy.clone())
    }

    fn alone(&self) -> Diagnostic {
        let code = match self.severity {
            Severity::Error => codes::SERVER_REFUSES,
            Severity::Warning | Severity::Note => codes::SERVER_MISREADS,
        };
        let message = format!("{}; {}", self.fault.problem, self.consequence);
        Diagnostic::new(code, self.fault.span, message)
            .with_severity(self.severity)
            .with_hint(&self.fault.hint)
            .with_remedy(self.fault.remedy.clone())
    }
}

/// Sorted findings, by their place.
struct Index<'f> {
    findings: &'f [Finding],
    /// The positions of those about something that is written.
    of_text: Vec<usize>,
    /// For each entry, the positions of those about a key that it lacks. Such a finding spans the
    /// entry, but is not about all that is in it.
    of_absent_keys: FxHashMap<Span, Vec<usize>>,
}

impl<'f> Index<'f> {
    fn of(findings: &'f [Finding]) -> Index<'f> {
        let mut index = Index {
            findings,
            of_text: Vec::new(),
            of_absent_keys: FxHashMap::default(),
        };
        for (position, Finding { fault, .. }) in findings.iter().enumerate() {
            if fault.absent_key.is_some() {
                let of_entry = index.of_absent_keys.entry(fault.span).or_default();
                of_entry.push(position);
            } else {
                index.of_text.push(position);
            }
        }
        index
    }

    fn finding_about(&self, reported: &Diagnostic) -> Option<usize> {
        let of_entry = self.of_absent_keys.get(&reported.span).into_iter();
        for &position in of_entry.flatten() {
            let key = self.findings[position].fault.absent_key?;
            if reported.message.contains(&format!("`{key}`")) {
                return Some(position);
            }
        }
        let span_at = |position: usize| self.findings[position].fault.span;
        let before = self
            .of_text
            .partition_point(|&position| span_at(position) <= reported.span);
        let nearest = *self.of_text[..before].last()?;
        span_at(nearest).contains(reported.span).then_some(nearest)
    }
}
