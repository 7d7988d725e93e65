//! What the world has on a facet: symbols, spawners' ranges and teleporters' lines.

use shardwright_content::Rect;

use super::symbols::{self, INK, OUTLINED, SPAWNER, TELEPORTER};
use super::{Canvas, Window, ZOOMS};
use crate::layer::{Hidden, Layer, Symbol};
use crate::scene::FacetMarks;

/// A middling symbol's radius on the page, at each zoom.
const SIZES: [f32; 11] = [0.6, 0.8, 1.0, 1.3, 1.8, 2.3, 3.0, 3.8, 4.8, 7.0, 10.0];
/// Further out, the ranges of a real shard are one tangle.
const RANGES_FROM_ZOOM: i32 = -1;

pub(super) fn marks(canvas: &mut Canvas, window: Window, facet: &FacetMarks, hidden: Hidden) {
    let (size, density) = (
        SIZES[(window.zoom - ZOOMS.start()) as usize],
        window.density(),
    );
    let margin = ((2.0 * size + 4.0) * density) as i32;
    let seen = window.tiles(margin);
    let crosses = |rect: Rect| rect.intersection(seen).is_some();
    // Lines fade as the view widens and holds more of them.
    let strength = (size / 5.0).min(1.0).powf(1.3);

    if hidden.shows(Layer::Spawners) && window.zoom >= RANGES_FROM_ZOOM {
        facet
            .ranges
            .iter()
            .filter(|&&rect| crosses(rect))
            .for_each(|&rect| outline(canvas, window, rect, strength));
    }
    if hidden.shows(Layer::Teleporters) {
        for &[from, to] in facet
            .links
            .iter()
            .filter(|[from, to]| crosses(Rect::between(from.0, from.1, to.0, to.1)))
        {
            let [from, to] = [from, to].map(|(x, y)| window.centre_of(x, y));
            if size >= OUTLINED {
                canvas.line(from, to, 3.0 * density, INK, 0.2 * strength);
            }
            canvas.line(
                from,
                to,
                (size / 3.0).clamp(0.8, 1.6) * density,
                TELEPORTER,
                0.9 * strength,
            );
        }
    }

    // One symbol of a kind on a pixel is enough, which bounds the work however many there are.
    let (columns, rows) = (window.width + 2 * margin, window.height + 2 * margin);
    let mut drawn = vec![None::<Symbol>; (columns * rows) as usize];
    for mark in facet
        .marks
        .iter()
        .filter(|it| seen.contains(it.x, it.y) && hidden.shows(it.symbol.layer()))
    {
        let at = window.centre_of(mark.x, mark.y);
        let [column, row] = at.map(|pixel| pixel.floor() as i32 + margin);
        let is_near = (0..columns).contains(&column) && (0..rows).contains(&row);
        if is_near
            && drawn[(row * columns + column) as usize].replace(mark.symbol) != Some(mark.symbol)
        {
            symbols::draw(canvas, mark.symbol, at, size, density);
        }
    }
}

fn outline(canvas: &mut Canvas, window: Window, rect: Rect, strength: f32) {
    let (half, width) = (window.pixels_per_tile() / 2.0, window.density() as i32);
    // Far edges are pulled in to just beyond the canvas, where no sum overflows.
    let pixel = |edge: f32| {
        edge.floor()
            .clamp(-8.0, window.width.max(window.height) as f32 + 8.0) as i32
    };
    let [left, top] = window
        .centre_of(rect.x1, rect.y1)
        .map(|centre| pixel(centre - half));
    let [right, bottom] = window
        .centre_of(rect.x2, rect.y2)
        .map(|centre| pixel(centre + half));
    for rows in [top..top + width, bottom - width..bottom] {
        canvas.rectangle(left..right, rows, SPAWNER, 0.7 * strength);
    }
    for columns in [left..left + width, right - width..right] {
        canvas.rectangle(
            columns,
            top + width..bottom - width,
            SPAWNER,
            0.7 * strength,
        );
    }
}
