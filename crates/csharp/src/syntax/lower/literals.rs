//! The values of numbers and strings as C# writes them.

use shardwright_content::Text;

pub fn integer(written: &str) -> Option<i64> {
    let plain = written.replace('_', "").to_ascii_lowercase();
    let digits = plain.trim_end_matches(['u', 'l']);
    match digits.split_at_checked(2) {
        Some(("0x", digits)) => i64::from_str_radix(digits, 16).ok(),
        Some(("0b", digits)) => i64::from_str_radix(digits, 2).ok(),
        _ => digits.parse().ok(),
    }
}

pub fn real(written: &str) -> Option<f64> {
    let plain = written.replace('_', "");
    plain.trim_end_matches(char::is_alphabetic).parse().ok()
}

/// `"…"` or `'…'`.
pub fn quoted(written: &str) -> Option<Text> {
    unescape(written.get(1..written.len().checked_sub(1)?)?)
}

/// `@"…"`.
pub fn verbatim(written: &str) -> Option<Text> {
    let inner = written.get(2..written.len().checked_sub(1)?)?;
    Some(inner.replace("\"\"", "\"").into())
}

/// The text between the holes of `$"…"`.
pub fn interpolated(written: &str) -> Option<Text> {
    unescape(&written.replace("{{", "{").replace("}}", "}"))
}

fn unescape(text: &str) -> Option<Text> {
    let mut plain = String::new();
    let mut rest = text;
    while let Some((before, escape)) = rest.split_once('\\') {
        let mut characters = escape.chars();
        let mark = characters.next()?;
        rest = characters.as_str();
        plain.push_str(before);
        plain.push(match mark {
            'x' | 'u' => take_code_point(&mut rest, 4)?,
            'U' => take_code_point(&mut rest, 8)?,
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            '"' | '\'' | '\\' => mark,
            _ => return None,
        });
    }
    Some((plain + rest).into())
}

/// Takes hexadecimal digits off the start of `text`, and gives the character that they number.
fn take_code_point(text: &mut &str, most_digits: usize) -> Option<char> {
    let start = text.bytes().take(most_digits);
    let (digits, rest) = text.split_at(start.take_while(u8::is_ascii_hexdigit).count());
    *text = rest;
    char::from_u32(u32::from_str_radix(digits, 16).ok()?)
}
