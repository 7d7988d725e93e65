//! Numbers as UOX3 writes them, with the repairs that their intent allows.
//!
//! A repair is reported here. A number that cannot be read is for the caller to report.

use shardwright_content::{Cure, FacetId, Facets, Records, Remedy, Roll, Severity, codes};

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

        let plain = || match numeral.radix {
            16 if number >= 0 => format!("0x{size:04X}"),
            _ => number.to_string(),
        };
        let reading = || format!("`{token}` is read as {}", plain());
        // What was cut off may have been meant as digits, as in `1O`.
        let may_be_cut_short = numeral.trailing.contains(char::is_alphanumeric);
        let as_read = || {
            self.write(token, plain())
                .map(|cure| cure.sure_if(!may_be_cut_short))
        };
        if numeral.has_bad_prefix {
            let message = format!("{}, but UOX3 reads {}", reading(), leading_octal(token));
            let diagnostic = self.diagnostic(codes::REPAIRED, token, message);
            verdicts::report_lost(diagnostic.with_remedy(as_read()), records);
        } else if !numeral.trailing.is_empty() {
            let message = format!("{}, as UOX3 reads it too", reading());
            let severity = if may_be_cut_short {
                Severity::Warning
            } else {
                Severity::Note
            };
            let diagnostic = self.diagnostic(codes::REPAIRED, token, message);
            let diagnostic = diagnostic.with_severity(severity).with_remedy(as_read());
            records.report(diagnostic.as_guess());
        } else if numeral.radix == 8 && size > 7 {
            let message = format!("`{token}` is octal, and means {number}");
            let digits = numeral.digits.trim_start_matches('0');
            let mut diagnostic = self.diagnostic(codes::OCTAL_NUMBER, token, message);
            for meant in [format!("0x{}", numeral.digits), digits.to_owned()] {
                let cure = self.write(numeral.digits, meant);
                diagnostic = diagnostic.with_remedy(cure.map(Cure::perhaps));
            }
            records.report(diagnostic);
        }
        Ok(number)
    }

    /// Replaces a token, if that is a slice of the line. The number of a header is not.
    fn write(&self, token: &str, meant: String) -> Option<Cure> {
        let span = self.span_of(token);
        (span.range().len() == token.len()).then(|| Cure::write(span, meant))
    }

    /// Puts a reversed pair in order. That is a guess where the second has more likely lost a
    /// digit, as in `400 58`.
    fn swap(&self, text: &str, [first, second]: [i64; 2]) -> Option<Remedy> {
        let mut tokens = text.split_whitespace().map(|token| self.span_of(token));
        let is_cut_short = first > 20 && first > 5 * second;
        Some(Cure::swap_ends([tokens.next()?, tokens.next()?]).sure_if(!is_cut_short))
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
            let diagnostic = self.diagnostic(codes::REVERSED_RANGE, text, message);
            records.report(diagnostic.with_remedy(self.swap(text, [min, max])));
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
            let diagnostic = self.diagnostic(codes::REVERSED_RANGE, text, message);
            records.report(diagnostic.with_remedy(self.swap(text, [first, second])));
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
        let as_read = self.write(token, wrapped.to_string()).map(Cure::surely);
        records.report(
            diagnostic
                .with_severity(Severity::Note)
                .with_remedy(as_read),
        );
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
