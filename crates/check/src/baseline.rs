//! The diagnostics that a shard is known to have, so that only new ones fail.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use shardwright_content::{Content, Diagnostic};

use crate::Excerpt;

/// Known diagnostics, each by its code, file, message and the text of its line. It has no line
/// numbers, so lines can move.
///
/// As text it is one JSON object a line, sorted, which keeps its diffs small.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Baseline(Vec<Known>);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Known {
    /// Within its source, so that the source can move.
    file: String,
    code: String,
    message: String,
    #[serde(default)]
    text: String,
}

/// What a baseline has made of some diagnostics.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Hidden {
    /// How many it has hidden.
    pub known: usize,
    /// How many of its own are no longer there.
    pub mended: usize,
}

/// A line of a baseline that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line} is no JSON object with a `file`, a `code` and a `message`")]
pub struct BaselineError {
    /// From 1.
    pub line: usize,
}

/// What a diagnostic must share with a known one, beside its file and code, to be that one.
#[derive(Clone, Copy)]
enum Likeness {
    MessageAndText,
    /// Its line has been edited.
    Message,
    /// Another release has reworded it.
    Text,
}

impl Known {
    fn new(content: &Content, diagnostic: &Diagnostic) -> Known {
        let file = content.file(diagnostic.span.file);
        let excerpt = Excerpt::at(content, diagnostic.span);
        Known {
            file: file.map_or("", |file| &file.relative).to_owned(),
            code: diagnostic.code.name.to_owned(),
            message: diagnostic.message.clone(),
            text: excerpt.map_or("", |excerpt| excerpt.text.trim()).to_owned(),
        }
    }

    fn key(&self, likeness: Likeness) -> [&str; 4] {
        let Known {
            file,
            code,
            message,
            text,
        } = self;
        match likeness {
            Likeness::MessageAndText => [file, code, message, text],
            Likeness::Message => [file, code, message, ""],
            Likeness::Text => [file, code, "", text],
        }
    }
}

impl Baseline {
    /// The baseline that knows these diagnostics.
    pub fn new(content: &Content, diagnostics: &[Diagnostic]) -> Baseline {
        let mut known: Vec<Known> = diagnostics
            .iter()
            .map(|diagnostic| Known::new(content, diagnostic))
            .collect();
        known.sort();
        Baseline(known)
    }

    /// Takes the known ones out of `diagnostics`.
    ///
    /// Each hides one, and the likest first. So editing a line does not bring its diagnostic back,
    /// and a copy of the line is new.
    pub fn remove_known(&self, content: &Content, diagnostics: &mut Vec<Diagnostic>) -> Hidden {
        let found: Vec<Known> = diagnostics
            .iter()
            .map(|diagnostic| Known::new(content, diagnostic))
            .collect();
        let mut is_hidden = vec![false; found.len()];
        let mut unused: Vec<&Known> = self.0.iter().collect();
        for likeness in [Likeness::MessageAndText, Likeness::Message, Likeness::Text] {
            let mut by_key: BTreeMap<[&str; 4], Vec<&Known>> = BTreeMap::new();
            for known in unused {
                by_key.entry(known.key(likeness)).or_default().push(known);
            }
            for (found, is_hidden) in found.iter().zip(&mut is_hidden) {
                if !*is_hidden && let Some(alike) = by_key.get_mut(&found.key(likeness)) {
                    *is_hidden = alike.pop().is_some();
                }
            }
            unused = by_key.into_values().flatten().collect();
        }

        let mut is_hidden = is_hidden.into_iter();
        diagnostics.retain(|_| is_hidden.next() == Some(false));
        Hidden {
            known: found.len() - diagnostics.len(),
            mended: unused.len(),
        }
    }
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for known in &self.0 {
            let line = serde_json::to_string(known).map_err(|_| fmt::Error)?;
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}

impl FromStr for Baseline {
    type Err = BaselineError;

    fn from_str(text: &str) -> Result<Baseline, BaselineError> {
        let mut known = Vec::new();
        for (line, text) in (1..).zip(text.lines()) {
            if !text.trim().is_empty() {
                known.push(serde_json::from_str(text).map_err(|_| BaselineError { line })?);
            }
        }
        Ok(Baseline(known))
    }
}
