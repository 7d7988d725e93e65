//! Pixels, with the few smooth shapes that the map needs.

use std::io::Write;
use std::ops::Range;

use shardwright_terrain::Rgb;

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
        if !(0..self.width).contains(&x) || !(0..self.height).contains(&y) || opacity < 0.004 {
            return;
        }
        let pixel = &mut self.pixels[y as usize * self.width as usize + x as usize];
        let total = opacity + f32::from(pixel[3]) / 255.0 * (1.0 - opacity);
        let share = (opacity / total * 256.0) as i32;
        for (old, new) in pixel.iter_mut().zip(colour) {
            *old =
                (i32::from(*old) + (((i32::from(new) - i32::from(*old)) * share + 128) >> 8)) as u8;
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

    /// Fills the pixels within `reach` of a point for which `outside`, their distance from the shape, is below 0.
    pub fn shape(
        &mut self,
        [x, y]: [f32; 2],
        reach: f32,
        colour: Rgb,
        opacity: f32,
        outside: impl Fn(f32, f32) -> f32,
    ) {
        let span = |centre: f32, size: i32| {
            ((centre - reach) as i32).max(0)..((centre + reach) as i32 + 1).min(size)
        };
        for row in span(y, self.height) {
            for column in span(x, self.width) {
                let distance = outside(column as f32 + 0.5 - x, row as f32 + 0.5 - y);
                self.blend(
                    column,
                    row,
                    colour,
                    opacity * (0.5 - distance).clamp(0.0, 1.0),
                );
            }
        }
    }

    pub fn disc(&mut self, centre: [f32; 2], radius: f32, colour: Rgb, opacity: f32) {
        self.shape(centre, radius + 1.0, colour, opacity, |x, y| {
            (x * x + y * y).sqrt() - radius
        });
    }

    /// Takes time only for the part of the line that is on the canvas.
    pub fn line(&mut self, from: [f32; 2], to: [f32; 2], width: f32, colour: Rgb, opacity: f32) {
        let major = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        let (minor, size) = (1 - major, [self.width, self.height]);
        let slope = (to[minor] - from[minor]) / (to[major] - from[major]);
        let half = width / 2.0 * (1.0 + slope * slope).sqrt();
        let (start, end) = (
            from[major].min(to[major]) as i32,
            from[major].max(to[major]) as i32,
        );
        for along in start.max(0)..end.min(size[major]) {
            let middle = from[minor] + (along as f32 + 0.5 - from[major]) * slope;
            for across in
                ((middle - half) as i32).max(0)..((middle + half + 1.0) as i32).min(size[minor])
            {
                let cover = (half + 0.5 - (across as f32 + 0.5 - middle).abs()).clamp(0.0, 1.0);
                let (x, y) = if major == 0 {
                    (along, across)
                } else {
                    (across, along)
                };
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

/// An encoder for the pixels of canvases. It is set for speed, as a tile travels no further than this machine.
pub(crate) fn encoder<W: Write>(out: W, width: i32, height: i32) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(out, width.unsigned_abs(), height.unsigned_abs());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    encoder
}
