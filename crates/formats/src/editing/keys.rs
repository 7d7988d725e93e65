//! Setting the keys of an entry in JSON or TOML, and changing its lists.

use shardwright_content::{Rect, SourceText, Span, TextEdit};

use super::nodes::elements_of;
use super::{Anatomy, Axis, EditRefusal, Edited, Listing, lists};
use crate::syntax::{Node, Shape, Syntax};

/// An entry with keys.
pub(crate) struct Keyed<'a, 's, S> {
    pub node: Node<'a, S>,
    pub source: &'s SourceText,
    /// How a key is written with its value.
    pub pair: fn(&str, &str) -> String,
    /// How the pairs are set off from each other.
    pub has_commas: bool,
}

fn pair_span<'a, S: Syntax<'a>>(member: Node<'a, S>) -> Span {
    member.key_span().to(member.span())
}

impl<'a, S: Syntax<'a>> Keyed<'a, '_, S> {
    /// Gives a key a value. One that the entry lacks goes after its last.
    pub fn set(&self, key: &str, value: impl ToString) -> Vec<TextEdit> {
        let value = value.to_string();
        if let Some(old) = self.node.get(key) {
            return vec![TextEdit::replace(old.span().range(), value)];
        }
        let last = self.node.members_and_nulls().map(pair_span).max();
        let listing = match self.has_commas {
            true => Listing::Commas { previous_end: None },
            false => Listing::Line,
        };
        let pair = (self.pair)(key, &value);
        last.map_or_else(Vec::new, |last| {
            lists::insert_after(last, &pair, listing, self.source)
        })
    }

    /// As [`Keyed::set`], for a key that takes the place of another.
    pub fn set_instead_of(&self, other: &str, key: &str, value: impl ToString) -> Vec<TextEdit> {
        let Some(other) = self.node.get(other).map(pair_span) else {
            return self.set(key, value);
        };
        if self.node.get(key).is_none() {
            let pair = (self.pair)(key, &value.to_string());
            return vec![TextEdit::replace(other.range(), pair)];
        }
        let earlier = self.node.members_and_nulls().map(pair_span);
        let previous = earlier.filter(|&pair| pair < other).max();
        let previous_end = previous.map(|pair| pair.range().end);
        let mut edits = lists::remove(other, Listing::Commas { previous_end }, self.source);
        edits.extend(self.set(key, value));
        edits
    }

    /// Adds an element to the list of a key, which the entry may lack.
    pub fn push(&self, key: &str, element: &str) -> Edited {
        let last = match self.node.get(key) {
            Some(list) if list.shape() != Shape::List => return Err(EditRefusal::Unusual),
            Some(list) => elements_of(list, None).last(),
            None => None,
        };
        Ok(match last {
            Some(last) => lists::insert_after(last.node.span(), element, last.listing, self.source),
            None => self.set(key, format!("[{element}]")),
        })
    }

    /// Takes the element with an extent out of whichever list has it.
    pub fn remove_element(&self, extent: Span) -> Edited {
        let lists = self.node.members();
        let lists = lists.filter(|member| member.shape() == Shape::List);
        let mut elements = lists.flat_map(|list| elements_of(list, None));
        let found = elements.find(|element| element.node.span() == extent);
        let listing = found.ok_or(EditRefusal::Unusual)?.listing;
        Ok(lists::remove(extent, listing, self.source))
    }
}

/// Replaces the numbers of an area that is written as two corners, the lesser first.
pub(crate) fn set_corners<'a, S: Syntax<'a>>(
    area: Node<'a, S>,
    corners: Rect,
) -> Option<Vec<TextEdit>> {
    let mut written = Anatomy::new(Listing::Alone);
    written.add_area_node(area);
    let mut edits = Vec::new();
    let Rect { x1, y1, x2, y2 } = corners;
    for (axis, ends) in [(Axis::X, [x1, x2]), (Axis::Y, [y1, y2])] {
        let own = written.coordinates.iter().filter(|(own, _)| *own == axis);
        let spans: [Span; 2] = own
            .map(|&(_, span)| span)
            .collect::<Vec<_>>()
            .try_into()
            .ok()?;
        for (span, end) in spans.into_iter().zip(ends) {
            edits.push(TextEdit::replace(span.range(), end.to_string()));
        }
    }
    Some(edits)
}
