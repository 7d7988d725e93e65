//! The keys that a JSON file is recognised by.
//!
//! They are found in one quick pass that gets through broken JSON too. So a file is known whatever
//! the order of its keys, and a broken one gets a diagnostic from the format that it is in.

use rustc_hash::FxHashMap;
use shardwright_content::Text;

/// So many of a file's first keys count at any depth. Later ones count only in the outermost
/// objects: a large file of another program has nearly every key somewhere.
const LEADING_KEYS: usize = 400;
/// No key or value that tells a format is longer.
const LONGEST_WORD: usize = 20;

/// What is known of the values under one key.
#[derive(Default, Clone, Copy)]
struct Values {
    has_number: bool,
    has_kind_of_template: bool,
}

/// A file's keys, in lower case.
#[derive(Default)]
pub(crate) struct JsonOutline(FxHashMap<Text, Values>);

impl JsonOutline {
    pub fn of(text: &str) -> JsonOutline {
        let mut outline = JsonOutline::default();
        let mut depth = 0_usize;
        let mut keys_seen = 0;
        let mut rest = text;
        while let Some(start) = rest.bytes().position(is_mark) {
            let mark = rest.as_bytes()[start];
            rest = &rest[start + 1..];
            match mark {
                b'{' => depth += 1,
                // The entries of a list are alike, so the later ones tell nothing new.
                b'}' if depth == 1 && keys_seen > LEADING_KEYS => break,
                b'}' => depth = depth.saturating_sub(1),
                b'/' if rest.starts_with('/') => rest = after(rest, "\n"),
                b'/' if rest.starts_with('*') => rest = after(&rest[1..], "*/"),
                b'"' => {
                    let (key, after_key) = split_string(rest);
                    rest = after_key;
                    if let Some(value) = rest.trim_start().strip_prefix(':') {
                        keys_seen += 1;
                        if depth <= 1 || keys_seen <= LEADING_KEYS {
                            outline.note(key, value.trim_start());
                        }
                    }
                }
                _ => {}
            }
        }
        outline
    }

    fn note(&mut self, key: &str, value: &str) {
        if key.len() > LONGEST_WORD {
            return;
        }
        let values = self.0.entry(lower_case(key)).or_default();
        values.has_number |= value.starts_with(|first: char| first.is_ascii_digit());
        values.has_kind_of_template |= starts_with_kind_of_template(value);
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(&lower_case(key))
    }

    /// Whether something has the `type` of an item, a mobile or a loot table.
    pub fn has_template_type(&self) -> bool {
        self.0
            .get("type")
            .is_some_and(|values| values.has_kind_of_template)
    }

    /// Whether a key that `is_wanted` holds a number.
    pub fn has_number_under(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.0
            .iter()
            .any(|(key, values)| values.has_number && is_wanted(key))
    }
}

/// Whether a byte can start a string or a comment, or changes the depth.
fn is_mark(byte: u8) -> bool {
    matches!(byte, b'"' | b'{' | b'}' | b'/')
}

fn starts_with_kind_of_template(value: &str) -> bool {
    [r#""item""#, r#""mobile""#, r#""loot""#]
        .iter()
        .any(|kind| {
            let start = value.get(..kind.len());
            start.is_some_and(|start| start.eq_ignore_ascii_case(kind))
        })
}

fn lower_case(key: &str) -> Text {
    key.chars()
        .map(|character| character.to_ascii_lowercase())
        .collect()
}

fn after<'t>(text: &'t str, end: &str) -> &'t str {
    text.split_once(end).map_or("", |(_, rest)| rest)
}

/// A string without its quotes, and what follows it. One that is not closed ends with its line.
fn split_string(text: &str) -> (&str, &str) {
    let mut is_escaped = false;
    for (index, byte) in text.bytes().enumerate() {
        if byte == b'\n' || (byte == b'"' && !is_escaped) {
            return (&text[..index], &text[index + 1..]);
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    (text, "")
}
