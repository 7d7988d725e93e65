//! How names are compared, and the one lookup.

use std::cmp::Reverse;

use rustc_hash::{FxBuildHasher, FxHashMap};
use schemars::{JsonSchema, Schema, json_schema};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use smol_str::SmolStrBuilder;

use crate::{Text, is_default};

/// What a name stands for. Each kind has names of its own.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// An item template.
    Item,
    /// A mobile template.
    Mobile,
    /// A template that is only ever applied to others.
    Overlay,
    /// A loot table.
    Loot,
    /// A table of items.
    ItemList,
    /// A table of mobiles.
    MobileList,
    /// What a shopkeeper trades.
    Shop,
    /// A list of names.
    Names,
    /// A list of hues.
    Hues,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Kind; 9] = [
        Kind::Item,
        Kind::Mobile,
        Kind::Overlay,
        Kind::Loot,
        Kind::ItemList,
        Kind::MobileList,
        Kind::Shop,
        Kind::Names,
        Kind::Hues,
    ];
    /// The kinds of a [`Template`](crate::Template). Content holds none of another kind.
    pub const TEMPLATES: &[Kind] = &[Kind::Item, Kind::Mobile, Kind::Overlay];
    /// The kinds of a [`Table`](crate::Table). Content holds none of another kind.
    pub const TABLES: &[Kind] = &[Kind::Loot, Kind::ItemList, Kind::MobileList, Kind::Shop];
    /// The kinds of a [`ValueList`](crate::ValueList). Content holds none of another kind.
    pub const VALUE_LISTS: &[Kind] = &[Kind::Names, Kind::Hues];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Item => "item",
            Kind::Mobile => "mobile",
            Kind::Overlay => "overlay",
            Kind::Loot => "loot",
            Kind::ItemList => "item_list",
            Kind::MobileList => "mobile_list",
            Kind::Shop => "shop",
            Kind::Names => "names",
            Kind::Hues => "hues",
        }
    }

    /// What messages call it.
    pub fn noun(self) -> &'static str {
        match self {
            Kind::Item => "item",
            Kind::Mobile => "mobile",
            Kind::Overlay => "overlay",
            Kind::Loot => "loot table",
            Kind::ItemList => "item list",
            Kind::MobileList => "mobile list",
            Kind::Shop => "shop list",
            Kind::Names => "name list",
            Kind::Hues => "hue list",
        }
    }

    /// Whether it names a [`Table`](crate::Table).
    pub fn is_table(self) -> bool {
        Kind::TABLES.contains(&self)
    }

    /// The schema of a `kind` that is one of `kinds`.
    pub(crate) fn schema(kinds: &[Kind]) -> Schema {
        let names: Vec<&str> = kinds.iter().map(|kind| kind.name()).collect();
        json_schema!({ "type": "string", "enum": names })
    }
}

/// A mention of a template, table or list by name.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Reference {
    /// What it must be.
    pub kind: Kind,
    /// Its key, id or alias.
    pub name: Text,
    /// Whether it matches only a key spelt the same but for case. Servers that match so skip a miss
    /// with a warning.
    #[serde(default, skip_serializing_if = "is_default")]
    pub literal: bool,
}

impl Reference {
    /// A reference that is looked up exactly, then ignoring case, then ignoring separators too.
    pub fn new(kind: Kind, name: impl Into<Text>) -> Reference {
        Reference {
            kind,
            name: name.into(),
            literal: false,
        }
    }

    /// A reference to a key, in which only case may differ.
    pub fn literal(kind: Kind, name: impl Into<Text>) -> Reference {
        Reference {
            kind,
            name: name.into(),
            literal: true,
        }
    }
}

/// Why a lookup gave nothing.
#[derive(Debug, Clone, PartialEq)]
pub enum Miss<T> {
    /// Nothing has the name.
    Unknown,
    /// These have it equally.
    Ambiguous(Vec<T>),
}

fn key_characters(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
}

/// A name in lower case, with only its letters and digits.
pub fn loose_key(name: &str) -> Text {
    /// The longest [`Text`] that needs no allocation.
    const INLINE: usize = 23;

    let mut short = [0; INLINE];
    if name.len() > short.len() || !name.is_ascii() {
        return key_characters(name).collect();
    }
    // Rolling looks a name up for every part, so the usual name skips the Unicode tables.
    let mut length = 0;
    for byte in name.bytes() {
        // A byte that does not count is overwritten by the next, which spares a branch.
        short[length] = byte.to_ascii_lowercase();
        length += usize::from(byte.is_ascii_alphanumeric());
    }
    Text::new_inline(str::from_utf8(&short[..length]).unwrap_or_default())
}

/// Whether two names differ in case and separators at most.
pub fn same_key(one: &str, other: &str) -> bool {
    loose_key(one) == loose_key(other)
}

/// Moongate's snake case: `APIResponse` is `api_response`. Digits never split a word, and other
/// characters stay.
pub fn snake_case(name: &str) -> Text {
    let mut snake = SmolStrBuilder::new();
    let mut is_first_word = true;
    // The character before this one, unless a separator lay between them.
    let mut previous: Option<char> = None;
    let mut characters = name.chars().peekable();
    while let Some(character) = characters.next() {
        if character.is_whitespace() || matches!(character, '_' | '-') {
            previous = None;
            continue;
        }
        let starts_word = previous.is_none_or(|previous| {
            let ends_acronym = previous.is_ascii_uppercase()
                && characters.peek().is_some_and(char::is_ascii_lowercase);
            character.is_ascii_uppercase() && (previous.is_ascii_lowercase() || ends_acronym)
        });
        if starts_word && !is_first_word {
            snake.push('_');
        }
        for lower in character.to_lowercase() {
            snake.push(lower);
        }
        is_first_word = false;
        previous = Some(character);
    }
    snake.finish()
}

