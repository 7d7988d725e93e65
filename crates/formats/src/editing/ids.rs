//! Ids that no entry has yet.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Content, Format, Span, Spawner, TextEdit};

/// The id of an entry, without any quotes.
#[derive(Debug, Clone, Copy)]
pub(crate) enum WrittenId {
    Guid(Span),
    /// A name, to which a number can be added.
    Name(Span),
    /// A number. The entries of its kind have theirs at the place in a line that the function finds.
    Number(Span, fn(&str) -> Option<i64>),
}

/// The servers keep such numbers in 16 bits.
const HIGHEST_NUMBER: i64 = u16::MAX as i64;

/// Gives out ids for the entries of one format, and none twice.
pub(crate) struct NewIds<'a> {
    /// The texts of the format's files. Those that are off or left out have their ids too.
    texts: Vec<&'a str>,
    words: OnceCell<FxHashSet<&'a str>>,
    /// How many new ids have been tried for each old one.
    attempts: FxHashMap<String, u32>,
    last_number: Option<i64>,
}

impl<'a> NewIds<'a> {
    pub fn new(content: &'a Content, format: Option<Format>) -> NewIds<'a> {
        let files = content.files().iter().filter(|file| file.format == format);
        let texts = files.filter_map(|file| Some(file.text.as_deref()?.as_str()));
        NewIds {
            texts: texts.collect(),
            words: OnceCell::new(),
            attempts: FxHashMap::default(),
            last_number: None,
        }
    }

    /// The edit that gives an entry a new id, unless there is none left. `text` is that of its file.
    pub fn renew(&mut self, id: WrittenId, text: &str) -> Option<TextEdit> {
        let (span, new) = match id {
            WrittenId::Guid(span) => (span, self.guid_like(&text[span.range()])),
            WrittenId::Name(span) => (span, self.name_like(&text[span.range()])),
            WrittenId::Number(span, number_in) => (span, self.next_number(number_in)?.to_string()),
        };
        Some(TextEdit::replace(span.range(), new))
    }

    /// A guid that is made of a text.
    pub fn guid_like(&mut self, text: &str) -> String {
        self.first_unused(text, |attempt| {
            Spawner::guid_of(&format!("{text}:{attempt}")).into()
        })
    }

    /// A name, with a number after it if that is needed.
    pub fn name_like(&mut self, name: &str) -> String {
        self.first_unused(name, |attempt| match attempt {
            1 => name.to_owned(),
            _ => format!("{name}_{attempt}"),
        })
    }

    fn first_unused(&mut self, old: &str, candidate: impl Fn(u32) -> String) -> String {
        let words = self.words.get_or_init(|| {
            let texts = self.texts.iter();
            texts.flat_map(|text| text.split(ends_a_word)).collect()
        });
        let attempt = self.attempts.entry(old.to_owned()).or_default();
        loop {
            *attempt += 1;
            let id = candidate(*attempt);
            // An id of several words is new if its last word is.
            if !words.contains(id.rsplit(ends_a_word).next().unwrap_or(&id)) {
                return id;
            }
        }
    }

    fn next_number(&mut self, number_in: fn(&str) -> Option<i64>) -> Option<i64> {
        let last = self.last_number.get_or_insert_with(|| {
            let lines = self.texts.iter().flat_map(|text| text.lines());
            lines.filter_map(number_in).max().unwrap_or(0)
        });
        *last = last.saturating_add(1);
        Some(*last).filter(|&number| number <= HIGHEST_NUMBER)
    }
}

fn ends_a_word(character: char) -> bool {
    !character.is_alphanumeric() && !matches!(character, '_' | '-')
}
