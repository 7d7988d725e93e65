//! What to show for the word under the pointer.

use lsp_types::{Hover, HoverContents, HoverParams};
use shardwright_content::{Span, loose_key};
use shardwright_formats::{Key, Role, Takes};

use super::names::{self, Named};
use super::{markdown, places, summary, verbatim};
use crate::view::{Cursor, View};

/// Namesakes past this many are not shown.
const MOST_PLACES: usize = 4;

pub(crate) fn at(view: &View, params: &HoverParams) -> Option<Hover> {
    let cursor = view.cursor(&params.text_document_position_params)?;
    let (range, text) = of_word(view, &cursor).or_else(|| places::at_coordinate(view, &cursor))?;
    Some(Hover {
        contents: HoverContents::Markup(markdown(text)),
        range: Some(cursor.positions.range(range)),
    })
}

fn of_word(view: &View, cursor: &Cursor) -> Option<(std::ops::Range<usize>, String)> {
    let text = cursor.positions.text();
    let token = cursor.document.grammar?.token_at(text, cursor.offset)?;
    let shown = match token.role {
        Role::Key(keys) => of_key(Key::find(&text[token.range.clone()], keys)?),
        _ => of_named(
            view,
            &names::occurrence(view.content(), text, &token)?.named,
        ),
    };
    Some((token.range, shown.filter(|shown| !shown.is_empty())?))
}

/// Its text is all our own.
fn of_key(key: &Key) -> Option<String> {
    let choices = match &key.takes {
        Takes::Words(words) => format!("One of {}.", words.join(", ")),
        Takes::Flag => "True or false.".to_owned(),
        _ => String::new(),
    };
    let about = format!("{} {choices}", key.about);
    Some(format!("`{}`: {}", key.name, about.trim())).filter(|_| !about.trim().is_empty())
}

fn of_named(view: &View, named: &Named) -> Option<String> {
    let content = view.content();
    let parts: Vec<String> = match named {
        Named::Definition(definition) => vec![summary::of_definition(view, *definition)],
        Named::Class(class) => {
            let base = class
                .base
                .as_ref()
                .map(|base| format!(" : {base}"))
                .unwrap_or_default();
            vec![verbatim(&[
                format!("class {}{base}", class.name),
                summary::place_of(view, class.span),
            ])]
        }
        Named::Script(script) => vec![verbatim(&[summary::place_of(
            view,
            Span::file(script.file),
        )])],
        Named::Region(key) => {
            let regions = content.regions.iter();
            let namesakes = regions
                .filter(|region| region.name.as_deref().map(loose_key).as_ref() == Some(key));
            namesakes
                .take(MOST_PLACES)
                .map(|region| places::of_region(view, region))
                .collect()
        }
        Named::Location(key) => {
            let namesakes = content
                .locations
                .iter()
                .filter(|place| loose_key(&place.name) == *key);
            namesakes
                .take(MOST_PLACES)
                .map(|location| places::of_place(view, location.place, true))
                .collect()
        }
        Named::Symbol(_) => {
            let found = names::everywhere(view, named);
            let mut definitions = found.iter().filter_map(|in_file| {
                let defined = in_file
                    .occurrences
                    .iter()
                    .find(|occurrence| occurrence.is_definition)?;
                let source = &in_file.file.positions.source;
                Some(source.as_str()[source.line_around(defined.range.start)].to_owned())
            });
            vec![verbatim(&[definitions.next_back()?])]
        }
        Named::Unknown(..) => return None,
    };
    Some(parts.join("\n\n"))
}
