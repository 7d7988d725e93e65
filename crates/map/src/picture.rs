//! A facet, or a part of it, as one PNG file.

use std::io::{self, Write};

use rayon::prelude::*;
use shardwright_content::{Facet, Rect};

use crate::Scene;
use crate::draw::{self, Canvas, Highlight, Window, ZOOMS};
use crate::layer::{Hidden, Layer};

/// Rows that are drawn together. A whole facet is never in memory at once.
const BAND: i32 = 128;
/// Unless told otherwise, a small area is enlarged up to this many pixels a side.
const COMFORTABLE_SIDE: i32 = 2048;
const LONGEST_SIDE: i32 = 1 << 16;

/// A picture that cannot be made as asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum PictureError {
    /// There is no facet of that name. The text lists those that there are.
    #[error("{0}")]
    UnknownFacet(String),
    /// No tile of the area is on the facet.
    #[error("the area lies outside {facet}, which is {width}x{height} tiles")]
    OutsideFacet {
        facet: String,
        width: u16,
        height: u16,
    },
    /// The scale is not one of the map's zooms.
    #[error("the scale is 1, 2, 4, 8, 16 or 32 pixels a tile, not {0}")]
    Scale(u32),
    /// The picture would have too many pixels.
    #[error("the picture would be {width}x{height} pixels, and the limit is {LONGEST_SIDE} a side")]
    TooLarge { width: i32, height: i32 },
}

/// A part of a scene, with every layer.
pub struct Picture<'a> {
    scene: &'a Scene,
    facet: &'a Facet,
    window: Window,
    /// None for a plain picture.
    highlights: Option<Vec<Highlight>>,
}

impl<'a> Picture<'a> {
    /// A picture of the facet of this name or, without a name, of the one that the page opens on.
    ///
    /// Without an area it shows the whole facet, or a cut-out that holds everything on it. `scale`
    /// is in pixels a tile.
    pub fn new(
        scene: &'a Scene,
        facet: Option<&str>,
        area: Option<Rect>,
        scale: Option<u32>,
    ) -> Result<Picture<'a>, PictureError> {
        let facet = match facet {
            Some(name) => scene
                .facets()
                .require(name)
                .map_err(PictureError::UnknownFacet)?,
            None => scene.first_facet(),
        };
        let area = area.unwrap_or_else(|| scene.extent(facet));
        let area = area
            .intersection(facet.rect())
            .ok_or_else(|| PictureError::OutsideFacet {
                facet: facet.name.to_string(),
                width: facet.width,
                height: facet.height,
            })?;
        let columns = area.x2 - area.x1 + 1;
        let rows = area.y2 - area.y1 + 1;
        let mut zooms = 0..=*ZOOMS.end();
        let zoom = match scale {
            Some(scale) => zooms
                .find(|zoom| 1 << zoom == scale)
                .ok_or(PictureError::Scale(scale))?,
            None => zooms
                .rfind(|zoom| columns.max(rows) << zoom <= COMFORTABLE_SIDE)
                .unwrap_or(0),
        };
        let width = columns << zoom;
        let height = rows << zoom;
        if width.max(height) > LONGEST_SIDE {
            return Err(PictureError::TooLarge { width, height });
        }
        let window = Window {
            left: area.x1 << zoom,
            top: area.y1 << zoom,
            width,
            height,
            zoom,
            dense: false,
        };
        Ok(Picture {
            scene,
            facet,
            window,
            highlights: None,
        })
    }

    /// The same picture, dimmed and without roofs, with changes pointed out on it.
    pub fn with_highlights(self, highlights: Vec<Highlight>) -> Picture<'a> {
        let highlights = Some(highlights);
        Picture { highlights, ..self }
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> (i32, i32) {
        (self.window.width, self.window.height)
    }

    /// Draws it and writes it as PNG. Fails if the client's files change meanwhile.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let Window { width, height, .. } = self.window;
        let mut encoder = draw::encoder(out, width, height);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        let offsets: Vec<i32> = (0..height).step_by(BAND as usize).collect();
        // One band for each thread is drawn at a time, and then they are written in order.
        for batch in offsets.chunks(rayon::current_num_threads()) {
            let canvases: Vec<_> = batch
                .par_iter()
                .map(|&offset| self.draw_band(offset))
                .collect();
            self.scene.check_terrain().map_err(io::Error::other)?;
            for canvas in canvases {
                stream.write_all(canvas.pixels.as_flattened())?;
            }
        }
        stream.finish()?;
        Ok(writer.finish()?)
    }

    /// Draws the band that starts this many rows below the top.
    fn draw_band(&self, offset: i32) -> Canvas {
        let window = Window {
            top: self.window.top + offset,
            height: BAND.min(self.window.height - offset),
            ..self.window
        };
        let Some(highlights) = &self.highlights else {
            return draw::facet(self.scene, self.facet, window, Hidden::default());
        };
        let mut canvas = draw::facet(self.scene, self.facet, window, Hidden::only(Layer::Roofs));
        draw::highlights(&mut canvas, window, highlights);
        canvas
    }
}
