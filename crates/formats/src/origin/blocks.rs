//! The framing that both tables share: `<0>`, one `<key arguments>` a line, `<@@@ END @@@>`.

use shardwright_content::{
    Code, Contender, Cure, Diagnostic, Outcome, Precedence, Records, Span, codes,
};

use crate::diagnostics::{Parsed, Recover};

/// Objects from 100,000 up are offsets to a template's number, so the number stays below that.
pub(super) const NUMBERS: u32 = 100_000;

/// A template or a list of names.
pub(super) struct Block<'t> {
    pub number: u32,
    /// The line with its number.
    pub span: Span,
    /// Its first comment.
    pub label: Option<String>,
    pub elements: Vec<Element<'t>>,
    has_end: bool,
}

/// One `<key arguments>`.
#[derive(Clone, Copy)]
pub(super) struct Element<'t> {
    pub span: Span,
    pub line: &'t str,
    pub key: &'t str,
    pub arguments: &'t str,
}

/// Where in a file the reading is.
enum Reading<'t> {
    BetweenBlocks,
    In(Block<'t>),
    /// In a block whose number cannot be used.
    Skipping,
}

/// Reads the blocks of a file. `noun` is what messages call one.
pub(super) fn read<'t>(
    lines: impl Iterator<Item = (Span, &'t str)>,
    noun: &str,
    records: &mut Records,
) -> Vec<Block<'t>> {
    let mut blocks = Vec::new();
    let mut reading = Reading::BetweenBlocks;
    for (span, line) in lines {
        let text = line.trim();
        if text.is_empty() {
            continue;
        }
        if let Some(comment) = text.strip_prefix('#') {
            if let Reading::In(block) = &mut reading
                && block.label.is_none()
            {
                block.label = Some(single_spaced(comment)).filter(|label| !label.is_empty());
            }
            continue;
        }
        let Some(element) = Element::parse(span, line, records).or_report(records) else {
            continue;
        };

        if element.is_number() {
            let next = Block::start(&element, noun).or_report(records);
            let next = next.map_or(Reading::Skipping, Reading::In);
            if let Reading::In(block) = std::mem::replace(&mut reading, next) {
                blocks.push(block);
            }
        } else if element.is_end() {
            match std::mem::replace(&mut reading, Reading::BetweenBlocks) {
                Reading::In(block) => blocks.push(Block {
                    has_end: true,
                    ..block
                }),
                Reading::Skipping => {}
                Reading::BetweenBlocks => {
                    let message = format!("this END closes no {noun}");
                    records.report(Diagnostic::new(codes::STRAY_TEXT, span, message));
                }
            }
        } else {
            match &mut reading {
                Reading::In(block) => block.elements.push(element),
                Reading::Skipping => {}
                Reading::BetweenBlocks => records.report(outside_any_block(&element, noun)),
            }
        }
    }
    if let Reading::In(block) = reading {
        blocks.push(block);
    }

    let blocks = without_duplicates(blocks, noun, records);
    for block in blocks.iter().filter(|block| !block.has_end) {
        let message = format!("{noun} {} has no END", block.number);
        let diagnostic = Diagnostic::new(codes::UNCLOSED_BLOCK, block.span, message);
        let last_line = block.elements.last().map_or(block.span, |last| last.span);
        let end = Cure::replace("Add its END", last_line.after(), "\n<@@@ END @@@>");
        let diagnostic = diagnostic.with_remedy(end.surely());
        records.report(diagnostic.with_hint("end it with `<@@@ END @@@>`"));
    }
    blocks
}

fn outside_any_block(element: &Element, noun: &str) -> Diagnostic {
    let message = format!("`{}` is outside any {noun}", element.key);
    Diagnostic::new(codes::BAD_LINE, element.span, message)
        .with_hint(format!("a {noun} starts with its number, as in `<12>`"))
}

/// This cannot wait until content is settled. Mobiles, items and overlays share one set of numbers,
/// and the kind that a number has decides how other templates are read.
fn without_duplicates<'t>(
    mut blocks: Vec<Block<'t>>,
    noun: &str,
    records: &mut Records,
) -> Vec<Block<'t>> {
    let outcomes = Precedence::First.settle(blocks.iter().map(|block| Contender {
        name: block.number,
        source: 0,
        file: block.span.file,
    }));
    for (block, outcome) in blocks.iter().zip(&outcomes) {
        if let &Outcome::Duplicate { of: winner } = outcome {
            let message = format!("{noun} {} is defined twice", block.number);
            let diagnostic = Diagnostic::new(codes::DUPLICATE_DEFINITION, block.span, message);
            records.report(diagnostic.with_related(blocks[winner].span, "this definition counts"));
        }
    }
    let mut outcomes = outcomes.into_iter();
    blocks.retain(|_| outcomes.next() == Some(Outcome::Counts));
    blocks
}

