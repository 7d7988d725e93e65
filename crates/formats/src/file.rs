//! A found file: what its path says, and its text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use encoding_rs::Encoding;
pub(crate) use shardwright_content::LineIndex;
use shardwright_content::{Diagnostic, FileId, Records, Span, Text, codes, limits, loose_key};

use crate::json_outline::JsonOutline;
use crate::source::Listed;
use crate::xml;

/// Turns bytes into text. A byte-order mark beats `encoding`, and what cannot be decoded becomes U+FFFD.
/// Lines may end in any mix of LF, CR LF, CR alone and the CR CR LF of a file that was converted twice.
/// In the text, each ends in LF or CR LF.
pub fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, str> {
    let text = encoding.decode(bytes).0;
    if text
        .split('\r')
        .skip(1)
        .all(|after| after.starts_with('\n'))
    {
        return text;
    }
    let lines: Vec<&str> = text
        .split('\n')
        .map(|line| line.trim_end_matches('\r'))
        .collect();
    lines.join("\n").replace('\r', "\n").into()
}

/// How much of a file is enough to tell its format, once its comments are left out.
const HEAD_BYTES: usize = 4096;

/// A file that a format may claim and read.
pub(crate) struct FoundFile {
    /// Its id. It is only valid once the file is claimed.
    pub id: FileId,
    /// Its path within its source.
    pub relative: Text,
    pub path: PathBuf,
    /// The loose keys of all the folders above it, outermost first. They reach above the source, since a source can
    /// be any part of a data folder, so trust only the folders near the file or below one whose name is known.
    pub folders: Vec<Text>,
    /// Its name without the extension, as written.
    pub stem: Text,
    /// Its extension, in lower case.
    pub extension: Text,
    bytes: Option<Arc<[u8]>>,
    encoding: &'static Encoding,
    head: OnceLock<String>,
    json_outline: OnceLock<JsonOutline>,
}

impl FoundFile {
    pub fn new(listed: &Listed, encoding: &'static Encoding) -> FoundFile {
        let folders = listed.path.parent().into_iter().flatten();
        FoundFile {
            id: Span::BUILT_IN.file,
            relative: listed.relative.clone(),
            path: listed.path.clone(),
            folders: folders
                .map(|name| loose_key(&name.to_string_lossy()))
                .collect(),
            stem: listed
                .path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            extension: listed
                .path
                .extension()
                .unwrap_or_default()
                .to_string_lossy()
                .to_ascii_lowercase()
                .into(),
            bytes: listed.bytes.clone(),
            encoding,
            head: OnceLock::new(),
            json_outline: OnceLock::new(),
        }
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

    /// Whether a folder with this loose key is above it, within its source or close enough to be meant for it.
    pub fn is_under(&self, key: &str) -> bool {
        self.folders_in_source()
            .iter()
            .chain(self.folders.iter().rev().take(3))
            .any(|folder| folder == key)
    }

    /// The loose key of the folder that it is in.
    pub fn folder(&self) -> &str {
        self.folders.last().map_or("", |folder| folder)
    }

    /// The start of its text, to recognise it by when its path does not say enough: of XML from its root element on,
    /// and of any other file without the blank lines and comments, however many there are.
    pub fn head(&self) -> &str {
        self.head.get_or_init(|| {
            let mut most = 2 * HEAD_BYTES as u64;
            loop {
                let bytes = self.load(most).unwrap_or_default();
                let head = self.head_of(&decode(&bytes, self.encoding));
                if head.len() >= HEAD_BYTES || (bytes.len() as u64) < most {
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

    /// What `find` makes of the first line that it makes anything of. The file is read past its head only if that
    /// has no such line, and is text.
    pub fn find_in_lines<T>(&self, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        let head = self.head();
        let found = head.lines().find_map(&find);
        if found.is_some() || head.len() < HEAD_BYTES || head.contains('\0') {
            return found;
        }
        let bytes = self.load(limits::FILE_BYTES).ok()?;
        decode(&bytes, self.encoding)
            .lines()
            .map(str::trim)
            .find_map(find)
    }

    /// Whether any line, without the white space around it, passes a test.
    pub fn has_line(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.find_in_lines(|line| is_wanted(line).then_some(()))
            .is_some()
    }

    /// Its keys, if it is JSON.
    pub fn json_outline(&self) -> &JsonOutline {
        self.json_outline.get_or_init(|| {
            // A file past the limit cannot be read, and its start is enough to say so of the right files.
            let bytes = self
                .load(u64::MAX)
                .or_else(|_| self.load(HEAD_BYTES as u64));
            JsonOutline::of(&decode(&bytes.unwrap_or_default(), self.encoding))
        })
    }

    /// Its bytes, or a diagnostic.
    pub fn bytes(&self, records: &mut Records) -> Option<Vec<u8>> {
        let read = self.load(u64::MAX);
        read.map_err(|cause| records.report(unreadable(self.id, &cause.to_string())))
            .ok()
    }

    /// Its text, or a diagnostic.
    pub fn text(&self, records: &mut Records) -> Option<String> {
        Some(decode(&self.bytes(records)?, self.encoding).into_owned())
    }

    /// The lines of its `text`, without their ends.
    pub fn lines<'t>(
        &self,
        text: &'t str,
    ) -> impl Iterator<Item = (Span, &'t str)> + Clone + use<'t> {
        let file = self.id;
        (1..)
            .zip(text.split('\n'))
            .map(move |(line, text)| (Span::line(file, line), text.trim_end_matches('\r')))
    }

    fn load(&self, most: u64) -> io::Result<Vec<u8>> {
        if let Some(bytes) = &self.bytes {
            return Ok(bytes[..(bytes.len() as u64).min(most) as usize].to_vec());
        }
        let file = File::open(&self.path)?;
        let size = file.metadata()?.len().min(most);
        let too_large = || {
            io::Error::other(format!(
                "it is past the limit of {} MiB",
                limits::FILE_BYTES >> 20
            ))
        };
        if size > limits::FILE_BYTES {
            return Err(too_large());
        }
        // A pipe or a device has no size, and may have no end.
        let mut bytes = Vec::with_capacity(size as usize + 1);
        file.take(most.min(limits::FILE_BYTES + 1))
            .read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limits::FILE_BYTES {
            Err(too_large())
        } else {
            Ok(bytes)
        }
    }
}

pub(crate) fn unreadable(file: FileId, cause: &str) -> Diagnostic {
    Diagnostic::new(
        codes::BAD_FILE,
        Span::file(file),
        format!("cannot read the file: {cause}"),
    )
    .with_hint("make it readable, or move it out of the source")
}

/// Reports a value that is used and had bytes that could not be decoded. In comments such bytes do no harm.
pub(crate) fn check_decoded(value: &str, span: Span, records: &mut Records) {
    if value.contains(char::REPLACEMENT_CHARACTER) {
        let message = format!("`{value}` has bytes that are not valid in the file's encoding");
        records.report(Diagnostic::new(codes::BAD_ENCODING, span, message));
    }
}
