//! One facet's land and statics.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use shardwright_content::{Facet, Rect};

use crate::facet_files::FacetFiles;
use crate::file::{ClientFile, bytes_at};
use crate::grid::{BLOCK_BYTES, BLOCK_SIDE, CELL_BYTES, Cell, Grid};
use crate::statics::Statics;
use crate::tile_data::TileData;
use crate::{Static, TerrainError, uop};

/// The ground of one tile.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Land {
    /// Its kind.
    pub id: u16,
    /// The height of its north-west corner.
    pub z: i8,
}

/// The terrain of one facet. What cannot be read is left out of its answers, and makes
/// [`crate::Terrain::check`] fail.
#[derive(Clone)]
pub struct FacetTerrain {
    grid: Grid,
    /// The part of the grid that lies on the facet.
    known: Rect,
    land: ClientFile,
    /// Where each run of [`uop::CHUNK_BLOCKS`] blocks lies in `land`.
    chunks: Vec<Range<usize>>,
    statics: Statics,
    /// Says so if the map is larger than the facet.
    surplus: Option<String>,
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
    /// Checks the files against the facet; none if nothing of them lies on it.
    pub(crate) fn open(
        files: FacetFiles,
        facet: &Facet,
        cut_out: Option<Rect>,
        tiles: TileData,
    ) -> Result<Option<FacetTerrain>, TerrainError> {
        let grid = Grid {
            rect: cut_out.unwrap_or_else(|| files.extent(facet)),
        };
        let Some(known) = grid.rect.intersection(facet.rect()) else {
            return Ok(None);
        };
        files.require(grid, facet)?;
        let surplus = files.surplus(grid, facet);
        let statics = Statics::open(&files.index, files.statics, grid.blocks())?;
        Ok(Some(FacetTerrain {
            grid,
            known,
            land: files.land,
            chunks: files.chunks,
            statics,
            surplus,
            tiles,
        }))
    }

    /// What is wrong with its files, which are read all the same.
    pub(crate) fn faults(&self) -> impl Iterator<Item = String> {
        let lost = self.statics.describe_lost_blocks();
        self.surplus.clone().into_iter().chain(lost)
    }

    /// Whether its files are free of faults. If not, a building may be there and not be seen.
    pub fn is_sound(&self) -> bool {
        self.surplus.is_none() && !self.statics.has_lost_blocks()
    }

    /// The tiles that are known, in world coordinates: the whole facet, or less for a cut-out or an
    /// old client.
    pub fn rect(&self) -> Rect {
        self.known
    }

    /// A tile's land; none where the terrain is unknown.
    #[inline]
    pub fn land(&self, x: i32, y: i32) -> Option<Land> {
        if !self.known.contains(x, y) {
            return None;
        }
        let (block, cell) = self.grid.locate(x, y)?;
        let start = self.start_of(block) + cell.land_offset();
        self.land
            .peek(start..start + CELL_BYTES, |bytes| decode_land(bytes, 0))
    }

    /// Shows `visit` the x, y and land of each known tile in a rectangle whose x and y are
    /// multiples of `step`. For many tiles this is much quicker than [`FacetTerrain::land`].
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
            // With a large step, most strips have no tile that is wanted, and are never read.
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
                // These loops run for every pixel of a map, and `step_by` is slower.
                let mut y = round_up(area.y1.max(top), step);
                while y <= last_y {
                    let row = (y - top) as usize;
                    let block = &bytes[row / 8 * BLOCK_BYTES..][..BLOCK_BYTES];
                    let mut x = first_x;
                    while x <= last_x {
                        let cell = Cell {
                            x: (x - strip.left) as u8,
                            y: (row % 8) as u8,
                        };
                        visit(x, y, decode_land(block, cell.land_offset()));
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
