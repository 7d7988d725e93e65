//! The faults that a shard is known to have, so that only new ones fail.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use shardwright_content::{Content, Diagnostic, Span};

/// Known faults, each by its code, file, message and the text of its line. It has no line numbers, so lines can move.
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

/// A line of a baseline that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line} is no JSON object with a `file`, a `code` and a `message`")]
pub struct BaselineError {
    /// From 1.
    pub line: usize,
}

impl Known {
    fn new(content: &Content, diagnostic: &Diagnostic, text: &str) -> Known {
        Known {
            file: content
                .file(diagnostic.span.file)
                .map(|file| file.relative.to_string())
                .unwrap_or_default(),
            code: diagnostic.code.name.to_owned(),
            message: diagnostic.message.clone(),
            text: text.trim().to_owned(),
        }
    }
}

impl Baseline {
    /// The baseline that knows these faults. `text_at` gives the source text around a span.
    pub fn new(
        content: &Content,
        faults: &[Diagnostic],
        mut text_at: impl FnMut(Span) -> String,
    ) -> Baseline {
        let mut known: Vec<Known> = faults
            .iter()
            .map(|it| Known::new(content, it, &text_at(it.span)))
            .collect();
        known.sort();
        Baseline(known)
    }

    /// Takes the known faults out of `faults`, and counts those of its own that are no longer there.
    ///
    /// Each known fault hides one fault: the one with the same text if there is one, else any with the same message in
    /// the file. So editing a faulty line does not bring it back, and a copy of it is new.
    pub fn remove_known(
        &self,
        content: &Content,
        faults: &mut Vec<Diagnostic>,
        mut text_at: impl FnMut(Span) -> String,
    ) -> usize {
        let mut unused = self.0.clone();
        for compares_text in [true, false] {
            let mut counts = BTreeMap::<Known, usize>::new();
            for known in unused {
                let text = if compares_text {
                    known.text
                } else {
                    String::new()
                };
                *counts.entry(Known { text, ..known }).or_default() += 1;
            }
            faults.retain(|fault| {
                let text = if compares_text {
                    text_at(fault.span)
                } else {
                    String::new()
                };
                let left = counts
                    .get_mut(&Known::new(content, fault, &text))
                    .filter(|left| **left > 0);
                left.map(|left| *left -= 1).is_none()
            });
            unused = counts
                .into_iter()
                .flat_map(|(known, left)| std::iter::repeat_n(known, left))
                .collect();
        }
        unused.len()
    }
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|known| {
            writeln!(
                f,
                "{}",
                serde_json::to_string(known).map_err(|_| fmt::Error)?
            )
        })
    }
}

impl FromStr for Baseline {
    type Err = BaselineError;

    fn from_str(text: &str) -> Result<Baseline, BaselineError> {
        let lines = (1..)
            .zip(text.lines())
            .filter(|(_, text)| !text.trim().is_empty());
        let known = lines
            .map(|(line, text)| serde_json::from_str(text).map_err(|_| BaselineError { line }));
        known.collect::<Result<_, _>>().map(Baseline)
    }
}
