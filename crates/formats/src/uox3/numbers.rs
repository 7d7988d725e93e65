//! Numbers as UOX3 writes them, with the repairs that their intent allows.
//!
//! A repair is reported here. A number that cannot be read is for the caller to report.

use shardwright_content::{FacetId, Facets, Records, Roll, Severity, codes};

use super::dfn::Header;
use super::line::{Line, Tag};
use super::verdicts;
use crate::diagnostics::{Parsed, Recover};

/// A number without its sign, taken apart.
struct Numeral<'t> {
    radix: u32,
    digits: &'t str,
    /// What follows the digits, as in `0x15b6]`.
    trailing: &'t str,
    /// Whether it is hexadecimal with its `0x` doubled or missing.
    has_bad_prefix: bool,
}

impl<'t> Numeral<'t> {
    fn of(unsigned: &'t str) -> Self {
        let mut rest = unsigned;
        let mut prefixes = 0;
        while let [b'0', b'x' | b'X', ..] = rest.as_bytes() {
            rest = &rest[2..];
            prefixes += 1;
        }
        let radix = if prefixes > 0 || is_hex_without_prefix(rest) {
            16
        } else if rest.starts_with('0') {
            8
        } else {
            10
        };
        let end = rest.find(|character: char| !character.is_digit(radix));
        let (digits, trailing) = rest.split_at(end.unwrap_or(rest.len()));
        Numeral {
            radix,
            digits,
            trailing,
            has_bad_prefix: radix == 16 && prefixes != 1,
        }
    }
}

/// Whether it is like `04B1`, which starts as an octal number does and cannot be one.
fn is_hex_without_prefix(digits: &str) -> bool {
    digits.starts_with('0')
        && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
        && digits.bytes().any(|byte| byte.is_ascii_alphabetic())
}

/// What the server makes of a hexadecimal number whose `0x` is missing or doubled.
fn leading_octal(token: &str) -> u32 {
    let end = token.find(|character: char| !character.is_digit(8));
    u32::from_str_radix(&token[..end.unwrap_or(token.len())], 8).unwrap_or(0)
}

