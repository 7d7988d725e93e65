//! Definitions of one name: a later source overrides, and within a source the first counts.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{ContentSettings, Definition, Diagnostic, Records, codes};

pub(super) fn settle(records: &mut Records, settings: &ContentSettings) {
    let Records {
        templates,
        tables,
        value_lists,
        assets,
        diagnostics,
        ..
    } = records;

    let beaten = beaten_by(
        templates.iter().map(Definition::Template),
        settings,
        diagnostics,
    );
    for &(loser, winner) in &beaten {
        // What named the overridden template by its own key now means the new one.
        let key = templates[loser].key.clone();
        if !key.eq_ignore_ascii_case(&templates[winner].key) {
            templates[winner].aliases.push(key);
        }
    }
    remove(templates, &beaten);
    let beaten = beaten_by(tables.iter().map(Definition::Table), settings, diagnostics);
    remove(tables, &beaten);
    let beaten = beaten_by(
        value_lists.iter().map(Definition::Values),
        settings,
        diagnostics,
    );
    remove(value_lists, &beaten);

    let latest: FxHashMap<_, _> = assets
        .iter()
        .map(|asset| (asset.path.clone(), asset.file))
        .collect();
    assets.retain(|asset| latest[&asset.path] == asset.file);
}

/// The position of each definition that does not count, with that of the one that does.
fn beaten_by<'a>(
    definitions: impl Iterator<Item = Definition<'a>>,
    settings: &ContentSettings,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<(usize, usize)> {
    let mut holders = FxHashMap::default();
    let mut beaten = Vec::new();
    for (position, definition) in definitions.enumerate() {
        let mut holder = match holders.entry((definition.kind(), definition.id())) {
            Entry::Occupied(holder) => holder,
            Entry::Vacant(free) => {
                free.insert((position, definition));
                continue;
            }
        };
        let (held_at, earlier) = *holder.get();
        let (noun, key, span) = (
            definition.kind().noun(),
            definition.key(),
            definition.span(),
        );
        if settings.source_of(earlier.span()) != settings.source_of(span) {
            beaten.push((held_at, position));
            holder.insert((position, definition));
        } else if earlier.key().eq_ignore_ascii_case(key) {
            beaten.push((position, held_at));
            let fault = Diagnostic::new(
                codes::DUPLICATE_DEFINITION,
                span,
                format!("{noun} `{key}` is defined twice"),
            );
            diagnostics.push(fault.with_related(earlier.span(), "this definition counts"));
        } else {
            let message = format!(
                "`{key}` and `{}` both have the id `{}`",
                earlier.key(),
                definition.id()
            );
            diagnostics.push(
                Diagnostic::new(codes::ID_COLLISION, span, message)
                    .with_related(earlier.span(), "the other"),
            );
        }
    }
    beaten
}

fn remove<T>(definitions: &mut Vec<T>, beaten: &[(usize, usize)]) {
    let losers: FxHashSet<usize> = beaten.iter().map(|pair| pair.0).collect();
    let mut positions = 0..;
    definitions.retain(|_| {
        positions
            .next()
            .is_some_and(|position| !losers.contains(&position))
    });
}
