//! Entries of UOX3's item and loot lists that work for one user of a list and not for another.
//!
//! A spawn container understands every form of entry. A pick does not follow a nested list that has
//! an amount, and a spawn region takes each line for a bare name.

use std::collections::BTreeSet;

use shardwright_content::{
    Content, Definition, Diagnostic, Entry, Kind, Span, Table, TableMode, Target, User, codes,
};
use shardwright_servers::Loaders;

use super::{NameUse, Survey};

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let content = survey.content;
    let mut seen = BTreeSet::new();
    let mut diagnostics = Vec::new();
    for NameUse { mention, found } in &survey.uses {
        let Ok(Definition::Table(list)) = *found else {
            continue;
        };
        // A spawner among the decorations picks, as an item does.
        let is_in_region = matches!(mention.user, User::Spawner(rule) if rule.home_is_spawn_point);
        if matches!(list.kind, Kind::ItemList | Kind::Loot)
            && matches!(list.mode, TableMode::Pick(_))
            && seen.insert((list.span, is_in_region))
            && is_dfn(content, list.span)
            && is_dfn(content, mention.span)
        {
            let found = if is_in_region {
                in_spawn_region(content, list)
            } else {
                in_pick(content, list)
            };
            let with_user = |found: Diagnostic| found.with_related(mention.span, "it is used here");
            diagnostics.extend(found.into_iter().map(with_user));
        }
    }
    diagnostics
}

pub(super) fn is_dfn(content: &Content, span: Span) -> bool {
    let engine = content.engine_of(span);
    engine.is_some_and(|engine| Loaders::of(engine).dfn_values.is_some())
}

/// The model gives an entry without a weight the weight 1, so only the text can tell.
fn has_written_weight(content: &Content, entry: &Entry) -> bool {
    let name_start = entry.span.range().start;
    content.text_around(entry.span).is_some_and(|text| {
        let line_start = text.line_around(name_start).start;
        text.as_str()[line_start..name_start].contains('|')
    })
}

fn nested_kind(entry: &Entry) -> Option<Kind> {
    match &entry.target {
        Target::Reference(list) if list.kind.is_table() => Some(list.kind),
        _ => None,
    }
}

fn refusal(list: &Table, entry: &Entry, fault: &str, hint: &str) -> Diagnostic {
    let message = format!("{fault}, so this line of `{}` makes nothing", list.key);
    Diagnostic::new(codes::SERVER_REFUSES, entry.span, message).with_hint(hint)
}

fn in_spawn_region(content: &Content, list: &Table) -> Vec<Diagnostic> {
    const FAULT: &str = "a spawn region takes no weight, amount or loot list from an item list";
    let is_lost = |entry: &&Entry| {
        entry.amount.is_some()
            || nested_kind(entry) == Some(Kind::Loot)
            || has_written_weight(content, entry)
    };
    let lost = list.entries.iter().filter(is_lost);
    lost.map(|entry| refusal(list, entry, FAULT, "give the region a list of bare names"))
        .collect()
}

fn in_pick(content: &Content, list: &Table) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for entry in &list.entries {
        let (fault, hint) = match nested_kind(entry) {
            // In a loot list the reader says so, since no other use of such a list exists.
            Some(Kind::Loot) if list.kind == Kind::ItemList => (
                "UOX3 looks for a nested loot list among the item lists",
                "UOX3 nests only `ITEMLIST=`",
            ),
            Some(Kind::ItemList) if entry.amount.is_some() => (
                "UOX3 takes the amount of a nested list for a part of its name",
                "remove the comma and the amount",
            ),
            _ => continue,
        };
        diagnostics.push(refusal(list, entry, fault, hint));
    }
    let is_weighted = |entry: &Entry| has_written_weight(content, entry);
    if list.entries.iter().any(is_weighted) {
        for entry in list.entries.iter().filter(|entry| !is_weighted(entry)) {
            let message = format!(
                "other lines of `{}` have weights, so UOX3 hardly ever picks this one",
                list.key
            );
            let diagnostic = Diagnostic::new(codes::SERVER_MISREADS, entry.span, message);
            diagnostics.push(diagnostic.with_hint("write `1|` before it"));
        }
    }
    diagnostics
}
