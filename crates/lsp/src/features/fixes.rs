//! Quick fixes.

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, WorkspaceEdit};
use shardwright_content::{Certainty, Diagnostic};
use shardwright_formats::Fix;

use super::edits::Edits;
use crate::problems;
use crate::view::{Locator, View};

/// A selection can hold a whole file's diagnostics, and a menu cannot.
const MOST_DIAGNOSTICS: usize = 50;

pub(crate) fn offer(view: &View, params: &CodeActionParams) -> Option<CodeActionResponse> {
    let only = params.context.only.as_ref();
    if only.is_some_and(|kinds| !kinds.contains(&CodeActionKind::QUICKFIX)) {
        return None;
    }
    let document = view.document(&params.text_document.uri)?;
    let file = view.file_of(document)?;
    let positions = document.positions();
    // An editor asks for the cursor alone, which need not be on the faulty word of its line.
    let start = positions
        .source
        .line_around(positions.offset(params.range.start))
        .start;
    let end = positions
        .source
        .line_around(positions.offset(params.range.end))
        .end;
    let is_there = |diagnostic: &&Diagnostic| {
        let range = diagnostic.span.range();
        diagnostic.span.file == file.id && range.start <= end && start <= range.end
    };
    let there = view.snapshot.diagnostics.iter().filter(is_there);
    let mendable = there.filter(|diagnostic| !diagnostic.remedies.is_empty());

    let mut locator = view.locator();
    let mut actions = Vec::new();
    let mendable: Vec<&Diagnostic> = mendable.take(MOST_DIAGNOSTICS).collect();
    let fixes = shardwright_formats::fixes_of_each(view.content(), &mendable, None);
    for (diagnostic, fixes) in mendable.into_iter().zip(fixes) {
        for fix in fixes {
            let Some(edit) = edit_of(view, &fix, &mut locator) else {
                continue;
            };
            let action = CodeAction {
                title: fix.title,
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: problems::convert(diagnostic, &mut locator).map(|mended| vec![mended]),
                edit: Some(edit),
                is_preferred: Some(fix.certainty == Certainty::Sure),
                ..CodeAction::default()
            };
            actions.push(action.into());
        }
    }
    Some(actions)
}

/// None for a fix that an editor cannot make, such as saving a file in another encoding.
fn edit_of(view: &View, fix: &Fix, locator: &mut Locator) -> Option<WorkspaceEdit> {
    let mut edits = Edits::new(view);
    for change in &fix.files {
        let path = &view.content().file(change.file)?.path;
        let file = locator
            .file(change.file)
            .filter(|_| change.resave.is_none())?;
        edits.add(path, file, &change.edits).ok()?;
    }
    Some(edits.finish())
}
