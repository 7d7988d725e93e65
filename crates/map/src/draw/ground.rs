//! Land and buildings from above, lit from the north-west.

use shardwright_content::{Facet, Rect};
use shardwright_terrain::Rgb;

use super::cells::{Cells, Style, brightened};
use super::{Canvas, Palette, Window, far_view, grid};
use crate::layer::{Hidden, Layer};

/// From this many pixels a tile, as a power of two, things cast shadows and trees are round.
const DETAILED: i32 = 2;
/// Cells beyond the window whose trees or shadows can reach into it.
const MARGIN: u32 = 2;
/// The light in a shadow, in 256ths.
const SHADOW_LIGHT: i32 = 185;
const TREE_SHADOW: Rgb = [0, 12, 6];
const TREE_HIGHLIGHT: Rgb = [190, 230, 120];

/// The facet's terrain, over a grid where it is unknown.
pub(super) fn ground(
    window: Window,
    facet: &Facet,
    palette: Option<&Palette>,
    hidden: Hidden,
) -> Canvas {
    let mut canvas = grid::grid(window, facet.rect());
    let Some(palette) = palette else {
        return canvas;
    };
    let Some(terrain) = palette.terrain.facet(facet.id) else {
        return canvas;
    };
    if terrain.rect().intersection(window.tiles(0)).is_none() {
        return canvas;
    }

    // Close up, a cell is one tile of `1 << size` pixels. From afar it is one pixel, for which one
    // of `1 << stride` tiles is drawn.
    let size = window.power().max(0);
    let stride = (-window.power()).max(0);
    let seen = Rect {
        x1: window.left >> size,
        y1: window.top >> size,
        x2: (window.left + window.width - 1) >> size,
        y2: (window.top + window.height - 1) >> size,
    };
    let style = Style {
        round_trees: size >= DETAILED,
        roofs: hidden.shows(Layer::Roofs),
    };
    let mut cells = Cells::new(seen.widened(MARGIN), stride);
    match palette.far_view(facet.id) {
        Some(view) if 1 << stride >= far_view::STEP => {
            cells.fill_from_far_view(view, terrain, palette, style);
        }
        _ => cells.fill_from_files(terrain, palette, style),
    }

    paint_cells(&mut canvas, window, &cells, seen, size);
    for crown in &cells.crowns {
        let centre = window.centre_of(crown.x, crown.y);
        paint_tree(&mut canvas, centre, window.pixels_per_tile(), crown.colour);
    }
    canvas
}

/// Paints the cells that are `seen`, each as a square of `1 << size` pixels, with their shadows.
fn paint_cells(canvas: &mut Canvas, window: Window, cells: &Cells, seen: Rect, size: i32) {
    // A shadow reaches five eighths of a tile to the south-east.
    let shadow = if size >= DETAILED { (5 << size) / 8 } else { 0 };
    // The lit colours of one row of cells, which serve all its rows of pixels.
    let mut colours = Vec::new();
    for (row_number, row) in canvas.rows() {
        let y = window.top + row_number;
        if row_number == 0 || y % (1 << size) == 0 {
            colours = (seen.x1..=seen.x2)
                .map(|x| cells.lit(x, y >> size))
                .collect();
        }
        for (x, pixel) in (window.left..).zip(row) {
            let Some(colour) = colours[((x >> size) - seen.x1) as usize] else {
                continue;
            };
            let own = (x >> size, y >> size);
            let towards_light = ((x - shadow) >> size, (y - shadow) >> size);
            *pixel = if own != towards_light && cells.shades(towards_light, own) {
                brightened(colour, SHADOW_LIGHT)
            } else {
                colour
            };
        }
    }
}

fn paint_tree(canvas: &mut Canvas, [x, y]: [f32; 2], radius: f32, colour: Rgb) {
    let shadow = [x + 0.3 * radius, y + 0.35 * radius];
    let highlight = [x - 0.22 * radius, y - 0.25 * radius];
    canvas.disc(shadow, radius, TREE_SHADOW, 0.28);
    canvas.disc([x, y], radius, colour, 1.0);
    canvas.disc(highlight, 0.55 * radius, TREE_HIGHLIGHT, 0.16);
}
