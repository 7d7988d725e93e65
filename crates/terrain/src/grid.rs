//! How a map's files order their tiles: in blocks of 8x8, which go down each column in turn.

use std::ops::Range;

use shardwright_content::Rect;

pub(crate) const BLOCK_SIDE: i32 = 8;
/// The land of one tile: its kind in two bytes, and its z.
pub(crate) const CELL_BYTES: usize = 3;
const BLOCK_HEADER_BYTES: usize = 4;
/// The land of one block: a header that nobody reads, and then its cells row by row.
pub(crate) const BLOCK_BYTES: usize = BLOCK_HEADER_BYTES + 64 * CELL_BYTES;

/// The tiles that a map's files hold.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Grid {
    pub rect: Rect,
}

/// A tile's position within its block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cell {
    pub x: u8,
    pub y: u8,
}

/// Blocks that lie one below the other, and so follow each other in the files.
pub(crate) struct Strip {
    pub blocks: Range<usize>,
    /// The x of the first block's north-west tile.
    pub left: i32,
    /// The y of that tile.
    pub top: i32,
}

impl Grid {
    /// How many blocks it has from north to south.
    pub fn rows(self) -> usize {
        ((self.rect.y2 - self.rect.y1 + 1) / BLOCK_SIDE) as usize
    }

    /// How many blocks it has from west to east.
    pub fn columns(self) -> usize {
        ((self.rect.x2 - self.rect.x1 + 1) / BLOCK_SIDE) as usize
    }

    pub fn blocks(self) -> usize {
        self.columns() * self.rows()
    }

    /// The blocks that a part of the grid touches, as one strip for each column.
    pub fn strips(self, area: Rect) -> impl Iterator<Item = Strip> {
        let Rect { x1, y1, .. } = self.rect;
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

    /// The number of a tile's block, and its position within that.
    #[inline]
    pub fn locate(self, x: i32, y: i32) -> Option<(usize, Cell)> {
        if !self.rect.contains(x, y) {
            return None;
        }
        let x = (x - self.rect.x1) as usize;
        let y = (y - self.rect.y1) as usize;
        let cell = Cell {
            x: (x % 8) as u8,
            y: (y % 8) as u8,
        };
        Some((x / 8 * self.rows() + y / 8, cell))
    }
}

impl Cell {
    /// Where its land is in the bytes of its block.
    #[inline]
    pub fn land_offset(self) -> usize {
        BLOCK_HEADER_BYTES + usize::from(self.y * 8 + self.x) * CELL_BYTES
    }
}

impl Strip {
    /// The y of the first row of tiles in one of its blocks.
    pub fn top_of(&self, block: usize) -> i32 {
        self.top + (block - self.blocks.start) as i32 * BLOCK_SIDE
    }
}
