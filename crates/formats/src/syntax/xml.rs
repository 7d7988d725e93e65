//! XML as shards have it: a tree with spans, whatever follows its root element.

use std::cell::OnceCell;
use std::ops::Range;

use roxmltree::{Attribute, Document, Error, NodeId, TextPos};
use rustc_hash::FxHashMap;
use shardwright_content::{
    Diagnostic, FileId, Records, Span, Text, codes, limits, nearest, parse_integer,
};

use super::node::{Member, Node, Shape, Syntax};
use crate::diagnostics::{Parsed, Recover};
use crate::slips::{misspelt, slip_of};

/// An element or an attribute. An element's members are its attributes, and its text is its value.
/// Names ignore case.
pub(crate) type Xml<'a> = Node<'a, XmlValue<'a>>;

type Element<'a> = roxmltree::Node<'a, 'a>;

/// The text of each element that has it in several pieces, as when a comment splits it. Few files
/// have any, so they are joined only when one is asked for.
pub(super) type JoinedTexts = OnceCell<FxHashMap<NodeId, String>>;

/// The message for what follows the root element.
pub(crate) const AFTER_THE_ROOT: &str = "text follows the end of the root element";

/// Parses a file and gives its root element to `read`, or reports why nothing in it can be trusted.
pub(crate) fn parse(
    file: FileId,
    text: &str,
    records: &mut Records,
    read: impl FnOnce(Xml, &mut Records),
) {
    let Some(document) = parse_document(file, text, records).or_report(records) else {
        return;
    };
    if let Some(element) = first_too_deep(&document) {
        let message = format!(
            "the XML is past the limit of {} nested elements",
            limits::NESTING
        );
        let span = Span::new(file, element.range());
        return records.report(Diagnostic::new(codes::BAD_FILE, span, message));
    }
    let joined_texts = JoinedTexts::new();
    let root = XmlValue::Element(document.root_element(), &joined_texts);
    read(Node::root(root, file), records);
}

fn parse_document<'t>(file: FileId, text: &'t str, records: &mut Records) -> Parsed<Document<'t>> {
    let error = match Document::parse(text) {
        Ok(document) => return Ok(document),
        Err(error) => error,
    };
    let offset = match error {
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => text.trim_end().len(),
        _ => offset_of(text, error.pos()),
    };
    let span = Span::new(file, offset..offset);
    // If all before the error is a document, the error lies after the root element.
    if let Ok(document) = Document::parse(&text[..offset]) {
        records.report(Diagnostic::new(codes::STRAY_TEXT, span, AFTER_THE_ROOT));
        return Ok(document);
    }
    let cause = error
        .to_string()
        .replace(&format!(" at {}", error.pos()), "");
    let message = format!("the XML is broken: {cause}");
    Err(Diagnostic::new(codes::BAD_FILE, span, message))
}

fn offset_of(text: &str, position: TextPos) -> usize {
    let lines_before = text.split_inclusive('\n').take(position.row as usize - 1);
    let line_start: usize = lines_before.map(str::len).sum();
    match text[line_start..]
        .char_indices()
        .nth(position.col as usize - 1)
    {
        Some((column, _)) => line_start + column,
        None => text.len(),
    }
}

fn first_too_deep<'a>(document: &'a Document<'a>) -> Option<Element<'a>> {
    let mut open_ends: Vec<usize> = Vec::new();
    for element in document.descendants().filter(Element::is_element) {
        let range = element.range();
        while open_ends.pop_if(|end| *end <= range.start).is_some() {}
        open_ends.push(range.end);
        if open_ends.len() > limits::NESTING {
            return Some(element);
        }
    }
    None
}

fn join_split_texts(document: &Document) -> FxHashMap<NodeId, String> {
    let elements = document.descendants().filter(Element::is_element);
    elements
        .filter(|element| has_several_children(*element))
        .map(|element| (element.id(), text_pieces(element).collect()))
        .collect()
}

fn has_several_children(element: Element) -> bool {
    element.first_child() != element.last_child()
}

fn text_pieces<'a>(element: Element<'a>) -> impl Iterator<Item = &'a str> {
    let pieces = element.children().filter(Element::is_text);
    pieces.filter_map(|piece| piece.text())
}

