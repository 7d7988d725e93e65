//! The arguments of a console command.

use std::time::Duration;

use shardwright::content::{Content, Facets, Place, nearest, parse_integer};
use shardwright::world::{Refusal, Serial};

const SECONDS_A_DAY: u64 = 24 * 60 * 60;

/// What is left of a line. Only double quotes quote, since names and speech have apostrophes.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    rest: &'a str,
    /// How the command is used, for when an argument is missing.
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
        let value = read(last)?;
        self.rest = rest.trim_end();
        Some(value)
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
        match self.phrase() {
            "" => Err(self.misuse()),
            text => Ok(text),
        }
    }

    pub fn serial(self) -> Result<Serial, Refusal> {
        let parsed = self.text()?.parse::<Serial>();
        parsed.map_err(|error| Refusal(error.to_string()))
    }

    /// `FACET X Y [Z]`, with commas or without, or a named location.
    pub fn spot(self, facets: &Facets, content: &Content) -> Result<Spot, Refusal> {
        let text = self.text()?;
        let (facet_name, numbers) = split_off_numbers(text);
        let facet = facets.require(&facet_name);
        if let Ok(facet) = facet {
            if let [x, y] = numbers[..] {
                return Ok(Spot {
                    place: Place::new(facet.id, x, y, 0),
                    has_height: false,
                });
            }
            if let [x, y, z] = numbers[..] {
                return Ok(Spot {
                    place: Place::new(facet.id, x, y, z),
                    has_height: true,
                });
            }
        }
        // A location's name can end in numbers too, so it is tried before the facet is blamed.
        if let Some(location) = content.location(text) {
            return Ok(Spot {
                place: location.place,
                has_height: true,
            });
        }
        if let Err(unknown) = facet
            && !facet_name.is_empty()
            && matches!(numbers.len(), 2 | 3)
        {
            return Err(Refusal(unknown));
        }
        let names = content
            .locations
            .iter()
            .map(|location| location.name.as_str());
        let message = match nearest(text, names) {
            Some(near) => format!("there is no location `{text}`; did you mean `{near}`?"),
            None => format!("`{text}` is neither FACET X Y [Z] nor a named location"),
        };
        Err(Refusal(message))
    }

    /// A time such as `90s`, `10m` or `1h30m`. A bare number is seconds.
    pub fn duration(self) -> Result<Duration, Refusal> {
        const LONGEST_DAYS: u64 = 30;
        let text = self.text()?.replace(' ', "").to_lowercase();
        let mut total: u64 = 0;
        for piece in text.split_inclusive(char::is_alphabetic) {
            let Some(seconds) = seconds_in(piece) else {
                return Err(Refusal(format!(
                    "`{text}` is no time; examples are 30s, 10m, 1h30m and 2d"
                )));
            };
            total = total.saturating_add(seconds);
        }
        if total > LONGEST_DAYS * SECONDS_A_DAY {
            return Err(Refusal(format!(
                "the limit for one wait is {LONGEST_DAYS}d"
            )));
        }
        Ok(Duration::from_secs(total))
    }

    fn misuse(self) -> Refusal {
        Refusal(format!("usage: {}", self.usage))
    }
}

/// The words of a text up to the numbers at its end, and those numbers.
fn split_off_numbers(text: &str) -> (String, Vec<i32>) {
    let mut words: Vec<&str> = text
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty())
        .collect();
    let mut numbers: Vec<i32> = words
        .iter()
        .rev()
        .map_while(|word| i32::try_from(parse_integer(word)?).ok())
        .collect();
    numbers.reverse();
    words.truncate(words.len() - numbers.len());
    (words.join(" "), numbers)
}

/// The seconds in one number with its unit, such as `10m`.
fn seconds_in(piece: &str) -> Option<u64> {
    let unit = piece.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = piece
        .strip_suffix(unit)
        .filter(|digits| !digits.is_empty())?;
    let seconds_a_unit = match unit {
        "" | "s" => 1,
        "m" => 60,
        "h" => 60 * 60,
        "d" => SECONDS_A_DAY,
        _ => return None,
    };
    // Digits fail to parse only if there are too many, and then the limit refuses them.
    let number: u64 = digits.parse().unwrap_or(u64::MAX);
    Some(number.saturating_mul(seconds_a_unit))
}
