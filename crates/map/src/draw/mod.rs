//! Drawing a part of a facet. Tiles of the page and `--png` share all of it.

mod canvas;
mod cells;
mod far_view;
mod grid;
mod ground;
mod highlights;
mod marks;
mod palette;
mod symbols;

pub(crate) use canvas::{Canvas, encoder};
pub use highlights::Highlight;
pub(crate) use highlights::highlights;
pub(crate) use palette::Palette;
use shardwright_content::{Facet, Rect};
pub(crate) use symbols::legend_icon;

use crate::Scene;
use crate::layer::Hidden;

/// Zoom 0 is one pixel a tile, and each step doubles that.
pub(crate) const ZOOMS: std::ops::RangeInclusive<i32> = -5..=5;

/// Draws the ground, and over it the layers that are not hidden.
pub(crate) fn facet(scene: &Scene, facet: &Facet, window: Window, hidden: Hidden) -> Canvas {
    let mut canvas = ground::ground(window, facet, scene.palette.as_ref(), hidden);
    marks::marks(&mut canvas, window, scene.marks_on(facet.id), hidden);
    canvas
}

/// A rectangle of pixels in the picture of a whole facet.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Window {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
    pub zoom: i32,
    /// Whether each pixel of the page is two pixels here.
    pub dense: bool,
}

impl Window {
    /// Pixels a tile, as a power of two.
    fn power(self) -> i32 {
        self.zoom + i32::from(self.dense)
    }

    fn pixels_per_tile(self) -> f32 {
        2f32.powi(self.power())
    }

    /// Pixels here for each pixel of the page.
    fn density(self) -> f32 {
        if self.dense { 2.0 } else { 1.0 }
    }

    /// The tile at a pixel of the whole picture.
    fn tile_at(self, pixel: i32) -> i32 {
        if self.power() >= 0 {
            pixel >> self.power()
        } else {
            pixel << -self.power()
        }
    }

    /// The tiles under the window and a margin of pixels.
    fn tiles(self, margin: i32) -> Rect {
        Rect {
            x1: self.tile_at(self.left - margin),
            y1: self.tile_at(self.top - margin),
            x2: self.tile_at(self.left + self.width + margin),
            y2: self.tile_at(self.top + self.height + margin),
        }
    }

    /// Where the middle of a tile is in the window.
    fn centre_of(self, x: i32, y: i32) -> [f32; 2] {
        // A pixel of the whole picture can be too large a number for an `f32` to keep its fraction.
        let scale = f64::from(self.pixels_per_tile());
        let across = (f64::from(x) + 0.5) * scale - f64::from(self.left);
        let down = (f64::from(y) + 0.5) * scale - f64::from(self.top);
        [across as f32, down as f32]
    }
}
