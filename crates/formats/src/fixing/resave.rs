//! Fixes of a file's bytes that leave its text as it is meant: its encoding and its line ends.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use shardwright_content::{FileId, SourceText, Span, TextEdit};
use shardwright_text::SpliceError;

use super::{FileChange, Fix};
use crate::syntax::xml;

/// Another way to save a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Resave {
    /// As UTF-8, from this encoding.
    AsUtf8(&'static Encoding),
    /// With CR LF for each CR CR LF.
    PlainLineEnds,
}

impl FileChange {
    /// The bytes that the file has afterwards.
    pub fn applied_to(&self, source: &SourceText) -> Result<Vec<u8>, SpliceError> {
        let bytes = source.splice(&self.edits)?;
        Ok(match self.resave {
            None => bytes,
            Some(Resave::AsUtf8(legacy)) => as_utf_8(&bytes, legacy).map_or(bytes, Into::into),
            Some(Resave::PlainLineEnds) => with_plain_line_ends(&bytes),
        })
    }
}

/// Saves a file as UTF-8, if it is known what else it is in.
pub(super) fn recode(
    file: FileId,
    source: &SourceText,
    legacy: Option<&'static Encoding>,
) -> Option<Fix> {
    let legacy = legacy.unwrap_or(source.encoding());
    if legacy == UTF_8 || !legacy.is_ascii_compatible() || !source.encoding().is_ascii_compatible()
    {
        return None;
    }
    let text = source.as_str();
    let mut edits = Vec::new();
    if let Some(label) = xml::declared_encoding(text) {
        let declared = Encoding::for_label(label.as_bytes())?;
        // The file knows better than a setting for the whole shard.
        if declared != legacy && declared != UTF_8 {
            return None;
        }
        if declared == legacy {
            let label = Span::file(file).narrow(text, label);
            edits.push(TextEdit::replace(label.range(), "utf-8"));
        }
    }
    let title = format!("Save the file as UTF-8, from {}", legacy.name());
    Some(resaved(
        Fix::new(title, file, edits),
        Resave::AsUtf8(legacy),
    ))
}

pub(super) fn plain_line_ends(file: FileId) -> Fix {
    let fix = Fix::new("Save the file with plain line ends", file, Vec::new());
    resaved(fix, Resave::PlainLineEnds)
}

fn resaved(mut fix: Fix, resave: Resave) -> Fix {
    fix.files[0].resave = Some(resave);
    fix
}

/// The text of a file in a legacy encoding; none if it has bytes which that lacks too.
fn as_utf_8(bytes: &[u8], legacy: &'static Encoding) -> Option<String> {
    let mut text = String::with_capacity(bytes.len());
    let lines = match bytes.strip_prefix("\u{FEFF}".as_bytes()) {
        Some(after_mark) => {
            text.push('\u{FEFF}');
            after_mark
        }
        None => bytes,
    };
    for line in lines.split_inclusive(|&byte| byte == b'\n') {
        text += &decoded_line(line, legacy)?;
    }
    Some(text)
}

/// A file that two editors have worked on has lines in both encodings. A line of a code page can be
/// valid UTF-8 by chance, but then reads as signs that the code page does not have.
fn decoded_line<'b>(line: &'b [u8], legacy: &'static Encoding) -> Option<Cow<'b, str>> {
    if legacy.is_single_byte()
        && let Ok(text) = str::from_utf8(line)
        && let (_, _, false) = legacy.encode(text)
    {
        return Some(text.into());
    }
    legacy.decode_without_bom_handling_and_without_replacement(line)
}

fn with_plain_line_ends(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(bytes.len());
    for &byte in bytes {
        while byte == b'\n' && plain.ends_with(b"\r\r") {
            plain.pop();
        }
        plain.push(byte);
    }
    plain
}
