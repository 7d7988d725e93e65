//! The blocks of a DFN file: a header in brackets, and lines between braces.

use std::hash::Hasher;

use rustc_hash::FxHasher;
use shardwright_content::{Cure, Diagnostic, FileId, Records, Severity, Span, Text, codes};

use super::line::{Line, Tag, is_blank, lines};
use super::verdicts;
use crate::slips::written_twice;

/// Most blocks have no more lines than this.
const USUAL_LINES: usize = 16;

const SWALLOWS_NEXT: &str = "UOX3 takes the next block for a part of it";

/// What a block is called, and where it is.
#[derive(Clone)]
pub(super) struct Header {
    /// Without its brackets, and with single spaces between its words.
    pub text: Text,
    /// Where `text` is written. Diagnostics about the block as a whole point here.
    pub span: Span,
    /// The whole block, from its opening bracket through its closing brace. A block that is not
    /// closed ends with its last line.
    pub extent: Span,
}

impl Header {
    /// The name in a header such as `LOOTLIST name`.
    pub fn name_after(&self, keyword: &str) -> Option<&str> {
        let (first_word, name) = self.text.split_at_checked(keyword.len())?;
        name.strip_prefix(' ')
            .filter(|_| first_word.eq_ignore_ascii_case(keyword))
    }

    pub fn first_word(&self) -> &str {
        self.text.split(' ').next().unwrap_or_default()
    }
}

/// A header and the lines between its braces.
pub(super) struct Block<'t> {
    pub header: Header,
    /// The text after the opening brace.
    pub label: &'t str,
    /// Those that hold something.
    lines: Vec<Line<'t>>,
    /// From the end of the opening brace's line to the start of the line that ends the block.
    body: Span,
    file_text: &'t str,
}

impl<'t> Block<'t> {
    pub fn lines(&self) -> impl Iterator<Item = Line<'t>> {
        self.lines.iter().copied()
    }

    pub fn tags(&self) -> impl Iterator<Item = Tag<'t>> {
        self.lines().map(Line::tag)
    }

    /// Whether it ends with its brace.
    pub fn is_closed(&self) -> bool {
        self.file_text[self.header.extent.range()].ends_with('}')
    }

    /// Warns where one of these tags, which have a single value, is written again.
    pub fn report_repeated(&self, names: &[&str], records: &mut Records) {
        let mut is_seen = vec![false; names.len()];
        for line in self.lines() {
            let (written, _) = line.name_and_value();
            let is_written = |name: &&str| name.eq_ignore_ascii_case(written);
            let Some(index) = names.iter().position(is_written) else {
                continue;
            };
            if is_seen[index] {
                records.report(written_twice(written, line.span_of(written)));
            }
            is_seen[index] = true;
        }
    }

    /// Equal for blocks whose lines differ only in case, spacing and comments.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FxHasher::default();
        for line in &self.lines {
            for byte in line.text.bytes().filter(|byte| !byte.is_ascii_whitespace()) {
                hasher.write_u8(byte.to_ascii_lowercase());
            }
        }
        hasher.finish()
    }

    /// The first comment that has a line to itself.
    pub fn first_comment(&self) -> Option<&'t str> {
        self.file_text[self.body.range()]
            .split('\n')
            .filter_map(|line| line.trim_matches(is_blank).strip_prefix("//"))
            .map(|comment| comment.trim_matches(is_blank))
            .find(|comment| !comment.is_empty())
    }

    /// Ends the block at its closing brace, which starts `line`.
    fn closed_by(mut self, line: Line) -> Self {
        self.body.end = line.span.start;
        self.header.extent.end = line.span_of(&line.text[..1]).end;
        self
    }

    /// Ends a block that lacks its closing brace.
    fn cut_off_at(mut self, offset: u32, records: &mut Records) -> Self {
        self.body.end = offset;
        if let Some(last) = self.lines.last() {
            self.header.extent.end = last.span.end;
        }
        let message = format!("`[{}]` has no closing brace", self.header.text);
        // A comment after the last line stays with it.
        let last_line = self
            .lines
            .last()
            .map_or(self.body.before(), |last| last.span);
        let brace = Cure::replace("Close the block", last_line.after(), "\n}");
        let unclosed = |message| {
            Diagnostic::new(codes::UNCLOSED_BLOCK, self.header.span, message)
                .with_remedy(brace.surely())
        };
        if offset as usize == self.file_text.len() {
            records.report(unclosed(message).with_severity(Severity::Note));
        } else {
            verdicts::report_lost(unclosed(format!("{message}, so {SWALLOWS_NEXT}")), records);
        }
        self
    }
}

