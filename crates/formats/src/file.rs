//! A found file: what its path says, and its text.

use std::io;
use std::ops::Deref;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use shardwright_content::{Diagnostic, FileId, Records, Span, Text, codes, limits, loose_key};
use shardwright_text::{Encoding, FileStamp, SourceText, decode, read_up_to};

use crate::source::ListedFile;
use crate::syntax::json_outline::JsonOutline;
use crate::syntax::xml;

/// How much of a file is enough to tell its format, once its comments are left out.
const HEAD_BYTES: usize = 4096;

/// A file that a format may claim and read. It loads its text at most once, so it stands for the
/// file at one moment.
pub(crate) struct FoundFile {
    pub id: FileId,
    /// The index of its source.
    pub source: usize,
    /// Tells this look at the file from any other.
    pub version: u64,
    pub listed: ListedFile,
    /// The loose keys of the folders between the root of its layout and it, outermost first. The
    /// first few may lie outside its source, which can be any part of a layout.
    pub folders: Vec<Text>,
    /// Its name without the extension, as written.
    pub stem: Text,
    /// Its extension, in lower case.
    pub extension: Text,
    encoding: &'static Encoding,
    /// How it stood on disk when it was first opened.
    stamp: OnceLock<Option<FileStamp>>,
    /// Its text, or why it cannot be read.
    text: OnceLock<Result<Arc<SourceText>, String>>,
    head: OnceLock<String>,
    json_outline: OnceLock<JsonOutline>,
}

impl Deref for FoundFile {
    type Target = ListedFile;

    fn deref(&self) -> &ListedFile {
        &self.listed
    }
}

impl FoundFile {
    /// `folders_around` are those from the root of its layout to its source.
    pub fn new(
        id: FileId,
        source: usize,
        listed: ListedFile,
        folders_around: &[Text],
        encoding: &'static Encoding,
    ) -> FoundFile {
        static VERSIONS: AtomicU64 = AtomicU64::new(0);
        let mut within = listed.relative.split('/');
        within.next_back();
        let extension = listed.path.extension().unwrap_or_default();
        FoundFile {
            id,
            source,
            version: VERSIONS.fetch_add(1, Ordering::Relaxed),
            folders: folders_around
                .iter()
                .cloned()
                .chain(within.map(loose_key))
                .collect(),
            stem: listed
                .path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            extension: extension.to_string_lossy().to_ascii_lowercase().into(),
            listed,
            encoding,
            stamp: OnceLock::new(),
            text: OnceLock::new(),
            head: OnceLock::new(),
            json_outline: OnceLock::new(),
        }
    }

    /// A new look at the same file, on disk or with this unsaved text.
    pub fn afresh(&self, bytes: Option<Arc<[u8]>>) -> FoundFile {
        let around = &self.folders[..self.folders.len() - self.folders_in_source().len()];
        let listed = ListedFile {
            bytes,
            ..self.listed.clone()
        };
        FoundFile::new(self.id, self.source, listed, around, self.encoding)
    }

    /// This file as if it had another name.
    pub fn renamed(&self, name: &str) -> FoundFile {
        // What the other reads of it must not go stale unnoticed.
        self.stamp();
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        FoundFile {
            stem: stem.into(),
            extension: extension.to_ascii_lowercase().into(),
            ..self.afresh(self.bytes.clone())
        }
    }

    /// Whether a new listing gave this file as it was: under its number, and in its layout.
    pub fn is_listed_as(&self, other: &FoundFile) -> bool {
        self.id == other.id && self.listed == other.listed && self.folders == other.folders
    }

    /// Whether it, or what it is a link to, is a path or lies under it.
    pub fn lies_at_or_under(&self, path: &Path) -> bool {
        // Comparing bytes first is many times faster than taking each path apart.
        let prefix = path.as_os_str().as_encoded_bytes();
        let mut own_paths = std::iter::once(&self.path).chain(&self.target);
        own_paths.any(|own| {
            own.as_os_str().as_encoded_bytes().starts_with(prefix) && own.starts_with(path)
        })
    }

