//! Faults in the client's own files.

use shardwright_content::{Content, Diagnostic, Severity, Span, codes};

use super::Ground;

pub(super) fn check(_: &Content, ground: &Ground) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for fault in ground.terrain.faults() {
        let diagnostic = Diagnostic::new(codes::CLIENT_FAULT, Span::BUILT_IN, &fault.message);
        diagnostics.push(if fault.is_in_use {
            diagnostic
        } else {
            diagnostic.with_severity(Severity::Note)
        });
    }
    diagnostics
}
