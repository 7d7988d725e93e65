//! `regions.txt`: the named rectangles of Felucca.

use shardwright_content::{Bounds, Diagnostic, FacetId, Records, Rect, Region, Span, codes};

use crate::file::check_decoded;

/// A row that has an area.
pub(super) struct Rectangle<'t> {
    pub id: i32,
    pub name: &'t str,
    pub bounds: Bounds,
    pub span: Span,
}

/// A row's id, x, y, width, height, lowest and highest z; then its name and all that follows.
fn row(line: &str) -> Option<([i32; 7], Vec<&str>)> {
    let mut words = line.split_whitespace();
    let mut numbers = [0; 7];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    let rest: Vec<&str> = words.skip(1).collect();
    (!rest.is_empty()).then_some((numbers, rest))
}

pub(super) fn is_row(line: &str) -> bool {
    row(line).is_some()
}

/// Adds the regions to the records, and returns them.
pub(super) fn read<'t>(
    lines: impl Iterator<Item = (Span, &'t str)>,
    records: &mut Records,
) -> Vec<Rectangle<'t>> {
    let mut rectangles = Vec::new();
    for (span, line) in lines {
        let first = line.split_whitespace().next().unwrap_or("#");
        if first.starts_with('#') || first.eq_ignore_ascii_case("version") {
            continue;
        }
        let Some(([id, x, y, width @ (0..), height @ (0..), low, high], words)) = row(line) else {
            let message = "expected an id, x, y, width, height, lowest and highest z, one more number and a name";
            records.report(Diagnostic::new(codes::BAD_LINE, span, message));
            continue;
        };
        if width == 0 || height == 0 {
            continue;
        } else if low > high {
            let message = format!("the heights are read as from {high} to {low}");
            records.report(Diagnostic::new(codes::REVERSED_RANGE, span, message));
        }
        check_decoded(line, span, records);
        let rect = Rect::between(
            x,
            y,
            x.saturating_add(width - 1),
            y.saturating_add(height - 1),
        );
        let bounds = Bounds {
            rect,
            heights: Some((low.min(high), low.max(high))),
        };
        let music = words
            .get(1)
            .filter(|&&music| music != "0")
            .map(|&music| ("music".into(), music.into()));
        let description = words
            .get(6..)
            .filter(|it| !it.is_empty())
            .map(|it| ("description".into(), it.join(" ").into()));
        let properties = music.into_iter().chain(description).collect();
        let name = Some(words[0].into());
        records.regions.push(Region {
            name,
            facet: FacetId::FELUCCA,
            areas: vec![bounds],
            properties,
            span,
        });
        rectangles.push(Rectangle {
            id,
            name: words[0],
            bounds,
            span,
        });
    }
    rectangles
}