/// A name in snake case as Pascal case: `game_master` is `GameMaster`.
pub fn pascal_case(snake: &str) -> String {
    let mut pascal = String::with_capacity(snake.len());
    for word in snake.split('_') {
        let mut letters = word.chars();
        pascal.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        pascal.extend(letters);
    }
    pascal
}

/// The candidate that `name` is most likely a misspelling of, if any is near.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 64;
    let key = loose_key(name);
    if key.len() > LONGEST {
        return None;
    }
    let own_letters = letter_set(&key);
    let mut most_edits = (key.len() / 3).max(1);
    let mut best = None;
    for candidate in candidates {
        let other = loose_key(candidate);
        // Each edit changes the length by one at most, and the set of letters by two. That rules
        // out most candidates cheaply.
        let letters_apart = (own_letters ^ letter_set(&other)).count_ones() as usize;
        if key.len().abs_diff(other.len()) > most_edits || letters_apart > 2 * most_edits {
            continue;
        }
        let edits = strsim::osa_distance(&key, &other);
        if edits == 0 {
            return Some(candidate);
        }
        if edits <= most_edits && !differs_in_digits_only(&key, &other) {
            best = Some(candidate);
            most_edits = edits - 1;
        }
    }
    best
}

/// A bit for each byte that a key has.
fn letter_set(key: &str) -> u64 {
    key.bytes().fold(0, |set, byte| set | 1 << (byte % 64))
}

/// `level_3` is another thing than `level_2`, not a misspelling of it.
fn differs_in_digits_only(one: &str, other: &str) -> bool {
    let alike =
        |(one, other): (u8, u8)| one == other || (one.is_ascii_digit() && other.is_ascii_digit());
    one.len() == other.len() && one.bytes().zip(other.bytes()).all(alike)
}

/// Which of its names a definition is found by, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NameRole {
    Key,
    Id,
    Alias,
}

#[derive(Debug)]
pub(crate) struct IndexedName {
    pub name: Text,
    pub role: NameRole,
    pub kind: Kind,
    pub source: usize,
    pub position: usize,
}

/// Every name of every definition, under its loose key.
#[derive(Debug)]
pub(crate) struct NameIndex(FxHashMap<Text, SmallVec<[IndexedName; 1]>>);

/// How closely a name is spelt as it was asked for, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Spelling {
    Exact,
    OtherCase,
    OtherSeparators,
}

/// How well a name matches. The least is the best, and an earlier field outweighs all later ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_alias: bool,
    spelling: Spelling,
    source: Reverse<usize>,
    role: NameRole,
}

impl IndexedName {
    /// How well it matches a name with the same loose key; none if it does not count at all.
    fn rank(&self, name: &str, kinds: &[Kind], literal: bool) -> Option<Rank> {
        let spelling = if self.name == name {
            Spelling::Exact
        } else if self.name.eq_ignore_ascii_case(name) {
            Spelling::OtherCase
        } else {
            Spelling::OtherSeparators
        };
        let is_literal_match = spelling != Spelling::OtherSeparators && self.role != NameRole::Id;
        if !kinds.contains(&self.kind) || (literal && !is_literal_match) {
            return None;
        }
        Some(Rank {
            is_alias: self.role == NameRole::Alias,
            spelling,
            source: Reverse(self.source),
            role: self.role,
        })
    }

    fn is_same_alias_as(&self, other: &IndexedName) -> bool {
        self.role == NameRole::Alias
            && self.name == other.name
            && self.kind == other.kind
            && self.source == other.source
    }
}

impl NameIndex {
    pub fn with_capacity(keys: usize) -> NameIndex {
        NameIndex(FxHashMap::with_capacity_and_hasher(keys, FxBuildHasher))
    }

    pub fn add(&mut self, name: IndexedName) {
        /// Every lookup reads all the names under its key. This many are enough to show that an
        /// alias is ambiguous.
        const MOST_EQUAL_ALIASES: usize = 16;

        let known = self.0.entry(loose_key(&name.name)).or_default();
        let equal_aliases = known.iter().filter(|other| other.is_same_alias_as(&name));
        if name.role != NameRole::Alias || equal_aliases.count() < MOST_EQUAL_ALIASES {
            known.push(name);
        }
    }

    /// The kind and position of the best match. Among equals a later source wins, and two in one
    /// source are ambiguous.
    pub fn find(
        &self,
        name: &str,
        kinds: &[Kind],
        literal: bool,
    ) -> Result<(Kind, usize), Miss<(Kind, usize)>> {
        let candidates = self.0.get(&loose_key(name)).ok_or(Miss::Unknown)?;
        let rank = |candidate: &IndexedName| candidate.rank(name, kinds, literal);
        let best = candidates
            .iter()
            .filter_map(rank)
            .min()
            .ok_or(Miss::Unknown)?;
        let mut matches: SmallVec<[(Kind, usize); 2]> = candidates
            .iter()
            .filter(|candidate| rank(candidate) == Some(best))
            .map(|candidate| (candidate.kind, candidate.position))
            .collect();
        matches.dedup();
        match matches[..] {
            [only] => Ok(only),
            _ => Err(Miss::Ambiguous(matches.into_vec())),
        }
    }
}
