//! A facet, or a part of it, as one PNG file.

use std::io::{self, Write};

use rayon::prelude::*;
use shardwright_content::{Facet, Rect};

use crate::Scene;
use crate::draw::{self, Window, ZOOMS};
use crate::layer::Hidden;

/// Rows that are drawn together. A whole facet is never in memory at once.
const BAND: i32 = 128;
/// Unless told otherwise, a small area is enlarged up to this many pixels a side.
const COMFORTABLE_SIDE: i32 = 2048;
const LONGEST_SIDE: i32 = 1 << 16;

/// A picture that cannot be made as asked.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct PictureError(String);

/// A part of a scene, with every layer.
pub struct Picture<'a> {
    scene: &'a Scene,
    facet: &'a Facet,
    window: Window,
}

impl<'a> Picture<'a> {
    /// A picture of the facet of this name; unnamed, of the one that the page opens on.
    ///
    /// Without an area it shows the whole facet, or a cut-out that holds everything on it. `scale` is in pixels a tile.
    pub fn new(
        scene: &'a Scene,
        facet: Option<&str>,
        area: Option<Rect>,
        scale: Option<u32>,
    ) -> Result<Picture<'a>, PictureError> {
        let facet = facet
            .map_or(Ok(scene.first_facet()), |name| scene.facets().require(name))
            .map_err(PictureError)?;
        let Some(area) = area
            .unwrap_or_else(|| scene.extent(facet))
            .intersection(facet.rect())
        else {
            let Facet {
                name,
                width,
                height,
                ..
            } = facet;
            return Err(PictureError(format!(
                "the area lies outside {name}, which is {width}x{height} tiles"
            )));
        };
        let (width, height) = (area.x2 - area.x1 + 1, area.y2 - area.y1 + 1);
        let mut zooms = 0..=*ZOOMS.end();
        let zoom = match scale {
            None => zooms
                .rfind(|zoom| width.max(height) << zoom <= COMFORTABLE_SIDE)
                .unwrap_or(0),
            Some(scale) => zooms.find(|zoom| 1 << zoom == scale).ok_or_else(|| {
                PictureError(format!(
                    "the scale is 1, 2, 4, 8, 16 or 32 pixels a tile, not {scale}"
                ))
            })?,
        };
        let [left, top, width, height] =
            [area.x1, area.y1, width, height].map(|tiles| tiles << zoom);
        if width.max(height) > LONGEST_SIDE {
            let fault = format!(
                "the picture would be {width}x{height} pixels, and the limit is {LONGEST_SIDE} a side"
            );
            return Err(PictureError(fault));
        }
        Ok(Picture {
            scene,
            facet,
            window: Window {
                left,
                top,
                width,
                height,
                zoom,
                dense: false,
            },
        })
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> (i32, i32) {
        (self.window.width, self.window.height)
    }

    /// Draws it and writes it as PNG. Fails if the client's files change meanwhile.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let Window {
            top, width, height, ..
        } = self.window;
        let band = |&offset: &i32| {
            let window = Window {
                top: top + offset,
                height: BAND.min(height - offset),
                ..self.window
            };
            draw::facet(self.scene, self.facet, window, Hidden::default())
        };
        let mut encoder = draw::encoder(out, width, height);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        let offsets: Vec<i32> = (0..height).step_by(BAND as usize).collect();
        for batch in offsets.chunks(rayon::current_num_threads()) {
            let canvases: Vec<_> = batch.par_iter().map(band).collect();
            self.scene.check_terrain().map_err(io::Error::other)?;
            for canvas in canvases {
                stream.write_all(canvas.pixels.as_flattened())?;
            }
        }
        stream.finish()?;
        Ok(writer.finish()?)
    }
}
