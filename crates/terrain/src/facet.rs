//! One facet's land and statics. Both are kept in blocks of 8x8 tiles, column by column.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use shardwright_content::{Facet, Rect};

use crate::file::{ClientFile, bytes_at};
use crate::folder::Folder;
use crate::statics::{INDEX_BYTES, Statics};
use crate::tile_data::{self, TileData};
use crate::{Static, TerrainError, uop};

pub(crate) const BLOCK_SIDE: i32 = 8;
pub(crate) const BLOCK_BYTES: usize = 196;
const CELL_BYTES: usize = 3;
/// Felucca and Trammel as they are, and as they were before Mondain's Legacy.
const BRITANNIA: Rect = Rect {
    x1: 0,
    y1: 0,
    x2: 7167,
    y2: 4095,
};
const OLD_BRITANNIA: Rect = Rect {
    x2: 6143,
    ..BRITANNIA
};

/// The ground of one tile.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Land {
    /// Its kind.
    pub id: u16,
    /// The height of its north-west corner.
    pub z: i8,
}

/// The tiles that a map's files hold, and the order of their blocks.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Grid(pub Rect);

impl Grid {
    fn rows(self) -> usize {
        ((self.0.y2 - self.0.y1 + 1) / BLOCK_SIDE) as usize
    }

    fn columns(self) -> usize {
        ((self.0.x2 - self.0.x1 + 1) / BLOCK_SIDE) as usize
    }

    pub fn blocks(self) -> usize {
        self.columns() * self.rows()
    }

    /// For each column of blocks that a part of the grid touches, the blocks that it touches.
    fn strips(self, area: Rect) -> impl Iterator<Item = Strip> {
        let Rect { x1, y1, .. } = self.0;
        let first_row = (area.y1 - y1) / BLOCK_SIDE;
        let last_row = (area.y2 - y1) / BLOCK_SIDE;
        let columns = (area.x1 - x1) / BLOCK_SIDE..=(area.x2 - x1) / BLOCK_SIDE;
        columns.map(move |column| {
            let column_start = column as usize * self.rows();
            Strip {
                blocks: column_start + first_row as usize..column_start + last_row as usize + 1,
                left: x1 + column * BLOCK_SIDE,
                top: y1 + first_row * BLOCK_SIDE,
            }
        })
    }

    /// A tile's block, and its x and y within that.
    #[inline]
    pub fn locate(self, x: i32, y: i32) -> Option<(usize, [u8; 2])> {
        let (x, y) = self
            .0
            .contains(x, y)
            .then(|| ((x - self.0.x1) as usize, (y - self.0.y1) as usize))?;
        Some((x / 8 * self.rows() + y / 8, [(x % 8) as u8, (y % 8) as u8]))
    }
}

/// Blocks that lie one below the other, and so follow each other in the files.
pub(crate) struct Strip {
    pub blocks: Range<usize>,
    /// The north-west tile of the first block.
    pub left: i32,
    pub top: i32,
}

impl Strip {
    /// The y of the first row of tiles in one of its blocks.
    pub fn top_of(&self, block: usize) -> i32 {
        self.top + (block - self.blocks.start) as i32 * BLOCK_SIDE
    }
}

/// Where a tile's three bytes are in its block.
pub(crate) fn cell_offset([x, y]: [u8; 2]) -> usize {
    4 + usize::from(y * 8 + x) * CELL_BYTES
}

/// The terrain of one facet. What cannot be read is left out of its answers, and makes [`crate::Terrain::check`] fail.
#[derive(Clone)]
pub struct FacetTerrain {
    grid: Grid,
    known: Rect,
    land: ClientFile,
    /// Where each run of [`uop::CHUNK_BLOCKS`] blocks lies in `land`.
    chunks: Vec<Range<usize>>,
    statics: Statics,
    pub(crate) tiles: TileData,
}

