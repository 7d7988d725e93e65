//! XML as shards have it: a tree with spans, whatever follows its root element.

use roxmltree::{Document, Node, TextPos};
use shardwright_content::{
    Diagnostic, FileId, Records, Span, codes, limits, nearest, parse_integer,
};

use crate::diagnostics::{Parsed, bad_value};
use crate::slips::{misspelt, slip_of};

/// A parsed file.
pub(crate) struct Xml<'t> {
    document: Document<'t>,
    file: FileId,
}

impl<'t> Xml<'t> {
    /// Parses a file, or reports why nothing in it can be trusted.
    pub fn parse(file: FileId, text: &'t str, records: &mut Records) -> Option<Xml<'t>> {
        let document = match Document::parse(text) {
            Ok(document) => document,
            Err(error) => {
                let is_cut_short = matches!(
                    error,
                    roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream
                );
                let offset = if is_cut_short {
                    text.trim_end().len()
                } else {
                    offset_of(text, error.pos())
                };
                let span = Span::new(file, offset..offset);
                // If all before the error is a document, the error lies after the root element.
                let Ok(document) = Document::parse(&text[..offset]) else {
                    let cause = error
                        .to_string()
                        .replace(&format!(" at {}", error.pos()), "");
                    records.report(Diagnostic::new(
                        codes::BAD_FILE,
                        span,
                        format!("the XML is broken: {cause}"),
                    ));
                    return None;
                };
                records.report(Diagnostic::new(
                    codes::STRAY_TEXT,
                    span,
                    "text follows the end of the root element",
                ));
                document
            }
        };
        let xml = Xml { document, file };
        if let Some(node) = xml.first_too_deep() {
            let message = format!(
                "the XML is past the limit of {} nested elements",
                limits::NESTING
            );
            records.report(Diagnostic::new(codes::BAD_FILE, xml.span(node), message));
            return None;
        }
        Some(xml)
    }

    /// The root element.
    pub fn root(&self) -> Node<'_, 't> {
        self.document.root_element()
    }

    /// Where a node is written.
    pub fn span(&self, node: Node) -> Span {
        Span::new(self.file, node.range())
    }

    /// An attribute that an element must have.
    pub fn require<'n>(&self, node: Node<'n, '_>, name: &str) -> Parsed<&'n str> {
        let missing = || {
            Diagnostic::new(
                codes::BAD_VALUE,
                self.span(node),
                format!("the attribute `{name}` is missing"),
            )
        };
        attribute(node, name).ok_or_else(|| missing().with_hint(format!("add `{name}`")))
    }

    /// A whole number that an element must have.
    pub fn integer(&self, node: Node, name: &str) -> Parsed<i32> {
        let text = self.require(node, name)?;
        let number = parse_integer(text).and_then(|number| number.try_into().ok());
        number.ok_or_else(|| bad_value(name, text, "a whole number", self.span(node)))
    }

    /// A whole number that an element may have.
    pub fn optional_integer(&self, node: Node, name: &str) -> Parsed<Option<i32>> {
        attribute(node, name)
            .filter(|text| !text.trim().is_empty())
            .map(|_| self.integer(node, name))
            .transpose()
    }

    /// Warns of each child element that is not `known`.
    pub fn report_unknown_children(&self, node: Node, known: &[&str], records: &mut Records) {
        for child in node
            .children()
            .filter(|it| it.is_element() && !known.iter().any(|name| is_named(*it, name)))
        {
            let message = format!("`<{}>` is not read here", child.tag_name().name());
            let fault = Diagnostic::new(codes::STRAY_TEXT, self.span(child), message);
            records.report(
                fault.with_suggestion(nearest(child.tag_name().name(), known.iter().copied())),
            );
        }
    }

    /// For an element that may have children of any name: warns of those that are a slip for a `known` one.
    pub fn report_misspelt_children(&self, node: Node, known: &[&str], records: &mut Records) {
        for child in node.children().filter(Node::is_element) {
            let name = child.tag_name().name();
            if let Some(meant) = slip_of(name, known) {
                records.report(misspelt("element", name, meant, self.span(child)));
            }
        }
    }

    /// Warns of each attribute that is a slip for a `known` one.
    pub fn report_misspelt_attributes(&self, node: Node, known: &[&str], records: &mut Records) {
        for attribute in node.attributes() {
            let name = attribute.name();
            if let Some(meant) = slip_of(name, known) {
                records.report(misspelt("attribute", name, meant, self.span(node)));
            }
        }
    }

    fn first_too_deep(&self) -> Option<Node<'_, 't>> {
        let mut open_ends: Vec<usize> = Vec::new();
        self.document
            .descendants()
            .filter(Node::is_element)
            .find(|node| {
                let range = node.range();
                while open_ends.pop_if(|end| *end <= range.start).is_some() {}
                open_ends.push(range.end);
                open_ends.len() > limits::NESTING
            })
    }
}

/// Whether a node is an element of this name, in any case.
pub(crate) fn is_named(node: Node, name: &str) -> bool {
    node.is_element() && node.tag_name().name().eq_ignore_ascii_case(name)
}

/// The child elements of this name, in any case.
pub(crate) fn children<'n, 't>(
    node: Node<'n, 't>,
    name: &str,
) -> impl Iterator<Item = Node<'n, 't>> {
    node.children().filter(|child| is_named(*child, name))
}

/// The attribute of this name, in any case.
pub(crate) fn attribute<'n>(node: Node<'n, '_>, name: &str) -> Option<&'n str> {
    node.attributes()
        .find(|it| it.name().eq_ignore_ascii_case(name))
        .map(|it| it.value())
}

fn offset_of(text: &str, position: TextPos) -> usize {
    let start: usize = text
        .split_inclusive('\n')
        .take(position.row as usize - 1)
        .map(str::len)
        .sum();
    text[start..]
        .char_indices()
        .nth(position.col as usize - 1)
        .map_or(text.len(), |(column, _)| start + column)
}

/// A text from its first element on.
pub(crate) fn after_prolog(mut text: &str) -> Option<&str> {
    loop {
        text = &text[text.find('<')?..];
        text = match text.strip_prefix("<!--") {
            Some(comment) => comment.split_once("-->")?.1,
            None if text[1..].starts_with(['?', '!']) => &text[1..],
            None => return Some(text),
        };
    }
}

/// The name of the first element in the start of a file, to recognise the file by.
pub(crate) fn root_name(head: &str) -> Option<&str> {
    after_prolog(head)?[1..]
        .split(|c: char| c.is_whitespace() || c == '>' || c == '/')
        .next()
}

/// Whether XML can hold a character at all.
pub(crate) fn can_hold(character: char) -> bool {
    !matches!(character, '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}')
}

/// A text as an element's content or an attribute's value.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\t' | '\n' | '\r' => escaped += &format!("&#{};", u32::from(character)),
            other => escaped.push(other),
        }
    }
    escaped
}

/// The first line of a file that is written.
pub(crate) const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n";
