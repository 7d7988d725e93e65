//! DFN syntax: lines, and the blocks that they make.

use std::borrow::Cow;

use shardwright_content::{Code, Diagnostic, FileId, Records, Span, codes};

use crate::slips::written_twice;

/// A line that holds something, without its comment and the white space around it.
#[derive(Clone, Copy)]
pub(super) struct Line<'t> {
    pub span: Span,
    pub text: &'t str,
    whole: &'t str,
}

impl<'t> Line<'t> {
    pub fn new(span: Span, whole: &'t str) -> Self {
        let mut slashes = whole
            .bytes()
            .enumerate()
            .filter(|&(_, byte)| byte == b'/')
            .map(|(at, _)| at);
        let end = slashes
            .find(|&at| whole[at..].starts_with("//"))
            .unwrap_or(whole.len());
        Line {
            span,
            text: whole[..end].trim_matches(is_blank),
            whole,
        }
    }

    /// The span of a slice of the line.
    pub fn at(&self, token: &str) -> Span {
        self.span.narrow(self.whole, token)
    }

    pub fn fault(&self, code: Code, token: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, self.at(token), message)
    }

    pub fn tag(self) -> Tag<'t> {
        let (written, value) = self
            .text
            .split_once('=')
            .unwrap_or((self.text, &self.text[self.text.len()..]));
        let written = written.trim_end_matches(is_blank);
        let mut name = Cow::Borrowed(written);
        if written.bytes().any(|byte| byte.is_ascii_uppercase()) {
            name.to_mut().make_ascii_lowercase();
        }
        if name.len() >= "colour".len() && name.contains("colour") {
            name = name.replace("colour", "color").into();
        }
        Tag {
            name,
            written,
            value: value.trim_start_matches(is_blank),
            line: self,
        }
    }
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// A line as `tag=value`.
#[derive(Clone)]
pub(super) struct Tag<'t> {
    /// In lower case, and with `colour` spelt `color`.
    pub name: Cow<'t, str>,
    pub written: &'t str,
    pub value: &'t str,
    pub line: Line<'t>,
}

impl Tag<'_> {
    /// The span of the value.
    pub fn span(&self) -> Span {
        self.line.at(if self.value.is_empty() {
            self.written
        } else {
            self.value
        })
    }
}

/// A header and the lines between its braces.
pub(super) struct Block<'t> {
    /// Without its brackets, and with single spaces between its words.
    pub header: Cow<'t, str>,
    pub span: Span,
    /// The text after the opening brace.
    pub label: &'t str,
    /// From the end of the opening brace's line.
    body: &'t str,
    /// Where `body` starts.
    body_start: Span,
}

impl<'t> Block<'t> {
    pub fn lines(&self) -> impl Iterator<Item = Line<'t>> + use<'t> {
        lines(self.body_start, self.body).filter(|line| !is_end_mark(line.text))
    }

    pub fn tags(&self) -> impl Iterator<Item = Tag<'t>> + use<'t> {
        self.lines().map(Line::tag)
    }

    /// Warns of each of the tags that have a `single` value and are written again.
    pub fn report_repeated(&self, single: &[&str], records: &mut Records) {
        let mut is_seen = vec![false; single.len()];
        for tag in self.tags() {
            if let Some(index) = single.iter().position(|name| *name == tag.name)
                && std::mem::replace(&mut is_seen[index], true)
            {
                records.report(written_twice(tag.written, tag.line.at(tag.written)));
            }
        }
    }

    /// The first comment that has a line to itself.
    pub fn first_comment(&self) -> Option<&'t str> {
        let comments = self
            .body
            .split('\n')
            .filter_map(|line| line.trim_matches(is_blank).strip_prefix("//"));
        comments
            .map(|comment| comment.trim_matches(is_blank))
            .find(|comment| !comment.is_empty())
    }

    /// The name in a header such as `LOOTLIST name`.
    pub fn named(&self, keyword: &str) -> Option<&str> {
        self.header
            .split_once(' ')
            .filter(|(first, _)| first.eq_ignore_ascii_case(keyword))
            .map(|(_, name)| name)
    }
}

fn lines(span: Span, text: &str) -> impl Iterator<Item = Line<'_>> {
    let all = crate::file::lines(span, text).map(|(span, whole)| Line::new(span, whole));
    all.filter(|line| !line.text.is_empty())
}