impl fmt::Debug for FacetTerrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FacetTerrain")
            .field("known", &self.known)
            .field("land", &self.land)
            .finish_non_exhaustive()
    }
}

impl FacetTerrain {
    /// Opens the files numbered `number`; none if there is no such map, or none of it lies on the facet.
    /// The tile data is read unless `known_tiles` has it from another facet.
    pub(crate) fn open(
        folder: &Folder,
        facet: &Facet,
        number: u8,
        cut_out: Option<Rect>,
        known_tiles: Option<&TileData>,
    ) -> Result<Option<FacetTerrain>, TerrainError> {
        let Some((land, chunks)) = open_land(folder, number)? else {
            return Ok(None);
        };
        let index = folder.open_for(&format!("staidx{number}.mul"), &land)?;
        let statics = folder.open_for(&format!("statics{number}.mul"), &land)?;
        let tiles = match known_tiles {
            Some(tiles) => tiles.clone(),
            None => TileData::read(&folder.open_for(tile_data::FILE, &land)?)?,
        };

        let land_bytes = chunks.iter().map(Range::len).sum();
        let grid = Grid(cut_out.unwrap_or_else(|| extent(facet, land_bytes, index.len())));
        let Some(known) = grid.0.intersection(facet.rect()) else {
            return Ok(None);
        };
        let purpose = format!(
            "the {}x{} tiles of {}",
            grid.columns() * 8,
            grid.rows() * 8,
            facet.name
        );
        let needed = grid.blocks() * BLOCK_BYTES;
        if land_bytes < needed {
            return Err(TerrainError::Length {
                path: land.path,
                found: land_bytes as u64,
                needed: needed as u64,
                purpose,
            });
        }
        index.require((grid.blocks() * INDEX_BYTES) as u64, purpose)?;
        Ok(Some(FacetTerrain {
            grid,
            known,
            land,
            chunks,
            statics: Statics::open(&index, statics, grid.blocks())?,
            tiles,
        }))
    }

    /// The tiles that are known, in world coordinates: the whole facet, or less for a cut-out or an old client.
    pub fn rect(&self) -> Rect {
        self.known
    }

    /// A tile's land; none where the terrain is unknown.
    #[inline]
    pub fn land(&self, x: i32, y: i32) -> Option<Land> {
        let (block, cell) = self
            .grid
            .locate(x, y)
            .filter(|_| self.known.contains(x, y))?;
        let start = self.start_of(block) + cell_offset(cell);
        self.land
            .peek(start..start + CELL_BYTES, |bytes| decode_land(bytes, 0))
    }

    /// Shows `visit` the x, y and land of each known tile in a rectangle whose x and y are multiples of `step`.
    /// For many tiles this is much quicker than [`FacetTerrain::land`].
    ///
    /// # Panics
    ///
    /// Unless `step` is a power of two.
    pub fn visit_land(&self, area: Rect, step: u16, mut visit: impl FnMut(i32, i32, Land)) {
        assert!(step.is_power_of_two(), "the step is a power of two");
        let Some(area) = self.known.intersection(area) else {
            return;
        };
        let step = i32::from(step);
        for strip in self.grid.strips(area) {
            let first_x = round_up(area.x1.max(strip.left), step);
            let last_x = area.x2.min(strip.left + BLOCK_SIDE - 1);
            if first_x > last_x {
                continue;
            }
            for blocks in split_at_chunks(strip.blocks.clone()) {
                let start = self.start_of(blocks.start);
                let Ok(bytes) = self.land.read(start..start + blocks.len() * BLOCK_BYTES) else {
                    return;
                };
                let top = strip.top_of(blocks.start);
                let last_y = area.y2.min(strip.top_of(blocks.end) - 1);
                let mut y = round_up(area.y1.max(top), step);
                while y <= last_y {
                    let row = (y - top) as usize;
                    let block = &bytes[row / 8 * BLOCK_BYTES..][..BLOCK_BYTES];
                    let mut x = first_x;
                    while x <= last_x {
                        let cell = [(x - strip.left) as u8, (row % 8) as u8];
                        visit(x, y, decode_land(block, cell_offset(cell)));
                        x += step;
                    }
                    y += step;
                }
            }
        }
    }

