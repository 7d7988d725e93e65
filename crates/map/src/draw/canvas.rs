//! Pixels, with the few smooth shapes that the map needs.

use std::io::Write;
use std::ops::Range;

use shardwright_terrain::Rgb;

/// An opacity below this is less than one step of a byte.
const INVISIBLE: f32 = 0.004;

/// Red, green, blue and opacity, row by row.
pub(crate) struct Canvas {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<[u8; 4]>,
}

impl Canvas {
    /// A transparent canvas.
    pub fn new(width: i32, height: i32) -> Canvas {
        Canvas {
            width,
            height,
            pixels: vec![[0; 4]; width as usize * height as usize],
        }
    }

    pub fn rows(&mut self) -> impl Iterator<Item = (i32, &mut [[u8; 4]])> {
        (0..).zip(self.pixels.chunks_exact_mut(self.width as usize))
    }

    /// Lays a colour over a pixel, if that is on the canvas.
    pub fn blend(&mut self, x: i32, y: i32, colour: Rgb, opacity: f32) {
        if !(0..self.width).contains(&x) || !(0..self.height).contains(&y) || opacity < INVISIBLE {
            return;
        }
        let pixel = &mut self.pixels[y as usize * self.width as usize + x as usize];
        // The pixel may be translucent itself, as in an icon. `share` is the new colour's part of
        // the two, in 256ths.
        let total = opacity + f32::from(pixel[3]) / 255.0 * (1.0 - opacity);
        let share = (opacity / total * 256.0) as i32;
        for (old, new) in pixel.iter_mut().zip(colour) {
            let difference = i32::from(new) - i32::from(*old);
            let rounded_step = (difference * share + 128) >> 8;
            *old = (i32::from(*old) + rounded_step) as u8;
        }
        pixel[3] = (total * 255.0 + 0.5) as u8;
    }

    pub fn rectangle(&mut self, columns: Range<i32>, rows: Range<i32>, colour: Rgb, opacity: f32) {
        for y in rows.start.max(0)..rows.end.min(self.height) {
            for x in columns.start.max(0)..columns.end.min(self.width) {
                self.blend(x, y, colour, opacity);
            }
        }
    }

    /// Fills a shape that lies within `reach` of a centre. `outside` gives how far a point is
    /// outside the shape, which is negative inside it, from that point's x and y relative to the
    /// centre.
    pub fn shape(
        &mut self,
        [x, y]: [f32; 2],
        reach: f32,
        colour: Rgb,
        opacity: f32,
        outside: impl Fn(f32, f32) -> f32,
    ) {
        for row in pixels_around(y, reach, self.height) {
            for column in pixels_around(x, reach, self.width) {
                // A pixel whose middle is on the edge is half covered, which makes the edge smooth.
                let distance = outside(column as f32 + 0.5 - x, row as f32 + 0.5 - y);
                let cover = (0.5 - distance).clamp(0.0, 1.0);
                self.blend(column, row, colour, opacity * cover);
            }
        }
    }

    pub fn disc(&mut self, centre: [f32; 2], radius: f32, colour: Rgb, opacity: f32) {
        self.shape(centre, radius + 1.0, colour, opacity, |x, y| {
            (x * x + y * y).sqrt() - radius
        });
    }

    /// Draws a smooth line. It takes time only for the part that is on the canvas.
    pub fn line(&mut self, from: [f32; 2], to: [f32; 2], width: f32, colour: Rgb, opacity: f32) {
        // The line is followed pixel by pixel along the axis on which it is longer, so it has no
        // gaps.
        let is_steep = (to[1] - from[1]).abs() > (to[0] - from[0]).abs();
        let [from_along, from_across] = swapped_if(is_steep, from);
        let [to_along, to_across] = swapped_if(is_steep, to);
        let [size_along, size_across] = swapped_if(is_steep, [self.width, self.height]);
        let slope = (to_across - from_across) / (to_along - from_along);
        // A slanted line is wider when it is cut along an axis.
        let half = width / 2.0 * (1.0 + slope * slope).sqrt();
        let start = from_along.min(to_along) as i32;
        let end = from_along.max(to_along) as i32;
        for along in start.max(0)..end.min(size_along) {
            let middle = from_across + (along as f32 + 0.5 - from_along) * slope;
            let first = (middle - half) as i32;
            let beyond = (middle + half + 1.0) as i32;
            for across in first.max(0)..beyond.min(size_across) {
                let distance = (across as f32 + 0.5 - middle).abs();
                let cover = (half + 0.5 - distance).clamp(0.0, 1.0);
                let [x, y] = swapped_if(is_steep, [along, across]);
                self.blend(x, y, colour, opacity * cover);
            }
        }
    }

    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        encoder(&mut bytes, self.width, self.height)
            .write_header()?
            .write_image_data(self.pixels.as_flattened())?;
        Ok(bytes)
    }
}

/// The pixels within `reach` of a centre, on an axis that has `size` of them.
fn pixels_around(centre: f32, reach: f32, size: i32) -> Range<i32> {
    let first = (centre - reach) as i32;
    let last = (centre + reach) as i32;
    first.max(0)..(last + 1).min(size)
}

fn swapped_if<T>(is_swapped: bool, [x, y]: [T; 2]) -> [T; 2] {
    if is_swapped { [y, x] } else { [x, y] }
}

/// An encoder for the pixels of canvases. It is set for speed, as a tile travels no further than
/// this machine.
pub(crate) fn encoder<W: Write>(out: W, width: i32, height: i32) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(out, width.unsigned_abs(), height.unsigned_abs());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    encoder
}
