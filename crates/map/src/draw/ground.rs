//! Land and buildings from above, lit from the north-west.

use shardwright_content::{Facet, Rect};
use shardwright_terrain::{FacetTerrain, Rgb, TileFlags};

use super::palette::Look;
use super::{Canvas, Palette, Window, grid};
use crate::layer::{Hidden, Layer};

/// From this many pixels a tile, as a power of two, things cast shadows and trees are round.
const DETAILED: i32 = 2;
/// Cells beyond the window whose trees or shadows can reach into it.
const MARGIN: i32 = 2;
/// A greater step in z is an edge, not a slope.
const EDGE: i16 = 12;
const STOREY: i16 = 20;

/// What is seen of one tile.
#[derive(Clone, Copy)]
struct Cell {
    look: Look,
    land_z: i16,
    /// The top of what is seen, then its foot. Of two statics the greater wins.
    rank: (i16, i16),
    is_static: bool,
    crown: Option<Rgb>,
}

/// A cell for each tile or, further out, for each pixel.
struct Cells {
    cells: Vec<Option<Cell>>,
    /// In cells.
    area: Rect,
    /// Tiles a cell, as a power of two.
    stride: i32,
}

impl Cells {
    fn read(area: Rect, stride: i32, window: Window, terrain: &FacetTerrain, palette: &Palette, roofs: bool) -> Cells {
        let land = |x: i32, y: i32| {
            let land = terrain.land(x << stride, y << stride)?;
            let z = land.z.into();
            Some(Cell { look: palette.land(land.id), land_z: z, rank: (z, i16::MIN), is_static: false, crown: None })
        };
        let mut cells = Cells { cells: vec![None; area.tiles() as usize], area, stride };
        // Column by column, as the files are.
        for (x, y) in (area.x1..=area.x2).flat_map(|x| (area.y1..=area.y2).map(move |y| (x, y))) {
            let index = cells.index(x, y);
            cells.cells[index] = land(x, y);
        }

        let [x1, y1, x2, y2] = [area.x1, area.y1, area.x2, area.y2].map(|edge| edge << stride);
        let sampled = terrain.statics_in(Rect { x1, y1, x2, y2 }).filter(|it| (it.x | it.y) & ((1 << stride) - 1) == 0);
        sampled.for_each(|it| {
            let index = cells.index(it.x >> stride, it.y >> stride);
            let (Some(cell), Some(look)) = (&mut cells.cells[index], palette.item(it.graphic, it.hue)) else { return };
            let z = i16::from(it.z);
            let rank = (z + i16::from(look.height), z);
            let is_overhead = look.flags.contains(TileFlags::ROOF) || (z >= cell.land_z + STOREY && !look.is_water());
            if look.flags.contains(TileFlags::FOLIAGE) && window.power() >= DETAILED && rank >= cell.rank.min((z, z)) {
                cell.crown = Some(look.colour).filter(|_| z >= cell.land_z - EDGE);
            } else if rank >= cell.rank && (roofs || !is_overhead) {
                (cell.look, cell.rank, cell.is_static) = (look, rank, true);
            }
        });
        cells
    }

    fn index(&self, x: i32, y: i32) -> usize {
        ((y - self.area.y1) * (self.area.x2 - self.area.x1 + 1) + x - self.area.x1) as usize
    }

    fn get(&self, x: i32, y: i32) -> Option<&Cell> {
        self.cells[self.index(x, y)].as_ref()
    }

    /// A cell's colour, lighter on slopes that face the light. A faint grain lets one count tiles.
    fn lit(&self, x: i32, y: i32) -> Option<[u8; 4]> {
        let cell = self.get(x, y)?;
        let rise = |dx, dy| {
            let like = self.get(x + dx, y + dy).filter(|it| it.is_static == cell.is_static && !it.look.is_water());
            like.map(|it| it.rank.0 - cell.rank.0).filter(|rise| !cell.is_static || rise.abs() < EDGE).unwrap_or(0)
        };
        let mut light = 256;
        if !cell.look.is_water() {
            let slope = i32::from(rise(1, 0) + rise(0, 1) - rise(-1, 0) - rise(0, -1));
            let grain = ((x * 73 + y * 151) ^ x.wrapping_mul(y)).rem_euclid(7) - 3;
            light += ((slope * if cell.is_static { 6 } else { 4 }) >> self.stride).clamp(-80, 70) + grain;
        }
        let [red, green, blue] = cell.look.colour;
        Some(brightened([red, green, blue, 255], light))
    }

    /// Whether something built on one cell shades another.
    fn shades(&self, (x, y): (i32, i32), (other_x, other_y): (i32, i32)) -> bool {
        let (Some(high), Some(low)) = (self.get(x, y), self.get(other_x, other_y)) else { return false };
        high.is_static && high.crown.is_none() && !high.look.is_water() && high.rank.0 - low.rank.0 >= EDGE - 2
    }
}

fn brightened([red, green, blue, opacity]: [u8; 4], light: i32) -> [u8; 4] {
    let [red, green, blue] = [red, green, blue].map(|part| ((i32::from(part) * light) >> 8).min(255) as u8);
    [red, green, blue, opacity]
}

/// The facet's terrain, over a grid where it is unknown.
pub(super) fn ground(window: Window, facet: &Facet, palette: Option<&Palette>, hidden: Hidden) -> Canvas {
    let mut canvas = grid::grid(window, facet.rect());
    let Some((palette, terrain)) = palette.and_then(|it| Some((it, it.terrain.facet(facet.id)?))) else {
        return canvas;
    };
    if terrain.rect().intersection(window.tiles(0)).is_none() {
        return canvas;
    }
    let (size, stride) = (window.power().max(0), (-window.power()).max(0));
    let [x1, y1, x2, y2] = [window.left, window.top, window.left + window.width - 1, window.top + window.height - 1]
        .map(|pixel| pixel >> size);
    let seen = Rect { x1, y1, x2, y2 };
    let cells = Cells::read(seen.widened(MARGIN as u32), stride, window, terrain, palette, hidden.shows(Layer::Roofs));

    let shadow = if size >= DETAILED { (5 << size) / 8 } else { 0 };
    let mut colours = Vec::new();
    for (row_number, row) in canvas.rows() {
        let y = window.top + row_number;
        if row_number == 0 || y % (1 << size) == 0 {
            colours = (x1..=x2).map(|x| cells.lit(x, y >> size)).collect();
        }
        for (x, pixel) in (window.left..).zip(row) {
            let Some(colour) = colours[((x >> size) - x1) as usize] else { continue };
            let (own, caster) = ((x >> size, y >> size), ((x - shadow) >> size, (y - shadow) >> size));
            *pixel = if own != caster && cells.shades(caster, own) { brightened(colour, 185) } else { colour };
        }
    }
    if size >= DETAILED {
        trees(&cells, window, &mut canvas);
    }
    canvas
}

fn trees(cells: &Cells, window: Window, canvas: &mut Canvas) {
    let (Rect { x1, y1, x2, y2 }, unit) = (cells.area, window.pixels_per_tile());
    let tiles = (y1..=y2).flat_map(|y| (x1..=x2).map(move |x| (x, y)));
    for ([x, y], colour) in tiles.filter_map(|(x, y)| Some((window.centre_of(x, y), cells.get(x, y)?.crown?))) {
        canvas.disc([x + 0.3 * unit, y + 0.35 * unit], unit, [0, 12, 6], 0.28);
        canvas.disc([x, y], unit, colour, 1.0);
        canvas.disc([x - 0.22 * unit, y - 0.25 * unit], 0.55 * unit, [190, 230, 120], 0.16);
    }
}
