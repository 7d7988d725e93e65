//! One facet's land and statics. Both are kept in blocks of 8x8 tiles, column by column.

use std::ops::Range;
use std::path::Path;

use shardwright_content::{Facet, Rect};

use crate::folder::{ClientFile, Folder, bytes_at};
use crate::tile_data::{self, TileData};
use crate::{TerrainError, uop};

pub(crate) const BLOCK_SIDE: i32 = 8;
pub(crate) const BLOCK_BYTES: usize = 196;
pub(crate) const INDEX_BYTES: usize = 12;
const STATIC_BYTES: usize = 7;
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

/// An item that is part of the client's map: a wall, a floor, a tree.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "as for any item")]
pub struct Static {
    pub graphic: u16,
    pub x: i32,
    pub y: i32,
    pub z: i8,
    pub hue: u16,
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

/// Where a tile's three bytes are in its block.
pub(crate) fn cell_offset([x, y]: [u8; 2]) -> usize {
    4 + usize::from(y * 8 + x) * 3
}

/// The terrain of one facet.
#[derive(Debug, Clone)]
pub struct FacetTerrain {
    grid: Grid,
    known: Rect,
    land: ClientFile,
    /// Where each run of [`uop::CHUNK_BLOCKS`] blocks lies in `land`.
    chunks: Vec<Range<usize>>,
    index: ClientFile,
    statics: ClientFile,
    pub(crate) tiles: TileData,
}

impl FacetTerrain {
    /// Opens the files numbered `number`; none if there is no such map, or none of it lies on the facet.
    pub(crate) fn open(
        folder: &Folder,
        facet: &Facet,
        number: u8,
        cut_out: Option<Rect>,
    ) -> Result<Option<FacetTerrain>, TerrainError> {
        let Some((land, chunks)) = open_land(folder, number)? else {
            return Ok(None);
        };
        let index = folder.open_for(&format!("staidx{number}.mul"), &land)?;
        let statics = folder.open_for(&format!("statics{number}.mul"), &land)?;
        let tiles = TileData::new(folder.open_for(tile_data::FILE, &land)?)?;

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
            let (found, needed) = (land_bytes as u64, needed as u64);
            return Err(TerrainError::Length {
                path: land.path,
                found,
                needed,
                purpose,
            });
        }
        index.require((grid.blocks() * INDEX_BYTES) as u64, purpose)?;
        let terrain = FacetTerrain {
            grid,
            known,
            land,
            chunks,
            index,
            statics,
            tiles,
        };
        terrain.check_index()?;
        Ok(Some(terrain))
    }

    fn check_index(&self) -> Result<(), TerrainError> {
        let mut end = 0;
        for (block, entry) in self.index.as_chunks().0[..self.grid.blocks()]
            .iter()
            .enumerate()
        {
            let records = records_of(entry);
            if !records.len().is_multiple_of(STATIC_BYTES) {
                let length = records.len();
                return Err(self.index.damaged(format!(
                    "block {block} has {length} bytes of statics, which take 7 each"
                )));
            }
            end = end.max(records.end);
        }
        self.statics.require(
            end as u64,
            format_args!("the blocks that {} lists", self.index.path.display()),
        )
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
        let start =
            self.chunks[block / uop::CHUNK_BLOCKS].start + block % uop::CHUNK_BLOCKS * BLOCK_BYTES;
        let [low, high, z] = bytes_at(&self.land, start + cell_offset(cell))?;
        Some(Land {
            id: u16::from_le_bytes([low, high]),
            z: z as i8,
        })
    }

    /// The statics on a tile, in file order.
    pub fn statics(&self, x: i32, y: i32) -> impl Iterator<Item = Static> {
        let (block, cell) = self.grid.locate(x, y).unzip();
        let on_tile =
            move |record: &&[u8; STATIC_BYTES]| Some([record[2] & 7, record[3] & 7]) == cell;
        let records = block.map_or(&[][..], |block| self.records(block));
        records.iter().filter(on_tile).map(move |record| Static {
            x,
            y,
            ..decode(record, 0, 0)
        })
    }

    /// The statics in a rectangle, block by block. Those of one tile are in file order.
    pub fn statics_in(&self, area: Rect) -> impl Iterator<Item = Static> {
        let Rect {
            x1: left, y1: top, ..
        } = self.grid.0;
        self.known
            .intersection(area)
            .into_iter()
            .flat_map(move |area| {
                let rows = (area.y1 - top) / BLOCK_SIDE..(area.y2 - top) / BLOCK_SIDE + 1;
                let columns = (area.x1 - left) / BLOCK_SIDE..(area.x2 - left) / BLOCK_SIDE + 1;
                let blocks =
                    columns.flat_map(move |column| rows.clone().map(move |row| (column, row)));
                let in_blocks = blocks.flat_map(move |(column, row)| {
                    let records = self.records(column as usize * self.grid.rows() + row as usize);
                    records.iter().map(move |record| {
                        decode(record, left + column * BLOCK_SIDE, top + row * BLOCK_SIDE)
                    })
                });
                in_blocks.filter(move |it| area.contains(it.x, it.y))
            })
    }

    pub(crate) fn statics_path(&self) -> &Path {
        &self.statics.path
    }

    #[inline]
    fn records(&self, block: usize) -> &[[u8; STATIC_BYTES]] {
        self.statics
            .get(records_of(&self.index.as_chunks().0[block]))
            .unwrap_or_default()
            .as_chunks()
            .0
    }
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
    let (blocks, old_blocks) = (Grid(BRITANNIA).blocks(), Grid(OLD_BRITANNIA).blocks());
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

/// The bytes of the statics file that an index entry names.
#[inline]
fn records_of(entry: &[u8; INDEX_BYTES]) -> Range<usize> {
    let field = |at| usize::try_from(bytes_at(entry, at).map_or(0, i32::from_le_bytes));
    match (field(0), field(4)) {
        (Ok(start), Ok(length @ 1..)) => start..start + length,
        _ => 0..0,
    }
}

#[inline]
fn decode(record: &[u8; STATIC_BYTES], left: i32, top: i32) -> Static {
    Static {
        graphic: u16::from_le_bytes([record[0], record[1]]),
        x: left + i32::from(record[2] & 7),
        y: top + i32::from(record[3] & 7),
        z: record[4] as i8,
        hue: u16::from_le_bytes([record[5], record[6]]),
    }
}
