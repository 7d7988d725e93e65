//! `[Decorate`: it splits lines at single spaces, and reads what is no number as 0.

use shardwright_content::{Cure, Point, Remedy, Span};
use shardwright_servers::Failure;

use super::parameters;
use crate::dialects::dotnet;
use crate::dialects::loading::{Fault, Loading};
use crate::dialects::object::{can_start_type_name, is_type_name};
use crate::runuo::decoration::Header;
use crate::runuo::words::Words;

/// Where in a block a line is.
#[derive(Clone, Copy)]
enum State<'t> {
    BetweenBlocks,
    /// Nothing is constructed from a header, and so nothing thrown, until it has a point.
    AfterHeader(&'t str, Span),
    AmongPoints,
    /// In a block whose first line is no header.
    Headless,
}

pub(super) fn load(loading: &mut Loading, text: &str) {
    loading.check_line_ends(Failure::StopsCommand);
    let mut state = State::BetweenBlocks;
    for (whole, untrimmed) in loading.file.lines(text) {
        let line = untrimmed.trim();
        let span = whole.narrow(untrimmed, line);
        if line.starts_with('#') {
            continue;
        }
        state = match state {
            _ if line.is_empty() => State::BetweenBlocks,
            State::BetweenBlocks | State::Headless if line.starts_with(can_start_type_name) => {
                load_header(loading, line, span, whole)
            }
            State::BetweenBlocks | State::Headless => {
                let problem = "this line is in no block, and is no header";
                let hint = "remove the blank line above it, or start a comment with `#`";
                loading.fails(Fault::new(whole, problem, hint), Failure::StopsCommand);
                State::Headless
            }
            State::AfterHeader(header, header_span) => {
                parameters::load(loading, header, header_span);
                load_point(loading, line, span, whole);
                State::AmongPoints
            }
            State::AmongPoints => {
                load_point(loading, line, span, whole);
                State::AmongPoints
            }
        };
    }
}

/// `span` is that of the trimmed `line`.
fn load_header<'t>(loading: &mut Loading, line: &'t str, span: Span, whole: Span) -> State<'t> {
    let needs_graphic = loading.syntax.decorations.needs_graphic;
    let (type_name, rest) = line.split_once(' ').unwrap_or((line, ""));
    let hint = "write the type, one space and the graphic, which may be 0; \
                then another space before any `(`";
    let problem = if !is_type_name(type_name) {
        Some("the header does not start with a type and a space")
    } else if needs_graphic && (rest.is_empty() || rest.starts_with('(')) {
        Some("the header has no graphic")
    } else if continues_the_type(rest) {
        Some("the header's type has a space in it")
    } else {
        None
    };
    if let Some(problem) = problem {
        let fault = Fault::new(whole, problem, hint).with_remedy(plain_header(line, span));
        loading.fails(fault, Failure::StopsCommand);
        return State::AmongPoints;
    }

    let graphic = match rest.split_once('(') {
        // The character before the parenthesis is taken for a space, whatever it is.
        Some((front, _)) if needs_graphic => &front[..front.floor_char_boundary(front.len() - 1)],
        Some((front, _)) => front,
        None => rest,
    };
    let read = dotnet::integer(graphic).unwrap_or(0);
    let header = Header::split(line);
    if header.graphic_number().map(i32::from) != Some(read) {
        let problem = format!("the graphic is `{}`", header.graphic);
        let hint = "write it in decimal or after `0x`, with one space on each side and no note";
        let fault = Fault::new(span.narrow(line, header.graphic), problem, hint);
        let fault = fault.with_remedy(plain_header(line, span));
        loading.misreads(fault, &format!("reads it as 0x{read:04X}"));
    }
    State::AfterHeader(line, span)
}

/// Writes a header's type and graphic as every server reads them, if it is plain what they are.
fn plain_header(line: &str, span: Span) -> Option<Remedy> {
    let header = Header::split(line);
    let graphic = header.graphic_number()?;
    let front = line.split_once('(').map_or(line, |(front, _)| front);
    let mut plain = match dotnet::integer(header.graphic) {
        Some(_) => format!("{} {}", header.type_name, header.graphic),
        None => format!("{} 0x{graphic:04X}", header.type_name),
    };
    let title = format!("Write `{plain}`");
    if front != line {
        plain.push(' ');
    }
    let cure = Cure::replace(title, span.narrow(line, front), plain);
    is_type_name(header.type_name).then(|| cure.surely())
}

/// Whether what follows a header's first word is more words of a name, and only then the graphic.
fn continues_the_type(rest: &str) -> bool {
    let front = rest.split_once('(').map_or(rest, |(front, _)| front);
    front
        .trim_end()
        .rsplit_once(' ')
        .is_some_and(|(words, last)| {
            words.split(' ').all(is_type_name) && dotnet::integer(last).is_some()
        })
}

/// `trimmed` is the span of `line`, and `span` that of all of it.
fn load_point(loading: &mut Loading, line: &str, trimmed: Span, span: Span) {
    let mut words = line.splitn(4, ' ');
    let [x, y, z] = [(); 3].map(|()| words.next().and_then(dotnet::integer));
    if x.is_some() && y.is_some() && z.is_some() {
        return;
    }
    if line.starts_with(can_start_type_name) && Header::split(line).is_unmistakable() {
        let problem = "a header follows a block without a blank line";
        let fault = Fault::new(span, problem, "put a blank line before it");
        let consequence = "never makes this object, and puts the one above at its points";
        return loading.refuses(fault, consequence);
    }
    let read = Point::new(x.unwrap_or(0), y.unwrap_or(0), z.unwrap_or(0));
    let hint = "write x, y and z with one space between them, and one before any note";
    let mut words = Words::new(line, trimmed);
    let meant = words.meant_point();
    let remedy = meant.map(|Point { x, y, z }| words.plainly(&[x, y, z]));
    match meant {
        Some(meant) if meant == read => {}
        Some(_) if is_oddly_spaced(line) => {
            let problem = "the numbers are not set off by single spaces";
            let fault = Fault::new(span, problem, hint).with_remedy(remedy);
            loading.misreads(fault, "puts the object elsewhere");
        }
        _ => {
            let fault = Fault::new(span, "the line is not three plain numbers", hint);
            loading.misreads(
                fault.with_remedy(remedy),
                "reads 0 in place of a number, and puts the object there",
            );
        }
    }
}

pub(super) fn is_oddly_spaced(line: &str) -> bool {
    line.contains("  ")
        || line.contains(|character: char| character.is_whitespace() && character != ' ')
}
