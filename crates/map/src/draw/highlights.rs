//! Changes, drawn over a dimmed map. They differ in shape as well as in colour.

use shardwright_content::Rect;
use shardwright_terrain::Rgb;

use super::symbols::INK;
use super::{Canvas, Window};

const GREEN: Rgb = [0x3D, 0xF0, 0x7A];
const RED: Rgb = [0xFF, 0x45, 0x3A];
const YELLOW: Rgb = [0xFF, 0xD6, 0x2E];

/// A change to point out. Each pair of numbers is the x and the y of a tile.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Highlight {
    /// A green plus.
    Added([i32; 2]),
    /// A red cross.
    Removed([i32; 2]),
    /// A yellow ring.
    Changed([i32; 2]),
    /// A yellow line, from a dot to a ring.
    Moved {
        /// Where it was.
        from: [i32; 2],
        /// Where it is.
        to: [i32; 2],
    },
    /// A green rectangle.
    AddedArea(Rect),
    /// A red rectangle.
    RemovedArea(Rect),
}

pub(crate) fn highlights(canvas: &mut Canvas, window: Window, highlights: &[Highlight]) {
    // Most of the colour goes, or a red cross would be lost on a red carpet.
    for pixel in &mut canvas.pixels {
        let sum: u16 = pixel[..3].iter().copied().map(u16::from).sum();
        for channel in &mut pixel[..3] {
            *channel = ((u16::from(*channel) + sum) / 5) as u8;
        }
    }
    let radius = (0.55 * window.pixels_per_tile()).max(7.0);
    // Every dark edge comes before every colour, so that near marks do not cut each other.
    for is_edge in [true, false] {
        let mut pen = Pen {
            canvas,
            window,
            radius,
            is_edge,
        };
        for &highlight in highlights {
            pen.draw(highlight);
        }
    }
}

struct Pen<'a> {
    canvas: &'a mut Canvas,
    window: Window,
    radius: f32,
    is_edge: bool,
}

impl Pen<'_> {
    /// The colour to draw in, and half the width of a stroke.
    fn stroke(&self, colour: Rgb) -> (Rgb, f32) {
        let half = (self.radius / 7.0).max(1.0);
        if self.is_edge {
            (INK, half + 1.5)
        } else {
            (colour, half)
        }
    }

    /// Draws along a figure, given how far a point is from that.
    fn figure(&mut self, [x, y]: [i32; 2], colour: Rgb, distance: impl Fn(f32, f32) -> f32) {
        let (colour, half) = self.stroke(colour);
        let centre = self.window.centre_of(x, y);
        let reach = self.radius + half + 1.0;
        self.canvas
            .shape(centre, reach, colour, 1.0, |x, y| distance(x, y) - half);
    }

    fn draw(&mut self, highlight: Highlight) {
        let radius = self.radius;
        let plus = move |x: f32, y: f32| {
            let (near, far) = (x.abs().min(y.abs()), x.abs().max(y.abs()));
            near.hypot((far - 0.8 * radius).max(0.0))
        };
        let turn = std::f32::consts::FRAC_1_SQRT_2;
        match highlight {
            Highlight::Added(tile) => self.figure(tile, GREEN, plus),
            Highlight::Removed(tile) => {
                self.figure(tile, RED, |x, y| plus(turn * (x + y), turn * (x - y)))
            }
            Highlight::Changed(tile) => {
                self.figure(tile, YELLOW, |x, y| (x.hypot(y) - radius).abs())
            }
            Highlight::Moved { from, to } => {
                let [start, end] = [from, to].map(|[x, y]| self.window.centre_of(x, y));
                let (colour, half) = self.stroke(YELLOW);
                self.canvas.line(start, end, 1.5 * half, colour, 1.0);
                self.figure(from, YELLOW, |x, y| x.hypot(y) - radius / 5.0);
                self.draw(Highlight::Changed(to));
            }
            Highlight::AddedArea(rect) => self.area(rect, GREEN),
            Highlight::RemovedArea(rect) => self.area(rect, RED),
        }
    }

    fn area(&mut self, rect: Rect, colour: Rgb) {
        let Some(rect) = rect
            .intersection(self.window.tiles(0).widened(8))
            .filter(|_| !self.is_edge)
        else {
            return;
        };
        let half_tile = self.window.pixels_per_tile() / 2.0;
        let [left, top] = self
            .window
            .centre_of(rect.x1, rect.y1)
            .map(|centre| (centre - half_tile) as i32);
        let [right, bottom] = self
            .window
            .centre_of(rect.x2, rect.y2)
            .map(|centre| (centre + half_tile) as i32);
        self.canvas
            .rectangle(left..right, top..bottom, colour, 0.06);
        for rows in [top..top + 2, bottom - 2..bottom] {
            self.canvas.rectangle(left..right, rows, colour, 1.0);
        }
        for columns in [left..left + 2, right - 2..right] {
            self.canvas.rectangle(columns, top..bottom, colour, 1.0);
        }
    }
}
