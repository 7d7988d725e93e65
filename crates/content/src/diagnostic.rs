//! A problem in the content, with its place.

use std::ops::{Deref, DerefMut};

use crate::{Certainty, Code, Doubt, Remedy, Severity, Span, Text};

/// One problem. The message states it and the hint gives the cure.
///
/// It is one pointer wide, because readers return it as the error of nearly every function.
#[derive(Debug, Clone, PartialEq)]
pub struct Diagnostic(Box<DiagnosticFields>);

impl Deref for Diagnostic {
    type Target = DiagnosticFields;

    fn deref(&self) -> &DiagnosticFields {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut DiagnosticFields {
        &mut self.0
    }
}

/// What a [`Diagnostic`] says.
#[derive(Debug, Clone, PartialEq)]
pub struct DiagnosticFields {
    /// The kind of problem.
    pub code: Code,
    /// The code's severity, unless this case or its server calls for another.
    pub severity: Severity,
    /// What is wrong. It names no line, so that it stays the same when lines move.
    pub message: String,
    /// Where.
    pub span: Span,
    /// Other places that take part.
    pub related: Vec<Related>,
    /// The ways to mend it, the best first.
    pub remedies: Vec<Remedy>,
    hint: Option<String>,
    suggestion: Option<Text>,
    cause: Option<Text>,
    is_guess: bool,
}

/// Another place that a diagnostic is about.
#[derive(Debug, Clone, PartialEq)]
pub struct Related {
    /// Where.
    pub span: Span,
    /// What is there.
    pub message: String,
}

impl Diagnostic {
    /// A diagnostic with the code's own severity and hint.
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Diagnostic(Box::new(DiagnosticFields {
            code,
            severity: code.severity,
            message: shortened(message.into()),
            span,
            related: Vec::new(),
            remedies: Vec::new(),
            hint: None,
            suggestion: None,
            cause: None,
            is_guess: false,
        }))
    }

    /// What to change.
    pub fn hint(&self) -> &str {
        self.hint.as_deref().unwrap_or(self.code.hint)
    }

    /// Whether the file may mean something other than what was read from it.
    pub fn casts_doubt(&self) -> bool {
        match self.code.doubt {
            Doubt::Never => false,
            Doubt::IfSlip => self.suggestion.is_some() || self.is_guess,
            Doubt::Always => true,
        }
    }

    /// The known name that what is written is probably a misspelling of.
    pub fn suggestion(&self) -> Option<&str> {
        self.suggestion.as_deref()
    }

    /// For a slip that has no suggestion: the reader went on, but may have misread the file.
    pub fn as_guess(mut self) -> Self {
        self.is_guess = true;
        self
    }

    /// Replaces the code's general hint with one for this case.
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Hints at the name that is near to the one `written`, if there is one, and offers it as a fix.
    pub fn with_suggestion(mut self, written: &str, near: Option<&str>) -> Self {
        let Some(meant) = near else {
            return self;
        };
        self.suggestion = Some(meant.into());
        self.with_remedy(Remedy::respelling(None, written, meant))
            .with_hint(format!("did you mean `{meant}`?"))
    }

    /// Adds a way to mend it, if there is one. A sure one goes before the guesses.
    pub fn with_remedy(mut self, remedy: impl Into<Option<Remedy>>) -> Self {
        self.remedies.extend(remedy.into());
        self.remedies.sort_by_key(|remedy| remedy.certainty);
        self
    }

    /// Whether it has a remedy that may be the one right answer.
    pub fn may_have_sure_fix(&self) -> bool {
        let best = self.remedies.first();
        best.is_some_and(|remedy| remedy.certainty == Certainty::Sure)
    }

    /// Adds another place.
    pub fn with_related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Related {
            span,
            message: shortened(message.into()),
        });
        self
    }

    /// For a format whose server shrugs this problem off.
    pub fn as_warning(self) -> Self {
        self.with_severity(Severity::Warning)
    }

    /// For a case that is better or worse than its code usually is.
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.severity = severity;
        self
    }

    /// Names what it has in common with others of its code that one change would mend, such as an
    /// unknown name. They are reported as one finding, with the message of the first.
    pub fn with_cause(mut self, cause: impl Into<Text>) -> Self {
        self.cause = Some(cause.into());
        self
    }

    /// What [`Diagnostic::with_cause`] was given.
    pub fn cause(&self) -> Option<&str> {
        self.cause.as_deref()
    }
}

/// Messages quote the input, which can be as long as its file.
fn shortened(message: String) -> String {
    const KEPT: usize = 300;
    if message.len() <= 2 * KEPT {
        return message;
    }
    format!(
        "{}…{}",
        &message[..message.floor_char_boundary(KEPT)],
        &message[message.ceil_char_boundary(message.len() - KEPT)..]
    )
}
