//! Land and buildings from above, lit from the north-west.

use shardwright_content::{Facet, Rect};
use shardwright_terrain::{FacetTerrain, Land, Rgb, Static, TileFlags};

use super::far_view::{self, FarView, is_sampled};
use super::{Canvas, Palette, Window, grid};
use crate::layer::{Hidden, Layer};

/// From this many pixels a tile, as a power of two, things cast shadows and trees are round.
const DETAILED: i32 = 2;
/// Cells beyond the window whose trees or shadows can reach into it.
const MARGIN: u32 = 2;
/// A greater step in z is an edge, not a slope.
const EDGE: i16 = 11;
const STOREY: i16 = 20;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Surface {
    #[default]
    Unknown,
    Water,
    Land,
    Built,
}

/// What is seen of one tile. A picture has a quarter of a million, so it is kept to eight bytes.
#[derive(Clone, Copy, Default)]
struct Cell {
    colour: Rgb,
    surface: Surface,
    top: i16,
    /// Of two statics with one top, that with the higher foot is seen.
    foot: i8,
    land_z: i8,
}

/// How statics are drawn.
#[derive(Clone, Copy)]
struct Style {
    round_trees: bool,
    roofs: bool,
}

/// A cell for each tile or, further out, for each pixel.
struct Cells {
    cells: Vec<Cell>,
    /// In cells.
    area: Rect,
    /// Tiles a cell, as a power of two.
    stride: i32,
    /// Trees that are drawn over the cells: y, x and colour.
    crowns: Vec<(i32, i32, Rgb)>,
}

impl Cells {
    fn new(area: Rect, stride: i32) -> Cells {
        Cells {
            cells: vec![Cell::default(); area.tiles() as usize],
            area,
            stride,
            crowns: Vec::new(),
        }
    }

    /// The tiles from the first cell's to the last cell's.
    fn tiles(&self) -> Rect {
        let Rect { x1, y1, x2, y2 } = self.area;
        let [x1, y1, x2, y2] = [x1, y1, x2, y2].map(|edge| edge << self.stride);
        Rect { x1, y1, x2, y2 }
    }

    #[inline]
    fn set_land(&mut self, x: i32, y: i32, Land { id, z }: Land, palette: &Palette) {
        let look = palette.land(id);
        let surface = if look.is_water() {
            Surface::Water
        } else {
            Surface::Land
        };
        let index = self.index(x >> self.stride, y >> self.stride);
        self.cells[index] = Cell {
            colour: look.colour,
            surface,
            top: z.into(),
            foot: i8::MIN,
            land_z: z,
        };
    }

    /// Puts a static on its cell, if it is the highest there. The land must be set.
    #[inline]
    fn add_static(&mut self, item: Static, palette: &Palette, style: Style) {
        let Some(look) = palette.item(item.graphic, item.hue) else {
            return;
        };
        if style.round_trees && look.flags.contains(TileFlags::FOLIAGE) {
            self.crowns.push((item.y, item.x, look.colour));
            return;
        }
        let index = self.index(item.x >> self.stride, item.y >> self.stride);
        let cell = &mut self.cells[index];
        let top = i16::from(item.z) + i16::from(look.height);
        let is_upstairs = i16::from(item.z) >= i16::from(cell.land_z) + STOREY && !look.is_water();
        let is_shown = style.roofs || !(is_upstairs || look.flags.contains(TileFlags::ROOF));
        if is_shown && (top, item.z) >= (cell.top, cell.foot) {
            let surface = if look.is_water() {
                Surface::Water
            } else {
                Surface::Built
            };
            *cell = Cell {
                colour: look.colour,
                surface,
                top,
                foot: item.z,
                ..*cell
            };
        }
    }

    fn fill_from_files(&mut self, terrain: &FacetTerrain, palette: &Palette, style: Style) {
        let tiles = self.tiles();
        let step = 1 << self.stride;
        terrain.visit_land(tiles, step, |x, y, land| self.set_land(x, y, land, palette));
        // A `for` loop would step through the nested iterators for each static, which takes much longer.
        terrain
            .statics_in(tiles)
            .filter(|item| is_sampled(item.x, item.y, step))
            .for_each(|item| self.add_static(item, palette, style));
        self.crowns.sort_unstable();
    }

    fn fill_from_far_view(
        &mut self,
        view: &FarView,
        terrain: &FacetTerrain,
        palette: &Palette,
        style: Style,
    ) {
        let Some(tiles) = terrain.rect().intersection(self.tiles()) else {
            return;
        };
        let step = 1 << self.stride;
        let is_wanted = |x, y| is_sampled(x, y, step) && tiles.contains(x, y);
        for x in (tiles.x1..=tiles.x2).filter(|&x| is_sampled(x, 0, step)) {
            let column = view.column(terrain, x);
            for (y, land) in column.land() {
                if is_wanted(x, y) {
                    self.set_land(x, y, land, palette);
                }
            }
            for &item in &column.statics {
                if is_wanted(x, item.y) {
                    self.add_static(item, palette, style);
                }
            }
        }
    }

