//! Finding a name or a value in the text of an entry, whatever its notation.
//!
//! What is not found just once is not found, and its diagnostic then has no fix.

use std::ops::Range;

use shardwright_content::{Span, TextEdit, same_key};

/// Respells a name within a span. One line may use it several times, as a list does. In an entry of
/// several lines, a second use is more likely to be something else, such as the entry's own name.
pub(super) fn respell(written: &str, meant: &str, span: Span, text: &str) -> Option<Vec<TextEdit>> {
    let within = text.get(span.range()).filter(|_| !written.is_empty())?;
    let mut places = Vec::new();
    for (offset, _) in within.match_indices(written) {
        if stands_alone(offset..offset + written.len(), within) {
            places.push(span.range().start + offset);
        }
    }
    match places[..] {
        [start] => places.extend(end_tag_of(written, start, text)),
        _ if within.contains('\n') => return None,
        _ => {}
    }
    let edit = |start| TextEdit::replace(start..start + written.len(), meant);
    Some(places.into_iter().map(edit).collect())
}

/// Where the name stands in the end tag of an XML element, if it is that of one at `start`.
fn end_tag_of(name: &str, start: usize, text: &str) -> Option<usize> {
    let is_xml = text.trim_start().starts_with('<') && text.trim_end().ends_with('>');
    if !is_xml || !text[..start].ends_with('<') {
        return None;
    }
    let mut open = 0_u32;
    let from_tag = start - 1;
    let mut hidden_until = 0;
    for (offset, _) in text[from_tag..].match_indices('<') {
        let offset = from_tag + offset;
        let tag = &text[offset + 1..];
        if offset < hidden_until {
            continue;
        } else if tag.starts_with("!--") {
            hidden_until = offset + tag.find("-->")?;
        } else if starts_with_name(tag, name) {
            open += u32::from(!is_empty_element(tag));
        } else if tag.starts_with('/') && starts_with_name(&tag[1..], name) {
            open -= 1;
            if open == 0 {
                return Some(offset + "</".len());
            }
        }
        if open == 0 {
            return None;
        }
    }
    None
}

fn starts_with_name(tag: &str, name: &str) -> bool {
    let ends_name = |next: char| next.is_whitespace() || matches!(next, '>' | '/');
    tag.strip_prefix(name)
        .is_some_and(|rest| rest.starts_with(ends_name))
}

/// Whether the tag that a text starts within ends in `/>`.
fn is_empty_element(tag: &str) -> bool {
    let mut quote = None;
    let end = tag.find(|character| {
        if quote == Some(character) {
            quote = None;
        } else if quote.is_none() && matches!(character, '"' | '\'') {
            quote = Some(character);
        }
        character == '>' && quote.is_none()
    });
    end.is_some_and(|end| tag[..end].ends_with('/'))
}

/// Where the plain value of a key is within a span, inside any quotes: that of `Key=5`,
/// `"key": "5"` or `<Key>5</Key>`. The key's case and separators do not count.
pub(super) fn value_of(key: &str, span: Span, text: &str) -> Option<Range<usize>> {
    let within = text.get(span.range())?;
    let keys = words(within).filter(|word| same_key(&within[word.clone()], key));
    let mut values = keys
        .filter(|word| !is_end_tag_or_comment(&within[..word.start]))
        .filter_map(|word| value_at_start(&within[word.end..]));
    let value = values.next()?;
    let is_only = values.next().is_none();
    is_only.then(|| span.narrow(within, value).range())
}

/// Whether what follows a text is the name in an end tag, or starts a line's comment.
fn is_end_tag_or_comment(before: &str) -> bool {
    before.ends_with("</") || before.trim_end_matches([' ', '"']).ends_with(['/', '#'])
}

/// The value in a text that follows a key.
fn value_at_start(after_key: &str) -> Option<&str> {
    let separated = after_key.trim_start_matches('"').trim_start();
    let value = separated.strip_prefix(['=', ':', '>'])?;
    let value = value.trim_start_matches([' ', '\t', '"', '\'']);
    let is_of_a_value = |character| is_of_a_name(character) || ":.-+".contains(character);
    let plain = value.split(|character| !is_of_a_value(character)).next();
    plain.filter(|plain| !plain.is_empty())
}

/// Where each run of letters, digits and underscores is.
pub(super) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let whole = Span::new(Default::default(), 0..text.len());
    text.split(|character| !is_of_a_name(character))
        .filter(|word| !word.is_empty())
        .map(move |word| whole.narrow(text, word).range())
}

fn stands_alone(place: Range<usize>, text: &str) -> bool {
    !text[..place.start].ends_with(is_of_a_name) && !text[place.end..].starts_with(is_of_a_name)
}

fn is_of_a_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