fn is_end_of_file_mark(line: &Line) -> bool {
    line.text.eq_ignore_ascii_case("EOF")
}

/// The blocks of a file. Broken structure is repaired and reported.
pub(super) fn blocks<'t>(file: FileId, text: &'t str, records: &mut Records) -> Vec<Block<'t>> {
    let mut lines = lines(Span::file(file), text).peekable();
    let mut blocks = Vec::new();
    let mut open: Option<Block> = None;
    let mut is_stray_text_reported = false;
    while let Some(line) = lines.next() {
        if let Some(opening) = Opening::at(line, lines.peek().copied(), records) {
            if let Some(unclosed) = open.take() {
                blocks.push(unclosed.cut_off_at(line.span.start, records));
            }
            if opening.brace_line.span != line.span {
                lines.next();
            }
            let block = opening.start_block(text, records);
            if block.label.ends_with('}') {
                if lines.peek().is_some_and(|next| next.text.starts_with('[')) {
                    let message =
                        format!("a `}}` on the line of `{{` ends nothing, so {SWALLOWS_NEXT}");
                    let brace_line = opening.brace_line;
                    let refusal =
                        brace_line.diagnostic(codes::SERVER_REFUSES, block.label, message);
                    let brace = brace_line.span_of(&block.label[block.label.len() - 1..]);
                    let cure = Cure::replace("Give the `}` a line of its own", brace, "\n}");
                    let refusal = refusal.with_remedy(cure.sure_if(block.label == "}"));
                    verdicts::refuse(refusal.with_hint("give the `}` a line of its own"), records);
                }
                blocks.push(block);
            } else {
                open = Some(block);
            }
            is_stray_text_reported = false;
        } else if is_end_of_file_mark(&line) {
            continue;
        } else if let Some(block) = open.take_if(|_| line.text.starts_with('}')) {
            blocks.push(block.closed_by(line));
        } else if let Some(block) = &mut open {
            block.lines.push(line);
        } else if !is_stray_text_reported {
            let message =
                "this text, and any that follows before the next header, is outside every block";
            // A tag has lost its block. Anything else is most likely a comment without its `//`.
            let severity = if line.text.contains('=') {
                Severity::Warning
            } else {
                Severity::Note
            };
            let stray = line.diagnostic(codes::STRAY_TEXT, line.text, message);
            records.report(stray.with_severity(severity));
            is_stray_text_reported = true;
        }
    }
    if let Some(unclosed) = open {
        blocks.push(unclosed.cut_off_at(text.len() as u32, records));
    }
    blocks
}

/// The one or two lines that start a block.
struct Opening<'t> {
    header_line: Line<'t>,
    /// What stands between the brackets.
    header: &'t str,
    /// The line with the `{`. Without one it is the header's line.
    brace_line: Line<'t>,
}

