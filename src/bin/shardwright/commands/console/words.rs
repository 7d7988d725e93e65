//! The arguments of a console command.

use std::time::Duration;

use shardwright::content::{Content, Facets, Place, nearest, parse_integer};
use shardwright::world::{Refusal, Serial};

/// What is left of a line. Only double quotes quote, since names and speech have apostrophes.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    rest: &'a str,
    usage: &'a str,
}

/// A place as typed.
#[derive(Clone, Copy)]
pub struct Spot {
    pub place: Place,
    /// Whether its z was given.
    pub has_height: bool,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str, usage: &'a str) -> Words<'a> {
        Words {
            rest: text.trim(),
            usage,
        }
    }

    pub fn next(&mut self) -> Option<&'a str> {
        let quoted = self
            .rest
            .strip_prefix('"')
            .and_then(|quoted| quoted.split_once('"'));
        let (word, rest) = quoted
            .or_else(|| self.rest.split_once(char::is_whitespace))
            .unwrap_or((self.rest, ""));
        self.rest = rest.trim_start();
        Some(word).filter(|word| !word.is_empty())
    }

    /// The next word, which must be there.
    pub fn word(&mut self) -> Result<&'a str, Refusal> {
        self.next().ok_or_else(|| self.misuse())
    }

    /// Takes the last word if `read` makes something of it.
    pub fn last_as<T>(&mut self, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let (rest, last) = self.rest.rsplit_once(char::is_whitespace)?;
        read(last).inspect(|_| self.rest = rest.trim_end())
    }

    /// All that is left, as typed.
    pub fn rest(self) -> &'a str {
        self.rest
    }

    /// All that is left, without quotes around it.
    pub fn phrase(self) -> &'a str {
        let unquoted = self
            .rest
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        unquoted
            .filter(|inner| !inner.contains('"'))
            .unwrap_or(self.rest)
    }

    /// As [`Words::phrase`], but there must be something.
    pub fn text(self) -> Result<&'a str, Refusal> {
        Some(self.phrase())
            .filter(|text| !text.is_empty())
            .ok_or_else(|| self.misuse())
    }

    pub fn serial(self) -> Result<Serial, Refusal> {
        self.text()?
            .parse::<Serial>()
            .map_err(|error| error.to_string())
            .map_err(Refusal)
    }

    /// `FACET X Y [Z]`, with commas or without, or a named location.
    pub fn spot(self, facets: &Facets, content: &Content) -> Result<Spot, Refusal> {
        let text = self.text()?;
        let words: Vec<&str> = text
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty())
            .collect();
        let number =
            |word: &&str| parse_integer(word).and_then(|number| i32::try_from(number).ok());
        let count = words.iter().rev().map_while(number).count();
        let (name, numbers) = words.split_at(words.len() - count);
        let numbers: Vec<i32> = numbers.iter().filter_map(number).collect();
        match (
            facets.require(&name.join(" ")),
            content.location(text),
            numbers.as_slice(),
        ) {
            (Ok(facet), _, &[x, y]) => Ok(Spot {
                place: Place::new(facet.id, x, y, 0),
                has_height: false,
            }),
            (Ok(facet), _, &[x, y, z]) => Ok(Spot {
                place: Place::new(facet.id, x, y, z),
                has_height: true,
            }),
            (_, Some(location), _) => Ok(Spot {
                place: location.place,
                has_height: true,
            }),
            (Err(unknown), _, [_, _] | [_, _, _]) if !name.is_empty() => Err(Refusal(unknown)),
            _ => Err(Refusal(
                match nearest(
                    text,
                    content
                        .locations
                        .iter()
                        .map(|location| location.name.as_str()),
                ) {
                    Some(near) => format!("there is no location `{text}`; did you mean `{near}`?"),
                    None => format!("`{text}` is neither FACET X Y [Z] nor a named location"),
                },
            )),
        }
    }

    /// A time such as `90s`, `10m` or `1h30m`. A bare number is seconds.
    pub fn duration(self) -> Result<Duration, Refusal> {
        const LONGEST_DAYS: u64 = 30;
        let text = self.text()?.replace(' ', "").to_lowercase();
        let seconds_of = |piece: &str| {
            let (number, unit) = piece.split_at(
                piece
                    .find(|c: char| !c.is_ascii_digit())
                    .unwrap_or(piece.len()),
            );
            let (_, seconds) = [("", 1), ("s", 1), ("m", 60), ("h", 3600), ("d", 86_400)]
                .into_iter()
                .find(|it| it.0 == unit)?;
            (!number.is_empty()).then(|| {
                number
                    .parse::<u64>()
                    .unwrap_or(u64::MAX)
                    .saturating_mul(seconds)
            })
        };
        let total = text
            .split_inclusive(char::is_alphabetic)
            .try_fold(0u64, |sum, it| Some(sum.saturating_add(seconds_of(it)?)));
        match total {
            None => Err(Refusal(format!(
                "`{text}` is no time; examples are 30s, 10m, 1h30m and 2d"
            ))),
            Some(seconds) if seconds > LONGEST_DAYS * 86_400 => Err(Refusal(format!(
                "the limit for one wait is {LONGEST_DAYS}d"
            ))),
            Some(seconds) => Ok(Duration::from_secs(seconds)),
        }
    }

    fn misuse(self) -> Refusal {
        Refusal(format!("usage: {}", self.usage))
    }
}
