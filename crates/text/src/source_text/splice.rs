//! Putting edits of a text into the file's own bytes.
//!
//! Decoding loses things: which line end a line had, and the bytes that were not valid. So the text
//! is never encoded again. Each edit's offsets are traced back to the bytes, and only its
//! replacement is encoded.

use std::ops::Range;

use encoding_rs::{DecoderResult, Encoding, UTF_16BE, UTF_16LE};

use super::{SourceText, has_plain_line_ends, split_line_end};

/// The replacement of one stretch of a text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TextEdit {
    /// What goes. An empty range inserts.
    pub range: Range<usize>,
    /// What comes. Its line ends become those of the file.
    pub replacement: String,
}

impl TextEdit {
    /// Puts `replacement` in the place of `range`.
    pub fn replace(range: Range<usize>, replacement: impl Into<String>) -> TextEdit {
        TextEdit {
            range,
            replacement: replacement.into(),
        }
    }

    /// Puts `text` at `offset`.
    pub fn insert(offset: usize, text: impl Into<String>) -> TextEdit {
        TextEdit::replace(offset..offset, text)
    }

    /// Takes `range` out.
    pub fn delete(range: Range<usize>) -> TextEdit {
        TextEdit::replace(range, "")
    }
}

/// Why edits cannot be made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SpliceError {
    /// A range is not within the text, or two ranges overlap.
    #[error("the edits overlap, or lie outside the text")]
    BadRange,
    /// The file's encoding has no such characters.
    #[error("`{text}` cannot be written in the file's encoding, {encoding}")]
    Unwritable {
        /// The replacement.
        text: String,
        /// The name of the encoding.
        encoding: &'static str,
    },
}

impl SourceText {
    /// The file's bytes with these edits, and with every other byte as it was. Insertions at one
    /// offset keep their order.
    pub fn splice(&self, edits: &[TextEdit]) -> Result<Vec<u8>, SpliceError> {
        let mut edits: Vec<&TextEdit> = edits.iter().collect();
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let ends = edits
            .iter()
            .flat_map(|edit| [edit.range.start, edit.range.end]);
        let mut offsets: Vec<usize> = ends.collect();
        if !offsets.is_sorted()
            || !offsets
                .iter()
                .all(|&offset| self.text.is_char_boundary(offset))
        {
            return Err(SpliceError::BadRange);
        }

        let bytes = self.bytes();
        let (decoded, ..) = self.encoding.decode(&bytes);
        if !has_plain_line_ends(&decoded) {
            restore_line_ends(&mut offsets, &decoded);
        }
        // The search is as long as the line, which in some files is all of them.
        let line_end = |(edit, range): (&&TextEdit, &[usize])| match edit.replacement.contains('\n')
        {
            true => line_end_near(&decoded, range[0]),
            false => "",
        };
        let line_ends: Vec<&str> = edits.iter().zip(offsets.chunks(2)).map(line_end).collect();
        trace_to_bytes(&mut offsets, &bytes, self.encoding);

        let mut spliced = Vec::with_capacity(bytes.len());
        let mut copied = 0;
        for ((edit, range), line_end) in edits.iter().zip(offsets.chunks(2)).zip(line_ends) {
            spliced.extend(&bytes[copied..range[0]]);
            let replacement = edit
                .replacement
                .replace("\r\n", "\n")
                .replace('\n', line_end);
            spliced.extend(encode(&replacement, self.encoding)?);
            copied = range[1];
        }
        spliced.extend(&bytes[copied..]);
        Ok(spliced)
    }
}

/// Turns sorted offsets in the text into offsets in what was decoded, which still has every CR.
///
/// The text lacks just the CRs that stand before an LF. An offset at the end of
/// a line stays before them.
fn restore_line_ends(offsets: &mut [usize], decoded: &str) {
    let mut lines = decoded.split_inclusive('\n').map(split_line_end).peekable();
    // Where the current line starts in the text, and how many CRs were dropped before it.
    let mut line_start = 0;
    let mut dropped = 0;
    for offset in offsets {
        while let Some((content, end)) = lines.peek() {
            let kept = content.len();
            if *offset <= line_start + kept {
                break;
            }
            line_start += kept + 1;
            dropped += end.len().saturating_sub(1);
            lines.next();
        }
        *offset += dropped;
    }
}

/// The line end before an offset, else the first after it. A file can mix them, and then a new
/// line takes after its neighbour: an LF put behind a lone CR would fuse with it.
fn line_end_near(decoded: &str, offset: usize) -> &str {
    const LINE_ENDS: [char; 2] = ['\r', '\n'];
    let before = decoded[..offset].rfind(LINE_ENDS);
    let Some(found) = before.or_else(|| decoded.find(LINE_ENDS)) else {
        return "\n";
    };
    let from_found = decoded[found..].trim_start_matches('\r');
    if !from_found.starts_with('\n') {
        return "\r";
    }
    let line_feed = decoded.len() - from_found.len();
    &decoded[decoded[..line_feed].trim_end_matches('\r').len()..=line_feed]
}

/// Turns sorted offsets in what `bytes` decode to into offsets in `bytes`.
fn trace_to_bytes(offsets: &mut [usize], bytes: &[u8], encoding: &'static Encoding) {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut read = Encoding::for_bom(bytes).map_or(0, |(_, mark_length)| mark_length);
    let mut written = 0;
    let mut scratch = [0; 16];
    for offset in offsets {
        // One byte at a time, so that it stops right behind the character that ends at the offset.
        while written < *offset {
            let next = bytes.get(read..=read).unwrap_or_default();
            let (result, consumed, produced) =
                decoder.decode_to_utf8_without_replacement(next, &mut scratch, next.is_empty());
            read += consumed;
            written += produced;
            if let DecoderResult::Malformed(_, extra) = result {
                written += char::REPLACEMENT_CHARACTER.len_utf8();
                // It may have had to read on to see that the sequence was invalid.
                read -= usize::from(extra);
                decoder = encoding.new_decoder_without_bom_handling();
            }
        }
        *offset = read;
    }
}

fn encode(text: &str, encoding: &'static Encoding) -> Result<Vec<u8>, SpliceError> {
    // encoding_rs follows the web's standard, in which UTF-16 is only ever read.
    if encoding == UTF_16LE {
        return Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    if encoding == UTF_16BE {
        return Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    let (bytes, _, has_unmappable) = encoding.encode(text);
    if has_unmappable {
        return Err(SpliceError::Unwritable {
            text: text.to_owned(),
            encoding: encoding.name(),
        });
    }
    Ok(bytes.into_owned())
}
