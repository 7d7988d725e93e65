//! JSON that is safe on a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::text::is_unsafe;

/// Writes a value on one line, with an escape for every character that a terminal would obey.
pub(super) fn write_json(out: impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, Escaping))?)
}

struct Escaping;

impl Formatter for Escaping {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        write_escaped(out, text)
    }

    /// For stored properties, which are JSON already. What needs an escape can only be inside their
    /// strings.
    fn write_raw_fragment<W: Write + ?Sized>(&mut self, out: &mut W, json: &str) -> io::Result<()> {
        write_escaped(out, json)
    }
}

fn write_escaped<W: Write + ?Sized>(out: &mut W, text: &str) -> io::Result<()> {
    let mut written = 0;
    // Nearly all text is plain ASCII, which this sees many bytes at a time.
    if text.bytes().fold(0, u8::max) >= 0x7F {
        for (offset, character) in text.char_indices() {
            if needs_escape(character) {
                out.write_all(&text.as_bytes()[written..offset])?;
                write!(out, "\\u{:04x}", u32::from(character))?;
                written = offset + character.len_utf8();
            }
        }
    }
    out.write_all(&text.as_bytes()[written..])
}

/// JSON itself demands escapes for the controls below the space. A reader loses nothing by more, so
/// the marks of direction and the separators of lines get them too.
fn needs_escape(character: char) -> bool {
    let is_mark = matches!(
        character,
        '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}' | '\u{2029}'
    );
    is_mark || (character >= ' ' && is_unsafe(character))
}