    /// Whether something was read of it that may no longer be true.
    pub fn has_changed_on_disk(&self) -> bool {
        self.stamp
            .get()
            .is_some_and(|stamp| *stamp != FileStamp::of(&self.path))
    }

    /// Whether it has this stem and extension, in any case.
    pub fn is_named(&self, stem: &str, extension: &str) -> bool {
        self.extension == extension && self.stem.eq_ignore_ascii_case(stem)
    }

    /// The folders between the file and the nearest one above it whose loose key is `key`.
    pub fn folders_below(&self, key: &str) -> Option<&[Text]> {
        self.folders
            .iter()
            .rposition(|folder| folder == key)
            .map(|index| &self.folders[index + 1..])
    }

    /// The folders between its source and the file.
    pub fn folders_in_source(&self) -> &[Text] {
        &self.folders[self
            .folders
            .len()
            .saturating_sub(self.relative.matches('/').count())..]
    }

    /// Whether it lies under a folder with this loose key.
    pub fn is_under(&self, key: &str) -> bool {
        self.folders.iter().any(|folder| folder == key)
    }

    /// The loose key of the folder that it is in.
    pub fn folder(&self) -> &str {
        self.folders.last().map_or("", |folder| folder)
    }

    /// The start of its text, to recognise it by when its path does not say enough: of XML from its
    /// root element on, and of any other file without the blank lines and comments, however many
    /// there are.
    pub fn head(&self) -> &str {
        self.head.get_or_init(|| {
            let mut most = 2 * HEAD_BYTES as u64;
            loop {
                let bytes = self.load_start(most).unwrap_or_default();
                let head = self.head_of(&decode(&bytes, self.encoding()));
                if head.len() >= HEAD_BYTES
                    || (bytes.len() as u64) < most
                    || most > limits::FILE_BYTES
                {
                    return head;
                }
                most *= 16;
            }
        })
    }

    fn head_of(&self, text: &str) -> String {
        if self.extension == "xml" {
            let root = xml::after_prolog(text).unwrap_or_default();
            return root[..root.ceil_char_boundary(HEAD_BYTES)].to_owned();
        }
        let mut head = String::new();
        for line in text.lines().map(str::trim) {
            if head.len() >= HEAD_BYTES {
                break;
            }
            if !line.is_empty() && !line.starts_with('#') && !line.starts_with("//") {
                head.extend([&line[..line.ceil_char_boundary(HEAD_BYTES)], "\n"]);
            }
        }
        head
    }

    /// What `find` makes of the first line that it makes anything of. The file is read past its
    /// head only if that has no such line, and is text.
    pub fn find_in_lines<T>(&self, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        let head = self.head();
        let found = head.lines().find_map(&find);
        if found.is_some() || head.len() < HEAD_BYTES || head.contains('\0') {
            return found;
        }
        let text = self.load().as_ref().ok()?;
        text.as_str().lines().map(str::trim).find_map(find)
    }

    /// Whether any line, without the white space around it, passes a test.
    pub fn has_line(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.find_in_lines(|line| is_wanted(line).then_some(()))
            .is_some()
    }

    /// Its keys, if it is JSON.
    pub fn json_outline(&self) -> &JsonOutline {
        self.json_outline.get_or_init(|| match self.load() {
            Ok(text) => JsonOutline::of(text.as_str()),
            // A file past the limit cannot be read, and its start is enough to say so of the right
            // files.
            Err(_) => JsonOutline::of(self.head()),
        })
    }

    /// Its text, or a diagnostic.
    pub fn source_text(&self, records: &mut Records) -> Option<&Arc<SourceText>> {
        let loaded = self.load().as_ref();
        loaded
            .inspect_err(|cause| records.report(unreadable(self.id, cause)))
            .ok()
    }

    /// As [`FoundFile::source_text`].
    pub fn text(&self, records: &mut Records) -> Option<&str> {
        self.source_text(records).map(|text| text.as_str())
    }

