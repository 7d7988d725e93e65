//! What is seen of each tile from above, and how it is lit.

use shardwright_content::Rect;
use shardwright_terrain::{FacetTerrain, Land, Rgb, Static, TileFlags};

use super::Palette;
use super::far_view::{FarView, is_sampled};

/// A greater step in z is an edge, not a slope.
const EDGE: i16 = 11;
/// What stands this far above the land is upstairs.
const STOREY: i16 = 20;
/// The light that leaves a colour as it is.
const PLAIN_LIGHT: i32 = 256;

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
pub(super) struct Style {
    pub round_trees: bool,
    /// Whether roofs and upper floors are shown.
    pub roofs: bool,
}

/// The top of a tree. Crowns overlap, and sorted they are in the order of drawing: north to south.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Crown {
    pub y: i32,
    pub x: i32,
    pub colour: Rgb,
}

/// A cell for each tile or, further out, for each pixel.
pub(super) struct Cells {
    /// Row by row.
    cells: Vec<Cell>,
    /// In cells.
    area: Rect,
    /// Tiles a cell, as a power of two.
    stride: i32,
    /// The trees that are drawn over the cells.
    pub crowns: Vec<Crown>,
}

impl Cells {
    pub fn new(area: Rect, stride: i32) -> Cells {
        Cells {
            cells: vec![Cell::default(); area.tiles() as usize],
            area,
            stride,
            crowns: Vec::new(),
        }
    }

    pub fn fill_from_files(&mut self, terrain: &FacetTerrain, palette: &Palette, style: Style) {
        let tiles = self.tiles();
        let step = 1 << self.stride;
        terrain.visit_land(tiles, step, |x, y, land| self.set_land(x, y, land, palette));
        // A `for` loop would step through the nested iterators for each static, which takes much
        // longer.
        terrain
            .statics_in(tiles)
            .filter(|item| is_sampled(item.x, item.y, step))
            .for_each(|item| self.add_static(item, palette, style));
        self.crowns.sort_unstable();
    }

    pub fn fill_from_far_view(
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
        for x in (tiles.x1..=tiles.x2).filter(|&x| is_sampled(x, 0, step)) {
            let column = view.column(terrain, x);
            for (y, land) in column.land() {
                if is_sampled(x, y, step) && tiles.contains(x, y) {
                    self.set_land(x, y, land, palette);
                }
            }
            for &item in &column.statics {
                if is_sampled(x, item.y, step) && tiles.contains(x, item.y) {
                    self.add_static(item, palette, style);
                }
            }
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
            self.crowns.push(Crown {
                y: item.y,
                x: item.x,
                colour: look.colour,
            });
            return;
        }
        let index = self.index(item.x >> self.stride, item.y >> self.stride);
        let cell = &mut self.cells[index];
        let top = i16::from(item.z) + i16::from(look.height);
        // The sea lies far above its bed, and is still no upper floor.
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

    fn width(&self) -> usize {
        (self.area.x2 - self.area.x1 + 1) as usize
    }

    fn index(&self, x: i32, y: i32) -> usize {
        (y - self.area.y1) as usize * self.width() + (x - self.area.x1) as usize
    }

    /// A cell's colour, lighter on slopes that face the north-west. The cell must not lie on the
    /// edge of the area.
    pub fn lit(&self, x: i32, y: i32) -> Option<[u8; 4]> {
        let index = self.index(x, y);
        let cell = self.cells[index];
        let [red, green, blue] = cell.colour;
        let colour = [red, green, blue, u8::MAX];
        let contrast = match cell.surface {
            Surface::Unknown => return None,
            Surface::Water => return Some(colour),
            Surface::Land => 4,
            Surface::Built => 6,
        };
        let east = cell.rise_to(self.cells[index + 1]);
        let south = cell.rise_to(self.cells[index + self.width()]);
        let west = cell.rise_to(self.cells[index - 1]);
        let north = cell.rise_to(self.cells[index - self.width()]);
        // Further out the neighbours are further away, so the same rise is a gentler slope.
        let slope = ((east + south - west - north) * contrast) >> self.stride;
        Some(brightened(
            colour,
            PLAIN_LIGHT + slope.clamp(-80, 70) + grain(x, y),
        ))
    }

    /// Whether something built on one cell is high enough to cast a shadow on another.
    pub fn shades(&self, (x, y): (i32, i32), (other_x, other_y): (i32, i32)) -> bool {
        let high = self.cells[self.index(x, y)];
        let low = self.cells[self.index(other_x, other_y)];
        high.surface == Surface::Built && high.top - low.top >= EDGE
    }
}

impl Cell {
    /// How much higher a neighbour is, if the two are one slope; else 0. The edge of a roof is no
    /// slope, but a cliff is.
    #[inline]
    fn rise_to(self, neighbour: Cell) -> i32 {
        let steepest = if self.surface == Surface::Built {
            EDGE
        } else {
            i16::MAX
        };
        let rise = neighbour.top - self.top;
        // This runs four times for each pixel and cannot be predicted, so it has no branch.
        let is_one_slope = (neighbour.surface == self.surface) & (rise.abs() < steepest);
        i32::from(rise) * i32::from(is_one_slope)
    }
}

/// A little noise, from -3 to 3, by which one can count the tiles of a plain surface.
fn grain(x: i32, y: i32) -> i32 {
    ((x * 73 + y * 151) ^ x.wrapping_mul(y)).rem_euclid(7) - 3
}

/// A colour under a light, in 256ths.
pub(super) fn brightened([red, green, blue, opacity]: [u8; 4], light: i32) -> [u8; 4] {
    let [red, green, blue] =
        [red, green, blue].map(|part| ((i32::from(part) * light) >> 8).min(255) as u8);
    [red, green, blue, opacity]
}
