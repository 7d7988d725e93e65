//! What requests are answered from: a snapshot of the shard, and the editor's documents.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use lsp_types::{Location, TextDocumentPositionParams, Uri};
use shardwright_content::{Content, FileId, SourceFile, SourceText, Span};

use crate::analysis::Snapshot;
use crate::document::Document;
use crate::positions::Positions;
use crate::uris::Root;

pub(crate) struct View {
    pub root: Root,
    /// By their URIs.
    pub documents: BTreeMap<String, Document>,
    pub snapshot: Snapshot,
    pub map_port: u16,
    /// Whether the editor takes edits that name the version of their document.
    pub takes_versions: bool,
}

/// A file as the editor knows it, or would if it opened it.
pub(crate) struct EditorFile {
    pub uri: Uri,
    /// None unless it is open.
    pub version: Option<i32>,
    pub positions: Positions,
}

impl EditorFile {
    pub fn location(&self, span: Span) -> Location {
        Location::new(self.uri.clone(), self.positions.range_of(span))
    }
}

/// A place in an open document.
pub(crate) struct Cursor<'v> {
    pub document: &'v Document,
    pub positions: &'v Positions,
    pub offset: usize,
}

impl View {
    pub fn content(&self) -> &Content {
        &self.snapshot.content
    }

    pub fn document(&self, uri: &Uri) -> Option<&Document> {
        self.documents.get(uri.as_str())
    }

    pub fn document_at(&self, path: &Path) -> Option<&Document> {
        self.documents
            .values()
            .find(|document| document.is_at(path))
    }

    pub fn cursor(&self, place: &TextDocumentPositionParams) -> Option<Cursor<'_>> {
        let document = self.document(&place.text_document.uri)?;
        let positions = document.positions();
        Some(Cursor {
            document,
            positions,
            offset: positions.offset(place.position),
        })
    }

    /// The file of the content that a document is.
    pub fn file_of(&self, document: &Document) -> Option<&SourceFile> {
        let mut files = self.content().files().iter();
        files.find(|file| document.is_at(&file.path))
    }

    /// The file at a path, whose text as it was read is `source`.
    pub fn editor_file_at(&self, path: &Path, source: Arc<SourceText>) -> EditorFile {
        let document = self.document_at(path);
        let has_mark = document.is_some_and(Document::starts_with_mark);
        EditorFile {
            uri: document.map_or_else(|| self.root.uri_of(path), |open| open.uri.clone()),
            version: document.map(|document| document.version),
            positions: Positions::new(source, has_mark),
        }
    }

    /// A file of the content, unless it is built in.
    pub fn editor_file(&self, id: FileId) -> Option<EditorFile> {
        let file = self.content().file(id)?;
        if self.content().settings().sources.get(file.source)?.embedded {
            return None;
        }
        let source = file.text.clone().unwrap_or_else(|| Arc::new("".into()));
        Some(self.editor_file_at(&file.path, source))
    }

    pub fn locator(&self) -> Locator<'_> {
        Locator {
            view: self,
            files: BTreeMap::new(),
        }
    }
}

/// Turns spans into locations, and goes over each file's text only once for that.
pub(crate) struct Locator<'v> {
    view: &'v View,
    files: BTreeMap<FileId, Option<EditorFile>>,
}

impl Locator<'_> {
    pub fn file(&mut self, id: FileId) -> Option<&EditorFile> {
        let file = self.files.entry(id);
        file.or_insert_with(|| self.view.editor_file(id)).as_ref()
    }

    pub fn location(&mut self, span: Span) -> Option<Location> {
        Some(self.file(span.file)?.location(span))
    }
}