    /// The statics on a tile, in file order.
    pub fn statics(&self, x: i32, y: i32) -> impl Iterator<Item = Static> {
        let found = self
            .grid
            .locate(x, y)
            .and_then(|(block, cell)| self.statics.on_tile(block, cell, x, y));
        found.unwrap_or_default().into_iter()
    }

    /// The statics in a rectangle, block by block. Those of one tile are in file order.
    pub fn statics_in(&self, area: Rect) -> impl Iterator<Item = Static> {
        let known_part = self.known.intersection(area);
        known_part.into_iter().flat_map(move |area| {
            self.grid
                .strips(area)
                .flat_map(|strip| self.statics.in_strip(strip))
                .filter(move |item| area.contains(item.x, item.y))
        })
    }

    pub(crate) fn statics_path(&self) -> &Path {
        self.statics.path()
    }

    /// Where a block is in the file of land.
    #[inline]
    fn start_of(&self, block: usize) -> usize {
        self.chunks[block / uop::CHUNK_BLOCKS].start + block % uop::CHUNK_BLOCKS * BLOCK_BYTES
    }
}

#[inline]
fn decode_land(bytes: &[u8], offset: usize) -> Land {
    let [low, high, z] = bytes_at(bytes, offset).unwrap_or_default();
    Land {
        id: u16::from_le_bytes([low, high]),
        z: z as i8,
    }
}

/// The first multiple of a power of two that is not below `value`.
fn round_up(value: i32, step: i32) -> i32 {
    (value + step - 1) & -step
}

/// Cuts a range of blocks where a chunk ends, since the next chunk can be anywhere in the file.
fn split_at_chunks(blocks: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let chunks = blocks.start / uop::CHUNK_BLOCKS..blocks.end.div_ceil(uop::CHUNK_BLOCKS);
    chunks.map(move |chunk| {
        let start = chunk * uop::CHUNK_BLOCKS;
        blocks.start.max(start)..blocks.end.min(start + uop::CHUNK_BLOCKS)
    })
}

type Chunked = (ClientFile, Vec<Range<usize>>);

fn open_land(folder: &Folder, number: u8) -> Result<Option<Chunked>, TerrainError> {
    if let Some(file) = folder.open(&format!("map{number}.mul"))? {
        let size = uop::CHUNK_BLOCKS * BLOCK_BYTES;
        let chunks = (0..file.len())
            .step_by(size)
            .map(|start| start..file.len().min(start + size))
            .collect();
        return Ok(Some((file, chunks)));
    }
    let Some(file) = folder.open(&format!("map{number}legacymul.uop"))? else {
        return Ok(None);
    };
    let chunks = uop::chunks(&file, number)?;
    Ok(Some((file, chunks)))
}

/// The tiles that a facet's files must hold. No file records it.
fn extent(facet: &Facet, land_bytes: usize, index_bytes: usize) -> Rect {
    let blocks = Grid(BRITANNIA).blocks();
    let old_blocks = Grid(OLD_BRITANNIA).blocks();
    // A map of neither length beside a full index was cut short; it is not an old one.
    let is_old = land_bytes < blocks * BLOCK_BYTES
        && (index_bytes < blocks * INDEX_BYTES || land_bytes == old_blocks * BLOCK_BYTES);
    if facet.rect() == BRITANNIA && is_old {
        return OLD_BRITANNIA;
    }
    let last = |side: u16| i32::from(side) / BLOCK_SIDE * BLOCK_SIDE - 1;
    Rect {
        x1: 0,
        y1: 0,
        x2: last(facet.width),
        y2: last(facet.height),
    }
}
