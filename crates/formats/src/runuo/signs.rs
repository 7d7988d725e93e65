//! `signs.cfg`: one sign a line.

use shardwright_content::{
    Diagnostic, FacetId, Facets, Hue, Place, Records, Rect, Sign, Span, Subject, codes,
    parse_integer,
};

use super::words::Words;
use crate::diagnostics::{Parsed, Recover};
use crate::dialects::decoration_folders::BRITANNIA;
use crate::file::{FoundFile, check_decoded};

/// How to mend a line. The general advice, to make it a comment, would cost a server all its signs.
pub(super) const FORM: &str =
    "write the facet code, graphic, x, y, z and text with one space between, or remove the line";

pub(super) fn read(file: &FoundFile, text: &str, facets: &Facets, records: &mut Records) {
    for (span, line) in file.lines(text) {
        let content = line.trim_start();
        if !content.is_empty() && !content.starts_with('#') {
            let sign = read_line(line, span, facets, records).map_err(with_the_form);
            sign.or_leave_out(Subject::Signs, span, records);
        }
    }
}

fn with_the_form(unread: Diagnostic) -> Diagnostic {
    match unread.code == codes::BAD_VALUE {
        true => unread.with_hint(FORM),
        false => unread,
    }
}

/// Whether a file's head starts with the five numbers of a sign.
pub(super) fn starts_file(head: &str) -> bool {
    let first_line = head.lines().next().unwrap_or_default();
    let numbers = first_line.split_whitespace().map_while(parse_integer);
    numbers.count() >= 5
}

fn read_line(line: &str, span: Span, facets: &Facets, records: &mut Records) -> Parsed<()> {
    let mut words = Words::new(line, span);
    let code: u8 = words.number("facet code")?;
    let graphic = words.number("graphic")?;
    // A line that ends before its z has no text either, and is no sign.
    let point = match line.split_whitespace().nth(4) {
        Some(_) => words.point_at_any_z(records)?,
        None => words.point()?,
    };
    let placed_on = match code.checked_sub(1).map(FacetId) {
        None => &BRITANNIA[..],
        Some(facet) if facets.get(facet).is_some() => &[facet],
        Some(_) => return Err(unknown_code(code, span)),
    };
    let text = words.rest();
    check_decoded(text, span, records);
    for &facet in placed_on {
        let place = point.on(facet);
        records.signs.push(Sign {
            place,
            graphic,
            hue: Hue(hue_at(place)),
            text: text.into(),
            span,
        });
    }
    Ok(())
}

fn unknown_code(code: u8, span: Span) -> Diagnostic {
    Diagnostic::new(
        codes::UNKNOWN_FACET,
        span,
        format!("no facet has the code {code}"),
    )
    .with_hint("0 is Felucca and Trammel; any other code is a facet's id plus 1")
}

/// The file has no hues. The servers tint the signs of Luna and Umbra by where they are.
pub(super) fn hue_at(place: Place) -> u16 {
    let luna = Rect::between(965, 502, 1012, 537);
    let umbra = Rect::between(1960, 1278, 2105, 1412);
    match place.facet {
        FacetId::MALAS if luna.contains(place.x, place.y) => 0x47E,
        FacetId::MALAS if umbra.contains(place.x, place.y) => 0x44E,
        _ => 0,
    }
}
