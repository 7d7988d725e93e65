//! Edits for the editor to make.

use std::path::Path;

use lsp_types::{
    DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit,
    WorkspaceEdit,
};
use shardwright_content::TextEdit;

use crate::view::{EditorFile, View};

/// Edits of some files, which together are one change.
pub(super) struct Edits<'v> {
    view: &'v View,
    files: Vec<TextDocumentEdit>,
}

impl<'v> Edits<'v> {
    pub fn new(view: &'v View) -> Edits<'v> {
        Edits {
            view,
            files: Vec::new(),
        }
    }

    /// Adds the edits of the file at a path. Their lines end in LF. The error is a message.
    pub fn add(
        &mut self,
        path: &Path,
        file: &EditorFile,
        edits: &[TextEdit],
    ) -> Result<(), String> {
        if let Some(danger) = danger_of_editing(file) {
            return Err(format!("{} {danger}", self.view.root.shown(path)));
        }
        let text = file.positions.text();
        let has_crlf = text
            .find('\n')
            .is_some_and(|end| text[..end].ends_with('\r'));
        let converted = edits.iter().map(|edit| {
            let mut new_text = edit.replacement.replace("\r\n", "\n");
            if has_crlf {
                new_text = new_text.replace('\n', "\r\n");
            }
            OneOf::Left(lsp_types::TextEdit::new(
                file.positions.range(edit.range.clone()),
                new_text,
            ))
        });
        self.files.push(TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier {
                uri: file.uri.clone(),
                version: file.version,
            },
            edits: converted.collect(),
        });
        Ok(())
    }

    pub fn finish(self) -> WorkspaceEdit {
        if self.view.takes_versions {
            return WorkspaceEdit {
                document_changes: Some(DocumentChanges::Edits(self.files)),
                ..WorkspaceEdit::default()
            };
        }
        let plain = |edit| match edit {
            OneOf::Left(edit) => edit,
            OneOf::Right(lsp_types::AnnotatedTextEdit { text_edit, .. }) => text_edit,
        };
        let files = self.files.into_iter();
        let changes = files.map(|file| {
            (
                file.text_document.uri,
                file.edits.into_iter().map(plain).collect(),
            )
        });
        WorkspaceEdit::new(changes.collect())
    }
}

/// What an editor might spoil by opening a file unseen, changing it and saving it. Of a file that is
/// open it has told the very text.
fn danger_of_editing(file: &EditorFile) -> Option<&'static str> {
    if file.version.is_some() {
        return None;
    }
    let source = &file.positions.source;
    let bytes = source.bytes();
    match str::from_utf8(&bytes) {
        Err(_)
            if source.has_byte_order_mark()
                && !source.as_str().contains(char::REPLACEMENT_CHARACTER) =>
        {
            None
        }
        Err(_) => {
            Some("is not saved as UTF-8, and could be garbled; open it in its own encoding first")
        }
        // Editors differ in how many lines a stray CR makes.
        Ok(saved) if saved.trim_start_matches('\u{FEFF}') != source.as_str() => {
            Some("has unusual line ends; open it first")
        }
        Ok(_) => None,
    }
}
