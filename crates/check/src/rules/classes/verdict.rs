//! What is found out about an entry, and how much of it is worth saying.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use shardwright_content::classes::Classes;
use shardwright_content::{Code, Diagnostic, Severity, Span, Text, codes};

/// Where only some of the scripts are given, this many names that they lack are each reported. More
/// than that are surely the stock server's, and get one note.
const FEW: usize = 10;

/// One thing to say of an entry. It gets its span from each place where the entry is written.
#[derive(Clone)]
pub enum Verdict {
    Fault(Diagnostic),
    /// A fault, unless a script that is not among the sources says otherwise.
    Unsure(Diagnostic),
    /// Nothing is known of this name.
    Unchecked(Text),
}

impl Verdict {
    /// Makes a fault more or less severe.
    pub fn with_severity(self, severity: Severity) -> Verdict {
        match self {
            Verdict::Fault(fault) => Verdict::Fault(fault.with_severity(severity)),
            other => other,
        }
    }

    pub fn is_fault(&self) -> bool {
        matches!(self, Verdict::Fault(_))
    }
}

/// A diagnostic that has no place yet.
pub fn unplaced(code: Code, message: String) -> Diagnostic {
    Diagnostic::new(code, Span::BUILT_IN, message)
}

pub fn fault(code: Code, message: String) -> Verdict {
    Verdict::Fault(unplaced(code, message))
}

/// The verdicts on all entries.
#[derive(Default)]
pub struct Findings {
    faults: Vec<Diagnostic>,
    /// By their messages.
    unsure: BTreeMap<String, (Diagnostic, Vec<Span>)>,
    unchecked: FxHashSet<Text>,
    first_unchecked: Option<Span>,
}

impl Findings {
    pub fn add(&mut self, verdicts: &[Verdict], span: Span) {
        for verdict in verdicts {
            match verdict {
                Verdict::Fault(fault) => self.faults.push(placed(fault, span)),
                Verdict::Unsure(doubt) => match self.unsure.get_mut(&doubt.message) {
                    Some((_, spans)) => spans.push(span),
                    None => {
                        let first = (doubt.clone(), vec![span]);
                        self.unsure.insert(doubt.message.clone(), first);
                    }
                },
                Verdict::Unchecked(name) => self.add_unchecked(name, span),
            }
        }
    }

    fn add_unchecked(&mut self, name: &str, span: Span) {
        if !self.unchecked.contains(name) {
            self.unchecked.insert(name.into());
        }
        self.first_unchecked = Some(self.first_unchecked.map_or(span, |first| first.min(span)));
    }

    pub fn into_diagnostics(mut self, classes: &Classes) -> Vec<Diagnostic> {
        let unsure = std::mem::take(&mut self.unsure);
        let causes = unsure.values().map(|(doubt, _)| doubt.cause());
        let are_few = causes.collect::<FxHashSet<_>>().len() <= FEW;
        for (doubt, spans) in unsure.into_values() {
            for span in spans {
                if are_few {
                    self.faults.push(placed(&doubt, span));
                } else {
                    self.add_unchecked(doubt.cause().unwrap_or_default(), span);
                }
            }
        }
        if let Some(first) = self.first_unchecked {
            let message = if classes.is_empty() {
                "the server's scripts are not among the sources, so this name and others like it \
                 are not checked"
            } else {
                "only some of the server's scripts are among the sources, so this name and others \
                 like it are not checked"
            };
            let hint = format!(
                "{} ({} in all)",
                codes::NAMES_UNCHECKED.hint,
                self.unchecked.len()
            );
            let note = Diagnostic::new(codes::NAMES_UNCHECKED, first, message);
            self.faults.push(note.with_hint(hint));
        }
        self.faults
    }
}

fn placed(diagnostic: &Diagnostic, span: Span) -> Diagnostic {
    let mut placed = diagnostic.clone();
    placed.span = span;
    placed
}