impl<'t> Opening<'t> {
    /// The opening that `line` starts, if any. One that needs repair is reported.
    fn at(line: Line<'t>, next: Option<Line<'t>>, records: &mut Records) -> Option<Self> {
        let has_left_bracket = line.text.starts_with('[');
        let has_right_bracket = line.text.ends_with(']') && !line.text.starts_with(['{', '}']);
        if !has_left_bracket && !has_right_bracket {
            return None;
        }
        let has_both = has_left_bracket && has_right_bracket;

        let mut written = line.text;
        let (brace_line, mistake) = match (line.text.split_once('{'), next) {
            (_, Some(next)) if next.text.starts_with('{') => {
                (next, (!has_both).then_some("lacks a bracket"))
            }
            (Some((before_brace, _)), _) if has_left_bracket => {
                written = before_brace;
                (line, Some("has its `{` on the same line"))
            }
            (_, Some(next)) if has_both && next.text == "[" => {
                (next, Some("is followed by `[` for `{`"))
            }
            (_, Some(next)) if has_both && !next.text.starts_with('[') => {
                (line, Some("has no `{`"))
            }
            _ => return None,
        };

        let header = between_brackets(written)?;
        let opening = Opening {
            header_line: line,
            header,
            brace_line,
        };
        if let Some(mistake) = mistake {
            let message = format!("the header `{header}` {mistake}, so UOX3 loses the block");
            let hint = format!("write `[{header}]`, and `{{` on the next line");
            let diagnostic = line.diagnostic(codes::REPAIRED, written, message);
            let diagnostic = diagnostic.with_remedy(opening.plainly(written).surely());
            verdicts::report_lost(diagnostic.with_hint(hint), records);
        } else if line.has_byte_order_mark() {
            let mark = Span {
                end: line.span_of(line.text).start,
                ..line.span
            };
            let removal = Cure::replace("Remove the byte-order mark", mark, "");
            verdicts::refuse(
                behind_byte_order_mark(line.span_of(header), removal),
                records,
            );
        }
        Some(opening)
    }

    /// Writes the header in its brackets, and `{` at the start of the next line. `written` is the
    /// header with the brackets that it has.
    fn plainly(&self, written: &str) -> Cure {
        let line = self.header_line;
        let mut header = format!("[{}]", self.header);
        let mut parts = Vec::new();
        if self.brace_line.text == "[" {
            parts.push((self.brace_line.span_of(self.brace_line.text), "{".into()));
        } else if written != line.text {
            header.push('\n');
        } else if self.brace_line.span == line.span {
            parts.push((line.span.after(), "\n{".into()));
        }
        parts.insert(0, (line.span_of(written), header.into()));
        let title = format!("Write `[{}]`, and `{{` on the next line", self.header).into();
        Cure::Rewrite { title, parts }
    }

    /// The block, as yet without any lines.
    fn start_block(&self, file_text: &'t str, records: &mut Records) -> Block<'t> {
        let Opening {
            header_line,
            brace_line,
            ..
        } = self;
        let label = match brace_line.text.split_once('{') {
            Some((_, label)) => label.trim_matches(is_blank),
            None => "",
        };
        if label.ends_with('}') && label != "}" {
            let message = "text on the line of `{` is a label, not data";
            records.report(brace_line.diagnostic(codes::STRAY_TEXT, label, message));
        }
        let start = header_line.span_of(header_line.text);
        Block {
            header: Header {
                text: single_spaced(self.header),
                span: header_line.span_of(self.header),
                extent: start.to(brace_line.span_of(brace_line.text)),
            },
            label,
            lines: Vec::with_capacity(USUAL_LINES),
            body: Span {
                start: brace_line.span.end,
                ..brace_line.span
            },
            file_text,
        }
    }
}

/// The error for a header whose line starts with a byte-order mark.
pub(super) fn behind_byte_order_mark(header: Span, cure: Cure) -> Diagnostic {
    let message = "a byte-order mark stands before this header, so UOX3 loses the block";
    Diagnostic::new(codes::SERVER_REFUSES, header, message)
        .with_hint("save the file as UTF-8 without BOM, or put a comment line above the header")
        .with_remedy(cure.surely())
}

/// What a header says, unless that is nothing. Either bracket may be missing.
fn between_brackets(written: &str) -> Option<&str> {
    let inner = written.trim_start_matches('[');
    let header = inner.split_once(']').map_or(inner, |(header, _)| header);
    Some(header.trim_matches(is_blank)).filter(|header| !header.is_empty())
}

fn single_spaced(header: &str) -> Text {
    let is_other_space = |character: char| character != ' ' && character.is_whitespace();
    if !header.contains("  ") && !header.contains(is_other_space) {
        return header.into();
    }
    let words: Vec<&str> = header.split_whitespace().collect();
    words.join(" ").into()
}
