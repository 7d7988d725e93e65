//! Spawners that the server's import deletes, because it places another on their tile.

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{
    Content, Cure, Diagnostic, Format, Offset, Severity, Span, Spawner, codes,
};
use shardwright_servers::Server;

use super::{Survey, spawner_called};

/// A spawner that is deleted, and the one that takes its tile.
struct Replacement<'a> {
    deleted: &'a Spawner,
    successor: &'a Spawner,
}

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let content = survey.content;
    let replacements = replacements(content);
    replacements
        .iter()
        .map(|pair| report(content, pair))
        .collect()
}

/// Where the deleted spawners are written.
pub(super) fn deleted(content: &Content) -> FxHashSet<Span> {
    let replacements = replacements(content);
    replacements.iter().map(|pair| pair.deleted.span).collect()
}

fn replacements(content: &Content) -> Vec<Replacement<'_>> {
    let mut last_on_tile = FxHashMap::default();
    let mut replacements = Vec::new();
    // Backwards, so that each is compared with the one that stays.
    for spawner in content.spawners.iter().rev() {
        if !clears_its_tile(content, spawner) {
            continue;
        }
        let place = spawner.place;
        let tile = (place.facet, place.x, place.y, class_of(spawner));
        let successor = *last_on_tile.entry(tile).or_insert(spawner);
        if !std::ptr::eq(successor, spawner) {
            replacements.push(Replacement {
                deleted: spawner,
                successor,
            });
        }
    }
    replacements
}

fn clears_its_tile(content: &Content, spawner: &Spawner) -> bool {
    let server = content
        .engine_of(spawner.span)
        .and_then(|engine| Server::named(engine.name()));
    content.format_of(spawner.span) == Some(Format::RunUo)
        && server.is_some_and(|server| server.spawners.one_on_a_tile)
}

fn class_of(spawner: &Spawner) -> &str {
    let mut properties = spawner.rule.properties.iter();
    match properties.find(|(key, _)| key == "$type") {
        Some((_, class)) => class,
        None => spawner.rule.type_name(),
    }
}

fn report(content: &Content, pair: &Replacement) -> Diagnostic {
    let Replacement { deleted, successor } = pair;
    let path_of = |spawner: &Spawner| {
        let file = content.file(spawner.span.file);
        file.map_or("", |file| &file.relative)
    };
    let called = spawner_called(content, &deleted.rule, deleted.place);
    let message = if deleted.span.file == successor.span.file {
        format!("{called} is deleted when the import places a later one of its file on that tile")
    } else {
        format!(
            "{called} shares its tile with one of {}, so the import keeps only one of them",
            path_of(successor)
        )
    };
    let diagnostic = Diagnostic::new(codes::SPAWNER_REPLACED, deleted.span, message)
        .with_related(successor.span, "the other spawner")
        .with_cause(format!("{} {}", path_of(deleted), path_of(successor)));
    if deleted.rule.makes_the_same_as(&successor.rule) {
        let removal = Cure::RemoveCopy {
            copy: deleted.span,
            original: successor.span,
        };
        let note = diagnostic.with_severity(Severity::Note);
        return note.with_remedy(removal.surely());
    }
    let step_aside = Cure::Move {
        entry: deleted.span,
        by: Offset::new(1, 0, 0),
    };
    diagnostic.with_remedy(step_aside.perhaps())
}
