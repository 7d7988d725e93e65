//! An XML file as a reader that streams it sees it: one tag, text or comment after another.

use shardwright_content::Span;

use super::xml::{Xml, XmlValue, as_member};

/// A part of a file. White space is none.
#[derive(Clone, Copy)]
pub(crate) enum Piece<'a> {
    /// A start tag. If it ends in `/>`, the element `is_empty` and has no end tag.
    Start {
        element: Xml<'a>,
        is_empty: bool,
    },
    End,
    Text(Span),
    Comment,
}

impl<'a> Xml<'a> {
    /// An element with its name as its key, which the root does not otherwise have.
    pub fn with_its_name(self) -> Xml<'a> {
        match self.value {
            XmlValue::Element(element, joined) => self.child(as_member(element, joined)),
            XmlValue::Attribute(..) => self,
        }
    }

    /// The pieces of the file that it is in, after the declaration.
    pub fn pieces_of_document(self) -> Vec<Piece<'a>> {
        let (XmlValue::Element(element, _) | XmlValue::Attribute(element, _)) = self.value;
        let mut pieces = Vec::new();
        self.add_pieces_within(element.document().root(), &mut pieces);
        pieces
    }

    fn add_pieces_within(self, parent: roxmltree::Node<'a, 'a>, pieces: &mut Vec<Piece<'a>>) {
        let XmlValue::Element(_, joined) = self.value else {
            return;
        };
        for node in parent.children() {
            if node.is_element() {
                let element = self.child(as_member(node, joined));
                let is_empty = self.markup_at(element.span()).ends_with("/>");
                pieces.push(Piece::Start { element, is_empty });
                if !is_empty {
                    self.add_pieces_within(node, pieces);
                    pieces.push(Piece::End);
                }
            } else if !node.is_text() {
                pieces.push(Piece::Comment);
            } else if node.text().is_some_and(|text| !text.trim().is_empty()) {
                let whole = Span::new(self.span().file, node.range());
                let markup = self.markup_at(whole);
                pieces.push(Piece::Text(whole.narrow(markup, markup.trim())));
            }
        }
    }
}
