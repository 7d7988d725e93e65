//! The outline of a file, and the search for a name in the whole shard.

use std::borrow::Cow;

use lsp_types::{
    DocumentSymbolParams, DocumentSymbolResponse, SymbolInformation, SymbolKind,
    WorkspaceSymbolParams, WorkspaceSymbolResponse,
};
use shardwright_content::{
    Content, Definition, FileId, Graphic, Object, PlacedRecord, Span, SpawnRule, loose_key,
};

use super::fit;
use crate::view::View;

const MOST_IN_A_FILE: usize = 10_000;
/// The editor asks again as more is typed.
const MOST_FOUND: usize = 200;

struct Symbol<'c> {
    name: Cow<'c, str>,
    icon: SymbolKind,
    /// What it is.
    noun: &'static str,
    span: Span,
}

fn symbol<'c>(
    name: impl Into<Cow<'c, str>>,
    icon: SymbolKind,
    noun: &'static str,
    span: Span,
) -> Symbol<'c> {
    Symbol {
        name: name.into(),
        icon,
        noun,
        span,
    }
}

fn of_definition(definition: Definition<'_>) -> Symbol<'_> {
    let icon = match definition {
        Definition::Template(_) => SymbolKind::CLASS,
        Definition::Table(_) => SymbolKind::ARRAY,
        Definition::Values(_) => SymbolKind::ENUM,
    };
    // A number alone tells nobody what it is.
    let (key, id) = (definition.key(), definition.id());
    let name: Cow<str> = match loose_key(id).starts_with(loose_key(key).as_str()) {
        true if loose_key(id) != loose_key(key) => id.as_str().into(),
        true => key.as_str().into(),
        false => format!("{key} {id}").into(),
    };
    symbol(name, icon, definition.kind().noun(), definition.span())
}

/// The symbol of a record that has a name of its own.
fn of_named_record(record: PlacedRecord<'_>) -> Option<Symbol<'_>> {
    let span = record.span();
    Some(match record {
        PlacedRecord::Region(region) => symbol(
            region.name.as_deref()?,
            SymbolKind::NAMESPACE,
            "region",
            span,
        ),
        PlacedRecord::Location(location) => symbol(
            location.name.as_str(),
            SymbolKind::CONSTANT,
            "location",
            span,
        ),
        PlacedRecord::Spawner(spawner) if !spawner.rule.name.starts_with("Spawner") => symbol(
            spawner.rule.name.as_str(),
            SymbolKind::EVENT,
            "spawner",
            span,
        ),
        _ => return None,
    })
}

/// The symbol of any record, which for a decoration is that of its block.
fn of_record<'c>(content: &Content, record: PlacedRecord<'c>) -> Symbol<'c> {
    let span = record.span();
    if let Some(named) = of_named_record(record).filter(|named| !named.name.trim().is_empty()) {
        return named;
    }
    match record {
        PlacedRecord::Decoration(placement) | PlacedRecord::Door(placement) => symbol(
            object_name(&placement.object),
            SymbolKind::OBJECT,
            "decoration",
            placement.object.span,
        ),
        PlacedRecord::Sign(sign) => symbol(sign.text.as_str(), SymbolKind::STRING, "sign", span),
        PlacedRecord::Teleporter(pad) => {
            let [from, to] =
                [pad.place, pad.destination].map(|place| content.facets().describe(place));
            symbol(
                format!("{from} to {to}"),
                SymbolKind::OPERATOR,
                "teleporter",
                span,
            )
        }
        PlacedRecord::Spawner(spawner) => symbol(
            spawned_by(&spawner.rule),
            SymbolKind::EVENT,
            "spawner",
            span,
        ),
        PlacedRecord::Location(_) => symbol("", SymbolKind::CONSTANT, "location", span),
        PlacedRecord::Region(_) => symbol("", SymbolKind::NAMESPACE, "region", span),
    }
}

fn object_name(object: &Object) -> String {
    let graphic = Some(object.graphic).filter(|graphic| *graphic != Graphic::OF_TYPE);
    let graphic = graphic
        .map(|graphic| graphic.to_string())
        .unwrap_or_default();
    format!(
        "{} {graphic} {}",
        object.type_name,
        object.name.as_deref().unwrap_or_default()
    )
}

fn spawned_by(rule: &SpawnRule) -> String {
    let names: Vec<String> = rule
        .entries()
        .take(3)
        .map(|entry| entry.target.to_string())
        .collect();
    names.join(", ")
}

fn in_file(content: &Content, file: FileId) -> Vec<Symbol<'_>> {
    let definitions = content
        .definitions()
        .filter(|definition| definition.span().file == file);
    let records = content
        .all_placed()
        .filter(|record| record.span().file == file);
    let mut symbols: Vec<Symbol> = definitions.map(of_definition).collect();
    symbols.extend(records.map(|record| of_record(content, record)));
    // One entry can give several records.
    symbols.sort_by_key(|symbol| symbol.span);
    symbols.dedup_by_key(|symbol| symbol.span);
    symbols
}

pub(crate) fn in_document(
    view: &View,
    params: &DocumentSymbolParams,
) -> Option<DocumentSymbolResponse> {
    let file = view.file_of(view.document(&params.text_document.uri)?)?;
    let symbols = in_file(view.content(), file.id)
        .into_iter()
        .take(MOST_IN_A_FILE);
    Some(DocumentSymbolResponse::Flat(convert(view, symbols)))
}

pub(crate) fn in_shard(view: &View, params: &WorkspaceSymbolParams) -> WorkspaceSymbolResponse {
    let content = view.content();
    let typed = loose_key(&params.query);
    let all = content
        .definitions()
        .map(of_definition)
        .chain(content.placed().filter_map(of_named_record));
    let mut found: Vec<_> = all
        .filter_map(|symbol| Some((fit(&symbol.name, &typed)?, symbol)))
        .collect();
    found.sort_by_key(|(fit, _)| *fit);
    found.dedup_by(|(_, one), (_, other)| one.span == other.span && one.name == other.name);
    let best = found.into_iter().take(MOST_FOUND).map(|(_, symbol)| symbol);
    WorkspaceSymbolResponse::Flat(convert(view, best))
}

fn convert<'c>(view: &View, symbols: impl Iterator<Item = Symbol<'c>>) -> Vec<SymbolInformation> {
    let mut locator = view.locator();
    let converted = symbols.filter_map(|symbol| {
        // Editors refuse a symbol without a name.
        let name = Some(symbol.name.trim()).filter(|name| !name.is_empty());
        #[expect(deprecated, reason = "the type has the field, and no constructor")]
        Some(SymbolInformation {
            name: name.unwrap_or(symbol.noun).to_owned(),
            kind: symbol.icon,
            tags: None,
            deprecated: None,
            location: locator.location(symbol.span)?,
            container_name: Some(symbol.noun.to_owned()),
        })
    });
    converted.collect()
}
