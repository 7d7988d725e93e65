//! Which files hold a facet, and whether their lengths suit its size.

use std::ops::Range;

use shardwright_content::{Facet, Rect};

use crate::file::ClientFile;
use crate::folder::Folder;
use crate::grid::{BLOCK_BYTES, BLOCK_SIDE, Grid};
use crate::statics::INDEX_BYTES;
use crate::{TerrainError, uop};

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

/// The numbers in the names of Felucca's and Trammel's files.
const FELUCCA: u8 = 0;
const TRAMMEL: u8 = 1;

/// The files of one facet.
pub(crate) struct FacetFiles {
    pub land: ClientFile,
    /// Where each run of [`uop::CHUNK_BLOCKS`] blocks lies in `land`.
    pub chunks: Vec<Range<usize>>,
    pub index: ClientFile,
    pub statics: ClientFile,
    /// Whether some of them are Felucca's, which stand in for Trammel's.
    pub is_borrowed: bool,
}

impl FacetFiles {
    /// Opens the files with a number; none if there is no such map. Older clients have one
    /// Britannia for two facets, so Trammel takes from Felucca whatever it lacks.
    pub fn open(folder: &Folder, number: u8) -> Result<Option<FacetFiles>, TerrainError> {
        let mut land_number = number;
        let mut land = open_land(folder, number)?;
        if number == TRAMMEL && land.as_ref().is_none_or(|land| land.chunks.is_empty()) {
            land_number = FELUCCA;
            land = open_land(folder, FELUCCA)?;
        }
        let Some(LandFile { file: land, chunks }) = land else {
            return Ok(None);
        };
        let borrows_statics = land_number == TRAMMEL
            && !has_statics(folder, TRAMMEL)?
            && has_statics(folder, FELUCCA)?;
        let statics_number = if borrows_statics {
            FELUCCA
        } else {
            land_number
        };
        Ok(Some(FacetFiles {
            index: folder.open_for(&format!("staidx{statics_number}.mul"), &land)?,
            statics: folder.open_for(&format!("statics{statics_number}.mul"), &land)?,
            land,
            chunks,
            is_borrowed: statics_number != number,
        }))
    }

    fn land_bytes(&self) -> usize {
        self.chunks.iter().map(Range::len).sum()
    }

    /// The tiles that they must hold. No file records it.
    pub fn extent(&self, facet: &Facet) -> Rect {
        let blocks = blocks_in(BRITANNIA);
        let land_bytes = self.land_bytes();
        // A map of neither length beside a full index was cut short; it is not an old one.
        let is_old = land_bytes < blocks * BLOCK_BYTES
            && (self.index.len() < blocks * INDEX_BYTES
                || land_bytes == blocks_in(OLD_BRITANNIA) * BLOCK_BYTES);
        if facet.rect() == BRITANNIA && is_old {
            return OLD_BRITANNIA;
        }
        Rect {
            x1: 0,
            y1: 0,
            x2: whole_blocks(facet.width) - 1,
            y2: whole_blocks(facet.height) - 1,
        }
    }

    /// Fails unless the land and the index are long enough for a grid.
    pub fn require(&self, grid: Grid, facet: &Facet) -> Result<(), TerrainError> {
        let purpose = tiles_of(grid, facet);
        let needed = grid.blocks() * BLOCK_BYTES;
        if self.land_bytes() < needed {
            return Err(TerrainError::Length {
                path: self.land.path.clone(),
                found: self.land_bytes() as u64,
                needed: needed as u64,
                purpose,
            });
        }
        let needed = grid.blocks() * INDEX_BYTES;
        self.index.require(needed as u64, purpose)
    }

    /// Says so if the land has at least a row or a column more than a grid.
    ///
    /// Blocks are stored column by column, so in a map that is taller than its facet every column
    /// but the first is looked for in the wrong place. A wider one is read rightly, and the length
    /// alone cannot tell the two apart.
    pub fn surplus(&self, grid: Grid, facet: &Facet) -> Option<String> {
        let blocks = self.land_bytes() / BLOCK_BYTES;
        let spare = blocks - grid.blocks();
        // A packed map may end with one block that is no part of it.
        if spare <= 1 || spare < grid.rows().min(grid.columns()) || grid.blocks() == 0 {
            return None;
        }
        let is_britannia = blocks.abs_diff(blocks_in(BRITANNIA)) <= 1;
        if grid.rect == OLD_BRITANNIA && is_britannia {
            return None;
        }
        Some(format!(
            "{} is {}% longer than {} need; if the map is taller than the facet, as {}x{} would \
             be, all its terrain is read from the wrong places",
            self.land.path.display(),
            (spare * 100 / grid.blocks()).max(1),
            tiles_of(grid, facet),
            grid.columns() * 8,
            blocks / grid.columns() * 8,
        ))
    }
}

fn tiles_of(grid: Grid, facet: &Facet) -> String {
    let width = grid.columns() * 8;
    let height = grid.rows() * 8;
    format!("the {width}x{height} tiles of {}", facet.name)
}

fn blocks_in(rect: Rect) -> usize {
    Grid { rect }.blocks()
}

/// A number of tiles, rounded down to whole blocks.
fn whole_blocks(tiles: u16) -> i32 {
    i32::from(tiles) / BLOCK_SIDE * BLOCK_SIDE
}

fn has_statics(folder: &Folder, number: u8) -> Result<bool, TerrainError> {
    let index = folder.open(&format!("staidx{number}.mul"))?;
    let statics = folder.open(&format!("statics{number}.mul"))?;
    Ok(index.is_some_and(|index| index.len() > 0) && statics.is_some())
}

/// A file of land, in either of its formats.
struct LandFile {
    file: ClientFile,
    chunks: Vec<Range<usize>>,
}

impl LandFile {
    /// A `.mul` is read as if it were a `.uop` whose chunks are in order.
    fn plain(file: ClientFile) -> LandFile {
        let chunks = (0..file.len())
            .step_by(uop::CHUNK_BYTES)
            .map(|start| start..file.len().min(start + uop::CHUNK_BYTES))
            .collect();
        LandFile { file, chunks }
    }
}

fn open_land(folder: &Folder, number: u8) -> Result<Option<LandFile>, TerrainError> {
    let plain = folder.open(&format!("map{number}.mul"))?;
    if plain.as_ref().is_some_and(|file| file.len() > 0) {
        return Ok(plain.map(LandFile::plain));
    }
    let Some(file) = folder.open(&format!("map{number}legacymul.uop"))? else {
        return Ok(plain.map(LandFile::plain));
    };
    let chunks = match file.len() {
        0 => Vec::new(),
        _ => uop::chunks(&file, number)?,
    };
    Ok(Some(LandFile { file, chunks }))
}
