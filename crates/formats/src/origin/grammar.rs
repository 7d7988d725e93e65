//! The keys, symbols and numbers of a bank's files.

use std::sync::LazyLock;

use shardwright_content::{FieldType, Kind, Text};

use super::blocks::{self, NUMBERS};
use super::equipment::{OVERLAYS, PLACEMENTS, TEMPLATES};
use super::keys::{Form, KEYS};
use super::{FileKind, name_lists, table};
use crate::grammar::{Grammar, Key, Numbering, Scan, Sort, Takes, first_word, key};

const SYMBOL: Takes = Takes::Use(Sort::Symbol);

static TEMPLATE: Numbering = Numbering {
    kinds: Kind::TEMPLATES,
    key_of: |word| Some(word.parse::<u32>().ok()?.to_string().into()),
    word_for: |_, key| key.parse::<u32>().is_ok().then(|| key.into()),
};

/// A template as `eq` names it.
static OBJECT: Numbering = Numbering {
    kinds: Kind::TEMPLATES,
    key_of: |word| {
        let object: u32 = word.parse().ok()?;
        let is_template = [TEMPLATES, OVERLAYS].contains(&(object / NUMBERS).into());
        is_template.then(|| (object % NUMBERS).to_string().into())
    },
    word_for: |kind, key| {
        let range = if kind == Kind::Overlay {
            OVERLAYS
        } else {
            TEMPLATES
        };
        let number: u32 = key.parse().ok()?;
        Some(
            (range * i64::from(NUMBERS) + i64::from(number))
                .to_string()
                .into(),
        )
    },
};

static NAME_LIST: Numbering = Numbering {
    kinds: &[Kind::Names],
    key_of: |word| Some(name_lists::list_key(word.parse().ok()?)),
    word_for: |_, key| {
        let (_, number) = key.rsplit_once('_')?;
        (name_lists::list_key(number.parse().ok()?) == key).then(|| number.into())
    },
};

static ELEMENTS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let numbered = |numbering| Takes::Use(Sort::Numbered(numbering));
    let placements = Takes::words(PLACEMENTS.map(|(word, _)| word));
    let elements = KEYS.iter().map(|element| {
        let takes = match element.name {
            "eq" | "req" => Takes::AnyOf(vec![numbered(&OBJECT), placements.clone(), SYMBOL]),
            "friends" => Takes::AnyOf(vec![numbered(&TEMPLATE), SYMBOL]),
            "name" => Takes::AnyOf(vec![numbered(&NAME_LIST), SYMBOL]),
            "type" => Takes::AnyOf(vec![Takes::words(table::TYPES), SYMBOL]),
            _ if matches!(element.form, Form::Text(_)) => Takes::Anything,
            _ => SYMBOL,
        };
        match &element.form {
            Form::Number(field) | Form::Text(field) => Key {
                takes,
                ..Key::for_field(element.name, field, FieldType::Any, |word| Text::new(word))
            },
            _ => key(element.name, takes),
        }
    });
    elements.collect()
});

pub(crate) fn of(kind: FileKind) -> Option<Grammar> {
    static NUMBERED_TEMPLATE: Takes = Takes::Definition(Sort::Numbered(&TEMPLATE));
    static NUMBERED_LIST: Takes = Takes::Definition(Sort::Numbered(&NAME_LIST));
    Some(Grammar(match kind {
        FileKind::Table => |scan| scan_blocks(scan, &NUMBERED_TEMPLATE, &ELEMENTS),
        FileKind::Names => |scan| scan_blocks(scan, &NUMBERED_LIST, &[]),
        FileKind::Defines => scan_defines,
        FileKind::Regions => return None,
    }))
}

fn scan_blocks(scan: &mut Scan, number: &'static Takes, elements: &'static [Key]) {
    for line in scan.lines() {
        let Some(inside) = line.trim().strip_prefix('<') else {
            continue;
        };
        let inside = inside.trim_start_matches('<').trim_end_matches('>').trim();
        let word = first_word(inside);
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            scan.value(word, number);
        } else if !word.starts_with('@') {
            let takes = scan.key(word, elements);
            let arguments = blocks::tokens(&inside[word.len()..]);
            for argument in arguments.filter(|argument| !argument.starts_with(['"', '{', '}'])) {
                scan.value(argument, takes);
            }
        }
    }
}

fn scan_defines(scan: &mut Scan) {
    for line in scan.lines() {
        if let Some(symbol) = blocks::first_token(line).filter(|word| !blocks::is_comment(word)) {
            scan.value(symbol, &Takes::Definition(Sort::Symbol));
        }
    }
}
