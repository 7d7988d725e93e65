//! Which diagnostics a run is about.

use shardwright::check::{Baseline, Hidden};
use shardwright::content::{Code, Content, Diagnostic};

pub struct Selection<'a> {
    pub baseline: Option<Baseline>,
    /// If there are any, these count even where they are allowed.
    pub only: &'a [Code],
    pub allowed: Vec<Code>,
}

impl Selection<'_> {
    pub fn includes(&self, code: Code) -> bool {
        match self.only {
            [] => !self.allowed.contains(&code),
            only => only.contains(&code),
        }
    }

    /// Takes out the others, and says what the baseline has made of them.
    pub fn apply(&self, content: &Content, diagnostics: &mut Vec<Diagnostic>) -> Hidden {
        let hidden = match &self.baseline {
            Some(baseline) => baseline.remove_known(content, diagnostics),
            None => Hidden::default(),
        };
        diagnostics.retain(|diagnostic| self.includes(diagnostic.code));
        hidden
    }
}
