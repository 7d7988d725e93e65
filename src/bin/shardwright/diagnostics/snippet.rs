//! A finding with its source lines, as a compiler shows one.

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};
use shardwright::check::{Excerpt, Finding};
use shardwright::content::{Content, Severity, Span};

use crate::output::printable;

/// The finding in full, with colours, and with at most `most_named` of its other places.
pub fn render(content: &Content, finding: &Finding, most_named: usize) -> String {
    let diagnostic = finding.first;
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let title = level
        .primary_title(printable(&diagnostic.message))
        .id(diagnostic.code.name);
    let mut report = vec![title.elements(place(content, diagnostic.span, AnnotationKind::Primary))];
    for related in &diagnostic.related {
        let title = Level::NOTE.secondary_title(printable(&related.message));
        report.push(title.elements(place(content, related.span, AnnotationKind::Context)));
    }
    if let Some(mut last) = report.pop() {
        if finding.count() > 1 {
            let others = other_places(content, finding, most_named);
            last = last.element(Level::NOTE.message(others));
        }
        report.push(last.element(Level::HELP.message(printable(diagnostic.hint()))));
    }
    Renderer::styled().render(&report)
}

fn other_places(content: &Content, finding: &Finding, most_named: usize) -> String {
    let mut text = format!("{} places; also", finding.count());
    for other in finding.others.iter().take(most_named) {
        text += &format!("\n{}", printable(&content.locate(other.span)));
    }
    if finding.others.len() > most_named {
        text += &format!("\nand {} more", finding.others.len() - most_named);
    }
    text
}

/// The file and line of a span, with the span marked.
fn place(content: &Content, span: Span, kind: AnnotationKind) -> Vec<Element<'static>> {
    let Some(file) = content.file(span.file) else {
        return Vec::new();
    };
    let path = printable(&file.shown).into_owned();
    let Some(position) = content.position(span) else {
        return vec![Origin::path(path).into()];
    };
    let line = position.line as usize;
    let Some(excerpt) = Excerpt::at(content, span) else {
        return vec![Origin::path(path).line(line).into()];
    };

    let Excerpt {
        text,
        marked,
        starts_earlier,
        goes_on,
    } = excerpt;
    let mut shown = String::from(if starts_earlier { "…" } else { "" });
    shown += &on_one_line(&text[..marked.start]);
    let mark_start = shown.len();
    shown += &on_one_line(&text[marked.clone()]);
    let mark = kind.span(mark_start..shown.len());
    shown += &on_one_line(&text[marked.end..]);
    if goes_on {
        shown.push('…');
    }

    let snippet = Snippet::source(shown).line_start(line).annotation(mark);
    if !starts_earlier {
        return vec![snippet.path(path).into()];
    }
    // The renderer would count the column in what is left of the line.
    let origin = Origin::path(path)
        .line(line)
        .char_column(position.column as usize);
    vec![origin.into(), snippet.into()]
}

fn on_one_line(text: &str) -> String {
    printable(&text.replace('\t', " ")).into_owned()
}
