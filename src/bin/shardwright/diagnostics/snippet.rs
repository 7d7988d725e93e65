//! A diagnostic with its source lines, as a compiler shows one.

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};
use shardwright::content::{Content, Diagnostic, Severity, Span};

use super::Excerpt;
use crate::output::printable;

/// The diagnostic in full, with colours.
pub fn render(content: &Content, diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.severity == Severity::Error {
        Level::ERROR
    } else {
        Level::WARNING
    };
    let title = level
        .primary_title(printable(&diagnostic.message))
        .id(diagnostic.code.name);
    let mut report = vec![title.elements(place(content, diagnostic.span, AnnotationKind::Primary))];
    for related in &diagnostic.related {
        let title = Level::NOTE.secondary_title(printable(&related.message));
        report.push(title.elements(place(content, related.span, AnnotationKind::Context)));
    }
    let help = Level::HELP.message(printable(diagnostic.hint()));
    let last = report.pop().map(|last| last.element(help));
    report.extend(last);
    Renderer::styled().render(&report)
}

fn place(content: &Content, span: Span, kind: AnnotationKind) -> Vec<Element<'static>> {
    let Some(file) = content.file(span.file) else {
        return Vec::new();
    };
    let path = printable(&file.shown).into_owned();
    let line = content.line_of(span) as usize;
    let Some(excerpt) = Excerpt::at(content, span) else {
        return vec![
            if line == 0 {
                Origin::path(path)
            } else {
                Origin::path(path).line(line)
            }
            .into(),
        ];
    };
    let shown = |text: &str| printable(&text.replace('\t', " ")).into_owned();
    let (text, marked) = (excerpt.text, excerpt.marked);
    let before =
        if excerpt.starts_earlier { "…" } else { "" }.to_owned() + &shown(&text[..marked.start]);
    let inside = shown(&text[marked.clone()]);
    let after = shown(&text[marked.end..]) + if excerpt.goes_on { "…" } else { "" };
    let mark = kind.span(before.len()..before.len() + inside.len());
    let snippet = Snippet::source(before + &inside + &after)
        .line_start(line)
        .annotation(mark);
    if excerpt.starts_earlier {
        // The renderer would count the column in what is left of the line.
        vec![
            Origin::path(path)
                .line(line)
                .char_column(content.position(span).map_or(1, |at| at.column as usize))
                .into(),
            snippet.into(),
        ]
    } else {
        vec![snippet.path(path).into()]
    }
}