    /// Whether it can be opened and is within the limit.
    pub fn is_readable(&self) -> bool {
        self.load().is_ok()
    }

    /// Its text, if anything has asked for it.
    pub fn loaded_text(&self) -> Option<Arc<SourceText>> {
        self.text.get()?.as_ref().ok().cloned()
    }

    /// Frees its text.
    pub fn drop_text(&mut self) {
        self.text.take();
    }

    /// The lines of its `text`, without their ends.
    pub fn lines<'t>(
        &self,
        text: &'t str,
    ) -> impl Iterator<Item = (Span, &'t str)> + Clone + use<'t> {
        lines(Span::new(self.id, 0..text.len()), text)
    }

    /// An editor has decoded its unsaved text already. The draft of a fix has the file's own bytes.
    fn encoding(&self) -> &'static Encoding {
        let unsaved = self.bytes.as_ref().filter(|_| !self.is_embedded);
        if unsaved.is_some_and(|bytes| str::from_utf8(bytes).is_ok()) {
            encoding_rs::UTF_8
        } else {
            self.encoding
        }
    }

    fn load(&self) -> &Result<Arc<SourceText>, String> {
        self.text.get_or_init(|| {
            let too_large = || format!("it is past the limit of {} MiB", limits::FILE_BYTES >> 20);
            if self.bytes.is_none()
                && self
                    .stamp()
                    .is_some_and(|stamp| stamp.length() > limits::FILE_BYTES)
            {
                return Err(too_large());
            }
            // A pipe or a device has no size, and may have no end.
            let bytes = self
                .load_start(limits::FILE_BYTES + 1)
                .map_err(|cause| cause.to_string())?;
            if bytes.len() as u64 > limits::FILE_BYTES {
                return Err(too_large());
            }
            let encoding = self.encoding_of(&bytes);
            Ok(Arc::new(SourceText::new(bytes, encoding)))
        })
    }

    /// Old shards have files in a code page beside files in UTF-8. Text in a code page is all but
    /// never valid UTF-8 as well, so the one that is named is only for the files that are not.
    fn encoding_of(&self, bytes: &[u8]) -> &'static Encoding {
        let named = self.encoding();
        if named.is_single_byte() && !bytes.is_ascii() && str::from_utf8(bytes).is_ok() {
            encoding_rs::UTF_8
        } else {
            named
        }
    }

    fn load_start(&self, most: u64) -> io::Result<Vec<u8>> {
        if let Some(bytes) = &self.bytes {
            return Ok(bytes[..(bytes.len() as u64).min(most) as usize].to_vec());
        }
        let expected = self.stamp().map_or(0, FileStamp::length);
        read_up_to(&self.path, most, expected)
    }

    /// It is taken before the first read, so a write in between shows as a change.
    fn stamp(&self) -> Option<&FileStamp> {
        self.stamp
            .get_or_init(|| FileStamp::of(&self.path))
            .as_ref()
    }
}

/// The lines of `text`, which starts where `span` does, without their ends.
pub(crate) fn lines(span: Span, text: &str) -> impl Iterator<Item = (Span, &str)> + Clone {
    let lines = text.split('\n').map(|line| line.trim_end_matches('\r'));
    lines.map(move |line| (span.narrow(text, line), line))
}

pub(crate) fn unreadable(file: FileId, cause: &str) -> Diagnostic {
    Diagnostic::new(
        codes::BAD_FILE,
        Span::file(file),
        format!("cannot read the file: {cause}"),
    )
    .with_hint("make it readable, or move it out of the source")
}

/// Reports a value that is used and had bytes that could not be decoded. In comments such bytes do
/// no harm.
pub(crate) fn check_decoded(value: &str, span: Span, records: &mut Records) {
    if value.contains(char::REPLACEMENT_CHARACTER) {
        // Its cause is added when the text is removed, in `reading/garbled.rs`.
        let message = "this text is garbled";
        records.report(Diagnostic::new(codes::BAD_ENCODING, span, message));
    }
}