fn is_end_mark(text: &str) -> bool {
    text.eq_ignore_ascii_case("EOF")
}

/// The blocks of a file. Broken structure is repaired and reported.
pub(super) fn blocks<'t>(file: FileId, text: &'t str, records: &mut Records) -> Vec<Block<'t>> {
    let offset = |slice: &str| slice.as_ptr() as usize - text.as_ptr() as usize;
    let mut lines = lines(Span::file(file), text).peekable();
    let mut blocks: Vec<Block> = Vec::new();
    let (mut is_open, mut after_stray) = (false, false);
    while let Some(line) = lines.next() {
        let opening = opening(line, lines.peek().copied(), records);
        let closes = opening.is_none() && line.text.starts_with('}');
        if let Some(block) = blocks
            .last_mut()
            .filter(|_| is_open && (closes || opening.is_some()))
        {
            block.body = &block.body[..offset(line.whole) - offset(block.body)];
            if !closes {
                records.report(unclosed(block));
            }
        }
        if let Some((header, brace)) = opening {
            if brace.span != line.span {
                lines.next();
            }
            let label = brace
                .text
                .split_once('{')
                .map_or("", |(_, label)| label.trim_matches(is_blank));
            if label.ends_with('}') && label.len() > 1 {
                records.report(brace.fault(
                    codes::STRAY_TEXT,
                    label,
                    "text on the line of `{` is a label, not data",
                ));
            }
            is_open = !label.ends_with('}');
            let body = &text[offset(brace.whole) + brace.whole.len()..];
            let body = if is_open { body } else { &body[..0] };
            let span = line.at(header);
            blocks.push(Block {
                header: single_spaced(header),
                span,
                label,
                body,
                body_start: Span::file(file).narrow(text, body),
            });
            after_stray = false;
        } else if is_open {
            is_open = !closes;
        } else if !is_end_mark(line.text) && !std::mem::replace(&mut after_stray, true) {
            let message =
                "this text, and any that follows before the next header, is outside every block";
            records.report(line.fault(codes::STRAY_TEXT, line.text, message));
        }
    }
    records
        .diagnostics
        .extend(blocks.last().filter(|_| is_open).map(unclosed));
    blocks
}

/// If a line starts a block: its header, and the line that holds the brace.
fn opening<'t>(
    line: Line<'t>,
    next: Option<Line<'t>>,
    records: &mut Records,
) -> Option<(&'t str, Line<'t>)> {
    let (starts, ends) = (line.text.starts_with('['), line.text.ends_with(']'));
    if !starts && (!ends || line.text.starts_with(['{', '}'])) {
        return None;
    }
    let (written, brace, repair) = match (line.text.split_once('{'), next) {
        (_, Some(next)) if next.text.starts_with('{') => (
            line.text,
            next,
            (!starts || !ends).then_some("lacks a bracket"),
        ),
        (Some((header, _)), _) if starts => (header, line, Some("has its `{` on the same line")),
        (_, Some(next)) if starts && ends && next.text == "[" => {
            (line.text, next, Some("is followed by `[` for `{`"))
        }
        (_, Some(next)) if starts && ends && !next.text.starts_with('[') => {
            (line.text, line, Some("has no `{`"))
        }
        _ => return None,
    };
    let inner = written.trim_start_matches('[');
    let header = inner
        .split_once(']')
        .map_or(inner, |(header, _)| header)
        .trim_matches(is_blank);
    if header.is_empty() {
        return None;
    }
    if let Some(fault) = repair {
        let message =
            format!("the header `{header}` {fault}; the block is read, but UOX3 may lose it");
        let hint = format!("write `[{header}]`, and `{{` on the next line");
        records.report(
            line.fault(codes::REPAIRED, written, message)
                .with_hint(hint),
        );
    }
    Some((header, brace))
}

fn unclosed(block: &Block) -> Diagnostic {
    Diagnostic::new(
        codes::UNCLOSED_BLOCK,
        block.span,
        format!("`[{}]` has no closing brace", block.header),
    )
}

fn single_spaced(header: &str) -> Cow<'_, str> {
    if header.contains("  ")
        || header.contains(|character: char| character != ' ' && character.is_whitespace())
    {
        header
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .into()
    } else {
        header.into()
    }
}
