//! The framing that both tables share: `<0>`, one `<key arguments>` a line, `<@@@ END @@@>`.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use shardwright_content::{Code, Diagnostic, Records, Span, codes};

/// Objects from 100,000 up are offsets to a template's number, so the number stays below that.
pub(super) const NUMBERS: u32 = 100_000;

/// A template or a list of names.
pub(super) struct Block<'t> {
    pub number: u32,
    pub span: Span,
    /// Its first comment.
    pub label: Option<String>,
    pub elements: Vec<Element<'t>>,
}

/// One `<key arguments>`.
pub(super) struct Element<'t> {
    pub span: Span,
    pub line: &'t str,
    pub key: &'t str,
    pub arguments: &'t str,
}

impl Element<'_> {
    pub fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }

    /// A diagnostic at a token of the line.
    pub fn fault(&self, code: Code, token: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, self.span.narrow(self.line, token), message)
    }
}

/// Reads the blocks of a file, whose kind messages call `noun`. Of two with one number the first counts.
pub(super) fn read<'t>(
    lines: impl Iterator<Item = (Span, &'t str)>,
    noun: &str,
    records: &mut Records,
) -> Vec<Block<'t>> {
    let mut blocks = Vec::new();
    let mut starts: FxHashMap<u32, Span> = FxHashMap::default();
    // The block being read, and whether it counts.
    let mut open: Option<(Block, bool)> = None;
    let mut close = |open: Option<(Block<'t>, bool)>, has_end: bool, records: &mut Records| {
        let Some((block, true)) = open else { return };
        if !has_end {
            let fault = Diagnostic::new(
                codes::UNCLOSED_BLOCK,
                block.span,
                format!("{noun} {} has no END", block.number),
            );
            records.report(fault.with_hint("end it with `<@@@ END @@@>`"));
        }
        blocks.push(block);
    };
    for (span, line) in lines {
        let text = line.trim();
        if let Some(comment) = text.strip_prefix('#') {
            if let Some((
                Block {
                    label: label @ None,
                    ..
                },
                _,
            )) = &mut open
            {
                *label = Some(comment.split_whitespace().collect::<Vec<_>>().join(" "))
                    .filter(|it| !it.is_empty());
            }
            continue;
        }
        let Some(element) = element(span, line, records) else {
            continue;
        };
        if element.arguments.is_empty()
            && element
                .key
                .trim_start_matches('-')
                .bytes()
                .all(|it| it.is_ascii_digit())
        {
            close(open.take(), false, records);
            let number =
                claim_number(&element, noun, &mut starts).map_err(|fault| records.report(*fault));
            let block = Block {
                number: number.unwrap_or(0),
                span,
                label: None,
                elements: Vec::new(),
            };
            open = Some((block, number.is_ok()));
        } else if is_end(&element) {
            if open.is_none() {
                records.report(Diagnostic::new(
                    codes::STRAY_TEXT,
                    span,
                    format!("this END closes no {noun}"),
                ));
            }
            close(open.take(), true, records);
        } else if let Some((block, _)) = &mut open {
            block.elements.push(element);
        } else {
            let fault = Diagnostic::new(
                codes::BAD_LINE,
                span,
                format!("`{}` is outside any {noun}", element.key),
            );
            records
                .report(fault.with_hint(format!("a {noun} starts with its number, as in `<12>`")));
        }
    }
    close(open, false, records);
    blocks
}

fn claim_number(
    header: &Element,
    noun: &str,
    starts: &mut FxHashMap<u32, Span>,
) -> Result<u32, Box<Diagnostic>> {
    let Some(number) = header.key.parse().ok().filter(|&number| number < NUMBERS) else {
        let message = format!(
            "a {noun}'s number is from 0 to {}, so this one is left out",
            NUMBERS - 1
        );
        return Err(Diagnostic::new(codes::BAD_LINE, header.span, message).into());
    };
    match starts.entry(number) {
        Entry::Vacant(free) => free.insert(header.span),
        Entry::Occupied(first) => {
            let message = format!("{noun} {number} is defined twice");
            let fault = Diagnostic::new(codes::DUPLICATE_DEFINITION, header.span, message);
            return Err(fault
                .with_related(*first.get(), "this definition counts")
                .into());
        }
    };
    Ok(number)
}

fn is_end(element: &Element) -> bool {
    let letters = || {
        element
            .key
            .chars()
            .chain(element.arguments.chars())
            .filter(|&c| c != '@' && !c.is_whitespace())
    };
    element.key.starts_with('@') && letters().map(|c| c.to_ascii_lowercase()).eq("end".chars())
}

fn element<'t>(span: Span, line: &'t str, records: &mut Records) -> Option<Element<'t>> {
    let text = Some(line.trim()).filter(|text| !text.is_empty())?;
    let inner = text.trim_start_matches('<');
    let mut is_quoted = false;
    let end = inner.bytes().position(|byte| {
        is_quoted ^= byte == b'"';
        byte == b'>' && !is_quoted
    });
    let end = end.or_else(|| inner.rfind('>'));
    let (body, after) = inner.split_at(end.unwrap_or(inner.len()));
    let (key, arguments) = body
        .trim()
        .split_once(char::is_whitespace)
        .unwrap_or((body.trim(), ""));
    if inner.len() == text.len() || key.is_empty() {
        records.report(Diagnostic::new(
            codes::BAD_LINE,
            span,
            "expected `<key value>`, or `#` for a comment",
        ));
        return None;
    }
    let element = Element {
        span,
        line,
        key,
        arguments: arguments.trim_start(),
    };
    let after = after.trim_start_matches('>').trim_start();
    if end.is_none() {
        records.report(Diagnostic::new(
            codes::REPAIRED,
            span,
            "the element has no `>`, and ends with its line",
        ));
    } else if is_quoted {
        records.report(Diagnostic::new(
            codes::REPAIRED,
            span,
            "the quote is not closed, and ends with the element",
        ));
    } else if !(after.is_empty() || after.starts_with('#') || after.starts_with("//")) {
        records.report(element.fault(
            codes::STRAY_TEXT,
            after,
            "a line has one element, and what follows is ignored",
        ));
    }
    Some(element)
}

/// The words, braces and quoted texts of some arguments. A quoted text keeps its quotes.
pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        text = text.trim_ascii_start();
        let length = match text.as_bytes() {
            [] => return None,
            [b'{' | b'}', ..] => Some(1),
            [b'"', rest @ ..] => rest
                .iter()
                .position(|&byte| byte == b'"')
                .map(|end| end + 2),
            word => word
                .iter()
                .position(|byte| byte.is_ascii_whitespace() || matches!(byte, b'{' | b'}')),
        };
        let token;
        (token, text) = text.split_at(length.unwrap_or(text.len()));
        Some(token)
    })
}
