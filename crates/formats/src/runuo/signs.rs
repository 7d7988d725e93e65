//! `signs.cfg`: one sign a line.

use shardwright_content::{
    Diagnostic, FacetId, Facets, Place, Point, Records, Rect, Sign, Span, codes,
};
use shardwright_content::{Hue, Subject};

use super::decoration::take_number;
use crate::diagnostics::{Parsed, Recover};
use crate::dialects::decoration_folders::BRITANNIA;
use crate::file::{FoundFile, check_decoded};

pub(super) fn read(file: &FoundFile, text: &str, facets: &Facets, records: &mut Records) {
    for (span, line) in file.lines(text) {
        if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
            read_line(line, span, facets, records).or_leave_out(Subject::Signs, span, records);
        }
    }
}

fn read_line(line: &str, span: Span, facets: &Facets, records: &mut Records) -> Parsed<()> {
    let mut rest = line;
    let code: u8 = take_number("facet code", &mut rest, line, span)?;
    let graphic = take_number("graphic", &mut rest, line, span)?;
    let mut axis = |name| take_number(name, &mut rest, line, span);
    let point = Point::new(axis("x")?, axis("y")?, axis("z")?);
    let placed_on = match code.checked_sub(1).map(FacetId) {
        None => &BRITANNIA[..],
        Some(facet) if facets.get(facet).is_some() => &[facet],
        Some(_) => {
            let fault = Diagnostic::new(
                codes::UNKNOWN_FACET,
                span,
                format!("no facet has the code {code}"),
            );
            return Err(
                fault.with_hint("0 is Felucca and Trammel; any other code is a facet's id plus 1")
            );
        }
    };
    let text = rest.trim();
    check_decoded(text, span, records);
    let places = placed_on.iter().map(|&facet| point.on(facet));
    records.signs.extend(places.map(|place| Sign {
        place,
        graphic,
        hue: Hue(hue_at(place)),
        text: text.into(),
        span,
    }));
    Ok(())
}

/// The file has no hues. The servers tint the signs of Luna and Umbra by where they are.
pub(super) fn hue_at(place: Place) -> u16 {
    let towns = [
        (Rect::between(965, 502, 1012, 537), 0x47E),
        (Rect::between(1960, 1278, 2105, 1412), 0x44E),
    ];
    let town = towns
        .into_iter()
        .find(|(town, _)| place.facet == FacetId::MALAS && town.contains(place.x, place.y));
    town.map_or(0, |(_, hue)| hue)
}
