//! What the world has on a facet: symbols, spawners' ranges and teleporters' lines.

use shardwright_content::Rect;

use super::symbols::{self, INK, OUTLINED, SPAWNER, TELEPORTER};
use super::{Canvas, Window, ZOOMS};
use crate::layer::{Hidden, Layer, Symbol};
use crate::scene::{FacetMarks, Mark};

/// A middling symbol's radius on the page, at each zoom.
const SIZES: [f32; 11] = [0.6, 0.8, 1.0, 1.3, 1.8, 2.3, 3.0, 3.8, 4.8, 7.0, 10.0];
/// Further out, the ranges of a real shard are one tangle.
const RANGES_FROM_ZOOM: i32 = -1;

/// Draws on one window at one zoom.
struct Painter<'a> {
    canvas: &'a mut Canvas,
    window: Window,
    /// A middling symbol's radius on the page.
    size: f32,
    /// How many pixels beyond the window a symbol can be and still show in it.
    margin: i32,
    /// The tiles under the window and that margin.
    seen: Rect,
    /// How strongly lines are drawn, from 0 to 1.
    strength: f32,
}

pub(super) fn marks(canvas: &mut Canvas, window: Window, facet: &FacetMarks, hidden: Hidden) {
    let size = SIZES[(window.zoom - ZOOMS.start()) as usize];
    let margin = ((2.0 * size + 4.0) * window.density()) as i32;
    let mut painter = Painter {
        canvas,
        window,
        size,
        margin,
        seen: window.tiles(margin),
        // Lines fade as the view widens and holds more of them.
        strength: (size / 5.0).min(1.0).powf(1.3),
    };
    if hidden.shows(Layer::Spawners) && window.zoom >= RANGES_FROM_ZOOM {
        for &range in &facet.ranges {
            painter.range(range);
        }
    }
    if hidden.shows(Layer::Teleporters) {
        for &ends in &facet.links {
            painter.link(ends);
        }
    }
    painter.symbols(&facet.marks, hidden);
}

impl Painter<'_> {
    /// Outlines a spawner's range.
    fn range(&mut self, rect: Rect) {
        if rect.intersection(self.seen).is_none() {
            return;
        }
        let half_tile = self.window.pixels_per_tile() / 2.0;
        let first_tile = self.window.centre_of(rect.x1, rect.y1);
        let last_tile = self.window.centre_of(rect.x2, rect.y2);
        let [left, top] = first_tile.map(|centre| self.edge_pixel(centre - half_tile));
        let [right, bottom] = last_tile.map(|centre| self.edge_pixel(centre + half_tile));
        let width = self.window.density() as i32;
        let opacity = 0.7 * self.strength;
        for rows in [top..top + width, bottom - width..bottom] {
            self.canvas.rectangle(left..right, rows, SPAWNER, opacity);
        }
        // The sides leave out the corners, which would be darker if they were drawn twice.
        for columns in [left..left + width, right - width..right] {
            self.canvas
                .rectangle(columns, top + width..bottom - width, SPAWNER, opacity);
        }
    }

    /// The pixel of an edge. A far one is pulled in to just beyond the canvas, where no sum
    /// overflows.
    fn edge_pixel(&self, edge: f32) -> i32 {
        let side = self.window.width.max(self.window.height) as f32;
        edge.floor().clamp(-8.0, side + 8.0) as i32
    }

    /// Draws the line between a teleporter and its destination.
    fn link(&mut self, [(x1, y1), (x2, y2)]: [(i32, i32); 2]) {
        if Rect::between(x1, y1, x2, y2)
            .intersection(self.seen)
            .is_none()
        {
            return;
        }
        let from = self.window.centre_of(x1, y1);
        let to = self.window.centre_of(x2, y2);
        let density = self.window.density();
        if self.size >= OUTLINED {
            self.canvas
                .line(from, to, 3.0 * density, INK, 0.2 * self.strength);
        }
        let width = (self.size / 3.0).clamp(0.8, 1.6) * density;
        self.canvas
            .line(from, to, width, TELEPORTER, 0.9 * self.strength);
    }

    fn symbols(&mut self, marks: &[Mark], hidden: Hidden) {
        let columns = self.window.width + 2 * self.margin;
        let rows = self.window.height + 2 * self.margin;
        // One symbol of a kind on a pixel is enough, which bounds the work however many there are.
        // The marks are sorted by symbol, so each pixel need only remember its last.
        let mut last_drawn = vec![None::<Symbol>; (columns * rows) as usize];
        for mark in marks {
            if !self.seen.contains(mark.x, mark.y) || !hidden.shows(mark.symbol.layer()) {
                continue;
            }
            let centre = self.window.centre_of(mark.x, mark.y);
            let [column, row] = centre.map(|pixel| pixel.floor() as i32 + self.margin);
            if !(0..columns).contains(&column) || !(0..rows).contains(&row) {
                continue;
            }
            let last = &mut last_drawn[(row * columns + column) as usize];
            if *last != Some(mark.symbol) {
                *last = Some(mark.symbol);
                symbols::draw(
                    self.canvas,
                    mark.symbol,
                    centre,
                    self.size,
                    self.window.density(),
                );
            }
        }
    }
}
