//! What lies under everything: a grid where the terrain is unknown, and darkness beyond the facet.

use shardwright_content::Rect;

use super::{Canvas, Window};

const BEYOND: [u8; 4] = [0x0B, 0x0F, 0x17, 0xFF];
/// Between the lines, on a line, and on every fourth line.
const SHADES: [[u8; 4]; 3] = [
    [0x12, 0x19, 0x26, 0xFF],
    [0x17, 0x20, 0x30, 0xFF],
    [0x1F, 0x2A, 0x3E, 0xFF],
];

pub(super) fn grid(window: Window, facet: Rect) -> Canvas {
    let spacing = if window.dense { 64 } else { 32 };
    let shade_at = |pixel: i32, last_tile: i32| {
        let shade = usize::from(pixel % spacing == 0) + usize::from(pixel % (4 * spacing) == 0);
        (0..=last_tile)
            .contains(&window.tile_at(pixel))
            .then_some(shade)
    };
    let columns: Vec<_> = (0..window.width)
        .map(|x| shade_at(window.left + x, facet.x2))
        .collect();
    // There are only four kinds of row.
    let row = |across: Option<usize>| -> Vec<_> {
        columns
            .iter()
            .map(|&down| {
                across
                    .zip(down)
                    .map_or(BEYOND, |(across, down)| SHADES[across.max(down)])
            })
            .collect()
    };
    let (within, beyond) = ([0, 1, 2].map(Some).map(row), row(None));
    let rows = (0..window.height)
        .map(|y| shade_at(window.top + y, facet.y2).map_or(&beyond, |shade| &within[shade]));
    Canvas {
        width: window.width,
        height: window.height,
        pixels: rows.map(Vec::as_slice).collect::<Vec<_>>().concat(),
    }
}
