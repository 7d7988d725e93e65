//! Definitions in data files, as the server that loads them looks them up.

use rustc_hash::FxHashMap;
use shardwright_content::{
    Code, Content, Definition, Diagnostic, Format, Kind, Mentioned, Severity, Span, codes, same_key,
};
use shardwright_servers::{DefinitionFiles, Loaders};

use super::{NameUse, Survey};

/// The way of the server that judges the file at a span, if that is a file of definitions.
fn files_at(content: &Content, span: Span) -> Option<&'static DefinitionFiles> {
    let format = content.format_of(span)?;
    let mut all = Loaders::of(content.engine_of(span)?)
        .definition_files
        .iter();
    all.find(|files| files.format == format)
}

/// Names that shardwright finds in spite of their spelling, and the server does not.
pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let content = survey.content;
    let mut diagnostics = Vec::new();
    for NameUse { mention, found } in &survey.uses {
        if let Mentioned::Base(reference) | Mentioned::Reference(reference) = mention.name
            && let Ok(found) = found
            && !reference.literal
            && reference.name != *found.key()
            && is_misspelt(content, &reference.name, *found, mention.span)
        {
            let message = format!(
                "the server finds no {} `{}`, as that is spelt `{}`",
                found.kind().noun(),
                reference.name,
                found.key()
            );
            let diagnostic = Diagnostic::new(codes::UNKNOWN_NAME, mention.span, message);
            diagnostics.push(diagnostic.with_suggestion(&reference.name, Some(found.key())));
        }
    }
    diagnostics
}

fn is_misspelt(content: &Content, name: &str, found: Definition, span: Span) -> bool {
    let Some(files) = files_at(content, span) else {
        return false;
    };
    // What an alias or another format's definition stands for is for an export to spell.
    if !same_key(name, found.key()) || content.format_of(found.span()) != Some(files.format) {
        return false;
    }
    let matches_case = files.names_match_case && found.kind() != Kind::Names;
    matches_case || !name.eq_ignore_ascii_case(found.key())
}

/// A script is bound neither by the model's types and limits nor by what its constructor shows, and
/// a list that it does not find gives it an empty name.
fn worst_in_script(code: Code) -> Severity {
    const OURS: [Code; 3] = [
        codes::BAD_VALUE,
        codes::LIMIT_EXCEEDED,
        codes::MISSING_GRAPHIC,
    ];
    if OURS.contains(&code) {
        Severity::Note
    } else if code == codes::UNKNOWN_NAME {
        Severity::Warning
    } else {
        Severity::Error
    }
}

/// Gives each diagnostic in a file of definitions the severity that it has on that file's server.
pub(crate) fn weigh(content: &Content, diagnostics: &mut [Diagnostic]) {
    let mut by_file = FxHashMap::default();
    for diagnostic in diagnostics {
        let span = diagnostic.span;
        if content.format_of(span) == Some(Format::CSharp) {
            diagnostic.severity = diagnostic.severity.min(worst_in_script(diagnostic.code));
        }
        let files = by_file
            .entry(span.file)
            .or_insert_with(|| files_at(content, span));
        let mut outcomes = files.iter().flat_map(|files| files.outcomes);
        if let Some(outcome) = outcomes.find(|outcome| outcome.codes.contains(&diagnostic.code)) {
            diagnostic.severity = outcome.severity;
            if let Some(consequence) = outcome.consequence {
                diagnostic.message += &format!("; {consequence}");
            }
        }
    }
}
