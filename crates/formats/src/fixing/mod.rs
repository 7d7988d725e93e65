//! The text edits that mend a diagnostic.

mod words;

use shardwright_content::{Certainty, Content, Cure, Diagnostic, FileId, Remedy, TextEdit};

/// A change that mends one diagnostic.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fix {
    /// What it does, as a line of a menu.
    pub title: String,
    /// Whether it is the one right answer, or a guess.
    pub certainty: Certainty,
    /// What it changes. This need not be the diagnostic's own file.
    pub files: Vec<FileChange>,
}

/// The part of a [`Fix`] that lies in one file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileChange {
    /// The file, for [`Content::file`].
    pub file: FileId,
    /// Edits of that file's text, in order. They do not overlap.
    pub edits: Vec<TextEdit>,
}

/// The fixes of one of the content's diagnostics, the best first. At most the first is sure.
pub fn fixes(content: &Content, diagnostic: &Diagnostic) -> Vec<Fix> {
    let remedies = diagnostic.remedies.iter();
    remedies
        .filter_map(|remedy| fix(content, diagnostic, remedy))
        .collect()
}

fn fix(content: &Content, diagnostic: &Diagnostic, remedy: &Remedy) -> Option<Fix> {
    let span = diagnostic.span;
    let text = content.text_around(span)?.as_str();
    let Cure::Respell { written, meant } = &remedy.cure;
    let range = words::only_place_of(written, span, text)?;
    Some(Fix {
        title: format!("Write `{meant}`"),
        certainty: remedy.certainty,
        files: vec![FileChange {
            file: span.file,
            edits: vec![TextEdit::replace(range, meant.as_str())],
        }],
    })
}
