//! `regions.txt`: the named rectangles of Felucca.

use shardwright_content::{
    Bounds, Cure, Diagnostic, FacetId, Properties, Records, Rect, Region, Span, Text, codes,
};

use crate::file::check_decoded;

/// A row that has an area.
pub(super) struct Rectangle {
    pub id: i32,
    pub name: Text,
    pub bounds: Bounds,
    pub span: Span,
}

struct Row<'t> {
    id: i32,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    lowest_z: i32,
    highest_z: i32,
    name: &'t str,
    /// The music, four unused numbers, and the words of the description.
    after_name: Vec<&'t str>,
}

impl<'t> Row<'t> {
    fn parse(line: &'t str) -> Option<Self> {
        let mut words = line.split_whitespace();
        let mut number = || words.next()?.parse().ok();
        Some(Row {
            id: number()?,
            x: number()?,
            y: number()?,
            width: number()?,
            height: number()?,
            lowest_z: number()?,
            highest_z: number()?,
            // An unused number stands before the name.
            name: words.nth(1)?,
            after_name: words.collect(),
        })
    }

    fn bounds(&self) -> Bounds {
        let east = self.x.saturating_add(self.width - 1);
        let south = self.y.saturating_add(self.height - 1);
        let low = self.lowest_z.min(self.highest_z);
        let high = self.lowest_z.max(self.highest_z);
        Bounds {
            rect: Rect::between(self.x, self.y, east, south),
            heights: Some((low, high)),
        }
    }

    fn properties(&self) -> Properties {
        let mut properties = Vec::new();
        if let Some(&music) = self.after_name.first().filter(|&&music| music != "0") {
            properties.push(("music".into(), music.into()));
        }
        if let Some(description @ [_, ..]) = self.after_name.get(5..) {
            properties.push(("description".into(), description.join(" ").into()));
        }
        properties
    }
}

pub(super) fn is_row(line: &str) -> bool {
    Row::parse(line).is_some()
}

/// Adds the regions to the records, and returns their rectangles.
pub(super) fn parse<'t>(
    lines: impl Iterator<Item = (Span, &'t str)>,
    records: &mut Records,
) -> Vec<Rectangle> {
    let mut rectangles = Vec::new();
    for (span, line) in lines {
        let Some(first_word) = line.split_whitespace().next() else {
            continue;
        };
        if first_word.starts_with('#') || first_word.eq_ignore_ascii_case("version") {
            continue;
        }
        let Some(row) = Row::parse(line).filter(|row| row.width >= 0 && row.height >= 0) else {
            let message = "expected an id, x, y, width, height, lowest and highest z, \
                one more number and a name";
            records.report(Diagnostic::new(codes::BAD_LINE, span, message));
            continue;
        };
        if row.width == 0 || row.height == 0 {
            continue;
        }
        if row.lowest_z > row.highest_z {
            let message = format!(
                "the heights are read as from {} to {}",
                row.highest_z, row.lowest_z
            );
            // They follow the id, the corner and the size.
            let mut heights = line.split_whitespace().skip(5);
            let ends = [(); 2].map(|()| span.narrow(line, heights.next().unwrap_or_default()));
            let diagnostic = Diagnostic::new(codes::REVERSED_RANGE, span, message);
            records.report(diagnostic.with_remedy(Cure::swap_ends(ends).surely()));
        }
        check_decoded(line, span, records);
        records.regions.push(Region {
            name: Some(row.name.into()),
            facet: FacetId::FELUCCA,
            areas: vec![row.bounds()],
            properties: row.properties(),
            span,
        });
        rectangles.push(Rectangle {
            id: row.id,
            name: row.name.into(),
            bounds: row.bounds(),
            span,
        });
    }
    rectangles
}
