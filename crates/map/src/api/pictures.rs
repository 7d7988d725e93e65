//! The page's tiles and the legend's icons.

use serde::Deserialize;

use super::{Answer, BadQuestion, facet_named};
use crate::Scene;
use crate::draw::{self, Canvas, Window, ZOOMS};
use crate::layer::{Hidden, Symbol};

/// A tile's side, in pixels of the page.
const SIDE: i32 = 512;
/// No facet has more tiles a side.
const WORLD_SIDE: f64 = 65_536.0;

#[derive(Deserialize)]
pub(crate) struct Tile {
    facet: String,
    zoom: i32,
    x: u16,
    y: u16,
    #[serde(default)]
    dense: bool,
    #[serde(default)]
    hide: Hidden,
}

impl Tile {
    fn window(&self) -> Answer<Window> {
        let &Tile {
            zoom, x, y, dense, ..
        } = self;
        if !ZOOMS.contains(&zoom) {
            return Err(BadQuestion::Zoom(zoom));
        }
        if f64::from(i32::from(x.max(y)) * SIDE) > WORLD_SIDE * 2f64.powi(zoom) {
            return Err(BadQuestion::Tile { x, y, zoom });
        }
        let side = if dense { 2 * SIDE } else { SIDE };
        Ok(Window {
            left: i32::from(x) * side,
            top: i32::from(y) * side,
            width: side,
            height: side,
            zoom,
            dense,
        })
    }
}

pub(crate) fn tile(scene: &Scene, tile: Tile) -> Answer<Canvas> {
    let facet = facet_named(scene, &tile.facet)?;
    Ok(draw::facet(scene, facet, tile.window()?, tile.hide))
}

#[derive(Deserialize)]
pub(crate) struct Icon {
    symbol: Symbol,
}

pub(crate) fn legend_icon(_: &Scene, icon: Icon) -> Answer<Canvas> {
    Ok(draw::legend_icon(icon.symbol))
}
