//! Completion of keys, names and choices.

use std::borrow::Cow;

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionParams, CompletionResponse,
    CompletionTextEdit, Documentation, TextEdit,
};
use rustc_hash::FxHashSet;
use shardwright_content::classes::Setter;
use shardwright_content::{Damage, Kind, Text, limits, loose_key};
use shardwright_formats::{Role, Sort, Takes};

use super::names::SPAWNABLE;
use super::{fit, markdown, summary};
use crate::view::View;

/// The editor asks again as more is typed.
const MOST_OFFERED: usize = 200;

struct Offer<'v> {
    word: Cow<'v, str>,
    icon: CompletionItemKind,
    detail: &'v str,
    /// The definition that it names.
    definition: Option<(Kind, &'v Text)>,
}

/// What can be offered at one place, and fits what has been typed there.
struct Offers<'v> {
    view: &'v View,
    /// As a loose key.
    typed: Text,
    found: Vec<((bool, usize), Offer<'v>)>,
}

pub(crate) fn offer(view: &View, params: &CompletionParams) -> Option<CompletionResponse> {
    let cursor = view.cursor(&params.text_document_position)?;
    let text = cursor.positions.text();
    let token = cursor
        .document
        .grammar?
        .token_being_typed(text, cursor.offset)?;
    let mut offers = Offers {
        view,
        typed: loose_key(&text[token.range.start..cursor.offset]),
        found: Vec::new(),
    };
    match token.role {
        Role::Key(keys) => {
            for key in keys {
                offers.add(key.name.as_str(), CompletionItemKind::PROPERTY, &key.about);
            }
        }
        Role::Value(takes) => offers.add_values(takes),
        Role::Property(class) => offers.add_properties(text.get(class)?),
    }

    // A text that is not closed yet takes in the rest of its line, which must stay.
    let after = &text[cursor.offset..token.range.end];
    let after_word = after.trim_start_matches(|next: char| next.is_alphanumeric() || next == '_');
    let range = cursor
        .positions
        .range(token.range.start..token.range.end - after_word.len());
    let mut found = offers.found;
    found.sort_by_key(|(fit, _)| *fit);
    let mut seen = FxHashSet::default();
    let mut distinct = found
        .into_iter()
        .filter(|(_, offer)| seen.insert(offer.word.clone()));
    let items = distinct
        .by_ref()
        .take(MOST_OFFERED)
        .enumerate()
        .map(|(rank, (_, offer))| {
            let needs_quotes = token.lacks_quotes && offer.icon != CompletionItemKind::KEYWORD;
            let new_text = if needs_quotes {
                format!("\"{}\"", offer.word)
            } else {
                offer.word.to_string()
            };
            CompletionItem {
                label: offer.word.into(),
                kind: Some(offer.icon),
                detail: Some(offer.detail.to_owned()).filter(|detail| !detail.is_empty()),
                sort_text: Some(format!("{rank:03}")),
                text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(range, new_text))),
                data: offer
                    .definition
                    .and_then(|named| serde_json::to_value(named).ok()),
                ..CompletionItem::default()
            }
        });
    let items = items.collect();
    // What is offered has been narrowed to what is typed, and a deleted letter widens that.
    let is_incomplete = distinct.next().is_some() || !offers.typed.is_empty();
    Some(
        CompletionList {
            is_incomplete,
            items,
        }
        .into(),
    )
}

/// Adds the summary of what an item names.
pub(crate) fn resolve(view: &View, mut item: CompletionItem) -> CompletionItem {
    let named = item
        .data
        .clone()
        .and_then(|data| serde_json::from_value(data).ok());
    if let Some::<(Kind, Text)>((kind, key)) = named
        && let Ok(definition) = view.content().find(&key, &[kind])
    {
        let summary = markdown(summary::of_definition(view, definition));
        item.documentation = Some(Documentation::MarkupContent(summary));
    }
    item
}

/// Has each document keep what the snapshot says of it, for when it is half typed.
pub(crate) fn remember(view: &mut View) {
    let snapshot = &view.snapshot;
    let content = &snapshot.content;
    for document in view.documents.values_mut() {
        let grammar = snapshot.grammar_of(|path| document.is_at(path));
        document.grammar = grammar.or(document.grammar);
        let Some(file) = content
            .files()
            .iter()
            .find(|file| document.is_at(&file.path))
        else {
            continue;
        };
        let mut own = content
            .diagnostics
            .iter()
            .filter(|found| found.span.file == file.id);
        if file.format.is_some() && !own.any(|found| found.code.damage == Damage::Whole) {
            let defined = content
                .definitions()
                .filter(|definition| definition.span().file == file.id);
            document.names = defined
                .map(|definition| (definition.kind(), definition.key().clone()))
                .collect();
        }
    }
}

impl<'v> Offers<'v> {
    fn push(&mut self, offer: Offer<'v>) {
        if let Some(fit) = fit(&offer.word, &self.typed) {
            self.found.push((fit, offer));
        }
    }

    fn add(&mut self, word: impl Into<Cow<'v, str>>, icon: CompletionItemKind, detail: &'v str) {
        self.push(Offer {
            word: word.into(),
            icon,
            detail,
            definition: None,
        });
    }

    fn add_choices(&mut self, words: &'v [Text]) {
        for word in words {
            self.add(word.as_str(), CompletionItemKind::ENUM_MEMBER, "");
        }
    }

