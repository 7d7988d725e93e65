//! What keys there are, and what each takes.

use std::sync::OnceLock;

use shardwright_content::{Field, FieldType, Kind, Text, same_key};

use super::Inner;

/// A key of a format.
#[derive(Debug, Clone)]
pub struct Key {
    /// As the server spells it.
    pub name: Text,
    /// What it means, if that is written down.
    pub about: Text,
    /// What its value is. In a list, that is what each element is.
    pub takes: Takes,
}

/// What can stand in some place.
#[derive(Debug, Clone)]
pub enum Takes {
    /// A number, or free text.
    Anything,
    /// True or false.
    Flag,
    /// One of these words.
    Words(Vec<Text>),
    /// A value of the C# enum of this name.
    Enum(&'static str),
    /// The name of something that is defined elsewhere.
    Use(Sort),
    /// The name of what is defined here.
    Definition(Sort),
    /// Any of these.
    AnyOf(Vec<Takes>),
    /// Keys with their values.
    Table(Vec<Key>),
    /// An XML element.
    Element {
        /// Its attributes.
        attributes: Vec<Key>,
        /// The elements within it.
        children: Vec<Key>,
    },
    /// A table whose keys depend on the value of one of them.
    Variants {
        /// That key.
        by: &'static str,
        /// The table for each of its values. The first is also for a table that has none of them.
        tables: Vec<Key>,
    },
    /// What is declared elsewhere, and may hold its like.
    Link(&'static OnceLock<Takes>),
    /// A text with a grammar of its own.
    Own(Inner),
}

/// What a name stands for.
#[derive(Debug, Clone, Copy)]
pub enum Sort {
    /// A definition of one of these kinds.
    Definition(&'static [Kind]),
    /// The same, in a format that writes a number for it.
    Numbered(&'static Numbering),
    /// What a spawner's bare name can be.
    Spawnable,
    /// A decoration's type: an item, a class or a kind of door.
    Type,
    /// A C# class. Those whose names have this ending are worth offering, if any are.
    Class(Option<&'static str>),
    /// A facet.
    Facet,
    /// A region.
    Region,
    /// A location.
    Location,
    /// A Lua script in this folder of `scripts/`, or by its whole path if that is empty.
    Script(&'static str),
    /// One of Origin's symbols.
    Symbol,
}

/// How a format writes definitions whose keys in the model are not what it has.
#[derive(Debug)]
pub struct Numbering {
    /// The kinds of those definitions.
    pub kinds: &'static [Kind],
    /// The key that a word stands for.
    pub key_of: fn(&str) -> Option<Text>,
    /// The word for the definition of a kind and a key.
    pub word_for: fn(Kind, &str) -> Option<Text>,
}

impl Sort {
    /// A definition of one kind.
    pub(crate) fn of(kind: Kind) -> Sort {
        static KINDS: [Kind; Kind::ALL.len()] = Kind::ALL;
        let position = KINDS.iter().position(|known| *known == kind);
        Sort::Definition(position.map_or(&[], |position| &KINDS[position..=position]))
    }
}

impl Key {
    /// The key among some that a word is, in spite of case and separators.
    pub fn find<'k>(word: &str, among: &'k [Key]) -> Option<&'k Key> {
        let mut keys = among.iter();
        keys.find(|key| key.name.eq_ignore_ascii_case(word))
            .or_else(|| among.iter().find(|key| same_key(&key.name, word)))
    }

    /// A key that sets a field. `spell` writes one of the model's words as the format has it.
    pub(crate) fn for_field(
        name: &str,
        field: &Field,
        accepts: FieldType,
        spell: fn(&str) -> Text,
    ) -> Key {
        let takes = match (field, accepts) {
            (Field::Brain, _) => Takes::Use(Sort::Script("ai")),
            (Field::Script, _) => Takes::Use(Sort::Script("items")),
            (_, FieldType::Flag) => Takes::Flag,
            (_, FieldType::Word(words)) => Takes::words(words.iter().map(|word| spell(word))),
            _ => Takes::Anything,
        };
        let about = match field {
            Field::Raw(_) => "",
            _ => field.info().description,
        };
        Key {
            name: name.into(),
            about: Text::new_static(about),
            takes,
        }
    }
}

impl Takes {
    pub(crate) fn words(words: impl IntoIterator<Item = impl Into<Text>>) -> Takes {
        Takes::Words(words.into_iter().map(Into::into).collect())
    }

    pub(crate) fn name_of(kind: Kind) -> Takes {
        Takes::Use(Sort::of(kind))
    }

    pub(crate) fn id_of(kind: Kind) -> Takes {
        Takes::Definition(Sort::of(kind))
    }

    /// A table of these keys, which take anything.
    pub(crate) fn table(names: impl IntoIterator<Item = impl AsRef<str>>) -> Takes {
        Takes::Table(keys(names))
    }

    /// An element with these attributes, which take anything.
    pub(crate) fn element(attributes: impl IntoIterator<Item = impl AsRef<str>>) -> Takes {
        Takes::Element {
            attributes: keys(attributes),
            children: Vec::new(),
        }
    }

    /// Says what a key or an attribute takes, and adds that if it is not there.
    pub(crate) fn with(mut self, name: &str, takes: Takes) -> Takes {
        if let Takes::Table(keys)
        | Takes::Element {
            attributes: keys, ..
        } = &mut self
        {
            set(keys, name, takes);
        }
        self
    }

    /// The same for an element within an element.
    pub(crate) fn with_child(mut self, name: &str, takes: Takes) -> Takes {
        if let Takes::Element { children, .. } = &mut self {
            set(children, name, takes);
        }
        self
    }

    /// What a link leads to. Anything else is itself.
    pub(crate) fn followed(&'static self) -> &'static Takes {
        match self {
            Takes::Link(link) => link.get().unwrap_or(&Takes::Anything),
            _ => self,
        }
    }

    /// What the key of a name takes, if it is among some.
    pub(crate) fn under(name: &str, among: &'static [Key]) -> &'static Takes {
        Key::find(name, among).map_or(&Takes::Anything, |key| key.takes.followed())
    }

    /// The keys of a table, or the attributes of an element.
    pub(crate) fn keys(&'static self) -> &'static [Key] {
        match self.followed() {
            Takes::Table(keys)
            | Takes::Element {
                attributes: keys, ..
            } => keys,
            Takes::AnyOf(options) => {
                let mut tables = options.iter().map(Takes::keys);
                tables.find(|keys| !keys.is_empty()).unwrap_or_default()
            }
            _ => &[],
        }
    }
}

fn set(keys: &mut Vec<Key>, name: &str, takes: Takes) {
    match keys.iter_mut().find(|key| key.name == name) {
        Some(known) => known.takes = takes,
        None => keys.push(key(name, takes)),
    }
}

pub(crate) fn key(name: &str, takes: Takes) -> Key {
    Key {
        name: name.into(),
        about: Text::default(),
        takes,
    }
}

/// Keys that take anything.
pub(crate) fn keys(names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Key> {
    let names = names.into_iter();
    names
        .map(|name| key(name.as_ref(), Takes::Anything))
        .collect()
}

/// What `make` gives when it is handed a link to its own result. That lives for good, so this is
/// for the value of a static.
pub(crate) fn recursive(make: impl FnOnce(Takes) -> Takes) -> Takes {
    let link: &'static OnceLock<Takes> = Box::leak(Box::default());
    link.get_or_init(|| make(Takes::Link(link)));
    Takes::Link(link)
}
