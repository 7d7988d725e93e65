//! Numbers and words as .NET and the C# servers read them.

use shardwright_content::parse_integer;

/// What .NET's parsers of numbers pass over at either end.
fn trim(text: &str) -> &str {
    text.trim_matches([' ', '\t', '\n', '\x0B', '\x0C', '\r'])
}

/// `int.Parse`: a decimal number of 32 bits.
pub(crate) fn decimal_integer(text: &str) -> Option<i32> {
    trim(text).parse().ok()
}

/// Whether `int.Parse` fails only because the number is too large, which is another exception.
pub(crate) fn overflows(text: &str) -> bool {
    let number = trim(text);
    let digits = number.strip_prefix(['-', '+']).unwrap_or(number);
    !digits.is_empty()
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && decimal_integer(text).is_none()
}

/// The servers' `Utility.ToInt32`, which gives 0 where this gives none. Only a lower-case `0x` at
/// the very start makes a number hexadecimal, but spaces may follow that.
pub(crate) fn integer(text: &str) -> Option<i32> {
    match text.strip_prefix("0x").map(trim) {
        Some(digits) if digits.starts_with('+') => None,
        Some(digits) => u32::from_str_radix(digits, 16).ok().map(u32::cast_signed),
        None => decimal_integer(text),
    }
}

/// A number that either the servers or shardwright's other formats would read.
pub(crate) fn any_integer(text: &str) -> Option<i64> {
    parse_integer(text).or_else(|| integer(text).map(i64::from))
}

/// Whether `double.Parse` takes a text. A comma is a separator of thousands to it.
pub(crate) fn is_decimal(text: &str) -> bool {
    decimal_integer(text).is_some() || trim(text).replace(',', "").parse::<f64>().is_ok()
}

/// `bool.Parse`.
pub(crate) fn flag(text: &str) -> Option<bool> {
    crate::syntax::parse_flag(text.trim())
}

/// Whether `Enum.Parse` takes a text, for an enum of these words. Any number will do.
pub(crate) fn is_word_of(text: &str, words: &[&str]) -> bool {
    decimal_integer(text).is_some()
        || words
            .iter()
            .any(|word| word.eq_ignore_ascii_case(text.trim()))
}