impl Line<'_> {
    /// One number that fits `T`: hexadecimal after `0x`, octal after `0`, else decimal.
    pub fn number<T: TryFrom<i64>>(&self, token: &str, records: &mut Records) -> Parsed<T> {
        T::try_from(self.any_number(token, records)?).map_err(|_| {
            let message = format!("`{token}` is out of range here");
            self.diagnostic(codes::BAD_VALUE, token, message)
        })
    }

    fn any_number(&self, token: &str, records: &mut Records) -> Parsed<i64> {
        let numeral = Numeral::of(token.strip_prefix(['-', '+']).unwrap_or(token));
        let Ok(size) = u32::from_str_radix(numeral.digits, numeral.radix) else {
            let message = if numeral.digits.is_empty() {
                format!("`{token}` is not a number")
            } else {
                format!("`{token}` is too large")
            };
            return Err(self.diagnostic(codes::BAD_VALUE, token, message));
        };
        let sign = if token.starts_with('-') { -1 } else { 1 };
        let number = sign * i64::from(size);

        let reading = || match numeral.radix {
            16 => format!("`{token}` is read as 0x{size:04X}"),
            _ => format!("`{token}` is read as {number}"),
        };
        if numeral.has_bad_prefix {
            let message = format!("{}, but UOX3 reads {}", reading(), leading_octal(token));
            verdicts::report_lost(self.diagnostic(codes::REPAIRED, token, message), records);
        } else if !numeral.trailing.is_empty() {
            let message = format!("{}, as UOX3 reads it too", reading());
            // What was cut off may have been meant as digits, as in `1O`.
            let severity = if numeral.trailing.contains(char::is_alphanumeric) {
                Severity::Warning
            } else {
                Severity::Note
            };
            let diagnostic = self.diagnostic(codes::REPAIRED, token, message);
            records.report(diagnostic.with_severity(severity).as_guess());
        } else if numeral.radix == 8 && size > 7 {
            let message = format!("`{token}` is octal, and means {number}");
            records.report(self.diagnostic(codes::OCTAL_NUMBER, token, message));
        }
        Ok(number)
    }

    /// `a b`, or `a` for both.
    pub fn pair(&self, text: &str, records: &mut Records) -> Parsed<[i64; 2]> {
        let mut tokens = text.split_whitespace();
        let first = self.any_number(tokens.next().unwrap_or(text), records)?;
        let second = tokens
            .next()
            .and_then(|token| self.any_number(token, records).or_report(records));
        if let Some(extra) = tokens.next() {
            let message =
                format!("`{text}` has more than two values, and only the first two are read");
            records.report(self.diagnostic(codes::REPAIRED, extra, message).as_guess());
        }
        Ok([first, second.unwrap_or(first)])
    }

    /// The ends of a range. One that is reversed is its first value.
    pub fn range_ends(&self, text: &str, records: &mut Records) -> Parsed<[i64; 2]> {
        let [min, max] = self.pair(text, records)?;
        if max < min {
            let message =
                format!("the range from {min} to {max} is reversed, and always gives {min}");
            records.report(self.diagnostic(codes::REVERSED_RANGE, text, message));
        }
        Ok([min, max.max(min)])
    }

    pub fn range(&self, text: &str, records: &mut Records) -> Parsed<Roll> {
        let [min, max] = self.range_ends(text, records)?;
        Ok(Roll::range(min, max))
    }

    /// As [`Line::range`], for the skills and amounts whose ends the server puts in order.
    pub fn range_either_way(&self, text: &str, records: &mut Records) -> Parsed<Roll> {
        let [first, second] = self.pair(text, records)?;
        if second < first {
            let message = format!(
                "the range from {first} to {second} is reversed, and gives {second} to {first}"
            );
            records.report(self.diagnostic(codes::REVERSED_RANGE, text, message));
        }
        Ok(Roll::range(first.min(second), first.max(second)))
    }

    /// A z. The server keeps it in a signed byte.
    pub fn height(&self, token: &str, records: &mut Records) -> Parsed<i32> {
        let z = self.number(token, records)?;
        if !(128..=255).contains(&z) {
            return Ok(z);
        }
        let wrapped = z - 256;
        let message = format!("z {z} is above 127, and is read as {wrapped}, as UOX3 reads it too");
        let diagnostic = self.diagnostic(codes::REPAIRED, token, message);
        records.report(diagnostic.with_severity(Severity::Note));
        Ok(wrapped)
    }

    /// The facet that a world number stands for.
    pub fn facet(&self, token: &str, facets: &Facets, records: &mut Records) -> Parsed<FacetId> {
        let number = self.any_number(token, records)?;
        match u8::try_from(number).map(FacetId) {
            Ok(id) if facets.get(id).is_some() => Ok(id),
            _ => {
                let message = format!("the shard has no world {number}");
                let hint = "name a world of the shard, or declare yours in dfndata/maps/maps.dfn";
                let diagnostic = self.diagnostic(codes::UNKNOWN_FACET, token, message);
                Err(diagnostic.with_hint(hint))
            }
        }
    }
}

impl Tag<'_> {
    /// The value as one number.
    pub fn number<T: TryFrom<i64>>(&self, records: &mut Records) -> Parsed<T> {
        self.line.number(self.value, records)
    }

    pub fn range(&self, records: &mut Records) -> Parsed<Roll> {
        self.line.range(self.value, records)
    }

    /// The value as exactly `N` numbers.
    pub fn numbers<const N: usize>(&self, records: &mut Records) -> Parsed<[i32; N]> {
        let mut numbers = Vec::with_capacity(N);
        for word in self.words() {
            numbers.push(self.line.number(word, records)?);
        }
        numbers.try_into().map_err(|_| {
            let message = format!("`{}` takes {N} numbers", self.written_name);
            self.diagnostic(codes::BAD_VALUE, message)
        })
    }
}

impl Header {
    /// The number that is the `name` in a header such as `CREATURE 0x1`.
    pub fn number<T: TryFrom<i64>>(&self, name: &str, records: &mut Records) -> Parsed<T> {
        // The header's text has its spaces evened out, so diagnostics point at all of it.
        Line::new(self.span, "").number(name, records)
    }
}
