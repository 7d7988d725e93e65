//! What lies under everything: a grid where the terrain is unknown, and darkness beyond the facet.

use std::collections::BTreeMap;

use shardwright_content::Rect;

use super::{Canvas, Window};

/// The pixels of the page from one line to the next.
const SPACING: i32 = 32;

/// What a row or a column of pixels is. Where two cross, the later of these shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stripe {
    Between,
    Line,
    /// Every fourth line.
    MajorLine,
    BeyondFacet,
}

impl Stripe {
    /// The stripe at a pixel of the whole picture, on an axis along which the facet ends at
    /// `last_tile`.
    fn at(pixel: i32, last_tile: i32, window: Window) -> Stripe {
        let spacing = SPACING * window.density() as i32;
        if !(0..=last_tile).contains(&window.tile_at(pixel)) {
            Stripe::BeyondFacet
        } else if pixel % (4 * spacing) == 0 {
            Stripe::MajorLine
        } else if pixel % spacing == 0 {
            Stripe::Line
        } else {
            Stripe::Between
        }
    }

    fn colour(self) -> [u8; 4] {
        match self {
            Stripe::Between => [0x12, 0x19, 0x26, 0xFF],
            Stripe::Line => [0x17, 0x20, 0x30, 0xFF],
            Stripe::MajorLine => [0x1F, 0x2A, 0x3E, 0xFF],
            Stripe::BeyondFacet => [0x0B, 0x0F, 0x17, 0xFF],
        }
    }
}

pub(super) fn grid(window: Window, facet: Rect) -> Canvas {
    let columns: Vec<Stripe> = (0..window.width)
        .map(|x| Stripe::at(window.left + x, facet.x2, window))
        .collect();
    // There are only four kinds of row, so each is worked out once and then copied.
    let mut rows: BTreeMap<Stripe, Vec<[u8; 4]>> = BTreeMap::new();
    let mut pixels = Vec::with_capacity(window.width as usize * window.height as usize);
    for y in 0..window.height {
        let stripe = Stripe::at(window.top + y, facet.y2, window);
        let row = rows.entry(stripe).or_insert_with(|| {
            columns
                .iter()
                .map(|&column| column.max(stripe).colour())
                .collect()
        });
        pixels.extend_from_slice(row);
    }
    Canvas {
        width: window.width,
        height: window.height,
        pixels,
    }
}