    fn width(&self) -> usize {
        (self.area.x2 - self.area.x1 + 1) as usize
    }

    fn index(&self, x: i32, y: i32) -> usize {
        (y - self.area.y1) as usize * self.width() + (x - self.area.x1) as usize
    }

    /// A cell's colour, lighter on slopes that face the light. A faint grain lets one count tiles.
    fn lit(&self, x: i32, y: i32) -> Option<[u8; 4]> {
        let index = self.index(x, y);
        let Cell {
            colour: [red, green, blue],
            surface,
            top,
            ..
        } = self.cells[index];
        let (steepest, contrast) = match surface {
            Surface::Unknown => return None,
            Surface::Water => return Some([red, green, blue, 255]),
            Surface::Land => (i16::MAX, 4),
            Surface::Built => (EDGE, 6),
        };
        let rise = |index: usize| {
            let (other, rise) = (self.cells[index].surface, self.cells[index].top - top);
            i32::from(rise) * i32::from((other == surface) & (rise.abs() < steepest))
        };
        let slope = rise(index + 1) + rise(index + self.width())
            - rise(index - 1)
            - rise(index - self.width());
        let grain = ((x * 73 + y * 151) ^ x.wrapping_mul(y)).rem_euclid(7) - 3;
        Some(brightened(
            [red, green, blue, 255],
            256 + ((slope * contrast) >> self.stride).clamp(-80, 70) + grain,
        ))
    }

    /// Whether something built on one cell shades another.
    fn shades(&self, (x, y): (i32, i32), (other_x, other_y): (i32, i32)) -> bool {
        let (high, low) = (
            self.cells[self.index(x, y)],
            self.cells[self.index(other_x, other_y)],
        );
        high.surface == Surface::Built && high.top - low.top >= EDGE
    }
}

fn brightened([red, green, blue, opacity]: [u8; 4], light: i32) -> [u8; 4] {
    let [red, green, blue] =
        [red, green, blue].map(|part| ((i32::from(part) * light) >> 8).min(255) as u8);
    [red, green, blue, opacity]
}

/// The facet's terrain, over a grid where it is unknown.
pub(super) fn ground(
    window: Window,
    facet: &Facet,
    palette: Option<&Palette>,
    hidden: Hidden,
) -> Canvas {
    let mut canvas = grid::grid(window, facet.rect());
    let Some((palette, terrain)) = palette.and_then(|it| Some((it, it.terrain.facet(facet.id)?)))
    else {
        return canvas;
    };
    if terrain.rect().intersection(window.tiles(0)).is_none() {
        return canvas;
    }
    let (size, stride) = (window.power().max(0), (-window.power()).max(0));
    let [x1, y1, x2, y2] = [
        window.left,
        window.top,
        window.left + window.width - 1,
        window.top + window.height - 1,
    ]
    .map(|pixel| pixel >> size);
    let seen = Rect { x1, y1, x2, y2 };
    let mut cells = Cells::new(seen.widened(MARGIN), stride);
    let style = Style {
        round_trees: size >= DETAILED,
        roofs: hidden.shows(Layer::Roofs),
    };
    match palette.far_view(facet.id) {
        Some(view) if 1 << stride >= far_view::STEP => {
            cells.fill_from_far_view(view, terrain, palette, style);
        }
        _ => cells.fill_from_files(terrain, palette, style),
    }

    let shadow = if size >= DETAILED { (5 << size) / 8 } else { 0 };
    let mut colours = Vec::new();
    for (row_number, row) in canvas.rows() {
        let y = window.top + row_number;
        if row_number == 0 || y % (1 << size) == 0 {
            colours = (x1..=x2).map(|x| cells.lit(x, y >> size)).collect();
        }
        for (x, pixel) in (window.left..).zip(row) {
            let Some(colour) = colours[((x >> size) - x1) as usize] else {
                continue;
            };
            let (own, caster) = (
                (x >> size, y >> size),
                ((x - shadow) >> size, (y - shadow) >> size),
            );
            *pixel = if own != caster && cells.shades(caster, own) {
                brightened(colour, 185)
            } else {
                colour
            };
        }
    }
    for &(y, x, colour) in &cells.crowns {
        tree(
            &mut canvas,
            window.centre_of(x, y),
            window.pixels_per_tile(),
            colour,
        );
    }
    canvas
}

fn tree(canvas: &mut Canvas, [x, y]: [f32; 2], radius: f32, colour: Rgb) {
    canvas.disc(
        [x + 0.3 * radius, y + 0.35 * radius],
        radius,
        [0, 12, 6],
        0.28,
    );
    canvas.disc([x, y], radius, colour, 1.0);
    canvas.disc(
        [x - 0.22 * radius, y - 0.25 * radius],
        0.55 * radius,
        [190, 230, 120],
        0.16,
    );
}
