//! Whether two values of a field can be the same things, however each is spelt.

use std::collections::BTreeSet;

use shardwright_content::{Content, Definition, Field, Text, Value, loose_key, parse_integer};

/// Each value is given with the content in which its lists are found.
pub(super) fn means_the_same(
    field: &Field,
    before: &Value,
    source: &Content,
    after: &Value,
    export: &Content,
) -> bool {
    if *field == Field::Name
        && let Value::Draw(_) = after
    {
        // A list is cut down to the names of one sex, and is too long to compare for every mobile.
        return matches!(before, Value::Draw(_) | Value::Choice(_));
    }
    before == after || Possibilities::of(before, source) == Possibilities::of(after, export)
}

/// What a value can be.
#[derive(Default, PartialEq)]
struct Possibilities {
    /// The least and greatest integer of each run, in order.
    runs: Vec<(i64, i64)>,
    words: BTreeSet<Text>,
}

impl Possibilities {
    fn of(value: &Value, content: &Content) -> Possibilities {
        let mut possible = Possibilities::default();
        possible.add(value, content);
        let mut runs = std::mem::take(&mut possible.runs);
        runs.sort_unstable();
        for (least, most) in runs {
            match possible.runs.last_mut() {
                Some((_, end)) if least <= end.saturating_add(1) => *end = most.max(*end),
                _ => possible.runs.push((least, most)),
            }
        }
        possible
    }

    fn add(&mut self, value: &Value, content: &Content) {
        for option in value.alternatives() {
            match option {
                Value::Number(roll) => self.runs.push(roll.bounds()),
                Value::Decimal(number) => self.add_text(&number.to_string()),
                Value::Flag(flag) => self.add_text(&flag.to_string()),
                Value::Text(text) => self.add_text(&text),
                Value::Draw(list) => {
                    if let Ok(Definition::Values(list)) = content.follow(&list) {
                        for listed in list
                            .values
                            .iter()
                            .filter(|listed| !matches!(listed.value, Value::Draw(_)))
                        {
                            self.add(&listed.value, content);
                        }
                    }
                }
                other => self.add_text(&format!("{other:?}")),
            }
        }
    }

    fn add_text(&mut self, text: &str) {
        if let Some(number) = parse_integer(text) {
            self.runs.push((number, number));
        } else if text.parse::<f64>().is_ok() {
            self.words.insert(text.into());
        } else {
            self.words.insert(loose_key(text));
        }
    }
}
