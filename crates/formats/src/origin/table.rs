//! `templatestable.dat`, as far as it can be read without the symbols.

use std::sync::Arc;

use shardwright_content::{Diagnostic, Kind, Records, SourceText, Span, codes, nearest};

use super::blocks::{self, Block, Element};
use super::keys::{KEYS, Key};

/// The first word of a `type` element.
pub(super) const TYPES: [&str; 5] = ["NORMAL", "SHOPKEEPER", "GUARD", "ITEM", "NONE"];

/// The templates of a file, split into their elements.
pub(super) struct Table {
    pub templates: Vec<WrittenTemplate>,
    text: Arc<SourceText>,
}

pub(super) struct WrittenTemplate {
    pub number: u32,
    /// The line with its number.
    pub span: Span,
    /// Its first comment.
    pub label: Option<String>,
    pub elements: Vec<WrittenElement>,
    /// The word of its last readable `type`: one of [`TYPES`].
    type_word: Option<&'static str>,
}

/// An [`Element`] that does not borrow the file's text.
pub(super) struct WrittenElement {
    /// None if the format has no such key.
    pub key: Option<&'static Key>,
    line: Span,
    key_span: Span,
    arguments: Span,
}

impl Table {
    /// `lines` are those of `text`.
    pub fn parse<'t>(
        text: &Arc<SourceText>,
        lines: impl Iterator<Item = (Span, &'t str)>,
        records: &mut Records,
    ) -> Table {
        let templates = blocks::read(lines, "template", records)
            .into_iter()
            .map(|block| WrittenTemplate::new(block, records))
            .collect();
        Table {
            templates,
            text: text.clone(),
        }
    }

    /// The length of the file's text, in bytes.
    pub fn length(&self) -> usize {
        self.text.as_str().len()
    }

    pub fn element(&self, written: &WrittenElement) -> Element<'_> {
        let text = self.text.as_str();
        Element {
            span: written.line,
            line: &text[written.line.range()],
            key: &text[written.key_span.range()],
            arguments: &text[written.arguments.range()],
        }
    }

    /// The lines that decide whether a template spawns, and where, in order.
    pub fn spawning_lines(&self) -> Vec<Span> {
        const SPAWNING: [&str; 4] = ["type", "region", "regionlimit", "frequency"];
        self.templates
            .iter()
            .flat_map(|template| &template.elements)
            .filter(|element| element.key.is_some_and(|key| SPAWNING.contains(&key.name)))
            .map(|element| element.line)
            .collect()
    }
}

impl WrittenTemplate {
    fn new(block: Block, records: &mut Records) -> WrittenTemplate {
        let elements = block.elements.iter();
        let template = WrittenTemplate {
            number: block.number,
            span: block.span,
            label: block.label,
            type_word: elements.clone().rev().find_map(type_word),
            elements: elements
                .map(|element| WrittenElement::new(element, records))
                .collect(),
        };
        if !template.has_element("type") {
            let message = format!(
                "template {} has no `type`, so it is only an overlay",
                block.number
            );
            records.report(Diagnostic::new(codes::NO_TYPE, block.span, message));
        }
        template
    }

    pub fn kind(&self) -> Kind {
        match self.type_word {
            Some("ITEM") => Kind::Item,
            Some("NONE") | None => Kind::Overlay,
            Some(_) => Kind::Mobile,
        }
    }

    pub fn is_shopkeeper(&self) -> bool {
        self.type_word == Some("SHOPKEEPER")
    }

    pub fn has_element(&self, name: &str) -> bool {
        let mut keys = self.elements.iter().filter_map(|element| element.key);
        keys.any(|key| key.name == name)
    }
}

fn type_word(element: &Element) -> Option<&'static str> {
    if !element.is("type") {
        return None;
    }
    let word = blocks::first_token(element.arguments)?;
    TYPES
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(word))
}

impl WrittenElement {
    fn new(element: &Element, records: &mut Records) -> WrittenElement {
        let key = KEYS.iter().find(|key| element.is(key.name));
        if key.is_none() {
            let message = format!("there is no element `{}`", element.key);
            let meant = nearest(element.key, KEYS.iter().map(|key| key.name));
            let diagnostic = element.diagnostic(codes::UNKNOWN_FIELD, element.key, message);
            records.report(diagnostic.with_suggestion(element.key, meant));
        }
        WrittenElement {
            key,
            line: element.span,
            key_span: element.span_of(element.key),
            arguments: element.span_of(element.arguments),
        }
    }
}