impl Block<'_> {
    fn start(header: &Element, noun: &str) -> Parsed<Self> {
        let Ok(number @ 0..NUMBERS) = header.key.parse() else {
            let message = format!(
                "a {noun}'s number is from 0 to {}, so this one is left out",
                NUMBERS - 1
            );
            return Err(Diagnostic::new(codes::BAD_LINE, header.span, message));
        };
        Ok(Block {
            number,
            span: header.span,
            label: None,
            elements: Vec::new(),
            has_end: false,
        })
    }
}

impl<'t> Element<'t> {
    /// Reads a line that is neither blank nor a comment.
    fn parse(span: Span, line: &'t str, records: &mut Records) -> Parsed<Self> {
        let text = line.trim();
        let inner = text.trim_start_matches('<');
        let mut is_quote_open = false;
        let unquoted_end = inner.bytes().position(|byte| {
            is_quote_open ^= byte == b'"';
            byte == b'>' && !is_quote_open
        });
        let end = unquoted_end.or_else(|| inner.rfind('>'));
        let (body, after) = inner.split_at(end.unwrap_or(inner.len()));
        let body = body.trim();
        let (key, arguments) = body.split_at(body.find(char::is_whitespace).unwrap_or(body.len()));
        if !text.starts_with('<') || key.is_empty() {
            let message = "expected `<key value>`, or `#` for a comment";
            return Err(Diagnostic::new(codes::BAD_LINE, span, message));
        }
        let element = Element {
            span,
            line,
            key,
            arguments: arguments.trim_start(),
        };

        let after = after.trim_start_matches('>').trim_start();
        let closed = |message, mark| {
            let cure = Cure::replace(
                format!("Add the `{mark}`"),
                element.span_of(body).after(),
                mark,
            );
            // A comment would end up inside the element.
            let is_plain = !tokens(body).any(is_comment);
            Diagnostic::new(codes::REPAIRED, span, message).with_remedy(cure.sure_if(is_plain))
        };
        if end.is_none() {
            records.report(closed(
                "the element has no `>`, and ends with its line",
                ">",
            ));
        } else if is_quote_open {
            records.report(closed(
                "the quote is not closed, and ends with the element",
                "\"",
            ));
        } else if !after.is_empty() && !is_comment(after) {
            let message = "a line has one element, and what follows is ignored";
            records.report(element.diagnostic(codes::STRAY_TEXT, after, message));
        }
        Ok(element)
    }

    pub fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }

    /// The span of a slice of the line. For any other text it is that of the whole line.
    pub fn span_of(&self, part: &str) -> Span {
        self.span.narrow(self.line, part)
    }

    pub fn diagnostic(&self, code: Code, part: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, self.span_of(part), message)
    }

    fn is_number(&self) -> bool {
        let mut digits = self.key.trim_start_matches('-').bytes();
        self.arguments.is_empty() && digits.all(|byte| byte.is_ascii_digit())
    }

    fn is_end(&self) -> bool {
        let letters = (self.key.chars().chain(self.arguments.chars()))
            .filter(|&character| character != '@' && !character.is_whitespace())
            .map(|letter| letter.to_ascii_lowercase());
        self.key.starts_with('@') && letters.eq("end".chars())
    }
}

pub(super) fn is_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

/// A text with one space between its words.
pub(super) fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The first word, brace or quoted text of some arguments. A quoted text keeps its quotes.
pub(super) fn first_token(text: &str) -> Option<&str> {
    let text = text.trim_ascii_start();
    let length = match text.as_bytes() {
        [] => return None,
        [b'{' | b'}', ..] => Some(1),
        [b'"', rest @ ..] => {
            let closing_quote = rest.iter().position(|&byte| byte == b'"');
            closing_quote.map(|inner_length| inner_length + 2)
        }
        word => word
            .iter()
            .position(|byte| byte.is_ascii_whitespace() || matches!(byte, b'{' | b'}')),
    };
    Some(&text[..length.unwrap_or(text.len())])
}

/// Each [token](first_token) of a text.
pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let token = first_token(text)?;
        text = &text.trim_ascii_start()[token.len()..];
        Some(token)
    })
}
