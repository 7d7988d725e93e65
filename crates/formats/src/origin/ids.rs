//! The ids of templates. The engine knows only numbers, so ids are made from the labels.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Kind, Text, loose_key};

use super::draft::BankTemplate;
use super::spawners::trade_of;
use super::table::WrittenTemplate;

/// How many different creatures must have a word before a final number to make that a rating.
/// With fewer it may well be part of their names, as in `Orc Captain 2`.
const CREATURES_FOR_A_RATING: usize = 3;

/// A label that ends in a word and a number, as `heron Level 2` does.
pub(super) struct Rating<'t> {
    /// What stands before the word.
    pub name: &'t str,
    word: &'t str,
}

impl<'t> Rating<'t> {
    fn of(template: &'t WrittenTemplate) -> Option<Self> {
        let (before, number) = template.label.as_ref()?.rsplit_once(' ')?;
        let (name, word) = before.rsplit_once(' ')?;
        let is_number = number.parse::<u32>().is_ok();
        is_number.then_some(Rating { name, word })
    }

    /// Items are numbered too, as in `gravestone line 2`, but there that tells them apart.
    pub fn of_creature(template: &'t WrittenTemplate) -> Option<Self> {
        Rating::of(template).filter(|_| template.kind() == Kind::Mobile)
    }
}

/// A template's label without its rating.
pub(super) fn unrated_label<'t>(
    template: &'t WrittenTemplate,
    rating_words: &FxHashSet<Text>,
) -> Option<&'t str> {
    match Rating::of(template) {
        Some(rating) if rating_words.contains(rating.word) => Some(rating.name),
        _ => template.label.as_deref(),
    }
}

/// Gives each template an id of its own, and adds the bank's words for ratings to `rating_words`.
///
/// An id is the label. The woman of a trade adds `_female`, and others that share a label add
/// their number.
pub(super) fn give_ids(templates: &mut [BankTemplate], rating_words: &mut FxHashSet<Text>) {
    find_rating_words(templates, rating_words);
    let from_labels: FxHashMap<u32, String> = templates
        .iter()
        .map(|read| (read.written.number, id_of_label(read.written, rating_words)))
        .collect();

    let mut wanted_ids = Vec::with_capacity(templates.len());
    let mut demand: FxHashMap<(Kind, Text), u32> = FxHashMap::default();
    for read in &*templates {
        let number = read.written.number;
        let mut id = from_labels[&number].clone();
        let trade = trade_of(number);
        if trade != number && from_labels.get(&trade) == Some(&id) {
            id.push_str("_female");
        }
        let key = (read.template.kind, loose_key(&id));
        *demand.entry(key).or_default() += 1;
        wanted_ids.push(id);
    }

    let mut numbered_ids = FxHashSet::default();
    for (read, mut id) in templates.iter_mut().zip(wanted_ids) {
        let kind = read.template.kind;
        let mut is_free = demand[&(kind, loose_key(&id))] == 1;
        // With the number it may be the label of yet another template, and then gets it again.
        while !is_free {
            id = format!("{id}_{}", read.written.number);
            let key = (kind, loose_key(&id));
            is_free = !demand.contains_key(&key) && numbered_ids.insert(key);
        }
        read.template.id = id.into();
    }
}

fn find_rating_words(templates: &[BankTemplate], rating_words: &mut FxHashSet<Text>) {
    let mut creatures_by_word: FxHashMap<&str, FxHashSet<&str>> = FxHashMap::default();
    for rating in templates
        .iter()
        .filter_map(|read| Rating::of_creature(read.written))
    {
        let creatures = creatures_by_word.entry(rating.word).or_default();
        creatures.insert(rating.name);
        if creatures.len() == CREATURES_FOR_A_RATING {
            rating_words.insert(rating.word.into());
        }
    }
}

fn id_of_label(template: &WrittenTemplate, rating_words: &FxHashSet<Text>) -> String {
    let label = unrated_label(template, rating_words).unwrap_or_default();
    if !label.contains(char::is_alphabetic) {
        return format!("template_{}", template.number);
    }
    let label = label.replace('\'', "").to_lowercase();
    let words: Vec<&str> = label
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    words.join("_")
}
