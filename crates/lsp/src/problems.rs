//! Diagnostics as the editor shows them.

use std::collections::{BTreeMap, BTreeSet};

use lsp_types::{
    DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, Position,
    PublishDiagnosticsParams, Range, Uri,
};
use shardwright_content::{Diagnostic, Severity};

use crate::SETTINGS_FILE;
use crate::view::{Locator, View};

/// An editor slows down with more in one file. The worst are kept.
const MOST_IN_A_FILE: usize = 1000;

/// The diagnostics that the editor has, by the URIs of their files.
#[derive(Default)]
pub(crate) struct Published(BTreeMap<String, PublishDiagnosticsParams>);

impl Published {
    /// What to send so that the editor has the view's diagnostics. `versions` has that of each
    /// document as the snapshot saw it.
    pub fn update(
        &mut self,
        view: &View,
        versions: &BTreeMap<String, i32>,
    ) -> Vec<PublishDiagnosticsParams> {
        let mut now = BTreeMap::new();
        // An open document is always told, so that its editor knows that it has been checked.
        let open = view
            .documents
            .values()
            .map(|document| (document.uri.clone(), Vec::new()));
        for (uri, diagnostics) in open.chain(of_content(view)).chain([of_settings(view)]) {
            let version = versions.get(uri.as_str()).copied();
            let file = now.entry(uri.to_string());
            let file =
                file.or_insert_with(|| PublishDiagnosticsParams::new(uri, Vec::new(), version));
            file.diagnostics.extend(diagnostics);
        }
        now.retain(|_, file| file.version.is_some() || !file.diagnostics.is_empty());

        let before = std::mem::replace(&mut self.0, now);
        let changed = self
            .0
            .iter()
            .filter(|(uri, file)| before.get(*uri) != Some(file));
        let mut news: Vec<_> = changed.map(|(_, file)| file.clone()).collect();
        // The file that is being typed in goes first.
        news.sort_by_key(|file| file.version.is_none());
        // A file that is opened may go by another spelling of its URI from then on, which the editor
        // takes for the same. So what has gone is cleared before, lest that clear the news.
        let gone = before
            .into_iter()
            .filter(|(uri, file)| !self.0.contains_key(uri) && !file.diagnostics.is_empty());
        gone.map(|(_, file)| PublishDiagnosticsParams::new(file.uri, Vec::new(), None))
            .chain(news)
            .collect()
    }
}

fn of_content(view: &View) -> Vec<(Uri, Vec<lsp_types::Diagnostic>)> {
    let mut locator = view.locator();
    let mut files = Vec::new();
    let mut seen = BTreeSet::new();
    for of_file in view
        .snapshot
        .diagnostics
        .chunk_by(|one, next| one.span.file == next.span.file)
    {
        let Some(file) = view.content().file(of_file[0].span.file) else {
            continue;
        };
        // Notes are harmless, and a whole shard has thousands.
        let is_open = view.document_at(&file.path).is_some();
        let mut shown: Vec<&Diagnostic> = of_file.iter().collect();
        shown.retain(|diagnostic| is_open || diagnostic.severity > Severity::Note);
        if shown.len() > MOST_IN_A_FILE {
            shown.sort_by_key(|diagnostic| std::cmp::Reverse(diagnostic.severity));
            shown.truncate(MOST_IN_A_FILE);
        }
        if !shown.is_empty()
            && let Some(uri) = locator.file(file.id).map(|file| file.uri.clone())
            // A document that two links lead to is one document.
            && seen.insert(uri.to_string())
        {
            let converted = shown
                .iter()
                .filter_map(|diagnostic| convert(diagnostic, &mut locator));
            files.push((uri, converted.collect()));
        }
    }
    files
}

fn of_settings(view: &View) -> (Uri, Vec<lsp_types::Diagnostic>) {
    let on_line = |line: Option<u32>, severity, message: &str| {
        let line = line.unwrap_or(1).saturating_sub(1);
        let range = Range::new(Position::new(line, 0), Position::new(line + 1, 0));
        plain(range, severity, message.to_owned())
    };
    let faults = view.snapshot.faults.iter();
    let faults = faults.map(|fault| on_line(fault.line, Severity::Error, &fault.message));
    let warnings = view.snapshot.warnings.iter();
    let warnings = warnings.map(|warning| on_line(None, Severity::Warning, warning));
    let path = view.root.resolved.join(SETTINGS_FILE);
    let open = view.document_at(&path).map(|document| document.uri.clone());
    (
        open.unwrap_or_else(|| view.root.uri_of(&path)),
        faults.chain(warnings).collect(),
    )
}

fn plain(range: Range, severity: Severity, message: String) -> lsp_types::Diagnostic {
    lsp_types::Diagnostic {
        range,
        severity: Some(match severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
        }),
        source: Some("shardwright".to_owned()),
        message,
        ..lsp_types::Diagnostic::default()
    }
}

pub(crate) fn convert(
    diagnostic: &Diagnostic,
    locator: &mut Locator,
) -> Option<lsp_types::Diagnostic> {
    let range = locator
        .file(diagnostic.span.file)?
        .positions
        .range_of(diagnostic.span);
    let mut related = Vec::new();
    for other in &diagnostic.related {
        related.extend(
            locator
                .location(other.span)
                .map(|location| DiagnosticRelatedInformation {
                    location,
                    message: other.message.clone(),
                }),
        );
    }
    let message = format!("{}\n{}", diagnostic.message, diagnostic.hint());
    Some(lsp_types::Diagnostic {
        code: Some(NumberOrString::String(diagnostic.code.name.to_owned())),
        related_information: Some(related).filter(|related| !related.is_empty()),
        ..plain(range, diagnostic.severity, message.trim_end().to_owned())
    })
}
