//! Finding a name in the text of an entry.

use std::ops::Range;

use shardwright_content::Span;

/// Where a name stands within a span, if it stands there once and is no part of a longer name.
pub(super) fn only_place_of(name: &str, span: Span, text: &str) -> Option<Range<usize>> {
    let start = span.range().start;
    let within = text.get(span.range())?;
    let found = within.match_indices(name);
    let mut places = found
        .map(|(offset, _)| offset..offset + name.len())
        .filter(|place| stands_alone(place, within));
    let place = places.next()?;
    let is_only = places.next().is_none() && !name.is_empty();
    is_only.then_some(start + place.start..start + place.end)
}

fn stands_alone(place: &Range<usize>, text: &str) -> bool {
    !text[..place.start].ends_with(is_of_a_name) && !text[place.end..].starts_with(is_of_a_name)
}

fn is_of_a_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
