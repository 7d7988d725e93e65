//! Decoration `.cfg` files: blocks of a header and the points to place it at.

use shardwright_content::Subject;
use std::sync::Arc;

use shardwright_content::{
    Diagnostic, FacetId, Facets, Object, Placement, Point, Records, Span, codes, parse_integer,
};

use crate::diagnostics::{Parsed, Recover, bad_value};
use crate::dialects::decoration_folders;
use crate::dialects::object::{self, Parameter, is_type_name};
use crate::file::FoundFile;

const STEP: Subject = Subject::Decorations;

enum Block {
    /// Before a header.
    None,
    Open(Arc<Object>),
    /// After a header that cannot be read.
    Broken,
}

pub(super) fn read(file: &FoundFile, text: &str, facets: &Facets, records: &mut Records) {
    let Some(placed_on) = decoration_folders::facets_of(file, facets).or_report(records) else {
        return;
    };
    let mut block = Block::None;
    for (span, line) in file.lines(text) {
        let content = line.trim();
        if content.is_empty() {
            block = Block::None;
        } else if content.starts_with('#') {
            continue;
        } else if starts_with_letter(content)
            && (matches!(block, Block::None) || is_surely_header(content))
        {
            if !matches!(block, Block::None) {
                let message = "a header follows a block without a blank line; it is read as the start of a new block";
                records.report(
                    Diagnostic::new(codes::REPAIRED, span, message)
                        .with_hint("put a blank line before it"),
                );
            }
            let object = read_header(line, span, facets, records).or_bad_line(records);
            block = object.map_or(Block::Broken, |object| Block::Open(Arc::new(object)));
        } else {
            place(&block, line, span, &placed_on, records);
        }
    }
}

fn place(block: &Block, line: &str, span: Span, placed_on: &[FacetId], records: &mut Records) {
    match block {
        Block::Open(object) => {
            let Some((point, rest)) = read_point(line, span).or_leave_out(STEP, span, records)
            else {
                return;
            };
            let rest = (!rest.is_empty()).then(|| Box::from(rest));
            let on = |&facet| Placement {
                object: object.clone(),
                place: point.on(facet),
                rest: rest.clone(),
                span,
            };
            records.decorations.extend(placed_on.iter().map(on));
        }
        Block::Broken => records.leave_out(STEP, "unreadable", span),
        Block::None => {
            let fault = Diagnostic::new(
                codes::BAD_LINE,
                span,
                "this line is in no block, and is no header",
            );
            records.report(
                fault.with_hint("a blank line ends a block: remove the one above, or add a header"),
            );
            records.leave_out(STEP, "unreadable", span);
        }
    }
}

/// Splits off the first word.
pub(super) fn word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

/// Takes a number from the start of `rest`, which is a slice of `line`.
pub(super) fn take_number<T: TryFrom<i64>>(
    name: &str,
    rest: &mut &str,
    line: &str,
    span: Span,
) -> Parsed<T> {
    let (mut token, _) = word(rest);
    let mut number = parse_integer(token);
    if let (None, Some((before_note, _))) = (
        number,
        number.is_none().then(|| token.split_once("//")).flatten(),
    ) {
        (token, number) = (before_note, parse_integer(before_note));
    }
    *rest = &rest.trim_start()[token.len()..];
    number
        .and_then(|number| number.try_into().ok())
        .ok_or_else(|| match (token, number) {
            ("", _) => Diagnostic::new(
                codes::BAD_VALUE,
                span,
                format!("the line ends before its {name}"),
            ),
            (_, None) => bad_value(name, token, "a number", span.narrow(line, token)),
            (_, Some(_)) => bad_value(
                name,
                token,
                "a number within its range",
                span.narrow(line, token),
            ),
        })
}

fn read_point(line: &str, span: Span) -> Parsed<(Point, &str)> {
    let mut rest = line;
    let mut axis = |name| take_number(name, &mut rest, line, span);
    Ok((Point::new(axis("x")?, axis("y")?, axis("z")?), rest.trim()))
}

fn starts_with_letter(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

/// A header's type, its graphic and its parameters, each possibly empty.
fn split_header(line: &str) -> (&str, &str, &str) {
    let (front, parameters) = line.trim().split_once('(').unwrap_or((line.trim(), ""));
    let (type_name, graphic) = word(front);
    (
        type_name,
        graphic.trim(),
        parameters.strip_suffix(')').unwrap_or(parameters),
    )
}

/// Whether a line is a header rather than a slip of the pen among the points.
fn is_surely_header(line: &str) -> bool {
    let (type_name, graphic, parameters) = split_header(line);
    let has_more = if graphic.is_empty() {
        !parameters.is_empty()
    } else {
        parse_integer(graphic).is_some()
    };
    type_name.len() > 1 && is_type_name(type_name) && has_more
}

/// Whether a text starts with a header and a point.
pub(super) fn starts_file(head: &str) -> bool {
    let mut lines = head
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines
        .next()
        .is_some_and(|line| is_type_name(split_header(line).0))
        && lines
            .next()
            .is_some_and(|line| read_point(line, Span::BUILT_IN).is_ok())
}

fn read_header(line: &str, span: Span, facets: &Facets, records: &mut Records) -> Parsed<Object> {
    let (type_name, written, parameters) = split_header(line);
    if !is_type_name(type_name) {
        return Err(bad_value(
            "the type",
            type_name,
            "the name of a class",
            span.narrow(line, type_name),
        ));
    }
    let graphic = if written.is_empty() {
        Some(0)
    } else {
        parse_integer(written).and_then(|it| it.try_into().ok())
    };
    let graphic = graphic.ok_or_else(|| {
        bad_value(
            "the graphic",
            written,
            "a number up to 0xFFFF",
            span.narrow(line, written),
        )
        .with_hint("mend the header; until then its whole block is left out")
    })?;
    let parameters = parameters
        .split(';')
        .map(str::trim)
        .filter(|written| !written.is_empty())
        .map(|written| {
            let (name, value) = written.split_once('=').unwrap_or((written, ""));
            let span = span.narrow(line, written);
            Parameter {
                name: name.trim(),
                value: value.trim(),
                span,
            }
        });
    object::read(
        type_name,
        graphic,
        parameters.collect(),
        span,
        facets,
        records,
    )
}
