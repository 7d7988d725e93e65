//! Making a door's graphic and facing agree.

use shardwright_content::{Facing, Graphic, Span, TextEdit, parse_integer, snake_case};

use super::{Fix, words};
use crate::dialects::header_keys::FACING;

/// Gives the door of a header a facing, spelt in the manner of the one that it has.
pub(super) fn hang(facing: Facing, header: Span, text: &str) -> Option<Fix> {
    let name = facing.name();
    let edit = match words::value_of(FACING, header, text) {
        Some(old) if text[old.clone()].contains('_') => TextEdit::replace(old, &*snake_case(name)),
        Some(old) => TextEdit::replace(old, name),
        None => with_parameter(&format!("{FACING}={name}"), header, text)?,
    };
    let title = format!("Give the door the facing of its graphic, {name}");
    Some(Fix::new(title, header.file, vec![edit]))
}

/// Adds a parameter to a header, if that is a line such as `MetalDoor 0x0675 (Hue=5)`.
fn with_parameter(parameter: &str, header: Span, text: &str) -> Option<TextEdit> {
    let line = text.get(header.range())?.trim_end();
    if !line.trim_start().starts_with(char::is_alphabetic) {
        return None;
    }
    let start = header.range().start;
    Some(match line.find('(') {
        Some(open) => TextEdit::insert(start + open + 1, format!("{parameter}; ")),
        None => TextEdit::insert(start + line.len(), format!(" ({parameter})")),
    })
}

/// Replaces the graphic of a header, which is the first of its numbers that has this value.
pub(super) fn replace_graphic(
    written: Graphic,
    meant: Graphic,
    header: Span,
    text: &str,
) -> Option<Fix> {
    let within = text.get(header.range())?;
    let mut numbers = words::words(within).map(|word| &within[word]);
    let old = numbers.find(|word| parse_integer(word) == Some(written.0.into()))?;
    let new = if old.contains(['x', 'X']) {
        meant.to_string()
    } else {
        meant.0.to_string()
    };
    let edit = TextEdit::replace(header.narrow(within, old).range(), new);
    let title = format!("Give the door the graphic of its facing, {meant}");
    Some(Fix::new(title, header.file, vec![edit]))
}
