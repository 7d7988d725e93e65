//! A file that the editor has open.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Uri};
use shardwright_content::{Kind, SourceText, Text, limits};
use shardwright_formats::{Grammar, ReadOptions};
use shardwright_text::{read_up_to, resolve_path};

use crate::positions::{Positions, offset_in};

const MARK: &str = "\u{FEFF}";

pub(crate) struct Document {
    pub uri: Uri,
    pub version: i32,
    pub path: PathBuf,
    /// Where that path leads.
    resolved: PathBuf,
    /// Exactly as the editor has it.
    text: String,
    /// Whether the saved file starts with a byte-order mark. Editors hide it and keep it, and some
    /// servers mind it.
    is_saved_with_mark: bool,
    positions: OnceCell<Positions>,
    /// That of the last text which a format recognised. A half-typed file may look like nothing.
    pub grammar: Option<Grammar>,
    /// What it defined when it could last be read, for the same reason.
    pub names: Vec<(Kind, Text)>,
}

impl Document {
    pub fn new(item: TextDocumentItem, path: PathBuf) -> Document {
        Document {
            uri: item.uri,
            version: item.version,
            resolved: resolve_path(&path),
            path,
            text: item.text,
            is_saved_with_mark: false,
            positions: OnceCell::new(),
            grammar: None,
            names: Vec::new(),
        }
    }

    /// Whether it is the file that the sources know by a path.
    pub fn is_at(&self, path: &Path) -> bool {
        // Comparing the names first is many times faster than taking each path apart.
        [&self.path, &self.resolved]
            .iter()
            .any(|own| own.as_os_str().len() == path.as_os_str().len() && own.as_path() == path)
    }

    pub fn change(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        for change in changes {
            match change.range {
                Some(range) => {
                    let start = offset_in(&self.text, range.start);
                    let end = offset_in(&self.text, range.end);
                    self.text
                        .replace_range(start.min(end)..start.max(end), &change.text);
                }
                None => self.text = change.text,
            }
        }
        self.version = version;
        self.positions.take();
    }

    /// Whether the editor counts a byte-order mark among its characters. Most do not.
    pub fn starts_with_mark(&self) -> bool {
        self.text.starts_with(MARK)
    }

    pub fn positions(&self) -> &Positions {
        self.positions.get_or_init(|| {
            let source = SourceText::from(self.text.as_str());
            Positions::new(source.into(), self.starts_with_mark())
        })
    }

    /// The bytes that saving it would give, as far as that can be known.
    pub fn bytes(&self) -> Arc<[u8]> {
        if self.is_saved_with_mark && !self.starts_with_mark() {
            [MARK, &self.text].concat().into_bytes().into()
        } else {
            self.text.as_bytes().into()
        }
    }

    /// As [`Document::bytes`], after a look at the saved file. If that has this very text, its own
    /// bytes are given, so that what is wrong with its encoding is still reported.
    pub fn bytes_beside_saved(&mut self) -> Arc<[u8]> {
        let mut saved = Vec::new();
        if self.path.is_file() {
            let expected = self.text.len() as u64;
            saved = read_up_to(&self.path, limits::FILE_BYTES, expected).unwrap_or_default();
        }
        self.is_saved_with_mark = saved.starts_with(MARK.as_bytes());
        let saved = SourceText::new(saved, ReadOptions::default().encoding);
        if saved.as_str() == self.positions().text() {
            saved.bytes().into()
        } else {
            self.bytes()
        }
    }
}