    fn add_values(&mut self, takes: &'static Takes) {
        match takes {
            Takes::Flag => {
                self.add("true", CompletionItemKind::KEYWORD, "");
                self.add("false", CompletionItemKind::KEYWORD, "");
            }
            Takes::Words(words) => self.add_choices(words),
            Takes::Enum(name) => {
                for class in self.view.content().classes().named_exactly(name) {
                    self.add_choices(class.heading().enum_values.as_deref().unwrap_or_default());
                }
            }
            Takes::Use(sort) => self.add_names(*sort),
            Takes::AnyOf(options) => {
                for option in options {
                    self.add_values(option);
                }
            }
            _ => {}
        }
    }

    fn add_names(&mut self, sort: Sort) {
        let content = self.view.content();
        // A key with brackets is one shape of a class, and no name.
        let as_it_is = |_, key: &'v str| (!key.contains('(')).then_some(key.into());
        match sort {
            Sort::Definition(kinds) => self.add_definitions(kinds, as_it_is),
            Sort::Numbered(numbering) => self.add_definitions(numbering.kinds, |kind, key| {
                Some((numbering.word_for)(kind, key)?.to_string().into())
            }),
            Sort::Spawnable => {
                self.add_definitions(SPAWNABLE, as_it_is);
                let classes = content.classes().declarations();
                for class in
                    classes.filter(|class| class.constructors.iter().any(|own| own.mark.is_some()))
                {
                    self.add(class.name.as_str(), CompletionItemKind::CLASS, "class");
                }
            }
            Sort::Type => {
                self.add_definitions(&[Kind::Item], as_it_is);
                for door in content.all_door_kinds() {
                    self.add(door.name.as_str(), CompletionItemKind::CLASS, "door");
                }
                for name in shardwright_formats::DECORATION_TYPES {
                    self.add(name, CompletionItemKind::CLASS, "class");
                }
            }
            Sort::Class(None) => {}
            Sort::Class(Some(ending)) => {
                for class in content
                    .classes()
                    .declarations()
                    .filter(|class| class.name.ends_with(ending))
                {
                    self.add(class.name.as_str(), CompletionItemKind::CLASS, "class");
                }
            }
            Sort::Facet => {
                for facet in content.facets().iter() {
                    self.add(facet.name.as_str(), CompletionItemKind::MODULE, "facet");
                }
            }
            Sort::Region => {
                for name in content
                    .regions
                    .iter()
                    .filter_map(|region| region.name.as_deref())
                {
                    self.add(name, CompletionItemKind::MODULE, "region");
                }
            }
            Sort::Location => {
                for location in &content.locations {
                    self.add(
                        location.name.as_str(),
                        CompletionItemKind::CONSTANT,
                        "location",
                    );
                }
            }
            Sort::Script(folder) => self.add_scripts(folder),
            Sort::Symbol => self.add_symbols(),
        }
    }

    fn add_definitions(
        &mut self,
        kinds: &[Kind],
        word_for: impl Fn(Kind, &'v str) -> Option<Cow<'v, str>>,
    ) {
        let view = self.view;
        let defined = view.content().definitions();
        let defined =
            defined.map(|definition| (definition.kind(), definition.key(), definition.id()));
        let remembered = view.documents.values().flat_map(|document| &document.names);
        for (kind, key, id) in defined.chain(remembered.map(|(kind, key)| (*kind, key, key))) {
            if kinds.contains(&kind)
                && let Some(word) = word_for(kind, key)
            {
                // A number says nothing, and its id may.
                let is_number = word.starts_with(|first: char| first.is_ascii_digit());
                self.push(Offer {
                    word,
                    icon: CompletionItemKind::CLASS,
                    detail: if is_number && id != key {
                        id
                    } else {
                        kind.noun()
                    },
                    definition: Some((kind, key)),
                });
            }
        }
    }

    fn add_scripts(&mut self, folder: &str) {
        for asset in &self.view.content().assets {
            let within = asset
                .path
                .strip_prefix("scripts/")
                .and_then(|path| path.strip_prefix(folder));
            if let Some(module) = within.and_then(|path| path.strip_suffix(".lua")) {
                let name = module.trim_start_matches('/').replace('/', ".");
                self.add(name, CompletionItemKind::FILE, &asset.path);
            }
        }
    }

    /// The model keeps no symbols, so they are taken from their files.
    fn add_symbols(&mut self) {
        let view = self.view;
        for file in view
            .content()
            .files()
            .iter()
            .filter(|file| file.path.extension().is_none())
        {
            if let Some(text) = file.text.as_deref()
                && let Some(grammar) = view.snapshot.grammar_of(|path| path == file.path)
            {
                let text = text.as_str();
                grammar.visit(text, 0..text.len(), |token| {
                    let value = text[token.range.end..].lines().next().unwrap_or_default();
                    self.add(
                        &text[token.range],
                        CompletionItemKind::CONSTANT,
                        value.trim(),
                    );
                });
            }
        }
    }

    /// The properties of a class and of its bases that a spawner can set.
    fn add_properties(&mut self, class: &str) {
        let classes = self.view.content().classes();
        let lineage = std::iter::successors(classes.named(class).into_iter().next(), |class| {
            classes.base_of(class)
        });
        for class in lineage.take(limits::NESTING) {
            for property in class
                .properties()
                .filter(|property| property.setter != Setter::None)
            {
                self.add(
                    property.name.as_str(),
                    CompletionItemKind::PROPERTY,
                    &property.type_name,
                );
            }
        }
    }
}
