//! Numbers as UOX3 writes them, with the repairs that their intent allows.

use shardwright_content::{FacetId, Facets, Records, Roll, codes};

use super::dfn::{Block, Line, Tag};

impl Line<'_> {
    /// One number: hexadecimal after `0x`, octal after `0`, else decimal.
    pub fn number(&self, token: &str, records: &mut Records) -> Option<i64> {
        let unsigned = token.strip_prefix(['-', '+']).unwrap_or(token);
        let mut digits = unsigned;
        while let Some(rest) = digits
            .strip_prefix("0x")
            .or_else(|| digits.strip_prefix("0X"))
        {
            digits = rest;
        }
        let prefixes = (unsigned.len() - digits.len()) / 2;
        let is_bare_hex = prefixes == 0
            && digits.starts_with('0')
            && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
            && digits.bytes().any(|byte| byte.is_ascii_alphabetic());
        let radix = match prefixes {
            0 if !digits.starts_with('0') => 10,
            0 if !is_bare_hex => 8,
            _ => 16,
        };
        let (digits, junk) = digits.split_at(
            digits
                .find(|c: char| !c.is_digit(radix))
                .unwrap_or(digits.len()),
        );
        let Ok(size) = u32::from_str_radix(digits, radix) else {
            let fault = if digits.is_empty() {
                "is not a number"
            } else {
                "is too large"
            };
            records.report(self.fault(codes::BAD_VALUE, token, format!("`{token}` {fault}")));
            return None;
        };
        let number = if token.starts_with('-') {
            -i64::from(size)
        } else {
            size.into()
        };
        if !junk.is_empty() || prefixes > 1 || is_bare_hex {
            let read = if radix == 16 {
                format!("0x{size:04X}")
            } else {
                number.to_string()
            };
            let fault = self.fault(
                codes::REPAIRED,
                token,
                format!("`{token}` is read as {read}"),
            );
            records.report(if junk.is_empty() {
                fault
            } else {
                fault.as_guess()
            });
        } else if radix == 8 && size > 7 {
            records.report(self.fault(
                codes::OCTAL_NUMBER,
                token,
                format!("`{token}` is octal, and means {number}"),
            ));
        }
        Some(number)
    }

    /// A number that must fit a type.
    pub fn bounded<T: TryFrom<i64>>(&self, token: &str, records: &mut Records) -> Option<T> {
        let fitted = T::try_from(self.number(token, records)?).ok();
        if fitted.is_none() {
            records.report(self.fault(
                codes::BAD_VALUE,
                token,
                format!("`{token}` is out of range here"),
            ));
        }
        fitted
    }

    /// `a` or `a b`.
    pub fn pair(&self, text: &str, records: &mut Records) -> Option<(i64, i64)> {
        let mut tokens = text.split_whitespace();
        let first = self.number(tokens.next().unwrap_or(text), records)?;
        let second = tokens.next().and_then(|token| self.number(token, records));
        if let Some(extra) = tokens.next() {
            let message =
                format!("`{text}` has more than two values, and only the first two are read");
            records.report(self.fault(codes::REPAIRED, extra, message).as_guess());
        }
        Some((first, second.unwrap_or(first)))
    }

    /// The ends of a range. One that is reversed is its first value.
    pub fn ends(&self, text: &str, records: &mut Records) -> Option<(i64, i64)> {
        let (min, max) = self.pair(text, records)?;
        if max < min {
            let message =
                format!("the range from {min} to {max} is reversed, and always gives {min}");
            records.report(self.fault(codes::REVERSED_RANGE, text, message));
        }
        Some((min, max.max(min)))
    }

    pub fn range(&self, text: &str, records: &mut Records) -> Option<Roll> {
        self.ends(text, records)
            .map(|(min, max)| Roll::range(min, max))
    }

    /// A z. The server keeps it in a signed byte.
    pub fn height(&self, token: &str, records: &mut Records) -> Option<i32> {
        let z = self.bounded(token, records)?;
        if !(128..=255).contains(&z) {
            return Some(z);
        }
        records.report(self.fault(
            codes::REPAIRED,
            token,
            format!("z {z} is above 127, and is read as {}", z - 256),
        ));
        Some(z - 256)
    }

    /// The facet that a world number stands for.
    pub fn facet(&self, token: &str, facets: &Facets, records: &mut Records) -> Option<FacetId> {
        let number = self.number(token, records)?;
        let facet = u8::try_from(number)
            .ok()
            .map(FacetId)
            .filter(|&id| facets.get(id).is_some());
        if facet.is_none() {
            let fault = self.fault(
                codes::UNKNOWN_FACET,
                token,
                format!("the shard has no world {number}"),
            );
            records.report(
                fault.with_hint(
                    "name a world of the shard, or declare yours in dfndata/maps/maps.dfn",
                ),
            );
        }
        facet
    }
}

impl<'t> Tag<'t> {
    /// The value as one number.
    pub fn number<T: TryFrom<i64>>(&self, records: &mut Records) -> Option<T> {
        self.line.bounded(self.value, records)
    }

    pub fn range(&self, records: &mut Records) -> Option<Roll> {
        self.line.range(self.value, records)
    }

    /// The words of the value, between commas or white space.
    pub fn words(&self) -> impl Iterator<Item = &'t str> + use<'t> {
        self.value
            .split(|c: char| c == ',' || c.is_whitespace())
            .filter(|word| !word.is_empty())
    }

    /// The value as exactly `N` numbers.
    pub fn numbers<const N: usize>(&self, records: &mut Records) -> Option<[i32; N]> {
        let numbers: Vec<i32> = self
            .words()
            .map(|word| self.line.bounded(word, records))
            .collect::<Option<_>>()?;
        let numbers = numbers.try_into().ok();
        if numbers.is_none() {
            let message = format!("`{}` takes {N} numbers", self.written);
            records.report(self.line.fault(codes::BAD_VALUE, self.value, message));
        }
        numbers
    }
}

impl Block<'_> {
    /// The number in a header such as `CREATURE 0x1`.
    pub fn number<T: TryFrom<i64>>(&self, name: &str, records: &mut Records) -> Option<T> {
        Line::new(self.span, "").bounded(name, records)
    }
}
