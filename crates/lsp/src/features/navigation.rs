//! Going to where a name is defined, and to where it is used.

use lsp_types::{GotoDefinitionParams, GotoDefinitionResponse, Location, ReferenceParams};
use shardwright_content::{Definition, Span, loose_key};

use super::names::{self, InFile, Named, Occurrence};
use crate::view::View;

pub(crate) fn definition(
    view: &View,
    params: &GotoDefinitionParams,
) -> Option<GotoDefinitionResponse> {
    let cursor = view.cursor(&params.text_document_position_params)?;
    let named = names::at_cursor(view, &cursor)?.named;
    let content = view.content();
    let spans: Vec<Span> = match &named {
        Named::Definition(definition) => vec![name_span(view, *definition)],
        Named::Class(class) => vec![class.span],
        Named::Script(script) => vec![Span::new(script.file, 0..0)],
        Named::Region(key) => {
            let regions = content.regions.iter();
            let namesakes = regions
                .filter(|region| region.name.as_deref().map(loose_key).as_ref() == Some(key));
            namesakes.map(|region| region.span).collect()
        }
        Named::Location(key) => {
            let namesakes = content
                .locations
                .iter()
                .filter(|place| loose_key(&place.name) == *key);
            namesakes.map(|place| place.span).collect()
        }
        // The model keeps no symbols.
        Named::Symbol(_) => {
            let found = names::everywhere(view, &named);
            return Some(locations(&found, |_, occurrence| occurrence.is_definition).into());
        }
        Named::Unknown(..) => return None,
    };
    let mut locator = view.locator();
    let found = spans.into_iter().filter_map(|span| locator.location(span));
    Some(GotoDefinitionResponse::Array(found.collect()))
}

/// Where a definition's name is written, or else the definition itself.
fn name_span(view: &View, definition: Definition) -> Span {
    let content = view.content();
    let span = definition.span();
    if names::is_in_csharp(content, definition) {
        let classes = content.classes().named_exactly(definition.key());
        let mut headings = classes.iter().map(|class| class.heading().span);
        return headings
            .find(|heading| heading.file == span.file)
            .unwrap_or(span);
    }
    let mut name = None;
    if let Some(file) = content.file(span.file)
        && let Some(text) = content.text_around(span)
        && let Some(grammar) = view.snapshot.grammar_of(|path| path == file.path)
    {
        grammar.visit(text.as_str(), span.range(), |token| {
            let found = names::occurrence(content, text.as_str(), &token);
            if found.is_some_and(|found| {
                found.is_definition && found.named == Named::Definition(definition)
            }) {
                name.get_or_insert(Span::new(span.file, token.range));
            }
        });
    }
    name.unwrap_or(span)
}

pub(crate) fn references(view: &View, params: &ReferenceParams) -> Option<Vec<Location>> {
    let cursor = view.cursor(&params.text_document_position)?;
    let named = names::at_cursor(view, &cursor)?.named;
    // The grammar of C# does not tell a class's heading from a use.
    let heading = match named {
        Named::Definition(definition) => Some(name_span(view, definition)),
        Named::Class(class) => Some(class.span),
        _ => None,
    };
    let heading =
        heading.and_then(|span| Some((&view.content().file(span.file)?.path, span.range())));
    let is_wanted = |file: &InFile, occurrence: &Occurrence| {
        let is_heading = heading
            .as_ref()
            .is_some_and(|(path, range)| *range == occurrence.range && *path == file.path);
        params.context.include_declaration || !(occurrence.is_definition || is_heading)
    };
    Some(locations(&names::everywhere(view, &named), is_wanted))
}

fn locations(found: &[InFile], is_wanted: impl Fn(&InFile, &Occurrence) -> bool) -> Vec<Location> {
    let mut locations = Vec::new();
    for in_file in found {
        for occurrence in in_file
            .occurrences
            .iter()
            .filter(|occurrence| is_wanted(in_file, occurrence))
        {
            let range = in_file.file.positions.range(occurrence.range.clone());
            locations.push(Location::new(in_file.file.uri.clone(), range));
        }
    }
    locations
}
