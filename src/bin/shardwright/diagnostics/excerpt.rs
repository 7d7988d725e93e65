//! The source text at a span. Content keeps no text, so files are read again when it is wanted.

use std::collections::HashMap;
use std::fs;
use std::ops::Range;

use shardwright::content::{Content, FileId, Span, limits};
use shardwright::formats::{Encoding, Source, decode};
use shardwright::{Settings, sample};

use crate::failure::Failure;

/// A line with more bytes than these is clipped to as many around its span.
const WIDEST: usize = 120;
/// What a clipped line keeps before its span.
const LEAD_IN: usize = 40;

/// The files of some content, each read once.
pub struct Excerpts<'a> {
    content: &'a Content,
    encoding: &'static Encoding,
    lines: HashMap<FileId, Vec<String>>,
}

/// A line, or the part of a long one that has the span.
pub struct Excerpt<'a> {
    pub text: &'a str,
    /// The span's bytes in `text`.
    pub marked: Range<usize>,
    /// Whether the line starts before `text`.
    pub starts_earlier: bool,
    /// Whether it goes on after `text`.
    pub goes_on: bool,
}

impl<'a> Excerpts<'a> {
    pub fn new(content: &'a Content, settings: &Settings) -> Result<Excerpts<'a>, Failure> {
        Ok(Excerpts {
            content,
            encoding: settings.read_options()?.encoding,
            lines: HashMap::new(),
        })
    }

    /// The text at a span; none for a whole file, or one that can no longer be read.
    pub fn at(&mut self, span: Span) -> Option<Excerpt<'_>> {
        let index = (span.line as usize).checked_sub(1)?;
        let lines = self.lines.entry(span.file).or_insert_with(|| {
            let bytes = bytes_of(self.content, span.file).unwrap_or_default();
            decode(&bytes, self.encoding)
                .split('\n')
                .map(|line| line.trim_end().to_owned())
                .collect()
        });
        Some(excerpt(
            lines.get(index).filter(|line| !line.is_empty())?,
            span,
        ))
    }
}

fn bytes_of(content: &Content, id: FileId) -> Option<Vec<u8>> {
    let file = content.file(id)?;
    if content.settings().sources[file.source].embedded {
        let Source::Embedded(_, files) = sample::source() else {
            return None;
        };
        return files
            .into_iter()
            .find(|(path, _)| *path == file.relative)
            .map(|(_, bytes)| bytes.to_vec());
    }
    // A pipe cannot be read twice.
    fs::metadata(&file.path)
        .ok()
        .filter(|it| it.is_file() && it.len() <= limits::FILE_BYTES)?;
    fs::read(&file.path).ok()
}

fn excerpt(line: &str, span: Span) -> Excerpt<'_> {
    // Far along a line, columns are in bytes: counting characters there would take quadratic time.
    const COUNTED: usize = 512;
    let after = |from: usize, characters: usize| match characters {
        ..=COUNTED => line[from..]
            .char_indices()
            .nth(characters)
            .map_or(line.len(), |(at, _)| from + at),
        bytes => line.floor_char_boundary(from + bytes),
    };
    let start = match span.column {
        0 => line.len() - line.trim_start().len(),
        column => after(0, column as usize - 1),
    };
    let end = if span.length == 0 {
        line.len()
    } else {
        after(start, span.length.into())
    };
    let first = if line.len() > WIDEST {
        line.floor_char_boundary(start.saturating_sub(LEAD_IN))
    } else {
        0
    };
    let last = line.floor_char_boundary(first + WIDEST);
    Excerpt {
        text: &line[first..last],
        marked: start - first..end.min(last) - first,
        starts_earlier: first > 0,
        goes_on: last < line.len(),
    }
}