impl<'a> Xml<'a> {
    /// An element's child elements, each with its name as its key.
    pub fn children(self) -> impl Iterator<Item = Xml<'a>> + Clone {
        let mut next = match self.value {
            XmlValue::Element(element, joined) => element.first_element_child().zip(Some(joined)),
            XmlValue::Attribute(..) => None,
        };
        std::iter::from_fn(move || {
            let (child, joined) = next?;
            next = child.next_sibling_element().zip(Some(joined));
            Some(self.child(as_member(child, joined)))
        })
    }

    /// The child elements of one name.
    pub fn children_named(self, name: &str) -> impl Iterator<Item = Xml<'a>> {
        self.children().filter(|child| child.has_key(name))
    }

    /// An attribute's value or an element's text. Every node has one.
    pub fn content(self) -> &'a str {
        self.value.content()
    }

    /// Whether an element's text is in several pieces, as when a comment stands in the middle.
    pub fn is_split(self) -> bool {
        match self.value {
            XmlValue::Element(element, _) if has_several_children(element) => {
                let pieces = text_pieces(element).filter(|piece| !piece.trim().is_empty());
                pieces.count() > 1
            }
            _ => false,
        }
    }

    /// The file's own characters at a span, with their tags and escapes.
    pub fn markup_at(self, span: Span) -> &'a str {
        let (XmlValue::Element(element, _) | XmlValue::Attribute(element, _)) = self.value;
        &element.document().input_text()[span.range()]
    }

    /// The whole number in an attribute that may be absent or blank.
    pub fn optional_integer(self, name: &str) -> Parsed<Option<i32>> {
        let attribute = self
            .get(name)
            .filter(|attribute| !attribute.content().trim().is_empty());
        attribute.map(Xml::integer).transpose()
    }

    /// Warns of each child element that is not `known`.
    pub fn report_unknown_children(self, known: &[&str], records: &mut Records) {
        for child in self.children() {
            if !known.iter().any(|name| child.has_key(name)) {
                let message = format!("`<{}>` is not read here", child.key);
                let near = nearest(child.key, known.iter().copied());
                let unknown = Diagnostic::new(codes::STRAY_TEXT, child.key_span(), message);
                records.report(unknown.with_suggestion(child.key, near));
            }
        }
    }

    /// For an element that may have children of any name: warns of each that is a slip for a
    /// `known` one.
    pub fn report_misspelt_children(self, known: &[&str], records: &mut Records) {
        for child in self.children() {
            if let Some(meant) = slip_of(child.key, known) {
                records.report(misspelt("element", child.key, meant, child.key_span()));
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum XmlValue<'a> {
    Element(Element<'a>, &'a JoinedTexts),
    /// An attribute, with the element that has it.
    Attribute(Element<'a>, Attribute<'a, 'a>),
}

impl<'a> XmlValue<'a> {
    fn content(self) -> &'a str {
        match self {
            XmlValue::Element(element, joined) if has_several_children(element) => {
                &joined.get_or_init(|| join_split_texts(element.document()))[&element.id()]
            }
            XmlValue::Element(element, _) => element.text().unwrap_or_default(),
            XmlValue::Attribute(_, attribute) => attribute.value(),
        }
    }
}

/// An element as a member of its parent, under its name.
pub(super) fn as_member<'a>(
    element: Element<'a>,
    joined: &'a JoinedTexts,
) -> Member<'a, XmlValue<'a>> {
    let key = element.tag_name().name();
    let after_bracket = element.range().start + 1;
    let written = &element.document().input_text()[after_bracket..];
    // A prefix, as in `xs:schema`, is no part of the key.
    let prefix_length = if written.starts_with(key) {
        0
    } else {
        written.find(':').map_or(0, |colon| colon + 1)
    };
    let start = after_bracket + prefix_length;
    Member {
        key,
        key_range: start..start + key.len(),
        value: XmlValue::Element(element, joined),
    }
}

impl<'a> Syntax<'a> for XmlValue<'a> {
    const KEY: &'static str = "attribute";
    const TABLE: &'static str = "an element";

    fn shape(self) -> Shape {
        match self {
            XmlValue::Element(..) => Shape::Table,
            XmlValue::Attribute(..) => Shape::Text,
        }
    }

    /// An attribute's is that of its value, within the quotes.
    fn range(self) -> Range<usize> {
        match self {
            XmlValue::Element(element, _) => element.range(),
            XmlValue::Attribute(element, attribute) => {
                // The parser's own range for the value is wrong after a very long name or gap.
                let whole = attribute.range();
                let written = &element.document().input_text()[whole.clone()];
                let opening_quote = written.find(['"', '\'']).unwrap_or(0);
                whole.start + opening_quote + 1..whole.end - 1
            }
        }
    }

    fn content_range(self) -> Range<usize> {
        match self {
            XmlValue::Element(element, _) if let Some(first) = element.first_child() => {
                let whole = element.range();
                let written = &element.document().input_text()[whole.clone()];
                let end_tag = written.rfind("</").unwrap_or(written.len());
                first.range().start..whole.start + end_tag
            }
            _ => self.range(),
        }
    }

    fn members(self) -> impl DoubleEndedIterator<Item = Member<'a, Self>> {
        let element = match self {
            XmlValue::Element(element, _) => Some(element),
            XmlValue::Attribute(..) => None,
        };
        element.into_iter().flat_map(|element| {
            element.attributes().map(move |attribute| Member {
                key: attribute.name(),
                key_range: attribute.range_qname(),
                value: XmlValue::Attribute(element, attribute),
            })
        })
    }

    fn elements(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        std::iter::once(self)
    }

    fn as_str(self) -> Option<&'a str> {
        Some(self.content())
    }

    fn as_integer(self) -> Option<i64> {
        parse_integer(self.content())
    }

    fn as_decimal(self) -> Option<f64> {
        self.content().trim().parse().ok()
    }

    fn as_flag(self) -> Option<bool> {
        super::parse_flag(self.content().trim())
    }

    fn as_written(self) -> Text {
        self.content().into()
    }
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
        .split(|character: char| character.is_whitespace() || matches!(character, '>' | '/'))
        .next()
}

/// The encoding that a text's XML declaration names.
pub(crate) fn declared_encoding(text: &str) -> Option<&str> {
    let (declaration, _) = text.strip_prefix("<?xml")?.split_once("?>")?;
    let (_, rest) = declaration.split_once("encoding")?;
    rest.split(['"', '\'']).nth(1)
}

/// Whether XML can hold a character at all.
pub(crate) fn can_hold(character: char) -> bool {
    let is_control = character < ' ' && !matches!(character, '\t' | '\n' | '\r');
    !is_control && !matches!(character, '\u{FFFE}' | '\u{FFFF}')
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
